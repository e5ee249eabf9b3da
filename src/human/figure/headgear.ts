// Fits the head to one person, and a helmet and a pack to their suit.
import type { Mesh } from '../../geometry/geometry.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp, mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Body } from '../skeleton/body.ts';
import { HEAD } from './head.ts';
import { anglesAround, type Loft, sheetOf } from './loft.ts';
import type { Cloth } from './palette.ts';

/** From the average head to this one, about the head joint. The crown and the eyes land on their landmarks. */
export function headMatrix({ measures: m, landmarks, suit }: Body): Mat4 {
  const crown = landmarks.crown[1] - (suit?.helmet ?? 0);
  // Eye height is the difference of two long measures, so a face that followed it alone could be out of all proportion.
  const usual = (m.tragiontopofhead + 0.85 * m.mentonsellionlength) / (HEAD.crown - HEAD.chin);
  const height = clamp((crown - landmarks.eyes[1]) / HEAD.crown, 0.96 * usual, 1.04 * usual);
  const scale: Vec3 = [m.headbreadth / HEAD.breadth, height, m.headlength / HEAD.length];
  return mat.compose({ position: [0, crown - height * HEAD.crown, landmarks.eyes[2] - scale[2] * HEAD.eye[2]], scale });
}

/** The ball of a helmet, about the head joint. */
export function helmetOf(body: Body): { readonly centre: Vec3; readonly radius: number } | undefined {
  if (!body.suit?.helmet) return undefined;
  const radius = 0.56 * body.measures.headlength + body.suit.helmet;
  return { centre: [0, body.landmarks.crown[1] - radius, 0.012], radius };
}

/** A shell behind, a rim, and a visor in front, as zones of the ball about the line of sight. */
export function helmetMeshes(centre: Vec3, radius: number, steps: number): [Cloth, Mesh][] {
  const zone = (from: number, to: number, rows: number): Mesh => {
    const latitudes = Array.from({ length: rows + 1 }, (_, i) => mix(from, to, i / rows));
    const mesh = sheetOf(anglesAround(steps), latitudes, (latitude) => (angle) => {
      const across = Math.cos(latitude);
      const direction: Vec3 = [across * Math.cos(angle), across * Math.sin(angle), Math.sin(latitude)];
      return vec.addScaled(centre, direction, radius);
    });
    return { ...mesh, normals: Float32Array.from(mesh.positions, (value, i) => (value - centre[i % 3]) / radius) };
  };
  const rows = Math.ceil(steps / 4);
  return [
    ['top', zone(-Math.PI / 2, 0.3, rows)],
    ['trim', zone(0.3, 0.4, 1)],
    ['visor', zone(0.4, Math.PI / 2, rows)],
  ];
}

/** The life support that a suit with a helmet carries, about the chest joint. */
export function packOf({ measures: m, landmarks, offsets, suit }: Body): Loft | undefined {
  if (!suit?.helmet) return undefined;
  const [back, half] = [landmarks.back[2], 0.5 * m.biacromialbreadth];
  const sections = [-0.17, offsets.neck[1] - 0.06].map((y) => [y, half, back + 0.04, back - 0.14, 0] as const);
  return { sections, domes: [0.035, 0.035], squareness: 5 };
}
