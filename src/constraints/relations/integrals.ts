// An integral of variables is itself a variable with a law, so that a cycle through it becomes a differential equation.
import type { Site } from '../../math/site.ts';
import { derivative } from '../../time/derivative.ts';
import { Integrated } from '../../time/ode/ode.ts';
import { Operation, type Term } from '../../time/operation.ts';
import { Lifted } from '../../time/signal.ts';
import { zeroRate } from '../../time/values.ts';
import { type Variable, variable } from '../../time/variable.ts';
import { equation, sampleOf } from './equation.ts';
import type { Relation } from './relation.ts';
import { type AnyTrack, isCall, referenceOf, unwrap, usesIn } from './terms.ts';

interface StandIn {
  readonly variable: Variable<unknown>;
  /** Those of the integrals within it, and then its own. */
  readonly laws: readonly Relation[];
}

const standIns = new WeakMap<Term, StandIn | undefined>();

function writingOnly(relation: Relation, mayWrite: (track: AnyTrack) => boolean): Relation {
  const ways = relation.ways.filter(({ outputs }) => outputs.every(({ track }) => mayWrite(track)));
  return { ...relation, ways, subjects: relation.subjects.filter(mayWrite) };
}

function makeStandIn(integral: Integrated<unknown>, site: Site): StandIn | undefined {
  if (!integral.definition) return undefined;
  const { rate, start } = integral.definition;
  if (!usesIn([rate]).some(({ term }) => referenceOf(term) || standInFor(term, site))) return undefined;
  const sample = start ?? sampleOf(rate);
  if (sample === undefined) return undefined;
  const made = variable<unknown>(start ?? zeroRate(sample), { name: 'integral' });
  const { laws = [], ...law } = equationWithIntegrals(derivative(made), rate, site);
  return { variable: made, laws: [...laws, writingOnly(law, (track) => track === made.track)] };
}

function standInFor(term: Term, site: Site): StandIn | undefined {
  if (!(term instanceof Integrated)) return undefined;
  if (!standIns.has(term)) standIns.set(term, makeStandIn(term, site));
  return standIns.get(term);
}

/** What gives an expression again, with other terms in the place of some. */
function replacing(replacements: Map<Term, Term>): (term: Term) => Term {
  const rebuild = (term: Term): Term => {
    if (!isCall(term)) return term;
    const inputs = term.inputs.map((input) => replace(unwrap(input, 0)));
    return term instanceof Operation ? new Operation(term.operator, inputs) : new Lifted(term.f, inputs);
  };
  const replace = (term: Term): Term => {
    if (!replacements.has(term)) replacements.set(term, rebuild(term));
    return replacements.get(term) as Term;
  };
  return replace;
}

export function equationWithIntegrals(left: Term, right: Term, site: Site): Relation {
  const uses = usesIn([left, right]);
  const found = uses.filter(({ term }) => standInFor(term, site));
  if (found.length === 0) return equation(uses, site);
  const own = found.map(({ term }) => standIns.get(term) as StandIn);
  const replace = replacing(new Map(found.map(({ term }, i) => [term, own[i].variable])));
  const relation = equation(usesIn([0, 1].map((side) => replace(uses[side].term))), site);
  const mayWrite = (track: AnyTrack): boolean => own.every((it) => it.variable.track !== track);
  return { ...writingOnly(relation, mayWrite), laws: own.flatMap(({ laws }) => laws) };
}
