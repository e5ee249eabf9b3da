// Benchmark: a still life in which one ball moves, and which is then held.
import { box, film, label, plane, sphere, torus } from 'kinora';

export default film((stage) => {
  const pan = stage.param('pan', 0);
  stage.camera({ at: (t) => [0.1 * pan * t, 3, 7], lookAt: [0, 0.5, 0] });
  stage.add(plane({ size: 30 }), label('Held', { at: [0, 2, 0] }));
  stage.add(torus().color('tomato').move([-1.5, 0.3, 0]), box().color('teal').move([1.5, 0.5, -1]));
  const ball = stage.add(sphere({ radius: 0.25 }).color('gold').move([0.5, 0.25, 1.5]));
  stage.play(ball.to({ position: [2, 0.25, 1.5] }, { lasts: stage.param('lasts', 0.5) }));
  stage.wait(stage.param('hold', 1));
});
