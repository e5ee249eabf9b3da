// A spiral of dominoes, toppled by a marble.
import { box, film, hsl, sphere } from 'kinora';
import { floor, gravity, rigid } from 'kinora/physics';

const COUNT = 70;
const GAP = 0.3;

export default film({ duration: 9 }, (stage) => {
  let [angle, radius] = [0, 2.4];
  for (let i = 0; i < COUNT; i++) {
    const domino = box({ size: [0.25, 0.5, 0.07] }).color(hsl(0.02 + (0.6 * i) / COUNT, 0.75, 0.58));
    stage.add(rigid(domino.move([radius, 0.25, 0]).rotate([0, 1, 0], angle), { mass: 0.2, friction: 0.35 }));
    angle += GAP / radius;
    radius -= (0.12 * GAP) / radius;
  }
  const marble = sphere({ radius: 0.1 }).color('white').material({ roughness: 0.2 });
  stage.add(rigid(marble, { at: [2.4, 0.4, 0.9], velocity: [0, 1.5, -2.2], mass: 0.1 }), floor(), gravity());
  stage.camera({ at: [3.2, 4.6, 6.4], lookAt: [0.1, -0.2, 0.2], fov: 34 });
});
