// Kinora and three.js on llvmpipe side by side, at 1920x1080: a frame alone, and 60 frames from a cold start to an mp4.
import { frameCost, kinora, median, note, report, runProgram, sceneFile, scratchFile } from '../harness/index.ts';
import { hasThree, THREE_NEEDS, threeFrameCost, threeJob } from '../harness/peers.ts';

/** How many times less CPU time Kinora must take. */
const TARGETS = { wave: { frame: 7, job: 4.5 }, swarm: { frame: 15, job: 9 }, knot: { frame: 8, job: 6.5 } };
const RUNS = [0, 1, 2];

if (!hasThree()) note(`three.js is left out. On Linux: ${THREE_NEEDS}`);
for (const [scene, target] of Object.entries(TARGETS)) {
  const [film, output] = [sceneFile(scene), scratchFile(`${scene}.mp4`)];
  const frame = median(RUNS.map(() => frameCost(film)));
  const jobs = RUNS.map(() => kinora('render', film, '-o', output));
  const job = median(jobs.map(({ cpuSeconds }) => cpuSeconds));
  const floor = Number(runProgram('bench/programs/encode-alone.ts', { film, output }).stdout);
  report(`${scene}: a frame, Kinora`, 1000 * frame, 'CPU ms');
  report(`${scene}: whole job, Kinora`, job, 'CPU s');
  report(`${scene}: whole job, Kinora, on the clock`, median(jobs.map(({ seconds }) => seconds)), 's');
  report(`${scene}: whole job over encoding its frames alone`, job / floor, 'times');
  report(`${scene}: peak memory, Kinora`, Math.max(...jobs.map((run) => run.peakMegabytes)), 'MB', { atMost: 600 });
  if (!hasThree()) continue;

  const [theirFrame, theirJob] = [await threeFrameCost(scene), await threeJob(scene)];
  report(`${scene}: a frame, three.js`, 1000 * theirFrame, 'CPU ms');
  report(`${scene}: whole job, three.js`, theirJob.cpuSeconds, 'CPU s');
  report(`${scene}: whole job, three.js, on the clock`, theirJob.seconds, 's');
  report(`${scene}: peak memory, three.js`, theirJob.peakMegabytes, 'MB');
  report(`${scene}: a frame, three.js over Kinora`, theirFrame / frame, 'times', { atLeast: target.frame });
  report(`${scene}: whole job, three.js over Kinora`, theirJob.cpuSeconds / job, 'times', { atLeast: target.job });
}
