import { load } from 'kinora/node';
import { describe, expect, it } from 'vitest';
import * as mat from '../../src/math/mat4.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import type { Frame, Item, Light, Size } from '../../src/scene/frame.ts';
import {
  at,
  BLUE,
  CLEAR,
  cameraAt,
  draw,
  floor,
  frameOf,
  GREEN,
  lines,
  lit,
  mesh,
  outline,
  placed,
  plain,
  RED,
  rectangle,
  SPHERE,
  viewOf,
  WHITE,
} from '../raster/frames.ts';
import { difference } from '../support/pictures.ts';
import { trace, tracer } from './tracing.ts';

const size: Size = [72, 150];
const LIGHTS: Light[] = [
  { kind: 'sun', direction: [0.48, 0.8, 0.36], radiance: [2, 2, 2], shadows: true, size: 0.3 },
  { kind: 'ambient', radiance: [1, 1, 1] },
];
const BALL = lit(SPHERE, { color: [0.8, 0.2, 0.1] }, { id: 'ball', ...placed([0, 1, 0], 1) });
const scene = (more: Item[] = [], rest: Partial<Frame> = {}) =>
  frameOf([lit(floor(20)), BALL, ...more], { camera: cameraAt([0, 6, 7]), lights: LIGHTS }, { size, ...rest });

describe('with no bounces, final agrees with standard', () => {
  it.each(['wave', 'swarm', 'knot'])('on %s', async (name) => {
    const frame = (await load(`bench/scenes/${name}.ts`, { size: [640, 360] })).at(1);
    const colors = (pixels: Uint8Array) => pixels.filter((_, i) => i % 4 < 3);
    expect(
      difference(colors(trace(frame, { bounces: 0, samples: 8 }).pixels), colors(draw(frame).pixels)).mean,
    ).toBeLessThan(3);
  });

  it('on layers, textures, see-through things, fog and views', () => {
    const texture = { width: 2, height: 1, pixels: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 128) };
    const items = [
      lit(rectangle(10, 10, 90, 90), { color: RED, layer: 1 }),
      lit(rectangle(50, 50, 150, 120), { color: GREEN, haze: { kind: 'fog', color: BLUE, distance: 200 } }),
      plain(rectangle(30, 0, 120, 70, 5), BLUE, { opacity: 0.5 }),
      plain(rectangle(60, 20, 160, 100, 9, { uvs: Float32Array.of(0, 0, 1, 0, 1, 1, 0, 1) }), WHITE, {
        texture,
        opacity: 0.7,
      }),
    ];
    const inset = viewOf(items, {
      id: 'inset',
      rect: [0.5, 0.5, 0.5, 0.5],
      opacity: 0.6,
      lights: LIGHTS.slice(1),
      channels: [true, false, true],
    });
    for (const rest of [{}, CLEAR]) {
      const frame = frameOf([], {}, { views: [viewOf(items, { lights: LIGHTS.slice(1) }), inset], ...rest });
      expect(difference(trace(frame, { bounces: 0 }).pixels, draw(frame).pixels).mean).toBeLessThan(0.6);
    }
  });
});

it('has the same pixels however it is divided, and whatever was drawn before', () => {
  const frame = scene([
    lit(SPHERE, { opacity: 0.5 }, placed([1, 0.5, 2], 0.5)),
    plain(lines([-2, 0, 2], [2, 3, 0]), GREEN, { width: 2 }),
  ]);
  for (const options of [{ samples: 8 }, { samples: 8, denoise: false }, { samples: 4, bounces: 0 }]) {
    const whole = trace(frame, options).pixels;
    trace(scene(), { samples: 1 });
    const joined = new Uint8Array(whole.length);
    for (const rows of [
      [0, 37],
      [37, 38],
      [38, 150],
    ] as const) {
      for (const columns of [
        [0, 29],
        [29, 72],
      ] as const) {
        const [tile, stride] = [tracer.drawRgba([frame], { ...options, rows, columns }), 4 * (columns[1] - columns[0])];
        for (let y = rows[0]; y < rows[1]; y++)
          joined.set(tile.subarray((y - rows[0]) * stride, (y - rows[0] + 1) * stride), 4 * (y * 72 + columns[0]));
      }
    }
    expect(difference(joined, whole).most).toBe(0);
  }
});

