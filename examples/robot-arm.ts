// A robot arm draws a rose at a steady speed. Inverse kinematics finds its joints, and keeps the pen upright.
import { box, cone, cylinder, film, group, jointChain, plane, quat, trail, travel, type Vec3 } from 'kinora';

const { sin, cos, PI } = Math;
const [PAINT, STEEL, INK] = ['#ff8a3d', '#39424e', '#1565d8'];
const LASTS = 10;

const hinge = (radius: number, width: number) =>
  cylinder({ from: [0, 0, -width / 2], to: [0, 0, width / 2], radius }).color(STEEL);

const beam = (length: number, width: number) =>
  group(
    hinge(0.8 * width, 1.5 * width),
    box({ size: [length, width, width] })
      .move([length / 2, 0, 0])
      .color(PAINT),
  );

export default film({ duration: LASTS + 1 }, (stage) => {
  stage.camera({ at: [2.5, 2.3, 3.6], lookAt: [0.8, 0.38, 0], fov: 30 });
  stage.add(
    plane({ size: 40 }).color('#8793a3').material({ roughness: 1 }),
    cylinder({ radius: 0.3, height: 0.08 }).move([0, 0.04, 0]).color(STEEL),
  );
  stage.add(
    box({ size: [1.2, 0.02, 1.2] })
      .move([1.2, 0.01, 0])
      .color('#f4f1ea'),
  );

  const rose = (s: number): Vec3 => [1.2 + 0.5 * cos(5 * s) * cos(s), 0.022, 0.5 * cos(5 * s) * sin(s)];
  const pen = travel(rose, { range: [0, PI], lasts: LASTS });

  const arm = jointChain([
    { axis: [0, 1, 0], link: [0, 0.45, 0] },
    { link: [0.95, 0, 0], limits: [0, 2.2] },
    { link: [0.9, 0, 0], limits: [-2.7, -0.1] },
    { link: [0, -0.2, 0], limits: [-2, 2] },
    { axis: [0, 1, 0], link: [0, -0.16, 0] },
  ]);
  const posture = arm.reach(pen.position, { rotation: quat(0, 0, 0, 1) });

  stage.add(
    posture.dress(
      cylinder({ from: [0, 0.08, 0], to: [0, 0.4, 0], radius: 0.16 }).color(PAINT),
      beam(0.95, 0.16),
      beam(0.9, 0.12),
      group(hinge(0.085, 0.16), cylinder({ from: [0, 0, 0], to: [0, -0.2, 0], radius: 0.05 }).color(PAINT)),
      cone({ from: [0, 0, 0], to: [0, -0.16, 0], radius: 0.035 }).color(INK),
    ),
    trail(posture.position, { color: INK, width: 5 }),
  );
  stage.watch('joints', posture.values);
  stage.watch('miss', posture.miss);
});
