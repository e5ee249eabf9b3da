// Patches as triangles. The steps along a patch's side depend on that side alone, so patches that share one meet without
// cracks, though each knows nothing of the others.
import * as mat from '../../math/mat4.ts';
import { clamp, countWhile, mix, TAU } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { fillContours } from '../fill.ts';
import type { Mesh } from '../geometry.ts';
import { PatchMeshBuilder } from './builder.ts';
import type { Nurbs, Patch, Piece } from './patch.ts';
import { type SurveyedPiece, surveyPatch } from './survey.ts';
import { clipLoops, flattenLoop, type Loop } from './trim.ts';

const MOST_STEPS = 96;
/** Past this many cells, the tolerance gives way. */
const MOST_CELLS = 2_000_000;

function stepsFor(stray: number, tolerance: number): number {
  // The odd margin keeps round numbers, which rounding could tip either way in two neighbours, off the threshold.
  return clamp(Math.ceil(Math.sqrt(stray / tolerance) - 0.0137) || 1, 1, MOST_STEPS);
}

/** Where the `index`th of `steps` points lies on a side that has only `fewer` steps: at the nearest of those. */
function snapped(index: number, steps: number, fewer: number): number {
  return Math.round((index * fewer) / steps) / fewer;
}

/** Rows between a pole and the far side, over which the normals that meet there spread out. */
const POLE_STEPS = 4;

/** A piece's steps along s and along r. */
function gridOf({ inside, sides, isPole }: SurveyedPiece, tolerance: number): Vec2 {
  const [across, along] = inside.map((stray) => stepsFor(stray, tolerance));
  const fansOut = (side: number, steps: number): boolean => isPole[side] && steps > 1 && sides[side ^ 1] > 0;
  return [
    fansOut(2, along) || fansOut(3, along) ? Math.max(across, Math.min(along, POLE_STEPS)) : across,
    fansOut(0, across) || fansOut(1, across) ? Math.max(along, Math.min(across, POLE_STEPS)) : along,
  ];
}

/** `sideSteps` is in the order of `SurveyedPiece.sides`, and none is more than the grid has. */
function addGrid(builder: PatchMeshBuilder, piece: Piece, [across, along]: Vec2, sideSteps: readonly number[]): void {
  const width = across + 1;
  const vertices = new Int32Array(width * (along + 1));
  for (let j = 0, at = 0; j <= along; j++) {
    const rowSteps = j === 0 ? sideSteps[0] : j === along ? sideSteps[1] : across;
    for (let i = 0; i <= across; i++, at++) {
      const columnSteps = i === 0 ? sideSteps[2] : i === across ? sideSteps[3] : along;
      const s = snapped(i, across, rowSteps);
      const r = snapped(j, along, columnSteps);
      if (i > 0 && s === snapped(i - 1, across, rowSteps)) vertices[at] = vertices[at - 1];
      else if (j > 0 && r === snapped(j - 1, along, columnSteps)) vertices[at] = vertices[at - width];
      else vertices[at] = builder.vertex(piece, s, r);
      if (i > 0) builder.edge(vertices[at - 1], vertices[at]);
      if (j > 0) builder.edge(vertices[at - width], vertices[at]);
      if (i > 0 && j > 0) builder.quad(vertices[at - width - 1], vertices[at - width], vertices[at], vertices[at - 1]);
    }
  }
}

/** Where two pieces of a patch meet, they agree on the steps of the coarser. A pole has a vertex for each normal. */
function addWhole(builder: PatchMeshBuilder, patch: Patch, pieces: readonly SurveyedPiece[], tolerance: number): void {
  const grids = pieces.map((piece) => gridOf(piece, tolerance));
  const columns = pieces[pieces.length - 1].piece.column + 1;
  const isRing = patch.kind === 'quadric' && Math.abs(patch.sweep) > TAU - 1e-9;
  for (const [index, { piece, sides, isPole }] of pieces.entries()) {
    const beside = (column: number): Vec2 | undefined =>
      isRing || (column >= 0 && column < columns)
        ? grids[piece.row * columns + ((column + columns) % columns)]
        : undefined;
    const neighbours = [
      grids[index - columns],
      grids[index + columns],
      beside(piece.column - 1),
      beside(piece.column + 1),
    ];
    const sideSteps = sides.map((stray, side) => {
      const [own, other] = [grids[index][side >> 1], neighbours[side]?.[side >> 1]];
      return isPole[side] ? own : other === undefined ? stepsFor(stray, tolerance) : Math.min(own, other);
    });
    addGrid(builder, piece, grids[index], sideSteps);
  }
}

