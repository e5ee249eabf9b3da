// What Frames made from RIB files ask for.
import { expect, test } from 'vitest';
import * as mat from '../../src/math/mat4.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import * as vec from '../../src/math/vec3.ts';
import type { Camera, Light, Reflectance } from '../../src/scene/frame.ts';
import { difference } from '../support/pictures.ts';
import {
  area,
  at,
  BLACK,
  BLUE,
  cameraAt,
  draw,
  flatCamera,
  floor,
  frameOf,
  lines,
  lit,
  outline,
  placed,
  plain,
  points,
  RED,
  rectangle,
  SPHERE,
  WHITE,
} from './frames.ts';

const WALL = rectangle(0, 0, 160, 128);
const LINEAR: Camera = { ...flatCamera(), exposure: { gain: 1, gamma: 1 } };
const PLASTIC: Reflectance = {
  ambient: 0.5,
  diffuse: 0.6,
  facing: 0.1,
  specular: [0.4, 0.4, 0.4],
  exponent: 300,
  tinted: false,
};
const white = (level: number): Vec3 => vec.scale(WHITE, Math.PI * level);

test.each([false, true])('a standard surface under a spot is as its formula says, tinted: %s', (tinted) => {
  const position: Vec3 = [70, 60, 90];
  const cone = { direction: [0, 0, -1], angle: 1.4, penumbra: 0, beam: 3 } as const;
  const lights: Light[] = [
    { kind: 'ambient', radiance: white(0.2) },
    { kind: 'spot', position, radiance: white(8100), shadows: false, ...cone },
  ];
  const picture = draw(
    frameOf([lit(WALL, { color: [0.7, 0, 0], reflectance: { ...PLASTIC, tinted } })], { camera: LINEAR, lights }),
  );
  for (let i = 0; i < 160 * 128; i += 7) {
    const [x, y] = [(i % 160) + 0.5, Math.floor(i / 160) + 0.5];
    const way = vec.sub(position, [x, y, 0]);
    const toLight = vec.normalize(way);
    const arriving = (8100 / vec.dot(way, way)) * toLight[2] ** 3;
    const highlight = 0.4 * (tinted ? 0.7 : 1) * arriving * vec.normalize(vec.add(toLight, vec.Z))[2] ** 300;
    expect(
      Math.abs(at(picture, x, y)[0] - 255 * (0.7 * (0.1 + 0.6 * arriving * toLight[2] + 0.1) + highlight)),
    ).toBeLessThan(1.5);
  }
});

test('exposure applies to surfaces, lines, points and outlines alike', () => {
  const camera = { ...flatCamera(), exposure: { gain: 2, gamma: 1.8 } };
  for (const geometry of [WALL, lines([0, 50, 0], [99, 50, 0]), points([50, 50, 0]), outline([0, 0, 200, 0, 0, 200])]) {
    expect(at(draw(frameOf([plain(geometry, [0.1, 0, 0.7], { width: 9 })], { camera })), 50, 50)).toEqual([
      104, 0, 255, 255,
    ]);
  }
});

test.each(['perspective', 'orthographic'] as const)('haze and clipping go by distance, in %s', (projection) => {
  const camera = { ...cameraAt([0, 0, 5], [0, 0, 0], { projection }), exposure: LINEAR.exposure };
  const wall = rectangle(-9, -9, 9, 9, -3);
  const hazy = (haze: Parameters<typeof plain>[2]) =>
    at(draw(frameOf([plain(wall, WHITE, haze)], { camera })), 80, 64)[0];
  expect(hazy({ haze: { kind: 'fog', color: BLACK, distance: 8 } })).toBe(Math.round(255 / Math.E));
  expect(hazy({ haze: { kind: 'depthcue', color: BLACK, near: 6, far: 16 } })).toBe(204);

  const things = [plain(SPHERE, BLUE), plain(wall, RED), plain(points([0, 0, 2]), WHITE, { width: 9 })];
  const clipped = (near: number, far: number) => draw(frameOf(things, { camera: { ...camera, clip: [near, far] } }));
  expect(at(clipped(1e-10, 1e38), 80, 64)).toEqual([255, 255, 255, 255]);
  expect(at(clipped(5, 7), 80, 64)).toEqual([0, 0, 255, 255]);
  expect(area(clipped(5, 7))).toBe(0);
  expect(area(clipped(7, 9))).toBe(160 * 128);
});

test('a mirrored camera sees the mirrored picture, shadows and all', () => {
  const camera = cameraAt([0, 5, 6]);
  const lights: Light[] = [{ kind: 'sun', direction: vec.normalize([1, 2, 1]), radiance: white(0.8), shadows: true }];
  const items = [lit(floor(50)), lit(SPHERE, {}, placed([1, 1, 0], 1))];
  const picture = draw(frameOf(items, { camera, lights }));
  const mirrored = draw(
    frameOf(items, { lights, camera: { ...camera, matrix: mat.multiply(camera.matrix, mat.scaling([-1, 1, 1])) } }),
  );
  const rows = (pixel: (x: number, y: number) => number[]) =>
    Array.from({ length: 160 * 128 }, (_, i) => pixel(i % 160, Math.floor(i / 160))[0]);
  expect(
    difference(
      rows((x, y) => at(picture, x, y)),
      rows((x, y) => at(mirrored, 159 - x, y)),
    ).mean,
  ).toBeLessThan(0.3);
});

test('a stretched window narrows things', () => {
  const ball = plain(SPHERE, WHITE, {}, placed([80, 64, 0], 40));
  expect(
    area(draw(frameOf([ball], { camera: { ...flatCamera(), stretch: 2 } }))) / area(draw(frameOf([ball]))),
  ).toBeCloseTo(0.5, 2);
});

test('one-sided things have no backs, and lights keep to their channels', () => {
  expect(
    [WALL, rectangle(160, 0, 0, 128)].map(
      (wall) => at(draw(frameOf([plain(wall, WHITE, { oneSided: true })])), 9, 9)[0],
    ),
  ).toEqual([255, 0]);
  const lights: Light[] = [
    { kind: 'ambient', radiance: white(0.4), channel: 1 },
    { kind: 'sun', direction: vec.Z, radiance: white(1), shadows: false, channel: 2 },
  ];
  const reflectance = { ...PLASTIC, facing: 0, specular: BLACK };
  const shown = (unlitBy: number) =>
    at(draw(frameOf([lit(WALL, { reflectance, unlitBy })], { camera: LINEAR, lights })), 9, 9)[0];
  expect([0, 1, 2, 3].map(shown)).toEqual([204, 153, 51, 0]);
});
