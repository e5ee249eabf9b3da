// The verbs of the whole body: walking, turning, sitting, standing and performing a clip.
import { checkList, checkNonNegative, checkNumber, checkOptions, checkPositive, mustBe } from '../../math/check.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Animation } from '../../time/animation.ts';
import { Clip, performance } from '../clips/clip.ts';
import { moving } from '../tasks/cues.ts';
import { headingOf } from '../tasks/footsteps.ts';
import { overFeet, sitDown, standUp, walk } from '../tasks/moves.ts';
import type { Performer } from '../tasks/performer.ts';
import { Aim, type Clock, checkTarget, type Target } from '../tasks/targets.ts';
import { seatOf } from './seats.ts';

/** A task of the whole body takes as long as it would take a person, unless it is told. */
export interface Pace {
  /** In seconds. With 0 it is done at once. */
  readonly lasts?: number;
}

/** Something to face, or radians to the left of how the person first stood. */
export type Facing = Target | number;

/** The options of a person's `walkTo`. */
export interface WalkOptions extends Pace {
  /** Points to pass through on the way. */
  readonly via?: readonly Target[];
  /** At the end. Unless given, it is the way that they were going. */
  readonly facing?: Facing;
}

/** The options of a person's `sit`. */
export interface SitOptions extends Pace {
  /** A seat, or the point of one that is to be under the hips. Without one, they sit straight back. */
  readonly on?: Target;
  /** With no `on`, the height of the seat. Unless given, it suits the sitter. */
  readonly height?: number;
  /** Unless given, it is away from the seat's back. */
  readonly facing?: Facing;
}

/** The options of a person's `perform`. */
export interface PerformOptions extends Pace {
  /** The stretch of the clip, in its own seconds: all of it unless given. */
  readonly from?: number;
  readonly to?: number;
}

/** Metres between a person's middle and a thing that they have walked up to. */
const STANDOFF = 0.35;
const LONGEST_WALK = 10_000;

/** Gives the heading for someone at a point, as things are when the task starts. */
function headingFrom(
  performer: Performer,
  verb: string,
  facing: Facing | undefined,
): (at: Vec3, clock: Clock) => number | undefined {
  if (facing === undefined) return () => undefined;
  if (typeof facing === 'number') checkNumber(`${verb}: facing`, facing);
  else checkTarget(`${verb}: facing`, facing);
  return (at, clock) =>
    typeof facing === 'number' ? facing : headingOf(vec.sub(new Aim(performer, clock, facing).at(clock.start), at));
}

function nearby(what: string, point: Vec3): Vec3 {
  if (vec.length(point) <= LONGEST_WALK) return point;
  throw mustBe(what, `within ${LONGEST_WALK / 1000} km`, point);
}

export function walkTo(performer: Performer, target: Target, options: WalkOptions): Animation {
  const { lasts, via = [], facing } = checkOptions('walkTo', options, ['lasts', 'via', 'facing']);
  checkTarget('walkTo: the target', target);
  checkList(checkTarget)('walkTo: via', via);
  const heading = headingFrom(performer, 'walkTo', facing);
  return moving(performer, 'walkTo', lasts, (from, clock, time) => {
    const [goal, ...stops] = [target, ...via].map((each) => new Aim(performer, clock, each));
    const [middle, ...points] = [goal, ...stops].map((aim): Vec3 => {
      const [x, , z] = nearby('walkTo: the target', aim.at(clock.start));
      return [x, from.at[1], z];
    });
    const last = points.at(-1) ?? from.at;
    const toward = vec.normalize(vec.sub(middle, last));
    const room = goal.handle && vec.length(toward) > 0 ? goal.extent(toward, clock.start) + STANDOFF : 0;
    const to = vec.addScaled(middle, toward, -Math.min(room, vec.distance(middle, last)));
    const journey = { via: points, to, heading: heading(to, clock) ?? (room > 0 ? headingOf(toward) : undefined) };
    return walk(performer.body, from, journey, time);
  });
}

export function turnTo(performer: Performer, facing: Facing, options: Pace): Animation {
  const { body } = performer;
  const heading = headingFrom(performer, 'turnTo', facing ?? checkTarget('turnTo: the target', facing));
  return moving(performer, 'turnTo', checkOptions('turnTo', options, ['lasts']).lasts, (from, clock) => {
    const { at } = overFeet(body, from);
    return walk(body, from, { to: at, heading: heading(at, clock) });
  });
}

export function stand(performer: Performer, options: Pace): Animation {
  const { lasts } = checkOptions('stand', options, ['lasts']);
  // Someone who is standing already still takes a moment to come out of a stance.
  return moving(performer, 'stand', lasts, (from) => {
    const move = standUp(performer.body, from);
    return { ...move, lasts: move.lasts || 0.7 };
  });
}

export function sit(performer: Performer, options: SitOptions): Animation {
  const { lasts, on, height, facing } = checkOptions('sit', options, ['lasts', 'on', 'height', 'facing']);
  if (height !== undefined) checkPositive('sit: height', height);
  if (on !== undefined) checkTarget('sit: on', on);
  const heading = headingFrom(performer, 'sit', facing);
  const { body } = performer;
  return moving(performer, 'sit', lasts, (from, clock) => {
    if (on === undefined) {
      const turned = heading(from.at, clock);
      return sitDown(body, from, height, turned === undefined ? undefined : { at: from.at, heading: turned });
    }
    const aim = new Aim(performer, clock, on);
    const seat = seatOf(body, aim, performer.toWorld(clock.start), clock.start);
    const at: Vec3 = [nearby('sit: on', seat.point)[0], from.at[1], seat.point[2]];
    const back = vec.sub(from.at, at);
    const usual = seat.heading ?? (vec.length(back) > STANDOFF ? headingOf(back) : from.heading);
    return sitDown(body, from, height ?? seat.point[1] - at[1], { at, heading: heading(at, clock) ?? usual });
  });
}

export function perform(performer: Performer, clip: Clip, options: PerformOptions): Animation {
  if (!(clip instanceof Clip)) throw mustBe('perform: the clip', 'what await motionClip(path) gives', clip);
  const { lasts, from = 0, to = clip.duration } = checkOptions('perform', options, ['lasts', 'from', 'to']);
  if (checkNonNegative('perform: to', to) > clip.duration + 0.01)
    throw mustBe('perform: to', `within the clip's ${clip.duration.toFixed(2)} seconds`, to);
  if (checkNonNegative('perform: from', from) > to) throw mustBe('perform: from', `at most ${to.toFixed(2)}`, from);
  return moving(performer, 'perform', lasts, (start) => performance(performer.body, start, clip, from, to));
}
