// Left alone, a blend of two fields can grow an island from nothing, or shut a long gap all at once. Here the solid and
// the space around it are each held to spreading from where they already are, forwards in time and backwards.
import { clamp } from '../../math/scalar.ts';
import { arrivalsOf } from './front.ts';
import type { Lattice } from './lattice.ts';

/** How far a front may go in the whole of the blend, in the cube's units. */
const SPEED = 4;
/** The most time that is added at each end, for fronts that are still on their way. */
const MOST_OVERRUN = 0.25;

/** Samples at which a region arrives late. */
interface Holdup {
  /** 1 if they are kept out of the solid, and -1 if they are kept in it. */
  readonly sign: 1 | -1;
  readonly isBackwards: boolean;
  readonly samples: Uint32Array;
  readonly arrivals: Float32Array;
  /** Until then, they were in the region anyway. */
  readonly since: Float32Array;
}

/** When each sample enters the solid and when it leaves: the roots of (1 - s) a + s b - s (1 - s) swelling. */
function crossingsOf(a: Float32Array, b: Float32Array, swelling: Float32Array, { across }: Lattice): Float32Array[] {
  const [births, deaths] = [0, 1].map(() => new Float32Array(a.length).fill(Infinity));
  for (let k = 1; k < across - 1; k++) {
    for (let j = 1; j < across - 1; j++) {
      for (let at = (k * across + j) * across + 1, end = at + across - 2; at < end; at++) {
        const half = (a[at] - b[at] + swelling[at]) / (2 * swelling[at]);
        const square = half * half - a[at] / swelling[at];
        if (square <= 0 || (a[at] >= 0 && b[at] >= 0 && (half <= 0 || half >= 1))) continue;
        if (a[at] >= 0) births[at] = clamp(half - Math.sqrt(square), 0, 1);
        if (b[at] >= 0) deaths[at] = clamp(half + Math.sqrt(square), 0, 1);
      }
    }
  }
  return [births, deaths];
}

function reverse(times: Float32Array): void {
  for (let at = 0; at < times.length; at++) if (times[at] < Infinity) times[at] = 1 - times[at];
}

export class Pacing {
  readonly #cell: number;
  readonly #holdups: Holdup[] = [];
  /** The time that is added before the blend and after it. */
  readonly #overruns = [0, 0];

  constructor(a: Float32Array, b: Float32Array, swelling: Float32Array, lattice: Lattice) {
    this.#cell = lattice.cell;
    let [births, deaths] = crossingsOf(a, b, swelling, lattice);
    // The solid has the last word, since an island shows more than a bubble.
    for (const sign of [-1, 1] as const) {
      for (const isBackwards of [false, true]) {
        const [joins, leaves] = sign > 0 ? [births, deaths] : [deaths, births];
        const [start, end] = isBackwards ? [b, a] : [a, b];
        const arrivals = arrivalsOf({ start, sign, joins, leaves }, lattice, lattice.cell / SPEED);
        this.#hold({ sign, isBackwards }, { joins, leaves, arrivals, end });
        [births, deaths] = [deaths, births];
        for (const times of [births, deaths]) reverse(times);
      }
    }
  }

  /** Keeps the samples that arrive late, and puts their new times in `joins`. */
  #hold(
    { sign, isBackwards }: Pick<Holdup, 'sign' | 'isBackwards'>,
    { joins, leaves, arrivals, end }: Record<'joins' | 'leaves' | 'arrivals' | 'end', Float32Array>,
  ): void {
    const [samples, side]: [number[], number] = [[], isBackwards ? 0 : 1];
    for (let at = 0; at < joins.length; at++) {
      if (!(arrivals[at] > joins[at])) continue;
      if (sign * end[at] < 0) {
        // A piece that nothing leads to has to appear where it is.
        if (arrivals[at] === Infinity) continue;
        arrivals[at] = Math.min(arrivals[at], 1 + MOST_OVERRUN);
        this.#overruns[side] = Math.max(this.#overruns[side], arrivals[at] - 1);
      }
      samples.push(at);
    }
    const since = Float32Array.from(samples, (at) =>
      leaves[at] < joins[at] ? (leaves[at] + joins[at]) / 2 : -Infinity,
    );
    const late = Float32Array.from(samples, (at) => arrivals[at]);
    this.#holdups.push({ sign, isBackwards, samples: Uint32Array.from(samples), arrivals: late, since });
    for (const at of samples) {
      if (sign > 0 && arrivals[at] >= leaves[at]) joins[at] = leaves[at] = Infinity;
      else joins[at] = arrivals[at];
    }
  }

  /** The time that an amount stands for. The blend itself runs from 0 to 1. */
  timeOf(amount: number): number {
    // Time for a front to pass wholly beyond the last sample.
    const [before, after] = this.#overruns.map((overrun) => overrun + this.#cell / SPEED);
    return amount * (1 + before + after) - before;
  }

  /** Cuts the blend's values for that time off at each front. */
  apply(values: Float32Array, time: number): void {
    const cell = this.#cell;
    for (const { sign, isBackwards, samples, arrivals, since } of this.#holdups) {
      const now = isBackwards ? 1 - time : time;
      for (let i = 0; i < samples.length; i++) {
        const ahead = Math.min(cell, SPEED * (arrivals[i] - now));
        if (ahead > -cell && now > since[i]) values[samples[i]] = sign * Math.max(sign * values[samples[i]], ahead);
      }
    }
  }
}
