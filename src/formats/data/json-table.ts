// The shapes in which JSON holds a table: records, columns, rows, or arrays within arrays.
import { describe, KinoraError } from '../../math/error.ts';
import { type Column, headingOf, notANumber } from './column.ts';
import { Grid } from './grid.ts';
import { isNumber, markOf, parseNumber } from './numerals.ts';
import { checkTableSize, sourceOfGrid, type TableSource } from './source.ts';

type Fields = Readonly<Record<string, unknown>>;

/** Deeper values stay whole, in one cell. */
const DEEPEST = 8;

const isNested = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

function numberIn(cell: unknown): number | undefined {
  if (typeof cell === 'number' || typeof cell === 'boolean') return Number(cell);
  if (typeof cell !== 'string') return isNested(cell) ? undefined : Number.NaN;
  const mark = markOf(cell.trim());
  return mark || !cell.includes(',') ? parseNumber(cell.trim(), mark ?? '.') : undefined;
}

function sourceOf(file: string, length: number, named: Iterable<readonly [string, readonly unknown[]]>): TableSource {
  const columns = Array.from(named, ([name, cells]) => {
    const numberAt = (row: number): number => {
      const value = numberIn(cells[row]);
      if (value === undefined) throw notANumber(column, row);
      return value;
    };
    const column: Column = {
      ...headingOf(name),
      numbers: () => new Float64Array(length).map((_, row) => numberAt(row)),
      text: (row) => (isNested(cells[row]) ? describe(cells[row]) : String(cells[row] ?? '').normalize()),
      locate: () => ({ file }),
    };
    return column;
  });
  return { file, length, columns };
}

/** Values within a cell become columns of their own, such as `position.x` or `position.0`. */
class ColumnCollector {
  readonly columns = new Map<string, unknown[]>();
  readonly #check: (columns: number) => void;

  constructor(file: string, length: number) {
    this.#check = (columns) => checkTableSize(file, length, columns);
  }

  add(name: string, row: number, value: unknown, depth = 0): void {
    if (isNested(value) && depth < DEEPEST) {
      for (const key in value) this.add(name ? `${name}.${key}` : key, row, value[key], depth + 1);
      return;
    }
    let cells = this.columns.get(name || '0');
    if (!cells) {
      cells = [];
      this.#check(this.columns.set(name || '0', cells).size);
    }
    cells[row] = value;
  }
}

/** Pandas names a column of several levels by a list. */
const nameOf = (name: unknown): string =>
  [name]
    .flat()
    .map((it) => (isNested(it) ? describe(it) : String(it)))
    .join();

function fromRows(file: string, rows: readonly unknown[], names?: readonly unknown[]): TableSource {
  const collector = new ColumnCollector(file, rows.length);
  for (const [row, cells] of rows.entries()) {
    if (!names || !Array.isArray(cells)) collector.add('', row, cells);
    else for (const [i, cell] of cells.entries()) collector.add(nameOf(names[i] ?? i), row, cell);
  }
  return sourceOf(file, rows.length, collector.columns);
}

/** Arrays within arrays, all of one length at each depth, that hold only numbers and gaps. */
function asGrid(nested: readonly unknown[]): Grid | undefined {
  const shape = [nested.length];
  let level = nested;
  while (Array.isArray(level[0]) && shape.length < DEEPEST) {
    const { length } = level[0];
    if (!level.every((item) => Array.isArray(item) && item.length === length)) return undefined;
    shape.push(length);
    level = level.flat();
  }
  const isPlain = level.every((cell) => typeof cell === 'number' || cell === null || cell === '-');
  return isPlain
    ? new Grid(
        shape,
        Float64Array.from(level, (cell) => numberIn(cell) ?? Number.NaN),
      )
    : undefined;
}

function fromArray(file: string, rows: readonly unknown[]): TableSource {
  const grid = asGrid(rows);
  if (grid) return sourceOfGrid(file, grid);
  const [first] = rows;
  const isHeader = Array.isArray(first) && first.every((cell) => typeof cell === 'string' && !isNumber(cell));
  return isHeader ? fromRows(file, rows.slice(1), first) : fromRows(file, rows);
}

function fromColumns(file: string, lists: readonly (readonly [string, readonly unknown[]])[]): TableSource {
  const [[firstName, { length }]] = lists;
  const collector = new ColumnCollector(file, length);
  for (const [name, cells] of lists) {
    if (cells.length !== length) {
      throw new KinoraError(`"${firstName}" has ${length} values, but "${name}" has ${cells.length}.`, {
        remedy: `Fill the gaps with null, or read one alone: { key: '${name}' }.`,
        at: { file },
      });
    }
    for (const [row, cell] of cells.entries()) collector.add(name, row, cell);
  }
  return sourceOf(file, length, collector.columns);
}

/** `key` picks one member of an object, with dots between the steps of a path. */
export function tableOfJson(json: unknown, file: string, key?: string): TableSource {
  let value = json;
  for (const step of key?.split('.') ?? []) {
    const members = isNested(value) ? value : {};
    if (!Object.hasOwn(members, step)) {
      throw new KinoraError(
        `${file} has no member "${step}". It has: ${Object.keys(members).slice(0, 40).join(', ')}.`,
      );
    }
    value = members[step];
  }
  if (Array.isArray(value)) return fromArray(file, value);
  const members = isNested(value) ? value : {};
  if (Array.isArray(members.columns) && Array.isArray(members.data))
    return fromRows(file, members.data, members.columns);
  const lists = Object.entries(members).filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  if (lists.length === 1 && isNested(lists[0][1][0])) return fromArray(file, lists[0][1]);
  if (lists.length > 0) return fromColumns(file, lists);
  // Pandas writes each column as an object whose keys number the rows.
  const objects = Object.entries(members).flatMap(([name, cells]) =>
    isNested(cells) && Object.keys(cells).every(isNumber) ? [[name, Object.values(cells)] as const] : [],
  );
  if (objects.length > 0) return fromColumns(file, objects);
  throw new KinoraError(`This JSON holds no table, only ${describe(value)}.`, {
    remedy: "Give a list of records or an object of lists, or say where one is: { key: 'results.rows' }.",
    at: { file },
  });
}
