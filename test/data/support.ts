import { readTable, type TableOptions } from '../../src/formats/data/read-table.ts';

export { itemsAt, open } from '../text/support.ts';

export const tableOf = (contents: string | Uint8Array, options?: TableOptions, file = 'data.csv') =>
  readTable(typeof contents === 'string' ? Buffer.from(contents) : contents, file, options);

export const numbersOf = (table, ...columns) => columns.map((column) => [...table.column(column)]);
