// Two drawing threads against one, without the encoder, on the clock and from a cold start. It needs two idle cores.
import { median, report, runProgram, sceneFile } from '../harness/index.ts';

const FRAMES = { wave: 900, swarm: 300, knot: 300 };
/** The clock is noisier than CPU time, so the two take turns, and the middle ratio counts. */
const ROUNDS = 3;

for (const [scene, frames] of Object.entries(FRAMES)) {
  const secondsOn = (workers: number): number =>
    runProgram('bench/programs/draw-alone.ts', { film: sceneFile(scene), frames, workers }).seconds;
  const ratios = Array.from({ length: ROUNDS }, () => secondsOn(1) / secondsOn(2));
  report(`${scene}: ${frames} frames, one worker over two`, median(ratios), 'times', { atLeast: 1.7 });
}
