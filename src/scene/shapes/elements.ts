// Reads what users give for each element of a shape: points and colours.
import { hasGaps } from '../../geometry/gaps.ts';
import type { Positions } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { checkInteger, mustBe } from '../../math/check.ts';
import { srgbToLinear } from '../../math/color.ts';
import { type ColorLike, checkColor } from '../../math/css-color.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { perElement } from '../../time/reuse.ts';
import { Signal } from '../../time/signal.ts';
import type { Pen } from '../content.ts';
import { LIMITS } from '../limits.ts';
import type { Node } from '../node.ts';

/** Points one by one, or their coordinates packed as x, y, z, x, y, z… */
export type PointList = readonly Vec3[] | Float64Array | Float32Array;

/** One colour for all, a list with one for each element, or a function that is called for each. */
export type Colors<E> = ColorLike | Signal<ColorLike> | readonly ColorLike[] | ((element: E, t: number) => ColorLike);

/** Stores a user's point. One that is not finite becomes a gap. */
export function storePoint(what: string, packed: Float64Array, index: number, value: unknown): void {
  const point = value as Vec3 | undefined;
  if (point?.length !== 3) throw mustBe(what, 'three numbers, [x, y, z]', value);
  const at = 3 * index;
  if (Number.isFinite(point[0]) && Number.isFinite(point[1]) && Number.isFinite(point[2]))
    vec.write(packed, index, point);
  else if (point.every((part) => typeof part === 'number')) packed.fill(Number.NaN, at, at + 3);
  else throw mustBe(what, 'three numbers, [x, y, z]', value);
}

export function checkPointList(what: string, value: unknown): Float64Array {
  const isPacked = (value instanceof Float64Array || value instanceof Float32Array) && value.length % 3 === 0;
  if (!isPacked && !Array.isArray(value)) throw mustBe(what, 'a list of points, such as [[0, 0, 0], [1, 0, 0]]', value);
  const count = checkInteger(`${what}: their number`, isPacked ? value.length / 3 : value.length, 0, LIMITS.vertices);
  const packed = new Float64Array(3 * count);
  const each = `${what}: each one`;
  for (let i = 0; i < count; i++) storePoint(each, packed, i, isPacked ? vec.read(value, i) : value[i]);
  return packed;
}

const isHoled = byIdentity(hasGaps);

export function warnOfGaps(pen: Pen, positions: Positions): void {
  if (isHoled(positions))
    pen.warn(
      'some of its points are NaN or infinite, and leave a hole.',
      'If the hole is not meant, check the function or the data there.',
    );
}

function isForEach(colors: unknown): boolean {
  return typeof colors === 'function' || Array.isArray(colors);
}

/** Gives a node its `color` option, where that is one colour for all. */
export function withCommonColor<E>(node: Node, colors: Colors<E> | undefined): Node {
  return colors === undefined || isForEach(colors) ? node : node.color(colors as ColorLike | Signal<ColorLike>);
}

/** Linear colours for some elements at a time; nothing where one colour serves for all. */
export type Painter<S> = (t: number, source: S) => Float32Array | undefined;

interface ElementSource<S, E> {
  count(source: S): number;
  /** Nothing for a gap, which has no colour. */
  element(source: S, index: number): E | undefined;
}

function painter<S, E>(
  what: string,
  colors: Colors<E> | undefined,
  { count, element }: ElementSource<S, E>,
): Painter<S> {
  if (!isForEach(colors) || colors instanceof Signal) return () => undefined;
  const list = Array.isArray(colors) ? colors.map((color) => checkColor(what, color)) : undefined;
  return perElement(colors, 1, (t, source: S) => {
    const linear = new Float32Array(3 * count(source));
    if (list && list.length !== count(source))
      throw mustBe(`${what}: the number of colours`, String(count(source)), list.length);
    for (let i = 0; i < linear.length / 3; i++) {
      const subject = element(source, i);
      if (subject === undefined) continue;
      const { r, g, b } = list?.[i] ?? checkColor(what, (colors as (element: E, t: number) => unknown)(subject, t));
      linear[3 * i] = srgbToLinear(r);
      linear[3 * i + 1] = srgbToLinear(g);
      linear[3 * i + 2] = srgbToLinear(b);
    }
    return linear;
  });
}

/** Colours points by where they are. */
export function pointPainter(what: string, colors: Colors<Vec3> | undefined): Painter<Positions> {
  return painter<Positions, Vec3>(what, colors, {
    count: (positions) => positions.length / 3,
    element: (positions, i) => (Number.isNaN(positions[3 * i]) ? undefined : vec.read(positions, i)),
  });
}

/** Colours a number of things by their index. */
export function indexPainter(what: string, colors: Colors<number> | undefined): Painter<number> {
  return painter<number, number>(what, colors, { count: (count) => count, element: (_, i) => i });
}
