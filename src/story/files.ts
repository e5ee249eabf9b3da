// The files that scripts name. Paths are relative to the host, with forward slashes.
import { folderOf } from '../formats/find-file.ts';
import { KinoraError } from '../math/error.ts';
import type { Host } from '../scene/host.ts';
import { unknownWord } from './check/words.ts';

const ENDINGS = {
  subscript: ['.story', '.ts', '.js', '.mts', '.mjs', '.rib'],
  curve: ['.json', '.csv'],
  file: [],
} as const;

export const fileNameOf = (path: string): string => path.slice(folderOf(path).length);
export const stemOf = (path: string): string => fileNameOf(path).replace(/(?<=.)\.[^.]*$/, '');
export const isStory = (path: string): boolean => /\.story$/i.test(path);

/** A path that is written in the file at `from`. */
export function beside(from: string, written: string): string {
  const path = written.replaceAll('\\', '/');
  const parts: string[] = [];
  for (const part of (/^(\/|[a-z]:)/i.test(path) ? path : folderOf(from) + path).split('/')) {
    if (part === '..' && parts.length > 0 && !['..', ''].includes(parts[parts.length - 1])) parts.pop();
    else if (part !== '.') parts.push(part);
  }
  return parts.join('/');
}

export class Files {
  readonly #host: Host;
  readonly #listings = new Map<string, Promise<string[]>>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** The path of a file, which may be named without its ending and in any letter case. */
  async find(kind: keyof typeof ENDINGS, path: string, alsoKnown: readonly string[] = []): Promise<string> {
    const [folder, name] = [folderOf(path), fileNameOf(path)];
    const listing = this.#listings.get(folder) ?? this.#host.list(folder || '.').catch(() => []);
    this.#listings.set(folder, listing);
    const names = await listing;
    const endings: readonly string[] = ENDINGS[kind];
    const isWhole = kind === 'file' || name.includes('.');
    for (const wanted of [...endings.map((ending) => name + ending), ...(isWhole ? [name] : [])]) {
      const found = names.includes(wanted) ? wanted : names.find((each) => each.toLowerCase() === wanted.toLowerCase());
      if (found !== undefined) return folder + found;
    }
    const likely = names.filter(
      (each) => kind === 'file' || endings.some((ending) => each.toLowerCase().endsWith(ending)),
    );
    const known = [...alsoKnown, ...(isWhole ? likely : likely.map(stemOf))];
    const [message] = unknownWord(`There is no ${kind} "${name}"`, name, known);
    const sought = (isWhole ? [''] : endings.slice(0, 2)).map((ending) => this.#host.locate(path + ending));
    throw new KinoraError(message, { remedy: `It was looked for as ${sought.join(' and ')}.` });
  }
}
