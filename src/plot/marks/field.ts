// A number at each point of a plane or a space, from a function or from a grid of data.
import { checkInteger, checkRange, mustBe } from '../../math/check.ts';
import { mix } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vec3.ts';
import type { SettingRules } from '../../scene/settings.ts';
import { inTrial } from '../../time/evaluation.ts';
import { perElement, reuseLast } from '../../time/reuse.ts';
import { checked, type Signal, type Varying } from '../../time/signal.ts';
import { AXIS_NAMES, narrowed } from '../chart.ts';
import { type Column, checkColumn, isList } from '../columns.ts';
import { Extent } from '../extent.ts';
import { extremesOf } from '../extremes.ts';
import { type Scale, stepsAlong, valueAlong } from '../scale.ts';
import { checkResult } from './function-of-x.ts';

/** Rows of numbers, or values whose last index is x and runs fastest, as a table's `grid()` gives them. */
export type GridLike =
  readonly Column[] | { readonly shape: readonly number[]; readonly values: Column; readonly axes?: readonly Column[] };

export type PlaneField = ((x: number, y: number, t: number) => number) | Varying<GridLike>;
export type SpaceField = ((x: number, y: number, z: number, t: number) => number) | Varying<GridLike>;

export interface DomainValues {
  readonly x?: Vec2;
  readonly y?: Vec2;
  readonly z?: Vec2;
}

export function domainRules(dimensions: number): SettingRules<DomainValues> {
  const rules = AXIS_NAMES.slice(0, dimensions).map((name) => [name, [checkRange]]);
  return Object.fromEntries(rules) as SettingRules<DomainValues>;
}

/** The scales over which a function is drawn, unless its domain lies wholly off the axes. */
export function windowOf(scales: readonly Scale[], domain: DomainValues, dimensions: number): Scale[] | undefined {
  const parts = AXIS_NAMES.slice(0, dimensions).map((name, axis) => narrowed(scales[axis], domain[name]));
  return parts.every((part) => part !== undefined) ? parts : undefined;
}

/** Samples at every combination of some coordinates. X changes fastest. */
export interface Lattice {
  readonly coordinates: readonly Float64Array[];
  readonly values: Float64Array;
}

export interface Field {
  /** Where it is a function, that of x and y. */
  readonly f?: (x: number, y: number, t: number) => number;
  domain(values: DomainValues, t: number): (Vec2 | undefined)[];
  lattice(t: number, scales: readonly Scale[], values: DomainValues): Lattice | undefined;
  /** The least and the greatest of its values that are worth showing, on a scale that may be logarithmic. */
  extremes(t: number, scales: readonly Scale[], values: DomainValues, log: boolean): Vec2;
}

const NO_VALUES: Vec2 = [Number.NaN, Number.NaN];
const MOST_STEPS = [0, 0, 4000, 400];
/** The steps with which a function's range is sought. The true peaks are then found by climbing. */
const SURVEY_STEPS = 61;

type Formula = (...values: number[]) => number;

function sampled(f: Formula, t: number, window: readonly Scale[], steps: readonly number[]): Lattice {
  const coordinates = window.map((scale, axis) => stepsAlong(scale, steps[axis]));
  const [xs, ys, zs = [0]] = coordinates;
  const values = new Float64Array(xs.length * ys.length * zs.length);
  for (let k = 0, at = 0; k < zs.length; k++) {
    for (let j = 0; j < ys.length; j++) {
      if (window.length === 2) for (let i = 0; i < xs.length; i++) values[at++] = checkResult(f(xs[i], ys[j], t));
      else for (let i = 0; i < xs.length; i++) values[at++] = checkResult(f(xs[i], ys[j], zs[k], t));
    }
  }
  return { coordinates, values };
}

function functionField(f: Formula, dimensions: number, steps: readonly number[]): Field {
  const sample = perElement(f, dimensions, (t, window: readonly Scale[]) => sampled(f, t, window, steps));
  const extremes = perElement(f, 2, (t, window: readonly Scale[], log: boolean): Vec2 => {
    const [even, back] = log ? [Math.log, Math.exp] : [Number, Number];
    const [low, high] = extremesOf({
      f: (place) => even(f(...window.map((scale, axis) => valueAlong(scale, place[axis] / SURVEY_STEPS)), t)),
      counts: [SURVEY_STEPS + 1, SURVEY_STEPS + 1],
      values: sampled(f, t, window, [SURVEY_STEPS, SURVEY_STEPS]).values.map((value) => even(value)),
    });
    return [back(low), back(high)];
  });
  return {
    f,
    domain: (values) => AXIS_NAMES.slice(0, dimensions).map((name) => values[name]),
    lattice(t, scales, values): Lattice | undefined {
      const window = windowOf(scales, values, dimensions);
      return window && sample(t, window);
    },
    extremes(t, scales, values, log): Vec2 {
      const window = windowOf(scales, values, dimensions);
      return window ? extremes(t, window, log) : NO_VALUES;
    },
  };
}

