// Output is written in a hidden folder beside its target and moved there when whole, so that a failure never leaves
// half a file or harms an older one.
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { constants, hostname } from 'node:os';
import { basename, dirname, join, parse } from 'node:path';
import { KinoraError } from '../math/error.ts';
import { fileFailure, shownPath, suggestNeighbour } from './paths.ts';
import { replaceFile } from './replace.ts';

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Staging folders in use, which must go however the process ends. */
const unfinished = new Set<string>();

function remove(folder: string): void {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  unfinished.delete(folder);
  if (unfinished.size === 0) listen('off');
}

function removeAll(): void {
  for (const folder of unfinished) remove(folder);
}

/** Ends the process as the signal would have, unless the program handles that signal itself. */
function endBy(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  removeAll();
  // Windows cannot send a signal, though it can hear one.
  if (process.platform === 'win32') process.exit(128 + constants.signals[signal]);
  process.kill(process.pid, signal);
}

function listen(method: 'prependListener' | 'off'): void {
  const events: NodeJS.EventEmitter = process;
  events[method]('exit', removeAll);
  for (const signal of ENDING_SIGNALS) events[method](signal, endBy);
}

function cannotWrite(target: string, reason: string, details: { remedy?: string; cause?: unknown }): KinoraError {
  return new KinoraError(`Cannot write ${shownPath(target)}: ${reason}.`, details);
}

function explain(target: string, cause: unknown): unknown {
  const failure = fileFailure(cause);
  return failure ? cannotWrite(target, failure.reason, { remedy: failure.remedy, cause }) : cause;
}

/** The file that writing to `target` replaces: through a link, the file that it leads to. */
function destinationOf(target: string): string {
  const status = statSync(target, { throwIfNoEntry: false });
  if (!status) return target;
  if (status.isFile()) return realpathSync(target);
  const reason = status.isDirectory() ? 'it is a folder' : 'it is not an ordinary file';
  throw cannotWrite(target, reason, { remedy: 'Choose another name.' });
}

/** Refuses a target that cannot be written, before any work is spent on it. */
export function checkTarget(target: string): void {
  const folder = dirname(target);
  try {
    destinationOf(target);
    if (statSync(folder, { throwIfNoEntry: false })) return;
  } catch (thrown) {
    throw explain(target, thrown);
  }
  const remedy = suggestNeighbour(folder) ?? 'Create the folder first.';
  throw cannotWrite(target, `the folder ${shownPath(folder)} does not exist`, { remedy });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (thrown) {
    return (thrown as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** A new staging folder. Its name tells whose it is, so that those of a process that was killed can go too. */
function stageIn(parent: string): string {
  const ofThisMachine = `.kinora-${createHash('sha1').update(hostname()).digest('hex').slice(0, 8)}-`;
  const folder = mkdtempSync(join(parent, `${ofThisMachine}${process.pid}-`));
  try {
    for (const name of readdirSync(parent)) {
      const isOrphan = name.startsWith(ofThisMachine) && !isRunning(Number(name.split('-')[2]));
      if (isOrphan) rmSync(join(parent, name), { recursive: true, force: true });
    }
  } catch {
    // They may be another user's.
  }
  return folder;
}

/** Lends `write` an empty folder beside the target, and removes it afterwards. */
async function staged(target: string, write: (folder: string) => Promise<void>): Promise<void> {
  let folder: string | undefined;
  try {
    folder = stageIn(dirname(target));
    if (unfinished.size === 0) listen('prependListener');
    unfinished.add(folder);
    await write(folder);
  } catch (thrown) {
    throw explain(target, thrown);
  } finally {
    if (folder) remove(folder);
  }
}

/** Finished work is not thrown away because a viewer holds the older file: it goes beside that. */
function deliver(path: string, destination: string): void {
  try {
    replaceFile(path, destination);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'EBUSY') throw cause;
    const { dir, name, ext } = parse(destination);
    let spare = destination;
    for (let count = 2; existsSync(spare); count++) spare = join(dir, `${name}-${count}${ext}`);
    replaceFile(path, spare);
    const remedy = `The new file is ${shownPath(spare)}. Close the old one before the next time.`;
    throw cannotWrite(destination, 'another program has it open', { remedy, cause });
  }
}

/** Has `write` make a file at another path, in a folder that it may also use for scratch, then moves it to `target`. */
export function writeWhole(target: string, write: (path: string) => Promise<void> | void): Promise<void> {
  const destination = destinationOf(target);
  return staged(destination, async (folder) => {
    const path = join(folder, basename(target));
    await write(path);
    deliver(path, destination);
  });
}

/** Has `write` make files in an empty folder, then moves them all beside `target`. */
export function writeTogether(target: string, write: (folder: string) => Promise<void>): Promise<void> {
  return staged(target, async (folder) => {
    await write(folder);
    const moves = readdirSync(folder).map((name) => [join(folder, name), destinationOf(join(dirname(target), name))]);
    for (const [from, to] of moves) deliver(from, to);
  });
}
