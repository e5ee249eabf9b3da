import type { Lines } from '../../geometry/geometry.ts';
import type { Bounds } from '../../math/bounds.ts';
import { checkFunction, checkNumber, checkOptions, checkRange, mustBe } from '../../math/check.ts';
import { mix } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Node } from '../../scene/node.ts';
import { perElement, reuseLast } from '../../time/reuse.ts';
import type { Varying, VaryingPair } from '../../time/signal.ts';
import { type Chart, placePoints, placing, pointPlacing } from '../chart.ts';
import { clipLines } from '../clip.ts';
import {
  checkLoosePoint,
  type DataArguments,
  type DataPoint,
  readSeries,
  splitArguments,
  widened,
} from '../columns.ts';
import type { Domain, LineMarkOptions } from '../mark.ts';
import { markNode } from '../mark-node.ts';
import { FIRST_STEPS, linesThrough, tracePath } from '../path.ts';
import { curveOf, type FunctionOfX } from './function-of-x.ts';

/** The options of `graph`. */
export interface GraphOptions extends LineMarkOptions, Pick<Domain, 'x'> {}

const LINE = { draws: 'lines', swatch: 'line' } as const;

function clippedPath(positions: Float64Array, clip: Bounds): Lines {
  return clipLines({ kind: 'lines', positions }, clip);
}

function functionGraph(f: FunctionOfX, options: GraphOptions): Node {
  const [curve, linesOf] = [curveOf(f), reuseLast(clippedPath)];
  return markNode<{ x?: Vec2 }>(
    {
      ...LINE,
      kind: 'graph',
      rules: { x: [checkRange] },
      inputs: 1,
      domain: ({ x }) => [x],
      measure: (gauge, { x }) => curve.measure(gauge, x),
      draw: ({ t, chart, draw }, { x }) => draw(linesOf(curve.path(t, chart, x), chart.clip)),
    },
    options,
  );
}

/**
 * The graph of a function of x, and perhaps of time, broken at its poles and jumps; or a line through data, in two or
 * three dimensions.
 */
export function graph(f: FunctionOfX, options?: GraphOptions): Node;
export function graph(...given: DataArguments<LineMarkOptions>): Node;
export function graph(...given: unknown[]): Node {
  const { data, options } = splitArguments<GraphOptions>(given);
  if (data.length === 1 && typeof data[0] === 'function') return functionGraph(data[0] as FunctionOfX, options);
  const series = readSeries('graph', data);
  const linesOf = reuseLast((points: Float64Array, chart: Chart) =>
    clippedPath(placePoints(chart, points), chart.clip),
  );
  return markNode(
    {
      ...LINE,
      kind: 'graph',
      rules: {},
      isSolid: (_, t) => series.at(t).isSolid,
      measure: (gauge) => gauge.addPoints(series.at(gauge.t).points),
      draw: ({ t, chart, draw }) => draw(linesOf(series.at(t).points, chart)),
    },
    options,
  );
}

/** The options of `parametric`. */
export interface ParametricOptions extends LineMarkOptions {
  /** The range of its parameter: `[0, 1]` unless given. */
  readonly range?: VaryingPair;
}

/** The curve that a function of one parameter, and perhaps of time, traces: `(s) => [x, y]` or `[x, y, z]`. */
export function parametric(f: (s: number, t: number) => DataPoint, options: ParametricOptions = {}): Node {
  checkFunction('parametric: its first argument', f);
  const pointAt = (s: number, [from, to]: Vec2, t: number): DataPoint =>
    checkLoosePoint('what its function gives', f(mix(from, to, s), t));
  const samples = perElement(f, 1, (t, range: Vec2) => {
    const points = new Float64Array(3 * (FIRST_STEPS + 1));
    for (let i = 0; i <= FIRST_STEPS; i++) vec.write(points, i, widened(pointAt(i / FIRST_STEPS, range, t)));
    return points;
  });
  const linesOf = perElement(f, 1, (t, range: Vec2, chart: Chart) => {
    const place = pointPlacing(chart);
    const path = tracePath((s) => place(widened(pointAt(s, range, t))), chart.box);
    return clippedPath(path, chart.clip);
  });
  return markNode<{ range: Vec2 }>(
    {
      ...LINE,
      kind: 'parametric',
      rules: { range: [checkRange, [0, 1]] },
      wantsEqual: true,
      isSolid: ({ range }, t) => pointAt(0.5, range, t).length === 3,
      measure: (gauge, { range }) => gauge.addPoints(samples(gauge.t, range)),
      draw: ({ t, chart, draw }, { range }) => draw(linesOf(t, range, chart)),
    },
    options,
  );
}

/** The options of `rule`. */
export interface RuleOptions extends LineMarkOptions {
  readonly x?: Varying<number>;
  readonly y?: Varying<number>;
}

/** A dashed line right across the axes at one value, such as a threshold: `rule({ y: 0.5 })`. */
export function rule(options: RuleOptions): Node {
  const { x, y, dash = 'dashed' } = checkOptions('rule', options, ['x', 'y', 'label', 'color', 'width', 'dash']);
  if ((x === undefined) === (y === undefined)) throw mustBe('rule: its options', 'either { x } or { y }', options);
  const [axis, name] = x === undefined ? [1, 'y'] : [0, 'x'];
  const linesOf = reuseLast((chart: Chart, value: number) => {
    const [place, floor] = [placing(chart, axis)(value), chart.box[0][2]];
    const ends = chart.box.map(([a, b]): vec.Vec3 => (axis === 0 ? [place, b, floor] : [a, place, floor]));
    return clipLines(linesThrough([ends]), chart.clip);
  });
  return markNode<Record<string, number>>(
    {
      ...LINE,
      kind: 'rule',
      rules: { [name]: [checkNumber] },
      isNeutral: true,
      isNote: true,
      measure: ({ extents }, values) => extents[axis].add(values[name]),
      draw: ({ chart, pen, draw }, values) =>
        draw(linesOf(chart, values[name]), { look: { width: pen.look.width ?? Math.max(1, 2 * pen.pixelScale) } }),
    },
    { ...options, dash },
  );
}
