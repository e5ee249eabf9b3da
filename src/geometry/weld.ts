import type { Vec3 } from '../math/vec3.ts';
import type { Positions } from './geometry.ts';

/** The side of a hash cell, in tolerances: wide enough that few points lie near a wall and look beyond it. */
const CELL = 32;
/** Keeps the walls off round coordinates, where points crowd. */
const OFFSET = 0.3819660112501051;

function hash(x: number, y: number, z: number): number {
  const mixed = Math.imul(x | 0, 0x9e3779b1) ^ Math.imul(y | 0, 0x85ebca77) ^ Math.imul(z | 0, 0xc2b2ae3d);
  return mixed ^ (mixed >>> 15);
}

/** Finds points by their cells. Its methods take one point each, so that they are compiled once and early. */
class Welder {
  private readonly points: Positions;
  private readonly tolerance: Float64Array;
  private readonly heads: Int32Array;
  private readonly next: Int32Array;

  constructor(points: Positions, tolerance: Vec3) {
    this.points = points;
    this.tolerance = Float64Array.from(tolerance);
    this.next = new Int32Array(points.length / 3);
    this.heads = new Int32Array(2 ** Math.ceil(Math.log2(2 * this.next.length + 1))).fill(-1);
  }

  /** An earlier point at the same place, or else this one, which is then kept. */
  add(point: number): number {
    const { points, tolerance, heads } = this;
    const x = points[3 * point] / (CELL * tolerance[0]) + OFFSET;
    const y = points[3 * point + 1] / (CELL * tolerance[1]) + OFFSET;
    const z = points[3 * point + 2] / (CELL * tolerance[2]) + OFFSET;
    if (!Number.isFinite(x + y + z)) return point;
    for (let i = Math.floor(x - 1 / CELL); i <= x + 1 / CELL; i++) {
      for (let j = Math.floor(y - 1 / CELL); j <= y + 1 / CELL; j++) {
        for (let k = Math.floor(z - 1 / CELL); k <= z + 1 / CELL; k++) {
          const found = this.search(heads[hash(i, j, k) & (heads.length - 1)], point);
          if (found >= 0) return found;
        }
      }
    }
    const slot = hash(Math.floor(x), Math.floor(y), Math.floor(z)) & (heads.length - 1);
    this.next[point] = heads[slot];
    heads[slot] = point;
    return point;
  }

  private search(first: number, point: number): number {
    const { points, tolerance, next } = this;
    for (let other = first; other >= 0; other = next[other]) {
      let axis = 0;
      while (axis < 3 && Math.abs(points[3 * other + axis] - points[3 * point + axis]) <= tolerance[axis]) axis++;
      if (axis === 3) return other;
    }
    return -1;
  }
}

/** For each of some packed points, the index of an earlier one that is within `tolerance` on every axis, or its own. */
export function weld(points: Positions, tolerance: Vec3): Uint32Array {
  const welder = new Welder(points, tolerance);
  return new Uint32Array(points.length / 3).map((_, point) => welder.add(point));
}
