// The shape of one person's trunk and left limbs, from their measures. Each is in the zero pose, about its first joint.
import { mix, TAU } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Body } from '../skeleton/body.ts';
import { standing } from '../skeleton/postures.ts';
import type { HandSize } from './hand.ts';
import { type Loft, type Section, sectionAt } from './loft.ts';
import { boneTo } from './parts.ts';

/** A loft with a suit's thickness added all round. */
function padded({ sections, domes, squareness }: Loft, { suit }: Body): Loft {
  const bulk = suit?.thickness ?? 0;
  return {
    sections: sections.map(([y, half, front, back, x]) => [y, half + bulk, front + bulk, back - bulk, x]),
    domes: [domes[0] + bulk, domes[1] + bulk],
    squareness,
  };
}

const round = (y: number, radius: number, z = 0, x = 0): Section => [y, radius, z + radius, z - radius, x];

/** Above the hips: the waist, chest and neck joints and the shoulders; and how far out the shoulders are. */
export function trunkLevels({ offsets }: Body): Record<'waist' | 'chest' | 'neck' | 'shoulder' | 'across', number> {
  const chest = offsets.waist[1] + offsets.chest[1];
  return {
    waist: offsets.waist[1],
    chest,
    neck: chest + offsets.neck[1],
    shoulder: chest + offsets.leftClavicle[1],
    across: offsets.leftClavicle[0] + offsets.leftShoulder[0],
  };
}

/** How far the hip joints are above a seat, without a suit. */
const seatDepth = ({ landmarks, suit }: Body): number => -landmarks.seat[1] - (suit?.thickness ?? 0);

/** How much of the chest's depth is the bust's. */
export function bustOf({ sex, measures }: Body): number {
  return sex === 'female' ? 0.17 * measures.chestdepth : 0;
}

export function trunkOf(body: Body): Loft {
  const m = body.measures;
  const { neck, shoulder, across } = trunkLevels(body);
  const [seat, bust, throat] = [seatDepth(body), bustOf(body), m.neckcircumference / TAU];
  const [hip, waist, ribs] = [m.hipbreadth / 2, m.waistbreadth / 2, m.chestbreadth / 2];
  const [rump, belly, chest] = [m.buttockdepth, m.waistdepth, m.chestdepth];
  const acromion = shoulder + 0.155 * m.acromionradialelength;
  const top = Math.max(neck, acromion + 0.03);
  const sections: Section[] = [
    [-0.1 * seat, 0.94 * hip, 0.33 * rump, -0.53 * rump, 0],
    [0.06 * neck, 0.965 * hip, 0.41 * rump, -0.54 * rump, 0],
    [0.22 * neck, 0.98 * waist, 0.54 * belly, -0.44 * belly, 0],
    [0.38 * neck, mix(waist, ribs, 0.5) * (bust ? 0.9 : 1), 0.52 * mix(belly, chest - bust, 0.4), -0.42 * belly, 0],
    [0.78 * shoulder, ribs * (bust ? 1.03 : 1.1), 0.51 * chest - bust, -0.48 * chest, 0],
    [shoulder, across + 0.012, 0.37 * chest - bust / 2, -0.45 * chest + bust / 3, 0],
    [acromion - 0.008, across + 0.012, 0.9 * throat, -0.34 * chest + bust / 4, 0],
    [mix(acromion, top, 0.25), mix(across, throat, 0.42), 0.6 * throat, -1.25 * throat, 0],
    [mix(acromion, top, 0.62), 1.15 * throat, 0.3 * throat, -1.1 * throat, 0],
  ];
  return padded({ sections, domes: [0.9 * seat, 0.2 * (top - acromion)], squareness: 2.35 }, body);
}

/** About the neck joint. */
export function neckOf(body: Body): Loft {
  const radius = (0.93 * body.measures.neckcircumference) / TAU;
  const { neck, shoulder } = trunkLevels(body);
  const sections = [
    round(Math.min(shoulder - neck + 0.03, -0.03), 1.12 * radius, -0.003),
    round(0, radius, -0.004),
    round(body.offsets.head[1], 0.96 * radius, -0.004),
  ];
  return { sections, domes: [0.02, 0.04], squareness: 2 };
}

/** How far below the shoulder joint its width is taken, as a share of the upper arm. */
export const DELTOID = 0.3;

