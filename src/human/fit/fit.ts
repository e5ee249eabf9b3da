import {
  checkBoolean,
  checkChoice,
  checkDirection,
  checkList,
  checkNumber,
  checkOptions,
  checkVec3,
  mustBe,
} from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { inWords } from '../../math/words.ts';
import type { Individual } from '../population/conditions.ts';
import { SEXES, type Sex } from '../population/measures.ts';
import { Population } from '../population/population.ts';
import { checkGoal, limitInWords } from '../reach/reach.ts';
import { type Body, bodyOf } from '../skeleton/body.ts';
import type { Pose } from '../skeleton/pose.ts';
import { POSTURES } from '../skeleton/postures.ts';
import { type SuitName, type SuitOptions, suitOf } from '../skeleton/suit.ts';
import {
  type FitTarget,
  hiderOf,
  obstructionsAt,
  relaxed,
  type Setup,
  startPose,
  type Trial,
  trialsOf,
} from './trial.ts';

/** What everyone is asked to do. */
export interface FitOptions extends Setup {
  readonly targets: readonly (Vec3 | FitTarget)[];
  readonly suit?: SuitName | SuitOptions;
  /** Whether someone who collides with the workplace while reaching fails. */
  readonly clear?: boolean;
  /** Whether someone whose view of a target is blocked, before they reach, fails. */
  readonly see?: boolean;
}

/** Why one person fails at one target. */
export interface Shortfall {
  readonly target: string;
  readonly kind: 'reach' | 'collision' | 'sight';
  /** Metres short of the target, or deep in the workplace. 0 where it is a matter of orientation or of sight. */
  readonly by: number;
  /** What binds, in words. */
  readonly why: string;
}

/** How many people were tried, and what share of them managed. */
export interface Share {
  readonly people: number;
  /** From 0 to 1. */
  readonly accommodated: number;
}

/** Who a workplace suits. Someone is accommodated if they manage every target. */
export interface Fit extends Share {
  readonly bySex: Readonly<Partial<Record<Sex, Share>>>;
  readonly byTarget: readonly (FitTarget & Share & { readonly bySex: Fit['bySex'] })[];
  readonly failures: readonly { readonly person: Individual; readonly reasons: readonly Shortfall[] }[];
}

const MOST_TRIALS = 10_000_000;
const HIGHEST_SEAT = 3;
const FIT_OPTIONS = [
  ...['targets', 'suit', 'clear', 'see', 'posture', 'angles', 'limbs', 'fingers', 'palm', 'workplace'],
  ...['effector', 'swivel', 'restraint', 'at', 'facing', 'seat'],
] as (keyof FitOptions)[];

/** Refuses a setup that is not well formed. */
export function checkSetup(caller: string, setup: Setup, targets: readonly FitTarget[]): void {
  const { posture = 'standing', limbs = ['rightArm'], effector, swivel, restraint, at, facing, seat } = setup;
  checkChoice(`${caller}: posture`, posture, POSTURES);
  for (const limb of checkList((_, limb) => limb as (typeof limbs)[0], 1)(`${caller}: limbs`, limbs))
    for (const { point } of targets) checkGoal(caller, { target: point, limb, effector, swivel, restraint });
  for (const way of ['fingers', 'palm'] as const) if (setup[way]) checkDirection(`${caller}: ${way}`, setup[way]);
  if (setup.palm && !setup.fingers) throw new KinoraError(`${caller}: the palm's direction needs the fingers' too.`);
  if (at !== undefined) checkVec3(`${caller}: at`, at);
  if (facing !== undefined) checkNumber(`${caller}: facing`, facing);
  if (seat === undefined) return;
  if (posture !== 'sitting') throw new KinoraError(`${caller}: a seat is for sitting.`, { remedy: 'Set the posture.' });
  if (!(seat >= 0 && seat <= HIGHEST_SEAT)) throw mustBe(`${caller}: seat`, `from 0 to ${HIGHEST_SEAT} metres`, seat);
}

