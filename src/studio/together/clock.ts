// A room's clock is a formula, sent only when someone plays, pauses or scrubs. Each page works out the present from it.

/** At the server's instant `at`, the film was at `time`. Both are in seconds. */
export interface Clock {
  readonly time: number;
  readonly at: number;
  /** Seconds of the film in one second: 0 while it is paused. */
  readonly rate: number;
  /** Where it stops by itself, if anywhere. */
  readonly end?: number;
}

/** Times that differ by fewer seconds are one to a viewer. Inputs to a paused film are that close. */
export const SAME_TIME = 2e-4;

export const STOPPED: Clock = { time: 0, at: 0, rate: 0 };

/** This machine's own instant, which no change of the date disturbs. */
export const instant = (): number => performance.now() / 1000;

/** The film's time at an instant of the server's. A running one is in whole milliseconds, which are short to send. */
export function timeAt({ time, at, rate, end = Infinity }: Clock, now: number): number {
  return Math.max(time, rate === 0 ? 0 : Math.min(end, Math.floor(1000 * (time + rate * (now - at))) / 1000));
}

export const isRunning = (clock: Clock, now: number): boolean =>
  clock.rate > 0 && timeAt(clock, now) < (clock.end ?? Infinity);

/** So many round trips are remembered: few enough to follow the drift of two crystals. */
const REMEMBERED = 24;

/** Tells the server's instant from one's own. As in NTP, it trusts the quickest round trip, which waited in no queue. */
export class Alignment {
  #trips: { readonly lasted: number; readonly offset: number }[] = [];
  #offset = 0;

  /** A question was asked and its answer heard at these instants here, and the answer was `theirs`. */
  note(asked: number, theirs: number, heard: number): void {
    this.#trips = [...this.#trips, { lasted: heard - asked, offset: theirs - (asked + heard) / 2 }].slice(-REMEMBERED);
    this.#offset = this.#trips.reduce((best, trip) => (trip.lasted < best.lasted ? trip : best)).offset;
  }

  /** Forgets all but the latest round trip, as when the server is a new one. */
  restart(): void {
    this.#trips = this.#trips.slice(-1);
    this.#offset = this.#trips[0]?.offset ?? 0;
  }

  serverAt(own: number): number {
    return own + this.#offset;
  }
}
