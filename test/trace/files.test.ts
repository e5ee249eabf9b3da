import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { load, render } from 'kinora/node';
import sharp from 'sharp';
import { DataUtils, FloatType } from 'three';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { beforeEach, describe, expect, it } from 'vitest';
import { decodeRadiance } from '../../src/formats/environment/radiance.ts';
import { halfOf } from '../../src/output/exr.ts';
import { folderWith } from '../support/folder.ts';
import { difference, pixelAt, readPicture } from '../support/pictures.ts';
import { measure } from './tracing.ts';

const HEADER = '#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n';
const hdr = (size: string, bytes: number[]) => Buffer.concat([Buffer.from(`${HEADER}${size}\n`), Buffer.from(bytes)]);
/** Eight pixels in runs: red 1 to 8 as they are, then runs of green, blue and the exponent. */
const ROW = [2, 2, 0, 8, 8, 1, 2, 3, 4, 5, 6, 7, 8, 136, 64, 132, 0, 132, 255, 136, 131];

const FILES = {
  'ball.ts': `import { ambient, film, plane, sphere, sun } from 'kinora';
    export default film({ duration: 0.1, fps: 20, size: [48, 300], background: '#336699' }, (stage) => {
      stage.camera({ at: [0, 0, 10], lookAt: [0, 0, 0], fov: 40 });
      stage.add(sun({ from: [0, 0, 1], intensity: 3 * Math.PI, shadows: false }), ambient({ intensity: 0.1 }));
      stage.add(sphere().color('white').material({ roughness: 1 }).move((t) => [0, 8 * t, 0]), plane({ size: 9 }).move([0, -2, 0]));
    });`,
  'moving.rib': `Format 40 8 1
    ScreenWindow 0 40 0 8
    Shutter 0 1
    WorldBegin
    Surface "constant"
    MotionBegin [0 1]
    Translate 0 0 1
    Translate 20 0 1
    MotionEnd
    Polygon "P" [0 -9 0  10 -9 0  10 19 0  0 19 0]
    WorldEnd`,
  'lens.rib': `Projection "perspective" "fov" 30
    DepthOfField 2 0.5 7
    WorldBegin
    AreaLightSource "arealight" 1
    Polygon "P" [0 0 5  2 0 5  2 2 5  0 2 5]
    WorldEnd`,
  'studio.story': `SCRIPT studio LASTS 1 shutter 0.5;
    VAR CAMERA eye; SUN key; ENVIRONMENT sky; SPHERE ball;
    AT 0: eye set position [0, 0, 5] aperture 0.2 focus 4;
      key set size 10;
      sky set file "sky.hdr" intensity 2 turn 90;
      ball set transmission 1 ior 1.33;
    `,
  'lit.ts': `import { environment, film, sphere } from 'kinora';
    export default film({ size: [16, 16], duration: 1 }, async (stage) => {
      stage.add(await environment(stage.param('file', 'sky.hdr'), { backdrop: true }), sphere());
    });`,
  'sky.hdr': hdr('-Y 2 +X 8', [...ROW, ...ROW]),
};
let folder: ReturnType<typeof folderWith>;
beforeEach(() => {
  folder = folderWith(FILES);
});
const at = (name: string) => folder.path(name);
const quick = { samples: 4, workers: 1 };
const readExr = (name: string) =>
  new EXRLoader().setDataType(FloatType).parse(new Uint8Array(readFileSync(at(name))).buffer);

it('has the same pixels for any number of workers, in pictures and in films', async () => {
  for (const workers of ['1', '3']) {
    const flags = ['--quality', 'final', '--samples', '8', '--shutter', '1', '--workers', workers];
    for (const output of [`one-${workers}.png`, `frame-${workers}-%d.png`]) {
      expect(await folder.kinora(['render', 'ball.ts', '-o', output, ...flags])).toMatchObject({ status: 0 });
    }
  }
  for (const name of ['one-3.png', 'frame-1-0.png', 'frame-3-0.png'])
    expect(readFileSync(at(name))).toEqual(readFileSync(at('one-1.png')));
  expect(readFileSync(at('frame-3-1.png'))).toEqual(readFileSync(at('frame-1-1.png')));
});

