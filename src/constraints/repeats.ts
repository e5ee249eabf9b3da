// A rule that is stated twice counts once. Otherwise the second would take a variable of its own, and leave it undecided.
import { Operation, type Term } from '../time/operation.ts';
import { isSame } from '../time/reuse.ts';
import { Constant } from '../time/signal.ts';
import type { Relation, Rule } from './relations/relation.ts';
import { type AnyTrack, isCall, referenceOf, usesIn } from './relations/terms.ts';

/** What tells a term from others with the same inputs. */
function essenceOf(term: Term): unknown {
  if (isCall(term)) return term instanceof Operation ? term.operator : term.f;
  return referenceOf(term)?.track ?? term;
}

function areAlike(a: Term, b: Term): boolean {
  if (a instanceof Constant && b instanceof Constant) return isSame(a.value, b.value);
  if (isCall(a) && isCall(b) && a.inputs.length !== b.inputs.length) return false;
  return essenceOf(a) === essenceOf(b) && referenceOf(a)?.order === referenceOf(b)?.order;
}

function saysTheSame(a: Relation, b: Relation): boolean {
  if (!a.terms || !b.terms) return a.sides === b.sides;
  const own = usesIn(a.terms);
  return [b.terms, b.terms.toReversed()].some((terms) => {
    const other = usesIn(terms);
    return own.length === other.length && own.every(({ term }, i) => areAlike(term, other[i].term));
  });
}

/** Of required rules the earliest stays, and of others the latest, since those are the ones that win. */
export function withoutRepeats(rules: readonly Rule[]): Rule[] {
  const numbers = new Map<AnyTrack, number>();
  const numberOf = (track: AnyTrack): number => numbers.get(track) ?? numbers.set(track, numbers.size).size - 1;
  const onSameVariables = new Map<string, Rule[]>();
  const repeats = new Set<Rule>();
  for (const rule of rules) {
    const { relation, strength, timeline } = rule;
    const key = relation.references
      .map(({ track }) => numberOf(track))
      .sort()
      .join();
    const peers = onSameVariables.get(key) ?? [];
    const twin = peers.findLast(
      (it) => it.strength === strength && it.timeline === timeline && saysTheSame(it.relation, relation),
    );
    if (twin) repeats.add(strength === 'required' ? rule : twin);
    onSameVariables.set(key, [...peers, rule]);
  }
  return rules.filter((rule) => !repeats.has(rule));
}
