// Where a path goes next, and what it takes from the surroundings where it goes no further.
import { add4, all4, clamp, first, greater, lesser, mul4 } from '../../core/simd';
import { along, brightness, dot, largest, loadTriple, OVER_PI, third, times, withFourth } from '../core/vector';
import type { Environment, Scene, Shot } from '../layout';
import { ambientOn, brightDirection, densityOf, heightInSky, radianceOf, studio, valueTowards } from './environment';
import { diffuseDirection, fresnel, glossDensity, keptAbove, lobes, mirrored, refracted, visibleNormal } from './lobes';
import { type Leg, MOST_LEGS, type Path, Reach, shot } from './path';
import { flatAtEndOf } from './point';
import { tintOf, transmittance } from './shadows';

/** Up to this roughness a surface is a mirror, whose picture is followed in every sample and is not denoised. */
const MIRROR: f32 = 0.12;
/** A reflection that is fainter than this, or that comes after this many surfaces, shows only the surroundings. */
const FAINTEST: f32 = 0.008;
const DEEPEST: u8 = 16;
/** The radiance of a sky leans half as much again as the light that it gives a surface. */
const SKY_CONTRAST: f32 = 0.3;

/** What comes along a leg that meets nothing. */
export function surroundings(scene: Scene, leg: Leg): v128 {
  const environment = changetype<Environment>(scene.environment);
  const showsPanorama = scene.environment !== 0 && environment.backdrop;
  if (leg.seesBehind && !showsPanorama) return loadTriple(changetype<usize>(shot) + offsetof<Shot>('behindRed'));
  const even = heightInSky(scene, leg.direction) * (SKY_CONTRAST * 1.5) + 1;
  const shape = leg.gleam > 0 ? (studio(scene, leg.direction, 0.1) - 1) * leg.gleam + 1 : even;
  const ambient = leg.seesBehind ? all4(0) : times(ambientOn(scene, leg.unlitBy), shape);
  if (!scene.environment) return ambient;
  const value = valueTowards(environment, leg.direction, leg.density === 0);
  const share: f32 = leg.density > 0 ? leg.density / (leg.density + densityOf(environment, value)) : 1;
  return along(ambient, radianceOf(environment, value), share);
}

/** The light of a bright part of the panorama, balanced against the chance that each lobe finds it by itself. */
function addPanorama(path: Path, diffuse: v128, gloss: v128, isOpen: bool): void {
  const environment = changetype<Environment>(path.scene.environment);
  const direction = brightDirection(environment, path.random(2));
  const byDiffuse = dot(direction, lobes.normal) * OVER_PI;
  if (!(byDiffuse > 0)) return;
  const value = valueTowards(environment, direction, false);
  const density = densityOf(environment, value);
  if (!(density > 0)) return;
  const byGloss = glossDensity(direction);
  const share = along(times(diffuse, byDiffuse / (byDiffuse + density)), gloss, byGloss / (byGloss + density));
  const light = times(mul4(share, radianceOf(environment, value)), lobes.ambientShare * path.leg.ambientShare);
  path.addGrainy(isOpen ? light : mul4(light, transmittance(path, path.point, direction, Infinity, false)));
}

/** @inline */
function gleamOf(path: Path): f32 {
  return greater(path.point.surface.metalness, lobes.clear) * 0.5 + 0.5;
}

/** Ambient light with nothing in its way, as the rasteriser has it. So a path that is cut short loses no energy. */
function addOpenAmbient(path: Path, diffuse: v128, gloss: v128): void {
  const scene = path.scene;
  const mirror = studio(scene, mirrored(lobes.view, lobes.normal), lobes.roughness);
  const shape = heightInSky(scene, lobes.normal) * SKY_CONTRAST + 1;
  const share = along(times(diffuse, shape), gloss, (mirror - 1) * gleamOf(path) + 1);
  path.addAmbient(times(mul4(share, ambientOn(scene, path.point.surface.unlitBy)), lobes.ambientShare));
}

/** A leg from a path's point. There must be room for it. */
function send(path: Path, direction: v128, share: v128, reach: Reach): Leg {
  const leg = path.branch();
  leg.origin = path.point.departure(direction);
  leg.direction = direction;
  leg.weight = mul4(leg.weight, share);
  leg.litShare *= lobes.litShare;
  leg.ambientShare *= lobes.ambientShare;
  leg.near = 0;
  leg.left = flatAtEndOf(path);
  leg.density = 0;
  leg.gleam = reach === Reach.Diffuse || leg.reach === Reach.Diffuse ? 0 : gleamOf(path);
  leg.length += path.far;
  leg.unlitBy = path.point.surface.unlitBy;
  leg.reach = max(leg.reach, reach);
  leg.depth++;
  leg.seesBehind = false;
  return leg;
}

/** Ends the leg that was last sent, as if it met nothing. */
function abandon(path: Path, leg: Leg): void {
  path.waiting--;
  const light = times(mul4(surroundings(path.scene, leg), leg.weight), leg.ambientShare);
  if (leg.reach > Reach.Clear) path.layer.bounced = add4(path.layer.bounced, light);
  else path.layer.clean = add4(path.layer.clean, light);
}

function sendThroughGlass(path: Path, normal: v128, ratio: f32, share: v128, reach: Reach): Leg {
  const bent = path.point.draw.isThin ? path.direction : refracted(normal, ratio);
  const leg = send(path, keptAbove(bent, f32x4.neg(path.point.facet)), share, reach);
  leg.seesBehind = true;
  return leg;
}

