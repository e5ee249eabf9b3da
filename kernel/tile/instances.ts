// Draws the small copies of a mesh that were binned whole.
import { tileArena } from '../core/memory';
import { all4 } from '../core/simd';
import { type Instance, meshPart } from '../geometry/bin-meshes';
import { samplesOf } from '../geometry/bin-triangles';
import { RECORD_BYTES, type Run, RunKind, type RunList } from '../geometry/bins';
import { pixelDepth, placeMesh } from '../geometry/placement';
import { COARSE_PITCH, FINE_PITCH, SURVEY_LENGTH, survey, survivors } from '../geometry/survey';
import { projectQuickly } from '../geometry/vertices';
import { IN_SHADOW, IN_TINT, TILE } from '../layout';
import { drawBall, radiusAsBall } from './balls';
import type { Canvas } from './canvas';
import { SORTED_BYTES, setSorted, sortByDepth, sortedAddress } from './depth-sort';
import { drawTriangles } from './triangles';

/** The part within a tile of a box packed in 16-bit integers, in pixels from the tile's corner. @inline */
export function boxInTile(canvas: Canvas, packed: u64): v128 {
  const box = i32x4.sub(
    i32x4.extend_low_i16x8_s(i64x2.splat(packed)),
    i32x4(canvas.left, canvas.top, canvas.left, canvas.top),
  );
  return i32x4.min_s(i32x4.max_s(box, i32x4.splat(0)), i32x4.splat(TILE - 1));
}

/** Whether every sample in a box of cells already sees something nearer than a depth. */
function isHidden(canvas: Canvas, cells: v128, depth: f32): bool {
  const nearest = all4(depth);
  for (let row = i32x4.extract_lane(cells, 1); row <= i32x4.extract_lane(cells, 3); row++) {
    const last = canvas.cellAt(i32x4.extract_lane(cells, 2), row);
    for (let cell = canvas.cellAt(i32x4.extract_lane(cells, 0), row); cell <= last; cell += 16) {
      if (v128.any_true(f32x4.le(v128.load(cell), nearest))) return false;
    }
  }
  return true;
}

function drawInstance(canvas: Canvas, small: Instance, cells: v128): void {
  const placement = small.placement;
  const instance = small.number;
  const mesh = small.mesh;
  const mark = tileArena.cursor;
  placeMesh(placement, instance, mesh);
  const pass = placement.pass;
  if (mesh.roundness > 0 && pass.selects === IN_SHADOW && pass.depthRate === 0) {
    const radius = radiusAsBall(mesh);
    if (radius > 0) {
      drawBall(canvas, cells, radius, mesh.roundness);
      return;
    }
  }
  const part = meshPart(placement, instance, mesh, true, tileArena);
  part.vertices = projectQuickly(mesh, tileArena);
  const pitch = canvas.coarse ? COARSE_PITCH : FINE_PITCH;
  const window = samplesOf(i32x4(canvas.left, canvas.top, canvas.left + TILE, canvas.top + TILE), pitch);
  let isSeen = false;
  for (let start = 0; start < mesh.triangleCount; start += SURVEY_LENGTH) {
    const passed = survey(part, start, min(SURVEY_LENGTH, mesh.triangleCount - start), window, pitch, false);
    if (drawTriangles(canvas, part, survivors, passed)) isSeen = true;
  }
  if (!isSeen) tileArena.rewind(mark);
}

/** Draws a list's instances, which fill `bytes` of its runs, from front to back. */
export function drawInstances(canvas: Canvas, list: RunList, bytes: usize): void {
  const length = (bytes / RECORD_BYTES) * SORTED_BYTES;
  const unsorted = tileArena.take(length);
  let end = unsorted;
  for (let run = changetype<Run>(list.first); run; run = changetype<Run>(run.next)) {
    if (run.kind !== RunKind.Instances) continue;
    for (let at = run.start; at < run.end; at += RECORD_BYTES, end += SORTED_BYTES) {
      setSorted(end, changetype<Instance>(at).depth, at);
    }
  }
  const sorted = sortByDepth(unsorted, length);
  for (let at = sorted; at < sorted + length; at += SORTED_BYTES) {
    const small = changetype<Instance>(sortedAddress(at));
    // More than the most by which `nudgeOf` can bring a triangle forward.
    const nudge = (small.placement.draw.lift * 2.1 + 1.1) * pixelDepth(small.placement.pass, small.depth);
    const cells = i32x4.shr_s(boxInTile(canvas, small.box), canvas.coarse);
    if (small.placement.pass.selects === IN_TINT || !isHidden(canvas, cells, small.depth + nudge))
      drawInstance(canvas, small, cells);
  }
}
