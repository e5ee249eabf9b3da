// The thin-plate spline: of all smooth maps of the plane through some pairs of points, the one that bends least.
import type { Vec2 } from '../../math/vec3.ts';

/** Keeps the system solvable when two points meet on their way. */
const SLACK = 1e-9;

function kernel([ax, ay]: Vec2, [bx, by]: Vec2): number {
  const squared = (ax - bx) ** 2 + (ay - by) ** 2;
  return squared && squared * Math.log(squared);
}

/** Gauss-Jordan elimination with partial pivoting. The columns past the square hold the right sides, then the answers. */
function eliminate(rows: Float64Array[]): void {
  for (let i = 0; i < rows.length; i++) {
    const best = rows.reduce((most, row, k) => (k > i && Math.abs(row[i]) > Math.abs(rows[most][i]) ? k : most), i);
    [rows[i], rows[best]] = [rows[best], rows[i]];
    const [row, pivot] = [rows[i], rows[i][i]];
    for (let k = i; k < row.length; k++) row[k] /= pivot;
    for (const other of rows) {
      const factor = other[i];
      if (other !== row) for (let k = i; k < row.length; k++) other[k] -= factor * row[k];
    }
  }
}

/** The function that takes each of `places` to its row of `values`. The places must not all lie on one line. */
export function splineThrough(
  places: readonly Vec2[],
  values: readonly (readonly number[])[],
): (point: Vec2) => number[] {
  const termsAt = (point: Vec2): number[] => [...places.map((place) => kernel(place, point)), 1, ...point];
  const [count, zeros] = [places.length, values[0].map(() => 0)];
  const rows = places.map((place, i) => Float64Array.from([...termsAt(place), ...values[i]]));
  for (const [i, row] of rows.entries()) row[i] += SLACK;
  for (let k = 0; k < 3; k++)
    rows.push(Float64Array.from([...places.map((_, i) => rows[i][count + k]), 0, 0, 0, ...zeros]));
  eliminate(rows);
  return (point) => {
    const terms = termsAt(point);
    return zeros.map((_, column) => terms.reduce((sum, term, i) => sum + term * rows[i][count + 3 + column], 0));
  };
}
