// How curved each piece of a patch is. It is found once, and gives the steps for any tolerance.
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import { byIdentity } from '../memo.ts';
import { largestBend } from '../polyline.ts';
import { piecesOfNurbs } from './nurbs.ts';
import type { Patch, Piece } from './patch.ts';
import { piecesOfQuadric } from './quadric.ts';

/** How far one chord across a piece would stray from it. With n steps, it strays by 1 / n² of that. */
export interface SurveyedPiece {
  readonly piece: Piece;
  readonly bounds: Bounds;
  /** Along its sides at r = 0, r = 1, s = 0 and s = 1. A neighbour finds the same for a side that they share. */
  readonly sides: readonly number[];
  /** Anywhere in it, along s and along r. */
  readonly inside: readonly [number, number];
}

const PROBES = 6;
const ROW = PROBES + 1;
const probed = new Float64Array(3 * ROW * ROW);
const scratch = new Float64Array(9);

/** How far the middle of a cell lies off its diagonal, along the cell's normal, at most. */
function largestTwist(): number {
  let most = 0;
  for (let j = 0; j < PROBES; j++) {
    for (let first = j * ROW; first < j * ROW + PROBES; first++) {
      const [a, b, c, d] = [first, first + 1, first + ROW, first + ROW + 1].map((index) => vec.read(probed, index));
      const normal = vec.normalize(vec.cross(vec.sub(d, a), vec.sub(c, b)));
      most = Math.max(most, Math.abs(vec.dot(vec.sub(vec.add(a, d), vec.add(b, c)), normal)) / 4);
    }
  }
  return most;
}

function surveyPiece(piece: Piece, matrix: mat.Mat4): SurveyedPiece {
  for (let index = 0; index < ROW * ROW; index++) {
    piece.evaluate((index % ROW) / PROBES, Math.floor(index / ROW) / PROBES, scratch);
    vec.write(probed, index, mat.transformPoint(matrix, vec.read(scratch, 0)));
  }
  const strayOf = (first: number, stride: number): number =>
    (largestBend(probed, first, ROW, stride) / 4) * PROBES ** 2;
  const rows = Array.from({ length: ROW }, (_, j) => strayOf(j * ROW, 1));
  const columns = Array.from({ length: ROW }, (_, i) => strayOf(i, ROW));
  // Twist counts double, since it pleats the triangles, which then have too much area.
  const twist = 2 * largestTwist() * PROBES ** 2;
  return {
    piece,
    bounds: box.ofPoints(probed),
    sides: [rows[0], rows[PROBES], columns[0], columns[PROBES]],
    inside: [Math.max(twist, ...rows), Math.max(twist, ...columns)],
  };
}

export const surveyPatch: (patch: Patch) => readonly SurveyedPiece[] = byIdentity((patch) =>
  (patch.kind === 'quadric' ? piecesOfQuadric(patch) : piecesOfNurbs(patch)).map((piece) =>
    surveyPiece(piece, patch.matrix ?? mat.IDENTITY),
  ),
);

/** Roughly the box around some patches, with nothing trimmed off. */
export function boundsOfPatches(patches: readonly Patch[]): Bounds {
  return patches.flatMap(surveyPatch).reduce((all, { bounds }) => box.union(all, bounds), box.EMPTY);
}
