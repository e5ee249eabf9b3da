import { describe, expect, test } from 'vitest';
import type { Mesh } from '../../src/geometry/geometry.ts';
import { meshOfSolid } from '../../src/geometry/solid.ts';
import * as mat from '../../src/math/mat4.ts';
import type { View } from '../../src/scene/frame.ts';
import { automaticLights } from '../../src/scene/frame-defaults.ts';
import { Projection } from '../../src/scene/projection.ts';
import { difference, pixelAt } from '../support/pictures.ts';
import {
  area,
  at,
  BLACK,
  BLUE,
  CLEAR,
  cameraAt,
  draw,
  frameOf,
  fromBytes,
  GREEN,
  lines,
  lit,
  outline,
  placed,
  plain,
  points,
  quad,
  RED,
  rasteriser,
  rectangle,
  SIZE,
  SPHERE,
  viewOf,
  WHITE,
} from './frames.ts';

const WALL = rectangle(-999, -999, 999, 999);

describe('opacity', () => {
  test('surfaces that cross are blended in the order of each pixel, in sRGB', () => {
    const leaning = quad([
      [0, 0, -40],
      [160, 0, 40],
      [160, 128, 40],
      [0, 128, -40],
    ]);
    const picture = draw(frameOf([plain(WALL, RED, { opacity: 0.6 }), plain(leaning, BLUE, { opacity: 0.6 })]));
    expect(at(picture, 79, 60)).toEqual([153, 0, 61, 255]);
    expect(at(picture, 80, 60)).toEqual([61, 0, 153, 255]);
  });

  test('and the line where they cross is smooth', () => {
    const leaning = quad([
      [1, 0, -40],
      [160, 0, 40],
      [160, 128, 40],
      [1, 128, -40],
    ]);
    const picture = draw(frameOf([plain(WALL, RED, { opacity: 0.6 }), plain(leaning, BLUE, { opacity: 0.6 })]));
    expect(at(picture, 80, 60)).toEqual([107, 0, 107, 255]);
  });

  test('a flat sheet that folds over itself looks the same with or without a line nearby', () => {
    const folded = plain({ ...rectangle(0, 0, 160, 128), indices: Uint32Array.of(0, 1, 2, 0, 1, 3) }, RED, {
      opacity: 0.4,
    });
    const picture = draw(frameOf([folded, plain(lines([5, 5, 0], [9, 5, 0]), WHITE)]));
    expect([at(picture, 60, 10)[0], at(picture, 70, 10)[0]]).toEqual([102, 102]);
  });

  test('a solid of many layers looks the same alone as it does in company', () => {
    const camera = cameraAt([0, 0.4, 4]);
    const shells = [1.3, 1.1, 0.9].map((size) =>
      meshOfSolid({ kind: 'solid', shape: 'sphere' }, 40).positions.map((x) => x * size),
    );
    const { indices } = meshOfSolid({ kind: 'solid', shape: 'sphere' }, 40);
    const onion: Mesh = {
      kind: 'mesh',
      positions: Float64Array.from(shells.flatMap((shell) => [...shell])),
      indices: Uint32Array.from(
        shells.flatMap((shell, i) => [...indices].map((index) => index + (i * shell.length) / 3)),
      ),
    };
    const items = [lit(onion, { opacity: 0.3 }), lit(SPHERE, { color: RED }, placed([0.8, 0, 0.8], 0.5))];
    const unseen = plain(rectangle(-99, -99, 99, 99, -9), BLACK, { opacity: 0.5 });
    const [alone, inCompany] = [items, [...items, unseen]].map((some) =>
      draw(frameOf(some, { camera, lights: automaticLights(camera.matrix) })),
    );
    expect(difference(alone.pixels, inCompany.pixels).mean).toBeLessThan(0.2);
    expect(difference(alone.pixels, inCompany.pixels).most).toBeLessThan(12);
  });

  test('nothing pops as a thing starts to fade', () => {
    const camera = cameraAt([0, 0, 4]);
    const [whole, fading] = [1, 0.99].map((opacity) =>
      draw(frameOf([lit(SPHERE, { opacity })], { camera, lights: automaticLights(camera.matrix) })),
    );
    expect(difference(whole.pixels, fading.pixels).mean).toBeLessThan(0.3);
  });

  test('over nothing, colours stay straight and alphas add up', () => {
    const color = fromBytes(200, 100, 50);
    const kinds = [
      rectangle(0, 0, 99, 99),
      outline([0, 0, 99, 0, 99, 99, 0, 99]),
      lines([0, 50, 0], [99, 50, 0]),
      points([50, 50, 0]),
    ];
    for (const geometry of kinds) {
      const faint = plain(geometry, color, { opacity: 0.2, width: 9 });
      expect(at(draw(frameOf([faint], {}, CLEAR)), 50, 50)).toEqual([200, 100, 50, 51]);
      expect(at(draw(frameOf([faint, { ...faint, matrix: mat.translation([0, 0, 9]) }], {}, CLEAR)), 50, 50)).toEqual([
        200, 100, 50, 92,
      ]);
    }
    expect(at(draw(frameOf([plain(rectangle(0, 0, 50.5, 99), color)], {}, CLEAR)), 50, 50)).toEqual([
      200, 100, 50, 128,
    ]);
  });

  test('each instance has its own colour and opacity', () => {
    const matrices = Float64Array.from([40, 120].flatMap((x) => [9, 0, 0, 0, 9, 0, 0, 0, 9, x, 64, 0]));
    const instances = {
      count: 2,
      matrices,
      colors: Float32Array.of(1, 0, 0, 0, 1, 0),
      opacities: Float32Array.of(1, 0.2),
    };
    const picture = draw(frameOf([plain(SPHERE, WHITE, {}, { instances })]));
    expect([at(picture, 40, 64), at(picture, 120, 64)]).toEqual([
      [255, 0, 0, 255],
      [0, 92, 0, 255],
    ]);
  });
});

