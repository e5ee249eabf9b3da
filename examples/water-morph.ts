// A cube turns into a ring. On the way it is liquid: a displacement shader ripples it, and hides how the shapes match.
import { ambient, box, film, group, plane, shader, sun, torus, variable } from 'kinora';
import { morph } from 'kinora/morph';

export default film({ background: '#070d18' }, async (stage) => {
  const amount = variable(0);
  const wet = variable(0);
  const ripples = await shader('waterbump', {
    Kscale: wet.map((it) => 0.2 * it),
    freq: 1.8,
    bias: 0.5,
    shadingRate: 3,
  });
  const water = await shader('water', {
    murk: wet.map((it) => 1 - 0.2 * it),
    Kr: wet.map((it) => 1 + 4 * it),
    Ks: 1.4,
  });

  const cube = box({ size: 1.4 }).color('#2a7fd4');
  const ring = torus({ radius: 0.85, tube: 0.34 }).rotate([1, 0, 0], 1.15).color('#14b8b0');
  const drop = morph(cube, ring, amount).shader(water, ripples);
  stage.add(drop.rotate([0, 1, 0], (t) => 0.2 * t - 0.3).named('drop'));
  stage.add(plane({ size: 2000 }).move([0, -1.35, 0]).color('#15233b').material({ roughness: 1 }));
  stage.add(
    group(
      ambient({ intensity: 0.45 }),
      sun({ from: [-2, 4, 3], intensity: 2.6 }),
      sun({ from: [4, 1.5, 2], intensity: 1, color: '#ffe2c0', shadows: false }),
      sun({ from: [0.5, 3, -3], intensity: 1.2, color: '#bfe3ff', shadows: false }),
    ),
  );
  stage.camera({ at: [1.6, 2.3, 5.2], lookAt: [0, -0.15, 0], fov: 34 });

  stage.wait(0.4);
  stage.play(wet.to(1, { lasts: 1.1 }));
  stage.play(amount.to(1, { lasts: 2.2 }));
  stage.play(wet.to(0, { lasts: 1.1 }));
  stage.wait(0.4);
});
