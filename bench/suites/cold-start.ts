// From starting Node to a finished 1920x1080 PNG of the smallest film.
import { kinora, median, report, sceneFile, scratchFile, yardstick } from '../harness/index.ts';

const T = await yardstick();
const runs = Array.from({ length: 9 }, () => kinora('render', sceneFile('hello'), '-o', scratchFile('hello.png')));
const cpu = median(runs.map(({ cpuSeconds }) => cpuSeconds));
report('hello to PNG', cpu, 'CPU s');
report('hello to PNG, on the clock', median(runs.map(({ seconds }) => seconds)), 's');
report('hello to PNG, in CPU time', cpu / T, 'T', { atMost: 2 });
