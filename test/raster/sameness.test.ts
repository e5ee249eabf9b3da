// Pixels depend on the Frame and the options, and on nothing else.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeInstance } from '../../src/geometry/extent.ts';
import * as mat from '../../src/math/mat4.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import * as vec from '../../src/math/vec3.ts';
import { BAND_ALIGNMENT, Rasteriser } from '../../src/render/raster/rasteriser.ts';
import type { Item, Light } from '../../src/scene/frame.ts';
import { difference } from '../support/pictures.ts';
import {
  BLUE,
  cameraAt,
  draw,
  floor,
  frameOf,
  GREEN,
  lines,
  lit,
  outline,
  placed,
  plain,
  points,
  RED,
  rasteriser,
  rectangle,
  SPHERE,
  WHITE,
} from './frames.ts';

const SIZE = [200, 150] as const;
const balls: Item[] = Array.from({ length: 30 }, (_, i) =>
  lit(SPHERE, { color: GREEN }, placed([2 * Math.sin(i), 0.3 + i / 20, 2 * Math.cos(2 * i)], 0.15)),
);

function instancesOf(items: readonly Item[]) {
  const matrices = new Float64Array(12 * items.length);
  for (const [i, { matrix }] of items.entries()) writeInstance(matrices, i, matrix);
  return { count: items.length, matrices };
}

const ITEMS: Item[] = [
  lit(floor(50)),
  lit(SPHERE, { color: RED, metalness: 0.5 }, placed([0, 1, 0], 1)),
  lit(SPHERE, { color: BLUE, opacity: 0.5 }, placed([1, 1, 0.5], 0.8)),
  lit(SPHERE, { color: GREEN }, { instances: instancesOf(balls) }),
  // Exact ties: the same place in two colours, opaque and not.
  lit(rectangle(-3, 0, -2, 1), { color: RED }),
  lit(rectangle(-3, 0, -2, 1), { color: BLUE }),
  lit(rectangle(-3, 1, -2, 2), { color: RED, opacity: 0.5 }),
  lit(rectangle(-3, 1, -2, 2, 0, { faceColors: Float32Array.of(1, 0, 0, 0.5, 0, 0) }), { color: RED, opacity: 0.5 }),
  plain(lines([-3, 0, 2], [3, 2, -1], [0, 1, 30]), WHITE, { width: 3, dash: [6, 5] }),
  plain(points([0, 2, 0], [1, 0, 2]), BLUE, { width: 9 }),
  plain(points([0, 2, 0]), RED, { width: 9, opacity: 0.5 }),
  plain(outline([0, 0, 30, 5, 10, 70]), WHITE, {}, { billboard: { anchor: [-1, 0.5, 1.5], units: 'pixels' } }),
];

const LIGHTS: Light[] = [
  { kind: 'sun', direction: vec.normalize([1, 2, 1]), radiance: [2, 2, 2], shadows: true },
  { kind: 'lamp', position: [-2, 3, 2], radiance: [9, 8, 7], shadows: true },
  { kind: 'ambient', radiance: [0.4, 0.4, 0.4] },
];

const busy = (items = ITEMS, lights = LIGHTS) =>
  frameOf(items, { camera: cameraAt([1, 3, 6], [0, 1, 0]), lights }, { size: SIZE });
const shuffled = <T>(list: T[]) => fc.shuffledSubarray(list, { minLength: list.length });

test('the order of items and lights changes nothing', () => {
  const { pixels } = draw(busy());
  const property = fc.property(shuffled(ITEMS), shuffled(LIGHTS), (items, lights) => {
    expect(difference(draw(busy(items, lights)).pixels, pixels).most).toBe(0);
  });
  fc.assert(property, { seed: 3, numRuns: 12 });
});

test.each(['standard', 'draft'] as const)('bands in %s quality make up the whole picture', (quality) => {
  const bands = [0, 1, 2].flatMap((band) => {
    const rows = [band * BAND_ALIGNMENT, Math.min(SIZE[1], (band + 1) * BAND_ALIGNMENT)] as const;
    return [...rasteriser.drawRgba(busy(), { rows, quality })];
  });
  expect(difference(bands, draw(busy(), { quality }).pixels).most).toBe(0);
});