interface Grid {
  /** For x, y and perhaps z. */
  readonly counts: readonly number[];
  readonly values: Float64Array;
  readonly coordinates?: readonly Float64Array[];
}

/** Nested lists as one, with the length at each depth. */
function flattened(what: string, list: ArrayLike<unknown>): { shape: number[]; values: unknown[] } {
  if (!isList(list[0])) return { shape: [list.length], values: Array.from(list) };
  const parts = Array.from(list, (part) => flattened(what, isList(part) ? part : [part]));
  const odd = parts.findIndex(({ shape }) => String(shape) !== String(parts[0].shape));
  if (odd >= 0)
    throw mustBe(`${what}: the length of row ${odd}`, `${parts[0].shape[0]}, like the first`, parts[odd].shape[0]);
  return { shape: [list.length, ...parts[0].shape], values: parts.flatMap(({ values }) => values) };
}

function checkGrid(what: string, value: unknown, dimensions: number): Grid {
  const given = (Array.isArray(value) ? flattened(what, value) : (value ?? {})) as Exclude<GridLike, readonly Column[]>;
  if (!isList(given.shape) || !isList(given.values)) throw mustBe(what, 'a function, a grid or rows of numbers', value);
  const counts = Array.from(given.shape).reverse();
  if (counts.length !== dimensions || counts.some((count) => !(count >= 2))) {
    throw mustBe(`${what}: its shape`, `${dimensions} lengths, each 2 or more`, Array.from(given.shape));
  }
  const values = checkColumn(what, given.values);
  const size = counts.reduce((product, count) => product * count);
  if (values.length !== size) throw mustBe(`${what}: the number of values`, String(size), values.length);
  const coordinates = given.axes?.map((axis) => checkColumn(`${what}: axes`, axis)).reverse();
  if (coordinates && String(coordinates.map(({ length }) => length)) !== String(counts)) {
    throw mustBe(`${what}: axes`, 'one coordinate for each index', given.axes);
  }
  return { counts, values, coordinates };
}

function gridField(grid: Signal<Grid>): Field {
  const latticeOf = reuseLast(({ counts, values, coordinates }: Grid, ranges: (Vec2 | undefined)[]): Lattice => {
    const spread = (count: number, range: Vec2): Float64Array => stepsAlong({ range, log: false }, count - 1);
    const along = (count: number, axis: number): Float64Array =>
      ranges[axis] ? spread(count, ranges[axis]) : (coordinates?.[axis] ?? spread(count, [0, count - 1]));
    return { values, coordinates: counts.map(along) };
  });
  const lattice = (t: number, { x, y, z }: DomainValues): Lattice => latticeOf(grid.at(t), [x, y, z]);
  const rangeOf = reuseLast((values: Float64Array, log: boolean) => {
    const extent = new Extent(log);
    extent.addAll(values);
    return extent.exact(NO_VALUES);
  });
  return {
    domain: (values, t) => lattice(t, values).coordinates.map((along) => [along[0], along[along.length - 1]]),
    lattice: (t, _, values) => lattice(t, values),
    extremes: (t, _scales, _values, log) => rangeOf(grid.at(t).values, log),
  };
}

/** Whether a function is one of time, `(t) => grid`, and not one of a place. */
function givesGrids(f: (t: number) => unknown): boolean {
  return f.length === 1 && typeof inTrial(() => f(0)) === 'object';
}

/** `steps` says how finely a function is sampled: one number, or one for each axis. */
export function readField(kind: string, given: unknown, dimensions: 2 | 3, steps: number | readonly number[]): Field {
  const each = Array.isArray(steps) ? steps : Array(dimensions).fill(steps);
  if (each.length !== dimensions) throw mustBe(`${kind}: steps`, `one number or ${dimensions}`, steps);
  const counts = each.map((count) => checkInteger(`${kind}: steps`, count, 1, MOST_STEPS[dimensions]));
  if (typeof given === 'function' && !givesGrids(given as (t: number) => unknown))
    return functionField(given as () => number, dimensions, counts);
  return gridField(checked(`${kind}: its data`, given, (what, value) => checkGrid(what, value, dimensions)));
}

/** The coordinate at a place that is counted in samples. */
export function coordinateAt(coordinates: ArrayLike<number>, place: number): number {
  const before = Math.max(0, Math.min(Math.floor(place), coordinates.length - 2));
  return mix(coordinates[before], coordinates[before + 1], place - before);
}
