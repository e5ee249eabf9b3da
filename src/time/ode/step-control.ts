import { clamp } from '../../math/scalar.ts';
import { DormandPrince } from './dormand-prince.ts';
import { MOST_STIFF_NUMBERS, Radau } from './radau.ts';
import { type Fault, firstNonFinite, type Rates } from './rates.ts';
import type { Span } from './span.ts';
import type { Accuracy, Method, Trial } from './system.ts';

const [NEXT, IS_STIFF, VOTES, WIDEST, FLOOR, STRAINS, SLOTS] = [0, 1, 2, 3, 4, 5, 6];
const DEFAULT_TOLERANCE = 1e-10;
/** So many steps that achieve little show a system to be stiff, or its rate to chatter. */
const ENOUGH_VOTES = 40;
/** So many tiny and shrinking steps, while a rate climbs, show a singularity. */
const ENOUGH_STRAINS = 12;

/** The least difference that times near `t` can show. */
function resolutionAt(t: number): number {
  return Number.EPSILON * Math.max(Math.abs(t), 1e-18);
}

/** Finds steps that meet the tolerance, and the method that takes them. */
export class StepControl {
  /** All that one step leaves for the next: the slots above, then each number's greatest size so far. */
  readonly memory: Float64Array;
  readonly trial: Trial & { t: number; h: number };
  /** The number whose error was greatest in the last attempt. */
  worst = 0;
  readonly #rates: Rates;
  readonly #choice: Accuracy['method'];
  readonly #explicit: DormandPrince;
  #implicit: Radau | undefined;

  constructor(y: Float64Array, rates: Rates, { tolerance = DEFAULT_TOLERANCE, method = 'auto' }: Accuracy) {
    const list = (): Float64Array => new Float64Array(y.length);
    this.memory = new Float64Array(SLOTS + y.length);
    const sizes = this.memory.subarray(SLOTS);
    this.trial = { t: 0, h: 0, y, rate: list(), sizes, tolerance, rateAt: rates.at, end: list(), error: list() };
    this.#rates = rates;
    this.#choice = method === 'auto' && y.length > MOST_STIFF_NUMBERS ? 'explicit' : method;
    this.#explicit = new DormandPrince(y.length);
  }

  init(): void {
    this.memory.fill(0);
    this.memory[NEXT] = Infinity;
    this.memory[IS_STIFF] = Number(this.#choice === 'stiff');
  }

  get #method(): Method {
    if (!this.memory[IS_STIFF]) return this.#explicit;
    this.#implicit ??= new Radau(this.trial.y.length);
    return this.#implicit;
  }

