// Movements of the whole body: walking, sitting down, standing up and squatting. Each starts from wherever it is.
import { turnAbout } from '../../math/quat.ts';
import { clamp, countWhile } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { ramp } from '../figure/loft.ts';
import { crouched } from '../reach/crouch.ts';
import { wrapped } from '../reach/elbow-circle.ts';
import type { Body } from '../skeleton/body.ts';
import type { Side } from '../skeleton/joints.ts';
import { blendPoses, type Pose, turned } from '../skeleton/pose.ts';
import { sitting, standing } from '../skeleton/postures.ts';
import { ankleOf, type Foot, feetOf, onFeet } from './feet.ts';
import { footstepsOf, type Journey, type Spot } from './footsteps.ts';
import { Gait, strideOf } from './gait.ts';

/** The body at one moment of its own track, before its limbs and head do anything of their own. */
export interface Carriage extends Spot {
  readonly pose: Pose;
  /** `moving` is anything else, such as the middle of a stride. */
  readonly state: 'standing' | 'sitting' | 'squatting' | 'moving';
}

export interface Move {
  /** In seconds, at an easy pace. */
  readonly lasts: number;
  /** `progress` goes from 0 to 1. */
  at(progress: number): Carriage;
}

export function standingOn(body: Body, { at, heading }: Spot): Carriage {
  return { at, heading, pose: standing(body, { at, facing: heading }), state: 'standing' };
}

export function sittingOn(body: Body, { at, heading }: Spot, seat?: number): Carriage {
  return { at, heading, pose: sitting(body, { at, facing: heading, seat }), state: 'sitting' };
}

const staying = (carriage: Carriage): Move => ({ lasts: 0, at: () => carriage });

/** One move after another, each made from where the last one ends. */
function inTurn(from: Carriage, ...makers: readonly ((from: Carriage) => Move)[]): Move {
  const [moves, starts]: [Move[], number[]] = [[], []];
  let [lasts, end] = [0, from];
  for (const make of makers) {
    const move = make(end);
    end = move.at(1);
    if (move.lasts === 0) continue;
    moves.push(move);
    starts.push(lasts);
    lasts += move.lasts;
  }
  const at = (progress: number): Carriage => {
    if (progress >= 1 || lasts === 0) return end;
    const index = Math.max(0, countWhile(moves.length, (i) => starts[i] <= progress * lasts) - 1);
    return moves[index].at((progress * lasts - starts[index]) / moves[index].lasts);
  };
  return { lasts, at };
}

/** From one pose to another with the feet down. A foot that must go elsewhere is lifted. `bow` tips the trunk midway. */
function shift(body: Body, from: Carriage, to: Carriage, lasts: number, bow = 0): Move {
  const [before, after] = [feetOf(body, from.pose), feetOf(body, to.pose)];
  const at = (progress: number): Carriage => {
    if (progress >= 1) return to;
    const share = ramp(progress, 0, 1);
    const arc = Math.sin(Math.PI * share);
    const foot = (side: Side): Foot => {
      const [a, b] = [before[side], after[side]];
      const lift = Math.min(0.04, vec.distance(a.ball, b.ball) / 4) * arc;
      return {
        ball: vec.addScaled(vec.mix(a.ball, b.ball, share), vec.Y, lift),
        rotation: a.rotation.slerp(b.rotation, share),
      };
    };
    const between = blendPoses(from.pose, to.pose, share);
    const { pelvis, waist, neck } = between.rotations;
    const tip = (part: number): ReturnType<typeof turnAbout> => turnAbout(vec.X, part * bow * arc);
    const bowed = turned(between, {
      pelvis: pelvis.times(tip(0.55)),
      waist: waist.times(tip(0.45)),
      neck: neck.times(tip(-0.4)),
    });
    const planted = onFeet(body, bowed, { left: foot('left'), right: foot('right') });
    return {
      at: vec.mix(from.at, to.at, share),
      heading: from.heading + share * wrapped(to.heading - from.heading),
      pose: from.state === 'moving' ? blendPoses(from.pose, planted, ramp(progress, 0, 0.3)) : planted,
      state: 'moving',
    };
  };
  return { lasts, at };
}

