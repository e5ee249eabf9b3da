// A million coloured points in 3D axes, at 1920x1080.
import { frameCost, kinora, report, sceneFile, scratchFile, yardstick } from '../harness/index.ts';

const film = sceneFile('points');
const T = await yardstick();

for (const moving of [false, true]) {
  const what = `a million ${moving ? 'moving' : 'fixed'} points`;
  const frame = frameCost(film, { params: { moving }, frames: 10 });
  report(`${what}: a frame`, 1000 * frame, 'CPU ms');
  report(`${what}: a frame, in CPU time`, frame / T, 'T', { atMost: 1 });
  const whole = kinora('render', film, '-o', scratchFile('points.png'), '--set', `moving=${moving}`);
  report(`${what}: one picture, from the command line`, whole.cpuSeconds, 'CPU s');
  report(`${what}: peak memory`, whole.peakMegabytes, 'MB', { atMost: 1000 });
}
