import { checkOptions, mustBe } from '../math/check.ts';
import * as mat from '../math/mat4.ts';
import * as vec from '../math/vec3.ts';
import type { CameraOptions } from '../scene/camera.ts';
import { Handle } from '../scene/handle.ts';
import type { Placed } from '../scene/placed.ts';
import type { Animation, Timing } from '../time/animation.ts';
import { Opaque, type Signal, type Varying } from '../time/signal.ts';
import type { Timeline } from '../time/timeline.ts';
import type { Clip } from './clips/clip.ts';
import type { Collision } from './contact/collisions.ts';
import type { CollisionSpell } from './contact/spells.ts';
import { watchOf } from './contact/watch.ts';
import { type Sight, sightFrom } from './sight/gaze.ts';
import { type Angles, anglesOf } from './skeleton/angles.ts';
import type { Body } from './skeleton/body.ts';
import { place } from './skeleton/pose.ts';
import { type Miss, missesAt } from './tasks/misses.ts';
import { type Performer, performerAt } from './tasks/performer.ts';
import { Aim, checkTarget, type Target } from './tasks/targets.ts';
import type { Facing, Pace, PerformOptions, SitOptions, WalkOptions } from './verbs/body.ts';
import * as whole from './verbs/body.ts';
import type { Stance } from './verbs/joints.ts';
import * as joints from './verbs/joints.ts';
import type { GraspOptions, LimbOptions, ReachOptions, ReleaseOptions } from './verbs/limbs.ts';
import * as limbs from './verbs/limbs.ts';

/** Metres in front of the eyes at which their camera is, to be clear of the nose and the brows. */
const CAMERA_LEAD = 0.045;

/** A person on stage. Each verb gives an animation, and those of different parts can be played together. */
export class PersonHandle extends Handle {
  readonly body: Body;
  /** Of every joint, in radians. */
  readonly angles: Signal<Required<Angles>>;
  /** The limbs that should be on their targets, and are not. */
  readonly misses: Signal<readonly Miss[]>;
  /** With everything else on stage, and with themselves, deepest first. */
  readonly collisions: Signal<readonly Collision[]>;
  /** The collisions of the whole film, in order of their start. It is the same at all times. */
  readonly collisionLog: Signal<readonly CollisionSpell[]>;
  readonly #performer: Performer;

  /** @internal */
  constructor(placed: Placed, timeline?: Timeline) {
    super(placed, timeline);
    const performer = performerAt(placed) as Performer;
    this.#performer = performer;
    this.body = performer.body;
    this.angles = this.#signal((t) => anglesOf(performer.poseAt(t)));
    this.misses = this.#signal((t) => missesAt(performer, t));
    this.collisions = this.#signal((t) => watchOf(performer).at(t));
    this.collisionLog = this.#signal(() => watchOf(performer).log());
  }

