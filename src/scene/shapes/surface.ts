import { hasGaps } from '../../geometry/gaps.ts';
import type { Mesh } from '../../geometry/geometry.ts';
import { gridMesh, gridOf } from '../../geometry/grid.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { largestBend } from '../../geometry/polyline.ts';
import { checkFunction, checkRange } from '../../math/check.ts';
import { mix } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import { perElement, reuseLast } from '../../time/reuse.ts';
import type { VaryingPair } from '../../time/signal.ts';
import { type Node, nodeOf } from '../node.ts';
import { readSettings } from '../settings.ts';
import { type Colors, pointPainter, storePoint, warnOfGaps, withCommonColor } from './elements.ts';
import { withRims } from './rims.ts';
import { checkSteps, refinementFor, type Steps } from './steps.ts';

/** The options of `surface`. */
export interface SurfaceOptions {
  /** The range of each parameter: `[0, 1]` unless given. */
  readonly u?: VaryingPair;
  readonly v?: VaryingPair;
  /** Cells along u and v. Unless given, there are enough for it to look smooth at its size on screen. */
  readonly steps?: Steps;
  /** A function is given each point, and the time. */
  readonly color?: Colors<Vec3>;
}

type SurfaceFunction = (u: number, v: number, t: number) => Vec3;

interface Ranges {
  readonly u: Vec2;
  readonly v: Vec2;
}

const FIRST_STEPS = 48;
const MOST_REFINEMENT = 8;

/** The surface's mesh at one number of steps, made again only when it changes. */
function meshMaker(
  f: SurfaceFunction,
  { color, steps: givenSteps }: SurfaceOptions,
): (t: number, ranges: Ranges, steps: Vec2) => Mesh {
  const sample = perElement(f, 2, (t, { u, v }: Ranges, [across, along]: Vec2) => {
    const points = new Float64Array(3 * (across + 1) * (along + 1));
    for (let j = 0, index = 0; j <= along; j++) {
      const second = mix(v[0], v[1], j / along);
      for (let i = 0; i <= across; i++) {
        storePoint('surface: what its function gives', points, index++, f(mix(u[0], u[1], i / across), second, t));
      }
    }
    if (givenSteps !== undefined || !hasGaps(points)) return points;
    const pointAt = (i: number, j: number): Vec3 => f(mix(u[0], u[1], i / across), mix(v[0], v[1], j / along), t);
    const rimmed = withRims(points, [across, along], pointAt);
    // A hole that closed would lose its warning.
    return hasGaps(rimmed) ? rimmed : points;
  });
  const [grid, shape, paint] = [reuseLast(gridOf), reuseLast(gridMesh), pointPainter('surface: color', color)];
  const painted = reuseLast((mesh: Mesh, colors?: Float32Array): Mesh => ({ ...mesh, colors }));
  return (t, ranges, steps) => {
    const points = sample(t, ranges, steps);
    return painted(shape(grid(...steps), points), paint(t, points));
  };
}

/** How far the points of a first mesh lie off their neighbours' chords, along u and along v. */
const bendsOf = byIdentity(({ positions }: Mesh): Vec2 => {
  const row = FIRST_STEPS + 1;
  let [alongU, alongV] = [0, 0];
  for (let i = 0; i < row; i++) {
    alongU = Math.max(alongU, largestBend(positions, i * row, row, 1));
    alongV = Math.max(alongV, largestBend(positions, i, row, row));
  }
  return [alongU, alongV];
});

/** The surface that a function of two parameters, and perhaps of time, sweeps out. NaN leaves a hole. */
export function surface(f: SurfaceFunction, options: SurfaceOptions = {}): Node {
  checkFunction('surface: its first argument', f);
  const rules = { u: [checkRange, [0, 1]], v: [checkRange, [0, 1]] } as const;
  const settings = readSettings<Ranges>('surface', options, rules, ['steps', 'color']);
  const steps = options.steps === undefined ? undefined : checkSteps('surface: steps', options.steps, [1, 1]);
  const [first, finer] = [meshMaker(f, options), meshMaker(f, options)];
  const node = nodeOf({
    kind: 'surface',
    settings,
    draw(pen, ranges, t) {
      const mesh = first(t, ranges, steps ?? [FIRST_STEPS, FIRST_STEPS]);
      warnOfGaps(pen, mesh.positions);
      const refine = (pixelsPerUnit: number): Mesh => {
        const [u, v] = bendsOf(mesh).map((bend) => refinementFor(bend * pixelsPerUnit, MOST_REFINEMENT));
        return u * v === 1 ? mesh : finer(t, ranges, [u * FIRST_STEPS, v * FIRST_STEPS]);
      };
      // The cells of a wireframe are what is seen, and must not multiply as the camera comes closer.
      const showsCells = pen.look.edges || pen.look.style === 'wire' || pen.look.style === 'points';
      pen.draw(mesh, steps || showsCells ? {} : { refine });
    },
  });
  return withCommonColor(node, options.color);
}
