import { mix } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { blendCorners, type Generator, type Piece, type Quadric } from './patch.ts';

/** A point of a generator, and its direction there. */
function along(generator: Generator, v: number): readonly [Vec3, Vec3] {
  if (generator.kind === 'line')
    return [vec.mix(generator.from, generator.to, v), vec.sub(generator.to, generator.from)];
  if (generator.kind === 'arc') {
    const { center, radius, angles } = generator;
    const angle = mix(angles[0], angles[1], v);
    const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
    return [
      [center + radius * cosine, 0, radius * sine],
      vec.scale([-sine, 0, cosine], radius * (angles[1] - angles[0])),
    ];
  }
  // Even steps in radius, not in height, follow a paraboloid's tip closely.
  const [first, last] = generator.heights.map((z) => Math.sqrt(Math.max(0, z * generator.width)));
  const x = mix(first, last, v);
  return [[x, 0, (x * x) / generator.width], vec.scale([1, 0, (2 * x) / generator.width], last - first)];
}

/** Even parts of 0 to 1, each of which covers at most a quarter turn. */
function quarters(angle: number): Vec2[] {
  const count = Math.max(1, Math.ceil(Math.abs(angle) / (Math.PI / 2) - 1e-9));
  return Array.from({ length: count }, (_, i) => [i / count, (i + 1) / count]);
}

export function piecesOfQuadric({ generator, sweep }: Quadric): Piece[] {
  const rows = quarters(generator.kind === 'arc' ? generator.angles[1] - generator.angles[0] : 0);
  return rows.flatMap((v, row) =>
    quarters(sweep).map(
      (u, column): Piece => ({
        u,
        v,
        column,
        row,
        evaluate(s, r, out): void {
          const angle = sweep * mix(u[0], u[1], s);
          const cosine = Math.cos(angle);
          const sine = Math.sin(angle);
          const [point, direction] = along(generator, mix(v[0], v[1], r));
          out[0] = point[0] * cosine - point[1] * sine;
          out[1] = point[0] * sine + point[1] * cosine;
          out[2] = point[2];
          out[3] = -out[1] * sweep;
          out[4] = out[0] * sweep;
          out[5] = 0;
          out[6] = direction[0] * cosine - direction[1] * sine;
          out[7] = direction[0] * sine + direction[1] * cosine;
          out[8] = direction[2];
        },
        blend({ at, values }, width, s, r, out): void {
          if (at === 'spans') for (let k = 0; k < width; k++) out[k] = values[k];
          else blendCorners(values, width, [0, 2], [mix(u[0], u[1], s), mix(v[0], v[1], r)], out);
        },
      }),
    ),
  );
}
