// Keeps the files that a frame names in reach when it is written to another folder.
import { findFile, type Listings } from '../../formats/find-file.ts';
import type { Host } from '../../scene/host.ts';
import { quoted } from '../write/text.ts';
import type { Line } from './lines.ts';

const STRING = /"((?:[^"\\]|\\.)*)"/g;
const SEARCH_PATH = /"searchpath"/i;
const NAMES_FILES = /texture|archive|procedural|surface|displacement|lightsource|atmosphere|imager|interior|exterior/i;
const ABSOLUTE = /^([\\/]|\w:|[&@$])/;

const stringsIn = (text: string): string[] => Array.from(text.matchAll(STRING), ([, inner]) => inner);

/** Looks among the files beside a source for those that its frames name. */
export class Neighbours {
  readonly #host: Host;
  readonly #listings: Listings = new Map();
  readonly #found = new Map<string, boolean>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** Lines that will be read from where `way` leads to the source's folder. They are the same if they name no file. */
  async moved(lines: readonly Line[], way: string): Promise<readonly Line[]> {
    if (way === '') return lines;
    const listed = lines.flatMap(({ text }) => (SEARCH_PATH.test(text) ? stringsIn(text).slice(1) : []));
    const folders = listed
      .filter((text) => !/^(\w+ )*(archive|texture|resource|shader|procedural|display)$/.test(text))
      .flatMap((text) => text.split(/;|(?<!\b[A-Za-z]):|:(?![\\/])/))
      .filter((folder) => !ABSOLUTE.test(folder));
    if (folders.length === 0 && !(await this.#namesAFile(lines))) return lines;
    const path = [way, ...new Set(folders.map((folder) => `${way}/${folder}`)), '&'].join(':');
    const first = Math.max(
      0,
      lines.findIndex(({ text }) => !/^\s*(#|version\b|$)/.test(text)),
    );
    return lines.toSpliced(first, 0, { ...lines[first], text: `Option "searchpath" "resource" [${quoted(path)}]` });
  }

  async #namesAFile(lines: readonly Line[]): Promise<boolean> {
    for (const { text } of lines) {
      if (!text.includes('"') || !(NAMES_FILES.test(text) || /\.\w+"/.test(text))) continue;
      for (const name of stringsIn(text)) if (await this.#isFile(name)) return true;
    }
    return false;
  }

  async #isFile(name: string): Promise<boolean> {
    if (!this.#found.has(name)) {
      const stem = name.replace(/\.\w+$/, '');
      const candidates = [name, ...['.gz', '.sl'].map((end) => name + end), ...PICTURES.map((end) => stem + end)];
      const found = await Promise.all(candidates.map((each) => findFile(this.#host, each, [''], this.#listings)));
      this.#found.set(name, found.some(Boolean));
    }
    return this.#found.get(name) as boolean;
  }
}

const PICTURES = ['.tif', '.tiff', '.png', '.jpg'];
