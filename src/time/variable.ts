import { checkOptions, checkString, mustBe } from '../math/check.ts';
import { callSite } from '../math/site.ts';
import type { Vec2, Vec3 } from '../math/vec3.ts';
import { Animation, checkTiming, meantToBePlayed, type Timing } from './animation.ts';
import { blend } from './blend.ts';
import { timelineBeingBuilt } from './building.ts';
import type { Move } from './drive.ts';
import { flatten, layoutOf } from './layout.ts';
import { Constant, checked, Signal, type Varying } from './signal.ts';
import type { Timeline } from './timeline.ts';
import { Track } from './track.ts';
import type { Rate } from './value-types.ts';
import { scaled, zeroRate } from './values.ts';

/** The animation that drives a track. */
export function driving<T>(track: Track<T>, lasts: number, move: Move<T>): Animation {
  const site = callSite();
  return new Animation(lasts, (timeline, start) => track.drive(timeline.cue('drive', { start, lasts, site }), move));
}

function checkValue<T>(what: string, value: unknown): T {
  const isMissing = value === undefined || (Array.isArray(value) ? value.some(Number.isNaN) : Number.isNaN(value));
  if (isMissing) throw mustBe(what, 'a value', value);
  return value as T;
}

/** A signal whose course the score decides. */
export class Variable<T> extends Signal<T> {
  /** @internal */
  readonly track: Track<T>;
  /** @internal The time in which it is read, where it was passed into another film. */
  readonly timeline: Timeline | undefined;

  /** @internal */
  constructor(track: Track<T>, timeline?: Timeline) {
    super();
    this.track = track;
    this.timeline = timeline;
  }

  /** @internal */
  protected compute(t: number): T {
    const { track, timeline } = this;
    return track.valueAt(timeline ? timeline.convert(t, track.claim(timeline)) : t);
  }

  /** @internal */
  override derivativeAt(t: number, order: number): unknown {
    const { track, timeline } = this;
    if (!timeline) return track.rateAt(t, order);
    const own = track.claim(timeline);
    return scaled(track.rateAt(timeline.convert(t, own), order), timeline.paceOf(t, own) ** order);
  }

  /** The animation from whatever it then is to `value`. A `value` that varies is followed from then on. */
  to(value: Varying<T>, timing?: Timing): Animation {
    const { lasts, ease } = checkTiming('to', timing);
    const target = checked<T>('to: the target', value, checkValue);
    const { initial } = this.track;
    // Values of different kinds are refused at this line, not when the film gets to them.
    if (lasts > 0 && initial instanceof Constant && target instanceof Constant) blend(initial.value, target.value, 0);
    return meantToBePlayed(driving(this.track, lasts, { target, ease }));
  }

  /** The animation that jumps to `value` and takes no time. */
  set(value: Varying<T>): Animation {
    return this.to(value, { lasts: 0 });
  }

  /** @internal */
  override retimed(from: Timeline, to: Timeline): Variable<T> {
    this.track.claim(from);
    return new Variable(this.track, to);
  }
}

/** The options of `variable`. */
export interface VariableOptions<T> {
  /** The rate that a differential equation starts it with, if nothing has moved it before. It is 0 unless given. */
  readonly rate?: Varying<Rate<T>>;
  /** What messages call it. Unless given, it is what `stage.watch` calls it. */
  readonly name?: string;
}

function checkRate(rate: unknown, value: unknown): unknown {
  const layout = layoutOf('variable: rate', zeroRate(value));
  const numbers = flatten(layout, rate);
  if (!numbers.every(Number.isFinite)) throw mustBe('variable: rate', 'finite', rate);
  return layout.read(numbers, 0);
}

/** A value that animations and constraints can change. Make it inside the film's build function. */
export function variable(initial: Varying<Vec3>, options?: VariableOptions<Vec3>): Variable<Vec3>;
export function variable(initial: Varying<Vec2>, options?: VariableOptions<Vec2>): Variable<Vec2>;
export function variable<T>(initial: Varying<T>, options?: VariableOptions<NoInfer<T>>): Variable<T>;
export function variable(initial: unknown, options: { rate?: unknown; name?: string } = {}): Variable<unknown> {
  const { rate, name } = checkOptions('variable', options, ['rate', 'name']);
  const track = new Track(checked<unknown>('variable: its first value', initial, checkValue), timelineBeingBuilt());
  if (name !== undefined) track.name = checkString('variable: name', name);
  if (rate === undefined) return new Variable(track);
  const first = track.initial.at(0);
  track.initialRate = checked('variable: rate', rate, (_, value) => checkRate(value, first));
  return new Variable(track);
}
