// Height fields and heat maps.
import { withoutGaps } from '../../geometry/gaps.ts';
import type { Mesh } from '../../geometry/geometry.ts';
import { gridMesh, gridOf } from '../../geometry/grid.ts';
import { checkFunction } from '../../math/check.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vec3.ts';
import { PLAIN_FINISH } from '../../scene/look.ts';
import type { Node } from '../../scene/node.ts';
import { perElement, reuseLast } from '../../time/reuse.ts';
import { type Chart, placing } from '../chart.ts';
import { clipMesh } from '../clip.ts';
import { type ColormapChoice, type ColorScale, colorsOf } from '../color-scale.ts';
import { type Domain, LAYERS, type MarkOptions } from '../mark.ts';
import { markNode } from '../mark-node.ts';
import { coordinateAt, type DomainValues, domainRules, type Lattice, type PlaneField, readField } from './field.ts';
import { checkResult } from './function-of-x.ts';

/** The options of `heatmap`. */
export interface HeatmapOptions extends Pick<Domain, 'x' | 'y'> {
  /** How many cells a function is sampled in: one number, or one for x and one for y. */
  readonly steps?: number | Vec2;
  readonly colormap?: ColormapChoice;
}

/** The options of `heightField`. */
export interface HeightFieldOptions extends HeatmapOptions, MarkOptions {
  /** What its colours show, in place of its height. */
  readonly colorBy?: (x: number, y: number, t: number) => number;
}

/** A lattice's coordinates in the box. */
export function placedCoordinates({ coordinates }: Lattice, chart: Chart): Float64Array[] {
  return coordinates.map((along, axis) => along.map(placing(chart, axis)));
}

function pointsAt([xs, ys]: readonly Float64Array[], heightOf: (index: number) => number): Float64Array {
  const points = new Float64Array(3 * xs.length * ys.length);
  for (let j = 0, index = 0; j < ys.length; j++) {
    for (let i = 0; i < xs.length; i++, index++) {
      const z = heightOf(index);
      const gap = 0 * (xs[i] + ys[j] + z);
      points[3 * index] = xs[i] + gap;
      points[3 * index + 1] = ys[j] + gap;
      points[3 * index + 2] = z + gap;
    }
  }
  return points;
}

const SATIN = { ...PLAIN_FINISH, roughness: 0.72 };

/** The surface z = f(x, y), or that of a grid, coloured by its height. NaN leaves a hole. */
export function heightField(heights: PlaneField, options: HeightFieldOptions = {}): Node {
  const { colorBy, color, steps = 120 } = options;
  const [field, grid] = [readField('heightField', heights, 2, steps), reuseLast(gridOf)];
  if (colorBy !== undefined) checkFunction('heightField: colorBy', colorBy);
  const shades = perElement(colorBy, 2, (t, { coordinates: [xs, ys], values }: Lattice) =>
    colorBy ? values.map((_, i) => checkResult(colorBy(xs[i % xs.length], ys[Math.floor(i / xs.length)], t))) : values,
  );
  const meshOf = reuseLast((lattice: Lattice, values: Float64Array, chart: Chart, colors?: ColorScale): Mesh => {
    const [[xs, ys], place] = [placedCoordinates(lattice, chart), placing(chart, 2)];
    const points = pointsAt([xs, ys], (i) => place(lattice.values[i]));
    const mesh = gridMesh(grid(xs.length - 1, ys.length - 1), points);
    return clipMesh({ ...mesh, colors: colors && colorsOf(values, colors) }, chart.clip);
  });
  return markNode<DomainValues>(
    {
      kind: 'heightField',
      draws: 'mesh',
      swatch: 'patch',
      rules: domainRules(2),
      fixed: ['steps', 'colormap', 'colorBy'],
      inputs: 2,
      paints: color === undefined ? 'areas' : undefined,
      standsUp: true,
      isSolid: () => true,
      domain: field.domain,
      measure({ t, scales, extents, colors }, domain) {
        extents[2].addAll(field.extremes(t, scales, domain, scales[2].log));
        const lattice = colorBy && field.lattice(t, scales, domain);
        colors.addAll(lattice ? shades(t, lattice) : field.extremes(t, scales, domain, colors.log));
      },
      draw({ t, pen, chart, colors, draw }, domain) {
        const lattice = field.lattice(t, chart.scales, domain);
        const look = { finish: pen.look.finish ?? SATIN };
        if (lattice) draw(meshOf(lattice, shades(t, lattice), chart, colors), { look });
      },
    },
    options,
  );
}