test('what was drawn before changes nothing', async () => {
  const fresh = (await Rasteriser.create()).drawRgba(busy());
  draw(busy(ITEMS.slice(3)), { size: [333, 222], quality: 'draft' });
  draw(busy(), { style: 'wire' });
  expect(difference(draw(busy()).pixels, fresh).most).toBe(0);
});

test('instances look like the same things drawn one by one', () => {
  const together = draw(busy([ITEMS[0], ITEMS[3]]));
  expect(difference(together.pixels, draw(busy([ITEMS[0], ...balls])).pixels).mean).toBeLessThan(0.1);
});

test.each([
  [1e-10, 0],
  [1e12, 0],
  [1e6, 1e12],
  [1, 1e7],
])('the scene looks the same at a scale of %d, %d from the origin', (scale, offset) => {
  const map = mat.compose({ position: [offset, -offset, offset], scale: [scale, scale, scale] });
  const move = (point: Vec3) => mat.transformPoint(map, point);
  const things = [...ITEMS.slice(0, 4), ...ITEMS.slice(8, 10)];
  const lights = LIGHTS.map((light) =>
    light.kind === 'lamp'
      ? { ...light, position: move(light.position), radiance: vec.scale(light.radiance, scale ** 2) }
      : light,
  );
  const items = things.map((item) => ({ ...item, matrix: mat.multiply(map, item.matrix) }));
  const moved = frameOf(items, { camera: cameraAt(move([1, 3, 6]), move([0, 1, 0])), lights }, { size: SIZE });
  expect(difference(draw(moved).pixels, draw(busy(things)).pixels).mean).toBeLessThan(0.3);
});

test('a speck before the camera and a planet behind it each keep their own depths', () => {
  const pair = (distance: number, x: number) => [
    plain(SPHERE, GREEN, {}, placed([x * distance, 0, -distance], 0.1 * distance)),
    plain(SPHERE, RED, {}, placed([x * distance, 0, -distance], 0.099 * distance)),
  ];
  const camera = cameraAt([0, 0, 0], [0, 0, -1]);
  const extreme = draw(frameOf([...pair(1e-6, -0.2), ...pair(1e12, 0.2)], { camera }));
  expect(
    difference(extreme.pixels, draw(frameOf([...pair(1, -0.2), ...pair(1, 0.2)], { camera })).pixels).mean,
  ).toBeLessThan(0.01);
});

test('memory does not grow with meshes that are new in each frame', async () => {
  const own = await Rasteriser.create();
  const drawSome = (count: number) => {
    for (let i = 0; i < count; i++) {
      const positions = new Float64Array(30_000 + 3 * (i % 97));
      positions.set(rectangle(0, 0, 9, 9 + i).positions);
      own.drawYuv(frameOf([plain({ ...rectangle(0, 0, 1, 1), positions }, RED)]));
    }
    return own.memory;
  };
  expect(drawSome(100)).toBe(drawSome(900));
});

test('running out of memory is a clear error, and the next frame is drawn', async () => {
  const own = await Rasteriser.create();
  const instances = { count: 12e6, matrices: { byteLength: 96 * 12e6 } as Float64Array };
  expect(() => own.drawRgba(frameOf([lit(rectangle(0, 0, 1, 1), {}, { instances })]))).toThrow(
    /needs more than the 2 GB/,
  );
  expect(difference(own.drawRgba(busy()), draw(busy()).pixels).most).toBe(0);
});

test('sizes and bands that cannot be drawn are refused', () => {
  expect(() => draw(busy(), { size: [16385, 10] })).toThrow(/from 1 to 16384/);
  expect(() => rasteriser.drawYuv(busy(), { size: [101, 100] })).toThrow(/even size/);
  expect(() => draw(busy(), { rows: [10, 64] })).toThrow(/not a band/);
});
