// Finds where to sit on a thing, and which way to face, by feeling for its seat and its back.
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { surroundingsOf } from '../../scene/measure.ts';
import { drawNode, topLevel } from '../../scene/pen.ts';
import { Sheet } from '../../scene/sheet.ts';
import { Workplace } from '../contact/workplace.ts';
import type { Body } from '../skeleton/body.ts';
import { headingOf } from '../tasks/footsteps.ts';
import type { Aim } from '../tasks/targets.ts';

/** Metres above the seat at which a back is felt for, clear of any arms, and how far away. */
const [BACK_HEIGHT, BACK_REACH] = [0.33, 0.6];

/** In the figure's axes: the point under the hips, and the way to face if the seat has a back. */
export function seatOf(body: Body, aim: Aim, toWorld: Mat4, t: number): { point: Vec3; heading?: number } {
  const [middle, { placed }] = [aim.at(t), aim];
  if (!placed) return { point: middle };
  const [sheet, fromWorld] = [new Sheet(), mat.invert(toWorld) ?? mat.IDENTITY];
  const top = topLevel(
    sheet,
    surroundingsOf(placed.space, placed.run.timeline.convert(t, placed.run.timeline.score.root)),
  );
  drawNode(placed, t, { ...top, matrix: mat.multiply(fromWorld, placed.parentMatrix(t)) });
  const seat = new Workplace(sheet.items);
  const point = seat.cast(vec.addScaled(middle, vec.Y, 2), vec.addScaled(middle, vec.Y, -2))?.point ?? middle;
  const above = vec.addScaled(point, vec.Y, BACK_HEIGHT);
  const own = mat.multiply(fromWorld, placed.worldMatrix(t));
  const backs = [0, 1, 2]
    .map((axis) => vec.normalize(mat.column(own, axis)))
    .filter(([, y]) => Math.abs(y) < 0.5)
    .flatMap(([x, , z]) => [-1, 1].map((way) => vec.normalize([way * x, 0, way * z])))
    .map((direction) => seat.cast(above, vec.addScaled(above, direction, BACK_REACH))?.point)
    .filter((hit) => hit !== undefined);
  const [back] = backs.sort((a, b) => vec.distance(a, above) - vec.distance(b, above));
  if (!back) return { point };
  const forward = vec.normalize(vec.sub(above, back));
  const { buttockdepth, chestdepth } = body.measures;
  const depth = Math.max(0.55 * buttockdepth, 0.49 * chestdepth) + (body.suit?.thickness ?? 0);
  return { point: vec.addScaled(point, forward, depth - vec.distance(above, back)), heading: headingOf(forward) };
}
