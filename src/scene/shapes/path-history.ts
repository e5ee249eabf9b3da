import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { Bookmark } from '../../time/bookmark.ts';
import type { Signal } from '../../time/signal.ts';
import type { Timeline } from '../../time/timeline.ts';

export interface Visit {
  readonly t: number;
  readonly point: Vec3;
}

/** The path is sampled on this fixed grid, so that it is the same at any frame rate and does not shimmer. */
const TICKS_A_SECOND = 60;
const MOST_HALVINGS = 4;
/** A stretch is halved while its middle lies further off its chord than this share of the chord. */
const STRAIGHT_ENOUGH = 0.01;

/** A start, a middle and an end. */
type Stretch = readonly Visit[];

function isStraight([a, middle, b]: Stretch): boolean {
  const chord = vec.sub(b.point, a.point);
  const stray = vec.length(vec.reject(vec.sub(middle.point, a.point), vec.normalize(chord)));
  return stray <= STRAIGHT_ENOUGH * vec.length(chord);
}

/** Where a point has been since some time, tick by tick, each worked out once. */
export class PathHistory {
  readonly #position: Signal<Vec3>;
  readonly #since: number;
  /** For each whole tick, the visits from its start to its end. */
  readonly #ticks = new Map<number, readonly Visit[]>();
  readonly #bookmark = new Bookmark();

  constructor(position: Signal<Vec3>, since: number) {
    this.#position = position;
    this.#since = since;
  }

  between(from: number, to: number, timeline: Timeline): Visit[] {
    const stale = (this.#bookmark.valuesChangedFrom(timeline) - this.#since) * TICKS_A_SECOND - 1;
    const [first, last] = [from, to].map((t) => Math.floor((t - this.#since) * TICKS_A_SECOND));
    for (const tick of this.#ticks.keys()) if (tick < first || tick >= stale) this.#ticks.delete(tick);
    const whole = Array.from({ length: last - first }, (_, i) => first + i);
    const missing = whole.filter((tick) => !this.#ticks.has(tick));
    const timeOf = (tick: number): number => this.#since + tick / TICKS_A_SECOND;
    const followed = this.#follow([...missing.map((tick) => [timeOf(tick), timeOf(tick + 1)]), [timeOf(last), to]]);
    for (const [i, tick] of missing.entries()) this.#ticks.set(tick, followed[i]);
    const spans = [...whole.map((tick) => this.#ticks.get(tick) ?? []), followed[missing.length]];
    return startingAt(from, [spans[0][0], ...spans.flatMap((visits) => visits.slice(1))]);
  }

  #visit(t: number): Visit {
    return { t, point: this.#position.at(t) };
  }

  /** The visits across each of some spans. Each halving sweeps them in order, since a simulation is slow to go back. */
  #follow(spans: readonly (readonly number[])[]): Visit[][] {
    let all = spans.map(([start, end]): Stretch[] => [[start, (start + end) / 2, end].map((t) => this.#visit(t))]);
    const halves = ([a, middle, b]: Stretch): Stretch[] => [
      [a, this.#visit((a.t + middle.t) / 2), middle],
      [middle, this.#visit((middle.t + b.t) / 2), b],
    ];
    for (let halving = 0; halving < MOST_HALVINGS; halving++) {
      all = all.map((stretches) => stretches.flatMap((stretch) => (isStraight(stretch) ? [stretch] : halves(stretch))));
    }
    return all.map((stretches) => [stretches[0][0], ...stretches.flatMap((stretch) => stretch.slice(1))]);
  }
}

/** The visits from a time on, of which the first lies on the chord that spans that time. */
function startingAt(t: number, visits: Visit[]): Visit[] {
  const next = visits.findIndex((visit) => visit.t > t);
  if (next <= 0) return visits;
  const [before, after] = [visits[next - 1], visits[next]];
  return [
    { t, point: vec.mix(before.point, after.point, (t - before.t) / (after.t - before.t)) },
    ...visits.slice(next),
  ];
}
