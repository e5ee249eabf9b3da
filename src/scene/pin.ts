import type { Bounds } from '../math/bounds.ts';
import { checkChoice, checkRange } from '../math/check.ts';
import { mix } from '../math/scalar.ts';
import type { Vec2 } from '../math/vec3.ts';
import type { Size } from './frame.ts';

const PLACES = {
  'top-left': [0, 0],
  top: [0.5, 0],
  'top-right': [1, 0],
  left: [0, 0.5],
  center: [0.5, 0.5],
  right: [1, 0.5],
  'bottom-left': [0, 1],
  bottom: [0.5, 1],
  'bottom-right': [1, 1],
} as const;

/** A place on the screen: by name, or from `[0, 0]` at the top left to `[1, 1]` at the bottom right. */
export type Pin = keyof typeof PLACES | Vec2;

export function checkPin(what: string, value: unknown): Vec2 {
  if (Array.isArray(value)) return checkRange(what, value);
  return PLACES[
    checkChoice(what, value === 'centre' ? 'center' : value, Object.keys(PLACES) as (keyof typeof PLACES)[])
  ];
}

/** The pixels in one unit of something pinned. */
export function screenUnit(size: Size): number {
  return size[1] / 10;
}

/** The shift that takes a box, in pixels from the screen's centre, to its place inside the screen's margin. */
export function shiftToPlace([min, max]: Bounds, [across, down]: Vec2, size: Size): Vec2 {
  const margin = 0.04 * Math.min(...size);
  const [right, top] = [size[0] / 2 - margin, size[1] / 2 - margin];
  return [mix(-right - min[0], right - max[0], across), mix(top - max[1], -top - min[1], down)];
}
