import fc from 'fast-check';
import { molecule } from 'kinora';
import { expect, test } from 'vitest';
import { findBonds } from '../../src/formats/data/bonds.ts';
import { elementOf } from '../../src/formats/data/elements.ts';
import { failureOf } from '../support/failure.ts';
import { folderWith } from '../support/folder.ts';
import { itemsAt, open } from './support.ts';

const water = (comment, reach = 0.96) => `3\n${comment}\nO 0 0 0\nH ${reach} 0 0\nH -0.24 0.93 0\n`;

async function filmOf(text, options) {
  const path = folderWith({ 'a.xyz': text }).path('a.xyz');
  let [node, handle] = [];
  const take = await open(async (stage) => {
    node = await molecule(path, options);
    handle = stage.add(node.move([0, 0, 5]));
  });
  return { take, node, handle, counts: (t) => itemsAt(take, t).map(({ instances }) => instances.count) };
}

test('water has three atoms and two bonds, each in two halves, and its oxygen is red and large', async () => {
  const { take, node, counts } = await filmOf(water(''));
  const [{ instances }] = itemsAt(take);
  expect([node.elements, counts(0)]).toEqual([
    ['O', 'H', 'H'],
    [3, 4],
  ]);
  expect(instances.colors[0]).toBeGreaterThan(10 * instances.colors[1]);
  expect(instances.matrices[0] / instances.matrices[12]).toBeCloseTo(1.52 / 1.2, 9);
});

test('the times in its comments map to the film, and a stretched bond breaks', async () => {
  const text = water('i = 0, time = 10.0') + water('time = 11', 1.16) + water('Time=14', 2.36);
  const { take, node, handle, counts } = await filmOf(text, { lasts: 2 });
  expect([take.duration, node.time.at(1), counts(0.5), counts(2)]).toEqual([2, 12, [3, 4], [3, 2]]);
  expect(node.atom(1).at(1)[0]).toBeCloseTo(1.56, 12);
  expect(handle.instance(1).position.at(0)).toEqual([0.96, 0, 5]);
  expect((await filmOf(text, { bonds: 'fixed' })).counts(9)).toEqual([3, 4]);
});

test('without times it plays ten frames a second, and atoms may come and go', async () => {
  const { take, counts } = await filmOf(`${water('a')}\n1\n\nAr 0 0 0\n${water('b')}\n\n`);
  expect([take.duration, counts(0.05), counts(0.1)]).toEqual([0.2, [3, 4], [1]]);
});

test('extended XYZ: columns in any order, and no streak across a periodic cell', async () => {
  const frame = (x) => `1\nLattice="10 0 0 0 10 0 0 0 10" Properties=id:I:1:pos:R:3:species:S:1\n7 ${x} 0 0 CL\n`;
  const { node } = await filmOf(frame(9.9) + frame(0.1), { lasts: 1 });
  expect([node.elements, node.atom(0).at(0.4), node.atom(0).at(0.6)]).toEqual([['Cl'], [9.9, 0, 0], [0.1, 0, 0]]);
});

test('elements by number and by label', async () => {
  expect(['6', '79', 'C12', 'OW', 'HW1', 'fe', 'D', 'Qq'].map((label) => elementOf(label)?.symbol)).toEqual([
    'C',
    'Au',
    'C',
    'O',
    'H',
    'Fe',
    'H',
    undefined,
  ]);
  expect((await filmOf('1\n\n1 0 0 0', { elements: { 1: 'Si' } })).node.elements).toEqual(['Si']);
});

test.each([
  ['3\nwater\nO 0 0 0\nH 1 0 0\n', /ends after 2 of its 3 atoms/, 4],
  ['1\n\nO 0 zero 0', /"zero" is not a coordinate/, 3],
  ['1\n\nQq 0 0 0', /"Qq" is no element/, 3],
  ['1\n\nO 0 0 0\nH 1 0 0', /starts with its number of atoms/, 4],
])('%j is refused at its line', async (text, message, line) => {
  const failure = await failureOf(filmOf(text));
  expect(failure.message).toMatch(message);
  expect(failure.location?.line).toBe(line);
});

test('the bonds are those that trying every pair finds', () => {
  const coordinate = fc.integer({ min: -6000, max: 6000 }).map((n) => n / 1001);
  const atom = fc.tuple(fc.constantFrom('H', 'C', 'S').map(elementOf), fc.tuple(coordinate, coordinate, coordinate));
  const property = fc.property(fc.array(atom, { maxLength: 60, size: 'max' }), (atoms) => {
    const found = findBonds(
      atoms.map(([element]) => element),
      Float64Array.from(atoms.flatMap(([, at]) => at)),
    );
    const expected = atoms.flatMap(([b, q], j) =>
      atoms
        .slice(0, j)
        .flatMap(([a, p], i) =>
          Math.hypot(...p.map((x, k) => x - q[k])) < a.covalentRadius + b.covalentRadius + 0.45 ? `${i},${j}` : [],
        ),
    );
    const pairs = Array.from({ length: found.length / 2 }, (_, i) => String(found.subarray(2 * i, 2 * i + 2)));
    expect(pairs.sort()).toEqual(expected.sort());
  });
  fc.assert(property, { seed: 4, numRuns: 40 });
});
