// A jet and a ring of arcs play over a stone basin.
import { cylinder, film, torus } from 'kinora';
import { drag, floor, gravity, obstacle, particles } from 'kinora/physics';

const WATER = ['white', '#9bdcff', '#3d8fe0'];

export default film({ duration: 6 }, (stage) => {
  const jet = stage.add(
    particles({
      at: [0, 0.6, 0],
      rate: 14_000,
      velocity: [0, 5, 0],
      spread: 0.13,
      life: 1.9,
      bounce: 0.15,
      friction: 0.6,
      colors: WATER,
    }),
  );
  for (let i = 0; i < 8; i++) {
    const arc = particles({
      rate: 900,
      velocity: [-1.5, 4, 0],
      spread: 0.025,
      variation: 0.02,
      life: 1.1,
      colors: WATER,
      seed: i,
    });
    stage.add(arc.move([1.9, 0.25, 0]).rotate([0, 1, 0], (i * Math.PI) / 4));
  }
  stage.add(
    obstacle(cylinder({ radius: 0.16, height: 0.55 }).move([0, 0.275, 0]).color('#cfc6b4')),
    torus({ radius: 2, tube: 0.12 }).move([0, 0.1, 0]).color('#cfc6b4'),
    cylinder({ radius: 2, height: 0.02 }).color('#16405f').material({ roughness: 0.25 }),
    floor({ size: 7 }).move([0, 0.02, 0]).visible(false),
    gravity(),
    drag(),
  );
  stage.play(jet.to({ velocity: [0, 7.2, 0] }, { lasts: 3 }));
});
