// Samples as `kinora sample` prints them. Numbers keep their full precision.
import { csvFormatRows } from 'd3-dsv';
import type { ObjectSample, Sample } from '../scene/take.ts';

/** JSON has no typed arrays, big integers, NaN or infinities. The last are spelt out, where null would hide them. */
function plain(_name: string, value: unknown): unknown {
  if (ArrayBuffer.isView(value)) return Array.from(value as Float64Array);
  const isUnwritable = typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value));
  return isUnwritable ? String(value) : value;
}

/** A line for each object and for each value. */
export function samplesAsJson(samples: readonly Sample[]): string {
  const block = (fields: object): string => {
    const lines = Object.entries(fields).map(
      ([name, value]) => `      ${JSON.stringify(name)}: ${JSON.stringify(value, plain) ?? 'null'}`,
    );
    return lines.length > 0 ? `{\n${lines.join(',\n')}\n    }` : '{}';
  };
  const entries = samples.map(
    ({ t, objects, values }) =>
      `  {\n    "t": ${t},\n    "objects": ${block(objects)},\n    "values": ${block(values)}\n  }`,
  );
  return `[\n${entries.join(',\n')}\n]\n`;
}

type Cell = readonly [column: string, value: unknown];

function cellsOf(column: string, value: unknown): Cell[] {
  if (typeof value !== 'object' || value === null) return [[column, value]];
  const isVector = Array.isArray(value) && value.length <= 4 && value.every((part) => typeof part === 'number');
  return Object.entries(value).flatMap(([key, part], i) => cellsOf(`${column}.${isVector ? 'xyzw'[i] : key}`, part));
}

function rowOf({ t, objects, values }: Sample): Map<string, unknown> {
  const named = ({ bounds: [min, max], properties, ...pose }: ObjectSample): object => ({
    ...pose,
    bounds: { min, max },
    properties,
  });
  const plainValues = JSON.parse(JSON.stringify(values, plain));
  return new Map([
    ['t', t],
    ...Object.entries(objects).flatMap(([name, object]) => cellsOf(name, named(object))),
    ...Object.entries(plainValues).flatMap(([name, value]) => cellsOf(name === 't' ? 'values.t' : name, value)),
  ]);
}

/** A spreadsheet would run text that starts as a formula does. */
function asText(value: unknown): string {
  return typeof value === 'string' && /^[=+\-@\t\r]/.test(value) ? `'${value}` : String(value ?? '');
}

/** A row for each time, and a column for each number, such as `ball.position.x`. */
export function samplesAsCsv(samples: readonly Sample[]): string {
  const rows = samples.map(rowOf);
  const columns = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const table = [columns, ...rows.map((row) => columns.map((column) => row.get(column)))];
  return `${csvFormatRows(table.map((row) => row.map(asText)))}\n`;
}
