import { expect } from 'vitest';
import { hostOf } from '../fuzz/target.ts';

/** Goes just past a limit, given the page's figure. */
export type Excess = (most: number) => unknown;

/** For a limit that takes too long to reach: the code's own figure is held against the page's, and then lowered. */
export interface Lowered {
  readonly limits: Record<string, number>;
  readonly key: string;
  /** How many of the code's units the page's is. */
  readonly unit: number;
  /** What it is lowered to, in the page's units. */
  readonly low: number;
  readonly excess: Excess;
}

/** By the words of each row in docs/limits.md. */
export type Excesses = Readonly<Record<string, Excess | Lowered>>;

export const lowered = (limits: object, key: string, excess: Excess, unit = 1, low = 57): Lowered => ({
  limits: limits as Lowered['limits'],
  key,
  unit,
  low,
  excess,
});

/** Runs a case with its limit as the page gives it, or lowered. */
export async function within(
  limit: Excess | Lowered,
  most: number,
  work: (excess: Excess, most: number) => Promise<void>,
) {
  if (typeof limit === 'function') return work(limit, most);
  const { limits, key, unit, low, excess } = limit;
  expect(limits[key]).toBe(most * unit);
  limits[key] = low * unit;
  try {
    await work(excess, low);
  } finally {
    limits[key] = most * unit;
  }
}

export const listOf = <T>(count: number, item: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => item(i));
export const textOf = (count: number, line: (index: number) => string): string => listOf(count, line).join('\n');

export const folderOf = (files: Record<string, string | Uint8Array>) =>
  hostOf(new Map(Object.entries(files).map(([name, it]) => [name, typeof it === 'string' ? Buffer.from(it) : it])));
