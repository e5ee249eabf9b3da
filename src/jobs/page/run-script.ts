// Runs a film that was compiled for a browser, and finds the user's lines behind those of its stack traces.
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { random } from '../../math/random.ts';
import type { SourceLocation } from '../../math/site.ts';
import type { Film } from '../../scene/film.ts';
import { type Exports, filmAmong, SCRIPT_SEED } from '../script/exported-film.ts';
import type { BrowserScript } from './questions.ts';

/** Gives an entry point of Kinora by its name, such as `kinora/plot`. */
export type Link = (name: string) => Promise<Exports>;

/** What a compiled film is called with. */
interface BrowserLinker {
  readonly imported: (entry: string, name: string) => unknown;
  readonly random: () => number;
  exports: Exports;
}

/** The source map of the script that last ran under each name. */
const maps = new Map<string, string | TraceMap>();

/** The film that a script exports. */
export async function runScript({ code, map, imports }: BrowserScript, path: string, link: Link): Promise<Film> {
  const entries = new Map(await Promise.all(Object.keys(imports).map(async (it) => [it, await link(it)] as const)));
  const imported = (entry: string, name: string): unknown => entries.get(entry)?.[name];
  const linker: BrowserLinker = { imported, random: random(SCRIPT_SEED), exports: {} };
  const name = `film:${encodeURIComponent(path)}`;
  maps.set(name, map);
  // biome-ignore lint/security/noGlobalEval: running the user's own program is the job.
  await globalThis.eval(`${code}\n//# sourceURL=${name}`)(linker);
  return filmAmong(linker.exports, path);
}

/** Where a line of a compiled film came from. Any other place is left as it is. */
export function inSource(location: SourceLocation | undefined): SourceLocation | undefined {
  const known = location && maps.get(location.file);
  if (!location || !known) return location;
  const map = typeof known === 'string' ? new TraceMap(known) : known;
  maps.set(location.file, map);
  const found = originalPositionFor(map, { line: location.line ?? 1, column: (location.column ?? 1) - 1 });
  if (found.source) return { file: found.source, line: found.line, column: found.column + 1 };
  return { file: decodeURIComponent(location.file.slice('film:'.length)) };
}
