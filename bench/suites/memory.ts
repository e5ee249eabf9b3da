// Peak memory for a short and a long film at 1920x1080. The threads are fixed, so that only the length differs.
import { kinora, report, sceneFile, scratchFile } from '../harness/index.ts';

/** Two runs of one film differ by a few percent, as the garbage collector chooses its moments. */
const NOISE = 1.05;

const [short, long] = [300, 3000].map((frames) => {
  const output = scratchFile('long.mp4');
  const { peakMegabytes } = kinora(
    'render',
    sceneFile('wave'),
    '-o',
    output,
    '--workers',
    '2',
    '--to',
    String(frames / 30),
  );
  report(`wave: peak memory for ${frames} frames`, peakMegabytes, 'MB', { atMost: 600 });
  return peakMegabytes;
});
report('wave: peak memory, 3000 frames over 300', long / short, 'times', { atMost: NOISE });
