import { describe, expect, it } from 'vitest';
import { folderWith } from '../support/folder.ts';
import { expectSound, HARDEST_STEPS, PLAIN_SHAPES, pairsOf, QUADRICS } from './support.ts';

describe('every pair among the seven quadrics and a box morphs with no pop', () => {
  const pairs = pairsOf(Object.keys(PLAIN_SHAPES));
  it.each(pairs.map((pair, i) => [...pair, HARDEST_STEPS[i % 3]]))('%s to %s', async (from, to, step) => {
    const folder = folderWith(QUADRICS).root;
    const made = await expectSound(PLAIN_SHAPES[from], PLAIN_SHAPES[to], { folder, steps: [step] });
    const names = [from, to].sort().join(' ');
    const isExact = !names.includes('box') && names !== 'Sphere Torus';
    const method = isExact ? 'patches' : names === 'Sphere box' ? 'star' : 'field';
    expect(made.explain().map((line) => line.method)).toEqual([method]);
    expect(made.items(0.5).map(({ geometry }) => geometry.patches?.[0].kind)).toEqual([isExact ? 'nurbs' : undefined]);
  });
});
