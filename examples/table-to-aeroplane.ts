// One model of many parts becomes another. Two pairs are given; the rest find their partners, and the spare ones split.
import { box, cone, cylinder, film, group, type Node, orbit, shadowPlane, sphere } from 'kinora';
import { morph } from 'kinora/morph';

const leg = (x: number, z: number): Node => cylinder({ radius: 0.07, height: 1.1 }).move([x, 0.55, z]);

const table = group(
  box({ size: [2.4, 0.1, 1.4] })
    .move([0, 1.15, 0])
    .color('#b5793f')
    .named('top'),
  group(leg(-1, -0.55), leg(1, -0.55), leg(-1, 0.55), leg(1, 0.55)).color('#7c4f26').named('legs'),
  sphere({ radius: 0.25 }).move([0, 1.45, 0]).color('#e8553d').named('vase'),
);

const engine = (x: number): Node => cylinder({ radius: 0.13, from: [x, 1.08, -0.1], to: [x, 1.08, 0.5] });

const aeroplane = group(
  box({ size: [3.6, 0.06, 0.6] })
    .move([0, 1.25, 0.1])
    .color('#d9e1ea')
    .named('wing'),
  group(engine(-1.2), engine(-0.65), engine(0.65), engine(1.2)).color('#51606f').named('engines'),
  group(
    sphere().scale([0.28, 0.28, 1.6]).move([0, 1.3, 0]),
    box({ size: [1.2, 0.04, 0.3] }).move([0, 1.36, -1.35]),
    cone({ radius: 0.3, height: 0.7 }).scale([0.12, 1, 1]).move([0, 1.7, -1.3]),
  )
    .color('#3d8bfd')
    .named('body'),
);

export default film((stage) => {
  const thing = stage.add(
    morph(table, aeroplane, 0, { pairs: { top: 'wing', vase: 'body' }, timing: { vase: [0, 0.7], legs: [0.3, 1] } }),
  );
  stage.add(shadowPlane());
  stage.camera(orbit({ period: 30 }));
  stage.wait(0.4);
  stage.play(thing.to({ amount: 1 }, { lasts: 3 }));
  stage.wait(0.8);
});