describe('the denoiser', () => {
  it('brings a few samples much nearer to many', () => {
    const truth = trace(scene(), { samples: 512, denoise: false, size: [48, 100] }).pixels;
    const error = (denoise: boolean) =>
      difference(trace(scene(), { samples: 8, denoise, size: [48, 100] }).pixels, truth).mean;
    expect(error(true)).toBeLessThan(0.6 * error(false));
  });

  it('does not flicker as something creeps', () => {
    const [before, after] = [0, 0.002].map(
      (x) => trace(scene([lit(SPHERE, {}, placed([1.5 + x, 0.3, 1], 0.3))]), { samples: 16 }).pixels,
    );
    const changed = before.filter((byte, i) => Math.abs(byte - after[i]) > 2).length;
    expect(changed / before.length).toBeLessThan(0.002);
  });
});

it('keeps lines and text crisp, and hides them where surfaces do', () => {
  const marks = [
    plain(lines([0, 20.3, -5], [160, 70, -5]), GREEN, { width: 3 }),
    plain(outline([5, 90, 40, 95, 20, 120]), RED),
  ];
  const frame = frameOf(
    [...marks, plain(rectangle(60, 0, 100, 128), BLUE)],
    {},
    { overlay: [plain(outline([0, 0, 30, 5, 10, 40]), WHITE)] },
  );
  expect(difference(trace(frame).pixels, draw(frame).pixels).most).toBeLessThanOrEqual(1);
  expect(at(trace(frame), 80, 45)).toEqual([0, 0, 255, 255]);
});

it('keeps what is not a number, or has no area, to itself', () => {
  const corners: Vec3[] = [
    [0, 3, 0],
    [1, 3, 0],
    [2, 3, 0],
    [Number.NaN, 1, 1],
  ];
  const degenerate = [
    lit(mesh(corners, [0, 1, 2, 0, 0, 0, 0, 1, 3])),
    lit(SPHERE, {}, { matrix: mat.scaling([0, 0, 0]) }),
  ];
  const clean = trace(scene(), { samples: 8 }).pixels;
  expect(difference(trace(scene(degenerate), { samples: 8 }).pixels, clean).most).toBe(0);

  const speck = (color: Vec3) =>
    trace(scene([lit(SPHERE, { color }, placed([0, 0.3, 3], 0.3))]), { samples: 8 }).pixels;
  expect(difference(speck([Number.NaN, Infinity, -1]), speck([0, 1, 0])).most).toBe(0);
});

it('gives depths, normals and ids', () => {
  const frame = frameOf([BALL, lit(floor(1.5))], { camera: cameraAt([5, 1, 0], [0, 1, 0]) }, { size: [41, 41] });
  const { depths, normals, ids } = tracer.drawPasses([frame]);
  const middle = 20 * 41 + 20;
  expect([depths[middle], ...normals.subarray(3 * middle, 3 * middle + 3)]).toEqual(
    [4, 1, 0, 0].map((value) => expect.closeTo(value, 4)),
  );
  expect([depths[0], ids[0], new Set(ids).size]).toEqual([Infinity, 0, 3]);
  expect(tracer.drawPasses([{ ...frame, views: [{ ...frame.views[0], items: [BALL] }] }]).ids[middle]).toBe(
    ids[middle],
  );
});

it('tone maps surfaces, and leaves the background its colour', () => {
  const frame = frameOf([plain(rectangle(0, 0, 80, 128), [1, 1, 1])], {}, { background: { color: WHITE, opacity: 1 } });
  const picture = trace(frame, { toneMap: 'reinhard', exposure: 1, samples: 4 });
  expect([at(picture, 10, 10)[0], at(picture, 150, 10)[0]]).toEqual([
    Math.round(255 * (1.055 * (2 / 3) ** (1 / 2.4) - 0.055)),
    255,
  ]);
});

it('refines from the standard picture to the final one, unless it is stopped', async () => {
  const steps = [];
  for await (const { pixels, done } of tracer.refine([scene()], { samples: 8 }))
    steps.push({ pixels: pixels.slice(), done });
  expect(steps[0]).toEqual({ pixels: draw(scene()).pixels, done: 0 });
  expect(steps.at(-1)).toEqual({ pixels: trace(scene(), { samples: 8 }).pixels, done: 1 });
  const stopped = [];
  for await (const { done } of tracer.refine([scene()], { signal: AbortSignal.abort() })) stopped.push(done);
  expect(stopped).toEqual([0]);
});
