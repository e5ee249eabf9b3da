// Morphs between two meshes of 50,000 triangles, by each method: the correspondence, its memory, and each frame after.
import { frameCost, kinora, report, sceneFile, scratchFile, yardstick } from '../harness/index.ts';

const [film, T] = [sceneFile('morph'), await yardstick()];

for (const pair of ['vertices', 'rigid', 'star', 'sphere', 'field']) {
  const [still, moving] = [true, false].map((isStill) => ({
    first: kinora(
      'render',
      film,
      '-o',
      scratchFile('morph.png'),
      '--size',
      '160x90',
      '--workers',
      '1',
      '--set',
      `pair=${pair}`,
      '--set',
      `still=${isStill}`,
    ),
    frame: frameCost(film, { params: { pair, still: isStill } }),
  }));
  report(`${pair}: correspondence`, (moving.first.cpuSeconds - still.first.cpuSeconds) / T, 'T', { atMost: 15 });
  report(`${pair}: peak memory`, moving.first.peakMegabytes, 'MB', { atMost: 1000 });
  report(`${pair}: a frame, against the still shape's`, moving.frame / still.frame, 'x', { atMost: 3 });
}
