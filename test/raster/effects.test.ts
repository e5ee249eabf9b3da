// Motion blur, ambient occlusion, environments and tinted shadows, against their closed forms.
import { describe, expect, test } from 'vitest';
import { srgbToLinear } from '../../src/math/color.ts';
import * as mat from '../../src/math/mat4.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import * as vec from '../../src/math/vec3.ts';
import { exposureOf } from '../../src/render/raster/exposure.ts';
import type { RasterOptions } from '../../src/render/raster/rasteriser.ts';
import type { Frame, Image, Item, Light, Size } from '../../src/scene/frame.ts';
import { Projection } from '../../src/scene/projection.ts';
import type { Programs } from '../../src/scene/shaders.ts';
import { ENGINE } from '../../src/shading/engine.ts';
import { bound } from '../shading/support.ts';
import { difference, pixelAt } from '../support/pictures.ts';
import {
  at,
  CLEAR,
  cameraAt,
  draw,
  floor,
  frameOf,
  lit,
  placed,
  plain,
  quad,
  rasteriser,
  rectangle,
  SIZE,
  SPHERE,
  toByte,
  WHITE,
} from './frames.ts';

const GREY: Vec3 = [0.5, 0.5, 0.5];
const PAINT = { color: GREY, roughness: 1 };
const AMBIENT: Light = { kind: 'ambient', radiance: [Math.PI, Math.PI, Math.PI] };

/** The linear light at the pixel where a point of the world is seen. */
function lightAt(picture: Image, { views: [{ camera }] }: Frame, point: Vec3): number[] {
  const [x, y] = new Projection(camera, [picture.width, picture.height]).project(point);
  return [...pixelAt(picture, Math.floor(x), Math.floor(y))].slice(0, 3).map((byte) => srgbToLinear(byte / 255));
}

describe('motion blur', () => {
  const SQUARE = rectangle(20, 40, 40, 90);
  const moving = (t: number): Item => plain(SQUARE, WHITE, {}, { matrix: mat.translation([50 * t, 0, 0]) });
  const exposed = (frameAt: (t: number) => Frame, options: RasterOptions = {}): Image => {
    const pixels = rasteriser.drawRgba(exposureOf(frameAt, [0, 1], {}), options).slice();
    return { width: SIZE[0], height: pixels.length / 4 / SIZE[0], pixels };
  };
  /** The share of the time for which the square covers x. */
  const covered = (x: number): number => Math.max(0, Math.min(x - 20, 20, 90 - x)) / 50;

  test('a streak is a trapezium in linear light', () => {
    const picture = exposed((t) => frameOf([moving(t)]));
    for (let x = 0.5; x < 160; x++)
      expect(Math.abs(srgbToLinear(at(picture, x, 64)[0] / 255) - covered(x))).toBeLessThan(0.02);
  });

  test('over nothing, the streak is in the alpha and the colour stays whole', () => {
    const picture = exposed((t) => frameOf([moving(t)], {}, CLEAR));
    for (const x of [30.5, 55.5, 80.5]) {
      expect(at(picture, x, 64).slice(0, 3)).toEqual([255, 255, 255]);
      expect(Math.abs(at(picture, x, 64)[3] / 255 - covered(x))).toBeLessThan(0.015);
    }
  });

  test('what is still keeps its bytes, and a band has the pixels of the whole', () => {
    const still = lit(SPHERE, PAINT, { id: 'still', ...placed([130, 64, 0], 20) });
    const frameAt = (t: number): Frame => frameOf([moving(t), still], { lights: [AMBIENT] });
    const [whole, sharp] = [exposed(frameAt), draw(frameAt(0))];
    for (let x = 100; x < 160; x++) expect(at(whole, x, 60)).toEqual(at(sharp, x, 60));
    expect(exposed(frameAt, { rows: [64, 128] }).pixels).toEqual(whole.pixels.subarray(4 * 160 * 64));
  });

  test('a still frame is drawn once, and a wheel that turns once in the time is not taken for still', () => {
    const still = frameOf([moving(0)]);
    expect(exposureOf(() => still, [0, 1], {})).toBe(still);
    const round = (t: number): Frame => frameOf([moving(Math.sin(2 * Math.PI * t) ** 2)]);
    expect(exposureOf(round, [0, 1], {})).toHaveProperty('count');
  });
});

