// The verbs of hands and feet: reaching, holding, grasping and letting go.
import { checkBoolean, checkChoice, checkNumber, checkOptions, checkVec3, mustBe } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { checkQuat, type QuatLike } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { Handle } from '../../scene/handle.ts';
import { type Animation, checkTiming, type Timing, together } from '../../time/animation.ts';
import { checked, type Varying } from '../../time/signal.ts';
import { type Effector, FOOT_EFFECTORS, HAND_EFFECTORS, LAYOUTS, LIMBS, type Limb } from '../reach/chain.ts';
import { RESTRAINTS, type Restraint } from '../reach/reach.ts';
import { SIDES, SIGN, type Side } from '../skeleton/joints.ts';
import { cued, naturalLength } from '../tasks/cues.ts';
import { goalOf, type Intent } from '../tasks/goals.ts';
import { standUp } from '../tasks/moves.ts';
import { type PartTrack, type Performer, performerAt } from '../tasks/performer.ts';
import { approach, reachLayer, restLayer, swivelLayer } from '../tasks/reaching.ts';
import { Aim, checkTarget, type Target } from '../tasks/targets.ts';
import { remembered, type Slot } from '../tasks/task.ts';

/** The right hand, unless another hand or a foot is named. */
export interface LimbOptions extends Timing {
  readonly hand?: Side;
  readonly foot?: Side;
}

/** The options of a person's `reach` and `hold`. */
export interface ReachOptions extends LimbOptions {
  /** What is put on the target: the fingertip unless given, the ball of a foot, or the thing that the hand carries. */
  readonly effector?: Effector;
  /** For a handle, the point in its own axes, in place of its middle. */
  readonly at?: Vec3;
  /** The hand's rotation in the world, from how it hangs beside a person who faces the front. */
  readonly orientation?: Varying<QuatLike>;
  /** Radians by which the elbow is held out from its natural place. */
  readonly swivel?: Varying<number>;
  /** Goes along a straight line, and not by the easiest turn of each joint. */
  readonly straight?: boolean;
  /** In place of the person's own. */
  readonly restraint?: Restraint;
}

/** The options of a person's `grasp`. */
export interface GraspOptions extends Omit<ReachOptions, 'hand' | 'foot' | 'effector'> {
  readonly hand?: Side | 'both';
  /** Whether the thing stays level, as it does unless told, or turns with the hand. */
  readonly level?: boolean;
}

/** The options of a person's `release`. */
export interface ReleaseOptions extends Timing {
  /** Both unless given. */
  readonly hand?: Side | 'both';
}

const HOW = ['lasts', 'ease', 'hand', 'at', 'orientation', 'swivel', 'straight', 'restraint'] as const;

function limbOf(verb: string, { hand, foot }: LimbOptions): Limb {
  if (hand !== undefined && foot !== undefined)
    throw new KinoraError(`${verb}: hand and foot cannot both be given.`, { remedy: 'Give each a task of its own.' });
  return foot === undefined
    ? `${checkChoice(`${verb}: hand`, hand ?? 'right', SIDES)}Arm`
    : `${checkChoice(`${verb}: foot`, foot, SIDES)}Leg`;
}

function intentOf(performer: Performer, verb: string, target: Target, options: ReachOptions): Intent {
  const { effector, at, orientation, swivel = 0, restraint = performer.character.restraint } = options;
  const limb = limbOf(verb, options);
  const effectors = LAYOUTS[limb].isArm ? HAND_EFFECTORS : FOOT_EFFECTORS;
  return {
    limb,
    target: checkTarget(`${verb}: the target`, target),
    effector: effector === undefined ? undefined : checkChoice(`${verb}: effector`, effector, effectors),
    within: at === undefined ? undefined : checkVec3(`${verb}: at`, at),
    orientation: orientation === undefined ? undefined : checked(`${verb}: orientation`, orientation, checkQuat),
    swivel: checked(`${verb}: swivel`, swivel, checkNumber),
    restraint: checkChoice(`${verb}: restraint`, restraint, RESTRAINTS),
  };
}

/** Takes a limb to its goal, with the steps that this needs. It lasts a second, or as long as those steps. */
function reaching(
  performer: Performer,
  verb: string,
  intent: Intent,
  options: ReachOptions,
  then?: (slot: Slot) => void,
): Animation {
  const { body } = performer;
  const mayStep = intent.restraint === 'free' && LAYOUTS[intent.limb].isArm;
  const stepping = (): number =>
    naturalLength(performer, verb, (from, clock) =>
      approach(body, from, (heading) => goalOf(performer, intent, clock)(clock.start, heading)),
    );
  const { lasts, ease } = checkTiming(verb, {
    ease: options.ease,
    lasts: options.lasts ?? Math.max(1, mayStep ? stepping() : 0),
  });
  const isStraight = checkBoolean(`${verb}: straight`, options.straight ?? false);
  return cued(performer, intent.limb, verb, lasts, (slot) => {
    const goal = goalOf(performer, intent, slot);
    const touches = intent.target instanceof Handle ? intent.target.placed : undefined;
    const closes = verb !== 'reach' && LAYOUTS[intent.limb].isArm;
    performer.add(
      intent.limb,
      reachLayer(performer, { slot, ease, isStraight, closes, goal, touches, persists: verb === 'hold' }),
    );
    if (mayStep)
      performer.moves.add({
        slot,
        isImplied: true,
        plan: (from) => approach(body, from, (heading) => goal(slot.start, heading)),
      });
    then?.(slot);
  });
}

