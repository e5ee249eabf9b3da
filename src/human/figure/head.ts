// A head with a face and hair, of average size, whose eyes are at y = 0. It is stretched to fit each person.
import type { Mesh } from '../../geometry/geometry.ts';
import * as mat from '../../math/mat4.ts';
import { axisAngle } from '../../math/quat.ts';
import { mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import {
  anglesAround,
  bell,
  curveThrough,
  heightsOf,
  type Loft,
  meshOfLoft,
  pointOn,
  ramp,
  sectionAt,
  sheetOf,
} from './loft.ts';
import { blob, MIRROR, merged, moved } from './meshes.ts';
import type { Cloth } from './palette.ts';

/** Its own measures, in metres. */
export const HEAD = { crown: 0.115, chin: -0.119, breadth: 0.154, length: 0.2, eye: [0.032, 0, 0.083] } as const;

const HAIR = 0.007;

function skullOf(isFemale: boolean): Loft {
  const jaw = isFemale ? 0.91 : 1;
  return {
    sections: [
      [-0.094, 0.05 * jaw, 0.092, -0.012, 0],
      [-0.078, 0.058 * jaw, 0.093, -0.035, 0],
      [-0.055, 0.0655 * mix(jaw, 1, 0.4), 0.096, -0.062, 0],
      [-0.025, 0.07, 0.094, -0.082, 0],
      [0, 0.0715, 0.093, -0.092, 0],
      [0.032, 0.073, 0.095, -0.097, 0],
    ],
    domes: [-0.094 - HEAD.chin, HEAD.crown - HAIR - 0.032],
    squareness: 2.25,
  };
}

/** How far the nose stands out at each height, and how wide it is there. */
const NOSE = [
  [-0.05, 0, 0.012],
  [-0.044, 0.011, 0.0115],
  [-0.036, 0.022, 0.011],
  [-0.02, 0.015, 0.0095],
  [0.002, 0.003, 0.008],
  [0.02, 0, 0.01],
];
const MOUTH = -0.069;

/** How far the features stand out from the plain front of the skull. */
function relief(signedX: number, y: number, isFemale: boolean): number {
  const x = Math.abs(signedX);
  const strength = isFemale ? 0.82 : 1;
  const nose = curveThrough(NOSE, y) * bell(x, 0, curveThrough(NOSE, y, 2) * strength ** 0.5);
  const nostrils = 0.007 * bell(x, 0.013 * strength, 0.0065) * bell(y, -0.04, 0.0065);
  const eye = bell(x, HEAD.eye[0], 0.011) * bell(y, 0, 0.008) * 0.003;
  const socket = -0.008 * bell(x, 0.029, 0.019) * bell(y, 0.001, 0.014);
  const brow = (isFemale ? 0.001 : 0.003) * bell(x, 0.025, 0.03) * bell(y, 0.021, 0.009);
  const cheek = 0.004 * bell(x, 0.045, 0.018) * bell(y, -0.028, 0.02);
  const lips = (0.0045 * bell(y, MOUTH + 0.005, 0.006) + 0.0045 * bell(y, MOUTH - 0.006, 0.0055)) * bell(x, 0, 0.02);
  const chin = (0.012 * bell(y, -0.112, 0.013) - 0.002 * bell(y, -0.087, 0.006)) * bell(x, 0, 0.022);
  return strength * (nose + nostrils) + eye + socket + brow + cheek + lips + chin;
}

const evenly = (steps: number): number[] => Array.from({ length: steps + 1 }, (_, i) => i / steps);

/** The eyes, brows and lips: patches that lie just over the skin. */
function featuresOf(skull: Loft, isFemale: boolean): [Cloth, Mesh][] {
  const onFace = (x: number, y: number, lift: number): Vec3 => {
    const [, half, front, back] = sectionAt(skull, y);
    const plain = (1 - Math.abs(x / half) ** skull.squareness) ** (1 / skull.squareness);
    return [x, y, (front + back + (front - back) * plain) / 2 + relief(x, y, isFemale) + lift];
  };
  /** Between two curves, over `s` from -1 to 1. */
  const patch = (x: number, half: number, lift: number, edges: (s: number) => readonly [number, number]): Mesh =>
    sheetOf(evenly(12), evenly(3), (v) => (u) => {
      const s = -Math.cos(Math.PI * mix(0.02, 0.98, u));
      return onFace(x + half * s, mix(...edges(s), v), lift);
    });
  const pair = (mesh: Mesh): Mesh => merged([mesh, moved(mesh, MIRROR)]);
  const [eyeX, eyeHalf, full] = [HEAD.eye[0], 0.0142, isFemale ? 1.15 : 1];
  const lids = (s: number): [number, number] => [
    0.0006 * s - 0.0044 * (1 - s * s),
    0.0006 * s + 0.0052 * full * (1 - s * s) ** 0.8,
  ];
  const disc = (radius: number, lift: number): Mesh =>
    patch(eyeX, radius, lift, (s) => {
      const [[lower, upper], rise] = [lids((s * radius) / eyeHalf), radius * Math.sqrt(1 - s * s)];
      return [Math.max(lower, 0.0008 - rise), Math.min(upper, 0.0008 + rise)];
    });
  const lashes = patch(eyeX, 1.06 * eyeHalf, 0.0015, (s) => [lids(s)[1] - 0.0003, lids(s)[1] + 0.0011 * full ** 3]);
  const brow = patch(0.034, 0.021, 0.0007, (s) => {
    const middle = 0.0195 * full ** 0.5 - 0.0045 * (s - 0.1) ** 2;
    const half = (isFemale ? 0.0019 : 0.003) * (1 - s * s) ** 0.4 * (1 - 0.3 * s);
    return [middle - half, middle + half];
  });
  const parting = (s: number): number => MOUTH + 0.0022 * s * s;
  const lips = patch(0, 0.024, 0.0006, (s) => [
    parting(s) - 0.0072 * full * (1 - s * s),
    parting(s) + full * (0.0058 * (1 - s * s) - 0.0013 * bell(s, 0, 0.16)),
  ]);
  const mouth = patch(0, 0.025, 0.0011, (s) => [parting(s) - 0.0005, parting(s) + 0.0005]);
  return [
    ['white', pair(patch(eyeX, eyeHalf, 0.0006, lids))],
    ['iris', pair(disc(0.006, 0.001))],
    ['dark', merged([pair(disc(0.0026, 0.0014)), pair(lashes)])],
    ['hair', pair(brow)],
    ['lips', lips],
    ['mouth', mouth],
  ];
}

/** The height of the hairline at each angle from the front. */
const HAIRLINES = {
  male: [
    [0, 0.066],
    [0.62, 0.066],
    [0.95, 0.035],
    [1.25, -0.012],
    [1.42, -0.012],
    [1.6, 0.018],
    [1.9, 0.008],
    [2.3, -0.04],
    [Math.PI, -0.058],
  ],
  female: [
    [0, 0.07],
    [0.45, 0.058],
    [0.95, 0.024],
    [1.3, -0.004],
    [1.6, 0.004],
    [1.95, -0.012],
    [2.3, -0.045],
    [Math.PI, -0.06],
  ],
};

function hairOf(skull: Loft, isFemale: boolean, steps: number): Mesh {
  const [top, middle]: [number, Vec3] = [HEAD.crown - HAIR, [0, 0.02, 0]];
  const cap = sheetOf(
    anglesAround(steps),
    [0, 0.02, 0.05, 0.1, ...evenly(steps / 4).filter((v) => v > 0.12)],
    (v) => (angle) => {
      const hairline = curveThrough(HAIRLINES[isFemale ? 'female' : 'male'], Math.abs(angle));
      const y = mix(hairline, top, Math.sin((Math.min(v, 1) * Math.PI) / 2));
      const point = pointOn(sectionAt(skull, y), angle, skull.squareness);
      const thickness = HAIR * ramp(v, -0.03, 0.11) * mix(isFemale ? 1.2 : 0.55, 1, ramp(y, 0, 0.06));
      return vec.addScaled(point, vec.normalize(vec.sub(point, middle)), thickness);
    },
  );
  return isFemale ? merged([cap, blob([0, 0.012, -0.112], [0.038, 0.036, 0.03], steps / 3)]) : cap;
}

function earsOf(steps: number): Mesh {
  const shell = blob(vec.ZERO, [0.0055, 0.028, 0.015], steps);
  const rotation = axisAngle(vec.Y, -0.42).times(axisAngle(vec.X, -0.22));
  const ear = moved(shell, mat.compose({ position: [0.0735, -0.014, -0.008], rotation }));
  return merged([ear, moved(ear, MIRROR)]);
}

function buildHead(isFemale: boolean, isSmooth: boolean): [Cloth, Mesh][] {
  const skull = skullOf(isFemale);
  if (!isSmooth) {
    const mark = (x: number): Mesh => blob([x, 0, 0.082], [0.011, 0.006, 0.008], 4);
    return [
      ['skin', meshOfLoft(skull, anglesAround(12), heightsOf(skull, -1, 1, 1, 3))],
      ['skin', blob([0, -0.028, 0.092], [0.014, 0.026, 0.024], 4)],
      ['dark', merged([mark(HEAD.eye[0]), mark(-HEAD.eye[0])])],
      ['lips', blob([0, MOUTH, 0.088], [0.024, 0.005, 0.01], 4)],
      ['hair', hairOf(skull, isFemale, 12)],
    ];
  }
  // The face has most of the vertices.
  const angles = anglesAround(56).map((angle) => angle - 0.68 * Math.sin(angle));
  const heights = [...heightsOf(skull, -1, 0.032, 0.0035, 7), ...heightsOf(skull, 0.036, 1, 1, 10)];
  const face = meshOfLoft(skull, angles, heights, {
    relief: ([x, y, z], angle) => [x, y, z + relief(x, y, isFemale) * ramp(Math.abs(angle), 1.5, 1.15)],
  });
  return [['skin', merged([face, earsOf(12)])], ['hair', hairOf(skull, isFemale, 60)], ...featuresOf(skull, isFemale)];
}

const heads = new Map<string, [Cloth, Mesh][]>();

/** Its meshes, each with what it is made of. */
export function headOf(isFemale: boolean, isSmooth: boolean): readonly (readonly [Cloth, Mesh])[] {
  const key = `${isFemale} ${isSmooth}`;
  if (!heads.has(key)) heads.set(key, buildHead(isFemale, isSmooth));
  return heads.get(key) ?? [];
}
