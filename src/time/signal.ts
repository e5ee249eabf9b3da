import { checkFunction, checkNumber } from '../math/check.ts';
import { asKinoraError, KinoraError } from '../math/error.ts';
import { callSite, type Site } from '../math/site.ts';
import type { Vec2, Vec3 } from '../math/vec3.ts';
import { evaluation, noteBreak } from './evaluation.ts';
import type { Timeline } from './timeline.ts';

/** A value, a signal of it, or a function of time that gives it. */
export type Varying<T> = T | Signal<T> | ((t: number) => T);

/** Two numbers, such as the ends of a range, that may vary together or each by itself: `[0, time]`. */
export type VaryingPair = Varying<Vec2> | readonly [Varying<number>, Varying<number>];

/** A value that varies with time. It is immutable, and gives the same value whenever it is asked for the same time. */
export abstract class Signal<T> {
  #value: T | undefined;
  #time = Number.NaN;
  #context = -1;
  #busyTime = Number.NaN;
  #busyContext = -1;

  /** @internal Whether it is known not to depend on time. */
  readonly isConstant: boolean;

  /** @internal */
  constructor(isConstant = false) {
    this.isConstant = isConstant;
  }

  /** @internal */
  protected abstract compute(t: number): T;

  /** Its value at a time, in seconds. */
  at(t: number): T {
    evaluation.reads++;
    const time = this.isConstant ? 0 : t;
    const context = this.isConstant ? evaluation.revision : evaluation.context;
    if (time === this.#time && context === this.#context) return this.#value as T;
    if (time === this.#busyTime && context === this.#busyContext) throw cycleError(t);
    checkNumber('the time given to at()', time);
    const outerTime = this.#busyTime;
    const outerContext = this.#busyContext;
    this.#busyTime = time;
    this.#busyContext = context;
    try {
      this.#value = this.compute(time);
    } finally {
      this.#busyTime = outerTime;
      this.#busyContext = outerContext;
    }
    this.#time = time;
    this.#context = context;
    return this.#value;
  }

  /** @internal Whether `at(t)` would only look its value up. */
  remembers(t: number): boolean {
    return this.isConstant
      ? this.#context === evaluation.revision
      : t === this.#time && this.#context === evaluation.context;
  }

  /** @internal Its `order`th derivative just after `t`, if it knows that itself. */
  derivativeAt(_t: number, _order: number): unknown {
    return undefined;
  }

  /** The signal of `f(value)`. */
  map(f: (value: T) => Vec3): Signal<Vec3>;
  map<U>(f: (value: T) => U): Signal<U>;
  map<U>(f: (value: T) => U): Signal<U> {
    return new Lifted(checkFunction('map: its argument', f), [this]);
  }

  /** The same, `seconds` later. */
  delay(seconds: Varying<number>): Signal<T> {
    return new Warped(this, new Clock(new Constant(1), checked('delay', seconds, checkNumber)));
  }

  /** The same, `factor` times as fast: its value at t is this one's at `factor * t`. */
  speed(factor: Varying<number>): Signal<T> {
    return new Warped(this, new Clock(checked('speed', factor, checkNumber), new Constant(0)));
  }

  /** @internal This signal, whose time is that of `from`, as one whose time is that of `to`. */
  retimed(from: Timeline, to: Timeline): Signal<T> {
    return from === to || this.isConstant ? this : new Warped(this, new Retiming(from, to));
  }

  /** Stops arithmetic on a signal, which would silently give NaN. */
  valueOf(): never {
    throw new KinoraError('A signal was used as if it were a number.', {
      remedy: 'Read it with .at(t) inside a function of time, or combine signals with add, mul or map.',
    });
  }
}

function cycleError(t: number): KinoraError {
  return new KinoraError(`A signal depends on its own value at t = ${t}.`, {
    remedy:
      'Reads inside a function are one-way. Break the loop, or state the relation with equal(…) and stage.assert.',
  });
}

export class Constant<T> extends Signal<T> {
  readonly value: T;

  constructor(value: T) {
    super(true);
    this.value = value;
  }

  protected compute(): T {
    return this.value;
  }

  override at(): T {
    return this.value;
  }
}

/** What a user's function gave. Operators give signals, even of plain values, so those are read. */
export function valueAt<T>(result: T | Signal<T>, t: number): T {
  return result instanceof Signal ? result.at(t) : result;
}

/** A function of time about which nothing else is known. */
export class Opaque<T> extends Signal<T> {
  readonly #f: (t: number) => T;

  constructor(f: (t: number) => T) {
    super();
    this.#f = f;
  }

  protected compute(t: number): T {
    return valueAt(this.#f(t), t);
  }
}

/** Expressions up to this deep are evaluated by plain recursion. */
const SHALLOW = 48;
/** The order of evaluating more parts than this is worth keeping. */
const LONG_ORDER = 512;

function isDeep(signal: Signal<unknown>): signal is Composite<unknown> {
  return signal instanceof Composite && signal.depth > SHALLOW;
}

/** A signal whose value follows from those of its inputs at the same time. */
export abstract class Composite<T> extends Signal<T> {
  readonly inputs: readonly Signal<unknown>[];
  readonly depth: number;
  readonly #deepInputs: readonly Composite<unknown>[] | undefined;
  #order: readonly Composite<unknown>[] | undefined;

  constructor(inputs: readonly Signal<unknown>[]) {
    super(inputs.every((input) => input.isConstant));
    this.inputs = inputs;
    this.depth = 1 + inputs.reduce((most, input) => Math.max(most, input instanceof Composite ? input.depth : 0), 0);
    this.#deepInputs = this.depth > SHALLOW + 1 ? inputs.filter(isDeep) : undefined;
  }

  protected abstract combine(t: number): T;

  protected compute(t: number): T {
    if (this.#deepInputs) {
      for (const input of this.#deepInputs) if (!input.remembers(t)) input.#evaluateUpwards(t);
    }
    return this.combine(t);
  }

  /** Evaluates inputs before their users, on a stack of its own, so that no length of chain overflows the engine's. */
  #evaluateUpwards(t: number): void {
    if (this.#order) {
      for (const part of this.#order) part.at(t);
      return;
    }
    const order: Composite<unknown>[] = [];
    const path: Composite<unknown>[] = [this];
    const visited = [0];
    for (let top = 0; top >= 0; ) {
      const inputs = path[top].#deepInputs;
      if (inputs && visited[top] < inputs.length) {
        const input = inputs[visited[top]++];
        if (input.remembers(t)) continue;
        path[++top] = input;
        visited[top] = 0;
      } else {
        order.push(path[top]);
        path[top--].at(t);
      }
    }
    if (order.length > LONG_ORDER) this.#order = order;
  }
}

/** A function of other signals' values. */
export class Lifted<T> extends Composite<T> {
  readonly f: (...values: never[]) => T;

  constructor(f: (...values: never[]) => T, inputs: readonly Signal<unknown>[]) {
    super(inputs);
    this.f = f;
  }

  protected combine(t: number): T {
    const { f, inputs } = this;
    return inputs.length === 1 ? f(inputs[0].at(t) as never) : f(...(inputs.map((input) => input.at(t)) as never[]));
  }
}

/** A time that follows from the film's own. */
abstract class Warp extends Signal<number> {
  /** How fast it runs just after `t`, or NaN if that is not steady. */
  abstract paceAt(t: number): number;
}

/** `factor * t - lag`. */
export class Clock extends Warp {
  readonly factor: Signal<number>;
  readonly lag: Signal<number>;

  constructor(factor: Signal<number>, lag: Signal<number>) {
    super();
    this.factor = factor;
    this.lag = lag;
  }

  protected compute(t: number): number {
    return t * this.factor.at(t) - this.lag.at(t);
  }

  paceAt(t: number): number {
    return this.factor.isConstant && this.lag.isConstant ? this.factor.at(t) : Number.NaN;
  }
}

/** The time of one film, in that of another. */
class Retiming extends Warp {
  readonly #from: Timeline;
  readonly #to: Timeline;

  constructor(from: Timeline, to: Timeline) {
    super();
    this.#from = from;
    this.#to = to;
  }

  protected compute(t: number): number {
    return this.#to.convert(t, this.#from);
  }

  paceAt(t: number): number {
    return this.#to.paceOf(t, this.#from);
  }

  override derivativeAt(t: number, order: number): number {
    return order === 1 ? this.paceAt(t) : 0;
  }
}

/** A signal read at the time that another gives. */
export class Warped<T> extends Signal<T> {
  readonly source: Signal<T>;
  readonly clock: Signal<number>;

  constructor(source: Signal<T>, clock: Signal<number>) {
    super(source.isConstant);
    this.source = source;
    this.clock = clock;
  }

  protected compute(t: number): T {
    const { source, clock } = this;
    const inner = clock.at(t);
    const outerBreak = evaluation.nextBreak;
    evaluation.nextBreak = Infinity;
    const value = source.at(inner);
    const ahead = evaluation.nextBreak - inner;
    evaluation.nextBreak = outerBreak;
    const pace = ahead < Infinity && clock instanceof Warp ? clock.paceAt(t) : 0;
    if (pace > 0) noteBreak(t + ahead / pace);
    return value;
  }
}

/** Tests a value, and gives it in its normal form. `what` names it in the message. */
export type Check<T> = (what: string, value: unknown) => T;

/** A user's signal, whose bad values are reported at the line that passed it in. */
export class Checked<T> extends Composite<T> {
  readonly source: Signal<unknown>;
  readonly #check: (value: unknown) => T;
  readonly #site: Site = callSite();

  constructor(source: Signal<unknown>, check: (value: unknown) => T) {
    super([source]);
    this.source = source;
    this.#check = check;
  }

  protected combine(t: number): T {
    const value = this.source.at(t);
    try {
      return this.#check(value);
    } catch (thrown) {
      const { message, remedy } = asKinoraError(thrown);
      throw new KinoraError(message, { remedy, at: this.#site });
    }
  }
}

class Time extends Signal<number> {
  protected compute(t: number): number {
    return t;
  }
}

/** The film's own time, in seconds. */
export const time: Signal<number> = new Time();

/** A signal from a function of time, or from a value that never changes. */
export function signal(source: Varying<Vec3>): Signal<Vec3>;
export function signal<T>(source: Varying<T>): Signal<T>;
export function signal<T>(source: Varying<T>): Signal<T> {
  if (source instanceof Signal) return source;
  if (typeof source === 'function') return new Opaque(source as (t: number) => T);
  // A copy, since the caller may go on to change its array.
  return new Constant(Array.isArray(source) ? ([...source] as T) : source);
}

const varies = (source: unknown): boolean => source instanceof Signal || typeof source === 'function';

/** Whether it is two numbers, of which at least one varies. */
function isLoosePair(source: unknown): source is readonly unknown[] {
  if (!Array.isArray(source) || source.length !== 2) return false;
  return source.some(varies) && source.every((it) => varies(it) || typeof it === 'number');
}

/** A user's argument as a signal. A plain value is checked at once; others whenever they are read. */
export function checked<T>(what: string, source: unknown, check: Check<T>): Signal<T> {
  const given = isLoosePair(source) ? lift((...pair: unknown[]) => pair)(...source) : signal(source);
  return given instanceof Constant
    ? new Constant(check(what, given.value))
    : new Checked(given, (value) => check(what, value));
}

type Lift<A extends unknown[], T> = (...inputs: { [K in keyof A]: Varying<A[K]> }) => Signal<T>;

/** Turns a function of values into a function of signals: `lift(Math.hypot)(x, y)`. */
export function lift<A extends unknown[]>(f: (...values: A) => Vec3): Lift<A, Vec3>;
export function lift<A extends unknown[], T>(f: (...values: A) => T): Lift<A, T>;
export function lift<A extends unknown[], T>(f: (...values: A) => T): Lift<A, T> {
  checkFunction('lift: its argument', f);
  return (...inputs) =>
    new Lifted(
      f as () => T,
      inputs.map((input) => signal(input)),
    );
}
