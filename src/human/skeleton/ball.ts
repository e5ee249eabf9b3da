import { Quat, turnAbout } from '../../math/quat.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { SLACK, SphericalPolygon } from './spherical-polygon.ts';

/** The names of a joint's angles. Each is signed: extension is negative flexion. */
export type Motion =
  'flexion' | 'abduction' | 'twist' | 'bend' | 'elevation' | 'protraction' | 'deviation' | 'inversion';

/** Angles of one joint, in radians. */
export type JointAngles = Readonly<Partial<Record<Motion, number>>>;

/** One way of turning: its name, the axis it turns about, and what its negative and positive ends are called. */
export interface Freedom {
  readonly motion: Motion;
  readonly axis: Vec3;
  readonly ends: readonly [string, string];
}

/** A ball joint. A swing is a rotation vector, given by its parts along the axes of the two `swings`. */
export interface BallShape {
  /** Where the bone points at zero. */
  readonly bone: Vec3;
  readonly swings: readonly [Freedom, Freedom];
  readonly twist: Freedom;
  /** The swings at the polygon's corners. */
  readonly outline: readonly Vec2[];
  /** A swing in the middle of the polygon. */
  readonly middle: Vec2;
  /** The swing that twist is carried from. Twist has no meaning opposite to it, so that must be far outside. */
  readonly datum: Vec2;
  readonly twistRange: Vec2;
}

/** The limits of a ball joint: its bone points inside a spherical polygon, and twists within a range of its own. */
export class Ball {
  readonly shape: BallShape;
  readonly polygon: SphericalPolygon;
  /** Undoes the datum's swing. */
  readonly fromDatum: Quat;
  private readonly datumBone: Vec3;

  constructor(shape: BallShape) {
    this.shape = shape;
    const pointing = (swing: Vec2): Vec3 => this.swung(swing).rotate(shape.bone);
    this.polygon = new SphericalPolygon(pointing(shape.middle), shape.outline.map(pointing));
    this.fromDatum = this.swung(shape.datum).inverse();
    this.datumBone = pointing(shape.datum);
  }

  private twistOf(rotation: Quat): number {
    const { x, y, z, w } = this.fromDatum.times(rotation);
    const { axis } = this.shape.twist;
    return 2 * Math.atan((x * axis[0] + y * axis[1] + z * axis[2]) / w) || 0;
  }

  allows(rotation: Quat): boolean {
    const twist = this.twistOf(rotation);
    const { twistRange, bone } = this.shape;
    if (twist < twistRange[0] - SLACK || twist > twistRange[1] + SLACK) return false;
    return this.polygon.contains(rotation.rotate(bone));
  }

  /** The nearest allowed rotation: the bone swings back to the polygon's edge, then twists back into range. */
  limit(rotation: Quat): Quat {
    const { bone, twistRange, twist } = this.shape;
    const direction = rotation.rotate(bone);
    const swung = this.polygon.contains(direction)
      ? rotation
      : Quat.between(direction, this.polygon.nearestOnEdge(direction)).times(rotation);
    const angle = this.twistOf(swung);
    const excess = angle - clamp(angle, twistRange[0], twistRange[1]);
    return Math.abs(excess) <= SLACK ? swung : swung.times(turnAbout(twist.axis, -excess));
  }

  anglesOf(rotation: Quat): JointAngles {
    const [first, second] = this.swingOf(rotation.rotate(this.shape.bone));
    const { swings } = this.shape;
    return { [swings[0].motion]: first, [swings[1].motion]: second, twist: this.twistOf(rotation) };
  }

  /** The rotation with these angles, within the limits or not. Missing ones are 0. */
  rotationOf(angles: JointAngles): Quat {
    const { bone, swings, twist } = this.shape;
    const direction = this.swung([angles[swings[0].motion] ?? 0, angles[swings[1].motion] ?? 0]).rotate(bone);
    const untwisted = Quat.between(this.datumBone, direction).times(this.fromDatum.inverse());
    return untwisted.times(turnAbout(twist.axis, angles.twist ?? 0));
  }

  /** The name of the limit that a rotation is at or past, such as "extension", if there is one. */
  binding(rotation: Quat, within: number): string | undefined {
    const { bone, swings, twist, twistRange, outline } = this.shape;
    const direction = rotation.rotate(bone);
    const edge = this.polygon.nearestOnEdge(direction);
    if (!this.polygon.contains(direction) || vec.distance(edge, direction) < within) {
      const swing = this.swingOf(edge);
      // Each part of the swing, as a share of the most that the joint has that way.
      const [first, second] = swing.map(
        (angle, i) => Math.abs(angle) / Math.max(...outline.map((corner) => corner[i] * Math.sign(angle)), SLACK),
      );
      const most = first >= second ? 0 : 1;
      return swings[most].ends[swing[most] < 0 ? 0 : 1];
    }
    const angle = this.twistOf(rotation);
    if (angle < twistRange[0] + within) return twist.ends[0];
    return angle > twistRange[1] - within ? twist.ends[1] : undefined;
  }

  private swung([first, second]: Vec2): Quat {
    const { swings } = this.shape;
    return Quat.fromRotationVector(vec.addScaled(vec.scale(swings[0].axis, first), swings[1].axis, second));
  }

  private swingOf(direction: Vec3): Vec2 {
    const { bone, swings } = this.shape;
    const turn = Quat.between(bone, direction).toRotationVector();
    return [vec.dot(turn, swings[0].axis) + 0, vec.dot(turn, swings[1].axis) + 0];
  }
}