/** The borders of the cells that have some coordinates at their middles. */
function bordersOf(middles: Float64Array): Float64Array {
  return Float64Array.from({ length: middles.length + 1 }, (_, i) => coordinateAt(middles, i - 0.5));
}

/** Each sample as a cell of one colour. */
function cellsOf(lattice: Lattice, chart: Chart, colors?: ColorScale): Mesh {
  const [min, max] = chart.box;
  const [xs, ys] = placedCoordinates(lattice, chart).map((middles, axis) =>
    bordersOf(middles).map((border) => clamp(border, min[axis], max[axis])),
  );
  const [indices, values] = [new Uint32Array(6 * lattice.values.length), new Float64Array(2 * lattice.values.length)];
  let faces = 0;
  for (let j = 0, cell = 0; j < ys.length - 1; j++) {
    for (let i = 0; i < xs.length - 1; i++, cell++) {
      // A cell off the axes has been squeezed to nothing.
      if (Number.isNaN(lattice.values[cell]) || !((xs[i + 1] - xs[i]) * (ys[j + 1] - ys[j]))) continue;
      const at = 3 * faces;
      indices[at] = cell + j;
      indices[at + 1] = indices[at + 4] = cell + j + 1;
      indices[at + 2] = indices[at + 3] = cell + j + xs.length;
      indices[at + 5] = cell + j + xs.length + 1;
      values[faces++] = lattice.values[cell];
      values[faces++] = lattice.values[cell];
    }
  }
  return {
    kind: 'mesh',
    positions: pointsAt([xs, ys], () => min[2]),
    indices: indices.slice(0, 3 * faces),
    faceColors: colors && colorsOf(values.subarray(0, faces), colors),
  };
}

const UNLIT = { ...PLAIN_FINISH, unlit: true };

/** A function of x and y as smooth colour, or a grid as cells. In 3D axes it lies on the floor. */
export function heatmap(values: PlaneField, options: HeatmapOptions = {}): Node {
  const [field, grid] = [readField('heatmap', values, 2, options.steps ?? 240), reuseLast(gridOf)];
  const smooth = (lattice: Lattice, chart: Chart, colors?: ColorScale): Mesh => {
    const [xs, ys] = placedCoordinates(lattice, chart);
    const positions = pointsAt([xs, ys], (i) => (Number.isNaN(lattice.values[i]) ? Number.NaN : chart.box[0][2]));
    const indices = withoutGaps(grid(xs.length - 1, ys.length - 1).indices, 3, positions);
    return { kind: 'mesh', positions, indices, colors: colors && colorsOf(lattice.values, colors) };
  };
  const meshOf = reuseLast(field.f ? smooth : cellsOf);
  const cellDomain = (domain: DomainValues, t: number): Vec2[] =>
    (field.lattice(t, [], domain) as Lattice).coordinates.map((middles) => {
      const [first, last] = [coordinateAt(middles, -0.5), coordinateAt(middles, middles.length - 0.5)];
      return [first, last];
    });
  return markNode<DomainValues>(
    {
      kind: 'heatmap',
      draws: 'mesh',
      rules: domainRules(2),
      fixed: ['steps', 'colormap'],
      inputs: 2,
      paints: 'areas',
      wantsEqual: true,
      domain: field.f ? field.domain : cellDomain,
      measure({ t, scales, extents, colors }, domain) {
        // The first border may be below zero, where a log scale cannot start.
        if (!field.f)
          for (const [axis, ends] of field.domain(domain, t).entries())
            for (const end of ends ?? []) extents[axis].addEdge(end);
        colors.addAll(field.extremes(t, scales, domain, colors.log));
      },
      draw({ t, chart, colors, draw }, domain) {
        const lattice = field.lattice(t, chart.scales, domain);
        if (lattice)
          draw(meshOf(lattice, chart, colors), { look: { finish: UNLIT, shadows: false }, layer: LAYERS.map });
      },
    },
    options as MarkOptions,
  );
}
