// Gives the borders of unlike shapes the same number of points, in corresponding places.
import { type Contour, signedArea } from '../../geometry/contour.ts';
import { type Outline, Verb } from '../../geometry/geometry.ts';
import { mix } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vec3.ts';
import { bordersOf } from '../../scene/text/borders.ts';
import { cheapest, pairUp } from '../matching/assignment.ts';

const SAMPLES = 72;
/** How much it counts that corresponding stretches run the same way, beside lying near each other. */
const HEADING = 0.06;
/** The cost of a step in which one contour waits for the other. */
const WAITING = 0.02;
/** The share of even progress in a correspondence, which keeps it from standing still. */
const EVEN = 0.1;

/** A piecewise linear function through rising `xs`. */
function through(xs: readonly number[], ys: readonly number[], x: number): number {
  let [low, high] = [0, xs.length - 1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (xs[middle] <= x) low = middle;
    else high = middle;
  }
  return mix(ys[low], ys[high], (x - xs[low]) / (xs[high] - xs[low] || 1));
}

const wrapped = (share: number): number => share - Math.floor(share);
const squared = (a: Vec2, b: Vec2): number => (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2;

/** A contour by the share of its length. */
class Loop {
  /** Where its corners are, from 0 to 1. */
  readonly corners: readonly number[];
  readonly area: number;
  readonly samples: readonly Vec2[];
  readonly middle: Vec2;
  readonly #axes: readonly (readonly number[])[];

  constructor(contour: Contour) {
    const [xs, ys] = [0, 1].map((axis) => [...contour.filter((_, i) => i % 2 === axis), contour[axis]]);
    const lengths = [0];
    for (let i = 1; i < xs.length; i++) lengths.push(lengths[i - 1] + Math.hypot(xs[i] - xs[i - 1], ys[i] - ys[i - 1]));
    this.corners = lengths.map((length) => length / lengths[xs.length - 1]);
    this.area = signedArea(contour) / 2;
    this.#axes = [xs, ys];
    this.samples = Array.from({ length: SAMPLES }, (_, i) => this.at(i / SAMPLES));
    const mean = (axis: number): number => this.samples.reduce((sum, point) => sum + point[axis], 0) / SAMPLES;
    this.middle = [mean(0), mean(1)];
  }

  at(share: number): Vec2 {
    const [x, y] = this.#axes.map((values) => through(this.corners, values, wrapped(share)));
    return [x, y];
  }

  /** For each sample, its place about the middle in units of the loop's size, and its heading. */
  features(): number[][] {
    const { samples, middle } = this;
    const size = Math.sqrt(samples.reduce((sum, point) => sum + squared(point, middle), 0) / SAMPLES) * 2;
    return samples.map(([x, y], i) => {
      const [nextX, nextY] = samples[(i + 1) % SAMPLES];
      const scale = Math.sqrt(HEADING) / (Math.hypot(nextX - x, nextY - y) || 1);
      return [(x - middle[0]) / size, (y - middle[1]) / size, (nextX - x) * scale, (nextY - y) * scale];
    });
  }
}

/** Shares of one loop's length, and those of another that go with them. Both rise, by 1 in all. */
interface Correspondence {
  readonly own: readonly number[];
  readonly other: readonly number[];
}

/** Turns the second loop for the least travel, then lets each wait for the other, by dynamic time warping. */
function correspondenceOf(a: Loop, b: Loop): Correspondence {
  const [as, bs] = [a.features(), b.features()];
  const gaps = as.map((p) => bs.map((q) => p.reduce((sum, value, i) => sum + (value - q[i]) ** 2, 0)));
  const turn = cheapest([...as.keys()], (by) => gaps.reduce((sum, row, i) => sum + row[(i + by) % SAMPLES], 0)) ?? 0;
  const totals = Array.from({ length: SAMPLES + 1 }, () => new Float64Array(SAMPLES + 1));
  const ways = (i: number, j: number): number[] => [
    i > 0 && j > 0 ? totals[i - 1][j - 1] : Infinity,
    i > 0 ? totals[i - 1][j] + WAITING : Infinity,
    j > 0 ? totals[i][j - 1] + WAITING : Infinity,
  ];
  for (let i = 0; i <= SAMPLES; i++) {
    for (let j = i === 0 ? 1 : 0; j <= SAMPLES; j++)
      totals[i][j] = Math.min(...ways(i, j)) + gaps[i % SAMPLES][(j + turn) % SAMPLES];
  }
  const path: Vec2[] = [[SAMPLES, SAMPLES]];
  for (let [i, j] = path[0]; i + j > 0; path.unshift([i, j])) {
    const costs = ways(i, j);
    const way = costs.indexOf(Math.min(...costs));
    [i, j] = [way === 2 ? i : i - 1, way === 1 ? j : j - 1];
  }
  const along = (axis: number): number[] => path.map((at, k) => mix(at[axis] / SAMPLES, k / (path.length - 1), EVEN));
  return { own: along(0), other: along(1).map((share) => share + turn / SAMPLES) };
}

/** Points on each loop, among which are all the corners of all. A missing loop is a point on its shape's border. */
function pointsOf(loops: readonly (Loop | undefined)[], shapes: readonly (readonly Loop[])[]): Vec2[][] {
  const lead = loops.find(Boolean) as Loop;
  const maps = loops.map((loop) =>
    loop && loop !== lead ? correspondenceOf(lead, loop) : { own: [0, 1], other: [0, 1] },
  );
  const corners = loops.flatMap((loop, side) => {
    const { own, other } = maps[side];
    return loop?.corners.slice(1).map((share) => through(other, own, other[0] + wrapped(share - other[0]))) ?? [];
  });
  corners.sort((a, b) => a - b);
  return loops.map((loop, side) => {
    if (loop) return corners.map((share) => loop.at(through(maps[side].own, maps[side].other, share)));
    const border = shapes[side].flatMap(({ samples }) => samples);
    const point = cheapest(border, (it) => squared(it, lead.middle)) ?? lead.middle;
    return corners.map(() => point);
  });
}

/** Rims go with rims and holes with holes, by their places and sizes. */
function familiesOf(shapes: readonly (readonly Loop[])[]): (Loop | undefined)[][] {
  const costOf = (a: Loop, b: Loop): number =>
    squared(a.middle, b.middle) + 4 * (Math.sqrt(Math.abs(a.area)) - Math.sqrt(Math.abs(b.area))) ** 2;
  return [1, -1].flatMap((sense) => {
    const families: (Loop | undefined)[][] = [];
    for (const [side, all] of shapes.entries()) {
      const loops = all.filter(({ area }) => Math.sign(area) === sense);
      const pairs = pairUp(families, loops, (family, loop) => costOf(family.find(Boolean) as Loop, loop));
      for (const [family, loop] of pairs) family[side] = loop;
      for (const loop of loops)
        if (!pairs.some(([, taken]) => taken === loop))
          families.push(shapes.map((_, i) => (i === side ? loop : undefined)));
    }
    return families;
  });
}

/** The same regions with the same verbs, so that their points can be blended. */
export function compatibleOutlines(outlines: readonly Outline[]): Outline[] {
  const shapes = outlines.map((outline) => bordersOf(outline).map((contour) => new Loop(contour)));
  const contours = familiesOf(shapes).map((loops) => pointsOf(loops, shapes));
  const verbs = Uint8Array.from(
    contours.flatMap(([points]) => points.map((_, i) => (i === 0 ? Verb.move : Verb.line))),
  );
  return outlines.map((_, side) => ({
    kind: 'outline',
    verbs,
    points: Float64Array.from(contours.flatMap((sides) => sides[side].flat())),
  }));
}
