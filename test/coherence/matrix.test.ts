// The promise of the design: each kind of content, from each language, reaches each output. An output is turned back
// into pixels, by another program where there is one, and compared with the picture of the TypeScript film.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { render } from '../../dist/node.js';
import { testFarm } from '../farm/support.ts';
import { pictureAt } from '../player/pages.ts';
import { openPage, type TestPage } from '../support/browser.ts';
import { colorIn420, readVideo } from '../support/video.ts';
import { ASSETS, CONTENTS, glbViewer, storyFilm, typeScriptFilm } from './contents.ts';

const SIZE = [240, 160];
const MOMENT = 0.5;
const KINDS = Object.keys(CONTENTS);

const root = mkdtempSync(join(tmpdir(), 'kinora-matrix-'));
afterAll(() => rmSync(root, { recursive: true, force: true }));

/** Renders, and holds that there is nothing to warn of. */
async function made(film, output, options = {}) {
  const { warnings } = await render(join(root, film), join(root, output), { workers: 1, onWarning() {}, ...options });
  expect(warnings, output).toEqual([]);
  return join(root, output);
}

const rgbOf = (picture, options = {}) => sharp(picture, options).removeAlpha().raw().toBuffer();
const still = async (film, options = {}) => rgbOf(await made(film, `${film}.png`, { at: MOMENT, ...options }));

/** The light that is in the wrong cell of 4 by 4 pixels, as a share of all the light that there should be. */
function misplaced(picture, expected) {
  const cells = new Float64Array((3 * SIZE[0] * SIZE[1]) / 16);
  let total = 0;
  for (let i = 0; i < expected.length; i++) {
    const [x, y] = [Math.floor(i / 3) % SIZE[0], Math.floor(i / 3 / SIZE[0])];
    cells[3 * ((y >> 2) * (SIZE[0] / 4) + (x >> 2)) + (i % 3)] += picture[i] - expected[i];
    total += expected[i];
  }
  return cells.reduce((sum, cell) => sum + Math.abs(cell), 0) / total;
}

const TOLERANCE = 0.12;
const expected = {};

beforeAll(async () => {
  for (const [name, text] of Object.entries(ASSETS)) writeFileSync(join(root, name), text);
  for (const [kind, { ts, story }] of Object.entries(CONTENTS)) {
    writeFileSync(join(root, `${kind}.ts`), typeScriptFilm(ts));
    writeFileSync(join(root, `${kind}.story`), storyFilm(story));
    // RIB has no words for most of them, and says them frame by frame.
    await made(`${kind}.ts`, `${kind}.rib`);
    expected[kind] = await still(`${kind}.ts`);
  }
}, 300_000);

/** A new one costs more than a page does, so each test keeps its first. */
let tab: TestPage | undefined;

const OUTPUTS = {
  async mp4(film) {
    const { frames } = await readVideo(await made(film, `${film}.mp4`, { crf: 8 }));
    const pixel = (i) => colorIn420(frames[1].planes, SIZE, i % SIZE[0], Math.floor(i / SIZE[0]));
    return Array.from({ length: SIZE[0] * SIZE[1] }, (_, i) => pixel(i)).flat();
  },
  'final quality': (film) => still(film, { quality: 'final', samples: 4, bounces: 0 }),
  SVG: async (film) => rgbOf(await made(film, `${film}.svg`, { at: MOMENT })),
  async GLB(film) {
    await made(film, `${film}.glb`);
    writeFileSync(join(root, `${film}.glb.ts`), glbViewer(`${film}.glb`));
    return still(`${film}.glb.ts`);
  },
  async RIB(film) {
    await made(film, `${film}.rib`);
    return still(`${film}.rib`);
  },
  async HTML(film) {
    // The languages give the same Frames, so one tries WebGL, and the others the page's own rasteriser.
    const options = { webgl: film.endsWith('.ts'), viewport: { width: SIZE[0], height: 400 }, reducedMotion: 'reduce' };
    if (!tab || tab.isClosed()) tab = await openPage('about:blank', options);
    await tab.goto(pathToFileURL(await made(film, `${film}.html`)).href);
    const { pixels, width, height } = await pictureAt(tab, MOMENT);
    expect.soft(tab.faults).toEqual([]);
    return rgbOf(pixels, { raw: { width, height, channels: 4 } });
  },
};

test.for(KINDS)('the film of %s would be told from an empty or a motionless one', async (kind) => {
  expect(misplaced(await still(`${kind}.ts`, { at: 0 }), expected[kind])).toBeGreaterThan(TOLERANCE);
});

describe.for(['ts', 'story', 'rib'])('every kind of content in a .%s file', { timeout: 600_000 }, (language) => {
  test.for(Object.keys(OUTPUTS))('reaches %s', async (output) => {
    for (const kind of KINDS) {
      const picture = await OUTPUTS[output](`${kind}.${language}`);
      expect.soft(misplaced(picture, expected[kind]), kind).toBeLessThan(TOLERANCE);
    }
  });

  test('reaches a farm', async () => {
    const farm = await testFarm();
    await farm.worker('only');
    for (const film of KINDS.map((kind) => `${kind}.${language}`)) {
      await made(film, `${film}%d.png`, { farm: farm.url });
      expect.soft((await rgbOf(join(root, `${film}1.png`))).equals(await still(film)), film).toBe(true);
    }
  });
});
