import { describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { samplesAsCsv, samplesAsJson } from '../../src/cli/sample-text.ts';
import { kinora } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';

const BALL = `import { film, sphere } from 'kinora';
console.log('noise');
setInterval(() => {}, 1000);
export default film({ duration: 2, size: [32, 32] }, (stage) => {
  const speed = stage.param('speed', 1);
  stage.add(sphere({ radius: 0.5 }).move((t) => [speed * t / 3, 0, 0]).named('ball'));
  stage.watch('square', (t) => t * t);
});`;

test('--version and --help answer on standard output', async () => {
  expect(await kinora('--version')).toEqual({ status: 0, stdout: `${manifest.version}\n`, stderr: '' });
  expect(await kinora('render --help')).toMatchObject({ status: 0, stdout: expect.stringContaining('Examples:') });
});

test('sample prints JSON alone, with full precision, and ends though the film left a timer', async () => {
  const { status, stdout } = await folderWith({ 'a.ts': BALL }).kinora('sample a.ts --at 1,end --set speed=2');
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject([
    { t: 1, objects: { ball: { visible: true, position: [2 / 3, 0, 0] } }, values: { square: 1 } },
    { t: 2, objects: { ball: { position: [4 / 3, 0, 0] } }, values: { square: 4 } },
  ]);
});

test('samples keep text as text, and do not hide what is not a number', () => {
  const samples = [{ t: 0, objects: {}, values: { 'a,"b"': '=1+1', v: Float64Array.of(-1, 2), t: Number.NaN } }];
  expect(samplesAsCsv(samples)).toBe(`t,"a,""b""",v.x,v.y,values.t\n0,'=1+1,-1,2,NaN\n`);
  expect(JSON.parse(samplesAsJson(samples))[0].values).toEqual({ 'a,"b"': '=1+1', v: [-1, 2], t: 'NaN' });
});

test('check finds each fault once, at whatever time it shows', async () => {
  const folder = folderWith({
    'a.ts': `import { film, sphere } from 'kinora';
export default film({ duration: 2 }, (stage) => {
  stage.camera({ at: [0, 0, 5] });
  stage.add(sphere().move((t) => [t > 0.5 && t < 1 ? Number.NaN : 0, 0, 0]).named('lost'));
  stage.add(sphere().color((t) => (t === 2 ? 'gren' : 'red')));
});`,
  });
  const { status, stdout, stderr } = await folder.kinora('check a.ts');
  expect([status, stdout]).toEqual([1, 'a.ts: 2 errors and no warnings in 60 frames (2 s)\n']);
  expect(stderr).toMatch(/^a\.ts:4:\d+: error: .*lost.*0\.53/m);
  expect(stderr).toMatch(/^a\.ts:5:\d+: error: .*gren/m);
});

describe('an error', () => {
  const files = {
    'a.ts': `import { film } from 'kinora';\nimport { size } from './lib/ré #1.ts';\nexport default film(() => size());`,
    'lib/ré #1.ts': `interface Gone {}\nexport function size(): number {\n\tthrow new Error('no size');\n}`,
  };

  test('gives the place, the line and a caret, and a stack only with --verbose', async () => {
    const folder = folderWith(files);
    const told = `lib/ré #1.ts:3:8: error: no size\n  3 | \tthrow new Error('no size');\n    | \t      ^\n`;
    expect(await folder.kinora('render a.ts -o a.png')).toEqual({ status: 1, stdout: '', stderr: told });
    expect((await folder.kinora('render a.ts -o a.png --verbose')).stderr).toMatch(/at size .*\n.*a\.ts:3:27/);
  });

  test('ends a film that waits for ever', async () => {
    const folder = folderWith({
      'a.ts': `import { film } from 'kinora'; export default film(() => new Promise(() => {}));`,
    });
    expect(await folder.kinora('sample a.ts')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('never happen'),
    });
  });

  test.each([
    ['rendr a.ts', 2, /Did you mean render/],
    ['render a.ts --sise 10x10', 2, /Did you mean --size/],
    ['render a.ts --size 16385x100', 2, /width must be a whole number from 1 to 16,384/],
    ['render a.ts --style wrie', 2, /Did you mean "wire"/],
    ['render a.ts -o a.mp5', 2, /Did you mean \.mp4/],
    ['render a.ts -o a.mp4 --transparent', 2, /cannot be transparent.*\n.*\.webm \.mov \.png/],
    ['render a.ts -o a.mp4 --at 1', 2, /use --from and --to/],
    ['render a.ts --from 1 --to 1', 2, /nothing to render/],
    ['render a.ts --from 3', 1, /the film lasts 2 s/],
    ['render a.ts -o none/a.mp4', 1, /the folder none does not exist/],
    ['render b.ts', 1, /Cannot read b\.ts: it does not exist/],
    ['sample a.ts --set sped=2', 1, /^a\.ts:4:\d+: error: .*"sped"[\s\S]*Did you mean "speed"/m],
  ])('kinora %s', async (line, status, message) => {
    const folder = folderWith({ 'a.ts': BALL });
    expect(await folder.kinora(line)).toEqual({ status, stdout: '', stderr: expect.stringMatching(message) });
    expect(folder.list()).toEqual(['a.ts']);
  });
});
