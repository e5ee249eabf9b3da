// Fills a tile with a panorama, as a view's background.
import {
  add4,
  all4,
  choose4,
  div4,
  float4,
  loadAll4,
  mad4,
  max4,
  min4,
  mix4,
  mul4,
  round4,
  saturate4,
  sub4,
  transposeFrom,
} from '../core/simd';
import { type Scene, TILE, type Vista } from '../layout';
import { pixelAt, screen } from '../tile/canvas';
import { encode, fullAlpha, shades, wordsOf } from './encode';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';
import { fillSquare } from './squares';

/** Four points among the texels. */
@unmanaged
class Probes {
  left: v128;
  right: v128;
  above: v128;
  below: v128;
  pastX: v128;
  pastY: v128;
}

const probes = changetype<Probes>(memory.data(offsetof<Probes>(), 16));
const colors = memory.data(64, 16);

/** The angle to x, y in half turns, from -1 to 1, within 4e-6 (Abramowitz and Stegun, 4.4.47). @inline */
function halfTurns(y: v128, x: v128): v128 {
  const across = f32x4.abs(x);
  const up = f32x4.abs(y);
  const ratio = div4(min4(across, up), max4(all4(1e-30), max4(across, up)));
  const squared = mul4(ratio, ratio);
  let series = mad4(mad4(all4(0.0208351), squared, all4(-0.085133)), squared, all4(0.180141));
  series = mad4(mad4(series, squared, all4(-0.3302995)), squared, all4(0.999866));
  let angle = mul4(mul4(series, ratio), all4(f32(1 / Math.PI)));
  angle = choose4(f32x4.gt(up, across), sub4(all4(0.5), angle), angle);
  return v128.or(choose4(f32x4.lt(x, all4(0)), sub4(all4(1), angle), angle), v128.and(y, all4(-0.0)));
}

/** @inline */
function wayTo(rays: usize, x: v128, y: v128): v128 {
  return mad4(loadAll4(rays + 12), x, mad4(loadAll4(rays + 24), y, loadAll4(rays)));
}

function aimProbes(vista: Vista, pixelX: v128, pixelY: v128): void {
  const x = wayTo(vista.rays, pixelX, pixelY);
  const y = wayTo(vista.rays + 4, pixelX, pixelY);
  const z = wayTo(vista.rays + 8, pixelX, pixelY);
  const level = f32x4.sqrt(mad4(x, x, mul4(z, z)));
  const column = mad4(saturate4(mad4(halfTurns(z, x), all4(0.5), all4(0.5))), all4(f32(vista.width)), all4(0.5));
  const row = mad4(saturate4(halfTurns(level, y)), all4(f32(vista.height)), all4(0.5));
  const one = i32x4.splat(1);
  const width = i32x4.splat(vista.width);
  const right = round4(f32x4.floor(column));
  const below = round4(f32x4.floor(row));
  const rowBytes = i32x4.splat(12 * vista.width);
  probes.left = i32x4.mul(i32x4.min_u(i32x4.sub(right, one), i32x4.sub(width, one)), i32x4.splat(12));
  probes.right = i32x4.mul(v128.and(right, i32x4.gt_s(width, right)), i32x4.splat(12));
  probes.above = i32x4.mul(i32x4.max_s(i32x4.sub(below, one), i32x4.splat(0)), rowBytes);
  probes.below = i32x4.mul(i32x4.min_s(below, i32x4.splat(vista.height - 1)), rowBytes);
  probes.pastX = sub4(column, float4(right));
  probes.pastY = sub4(row, float4(below));
}

function lookAlongProbes(vista: Vista, lanes: Lanes): void {
  for (let lane = changetype<usize>(probes), to = colors; to < colors + 64; lane += 4, to += 16) {
    const above = vista.texels + load<usize>(lane, offsetof<Probes>('above'));
    const below = vista.texels + load<usize>(lane, offsetof<Probes>('below'));
    const left = load<usize>(lane, offsetof<Probes>('left'));
    const right = load<usize>(lane, offsetof<Probes>('right'));
    const pastX = loadAll4(lane + offsetof<Probes>('pastX'));
    const upper = mix4(v128.load(above + left), v128.load(above + right), pastX);
    const lower = mix4(v128.load(below + left), v128.load(below + right), pastX);
    v128.store(to, mix4(upper, lower, loadAll4(lane + offsetof<Probes>('pastY'))));
  }
  transposeFrom(colors, colors);
  lanes.outRed = mul4(v128.load(colors), all4(vista.red));
  lanes.outGreen = mul4(v128.load(colors, 16), all4(vista.green));
  lanes.outBlue = mul4(v128.load(colors, 32), all4(vista.blue));
  lanes.alpha = fullAlpha();
}

/** Each group of points is four pixels in a row, or the corners of a square. */
export function drawVista(vista: Vista): void {
  const ofSquares = vista.isMagnified;
  const x = add4(all4(f32(screen.left) + 0.5), ofSquares ? f32x4(0, 3, 0, 3) : f32x4(0, 1, 2, 3));
  const y = add4(all4(f32(screen.top) + 0.5), ofSquares ? f32x4(0, 0, 3, 3) : all4(0));
  for (let row = 0; row < TILE; row += ofSquares ? 4 : 1) {
    let end = batchLanes;
    for (let column = 0; column < TILE; column += 4, end += LANES_BYTES) {
      aimProbes(vista, add4(x, all4(f32(column))), add4(y, all4(f32(row))));
      lookAlongProbes(vista, changetype<Lanes>(end));
    }
    encode(changetype<Scene>(vista.scene), end);
    for (let column = 0, from = shades; column < TILE; column += 4, from += 32) {
      if (ofSquares) fillSquare(pixelAt(column, row), 4, v128.load(from), v128.load(from, 16));
      else v128.store(pixelAt(column, row), wordsOf(v128.load(from), v128.load(from, 16)));
    }
  }
}
