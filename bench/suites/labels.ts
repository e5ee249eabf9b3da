// What 200 labels add to a frame, as they follow moving points and as each shows a live number.
import { writeFileSync } from 'node:fs';
import { frameCost, median, report, scratchFile, yardstick } from '../harness/index.ts';

const RUNS = 3;

const file = scratchFile('labels.ts');
writeFileSync(
  file,
  `import { film, instances, label, sphere } from 'kinora';

export default film({ duration: 10 }, (stage) => {
  const place = (i, t) => [((i % 20) - 9.5) * 0.95 + 0.2 * Math.sin(t + i), Math.floor(i / 20) - 4.5, Math.cos(t + i)];
  stage.add(instances(sphere({ radius: 0.1 }), { count: 200, position: place }));
  stage.camera({ at: [0, 0, 19] });
  const labels = stage.param('labels', 'none');
  for (let i = 0; i < (labels === 'none' ? 0 : 200); i++) {
    stage.add(label(labels === 'live' ? (t) => place(i, t)[2] : 'P' + i, { at: (t) => place(i, t) }));
  }
});
`,
);

const T = await yardstick();
const [none, fixed, live] = ['none', 'fixed', 'live'].map((labels) =>
  median(Array.from({ length: RUNS }, () => frameCost(file, { params: { labels }, frames: 120 }))),
);
report('200 labels add to a frame', (fixed - none) / T, 'T', { atMost: 0.02 });
report('200 live numbers add to a frame', (live - none) / T, 'T');
