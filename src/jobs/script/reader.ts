// A TypeScript or JavaScript film is bundled once, with the user's own files that it imports, into the text of a
// function. Each load runs that function, so nothing is written to disk and no module cache keeps an old film.
import { createRequire } from 'node:module';
import { asKinoraError } from '../../math/error.ts';
import { random } from '../../math/random.ts';
import type { Film } from '../../scene/film.ts';
import type { FilmReader } from '../film-kinds.ts';
import { type Exports, filmAmong, SCRIPT_SEED } from './exported-film.ts';
import { importLinked, type Linker } from './link.ts';

export interface Script {
  readonly file: string;
  /** An expression for an async function of a `Linker`, with its source map. */
  readonly code: string;
  /** What it imports from outside itself, as `importLinked` takes them. */
  readonly links: readonly string[];
}

async function run({ file, code, links }: Script): Promise<Exports> {
  const modules = Object.fromEntries(await Promise.all(links.map(async (link) => [link, await importLinked(link)])));
  const linker: Linker = { modules, require: createRequire(file), random: random(SCRIPT_SEED), exports: {} };
  // From here on, stacks give the lines of the user's files and not the bundle's.
  process.setSourceMapsEnabled(true);
  // biome-ignore lint/security/noGlobalEval: running the user's own program is the job.
  await globalThis.eval(code)(linker);
  return linker.exports;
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
    return filmAmong(exports, script.file);
  },
};
