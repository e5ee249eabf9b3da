// Places relative to other places, as TEMPUS positions things in a workplace.
import { checkDirection, checkNumber, checkOptions, checkPositive, checkVec3 } from '../math/check.ts';
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import { axisAngle, checkQuat, Quat, type QuatLike } from '../math/quat.ts';
import { checkTransform, Transform } from '../math/transform.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import { timelineBeingBuilt } from '../time/building.ts';
import { checked, lift, Signal, signal, type Varying } from '../time/signal.ts';
import { type Place, pointOf } from './camera.ts';
import { directionFrom } from './framing.ts';
import { stageOf } from './stage.ts';

/** An origin with axes: a handle, a placement, a transform, or a point with the world's axes. */
export type Reference = { readonly transform: Signal<Transform> } | Varying<Transform> | Place;

/** Radians from the front towards +X, and above the level. Both are 0 unless given. */
export interface Bearing {
  readonly longitude?: Varying<number>;
  readonly latitude?: Varying<number>;
}

interface Relative {
  /** Whose axes the arguments are in: its own unless given. `[0, 0, 0]` stands for the world's. */
  readonly in?: Reference;
}

function isBearing(value: unknown): value is Bearing & { readonly roll?: Varying<number> } {
  return Object.getPrototypeOf(value ?? 0) === Object.prototype;
}

/** Its origin and axes, without its scale, so that distances stay in metres. */
function axesOf(what: string, reference: Reference): Signal<Mat4> {
  const { transform } = Object(reference) as { transform?: unknown };
  return checked(what, transform instanceof Signal ? transform : pointOf(reference as Place), (name, value) => {
    if (Array.isArray(value) && value.length === 3) return mat.translation(checkVec3(name, value));
    const { position, rotation } = checkTransform(name, value).pose;
    return mat.compose({ position, rotation });
  });
}

/** An origin with axes, which may move. Its front is +Z, or -Y in a film whose up is Z. Each method gives a new one. */
export class Placement {
  /** For `node.transform(…)`. */
  readonly transform: Signal<Transform>;
  readonly position: Signal<Vec3>;
  readonly rotation: Signal<Quat>;
  readonly #axes: Signal<Mat4>;
  readonly #up: Vec3;
  readonly #focus: Signal<number>;

  /** @internal `focus` is the distance to what it faces. */
  constructor(axes: Signal<Mat4>, up: Vec3, focus: Signal<number> = signal(1)) {
    this.#axes = axes;
    this.#up = up;
    this.#focus = focus;
    this.transform = axes.map((matrix) => new Transform(matrix));
    this.position = axes.map(mat.origin);
    this.rotation = this.transform.map(({ pose }) => pose.rotation);
  }

  /** For `handle.to(…)`, which takes a part here. */
  get pose(): { readonly position: Signal<Vec3>; readonly rotation: Signal<Quat> } {
    return { position: this.position, rotation: this.rotation };
  }

