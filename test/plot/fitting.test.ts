import { axes, bars, colormap, graph, heatmap, heightField, histogram, isosurface, scatter } from 'kinora/plot';
import { describe, expect, test } from 'vitest';
import { exactBounds } from '../../src/geometry/extent.ts';
import { tableOf } from '../data/support.ts';
import { failureOf } from '../support/failure.ts';
import { itemsOf, named, numbersOf, takeOf, textsOf } from './support.ts';

const SIZES = [
  [1920, 1080],
  [540, 300],
  [400, 450],
];
const COUNTRIES = [
  'United Kingdom',
  'United States of America',
  'Germany',
  'Côte d’Ivoire',
  'Japan',
  'Papua New Guinea',
];
const LONG = 'The mean displacement of the pendulum from rest, over all of the seven runs that were made in May';

function expectWhole(take, expected: string[]) {
  const texts = textsOf(take);
  expect(texts.filter(({ opacity }) => opacity === 1).map(({ text }) => text)).toEqual(
    expect.arrayContaining(expected),
  );
  for (const [x, y] of texts.flatMap(({ corners }) => corners))
    expect(Math.min(x, y, take.size[0] - x, take.size[1] - y)).toBeGreaterThanOrEqual(0);
}

describe.each(SIZES)('in a picture of %i by %i', (...size) => {
  test.each([
    ['long names', COUNTRIES, false],
    ['long names at the side', COUNTRIES, true],
    ['many names', Array.from({ length: 20 }, (_, i) => `Run ${i}`), false],
  ])('bars keep all of their %s', async (_, names, horizontal) => {
    const lengths = names.map((name) => name.length);
    expectWhole(await takeOf(axes({ title: 'Shares' }, bars(names, lengths, { horizontal })), { size }), names);
  });

  test('a long title and long labels break into lines', async () => {
    const [x, y] = [LONG.slice(0, 70), LONG.slice(0, 50)];
    expectWhole(await takeOf(axes({ title: LONG, x, y }, graph(Math.sin)), { size }), [LONG, x, y]);
  });

  test('a colour bar keeps its longest number', async () => {
    const plot = axes(
      { x: 't', y: 'r', z: 'p' },
      heightField((x, y) => 6000 * x * y, { steps: 4 }),
    );
    expectWhole(await takeOf(plot, { size }), []);
    expect(numbersOf(await takeOf(plot, { size }), 'colour bar 0')).toContain('−100000');
  });
});

test('a histogram of positive values starts at a round edge', async () => {
  expect(numbersOf(await takeOf(axes(histogram([0.3, 1, 2, 5, 9.5]))), 0)[0]).toBe('0');
  const onLog = await takeOf(axes({ x: { log: true } }, histogram([0.3, 1, 2, 50, 950]).named('h')));
  expect(named(onLog, 'h')).toHaveLength(1);
});

test('no two of twenty lines look alike', async () => {
  const take = await takeOf(axes(Array.from({ length: 20 }, (_, n) => graph((x) => x + n).named(`line ${n}`))));
  const lines = itemsOf(take).filter(({ name }) => name?.startsWith('line'));
  expect(new Set(lines.map(({ material }) => JSON.stringify([material.color, material.dash]))).size).toBe(20);
});

test('the legend shows a mapped, translucent surface in its own colours, and its name in full ink', async () => {
  const take = await takeOf(axes(heightField((x, y) => x * y, { label: 'model', steps: 4 }).opacity(0.6)));
  expect(textsOf(take).find(({ text }) => text === 'model').opacity).toBe(1);
  expect(itemsOf(take).find(({ id }) => id.endsWith('swatch 0')).material.color).toEqual(
    colormap('viridis')(0.5).toLinear(),
  );
});

test('a colour map can be reversed', async () => {
  const colorsWith = async (choice) => {
    const cells = heatmap(
      [
        [0, 1],
        [0, 1],
      ],
      { colormap: choice },
    );
    return [...named(await takeOf(axes(cells.named('map'))), 'map')[0].geometry.faceColors];
  };
  const plain = await colorsWith({ colors: 'magma' });
  expect((await colorsWith({ colors: 'magma', reverse: true })).slice(0, 3)).toEqual(plain.slice(-3));
});

describe('data from tables', () => {
  test('a grid in space keeps its x, y and z', async () => {
    const rows = [0, 1].flatMap((x) => [0, 1, 2].flatMap((y) => [0, 1, 2, 3].map((z) => [x, y, z, x - 0.25])));
    const grid = tableOf(`x,y,z,v\n${rows.join('\n')}`).grid({ x: 'x', y: 'y', z: 'z', value: 'v' });
    const [{ geometry, matrix }] = named(await takeOf(isosurface(grid).named('wall')), 'wall');
    expect(exactBounds(geometry, matrix).flat()).toEqual([0.25, 0, 0, 0.25, 2, 3].map((it) => expect.closeTo(it, 6)));
  });

  test('one column is not taken for packed points', async () => {
    const failure = await failureOf(() => takeOf(scatter(tableOf('x\n1\n2\n3').column('x'))));
    expect(failure.remedy).toMatch(/x, then y/);
  });

  test('a function of time may give the grid', async () => {
    const take = await takeOf(
      heightField((t: number) => [
        [0, 0],
        [0, 1 + t],
      ]).named('sheet'),
    );
    const [{ geometry, matrix }] = named(take, 'sheet', 2);
    expect(exactBounds(geometry, matrix)[1][1]).toBeCloseTo(3);
  });
});
