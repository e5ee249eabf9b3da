// With the shoulder and the hand fixed, the limb can still turn about the line between them, and the elbow goes round a
// circle. Each limit cuts that circle at angles that have a closed form (Badler et al., TEMPUS, 1983).
import { Quat, turnAbout } from '../../math/quat.ts';
import { TAU } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Ball } from '../skeleton/ball.ts';
import { Wrist } from '../skeleton/wrist.ts';

/** The rotations of a ball joint as the limb swivels: `start`, then a turn about the unit vector `axis`. */
export interface Sweep {
  readonly ball: Ball;
  readonly axis: Vec3;
  readonly start: Quat;
}

export function sweptBy({ axis, start }: Sweep, swivel: number): Quat {
  return swivel === 0 ? start : turnAbout(axis, swivel).times(start);
}

/** The inverse of each rotation of a sweep. */
function inverseOf({ ball, axis, start }: Sweep): Sweep {
  const back = start.inverse();
  return { ball, axis: vec.scale(back.rotate(axis), -1), start: back };
}

/** The same angle, between -π and π. */
export function wrapped(angle: number): number {
  return angle - TAU * Math.round(angle / TAU);
}

/** Adds the swivels at which the bone crosses an edge of the polygon. */
function addEdgeCuts({ ball, axis, start }: Sweep, cuts: number[]): void {
  const bone = start.rotate(ball.shape.bone);
  const along = vec.dot(bone, axis);
  const across = vec.cross(axis, bone);
  for (const normal of ball.polygon.normals) {
    // The bone's height above the edge's plane is level + a cos(swivel) + b sin(swivel).
    const level = along * vec.dot(normal, axis);
    const a = vec.dot(normal, bone) - level;
    const b = vec.dot(normal, across);
    const squared = a * a + b * b;
    if (squared <= level * level) continue;
    const middle = Math.atan2(b, a);
    const half = Math.acos(-level / Math.sqrt(squared));
    cuts.push(middle - half, middle + half);
  }
}

/** Adds the one swivel at which the twist meets each end of its range. */
function addTwistCuts({ ball, axis, start }: Sweep, cuts: number[]): void {
  // As a quaternion the rotation is p cos(swivel / 2) + q sin(swivel / 2), and a given twist is a linear condition on it.
  const p = ball.fromDatum.times(start);
  const q = ball.fromDatum.times(new Quat(axis[0], axis[1], axis[2], 0).times(start));
  const about = ball.shape.twist.axis;
  const pAbout = p.x * about[0] + p.y * about[1] + p.z * about[2];
  const qAbout = q.x * about[0] + q.y * about[1] + q.z * about[2];
  for (const twist of ball.shape.twistRange) {
    const slope = Math.tan(twist / 2);
    cuts.push(2 * Math.atan2(p.w * slope - pAbout, qAbout - q.w * slope));
  }
}

/** Where the elbow should be on its circle, and how far from there it may go. */
export interface Wish {
  readonly swivel: number;
  readonly leeway: number;
}

/** The swivel nearest to the wish that the shoulder allows, and the wrist too if it is given. */
export function nearestSwivel({ swivel: wanted, leeway }: Wish, shoulder: Sweep, wrist?: Sweep): number | undefined {
  const isAllowed = (swivel: number): boolean =>
    shoulder.ball.allows(sweptBy(shoulder, swivel)) && (!wrist || wrist.ball.allows(sweptBy(wrist, swivel)));
  if (isAllowed(wanted)) return wanted;
  // Otherwise it is the end of an allowed arc, and so one of the cuts.
  const cuts: number[] = [];
  for (const sweep of wrist ? [shoulder, wrist] : [shoulder]) {
    const seen = sweep.ball instanceof Wrist ? inverseOf(sweep) : sweep;
    addTwistCuts(seen, cuts);
    addEdgeCuts(seen, cuts);
  }
  let nearest = Number.POSITIVE_INFINITY;
  for (const cut of cuts) {
    const away = wrapped(cut - wanted);
    if (Math.abs(away) <= leeway && Math.abs(away) < Math.abs(nearest) && isAllowed(cut)) nearest = away;
  }
  return Number.isFinite(nearest) ? wrapped(wanted + nearest) : undefined;
}

const SAMPLES_EACH_WAY = 3;
const HALVINGS = 6;

/** Where no swivel is allowed: the one that costs least, found by sampling the circle and closing in. */
export function cheapestSwivel({ swivel: wanted, leeway }: Wish, costOf: (swivel: number) => number): number {
  let best = wanted;
  let least = costOf(wanted);
  const consider = (swivel: number): void => {
    const cost = Math.abs(swivel - wanted) <= leeway + 1e-9 ? costOf(swivel) : least;
    if (cost >= least - 1e-9) return;
    best = swivel;
    least = cost;
  };
  const spacing = leeway / SAMPLES_EACH_WAY;
  for (let i = 1; i <= SAMPLES_EACH_WAY; i++) {
    consider(wanted + i * spacing);
    consider(wanted - i * spacing);
  }
  for (let i = 1; i <= HALVINGS; i++) {
    const [middle, step] = [best, spacing / 2 ** i];
    consider(middle - step);
    if (best === middle) consider(middle + step);
  }
  return wrapped(best);
}
