// `equal`: finds the variables that an equation can be solved for, and how.
import { describe, KinoraError } from '../../math/error.ts';
import type { Site } from '../../math/site.ts';
import { Operation, type Operator, operate, type Term } from '../../time/operation.ts';
import { Constant } from '../../time/signal.ts';
import { zeroRate } from '../../time/values.ts';
import { Tape } from '../tape.ts';
import { canBeShared, type Relation, type Way } from './relation.ts';
import {
  type AnyTrack,
  freedomOf,
  freedomOfValue,
  isCall,
  type Reference,
  referenceOf,
  type Use,
  usesIn,
} from './terms.ts';

/** What an equation says of one variable. */
interface Mention extends Reference {
  /** Where its highest derivative is used. */
  readonly uses: Use[];
  lowestOrder: number;
}

/** Many first arguments give the same result, so these are solved numerically, on the variable's own branch. */
const MANY_TO_ONE = new Set(['sin', 'cos', 'tan', 'pow']);

/** The operator that undoes a use, if only one value does. */
function inverseOf({ user, index }: Use): Operator | undefined {
  const operator = user?.term instanceof Operation ? user.term.operator : undefined;
  return index === 0 && MANY_TO_ONE.has(String(operator?.name)) ? undefined : operator?.inverse?.(index);
}

function firstValueOf({ track, order }: Reference): unknown {
  return order === 0 ? track.initial.at(0) : zeroRate(track.initial.at(0));
}

/** A value that a term might have, which shows its kind. */
function sampleOf(term: Term): unknown {
  const reference = referenceOf(term);
  if (reference) return firstValueOf(reference);
  if (term instanceof Constant) return term.value;
  const tape = new Tape({ sampleTime: 0, define: (it) => ({ term: new Constant(firstValueOf(it)) }) });
  try {
    return tape.read(tape.compile({ term }), 0);
  } catch {
    // It need not make sense until its variables are solved.
    return undefined;
  }
}

class Equation implements Relation {
  readonly name: string | undefined = undefined;
  readonly site: Site;
  readonly references: Reference[] = [];
  readonly ways: readonly Way[];
  readonly subjects: readonly AnyTrack[];
  readonly size: number | undefined;
  readonly #sides: readonly [Term, Term];

