import { describe } from '../../math/error.ts';
import type { Scanner } from './scanner.ts';

export type PlyType = 'int8' | 'uint8' | 'int16' | 'uint16' | 'int32' | 'uint32' | 'float32' | 'float64';

export interface PlyProperty {
  readonly name: string;
  readonly type: PlyType;
  /** For a list, the type of its length. */
  readonly lengthType?: PlyType;
}

export interface PlyElement {
  readonly name: string;
  readonly count: number;
  readonly properties: PlyProperty[];
}

export interface PlyHeader {
  readonly format: 'ascii' | 'binary_little_endian' | 'binary_big_endian';
  readonly elements: readonly PlyElement[];
}

const OLD_NAMES: Readonly<Record<PlyType, string>> = {
  int8: 'char',
  uint8: 'uchar',
  int16: 'short',
  uint16: 'ushort',
  int32: 'int',
  uint32: 'uint',
  float32: 'float',
  float64: 'double',
};
const TYPES = new Map(
  Object.entries(OLD_NAMES).flatMap(([type, old]) => [type, old].map((name) => [name, type as PlyType])),
);
const FORMATS = ['ascii', 'binary_little_endian', 'binary_big_endian'] as const;
export const EXPORT_AGAIN = 'Export the model again.';

export function bytesOf(type: PlyType): number {
  return Number(type.replace(/\D/g, '')) / 8;
}

function readProperty(scanner: Scanner): PlyProperty {
  const readType = (): PlyType => {
    const word = scanner.word();
    const type = TYPES.get(word.toLowerCase());
    if (!type) throw scanner.error(`PLY has no type ${describe(word)}.`, EXPORT_AGAIN);
    return type;
  };
  const lengthType = scanner.hasMoreOnLine() && scanner.accept('list') ? readType() : undefined;
  return { lengthType, type: readType(), name: scanner.word().toLowerCase() };
}

/** Refuses counts that the rest of the file is too short to hold, before any memory is taken for them. */
function checkCounts(scanner: Scanner, { format, elements }: PlyHeader): void {
  const leastOf = ({ lengthType, type }: PlyProperty): number => (format === 'ascii' ? 2 : bytesOf(lengthType ?? type));
  const least = elements.reduce(
    (sum, { count, properties }) =>
      sum +
      count *
        Math.max(
          1,
          properties.map(leastOf).reduce((a, b) => a + b, 0),
        ),
    0,
  );
  if (least > scanner.bytes.length - scanner.at + 1) {
    const counts = elements.map(({ name, count }) => `${count.toLocaleString('en')} of "${name}"`).join(' and ');
    throw scanner.error(
      `The header counts ${counts}, but the file ends at byte ${scanner.bytes.length}.`,
      'It may have been cut short: copy or export it again.',
      scanner.at - 1,
    );
  }
}

/** Leaves the scanner at the first byte of the data. A line that it does not know is taken for a comment. */
export function readPlyHeader(scanner: Scanner): PlyHeader {
  if (!scanner.hasMore() || !scanner.accept('ply'))
    throw scanner.error('This is not a PLY file: it does not begin with "ply".', EXPORT_AGAIN, 0);
  const lineEnd = scanner.bytes[scanner.at] === 13 && scanner.bytes[scanner.at + 1] === 10 ? 2 : 1;
  const elements: PlyElement[] = [];
  let format: PlyHeader['format'] | undefined;
  for (; !(scanner.hasMore() && scanner.accept('end_header')); scanner.skipLine()) {
    if (!scanner.hasMore()) throw scanner.error('The header has no end_header.', EXPORT_AGAIN, scanner.bytes.length);
    if (scanner.accept('format')) {
      const word = scanner.word().toLowerCase();
      format = FORMATS.find((known) => known === word);
    } else if (scanner.accept('element')) {
      const [name, count] = [scanner.word().toLowerCase(), scanner.number()];
      if (!Number.isInteger(count) || count < 0) throw scanner.error(`${count} is not a count.`, EXPORT_AGAIN);
      elements.push({ name, count, properties: [] });
    } else if (scanner.accept('property')) elements.at(-1)?.properties.push(readProperty(scanner));
  }
  if (!format) throw scanner.error(`The header names none of the formats ${FORMATS.join(', ')}.`, EXPORT_AGAIN);
  scanner.skipLine();
  scanner.at += scanner.bytes[scanner.at] === 13 ? lineEnd : 1;
  checkCounts(scanner, { format, elements });
  return { format, elements };
}
