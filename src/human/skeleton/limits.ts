// Ranges in degrees. Arm: American Academy of Orthopaedic Surgeons. Leg: Boone and Azen 1979. Trunk and neck: 38 CFR
// 4.71a, each shared equally by two joints. Those tables give one plane at a time; the corners between the planes, and
// the ranges of the shoulder girdle, the toes and the ankle's twist, are estimates.
import { Quat } from '../../math/quat.ts';
import { degrees, TAU } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { Ball, type BallShape, type Freedom, type Motion } from './ball.ts';
import { Hinge } from './hinge.ts';
import { type BallJoint, type HingeJoint, SIGN, type Side } from './joints.ts';
import { Wrist } from './wrist.ts';

/** What each joint allows. */
export type Limits = Readonly<Record<BallJoint, Ball> & Record<HingeJoint, Hinge>>;

type Axes = Pick<BallShape, 'bone' | 'swings' | 'twist'>;
type Ranges = Omit<BallShape, keyof Axes>;

const DOWN: Vec3 = [0, -1, 0];
const OVAL_CORNERS = 12;
/** Less than 1 makes an oval fuller than an ellipse, as joints are. */
const OVAL_POWER = 0.8;

function freedom(motion: Motion, axis: Vec3, negative: string, positive: string): Freedom {
  return { motion, axis, ends: [negative, positive] };
}

/** The corners from one up to the next. A great arc bows outward, so an edge is split until it keeps to both ranges. */
function cornersFrom(from: Vec2, to: Vec2, first: Vec2, second: Vec2): Vec2[] {
  const [a, b] = [from, to].map(([x, y]) => Quat.fromRotationVector([degrees(x), degrees(y), 0]).rotate(vec.Z));
  const isInside = [0.001, 0.25, 0.5, 0.75, 0.999].every((share) => {
    const [x, y] = Quat.between(vec.Z, vec.mix(a, b, share)).toRotationVector();
    return x >= degrees(first[0]) && x <= degrees(first[1]) && y >= degrees(second[0]) && y <= degrees(second[1]);
  });
  if (isInside) return [from];
  const middle: Vec2 = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  return [...cornersFrom(from, middle, first, second), ...cornersFrom(middle, to, first, second)];
}

/** A polygon through the ends of two ranges. */
function oval(first: Vec2, second: Vec2, twistRange: Vec2): Ranges {
  const toward = (range: Vec2, share: number): number =>
    Math.abs(share) < 1e-9 ? 0 : range[share < 0 ? 0 : 1] * Math.abs(share) ** OVAL_POWER;
  const outline = Array.from({ length: OVAL_CORNERS }, (_, i): Vec2 => {
    const angle = (i * TAU) / OVAL_CORNERS;
    return [toward(first, Math.cos(angle)), toward(second, Math.sin(angle))];
  });
  const middle: Vec2 = [(first[0] + first[1]) / 2, (second[0] + second[1]) / 2];
  const corners = outline.flatMap((corner, i) => cornersFrom(corner, outline[(i + 1) % outline.length], first, second));
  return { outline: corners, middle, datum: [0, 0], twistRange };
}

/** The swing of an arm raised by `elevation`, in the plane that is `azimuth` outward from straight ahead. */
function raised(azimuth: number, elevation: number): Vec2 {
  return [elevation * Math.cos(degrees(azimuth)), elevation * Math.sin(degrees(azimuth))];
}

/** Short of 180 by a hair, since flexion and abduction cannot be told apart straight overhead. */
const OVERHEAD = 179.99;

const SHOULDER: Ranges = {
  outline: [
    raised(-45, 90),
    raised(-35, 135),
    raised(0, OVERHEAD),
    raised(45, OVERHEAD),
    raised(90, OVERHEAD),
    raised(108, 135),
    raised(126, 90),
    raised(150, 63),
    raised(180, 60),
    raised(215, 35),
    raised(270, 12),
    raised(-55, 45),
  ],
  middle: raised(55, 70),
  datum: raised(45, 70),
  twistRange: [-90, 70],
};

