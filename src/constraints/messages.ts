// How variables and constraints are named to the user.
import { KinoraError, type Problem, problem } from '../math/error.ts';
import type { Site } from '../math/site.ts';
import { differentiatedIn, type Rule } from './relations/relation.ts';
import type { AnyTrack, Reference } from './relations/terms.ts';

const MOST_LISTED = 6;
const LAW_HINT = ' A law of motion alone decides its variable, and is never solved for a coefficient.';

function placeOf({ location }: Site): string {
  return location ? ` (${location.file.replace(/^.*[\\/]/, '')}:${location.line})` : '';
}

function listOf<T>(items: readonly T[], name: (item: T) => string): string {
  const names = items.slice(0, MOST_LISTED).map(name);
  if (items.length > names.length) names.push(`${items.length - names.length} more`);
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : (names[0] ?? '');
}

function titleOfVariable(track: AnyTrack): string {
  return `the variable${track.name === undefined ? '' : ` "${track.name}"`}${placeOf(track.site)}`;
}

export function titleOf({ track, order }: Reference): string {
  return `${'the rate of '.repeat(order)}${titleOfVariable(track)}`;
}

function titleOfRule({ relation, driven }: Rule): string {
  const { name, references, site } = relation;
  if (driven) return `the animation${placeOf(site)}`;
  if (name !== undefined) return `the constraint "${name}"${placeOf(site)}`;
  const names = new Set(references.flatMap(({ track }) => track.name ?? []));
  return `the constraint${names.size > 0 ? ` on ${listOf([...names], String)}` : ''}${placeOf(site)}`;
}

function when(t: number): string {
  return `At t = ${Number(t.toPrecision(6))}`;
}

export function conflict(rule: Rule, rivals: readonly Rule[], t: number): KinoraError {
  const hasLaw = [rule, ...rivals].some(({ relation }) => differentiatedIn(relation).length > 0);
  const reason =
    rivals.length > 0
      ? `conflicts with ${listOf(rivals, titleOfRule)}: ${rivals.length > 1 ? 'all' : 'both'} are required, and no variable is left to satisfy it`
      : 'fixes more numbers than the variables that it can change hold';
  return new KinoraError(`${when(t)}, ${titleOfRule(rule)} ${reason}.`, {
    remedy: `Retract one first, or assert one with { strength: 'strong' }, 'medium' or 'weak'.${hasLaw ? LAW_HINT : ''}`,
    at: rule.relation.site,
  });
}

export function nothingToSolve(rule: Rule): KinoraError {
  return new KinoraError(`There is no variable that ${titleOfRule(rule)} could change.`, {
    remedy:
      "A handle's position, and whatever a function reads, is only read. Make a variable(…), constrain that, and " +
      'place the node by it: node.move(v). A simulated body is held by rod, spring or a joint.',
    at: rule.relation.site,
  });
}

export function overruled(drive: Rule, rivals: readonly Rule[]): Problem {
  const variable = titleOfVariable(drive.driven as AnyTrack);
  return problem(`This animation has no effect: ${variable} is decided by ${listOf(rivals, titleOfRule)}.`, {
    remedy: "Retract a constraint first, or assert it with { strength: 'medium' }, so that animations overrule it.",
    at: drive.relation.site,
  });
}

export function noSolution(rules: readonly Rule[], unknowns: readonly Reference[], t: number): KinoraError {
  return new KinoraError(
    `${when(t)}, no value of ${listOf(unknowns, titleOf)} satisfies ${listOf(rules, titleOfRule)}.`,
    {
      remedy: 'Check that a solution exists at that time, and give the variables first values near it.',
      at: rules[0].relation.site,
    },
  );
}

export function notFinite(rule: Rule, reference: Reference, shown: string, t: number): KinoraError {
  return new KinoraError(`${when(t)}, ${titleOfRule(rule)} makes ${titleOf(reference)} ${shown}.`, {
    remedy: 'Look for a division by 0 or the root of a negative number, also in solving it the other way.',
    at: rule.relation.site,
  });
}

export function readInCycle(rules: readonly Rule[], outputs: readonly Reference[], t: number): KinoraError {
  return new KinoraError(`${when(t)}, ${listOf(outputs, titleOf)} depends on its own value, through a function.`, {
    remedy: 'Reads inside a function are one-way. Pass variables as arguments instead: lift(f)(x, y), or x.map(f).',
    at: rules[0].relation.site,
  });
}

export function readsAhead(t: number): KinoraError {
  return new KinoraError(`${when(t)}, a constraint reads the future of a variable that it helps to decide.`, {
    remedy: 'Read variables at the present time or an earlier one.',
  });
}

export function cannotSolve(rules: readonly Rule[], reason: string, remedy: string): KinoraError {
  return new KinoraError(`Cannot solve ${listOf(rules, titleOfRule)}: ${reason}.`, {
    remedy,
    at: rules[0].relation.site,
  });
}
