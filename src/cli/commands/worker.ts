import type { Command } from 'commander';
import { FARM_FLAG } from '../farm/flags.ts';
import { examples, parseNumber } from '../flags.ts';
import { harmless } from '../report.ts';
import { catchInterruptions, interruption, say } from '../terminal.ts';

async function run(flags: { farm?: string | true; workers?: number; name?: string }): Promise<void> {
  const { runWorker } = await import('../../jobs/farm/worker.ts');
  catchInterruptions();
  await runWorker({ ...flags, signal: interruption.signal, log: (line) => say(harmless(line)) });
  say('Stopped. Its unfinished segments go to other workers.');
  process.exitCode = interruption.signal.reason;
}

export function defineWorker(program: Command): void {
  program
    .command('worker')
    .description('draw for a farm, until it is stopped')
    .option(...FARM_FLAG)
    .option('--workers <count>', 'segments drawn at once, each in one thread (default: one for each core)', parseNumber)
    .option('--name <name>', "what jobs call it (default: the machine's name and the process's id)")
    .addHelpText('after', examples(['worker --farm redis://render-host:6379', 'run this on each machine']))
    .action(run);
}
