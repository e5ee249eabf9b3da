// The light of suns and lamps. What a surface makes of it is worked out exactly, by the rasteriser's formulas, and only
// its shadows are sampled. So highlights have no grain, and the denoiser can smooth shadows alone (Heitz, 2018).
import { elementOf, tileArena } from '../../core/memory';
import { add4, all4, clamp, first, greater, lesser, mad4, mul4, sub4 } from '../../core/simd';
import type { Reflectance } from '../../layout';
import {
  across,
  along,
  blend,
  brightness,
  complement,
  disc,
  dot,
  fourth,
  loadTriple,
  normalize,
  OVER_PI,
  third,
  times,
  withFourth,
} from '../core/vector';
import type { Lamp } from '../layout';
import { pixelWidth } from './follow';
import { lobes, mirrored } from './lobes';
import { type Path, Reach } from './path';
import { sunlightAt, transmittance } from './shadows';

const DIELECTRIC: f32 = 0.04;
/** In a blurred reflection a sharp highlight would be found by too few rays to be anything but specks. */
const LEAST_GLOSSY_WIDTH: f32 = 0.06;
/** With more lamps than this, or after a bounce, one shadow ray stands for them all. */
const MOST_SHADOW_RAYS: i32 = 6;
/** Roughly how many pixels across the points are whose rays to a sun go together. */
const SHAFT_PIXELS: f32 = 16;

/** A lamp, as it is seen from a point. */
@unmanaged
class Sighting {
  direction: v128;
  distance: f32;
  /** The sine of the angle from its middle to its rim. */
  spread: f32;
  falloff: f32;
}

export const sighting = changetype<Sighting>(memory.data(offsetof<Sighting>(), 16));

/** @inline */
export function sight(lamp: Lamp, position: v128): void {
  sighting.direction = loadTriple(changetype<usize>(lamp));
  sighting.distance = Infinity;
  sighting.spread = lamp.spread;
  sighting.falloff = 1;
  if (!lamp.isSun) sightNearby(lamp, position);
}

function sightNearby(lamp: Lamp, position: v128): void {
  const offset = sub4(sighting.direction, position);
  const distance = sqrt<f32>(dot(offset, offset) + 1e-37);
  const outside = greater(distance, lamp.radius);
  sighting.direction = times(offset, 1 / distance);
  sighting.distance = distance;
  sighting.spread = lesser(0.999, lamp.spread + lamp.radius / outside);
  sighting.falloff = 1 / (outside * outside);
  if (lamp.coneRate > 0) {
    const cosine = dot(sighting.direction, loadTriple(changetype<usize>(lamp) + offsetof<Lamp>('axisX')));
    const inside = clamp((cosine - lamp.coneEdge) * lamp.coneRate, 0, 1);
    sighting.falloff *= inside * inside * (inside * -2 + 3);
    if (lamp.beam > 0 && inside > 0) sighting.falloff *= Mathf.pow(greater(cosine, 0), lamp.beam);
  }
}

/** The mean cosine over the lamp that was sighted, of which a part may have set. @inline */
export function cosineToLamp(normal: v128): f32 {
  const cosine = dot(sighting.direction, normal);
  if (abs(cosine) >= sighting.spread) return greater(0, cosine);
  const height = cosine / sighting.spread + 1;
  return sighting.spread * height * height * sqrt<f32>(height) * (height * -0.0354 + 0.2476);
}

/** The share of the lamp that was sighted that reaches a path's point, judged by one ray. */
export function visibility(path: Path): v128 {
  const spread = sighting.spread;
  if (spread === 0) return transmittance(path, path.point, sighting.direction, sighting.distance, true);
  // A point of the lamp that is low in the sky gives way to the opposite one, as often as their cosines say.
  const random = path.random(1);
  const offset = times(across(sighting.direction, disc(random)), spread);
  const ahead = complement(spread * sqrt<f32>(first(random)));
  const middle = dot(sighting.direction, path.point.normal) * ahead;
  const lean = dot(offset, path.point.normal);
  const direction = along(third(random) * abs(middle) < -lean ? f32x4.neg(offset) : offset, sighting.direction, ahead);
  const distance = sighting.distance * (ahead - spread * sqrt<f32>(-first(random) + 1));
  return transmittance(path, path.point, direction, distance, true);
}

/** The same, for a lamp with no size. */
function hardVisibility(path: Path, lamp: Lamp): v128 {
  if (!lamp.isSun || path.leg.reach !== Reach.Camera) return visibility(path);
  return sunlightAt(path, path.point, changetype<usize>(lamp), sighting.direction, pixelWidth(path) * SHAFT_PIXELS);
}

/** Of the lamp that was sighted, the point that is nearest to the eye's reflection (Karis, 2013). @inline */
function brightestPoint(): v128 {
  const reflection = mirrored(lobes.view, lobes.normal);
  const cosine = dot(reflection, sighting.direction);
  const aside = along(reflection, sighting.direction, -cosine);
  const sine = sqrt<f32>(dot(aside, aside));
  if (sine <= sighting.spread) return cosine > 0 ? reflection : sighting.direction;
  return along(times(aside, sighting.spread / sine), sighting.direction, complement(sighting.spread));
}

