import { checkChoice, checkFunction, checkNumber, checkOptions, checkPositive, mustBe } from '../../math/check.ts';
import { asKinoraError } from '../../math/error.ts';
import { callSite } from '../../math/site.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { timelineBeingBuilt } from '../building.ts';
import { nthDerivative } from '../derivative.ts';
import { type Layout, layoutOf } from '../layout.ts';
import { Opaque, Signal, signal, type Varying, valueAt } from '../signal.ts';
import type { Rate } from '../value-types.ts';
import { difference, scaled, zeroRate } from '../values.ts';
import { MOST_STIFF_NUMBERS } from './radau.ts';
import { offerForSharing } from './sharing.ts';
import { Solution } from './solution.ts';
import { type Accuracy, METHODS, type OdeSystem, type SystemEvent } from './system.ts';

/** Something that happens at the exact time when a quantity falls below zero. */
export interface OdeEvent<T> {
  readonly when: (y: T, t: number) => number;
  /** The state that follows, or `'stop'` to stand still from then on. */
  readonly change: ((y: T, t: number) => T) | 'stop';
}

/** The options of `integral`, which `ode` takes too. */
export interface IntegralOptions extends Accuracy {
  /** When it starts, 0 unless given. Until then it stands at its first value. */
  readonly from?: number;
}

/** The options of `ode`. */
export interface OdeOptions<T> extends IntegralOptions {
  /** A number, a vector, a rotation, a transform, or an array or record of those. A signal is read at the start. */
  readonly initial: Varying<T>;
  /** How fast each part of the state changes. It may read signals at `t`, and use operators. */
  readonly rate: (y: NoInfer<T>, t: number) => NoInfer<Rate<T> | Signal<Rate<T>>>;
  readonly events?: readonly OdeEvent<NoInfer<T>>[];
}

interface Problem extends IntegralOptions {
  readonly caller: string;
  readonly initial: Signal<unknown>;
  readonly rate: (y: unknown, t: number) => unknown;
  readonly events: readonly OdeEvent<unknown>[];
  /** The rate, where it is a signal that does not depend on the state. */
  readonly integrand?: Signal<unknown>;
  readonly definition?: { readonly rate: Signal<unknown>; readonly start: unknown };
}

const INTEGRAL_OPTIONS = ['from', 'tolerance', 'method', 'longestStep'] as const;

function checkAccuracy(caller: string, { from = 0, tolerance, method, longestStep }: IntegralOptions): IntegralOptions {
  if (tolerance !== undefined && !(tolerance >= 1e-15 && tolerance <= 0.1)) {
    throw mustBe(`${caller}: tolerance`, 'from 1e-15 to 0.1', tolerance);
  }
  if (method !== undefined) checkChoice(`${caller}: method`, method, METHODS);
  if (longestStep !== undefined) checkPositive(`${caller}: longestStep`, longestStep);
  return { from: checkNumber(`${caller}: from`, from), tolerance, method, longestStep };
}

function checkEvent<T>(event: OdeEvent<T>): OdeEvent<T> {
  const { when, change } = checkOptions('ode: each event', event, ['when', 'change']);
  checkFunction('ode: an event\'s "when"', when);
  if (change === 'stop' || typeof change === 'function') return { when, change };
  throw mustBe('ode: an event\'s "change"', "a function that gives the new state, or 'stop'", change);
}

function eventOnNumbers({ when, change }: OdeEvent<unknown>, layout: Layout): SystemEvent {
  return {
    level: (t, y) => checkNumber('ode: the result of an event\'s "when"', when(layout.read(y, 0), t)),
    change: change === 'stop' ? undefined : (t, y) => layout.write(change(layout.read(y, 0), t), y, 0),
  };
}

/** The solution of an initial value problem. The shape of its state is known only once its first value can be read. */
export class Integrated<T> extends Signal<T> {
  readonly #problem: Problem;
  readonly #timeline = timelineBeingBuilt();
  readonly #site = callSite();
  readonly #rate: Signal<unknown>;
  #solved: { readonly layout: Layout; readonly solution: Solution } | undefined;

