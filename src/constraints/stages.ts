// Sorts a plan's tasks into those that are formulas and those that must be solved together.
import { cannotSolve } from './messages.ts';
import { components } from './planner/components.ts';
import { slotCount, type Way, wayTo } from './relations/relation.ts';
import type { AnyTrack, Reference } from './relations/terms.ts';
import { isWish, Roster, type Task } from './roster.ts';

/** Tasks that depend on each other, or one that depends only on earlier stages. */
export interface Stage {
  /** Those that give their outputs directly. */
  readonly formulas: readonly { readonly task: Task; readonly way: Way }[];
  /** Those that are solved numerically, for the unknowns. */
  readonly equations: readonly Task[];
  readonly unknowns: readonly Reference[];
  /** What is integrated: all below the highest derivative of each variable that it writes. */
  readonly states: readonly Reference[];
}

/** Groups the tasks that read each other's outputs through references that `count`. */
function cyclesAmong(tasks: readonly Task[], counts: (reference: Reference) => boolean): Task[][] {
  if (tasks.length === 1) return [[tasks[0]]];
  const writers = new Map<AnyTrack, Task[]>();
  for (const task of tasks) {
    for (const track of task.writes.keys()) writers.set(track, [...(writers.get(track) ?? []), task]);
  }
  return components(tasks, ({ rule }) =>
    rule.relation.references.flatMap((reference) => (counts(reference) && writers.get(reference.track)) || []),
  );
}

function highestOrders(tasks: readonly Task[]): Map<AnyTrack, number> {
  const orders = new Map<AnyTrack, number>();
  for (const { writes } of tasks) for (const track of writes.keys()) orders.set(track, 0);
  for (const { rule } of tasks) {
    for (const { track, order } of rule.relation.references) {
      if (order > (orders.get(track) ?? Infinity)) orders.set(track, order);
    }
  }
  return orders;
}

/** The same rules, each now writing highest derivatives, so that a cycle integrates and never differentiates. */
function forHighestDerivatives(tasks: readonly Task[], isHighest: (reference: Reference) => boolean): Task[] {
  const roster = new Roster();
  for (const { rule, ways, count } of tasks) {
    const open = ways.filter(({ outputs }) => outputs.every(isHighest));
    roster.enter(rule, open, rule.relation.size && count);
  }
  roster.solve();
  const turned = tasks.map(({ rule }) => roster.taskOf(rule));
  if (turned.every(({ holds }) => holds)) return turned.map((task, i) => ({ ...task, holds: tasks[i].holds }));
  throw cannotSolve(
    tasks.map(({ rule }) => rule),
    'one of them ties together variables that the others integrate',
    'State that one between their derivatives instead, or use fewer variables, such as an angle for a pendulum.',
  );
}

function formulaOf({ ways, writes, holds }: Task): Way | undefined {
  if (!holds) return undefined;
  for (const [track, count] of writes) if (count < slotCount(track)) return undefined;
  const way = wayTo(ways, [...writes.keys()]);
  return way?.solve ? way : undefined;
}

function stageOf(tasks: readonly Task[]): Stage {
  const orders = highestOrders(tasks);
  const isHighest = ({ track, order }: Reference): boolean => orders.get(track) === order;
  const states: Reference[] = [];
  for (const [track, top] of orders) for (let order = 0; order < top; order++) states.push({ track, order });
  const cycles = states.length > 0 ? cyclesAmong(forHighestDerivatives(tasks, isHighest), isHighest) : [tasks];
  const formulas: Stage['formulas'][number][] = [];
  const equations: Task[] = [];
  for (const cycle of cycles) {
    const way = cycle.length === 1 ? formulaOf(cycle[0]) : undefined;
    if (way) formulas.push({ task: cycle[0], way });
    else for (const task of cycle) equations.push(task);
  }
  const solved = new Set(equations.flatMap(({ writes }) => [...writes.keys()]));
  const unknowns = [...solved].map((track) => ({ track, order: orders.get(track) as number }));
  return { formulas, equations, unknowns, states };
}

export function isNumeric({ states, unknowns }: Stage): boolean {
  return states.length + unknowns.length > 0;
}

/** For each stage, the most that `count` in any series that leads up to it, itself included. */
function depthsOf(stages: readonly Stage[], counts: (stage: Stage) => boolean): number[] {
  const depths = new Map<AnyTrack, number>();
  return stages.map((stage) => {
    const tasks = [...stage.formulas.map(({ task }) => task), ...stage.equations];
    const read = tasks.flatMap(({ rule }) => rule.relation.references);
    const depth = read.reduce((most, { track }) => Math.max(most, depths.get(track) ?? 0), 0) + Number(counts(stage));
    for (const { writes } of tasks) for (const track of writes.keys()) depths.set(track, depth);
    return depth;
  });
}

const MOST_IN_SERIES = 8;

/** The numeric stages that are better solved as one. */
function stagesToMerge(stages: readonly Stage[]): Stage[] {
  const numeric = stages.filter(isNumeric);
  if (numeric.length < 2) return [];
  // Each asks those before it for values at times of its own, which a long series cannot afford.
  if (depthsOf(stages, isNumeric).some((depth) => depth > MOST_IN_SERIES)) return numeric;
  if (numeric.some(({ states }) => states.length > 0)) return [];
  // What is pulled as far as it will go must also stop where the rest of its linkage does.
  const pulled = depthsOf(stages, ({ equations }) => equations.some(isWish));
  return stages.filter((stage, i) => pulled[i] > 0 && isNumeric(stage));
}

export function stagesOf(tasks: readonly Task[]): Stage[] {
  const stages = cyclesAmong(tasks, () => true).map(stageOf);
  const parts = new Set(stagesToMerge(stages));
  const all = <T>(part: (stage: Stage) => readonly T[]): T[] => [...parts].flatMap(part);
  const merged: Stage = {
    formulas: all(({ formulas }) => formulas),
    equations: all(({ equations }) => equations),
    unknowns: all(({ unknowns }) => unknowns),
    states: all(({ states }) => states),
  };
  return [...stages.filter((stage) => !parts.has(stage)), merged];
}