/** @inline */
function fifthPower(value: f32): f32 {
  return value * value * (value * value) * value;
}

/** glTF's metal-roughness model, times pi and the cosine. @inline */
function metalRoughness(path: Path, cosine: f32): v128 {
  const alpha = greater(lobes.roughness * lobes.roughness, path.leg.reach === Reach.Glossy ? LEAST_GLOSSY_WIDTH : 0);
  const width = alpha * alpha;
  const light = sighting.spread > 0 ? brightestPoint() : sighting.direction;
  const toLight = greater(1e-6, dot(light, lobes.normal));
  const half = normalize(add4(light, lobes.view));
  const upright = dot(half, lobes.normal);
  const tilt = along(half, lobes.normal, -upright);
  const spread = dot(tilt, tilt) + upright * upright * width;
  const narrow = -width + 1;
  const masking =
    toLight * sqrt<f32>(narrow * lobes.facing * lobes.facing + width) +
    lobes.facing * sqrt<f32>(narrow * toLight * toLight + width);
  const dimming = alpha / (alpha + sighting.spread * 0.5);
  const coat = (width * dimming * dimming) / greater(1e-30, spread * spread * masking * 2);
  const grazing = fifthPower(clamp(-dot(half, lobes.view) + 1, 0, 1));
  const metalness = path.point.surface.metalness;
  const color = path.point.color;
  const headOn = blend(all4(DIELECTRIC), color, metalness);
  const gloss = mul4(blend(headOn, all4(1), grazing), mad4(headOn, all4(lobes.lost), all4(1)));
  const painted = (-metalness + 1 - lobes.clear) * (-grazing + 1) * (-DIELECTRIC + 1);
  return times(along(times(gloss, coat), color, painted), cosine);
}

function renderMan(path: Path, cosine: f32): v128 {
  const reflectance = changetype<Reflectance>(path.point.surface.reflectance);
  const color = path.point.color;
  const specular = loadTriple(changetype<usize>(reflectance) + offsetof<Reflectance>('specularRed'));
  const diffuse = times(color, reflectance.diffuse * cosine);
  if (!v128.any_true(specular)) return diffuse;
  const upright = clamp(dot(normalize(add4(sighting.direction, lobes.view)), path.point.normal), 0, 1);
  return along(
    diffuse,
    reflectance.tinted ? mul4(specular, color) : specular,
    Mathf.pow(upright, reflectance.exponent),
  );
}

/** What the shadow of one lamp takes from them all. It is picked by its share of their light, of which `sum` is the whole. */
function lostByOne(path: Path, lights: usize, sum: f32): v128 {
  let left = fourth(path.random(1)) * sum;
  let picked = 0;
  for (let index = 0; index < path.scene.lampCount && left >= 0; index++) {
    const strength = fourth(v128.load(lights + (index << 4)));
    if (strength > 0) picked = index;
    left -= strength;
  }
  const light = v128.load(lights + (picked << 4));
  sight(elementOf<Lamp>(path.scene.lamps, picked), path.point.position);
  return mul4(times(light, sum / fourth(light)), sub4(all4(1), visibility(path)));
}

/** Adds the light of every sun and lamp. @inline */
export function addDirectLight(path: Path): void {
  const scene = path.scene;
  const point = path.point;
  const surface = point.surface;
  const isSharp = path.leg.reach <= Reach.Clear;
  const picksOne = !isSharp || scene.lampCount > MOST_SHADOW_RAYS;
  const lights = picksOne ? tileArena.reserve(scene.lampCount << 4) : 0;
  let total = all4(0);
  let lost = all4(0);
  let sum: f32 = 0;
  for (let index = 0; index < scene.lampCount; index++) {
    const lamp = elementOf<Lamp>(scene.lamps, index);
    if (picksOne) v128.store(lights + (index << 4), all4(0));
    if (lamp.channel & surface.unlitBy) continue;
    sight(lamp, point.position);
    const cosine = cosineToLamp(point.normal);
    if (!(cosine * sighting.falloff > 0)) continue;
    const radiance = times(loadTriple(changetype<usize>(lamp) + offsetof<Lamp>('red')), sighting.falloff * OVER_PI);
    let light = mul4(surface.reflectance ? renderMan(path, cosine) : metalRoughness(path, cosine), radiance);
    const strength = brightness(light);
    if (lamp.shadows && surface.receivesShadows && strength > 0) {
      if (picksOne) {
        sum += strength;
        v128.store(lights + (index << 4), withFourth(light, strength));
      } else if (sighting.spread > 0) lost = mad4(light, sub4(all4(1), visibility(path)), lost);
      else light = mul4(light, hardVisibility(path, lamp));
    }
    total = add4(total, light);
  }
  if (sum > 0) lost = lostByOne(path, lights, sum);
  if (isSharp) path.layer.lost = mad4(lost, path.leg.weight, path.layer.lost);
  path.add(isSharp ? total : sub4(total, lost));
}
