// What running a bundled film has in common in Node and in a browser.
import { describe, KinoraError } from '../../math/error.ts';
import { type Film, isFilm } from '../../scene/film.ts';

export type Exports = Readonly<Record<string, unknown>>;

/** For `Math.random`. Not one that a film is likely to give to `random` as well. */
export const SCRIPT_SEED = 0x6b696e6f;

/** The default export of a file, which must be a film. */
export function filmAmong(exports: Exports, file: string): Film {
  if (isFilm(exports.default)) return exports.default;
  const at = { file, line: 1, column: 1 };
  const named = Object.keys(exports).find((name) => isFilm(exports[name]));
  const remedy = named ? `Add: export default ${named};` : 'Write: export default film((stage) => { … });';
  if (!('default' in exports)) throw new KinoraError('This file has no default export.', { at, remedy });
  throw new KinoraError(`The default export must be a film, but is ${describe(exports.default)}.`, { at, remedy });
}
