// Light from a panorama: its blurriest level along the normal, and the level for the roughness along the reflection.
import {
  add4,
  all4,
  div4,
  gather4,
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
import type { Reflectance, Surface, Surroundings } from '../layout';
import { metalAlbedo, quartic } from './ambient';
import { batchLanes, LANES_BYTES, type Lanes } from './lanes';
import { dotRow } from './shadow-filter';

/** Four points on the levels. */
@unmanaged
class Probes {
  /** From 0 to 1, on an octahedron that is unfolded with +Y in the middle. */
  u: v128;
  v: v128;
  /** On one level: the address of the texel before each, and how far past that it is. */
  texels: v128;
  pastX: v128;
  pastY: v128;
  weight: v128;
}

const probes = changetype<Probes>(memory.data(offsetof<Probes>(), 16));
/** The colours of four points; then the same, transposed. */
const diffuse = memory.data(64, 16);
const mirrored = memory.data(64, 16);

/** For directions in view space, of any length. */
function unfold(surroundings: Surroundings, viewX: v128, viewY: v128, viewZ: v128): void {
  const x = dotRow(surroundings.axes, viewX, viewY, viewZ);
  const y = dotRow(surroundings.axes + 12, viewX, viewY, viewZ);
  const z = dotRow(surroundings.axes + 24, viewX, viewY, viewZ);
  const shrink = div4(all4(0.5), add4(f32x4.abs(x), add4(f32x4.abs(y), f32x4.abs(z))));
  const fold = max4(all4(0), f32x4.neg(y));
  const sign = all4(-0.0);
  probes.u = saturate4(mad4(add4(x, v128.or(fold, v128.and(x, sign))), shrink, all4(0.5)));
  probes.v = saturate4(mad4(add4(z, v128.or(fold, v128.and(z, sign))), shrink, all4(0.5)));
}

/** Adds a bilinear sample for each point to its colour. A level's outermost texels lie on its edges. */
function addLevel(colors: usize, surroundings: Surroundings, levels: v128, weight: v128): void {
  const slots = i32x4.shl(round4(levels), 3);
  const side = gather4(surroundings.levels, slots);
  const x = mul4(probes.u, side);
  const y = mul4(probes.v, side);
  const left = min4(f32x4.floor(x), sub4(side, all4(1)));
  const top = min4(f32x4.floor(y), sub4(side, all4(1)));
  const rowBytes = usize(surroundings.rowBytes);
  const rows = round4(add4(top, gather4(surroundings.levels + 4, slots)));
  probes.texels = i32x4.add(i32x4.mul(rows, i32x4.splat(i32(rowBytes))), i32x4.shl(round4(left), 4));
  probes.pastX = sub4(x, left);
  probes.pastY = sub4(y, top);
  probes.weight = weight;
  for (let lane = changetype<usize>(probes), end = lane + 16; lane < end; lane += 4, colors += 16) {
    const at = surroundings.texels + load<usize>(lane, offsetof<Probes>('texels'));
    const pastX = loadAll4(lane + offsetof<Probes>('pastX'));
    const above = mix4(v128.load(at), v128.load(at, 16), pastX);
    const below = mix4(v128.load(at + rowBytes), v128.load(at + rowBytes, 16), pastX);
    const color = mix4(above, below, loadAll4(lane + offsetof<Probes>('pastY')));
    v128.store(colors, mad4(color, loadAll4(lane + offsetof<Probes>('weight')), v128.load(colors)));
  }
}

/** @inline */
function clear(colors: usize): void {
  for (let at: usize = 0; at < 64; at += 16) v128.store(colors + at, all4(0));
}

function findDiffuse(surroundings: Surroundings, lanes: Lanes): void {
  clear(diffuse);
  unfold(surroundings, lanes.normalX, lanes.normalY, lanes.normalZ);
  addLevel(diffuse, surroundings, all4(f32(surroundings.levelCount - 1)), all4(1));
  transposeFrom(diffuse, diffuse);
}

function findMirrored(surroundings: Surroundings, roughness: f32, lanes: Lanes): void {
  const one = all4(1);
  // Curvature blurs a reflection to about a pixel, so that it does not sparkle.
  const width = saturate4(mad4(lanes.curvature, all4(0.5), all4(roughness * roughness)));
  // The rougher a surface, the nearer to its normal is the middle of what it reflects (Lagarde and de Rousiers, 2014).
  const lean = mul4(sub4(one, width), add4(f32x4.sqrt(sub4(one, width)), width));
  const along = mad4(sub4(add4(lanes.facingView, lanes.facingView), one), lean, one);
  unfold(
    surroundings,
    sub4(mul4(lanes.normalX, along), mul4(lanes.viewX, lean)),
    sub4(mul4(lanes.normalY, along), mul4(lanes.viewY, lean)),
    sub4(mul4(lanes.normalZ, along), mul4(lanes.viewZ, lean)),
  );
  const last = all4(f32(surroundings.levelCount - 1));
  const level = mul4(sub4(mul4(f32x4.sqrt(width), all4(2)), width), last);
  const finer = min4(f32x4.floor(level), sub4(last, one));
  clear(mirrored);
  addLevel(mirrored, surroundings, finer, sub4(one, sub4(level, finer)));
  addLevel(mirrored, surroundings, add4(finer, one), sub4(level, finer));
  transposeFrom(mirrored, mirrored);
}

/** Adds to what `beginLighting` or `beginReflectance` began. */
export function addSurroundings(surroundings: Surroundings, surface: Surface, end: usize): void {
  if (surroundings.channel & surface.unlitBy) return;
  const reflectance = changetype<Reflectance>(surface.reflectance);
  for (let at = batchLanes; at < end; at += LANES_BYTES) {
    const lanes = changetype<Lanes>(at);
    const cosine = max4(all4(0), lanes.facingView);
    if (surface.metalness < 1 || reflectance) findDiffuse(surroundings, lanes);
    if (!reflectance) findMirrored(surroundings, surface.roughness, lanes);
    const entering = reflectance ? all4(reflectance.ambient) : quartic(surface.energyCurves, cosine);
    const isMetal = !reflectance && surface.metalness > 0;
    const single = isMetal ? div4(all4(1), add4(all4(1), lanes.lost)) : all4(0);
    const bias = isMetal ? quartic(surface.energyCurves + 40, cosine) : all4(0);
    const coat = reflectance ? all4(0) : mul4(sub4(all4(1), entering), all4(1 - surface.metalness));
    const paint = mul4(entering, all4(reflectance ? 1 : 1 - surface.metalness));
    for (let channel: usize = 0; channel < 48; channel += 16) {
      const color = v128.load(at + channel, offsetof<Lanes>('red'));
      const gloss = isMetal ? mad4(metalAlbedo(color, single, bias), all4(surface.metalness), coat) : coat;
      const light = mad4(mul4(color, paint), v128.load(diffuse + channel), mul4(gloss, v128.load(mirrored + channel)));
      const scale = loadAll4(changetype<usize>(surroundings) + offsetof<Surroundings>('red') + (channel >> 2));
      const out = at + channel + offsetof<Lanes>('outRed');
      v128.store(out, mad4(light, scale, v128.load(out)));
    }
  }
}