  constructor(problem: Problem) {
    super();
    this.#problem = problem;
    this.#rate = problem.integrand ?? new Opaque((t) => problem.rate(this.at(t), t));
    if (this.#timeline) offerForSharing(this.#timeline, () => this.#solve().solution);
  }

  /** What it integrates, if it is an integral with no options, of the film that is being built. */
  get definition(): Problem['definition'] {
    return this.#timeline && this.#timeline === timelineBeingBuilt() ? this.#problem.definition : undefined;
  }

  protected compute(t: number): T {
    try {
      const { layout, solution } = this.#solve();
      return layout.read(solution.stateAt(t), 0) as T;
    } catch (thrown) {
      throw asKinoraError(thrown, this.#site);
    }
  }

  override derivativeAt(t: number, order: number): unknown {
    const { from = 0, integrand } = this.#problem;
    if (integrand && t >= from) return nthDerivative(integrand, order - 1).at(t);
    const { layout, solution } = this.#solve();
    const span = solution.spanAt(t);
    if (t >= from && !span.isHeld) return nthDerivative(this.#rate, order - 1).at(t);
    if (t < from || order > 1 || span.to === Infinity) return zeroRate(this.at(t));
    const [first, last] = [span.from, span.to].map((at) =>
      layout.read(span.read(at, new Float64Array(layout.size)), 0),
    );
    return scaled(difference(first, last), 1 / (span.to - span.from));
  }

  #solve(): { readonly layout: Layout; readonly solution: Solution } {
    if (this.#solved) return this.#solved;
    const { caller, initial, rate, events, from: start = 0, tolerance, method, longestStep } = this.#problem;
    const layout = layoutOf(caller, initial.at(start));
    if (method === 'stiff' && layout.size > MOST_STIFF_NUMBERS) {
      throw mustBe(`${caller}: the size of a stiff system`, `at most ${MOST_STIFF_NUMBERS} numbers`, layout.size);
    }
    const system: OdeSystem = {
      size: layout.size,
      start,
      site: this.#site,
      events: events.map((event) => eventOnNumbers(event, layout)),
      initial: (out) => layout.write(initial.at(start), out, 0),
      rate: (t, y, out) => layout.writeRate(valueAt(rate(layout.read(y, 0), t), t), y, out, 0),
      nameOf: (index) => nameIn(caller, layout.nameOf(index)),
    };
    this.#solved = {
      layout,
      solution: new Solution(system, { timeline: this.#timeline, tolerance, method, longestStep }),
    };
    return this.#solved;
  }
}

function nameIn(caller: string, path: string): string {
  if (path.startsWith('.')) return path.slice(1);
  return (caller === 'ode' ? 'y' : 'the integral') + path;
}

/** The solution of `y' = rate(y, t)`, as a signal. */
export function ode(options: OdeOptions<Vec3>): Signal<Vec3>;
export function ode(options: OdeOptions<number>): Signal<number>;
export function ode<T>(options: OdeOptions<T>): Signal<T>;
export function ode<T>(options: OdeOptions<T>): Signal<T> {
  const {
    initial,
    rate,
    events = [],
  } = checkOptions('ode', options, ['initial', 'rate', 'events', ...INTEGRAL_OPTIONS]);
  if (initial === undefined) throw mustBe('ode: initial', 'the first state', initial);
  if (!Array.isArray(events)) throw mustBe('ode: events', 'an array of { when, change }', events);
  return new Integrated({
    ...checkAccuracy('ode', options),
    caller: 'ode',
    initial: signal(initial),
    rate: checkFunction('ode: rate', rate) as Problem['rate'],
    events: events.map(checkEvent),
  });
}

/**
 * The signal whose derivative is `rate`, and whose first value is `start`: zero unless given. A rotation as `start`
 * integrates an angular velocity, and a transform a `Twist`.
 */
export function integral(rate: Varying<Vec3>, start?: Varying<Vec3>, options?: IntegralOptions): Signal<Vec3>;
export function integral(rate: Varying<number>, start?: Varying<number>, options?: IntegralOptions): Signal<number>;
export function integral<T>(rate: Varying<NoInfer<Rate<T>>>, start: Varying<T>, options?: IntegralOptions): Signal<T>;
export function integral<T>(rate: Varying<T>): Signal<T>;
export function integral(rate: unknown, start?: unknown, options: IntegralOptions = {}): Signal<unknown> {
  if (rate === undefined) throw mustBe('integral: its first argument', 'a signal', rate);
  const integrand = signal(rate);
  return new Integrated({
    ...checkAccuracy('integral', checkOptions('integral', options, INTEGRAL_OPTIONS)),
    caller: 'integral',
    initial: start === undefined ? integrand.map(zeroRate) : signal(start),
    rate: (_, t) => integrand.at(t),
    events: [],
    integrand,
    definition: Object.keys(options).length === 0 ? { rate: integrand, start } : undefined,
  });
}
