// How checking grows with a script's length, and what a scene costs beside its TypeScript twin.
import { readFileSync, writeFileSync } from 'node:fs';
import { NodeHost } from '../../src/jobs/node-host.ts';
import { checkStory } from '../../src/story/compile.ts';
import { kinora, median, report, scratchFile } from '../harness/index.ts';

const RUNS = 3;
const BALLS = 20;

function written(name: string, text: string): string {
  writeFileSync(scratchFile(name), text);
  return scratchFile(name);
}

function longScript(sentences: number): string {
  const lines = Array.from(
    { length: sentences },
    (_, i) => `AT ${i / sentences}: s${i % BALLS} set position 'to' [${i % 7}, SIN(${i}), 0] 'and' radius 0.5;`,
  );
  return written(
    `long-${sentences}.story`,
    `VAR SPHERE ${Array.from({ length: BALLS }, (_, i) => `s${i}`).join(', ')};\n${lines.join('\n')}`,
  );
}

const cost = (...args: string[]): number => median(Array.from({ length: RUNS }, () => kinora(...args).cpuSeconds));

const [few, some, many] = [BALLS, 10_000, 40_000].map((sentences) => cost('check', longScript(sentences)));
const [text, source] = [readFileSync(longScript(10_000), 'utf8'), { host: new NodeHost('.'), path: 'long.story' }];
const before = process.cpuUsage();
if ((await checkStory(text, source)).length > 0) throw new Error('The long script has errors.');
const { user, system } = process.cpuUsage(before);
report('reading and type-checking 10,000 sentences, cold', (user + system) / 1e6, 's', { atMost: 1 });
report('kinora check of them, with start-up, cues and frames', some, 's', { atMost: 1 });
report('four times the sentences, beyond start-up', (many - few) / (some - few), 'x', { atMost: 4.4 });

const story = written(
  'twin.story',
  `SCRIPT Twin LASTS 4; VAR REAL i; CAMERA eye; SURFACE sea;
AT 0: eye set position [0, 6, 11];
  sea set formula [u, 0.3 * SIN(2 * u - TIME) * COS(2 * v) - 1, v] u [-5, 5] v [-5, 5] color "teal";
  LOOP EXIT IF i >= 40; RUN "ball" ARG i := i; i := i + 1; ENDLOOP;
SCRIPT ball LASTS 4; VAR REAL i; SPHERE s;
AT 0: s set radius 0.3 color "tomato" position [4 * COS(TIME + i), SIN(3 * TIME + i), 4 * SIN(TIME + i)];`,
);
const twin = written(
  'twin.ts',
  `import { film, sphere, surface } from 'kinora';
const { sin, cos } = Math;
export default film({ duration: 4 }, (stage) => {
  stage.camera({ at: [0, 6, 11] });
  stage.add(surface((u, v, t) => [u, 0.3 * sin(2 * u - t) * cos(2 * v) - 1, v], { u: [-5, 5], v: [-5, 5] }).color('teal'));
  for (let i = 0; i < 40; i++) {
    stage.add(sphere({ radius: 0.3 }).color('tomato').move((t) => [4 * cos(t + i), sin(3 * t + i), 4 * sin(t + i)]));
  }
});`,
);
const [spoken, programmed] = [story, twin].map((file) => cost('render', file, '-o', scratchFile('twin.mp4')));
report('a scene in STORYBOARD, against its TypeScript twin', spoken / programmed, 'x', { atMost: 1.1 });
