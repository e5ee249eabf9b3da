// What a limb does when the closed form finds nothing: it bends the wrist, or else comes as near as its limits allow.
import { Quat } from '../../math/quat.ts';
import { clamp, degrees, mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { ramp } from '../figure/loft.ts';
import { flexionFor, handCircle, shoulderSweep, toHand, toPoint } from './analytic.ts';
import { aimed, angleBetween, type Chain, DOWN, effectorOf, folded, type LimbPose, lever } from './chain.ts';
import { descended } from './descent.ts';
import { cheapestSwivel, nearestSwivel, sweptBy, type Wish } from './elbow-circle.ts';
import { whereClosed } from './root.ts';

/** A miss of this many metres, or less, is a reach. */
export const TOLERANCE = 1e-5;

/** How far the elbow goes round its circle before the wrist is asked to help. Any further, and it could flip. */
const LEEWAY = degrees(100);
/** The distances, as shares of the limb's length, between which the wrist curls. */
const [CURL_FROM, CURL_TO] = [0.62, 0.38];
/** Down and back the shoulder has least room, and the wrist curls sooner, by up to this share. */
const [CRAMPED, CRAMPED_LEAD]: [Vec3, number] = [[0, -0.6, -0.8], 0.26];
const CURL = { flexion: degrees(79), twist: degrees(-60) };
/** The miss, as a share of the hand's length, within which another bend of the wrist may yet reach. */
const HOPEFUL = 0.6;
const FAR_SIDES = [-Math.PI / 2, Math.PI / 2];
const TWISTS_TRIED = [0.5, 0.25, 0.75, 0, 1];

function missOf(chain: Chain, pose: LimbPose, goal: Vec3): number {
  return vec.distance(effectorOf(chain, pose), goal);
}

/** The furthest that the effector can be from the shoulder, with the wrist as it is. */
export function lengthWith(chain: Chain, wrist: Quat): number {
  const arm = lever(chain, wrist);
  return vec.length(folded(chain, arm, flexionFor(chain, arm, Number.POSITIVE_INFINITY)));
}

/** The wrist, straightened by as much as a distance needs. */
function straightened(chain: Chain, wrist: Quat, distance: number): Quat {
  const gap = distance - lengthWith(chain, wrist);
  if (gap <= 0) return wrist;
  const straight = chain.wrist.limit(aimed(wrist, wrist.rotate(chain.tip), DOWN));
  const part = (amount: number): Quat => chain.wrist.limit(wrist.slerp(straight, amount));
  return part(whereClosed((amount) => distance - lengthWith(chain, part(amount)), gap, 1, 1e-8));
}

/** Close to the body a straight hand would force the elbow against its limits, so the hand curls in, as people do. */
function curled(chain: Chain, wrist: Quat, goal: Vec3): Quat {
  if (chain.effector !== 'fingertip') return wrist;
  const share = vec.length(goal) / (chain.upper + chain.lower - chain.tip[1]);
  const cramp = clamp((vec.dot(vec.normalize(goal), CRAMPED) + 0.45) / 1.1, 0, 1);
  const amount = ramp(share - CRAMPED_LEAD * cramp, CURL_FROM, CURL_TO);
  if (amount === 0) return wrist;
  // A wrist that is curled already goes no further, so a reach from its own result stays as it is.
  const already = Math.max(0, (chain.wrist.anglesOf(wrist).flexion ?? 0) / CURL.flexion);
  if (amount <= already) return wrist;
  return chain.wrist.limit(wrist.slerp(chain.wrist.rotationOf(CURL), (amount - already) / (1 - already)));
}

/** The limb pointed at the goal, then pulled back inside the shoulder's limits where that costs least. */
function pointed(chain: Chain, goal: Vec3, wrist: Quat, wanted: Wish): LimbPose {
  const arm = lever(chain, wrist);
  const elbow = flexionFor(chain, arm, vec.length(goal));
  const limb = folded(chain, arm, elbow);
  const sweep = shoulderSweep(chain, limb, goal);
  const limited = (swivel: number): Quat => chain.shoulder.limit(sweptBy(sweep, swivel));
  const swivel =
    nearestSwivel(wanted, sweep) ?? cheapestSwivel(wanted, (at) => vec.distance(limited(at).rotate(limb), goal));
  return { shoulder: limited(swivel), elbow, wrist, swivel };
}

/** Tries the closed form with the wrist at each corner of its range. */
function withWristAtLimit(chain: Chain, goal: Vec3, wanted: Wish): LimbPose | undefined {
  const { outline, swings, twistRange } = chain.wrist.shape;
  for (const share of TWISTS_TRIED) {
    const twist = mix(twistRange[0], twistRange[1], share);
    for (const [first, second] of outline) {
      const wrist = chain.wrist.rotationOf({ [swings[0].motion]: first, [swings[1].motion]: second, twist });
      const pose = toPoint(chain, goal, wrist, wanted) ?? toPoint(chain, goal, wrist, wanted, -1);
      if (pose) return pose;
    }
  }
  return undefined;
}

/** The limb within its limits, with its effector on a point or as near as it comes. The wrist bends only if it must. */
function nearPoint(chain: Chain, goal: Vec3, held: Quat, swivel: number): LimbPose {
  const wanted = { swivel, leeway: LEEWAY };
  const distance = vec.length(goal);
  const wrist = straightened(chain, held, distance);
  const start = pointed(chain, goal, wrist, wanted);
  const shortfall = Math.max(0, distance - lengthWith(chain, wrist));
  if (missOf(chain, start, goal) < shortfall + TOLERANCE / 10) return start;
  const pose = descended(chain, start, goal);
  const miss = missOf(chain, pose, goal);
  if (miss <= TOLERANCE || shortfall > 0) return pose;
  const isHopeful = (near: LimbPose): boolean => missOf(chain, near, goal) < HOPEFUL * vec.length(chain.tip);
  const bent = isHopeful(pose) ? withWristAtLimit(chain, goal, wanted) : undefined;
  if (bent) return bent;
  // Last of all, the rest of the circle with the hand straight: over the shoulder rather than under it.
  const others = FAR_SIDES.map((side) =>
    descended(chain, pointed(chain, goal, Quat.IDENTITY, { swivel: swivel + side, leeway: Math.PI / 2 }), goal),
  );
  const other = others.find((each) => missOf(chain, each, goal) <= TOLERANCE);
  if (other) return other;
  return ([pose, ...others].some(isHopeful) && withWristAtLimit(chain, goal, { swivel, leeway: Math.PI })) || pose;
}

/** The limb within its limits, for a hand that cannot be as given. Its place comes before its orientation. */
function nearHand(chain: Chain, goal: Vec3, hand: Quat, wanted: Wish): LimbPose {
  const { shoulder, wrist } = handCircle(chain, goal, hand);
  const swivel = cheapestSwivel(wanted, (at) => {
    const [atShoulder, atWrist] = [sweptBy(shoulder, at), sweptBy(wrist, at)];
    const past = angleBetween(atShoulder, shoulder.ball.limit(atShoulder));
    return 2 * past * past + angleBetween(atWrist, wrist.ball.limit(atWrist)) ** 2;
  });
  const held = chain.wrist.limit(sweptBy(wrist, swivel));
  return toPoint(chain, goal, held, { swivel, leeway: LEEWAY }) ?? nearPoint(chain, goal, held, swivel);
}

/** What a limb is asked for, in the axes of the trunk. */
export interface LimbGoal {
  readonly point: Vec3;
  readonly hand: Quat | undefined;
  /** The wrist's rotation, which is kept where no hand is given. */
  readonly wrist: Quat;
  readonly swivel: number;
}

/** The closed form's answer, if it has one. */
export function exactly(chain: Chain, { point, hand, wrist, swivel }: LimbGoal): LimbPose | undefined {
  return hand
    ? toHand(chain, point, hand, { swivel, leeway: Math.PI })
    : toPoint(chain, point, curled(chain, wrist, point), { swivel, leeway: LEEWAY });
}

/** The best that the limb can do where the closed form has no answer. */
export function nearly(chain: Chain, { point, hand, wrist, swivel }: LimbGoal): LimbPose {
  return hand
    ? nearHand(chain, point, hand, { swivel, leeway: Math.PI })
    : nearPoint(chain, point, curled(chain, wrist, point), swivel);
}
