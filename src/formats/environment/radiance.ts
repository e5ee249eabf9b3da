// Radiance's .hdr pictures: a header of text, then four bytes a pixel, of which the last is an exponent for the others.
import { KinoraError } from '../../math/error.ts';

/** Linear red, green and blue, the top row first. */
export interface FloatImage {
  readonly width: number;
  readonly height: number;
  readonly pixels: Float32Array;
}

const MOST_PIXELS = 8192 * 4096;
const LONGEST_HEADER = 65536;

/** Whether some bytes start as such a file does. */
export function isRadiance(bytes: Uint8Array): boolean {
  return bytes[0] === 0x23 && bytes[1] === 0x3f;
}

function broken(name: string, why: string): KinoraError {
  return new KinoraError(`Cannot read ${name} as an .hdr picture: ${why}.`, {
    remedy: 'Use a whole Radiance RGBE file of up to 8192 x 4096 pixels.',
  });
}

/** Each channel in runs. It gives where the next row starts, or -1 if the runs do not make a row. */
function readRuns(bytes: Uint8Array, start: number, row: Uint8Array): number {
  let at = start + 4;
  for (let channel = 0; channel < 4; channel++) {
    for (let to = channel; to < row.length; ) {
      const isRun = bytes[at] > 128;
      const length = isRun ? bytes[at] - 128 : bytes[at];
      if (!length || to + 4 * (length - 1) >= row.length) return -1;
      for (let i = 0; i < length; i++, to += 4) row[to] = bytes[at + 1 + (isRun ? 0 : i)];
      at += isRun ? 2 : 1 + length;
    }
  }
  return at;
}

/** Whole pixels, among which 1, 1, 1 repeats the last. */
function readPlain(bytes: Uint8Array, start: number, row: Uint8Array): number {
  let at = start;
  for (let to = 0, weight = 1; to < row.length; at += 4) {
    if (at + 4 > bytes.length) return -1;
    const repeats = to > 0 && bytes[at] === 1 && bytes[at + 1] === 1 && bytes[at + 2] === 1;
    const end = Math.min(row.length, to + 4 * (repeats ? bytes[at + 3] * weight : 1));
    for (; to < end; to++) row[to] = repeats ? row[to - 4] : bytes[at + (to & 3)];
    weight = repeats ? Math.min(256 * weight, row.length) : 1;
  }
  return at;
}

/** `name` is for messages. */
export function decodeRadiance(bytes: Uint8Array, name: string): FloatImage {
  const head = new TextDecoder('latin1').decode(bytes.subarray(0, LONGEST_HEADER));
  const found = /^#\?[\s\S]*?\n\r?\n([-+])Y +(\d+) +([-+])X +(\d+) *\r?\n/.exec(head);
  if (!found) throw broken(name, 'it has no header that ends in a size such as "-Y 512 +X 1024"');
  const [header, down, rows, across, columns] = found;
  if (/^FORMAT=\s*32-bit_rle_xyze/m.test(header)) throw broken(name, 'its colours are XYZ');
  const [width, height] = [Number(columns), Number(rows)];
  if (!(width * height >= 1 && width * height <= MOST_PIXELS)) throw broken(name, `it is ${width} x ${height} pixels`);

  const pixels = new Float32Array(3 * width * height);
  const row = new Uint8Array(4 * width);
  const scales = Float32Array.from({ length: 256 }, (_, exponent) => exponent && 2 ** (exponent - 136));
  for (let y = 0, at = header.length; y < height; y++) {
    const hasRuns = bytes[at] === 2 && bytes[at + 1] === 2 && 256 * bytes[at + 2] + bytes[at + 3] === width;
    at = (hasRuns ? readRuns : readPlain)(bytes, at, row);
    if (at < 0 || at > bytes.length) throw broken(name, `it is cut short or damaged in row ${y + 1} of ${height}`);
    const first = (down === '-' ? y : height - 1 - y) * width;
    for (let x = 0; x < width; x++) {
      const to = 3 * (first + (across === '+' ? x : width - 1 - x));
      for (let k = 0; k < 3; k++) pixels[to + k] = row[4 * x + k] * scales[row[4 * x + 3]];
    }
  }
  return { width, height, pixels };
}
