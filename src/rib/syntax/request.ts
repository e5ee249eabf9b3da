import { KinoraError, type Problem, problem } from '../../math/error.ts';

/** A number, a string, or an array of either. An empty array is one of numbers. */
export type RibValue = number | string | Float64Array | readonly string[];

/** A place in a RIB file. Once a file has turned out to be binary, its lines mean nothing and `line` is 0. */
export interface RibPlace {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** From 0, after unpacking. */
  readonly byte: number;
}

/** One statement of a RIB file, such as `Sphere 1 -1 1 360`. */
export interface RibRequest extends RibPlace {
  readonly name: string;
  readonly values: readonly RibValue[];
}

export function problemAt({ file, line, column, byte }: RibPlace, message: string, remedy?: string): Problem {
  if (line === 0) return problem(`At byte ${byte}: ${message}`, { remedy, at: { file } });
  return problem(message, { remedy, at: { file, line, column } });
}

export function errorAt(place: RibPlace, message: string, remedy?: string): KinoraError {
  const found = problemAt(place, message, remedy);
  return new KinoraError(found.message, { remedy, at: found.location });
}

/** A place as a message about another place names it. */
export function placeName({ file, line, byte }: RibPlace, from: RibPlace): string {
  return `${line === 0 ? `byte ${byte}` : `line ${line}`}${file === from.file ? '' : ` of ${file}`}`;
}
