import { checkNumber, checkOptions, checkVec3, mustBe } from '../../math/check.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { loadAsset } from '../../scene/assets.ts';
import { travel } from '../../scene/motion/travel.ts';
import { nthDerivative } from '../../time/derivative.ts';
import { type KeysOptions, SHAPING } from '../../time/keys/key.ts';
import { Keyframes } from '../../time/keys/keys.ts';
import { Signal } from '../../time/signal.ts';
import { readTable } from '../data/read-table.ts';
import { decodeText } from '../text-file.ts';
import { type CurveParts, checkCurveType, formatCurve, inFile, parseCurve } from './curve-json.ts';
import { type CurveColumns, keysOfTable } from './curve-table.ts';

/** `curve` and its shaping replace the file's own. */
export interface CurveFileOptions extends KeysOptions, CurveColumns {}

/** The signal that a curve file describes. */
export class CurveFile<T> extends Signal<T> {
  /** Its keys. With a `timing`, they give only the path. */
  readonly path: Keyframes<T>;
  /** The share of the path's length that it has covered. */
  readonly timing: Keyframes<number> | undefined;
  /** When it starts to change. */
  readonly start: number;
  /** When it stops. */
  readonly end: number;
  readonly #course: Signal<unknown>;
  readonly #file: string;

  /** @internal */
  constructor({ path, timing }: CurveParts, file: string) {
    super();
    this.#file = file;
    this.path = path as Keyframes<T>;
    this.timing = timing;
    ({ start: this.start, end: this.end } = timing ?? path);
    if (timing) {
      checkVec3('With a timing, each value of the curve', path.keys[0][1]);
      checkNumber('Each value of the timing', timing.keys[0][1]);
    }
    this.#course = timing ? travel(path as Keyframes<Vec3>, { timing }).position : path;
  }

  /** @internal */
  protected compute(t: number): T {
    return inFile(
      () => ({ file: this.#file }),
      () => this.#course.at(t) as T,
    );
  }

  /** @internal */
  override derivativeAt(t: number, order: number): unknown {
    return nthDerivative(this.#course, order).at(t);
  }
}

/** Reads a curve from JSON or from a table. `file` is what messages call it: `host.locate(path)`. */
export function readCurve<T = Vec3>(bytes: Uint8Array, file: string, options: CurveFileOptions = {}): CurveFile<T> {
  const {
    time: _,
    values: __,
    type,
    ...shaping
  } = checkOptions('curveFile', options, ['curve', ...SHAPING, 'time', 'values', 'type']);
  if (type !== undefined) checkCurveType('curveFile: type', type);
  const text = decodeText(bytes, file);
  const isJson = /\.json$/i.test(file) || /^\s*\{/.test(text);
  const parts = isJson ? parseCurve(text, file, shaping) : { path: keysOfTable(readTable(bytes, file), file, options) };
  return inFile(
    () => ({ file }),
    () => new CurveFile<T>(parts, file),
  );
}

/** The curve in a JSON curve file, or in a CSV file with a column of times. The path is relative to the film. */
export function curveFile<T = Vec3>(path: string, options: CurveFileOptions = {}): Promise<CurveFile<T>> {
  return loadAsset('curveFile', path, async (host) => readCurve<T>(await host.read(path), host.locate(path), options));
}

/** The text of the JSON curve file that holds some keys, and perhaps a timing along them. */
export function writeCurve(path: Keyframes<unknown>, timing?: Keyframes<number>): string {
  for (const given of [path, timing ?? path]) {
    if (!(given instanceof Keyframes)) throw mustBe('writeCurve: each argument', 'what keys(…) gives', given);
  }
  return formatCurve({ path, timing });
}
