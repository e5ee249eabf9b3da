// Plain data as bytes: JSON, followed by the contents of its typed arrays. What was one object still is.
import { KinoraError } from '../../math/error.ts';

const ARRAYS = { Uint8Array, Int8Array, Uint16Array, Int16Array, Uint32Array, Int32Array, Float32Array, Float64Array };
type ArrayName = keyof typeof ARRAYS;

/** What JSON holds as it is; or else the index of a row, or the spelling of `undefined` or an odd number. */
type Cell = string | number | boolean | null | [number | string];
type Row = ['list', Cell[]] | ['record' | 'map', Cell[][]] | [ArrayName, number, number];

const ALIGNMENT = 8;
const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

/** The bytes that `unpack` turns into the same data. */
export function pack(data: unknown): Uint8Array<ArrayBuffer> {
  const rows: Row[] = [];
  const indices = new Map<object, number>();
  const arrays: [ArrayBufferView, number][] = [];
  let length = 0;
  const rowOf = (value: object): Row => {
    if (Array.isArray(value)) return ['list', Array.from(value, cellOf)];
    if (value instanceof Map) return ['map', [...value].map((entry) => entry.map(cellOf))];
    if (!ArrayBuffer.isView(value)) return ['record', Object.entries(value).map((entry) => entry.map(cellOf))];
    const name = (Object.keys(ARRAYS) as ArrayName[]).find((it) => value instanceof ARRAYS[it]) ?? 'Uint8Array';
    const start = length;
    arrays.push([value, start]);
    length += aligned(value.byteLength);
    return [name, start, value.byteLength];
  };
  const cellOf = (value: unknown): Cell => {
    if (Object.is(value, -0)) return ['-0'];
    if (value === undefined || (typeof value === 'number' && !Number.isFinite(value))) return [String(value)];
    if (typeof value !== 'object' || value === null) return value as Cell;
    if (!indices.has(value)) indices.set(value, rows.push(rowOf(value)) - 1);
    return [indices.get(value) as number];
  };
  const header = new TextEncoder().encode(JSON.stringify([cellOf(data), rows]));
  const start = aligned(4 + header.length);
  const bytes = new Uint8Array(start + length);
  new DataView(bytes.buffer).setUint32(0, header.length, true);
  bytes.set(header, 4);
  for (const [array, at] of arrays)
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), start + at);
  return bytes;
}

/** The data that `pack` was given. Each typed array has a buffer of its own. */
export function unpack(bytes: Uint8Array): unknown {
  const size = bytes.length < 4 ? Infinity : new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  if (4 + size > bytes.length) throw new KinoraError("The film's data is cut short.");
  const [root, rows]: [Cell, Row[]] = JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + size)));
  const start = aligned(4 + size);
  const made: unknown[] = [];
  const read = (cell: Cell): unknown => {
    if (!Array.isArray(cell)) return cell;
    return typeof cell[0] === 'number' ? made[cell[0]] : cell[0] === 'undefined' ? undefined : Number(cell[0]);
  };
  const make = (row: Row): unknown => {
    if (row[0] === 'list') return row[1].map(read);
    if (row.length === 3) {
      return new ARRAYS[row[0]](new Uint8Array(bytes.subarray(start + row[1], start + row[1] + row[2])).buffer);
    }
    const entries = row[1].map(([key, value]) => [read(key), read(value)] as const);
    return row[0] === 'map' ? new Map(entries) : Object.fromEntries(entries);
  };
  // A row refers only to those before it.
  for (const row of rows) made.push(make(row));
  return read(root);
}
