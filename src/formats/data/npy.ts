// NumPy's .npy: a header that is a Python literal, and then the array's bytes.
import { KinoraError } from '../../math/error.ts';
import { startsWith } from '../text-file.ts';
import { type Column, headingOf, notANumber } from './column.ts';
import { Grid } from './grid.ts';
import { checkTableSize, sourceOfGrid, type TableSource } from './source.ts';

type Reader = (view: DataView, at: number, isLittle: boolean) => number;

function halfToNumber(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction === 0 ? sign * Infinity : Number.NaN;
  return exponent === 0 ? sign * fraction * 2 ** -14 : sign * (1 + fraction) * 2 ** (exponent - 15);
}

const READERS: Readonly<Record<string, Reader>> = {
  b1: (view, at) => view.getUint8(at),
  i1: (view, at) => view.getInt8(at),
  u1: (view, at) => view.getUint8(at),
  i2: (view, at, isLittle) => view.getInt16(at, isLittle),
  u2: (view, at, isLittle) => view.getUint16(at, isLittle),
  i4: (view, at, isLittle) => view.getInt32(at, isLittle),
  u4: (view, at, isLittle) => view.getUint32(at, isLittle),
  i8: (view, at, isLittle) => Number(view.getBigInt64(at, isLittle)),
  u8: (view, at, isLittle) => Number(view.getBigUint64(at, isLittle)),
  f2: (view, at, isLittle) => halfToNumber(view.getUint16(at, isLittle)),
  f4: (view, at, isLittle) => view.getFloat32(at, isLittle),
  f8: (view, at, isLittle) => view.getFloat64(at, isLittle),
};

const MAGIC = '\x93NUMPY';
const MOST_DIMENSIONS = 32;

export function isNpy(bytes: Uint8Array): boolean {
  return startsWith(bytes, MAGIC);
}

/** One type of value: a number has `read`, and a string `spell`. */
interface Scalar {
  readonly size: number;
  readonly read?: (view: DataView, at: number) => number;
  readonly spell?: (view: DataView, at: number) => string;
}

function refuse(file: string, message: string, remedy = 'Save it again with numpy.save.'): KinoraError {
  return new KinoraError(message, { remedy, at: { file } });
}

function scalarOf(descr: string, file: string): Scalar {
  const [, order, kind, digits] = /^([<>|=]?)([a-zA-Z])(\d{1,6})$/.exec(descr) ?? [];
  const [count, isLittle, reader] = [Number(digits), order !== '>', READERS[kind + digits]];
  if (reader) return { size: count, read: (view, at) => reader(view, at, isLittle) };
  if (kind === 'V') return { size: count };
  if (kind !== 'U' && kind !== 'S') {
    const remedy = kind === 'c' ? 'Save its .real, its .imag or its abs().' : 'Convert it first: array.astype(float).';
    throw refuse(file, `This array holds values of type ${descr}, which are not plain numbers.`, remedy);
  }
  const [width, code] = kind === 'U' ? [4, READERS.u4] : [1, READERS.u1];
  const spell: Scalar['spell'] = (view, at) =>
    Array.from({ length: count }, (_, i) => Math.min(0x10ffff, code(view, at + width * i, isLittle)))
      .map((point) => (point === 0 ? '' : String.fromCodePoint(point)))
      .join('');
  return { size: width * count, spell };
}

interface Layout {
  /** One with no name, or the fields of a structured array. */
  readonly fields: readonly (Scalar & { readonly name?: string })[];
  readonly shape: readonly number[];
  readonly isFortran: boolean;
  readonly data: DataView;
}

