// A cube turns into a ring. Half way it is liquid: a displacement shader ripples it, and hides how the shapes match.
import { box, film, plane, shader, torus, variable } from 'kinora';
import { morph } from 'kinora/morph';

export default film({ background: '#0d1420' }, async (stage) => {
  const amount = variable(0);
  const wet = variable(0);
  const ripples = await shader('waterbump', { Kscale: wet.map((it) => 0.2 * it), freq: 1.6, speed: 1.4 });
  const water = await shader('water', { murk: wet.map((it) => 1 - 0.25 * it), Kr: wet.map((it) => 0.5 + 2.5 * it) });

  const cube = box({ size: 1.5 }).color('#3d8fd1');
  const ring = torus({ radius: 0.85, tube: 0.36 }).rotate([1, 0, 0], 1.15).color('#2bb8a6');
  stage.add(
    morph(cube, ring, amount)
      .shader(water, ripples)
      .rotate([0, 1, 0], (t) => 0.6 + 0.9 * (t - 5) * 0.25)
      .named('drop'),
  );
  stage.add(plane({ size: 60 }).move([0, -1.35, 0]).color('#1d2838'));
  stage.camera({ at: [1.6, 1.7, 5.6], lookAt: [0, -0.1, 0], fov: 34 });

  stage.wait(0.4);
  stage.play(wet.to(1, { lasts: 1.1 }));
  stage.play(amount.to(1, { lasts: 2.2 }));
  stage.play(wet.to(0, { lasts: 1.1 }));
  stage.wait(0.4);
});
