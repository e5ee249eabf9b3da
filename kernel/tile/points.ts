// Round dots with smooth rims.
import { unpackColor } from '../core/color';
import {
  add4,
  all4,
  allX,
  allY,
  float4,
  greater,
  lesser,
  lowHalves,
  mad4,
  max4,
  min4,
  mul4,
  round4,
  saturate4,
  sub4,
} from '../core/simd';
import type { Dot } from '../geometry/bin-marks';
import { pixelDepth } from '../geometry/placement';
import { TILE } from '../layout';
import { type Canvas, screen } from './canvas';
import { glazeFour, type Sprite, sprite, touch } from './glaze';
import { beginMark, mark, STEEPEST } from './marks';

/** A smaller dot would flicker as it crossed pixels, so it is drawn at this size and fainter. */
const LEAST_SQUARED_RADIUS: f32 = 0.42;

/** @inline */
export function drawDot(dot: Dot): void {
  const part = dot.part;
  const corner = float4(v128.load64_zero(changetype<usize>(screen) + offsetof<Canvas>('left')));
  const centre = sub4(v128.load64_zero(changetype<usize>(dot)), corner);
  // A rim that fades over one pixel adds a twelfth to the square of the radius, so that is taken off first.
  const squared = dot.radius * dot.radius;
  const rim = sqrt(greater(squared, LEAST_SQUARED_RADIUS) - 1 / f32(12)) + 0.5;
  const opacity = all4(
    part.opacity * f32(dot.color >> 24) * lesser(1 / f32(255), squared * (1 / (255 * LEAST_SQUARED_RADIUS))),
  );
  const ends = f32x4.floor(lowHalves(sub4(centre, all4(rim - 0.5)), add4(centre, all4(rim - 0.5))));
  const box = round4(min4(f32x4(1e3, 1e3, f32(TILE - 1), f32(TILE - 1)), max4(f32x4(0, 0, -1, -1), ends)));
  touch(box);

  beginMark(part);
  mark.color = dot.color;
  mark.pixel = pixelDepth(part.pass, dot.depth);
  mark.slope = mark.pixel;
  mark.slack = mark.pixel * 1.5;
  sprite.color = unpackColor(dot.color);
  sprite.depth = dot.depth;
  sprite.hiddenBy = dot.depth + mark.pixel * STEEPEST * (rim + 1);
  v128.store64_lane(changetype<usize>(sprite) + offsetof<Sprite>('x'), centre, 0);

  const right = i32x4.extract_lane(box, 2);
  for (let column = i32x4.extract_lane(box, 0); column <= right; column += 4) {
    const middles = add4(all4(f32(column)), f32x4(0.5, 1.5, 2.5, 3.5));
    const across = sub4(middles, allX(centre));
    const strength = v128.and(opacity, f32x4.lt(middles, all4(f32(right + 1))));
    let down = sub4(add4(allY(float4(box)), all4(0.5)), allY(centre));
    for (let row = i32x4.extract_lane(box, 1); row <= i32x4.extract_lane(box, 3); row++) {
      const distance = f32x4.sqrt(mad4(across, across, mul4(down, down)));
      glazeFour(column, row, mul4(strength, saturate4(sub4(all4(rim), distance))));
      down = add4(down, all4(1));
    }
  }
}
