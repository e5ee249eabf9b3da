import { tileArena } from '../core/memory';
import type { Bin } from '../geometry/bins';
import type { Pass } from '../layout';
import { FACETS, refineScreen, screen } from './canvas';
import { composite, spreadCoarseCells } from './composite';
import { beginMarks } from './marks';
import { drawRuns } from './runs';
import { setScreenGrid, shadeOpaque, shadeStacks } from './scan';

/** Draws one bin of a pass over the tile's pixels. */
export function drawBin(pass: Pass, bin: Bin): void {
  const mark = tileArena.reserve(16);
  const opaque = bin.list(false);
  const blended = bin.list(true);
  const coarse = pass.coarse && opaque.first !== null;
  setScreenGrid(coarse);
  screen.clearDepths();
  screen.fill(FACETS, i32x4.splat(0));

  if (opaque.first) {
    drawRuns(screen, opaque);
    shadeOpaque();
    if (coarse) spreadCoarseCells();
  }
  if (blended.first) {
    if (coarse) {
      refineScreen();
      setScreenGrid(false);
    }
    beginMarks(coarse);
    drawRuns(screen, blended);
    shadeStacks();
  }
  composite();
  tileArena.rewind(mark);
}
