// Panoramas in latitude and longitude: their directions, their smaller copies, and the suns in them.
import { byIdentity } from '../../../geometry/memo.ts';
import { clamp, TAU } from '../../../math/scalar.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import * as vec from '../../../math/vec3.ts';
import type { Panorama } from '../../../scene/frame.ts';

/** Light is worked out from a copy that is no wider than this. */
const WIDEST = 1024;
/** A sun is within this angle of its brightest pixel, or within a pixel and a half. */
const SUN_RADIUS = 0.1;
/** Its pixels are at least this many times as bright as the sky just around it. */
const SUN_CONTRAST = 4;
/** It has at least this share of all the light. */
const LEAST_SUN = 0.04;
const MOST_SUNS = 3;

/** The solid angle of a pixel in a row. */
function areaIn({ width, height }: Panorama, row: number): number {
  return (TAU * (Math.cos((Math.PI * row) / height) - Math.cos((Math.PI * (row + 1)) / height))) / width;
}

function wayTo({ width, height }: Panorama, x: number, y: number): Vec3 {
  const [around, down] = [TAU * ((x + 0.5) / width - 0.5), (Math.PI * (y + 0.5)) / height];
  return [Math.sin(down) * Math.cos(around), Math.cos(down), Math.sin(down) * Math.sin(around)];
}

/** Half as wide and high, with the same light. */
export const halved: (map: Panorama) => Panorama = byIdentity((map) => {
  const [width, height] = [Math.ceil(map.width / 2), Math.ceil(map.height / 2)];
  const pixels = new Float32Array(3 * width * height);
  const areas = new Float32Array(width * height);
  for (let y = 0; y < map.height; y++) {
    const [area, row] = [areaIn(map, y), width * Math.floor(((y + 0.5) * height) / map.height)];
    for (let x = 0, from = 3 * map.width * y; x < map.width; x++) {
      const to = row + Math.floor(((x + 0.5) * width) / map.width);
      areas[to] += area;
      for (let k = 0; k < 3; k++) pixels[3 * to + k] += area * map.pixels[from++];
    }
  }
  for (let i = 0; i < areas.length; i++) for (let k = 0; k < 3; k++) pixels[3 * i + k] /= areas[i];
  return { width, height, pixels, mean: map.mean };
});

/** Halved for as long as it is wider than this. */
export function noWiderThan(map: Panorama, width: number): Panorama {
  return map.width > Math.max(2, width) ? noWiderThan(halved(map), width) : map;
}

/** Writes its bilinear value towards x, y, z as three floats at `at`. */
export function readTowards(map: Panorama, x: number, y: number, z: number, into: Float32Array, at: number): void {
  const { width, height, pixels } = map;
  const column = (Math.atan2(z, x) / TAU + 1.5) * width - 0.5;
  const row = clamp((Math.atan2(Math.sqrt(x * x + z * z), y) / Math.PI) * height - 0.5, 0, height - 1);
  const across = column - Math.floor(column);
  const down = row - Math.floor(row);
  const left = 3 * (Math.floor(column) % width);
  const right = 3 * ((Math.floor(column) + 1) % width);
  const above = 3 * width * Math.floor(row);
  const below = 3 * width * Math.ceil(row);
  for (let k = 0; k < 3; k++) {
    const upper = pixels[above + left + k] * (1 - across) + pixels[above + right + k] * across;
    const lower = pixels[below + left + k] * (1 - across) + pixels[below + right + k] * across;
    into[at + k] = upper * (1 - down) + lower * down;
  }
}

/** In a panorama's axes. */
export interface Sun {
  readonly direction: Vec3;
  /** Its values, summed over solid angle. */
  readonly light: Vec3;
}

const brightnessAt = ({ pixels }: Panorama, pixel: number): number =>
  pixels[3 * pixel] + pixels[3 * pixel + 1] + pixels[3 * pixel + 2];

/** The pixels near the brightest one, and how bright the sky just beyond them is. */
function brightestSpot(map: Panorama): { spot: { pixel: number; way: Vec3 }[]; sky: number } {
  const { width, height } = map;
  let peak = 0;
  for (let pixel = 1; pixel < width * height; pixel++)
    if (brightnessAt(map, pixel) > brightnessAt(map, peak)) peak = pixel;
  const [row, radius] = [Math.floor(peak / width), Math.max(SUN_RADIUS, (1.5 * Math.PI) / height)];
  const [middle, rows] = [wayTo(map, peak % width, row), Math.ceil((2 * radius * height) / Math.PI)];
  const spot = [];
  let [sky, count] = [0, 0];
  for (let pixel = width * Math.max(0, row - rows); pixel < width * Math.min(height, row + rows + 1); pixel++) {
    const way = wayTo(map, pixel % width, Math.floor(pixel / width));
    const angle = Math.acos(Math.min(1, vec.dot(way, middle)));
    if (angle <= radius) spot.push({ pixel, way });
    else if (angle <= 2 * radius) [sky, count] = [sky + brightnessAt(map, pixel), count + 1];
  }
  return { spot, sky: sky / count };
}

/** Takes the brightest spot out of the pixels, if it is a sun. */
function takeSun(map: Panorama): Sun | undefined {
  const { spot, sky } = brightestSpot(map);
  const glare = spot.filter(({ pixel }) => brightnessAt(map, pixel) > SUN_CONTRAST * sky);
  let [light, way] = [vec.ZERO, vec.ZERO];
  for (const each of glare) {
    const brightness = brightnessAt(map, each.pixel);
    const excess = areaIn(map, Math.floor(each.pixel / map.width)) * (1 - sky / brightness);
    light = vec.addScaled(light, vec.read(map.pixels, each.pixel), excess);
    way = vec.addScaled(way, each.way, excess * brightness);
  }
  if (!(vec.dot(light, vec.ONE) > LEAST_SUN * 2 * TAU * vec.dot(map.mean, vec.ONE))) return undefined;
  for (const { pixel } of glare)
    vec.write(map.pixels, pixel, vec.scale(vec.read(map.pixels, pixel), sky / brightnessAt(map, pixel)));
  return { direction: vec.normalize(way), light };
}

/** A panorama's small bright spots, which can cast shadows as suns, and the sky that is left without them. */
export const sunsAndSky: (map: Panorama) => { suns: readonly Sun[]; sky: Panorama } = byIdentity((map) => {
  const small = noWiderThan(map, WIDEST);
  const sky = { ...small, pixels: small.pixels.slice() };
  const suns: Sun[] = [];
  for (let sun = takeSun(sky); sun; sun = suns.length < MOST_SUNS ? takeSun(sky) : undefined) suns.push(sun);
  const [red, green, blue] = suns.reduce((mean, { light }) => vec.addScaled(mean, light, -0.5 / TAU), map.mean);
  return { suns, sky: { ...sky, mean: [Math.max(0, red), Math.max(0, green), Math.max(0, blue)] } };
});
