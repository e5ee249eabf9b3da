// One sample of a pixel, with all that it needs to stop at a shader and go on later.
import { elementOf } from '../../core/memory';
import { add4, all4, lesser, mad4, mul4 } from '../../core/simd';
import { Ray } from '../bvh/ray';
import { sample4 } from '../core/sampler';
import { largest, times } from '../core/vector';
import { PLATES, type Shot } from '../layout';
import type { Point } from './point';

/** The shot that is being drawn. */
export let shot: Shot = changetype<Shot>(0);

export function beginShot(next: Shot): void {
  shot = next;
}

/** What is seen on one surface, in the parts that are denoised apart. Its light is `clean - lost + bounced`. */
@unmanaged
export class Layer {
  /** What has no grain: what is emitted, and direct light as if soft shadows did not fall. */
  clean: v128;
  /** What those take from it. */
  lost: v128;
  bounced: v128;
  /** What `bounced` would be in a white room; and last, the share of the sample that sees this surface. */
  albedo: v128;
  /** And last, the distance from the camera. */
  normal: v128;
}

/** Where see-through surfaces behind the first are shaded, one at a time. */
export const VEIL: i32 = PLATES;

export enum Reach {
  /** Straight from the camera. */
  Camera = 0,
  /** By way of mirrors and clear glass alone, so that it still sees a sharp picture. */
  Clear = 1,
  /** By way of rough ones too. */
  Glossy = 2,
  /** By way of paint. It goes straight through glass, as shadow rays do. */
  Diffuse = 3,
}

/** A stretch of a path, from one surface to the next. */
@unmanaged
export class Leg {
  origin: v128;
  direction: v128;
  /** What the light along it counts for. */
  weight: v128;
  near: f32;
  /** How likely its direction was, if a panorama was sampled as well; or else 0. */
  density: f32;
  /** How much it sees of the ambient light's studio, from 0 for paint to 1 for metal. */
  gleam: f32;
  /** The length of the path so far. */
  length: f32;
  /** RenderMan's surfaces take the light of lamps and ambient light differently: so much of its weight is for each. */
  litShare: f32;
  ambientShare: f32;
  unlitBy: u32;
  /** As in a Ray. */
  left: usize;
  reach: Reach;
  /** How many more it may make. */
  bounces: u8;
  /** How many surfaces it has been to. */
  depth: u8;
  /** It has come through glass, and so sees the background. */
  seesBehind: bool;
}

export const MOST_LEGS: i32 = 10;
const LEG_BYTES: usize = 96;
const POINT_AT: usize = 224;
const LAYERS_AT: usize = POINT_AT + 96;
/** The leg that is being followed, and then those that wait. */
const LEGS_AT: usize = LAYERS_AT + 80 * (PLATES + 1);
export const PATH_BYTES: usize = LEGS_AT + LEG_BYTES * (MOST_LEGS + 1);

@unmanaged
export class Path extends Ray {
  /** The see-through surfaces that have no plate, blended as they are shown, with their alpha last. */
  veil: v128;
  /** A shader's colour with its opacity last, and what a unit of ambient or of bounced light adds to that. */
  shade: v128;
  ambientResponse: v128;
  bouncedResponse: v128;
  /** The light that soft shadows have kept from that shader. */
  shadowed: v128;
  layer: Layer;
  /** A bit for each of its layers that is in use. */
  layers: i32;
  /** The share of the sample that gets past all the see-through surfaces so far. */
  through: f32;
  waiting: i32;
  seed: u32;
  index: u32;
  /** Where its result goes. */
  target: usize;
  /** How many rays its shaders have sent, and the product of that number for each path that led to it. */
  sent: i32;
  cost: i32;
  nesting: i32;
  /** The most that it counts for in its sample, if a shader sent it. */
  importance: f32;
  /** The distance to the first thing that it met. */
  firstDistance: f32;
  /** It has stopped at a shader. */
  isParked: bool;
  /** What its ray meets has been found already, along with others. */
  isFound: bool;

  /** @inline */
  get point(): Point {
    return changetype<Point>(changetype<usize>(this) + POINT_AT);
  }

  /** @inline */
  get leg(): Leg {
    return changetype<Leg>(changetype<usize>(this) + LEGS_AT);
  }

  /** @inline */
  layerAt(index: i32): Layer {
    return elementOf<Layer>(changetype<usize>(this) + LAYERS_AT, index);
  }

  /** Four numbers for one purpose, of up to three, at the surface that it has come to. @inline */
  random(purpose: u32): v128 {
    return sample4(this.seed, this.index, u32(this.leg.depth) * 3 + purpose + 1);
  }

  /** Sends all light from now on to a layer, which a share of the sample sees. @inline */
  open(index: i32, share: f32, distance: f32): void {
    const layer = this.layerAt(index);
    layer.clean = all4(0);
    layer.lost = all4(0);
    layer.bounced = all4(0);
    layer.albedo = f32x4(0, 0, 0, share);
    layer.normal = f32x4(0, 0, 0, distance);
    this.layer = layer;
    this.layers |= 1 << index;
  }

  /** A copy of the present leg, to be changed, and followed later. There must be room for it. @inline */
  branch(): Leg {
    const leg = changetype<usize>(this.leg);
    const copy = leg + usize(++this.waiting) * LEG_BYTES;
    copyLeg(copy, leg);
    return changetype<Leg>(copy);
  }

  /** Takes up the leg that was last left waiting. @inline */
  resume(): void {
    const leg = changetype<usize>(this.leg);
    copyLeg(leg, leg + usize(this.waiting--) * LEG_BYTES);
  }

  /** Light that comes along the present leg, and has no grain of its own. @inline */
  add(light: v128): void {
    if (this.leg.reach > Reach.Clear) this.addGrainy(times(light, this.leg.litShare));
    else this.layer.clean = mad4(light, this.leg.weight, this.layer.clean);
  }

  /** The same, for the light of the surroundings. @inline */
  addAmbient(light: v128): void {
    if (this.leg.reach > Reach.Clear) this.addGrainy(times(light, this.leg.ambientShare));
    else this.add(light);
  }

  /** What has bounced is held below a ceiling, as a lone bright sample would be a speck that nothing averages out. */
  addGrainy(light: v128): void {
    const weighted = mul4(light, this.leg.weight);
    const ceiling: f32 = this.leg.reach > Reach.Clear ? 8 / shot.gain : Infinity;
    this.layer.bounced = add4(this.layer.bounced, times(weighted, lesser(1, ceiling / largest(f32x4.abs(weighted)))));
  }
}

/** @inline */
function copyLeg(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
  v128.store(to, v128.load(from, 48), 48);
  v128.store(to, v128.load(from, 64), 64);
  v128.store(to, v128.load(from, 80), 80);
}
