// A short round of `npm run fuzz`, and proof that the harness notices each kind of failure.
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { startFuzzer } from './harness.ts';
import { TARGETS } from './targets/index.ts';

const INPUTS = 400;
const PATIENCE = 600_000;

test('each parser reads its seeds, and reads or clearly refuses damaged ones', { timeout: PATIENCE }, async () => {
  const { fuzz, close } = await startFuzzer();
  onTestFinished(close);
  const names = Object.keys(TARGETS);
  const { failures, tallies } = await fuzz(names.map((name) => ({ name, first: 0, end: INPUTS })));
  expect(failures).toEqual([]);
  expect(tallies.map(({ name, tried }) => [name, tried])).toEqual(names.map((name) => [name, INPUTS]));
  // Damage that nothing survived would try only the first check of a parser.
  for (const { read } of tallies) expect(read).toBeGreaterThan(INPUTS / 20);
});

test('a crash, an unclear error, a hang and a glut of memory are each found', { timeout: PATIENCE }, async () => {
  const { fuzz, close } = await startFuzzer(fileURLToPath(new URL('targets/faulty.ts', import.meta.url)));
  onTestFinished(close);
  const early = await fuzz([{ name: 'faulty', first: 0, end: 4 }], { seconds: 60, megabytes: 50 });
  const late = await fuzz([{ name: 'faulty', first: 4, end: 6 }], { seconds: 0.5, megabytes: 1000 });
  expect([...early.failures, ...late.failures].map(({ input, fault }) => `${input}: ${fault}`)).toEqual([
    expect.stringMatching(/^crash: a crash: TypeError/),
    expect.stringMatching(/^slip: an unclear error/),
    expect.stringMatching(/^nameless: an error that names no file/),
    'glut: FATAL: it took over 50 MB',
    'hang: FATAL: it took over 0.5 s',
  ]);
});
