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
  /** Whether each of those sides is a single point. */
  readonly isPole: readonly boolean[];
  /** Anywhere in it, along s and along r. */
  readonly inside: readonly [number, number];
}

const PROBES = 6;
const ROW = PROBES + 1;
const SIDE_ENDS = [
  [0, PROBES],
  [PROBES * ROW, ROW * ROW - 1],
  [0, PROBES * ROW],
  [PROBES, ROW * ROW - 1],
] as const;
const probed = new Float64Array(3 * ROW * ROW);
const scratch = new Float64Array(9);

/** How far the middle of a cell lies off its diagonal, along the cell's normal, at most. */
function largestTwist(): number {
  let most = 0;
  for (let cell = 0; cell < PROBES * PROBES; cell++) {
    const a = 3 * (cell + Math.floor(cell / PROBES));
    const b = a + 3;
    const c = a + 3 * ROW;
    const d = c + 3;
    let offset = 0;
    let squared = 0;
    for (let k = 0; k < 3; k++) {
      const i = (k + 1) % 3;
      const j = (k + 2) % 3;
      const normal =
        (probed[d + i] - probed[a + i]) * (probed[c + j] - probed[b + j]) -
        (probed[d + j] - probed[a + j]) * (probed[c + i] - probed[b + i]);
      offset += normal * (probed[a + k] + probed[d + k] - probed[b + k] - probed[c + k]);
      squared += normal * normal;
    }
    if (squared > 0) most = Math.max(most, Math.abs(offset) / Math.sqrt(squared) / 4);
  }
  return most;
}

function surveyPiece(piece: Piece, m: mat.Mat4): SurveyedPiece {
  for (let index = 0; index < ROW * ROW; index++) {
    piece.evaluate((index % ROW) / PROBES, Math.floor(index / ROW) / PROBES, scratch);
    for (let k = 0; k < 3; k++)
      probed[3 * index + k] = m[k] * scratch[0] + m[4 + k] * scratch[1] + m[8 + k] * scratch[2] + m[12 + k];
  }
  const strayOf = (first: number, stride: number): number =>
    (largestBend(probed, first, ROW, stride) / 4) * PROBES ** 2;
  const rows = Array.from({ length: ROW }, (_, j) => strayOf(j * ROW, 1));
  const columns = Array.from({ length: ROW }, (_, i) => strayOf(i, ROW));
  // Twist counts double, since it pleats the triangles, which then have too much area.
  const twist = 2 * largestTwist() * PROBES ** 2;
  const bounds = box.ofPoints(probed);
  const sides = [rows[0], rows[PROBES], columns[0], columns[PROBES]];
  const tiny = 1e-9 * box.diagonal(bounds);
  return {
    piece,
    bounds,
    sides,
    isPole: SIDE_ENDS.map(
      ([a, b], side) => sides[side] + vec.distance(vec.read(probed, a), vec.read(probed, b)) < tiny,
    ),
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
