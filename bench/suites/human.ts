// One reach, beside three.js's CCD solver; and a whole study of 6,068 people by 20 targets, from the command line.
import { kinora, note, report, runProgram, yardstick } from '../harness/index.ts';

const { ours, ccd, solved } = JSON.parse(runProgram('bench/programs/reach-cost.ts', {}).stdout);
report('a reach, exact and within all limits', ours, 'CPU µs');
report("a reach to 1 mm by three.js's CCDIKSolver", ccd, 'CPU µs');
report('times faster than CCD', ccd / ours, 'x', { atLeast: 10 });
if (solved < 1) note(`CCD met ${(100 * solved).toFixed(1)}% of the targets, and both were timed on those`);

/** A wall of controls from the knee to above the head: some in easy reach, some at a stretch, some beyond anyone. */
const targets = [0.5, 1, 1.5, 1.9, 2.2].flatMap((y) =>
  [-0.8, -0.3, 0.1, 0.5].flatMap((x) => ['--target', `${x},${y},0.55`]),
);
const T = await yardstick();
for (const restraint of ['shoulder', 'waist', 'free']) {
  const { cpuSeconds, peakMegabytes } = kinora('human', 'fit', '--json', '--restraint', restraint, ...targets);
  report(`6,068 people by 20 targets, restraint ${restraint}`, cpuSeconds / T, 'T', { atMost: 15 });
  report('  its memory', peakMegabytes, 'MB', { atMost: 500 });
}
