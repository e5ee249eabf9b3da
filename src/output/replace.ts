// Moves a finished file into place, on systems where a rename is not always enough.
import { copyFileSync, existsSync, renameSync, rmSync } from 'node:fs';

/** Milliseconds between tries. On Windows a virus scanner or an indexer holds each new file for a moment. */
const PAUSES = [10, 30, 100, 300, 600];

const codeOf = (thrown: unknown): string => String((thrown as NodeJS.ErrnoException).code);

/** Windows refuses a rename over an open file as if permission were lacking. */
function isHeld(thrown: unknown, to: string): boolean {
  return (
    codeOf(thrown) === 'EBUSY' ||
    (process.platform === 'win32' && /EPERM|EACCES/.test(codeOf(thrown)) && existsSync(to))
  );
}

/** It fails with the code EBUSY, on any system, if another program keeps hold of the file that is replaced. */
export function replaceFile(from: string, to: string): void {
  for (const pause of [...PAUSES, undefined]) {
    try {
      renameSync(from, to);
      return;
    } catch (thrown) {
      if (codeOf(thrown) === 'EXDEV') break;
      const mayPass = isHeld(thrown, to) || process.platform === 'win32';
      if (pause === undefined || !mayPass)
        throw isHeld(thrown, to) ? Object.assign(thrown as Error, { code: 'EBUSY' }) : thrown;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  // A link leads to another disk.
  copyFileSync(from, to);
  rmSync(from);
}