/** A field that holds a vector, such as `('position', '<f8', (3,))`, becomes `position.0` and so on. */
function fieldsOf(descr: string, file: string): Layout['fields'] {
  if (!descr.startsWith('[')) return [scalarOf(descr.slice(1, -1), file)];
  const field = /\(\s*'([^']*)',\s*'([^']+)'(?:,\s*\((\d{1,4}),\))?\)/g;
  if (/[^[\],\s]/.test(descr.replace(field, '')))
    throw refuse(file, 'This array has fields within fields.', 'Flatten them.');
  const found = [...descr.matchAll(field)];
  checkTableSize(
    file,
    1,
    found.reduce((sum, [, , , count]) => sum + Number(count ?? 1), 0),
  );
  return found.flatMap(([, name, type, count]) =>
    Array.from({ length: Number(count ?? 1) }, (_, i) => ({
      ...scalarOf(type, file),
      name: count ? `${name}.${i}` : name,
    })),
  );
}

function layoutOf(bytes: Uint8Array, file: string): Layout {
  if (!isNpy(bytes) || bytes.length < 12) throw refuse(file, 'This is not a NumPy .npy file.');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const [start, length] = bytes[6] === 1 ? [10, view.getUint16(8, true)] : [12, view.getUint32(8, true)];
  const header = new TextDecoder(bytes[6] < 3 ? 'latin1' : 'utf-8').decode(bytes.subarray(start, start + length));
  const [descr, order, lengths] = [
    /descr':\s*('[^']*'|\[.*\])/,
    /order':\s*(True|False)/,
    /shape':\s*\(([\d\s,L]*)\)/,
  ].map((pattern) => pattern.exec(header.replaceAll('"', "'"))?.[1]);
  const shape = lengths?.match(/\d+/g)?.map(Number) ?? [];
  if (!descr || !order || lengths === undefined || start + length > bytes.length) {
    throw refuse(file, 'The header of this .npy file is damaged.');
  }
  if (shape.length > MOST_DIMENSIONS)
    throw refuse(file, `An array may have ${MOST_DIMENSIONS} dimensions at most.`, 'Reshape it.');
  const data = new DataView(bytes.buffer, bytes.byteOffset + start + length, bytes.length - start - length);
  return { fields: fieldsOf(descr, file), shape, isFortran: order === 'True', data };
}

/** Calls `take` with the place in the file of each element, the last index running fastest. */
function inReadingOrder({ shape, isFortran }: Layout, count: number, take: (element: number) => number): Float64Array {
  const values = new Float64Array(count);
  const strides = shape.map((_, axis) => shape.slice(0, axis).reduce((product, length) => product * length, 1));
  const index = shape.map(() => 0);
  for (let i = 0, element = 0; i < count; i++) {
    values[i] = take(isFortran ? element : i);
    for (let axis = shape.length - 1; isFortran && axis >= 0; axis--) {
      element += strides[axis];
      if (++index[axis] < shape[axis]) break;
      element -= strides[axis] * shape[axis];
      index[axis] = 0;
    }
  }
  return values;
}

export function parseNpy(bytes: Uint8Array, file: string): TableSource {
  const layout = layoutOf(bytes, file);
  const { fields, shape, data } = layout;
  const count = shape.reduce((product, length) => product * length, 1);
  const stride = fields.reduce((sum, { size }) => sum + size, 0);
  if (data.byteLength < count * stride || stride === 0) {
    throw refuse(
      file,
      `This file is cut short: its array needs ${count * stride} bytes, and it has ${data.byteLength}.`,
    );
  }
  checkTableSize(file, count, fields.length);
  const [{ name, read }] = fields;
  if (name === undefined && read) {
    return sourceOfGrid(
      file,
      new Grid(
        shape,
        inReadingOrder(layout, count, (element) => read(data, element * stride)),
      ),
    );
  }
  if (shape.length > 1)
    throw refuse(file, 'An array of records or words can have only one dimension.', 'Save its ravel().');
  let end = 0;
  const columns = fields.flatMap(({ name = '0', size, read, spell }) => {
    const offset = end;
    end += size;
    const column: Column = {
      ...headingOf(name),
      numbers(): Float64Array {
        if (!read) throw notANumber(column, 0);
        return inReadingOrder(layout, count, (row) => read(data, row * stride + offset));
      },
      text: (row) => (row < count ? String((read ?? spell)?.(data, row * stride + offset)) : ''),
      locate: () => ({ file }),
    };
    return read || spell ? [column] : [];
  });
  return { file, length: count, columns };
}
