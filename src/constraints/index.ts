// The public part of constraints/.
export type { Assertion, AssertOptions } from './assertion.ts';
export { Constraint, constraint, equal } from './constraint.ts';
export { type LookAtOptions, lookAt } from './look-at.ts';
export type { ConstraintMethod, ConstraintOptions } from './relations/methods.ts';
export type { Strength } from './relations/relation.ts';
