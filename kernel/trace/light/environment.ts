// Light from far away on all sides: ambient lights, and a panorama that is sampled by its brightness.
import { allocate, elementOf } from '../../core/memory';
import { add4, all4, clamp, first, mul4 } from '../../core/simd';
import {
  blend,
  brightness,
  circle,
  combine,
  complement,
  dot,
  loadTriple,
  OVER_PI,
  PI,
  project,
  second,
  third,
  times,
} from '../core/vector';
import type { Environment, Lamp, Scene } from '../layout';

/** The radiance of the ambient lights that reach a surface, but for a panorama's. @inline */
export function ambientOn(scene: Scene, unlitBy: u32): v128 {
  let sum = all4(0);
  for (let index = 0; index < scene.ambientCount; index++) {
    const light = elementOf<Lamp>(scene.ambients, index);
    if (!(light.channel & unlitBy)) sum = add4(sum, loadTriple(changetype<usize>(light) + offsetof<Lamp>('red')));
  }
  return times(sum, OVER_PI);
}

/** The cosine of the angle to the bright side of the ambient light; 0 if it has none. @inline */
export function heightInSky(scene: Scene, direction: v128): f32 {
  return dot(loadTriple(changetype<usize>(scene) + offsetof<Scene>('skyX')), direction);
}

/** How bright ambient light looks in a reflection: the rasteriser's graded room, with its soft box overhead. */
export function studio(scene: Scene, direction: v128, roughness: f32): f32 {
  if (scene.skyX === 0 && scene.skyY === 0 && scene.skyZ === 0) return 1;
  const height = heightInSky(scene, direction);
  const ramp = clamp((height - 0.15) / (roughness * 2.2 + 0.2) + 0.5, 0, 1);
  return ramp * ramp * (ramp * -2 + 3) * 2.2 + height * 0.9 + 1.4;
}

/** @inline */
function edgeOfRow(row: i32, height: i32): f64 {
  return Math.cos((Math.PI * row) / height);
}

/** Running sums of a panorama's light: down its rows, and then along each. It lasts until it is released. */
export function tabulate(pixels: usize, width: i32, height: i32): usize {
  const table = allocate(usize(height * (width + 1)) << 2);
  let total: f64 = 0;
  for (let row = 0; row < height; row++) {
    let sum: f64 = 0;
    for (let index = row * width; index < (row + 1) * width; index++) {
      sum += brightness(loadTriple(pixels + usize(index) * 12));
      store<f32>(table + (usize(height + index) << 2), f32(sum));
    }
    total += (sum * (edgeOfRow(row, height) - edgeOfRow(row + 1, height)) * 2 * Math.PI) / width;
    store<f32>(table + (row << 2), f32(total));
  }
  return table;
}

/** Which of some running sums a share of their total falls in, plus how far into it. */
function placeIn(sums: usize, count: i32, share: f32): f32 {
  const target = share * load<f32>(sums + ((count - 1) << 2));
  let index = 0;
  for (let left = count; left > 1; left -= left >> 1) {
    index += select<i32>(left >> 1, 0, load<f32>(sums + ((index + (left >> 1) - 1) << 2)) <= target);
  }
  const before: f32 = index ? load<f32>(sums + ((index - 1) << 2)) : 0;
  return f32(index) + clamp((target - before) / (load<f32>(sums + (index << 2)) - before), 0.01, 0.99);
}

/** A direction, the likelier the brighter the panorama is there. */
export function brightDirection(environment: Environment, random: v128): v128 {
  const height = environment.height;
  const down = placeIn(environment.table, height, first(random));
  const row = i32(down);
  const column = placeIn(
    environment.table + (usize(height + row * environment.width) << 2),
    environment.width,
    second(random),
  );
  const above = first(circle(f32(row) / f32(height * 2)));
  const y = above + (first(circle(f32(row + 1) / f32(height * 2))) - above) * (down - f32(row));
  const level = times(circle(column / f32(environment.width) - 0.5), complement(y));
  const axes = environment.axes;
  return combine(
    loadTriple(axes),
    loadTriple(axes + 12),
    loadTriple(axes + 24),
    f32x4(first(level), y, second(level), 0),
  );
}

/** @inline */
function pixelAt(environment: Environment, x: i32, y: i32): v128 {
  const row = max(0, min(y, environment.height - 1));
  return loadTriple(environment.pixels + usize(row * environment.width + (x % environment.width)) * 12);
}

/** The panorama's own value in a direction. Only where it is not `smooth` does that agree with `densityOf`. */
export function valueTowards(environment: Environment, direction: v128, smooth: bool): v128 {
  const axes = environment.axes;
  const own = project(loadTriple(axes), loadTriple(axes + 12), loadTriple(axes + 24), direction);
  const x = (clamp(Mathf.atan2(third(own), first(own)), -PI, PI) * OVER_PI * 0.5 + 1.5) * f32(environment.width);
  const y = Mathf.acos(clamp(second(own), -1, 1)) * OVER_PI * f32(environment.height);
  if (!smooth) return pixelAt(environment, i32(x), i32(y));
  const left = i32(x - 0.5);
  const top = i32(y + 0.5) - 1;
  const share = x - 0.5 - f32(left);
  const upper = blend(pixelAt(environment, left, top), pixelAt(environment, left + 1, top), share);
  const lower = blend(pixelAt(environment, left, top + 1), pixelAt(environment, left + 1, top + 1), share);
  return blend(upper, lower, y - 0.5 - f32(top));
}

/** How likely `brightDirection` is, for each steradian, to pick a direction that has a value. @inline */
export function densityOf(environment: Environment, value: v128): f32 {
  return brightness(value) / load<f32>(environment.table + ((environment.height - 1) << 2));
}

/** The radiance that a value stands for. @inline */
export function radianceOf(environment: Environment, value: v128): v128 {
  return mul4(value, loadTriple(changetype<usize>(environment)));
}

/** The sum of the red, green and blue of one sun that gave all of the panorama's light. @inline */
export function wholeLightOf(environment: Environment): f32 {
  return (
    (environment.red + environment.green + environment.blue) *
    load<f32>(environment.table + ((environment.height - 1) << 2))
  );
}
