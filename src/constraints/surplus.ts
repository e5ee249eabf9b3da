// A required rule for which no variable is left is no conflict while it only says what the others already do.
import { flatten, layoutOf } from '../time/layout.ts';
import { isSame } from '../time/reuse.ts';
import { difference } from '../time/values.ts';
import { conflict } from './messages.ts';
import { type Held, type Rule, tracksOf } from './relations/relation.ts';
import { freedomOfValue, termOf } from './relations/terms.ts';
import type { Tape } from './tape.ts';

export interface Surplus {
  readonly rule: Rule;
  /** The rules that leave it no variable. */
  readonly rivals: readonly Rule[];
}

/** Sides agree within these shares of their own size, and of that of the variables from which they come. */
const OF_SIDES = 1e-7;
const OF_VARIABLES = 1e-11;

function sizeOf(value: unknown): number {
  if (freedomOfValue(value) === undefined) return 0;
  return flatten(layoutOf('a value', value), value).reduce((most, part) => Math.max(most, Math.abs(part)), 0);
}

/** Gives what throws the conflict at a time when the rule does not hold. */
export function watchOver({ rule, rivals }: Surplus, tape: Tape, held: Held): (t: number) => void {
  const { relation, timeline } = rule;
  const pairs = relation
    .sides(tracksOf(relation.ways[0]), held)
    .map((sides) => sides.map((term) => tape.compile({ term, timeline })));
  const references = [rule, ...rivals].flatMap((it) => it.relation.references);
  const variables = references.map((reference) => tape.compile({ term: termOf(reference) }));
  const agree = (left: unknown, right: unknown, t: number): boolean => {
    if (isSame(left, right)) return true;
    if (freedomOfValue(left) === undefined) return false;
    const scale = variables.reduce((most, register) => Math.max(most, sizeOf(tape.read(register, t))), 0);
    return sizeOf(difference(left, right)) <= OF_SIDES * sizeOf(left) + OF_VARIABLES * scale;
  };
  return (t) => {
    if (!pairs.every(([left, right]) => agree(tape.read(left, t), tape.read(right, t), t)))
      throw conflict(rule, rivals, t);
  };
}
