// The value of an animation channel at a time, by glTF's three interpolations.
import { Quat } from '../../math/quat.ts';
import type { Channel } from './data.ts';

/** The last key at or before `t`, or the first. */
function keyBefore(times: Channel['times'], t: number): number {
  let [low, high] = [0, times.length];
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    // A key in single precision is reached at the time that it was rounded from.
    if (times[middle] <= t || times[middle] === Math.fround(t)) low = middle;
    else high = middle;
  }
  return low;
}

/** Files round their quaternions, and some hold one of no length. */
export function rotationOf([x, y, z, w]: readonly number[]): Quat {
  return x || y || z || w ? new Quat(x, y, z, w).normalized() : Quat.IDENTITY;
}

export function valueAt({ times, values, interpolation, property }: Channel, t: number): readonly number[] {
  const slots = interpolation === 'cubic' ? 3 : 1;
  const size = values.length / times.length / slots;
  const slot = (key: number, which = slots >> 1): number[] =>
    Array.from(values.subarray((key * slots + which) * size, (key * slots + which + 1) * size));
  const key = keyBefore(times, t);
  const from = slot(key);
  if (interpolation === 'step' || key === times.length - 1 || t <= times[key]) return from;
  const to = slot(key + 1);
  const span = times[key + 1] - times[key];
  const s = (t - times[key]) / span;
  if (interpolation === 'cubic') {
    const [leaving, arriving] = [slot(key, 2), slot(key + 1, 0)];
    const [blend, early, late] = [s * s * (3 - 2 * s), span * s * (1 - s) ** 2, span * s * s * (s - 1)];
    return from.map((start, i) => start + (to[i] - start) * blend + early * leaving[i] + late * arriving[i]);
  }
  if (property === 'rotation') return rotationOf(from).slerp(rotationOf(to), s).toJSON();
  return from.map((start, i) => start + (to[i] - start) * s);
}