  /** Walks to a point of the floor, or up to a thing, after standing up if need be. */
  walkTo(target: Target, options: WalkOptions = {}): Animation {
    return whole.walkTo(this.#performer, target, options);
  }

  /** Steps round on the spot. */
  turnTo(facing: Facing, options: Pace = {}): Animation {
    return whole.turnTo(this.#performer, facing, options);
  }

  /** Sits down, after walking to the seat if one is given. */
  sit(options: SitOptions = {}): Animation {
    return whole.sit(this.#performer, options);
  }

  /** Stands up, out of a seat, a squat or a stance. */
  stand(options: Pace = {}): Animation {
    return whole.stand(this.#performer, options);
  }

  /** Acts out motion capture, from where they are and the way that they face. */
  perform(clip: Clip, options: PerformOptions = {}): Animation {
    return whole.perform(this.#performer, clip, options);
  }

  /** Puts a hand or a foot on a target. It stays there until its next task, or the whole body's. */
  reach(target: Target, options: ReachOptions = {}): Animation {
    return limbs.reach(this.#performer, target, options);
  }

  /** Takes hold of something that moves by itself, or of another person, and keeps hold until `release`. */
  hold(target: Target, options: ReachOptions = {}): Animation {
    return limbs.hold(this.#performer, target, options);
  }

  /** Picks a thing up. It follows the hand until `release`, and a `reach` puts it somewhere. */
  grasp(thing: Handle, options: GraspOptions = {}): Animation {
    return limbs.grasp(this.#performer, thing, options);
  }

  /** Lets go, and lowers the hands. What they carried stays where it is. */
  release(options: ReleaseOptions = {}): Animation {
    return limbs.release(this.#performer, options);
  }

  /** Lets one limb, or else every part, go back to rest. */
  rest(options: LimbOptions = {}): Animation {
    return limbs.rest(this.#performer, options);
  }

  /** Swings an elbow or a knee outward by an angle in radians, with the hand or the foot fixed. */
  swivel(angle: Varying<number>, options: LimbOptions = {}): Animation {
    return limbs.swivel(this.#performer, angle, options);
  }

  /** Sets joints, as far as their limits allow: `pat.bend({ rightElbow: { flexion: degrees(90) } })`. */
  bend(angles: Varying<Angles>, timing: Timing = {}): Animation {
    return joints.bend(this.#performer, angles, timing);
  }

  /** Takes a stance, or passes through several along a spline, in a second each unless told. */
  pose(stances: Stance | readonly Stance[], timing: Timing = {}): Animation {
    return joints.pose(this.#performer, stances, timing);
  }

  /** Turns the head to a target, and follows it until the next `lookAt`. */
  lookAt(target: Target | 'ahead', timing: Timing = {}): Animation {
    return joints.lookAt(this.#performer, target, timing);
  }

  /** Leaves things, such as their own seat, out of their collisions. */
  ignore(...things: readonly Handle[]): this {
    for (const thing of things.flat()) {
      if (!(thing instanceof Handle)) throw mustBe('ignore: each argument', 'a handle, as stage.add returns', thing);
      watchOf(this.#performer).ignored.add(thing.placed);
    }
    this.timeline.score.changed();
    return this;
  }

  /** Whether they can see a target with their head as it is, and if not, why. */
  sees(target: Target): Signal<Sight> {
    const [performer, own] = [this.#performer, this.placed.run.timeline];
    const clock = { start: this.placed.since, local: (t: number): number => own.convert(t, this.timeline) };
    const aim = new Aim(performer, clock, checkTarget('sees: the target', target), undefined, 'eyes');
    return this.#signal((t) => {
      const { points, frames } = place(this.body, performer.poseAt(t));
      const toWorld = performer.toWorld(t);
      const { workplace } = watchOf(performer).around(t, new Set(aim.placed && [aim.placed]));
      const head = mat.decompose(toWorld).rotation.times(frames.head);
      return sightFrom(mat.transformPoint(toWorld, points.eyes), head, aim.inWorld(t), workplace);
    });
  }

  /** The view from their eyes, for `stage.camera`. `fov` is in degrees: 70 unless given. */
  view(options: Pick<CameraOptions, 'fov'> = {}): CameraOptions {
    const { fov = 70 } = checkOptions('view', options, ['fov']);
    const performer = this.#performer;
    const inWorld = (metres: number): Signal<vec.Vec3> =>
      this.#signal((t) => {
        const { points, frames } = place(this.body, performer.poseAt(t));
        const lens = vec.addScaled(points.eyes, frames.head.rotate(vec.Z), CAMERA_LEAD);
        return mat.transformPoint(performer.toWorld(t), vec.addScaled(lens, performer.gazeAt(t), metres));
      });
    const up = this.part('head').rotation.map((head) => head.rotate(vec.Y));
    return { at: inWorld(0), lookAt: inWorld(1), up, fov, eyes: this.body.measures.interpupillarybreadth };
  }

  /** @internal */
  override retimed(_from: Timeline, to: Timeline): PersonHandle {
    return new PersonHandle(this.placed, to);
  }

  #signal<T>(valueAt: (t: number) => T): Signal<T> {
    return new Opaque(valueAt).retimed(this.placed.run.timeline, this.timeline);
  }
}

/** The verbs of a person who went on stage inside a group: `asPerson(crew.part('pat'))`. */
export function asPerson(handle: Handle): PersonHandle {
  if (handle instanceof Handle && performerAt(handle.placed)) return new PersonHandle(handle.placed, handle.timeline);
  throw mustBe('asPerson: its argument', 'the handle of a person', handle);
}
