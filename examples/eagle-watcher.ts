// TBAG's EagleWatcher. Four watchers keep their eyes on an eagle, and you hear their voices as it does.
// Drag the eagle, or any watcher.
import {
  ambient,
  cone,
  cylinder,
  film,
  group,
  type Handle,
  listener,
  lookAt,
  polyhedron,
  quat,
  sphere,
  sun,
  tone,
  type Vec3,
  variable,
} from 'kinora';

const LAP = 12;
const circuit = (t: number): Vec3 => {
  const angle = (2 * Math.PI * t) / LAP;
  return [3.2 * Math.sin(angle), 2.9 + 0.4 * Math.sin(2 * angle), 0.4 + 2 * Math.cos(angle)];
};

function bird() {
  const points: Vec3[] = [
    [0, 0, 0.2],
    [0.6, 0.08, 0.26],
    [1.15, 0, -0.05],
    [0.6, 0.05, -0.2],
    [0, 0, -0.2],
  ];
  const wing = polyhedron({
    points,
    faces: [
      [0, 1, 3, 4],
      [1, 2, 3],
    ],
  }).rotate([0, 0, 1], (t) => 0.15 + 0.4 * Math.sin(5 * t));
  return group(
    group(sphere().scale([0.14, 0.13, 0.42]), wing, wing.scale([-1, 1, 1])).color('#7a4a28'),
    group(
      sphere({ radius: 0.11 }).move([0, 0.05, 0.42]),
      cone({ from: [0, 0, -0.7], to: [0, 0, -0.1], radius: 0.2 }).scale([1, 0.2, 1]),
    ).color('white'),
    cone({ from: [0, 0.04, 0.5], to: [0, 0, 0.66], radius: 0.05 }).color('#ffc94d'),
  );
}

export default film({ duration: LAP, background: '#bcdcf5' }, (stage) => {
  const flight = variable(circuit);
  const heading = (t: number) =>
    Math.atan2(3.2 * Math.cos((2 * Math.PI * t) / LAP), -2 * Math.sin((2 * Math.PI * t) / LAP));
  const eagle: Handle = stage.add(
    bird().rotate([0, 0, 1], -0.3).rotate([0, 1, 0], heading).move(flight).named('eagle'),
  );
  stage.add(listener({ on: eagle, near: 2 }));
  stage.drag(eagle, { moves: flight, min: [-6, 0.4, -6], max: 6 });
  stage.button('Fly on').on(() => stage.play(flight.to(circuit, { lasts: 1.5 })));

  for (const [i, color] of ['#ff6b57', '#ffc94d', '#4d9bff', '#b98cff'].entries()) {
    const spot = variable([[-3.3, -1.2, 1.2, 3.3][i], 0, [0, -1.5, -1.5, 0][i]]);
    const gaze = variable(quat(0, 0, 0, 1));
    const eye = group(
      sphere({ radius: 0.14 }).color('white'),
      sphere({ radius: 0.07 }).move([0, 0, 0.09]).color('#14181f'),
    );
    const head = group(sphere({ radius: 0.38 }), eye.move([-0.15, 0.06, 0.29]), eye.move([0.15, 0.06, 0.29]));
    const voice = tone({
      frequency: [196, 247, 294, 392][i],
      amplitude: (t) => 0.3 * Math.sin((1.5 + i / 2) * t) ** 2,
      wave: 'triangle',
    });
    const body = group(
      cone({ from: [0, 0, 0], to: [0, 1.3, 0], radius: 0.45 }),
      group(head.rotate(gaze), voice).move([0, 1.25, 0]),
    );
    const watcher = stage.add(
      body
        .color(color)
        .move(spot)
        .named(`watcher ${i + 1}`),
    );
    const from = (t: number): Vec3 => [spot.at(t)[0], 1.25, spot.at(t)[2]];
    stage.assert(lookAt({ rotation: gaze, from, to: eagle.position }));
    stage.drag(watcher, { moves: spot, plane: [0, 1, 0], min: -4, max: 4 });
  }

  stage.add(cylinder({ radius: 6, height: 0.4 }).move([0, -0.2, 0]).color('#79b86a').material({ roughness: 1 }));
  stage.add(sun({ from: [-2, 7, 4], shadows: true }), ambient({ intensity: 1.3 }));
  stage.camera({ at: [0, 4.6, 12.5], lookAt: [0, 1.3, 0], fov: 30 });
});
