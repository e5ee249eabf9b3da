import type { Accessor } from '@gltf-transform/core';
import { byIdentity } from '../../../geometry/memo.ts';

/** What each normalised type of component holds for 1. */
const FULL_SCALE: Readonly<Record<number, number>> = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535 };

/** An accessor's numbers, with normalised integers as fractions. Those that are floats already are not copied. */
export const floatsOf: (accessor: Accessor) => Float32Array = byIdentity((accessor) => {
  const array = accessor.getArray() ?? new Float32Array();
  if (array instanceof Float32Array) return array;
  const floats = new Float32Array(array);
  const full = accessor.getNormalized() && FULL_SCALE[accessor.getComponentType()];
  return full ? floats.map((value) => Math.max(-1, value / full)) : floats;
});

/** The chosen components of some elements of a packed array. An element of -1 gives NaN, which is a gap. */
export function gathered(
  packed: ArrayLike<number>,
  size: number,
  elements: ArrayLike<number>,
  components: readonly number[],
): Float32Array {
  const result = new Float32Array(elements.length * components.length);
  for (let i = 0, to = 0; i < elements.length; i++) {
    for (const component of components)
      result[to++] = elements[i] < 0 ? Number.NaN : packed[elements[i] * size + component];
  }
  return result;
}

/** 0, 1, 2 and so on. */
export const inTurn = (count: number): Uint32Array => new Uint32Array(count).map((_, i) => i);
