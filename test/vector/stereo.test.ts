import fc from 'fast-check';
import { box, plane, points, sphere } from 'kinora';
import { describe, expect, it } from 'vitest';
import { Rasteriser } from '../../src/render/raster/rasteriser.ts';
import { eyeSize, STEREO_MODES, stereoFrame } from '../../src/render/stereo.ts';
import { Projection } from '../../src/scene/projection.ts';
import { frameOf } from './support.ts';

const rasteriser = await Rasteriser.create();
const BLACK = { background: 'black' };
const CAMERA = { at: [0, 0, 10], lookAt: [0, 0, 0], screen: { distance: 8, size: 6 }, eyes: 0.5 };

const seen = (frame, mode, point) =>
  new Projection(stereoFrame(frame, mode).views[0].camera, frame.size).project(point);

/** The centre of the light in one channel of a part of the picture, from that part's corner. */
function centroid(frame, channel, [left, top, width, height] = [0, 0, ...frame.size]) {
  const pixels = rasteriser.drawRgba(frame);
  let [sumX, sumY, total] = [0, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const value = pixels[4 * ((top + y) * frame.size[0] + left + x) + channel];
      [sumX, sumY, total] = [sumX + value * (x + 0.5), sumY + value * (y + 0.5), total + value];
    }
  }
  return { x: sumX / total, y: sumY / total, total };
}

describe('parallax', () => {
  it('is e(1 - d/z) across and nothing down, from any viewpoint', async () => {
    const within = (least, most) => fc.integer({ min: 100 * least, max: 100 * most }).map((n) => n / 100);
    const cases = fc.record({
      at: fc.tuple(within(1, 9), within(-9, 9), within(-9, 9)),
      roll: within(-3, 3),
      e: within(0.01, 2),
      d: within(1, 20),
      point: fc.tuple(within(-5, 5), within(-5, 5), within(1, 90)),
    });
    const holds = async ({ at, roll, e, d, point: [x, y, z] }) => {
      const frame = await frameOf({ at, lookAt: [0, 0, 0], roll, screen: { distance: d, size: 3 }, eyes: e }, [box()]);
      const m = frame.views[0].camera.matrix;
      const inWorld = (depth) => [0, 1, 2].map((i) => m[i] * x + m[4 + i] * y - m[8 + i] * depth + m[12 + i]);
      for (const depth of [z, d]) {
        const [left, right] = ['left', 'right'].map((mode) => seen(frame, mode, inWorld(depth)));
        expect(right[0] - left[0]).toBeCloseTo(200 * e * (1 - d / depth), 6);
        expect(right[1] - left[1]).toBeCloseTo(0, 6);
      }
    };
    await fc.assert(fc.asyncProperty(cases, holds), { seed: 3, numRuns: 40 });
  });

  it.each([5, 8, 20])('is drawn within half a pixel at depth %d, in every mode', async (z) => {
    const dot = points([[0.4, 0.3, 10 - z]], { size: 24 }).color('white');
    const frame = await frameOf(CAMERA, [dot], { ...BLACK, size: [320, 240] });
    const whole = (mode, index) => centroid(stereoFrame(frame, mode, { index }), 0);
    const pairs = [
      [whole('left'), whole('right')],
      [whole('alternate', 4), whole('alternate', 5)],
      [0, 1].map((channel) => centroid(stereoFrame(frame, 'anaglyph'), channel)),
      [0, 320].map((left) => centroid(stereoFrame(frame, 'side-by-side'), 0, [left, 0, 320, 240])),
      [0, 240].map((top) => centroid(stereoFrame(frame, 'over-under'), 0, [0, top, 320, 240])),
    ];
    for (const [left, right] of pairs) {
      expect(Math.abs(right.x - left.x - 40 * 0.5 * (1 - 8 / z))).toBeLessThan(0.5);
      expect(Math.abs(right.y - left.y)).toBeLessThan(0.1);
    }
  });

  it('grows evenly with depth for an orthographic camera', async () => {
    const frame = await frameOf({ at: [0, 0, 10], lookAt: [0, 0, 0], height: 6, eyes: 1 }, [box()]);
    const parallax = (z) => seen(frame, 'right', [1, 1, z])[0] - seen(frame, 'left', [1, 1, z])[0];
    expect([0, -1, -2].map(parallax)).toEqual([0, 10, 20].map((pixels) => expect.closeTo(pixels, 9)));
  });

  it.each([5, 40, 100])('by default keeps the horizon within 3%% of the width at a fov of %d', async (fov) => {
    const frame = await frameOf({ at: [0, 0, 10], lookAt: [0, 0, 0], fov }, [box()], { size: [1920, 1080] });
    const parallax = seen(frame, 'right', [0, 0, -1e9])[0] - seen(frame, 'left', [0, 0, -1e9])[0];
    expect(parallax / 1920).toBeGreaterThan(0.005);
    expect(parallax / 1920).toBeLessThan(0.03);
  });
});

describe('modes', () => {
  it.each(STEREO_MODES)('%s has the size that was asked for', async (mode) => {
    const size = [641, 361];
    const frame = await frameOf(CAMERA, [box()], { size: eyeSize(size, mode) });
    expect(stereoFrame(frame, mode, { size }).size).toEqual(size);
  });

  it('shows what is pinned at the same place to both eyes', async () => {
    const badge = plane({ size: 1 })
      .rotate([1, 0, 0], Math.PI / 2)
      .color('white')
      .pin('top-left');
    const frame = stereoFrame(await frameOf(CAMERA, [badge], { ...BLACK, size: [320, 240] }), 'side-by-side');
    const [left, right] = [0, 320].map((x) => centroid(frame, 0, [x, 0, 320, 240]));
    expect(left.x).toBeLessThan(80);
    expect(right).toEqual(left);
  });

  it.each([{ fov: 40 }, { height: 6 }])(
    'keeps a view that slides off the picture to its own eye (%o)',
    async (lens) => {
      const whole = await frameOf({ at: [0, 0, 10], lookAt: [0, 0, 0], ...lens }, [box()]);
      const frame = { ...whole, views: [{ ...whole.views[0], rect: [0.25, -0.1, 1, 1] }] };
      const [{ camera, rect }] = stereoFrame(frame, 'side-by-side').views;
      expect(rect).toEqual([0.125, 0, 0.375, 0.9]);
      const [x, y] = new Projection(camera, [600, 540]).project([1, 1, 2]);
      const [wholeX, wholeY] = seen(whole, 'left', [1, 1, 2]);
      expect([x, y]).toEqual([expect.closeTo(wholeX, 9), expect.closeTo(wholeY - 60, 9)]);
    },
  );

  it.each(['red', 'cyan', 'lime'])('shows a %s ball about as brightly through both filters', async (color) => {
    const ball = sphere().color(color).material({ unlit: true });
    const frame = stereoFrame(await frameOf(CAMERA, [ball], { ...BLACK, size: [160, 120] }), 'anaglyph');
    const [red, green] = [0, 1].map((channel) => centroid(frame, channel).total);
    expect(red).toBeGreaterThan(0);
    expect(green / red).toBeCloseTo(1, 0.8);
  });
});