/** Targets under names that differ. */
function targetsOf(given: FitOptions['targets']): FitTarget[] {
  const uses = new Map<string, number>();
  return checkList((_, target) => target as Vec3 | FitTarget, 1)('accommodation: targets', given).map((each) => {
    const target = Array.isArray(each) ? { name: each.join(','), point: each as Vec3 } : (each as FitTarget);
    const use = (uses.get(target?.name) ?? 0) + 1;
    uses.set(target?.name, use);
    return use === 1 ? { ...target } : { ...target, name: `${target.name} #${use}` };
  });
}

function faultOf(body: Body, start: Pose, trial: Trial, target: FitTarget, options: FitOptions): Shortfall | undefined {
  if (trial.limit) return { target: target.name, kind: 'reach', by: trial.miss, why: limitInWords(trial.limit) };
  const [hit] = options.clear ? obstructionsAt(body, relaxed(body, start, trial, options), trial, target, options) : [];
  return hit && { target: target.name, kind: 'collision', by: hit.depth, why: `${inWords(hit.part)} in ${hit.with}` };
}

function shortfallOf(body: Body, start: Pose, target: FitTarget, options: FitOptions): Shortfall | undefined {
  let first: Shortfall | undefined;
  for (const trial of trialsOf(body, start, target, options)) {
    const fault = faultOf(body, start, trial, target, options);
    if (fault) first ??= fault;
    else {
      const hider = options.see ? hiderOf(body, start, target, options) : undefined;
      return hider === undefined ? undefined : { target: target.name, kind: 'sight', by: 0, why: `hidden by ${hider}` };
    }
  }
  return first;
}

function sharesOf(people: readonly Individual[], failing: readonly Individual[]): Share & Pick<Fit, 'bySex'> {
  const share = (sex?: Sex): Share => {
    const [all, failed] = [people, failing].map((some) => some.filter((one) => !sex || one.sex === sex).length);
    return { people: all, accommodated: (all - failed) / all };
  };
  const bySex = SEXES.map((sex) => [sex, share(sex)] as const).filter(([, { people }]) => people > 0);
  return { ...share(), bySex: Object.fromEntries(bySex) };
}

/**
 * Tries every person of a population on every target.
 *
 * ```ts
 * accommodation(ansur, { targets: [[-0.2, 1.9, 0.4]], restraint: 'waist' }).accommodated;
 * ```
 */
export function accommodation(population: Population, options: FitOptions): Fit {
  if (!(population instanceof Population))
    throw mustBe('accommodation: its first argument', 'a population', population);
  const { clear = false, see = false } = checkOptions('accommodation', options, FIT_OPTIONS);
  const targets = targetsOf(options.targets);
  checkSetup('accommodation', options, targets);
  if ((checkBoolean('accommodation: clear', clear) || checkBoolean('accommodation: see', see)) && !options.workplace)
    throw new KinoraError('accommodation: clearance and sight need a workplace.');
  const { people } = population;
  if (people.length * targets.length > MOST_TRIALS) {
    throw new KinoraError(`${people.length} people by ${targets.length} targets is too many.`, {
      remedy: `A study may have ${MOST_TRIALS.toLocaleString('en')} reaches. Split the targets.`,
    });
  }
  const suit = options.suit === undefined ? undefined : suitOf(options.suit);
  const failing: Individual[][] = targets.map(() => []);
  const failures: Fit['failures'][number][] = [];
  for (const person of people) {
    const body = bodyOf(person.sex, person.measures, suit);
    const start = startPose(body, options);
    const reasons: Shortfall[] = [];
    for (const [i, target] of targets.entries()) {
      const shortfall = shortfallOf(body, start, target, options);
      if (!shortfall) continue;
      reasons.push(shortfall);
      failing[i].push(person);
    }
    if (reasons.length > 0) failures.push({ person, reasons });
  }
  const byTarget = targets.map((target, i) => ({ ...target, ...sharesOf(people, failing[i]) }));
  return {
    ...sharesOf(
      people,
      failures.map(({ person }) => person),
    ),
    byTarget,
    failures,
  };
}
