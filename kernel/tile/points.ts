// Round dots with smooth rims.
import { wordOf } from '../core/color';
import { all4, floorToInt, lesser } from '../core/simd';
import { colorOfMark, radiusOfPoint } from '../geometry/bin-marks';
import type { Run, Sprite } from '../geometry/bins';
import { type Part, pixelDepth } from '../geometry/placement';
import { TILE } from '../layout';
import { screen } from './canvas';
import { depthsShown, FAINTEST_MARK, isBuried, isShown, mark, stackMark } from './marks';
import { SPRITE_BYTES, sortSprites, spritesEnd } from './sprites';

/** A smaller dot would flicker as it crossed pixels, so it is drawn at this size and fainter. */
const LEAST_SQUARED_RADIUS: f32 = 0.42;

function drawPoint(part: Part, sprite: Sprite): void {
  const x = reinterpret<f32>(u32(sprite.place)) - f32(screen.left);
  const y = reinterpret<f32>(u32(sprite.place >> 32)) - f32(screen.top);
  const radius = radiusOfPoint(part, sprite.index);
  // A rim that fades over one pixel adds a twelfth to the square of the radius, so that is taken off first.
  const squared = radius * radius;
  const rim = sqrt((squared > LEAST_SQUARED_RADIUS ? squared : LEAST_SQUARED_RADIUS) - 1 / f32(12)) + 0.5;
  const depths = all4(sprite.depth);
  let opacity: f32 = -1;
  const bottom = floorToInt(lesser(y + rim - 0.5, f32(TILE - 1)));
  const right = floorToInt(lesser(x + rim - 0.5, f32(TILE - 1)));
  const left = -floorToInt(lesser(rim + 0.5 - x, 0));
  for (let row = -floorToInt(lesser(rim + 0.5 - y, 0)); row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      const cell = screen.cellAt(column, row);
      if (isBuried(cell, depths)) continue;
      const dx = x - f32(column);
      const dy = y - f32(row);
      const distance = sqrt((dx - 0.5) * (dx - 0.5) + (dy - 0.5) * (dy - 0.5));
      if (distance >= rim) continue;
      if (opacity < 0) {
        const color = colorOfMark(part, sprite.index);
        opacity = part.opacity * f32x4.extract_lane(color, 3) * lesser(1, squared / LEAST_SQUARED_RADIUS);
        mark.color = wordOf(color, 1);
        mark.pixel = pixelDepth(part.pass, sprite.depth);
        mark.slope = mark.pixel;
        mark.slack = 1.5 * mark.pixel;
      }
      const alpha = opacity * lesser(1, rim - distance);
      const shown = depthsShown(cell, depths, dx, dy);
      if (alpha > FAINTEST_MARK && isShown(shown)) stackMark(cell, shown, sprite.depth, alpha, distance + 1);
    }
  }
}

export function drawPoints(run: Run): void {
  const part = changetype<Part>(run.owner);
  mark.part = part;
  const sorted = sortSprites(run);
  for (let at = sorted, end = spritesEnd; at < end; at += SPRITE_BYTES) drawPoint(part, changetype<Sprite>(at));
}
