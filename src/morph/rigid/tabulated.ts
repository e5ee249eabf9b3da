// A shape that varies smoothly with the amount is worked out at a few amounts only, and read off the polynomial through
// those. At Chebyshev's points the error falls off faster than any power of their number.
import { sumInto, type Weights } from '../blend/weights.ts';
import { normalize } from '../surfaces/skin.ts';
import type { Vertices } from '../surfaces/surface.ts';

export type ShapeAt = (weights: Weights) => Pick<Vertices, 'positions' | 'normals'>;

/** For a blend of two sides in which nothing turns by more than `angle`. It errs by about 1e-5 of what turns. */
export function tabulated(shapeAt: ShapeAt, angle: number): ShapeAt {
  const degree = Math.ceil(4 + 1.3 * angle);
  const knots = Array.from({ length: degree + 1 }, (_, k) => (1 - Math.cos((Math.PI * k) / degree)) / 2);
  const shapes = knots.map((amount) => shapeAt([1 - amount, amount]));
  const [positions, normals] = [shapes.map((it) => it.positions), shapes.map((it) => it.normals)];
  return ([, amount]) => {
    const shares = knots.map((knot) =>
      knots.reduce((share, other) => (other === knot ? share : (share * (amount - other)) / (knot - other)), 1),
    );
    return {
      positions: sumInto(new Float64Array(positions[0].length), positions, shares),
      normals: normalize(sumInto(new Float32Array(normals[0].length), normals, shares)),
    };
  };
}
