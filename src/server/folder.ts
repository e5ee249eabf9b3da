// The film's folder, which is all of the disk that the studio touches.
import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { KinoraError } from '../math/error.ts';
import { fileFailure } from '../output/paths.ts';
import { replaceFile } from '../output/replace.ts';
import { Refusal } from './refusal.ts';

const MOST_LISTED = 2000;
const DEEPEST_LISTED = 3;

/** A path with its links resolved, as far as it exists. A link that leads nowhere has none. */
function realPath(path: string): string | undefined {
  try {
    return fs.realpathSync.native(path);
  } catch {
    try {
      if (fs.lstatSync(path).isSymbolicLink()) return undefined;
    } catch {
      // It is not there, so only what is above it can be a link.
    }
    const above = dirname(path) === path ? undefined : realPath(dirname(path));
    return above && join(above, basename(path));
  }
}

export class Folder {
  readonly root: string;

  constructor(root: string) {
    this.root = fs.realpathSync.native(root);
  }

  /** Where a path really leads. It is refused unless that is within the folder, and not hidden. */
  resolve(path: unknown): string {
    if (typeof path !== 'string' || path.includes('\0')) throw new Refusal(400, 'That is not a path.');
    const real = realPath(resolve(this.root, path.replaceAll('\\', '/')));
    const within = real === undefined ? '..' : relative(this.root, real);
    const names = within.split(sep);
    const shown = this.nameOf(resolve(this.root, path));
    if (real === undefined || isAbsolute(within) || names[0] === '..') {
      const remedy = 'The studio uses only what is inside it. Copy the file there.';
      throw new Refusal(403, `${shown} is outside the film's folder.`, remedy);
    }
    if (!names.some((name) => name.startsWith('.'))) return real;
    throw new Refusal(403, `${shown} is hidden, and the studio leaves hidden files alone.`);
  }

  /** Refuses what a film may not read. It may also import the code of installed packages, wherever they are. */
  admit(path: string): void {
    if (!/[\\/]node_modules[\\/].*\.([cm]?[jt]s|json)$/.test(realPath(path) ?? '')) this.resolve(path);
  }

  /** What the page calls a file. */
  nameOf(file: string): string {
    return relative(this.root, file).replaceAll(sep, '/');
  }

  /** Nothing, if there is no such file. */
  read(path: string, largest: number): Buffer | undefined {
    const file = this.resolve(path);
    const status = fs.statSync(file, { throwIfNoEntry: false });
    if (!status) return undefined;
    if (!status.isFile()) throw new Refusal(400, `${path} is not an ordinary file.`);
    if (status.size > largest) throw new Refusal(413, `${path} is larger than ${largest >> 20} MB, the limit here.`);
    return fs.readFileSync(file);
  }

  /** Replaces a file at one stroke, and returns once it is on the disk. */
  write(path: string, bytes: Uint8Array): void {
    const file = this.resolve(path);
    const scratch = join(dirname(file), `.kinora-${randomBytes(6).toString('hex')}`);
    try {
      const old = fs.statSync(file, { throwIfNoEntry: false });
      if (old) fs.accessSync(file, fs.constants.W_OK);
      fs.writeFileSync(scratch, bytes, { flag: 'wx', flush: true });
      if (old) fs.chmodSync(scratch, old.mode);
      replaceFile(scratch, file);
    } catch (cause) {
      fs.rmSync(scratch, { force: true });
      const failure = fileFailure(cause);
      if (!failure) throw cause;
      throw new KinoraError(`Cannot write ${path}: ${failure.reason}.`, { remedy: failure.remedy, cause });
    }
  }

  /** The same, for a file whose folder may not be there yet. */
  add(path: string, bytes: Uint8Array): void {
    const above = dirname(this.resolve(path));
    try {
      fs.mkdirSync(above, { recursive: true });
    } catch {
      // The write fails for the same reason, and says what that is.
    }
    this.write(path, bytes);
  }

  remove(path: string): void {
    fs.rmSync(this.resolve(path), { force: true });
  }

  /** Refuses an output if any file that may be written with it, such as a numbered one, is a link that leads out. */
  resolveOutput(path: unknown): string {
    const file = this.resolve(path);
    const [stem] = basename(file).split(/[%.]/);
    const others = entriesOf(dirname(file)).filter((entry) => entry.isSymbolicLink() && entry.name.startsWith(stem));
    for (const { name } of others) this.resolve(join(dirname(file), name));
    return file;
  }

  /** A path that is free: this one, or one with a number before its ending. */
  free(path: string): string {
    for (let count = 1; ; count++) {
      const name = count === 1 ? path : path.replace(/(\.[^./]*)?$/, `-${count}$1`);
      if (!fs.existsSync(this.resolve(name))) return name;
    }
  }

  /** The nearest of its files, but for hidden ones and packages. */
  list(): string[] {
    const paths: string[] = [];
    const folders = [''];
    for (const folder of folders) {
      for (const entry of entriesOf(join(this.root, folder))) {
        if (paths.length + folders.length >= MOST_LISTED) return paths;
        if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
        if (!entry.isDirectory()) paths.push(folder + entry.name);
        else if (folder.split('/').length < DEEPEST_LISTED) folders.push(`${folder}${entry.name}/`);
      }
    }
    return paths;
  }
}

function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
