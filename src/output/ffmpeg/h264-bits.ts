// The bits of H.264's units (ITU-T H.264, 7.3.1, 9.1 and annex B). Only headers are read, so bits are held as text.

const START_CODE = Buffer.from([0, 0, 1]);

/** The units of a stream, each from its header byte on, as views of it. */
export function* unitsOf(stream: Buffer): Generator<Buffer> {
  for (let at = stream.indexOf(START_CODE); at >= 0; ) {
    const next = stream.indexOf(START_CODE, at + 3);
    yield stream.subarray(at + 3, next < 0 ? undefined : next);
    at = next;
  }
}

export const fixedBits = (value: number, width: number): string => value.toString(2).padStart(width, '0');

/** An exponential Golomb code. */
export const golombBits = (value: number): string => fixedBits(value + 1, 2 * Math.floor(Math.log2(value + 1)) + 1);

export const paddedToBytes = (bits: string, filling: '0' | '1'): string =>
  bits.padEnd(8 * Math.ceil(bits.length / 8), filling);

/** A unit with its start code, and with the bytes that keep another from appearing within it. */
export function unitOf(bits: string): Buffer {
  const bytes = [0, ...START_CODE];
  for (const digits of paddedToBytes(bits, '0').match(/.{8}/g) ?? []) {
    const byte = Number.parseInt(digits, 2);
    if (byte <= 3 && bytes.at(-1) === 0 && bytes.at(-2) === 0) bytes.push(3);
    bytes.push(byte);
  }
  return Buffer.from(bytes);
}

/** Reads the first fields of a unit, which have too few zeros in a row to hold such bytes. */
export class BitReader {
  /** In bits, from the start of the unit. */
  position = 8;
  readonly #unit: Buffer;

  constructor(unit: Buffer) {
    this.#unit = unit;
  }

  fixed(width: number): number {
    let value = 0;
    for (const end = this.position + width; this.position < end; this.position++)
      value = 2 * value + ((this.#unit[this.position >> 3] >> (7 - (this.position & 7))) & 1);
    return value;
  }

  golomb(): number {
    let zeros = 0;
    while (zeros < 32 && this.fixed(1) === 0) zeros++;
    return 2 ** zeros - 1 + this.fixed(zeros);
  }

  signedGolomb(): number {
    const code = this.golomb();
    return code % 2 ? (code + 1) / 2 : -code / 2;
  }

  /** Changes the next field in place. */
  replace(value: number, width: number): void {
    for (let bit = width - 1; bit >= 0; bit--, this.position++) {
      const [at, mask] = [this.position >> 3, 128 >> (this.position & 7)];
      this.#unit[at] = (value >> bit) & 1 ? this.#unit[at] | mask : this.#unit[at] & ~mask;
    }
  }
}
