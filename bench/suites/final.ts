// What final quality costs at its defaults, and the memory that a million instances take.
import { kinora, report, sceneFile, scratchFile } from '../harness/index.ts';

const FINAL = ['--quality', 'final', '--at', '1', '-o', scratchFile('final.png')];

for (const scene of ['wave', 'swarm', 'knot']) {
  const { cpuSeconds } = kinora('render', sceneFile(scene), ...FINAL, '--size', '960x540');
  report(`${scene}: a picture of 960x540`, cpuSeconds, 'CPU s');
}

const million = kinora('render', sceneFile('swarm'), ...FINAL, '--set', 'count=1000000', '--samples', '1');
report('a million instances: a picture of 1920x1080 with 1 sample', million.cpuSeconds, 'CPU s');
report('a million instances: peak memory', million.peakMegabytes, 'MB', { atMost: 1000 });
