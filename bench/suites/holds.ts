// What is saved where little or nothing changes from one frame to the next.
import { frameCost, kinora, median, report, sceneFile, scratchFile, yardstick } from '../harness/index.ts';

const [FPS, SHORT_HOLD, LONG_HOLD] = [30, 1, 61];
const [T, film] = [await yardstick(), sceneFile('held')];

/** In one segment, as each further one costs the start of an encoder whatever it shows. */
function jobCost(hold: number): number {
  const args = ['render', film, '-o', scratchFile('held.mp4'), '--set', `hold=${hold}`, '--segment', '10000'];
  return median([0, 1, 2].map(() => kinora(...args).cpuSeconds));
}

const held = (jobCost(LONG_HOLD) - jobCost(SHORT_HOLD)) / (FPS * (LONG_HOLD - SHORT_HOLD));
report('what a held frame adds to an mp4, encoding and all', 1000 * held, 'CPU ms');
report('the same, in T', held / T, 'T', { atMost: 0.003 });

const [still, moving] = [0, 1].map((pan) => frameCost(film, { frames: 30, params: { pan, lasts: 2 } }));
report('a frame in which one small thing moves', 1000 * still, 'CPU ms');
report('the same, over one in which the camera moves too', still / moving, 'times', { atMost: 0.6 });
