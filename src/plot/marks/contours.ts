// Level curves: many, to show a function, or one, to draw an equation.
import { ticks as roundValues } from 'd3-array';
import type { Lines, Outline } from '../../geometry/geometry.ts';
import { marchingSquares, regionsOf, type Samples } from '../../geometry/marching-squares.ts';
import { checkBoolean, checkFunction, checkInteger, checkNumber } from '../../math/check.ts';
import { Color } from '../../math/color.ts';
import * as mat from '../../math/mat4.ts';
import { mix } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import type { Node } from '../../scene/node.ts';
import { perElement, reuseLast } from '../../time/reuse.ts';
import type { Varying } from '../../time/signal.ts';
import { type Chart, placing } from '../chart.ts';
import { clipLines, clipPolygon } from '../clip.ts';
import type { ColorScale } from '../color-scale.ts';
import { type Column, checkColumn, isList } from '../columns.ts';
import { type Domain, LAYERS, type LineMarkOptions, type Sketch } from '../mark.ts';
import { markNode } from '../mark-node.ts';
import { linesThrough } from '../path.ts';
import { regionOf } from '../polygons.ts';
import { ascending, fractionAlong, type Scale, stepsAlong } from '../scale.ts';
import { coordinateAt, type DomainValues, domainRules, type Lattice, type PlaneField, readField } from './field.ts';
import { type HeatmapOptions, placedCoordinates } from './sheets.ts';

/** The options of `contours`. */
export interface ContoursOptions extends HeatmapOptions, LineMarkOptions {
  /** Their values, or roughly how many round ones: 12 unless given. */
  readonly levels?: Varying<number | Column>;
  /** Fills the bands between them. */
  readonly filled?: boolean;
  /** In 3D axes, draws each at its own height, in place of on the floor. */
  readonly raised?: boolean;
}

const MOST_LEVELS = 200;
const BLACK = new Color(0, 0, 0);

function checkLevels(what: string, value: unknown): number | Float64Array {
  if (!isList(value)) return checkInteger(what, value, 1, MOST_LEVELS);
  checkInteger(`${what}: their number`, value.length, 0, MOST_LEVELS);
  return checkColumn(what, value).filter(Number.isFinite).sort();
}

function levelsOf(given: number | Float64Array, scale: Scale): number[] {
  if (typeof given !== 'number') return [...given];
  const [low, high] = ascending(scale.range);
  const values = scale.log
    ? [...stepsAlong({ range: [low, high], log: true }, given + 1)]
    : roundValues(low, high, given);
  // A level at the very least or greatest value would only trace rounding errors.
  const margin = scale.log ? 0 : 1e-3 * (high - low);
  return values.filter((level) => level > low + margin && level < high - margin);
}

function samplesOf({ values, coordinates: [xs, ys] }: Lattice): Samples {
  return { values, counts: [xs.length, ys.length] };
}

function inBox([xs, ys]: readonly Float64Array[], curve: readonly number[], z: number): Vec3[] {
  const pointAt = (i: number): Vec3 => [coordinateAt(xs, curve[2 * i]), coordinateAt(ys, curve[2 * i + 1]), z];
  return Array.from({ length: curve.length / 2 }, (_, i) => pointAt(i));
}

function curvesOf(lattice: Lattice, levels: readonly number[], chart: Chart, isRaised: boolean): Lines[] {
  const coordinates = placedCoordinates(lattice, chart);
  return levels.map((level) => {
    const z = isRaised ? placing(chart, 2)(level) : chart.box[0][2];
    const paths = marchingSquares(samplesOf(lattice), level).map((curve) => inBox(coordinates, curve, z));
    return clipLines(linesThrough(paths), chart.clip);
  });
}

/** One more than there are levels, the lowest first. */
function bandsOf(lattice: Lattice, levels: readonly number[], chart: Chart): Outline[] {
  const [coordinates, regionAt] = [placedCoordinates(lattice, chart), regionsOf(samplesOf(lattice))];
  const regions = [-Number.MAX_VALUE, ...levels].map((level) =>
    regionAt(level).map((loop) => clipPolygon(inBox(coordinates, loop, chart.box[0][2]), chart.clip)),
  );
  return regions.map((loops, i) => regionOf([...loops, ...(regions[i + 1] ?? []).map((loop) => loop.toReversed())]));
}

function drawBands({ chart, draw }: Sketch, bands: readonly Outline[], levels: number[], scale: ColorScale): void {
  const [low, high] = ascending(scale.range);
  const borders = [Math.min(low, ...levels), ...levels, Math.max(high, ...levels)].map(fractionAlong(scale));
  for (const [i, band] of bands.entries()) {
    const look = { color: scale.map.at(mix(borders[i], borders[i + 1], 0.5) || 0) };
    draw(band, { key: `band ${i}`, look, layer: LAYERS.map, matrix: mat.translation([0, 0, chart.box[0][2]]) });
  }
}

