import { tileArena } from '../core/memory';
import type { Bin, Run, RunList } from '../geometry/bins';
import type { Part } from '../geometry/placement';
import type { Pass } from '../layout';
import { FACETS, refineScreen, screen } from './canvas';
import { composite, spreadCoarseCells } from './composite';
import { beginMarks } from './marks';
import { drawRuns } from './runs';
import { shadeFacets, shadeStacks } from './scan';
import { setScreenGrid } from './scan-cells';
import { drawOpaque, endPatch } from './triangles';
import { layVeil, loneFlatPart } from './veil';

function drawVeil(pass: Pass, list: RunList, opacity: f32): void {
  for (let run = changetype<Run>(list.first); run; run = changetype<Run>(run.next)) {
    drawOpaque(screen, changetype<Part>(run.owner), run.start, i32((run.end - run.start) >> 2));
  }
  shadeFacets(pass, true);
  shadeStacks();
  composite();
  layVeil(opacity);
}

/** Draws one bin of a pass over the tile's pixels. */
export function drawBin(pass: Pass, bin: Bin): void {
  const mark = tileArena.reserve(16);
  const opaque = bin.list(false);
  const blended = bin.list(true);
  const coarse = pass.coarse && opaque.first !== null;
  setScreenGrid(coarse);
  endPatch();
  screen.clearDepths();
  screen.fill(FACETS, i32x4.splat(0));

  if (opaque.first) {
    drawRuns(screen, opaque);
    shadeFacets(pass, false);
    if (coarse) spreadCoarseCells();
  }
  if (blended.first && coarse) {
    refineScreen();
    setScreenGrid(false);
  }
  const flat = blended.first ? loneFlatPart(blended) : null;
  if (flat) {
    if (opaque.first) screen.fill(FACETS, i32x4.splat(0));
    drawVeil(pass, blended, flat.opacity);
  } else {
    beginMarks(coarse);
    drawRuns(screen, blended);
    shadeStacks();
    composite();
  }
  tileArena.rewind(mark);
}
