import { describe, expect, it } from 'vitest';
import { model } from '../../src/formats/index.ts';
import { box } from '../../src/index.ts';
import { expectSound, QUADRICS } from '../morph/support.ts';
import { folderWith } from '../support/folder.ts';
import { shared } from '../support/shared.ts';

/** Each about as large as the quadrics. */
const real = (path, scale) => async () => (await model(shared('data/models', path), { clip: false })).scale(scale);
const SHAPES = {
  ...Object.fromEntries(Object.keys(QUADRICS).map((name) => [name.slice(0, -4), () => model(name)])),
  box: () => box({ size: 1.6 }),
  duck: real('gltf/Duck.glb', 1.2),
  fox: real('gltf/Fox/Fox.gltf', 0.018),
  wuson: real('ply/Wuson.ply', 0.9),
  spider: real('obj/spider/spider.obj', 0.015),
  screw: real('step/screw.step', 50),
};

describe('real meshes morph with no pop', () => {
  it.each([
    ['fox', 'Sphere'],
    ['screw', 'fox'],
    ['duck', 'Torus'],
    ['wuson', 'spider'],
    ['Disk', 'box'],
  ])(
    '%s to %s',
    async (from, to) => {
      const made = await expectSound(SHAPES[from], SHAPES[to], {
        folder: folderWith(QUADRICS).root,
        steps: [0.15, 0.5, 0.85],
      });
      expect(made.explain().map(({ method }) => method)).not.toContain('scale');
    },
    120_000,
  );
});
