import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { failureOf } from '../support/failure.ts';
import { numbersOf, tableOf } from './support.ts';

// Written by numpy.save. The arrays of 2 by 3 by 4 hold a function of each element's place in reading order.
const saved = (name: string) => readFileSync(new URL(`arrays/${name}.npy`, import.meta.url));
const npy = (name: string) => tableOf(saved(name), {}, `${name}.npy`);
const json = (text: string, options = {}) => tableOf(text, options, 'data.json');

describe('NumPy', () => {
  test.each([
    ...['f8', 'f4be', 'f2', 'fortran', 'version2'].map((name) => [name, (i) => i / 4 - 2]),
    ...['i8', 'i4be', 'i2', 'i1'].map((name) => [name, (i) => i - 5]),
    ...['u8be', 'u2', 'u1'].map((name) => [name, (i) => 10 * i]),
  ])('%s', (name, value) => {
    const grid = npy(name).grid();
    expect([grid.shape, [...grid.values]]).toEqual([[2, 3, 4], Array.from({ length: 24 }, (_, i) => value(i))]);
    expect([grid.at(1, 0, 2), grid.layer(1).at(2, 3), grid.range]).toEqual([
      value(14),
      value(23),
      [value(0), value(23)],
    ]);
  });

  test('a matrix has columns, and records have names', () => {
    expect(numbersOf(npy('bool'), 0, 1)).toEqual([
      [1, 0, 1],
      [0, 1, 1],
    ]);
    const records = npy('records');
    expect(numbersOf(records, 't', 'pos.2')).toEqual([
      [0.5, 1.5],
      [3, 6],
    ]);
    expect([records.unit('t'), records.strings('name')]).toEqual(['s', ['é', 'bc']]);
  });

  test('what cannot be read says why', async () => {
    expect((await failureOf(() => npy('complex'))).remedy).toMatch('.real');
    expect((await failureOf(() => npy('f8').column(0))).remedy).toMatch('grid()');
    expect(() => tableOf(saved('f8').subarray(0, 200))).toThrow('needs 192 bytes, and it has 72');
    expect(() => tableOf('1,2,3,4,5,6,7,8', {}, 'a.npy')).toThrow('not a NumPy');
  });
});

describe('JSON', () => {
  test.each([
    '[{"t": 0, "x": 1.5}, {"x": null, "t": 1}]',
    '[{"t": 0, "x": "1.5"}, {"t": 1}]',
    '{"title": "run", "t": [0, 1], "x": [1.5, NaN]}',
    '[["t", "x"], [0, 1.5], [1, ""]]',
    '{"columns": ["t", "x"], "index": [0, 1], "data": [[0, 1.5], [1, null]]}',
    '{"t": {"0": 0, "1": 1}, "x": {"0": 1.5, "1": null}}',
    '{"version": 2, "rows": [{"t": 0, "x": 1.5}, {"t": 1},], } // done',
    '{"t": 0, "x": 1.5}\n{"t": 1}\n',
  ])('%s', (text) => {
    expect(numbersOf(json(text), 't', 'x')).toEqual([
      [0, 1],
      [1.5, NaN],
    ]);
  });

  test('values within values are columns, or a grid', () => {
    expect(numbersOf(json('[{"at": [1, 2], "v": {"x": -Infinity}}]'), 'at.1', 'v.x')).toEqual([[2], [-Infinity]]);
    expect(json('{"a": {"z": [[[1, 2]], [[3, 4]]]}, "b": []}', { key: 'a.z' }).grid().at(1, 0, 1)).toBe(4);
  });

  test.each([
    ['[{"t": 0},\n {"t": oops}]', 2, 8],
    ['[{"t": 0}\n {"t": 1}]', 2, 2],
    ['{"t": 0}\n{"t": 1 2}\n', 2, 9],
    ['{"t": [1, 2', 1, 12],
  ])('%j is refused at its place', async (text, line, column) => {
    expect((await failureOf(() => json(text))).location).toEqual({ file: 'data.json', line, column });
  });

  test('a bad cell and uneven columns are named', () => {
    expect(() => json('[{"x": 1}, {"x": "two"}]').column('x')).toThrow('Row 2, column "x": "two" is not a number');
    expect(() => json('{"t": [0, 1], "x": [1]}')).toThrow('"t" has 2 values, but "x" has 1');
  });
});

describe('grids in tables', () => {
  const described = (grid) => [grid.shape, [...grid.values], grid.axes?.map((axis) => [...axis])];
  const WITH_AXES = [
    [2, 3],
    [1, 2, 3, 4, NaN, 6],
    [
      [0.5, 1],
      [10, 20, 30],
    ],
  ];

  test('a matrix, with or without its coordinates', () => {
    expect(described(tableOf('1,2,3\n4,,6').grid())).toEqual([[2, 3], [1, 2, 3, 4, NaN, 6], undefined]);
    for (const corner of ['', 'y/x']) {
      expect(described(tableOf(`${corner},10,20,30\n0.5,1,2,3\n1,4,,6`).grid())).toEqual(WITH_AXES);
    }
  });

  test('a row for each point, in any order', () => {
    const rows = 'x,y,h\n30,1,6\n10,0.5,1\n20,0.5,2\n10,1,4\n30,0.5,3\n';
    const columns = { x: 'x', y: 'y', value: 'h' };
    expect(described(tableOf(rows).grid(columns))).toEqual(WITH_AXES);
    expect(() => tableOf(`${rows}10,1,9`).grid(columns)).toThrow(/Row 7.*same point/);
  });
});
