// A stick figure: a rod for each bone, a ball for each joint, and a head with a nose to show where it faces.
import type { Mesh } from '../../geometry/geometry.ts';
import * as mat from '../../math/mat4.ts';
import { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Body } from '../skeleton/body.ts';
import { type Joint, LIMITED_JOINTS, PARENT } from '../skeleton/joints.ts';
import { anglesAround, heightsOf, type Loft, meshOfLoft } from './loft.ts';
import { blob, merged, moved } from './meshes.ts';
import type { Cloth } from './palette.ts';
import { type BodyPart, JOINT_OF } from './parts.ts';

const [ROD, BALL] = [0.011, 0.021];

function rod(from: Vec3, to: Vec3): Mesh {
  const sections = [0, vec.distance(from, to)].map((y) => [y, ROD, ROD, -ROD, 0] as const);
  const loft: Loft = { sections, domes: [ROD, ROD], squareness: 2 };
  const mesh = meshOfLoft(loft, anglesAround(12), heightsOf(loft, -Infinity, Infinity, Infinity, 3));
  return moved(mesh, mat.compose({ position: from, rotation: Quat.between(vec.Y, vec.sub(to, from)) }));
}

/** The meshes of a part of the trunk or the left side. The chest's are without the collar bones, which move. */
export function stickOf({ offsets, landmarks, measures }: Body, part: BodyPart): [Cloth, Mesh][] {
  const joint: Joint = JOINT_OF[part];
  const ball: [Cloth, Mesh] = ['trim', blob(vec.ZERO, [BALL, BALL, BALL])];
  if (part === 'head') {
    const half: Vec3 = [measures.headbreadth / 2, 0.1, 0.45 * measures.headlength];
    const centre: Vec3 = [0, landmarks.crown[1] - half[1], 0];
    const eyes = [landmarks.leftEye, landmarks.rightEye].map(([x]) =>
      blob([x, centre[1] + 0.01, 0.87 * half[2]], [ROD, ROD, ROD]),
    );
    return [
      [
        'top',
        merged([
          blob(centre, half, 32),
          rod(vec.ZERO, centre),
          rod(centre, vec.add(centre, [0, -0.02, half[2] + ROD])),
        ]),
      ],
      ['trim', merged(eyes)],
    ];
  }
  if (part === 'leftHand') return [ball, ['top', rod(vec.ZERO, vec.add(landmarks.leftFingertip, [0, ROD, 0]))]];
  if (part === 'leftFoot') {
    const heel = vec.add(landmarks.leftHeel, [0, ROD, ROD]);
    const toe = vec.add(vec.add(offsets.leftToe, landmarks.leftToetip), [0, ROD, -ROD]);
    return [ball, ['top', merged([rod(vec.ZERO, heel), rod(heel, toe), rod(toe, vec.ZERO)])]];
  }
  const bones = LIMITED_JOINTS.filter((child) => PARENT[child] === joint && !child.endsWith('Clavicle'));
  return [ball, ['top', merged(bones.map((child) => rod(vec.ZERO, offsets[child])))]];
}

/** The left collar bone, from the spine to the shoulder, in the chest's axes. */
export function collarBoneOf({ offsets }: Body): Mesh {
  const [, height] = offsets.leftClavicle;
  return rod([0, height, 0], vec.add(offsets.leftClavicle, offsets.leftShoulder));
}
