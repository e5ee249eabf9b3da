// What the solver can see in an expression: operators and lifted functions, down to variables and their derivatives.
// Anything else, such as a function of time, is a leaf that is only ever read.
import { Derivative, formulaOfRate, nthDerivative } from '../../time/derivative.ts';
import { layoutOf } from '../../time/layout.ts';
import { Operation, type Term } from '../../time/operation.ts';
import { Checked, Lifted } from '../../time/signal.ts';
import type { Track } from '../../time/track.ts';
import { zeroRate } from '../../time/values.ts';
import { Variable } from '../../time/variable.ts';

export type AnyTrack = Track<unknown>;

/** A variable, or one of its derivatives. */
export interface Reference {
  readonly track: AnyTrack;
  readonly order: number;
}

export function referenceOf(term: Term): Reference | undefined {
  const [root, order] = term instanceof Derivative ? [term.root, term.order] : [term, 0];
  return root instanceof Variable ? { track: root.track, order } : undefined;
}

export function termOf({ track, order }: Reference): Term {
  return nthDerivative(new Variable(track), order);
}

/** The term without its checks, and a derivative as its formula. `t` is any time at which it can be read. */
export function unwrap(given: Term, t: number): Term {
  for (let term = given; ; ) {
    const isRate = term instanceof Derivative && !(term.root instanceof Variable);
    const inner = term instanceof Checked ? term.source : isRate ? formulaOfRate((term as Derivative).source, t) : term;
    if (inner === term) return term;
    term = inner;
  }
}

export function isCall(term: Term): term is Operation | Lifted<unknown> {
  return (term instanceof Operation || term instanceof Lifted) && !term.isConstant;
}

/** One place where an expression uses a term. */
export interface Use {
  readonly term: Term;
  readonly user: Use | undefined;
  /** Which of the user's inputs it is, or which of the expressions. */
  readonly index: number;
}

/** Every use of a term in some expressions, outermost first. What lies below a shared term is listed once. */
export function usesIn(expressions: readonly Term[]): Use[] {
  const uses: Use[] = expressions.map((term, index) => ({ term: unwrap(term, 0), user: undefined, index }));
  const opened = new Set<Term>();
  for (const user of uses) {
    const { term } = user;
    if (!isCall(term) || opened.has(term)) continue;
    opened.add(term);
    for (const [index, input] of term.inputs.entries()) uses.push({ term: unwrap(input, 0), user, index });
  }
  return uses;
}

export function referencesIn(uses: readonly Use[]): Reference[] {
  return uses.flatMap(({ term }) => referenceOf(term) ?? []);
}

/** In how many ways a value can vary: 3 for a point or a rotation. Nodes, words and the like have no such number. */
export function freedomOfValue(value: unknown): number | undefined {
  if (typeof value === 'number') return 1;
  try {
    layoutOf('a value', value);
  } catch {
    return undefined;
  }
  return layoutOf('a value', zeroRate(value)).size || undefined;
}

const freedoms = new WeakMap<AnyTrack, number | undefined>();

export function freedomOf(track: AnyTrack): number | undefined {
  if (!freedoms.has(track)) freedoms.set(track, freedomOfValue(track.initial.at(0)));
  return freedoms.get(track);
}
