import type { Vec3 } from '../../../math/vec3.ts';

/** The side of a hash cell, in tolerances: wide enough that few points lie near a wall and look beyond it. */
const CELL = 32;
/** Keeps the walls off round coordinates, where points crowd. */
const OFFSET = 0.3819660112501051;

function hash(x: number, y: number, z: number): number {
  const mixed = Math.imul(x | 0, 0x9e3779b1) ^ Math.imul(y | 0, 0x85ebca77) ^ Math.imul(z | 0, 0xc2b2ae3d);
  return mixed ^ (mixed >>> 15);
}

/** For each of some packed points, the index of an earlier one that is within `tolerance` on every axis, or its own. */
export function weld(points: ArrayLike<number>, tolerance: Vec3): Uint32Array {
  const count = points.length / 3;
  const mask = 2 ** Math.ceil(Math.log2(2 * count + 1)) - 1;
  const heads = new Int32Array(mask + 1).fill(-1);
  const next = new Int32Array(count);
  const welded = new Uint32Array(count);
  const [tx, ty, tz] = tolerance;
  const reach = 1 / CELL;

  const search = (slot: number, at: number): number => {
    for (let other = heads[slot & mask]; other >= 0; other = next[other]) {
      const isNear =
        Math.abs(points[3 * other] - points[at]) <= tx &&
        Math.abs(points[3 * other + 1] - points[at + 1]) <= ty &&
        Math.abs(points[3 * other + 2] - points[at + 2]) <= tz;
      if (isNear) return other;
    }
    return -1;
  };

  for (let point = 0; point < count; point++) {
    const x = points[3 * point] / (CELL * tx) + OFFSET;
    const y = points[3 * point + 1] / (CELL * ty) + OFFSET;
    const z = points[3 * point + 2] / (CELL * tz) + OFFSET;
    welded[point] = point;
    if (!Number.isFinite(x + y + z)) continue;
    let found = -1;
    for (let i = Math.floor(x - reach); i <= x + reach && found < 0; i++) {
      for (let j = Math.floor(y - reach); j <= y + reach && found < 0; j++) {
        for (let k = Math.floor(z - reach); k <= z + reach && found < 0; k++) found = search(hash(i, j, k), 3 * point);
      }
    }
    if (found >= 0) {
      welded[point] = found;
    } else {
      const slot = hash(Math.floor(x), Math.floor(y), Math.floor(z)) & mask;
      next[point] = heads[slot];
      heads[slot] = point;
    }
  }
  return welded;
}
