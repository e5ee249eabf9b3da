import { film, plane, rgb, tone } from 'kinora';
import { load, render } from 'kinora/node';
import { expect, test } from 'vitest';
import { Rasteriser } from '../../src/render/raster/rasteriser.ts';
import { folderWith } from '../support/folder.ts';
import { difference } from '../support/pictures.ts';
import { colorIn420, readVideo, rgbOfYuv } from '../support/video.ts';

const size = [64, 48] as const;
const BT709 = { colorSpace: 1, colorPrimaries: 1, colorTrc: 1, colorRange: 1 };
const COLORS = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
  [0, 0, 0],
  [16, 20, 24],
  [224, 112, 48],
  [128, 128, 128],
];

const flatColors = film(
  { size, fps: 4, duration: COLORS.length, background: (t) => `rgb(${COLORS[Math.min(Math.floor(t), 7)]})` },
  () => {},
);

/** The left half is clear, and the right half is orange and half opaque. */
const pane = film({ size, duration: 0.1 }, (stage) => {
  stage.camera({ at: [0, 0, 5], lookAt: [0, 0, 0], height: 2 });
  const upright = plane({ size: 4 }).rotate([1, 0, 0], Math.PI / 2);
  stage.add(
    upright
      .move([2, 0, 0])
      .color(rgb(1, 0.5, 0))
      .material({ unlit: true })
      .opacity(0.5),
  );
});

test.each([
  ['a.mp4', 'h264'],
  ['a.mov', 'h264'],
  ['a.webm', 'vp9'],
])('%s is tagged as BT.709, and gives flat colours back within 3 of 255', async (name, codec) => {
  const { output } = await render(flatColors, folderWith().path(name));
  const video = await readVideo(output);
  expect(video).toMatchObject({ codec, pixelFormat: 'yuv420p', width: 64, height: 48, tags: BT709, sound: undefined });
  expect(video.frames.map(({ time }) => time)).toEqual(Array.from({ length: 32 }, (_, k) => k / 4));
  for (const { time, planes } of video.frames) {
    expect(difference(colorIn420(planes, size, 30, 20), COLORS[Math.floor(time)]).most).toBeLessThanOrEqual(3);
  }
});

test('an mp4 has its index before its pictures, so that it starts while it downloads', async () => {
  const folder = folderWith();
  await render(flatColors, folder.path('a.mp4'), { to: 1 });
  const file = folder.read('a.mp4');
  expect(file.indexOf('moov')).toBeGreaterThan(0);
  expect(file.indexOf('moov')).toBeLessThan(file.indexOf('mdat'));
});

test('a transparent WebM has straight alpha', async () => {
  const { output } = await render(pane, folderWith().path('a.webm'), { transparent: true });
  const { pixelFormat, frames } = await readVideo(output);
  const alphaAt = (x: number) => frames[2].planes[1.5 * 64 * 48 + 20 * 64 + x];
  expect(pixelFormat).toBe('yuva420p');
  expect(difference([alphaAt(10), alphaAt(50)], [0, 128]).most).toBeLessThanOrEqual(2);
  expect(difference(colorIn420(frames[2].planes, size, 50, 20), [255, 128, 0]).most).toBeLessThanOrEqual(3);
});

test('a transparent .mov is ProRes 4444 with straight alpha', async () => {
  const { output } = await render(pane, folderWith().path('a.mov'), { transparent: true });
  const { codec, pixelFormat, frames } = await readVideo(output);
  const sample = (plane: number, x: number) => frames[2].planes.readUInt16LE(2 * (plane * 64 * 48 + 20 * 64 + x)) / 16;
  expect([codec, pixelFormat]).toEqual(['prores', 'yuva444p12le']);
  expect(difference([sample(3, 10), sample(3, 50)], [0, 128]).most).toBeLessThanOrEqual(1);
  expect(difference(rgbOfYuv(sample(0, 50), sample(1, 50), sample(2, 50)), [255, 128, 0]).most).toBeLessThanOrEqual(2);
});

test('an odd size is padded by a pixel, with a note', async () => {
  const options = { size: [33, 20], to: 0.5, onWarning() {} } as const;
  const { output, warnings } = await render(flatColors, folderWith().path('a.mp4'), options);
  expect(await readVideo(output)).toMatchObject({ width: 34, height: 20 });
  expect(warnings.map(({ message }) => message)).toEqual([expect.stringContaining('33x20 is padded to 34x20')]);
});

test('29.97 frames a second is 30000/1001, and sound is AAC or Opus', async () => {
  const humming = film({ size, duration: 0.5, fps: 29.97 }, (stage) => stage.add(tone()));
  const folder = folderWith();
  const mp4 = await readVideo((await render(humming, folder.path('a.mp4'))).output);
  expect(mp4.frames.map(({ time }) => time)).toEqual(Array.from({ length: 15 }, (_, k) => (k * 1001) / 30000));
  expect(mp4.sound).toBe('aac');
  expect((await readVideo((await render(humming, folder.path('a.webm'))).output)).sound).toBe('opus');
});

test.each(['standard', 'draft'] as const)(
  'held frames in %s quality repeat exactly, and leave the rest whole',
  async (quality) => {
    // It moves for 10 frames in every 50, and the film ends on a hold.
    const travelled = (t: number) => 0.2 * Math.floor(t) + Math.min(t % 1, 0.2);
    const stepping = film({ size: [320, 176], fps: 50, duration: 3 }, (stage) => {
      stage.camera({ at: [0, 3, 5], lookAt: [0, 0, 0] });
      stage.add(plane({ size: 3 }).rotate([0, 1, 0], (t) => 4 * travelled(t)));
    });
    const { output } = await render(stepping, folderWith().path('a.mp4'), { quality });
    const { frames } = await readVideo(output);
    expect(frames.map(({ time }) => Math.round(50 * time))).toEqual(Array.from({ length: 150 }, (_, k) => k));
    const [take, rasteriser] = [await load(stepping), await Rasteriser.create()];
    for (const [k, { planes }] of frames.entries()) {
      expect(difference(planes, rasteriser.drawYuv(take.at(k / 50), { quality })).mean).toBeLessThan(0.3);
      if (k % 50 > 15) expect(difference(planes, frames[k - 1].planes).most).toBe(0);
    }
  },
);
