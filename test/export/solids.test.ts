import { box, cylinder, difference, extrude, film, instances, sphere, torus } from 'kinora';
import { load, render } from 'kinora/node';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { describe, expect, it } from 'vitest';
import { isWatertight, volumeOf } from '../geometry/support.ts';
import { folderWith } from '../support/folder.ts';

const { PI } = Math;
const square = (x, y, side) => [
  [x, y],
  [x + side, y],
  [x + side, y + side],
  [x, y + side],
];
const cells = Array.from({ length: 9 }, (_, i) => [i % 3, Math.floor(i / 3)]);

const SOLIDS = {
  'a thin torus': [() => torus({ radius: 1, tube: 0.02 }), 2 * PI ** 2 * 0.02 ** 2],
  'a napkin ring': [
    () => difference(sphere(), cylinder({ radius: 0.9, height: 3 })),
    (PI / 6) * (2 * Math.sqrt(0.19)) ** 3,
  ],
  'a drilled plate': [
    () =>
      difference(
        box({ size: [4, 0.2, 4] }),
        instances(cylinder({ radius: 0.1 }), { count: 9, position: cells.map(([x, z]) => [x - 1, 0, z - 1]) }),
      ),
    0.2 * (16 - 9 * PI * 0.01),
  ],
  'an outline with needless points': [
    () =>
      extrude(
        [
          [0, 0],
          [1, 0],
          [2, 0],
          [2, 2],
          [0, 2],
          [0, 0],
        ],
        { holes: [square(0.5, 0.5, 0.5)] },
      ),
    3.75,
  ],
  'a grille': [() => extrude(square(0, 0, 7), { holes: cells.map(([x, y]) => square(1 + 2 * x, 1 + 2 * y, 1)) }), 40],
};

describe('a solid in an STL file', () => {
  it.each(Object.keys(SOLIDS))('is watertight, with its true volume, however small its picture: %s', async (name) => {
    const [make, volume] = SOLIDS[name];
    const folder = folderWith();
    await render(
      film({ size: [64, 48] }, (stage) => stage.add(make())),
      folder.path('a.stl'),
    );
    const positions = new STLLoader().parse(new Uint8Array(folder.read('a.stl')).buffer).attributes.position.array;
    const mesh = { positions, indices: Array.from({ length: positions.length / 3 }, (_, i) => i) };
    expect(Math.abs(volumeOf(mesh) / volume - 1)).toBeLessThan(0.005);
    expect(isWatertight(mesh)).toBe(true);
  });
});

describe('a difference in a picture', () => {
  it('has no cracks between its near and far pieces', async () => {
    const take = await load(
      film({ size: [640, 480] }, (stage) => {
        stage.add(SOLIDS['a drilled plate'][0]());
        stage.camera({ at: [0, 0.4, 1.6] });
      }),
    );
    const positions = take
      .at(0)
      .views[0].items.flatMap(({ geometry }) =>
        [...geometry.indices].flatMap((i) => [...geometry.positions.subarray(3 * i, 3 * i + 3)]),
      );
    expect(isWatertight({ positions, indices: Array.from({ length: positions.length / 3 }, (_, i) => i) })).toBe(true);
  });
});
