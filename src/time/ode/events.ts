// Events are found on a step's dense output. One that comes ever sooner, as a ball's bounces do, would never let time
// pass their limit. From there the state rests against the event: each step is put back on it, with no rebound.
import type { Rates } from './rates.ts';
import type { Span } from './span.ts';
import type { SystemEvent } from './system.ts';

const [IDLE, ARMED, RESTING] = [0, 1, 2];
const SAMPLES = 8;
const MOST_HALVINGS = 80;
/** Two firings closer than this share of the time since the start are the end of an endless series. */
const ZENO_GAP = 1e-9;

/** A step that has been taken, and the state at its end. */
export interface Passage {
  readonly span: Span;
  readonly to: number;
  readonly end: Float64Array;
  readonly sizes: Float64Array;
}

export interface Firing {
  readonly time: number;
  readonly stops: boolean;
}

export class Events {
  /** For each event its mode, then for each the time it last fired. */
  readonly memory: Float64Array;
  readonly #events: readonly SystemEvent[];
  readonly #rates: Rates;
  #start = 0;

  constructor(events: readonly SystemEvent[], rates: Rates) {
    this.#events = events;
    this.#rates = rates;
    this.memory = new Float64Array(2 * events.length);
  }

  init(t: number, y: Float64Array): void {
    this.#start = t;
    this.memory.fill(-Infinity);
    for (const [i, event] of this.#events.entries()) this.memory[i] = event.level(t, y) >= 0 ? ARMED : IDLE;
  }

  get isResting(): boolean {
    return this.#events.some((_, i) => this.memory[i] === RESTING);
  }

  /** Applies whatever happens within a step to its end, which the first event to fire brings forward. */
  apply(passage: Passage): Firing | undefined {
    if (this.#events.length === 0) return undefined;
    for (const i of this.#events.keys()) if (this.memory[i] === RESTING) this.#rest(i, passage);
    const { span, to, end } = passage;
    const state = new Float64Array(end.length);
    for (let sample = 1, before = span.from; sample <= SAMPLES; sample++) {
      const t = sample === SAMPLES ? to : span.from + ((to - span.from) * sample) / SAMPLES;
      span.read(t, state);
      const levels = this.#events.map((event) => event.level(t, state));
      const times = levels.map((level, i) =>
        level < 0 && this.memory[i] === ARMED ? this.#root(i, span, before, t) : Infinity,
      );
      const first = Math.min(...times);
      if (first < Infinity) return this.#fire(times.indexOf(first), first, passage);
      for (const [i, level] of levels.entries()) if (level > 0 && this.memory[i] === IDLE) this.memory[i] = ARMED;
      before = t;
    }
    return undefined;
  }

  /** The first time with a level below zero. `above` is taken to be above, since a rebound starts from the limit. */
  #root(index: number, span: Span, above: number, below: number): number {
    const state = new Float64Array(span.size);
    let [low, high] = [above, below];
    for (let i = 0; i < MOST_HALVINGS; i++) {
      const middle = (low + high) / 2;
      if (middle === low || middle === high) break;
      if (this.#events[index].level(middle, span.read(middle, state)) < 0) high = middle;
      else low = middle;
    }
    return high;
  }

  #fire(index: number, time: number, { span, to, end, sizes }: Passage): Firing {
    const event = this.#events[index];
    const h = to - span.from;
    span.read(time, end);
    if (!event.change) return { time, stops: true };
    const last = this.#events.length + index;
    const gap = time - this.memory[last];
    this.memory[last] = time;
    const [levelBefore, slope] = [event.level(time, end), this.#slope(event, time, end, h)];
    const fall = Math.abs(slope);
    const rounding = 1e-12 * gradientOf(event, time, end, sizes).reduce((sum, it, i) => sum + Math.abs(it * end[i]), 0);
    const isZeno = gap <= ZENO_GAP * Math.max(time - this.#start, h) || fall * gap < rounding;
    // A rebound too weak to get back above the limit must not be reversed.
    if (!isZeno || slope < 0) event.change(time, end);
    const level = event.level(time, end);
    const isOnLimit = Math.abs(level - levelBefore) <= 1e-9 * fall * h;
    const rebounds = isOnLimit && this.#slope(event, time, end, h) >= -1e-6 * fall;
    if (rebounds) this.memory[index] = isZeno ? RESTING : ARMED;
    else this.memory[index] = level >= 0 ? ARMED : IDLE;
    return { time, stops: false };
  }

  /** How fast an event's level changes in free motion. */
  #slope(event: SystemEvent, t: number, y: Float64Array, h: number): number {
    const rate = new Float64Array(y.length);
    this.#rates.at(t, y, rate);
    const levelAfter = (dt: number): number =>
      event.level(
        t + dt,
        y.map((item, i) => item + rate[i] * dt),
      );
    return (levelAfter(1e-3 * h) - levelAfter(-1e-3 * h)) / (2e-3 * h);
  }

  /** Takes as much of the event's change as stops the fall, and moves the state back to the limit; or lets it go. */
  #rest(index: number, { span, to, end, sizes }: Passage): void {
    const event = this.#events[index];
    const h = to - span.from;
    const slope = this.#slope(event, to, end, h);
    if (event.level(to, end) > 0 && slope >= 0) {
      this.memory[index] = ARMED;
      return;
    }
    if (slope < 0) {
      const changed = end.slice();
      event.change?.(to, changed);
      const share = slope / (slope - this.#slope(event, to, changed, h));
      if (!(share > 0 && share < 2)) {
        this.memory[index] = IDLE;
        return;
      }
      for (let i = 0; i < end.length; i++) end[i] += share * (changed[i] - end[i]);
    }
    project(event, to, end, sizes);
    span.straighten(end);
    span.hold();
  }
}

function gradientOf(event: SystemEvent, t: number, y: Float64Array, sizes: Float64Array): Float64Array {
  const level = event.level(t, y);
  const nudged = y.slice();
  return y.map((item, i) => {
    nudged[i] = item + 1e-7 * (Math.max(sizes[i], Math.abs(item)) || 1);
    const slope = (event.level(t, nudged) - level) / (nudged[i] - item);
    nudged[i] = item;
    return slope;
  });
}

/** Moves a state along the gradient of an event's level, to where that is zero. */
function project(event: SystemEvent, t: number, y: Float64Array, sizes: Float64Array): void {
  const gradient = gradientOf(event, t, y, sizes);
  const square = gradient.reduce((sum, item) => sum + item * item, 0);
  if (square === 0) return;
  for (let pass = 0; pass < 2; pass++) {
    const distance = event.level(t, y) / square;
    for (let i = 0; i < y.length; i++) y[i] -= distance * gradient[i];
  }
}
