// A room passes on only what every page can take. Pages check their own inputs too, so as never to be dropped for one.
import { mustBe } from '../../math/check.ts';
import { checkInput } from '../../scene/input/check-input.ts';
import type { Input } from '../../scene/input/input.ts';
import { ROOM_LIMITS } from './messages.ts';

/** A pointer's value holds a hit, which holds a point. */
const DEEPEST = 3;

function isPlain(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return typeof value !== 'number' || Number.isFinite(value);
  return depth > 0 && Object.values(value).every((part) => isPlain(part, depth - 1));
}

/** Throws unless an input is sound, small, and the same after JSON. */
export function checkSharedInput(given: unknown): Input {
  const input = checkInput('An input', given);
  if (isPlain(input.value, DEEPEST) && JSON.stringify(input.value).length <= ROOM_LIMITS.value) return input;
  throw mustBe('An input: value', `plain data of at most ${ROOM_LIMITS.value >> 10} kB`, typeof input.value);
}
