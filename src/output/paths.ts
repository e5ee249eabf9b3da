// Which file a path means, how messages speak of files, and of what goes wrong with them.
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { nearest } from '../math/suggest.ts';

/** A path as it was written, and as another system would spell it: Windows has backslashes, and macOS splits accents off. */
export function spellingsOf(path: string): string[] {
  const slashed = path.replaceAll('\\', '/');
  return [...new Set([path, slashed, slashed.normalize('NFC'), slashed.normalize('NFD')])];
}

/** The full path of the first spelling that exists. A file that does not yet goes by the folders that its path names. */
export function pathFrom(folder: string, path: string): string {
  const [written, ...others] = spellingsOf(path).map((spelling) => resolve(folder, spelling));
  if (others.length === 0 || existsSync(written)) return written;
  const hasFolder = (file: string): boolean => existsSync(dirname(file)) && !basename(file).includes('\\');
  return others.find(existsSync) ?? [written, ...others].find(hasFolder) ?? written;
}

/** A path from the current folder if it lies inside it, and else as it is. */
export function shownPath(path: string): string {
  if (!isAbsolute(path)) return path;
  const fromHere = relative(process.cwd(), path);
  return fromHere.split(sep)[0] === '..' || isAbsolute(fromHere) ? path : fromHere || '.';
}

/** Suggests the neighbour that a path which does not exist most likely misspells. */
export function suggestNeighbour(path: string): string | undefined {
  try {
    const name = nearest(basename(path), readdirSync(dirname(path)));
    return name && `Did you mean "${name}"?`;
  } catch {
    return undefined;
  }
}

export interface Failure {
  readonly reason: string;
  readonly remedy?: string;
}

const DENIED: Failure = { reason: 'permission is denied', remedy: 'Change its permissions, or use another folder.' };
const FULL: Failure = { reason: 'the disk is full', remedy: 'Free some space, or write to another disk.' };

const FAILURES: Readonly<Record<string, Failure>> = {
  ENOENT: { reason: 'it does not exist' },
  EEXIST: { reason: 'a file of that name is in the way', remedy: 'Choose another name.' },
  ENOTDIR: { reason: 'a part of its path is not a folder' },
  EISDIR: { reason: 'it is a folder', remedy: 'Name a file.' },
  ENAMETOOLONG: { reason: 'its name is too long' },
  EACCES: DENIED,
  EPERM: DENIED,
  EBUSY: { reason: 'another program has it open', remedy: 'Close it there, and try again.' },
  EROFS: { reason: 'the disk is read-only', remedy: 'Write to another disk.' },
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: { reason: 'it is larger than a file may be there', remedy: 'Write to another disk, or raise the limit.' },
  ERR_FS_FILE_TOO_LARGE: { reason: 'it is larger than 2 GB', remedy: 'Split it into several files.' },
};

/** The system's error in plain words, if what was thrown is one that users meet. */
export function fileFailure(thrown: unknown): Failure | undefined {
  const code = (thrown as NodeJS.ErrnoException | undefined)?.code;
  return code !== undefined && Object.hasOwn(FAILURES, code) ? FAILURES[code] : undefined;
}
