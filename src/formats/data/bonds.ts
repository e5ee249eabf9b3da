// Which atoms are bonded, judged by how near they are.
import type { Element } from './elements.ts';

/** Ångströms by which a bond may be longer than its two covalent radii, as when it vibrates. */
const SLACK = 0.45;
/** No real atom has more. Atoms in a heap, as in a file that is in nanometres, would each have thousands. */
const MOST_BONDS_EACH = 16;

/** Pairs of indices, the lesser first. Each atom looks only in the cells around its own. */
export function findBonds(elements: readonly Element[], positions: Float64Array): Uint32Array {
  const count = elements.length;
  const side = 2 * elements.reduce((most, { covalentRadius }) => Math.max(most, covalentRadius), 0) + SLACK;
  const mask = 2 ** Math.ceil(Math.log2(4 * count + 1)) - 1;
  const [latest, earlier] = [new Int32Array(mask + 1).fill(-1), new Int32Array(count)];
  const [cells, visitor] = [
    Int32Array.from(positions, (value) => Math.floor(value / side)),
    new Int32Array(mask + 1).fill(-1),
  ];
  const bucketOf = (atom: number, dx: number, dy: number, dz: number): number =>
    (Math.imul(cells[3 * atom] + dx, 73856093) ^
      Math.imul(cells[3 * atom + 1] + dy, 19349663) ^
      Math.imul(cells[3 * atom + 2] + dz, 83492791)) &
    mask;
  const areBonded = (a: number, b: number): boolean => {
    const x = positions[3 * a] - positions[3 * b];
    const y = positions[3 * a + 1] - positions[3 * b + 1];
    const z = positions[3 * a + 2] - positions[3 * b + 2];
    return x * x + y * y + z * z < (elements[a].covalentRadius + elements[b].covalentRadius + SLACK) ** 2;
  };
  const pairs: number[] = [];
  for (let atom = 0; atom < count; atom++) {
    if (elements[atom].covalentRadius === 0) continue;
    const limit = pairs.length + 2 * MOST_BONDS_EACH;
    for (let near = 0; near < 27; near++) {
      const bucket = bucketOf(atom, (near % 3) - 1, (Math.floor(near / 3) % 3) - 1, Math.floor(near / 9) - 1);
      // Two cells can share a bucket.
      if (visitor[bucket] === atom) continue;
      visitor[bucket] = atom;
      for (let other = latest[bucket]; other >= 0 && pairs.length < limit; other = earlier[other]) {
        if (areBonded(other, atom)) pairs.push(other, atom);
      }
    }
    const own = bucketOf(atom, 0, 0, 0);
    [earlier[atom], latest[own]] = [latest[own], atom];
  }
  return Uint32Array.from(pairs);
}
