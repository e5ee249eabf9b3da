// When each sample of a lattice joins a region that may only spread from where it already is, and only so fast.
import type { Lattice } from './lattice.ts';

/** A region as it would be if nothing held it back. Times are above -1, and are Infinity for what never happens. */
export interface Region {
  /** Negative where the region is at the start, once multiplied by `sign`. */
  readonly start: Float32Array;
  readonly sign: 1 | -1;
  readonly joins: Float32Array;
  readonly leaves: Float32Array;
}

/**
 * No sample joins sooner than it would have, or than `delay` after a neighbour that is still there. Every step costs at
 * least `delay`, so within a bucket of that width the order does not matter (Dial's form of Dijkstra's search).
 */
export function arrivalsOf({ start, sign, joins, leaves }: Region, lattice: Lattice, delay: number): Float32Array {
  const { count, strides } = lattice;
  const steps = Int32Array.from(strides.flatMap((stride) => [stride, -stride]));
  const [arrivals, isDone] = [new Float32Array(count).fill(Infinity), new Uint8Array(count)];
  const buckets: number[][] = [];
  const offer = (at: number, time: number, until: number): void => {
    if (time > until + delay || !(Math.fround(time) < arrivals[at])) return;
    arrivals[at] = time;
    const bucket = Math.floor((time + 1) / delay);
    buckets[bucket] ??= [];
    buckets[bucket].push(at);
  };
  // What joins is never on the lattice's border, so all its neighbours exist.
  for (let at = 0; at < count; at++) {
    if (joins[at] === Infinity) continue;
    for (let k = 0; k < 6; k++) if (sign * start[at + steps[k]] < 0) offer(at, joins[at], leaves[at + steps[k]]);
  }
  for (let bucket = 0; bucket < buckets.length; bucket++) {
    for (const at of buckets[bucket] ?? []) {
      if (isDone[at]) continue;
      isDone[at] = 1;
      const until = leaves[at] > joins[at] ? leaves[at] : Infinity;
      for (let k = 0; k < 6; k++) {
        const next = at + steps[k];
        if (joins[next] < Infinity && !isDone[next]) offer(next, Math.max(joins[next], arrivals[at] + delay), until);
      }
    }
  }
  return arrivals;
}
