import type { Lines } from '../../geometry/geometry.ts';
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import { checkInteger, checkNumber } from '../../math/check.ts';
import { randomAt } from '../../math/random.ts';
import { mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Node } from '../../scene/node.ts';
import { declaresMoreThan } from '../../time/arity.ts';
import { evaluation } from '../../time/evaluation.ts';
import { perElement, reuseLast } from '../../time/reuse.ts';
import type { Varying } from '../../time/signal.ts';
import { type Chart, perAxis, placePoints } from '../chart.ts';
import { dropOutside } from '../clip.ts';
import { type ColorScale, colorsOf } from '../color-scale.ts';
import { checkSeries, type DataPoints, type Series } from '../columns.ts';
import { markNode } from '../mark-node.ts';
import { linesThrough } from '../path.ts';
import { type Arrow, arrowDrawer } from './arrow-shapes.ts';
import type { DomainValues } from './field.ts';
import { Flow, type FlowOptions, type VectorFunction } from './flow.ts';
import { type Course, evenStreams, type Stream, streamThrough } from './streams.ts';

/** The options of `streamlines`. */
export interface StreamlinesOptions extends FlowOptions {
  /** Points that they pass through. Unless given, they fill the axes. */
  readonly through?: Varying<DataPoints>;
  /** How many would lie side by side along its longest side: 30 in the plane and 5 in space, unless given. */
  readonly count?: number;
  /** In place of arrowheads, so many pulses a second run along each. */
  readonly pulses?: number;
}

/** Steps across the longest side, and the most that a line takes. */
const [STEPS_ACROSS, MOST_STEPS] = [240, 3000];
const STEPS_A_PULSE = 40;
const MOST_ACROSS = [0, 0, 120, 20];
/** Roberts' sequences, which spread points evenly and in no pattern. */
const SPREADS: readonly Vec3[] = [
  [0.7548776662, 0.569840291, 0],
  [0.8191725134, 0.6710436067, 0.5497004779],
];

function spreadOver([min, max]: Bounds, count: number, dimensions: number): Vec3[] {
  const spread = SPREADS[dimensions - 2];
  return Array.from({ length: count }, (_, i) =>
    perAxis((axis) => mix(min[axis], max[axis], (0.5 + (i + 1) * spread[axis]) % 1)),
  );
}

interface Tracery {
  readonly lines: Lines;
  /** For each point of the lines: the field's speed, and how many pulses it lies after the first. */
  readonly speeds: Float64Array;
  readonly phases: Float32Array;
  readonly heads: readonly Arrow[];
}

/** With `hasSeeds`, each head is at its line's seed, so that it holds still while the field changes. */
function traceryOf(streams: readonly Stream[], { velocityAt, step }: Course, hasSeeds: boolean): Tracery {
  const eachPoint = (value: (stream: Stream, index: number, line: number) => number): number[] =>
    streams.flatMap((stream, line) => [...stream.points.map((_, index) => value(stream, index, line)), 0]);
  const head = 3.2 * step;
  const heads = streams.map(({ points, seed }): Arrow => {
    const middle = points[hasSeeds ? seed : points.length >> 1];
    const { direction, speed } = velocityAt(middle);
    return { tip: vec.addScaled(middle, direction, head / 2), direction, length: head, head, value: speed };
  });
  return {
    lines: linesThrough(streams.map(({ points }) => points)),
    speeds: new Float64Array(eachPoint(({ points }, index) => velocityAt(points[index]).speed)),
    phases: new Float32Array(eachPoint(({ seed }, index, line) => (index - seed) / STEPS_A_PULSE + randomAt(0, line))),
    heads: heads.filter(({ value }, line) => value > 0 && streams[line].points.length > 4),
  };
}

function paintedLines({ lines, speeds, phases }: Tracery, colors?: ColorScale, beats?: number): Lines {
  const opacities =
    beats === undefined
      ? undefined
      : phases.map((phase) => mix(0.14, 1, (phase - beats - Math.floor(phase - beats)) ** 2));
  return { ...lines, colors: colors && colorsOf(speeds, colors), opacities };
}

/**
 * Lines that follow a field. In a plane and a steady field they are evenly spaced. Otherwise they pass through fixed
 * points, so that they move smoothly as the field changes.
 */
export function streamlines(f: VectorFunction, options: StreamlinesOptions = {}): Node {
  const flow = new Flow('streamlines', f);
  const { dimensions } = flow;
  const count = checkInteger(
    'streamlines: count',
    options.count ?? (dimensions === 2 ? 30 : 5),
    1,
    MOST_ACROSS[dimensions],
  );
  const pulses = options.pulses === undefined ? undefined : checkNumber('streamlines: pulses', options.pulses);
  const isSteady = (): boolean => {
    const { reads } = evaluation;
    flow.vectorAt([0.5, 0.5, 0.5], 0);
    return evaluation.reads === reads && !declaresMoreThan(f, dimensions);
  };
  const trace = perElement(f, dimensions, (t, chart: Chart, region: Bounds, through?: Series) => {
    const size = box.size(region).slice(0, dimensions);
    const longest = Math.max(...size);
    const cells = Math.ceil(size.reduce((product, length) => (product * count * length) / longest, 1));
    const course = { velocityAt: flow.inBox(chart, t), region, step: longest / STEPS_ACROSS, mostSteps: MOST_STEPS };
    if (through) {
      const seeds = dropOutside(placePoints(chart, through.points), chart.clip);
      const streams = Array.from({ length: seeds.length / 3 }, (_, i) => vec.read(seeds, i))
        .filter(([x]) => !Number.isNaN(x))
        .map(([x, y, z]) => streamThrough(course, [x, y, dimensions === 2 ? region[0][2] : z]));
      return traceryOf(streams, course, true);
    }
    if (dimensions === 2 && isSteady()) {
      return traceryOf(evenStreams(course, longest / count, spreadOver(region, cells, 2)), course, false);
    }
    const short = { ...course, mostSteps: dimensions === 2 ? Math.ceil((2 * STEPS_ACROSS) / count) : STEPS_ACROSS / 2 };
    const streams = spreadOver(region, Math.ceil(0.4 * cells), dimensions).map((seed) => streamThrough(short, seed));
    return traceryOf(streams, course, true);
  });
  const [paint, drawHeads, recipe] = [reuseLast(paintedLines), arrowDrawer(dimensions), flow.recipe(options)];
  return markNode<DomainValues & { through?: Series }>(
    {
      ...recipe,
      kind: 'streamlines',
      rules: { ...recipe.rules, through: [checkSeries] },
      fixed: ['colormap', 'count', 'pulses'],
      draw(sketch, settings) {
        const { t, pen, chart, colors } = sketch;
        const region = flow.region(chart, settings);
        if (!region) return;
        const tracery = trace(t, chart, region, settings.through);
        const look = { width: pen.look.width ?? Math.max(1, (pulses ? 2.8 : 2.2) * pen.pixelScale) };
        sketch.draw(paint(tracery, colors, pulses === undefined ? undefined : pulses * t), { key: 'lines', look });
        if (pulses === undefined) drawHeads(sketch, tracery.heads);
      },
    },
    options,
  );
}
