import { load, render } from 'kinora/node';
import { expect, test } from 'vitest';
import * as box from '../../src/math/bounds.ts';
import { roomOfItem } from '../../src/scene/sheet.ts';
import { pictureOf } from '../rib/support.ts';
import { folderWith } from '../support/folder.ts';
import { coverage, difference, pixelAt, readPicture } from '../support/pictures.ts';
import { shared } from '../support/shared.ts';

const fileOf = (name: string) => shared('data', 'rib', name);

/** Frames, items, warnings, coverage and bounds, as they were when each picture was looked at. */
const SCENES: [string, number, number, number, number, number[]][] = [
  ['aqsis/bezier.rib', 1, 1, 0, 0.181, [-4.907, -0.0009791, -5.913, 5.386, 2, 5.086]],
  ['aqsis/bike.rib', 1, 1, 0, 0.176, [-7.985, -5.01, -3.066, 8.958, 5.005, 3.035]],
  ['aqsis/blobsegment.rib', 1, 1, 0, 0.087, [-8.56, -18.73, -1.502, 0.6652, 12.58, 5.148]],
  ['aqsis/camera.rib', 1, 1, 0, 0.304, [-100, -100, -100, 100, 100, 100]],
  ['aqsis/colpervertex_test.rib', 1, 6, 0, 0.404, [-3, -1, -1, 3, 2, 3]],
  ['aqsis/creases.rib', 1, 1, 0, 0.23, [-0.9205, -0.8661, 1.879, 0.9205, 0.8661, 4.121]],
  ['aqsis/csg.rib', 1, 6, 0, 0.999, [-100, -8.1, -100, 100, 8, 100]],
  ['aqsis/deformation.rib', 1, 11, 0, 0.244, [-2.05, -1.55, 2.5, 2, 1.581, 4.5]],
  ['aqsis/hand.rib', 1, 3, 0, 0.133, [-6.803, -2.3, -0.5643, 7.299, 3.485, 0.5643]],
  ['aqsis/microbe.rib', 1, 4, 0, 0.998, [-21.86, -5.682, -5.754, 24.72, 30.07, 48.24]],
  ['aqsis/periodic_test.rib', 1, 3, 0, 0.291, [-2.5, -1.5, -1, 2.5, 1, 2]],
  ['aqsis/singlepolygon.rib', 1, 11, 0, 0.222, [-2.5, -2.5, 0, 2.5, 2.5, 10]],
  ['aqsis/vase.rib', 1, 3, 0, 0.99, [-5, -0.8125, -5, 5, 4.188, 5]],
  ['blender-mosaic/Scene_DEFAULT_Set0.rib', 1, 2, 3, 0.605, [-6.302, -6.343, -0.5863, 6.355, 6.314, 3.328]],
  ['ncca/InlineArchive.rib', 1, 3, 0, 0.105, [-3.079, -0.4394, 9.239, 3.079, 0.4545, 10.77]],
  ['ncca/Primitives.rib', 1, 7, 0, 0.178, [-5, -2.5, 8.793, 4.5, 4, 11.21]],
  ['ncca/maya-binary.rib', 1, 0, 5, 0.0, []],
  ['pixie/general-polygon.rib', 1, 1, 0, 0.201, [0, 0, 0, 1, 1, 0]],
  ['rmr/Spaceliner.rib', 1, 16, 2, 0.135, [-17.67, -5.107, -9.747, 19.16, 5.15, 33.6]],
  ['rmr/cornell.rib', 1, 8, 0, 0.68, [0, 0, 0, 560, 550, 560]],
  ['rmr/dof.0154.rib', 1, 11, 1, 0.669, [-589.7, -352.9, -954.8, 62.5, 87.56, 62.5]],
  ['rmr/mechtoy.rib', 36, 15, 0, 0.223, [-4, 0, -4, 4, 3.83, 4]],
  ['rmr/showquads.rib', 1, 6, 0, 0.422, [-1.765, -1.1, 13.44, 1.75, 1.1, 14.56]],
  ['rmr/spark_pt.0064.rib.gz', 1, 3, 0, 0.009, [-0.476, -0.479, -0.005, 0.4756, 0.4784, 0.005]],
  ['rmr/teapots.rib', 1, 4, 0, 0.663, [-10, -10, 0, 10, 10, 3]],
  ['rmr/toonStill.rib', 1, 3, 3, 0.362, [-100, -100, -100, 100, 100, 100]],
  ['rmr/val_poly.rib', 1, 6, 0, 0.584, [-3.137, -0.8885, -5.188, 3.177, 10.31, 1.161]],
];

test.each(SCENES)('%s renders, and again once written', async (name, frames, count, warnings, covered, corners) => {
  const take = await load(fileOf(name));
  const { items } = take.at(0).views[0];
  expect([Math.round(take.duration * take.fps), items.length, take.warnings.length]).toEqual([frames, count, warnings]);
  const bounds = items.reduce((all, item) => box.union(all, roomOfItem(item, true).bounds), box.EMPTY);
  for (const [i, corner] of corners.entries())
    expect(Math.abs(bounds.flat()[i] - corner)).toBeLessThan(box.diagonal(bounds) / 500);
  const picture = await pictureOf(fileOf(name));
  expect(Math.abs(coverage(picture) - covered)).toBeLessThan(0.002 + 0.02 * covered);
  const copy = folderWith().path('copy.rib');
  await render(fileOf(name), copy, { at: 0, onWarning: () => undefined });
  expect(difference((await pictureOf(copy)).pixels, picture.pixels).mean).toBeLessThan(0.1);
});

const colorsOf = (pixels: Uint8Array) => pixels.filter((_, i) => i % 4 < 3);

// These use only standard shaders, so their authors' own renderers are the truth.
test.each([
  ['showquads.rib', 'showquads.png'],
  ['mechtoy.rib', 'MechToy.01.png'],
  ['val_poly.rib', 'val_poly.png'],
])('%s matches its reference picture', async (scene, reference) => {
  const [own, { pixels }] = [await pictureOf(fileOf(`rmr/${scene}`)), await readPicture(fileOf(`rmr/${reference}`))];
  const onBlack = pixels.map((byte, i) => (byte * pixels[i | 3]) / 255);
  expect(difference(colorsOf(own.pixels), colorsOf(onBlack)).mean).toBeLessThan(2);
});

test('handed.rib has its red and its nearer blue at the top right', async () => {
  const picture = await pictureOf(shared('conformance', 'rib', 'handed.rib'));
  expect([picture.width, picture.height, coverage(picture)]).toEqual([200, 100, 0.125]);
  expect([160, 190].map((x) => pixelAt(picture, x, 25))).toEqual([
    [255, 0, 0, 255],
    [0, 0, 255, 255],
  ]);
});
