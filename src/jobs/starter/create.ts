import { mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { KinoraError } from '../../math/error.ts';
import { fileFailure, shownPath } from '../../output/paths.ts';
import { PACKAGE_ROOT } from '../installation.ts';
import { fullPath } from '../open-film.ts';
import { starterFiles } from './files.ts';

/** What a new repository, or a file manager, leaves in a folder that is otherwise empty. */
const HARMLESS = ['.git', '.DS_Store', 'Thumbs.db'];

/** Does what `npm install` would do for this copy of Kinora, so that scripts and editors work at once and offline. */
function linkKinora(folder: string): void {
  const programs = join(folder, 'node_modules', '.bin');
  mkdirSync(programs, { recursive: true });
  symlinkSync(PACKAGE_ROOT, join(folder, 'node_modules', 'kinora'), 'junction');
  if (process.platform !== 'win32') symlinkSync('../kinora/dist/cli.js', join(programs, 'kinora'));
  else writeFileSync(join(programs, 'kinora.cmd'), '@node "%~dp0\\..\\kinora\\dist\\cli.js" %*\r\n');
}

function fill(folder: string): void {
  mkdirSync(folder, { recursive: true });
  if (readdirSync(folder).some((name) => !HARMLESS.includes(name))) {
    throw new KinoraError(`${shownPath(folder)} already has files in it.`, { remedy: 'Name a new or empty folder.' });
  }
  const files = starterFiles({ name: basename(folder), kinora: `file:${PACKAGE_ROOT}` });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text, { flag: 'wx' });
  try {
    linkKinora(folder);
  } catch {
    // Some disks, such as most memory sticks, have no links. The project still works with the command that made it.
    rmSync(join(folder, 'node_modules'), { recursive: true, force: true });
  }
}

/** Makes a project in a folder that is new or empty. */
export function createStarter(name: string): void {
  const folder = fullPath("The project's name", name);
  try {
    fill(folder);
  } catch (cause) {
    const failure = fileFailure(cause);
    if (!failure) throw cause;
    throw new KinoraError(`Cannot create ${shownPath(folder)}: ${failure.reason}.`, { remedy: failure.remedy, cause });
  }
}
