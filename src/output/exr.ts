// OpenEXR, as scan lines that are zipped sixteen at a time. Those blocks stand alone, so threads can each do a band.
import { deflateSync } from 'node:zlib';
import type { Size } from '../scene/frame.ts';

/** One number for each pixel of a band: every `step`th of its values, from the `first`. */
export interface ExrChannel {
  readonly name: string;
  readonly bits: 16 | 32;
  readonly values: Float32Array;
  readonly first?: number;
  readonly step?: number;
}

const BLOCK_ROWS = 16;
const MAGIC_AND_VERSION = [20000630, 2];
const ZIP = 3;
const LARGEST_HALF = 65504;

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

/** The nearest number of 16 bits. Only an infinite one becomes infinite. */
export function halfOf(value: number): number {
  const [sign, size] = [value < 0 ? 0x8000 : 0, Math.abs(value)];
  if (size === Infinity) return sign | 0x7c00;
  if (!(size >= 2 ** -14)) return sign | Math.round(size * 2 ** 24);
  float[0] = Math.min(size, LARGEST_HALF);
  return sign | ((floatBits[0] - 0x38000000 + 0x1000) >>> 13);
}

const integers = (...values: number[]): Buffer => Buffer.from(Int32Array.from(values).buffer);
const floats = (...values: number[]): Buffer => Buffer.from(Float32Array.from(values).buffer);
const named = (name: string): Buffer => Buffer.from(`${name}\0`);

function attribute(name: string, type: string, ...parts: Uint8Array[]): Buffer {
  const value = Buffer.concat(parts);
  return Buffer.concat([named(name), named(type), integers(value.length), value]);
}

function rowsOf(channels: readonly ExrChannel[], width: number, from: number, to: number): Buffer {
  const bytes = Buffer.alloc((to - from) * width * channels.reduce((sum, { bits }) => sum + bits / 8, 0));
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  for (let y = from, at = 0; y < to; y++) {
    for (const { bits, values, first = 0, step = 1 } of channels) {
      for (let pixel = y * width; pixel < (y + 1) * width; pixel++, at += bits / 8) {
        if (bits === 16) view.setUint16(at, halfOf(values[first + pixel * step]), true);
        else view.setFloat32(at, values[first + pixel * step], true);
      }
    }
  }
  return bytes;
}

/** The even bytes and then the odd ones, each less the one before. What that does not shrink is stored as it is. */
function zipped(bytes: Buffer): Buffer {
  const half = bytes.length / 2;
  const differences = new Uint8Array(bytes.length);
  for (let i = 0, before = 128; i < bytes.length; i++) {
    const byte = bytes[i < half ? 2 * i : 2 * (i - half) + 1];
    differences[i] = byte - before + 128;
    before = byte;
  }
  const packed = deflateSync(differences, { level: 4 });
  return packed.length < bytes.length ? packed : bytes;
}

/** Compresses whole rows for `joinExrBands`, from the `top` one, which is a multiple of 16. */
export function compressExrBand(
  given: readonly ExrChannel[],
  width: number,
  [top, bottom]: readonly number[],
): Uint8Array {
  const channels = given.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const listed = channels.flatMap(({ name, bits }) => [named(name), integers(bits / 16, 0, 1, 1)]);
  const list = attribute('channels', 'chlist', ...listed, named(''));
  const parts = [integers(list.length), list];
  for (let y = top; y < bottom; y += BLOCK_ROWS) {
    const block = zipped(rowsOf(channels, width, y - top, Math.min(y + BLOCK_ROWS, bottom) - top));
    parts.push(integers(y, block.length), block);
  }
  return Buffer.concat(parts);
}

/** An EXR file of bands from `compressExrBand`, the top one first. */
export function joinExrBands(given: readonly Uint8Array[], [width, height]: Size): Uint8Array {
  const bands = given.map((band) => Buffer.from(band.buffer, band.byteOffset, band.length));
  const start = 4 + bands[0].readInt32LE(0);
  const window = integers(0, 0, width - 1, height - 1);
  const header = Buffer.concat([
    integers(...MAGIC_AND_VERSION),
    bands[0].subarray(4, start),
    attribute('compression', 'compression', Uint8Array.of(ZIP)),
    attribute('dataWindow', 'box2i', window),
    attribute('displayWindow', 'box2i', window),
    attribute('lineOrder', 'lineOrder', Uint8Array.of(0)),
    attribute('pixelAspectRatio', 'float', floats(1)),
    attribute('screenWindowCenter', 'v2f', floats(0, 0)),
    attribute('screenWindowWidth', 'float', floats(1)),
    named(''),
  ]);
  const blocks = Buffer.concat(bands.map((band) => band.subarray(start)));
  const offsets = Buffer.alloc(8 * Math.ceil(height / BLOCK_ROWS));
  for (let entry = 0, at = 0; entry < offsets.length; entry += 8, at += 8 + blocks.readInt32LE(at + 4)) {
    offsets.writeBigUInt64LE(BigInt(header.length + offsets.length + at), entry);
  }
  return Buffer.concat([header, offsets, blocks]);
}