describe('ambient occlusion', () => {
  const size: Size = [480, 384];
  const openness = (frame: Frame, points: readonly Vec3[]): number[] => {
    const [open, occluded] = [false, true].map((ambientOcclusion) => draw(frame, { size, ambientOcclusion }));
    return points.map((point) => lightAt(occluded, frame, point)[0] / lightAt(open, frame, point)[0]);
  };
  const corner = (unit: number): Frame => {
    const wall = quad([
      [-9, 0, 0],
      [9, 0, 0],
      [9, 9, 0],
      [-9, 9, 0],
    ]);
    const items = [floor(9), wall].map((shape) => lit(shape, PAINT, placed([0, 0, 0], unit)));
    return frameOf(items, { camera: cameraAt([0, 4 * unit, 4 * unit]), lights: [AMBIENT] });
  };

  test.each([1e-9, 1, 1e9])('a wall hides half of the sky at its foot, and none far off, in units of %d', (unit) => {
    const places = [0.015, 0.3, 2].map((z): Vec3 => [0, 0, z * unit]);
    const [foot, near, far] = openness(corner(unit), places);
    expect(Math.abs(foot - 0.5)).toBeLessThan(0.1);
    expect(near).toBeGreaterThan(foot);
    expect(far).toBe(1);
  });

  test('a floor or a ball alone hides nothing from itself', () => {
    for (const shape of [floor(50), SPHERE]) {
      const frame = frameOf([lit(shape, PAINT)], { camera: cameraAt([0, 1, 4]), lights: [AMBIENT] });
      const [open, occluded] = [false, true].map((ambientOcclusion) => draw(frame, { size, ambientOcclusion }).pixels);
      expect(difference(open, occluded).mean).toBeLessThan(0.2);
    }
  });

  test('a band has the pixels of the whole', () => {
    const options = { size, ambientOcclusion: true };
    const band = rasteriser.drawRgba(corner(1), { ...options, rows: [192, 256] }).slice();
    expect(Buffer.compare(band, draw(corner(1), options).pixels.subarray(4 * 480 * 192, 4 * 480 * 256))).toBe(0);
  });
});

describe('an environment', () => {
  /** A grey panorama, whose radiance is a function of direction. */
  function environment(radiance: (way: Vec3) => number, backdrop = false): Light {
    const [width, height] = [128, 64];
    const pixels = new Float32Array(3 * width * height);
    let [sum, area] = [0, 0];
    for (let pixel = 0; pixel < width * height; pixel++) {
      const around = 2 * Math.PI * (((pixel % width) + 0.5) / width - 0.5);
      const down = (Math.PI * (Math.floor(pixel / width) + 0.5)) / height;
      const value = radiance([Math.sin(down) * Math.cos(around), Math.cos(down), Math.sin(down) * Math.sin(around)]);
      pixels.fill(value, 3 * pixel, 3 * pixel + 3);
      [sum, area] = [sum + value * Math.sin(down), area + Math.sin(down)];
    }
    const mean = vec.scale(vec.ONE, sum / area);
    const map = { width, height, pixels, mean };
    return { kind: 'ambient', radiance: vec.scale(mean, Math.PI), environment: { map, axes: mat.IDENTITY, backdrop } };
  }
  const ball = (light: Light, material: object): Image =>
    draw(frameOf([lit(SPHERE, material, placed([80, 64, 0], 60))], { lights: [light] }));
  const SLOPE: Vec3 = [0.3, 0.2, 0.1];
  const graded = (way: Vec3): number => 0.5 + vec.dot(way, SLOPE);
  const NORMALS = [-0.6, 0, 0.6].flatMap((x) => [-0.5, 0, 0.5].map((y): Vec3 => [x, y, Math.sqrt(1 - x * x - y * y)]));
  const seen = (picture: Image, [x, y]: Vec3): number => at(picture, 80 + 60 * x, 64 + 60 * y)[0];

  test.each([0, 1])('that is even lights as ambient light does, at metalness %d', (metalness) => {
    const material = { color: GREY, roughness: 0.4, metalness };
    const even = environment(() => 1);
    expect(difference(ball(even, material).pixels, ball(AMBIENT, material).pixels).most).toBeLessThanOrEqual(1);
  });

  test('gives paint two thirds of its gradient', () => {
    const picture = ball(environment(graded), { color: WHITE, roughness: 1 });
    for (const normal of NORMALS)
      expect(Math.abs(seen(picture, normal) - toByte(0.5 + (2 / 3) * vec.dot(normal, SLOPE)))).toBeLessThan(3);
  });

  test('is seen in a mirror, along the reflected ray', () => {
    const picture = ball(environment(graded), { color: WHITE, roughness: 0, metalness: 1 });
    for (const normal of NORMALS) {
      const reflected = vec.sub(vec.scale(normal, 2 * normal[2]), vec.Z);
      expect(Math.abs(seen(picture, normal) - toByte(graded(reflected)))).toBeLessThan(3);
    }
  });

  test('is the background, if it is asked to be', () => {
    const frame = frameOf([], { camera: cameraAt([0, 0, 0], [1, 0.3, -1]), lights: [environment(graded, true)] });
    const picture = draw(frame);
    for (const point of [vec.X, vec.Y, vec.ZERO].map((step) => vec.add([4, 1, -4], step)))
      expect(lightAt(picture, frame, point)[0]).toBeCloseTo(graded(vec.normalize(point)), 1.7);
  });

  test('has a sun, whose shadow is left with the light of the sky', () => {
    const toSun = vec.normalize([1, 1, 0]);
    const lights = [environment((way) => (vec.dot(way, toSun) > Math.cos(0.08) ? 100 : 0.2))];
    const items = [lit(floor(9), PAINT), lit(SPHERE, PAINT, placed([2, 2, 0], 0.7))];
    const frame = frameOf(items, { camera: cameraAt([0, 6, 6]), lights });
    const picture = draw(frame);
    const sunlight = (100 * 2 * Math.PI * (1 - Math.cos(0.08)) * toSun[1]) / Math.PI;
    expect(lightAt(picture, frame, [0, 0, 0])[0]).toBeCloseTo(0.5 * 0.2, 1.7);
    expect(lightAt(picture, frame, [-2, 0, 1])[0]).toBeCloseTo(0.5 * (0.2 + sunlight), 1);
  });
});

