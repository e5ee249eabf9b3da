#!/usr/bin/env node
import { CommanderError } from 'commander';
import { UsageError } from '../jobs/usage.ts';
import { KinoraError } from '../math/error.ts';
import { createProgram } from './program.ts';
import { reportError } from './report.ts';
import { exit, interruption, reserveStandardOutput, say } from './terminal.ts';

const program = createProgram();

function statusAfter(thrown: unknown): number {
  if (thrown instanceof CommanderError) return thrown.exitCode === 0 ? 0 : 2;
  if (interruption.signal.aborted) {
    say('Interrupted. Nothing was written.');
    return interruption.signal.reason;
  }
  reportError(thrown, { verbose: program.opts().verbose });
  return thrown instanceof UsageError ? 2 : 1;
}

const fail = (thrown: unknown): void => exit(statusAfter(thrown));

reserveStandardOutput();
// A film is a program too: it may throw from a timer, or wait for what never comes.
process.on('uncaughtException', fail);
process.once('beforeExit', () => {
  const remedy = 'Look for an await of a promise that nothing settles.';
  fail(new KinoraError('The film is waiting for something that will never happen.', { remedy }));
});
program.parseAsync().then(() => exit(Number(process.exitCode ?? 0)), fail);
