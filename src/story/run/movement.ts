// The value of a LINTRAFO.
import { checkDirection, checkNonNegative } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import type { Pose } from '../../math/mat4.ts';
import { axisAngle, type Quat } from '../../math/quat.ts';
import { clamp, degrees } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { noteBreak } from '../../time/evaluation.ts';
import { type Signal, signal } from '../../time/signal.ts';
import { addTimes, hasReached } from '../../time/timeline.ts';
import { grouped, STORY_LIMITS } from '../limits.ts';

export type Step =
  | { readonly verb: 'TRANS'; readonly values: readonly [Vec3] }
  | { readonly verb: 'ROT'; readonly values: readonly [axis: Vec3, degrees: number] }
  | { readonly verb: 'SCALE'; readonly values: readonly [number | Vec3] };

export type Joining = 'SERIAL' | 'PARALLEL';

type Timed = Step & { readonly start: number; readonly lasts: number };

export class Movement {
  /** What an unset LINTRAFO is. */
  static readonly NONE: Movement = new Movement('SERIAL', [], 0);

  readonly form: Step | Joining;
  readonly parts: readonly Movement[];
  readonly lasts: number;
  readonly size: number;
  readonly depth: number;

  private constructor(form: Step | Joining, parts: readonly Movement[], lasts: number) {
    this.form = form;
    this.parts = parts;
    this.lasts = lasts;
    this.size = parts.reduce((sum, { size }) => sum + size, 1);
    this.depth = parts.reduce((most, { depth }) => Math.max(most, depth + 1), 1);
    // Each level of it is two levels of a script.
    const deepest = STORY_LIMITS.nesting / 2 - 10;
    if (this.size > STORY_LIMITS.parts || this.depth > deepest) {
      throw new KinoraError(`A movement may have ${grouped(STORY_LIMITS.parts)} parts, ${deepest} deep at most.`, {
        remedy: 'Look for a loop that never ends.',
      });
    }
  }

  static of(step: Step, lasts: number): Movement {
    if (step.verb === 'ROT') checkDirection("ROT's axis", step.values[0]);
    return new Movement(step, [], checkNonNegative('LASTS', lasts));
  }

  static joined(joining: Joining, given: readonly Movement[]): Movement {
    const some = given.filter((part) => part !== Movement.NONE);
    if (some.length < 2) return some[0] ?? Movement.NONE;
    const lasts = some.reduce((all, part) => (joining === 'SERIAL' ? addTimes : Math.max)(all, part.lasts), 0);
    const parts = ([] as Movement[]).concat(...some.map((part) => (part.form === joining ? part.parts : [part])));
    return new Movement(joining, parts, lasts);
  }

  /** Its steps, in the order written. */
  steps(start = 0): Timed[] {
    if (typeof this.form !== 'string') return [{ ...this.form, start, lasts: this.lasts }];
    let next = start;
    return this.parts.flatMap((part) => {
      const steps = part.steps(next);
      if (this.form === 'SERIAL') next = addTimes(next, part.lasts);
      return steps;
    });
  }
}

const CHANNELS = { TRANS: 'position', ROT: 'rotation', SCALE: 'scale' } as const;

export type Channel = (typeof CHANNELS)[Step['verb']];

/** The parts of a pose that a movement changes. */
export function channelsOf(movement: Movement): Channel[] {
  return [...new Set(movement.steps().map(({ verb }) => CHANNELS[verb]))];
}

function advanced(value: Vec3 | Quat, step: Step, share: number): Vec3 | Quat {
  if (step.verb === 'TRANS') return vec.addScaled(value as Vec3, step.values[0], share);
  if (step.verb === 'ROT') return axisAngle(step.values[0], degrees(step.values[1] * share)).times(value as Quat);
  const [factor] = step.values;
  const factors = typeof factor === 'number' ? [factor, factor, factor] : factor;
  return (value as Vec3).map((size, i) => size * (1 + (factors[i] - 1) * share)) as unknown as Vec3;
}

/** One part of the pose of something that starts a movement at the time `start`, from `first`. */
export function follow(movement: Movement, channel: Channel, start: number, first: Pose): Signal<Vec3 | Quat> {
  const steps = movement.steps(start).filter(({ verb }) => CHANNELS[verb] === channel);
  return signal<Vec3 | Quat>((t) => {
    let value = first[channel];
    for (const step of steps) {
      const [hasBegun, isOver] = [hasReached(t, step.start), hasReached(t, step.start + step.lasts)];
      if (!isOver) noteBreak(hasBegun ? step.start + step.lasts : step.start);
      if (hasBegun) value = advanced(value, step, isOver ? 1 : clamp((t - step.start) / step.lasts, 0, 1));
    }
    return value;
  });
}
