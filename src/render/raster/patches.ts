import { byIdentity } from '../../geometry/memo.ts';

/**
 * For each triangle, a number that it shares with all those that it is joined to through vertices. Nothing, if all
 * are joined. A crease needs vertices of its own for its normals, so shading has no seam within such a patch.
 */
export const patchesOf: (indices: Uint32Array) => Uint32Array | undefined = byIdentity((indices) => {
  let count = 0;
  for (let at = 0; at < indices.length; at++) if (indices[at] >= count) count = indices[at] + 1;
  const parents = new Uint32Array(count);
  for (let vertex = 0; vertex < count; vertex++) parents[vertex] = vertex;
  const rootOf = (start: number): number => {
    let vertex = start;
    while (parents[vertex] !== vertex) {
      parents[vertex] = parents[parents[vertex]];
      vertex = parents[vertex];
    }
    return vertex;
  };
  for (let at = 0; at < indices.length; at += 3) {
    const a = rootOf(indices[at]);
    const b = rootOf(indices[at + 1]);
    const c = rootOf(indices[at + 2]);
    const root = Math.min(a, b, c);
    parents[a] = root;
    parents[b] = root;
    parents[c] = root;
  }
  const patches = new Uint32Array(indices.length / 3);
  let isOne = true;
  for (let triangle = 0; triangle < patches.length; triangle++) {
    patches[triangle] = rootOf(indices[3 * triangle]);
    isOne &&= patches[triangle] === patches[0];
  }
  return isOne ? undefined : patches;
});