describe('deep files', () => {
  it('a PNG of 16 bits rounds to that of 8', async () => {
    await render(at('ball.ts'), at('8.png'), { ...quick, transparent: true });
    await render(at('ball.ts'), at('16.png'), { ...quick, transparent: true, bitDepth: 16 });
    const bytes = await sharp(at('16.png')).toColourspace('rgb16').raw({ depth: 'ushort' }).toBuffer();
    const deep = new Uint16Array(new Uint8Array(bytes).buffer);
    expect(deep.some((value) => value % 257)).toBe(true);
    expect(
      difference(
        [...deep].map((value) => value / 257),
        (await readPicture(at('8.png'))).pixels,
      ).most,
    ).toBeLessThan(0.51);
  });

  it.each([16, 32] as const)('an EXR of %d bits holds linear light past white', async (bitDepth) => {
    await render(at('ball.ts'), at('light.exr'), { ...quick, bitDepth, bounces: 0 });
    const { width, height, data } = readExr('light.exr');
    expect([width, height]).toEqual([48, 300]);
    expect(data?.[4 * (150 * 48 + 24)]).toBeCloseTo(3 * (0.96 + 0.01) + 0.1 / Math.PI, 1);
    expect(data?.at(-2)).toBeCloseTo(((0.6 + 0.055) / 1.055) ** 2.4, 3);
  });

  it('an EXR holds depths as they are, and a PNG shows normals', async () => {
    await render(at('ball.ts'), at('depth.exr'), { pass: 'depth' });
    expect(readExr('depth.exr').data?.[4 * (150 * 48 + 24)]).toBeCloseTo(9, 3);
    await render(at('ball.ts'), at('all.exr'), { ...quick, pass: 'all' });
    expect(readFileSync(at('all.exr'), 'latin1')).toMatch(/N\.X.*N\.Z.*Z\0.*id\0/s);
    await render(at('ball.ts'), at('normal.png'), { pass: 'normal' });
    const picture = await readPicture(at('normal.png'));
    expect([pixelAt(picture, 24, 250), pixelAt(picture, 0, 0)].flat()).toEqual(
      [127.5, 255, 127.5, 255, 0, 0, 0, 255].map((byte) => expect.closeTo(byte, -0.1)),
    );
  });

  it('halves are the nearest that there are', () => {
    const isNearest = (value: number) =>
      Math.abs(DataUtils.fromHalfFloat(halfOf(value)) - value) <= Math.max(2 ** -25, Math.abs(value) * 2 ** -11);
    fc.assert(fc.property(fc.float({ min: -65504, max: 65504, noNaN: true }), isNearest), { seed: 11, numRuns: 2000 });
  });
});

it.each([
  ['a.png', { samples: 8, quality: 'draft' }, /--samples needs the ray tracer/],
  ['a.mp4', { pass: 'depth' }, /no use for --pass/],
  ['a.png', { pass: 'all' }, /only one pass/],
  ['a.exr', { bitDepth: 8 }, /cannot have 8 bits/],
  ['a.png', { samples: 0 }, /samples/],
  ['a.png', { shutter: 180 }, /from 0 to 1/],
  ['a.png', { toneMap: 'acse' }, /toneMap cannot be/],
] as const)('refuses %s with %o', async (name, options, message) => {
  await expect(render(at('ball.ts'), at(name), options as never)).rejects.toThrow(message);
});

describe('other languages', () => {
  it("blur a RIB file's motion blocks over its own shutter", async () => {
    await render(at('moving.rib'), at('moving.png'), { quality: 'final', workers: 1 });
    const picture = await readPicture(at('moving.png'));
    for (const x of [4, 15, 25, 35]) {
      const share = Math.max(0, Math.min(x + 0.5, 10, 30 - x - 0.5)) / 20;
      expect(Math.abs(pixelAt(picture, x, 4)[0] - 255 * share)).toBeLessThan(6);
    }
  });

  it("take a RIB file's lens and the size of its area light", async () => {
    const [{ camera, lights }] = (await load(at('lens.rib'))).at(0).views;
    expect(camera.lens).toEqual({ aperture: 0.25, focus: 7 });
    expect(lights[0]).toMatchObject({ size: expect.closeTo(2 * Math.sqrt(4 / Math.PI), 6) });
  });

  it('say it all in STORYBOARD', async () => {
    const { shutter, views } = (await load(at('studio.story'))).at(0);
    const [{ camera, lights, items }] = views;
    expect([shutter, camera.lens, items[0].material.glass]).toEqual([
      0.5,
      { aperture: 0.2, focus: 4 },
      { transmission: 1, ior: 1.33 },
    ]);
    expect(lights).toMatchObject([{ size: expect.closeTo(Math.PI / 18, 9) }, { environment: { map: { width: 8 } } }]);
  });
});

describe('an .hdr file', () => {
  it("reads as three.js's loader has it", () => {
    const file = hdr('-Y 2 +X 8', [...ROW, ...ROW]);
    const theirs = new HDRLoader().setDataType(FloatType).parse(new Uint8Array(file).buffer).data as Float32Array;
    // It divides by 255 where Radiance divides by 256.
    const expected = theirs.filter((_, i) => i % 4 < 3).map((value) => (value * 255) / 256);
    expect(difference(decodeRadiance(file, 'sky.hdr').pixels, expected).most).toBeLessThan(1e-5);
  });

  it('may be plain, with repeats, and upside down', () => {
    const { pixels } = decodeRadiance(
      hdr('+Y 2 +X 2', [128, 0, 0, 129, 1, 1, 1, 1, 0, 128, 0, 130, 0, 0, 0, 0]),
      'a.hdr',
    );
    expect([...pixels]).toEqual([0, 2, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0]);
  });

  it('is refused by name when it is cut short anywhere, or too large', () => {
    const file = hdr('-Y 2 +X 8', [...ROW, ...ROW]);
    for (let length = 0; length < file.length; length++)
      expect(() => decodeRadiance(file.subarray(0, length), 'a.hdr')).toThrow(/Cannot read a.hdr/);
    expect(() => decodeRadiance(hdr('-Y 99999 +X 99999', []), 'a.hdr')).toThrow(/99999 x 99999/);
  });

  it('shows behind a film with its own values, and a missing one is named', async () => {
    expect(measure((await load(at('lit.ts'))).at(0), { samples: 4 }).at(0, 0, 1)).toBeCloseTo(2, 3);
    await expect(load(at('lit.ts'), { params: { file: 'none.hdr' } })).rejects.toThrow(/none.hdr/);
  });
});