function loopsOf(patch: Nurbs, pieces: readonly SurveyedPiece[], tolerance: number): Loop[] {
  const last = pieces[pieces.length - 1].piece;
  const columns = last.column + 1;
  const scratch = new Float64Array(9);
  const pointAt = ([u, v]: Vec2): Vec3 => {
    const column = countWhile(last.column, (i) => pieces[i].piece.u[1] < u);
    const { piece } = pieces[column + columns * countWhile(last.row, (j) => pieces[j * columns].piece.v[1] < v)];
    piece.evaluate(clamp(shareOf(u, piece.u), 0, 1), clamp(shareOf(v, piece.v), 0, 1), scratch);
    return mat.transformPoint(patch.matrix ?? mat.IDENTITY, vec.read(scratch, 0));
  };
  // Neighbouring faces flatten their common border each in its own way, so it is held closer than the rest.
  const isFlat = (a: Vec2, middle: Vec2, b: Vec2): boolean =>
    vec.distance(pointAt(middle), pointAt([(a[0] + b[0]) / 2, (a[1] + b[1]) / 2])) <= tolerance / 4;
  const loops = patch.trim?.loops.map((curves) => flattenLoop(curves, isFlat)) ?? [];
  const [[left], [bottom], [, right], [, top]] = [pieces[0].piece.u, pieces[0].piece.v, last.u, last.v];
  return patch.trim?.keeps === 'outside' ? [...loops, [left, bottom, right, bottom, right, top, left, top]] : loops;
}

function shareOf(x: number, [least, most]: Vec2): number {
  return (x - least) / (most - least);
}

function cellsOf(range: Vec2, steps: number): Vec2[] {
  return Array.from({ length: steps }, (_, i) => [mix(...range, i / steps), mix(...range, (i + 1) / steps)]);
}

/** All pieces of a row, and of a column, take the same steps, and each cell is cut by the loops. */
function addTrimmed(
  builder: PatchMeshBuilder,
  patch: Nurbs,
  pieces: readonly SurveyedPiece[],
  tolerance: number,
): void {
  const loops = loopsOf(patch, pieces, tolerance);
  const [across, along]: number[][] = [[], []];
  for (const { piece, inside } of pieces) {
    across[piece.column] = Math.max(across[piece.column] ?? 1, stepsFor(inside[0], tolerance / 2));
    along[piece.row] = Math.max(along[piece.row] ?? 1, stepsFor(inside[1], tolerance / 2));
  }
  for (const { piece } of pieces) {
    const known = new Map<string, number>();
    const vertexAt = ([u, v]: Vec2): number => {
      const index = known.get(`${u} ${v}`) ?? builder.vertex(piece, shareOf(u, piece.u), shareOf(v, piece.v));
      known.set(`${u} ${v}`, index);
      return index;
    };
    const inPiece = clipLoops(clipLoops(loops, 1, piece.v), 0, piece.u);
    for (const v of cellsOf(piece.v, along[piece.row])) {
      const inRow = clipLoops(inPiece, 1, v);
      for (const u of inRow.length > 0 ? cellsOf(piece.u, across[piece.column]) : []) {
        const corners = fillContours(clipLoops(inRow, 0, u), 'even-odd').map(vertexAt);
        for (let at = 0; at < corners.length; at += 3) builder.triangle(corners[at], corners[at + 1], corners[at + 2]);
        builder.outline(corners);
      }
    }
  }
}

/** Triangles that stray no further from the patches than `tolerance`. The mesh keeps them as its exact description. */
export function meshOfPatches(patches: readonly Patch[], tolerance: number): Mesh {
  const pieces = patches.flatMap(surveyPatch);
  const cells = pieces.reduce(
    (sum, { inside }) => sum + stepsFor(inside[0], tolerance) * stepsFor(inside[1], tolerance),
    0,
  );
  if (cells > MOST_CELLS + pieces.length) return meshOfPatches(patches, 2 * tolerance || Number.MIN_VALUE);
  const builder = new PatchMeshBuilder(patches);
  for (const patch of patches) {
    const surveyed = surveyPatch(patch);
    if (surveyed.length === 0) continue;
    builder.begin(patch);
    if (patch.kind === 'nurbs' && patch.trim) addTrimmed(builder, patch, surveyed, tolerance);
    else addWhole(builder, patch, surveyed, tolerance);
  }
  return builder.finish();
}
