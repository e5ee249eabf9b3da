import { checkString, mustBe } from '../math/check.ts';
import { callSite } from '../math/site.ts';
import type { Vec3 } from '../math/vec3.ts';
import { signal, type Varying } from '../time/signal.ts';
import { equationWithIntegrals } from './relations/integrals.ts';
import { type ConstraintOptions, relationOfMethods } from './relations/methods.ts';
import type { Relation } from './relations/relation.ts';

/** Constraints, given one by one or in arrays. */
export type Constraints = readonly (Constraint | readonly Constraint[])[];

export function checkConstraints(what: string, given: Constraints): Constraint[] {
  return given.flat().map((part) => {
    if (part instanceof Constraint) return part;
    throw mustBe(what, 'a constraint, such as equal(a, b)', part);
  });
}

/**
 * Something that holds while it is asserted. A class that extends it has variables as fields and includes constraints
 * among them in its constructor, so that its own subclasses inherit both.
 */
export class Constraint {
  /** @internal */
  relations: readonly Relation[] = [];

  /** The constraint that all of `parts` hold. */
  constructor(...parts: Constraints) {
    this.include(...parts);
  }

  /** Makes more constraints part of this one. Those with no name take that of its class. */
  protected include(...parts: Constraints): void {
    const added = checkConstraints('Constraint: each part', parts).flatMap(({ relations }) => relations);
    const name = this.constructor === Constraint ? undefined : this.constructor.name.replace(/^_+/, '');
    this.relations = [...this.relations, ...added.map((it) => (name && !it.name ? { ...it, name } : it))];
  }

  /** The same constraint, with a name for messages. */
  named(name: string): Constraint {
    checkString('named: the name', name);
    return constraintOf(this.relations.map((relation) => ({ ...relation, name })));
  }
}

export function constraintOf(relations: readonly Relation[]): Constraint {
  const made = new Constraint();
  made.relations = relations;
  return made;
}

/**
 * The constraint that two things are equal. It is solved for whichever variable in them is free to change; with
 * derivatives in it, it is a differential equation.
 */
export function equal(left: Varying<Vec3>, right: Varying<Vec3>): Constraint;
export function equal<T>(left: Varying<T>, right: Varying<NoInfer<T>>): Constraint;
export function equal<T>(left: Varying<NoInfer<T>>, right: Varying<T>): Constraint;
export function equal(left: unknown, right: unknown): Constraint {
  for (const side of [left, right]) {
    if (side === undefined || Number.isNaN(side)) throw mustBe('equal: each side', 'a value or a signal', side);
  }
  return constraintOf([equationWithIntegrals(signal(left), signal(right), callSite())]);
}

/** A constraint of your own, from a method for each direction in which it can be solved. */
export function constraint<V extends Readonly<Record<string, unknown>>>(options: ConstraintOptions<V>): Constraint {
  return constraintOf([relationOfMethods(options as ConstraintOptions<Record<string, unknown>>, callSite())]);
}
