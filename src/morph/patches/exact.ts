// Quadrics and solids as rational patches, with no approximation.
import type { Solid } from '../../geometry/geometry.ts';
import type { Generator, Nurbs, Patch, SplineAxis } from '../../geometry/patches/patch.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { mix, TAU } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Net, netOfNurbs } from './net.ts';

/** Bézier cells end to end. */
interface Curve {
  readonly degree: number;
  readonly points: readonly (readonly [place: Vec3, weight: number])[];
}

/** On the unit circle in the XY plane, in cells of at most a quarter turn. */
function arc([from, to]: Vec2): Curve {
  const cells = Math.max(1, Math.ceil(Math.abs(to - from) / (Math.PI / 2) - 1e-9));
  const points = Array.from({ length: 2 * cells + 1 }, (_, i): [Vec3, number] => {
    const [angle, weight] = [mix(from, to, i / (2 * cells)), i % 2 ? Math.cos((to - from) / (2 * cells)) : 1];
    return [[Math.cos(angle) / weight, Math.sin(angle) / weight, 0], weight];
  });
  return { degree: 2, points };
}

const plain = (degree: number, ...points: Vec3[]): Curve => ({ degree, points: points.map((point) => [point, 1]) });

function curveOf(generator: Generator): Curve {
  if (generator.kind === 'line') return plain(1, generator.from, generator.to);
  if (generator.kind === 'arc') {
    const { center, radius, angles } = generator;
    return {
      degree: 2,
      points: arc(angles).points.map(([[x, y], weight]) => [[center + radius * x, 0, radius * y], weight]),
    };
  }
  const { width, heights } = generator;
  const [a, b] = heights.map((z) => Math.sqrt(Math.max(0, z * width)));
  return plain(2, [a, 0, (a * a) / width], [(a + b) / 2, 0, (a * b) / width], [b, 0, (b * b) / width]);
}

function axisOf({ degree, points }: Curve): SplineAxis {
  const cells = (points.length - 1) / degree;
  const inner = Array.from({ length: degree * (cells + 1) }, (_, i) => Math.floor(i / degree));
  return { order: degree + 1, knots: [0, ...inner, cells] };
}

/** A curve swept about the Z axis. */
function revolved(curve: Curve, sweep: number): Nurbs {
  const circle = arc([0, sweep]);
  const points = curve.points.flatMap(([[x, y, z], along]) =>
    circle.points.flatMap(([[cosine, sine], around]) =>
      [x * cosine - y * sine, x * sine + y * cosine, z, 1].map((it) => it * along * around),
    ),
  );
  return { kind: 'nurbs', u: axisOf(circle), v: axisOf(curve), points };
}

/** A quadric as a NURBS patch of exactly the same shape. */
function nurbsOfPatch(patch: Patch): Nurbs {
  if (patch.kind === 'nurbs') return patch;
  return { ...revolved(curveOf(patch.generator), patch.sweep), matrix: patch.matrix, flipped: patch.flipped };
}

const Z_TO_Y = mat.fromAxes(vec.X, [0, 0, -1], vec.Y);

/** A whole solid, with its lids, as one patch. */
export function nurbsOfSolid({ shape, tube = 0 }: Solid): Nurbs {
  const base: Vec3[] = [
    [0, 0, -0.5],
    [1, 0, -0.5],
  ];
  const curve = {
    sphere: curveOf({ kind: 'arc', center: 0, radius: 1, angles: [-Math.PI / 2, Math.PI / 2] }),
    torus: curveOf({ kind: 'arc', center: 1, radius: tube, angles: [-Math.PI, Math.PI] }),
    cylinder: plain(1, ...base, [1, 0, 0.5], [0, 0, 0.5]),
    cone: plain(1, ...base, [0, 0, 0.5]),
  }[shape];
  return { ...revolved(curve, TAU), matrix: Z_TO_Y };
}

/** In the coordinates that a matrix leads to. */
export function netOfPatch(patch: Patch, outer: Mat4): Net {
  const nurbs = nurbsOfPatch(patch);
  const matrix = mat.multiply(outer, nurbs.matrix ?? mat.IDENTITY);
  const flipped = !!nurbs.flipped !== mat.determinant(matrix) < 0;
  return netOfNurbs({ ...nurbs, flipped }, ([x, y, z, w]) => [
    ...vec.scale(mat.transformPoint(matrix, [x / w, y / w, z / w]), w),
    w,
  ]);
}