function ball(axes: Axes, { outline, middle, datum, twistRange }: Ranges, mobility: number, Kind = Ball): Ball {
  const narrowed = ([a, b]: Vec2): Vec2 => [degrees(a) * mobility, degrees(b) * mobility];
  return new Kind({
    ...axes,
    outline: outline.map(narrowed),
    middle: narrowed(middle),
    datum: [degrees(datum[0]), degrees(datum[1])],
    twistRange: narrowed(twistRange),
  });
}

const SPINE: Axes = {
  bone: [0, 1, 0],
  swings: [
    freedom('flexion', [1, 0, 0], 'extension', 'flexion'),
    freedom('bend', [0, 0, -1], 'bend to the right', 'bend to the left'),
  ],
  twist: freedom('twist', [0, 1, 0], 'turn to the right', 'turn to the left'),
};

function sideLimits(side: Side, mobility: number): Record<string, Ball | Hinge> {
  const sign = SIGN[side];
  const forward: Vec3 = [-1, 0, 0];
  const outward: Vec3 = [0, 0, sign];
  const inward: Vec3 = [0, 0, -sign];
  const turnIn: Vec3 = [0, -sign, 0];
  const limb: Axes = {
    bone: DOWN,
    swings: [
      freedom('flexion', forward, 'extension', 'flexion'),
      freedom('abduction', outward, 'adduction', 'abduction'),
    ],
    twist: freedom('twist', turnIn, 'external rotation', 'internal rotation'),
  };
  const clavicle: Axes = {
    bone: [sign, 0, 0],
    swings: [
      freedom('elevation', outward, 'depression', 'elevation'),
      freedom('protraction', turnIn, 'retraction', 'protraction'),
    ],
    twist: freedom('twist', [1, 0, 0], 'rotation', 'rotation'),
  };
  const wrist: Axes = {
    bone: DOWN,
    swings: [
      freedom('flexion', inward, 'extension', 'flexion'),
      freedom('deviation', forward, 'ulnar deviation', 'radial deviation'),
    ],
    twist: freedom('twist', turnIn, 'supination', 'pronation'),
  };
  const ankle: Axes = {
    bone: DOWN,
    swings: [
      freedom('flexion', forward, 'plantarflexion', 'dorsiflexion'),
      freedom('inversion', inward, 'eversion', 'inversion'),
    ],
    twist: limb.twist,
  };
  const hinge = (way: number, least: number, most: number): Hinge =>
    new Hinge(way, [degrees(least) * mobility, degrees(most) * mobility]);
  return {
    [`${side}Clavicle`]: ball(clavicle, oval([-10, 45], [-20, 25], [0, 0]), mobility),
    [`${side}Shoulder`]: ball(limb, SHOULDER, mobility),
    [`${side}Elbow`]: hinge(-1, 0, 150),
    [`${side}Wrist`]: ball(wrist, oval([-70, 80], [-30, 20], [-80, 80]), mobility, Wrist),
    [`${side}Hip`]: ball(limb, oval([-12.1, 121.3], [-25.6, 40.5], [-44.2, 44.4]), mobility),
    [`${side}Knee`]: hinge(1, 0, 141),
    [`${side}Ankle`]: ball(ankle, oval([-54.3, 12.2], [-19.2, 36.2], [-15, 15]), mobility),
    [`${side}Toe`]: hinge(1, -70, 30),
  };
}

/** The limits of every joint, with each range multiplied by `mobility`. */
export function limitsWith(mobility: number): Limits {
  const trunk = ball(SPINE, oval([-15, 45], [-15, 15], [-15, 15]), mobility);
  const neck = ball(SPINE, oval([-22.5, 22.5], [-22.5, 22.5], [-40, 40]), mobility);
  const sides = { ...sideLimits('left', mobility), ...sideLimits('right', mobility) };
  return { waist: trunk, chest: trunk, neck, head: neck, ...sides } as Limits;
}

/** The limits of someone in shirt sleeves. */
export const LIMITS: Limits = limitsWith(1);
