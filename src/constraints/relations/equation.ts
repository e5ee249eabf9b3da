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
  referencesIn,
  type Use,
} from './terms.ts';

type Sides = readonly [Term, Term];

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
export function sampleOf(term: Term): unknown {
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

function mentionsIn(uses: readonly Use[]): Mention[] {
  const mentions = new Map<AnyTrack, Mention>();
  for (const use of uses) {
    const reference = referenceOf(use.term);
    if (!reference) continue;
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
function sizeOf(sides: Sides, uses: readonly Use[]): number | undefined {
  const leaves = uses.filter(({ term }) => !isCall(term) && !(term instanceof Constant) && !referenceOf(term));
  const plain = sides.filter((_, side) => !leaves.some((use) => outermost(use).index === side));
  const samples = plain.map(sampleOf).filter((value) => value !== undefined);
  const sizes = (samples.length > 0 ? samples : sides.map(sampleOf)).map(freedomOfValue);
  const areWords = samples.every((value) => typeof value === 'string');
  if (samples.length === 2 && sizes[0] !== sizes[1] && !areWords) {
    throw new KinoraError(`equal: ${describe(samples[0])} and ${describe(samples[1])} can never be equal.`, {
      remedy: 'Both sides must be of one kind, such as two numbers or two vectors of the same length.',
    });
  }
  return sizes[0] ?? sizes[1];
}

/** Undoes the operators between a side and a variable, if it is used once and each has an inverse. */
function solverFor({ uses }: Mention, sides: Sides, shared: ReadonlySet<Term>): Way['solve'] {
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
    solved ??= path.reduceRight(undo, sides[1 - outermost(uses[0]).index]);
    return [solved];
  };
}

/** The way to all the arguments of a side such as `pose({ … })` at once, from the `whole` on the other side. */
function takingApart(side: Use, whole: Term, writable: readonly Mention[], size: number | undefined): Way[] {
  const parts = side.term instanceof Operation ? side.term.operator.parts : undefined;
  if (!parts) return [];
  const outputs = writable.filter(({ uses }) => uses.length === 1 && uses[0].user === side);
  const freedom = outputs.reduce((sum, { track }) => sum + (freedomOf(track) ?? 0), 0);
  if (outputs.length < parts.length || freedom !== size) return [];
  return [{ outputs, solve: () => outputs.map(({ uses }) => operate(parts[uses[0].index], [whole])) }];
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

/** One that stands alone on a side, the left first; or else those that it fixes only part of. */
function subjectsAmong(writable: readonly Mention[], size: number | undefined): AnyTrack[] {
  const alone = writable.find(isAlone);
  const larger = writable.filter(({ track }) => (freedomOf(track) ?? 0) > (size ?? Infinity));
  return (alone ? [alone] : larger).map(({ track }) => track);
}

/** `uses` are those in its two sides. */
export function equation(uses: readonly Use[], site: Site): Relation {
  const sides: Sides = [uses[0].term, uses[1].term];
  const [mentions, size, shared] = [mentionsIn(uses), sizeOf(sides, uses), sharedTerms(uses)];
  const writable = writableAmong(mentions);
  const candidates = writable.map((mention) => {
    const freedom = freedomOf(mention.track);
    const fits = freedom !== undefined && freedom === size;
    const solve = fits || size === undefined || freedom === undefined ? solverFor(mention, sides, shared) : undefined;
    const way: Way = { outputs: [mention], solve, scales: scaledBy(mention, mentions) };
    return { way, isWhole: fits || solve !== undefined, isPart: canBeShared(freedom) };
  });
  // It shares its numbers out among its variables, unless one of them can only be written whole.
  const isShared = canBeShared(size) && candidates.every(({ isWhole, isPart }) => isPart || !isWhole);
  const ways = candidates.filter(({ isWhole, isPart }) => (isShared ? isPart : isWhole)).map(({ way }) => way);
  return {
    name: undefined,
    site,
    references: referencesIn(uses),
    ways: [...ways, ...[0, 1].flatMap((side) => takingApart(uses[side], sides[1 - side], writable, size))],
    subjects: subjectsAmong(writable, size),
    size: isShared ? size : undefined,
    terms: sides,
    sides: () => [sides],
  };
}