/** A bare arm whose deltoid stands `outer` from the bone. */
function bareArm(body: Body, outer: number): Loft {
  const m = body.measures;
  const [upper, fore] = [boneTo(body, 'leftElbow'), boneTo(body, 'leftWrist')];
  const [biceps, forearm] = [(0.88 * m.bicepscircumferenceflexed) / TAU, (0.9 * m.forearmcircumferenceflexed) / TAU];
  const [wrist, deltoid] = [m.wristcircumference / TAU, 1.1 * biceps];
  const sections: Section[] = [
    [-upper - fore, 0.8 * wrist, 1.06 * wrist, -1.06 * wrist, 0],
    round(-upper - 0.78 * fore, 1.04 * wrist),
    round(-upper - 0.24 * fore, forearm),
    round(-upper, 0.9 * forearm),
    round(-0.62 * upper, 0.97 * biceps),
    round(-0.2 * upper, deltoid, -0.004, outer - deltoid),
    [-0.012, 1.12 * deltoid, deltoid - 0.006, -deltoid - 0.014, 0.92 * outer - 1.12 * deltoid],
    [0.016, 1.05 * deltoid, 0.86 * deltoid - 0.006, -0.86 * deltoid - 0.016, 0.74 * outer - 1.05 * deltoid],
  ];
  return { sections, domes: [0.6 * wrist, 0.155 * m.acromionradialelength - 0.018], squareness: 2 };
}

export function armOf(body: Body): Loft {
  const { measures: m, suit } = body;
  const wanted = m.bideltoidbreadth / 2 - trunkLevels(body).across;
  // Shoulder width is taken as the person stands, with the arms a little out from the sides.
  const outward = standing({ ...body, suit: undefined })
    .rotations.leftShoulder.inverse()
    .rotate([1, 0, 0]);
  const widthOf = (loft: Loft): number => {
    const widths = [0.5, 0.75, 1].map((share) => {
      const [y, half, front, back, x] = sectionAt(loft, -share * DELTOID * boneTo(body, 'leftElbow'));
      return (
        vec.dot([x, y, (front + back) / 2], outward) + Math.hypot(half * outward[0], ((front - back) / 2) * outward[2])
      );
    });
    return Math.max(...widths);
  };
  let outer = wanted;
  for (let pass = 0; pass < 2; pass++) outer += wanted - widthOf(bareArm(body, outer));
  const bare = bareArm(body, outer);
  if (!suit) return bare;
  const { sections, domes } = padded(bare, body);
  // A thick sleeve narrows to its cuff.
  const cuff = round(sections[0][0], (1.1 * m.wristcircumference) / TAU + suit.thickness / 2);
  return { ...bare, sections: sections.with(0, cuff), domes: [bare.domes[0], domes[1]] };
}

export function legOf(body: Body): Loft {
  const m = body.measures;
  const [thigh, shank, seat] = [boneTo(body, 'leftKnee'), boneTo(body, 'leftAnkle'), seatDepth(body)];
  const [knee, calf, ankle] = [m.lowerthighcircumference, m.calfcircumference, m.anklecircumference].map(
    (c) => c / TAU,
  );
  const half = m.hipbreadth / 4;
  const sections: Section[] = [
    round(-thigh - shank + 0.012, 1.25 * ankle),
    round(-thigh - 0.75 * shank, 1.3 * ankle, -0.002),
    round(-thigh - 0.3 * shank, calf, -0.01),
    round(-thigh, 0.92 * knee),
    round(-0.78 * thigh, 1.04 * knee, 0.002),
    [-0.27 * thigh, half, m.thighclearance - seat, -seat, 0],
    [0, half, 0.98 * seat, -seat, 0],
  ];
  const { domes, ...loft } = padded({ sections, domes: [0.01, 0.9 * seat], squareness: 2.1 }, body);
  return { ...loft, domes: [0.012, domes[1]] };
}

/** About the ankle, and lying along Y: its front is the sole. */
export function footOf({ measures: m, landmarks, suit }: Body): Loft {
  const [, floor, heel] = landmarks.leftHeel;
  const [length, ankle] = [m.footlength, m.lateralmalleolusheight];
  const bulk = (suit?.thickness ?? 0) / 3;
  const section = (along: number, half: number, height: number): Section => [
    heel + along * length,
    half + bulk,
    -floor,
    ankle - height - bulk,
    0,
  ];
  const [narrow, wide] = [m.heelbreadth / 2, m.footbreadthhorizontal / 2];
  const sections = [
    section(0.12, narrow, 1.3 * ankle),
    section(0.34, 1.08 * narrow, 1.35 * ankle),
    section(0.55, 0.95 * wide, 0.92 * ankle),
    section(0.73, wide, 0.66 * ankle),
    section(0.84, 0.92 * wide, 0.58 * ankle),
  ];
  return { sections, domes: [0.12 * length + bulk, 0.16 * length + bulk], squareness: 3 };
}

export function handSizeOf({ measures: m, landmarks, suit }: Body): HandSize {
  const wrist = m.wristcircumference / TAU;
  return { length: -landmarks.leftFingertip[1], breadth: m.handbreadth, wrist, bulk: suit?.glove ?? 0 };
}
