// The two ways in which a block's numbers follow from time: by integration, or by following a root.
import { Solution } from '../../time/ode/solution.ts';
import { Simulation } from '../../time/simulation.ts';
import { Continuation } from '../numeric/continuation.ts';
import type { Vector } from '../numeric/linear.ts';
import { termOf } from '../relations/terms.ts';
import { JUST_BEFORE } from '../smooth.ts';
import { Roots } from './roots.ts';
import type { BlockPlan, Setting } from './setting.ts';
import { Trial } from './trial.ts';

/** The values of a block's states, and then of its unknowns. */
export type Course = (t: number) => unknown[];

/** At the end itself, what a block reads may already have jumped. */
function lastTimeOf({ start, end }: Setting): number {
  return Math.max(start, end - JUST_BEFORE);
}

export function algebraicCourse(plan: BlockPlan, setting: Setting): Course {
  const { start, end, timeline, isShared } = setting;
  const trial = new Trial(plan, setting);
  const roots = new Roots(plan, setting, trial);
  const any = (t: number, guess: Vector): Vector => roots.any(t, guess);
  const first = any(start, trial.unknowns.first);
  const valuesOf = (root: Vector): unknown[] => trial.unknowns.read(Float64Array.from(root));
  if (end === start) return () => valuesOf(first);
  const continuation = new Continuation({
    start,
    end: () => lastTimeOf(setting),
    isByHand: plan.equations.some(({ rule }) => rule.relation.isWish),
    first: () => first,
    near: (t, guess) => roots.near(t, guess),
    any,
    scales: (numbers) => roots.scales(numbers),
  });
  const simulation = new Simulation(timeline, continuation, isShared ? plan.id : '');
  return (t) => {
    if (t === start) return valuesOf(first);
    simulation.seek(t);
    return valuesOf(any(t, continuation.guessAt(t)));
  };
}

/** Its unknowns follow the states in the integrator's array, as they were after the last step, to keep their branch. */
export function differentialCourse(plan: BlockPlan, setting: Setting): Course {
  const { start, end, timeline, isShared } = setting;
  const trial = new Trial(plan, setting);
  const { states, unknowns, tape } = trial;
  const roots = plan.unknowns.length > 0 ? new Roots(plan, setting, trial) : undefined;
  const count = states.first.length;
  const rootAt = (t: number, y: Float64Array): Vector => {
    trial.try(states, y);
    return roots?.any(Math.min(t, lastTimeOf(setting)), [...y.subarray(count)]) ?? [];
  };
  const valuesAt = (t: number, y: Float64Array): unknown[] => [
    ...states.read(y),
    ...(roots ? unknowns.read(Float64Array.from(rootAt(t, y))) : []),
  ];
  const first = Float64Array.from([...states.first, ...unknowns.first]);
  if (end === start) return (t) => valuesAt(t, first);
  const rates = plan.states.map(({ track, order }) => tape.compile({ term: termOf({ track, order: order + 1 }) }));
  const rate = (t: number, y: Float64Array, out: Float64Array): void => {
    rootAt(t, y);
    for (const [i, { layout, offset }] of states.list.entries())
      layout.writeRate(tape.read(rates[i], t), y, out, offset);
    out.fill(0, count);
  };
  const solution = new Solution(
    {
      size: first.length,
      start,
      site: (plan.formulas[0]?.task ?? plan.equations[0]).rule.relation.site,
      initial: (out) => out.set(first),
      rate,
      settle: roots && ((t, y) => y.set(rootAt(t, y), count)),
      nameOf: (index) => (index < count ? states.nameOf(index) : unknowns.nameOf(index - count)),
    },
    { timeline, id: isShared ? plan.id : '', end: () => setting.end },
  );
  return (t) => valuesAt(t, t === start ? first : solution.stateAt(t));
}
