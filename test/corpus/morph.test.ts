import { describe, expect, it } from 'vitest';
import { model } from '../../src/formats/index.ts';
import { expectSound, HARDEST_STEPS, PLAIN_SHAPES, pairsOf, QUADRICS } from '../morph/support.ts';
import { folderWith } from '../support/folder.ts';
import { shared } from '../support/shared.ts';

/** Each about as large as the quadrics. */
const real = (path, scale) => async () => (await model(shared('data/models', path), { clip: false })).scale(scale);
const MESHES = { duck: real('gltf/Duck.glb', 1.2), fox: real('gltf/Fox/Fox.gltf', 0.018) };
const SHAPES = {
  ...PLAIN_SHAPES,
  ...MESHES,
  wuson: real('ply/Wuson.ply', 0.9),
  spider: real('obj/spider/spider.obj', 0.015),
  screw: real('step/screw.step', 50),
};

describe('real meshes morph with no pop', () => {
  const withMeshes = pairsOf(Object.keys({ ...PLAIN_SHAPES, ...MESHES })).filter((it) =>
    it.some((name) => MESHES[name]),
  );
  const pairs = [...withMeshes, ['screw', 'fox'], ['wuson', 'spider']];
  it.each(pairs.map((pair, i) => [...pair, HARDEST_STEPS[i % 3]]))('%s to %s', async (from, to, step) => {
    const made = await expectSound(SHAPES[from], SHAPES[to], { folder: folderWith(QUADRICS).root, steps: [step] });
    expect(made.explain().map(({ method }) => method)).not.toContain('scale');
  });
});
