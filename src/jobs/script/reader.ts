// A TypeScript or JavaScript film is bundled once, with the user's own files that it imports, into the text of a
// function. Each load runs that function, so nothing is written to disk and no module cache keeps an old film.
import { createRequire } from 'node:module';
import { asKinoraError } from '../../math/error.ts';
import { random } from '../../math/random.ts';
import type { Film } from '../../scene/film.ts';
import type { Host } from '../../scene/host.ts';
import type { FilmReader } from '../film-kinds.ts';
import { type Exports, filmAmong, SCRIPT_SEED } from './exported-film.ts';
import { isFs, watchedFs } from './film-fs.ts';
import { importLinked, type Linker } from './link.ts';

export interface Script {
  readonly file: string;
  /** An expression for an async function of a `Linker`, with its source map. */
  readonly code: string;
  /** What it imports from outside itself, as `importLinked` takes them. */
  readonly links: readonly string[];
  /** The files of the npm packages that it imports or requires. */
  readonly packages: readonly string[];
  /** Where those are now, if it was bundled on another machine. */
  readonly moved?: ReadonlyMap<string, string>;
}

async function run(
  { file, code, links, moved }: Script,
  host: Host & { standIn?(path: string): string },
): Promise<Exports> {
  const here = (link: string): string => moved?.get(link) ?? link;
  const watched = (link: string, module: Exports): Exports =>
    isFs(link) ? watchedFs(module, (path) => host.standIn?.(path) ?? path) : module;
  const linked = links.map(async (link) => [link, watched(link, await importLinked(here(link)))]);
  const modules = Object.fromEntries(await Promise.all(linked));
  const nodeRequire = createRequire(moved ? import.meta.url : file);
  const require = Object.assign((link: string) => watched(link, nodeRequire(here(link))), nodeRequire);
  const linker: Linker = { modules, require, random: random(SCRIPT_SEED), exports: {} };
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

  async load(script, host): Promise<Film> {
    const exports = await run(script, host).catch((thrown) => {
      throw asKinoraError(thrown, { location: { file: script.file } });
    });
    return filmAmong(exports, script.file);
  },
};