  constructor(left: Term, right: Term, site: Site) {
    const uses = usesIn([left, right]);
    this.site = site;
    this.#sides = [uses[0].term, uses[1].term];
    const mentions = this.#mentionsIn(uses);
    const size = this.#measure(uses);
    const writable = writableAmong(mentions);
    const isShared = canBeShared(size) && writable.every(({ track }) => canBeShared(freedomOf(track)));
    const shared = sharedTerms(uses);
    const ways = writable.flatMap((mention): Way[] => {
      const freedom = freedomOf(mention.track);
      const isKnown = size !== undefined && freedom !== undefined;
      const solve = !isKnown || freedom === size ? this.#solver(mention, shared) : undefined;
      if (!solve && !isShared && !(isKnown && freedom === size)) return [];
      return [{ outputs: [mention], solve, scales: scaledBy(mention, mentions) }];
    });
    this.ways = [...ways, ...uses.slice(0, 2).flatMap((side) => this.#takenApart(side, writable, size))];
    this.size = isShared ? size : undefined;
    const alone = writable.filter(isAlone).sort((a, b) => a.uses[0].index - b.uses[0].index);
    const larger = writable.filter(({ track }) => (freedomOf(track) ?? 0) > (size ?? Infinity));
    this.subjects = (alone.length > 0 ? [alone[0]] : larger).map(({ track }) => track);
  }

  // Fields of its own, so that a renamed copy works too.
  readonly sides: Relation['sides'] = () => [this.#sides];

  #mentionsIn(uses: readonly Use[]): Mention[] {
    const mentions = new Map<AnyTrack, Mention>();
    for (const use of uses) {
      const reference = referenceOf(use.term);
      if (!reference) continue;
      this.references.push(reference);
      const { track, order } = reference;
      const known = mentions.get(track);
      const lowestOrder = Math.min(order, known?.lowestOrder ?? order);
      if (!known || order > known.order) mentions.set(track, { track, order, uses: [use], lowestOrder });
      else known.lowestOrder = lowestOrder;
      if (known?.order === order) known.uses.push(use);
    }
    return [...mentions.values()];
  }

  /** How many numbers each side holds. Functions of time are not called unless there is no other way to tell. */
  #measure(uses: readonly Use[]): number | undefined {
    const leaves = uses.filter(({ term }) => !isCall(term) && !(term instanceof Constant) && !referenceOf(term));
    const plain = this.#sides.filter((_, side) => !leaves.some((use) => outermost(use).index === side));
    const samples = plain.map(sampleOf).filter((value) => value !== undefined);
    const sizes = (samples.length > 0 ? samples : this.#sides.map(sampleOf)).map(freedomOfValue);
    const areWords = samples.every((value) => typeof value === 'string');
    if (samples.length === 2 && sizes[0] !== sizes[1] && !areWords) {
      throw new KinoraError(`equal: ${describe(samples[0])} and ${describe(samples[1])} can never be equal.`, {
        remedy: 'Both sides must be of one kind, such as two numbers or two vectors of the same length.',
      });
    }
    return sizes[0] ?? sizes[1];
  }

  /** Undoes the operators between a side and a variable, if it is used once and each has an inverse. */
  #solver({ uses }: Mention, shared: ReadonlySet<Term>): Way['solve'] {
    if (uses.length > 1) return undefined;
    const path: Use[] = [];
    for (let use = uses[0]; use.user; use = use.user) {
      if (!inverseOf(use) || shared.has(use.user.term)) return undefined;
      path.push(use);
    }
    const undo = (result: Term, use: Use): Term =>
      new Operation(inverseOf(use) as Operator, ((use.user as Use).term as Operation).inputs.with(use.index, result));
    let solved: Term | undefined;
    return () => {
      solved ??= path.reduceRight(undo, this.#sides[1 - outermost(uses[0]).index]);
      return [solved];
    };
  }

  /** The way to all the arguments of a side such as `pose({ … })` at once. */
  #takenApart(side: Use, writable: readonly Mention[], size: number | undefined): Way[] {
    const parts = side.term instanceof Operation ? side.term.operator.parts : undefined;
    if (!parts) return [];
    const outputs = writable.filter(({ uses }) => uses.length === 1 && uses[0].user === side);
    const freedom = outputs.reduce((sum, { track }) => sum + (freedomOf(track) ?? 0), 0);
    if (outputs.length < parts.length || freedom !== size) return [];
    const whole = this.#sides[1 - side.index];
    return [{ outputs, solve: () => outputs.map(({ uses }) => operate(parts[uses[0].index], [whole])) }];
  }
}

function outermost(use: Use): Use {
  let top = use;
  while (top.user) top = top.user;
  return top;
}

function isAlone({ uses }: Mention): boolean {
  return uses.length === 1 && !uses[0].user;
}

function sharedTerms(uses: readonly Use[]): Set<Term> {
  const [seen, shared] = [new Set<Term>(), new Set<Term>()];
  for (const { term } of uses) (seen.has(term) ? shared : seen).add(term);
  return shared;
}

/** An equation between a variable and its own derivative is a law for it, and not for its parameters. */
function writableAmong(mentions: readonly Mention[]): readonly Mention[] {
  const isLaw = mentions.some(({ order, lowestOrder }) => order > lowestOrder);
  return isLaw ? mentions.filter((mention) => mention.order > 0 || isAlone(mention)) : mentions;
}

/** The outermost product or quotient of two varying things that a use is part of. */
function productAround(use: Use): Use | undefined {
  let product: Use | undefined;
  for (let { user } = use; user; user = user.user) {
    const { term } = user;
    const isProduct = term instanceof Operation && (term.operator.name === 'mul' || term.operator.name === 'div');
    if (isProduct && term.inputs.every((input) => !input.isConstant)) product = user;
  }
  return product;
}

function scaledBy(mention: Mention, mentions: readonly Mention[]): AnyTrack[] | undefined {
  const product = freedomOf(mention.track) === 1 ? productAround(mention.uses[0]) : undefined;
  if (!product) return undefined;
  return mentions.filter(({ uses }) => uses.some((use) => productAround(use) === product)).map(({ track }) => track);
}

export function equation(left: Term, right: Term, site: Site): Relation {
  return new Equation(left, right, site);
}
