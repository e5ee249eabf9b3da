// A left hand that hangs from a wrist at the origin, with its palm towards -X and its thumb towards +Z.
import type { Mesh } from '../../geometry/geometry.ts';
import * as mat from '../../math/mat4.ts';
import { axisAngle, Quat } from '../../math/quat.ts';
import { mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { anglesAround, heightsOf, type Loft, meshOfLoft, ramp, type Section } from './loft.ts';
import { bent, merged, moved, sharesOf } from './meshes.ts';

/** In metres. */
export interface HandSize {
  readonly length: number;
  readonly breadth: number;
  /** The radius of the wrist. */
  readonly wrist: number;
  /** What a glove adds all round. */
  readonly bulk: number;
}

/** Where the knuckles are, as a share of the hand's length. */
const KNUCKLES = 0.5;
/** From the index finger: its place across the hand, and where its tip is, as shares of breadth and length. */
const FINGERS = [
  [0.345, 0.955],
  [0.115, 1],
  [-0.115, 0.96],
  [-0.335, 0.85],
];
/** Each joint of a finger, from the tip in: where it is along the finger, and how far it bends in a grip. */
const PHALANGES = [
  [0.76, 0.7],
  [0.46, 1.25],
  [0, 0.95],
];

function palmOf({ length, breadth, wrist, bulk }: HandSize): Loft {
  const section = (y: number, half: number, across: number, x = 0): Section => [
    y * length,
    half + bulk,
    across + bulk,
    -across - bulk,
    x,
  ];
  return {
    sections: [
      section(-KNUCKLES, 0.135 * breadth, 0.48 * breadth),
      section(-0.36, 0.165 * breadth, 0.485 * breadth),
      section(-0.17, 0.21 * breadth, 0.42 * breadth, -0.002),
      section(0, 0.78 * wrist, 1.08 * wrist),
    ],
    domes: [0.085 * length, 0.07 * length],
    squareness: 2.5,
  };
}

/** It hangs from the origin, and curls towards -X. */
function digit(length: number, base: number, tip: number, curl: number, isSmooth: boolean): Mesh {
  const round = (y: number, radius: number): Section => [y, radius, radius, -radius, 0];
  const loft: Loft = {
    sections: [round(tip - length, tip), round(-0.46 * length, mix(tip, base, 0.5)), round(0, base)],
    domes: [tip, base],
    squareness: 2,
  };
  const heights = heightsOf(loft, -1, 1, length / (isSmooth ? 9 : 2), isSmooth ? 3 : 1);
  const straight = meshOfLoft(loft, anglesAround(isSmooth ? 8 : 4), heights);
  const bends = PHALANGES.map(([along]) => ({
    pivot: [0, -along * length, 0] as Vec3,
    shares: sharesOf(straight, ([, y]) => ramp(-y / length, along - 0.12, along + 0.12)),
  }));
  return bent(
    straight,
    bends,
    PHALANGES.map(([, angle]) => axisAngle(vec.Z, -angle * curl)),
  );
}

/** `curl` goes from 0, with the middle finger straight to its tip, to 1, a grip. */
export function handOf(size: HandSize, curl: number, isSmooth: boolean): Mesh {
  const { length, breadth, bulk } = size;
  const palm = palmOf(size);
  const radius = 0.122 * breadth + bulk / 2;
  const fingers = FINGERS.map(([across, tip], i) => {
    const finger = digit(
      (tip - KNUCKLES) * length,
      radius,
      0.78 * radius,
      curl * (1 + 0.12 * i * (1 - curl)),
      isSmooth,
    );
    return moved(finger, mat.translation([0, -KNUCKLES * length, across * (breadth + bulk)]));
  });
  const towards = vec.mix([-0.25, -0.8, 0.55], [-0.62, -0.7, 0.4], curl);
  const rotation = Quat.between([0, -1, 0], towards).times(axisAngle(vec.Y, -1.1));
  const thumb = moved(
    digit(0.54 * length, 1.65 * radius, 0.9 * radius, 0.1 + 0.2 * curl, isSmooth),
    mat.compose({ position: [-0.06 * breadth, -0.14 * length, 0.2 * breadth], rotation }),
  );
  const heights = heightsOf(palm, -1, 1, isSmooth ? 0.015 : 1, isSmooth ? 4 : 1);
  return merged([meshOfLoft(palm, anglesAround(isSmooth ? 20 : 8), heights), ...fingers, thumb]);
}
