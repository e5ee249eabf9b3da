// `npm run fuzz -- [PARSER…] [--count 100000] [--from 0] [--seconds 10] [--use-all]`. Inputs that fail are saved in out/fuzz.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { checkChoice } from '../../src/math/check.ts';
import { CAPS, type Failure, startFuzzer } from './harness.ts';
import { TARGETS } from './targets/index.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: 'string', default: '100000' },
    from: { type: 'string', default: '0' },
    seconds: { type: 'string', default: String(CAPS.seconds) },
    'use-all': { type: 'boolean' },
  },
});
const names = positionals.map((name) => checkChoice('A parser', name, Object.keys(TARGETS)));
const [first, end] = [Number(values.from), Number(values.from) + Number(values.count)];

const caps = { ...CAPS, seconds: Number(values.seconds) };

/** Shows and saves the shortest input of each kind of failure. */
function report(failures: readonly Failure[]): void {
  const kindOf = ({ fault, origin, number }: Failure): string => (origin ? fault.slice(0, 16) + origin : `${number}`);
  for (const kind of new Set(failures.map(kindOf))) {
    const alike = failures.filter((failure) => kindOf(failure) === kind);
    const [{ name, number, fault, origin, input }] = alike.sort((a, b) => a.input.length - b.input.length);
    const file = join('out', 'fuzz', `${name}-${number}`);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, input, 'latin1');
    console.log(`  ${file} (${alike.length} alike): ${JSON.stringify(fault)}${origin ? `\n    in ${origin}` : ''}`);
  }
}

const { fuzz, close } = await startFuzzer();
process.on('exit', close).on('SIGINT', () => process.exit(130));
for (const name of names.length > 0 ? names : Object.keys(TARGETS)) {
  const { failures, tallies } = await fuzz([{ name, first, end, usesAll: values['use-all'] }], caps);
  const total = (key: 'tried' | 'read' | 'used'): number => tallies.reduce((sum, tally) => sum + tally[key], 0);
  console.log(
    `${name}: ${total('tried')} tried, ${total('read')} read, ${total('used')} used, ${failures.length} failed`,
  );
  report(failures);
  if (failures.length > 0) process.exitCode = 1;
}
