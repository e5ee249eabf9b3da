import { range as integers, nice, tickStep } from 'd3-array';
import type { Bounds } from '../../math/bounds.ts';
import { checkBoolean, checkInteger, checkRange } from '../../math/check.ts';
import { clamp, countWhile } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vec3.ts';
import type { Node } from '../../scene/node.ts';
import { reuseLast } from '../../time/reuse.ts';
import { checked, type Varying } from '../../time/signal.ts';
import { narrowed } from '../chart.ts';
import { type Column, checkColumn } from '../columns.ts';
import { Extent } from '../extent.ts';
import type { Domain, MarkOptions, Moment } from '../mark.ts';
import { markNode } from '../mark-node.ts';
import { type Scale, stepsAlong } from '../scale.ts';
import { type Blocks, barDrawer } from './bars.ts';

/** The options of `histogram`. */
export interface HistogramOptions extends MarkOptions, Pick<Domain, 'x'> {
  /** How many divide its range. Unless given, they have a round width that suits the number of values. */
  readonly bins?: number;
  /** Scales it so that all the values would have an area of 1. */
  readonly density?: boolean;
}

const MOST_BINS = 10_000;
/** The share of each bin that is left clear on either side. */
const GAP = 0.03;

/** The Rice rule. */
function binsFor(count: number): number {
  return clamp(Math.round(2 * Math.cbrt(count)), 5, 80);
}

function edgesOf(scale: Scale, bins: number, isRound: boolean): ArrayLike<number> {
  if (!isRound || scale.log) return stepsAlong(scale, bins);
  const step = tickStep(...scale.range, bins);
  const multiples = integers(Math.floor(scale.range[0] / step + 1e-9), Math.ceil(scale.range[1] / step - 1e-9) + 1);
  return multiples.map((multiple) => Number((multiple * step).toPrecision(15)));
}

function binned(values: Float64Array, edges: ArrayLike<number>, density: boolean): Blocks {
  const counts = new Float64Array(edges.length - 1);
  let total = 0;
  for (const value of values) {
    if (!Number.isNaN(value)) total++;
    // The last bin takes in its upper edge too.
    if (value >= edges[0] && value <= edges[counts.length])
      counts[countWhile(counts.length, (i) => edges[i] <= value) - 1]++;
  }
  const corners = Array.from(counts, (count, i): Bounds => {
    const width = edges[i + 1] - edges[i];
    return [
      [edges[i] + GAP * width, 0, 0],
      [edges[i + 1] - GAP * width, density ? count / total / width : count, 0],
    ];
  });
  return { axis: 1, corners: corners.filter(([, [, height]]) => height > 0) };
}

/** How many values fall in each of a row of bins, which stay the same over the whole film. */
export function histogram(values: Varying<Column>, options: HistogramOptions = {}): Node {
  const column = checked('histogram: its values', values, checkColumn);
  const density = checkBoolean('histogram: density', options.density ?? false);
  const bins = options.bins === undefined ? undefined : checkInteger('histogram: bins', options.bins, 1, MOST_BINS);
  const [count, drawBars] = [reuseLast(binned), barDrawer()];
  const rangeOf = reuseLast((all: Float64Array, log: boolean): Vec2 => {
    const extent = new Extent(log);
    extent.addAll(all);
    const range = extent.exact([0, 1]);
    return log ? range : nice(...range, binsFor(all.length));
  });
  const blocksOf = ({ t, span, placed }: Moment, whole: Scale, domain?: Vec2): Blocks => {
    const scale = narrowed(whole, domain);
    if (!scale) return { axis: 1, corners: [] };
    const suited = (): number => binsFor(Math.max(...span.map((end) => column.at(end).length)));
    const edges = edgesOf(scale, bins ?? placed.run.timeline.score.fact(`${placed.id} bins`, suited), !bins);
    return count(column.at(t), edges, density);
  };
  return markNode<{ x?: Vec2 }>(
    {
      kind: 'histogram',
      draws: 'outline',
      swatch: 'patch',
      rules: { x: [checkRange] },
      fixed: ['bins', 'density'],
      inputs: 1,
      domain: ({ x }, t, [{ log }]) => [x ?? (column.at(t).length > 0 ? rangeOf(column.at(t), log) : undefined)],
      measure(gauge, { x }) {
        const { scales, extents } = gauge;
        extents[1].addEdge(0);
        for (const [, head] of blocksOf(gauge, scales[0], x).corners) extents[1].add(head[1]);
      },
      draw(sketch, { x }) {
        const isAlone = sketch.marks.filter(({ placed }) => placed.spec.content.kind === 'histogram').length === 1;
        drawBars(sketch, blocksOf(sketch, sketch.chart.scales[0], x), isAlone ? 1 : 0.65);
      },
    },
    options,
  );
}
