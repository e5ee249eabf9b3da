import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import * as mat from '../../src/math/mat4.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import { difference } from '../support/pictures.ts';
import {
  area,
  at,
  BLUE,
  cameraAt,
  channel,
  draw,
  floor,
  frameOf,
  GREEN,
  lines,
  outline,
  placed,
  plain,
  points,
  RED,
  rectangle,
  SPHERE,
  WHITE,
} from './frames.ts';

const inRange = (min: number, max: number) => fc.double({ min, max, noNaN: true });

describe('lines', () => {
  test.each([0.3, 1, 2.5, 9])('of width %d have their true area at any angle', (width) => {
    for (const angle of [0, 0.3, Math.PI / 4, 1.4, Math.PI / 2]) {
      const end: Vec3 = [20.3 + 90 * Math.cos(angle), 20.6 + 90 * Math.sin(angle), 0];
      const drawn = area(draw(frameOf([plain(lines([20.3, 20.6, 0], end), WHITE, { width })])));
      expect(Math.abs(drawn / (90 * width + (Math.PI * width ** 2) / 4) - 1)).toBeLessThan(0.025);
    }
  });

  test('grow with the size that the Frame is drawn at', () => {
    const frame = frameOf([plain(lines([20, 20, 0], [120, 90, 0]), WHITE, { width: 4, dash: [9, 7] })]);
    expect(area(draw(frame, { size: [480, 384] })) / area(draw(frame))).toBeCloseTo(9, 0);
  });

  test('are not blended twice where they join', () => {
    const zigzag = lines(...Array.from({ length: 60 }, (_, i): Vec3 => [10 + 2.3 * i, 60 + 20 * Math.sin(i / 2), i]));
    expect(Math.max(...channel(draw(frameOf([plain(zigzag, WHITE, { width: 7, opacity: 0.4 })])), 0))).toBe(102);
  });

  test('keep their dashes across joins, and break at gaps', () => {
    const dashed = (...xs: number[]) =>
      draw(frameOf([plain(lines(...xs.map((x): Vec3 => [x, 50, 0])), WHITE, { width: 2, dash: [10, 10] })]));
    expect([15, 25, 35, 45].map((x) => at(dashed(10, 150), x, 50)[0])).toEqual([255, 0, 255, 0]);
    expect(difference(dashed(10, 13, 27.5, 64, 99, 150).pixels, dashed(10, 150).pixels).most).toBeLessThanOrEqual(1);
    expect(at(dashed(10, 20, Number.NaN, 90, 150), 55, 50)[0]).toBe(0);
  });
});

describe('marks and surfaces', () => {
  const camera = cameraAt([1, 1.5, 4]);
  const flatOnFloor = { matrix: mat.fromAxes([1, 0, 0], [0, 0, -1], [0, 1, 0]) };
  const marksAt = (y: number, material = {}) => [
    plain(lines([-1, y, 0.5], [1, y, -1], [1, y, 1]), RED, { width: 7, ...material }),
    plain(points([-1, y, -1], [0, y, 1]), RED, { width: 12, ...material }),
    plain(outline([-1.5, 0, -1.2, 0, -1.2, 1]), RED, material, {
      matrix: mat.withOrigin(flatOnFloor.matrix, [0, y, 0]),
    }),
  ];
  const redOf = (...items: ReturnType<typeof plain>[]) => channel(draw(frameOf(items, { camera })), 0);

  test.each([1, 0.5])('show whole on a slanted surface of opacity %d', (opacity) => {
    expect(
      difference(redOf(plain(floor(9), BLUE, { opacity }), ...marksAt(0)), redOf(...marksAt(0))).most,
    ).toBeLessThanOrEqual(1);
  });

  test('are hidden behind it, unless they are on top', () => {
    expect(Math.max(...redOf(plain(floor(9), BLUE), ...marksAt(-0.25)))).toBe(0);
    expect(
      difference(redOf(plain(floor(9), BLUE), ...marksAt(-0.25, { onTop: true })), redOf(...marksAt(-0.25))).most,
    ).toBe(0);
  });

  test('are hidden by a higher layer in their plane, as other surfaces are', () => {
    expect(Math.max(...redOf(plain(floor(3), BLUE, { layer: 1 }), plain(floor(2.5), RED), ...marksAt(0)))).toBe(0);
  });

  test('are hidden by a sphere where rays say', () => {
    const picture = draw(
      frameOf([
        plain(SPHERE, BLUE, {}, placed([80, 64, 0], 50)),
        plain(lines([0, 64, 30], [160, 64, 30]), RED, { width: 2 }),
      ]),
    );
    expect([35, 44, 80, 115, 124].map((x) => at(picture, x, 64)[0])).toEqual([255, 0, 0, 0, 255]);
  });

  test('in one plane go by layer, whatever they are', () => {
    const kinds = [
      (color: Vec3, layer: number) => plain(rectangle(0, 0, 99, 99), color, { layer }),
      (color: Vec3, layer: number) => plain(outline([0, 0, 99, 0, 99, 99, 0, 99]), color, { layer }),
      (color: Vec3, layer: number) => plain(lines([0, 50, 0], [99, 50, 0]), color, { layer, width: 9 }),
      (color: Vec3, layer: number) => plain(points([50, 50, 0]), color, { layer, width: 9 }),
    ];
    for (const [i, upper] of kinds.entries()) {
      for (const [j, lower] of kinds.entries()) {
        expect(at(draw(frameOf([upper(GREEN, 1), lower(RED, 0)])), 50, 50), `${i} over ${j}`).toEqual([0, 255, 0, 255]);
        if (i > j) expect(at(draw(frameOf([upper(GREEN, 0), lower(RED, 0)])), 50, 50)).toEqual([0, 255, 0, 255]);
      }
    }
  });
});

