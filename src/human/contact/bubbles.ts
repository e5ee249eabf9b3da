// A body as balls that fill its skin, as in TEMPUS's BUBBLEPERSON. Their depth in a thing is the body's.
import { byIdentity } from '../../geometry/memo.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp, mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { bustOf, handSizeOf } from '../figure/anatomy.ts';
import { HEAD } from '../figure/head.ts';
import { headMatrix, helmetOf } from '../figure/headgear.ts';
import { endsOf, type Loft, sectionAt } from '../figure/loft.ts';
import { outfitOf } from '../figure/outfit.ts';
import { BODY_PARTS, type BodyPart } from '../figure/parts.ts';
import type { Body } from '../skeleton/body.ts';

export interface Bubble {
  readonly centre: Vec3;
  readonly radius: number;
}

/** The balls of one part in the axes of its joint, and one ball around them all. */
export interface Cluster extends Bubble {
  readonly bubbles: readonly Bubble[];
}

/** Between neighbours, in radii. The dimple that it leaves is a thirtieth of a radius deep. */
const SPACING = 0.5;
const LEAST_STEP = 0.008;

function fill(loft: Loft, from: number, to: number, matrix: Mat4): Bubble[] {
  const [bottom, top] = endsOf(loft);
  const bubbles: Bubble[] = [];
  for (let y = Math.max(from, bottom + LEAST_STEP); y < Math.min(to, top); ) {
    const [, half, front, back, x] = sectionAt(loft, y);
    const [depth, z] = [(front - back) / 2, (front + back) / 2];
    const radius = Math.min(half, depth, y - bottom, top - y);
    // Where a dome keeps them small, they keep to its middle, since its rim curves away.
    const spread = (radius / Math.min(half, depth)) ** 0.5;
    const [across, along] = [(half - radius) * spread, (depth - radius) * spread];
    const [dx, dz] = half > depth ? [across, 0] : [0, along];
    const gaps = clamp(Math.round((dx + dz) / (SPACING * radius)), dx + dz > 0.004 ? 1 : 0, 4);
    for (let i = 0; i <= gaps; i++) {
      const side = gaps === 0 ? 0 : mix(-1, 1, i / gaps);
      bubbles.push({ centre: mat.transformPoint(matrix, [x + side * dx, y, z + side * dz]), radius });
    }
    y += Math.max(LEAST_STEP, SPACING * radius);
  }
  return bubbles;
}

function headBubbles(body: Body): Bubble[] {
  const helmet = helmetOf(body);
  if (helmet) return [helmet];
  const matrix = headMatrix(body);
  const at = (y: number, z: number, size: number, way = 0): Bubble => {
    const radius = size * matrix[0];
    return { centre: vec.add(mat.transformPoint(matrix, [0, y, z]), [0, way * radius, 0]), radius };
  };
  return [
    at(HEAD.crown, 0, 0.075, -1),
    at(0.025, 0.024, 0.073),
    at(0.022, -0.028, 0.074),
    at(-0.03, 0.028, 0.069),
    at(HEAD.chin, 0.055, 0.042, 1),
    at(-0.035, 0.102, 0.014),
  ];
}

/** The palm, and the fingers as far as the tip of the middle one. */
function handBubbles(body: Body): Bubble[] {
  const { length, breadth, bulk } = handSizeOf(body);
  const row = (along: number, size: number, places: readonly number[]): Bubble[] => {
    const radius = size * breadth + bulk;
    return places.map((across) => ({
      centre: [0, Math.max(-along * length, radius - length), across * breadth],
      radius,
    }));
  };
  return [
    ...[0.14, 0.3, 0.46].flatMap((along) => row(along, 0.18, [-0.3, 0, 0.3])),
    ...[0.62, 0.78].flatMap((along) => row(along, 0.12, [-0.34, 0, 0.34])),
    ...row(0.89, 0.11, [-0.1, 0.3]),
    ...row(1, 0.1, [0.05]),
  ];
}

function bustBubbles(body: Body): Bubble[] {
  const { measures: m, offsets, suit } = body;
  if (bustOf(body) === 0) return [];
  const radius = 0.065 + (suit?.thickness ?? 0);
  const y = 0.74 * offsets.leftClavicle[1] - 0.26 * (offsets.waist[1] + offsets.chest[1]);
  return [-1, 1].map((side) => ({ centre: [side * 0.24 * m.chestbreadth, y, 0.49 * m.chestdepth - 0.065], radius }));
}

function leftBubbles(body: Body, part: BodyPart): Bubble[] {
  if (part === 'head') return headBubbles(body);
  if (part === 'leftHand') return handBubbles(body);
  const spans = outfitOf(body).filter((span) => span.part === part && span.cloth !== 'sole');
  return [
    ...spans.flatMap(({ loft, from, to, matrix }) => fill(loft, from, to, matrix)),
    ...(part === 'chest' ? bustBubbles(body) : []),
  ];
}

function clusterOf(bubbles: readonly Bubble[]): Cluster {
  const centre = vec.scale(bubbles.map((bubble) => bubble.centre).reduce(vec.add), 1 / bubbles.length);
  const radius = Math.max(...bubbles.map((bubble) => vec.distance(bubble.centre, centre) + bubble.radius));
  return { centre, radius, bubbles };
}

/** The balls of each part. */
export const clustersOf: (body: Body) => Readonly<Record<BodyPart, Cluster>> = byIdentity((body: Body) => {
  const clusters = {} as Record<BodyPart, Cluster>;
  for (const part of BODY_PARTS) {
    const left = part.replace('right', 'left') as BodyPart;
    const mirror = ({ centre: [x, y, z], radius }: Bubble): Bubble => ({ centre: [-x, y, z], radius });
    clusters[part] = clusterOf(left === part ? leftBubbles(body, part) : clusters[left].bubbles.map(mirror));
  }
  return clusters;
});
