// npm run bench [-- SUITE… --t SECONDS]
// Runs each file of bench/suites, or those named, in a process of its own. --t gives T, where it is known already.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { checkChoice, checkPositive } from '../src/math/check.ts';
import { compiled } from './harness/programs.ts';
import { RESULTS_FILE, type Result, SCRATCH } from './harness/report.ts';
import { rememberYardstick } from './harness/yardstick.ts';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { t: { type: 'string' } } });
const known = readdirSync('bench/suites').map((file) => basename(file, '.ts'));
const chosen = positionals.length > 0 ? positionals.map((name) => checkChoice('A suite', name, known)) : known;

rmSync(SCRATCH, { recursive: true, force: true });
mkdirSync(SCRATCH, { recursive: true });
if (values.t) rememberYardstick(checkPositive('--t', Number(values.t)));
// Neither Kinora nor a peer opens a secure connection, and Node would read these at every start.
delete process.env.NODE_EXTRA_CA_CERTS;

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0]}, Node ${process.version}`);
const broken = chosen.filter((name) => {
  console.log(`\n== ${name}`);
  const suite = compiled(`bench/suites/${name}.ts`);
  return spawnSync(process.execPath, ['--expose-gc', suite], { stdio: 'inherit' }).status !== 0;
});

const lines = existsSync(RESULTS_FILE) ? readFileSync(RESULTS_FILE, 'utf8').trim().split('\n') : [];
const targets = lines.map((line): Result => JSON.parse(line)).filter(({ met }) => met !== undefined);
const missed = targets.filter(({ met }) => !met);
console.log(
  `\n${targets.length - missed.length} of ${targets.length} targets met. The figures are in ${RESULTS_FILE}.`,
);
for (const { name } of missed) console.log(`  missed: ${name}`);
for (const name of broken) console.log(`  did not finish: ${name}`);
process.exitCode = broken.length > 0 ? 1 : 0;
