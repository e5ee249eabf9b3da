import { morphPictures } from 'kinora/morph';
import { describe, expect, it } from 'vitest';
import { pictureBetween } from '../../src/morph/picture/dissolve.ts';
import { splineThrough } from '../../src/morph/picture/spline.ts';
import { near, sampled } from '../scene/support.ts';
import { difference, pixelAt } from '../support/pictures.ts';

function spot(width, height, [u, v], color, ground = [0, 0, 0, 255]) {
  const isIn = (i) => Math.hypot(((i % width) + 0.5) / width - u, (Math.floor(i / width) + 0.5) / height - v) < 0.06;
  return {
    width,
    height,
    pixels: Uint8Array.from({ length: 4 * width * height }, (_, at) => (isIn(at >> 2) ? color : ground)[at & 3]),
  };
}

const marks = [
  [
    [0.3, 0.3],
    [0.7, 0.6],
  ],
];
const [red, blue] = [spot(100, 100, marks[0][0], [255, 0, 0, 255]), spot(100, 100, marks[0][1], [0, 0, 255, 255])];

describe('picture morphs', () => {
  it('carry a landmark along, and leave no ghost', () => {
    const half = pictureBetween(red, blue, marks, 0.5);
    expect(pixelAt(half, 50, 45)).toEqual([128, 0, 128, 255]);
    for (const [x, y] of [
      [30, 30],
      [70, 60],
    ])
      expect(pixelAt(half, x, y)).toEqual([0, 0, 0, 255]);
  });

  it('do not pop', () => {
    expect(difference(pictureBetween(red, blue, marks, 0.001).pixels, red.pixels).mean).toBeLessThan(0.1);
    expect(difference(pictureBetween(red, blue, marks, 0.999).pixels, blue.pixels).mean).toBeLessThan(0.1);
  });

  it('take no colour from what is transparent', () => {
    const clear = spot(100, 100, [9, 9], [], [0, 255, 0, 0]);
    expect(pixelAt(pictureBetween(red, clear, [], 0.5), 30, 30)).toEqual([255, 0, 0, 128]);
  });

  it('blend their shapes, and stand upright', async () => {
    const wide = spot(300, 100, [9, 9], []);
    expect((await sampled(morphPictures(red, wide, 0.5))).bounds).toEqual(
      near([
        [-1, -0.5, 0],
        [1, 0.5, 0],
      ]),
    );
    expect(() =>
      morphPictures(red, wide, 0, {
        landmarks: [
          [
            [30, 30],
            [70, 60],
          ],
        ],
      }),
    ).toThrow(/fractions/);
  });

  it('use a spline that reproduces planes', () => {
    const places = [
      [0, 0],
      [1, 0],
      [0, 1],
      [1, 1],
      [0.3, 0.6],
    ];
    expect(
      splineThrough(
        places,
        places.map(([x, y]) => [2 * x - y + 1]),
      )([0.8, 0.1]),
    ).toEqual(near([2.5], 6));
  });
});