test('a point has the area of its disc wherever it is', () => {
  const property = fc.property(inRange(58, 70), inRange(58, 70), inRange(1.5, 40), (x, y, width) => {
    const drawn = area(draw(frameOf([plain(points([x, y, 0]), WHITE, { width })])));
    expect(Math.abs(drawn - (Math.PI * width ** 2) / 4)).toBeLessThan(0.3 + width / 40);
  });
  fc.assert(property, { seed: 4, numRuns: 50 });
});

test('the nearest of many points is in front', () => {
  const count = 500;
  const positions = Float64Array.from({ length: 3 * count }, (_, i) => (i % 3 < 2 ? 64 : (((i - 2) / 3) * 7) % count));
  const colors = Float32Array.from({ length: 3 * count }, (_, i) => Number(positions[i - (i % 3) + 2] === count - 1));
  expect(at(draw(frameOf([plain({ kind: 'points', positions, colors }, WHITE, { width: 8 })])), 64, 64)[0]).toBe(255);
});

describe('outlines', () => {
  test('cover exactly the area of any triangle, facing the eye or leaning', () => {
    const corner = fc.tuple(inRange(0, 160), inRange(0, 128));
    const property = fc.property(corner, corner, corner, fc.constantFrom(0, 0.5), (a, b, c, lean) => {
      const matrix = mat.fromAxes([1, 0, lean], [0, 1, 0], [0, 0, 1]);
      const exact = Math.abs((b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1])) / 2;
      expect(
        Math.abs(area(draw(frameOf([plain(outline([...a, ...b, ...c]), WHITE, {}, { matrix })]))) - exact),
      ).toBeLessThan(0.6);
    });
    fc.assert(property, { seed: 5, numRuns: 100 });
  });

  test('have holes where they wind back, and may reach far outside the picture', () => {
    const picture = draw(
      frameOf([plain(outline([-1e6, -1e6, 1e6, -1e6, 0, 1e6], [50.1, 50, 50.1, 90, 90, 90, 90, 50]), WHITE)]),
    );
    expect([49, 50, 51, 95].map((x) => at(picture, x, 70)[0])).toEqual([255, 25, 0, 255]);
  });

  test('keep their size in pixels as billboards', () => {
    for (const z of [0, -50]) {
      const square = plain(
        outline([0, 0, 10, 0, 10, 10, 0, 10]),
        WHITE,
        {},
        { billboard: { anchor: [0, 0, z], units: 'pixels' } },
      );
      expect(area(draw(frameOf([square], { camera: cameraAt([0.2, 0.3, 4]) })))).toBeCloseTo(100, 0);
    }
  });
});
