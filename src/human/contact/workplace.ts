// What a person can bump into, or have in the way of their sight.
import { localBounds, matrixOfInstance } from '../../geometry/extent.ts';
import type { Mesh, Solid } from '../../geometry/geometry.ts';
import { meshOfSolid } from '../../geometry/solid.ts';
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Item } from '../../scene/frame.ts';
import { isSame } from '../../time/reuse.ts';
import { distanceToBox, meetsBox, TriangleTree } from './triangles.ts';

/** Solids are divided into 96 steps around. */
const SOLID_PIXELS = 300;
/** Askew, so that they miss the edges of things that are square to the axes. */
const PROBES: readonly Vec3[] = [
  [0.137, 0.982, 0.129],
  [-0.829, -0.471, 0.301],
  [0.563, -0.419, -0.712],
];

/** One surface of a workplace, where it is now. */
export class Obstacle {
  /** That of its item. */
  readonly id: string;
  readonly name: string;
  readonly bounds: Bounds;
  readonly geometry: Mesh | Solid;
  readonly matrix: Mat4;
  #tree: TriangleTree | undefined;

  constructor(id: string, name: string, geometry: Mesh | Solid, matrix: Mat4) {
    this.id = id;
    this.name = name;
    this.geometry = geometry;
    this.matrix = matrix;
    this.bounds = box.transform(localBounds(geometry), matrix);
  }

  /** Whether it is this very surface in this very place. */
  is(name: string, geometry: Mesh | Solid, matrix: Mat4): boolean {
    return name === this.name && geometry === this.geometry && isSame(matrix, this.matrix);
  }

  get tree(): TriangleTree {
    if (this.#tree) return this.#tree;
    const mesh = this.geometry.kind === 'solid' ? meshOfSolid(this.geometry, SOLID_PIXELS) : this.geometry;
    const positions = new Float64Array(mesh.positions.length);
    for (let i = 0; i < positions.length / 3; i++)
      vec.write(positions, i, mat.transformPoint(this.matrix, vec.read(mesh.positions, i)));
    this.#tree = new TriangleTree(positions, mesh.indices);
    return this.#tree;
  }

  /** How far a ball is sunk in, and the nearest point of the surface; nothing if it is clear. */
  press(centre: Vec3, radius: number): { readonly depth: number; readonly point: Vec3 } | undefined {
    const gap = distanceToBox(this.bounds, centre);
    if (gap >= radius) return undefined;
    const isInside = gap === 0 && this.#holds(centre);
    const point = this.tree.nearest(centre, isInside ? Infinity : radius);
    return point && { depth: radius + (isInside ? 1 : -1) * vec.distance(centre, point), point };
  }

  /** A point is inside if every way out leaves more surfaces than it enters. An open shell has no inside. */
  #holds(point: Vec3): boolean {
    const reach = 2 * box.diagonal(this.bounds);
    return PROBES.every((probe) => {
      const crossings = this.tree.crossings(point, vec.scale(probe, reach));
      return crossings.reduce((sum, { isLeaving }) => sum + (isLeaving ? 1 : -1), 0) !== 0;
    });
  }
}

/** Where a straight line first meets something. */
export interface Hit {
  /** The path of the nearest named node. */
  readonly name: string;
  readonly point: Vec3;
}

/** The surfaces among some items of a Frame, ready to be asked about. */
export class Workplace {
  /** @internal */
  readonly obstacles: readonly Obstacle[];
  readonly #byId = new Map<string, Obstacle>();

  constructor(items: readonly Item[]);
  /** @internal What has not moved since `earlier` is taken over from it. */
  constructor(items: readonly Item[], earlier: Workplace | undefined);
  constructor(items: readonly Item[], earlier?: Workplace) {
    for (const { id, name = 'workplace', geometry, matrix, instances, billboard, material } of items) {
      if (billboard || material.shadowOnly || (geometry.kind !== 'mesh' && geometry.kind !== 'solid')) continue;
      for (let copy = 0; copy < (instances?.count ?? 1); copy++) {
        const placing = instances ? mat.multiply(matrix, matrixOfInstance(instances, copy)) : matrix;
        const key = `${id} ${copy}`;
        const known = earlier === undefined ? undefined : earlier.#byId.get(key);
        this.#byId.set(key, known?.is(name, geometry, placing) ? known : new Obstacle(id, name, geometry, placing));
      }
    }
    this.obstacles = [...this.#byId.values()].filter(({ bounds }) => !box.isEmpty(bounds));
  }

  /** The first thing on the way from one point to another. */
  cast(from: Vec3, to: Vec3): Hit | undefined {
    const along = vec.sub(to, from);
    let [first, hit]: [number, Hit | undefined] = [Infinity, undefined];
    for (const obstacle of this.obstacles) {
      if (!meetsBox(obstacle.bounds, from, along)) continue;
      for (const { share } of obstacle.tree.crossings(from, along))
        if (share < first) [first, hit] = [share, { name: obstacle.name, point: vec.addScaled(from, along, share) }];
    }
    return hit;
  }
}