describe('views', () => {
  const over = (view: Partial<View>) =>
    draw(
      frameOf(
        [],
        {},
        {
          views: [viewOf([plain(WALL, fromBytes(100, 100, 100))]), viewOf([plain(WALL, fromBytes(200, 50, 0))], view)],
        },
      ),
    );

  test('are clipped to their rectangles', () => {
    const picture = over({ rect: [0.25, 0.25, 0.25, 0.5] });
    expect([39, 40, 79, 80].map((x) => at(picture, x, 64)[0])).toEqual([100, 200, 200, 100]);
    expect(area(picture, 2)).toBeCloseTo(((160 * 128 - 40 * 64) * 100) / 255);
  });

  test('fade, add and keep to their channels', () => {
    expect(at(over({ opacity: 0.5 }), 9, 9)).toEqual([150, 75, 50, 255]);
    expect(at(over({ blend: 'add' }), 9, 9)).toEqual([255, 150, 100, 255]);
    expect(at(over({ channels: [false, true, true] }), 9, 9)).toEqual([100, 50, 0, 255]);
    expect(at(over({ items: [], background: { color: WHITE, opacity: 0.2 } }), 9, 9)).toEqual([131, 131, 131, 255]);
  });

  test.each(['perspective', 'orthographic'] as const)(
    'in %s put a point where Projection says, off axis too',
    (projection) => {
      const camera = cameraAt([1, 2, 5], [0, 0, 0], { projection, shift: [0.7, -0.4] });
      const picture = draw(frameOf([plain(points([0.5, 0.2, -2]), WHITE, { width: 3 })], { camera }));
      const [x, y] = new Projection(camera, SIZE).project([0.5, 0.2, -2]);
      expect(pixelAt(picture, Math.floor(x), Math.floor(y))[0]).toBe(255);
    },
  );

  test('an overlay is painted in order, from the centre, over everything', () => {
    const nearer = (z: number) => ({ matrix: mat.translation([0, 0, z]) });
    const overlay = [
      plain(lines([-50, 0, 0], [50, 0, 0]), RED, { width: 9 }),
      plain(rectangle(0, -20, 20, 20), GREEN, {}, nearer(0.1)),
    ];
    const picture = draw(frameOf([plain(SPHERE, BLUE, { onTop: true }, placed([80, 64, 0], 60))], {}, { overlay }));
    expect([at(picture, 70, 64), at(picture, 90, 64), at(picture, 70, 90)]).toEqual([
      [255, 0, 0, 255],
      [0, 255, 0, 255],
      [0, 0, 255, 255],
    ]);
  });
});

test('styles draw a mesh as its wires or its vertices, unless it has its own', () => {
  const square = rectangle(20, 20, 100, 100, 0, { edges: Uint32Array.of(0, 1, 1, 2, 2, 3, 3, 0) });
  const covered = (style: 'wire' | 'points', material = {}) =>
    area(draw(frameOf([plain(square, WHITE, { width: 4, ...material })]), { style }));
  expect(covered('wire')).toBeCloseTo(84 ** 2 - 76 ** 2 - (16 - 4 * Math.PI), -1);
  expect(covered('points')).toBeCloseTo(16 * Math.PI, -0.5);
  expect(covered('wire', { style: 'shaded' })).toBe(80 ** 2);
});

test("YUV is BT.709's, in limited range, for any even size", () => {
  const frame = frameOf([plain(WALL, RED)]);
  for (const [color, expected] of [
    [RED, [63, 102, 240]],
    [GREEN, [173, 42, 26]],
    [BLUE, [32, 240, 118]],
    [WHITE, [235, 128, 128]],
  ] as const) {
    const yuv = rasteriser.drawYuv({ ...frame, views: [viewOf([plain(WALL, color)])] }, { size: [70, 66] });
    const planes = [yuv.subarray(0, 4620), yuv.subarray(4620, 5775), yuv.subarray(5775)];
    expect(planes.flatMap((plane) => [...new Set(plane)])).toEqual(expected);
  }
});
