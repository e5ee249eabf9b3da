// A lattice cannot hold a mesh's creases or its texture. So near each end the mesh itself is shown, and eases onto the
// field's surface before that takes over.

import type { Mesh } from '../../geometry/geometry.ts';
import { smoothNormals, unitVectors } from '../../geometry/normals.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Material } from '../../scene/frame.ts';
import type { Part } from '../method.ts';
import { extended } from '../surfaces/refine.ts';
import { materialOfPart, Skin } from '../surfaces/skin.ts';
import { type Surface, snap, type Triangles, type Vertices } from '../surfaces/surface.ts';
import { THICKNESS } from './distance.ts';
import type { Lattice } from './lattice.ts';

/** In cells: a vertex that must go further than this is buried. It comes up to just under the surface. */
const [FURTHEST, UNDER] = [2.5, 0.5];
/** In cells: what ends up deeper than this would be seen to vanish, if the surface were taken away. */
const DEEPEST = 0.8;
/** In cells: what starts deeper than this is hidden, since the surface itself lies at THICKNESS. */
const HIDDEN = 1.2;
const MOST_RISES = 12;

/** A side as a lattice holds it. */
export interface Sampled {
  readonly lattice: Lattice;
  /** Zero on the surface that takes over. */
  readonly values: Float32Array;
  readonly paint?: Uint8Array;
}

export class Handover {
  readonly #paint: Uint8Array | undefined;
  readonly #lattice: Lattice;
  readonly #values: Float32Array;
  readonly #mesh: Triangles;
  /** For each vertex, the way out, which is the same on both sides of a crease. */
  readonly #outward: Float32Array;
  /** Buried faces can only leave by tearing, so a closed mesh keeps them where they are. */
  readonly #mayTear: boolean;
  readonly #landings: Vec3[] = [];
  readonly #skins: readonly { readonly owner: number; readonly skin: Skin }[];

  /** `mesh` is the surface diced. */
  constructor(
    part: Part,
    surface: Surface,
    mesh: Triangles & { parents: number[] },
    { lattice, values, paint }: Sampled,
  ) {
    const { positions, indices, welded } = surface;
    const outward = Float64Array.from(
      smoothNormals(
        positions,
        indices.map((vertex) => welded[vertex]),
      ),
    );
    snap(outward, welded);
    this.#outward = unitVectors(extended(outward, 3, mesh.parents));
    this.#lattice = lattice;
    this.#values = values;
    this.#paint = paint;
    this.#mesh = mesh;
    this.#mayTear = !surface.isClosed;
    const corners = part.items.map((): number[] => []);
    const isSolid = surface.isClosed && surface.isManifold;
    for (const [triangle, owner] of mesh.owners.entries()) {
      const [a, b, c] = mesh.indices.subarray(3 * triangle, 3 * triangle + 3);
      const { opacity, oneSided } = part.items[owner].material;
      // A sheet becomes a slab, so it needs a back as well. Odd numbers stand for the backs of vertices.
      const hasBack = !isSolid && opacity === 1 && !oneSided && this.#isOpenBehind(a) && this.#isOpenBehind(b);
      corners[owner].push(2 * a, 2 * b, 2 * c, ...(hasBack ? [2 * a + 1, 2 * c + 1, 2 * b + 1] : []));
    }
    this.#skins = corners.flatMap((own, owner) =>
      own.length > 0 ? { owner, skin: this.#skinOf(own, part, owner) } : [],
    );
  }