describe('a see-through thing', () => {
  const lights: Light[] = [{ kind: 'sun', direction: vec.normalize([1, 1, 0]), radiance: [8, 8, 8], shadows: true }];
  const pane = (height: number, color: Vec3, opacity: number): Item =>
    lit(floor(0.7), { color, opacity }, placed([height, height, 0], 1));
  const shares = (panes: readonly Item[], programs?: Programs): number[] => {
    const view = { camera: cameraAt([0, 6, 6]), lights, shading: programs && ENGINE };
    const frames = [panes, []].map((more) => frameOf([lit(floor(9), { ...PAINT, programs }), ...more], view));
    const [shaded, bare] = frames.map((frame) => lightAt(draw(frame), frame, vec.ZERO));
    return shaded.map((value, channel) => value / bare[channel]);
  };
  /** What gets past it is dyed as far as it is opaque. */
  const through = (color: number, opacity: number): number => (1 - opacity) * (1 + (color - 1) * opacity);

  test.each([0.1, 0.5, 0.9])('of opacity %d tints its shadow', (opacity) => {
    const color: Vec3 = [1, 0.4, 0];
    for (const [channel, share] of shares([pane(2, color, opacity)]).entries())
      expect(share).toBeCloseTo(through(color[channel], opacity), 1.6);
  });

  test('tints a surface that has a shader too', () => {
    const surface = bound('surface paint() { Ci = 0.2 * diffuse(faceforward(normalize(N), I)); }');
    const color: Vec3 = [1, 0.4, 0];
    for (const [channel, share] of shares([pane(2, color, 0.5)], { surface }).entries())
      expect(share).toBeCloseTo(through(color[channel], 0.5), 1.6);
  });

  test('multiplies its tint with others, and adds no light behind what is opaque', () => {
    const [red, green, blue] = shares([2, 3, 4].map((height) => pane(height, [1, 0.5, height / 4], 0.3)));
    expect(red).toBeCloseTo(0.7 ** 3, 1.6);
    expect(green).toBeCloseTo(through(0.5, 0.3) ** 3, 1.6);
    expect(blue).toBeCloseTo(through(0.5, 0.3) * through(0.75, 0.3) * 0.7, 1.6);
    expect(shares([pane(2, WHITE, 0.3), pane(3, WHITE, 1)])).toEqual([0, 0, 0]);
  });

  test('does not shade what is between it and the light', () => {
    expect(shares([pane(-2, [1, 0, 0], 0.5)])).toEqual([1, 1, 1]);
  });
});
