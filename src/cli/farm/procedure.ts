// `kinora jobs run`. Each step is this program again, started with a list of words and no shell.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import type { Command } from 'commander';
import { addressOf } from '../../jobs/farm/address.ts';
import { PACKAGE_ROOT } from '../../jobs/installation.ts';
import { formatOf } from '../../jobs/output-formats.ts';
import { readProcedure } from '../../jobs/procedures/read.ts';
import { type Operator, runProcedure, type StepResult, valuesFor } from '../../jobs/procedures/run.ts';
import { withoutPasswords } from '../../jobs/procedures/words.ts';
import { KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import { harmless } from '../report.ts';
import { catchInterruptions, interruption, print, say, tinted } from '../terminal.ts';

/** Renders of a sweep that wait on a farm together, so that its workers are never short of segments. */
const AT_ONCE_ON_FARM = 4;
const ENDLESS = ['studio', 'worker'];

function checkCommand(program: Command, words: readonly string[]): void {
  const [name = '', part] = words;
  if (name === 'jobs' && words.includes('run'))
    throw new KinoraError('A step cannot run "jobs run".', { remedy: 'Write: call: FILE' });
  const known = program.commands.filter((it) => !ENDLESS.includes(it.name()));
  const command = known.find((it) => it.name() === name);
  if (!command) {
    throw new KinoraError(`"${name}" is not a Kinora command that a step can run.`, {
      remedy: suggest(
        name,
        known.map((it) => it.name()),
      ),
    });
  }
  const options = [program, command, command.commands.find((it) => it.name() === part)].flatMap(
    (it) => it?.options ?? [],
  );
  const flags = ['--help', ...options.flatMap(({ long }) => long ?? [])];
  const unknown = words
    .map((word) => word.split('=')[0])
    .find((word) => /^--[\w-]+$/.test(word) && !flags.includes(word));
  if (unknown) throw new KinoraError(`${name} has no option ${unknown}.`, { remedy: suggest(unknown, flags) });
}

/** Whether it is a render of something that a farm can share. Anything else runs here. */
async function isForFarm(words: readonly string[]): Promise<boolean> {
  if (words[0] !== 'render' || words.some((word) => word.startsWith('--farm'))) return false;
  const place = words.findIndex((word) => /^(-o|--output)/.test(word));
  const output = place < 0 ? 'film.mp4' : words[place].replace(/^(-o|--output=?)/, '') || words[place + 1];
  try {
    return (await formatOf(output, {}).module()).divide !== undefined;
  } catch {
    return false;
  }
}

function start(words: readonly string[], farm: string | true | undefined, output: 1 | 2): Promise<number> {
  // The farm's address goes by the environment, where other users cannot read its password.
  const env = { ...process.env, ...(typeof farm === 'string' && { KINORA_FARM: farm }) };
  // Out of the terminal's group, it hears of Ctrl-C once, from here.
  const detached = process.platform !== 'win32';
  const child = spawn(process.execPath, [join(PACKAGE_ROOT, 'dist', 'cli.js'), ...words], {
    env,
    detached,
    stdio: ['ignore', output, 2],
  });
  const stop = (): boolean => child.kill('SIGINT');
  interruption.signal.addEventListener('abort', stop);
  return new Promise<number>((settle, fail) => {
    child.on('error', fail).on('exit', (status) => settle(status ?? 1));
  }).finally(() => interruption.signal.removeEventListener('abort', stop));
}

const spelt = (words: readonly string[]): string =>
  harmless(
    withoutPasswords(
      ['kinora', ...words].map((word) => (/[\s"']|^$/.test(word) ? JSON.stringify(word) : word)).join(' '),
    ),
  );

/** Runs the procedure in a file, and exits with its completion code. */
export async function run(file: string, args: readonly string[], command: Command): Promise<void> {
  const { farm, json, dryRun } = command.optsWithGlobals();
  const procedure = await readProcedure(file, (words) => checkCommand(command.parent?.parent as Command, words));
  const values = valuesFor(procedure, args);
  if (farm) addressOf(farm);
  const steps: StepResult[] = [];
  const operator: Operator = {
    async execute(asked, step): Promise<number> {
      const words = farm && (await isForFarm(asked)) ? [...asked, '--farm'] : asked;
      if (dryRun && !json) print(`${step}: ${spelt(words)}\n`);
      else say(`${tinted('bold', step)}: ${spelt(words)}`);
      return dryRun ? 0 : start(words, farm, json ? 2 : 1);
    },
    atOnce: ([name]) => (farm && !dryRun && name === 'render' ? AT_ONCE_ON_FARM : 1),
    onStep(result): void {
      steps.push(result);
      if (!dryRun)
        say(`${tinted('bold', result.name)}: ${result.code === null ? 'skipped' : `completion code ${result.code}`}`);
    },
    signal: interruption.signal,
  };
  catchInterruptions();
  const code = await runProcedure(procedure, values, operator);
  if (json) print(`${JSON.stringify({ code, steps })}\n`);
  process.exitCode = code;
}
