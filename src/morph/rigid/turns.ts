// How each triangle turns between two poses of a mesh.
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Lists } from '../surfaces/topology.ts';

/** Axes that follow a triangle, and its corners in them, about its middle. There are none if it has no area. */
function layOut(points: ArrayLike<number>, corners: Uint32Array): { axes: mat.Mat4; flat: vec.Vec2[] } | undefined {
  const [a, b, c] = [...corners].map((vertex) => vec.read(points, vertex));
  const normal = vec.cross(vec.sub(b, a), vec.sub(c, a));
  if (!(vec.length(normal) > 1e-9 * vec.distance(a, b) * vec.distance(a, c))) return undefined;
  const [x, z] = [vec.normalize(vec.sub(b, a)), vec.normalize(normal)];
  const [y, middle] = [vec.cross(z, x), vec.scale(vec.add(a, vec.add(b, c)), 1 / 3)];
  const flat = [a, b, c].map(
    (point): vec.Vec2 => [vec.dot(vec.sub(point, middle), x), vec.dot(vec.sub(point, middle), y)],
  );
  return { axes: mat.fromAxes(x, y, z), flat };
}

/** The rotation that best takes one triangle to another, as a quaternion. */
function turnOf(from: ArrayLike<number>, to: ArrayLike<number>, corners: Uint32Array): number[] | undefined {
  const [before, after] = [layOut(from, corners), layOut(to, corners)];
  if (!before || !after) return undefined;
  let [cosine, sine] = [0, 0];
  for (const [i, [x, y]] of before.flat.entries()) {
    cosine += x * after.flat[i][0] + y * after.flat[i][1];
    sine += x * after.flat[i][1] - y * after.flat[i][0];
  }
  const spin = mat.fromAxes(vec.normalize([cosine, sine, 0]), vec.normalize([-sine, cosine, 0]), vec.Z);
  const { x, y, z, w } = mat.decompose(
    [after.axes, spin, mat.invert(before.axes) as mat.Mat4].reduce(mat.multiply),
  ).rotation;
  return [x, y, z, w];
}

/**
 * For each triangle, the axis of its turn, as long as the angle. Neighbours go the same way round, starting from the
 * triangle that turns least, so that a limb can bend by more than half a turn without tearing.
 */
export function turnsBetween(
  from: ArrayLike<number>,
  to: ArrayLike<number>,
  corners: Uint32Array,
  byVertex: Lists,
): Float64Array {
  const count = corners.length / 3;
  const quats = Array.from({ length: count }, (_, i) => turnOf(from, to, corners.subarray(3 * i, 3 * i + 3)));
  const [turns, isSettled] = [new Float64Array(3 * count), new Uint8Array(count)];
  const settle = (triangle: number, like: readonly number[]): void => {
    const own = quats[triangle] ?? like;
    const sign = own.reduce((sum, value, k) => sum + value * like[k], 0) < 0 ? -1 : 1;
    const [x, y, z, w] = own.map((value) => sign * value);
    const sine = Math.hypot(x, y, z);
    quats[triangle] = [x, y, z, w];
    isSettled[triangle] = 1;
    if (sine > 0) vec.write(turns, triangle, vec.scale([x, y, z], (2 * Math.atan2(sine, w)) / sine));
  };
  const stillness = quats.map((quat) => Math.abs(quat?.[3] ?? 0));
  for (const seed of [...quats.keys()].sort((a, b) => stillness[b] - stillness[a])) {
    if (isSettled[seed]) continue;
    settle(seed, [0, 0, 0, 1]);
    const queue = [seed];
    for (const triangle of queue) {
      for (const vertex of corners.subarray(3 * triangle, 3 * triangle + 3)) {
        for (const corner of byVertex.entries.subarray(byVertex.starts[vertex], byVertex.starts[vertex + 1])) {
          const other = Math.floor(corner / 3);
          if (isSettled[other]) continue;
          settle(other, quats[triangle] as number[]);
          queue.push(other);
        }
      }
    }
  }
  return turns;
}

/** Turns `count` packed vectors, from the one at `first`, by one of some packed turns, times `factor`. */
export function turn(
  vectors: Float64Array,
  first: number,
  count: number,
  turns: Float64Array,
  which: number,
  factor: number,
): void {
  const x = turns[3 * which];
  const y = turns[3 * which + 1];
  const z = turns[3 * which + 2];
  const length = Math.sqrt(x * x + y * y + z * z);
  if (length < 1e-12) return;
  const cosine = Math.cos(factor * length);
  const sine = Math.sin(factor * length) / length;
  for (let at = 3 * first; at < 3 * (first + count); at += 3) {
    const a = vectors[at];
    const b = vectors[at + 1];
    const c = vectors[at + 2];
    const along = ((1 - cosine) * (x * a + y * b + z * c)) / (length * length);
    vectors[at] = cosine * a + sine * (y * c - z * b) + along * x;
    vectors[at + 1] = cosine * b + sine * (z * a - x * c) + along * y;
    vectors[at + 2] = cosine * c + sine * (x * b - y * a) + along * z;
  }
}
