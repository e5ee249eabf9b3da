// A TypeScript or JavaScript film is bundled once, with the user's own files that it imports, into the text of a
// function. Each load runs that function, so nothing is written to disk and no module cache keeps an old film.
import { createRequire } from 'node:module';
import { asKinoraError, describe, KinoraError } from '../../math/error.ts';
import { random } from '../../math/random.ts';
import { type Film, isFilm } from '../../scene/film.ts';
import type { FilmReader } from '../film-kinds.ts';
import { type Exports, importLinked, type Linker } from './link.ts';

export interface Script {
  readonly file: string;
  /** An expression for an async function of a `Linker`, with its source map. */
  readonly code: string;
  /** What it imports from outside itself, as `importLinked` takes them. */
  readonly links: readonly string[];
}

/** Not one that a film is likely to give to `random` as well. */
const SEED = 0x6b696e6f;

async function run({ file, code, links }: Script): Promise<Exports> {
  const modules = Object.fromEntries(await Promise.all(links.map(async (link) => [link, await importLinked(link)])));
  const linker: Linker = { modules, require: createRequire(file), random: random(SEED), exports: {} };
  // From here on, stacks give the lines of the user's files and not the bundle's.
  process.setSourceMapsEnabled(true);
  // biome-ignore lint/security/noGlobalEval: running the user's own program is the job.
  await globalThis.eval(code)(linker);
  return linker.exports;
}

function noFilmError(file: string, exports: Exports): KinoraError {
  const at = { file, line: 1, column: 1 };
  const named = Object.keys(exports).find((name) => isFilm(exports[name]));
  const remedy = named ? `Add: export default ${named};` : 'Write: export default film((stage) => { … });';
  if (!('default' in exports)) return new KinoraError('This file has no default export.', { at, remedy });
  return new KinoraError(`The default export must be a film, but is ${describe(exports.default)}.`, { at, remedy });
}

export const reader: FilmReader<Script> = {
  async prepare(file, host): Promise<Script> {
    const { bundleScript } = await import('./bundle.ts');
    return bundleScript(file, host);
  },

  async load(script): Promise<Film> {
    const exports = await run(script).catch((thrown) => {
      throw asKinoraError(thrown, { location: { file: script.file } });
    });
    if (isFilm(exports.default)) return exports.default;
    throw noFilmError(script.file, exports);
  },
};