/** The level curves of a function of x and y, or of a grid. Their levels hold for the whole film. */
export function contours(values: PlaneField, options: ContoursOptions = {}): Node {
  const field = readField('contours', values, 2, options.steps ?? 160);
  const filled = checkBoolean('contours: filled', options.filled ?? false);
  const raised = checkBoolean('contours: raised', options.raised ?? false);
  const [curves, bands] = [reuseLast(curvesOf), reuseLast(bandsOf)];
  return markNode<DomainValues & { levels: number | Float64Array }>(
    {
      kind: 'contours',
      draws: 'lines',
      swatch: 'line',
      rules: { ...domainRules(2), levels: [checkLevels, 12] },
      fixed: ['steps', 'colormap', 'filled', 'raised'],
      inputs: 2,
      paints: filled ? 'areas' : 'strokes',
      wantsEqual: !raised,
      isSolid: () => raised,
      domain: field.domain,
      measure({ t, scales, extents, colors }, domain) {
        colors.addAll(field.extremes(t, scales, domain, colors.log));
        if (raised) extents[2].addAll(field.extremes(t, scales, domain, scales[2].log));
      },
      draw(sketch, settings) {
        const { t, pen, chart, marks, scale, colors } = sketch;
        const lattice = field.lattice(t, chart.scales, settings);
        if (!lattice || !scale) return;
        const levels = levelsOf(settings.levels, scale);
        if (filled) drawBands(sketch, bands(lattice, levels, chart), levels, scale);
        // On colours of the same map, coloured lines would vanish.
        const isOnColor = marks.some(({ mark }) => mark.paints === 'areas' && !!mark.standsUp === raised);
        const width = pen.look.width ?? Math.max(1, (isOnColor ? 1.5 : 2.6) * pen.pixelScale);
        for (const [i, lines] of curves(lattice, levels, chart, raised).entries()) {
          const shade = colors?.map.at(fractionAlong(colors)(levels[i]) || 0);
          const color = (isOnColor ? shade?.mix(BLACK, 0.3) : shade) ?? pen.look.color;
          sketch.draw(lines, { key: `level ${i}`, look: { width, color }, layer: LAYERS.contour });
        }
      },
    },
    options,
  );
}

/** The options of `implicit`. */
export interface ImplicitOptions extends LineMarkOptions, Pick<Domain, 'x' | 'y'>, Pick<HeatmapOptions, 'steps'> {
  /** 0 unless given. */
  readonly level?: Varying<number>;
}

const BISECTIONS = 14;

/** Moves a crossing along its edge onto the root. Where the sign changes through a pole, there is none. */
function settled(excess: (place: Vec2) => number, [i, j]: Vec2): Vec2 {
  let [a, b]: Vec2[] = [Math.floor, Math.ceil].map((round) => [round(i), round(j)]);
  const [first, last] = [excess(a), excess(b)];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle: Vec2 = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    if (excess(middle) >= 0 === first >= 0) a = middle;
    else b = middle;
  }
  const isPole = Math.min(Math.abs(excess(a)), Math.abs(excess(b))) > Math.min(Math.abs(first), Math.abs(last));
  return isPole ? [Number.NaN, Number.NaN] : a;
}

/** The curve on which a function of x and y is zero: `implicit((x, y) => x * x + y * y - 1)`. */
export function implicit(f: (x: number, y: number, t: number) => number, options: ImplicitOptions = {}): Node {
  const field = readField('implicit', checkFunction('implicit: its first argument', f), 2, options.steps ?? 251);
  const linesOf = perElement(f, 2, (t, lattice: Lattice, level: number, chart: Chart) => {
    const [[xs, ys], [across, up]] = [lattice.coordinates, placedCoordinates(lattice, chart)];
    const excess = ([i, j]: Vec2): number => f(coordinateAt(xs, i), coordinateAt(ys, j), t) - level;
    const paths = marchingSquares(samplesOf(lattice), level).map((curve) =>
      Array.from({ length: curve.length / 2 }, (_, k): Vec3 => {
        const [i, j] = settled(excess, [curve[2 * k], curve[2 * k + 1]]);
        return [coordinateAt(across, i), coordinateAt(up, j), chart.box[0][2]];
      }),
    );
    return linesThrough(paths);
  });
  return markNode<DomainValues & { level: number }>(
    {
      kind: 'implicit',
      draws: 'lines',
      swatch: 'line',
      rules: { ...domainRules(2), level: [checkNumber, 0] },
      fixed: ['steps'],
      inputs: 2,
      wantsEqual: true,
      domain: field.domain,
      draw({ t, chart, draw }, settings) {
        const lattice = field.lattice(t, chart.scales, settings);
        if (lattice) draw(linesOf(t, lattice, settings.level, chart));
      },
    },
    options,
  );
}
