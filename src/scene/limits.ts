import { checkInteger, checkNonNegative, checkPositive, mustBe } from '../math/check.ts';
import type { Size } from './frame.ts';

/** Far above real use; past them, a mistake is refused before it takes all the memory or time. */
export const LIMITS = {
  /** Pixels along one side of a picture. */
  side: 16_384,
  fps: 1000,
  seconds: 1_000_000,
  /** Vertices of one shape. */
  vertices: 20_000_000,
  instances: 10_000_000,
  /** Groups within groups. */
  nesting: 500,
  /** Nodes on stage, counting each use of one. */
  nodes: 2_000_000,
  /** Films that run films. */
  runDepth: 100,
} as const;

export function checkSize(what: string, value: unknown): Size {
  if (!Array.isArray(value) || value.length !== 2)
    throw mustBe(what, 'a width and a height, such as [1280, 720]', value);
  return [
    checkInteger(`${what}: the width`, value[0], 1, LIMITS.side),
    checkInteger(`${what}: the height`, value[1], 1, LIMITS.side),
  ];
}

export function checkFps(what: string, value: unknown): number {
  if (checkPositive(what, value) > LIMITS.fps) throw mustBe(what, `at most ${LIMITS.fps}`, value);
  return value as number;
}

export function checkSeconds(what: string, value: unknown): number {
  if (checkNonNegative(what, value) > LIMITS.seconds) {
    throw mustBe(what, `at most ${LIMITS.seconds.toLocaleString('en')} seconds`, value);
  }
  return value as number;
}

/** The share of the time between two frames for which a shutter is open. */
export function checkShutter(what: string, value: unknown): number {
  if (typeof value === 'number' && value >= 0 && value <= 1) return value;
  throw mustBe(what, "a share of a frame's time, from 0 to 1, such as 0.5 for 180 degrees", value);
}
