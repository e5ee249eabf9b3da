// Measures taken on a posed figure's skin, as a surveyor would take them.
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Body } from '../skeleton/body.ts';
import { SIDES } from '../skeleton/joints.ts';
import { type Pose, place } from '../skeleton/pose.ts';
import { DELTOID } from './anatomy.ts';
import { BODY_PARTS, type BodyPart, boneTo, JOINT_OF } from './parts.ts';
import { skinOf } from './skin.ts';

/** In metres, with any suit. */
export interface FigureMeasures {
  /** From its lowest point to the top of its head: its stature, if it stands erect. */
  readonly height: number;
  /** From under the buttocks to the top of the head. */
  readonly sittingHeight: number;
  /** Across the deltoids, square to the chest. */
  readonly shoulderWidth: number;
  /** From fingertip to fingertip: its span, if its arms are out. */
  readonly span: number;
  /** The box around all of it. */
  readonly bounds: Bounds;
}

/** Measures the smooth skin of a body in a pose. */
export function measureFigure(body: Body, pose: Pose): FigureMeasures {
  const { points, frames } = place(body, pose);
  const skin = skinOf(body, 'smooth');
  const matrixOf = (part: BodyPart): mat.Mat4 =>
    mat.compose({ position: points[JOINT_OF[part]], rotation: frames[JOINT_OF[part]] });
  const boundsOf = (part: BodyPart): Bounds =>
    skin[part].map(({ shape }) => box.ofPoints(shape(pose, 0).positions, matrixOf(part))).reduce(box.union);
  const toChest = mat.invert(matrixOf('chest')) ?? mat.IDENTITY;
  const lowest = -DELTOID * boneTo(body, 'leftElbow');
  const [left, right] = SIDES.map((side) => {
    const deltoid = skin[`${side}UpperArm`].flatMap(({ shape }) => {
      const { positions } = shape(pose, 0);
      return [...positions].filter((_, i) => positions[i - (i % 3) + 1] >= lowest);
    });
    return box.ofPoints(deltoid, mat.multiply(toChest, matrixOf(`${side}UpperArm`)));
  });
  const bounds = BODY_PARTS.map(boundsOf).reduce(box.union);
  const crown = boundsOf('head')[1][1];
  return {
    height: crown - bounds[0][1],
    sittingHeight: crown - boundsOf('pelvis')[0][1],
    shoulderWidth: left[1][0] - right[0][0],
    span: vec.distance(points.leftFingertip, points.rightFingertip),
    bounds,
  };
}
