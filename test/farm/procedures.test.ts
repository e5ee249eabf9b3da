// biome-ignore-all lint/suspicious/noTemplateCurlyInString: procedures write their parameters so
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readProcedure } from '../../src/jobs/procedures/read.ts';
import { runProcedure, valuesFor } from '../../src/jobs/procedures/run.ts';
import { ROOT } from '../support/cli.ts';
import { project, testFarm } from './support.ts';

/** The commands that a procedure gives, where each `check N` ends with N. */
async function rehearse(text: string | Uint8Array, args: string[] = [], others = {}) {
  const procedure = await readProcedure(project({ 'main.yaml': text, ...others }).path('main.yaml'), () => {});
  const commands: string[] = [];
  const execute = async (words: readonly string[]) => {
    commands.push(words.join('|'));
    return words[0] === 'check' ? Number(words[1]) : 0;
  };
  const code = await runProcedure(procedure, valuesFor(procedure, args), { execute, atOnce: () => 1, onStep() {} });
  return { code, commands };
}

const steps = (...lines: string[]) => `version: 1\nsteps:\n${lines.map((line) => `  - { ${line} }\n`).join('')}`;

const SWEEP = `version: 1
parameters:
  film:
  sizes: 64x48
steps:
  - name: all
    run: render \${film} -o "out \${mass}-\${size}.mp4" --size \${size}
    sweep:
      mass: [1.0, 010]
      size: \${sizes}
`;

test('a sweep runs each combination, and a value stays one word, as it was written', async () => {
  const { commands } = await rehearse(SWEEP, ['sizes=2x2, 4x4', 'a b; $(c) ${mass}.ts']);
  expect(commands).toEqual(
    ['1.0', '010'].flatMap((mass) =>
      ['2x2', '4x4'].map(
        (size) => `render|a b; $(c) \${mass}.ts|-o|out ${mass}-${size}.mp4|--size|${size}|--set|mass=${mass}`,
      ),
    ),
  );
});

test("the manual's procedure runs as it says", async () => {
  const manual = readFileSync(join(ROOT, 'docs/farm.md'), 'utf8');
  const blocks = Array.from(manual.matchAll(/^```yaml\n(# (\S+)\n[^`]*)```/gm), ([, text, name]) => [name, text]);
  const film = `import { film, sphere } from 'kinora';
    export default film({ duration: 0.1, size: [32, 32] }, (stage) => { stage.add(sphere({ radius: stage.param('mass', 1) })); });`;
  const folder = project({ ...Object.fromEntries(blocks), 'orbit.ts': film });
  const { status, stdout } = await folder.kinora('jobs run study.yaml orbit.ts size=32x32 --json');
  expect([status, JSON.parse(stdout).steps.at(-1)]).toEqual([0, { name: 'numbers', code: null }]);
  expect(folder.list()).toEqual(expect.arrayContaining(['cover.png', 'mass-1.mp4', 'mass-2.mp4', 'mass-4.mp4']));
});

test('a file reads the same with a byte-order mark, CRLF, UTF-16 or capitals', async () => {
  const saved = `\ufeff${SWEEP.replace('steps', 'Steps').replaceAll('\n', ' \r\n\r\n')}`;
  const clean = await rehearse(SWEEP, ['f.ts']);
  for (const bytes of [saved, Buffer.from(saved, 'utf16le')]) expect(await rehearse(bytes, ['f.ts'])).toEqual(clean);
});

test('after a failure only the steps with a condition run, and the code is the highest', async () => {
  const text = steps(
    'name: try, run: check 2, optional: true',
    'name: a, run: check 1',
    'name: b, run: sample skipped',
    'name: c, run: sample rescue, if: a != 0 and try >= 2',
    'name: d, run: sample never, if: b == 0 or b != 0 or a < 1',
    'name: e, run: sample last, if: always',
  );
  expect(await rehearse(text)).toEqual({ code: 1, commands: ['check|2', 'check|1', 'sample|rescue', 'sample|last'] });
});

test("a call passes values and sweeps on, and has its procedure's code", async () => {
  const inner = `parameters: { code: , tag: none }\n${steps('name: a, run: "check ${code} ${tag}"')}`;
  const text = steps(
    'name: a, call: lib/inner.yaml, with: { tag: x }, sweep: { code: [0, 2] }',
    'name: b, run: new, if: a == 2',
  );
  expect(await rehearse(text, [], { 'lib/inner.yaml': inner })).toEqual({
    code: 2,
    commands: ['check|0|x', 'check|2|x', 'new'],
  });
});

test.each([
  ['version: 2\nstages: []', 1, 'has version 2'],
  ['steps:\n  - name: a\n   run: x', 3, 'not valid YAML'],
  ['', 1, 'no steps'],
  [steps('name: a, rnu: x'), 3, 'Did you mean "run"'],
  [steps('name: a, run: x', 'name: a, run: x'), 4, 'Two steps'],
  [steps('name: a, run: "x ${heer}"'), 3, 'Did you mean "here"'],
  [steps('name: a, run: x, if: a == 0'), 3, 'No earlier step'],
  [steps('name: a, run: x', 'name: b, run: x, if: a = 0'), 4, 'not a condition'],
  [steps('name: a, run: x > out.txt'), 3, 'no shell'],
  [steps('name: a, call: main.yaml'), 3, 'cannot call itself'],
  [steps('name: a, call: mian.yaml'), 3, 'Did you mean "main.yaml"'],
  [steps('name: a, run: render f.ts -o f.mp4, sweep: { n: [1, 2] }'), 3, 'the same file'],
])('%j is refused at line %i: %s', async (text, line, words) => {
  const error = await rehearse(text).catch((thrown) => thrown);
  expect(`${error.message} ${error.remedy}`).toContain(words);
  expect(error.location).toMatchObject({ file: expect.stringContaining('main.yaml'), line });
});

test('the command line checks every step first, and sends to the farm what it can share', async () => {
  const folder = project({
    'film.story': 'SCRIPT Balls; VAR SPHERE a, b; REAL n := 0; AT 0: a appears; b set position [n, 0, 0];',
    'typo.yaml': steps('name: a, run: render film.story -o a.png', 'name: b, run: render film.story --szie 2x2'),
    'main.yaml': steps(
      'name: stills, run: "render film.story -o r${n}.png --size 32x32", sweep: { n: [1, 2] }',
      'name: model, run: render film.story -o film.stl',
      'name: broken, run: check none.story',
      'name: after, run: check film.story',
    ),
  });
  const typo = await folder.kinora('jobs run typo.yaml');
  expect(typo).toMatchObject({ status: 1, stderr: expect.stringMatching(/^typo\.yaml:4:.*--szie[\s\S]*"--size"/) });

  const farm = await testFarm(['--requirepass', 'sesame']);
  const url = farm.url.replace('//', '//:sesame@');
  await farm.worker('only', { KINORA_FARM: url });
  const { status, stdout, stderr } = await folder.kinora(`jobs run main.yaml --json --farm ${url}`);
  expect([status, JSON.parse(stdout).steps.map(({ code }: { code: number }) => code)]).toEqual([1, [0, 0, 1, null]]);
  expect(stderr.match(/^Job /gm)).toHaveLength(2);
  expect(stderr).not.toContain('sesame');
  expect(folder.read('r1.png').equals(folder.read('r2.png'))).toBe(false);
  expect(folder.list()).toEqual(expect.not.arrayContaining(['a.png']));
}, 300_000);
