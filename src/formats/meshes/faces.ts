import { hasGaps, withoutGaps } from '../../geometry/gaps.ts';
import type { Positions } from '../../geometry/geometry.ts';
import { triangulate } from '../../geometry/polygons.ts';
import { Growing } from './growing.ts';

/** Makes a point with NaN or infinity in it a gap. */
export function markGaps<T extends Positions>(positions: T): T {
  for (let at = 0; at < positions.length; at += 3) {
    if (!Number.isFinite(positions[at] + positions[at + 1] + positions[at + 2])) positions.fill(Number.NaN, at, at + 3);
  }
  return positions;
}

/** Whether both halves of a quad face the same way when it is split from its first corner. Most do. */
function splitsWell(p: Positions, corners: Uint32Array, first: number): boolean {
  const a = 3 * corners[first];
  const b = 3 * corners[first + 1];
  const c = 3 * corners[first + 2];
  const d = 3 * corners[first + 3];
  let [diagonal, one, other, both] = [0, 0, 0, 0];
  for (let axis = 0; axis < 3; axis++) {
    const along = p[c + axis] - p[a + axis];
    diagonal += along * along;
    one += along * (p[b + axis] - p[a + axis]);
    other += along * (p[d + axis] - p[a + axis]);
    both += (p[b + axis] - p[a + axis]) * (p[d + axis] - p[a + axis]);
  }
  return one * other >= diagonal * both;
}

/** Gathers polygons corner by corner, and gives their triangles. */
export class Faces {
  readonly #corners = new Growing(Uint32Array);
  readonly #ends = new Growing(Uint32Array);

  get count(): number {
    return this.#ends.length;
  }

  corner(vertex: number): void {
    this.#corners.push(vertex);
  }

  endFace(): void {
    this.#ends.push(this.#corners.length);
  }

  /** `owners` says which face each triangle is of. Faces that touch a gap, or have under three corners, are left out. */
  triangles(positions: Positions): { indices: Uint32Array; owners: Uint32Array } {
    const [indices, owners] = [new Growing(Uint32Array), new Growing(Uint32Array)];
    const corners = this.#corners.values;
    const isHoled = hasGaps(positions);
    for (let face = 0, start = 0; face < this.count; start = this.#ends.values[face++]) {
      const size = this.#ends.values[face] - start;
      if (size < 3 || (isHoled && withoutGaps(corners.subarray(start, start + size), size, positions).length === 0))
        continue;
      if (size === 3 || (size === 4 && splitsWell(positions, corners, start))) {
        for (let i = start + 2; i < start + size; i++) {
          indices.push(corners[start]);
          indices.push(corners[i - 1]);
          indices.push(corners[i]);
        }
      } else {
        for (const vertex of triangulate([...corners.subarray(start, start + size)], positions)) indices.push(vertex);
      }
      while (3 * owners.length < indices.length) owners.push(face);
    }
    return { indices: indices.finish(), owners: owners.finish() };
  }
}
