// Two drawing threads against one, without the encoder, on the clock and from a cold start. It needs two idle cores.
import { report, runProgram, sceneFile } from '../harness/index.ts';

const FRAMES = { wave: 900, swarm: 300, knot: 300 };

for (const [scene, frames] of Object.entries(FRAMES)) {
  const [one, two] = [1, 2].map(
    (workers) => runProgram('bench/programs/draw-alone.ts', { film: sceneFile(scene), frames, workers }).seconds,
  );
  report(`${scene}: ${frames} frames, one worker over two`, one / two, 'times', { atLeast: 1.7 });
}
