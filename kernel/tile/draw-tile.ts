import { tileArena } from '../core/memory';
import { type Bin, RunKind, type RunList } from '../geometry/bins';
import type { Pass } from '../layout';
import { FACETS, refineScreen, screen } from './canvas';
import { composite, spreadCoarseCells } from './composite';
import { beginGlaze, layGlaze, unglazeStacks } from './glaze';
import { setFacetScale } from './marks';
import { drawRuns, kindsIn } from './runs';
import { shadeFacets, shadeStacks } from './scan';
import { setScreenGrid } from './scan-cells';
import { drawSprites } from './sprites';
import { endPatch } from './triangles';
import { drawVeils, lonePart } from './veil';

const SPRITES: i32 = (1 << RunKind.Dots) | (1 << RunKind.FacingContours);

/** Adds the sprites, and blends all that is stacked. */
function finish(list: RunList, kinds: i32, hasDepths: bool): void {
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
  setFacetScale(coarse);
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
  const lone = kinds === 1 << RunKind.Triangles ? lonePart(blended) : null;
  if (!lone || !drawVeils(pass, blended, lone)) drawRuns(screen, blended);
  finish(blended, kinds, hasDepths);
  tileArena.rewind(mark);
}
