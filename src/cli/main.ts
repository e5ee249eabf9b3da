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

function fail(thrown: unknown): void {
  finish(statusAfter(thrown));
}

function failForWaiting(): void {
  const remedy = 'Look for an await of a promise that nothing settles.';
  fail(new KinoraError('The film is waiting for something that will never happen.', { remedy }));
}

function failForExiting(status: number): void {
  if (interruption.signal.aborted) return;
  const remedy = 'To refuse something, throw an error.';
  process.exitCode = statusAfter(new KinoraError(`The film ended the process, with status ${status}.`, { remedy }));
}

function finish(status: number): void {
  process.off('beforeExit', failForWaiting).off('exit', failForExiting);
  exit(status);
}

reserveStandardOutput();
// A film is a program too: it may throw from a timer, wait for what never comes, or end the process.
process.on('uncaughtException', fail).on('beforeExit', failForWaiting).on('exit', failForExiting);
program.parseAsync().then(() => finish(Number(process.exitCode ?? 0)), fail);