/** Where someone would stand without moving their feet. */
export function overFeet(body: Body, { at, heading, pose, state }: Carriage): Spot {
  if (state === 'standing' || state === 'squatting') return { at, heading };
  const { left, right } = feetOf(body, pose);
  const [x, , z] = vec.mix(ankleOf(body, left), ankleOf(body, right), 0.5);
  return { at: [x, at[1], z], heading };
}

/** In metres. */
const TURNING_ROOM = 0.2;

const bowOf = ({ suit }: Body): number => 0.7 * (suit?.mobility ?? 1) ** 3;

export function standUp(body: Body, from: Carriage): Move {
  if (from.state === 'standing') return staying(from);
  const isSeated = from.state === 'sitting';
  const lasts = isSeated ? 1.3 : 0.4 + Math.max(0, body.offsets.pelvis[1] - from.pose.position[1]);
  return shift(body, from, standingOn(body, overFeet(body, from)), lasts, isSeated ? bowOf(body) : 0);
}

/** Given how long it `lasts`, a slow walk takes shorter steps and a brisk one longer. */
export function walk(body: Body, from: Carriage, journey: Journey, lasts?: number): Move {
  const stepping = (start: Carriage): Move => {
    const gaitWith = (share: number): Gait | undefined => {
      const steps = footstepsOf(start, journey, share * strideOf(body), body.suit?.mobility ?? 1);
      return steps.length > 0 ? new Gait(body, start, steps) : undefined;
    };
    const easy = gaitWith(1);
    if (!easy) return staying(start);
    const share = lasts ? clamp(Math.sqrt(easy.lasts / lasts), 0.55, 1.08) : 1;
    const gait = Math.abs(share - 1) < 0.05 ? easy : (gaitWith(share) as Gait);
    const at = (progress: number): Carriage => {
      const spot = gait.spotAt(progress * gait.lasts);
      return progress >= 1
        ? standingOn(body, spot)
        : { ...spot, pose: gait.poseAt(progress * gait.lasts), state: 'moving' };
    };
    return { lasts: gait.lasts, at };
  };
  return inTurn(from, (start) => standUp(body, start), stepping);
}

/** Onto a seat, after walking to the front of it; or with no `spot`, straight back. */
export function sitDown(body: Body, from: Carriage, seat: number | undefined, spot?: Spot): Move {
  const legRoom = ({ heading }: Spot): Vec3 => overFeet(body, sittingOn(body, { at: vec.ZERO, heading }, seat)).at;
  const here = overFeet(body, from);
  const goal = spot ?? (from.state === 'sitting' ? from : { ...here, at: vec.sub(here.at, legRoom(here)) });
  const seated = sittingOn(body, goal, seat);
  if (from.state === 'sitting' && vec.distance(goal.at, from.at) < 0.2) return shift(body, from, seated, 0.8);
  const front = vec.add(goal.at, legRoom(goal));
  // Someone who comes from elsewhere turns round clear of the seat, then backs up to it.
  const clear = vec.addScaled(
    front,
    vec.normalize(legRoom(goal)),
    vec.distance(front, here.at) > TURNING_ROOM ? TURNING_ROOM : 0,
  );
  return inTurn(
    from,
    (start) => walk(body, start, { to: clear, heading: goal.heading }),
    (start) => walk(body, start, { to: front, heading: goal.heading }),
    (start) => shift(body, start, seated, 1.4, bowOf(body)),
  );
}

/** To a spot, and down into a squat there by `depth`, from 0 to 1. */
export function squatAt(body: Body, from: Carriage, spot: Spot, depth: number): Move {
  const stays = spot.at === from.at && spot.heading === from.heading;
  const lower = (start: Carriage): Move => {
    if (depth === 0) return standUp(body, start);
    const pose = crouched(body, standingOn(body, start).pose, depth);
    return shift(body, start, { ...start, pose, state: 'squatting' }, 0.6 + 0.6 * depth);
  };
  return inTurn(
    from,
    (start) => (stays ? staying(start) : walk(body, start, { to: spot.at, heading: spot.heading })),
    lower,
  );
}
