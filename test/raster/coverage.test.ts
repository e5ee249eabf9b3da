import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Vec3 } from '../../src/math/vec3.ts';
import {
  area,
  at,
  BLACK,
  cameraAt,
  channel,
  draw,
  floor,
  frameOf,
  GREEN,
  mesh,
  placed,
  plain,
  RED,
  rectangle,
  SPHERE,
  WHITE,
} from './frames.ts';

/** A grid of triangles, wound either way, whose inner corners are moved by `offsets`. */
function sheet(steps: number, offsets: readonly number[], place: (u: number, v: number) => Vec3) {
  const corners: Vec3[] = [];
  const indices: number[] = [];
  for (let i = 0; i < (steps + 1) ** 2; i++) {
    const [column, row] = [i % (steps + 1), Math.floor(i / (steps + 1))];
    const offset = (k: number) => offsets[(2 * i + k) % offsets.length];
    corners.push(place((column + offset(0)) / steps, (row + offset(1)) / steps));
    if (column === steps || row === steps) continue;
    const [a, b, c, d] = [i, i + 1, i + steps + 2, i + steps + 1];
    indices.push(...(offset(0) > 0 ? [a, b, c, a, d, c] : [b, a, d, b, c, d]));
  }
  return mesh(corners, indices);
}

// Multiples of an eighth put many edges and corners exactly on samples.
const offset = fc.oneof(fc.double({ min: -0.2, max: 0.2, noNaN: true }), fc.constantFrom(-0.125, 0, 0.125));
const offsets = fc.array(offset, { minLength: 1, maxLength: 37 });
/** With a second see-through thing behind, every fragment goes through the stacks, where a doubled one would show. */
const BACKING = plain(rectangle(-1e4, -1e4, 1e4, 1e4, -99), BLACK, { opacity: 0.5 });
const shades = (frame: Parameters<typeof draw>[0]) => [...new Set(channel(draw(frame), 0))];

test('triangles that share edges leave no cracks and blend no sample twice', () => {
  const property = fc.property(fc.constantFrom(1, 2, 5, 16, 50, 160), offsets, (steps, moves) => {
    const grid = sheet(steps, moves, (u, v) => [320 * u - 80, 320 * v - 80, 9 * u * v]);
    expect(shades(frameOf([plain(grid, WHITE)]))).toEqual([255]);
    expect(shades(frameOf([plain(grid, WHITE, { opacity: 0.4 }), BACKING]))).toEqual([102]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('nor do those that are clipped behind the eye and far outside the picture', () => {
  const sizes = fc.constantFrom(30, 1e3, 1e6);
  const property = fc.property(fc.integer({ min: 2, max: 9 }), offsets, sizes, (steps, moves, size) => {
    const ground = sheet(steps, moves, (u, v) => [size * (u - 0.5), 0.1 * u * v, size * (v - 0.5)]);
    const view = { camera: cameraAt([0.3, 1, 1.2]) };
    expect(shades(frameOf([plain(ground, WHITE)], view))).toEqual([255]);
    expect(shades(frameOf([plain(ground, WHITE, { opacity: 0.4 }), BACKING], view))).toEqual([102]);
  });
  fc.assert(property, { seed: 2, numRuns: 60 });
});

test('a pixel has four samples, and a draft one', () => {
  const frame = frameOf([plain(rectangle(10.25, 10, 20.75, 20), WHITE)]);
  expect([9, 10, 11, 20, 21].map((x) => at(draw(frame), x, 15)[0])).toEqual([0, 191, 255, 191, 0]);
  expect([9, 10, 11, 20, 21].map((x) => at(draw(frame, { quality: 'draft' }), x, 15)[0])).toEqual([
    0, 255, 255, 255, 0,
  ]);
});

test('a sphere in perspective has the outline that its tangent cone gives', () => {
  const picture = draw(frameOf([plain(SPHERE, WHITE)], { camera: cameraAt([0, 0, 4]) }));
  const radius = (128 / 0.7) * Math.tan(Math.asin(1 / 4));
  expect(area(picture) / (Math.PI * radius ** 2)).toBeCloseTo(0.997, 2);
});

test('a floor that passes under the camera reaches the horizon', () => {
  const picture = draw(frameOf([plain(floor(1e9), WHITE)], { camera: cameraAt([0, 1, 0], [0, 1, -5]) }));
  expect(area(picture)).toBeCloseTo(160 * 64, -1);
});

test('a closed shape is seen from inside, and in a mirror', () => {
  const camera = cameraAt([0, 0, 4]);
  expect(shades(frameOf([plain(SPHERE, WHITE, {}, placed([0, 0, 0], 9))], { camera }))).toEqual([255]);
  const inner = plain(SPHERE, RED, {}, placed([0, 0, 0], 0.5));
  const mirrored = plain(SPHERE, GREEN, {}, placed([0, 0, 0], -1));
  expect(area(draw(frameOf([inner, mirrored], { camera })))).toBe(0);
});
