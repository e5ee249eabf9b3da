// PNG through node:zlib, which costs nothing to load. Rows are compressed in strips that stand alone, so that threads
// can each do a band of one picture, and the file is the same however it was divided.
import { constants, crc32, deflateRawSync } from 'node:zlib';
import type { Size } from '../scene/frame.ts';

/** A band starts at a multiple of this many rows. */
export const STRIP_ROWS = 128;

export interface PngLayout {
  readonly size: Size;
  readonly alpha: boolean;
}

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const ZLIB_HEADER = Uint8Array.of(0x78, 0x5e);
const LAST_EMPTY_BLOCK = Uint8Array.of(0x03, 0x00);
const [RGB, RGBA] = [2, 6];
/** A band starts with four words: its bits and type of colour, the count of its filtered bytes, and their two sums. */
const PREFIX_BYTES = 16;
const SUB_FILTER = 1;
const ADLER_MODULUS = 65521;
/** The most words that can be summed before Adler-32's second sum leaves a small integer. */
const ADLER_RUN = 512;

function words(...values: number[]): Buffer {
  const bytes = Buffer.alloc(4 * values.length);
  for (const [i, value] of values.entries()) bytes.writeUInt32BE(value >>> 0, 4 * i);
  return bytes;
}

function chunk(type: string, ...data: Uint8Array[]): Buffer {
  const body = Buffer.concat([Buffer.from(type, 'latin1'), ...data]);
  return Buffer.concat([words(body.length - 4), body, words(crc32(body))]);
}

/** Writes each byte less the one to its left. `filtered` starts as zeros, so runs of one colour are skipped. */
function filterRow(pixels: Int32Array, filtered: Uint8Array, channels: number): void {
  filtered[0] = SUB_FILTER;
  let left = 0;
  for (let x = 0, at = 1; x < pixels.length; x++, at += channels) {
    const pixel = pixels[x];
    if (pixel === left) continue;
    filtered[at] = pixel - left;
    filtered[at + 1] = (pixel >> 8) - (left >> 8);
    filtered[at + 2] = (pixel >> 16) - (left >> 16);
    if (channels === 4) filtered[at + 3] = (pixel >> 24) - (left >> 24);
    left = pixel;
  }
}

/** Adler-32's two sums over a buffer's bytes, from zero, so that those of neighbouring bands can be joined. */
function adlerSums(bytes: Uint8Array): [number, number] {
  const fours = new Int32Array(bytes.buffer, 0, bytes.length >> 2);
  let low = 0;
  let high = 0;
  for (let start = 0; start < fours.length; start += ADLER_RUN) {
    const end = Math.min(start + ADLER_RUN, fours.length);
    for (let i = start; i < end; i++) {
      high += 4 * low;
      // Most filtered bytes are zeros.
      if (fours[i] === 0) continue;
      const at = 4 * i;
      high += 4 * bytes[at] + 3 * bytes[at + 1] + 2 * bytes[at + 2] + bytes[at + 3];
      low += bytes[at] + bytes[at + 1] + bytes[at + 2] + bytes[at + 3];
    }
    low %= ADLER_MODULUS;
    high %= ADLER_MODULUS;
  }
  for (const byte of bytes.subarray(4 * fours.length)) {
    low = (low + byte) % ADLER_MODULUS;
    high = (high + low) % ADLER_MODULUS;
  }
  return [low, high];
}

/** Compresses whole rows of RGBA for `joinBands`. */
export function compressBand(rgba: Uint8Array, { size: [width], alpha }: PngLayout): Uint8Array {
  const channels = alpha ? 4 : 3;
  const stride = 1 + width * channels;
  const pixels = new Int32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);
  const filtered = new Uint8Array((pixels.length / width) * stride);
  for (let y = 0; y * stride < filtered.length; y++) {
    filterRow(pixels.subarray(y * width, (y + 1) * width), filtered.subarray(y * stride), channels);
  }
  return bandOf(filtered, stride, (8 << 8) | (alpha ? RGBA : RGB));
}

/** The same for 16 bits a channel. */
export function compressDeepBand(rgba: Uint16Array, { size: [width], alpha }: PngLayout): Uint8Array {
  const channels = alpha ? 4 : 3;
  const stride = 1 + 2 * width * channels;
  const filtered = new Uint8Array((rgba.length / 4 / width) * stride);
  for (let pixel = 0, at = 0; at < filtered.length; pixel++) {
    if (pixel % width === 0) filtered[at++] = SUB_FILTER;
    for (let i = 4 * pixel; i < 4 * pixel + channels; i++) {
      const left = pixel % width ? rgba[i - 4] : 0;
      filtered[at++] = (rgba[i] >> 8) - (left >> 8);
      filtered[at++] = rgba[i] - left;
    }
  }
  return bandOf(filtered, stride, (16 << 8) | (alpha ? RGBA : RGB));
}

function bandOf(filtered: Uint8Array, stride: number, form: number): Uint8Array {
  const parts: Uint8Array[] = [words(form, filtered.length, ...adlerSums(filtered))];
  for (let start = 0; start < filtered.length; start += STRIP_ROWS * stride) {
    const strip = filtered.subarray(start, start + STRIP_ROWS * stride);
    parts.push(chunk('IDAT', deflateRawSync(strip, { level: 4, finishFlush: constants.Z_SYNC_FLUSH })));
  }
  return Buffer.concat(parts);
}

/** A PNG file of bands from `compressBand`, the top one first. */
export function joinBands(bands: readonly Uint8Array[], size: Size): Uint8Array {
  let [low, high] = [1, 0];
  for (const band of bands) {
    const prefix = new DataView(band.buffer, band.byteOffset);
    high = (high + prefix.getUint32(4) * low + prefix.getUint32(12)) % ADLER_MODULUS;
    low = (low + prefix.getUint32(8)) % ADLER_MODULUS;
  }
  const [, , bits, colorType] = bands[0];
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', words(...size), Uint8Array.of(bits, colorType, 0, 0, 0)),
    chunk('sRGB', Uint8Array.of(0)),
    chunk('IDAT', ZLIB_HEADER),
    ...bands.map((band) => band.subarray(PREFIX_BYTES)),
    chunk('IDAT', LAST_EMPTY_BLOCK, words((high << 16) | low)),
    chunk('IEND'),
  ]);
}

/** A whole PNG file of a picture in sRGB with straight alpha. */
export function encodePng(rgba: Uint8Array, layout: PngLayout): Uint8Array {
  return joinBands([compressBand(rgba, layout)], layout.size);
}