  #valueAt([x, y, z]: Vec3): number {
    return this.#lattice.sample(this.#values, x, y, z);
  }

  #isOpenBehind(vertex: number): boolean {
    const behind = vec.addScaled(
      vec.read(this.#mesh.positions, vertex),
      vec.read(this.#outward, vertex),
      -2 * this.#lattice.cell,
    );
    return this.#valueAt(behind) > 0;
  }

  #slopeAt(point: Vec3): Vec3 {
    const { cell } = this.#lattice;
    const along = (axis: Vec3): number =>
      this.#valueAt(vec.addScaled(point, axis, cell)) - this.#valueAt(vec.addScaled(point, axis, -cell));
    return vec.scale([along(vec.X), along(vec.Y), along(vec.Z)], 0.5 / cell);
  }

  /** Where a vertex goes to. `key` is twice its number, and one more for its back. */
  #landing(key: number): Vec3 {
    if (this.#landings[key]) return this.#landings[key];
    const { cell } = this.#lattice;
    const outward = vec.scale(vec.read(this.#outward, key >> 1), key & 1 ? -1 : 1);
    let point = vec.addScaled(vec.read(this.#mesh.positions, key >> 1), outward, THICKNESS * cell);
    for (let step = 0; step < 2; step++) {
      const [slope, value] = [this.#slopeAt(point), this.#valueAt(point)];
      if (Math.abs(value) > FURTHEST * cell) break;
      point = vec.addScaled(point, slope, -value / Math.max(0.5, vec.dot(slope, slope)));
    }
    for (let step = 0; step < MOST_RISES && this.#mayTear && this.#isDeep(point); step++) {
      const up = vec.normalize(vec.addScaled(this.#slopeAt(point), outward, 0.05));
      point = vec.addScaled(point, up, -this.#valueAt(point) - UNDER * cell);
    }
    this.#landings[key] = point;
    return point;
  }

  #isDeep(point: Vec3, cells = DEEPEST): boolean {
    return this.#valueAt(point) < -cells * this.#lattice.cell;
  }

  /** A hidden triangle that would be stretched across the inside follows its first corner instead, and shrinks to nothing. */
  #isTorn(keys: readonly number[]): boolean {
    if (!this.#mayTear) return false;
    const isSunk = ([a, b, c]: readonly Vec3[], cells?: number): boolean =>
      [vec.mix(a, b, 0.5), vec.mix(b, c, 0.5), vec.mix(c, a, 0.5)].some((middle) => this.#isDeep(middle, cells));
    return (
      isSunk(keys.map((key) => this.#landing(key))) &&
      isSunk(
        keys.map((key) => vec.read(this.#mesh.positions, key >> 1)),
        HIDDEN,
      )
    );
  }

  #skinOf(corners: readonly number[], { items }: Part, owner: number): Skin {
    const [used, goals, numbers]: number[][] = [[], [], []];
    const indices = new Uint32Array(corners.length);
    const added = (key: number, goal: number): number => {
      goals.push(goal);
      return used.push(key) - 1;
    };
    for (let at = 0; at < corners.length; at += 3) {
      const keys = corners.slice(at, at + 3);
      const isTorn = this.#isTorn(keys);
      for (const [k, key] of keys.entries()) {
        if (!isTorn) numbers[key] ??= added(key, key);
        indices[at + k] = isTorn ? added(key, keys[0]) : numbers[key];
      }
    }
    const picked = (values: ArrayLike<number>, width: number): Float64Array =>
      new Float64Array(width * used.length).map(
        (_, at) => values[width * (used[Math.floor(at / width)] >> 1) + (at % width)],
      );
    const mesh = this.#mesh;
    const start: Vertices = {
      positions: picked(mesh.positions, 3),
      normals: unitVectors(picked(mesh.normals, 3).map((value, at) => (used[Math.floor(at / 3)] & 1 ? -value : value))),
      colors: mesh.colors && Float32Array.from(picked(mesh.colors, 3)),
      uvs: mesh.uvs && Float32Array.from(picked(mesh.uvs, 2)),
    };
    const end = {
      ...start,
      positions: start.positions.slice(),
      normals: start.normals.slice(),
      colors: start.colors?.slice(),
    };
    const { texture } = items[owner].material;
    const paint = texture ? undefined : this.#paint;
    for (const [index, goal] of goals.entries()) {
      const point = this.#landing(goal);
      const slope = this.#slopeAt(point);
      vec.write(end.positions, index, point);
      // The walls of a narrow hole come up to close it, and must then look like the surface around them.
      if (vec.length(slope) > 0.1) vec.write(end.normals, index, vec.normalize(slope));
      for (let k = 0; paint && end.colors && k < 3; k++)
        end.colors[3 * index + k] = (this.#lattice.sample(paint, ...point, 3, k) / 255) ** 2;
    }
    return new Skin(indices, [start, end], [texture, texture]);
  }

  /** The part's own surfaces, `done` of the way to the field's. Each takes on the material of the first as it goes. */
  at(part: Part, done: number): { geometry: Mesh; material: Material }[] {
    return this.#skins.map(({ owner, skin }) => {
      const own = materialOfPart(part, owner);
      return skin.at(
        [own, { ...materialOfPart(part), texture: own.texture }],
        [1 - done, done],
        own.texture ? 1 - done : 1,
      );
    });
  }
}