  /** For `stage.camera(…)`, which then looks to its front. */
  get view(): { readonly at: Signal<Vec3>; readonly lookAt: Signal<Vec3>; readonly up: Signal<Vec3> } {
    const ahead = (axes: Mat4, focus: number): Vec3 =>
      mat.transformPoint(axes, vec.scale(directionFrom(this.#up, 0, 0), focus));
    return {
      at: this.position,
      lookAt: lift(ahead)(this.#axes, this.#focus),
      up: this.#axes.map((axes) => mat.transformDirection(axes, this.#up)),
    };
  }

  /** Moves it by an offset. */
  translate(offset: Varying<Vec3>, options: Relative = {}): Placement {
    const move = (own: Mat4, axes: Mat4, by: Vec3): Mat4 =>
      mat.withOrigin(own, vec.add(mat.origin(own), mat.transformDirection(axes, by)));
    return this.#with(
      lift(move)(this.#axes, this.#axesIn('translate', options), checked('translate: the offset', offset, checkVec3)),
    );
  }

  /**
   * Gives it a rotation, or a bearing and then a `roll` about its front, whatever it had. They are in the world's
   * axes, unless `in` names others.
   */
  orient(
    rotation: Varying<QuatLike> | (Bearing & { readonly roll?: Varying<number> }),
    options: Relative = {},
  ): Placement {
    if (isBearing(rotation)) {
      const { roll = 0, ...bearing } = checkOptions('orient', rotation, ['longitude', 'latitude', 'roll']);
      return this.orient(Quat.IDENTITY, options)
        .face(bearing)
        .rotate(directionFrom(this.#up, 0, 0), roll);
    }
    const turn = (own: Mat4, axes: Mat4, to: Quat): Mat4 =>
      mat.withOrigin(mat.multiply(axes, mat.rotation(to)), mat.origin(own));
    const axes = this.#axesIn('orient', { in: vec.ZERO, ...options });
    return this.#with(lift(turn)(this.#axes, axes, checked('orient: the rotation', rotation, checkQuat)));
  }

  /** Turns it about one of its own axes; or swings it about an axis through the origin of `about`, and in its axes. */
  rotate(axis: Varying<Vec3>, angle: Varying<number>, options: { readonly about?: Reference } = {}): Placement {
    const swing = (own: Mat4, pivot: Mat4, around: Vec3, by: number): Mat4 =>
      [pivot, mat.rotation(axisAngle(around, by)), mat.invert(pivot) ?? mat.IDENTITY, own].reduce(mat.multiply);
    const pivot = this.#axesIn('rotate', { in: checkOptions('rotate', options, ['about']).about });
    return this.#with(
      lift(swing)(
        this.#axes,
        pivot,
        checked('rotate: the axis', axis, checkDirection),
        checked('rotate: the angle', angle, checkNumber),
      ),
    );
  }

  /** Turns its front to a point in the world, or to a bearing in its own axes, keeping it as upright as it was. */
  face(target: Place | Bearing): Placement {
    const point = pointOf(target as Place);
    const goal = isBearing(point)
      ? lift(mat.transformPoint)(
          this.#axes,
          this.#direction('face', checkOptions('face', target as Bearing, ['longitude', 'latitude'])),
        )
      : checked('face: the target', point, checkVec3);
    return this.#facing(this.position, goal);
  }

  /** Goes out to a bearing and a distance from its origin, and faces back at it, as a camera or a lamp would. */
  around(options: Bearing & { readonly distance: Varying<number> }): Placement {
    checkOptions('around', options, ['longitude', 'latitude', 'distance']);
    const out = (axes: Mat4, direction: Vec3, distance: number): Vec3 =>
      mat.transformPoint(axes, vec.scale(direction, distance));
    const distance = checked('around: distance', options.distance, checkPositive);
    return this.#facing(lift(out)(this.#axes, this.#direction('around', options), distance), this.position);
  }

  #with(axes: Signal<Mat4>): Placement {
    return new Placement(axes, this.#up, this.#focus);
  }

  #axesIn(caller: string, options: Relative): Signal<Mat4> {
    const reference = checkOptions(caller, options, ['in']).in;
    return reference === undefined ? this.#axes : axesOf(`${caller}: the reference`, reference);
  }

  #direction(caller: string, { longitude = 0, latitude = 0 }: Bearing): Signal<Vec3> {
    const [across, above] = [
      checked(`${caller}: longitude`, longitude, checkNumber),
      checked(`${caller}: latitude`, latitude, checkNumber),
    ];
    return lift(directionFrom)(this.#up, across, above);
  }

  #facing(from: Signal<Vec3>, to: Signal<Vec3>): Placement {
    const up = this.#up;
    // A camera's axes at the target, looking back, have +Z towards the target and Y up.
    const toFront = mat.invert(mat.lookAt(directionFrom(up, 0, 0), vec.ZERO, up)) ?? mat.IDENTITY;
    const turn = (own: Mat4, here: Vec3, there: Vec3): Mat4 =>
      mat.withOrigin(
        vec.distance(here, there) > 0
          ? mat.multiply(mat.lookAt(there, here, mat.transformDirection(own, up)), toFront)
          : own,
        here,
      );
    return new Placement(
      lift(turn)(this.#axes, from, to),
      up,
      lift((a: Vec3, b: Vec3) => vec.distance(a, b) || 1)(from, to),
    );
  }
}

/** A placement that starts at a handle, a transform or a point, and follows it: at the world's origin unless given. */
export function placement(reference: Reference = vec.ZERO): Placement {
  const timeline = timelineBeingBuilt();
  return new Placement(axesOf('placement: its argument', reference), timeline ? stageOf(timeline).current.up : vec.Y);
}
