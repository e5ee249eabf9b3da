// Tiles are kept from one picture to the next. Whatever changes, the bytes must be those of a picture drawn alone.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as mat from '../../src/math/mat4.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import * as vec from '../../src/math/vec3.ts';
import type { Exposure } from '../../src/render/raster/exposure.ts';
import { Rasteriser, type RasterOptions } from '../../src/render/raster/rasteriser.ts';
import type { Frame, Item, Light } from '../../src/scene/frame.ts';
import {
  BLUE,
  cameraAt,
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

const THINGS: Item[] = [
  lit(SPHERE, { color: RED }, placed([-2, 1, 0], 0.6)),
  lit(SPHERE, { color: GREEN }, placed([2, 2.5, -1], 0.2)),
  // Only its shadow is in the picture.
  lit(SPHERE, {}, placed([7, 9, 5], 0.4)),
  lit(SPHERE, { color: BLUE, opacity: 0.5 }, placed([1, 1, 1], 0.5)),
  lit(rectangle(-1, 0, 0, 1, -2), { color: RED, layer: 1 }),
  plain(lines([-3, 0, 2], [-2, 1, 2]), WHITE, { width: 3 }),
  plain(points([3, 0, 2]), BLUE, { width: 9 }),
  plain(outline([0, 0, 30, 5, 10, 40]), WHITE, {}, { billboard: { anchor: [0, 3, 0], units: 'pixels' } }),
].map((item, index) => ({ ...item, id: `thing ${index}` }));

const FLOOR = lit(floor(9));
const SUN: Light = { kind: 'sun', direction: vec.normalize([1, 2, 1]), radiance: [2, 2, 2], shadows: true };
const LAMP: Light = { kind: 'lamp', position: [-1, 3, 1], radiance: [9, 8, 7], shadows: true };
const AMBIENT: Light = { kind: 'ambient', radiance: [0.4, 0.4, 0.4] };
const CAMERA = cameraAt([0, 5, 9], [0, 1, 0]);

const sceneOf = (things: readonly Item[], lights: Light[] = [SUN, LAMP, AMBIENT]): Frame =>
  frameOf([FLOOR, ...things], { camera: CAMERA, lights }, { size: [448, 256] });

const moved = (item: Item, by: Vec3): Item => ({ ...item, matrix: mat.multiply(mat.translation(by), item.matrix) });

const CHANGES: ((item: Item, amount: number) => Item)[] = [
  (item, amount) => moved(item, [amount, 0, 0]),
  (item, amount) => moved(item, [0, amount / 20, amount / 20]),
  (item) => ({ ...item, material: { ...item.material, color: [0.3, item.material.color[0], 0.6] } }),
  (item, amount) => ({ ...item, material: { ...item.material, opacity: amount > 0 ? 1 : amount < -0.5 ? 0 : 0.4 } }),
  (item) => ({ ...item, material: { ...item.material, shadows: !item.material.shadows } }),
  (item, amount) => ({ ...item, material: { ...item.material, layer: Math.round(2 * amount) } }),
];

const keeper = await Rasteriser.create();

function expectAsAlone(subject: Frame | Exposure, options: RasterOptions = {}): void {
  const frame = (index: number): Frame => {
    const own = 'count' in subject ? subject.frame(index) : subject;
    // A background that differs, though by less than a byte shows, has every tile drawn.
    return { ...own, background: { color: [1e-9 * ++count, 0, 0], opacity: 1 } };
  };
  const alone = rasteriser.drawYuv({ count: 'count' in subject ? subject.count : 1, frame }, options);
  expect(Buffer.compare(keeper.drawYuv(subject, options), alone)).toBe(0);
}
let count = 0;

test.each<RasterOptions>([{}, { quality: 'draft' }, { ambientOcclusion: true }, { rows: [64, 192] }])(
  'a picture is the same after any others, with %j',
  (options) => {
    const step = fc.tuple(fc.nat(THINGS.length - 1), fc.nat(CHANGES.length - 1), fc.integer({ min: -10, max: 10 }));
    const things = [...THINGS];
    for (const [which, change, tenths] of fc.sample(step, { seed: 5, numRuns: 50 })) {
      things[which] = CHANGES[change](things[which], tenths / 10);
      expectAsAlone(sceneOf(things), options);
    }
  },
);

test('so it is when lights come, go and move', () => {
  for (const lights of [[SUN], [SUN, LAMP], [{ ...LAMP, position: vec.ONE }], [{ ...SUN, shadows: false }], [AMBIENT]])
    for (let again = 0; again < 3; again++) expectAsAlone(sceneOf(THINGS, lights));
});

test('and with motion blur', () => {
  for (const [start, pictures] of [3, 4, 1, 3, 3].entries()) {
    const frame = (index: number): Frame =>
      sceneOf(THINGS.map((item, i) => (i === start % 2 ? moved(item, [(start + index) / 5, 0, 0]) : item)));
    expectAsAlone({ count: pictures, frame });
  }
});

test('only the tiles that a change can reach are drawn', () => {
  const frames = [0, 0.01, 0.02].map((x) => sceneOf([moved(THINGS[0], [x, 0, 0]), ...THINGS.slice(1)], [SUN]));
  keeper.drawRgba(frames[0]);
  keeper.drawRgba(frames[1]).fill(0);
  const drawn = keeper.drawRgba(frames[2]).filter((alpha, at) => at % 4 === 3 && alpha > 0).length / (448 * 256);
  expect(drawn).toBeGreaterThan(0);
  expect(drawn).toBeLessThan(0.4);
});
