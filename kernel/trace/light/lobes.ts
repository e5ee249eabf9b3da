// How a surface shares out the light that falls on it. The three shares of white add up to exactly 1, from any angle.
import { add4, all4, clamp, div4, first, greater, lesser, mad4, mul4, saturate4, sub4 } from '../../core/simd';
import type { Reflectance } from '../../layout';
import {
  across,
  along,
  brightness,
  circle,
  combine,
  complement,
  cross,
  disc,
  dot,
  normalize,
  OVER_PI,
  project,
  second,
  tangentOf,
  third,
  times,
  withFourth,
} from '../core/vector';
import { type Path, Reach } from './path';

const LEAST_ROUGHNESS: f32 = 0.045;
/** After paint, a sharp highlight would be found by too few rays to be anything but specks. */
const LEAST_ROUGHNESS_AFTER_PAINT: f32 = 0.4;

/** The surface that is being shaded. */
@unmanaged
class Lobes {
  /** What paint and the coat, or metal, give back of even light. */
  diffuse: v128;
  gloss: v128;
  /** The way to the eye, and the normal, which is turned if it faced away from that. */
  view: v128;
  normal: v128;
  facing: f32;
  /** The share of it that is glass. */
  clear: f32;
  roughness: f32;
  /** See `energyCurves`. */
  lost: f32;
  /** As in a Leg. */
  litShare: f32;
  ambientShare: f32;
}

export const lobes = changetype<Lobes>(memory.data(offsetof<Lobes>(), 16));

/** The three quartics of `energyCurves`. @inline */
function curvesAt(curves: usize, cosine: f32): v128 {
  let sums = all4(0);
  for (let at = curves; at < curves + 20; at += 4)
    sums = mad4(sums, all4(cosine), f32x4(load<f32>(at), load<f32>(at, 20), load<f32>(at, 40), 0));
  return sums;
}

/** A RenderMan surface takes ambient light by Ka, and what has bounced by Kd, but never more than all of that. */
function takeResponses(ambient: v128, diffuse: v128): void {
  const bounced = saturate4(diffuse);
  const byAmbient = brightness(ambient);
  const byBounced = brightness(bounced);
  const most = greater(1e-20, greater(byAmbient, byBounced));
  lobes.diffuse = byAmbient > most * 1e-4 ? times(ambient, most / byAmbient) : bounced;
  lobes.ambientShare = greater(0, byAmbient) / most;
  lobes.litShare = byBounced / most;
  lobes.gloss = all4(0);
  lobes.clear = 0;
}

/** Works out `lobes` for the point that a path has come to. @inline */
export function findLobes(path: Path): void {
  const point = path.point;
  const surface = point.surface;
  const color = withFourth(point.color, 0);
  const view = f32x4.neg(path.direction);
  const facing = dot(point.normal, view);
  lobes.view = view;
  lobes.normal = facing > 1e-3 ? point.normal : normalize(along(point.normal, view, -facing + 2e-3));
  lobes.facing = clamp(facing, 1e-3, 1);
  lobes.roughness = greater(
    surface.roughness,
    path.leg.reach === Reach.Diffuse ? LEAST_ROUGHNESS_AFTER_PAINT : LEAST_ROUGHNESS,
  );
  if (point.draw.hasShader) {
    takeResponses(path.ambientResponse, path.bouncedResponse);
    return;
  }
  if (surface.reflectance) {
    const reflectance = changetype<Reflectance>(surface.reflectance);
    takeResponses(times(color, reflectance.ambient), times(color, reflectance.diffuse));
    return;
  }
  lobes.litShare = 1;
  lobes.ambientShare = 1;
  const curves = curvesAt(surface.energyCurves, lobes.facing);
  const entering = clamp(first(curves), 0, 1);
  const metalness = surface.metalness;
  lobes.lost = second(curves);
  // A path that came by way of paint has had its chance to go straight through.
  lobes.clear = path.leg.reach === Reach.Diffuse ? 0 : (-metalness + 1) * point.draw.transmission;
  const painted = -metalness + 1 - lobes.clear;
  lobes.diffuse = times(color, entering * painted);
  lobes.gloss = withFourth(all4((-entering + 1) * painted), 0);
  if (metalness > 0) {
    const single: f32 = 1 / (lobes.lost + 1);
    const once = mad4(color, all4(single - third(curves)), all4(third(curves)));
    const again = times(mad4(color, all4(20.0 / 21), all4(1.0 / 21)), -single + 1);
    lobes.gloss = withFourth(along(lobes.gloss, saturate4(div4(once, sub4(all4(1), again))), metalness), 0);
  }
}

/** The likelier the nearer it is to the normal, by the cosine. @inline */
export function diffuseDirection(random: v128): v128 {
  return normalize(along(across(lobes.normal, disc(random)), lobes.normal, sqrt<f32>(-first(random) + 1)));
}

/** The normal of one of the microfacets that the eye sees (Dupuy and Benyoub, 2023). */
export function visibleNormal(random: v128): v128 {
  if (lobes.roughness <= LEAST_ROUGHNESS) return lobes.normal;
  const alpha = lobes.roughness * lobes.roughness;
  const stretch = f32x4(alpha, alpha, 1, 0);
  const tangent = tangentOf(lobes.normal);
  const bitangent = cross(lobes.normal, tangent);
  const view = normalize(mul4(project(tangent, bitangent, lobes.normal, lobes.view), stretch));
  const z = (-first(random) + 1) * (third(view) + 1) - third(view);
  const onCap = f32x4.replace_lane(times(circle(second(random)), complement(z)), 2, z);
  return normalize(combine(tangent, bitangent, lobes.normal, mul4(add4(onCap, view), stretch)));
}

/** @inline */
export function mirrored(direction: v128, normal: v128): v128 {
  return sub4(times(normal, dot(direction, normal) * 2), direction);
}

/** What would go into a surface comes out again, as it does after more bounces among the microfacets. @inline */
export function keptAbove(direction: v128, normal: v128): v128 {
  return along(direction, normal, lesser(0, dot(direction, normal)) * -2);
}

function reflectionDensity(direction: v128): f32 {
  const squared = lobes.roughness * lobes.roughness;
  const width = squared * squared;
  const upright = dot(normalize(add4(direction, lobes.view)), lobes.normal);
  if (!(upright > 0)) return 0;
  const spread = greater(width, upright * upright * (width - 1) + 1);
  const masking = lobes.facing + sqrt<f32>(width + (-width + 1) * lobes.facing * lobes.facing);
  return (width * OVER_PI) / (spread * spread * masking * 2);
}

/** How likely a reflection in a `visibleNormal`, kept above the surface, is to take a direction. */
export function glossDensity(direction: v128): f32 {
  return reflectionDensity(direction) + reflectionDensity(f32x4.neg(mirrored(direction, lobes.normal)));
}

/** The share that glass reflects, by the cosine of the angle and the ratio of this side's index to the other's. */
export function fresnel(cosine: f32, ratio: f32): f32 {
  const beyond = complement(complement(cosine) * ratio);
  if (beyond === 0) return 1;
  const square = (cosine * ratio - beyond) / (cosine * ratio + beyond);
  const parallel = (cosine - beyond * ratio) / (cosine + beyond * ratio);
  return (square * square + parallel * parallel) * 0.5;
}

/** The way on, by Snell's law, of what came from the eye. */
export function refracted(normal: v128, ratio: f32): v128 {
  const cosine = dot(lobes.view, normal);
  return normalize(along(times(lobes.view, -ratio), normal, cosine * ratio - complement(complement(cosine) * ratio)));
}
