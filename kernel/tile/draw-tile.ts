import { tileArena } from '../core/memory';
import { type Bin, type Run, RunKind, type RunList } from '../geometry/bins';
import type { Part } from '../geometry/placement';
import type { Pass } from '../layout';
import { FACETS, refineScreen, screen } from './canvas';
import { composite, spreadCoarseCells } from './composite';
import { beginGlaze, layGlaze, unglazeStacks } from './glaze';
import { setFacetScale } from './marks';
import { drawRuns, kindsIn } from './runs';
import { shadeFacets, shadeStacks } from './scan';
import { setScreenGrid } from './scan-cells';
import { drawSprites } from './sprites';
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

const SPRITES: i32 = (1 << RunKind.Dots) | (1 << RunKind.FacingContours);

function drawBlended(list: RunList, kinds: i32, hasDepths: bool): void {
  drawRuns(screen, list);
  beginGlaze(hasDepths);
  if (kinds & SPRITES) drawSprites(list);
  unglazeStacks();
  if (kinds & ((1 << RunKind.Triangles) | (1 << RunKind.Instances))) shadeStacks();
  composite();
  layGlaze();
}

/** Draws one bin of a pass over the tile's pixels. */
export function drawBin(pass: Pass, bin: Bin): void {
  const mark = tileArena.reserve(16);
  const opaque = bin.list(false);
  const blended = bin.list(true);
  const kinds = kindsIn(blended);
  const coarse = pass.coarse && opaque.first !== null;
  const hasDepths = opaque.first !== null || (kinds & ~SPRITES) !== 0;
  setScreenGrid(coarse);
  endPatch();
  if (hasDepths) {
    screen.clearDepths();
    screen.fill(FACETS, i32x4.splat(0));
  }

  if (opaque.first) {
    drawRuns(screen, opaque);
    shadeFacets(pass, false);
    if (coarse) spreadCoarseCells();
  }
  if (kinds && coarse) {
    refineScreen();
    setScreenGrid(false);
  }
  const flat = kinds === 1 << RunKind.Triangles ? loneFlatPart(blended) : null;
  if (flat) {
    if (opaque.first) screen.fill(FACETS, i32x4.splat(0));
    drawVeil(pass, blended, flat.opacity);
  } else {
    setFacetScale(coarse);
    drawBlended(blended, kinds, hasDepths);
  }
  tileArena.rewind(mark);
}