export function reach(performer: Performer, target: Target, options: ReachOptions): Animation {
  checkOptions('reach', options, [...HOW, 'foot', 'effector']);
  return reaching(performer, 'reach', intentOf(performer, 'reach', target, options), options);
}

export function hold(performer: Performer, target: Target, options: ReachOptions): Animation {
  checkOptions('hold', options, [...HOW, 'foot', 'effector']);
  const effector = options.effector ?? (options.foot ? undefined : 'grip');
  return reaching(performer, 'hold', intentOf(performer, 'hold', target, { ...options, effector }), options);
}

export function grasp(performer: Performer, thing: Handle, options: GraspOptions): Animation {
  const { hand = 'right', level = true, ...how } = checkOptions('grasp', options, [...HOW, 'level']);
  if (!(thing instanceof Handle)) throw mustBe('grasp: its first argument', 'a handle, as stage.add returns', thing);
  if (performerAt(thing.placed) ?? performerAt(thing.placed.parent))
    throw new KinoraError('grasp: a person cannot be carried.', { remedy: 'Use hold, which keeps a hand on them.' });
  const isLevel = checkBoolean('grasp: level', level);
  const isBoth = checkChoice('grasp: hand', hand, [...SIDES, 'both']) === 'both';
  const side = isBoth ? 'right' : (hand as Side);
  const intent = { ...intentOf(performer, 'grasp', thing, { ...how, hand: side, effector: 'grip' }), isTaking: true };
  if (!isBoth)
    return reaching(performer, 'grasp', intent, how, (slot) => performer.hands.take({ side, slot, thing, isLevel }));
  const first = reaching(performer, 'grasp', { ...intent, flank: SIGN.right }, how, (slot) => {
    const halfWidth = remembered(() => vec.length(new Aim(performer, slot, thing).flank()));
    performer.hands.take({ side, slot, thing, isLevel, halfWidth });
  });
  const second: Intent = {
    ...intent,
    limb: 'leftArm',
    isTaking: false,
    flank: SIGN.left,
    restraint: intent.restraint === 'free' ? 'waist' : intent.restraint,
  };
  return together(first, reaching(performer, 'hold', second, { ...how, lasts: first.lasts }));
}

/** Lets limbs or other parts go back to rest, and gets up from a squat that a reach called for. */
export function resting(performer: Performer, verb: string, tracks: readonly PartTrack[], timing: Timing): Animation {
  const { lasts, ease } = checkTiming(verb, timing);
  const rests = tracks.map((track, i) =>
    cued(performer, track, verb, lasts, (slot) => {
      performer.add(
        track,
        restLayer(
          slot,
          ease,
          LIMBS.find((limb) => limb === track),
        ),
      );
      if (verb === 'release') performer.hands.release(LAYOUTS[track as Limb].side, slot);
      if (i === 0 && track.endsWith('Arm'))
        performer.moves.add({
          slot,
          isImplied: true,
          plan: (from) => (from.state === 'squatting' ? standUp(performer.body, from) : undefined),
        });
    }),
  );
  return together(rests);
}

export function release(performer: Performer, options: ReleaseOptions): Animation {
  const { hand = 'both', ...timing } = checkOptions('release', options, ['hand', 'lasts', 'ease']);
  const sides = checkChoice('release: hand', hand, [...SIDES, 'both']) === 'both' ? SIDES : [hand as Side];
  return resting(
    performer,
    'release',
    sides.map((side) => `${side}Arm` as const),
    timing,
  );
}

export function rest(performer: Performer, options: LimbOptions): Animation {
  const { hand, foot, ...timing } = checkOptions('rest', options, ['hand', 'foot', 'lasts', 'ease']);
  const all = ['rightArm', 'leftArm', 'rightLeg', 'leftLeg', 'trunk', 'head'] as const;
  return resting(performer, 'rest', (hand ?? foot) ? [limbOf('rest', options)] : all, timing);
}

export function swivel(performer: Performer, angle: Varying<number>, options: LimbOptions): Animation {
  const { hand: _hand, foot: _foot, ...timing } = checkOptions('swivel', options, ['hand', 'foot', 'lasts', 'ease']);
  const [limb, by] = [limbOf('swivel', options), checked('swivel: the angle', angle, checkNumber)];
  const { lasts, ease } = checkTiming('swivel', timing);
  return cued(performer, limb, 'swivel', lasts, (slot) =>
    performer.add(
      limb,
      swivelLayer(performer.body, slot, ease, limb, (t) => by.at(slot.local(t))),
    ),
  );
}
