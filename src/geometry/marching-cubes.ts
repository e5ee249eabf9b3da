import type { Bounds } from '../math/bounds.ts';
import { mix } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import { trianglesOfCube } from './cube-cases.ts';
import type { Mesh } from './geometry.ts';
import { unitVectors } from './normals.ts';

/** Samples of a field on an even lattice, of which the first and the last lie at the corners of `bounds`. */
export interface Volume {
  /** X changes fastest, then Y. NaN is a gap. */
  readonly values: ArrayLike<number>;
  /** Samples along each axis: two or more. */
  readonly counts: Vec3;
  readonly bounds: Bounds;
}

/** The vertices where a surface crosses the edges of a lattice, each made once. */
class Crossings {
  readonly positions: number[] = [];
  readonly gradients: number[] = [];
  readonly #volume: Volume;
  readonly #level: number;
  readonly #strides: readonly number[];
  readonly #spacing: readonly number[];
  /** For each edge of two layers of the lattice, its vertex plus one. */
  readonly #known: Uint32Array;

  constructor(volume: Volume, level: number) {
    const { counts, bounds } = volume;
    this.#volume = volume;
    this.#level = level;
    this.#strides = [1, counts[0], counts[0] * counts[1]];
    this.#spacing = counts.map((count, axis) => (bounds[1][axis] - bounds[0][axis]) / (count - 1));
    this.#known = new Uint32Array(6 * this.#strides[2]);
  }

  /** Gives a layer the room of the one two below it. */
  beginLayer(k: number): void {
    const size = 3 * this.#strides[2];
    this.#known.fill(0, (k & 1) * size, ((k & 1) + 1) * size);
  }

  /** The vertex on the edge that runs from a sample along an axis. */
  at(i: number, j: number, k: number, axis: number): number {
    const inLayer = i + j * this.#strides[1];
    const slot = 3 * (inLayer + (k & 1) * this.#strides[2]) + axis;
    if (this.#known[slot] === 0) {
      this.#add([i, j, k], inLayer + k * this.#strides[2], axis);
      this.#known[slot] = this.positions.length / 3;
    }
    return this.#known[slot] - 1;
  }

  #add(place: Vec3, from: number, axis: number): void {
    const { values, bounds } = this.#volume;
    const to = from + this.#strides[axis];
    const share = (this.#level - values[from]) / (values[to] - values[from]);
    // Only an infinite first sample gives NaN, and it pushes the crossing to the other end.
    const amount = Number.isNaN(share) ? 1 : share;
    for (let along = 0; along < 3; along++) {
      const step = along === axis ? 1 : 0;
      this.positions.push(bounds[0][along] + (place[along] + step * amount) * this.#spacing[along]);
      const slope = mix(this.#slope(from, place[along], along), this.#slope(to, place[along] + step, along), amount);
      this.gradients.push(slope / this.#spacing[along]);
    }
  }

  /** A central difference, or a one-sided one at the border and beside a gap. */
  #slope(sample: number, place: number, axis: number): number {
    const { values, counts } = this.#volume;
    const stride = this.#strides[axis];
    const before = place > 0 && Number.isFinite(values[sample - stride]) ? 1 : 0;
    const after = place < counts[axis] - 1 && Number.isFinite(values[sample + stride]) ? 1 : 0;
    return (values[sample + after * stride] - values[sample - before * stride]) / (before + after) || 0;
  }
}

const GAP = 2;

/** For each sample, 1 inside, 0 outside, or `GAP`. */
function sidesOf(values: ArrayLike<number>, level: number): Uint8Array {
  const sides = new Uint8Array(values.length);
  for (let i = 0; i < sides.length; i++) sides[i] = values[i] < level ? 1 : values[i] >= level ? 0 : GAP;
  return sides;
}

function isBorderOutside(sides: Uint8Array, [nx, ny, nz]: Vec3): boolean {
  for (let k = 0, row = 0; k < nz; k++) {
    for (let j = 0; j < ny; j++, row += nx) {
      const isOuterRow = j === 0 || k === 0 || j === ny - 1 || k === nz - 1;
      for (let i = 0; i < nx; i += isOuterRow ? 1 : nx - 1) if (sides[row + i] !== 0) return false;
    }
  }
  return true;
}

/**
 * The surface on which a field equals `level`. Lower values are inside, as in a signed distance. Vertices are shared,
 * normals follow the field's gradient, and the mesh is watertight but at the border of the lattice and at gaps.
 */
export function marchingCubes(volume: Volume, level = 0): Mesh {
  const [nx, ny, nz] = volume.counts;
  const layer = nx * ny;
  const sides = sidesOf(volume.values, level);
  const crossings = new Crossings(volume, level);
  const indices: number[] = [];
  // The four samples at one x, as the even corners' bits. A gap lands on an odd bit.
  const face = (at: number): number =>
    sides[at] | (sides[at + nx] << 2) | (sides[at + layer] << 4) | (sides[at + layer + nx] << 6);
  for (let k = 0; k < nz - 1; k++) {
    crossings.beginLayer(k + 1);
    for (let j = 0; j < ny - 1; j++) {
      const row = k * layer + j * nx;
      for (let i = 0, left = face(row), right = 0; i < nx - 1; i++, left = right) {
        right = face(row + i + 1);
        const inside = left | (right << 1);
        if (inside === 0 || inside === 255 || ((left | right) & 0b10101010) !== 0) continue;
        for (const edge of trianglesOfCube(inside)) {
          const corner = (edge / 3) | 0;
          indices.push(crossings.at(i + (corner & 1), j + ((corner >> 1) & 1), k + (corner >> 2), edge % 3));
        }
      }
    }
  }
  return {
    kind: 'mesh',
    positions: new Float64Array(crossings.positions),
    indices: new Uint32Array(indices),
    normals: unitVectors(crossings.gradients),
    closed: isBorderOutside(sides, volume.counts) && !sides.includes(GAP),
  };
}
