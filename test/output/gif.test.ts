import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { writeGif } from '../../src/output/gif/gif.ts';
import { folderWith } from '../support/folder.ts';
import { difference } from '../support/pictures.ts';

const SIDE = 96;
type Paint = (x: number, y: number) => number[];

const pictureOf = (paint: Paint) =>
  Uint8Array.from(
    Array.from({ length: SIDE * SIDE }, (_, i) => [...paint(i % SIDE, Math.floor(i / SIDE)), 255]).flat(),
  );

/** What a player shows for each picture. */
async function played(pictures: Uint8Array[], fps = 30) {
  const folder = folderWith();
  const source = (async function* () {
    yield* pictures;
  })();
  await writeGif(folder.path('a.gif'), { size: [SIDE, SIDE], rate: { frames: fps, seconds: 1 } }, source);
  const reader = new GifReader(folder.read('a.gif'));
  const screen = new Uint8Array(4 * SIDE * SIDE);
  return Array.from({ length: reader.numFrames() }, (_, frame) => {
    reader.decodeAndBlitFrameRGBA(frame, screen);
    return { pixels: screen.slice(), delay: reader.frameInfo(frame).delay, loops: reader.loopCount() };
  });
}

const gradient: Paint = (x, y) => [40 + 2 * x, 30 + 2 * y, 200 - x];

test('flat colours come back exactly, beside a gradient that takes all the palette', async () => {
  const picture = pictureOf((x, y) => (y < 20 ? [16, 20, 24] : y < 24 ? [17, 21, 25] : gradient(x, y)));
  const [{ pixels }] = await played([picture]);
  const flat = 4 * SIDE * 24;
  expect(difference(pixels.subarray(0, flat), picture.subarray(0, flat)).most).toBe(0);
  expect(difference(pixels, picture).mean).toBeLessThan(2.5);
});

test('a small thing of a new colour gets that colour, and nothing else flickers', async () => {
  const isSpot = (x: number, y: number) => x < 3 && y < 3;
  const [before, after] = await played([
    pictureOf(gradient),
    pictureOf((x, y) => (isSpot(x, y) ? [255, 0, 0] : gradient(x, y))),
  ]);
  expect([...after.pixels.subarray(0, 3)]).toEqual([255, 0, 0]);
  expect(difference(after.pixels.subarray(4 * SIDE * 3), before.pixels.subarray(4 * SIDE * 3)).most).toBe(0);
});

test('a slow fade is followed closely, and the film keeps its length', async () => {
  const pictures = Array.from({ length: 30 }, (_, k) => pictureOf(() => [3 * k, 100, 255 - k]));
  const frames = await played(pictures);
  for (const [k, { pixels }] of frames.entries()) expect(difference(pixels, pictures[k]).most).toBeLessThanOrEqual(3);
  expect(frames.reduce((sum, { delay }) => sum + delay, 0)).toBe(100);
  expect(frames[0].loops).toBe(0);
});
