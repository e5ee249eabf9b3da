import { checkChoice, checkInteger, checkOptions, checkString, mustBe } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { loadAsset } from '../../scene/assets.ts';
import { decodeText, startsWith } from '../text-file.ts';
import { headingOf } from './column.ts';
import { type DelimitedOptions, parseDelimited } from './delimited.ts';
import { parseJson } from './json.ts';
import { tableOfJson } from './json-table.ts';
import { isNpy, parseNpy } from './npy.ts';
import type { TableSource } from './source.ts';
import { Table } from './table.ts';

/** The options of `table` and `timeSteps`. */
export interface TableOptions extends DelimitedOptions {
  /** Names for the columns, from the left, in place of any that the file gives. */
  readonly columns?: readonly string[];
  /** The member of a JSON file that holds the table, such as `'results.rows'`. */
  readonly key?: string;
}

export function checkTableOptions(caller: string, options: TableOptions): TableOptions {
  const { separator, decimal, header, columns, key } = checkOptions(caller, options, [
    'separator',
    'decimal',
    'header',
    'columns',
    'key',
  ]);
  if (separator !== undefined && !/^[^"\n]$/.test(checkString(`${caller}: separator`, separator)))
    throw mustBe(`${caller}: separator`, 'one character', separator);
  if (decimal !== undefined) checkChoice(`${caller}: decimal`, decimal, ['.', ',']);
  if (header !== undefined && typeof header !== 'boolean') checkInteger(`${caller}: header`, header, 1, 100_000);
  if (columns !== undefined && !(Array.isArray(columns) && columns.every((name) => typeof name === 'string')))
    throw mustBe(`${caller}: columns`, 'a list of names', columns);
  if (key !== undefined) checkString(`${caller}: key`, key);
  return options;
}

function sourceOfBytes(bytes: Uint8Array, file: string, options: TableOptions): TableSource {
  if (/\.npz$/i.test(file) && startsWith(bytes, 'PK')) {
    throw new KinoraError('This is an archive of arrays.', {
      remedy: 'Unzip it, and read one .npy file.',
      at: { file },
    });
  }
  if (isNpy(bytes) || /\.npy$/i.test(file)) return parseNpy(bytes, file);
  const text = decodeText(bytes, file);
  const isJson = /\.(?:nd)?jsonl?$/i.test(file) || /^\s*(?:\[\s*[[{]|\{\s*")/.test(text);
  return isJson ? tableOfJson(parseJson(text, file), file, options.key) : parseDelimited(text, file, options);
}

/** Reads delimited text, JSON or .npy. `file` is what messages call it: `host.locate(path)`. */
export function readTable(bytes: Uint8Array, file: string, options: TableOptions = {}): Table {
  const source = sourceOfBytes(bytes, file, options);
  const { columns: names = [] } = options;
  if (names.length > source.columns.length && source.length > 0) {
    throw new KinoraError(`${names.length} names were given for the ${source.columns.length} columns of ${file}.`);
  }
  const columns = source.columns.map((column, i) =>
    i < names.length ? { ...column, ...headingOf(names[i]) } : column,
  );
  return new Table({ ...source, columns });
}

/** The table in a CSV, TSV, JSON or NumPy .npy file. The path is relative to the film. */
export function table(path: string, options: TableOptions = {}): Promise<Table> {
  checkTableOptions('table', options);
  return loadAsset('table', path, async (host) => {
    const file = host.locate(path);
    const data = readTable(await host.read(path), file, options);
    if (data.length === 0) throw new KinoraError('This table has no rows of data.', { at: { file } });
    return data;
  });
}