  /** Takes a step from the trial's time and state, fills `span`, and gives the time reached, or why none can be. */
  step(span: Span, longest: number): number | Fault {
    const { trial, memory } = this;
    const { t, y, sizes } = trial;
    const [shortest, limit, wanted] = [4 * resolutionAt(t), this.#rates.nextBreak, Math.min(memory[NEXT], longest)];
    for (let i = 0; i < y.length; i++) sizes[i] = Math.max(sizes[i], Math.abs(y[i]));
    let roughTries = 0;
    for (let h = wanted, tries = 0; ; tries++) {
      const least = Math.max(shortest, Math.min(memory[FLOOR], longest));
      h = Math.max(h, least);
      const to = t + 1.05 * h >= limit ? limit : t + h;
      const ratio = this.#attempt(to - t);
      const factor = 0.85 * ratio ** (-1 / this.#method.order);
      if (ratio > 1 && this.#isRough()) roughTries++;
      if ((ratio <= 1 || (h === least && ratio < Infinity)) && this.#fill(span)) {
        // A step that a break cut short says little about how long the next can be.
        const isCut = tries === 0 && to === limit && factor > 1;
        memory[NEXT] = Math.max(trial.h * clamp(factor, 0.2, tries > 0 ? 1 : 6), isCut ? wanted : 0);
        if (ratio <= 1) memory[FLOOR] *= 0.98;
        return this.#strain(wanted) ?? this.#review(to, longest, roughTries > 0);
      }
      if (h <= shortest) return this.#rates.fault ?? { index: this.worst, kind: 'unbounded' };
      if (h === least) memory[FLOOR] = 0;
      if (roughTries >= 3 && this.#excuseNoise(longest)) h = wanted;
      else h = Math.min(h, trial.h) * (ratio > 1 ? clamp(factor, 0.1, 0.9) : 0.5);
    }
  }

  #fill(span: Span): boolean {
    const { trial } = this;
    span.begin(trial.t, trial.h, trial.y);
    this.#method.writeTerms(trial, span.terms);
    return !this.#rates.fault;
  }

  /** Whether the last attempt's error was of the order of its change, as no smooth rate makes it. */
  #isRough(): boolean {
    const { y, end, error } = this.trial;
    return !this.#rates.fault && Math.abs(error[this.worst]) > 1e-4 * Math.abs(end[this.worst] - y[this.worst]);
  }

  /** A number that should stay 0 holds only the rounding of the others, which no step can follow. It gets their size. */
  #excuseNoise(longest: number): boolean {
    const { h, rate, sizes, error, tolerance } = this.trial;
    const noise = 1e-13 * rate.reduce((most, item) => Math.max(most, Math.abs(item)), 0);
    const size = (noise * longest) / tolerance;
    if (!(Math.abs(error[this.worst]) <= noise * h && sizes[this.worst] < noise * longest)) return false;
    sizes[this.worst] = size;
    return true;
  }

  /** The error of a step, as a share of what is allowed. No result is closer than the time itself is known. */
  #attempt(h: number): number {
    const [trial, method] = [this.trial, this.#method];
    const { y, rate, sizes, end, error } = trial;
    trial.h = h;
    this.#rates.fault = undefined;
    method.attempt(trial);
    if (this.#rates.fault || firstNonFinite(end) >= 0 || firstNonFinite(error) >= 0) return Infinity;
    const [tolerance, blur] = [trial.tolerance * method.slack, 64 * resolutionAt(trial.t)];
    let most = 0;
    for (let i = 0; i < y.length; i++) {
      const speed = Math.abs(rate[i]) + Math.abs(end[i] - y[i]) / h;
      const allowed = tolerance * Math.max(sizes[i], Math.abs(end[i])) + blur * speed + 1e-290;
      const ratio = Math.abs(error[i]) / allowed;
      if (ratio > most) [most, this.worst] = [ratio, i];
    }
    return Math.min(most, Number.MAX_VALUE);
  }

  /** Steps shrink towards a jump in the rate too, but only towards a singularity does the rate climb as they do. */
  #strain(wanted: number): Fault | undefined {
    const { memory } = this;
    const { t, h, y, end, rate, sizes } = this.trial;
    if (h > (memory[IS_STIFF] ? 1e-12 : 1e-9) * Math.abs(t)) memory[STRAINS] = 0;
    else if (memory[NEXT] < wanted) {
      const index = y.findIndex((start, i) => {
        const change = Math.abs(end[i] - start);
        return change > 1.005 * h * Math.abs(rate[i]) && change > 1e-7 * sizes[i];
      });
      if (index >= 0 && ++memory[STRAINS] >= ENOUGH_STRAINS) return { index, kind: 'unbounded' };
    }
    return undefined;
  }

  /** Changes the way of stepping if the present one gets nowhere. */
  #review(to: number, longest: number, wasRough: boolean): number {
    const { memory, trial, worst } = this;
    const stiffness = this.#method.stiffness(trial);
    if (memory[IS_STIFF]) {
      if (this.#choice === 'auto' && stiffness < 1) memory[IS_STIFF] = 0;
      return to;
    }
    const isIdle = Math.abs(trial.end[worst] - trial.y[worst]) < 1e-5 * trial.sizes[worst];
    const isCramped = memory[NEXT] < longest / 16 && (wasRough || isIdle || stiffness > 3);
    memory[VOTES] = isCramped ? memory[VOTES] + 1 : Math.max(0, memory[VOTES] - 0.5);
    if (memory[NEXT] >= longest / 16) memory[FLOOR] = 0;
    memory[WIDEST] = memory[VOTES] > 0 ? Math.max(memory[WIDEST], trial.h) : 0;
    if (memory[VOTES] < ENOUGH_VOTES) return to;
    const [diagnosis, highestFloor] = [this.#diagnose(), longest / 512];
    if (diagnosis === 'stiff' && this.#choice === 'auto') [memory[IS_STIFF], memory[FLOOR]] = [1, 0];
    // A rate that jumps often, but leaves room for a wide step in between, can still be followed exactly.
    if (diagnosis === 'chattering' && memory[WIDEST] <= Math.max(highestFloor, 8 * memory[FLOOR])) {
      memory[FLOOR] = Math.min(64 * trial.h, highestFloor);
    }
    [memory[VOTES], memory[WIDEST]] = [0, 0];
    return to;
  }

  /**
   * Dry friction at rest, or rounding noise, makes a rate that no step is short enough for. Unlike a stiff one, it
   * stays bounded in far longer steps, so a floor under the steps is safe.
   */
  #diagnose(): 'stiff' | 'chattering' | 'sound' {
    const { trial, worst } = this;
    const [end, error] = [trial.end.slice(), trial.error.slice()];
    const [near, far] = [32, 64].map((times) => {
      this.#explicit.attempt({ ...trial, h: times * trial.h, end, error });
      return this.#explicit.fastestRate(worst);
    });
    this.#rates.fault = undefined;
    if (!(far <= 16 * near)) return 'stiff';
    return Math.abs(error[worst]) >= 1e-6 * 64 * trial.h * far ? 'chattering' : 'sound';
  }
}
