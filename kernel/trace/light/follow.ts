// Follows a path from surface to surface, until it ends or comes to a shader.
import { elementOf } from '../../core/memory';
import { add4, all4, clamp, greater, lesser, mad4, mul4, sub4 } from '../../core/simd';
import type { Haze, Reflectance, Surface } from '../../layout';
import { findNearest } from '../bvh/search';
import { along, brightness, dot, fourth, loadTriple, third, times, withFourth } from '../core/vector';
import { shown } from '../film/tone';
import { BASE, BY_BOUNCES, BY_CAMERA, BY_MIRRORS, CATCHER, type Environment, FRONT, type Lamp } from '../layout';
import { addDirectLight, cosineToLamp, sight, sighting, visibility } from './direct';
import { brightDirection, wholeLightOf } from './environment';
import { gatherIndirectLight, surroundings } from './indirect';
import { diffuseDirection, findLobes, lobes } from './lobes';
import { MOST_LEGS, type Path, Reach, shot, VEIL } from './path';
import { locate, passThrough } from './point';
import { tintOf, transmittance } from './shadows';

/** How much of a shadow catcher's darkness stands for the sky that things hide from it. */
const CONTACT_SHADE: f32 = 0.45;
/** Less of a sample than this is not followed through what is see-through. */
const LEAST_THROUGH: f32 = 1.0 / 1024;

/** Makes a path's ray that of its leg. @inline */
export function aim(path: Path): void {
  const leg = path.leg;
  path.origin = leg.origin;
  path.direction = leg.direction;
  path.near = leg.near;
  path.left = leg.left;
  path.far = farOf(path);
  path.mask = leg.reach === Reach.Camera ? BY_CAMERA : leg.reach === Reach.Diffuse ? BY_BOUNCES : BY_MIRRORS;
}

/** @inline */
function farOf(path: Path): f32 {
  const scene = path.scene;
  if (path.leg.reach !== Reach.Camera || scene.far === Infinity) return Infinity;
  return (scene.eyeZ - scene.far - third(path.origin)) / third(path.direction);
}

/** The length that a pixel covers at a path's point. @inline */
export function pixelWidth(path: Path): f32 {
  return path.scene.pixelY * (path.scene.perspective ? path.leg.length + path.far : 1);
}

/** Blends the see-through surface that was last shaded, if it has no plate. @inline */
function closeVeil(path: Path): void {
  if (!(path.layers & (1 << VEIL))) return;
  const layer = path.layerAt(VEIL);
  const color = shown(add4(sub4(layer.clean, layer.lost), layer.bounced));
  path.veil = along(path.veil, withFourth(color, 1), fourth(layer.albedo));
  path.layers ^= 1 << VEIL;
}

/** A shadow catcher's "light" is the share that it lets through. */
function catchShadows(path: Path): void {
  const scene = path.scene;
  const point = path.point;
  const contact: f32 = shot.bounces > 0 ? CONTACT_SHADE : 0;
  let total: f32 = 0;
  let blocked: f32 = 0;
  for (let index = 0; index < scene.lampCount; index++) {
    const lamp = elementOf<Lamp>(scene.lamps, index);
    if (!lamp.shadows) continue;
    sight(lamp, point.position);
    const strength = (lamp.red + lamp.green + lamp.blue) * sighting.falloff * cosineToLamp(point.normal);
    total += strength;
    if (strength > 0) blocked += strength * (-brightness(visibility(path)) + 1);
  }
  if (scene.environment) {
    const environment = changetype<Environment>(scene.environment);
    const direction = brightDirection(environment, path.random(2));
    const strength = wholeLightOf(environment) * dot(direction, point.normal);
    total += greater(0, strength);
    if (strength > 0) blocked += strength * (-brightness(transmittance(path, point, direction, Infinity, false)) + 1);
  }
  path.open(CATCHER, path.through * fourth(point.color), path.far);
  const layer = path.layer;
  layer.clean = all4(1);
  layer.albedo = add4(layer.albedo, f32x4(1, 1, 1, 0));
  layer.normal = withFourth(point.normal, path.far);
  const shade: f32 = total > 0 ? blocked / total : 0;
  layer.lost = all4(shade);
  if (contact === 0) return;
  lobes.normal = point.normal;
  layer.clean = all4(-contact + 1);
  layer.lost = times(layer.clean, shade);
  const open = brightness(transmittance(path, point, diffuseDirection(path.random(0)), Infinity, false));
  layer.bounced = all4(contact * open * (shade * -0.6 + 1));
}

/** Starts the layer for a surface that the camera sees. What is behind a see-through one is left waiting. @inline */
function openLayer(path: Path, opacity: f32): void {
  const share = path.through * opacity;
  if (opacity >= 1) {
    path.open(BASE, share, path.far);
    return;
  }
  path.through -= share;
  if (path.through > LEAST_THROUGH) path.branch().near = path.far * 1.000002;
  const isFirst = !(path.layers & (1 << FRONT));
  path.open(isFirst ? FRONT : VEIL, share, path.far);
  if (!isFirst) path.leg.bounces = 0;
}

/** Whether a path that is not the camera's goes straight on through its point. */
function slipsThrough(path: Path, opacity: f32): bool {
  const leg = path.leg;
  const point = path.point;
  const clear: f32 = leg.reach === Reach.Diffuse ? point.draw.transmission * (-point.surface.metalness + 1) : 0;
  if (opacity >= 1 && clear === 0) return false;
  if (leg.reach === Reach.Clear && opacity > 0 && path.waiting < MOST_LEGS - 4) {
    const beyond = path.branch();
    beyond.near = path.far * 1.000002;
    beyond.weight = times(leg.weight, -opacity + 1);
    leg.weight = times(leg.weight, opacity);
    return false;
  }
  const pick = fourth(path.random(0));
  leg.depth++;
  if (pick < opacity * clear) leg.weight = mul4(leg.weight, tintOf(point));
  return pick < opacity * clear || pick >= opacity;
}

