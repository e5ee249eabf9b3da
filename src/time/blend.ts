import { mix } from '../math/scalar.ts';
import { typeOf } from './value-types.ts';
import { advance, areDiscrete, difference, type Fields, haveSameShape, mapParts, scaled, tagged } from './values.ts';

function blendAny(a: unknown, b: unknown, amount: number): unknown {
  if (typeof a === 'number' && typeof b === 'number') return mix(a, b, amount);
  if (haveSameShape(a, b)) return mapParts(a, (part, key) => blendAny(part, (b as Fields)[key], amount));
  if (areDiscrete(a, b)) return amount < 1 ? a : b;
  const [from, to] = [tagged(a), tagged(b)];
  const own = typeOf(from)?.blend?.(from, to, amount);
  return own ?? (amount === 1 ? to : advance(from, scaled(difference(from, to), amount)));
}

/** From `a` at 0 to `b` at 1, each kind of value in its own way. Words and booleans change at the end. */
export function blend<T>(a: T, b: T, amount: number): T {
  return blendAny(a, b, amount) as T;
}