function sendReflection(path: Path, normal: v128, share: v128, reach: Reach): Leg {
  const direction = keptAbove(mirrored(lobes.view, normal), lobes.normal);
  const leg = send(path, keptAbove(direction, path.point.facet), share, reach);
  if (reach !== Reach.Clear && path.scene.environment && lobes.clear === 0) leg.density = glossDensity(direction);
  return leg;
}

/** Cuts short a leg that was just sent, if it is too faint or too deep, or has taken the last of the room. */
function keepIfWorthwhile(path: Path, leg: Leg): void {
  const strength = largest(leg.weight);
  if (strength < FAINTEST || leg.depth > DEEPEST || path.waiting > MOST_LEGS - 3) abandon(path, leg);
  else if (strength < 0.2) leg.bounces = min<u8>(leg.bounces, 1);
}

/** Goes on by one of two lobes, the likelier the brighter it is; with `isOpen`, straight to the panorama. */
function bounce(path: Path, diffuse: v128, gloss: v128, isOpen: bool): void {
  const total = brightness(add4(diffuse, gloss));
  if (!(total > 0)) return;
  if (path.scene.environment) addPanorama(path, diffuse, lobes.clear === 0 ? gloss : all4(0), isOpen);
  const random = path.random(0);
  // Russian roulette, once the first bounce is made.
  const survival: f32 =
    path.leg.reach > Reach.Clear ? lesser(1, largest(mul4(path.leg.weight, add4(diffuse, gloss))) * 4) : 1;
  const chance = brightness(gloss) / total;
  const pick = third(random) / survival;
  // It is played only for the difference from open ambient light, so that where there is none it leaves no grain.
  const unplayed: f32 = pick < 1 ? -1 / survival + 1 : 1;
  if (survival < 1) addOpenAmbient(path, times(diffuse, unplayed), times(gloss, unplayed));
  if (!(pick < 1)) return;
  let leg: Leg;
  if (pick < chance)
    leg = sendReflection(path, visibleNormal(random), times(gloss, 1 / (chance * survival)), Reach.Glossy);
  else {
    const direction = diffuseDirection(random);
    leg = send(
      path,
      keptAbove(direction, path.point.facet),
      times(diffuse, 1 / ((-chance + 1) * survival)),
      Reach.Diffuse,
    );
    if (path.scene.environment) leg.density = greater(1e-6, dot(direction, lobes.normal) * OVER_PI);
  }
  if (isOpen) abandon(path, leg);
  else leg.bounces--;
}

/** Tells the denoiser the surface's normal, and what it reflects of any grainy light. @inline */
function guide(path: Path, albedo: v128, isGrainy: bool): void {
  if (path.leg.reach > Reach.Clear) return;
  const seen = withFourth(mul4(albedo, path.leg.weight), 0);
  if (isGrainy) path.layer.albedo = add4(path.layer.albedo, seen);
  path.layer.normal = along(path.layer.normal, withFourth(lobes.normal, 0), brightness(seen));
}

/** Follows what glass lets through, and what it or a mirror reflects. Gives what is left of the gloss. @inline */
function followClearWays(path: Path): v128 {
  const point = path.point;
  const isMirror = lobes.roughness <= MIRROR && path.leg.reach <= Reach.Clear && !point.surface.reflectance;
  return isMirror || lobes.clear !== 0 ? sendClearLegs(path, isMirror) : lobes.gloss;
}

function sendClearLegs(path: Path, isMirror: bool): v128 {
  const point = path.point;
  const random = path.random(2);
  const normal = visibleNormal(v128.shuffle<f32>(random, random, 2, 3, 0, 1));
  const ratio: f32 = point.isFront || point.draw.isThin ? 1 / point.draw.ior : point.draw.ior;
  const once: f32 = lobes.clear > 0 ? fresnel(clamp(dot(lobes.view, normal), 0, 1), ratio) : 0;
  const reflects = point.draw.isThin ? (once * 2) / (once + 1) : once;
  const tint = times(tintOf(point), lobes.clear);
  if (isMirror) {
    keepIfWorthwhile(path, sendReflection(path, normal, add4(lobes.gloss, all4(lobes.clear * reflects)), Reach.Clear));
    if (lobes.clear > 0 && reflects < 1)
      keepIfWorthwhile(path, sendThroughGlass(path, normal, ratio, times(tint, -reflects + 1), Reach.Clear));
    return all4(0);
  }
  guide(path, tint, true);
  if (first(random) < reflects) keepIfWorthwhile(path, sendReflection(path, normal, all4(lobes.clear), Reach.Glossy));
  else keepIfWorthwhile(path, sendThroughGlass(path, normal, ratio, tint, Reach.Glossy));
  return lobes.gloss;
}

/** Adds the light that comes from all around a path's point, or sends legs to find it. `lobes` must be the point's. @inline */
export function gatherIndirectLight(path: Path): void {
  const gloss = path.point.draw.hasShader ? all4(0) : followClearWays(path);
  const isOpen = path.leg.bounces === 0 || !path.point.surface.receivesShadows || path.waiting >= MOST_LEGS;
  const isGrainy = !isOpen || path.scene.environment !== 0;
  if (shot.denoise) guide(path, add4(lobes.diffuse, gloss), isGrainy);
  if (!isGrainy) addOpenAmbient(path, lobes.diffuse, gloss);
  else if (path.waiting < MOST_LEGS) bounce(path, lobes.diffuse, gloss, isOpen);
}