function addHaze(path: Path, haze: Haze): void {
  const scene = path.scene;
  const depth = scene.eyeZ - third(path.point.position);
  const rate = f32(scene.unit / haze.length);
  const share: f32 = haze.isFog
    ? -Mathf.exp((depth / third(path.direction)) * rate) + 1
    : clamp(depth * rate - f32(haze.start / haze.length), 0, 1);
  path.add(f32x4(haze.red * share, haze.green * share, haze.blue * share, 0));
  path.leg.weight = times(path.leg.weight, -share + 1);
}

/** @inline */
function shade(path: Path): void {
  const point = path.point;
  const surface = point.surface;
  const emitted = loadTriple(changetype<usize>(surface) + offsetof<Surface>('emissiveRed'));
  if (point.draw.hasShader) {
    // The denoiser smooths shadows apart from the light that they take from, so they are put back, and noted.
    const lost = path.leg.reach > Reach.Clear ? all4(0) : mul4(path.shadowed, path.bouncedResponse);
    path.layer.lost = mad4(lost, path.leg.weight, path.layer.lost);
    path.add(add4(path.shade, lost));
  } else {
    if (surface.haze && path.leg.reach === Reach.Camera) addHaze(path, changetype<Haze>(surface.haze));
    if (surface.unlit) {
      path.add(add4(point.color, emitted));
      return;
    }
  }
  findLobes(path);
  if (!point.draw.hasShader) {
    const facing: f32 = surface.reflectance ? changetype<Reflectance>(surface.reflectance).facing : 0;
    path.add(along(emitted, point.color, facing * (lobes.facing * lobes.facing * 0.8 + 0.2)));
    if (point.isFront || lobes.clear === 0 || point.draw.isThin) addDirectLight(path);
  }
  gatherIndirectLight(path);
}

/** Deals with the point that a path has come to, and tells whether its ray goes on through it. */
function visit(path: Path): bool {
  const point = path.point;
  const opacity = lesser(1, fourth(point.color) * (point.draw.hasShader ? fourth(path.shade) : 1));
  if (path.leg.reach !== Reach.Camera) {
    if (slipsThrough(path, opacity)) return true;
  } else if (point.surface.shadowOnly) {
    if (!(path.layers & (1 << CATCHER))) catchShadows(path);
    return true;
  } else if (opacity > 0) openLayer(path, opacity > 0.9999 ? 1 : opacity);
  else return true;
  shade(path);
  return false;
}

/** @inline */
function meetNothing(path: Path): void {
  if (path.leg.reach === Reach.Camera) {
    if (!path.scene.environment || !changetype<Environment>(path.scene.environment).backdrop) return;
    path.open(BASE, path.through, 1e9);
  }
  path.addAmbient(surroundings(path.scene, path.leg));
}

/** @inline */
function meetsSomething(path: Path): bool {
  if (!path.isFound) return findNearest(path);
  path.isFound = false;
  return changetype<usize>(path.instance) !== 0;
}

/** Tells whether the path has ended. If not, it is parked at a shader, and goes on from there when called again. */
export function follow(path: Path): bool {
  const point = path.point;
  while (true) {
    let goesOn = false;
    if (path.isParked) {
      path.isParked = false;
      goesOn = visit(path);
    } else if (meetsSomething(path)) {
      // Samples filter a texture too, so each takes less than a pixel of it.
      locate(point, path, pixelWidth(path) * (path.leg.reach > Reach.Clear ? 8 : shot.samples > 1 ? 0.6 : 1));
      path.firstDistance = lesser(path.firstDistance, path.leg.depth === 0 ? path.far : Infinity);
      goesOn =
        point.draw.oneSided && !point.isFront && path.leg.reach === Reach.Camera && point.draw.transmission === 0;
      if (!goesOn) {
        path.isParked = point.draw.hasShader;
        if (path.isParked) return false;
        goesOn = visit(path);
      }
    } else meetNothing(path);
    if (goesOn) {
      passThrough(path, farOf(path));
      continue;
    }
    if (path.waiting === 0) break;
    path.resume();
    if (path.leg.reach === Reach.Camera) closeVeil(path);
    aim(path);
  }
  closeVeil(path);
  return true;
}

/** Readies a path, whose scene, time, seed and index are set, for its first leg. @inline */
export function begin(path: Path, origin: v128, direction: v128, near: f32, reach: Reach, bounces: i32): void {
  const leg = path.leg;
  leg.origin = origin;
  leg.direction = direction;
  leg.weight = f32x4(1, 1, 1, 0);
  leg.near = near;
  leg.density = 0;
  leg.gleam = 0;
  leg.length = 0;
  leg.unlitBy = 0;
  leg.litShare = 1;
  leg.ambientShare = 1;
  leg.left = 0;
  leg.reach = reach;
  leg.bounces = u8(bounces);
  leg.depth = 0;
  leg.seesBehind = true;
  path.veil = all4(0);
  path.layers = 0;
  path.through = 1;
  path.waiting = 0;
  path.sent = 0;
  path.cost = 1;
  path.importance = 1;
  path.nesting = 0;
  path.firstDistance = Infinity;
  path.isParked = false;
  path.isFound = false;
  aim(path);
}
