// The two ways in which a table holds a grid: as a matrix, or with a row for each point.
import { KinoraError } from '../../math/error.ts';
import { type Column, cellError } from './column.ts';
import { Grid } from './grid.ts';
import { parseNumber } from './numerals.ts';
import { checkTableSize, type TableSource } from './source.ts';

function matrixOf(columns: readonly Float64Array[], first: number, axes?: Float64Array[]): Grid {
  const [height, width] = [(columns[0]?.length ?? first) - first, columns.length];
  const values = new Float64Array(height * width);
  for (const [x, column] of columns.entries())
    for (let y = 0; y < height; y++) values[y * width + x] = column[first + y];
  return new Grid([height, width], values, axes);
}

function isOrdered(values: Float64Array): boolean {
  const sign = Math.sign(values[1] - values[0]);
  return values.length > 1 && sign !== 0 && values.every((value, i) => i === 0 || sign * (value - values[i - 1]) > 0);
}

/** With a corner that is empty or a word, ordered numbers along the top and down the side are coordinates. */
export function gridOfMatrix({ columns }: TableSource): Grid {
  const all = columns.map((column) => column.numbers());
  const [side, ...rest] = all;
  const hasNames = columns.some(({ name }, index) => name !== String(index));
  const top = hasNames
    ? Float64Array.from(columns.slice(1), ({ name }) => parseNumber(name, name.includes(',') ? ',' : '.') ?? Number.NaN)
    : Float64Array.from(rest, (column) => column[0]);
  const first = hasNames ? 0 : 1;
  const hasAxes = isOrdered(top) && (hasNames || Number.isNaN(side[0])) && isOrdered(side.subarray(first));
  return hasAxes ? matrixOf(rest, first, [side.slice(first), top]) : matrixOf(all, 0);
}

/** `coordinates` has a column for each index of the grid. A point that has no row is a gap. */
export function gridOfRows(file: string, coordinates: readonly Column[], value: Column): Grid {
  const places = coordinates.map((column) => column.numbers());
  const axes = places.map((place) => Float64Array.from(new Set(place.filter(Number.isFinite))).sort());
  const shape = axes.map((axis) => axis.length);
  const [size, given] = [shape.reduce((product, length) => product * length, 1), value.numbers()];
  if (size > 20 * given.length) {
    throw new KinoraError(
      `The ${given.length} rows of ${file} do not lie on a grid: it would be ${shape.join(' by ')}.`,
      {
        remedy: 'Draw scattered data as points, or round its coordinates.',
      },
    );
  }
  checkTableSize(file, size, 1);
  const indices = axes.map((axis) => new Map(Array.from(axis, (coordinate, index) => [coordinate, index])));
  const [values, isTaken] = [new Float64Array(size).fill(Number.NaN), new Uint8Array(size)];
  for (let row = 0; row < given.length; row++) {
    const at = places.reduce((offset, place, k) => offset * shape[k] + (indices[k].get(place[row]) ?? Number.NaN), 0);
    if (isTaken[at]) {
      throw cellError(
        value,
        row,
        'an earlier row is at the same point',
        'Pick one set of rows with groupBy or filter.',
      );
    }
    if (at >= 0) [values[at], isTaken[at]] = [given[row], 1];
  }
  return new Grid(shape, values, axes);
}
