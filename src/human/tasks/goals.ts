// From what a limb was told to where it must be at each time.

import * as mat from '../../math/mat4.ts';
import type { Quat } from '../../math/quat.ts';
import { turnAbout } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { inTrial } from '../../time/evaluation.ts';
import type { Signal } from '../../time/signal.ts';
import { ramp } from '../figure/loft.ts';
import { type Effector, LAYOUTS, type Limb } from '../reach/chain.ts';
import type { Restraint } from '../reach/reach.ts';
import { SIDES, type Side } from '../skeleton/joints.ts';
import { place } from '../skeleton/pose.ts';
import { type Performer, performerAt } from './performer.ts';
import type { Goal } from './reaching.ts';
import { Aim, type Clock, type Target } from './targets.ts';
import { MOMENT, remembered, Slot } from './task.ts';

/** What a limb was told. */
export interface Intent {
  readonly limb: Limb;
  readonly target: Target;
  readonly within?: Vec3;
  readonly effector?: Effector;
  readonly orientation?: Signal<Quat>;
  readonly swivel: Signal<number>;
  readonly restraint: Restraint;
  /** The target will follow the hand from the end of the task, so the hand stops following it then. */
  readonly isTaking?: boolean;
  /** 1 for the target's side that is on the person's left, and -1 for the other. */
  readonly flank?: number;
}

/** How far below the shoulders two hands meet, as a share of stature. */
const HANDSHAKE_DROP = 0.21;

/**
 * Where two hands that reach for each other go, since neither can follow the other. Nothing, if only one does.
 * A plan of steps is for where they will end up.
 */
function meeting(
  performer: Performer,
  side: Side,
  { placed }: Aim,
  clock: Clock,
  t: number,
  isPlan: boolean,
): Vec3 | undefined {
  const other = performerAt(placed?.parent);
  const theirSide = SIDES.find((each) => placed?.spec.name === `${each}Hand`);
  if (!other || !theirSide) return undefined;
  const time = performer.placed.run.timeline.convert(t, other.placed.run.timeline);
  const layers = other.layersAt(`${theirSide}Arm`, time + (isPlan ? MOMENT : 0));
  const answer = layers.find(
    ({ touches }) => touches?.parent === performer.placed && touches.spec.name === `${side}Hand`,
  );
  // Once the other hand has gone on to something else, it can be followed.
  const isLatest = performer.layersAt(`${side}Arm`, t).at(-1)?.slot === clock;
  if (!answer || (isLatest && answer !== layers.at(-1))) return undefined;
  const toOwn = mat.multiply(performer.fromWorld(t), other.toWorld(time));
  const [own, theirs] = [
    place(performer.body, performer.moves.at(t).pose).points,
    place(other.body, other.moves.at(time).pose).points,
  ];
  const between = vec.mix(own[`${side}Shoulder`], mat.transformPoint(toOwn, theirs[`${theirSide}Shoulder`]), 0.5);
  const drop = (HANDSHAKE_DROP * (performer.body.measures.stature + other.body.measures.stature)) / 2;
  const waiting = mat.transformPoint(toOwn, theirs[`${theirSide}Grip`]);
  return vec.mix(waiting, vec.addScaled(between, vec.Y, -drop), isPlan ? 1 : ramp(answer.slot.progress(time), 0, 1));
}

/** The goal at each time, for someone who faces as they then do or as `heading` says. */
export function goalOf(performer: Performer, intent: Intent, clock: Clock): (t: number, heading?: number) => Goal {
  const { limb, restraint, flank = 0 } = intent;
  const { side, isArm } = LAYOUTS[limb];
  const aim = new Aim(performer, clock, intent.target, intent.within);
  const beside = remembered(() => (flank === 0 ? undefined : aim.pointBeside(flank)));
  return (t, heading) => {
    const load = isArm && !intent.effector ? performer.hands.loadAt(side, clock.start) : undefined;
    const then = intent.isTaking && clock instanceof Slot ? Math.min(t, clock.end - MOMENT) : t;
    const point = meeting(performer, side, aim, clock, t, heading !== undefined) ?? (beside() ?? aim).at(t, then);
    const overhang = load ? performer.hands.overhang(load, heading ?? performer.moves.at(t).heading) : vec.ZERO;
    const [turn, swivel] = inTrial(
      () => [intent.orientation?.at(clock.local(t)), intent.swivel.at(clock.local(t))] as const,
    );
    const standingUp = performer.placed.run.up[2] === 1 ? turnAbout(vec.X, Math.PI / 2) : turnAbout(vec.X, 0);
    return {
      limb,
      target: vec.sub(point, overhang),
      effector: intent.effector ?? (load ? 'grip' : isArm ? 'fingertip' : 'toe'),
      orientation: turn && mat.decompose(performer.fromWorld(t)).rotation.times(turn).times(standingUp),
      swivel,
      restraint,
    };
  };
}
