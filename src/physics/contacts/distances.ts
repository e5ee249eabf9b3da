// Signed distances from a point to each kind of piece, in the piece's own axes. Each writes the outward unit normal.
import type { Vec3 } from '../../math/vec3.ts';
import type { Piece } from './pieces.ts';

export type Distance = (x: number, y: number, z: number, normal: Float64Array) => number;

/** Writes the unit vector along an offset, and gives its length. */
export function away(x: number, y: number, z: number, normal: Float64Array): number {
  const length = Math.sqrt(x * x + y * y + z * z);
  normal[0] = length > 0 ? x / length : 0;
  normal[1] = length > 0 ? y / length : 1;
  normal[2] = length > 0 ? z / length : 0;
  return length;
}

/** To a box about the origin. */
function toBox(x: number, y: number, z: number, half: Vec3, normal: Float64Array): number {
  const dx = Math.abs(x) - half[0];
  const dy = Math.abs(y) - half[1];
  const dz = Math.abs(z) - half[2];
  const most = Math.max(dx, dy, dz);
  if (most > 0) {
    return away(Math.sign(x) * Math.max(dx, 0), Math.sign(y) * Math.max(dy, 0), Math.sign(z) * Math.max(dz, 0), normal);
  }
  normal[0] = normal[1] = normal[2] = 0;
  if (most === dy) normal[1] = y < 0 ? -1 : 1;
  else if (most === dx) normal[0] = x < 0 ? -1 : 1;
  else normal[2] = z < 0 ? -1 : 1;
  return most;
}

/** A solid of revolution, from the distance to its profile in the XY plane. */
function revolved(profile: (radius: number, y: number, normal: Float64Array) => number): Distance {
  return (x, y, z, normal) => {
    const radius = Math.sqrt(x * x + z * z);
    const distance = profile(radius, y, normal);
    const outward = normal[0];
    normal[0] = radius > 0 ? (outward * x) / radius : outward;
    normal[2] = radius > 0 ? (outward * z) / radius : 0;
    return distance;
  };
}

function toCone([base, half]: Vec3): Distance {
  const slant = Math.hypot(base, 2 * half);
  const [nx, ny] = [(2 * half) / slant, base / slant];
  return revolved((radius, y, normal) => {
    const side = radius * nx + (y - half) * ny;
    const along = radius * ny - (y - half) * nx;
    if (along < 0) return away(radius, y - half, 0, normal);
    if (along > slant && radius > base) return away(radius - base, y + half, 0, normal);
    const isBelow = -half - y > side;
    away(isBelow ? 0 : nx, isBelow ? -1 : ny, 0, normal);
    return isBelow ? -half - y : side;
  });
}

/** The exact distance to any piece but a mesh. */
export function distanceToSolid({ shape, half }: Piece): Distance {
  const section: Vec3 = [half[0], half[1], Infinity];
  switch (shape) {
    case 'sphere':
      return (x, y, z, normal) => away(x, y, z, normal) - half[0];
    case 'cylinder':
      return revolved((radius, y, normal) => toBox(radius, y, 0, section, normal));
    case 'cone':
      return toCone(half);
    case 'torus':
      return revolved((radius, y, normal) => away(radius - half[0], y, 0, normal) - half[1]);
    case 'ground':
      return (_x, y, _z, normal) => y * away(0, 1, 0, normal);
    default:
      return (x, y, z, normal) => toBox(x, y, z, half, normal);
  }
}
