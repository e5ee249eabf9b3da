import { mustBe } from '../math/check.ts';
import type { Vec3 } from '../math/vec3.ts';
import { FIRST_STEP, slopeOf } from './differences.ts';
import { evaluation } from './evaluation.ts';
import { Operation, operate, plainOperator, type Term } from './operation.ts';
import { add, mul, sub } from './operators/arithmetic.ts';
import {
  Checked,
  Clock,
  Composite,
  Constant,
  Lifted,
  Opaque,
  Signal,
  signal,
  time,
  type Varying,
  Warped,
} from './signal.ts';
import type { Rate } from './value-types.ts';
import { advance, isDifferentiable, scaled, zeroRate } from './values.ts';

/** The rate of a signal. It is worked out on first use, when the kinds of the values in it can be seen. */
export class Derivative<T = unknown> extends Signal<T> {
  readonly source: Term;
  /** It is the `order`th derivative of `root`, which is no derivative itself. */
  readonly root: Term;
  readonly order: number;
  #formula: Term | undefined;

  constructor(source: Term) {
    super(source.isConstant);
    this.source = source;
    this.root = source instanceof Derivative ? source.root : source;
    this.order = source instanceof Derivative ? source.order + 1 : 1;
  }

  protected compute(t: number): T {
    this.#formula ??= formulaOfRate(this.source, t);
    if (this.#formula !== this) return this.#formula.at(t) as T;
    return (this.root.derivativeAt(t, this.order) ?? this.#numerically(t)) as T;
  }

  /** Two orders at once where it can, since a difference of differences loses more digits. */
  #numerically(t: number): unknown {
    const { source, root, order } = this;
    const isDouble = source instanceof Derivative && root.derivativeAt(t, order - 1) === undefined;
    const from = isDouble ? source.source : source;
    from.at(t);
    // What it reads at other times says nothing about the breaks that follow this one.
    const { nextBreak } = evaluation;
    const rate = slopeOf((at) => from.at(at), t, isDouble ? 2 : 1, FIRST_STEP * Math.max(1, Math.abs(t) / 16));
    evaluation.nextBreak = nextBreak;
    return rate;
  }
}

const derivatives = new WeakMap<Term, Term>();
const formulas = new WeakMap<Term, Term>();

/** A function of values whose rates are known, differentiated along those rates and not in time. */
function alongRates(f: (...values: unknown[]) => unknown, inputs: readonly Term[], rates: readonly Term[]): Term {
  const slope = (...given: unknown[]): unknown => {
    const moved = (h: number): unknown[] =>
      inputs.map((input, i) =>
        input.isConstant || h === 0 ? given[i] : advance(given[i], scaled(given[inputs.length + i], h)),
      );
    return slopeOf((h) => f(...moved(h)), 0, 1);
  };
  return operate(plainOperator('derivative', slope), [...inputs, ...rates]);
}

function rateOfComposite(term: Composite<unknown>, rates: readonly Term[], t: number): Term | undefined {
  const { inputs } = term;
  const sample = (input: Term): unknown => input.at(t);
  if (term instanceof Checked) {
    // A check that changes the kind of value, as from four numbers to a rotation, changes the kind of rate.
    const isNamedColor = typeof sample(term.source) === 'string';
    return isNamedColor || sample(term) === sample(term.source) ? rates[0] : undefined;
  }
  if (!inputs.every((input) => input.isConstant || isDifferentiable(sample(input)))) return undefined;
  const exact = term instanceof Operation ? term.operator.rate?.({ inputs, rates, result: term, sample }) : undefined;
  if (exact) return exact;
  // Where an input's own rate is numeric, one difference in time is cheaper and closer than two.
  if (inputs.some((input, i) => !input.isConstant && isNumeric(rates[i]))) return undefined;
  if (term instanceof Operation) return alongRates(term.operator.evaluate, inputs, rates);
  return term instanceof Lifted ? alongRates(term.f as () => unknown, inputs, rates) : undefined;
}

function isNumeric(rate: Term): boolean {
  return rate instanceof Derivative && (rate.root instanceof Opaque || rate.root instanceof Composite);
}

/** The signals whose rates make up that of `term`. */
function partsOf(term: Term, t: number): readonly Term[] {
  if (term.isConstant) return [];
  if (term instanceof Composite) return term.inputs;
  if (term instanceof Clock) return [term.factor, term.lag];
  if (term instanceof Warped) return [term.clock];
  const formula = term instanceof Derivative ? formulaOfRate(term.source, t) : term;
  return formula === term ? [] : [formula];
}

function rateFromParts(term: Term, rates: readonly Term[], t: number): Term | undefined {
  if (term.isConstant) return operate(plainOperator('derivative', zeroRate), [term]);
  if (term === time) return new Constant(1);
  if (term instanceof Composite) return rateOfComposite(term, rates, t);
  if (term instanceof Clock) {
    return sub(term.factor.isConstant ? term.factor : add(term.factor, mul(time, rates[0])), rates[1]);
  }
  if (term instanceof Warped) return mul(new Warped(derivative(term.source), term.clock), rates[0]);
  return rates[0];
}

/**
 * The rate of a signal, as an expression in the rates of its leaves: variables, keyframes, solutions and opaque
 * functions. Those stay `Derivative`s. `t` is any time at which it can be read.
 */
export function formulaOfRate(source: Term, t: number): Term {
  const pending = [source];
  while (pending.length > 0) {
    const term = pending[pending.length - 1];
    const parts = formulas.has(term) ? [] : partsOf(term, t);
    const missing = parts.filter((part) => !formulas.has(part));
    for (const part of missing) pending.push(part);
    if (missing.length > 0) continue;
    pending.pop();
    if (formulas.has(term)) continue;
    const rates = parts.map((part) => formulas.get(part) as Term);
    formulas.set(term, rateFromParts(term, rates, t) ?? derivative(term));
  }
  return formulas.get(source) as Term;
}

/**
 * How fast a signal changes, in a second: a vector for a point, an angular velocity for a rotation, a `Twist` for a
 * transform. At a kink it is the rate that follows.
 */
export function derivative(source: Varying<Vec3>): Signal<Vec3>;
export function derivative(source: Varying<number>): Signal<number>;
export function derivative<T>(source: Varying<T>): Signal<Rate<T>>;
export function derivative(source: unknown): Term {
  if (source === undefined) throw mustBe('derivative: its argument', 'a signal', source);
  const term = signal(source);
  const known = derivatives.get(term) ?? new Derivative(term);
  derivatives.set(term, known);
  return known;
}

/** The signal itself for an `order` of 0. */
export function nthDerivative(source: Term, order: number): Term {
  return order === 0 ? source : derivative(nthDerivative(source, order - 1));
}
