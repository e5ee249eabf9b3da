import { expect, test } from 'vitest';
import { encodePng } from '../../src/output/png.ts';
import { pixelAt } from '../support/pictures.ts';
import { pictureOf, ribFile, world } from './support.ts';

const WALL = 'Polygon "P" [-2 -2 0 -2 2 0 2 2 0 2 -2 0]';
const SLANT = 'LightSource "distantlight" 1 "from" [1.7320508 0 -1] "to" [0 0 0]';
const AMBIENT = 'LightSource "ambientlight" 2 "intensity" 0.2';
/** With the light 60° off the normal, N·H is cos 30°. */
const HIGHLIGHT = Math.cos(Math.PI / 6) ** (8 / 2);
const draw = (text: string, others = {}) => pictureOf(ribFile(text, others));

test.each([
  ['Surface "constant"', 0.8],
  ['', 0.8],
  [`${SLANT} ${AMBIENT} Surface "matte" "Ka" 0.5`, 0.8 * (0.1 + 0.5)],
  [`${SLANT} ${AMBIENT} Surface "plastic" "roughness" 2`, 0.8 * (0.2 + 0.25) + 0.5 * HIGHLIGHT],
  [`${SLANT} ${AMBIENT} Surface "metal" "roughness" 2`, 0.8 * (0.2 + HIGHLIGHT)],
  [`${SLANT} Surface "shinymetal" "roughness" 2 "Ks" 0.5`, 0.4 * HIGHLIGHT],
  ['Translate 0 0 -1 LightSource "pointlight" 1 "intensity" 8 "from" [0 0 -3] Identity Surface "matte"', 0.4],
  [
    'LightSource "spotlight" 1 "intensity" 100 "from" [0 0 -10] "to" [7.5 0 0] "coneangle" 1 Surface "matte"',
    0.8 * 0.64,
  ],
  ['LightSource "spotlight" 1 "intensity" 100 "from" [0 0 -10] "to" [7.5 0 0] Surface "matte"', 0],
  [`${SLANT} ${AMBIENT} Disk 1 1 360 Illuminate 1 0 Surface "matte"`, 0.16],
  [`AttributeBegin ${SLANT} AttributeEnd Surface "matte"`, 0],
  [`AttributeBegin ${SLANT} AttributeEnd Illuminate 1 1 Surface "matte"`, 0.4],
  ['Surface "constant" Opacity 0.25 0.25 0.25', 0.2],
  ['Surface "constant" Atmosphere "fog" "distance" 10 "background" [0.2 0 0]', 0.2 + 0.6 / Math.E],
  ['Surface "constant" Atmosphere "depthcue" "maxdistance" 0.5', 0.8 * (1 - 2 * (5 / 20))],
  ['Surface "constant" Opacity 1 0 0', 0.8],
  ['Surface "constant" Sides 1', 0.8],
  ['Surface "constant" Sides 1 ReverseOrientation', 0],
  ['Surface "constant" Sides 1 Orientation "rh"', 0],
  ['Surface "constant" Sides 1 Scale -1 1 1', 0.8],
  ['Surface "constant" Translate 0 0 -6', 0],
  ['Surface "constant" Disk 1 1 360 Matte 1', 0],
])('a wall after %j is as bright as the formulas say', async (setup, truth) => {
  const picture = await draw(world(`Color 0.8 0.8 0.8 ${setup} ${WALL}`, 'Clipping 5 25'));
  expect(Math.abs(pixelAt(picture, 40, 40)[0] - 255 * truth)).toBeLessThan(1.6);
});

test.each([
  `${WALL} "Os" [0 0 0 0 0 0 1 1 1 1 1 1]`,
  'Patch "bilinear" "P" [-2 -2 0 2 -2 0 -2 2 0 2 2 0] "Os" [0 0 0 1 1 1 0 0 0 1 1 1]',
  'Curves "linear" [2] "nonperiodic" "P" [-2 0 0 2 0 0] "Os" [0 0 0 1 1 1]',
])('%s fades from left to right', async (body) => {
  const picture = await draw(world(`Surface "constant" ${body}`));
  for (const x of [2, 20, 60, 77])
    expect(Math.abs(pixelAt(picture, x, 40)[0] - (255 * (x + 0.5)) / 80)).toBeLessThan(2.5);
});

test('Exposure takes colours to pixels', async () => {
  const picture = await draw(world(`Surface "constant" Color 0.125 0 0 ${WALL}`, 'Exposure 2 2'));
  expect(Math.abs(pixelAt(picture, 40, 40)[0] - 127.5)).toBeLessThan(1);
});

const MARK = 'Surface "constant" Polygon "P" [1 1 0 2 1 0 2 2 0 1 2 0]';

test.each([
  ['', [80, 80], [70, 10]],
  ['Scale -1 1 1', [80, 80], [10, 10]],
  ['Scale 1 -1 1 Projection "orthographic"', [80, 80], [70, 70]],
  ['Perspective 22.61986 Projection "null" ScreenWindow -1 1 -1 1', [80, 80], [70, 10]],
  ['ScreenWindow 2 -2 -2 2', [80, 80], [10, 10]],
  ['ScreenWindow 0 8 -2 2', [80, 80], [15, 10]],
  ['CropWindow 0.5 1 0 0.5', [40, 40], [30, 10]],
  ['Format 200 80 1 FrameAspectRatio 1', [80, 80], [70, 10]],
  ['Projection "perspective" "fov" 22.61986 ScreenWindow -1 1 -1 1', [80, 80], [70, 10]],
  ['Projection "perspective" ScreenWindow 0 0.4 -0.2 0.2 Rotate 90 0 0 1 Rotate 180 0 0 1', [80, 80], [30, 70]],
])('with %j, a mark at the top right is where RenderMan puts it', async (options, size, [x, y]) => {
  const picture = await draw(world(MARK, options));
  expect([picture.width, picture.height]).toEqual(size);
  expect([-4, 3].map((offset) => pixelAt(picture, x + offset, y + 2 * offset)[0])).toEqual([255, 255]);
  expect(picture.pixels.filter((byte, i) => i % 4 === 0 && byte > 127).length).toBeLessThanOrEqual(400);
});

test('a texture is found whatever its slashes and case, and t runs down it', async () => {
  const pixels = Uint8Array.from({ length: 4 * 16 }, (_, i) => (i % 4 === 3 ? 255 : i < 32 ? 200 : 50));
  const body = `LightSource "ambientlight" 1 Surface "paintedplastic" "texturename" "C:\\\\Work\\\\MAPS\\\\Wood.tex"
    Patch "bilinear" "P" [-2 2 0 2 2 0 -2 -2 0 2 -2 0]`;
  const picture = await draw(world(body), { 'maps/wood.png': encodePng(pixels, { size: [4, 4], alpha: true }) });
  expect(Math.abs(pixelAt(picture, 40, 20)[0] - 200)).toBeLessThan(2);
  expect(Math.abs(pixelAt(picture, 40, 60)[0] - 50)).toBeLessThan(2);
});
