// The folder in which renders keep their segments, and workers the files of films.
import { accessSync, constants, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { KinoraError } from '../../math/error.ts';
import { fileFailure } from '../../output/paths.ts';

/** What nothing has touched for this long is removed, on disk and on a farm. */
export const KEPT_SECONDS = 7 * 24 * 3600;

function systemCache(): string {
  const { LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (process.platform === 'win32') return LOCALAPPDATA || join(homedir(), 'AppData', 'Local');
  return XDG_CACHE_HOME || join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
}

/** A part of the cache, which may not exist yet. */
export function cacheFolder(part: 'renders' | 'files' | 'packages' | 'scratch'): string {
  return resolve(process.env.KINORA_CACHE || join(systemCache(), 'kinora'), part);
}

/** Refuses a cache that a worker could not write in. */
export function checkCache(): void {
  const folder = cacheFolder('scratch');
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    accessSync(folder, constants.W_OK);
  } catch (cause) {
    const reason = fileFailure(cause)?.reason ?? 'it cannot be made';
    const remedy = 'Set KINORA_CACHE to another folder.';
    throw new KinoraError(`Cannot write in the cache, ${dirname(folder)}: ${reason}.`, { remedy, cause });
  }
}

/** The names in a folder, or none if it cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Removes a file or a folder if it can: what stays is removed when it has expired. */
export function discard(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {}
}

/** Removes what has expired from a part of the cache. All that Kinora puts there starts with a hash. */
export function sweep(folder: string): void {
  for (const name of namesIn(folder).filter((it) => /^[\da-f]{16}/.test(it))) {
    const status = statSync(join(folder, name), { throwIfNoEntry: false });
    if (status && Date.now() - status.mtimeMs > 1000 * KEPT_SECONDS) discard(join(folder, name));
  }
}
