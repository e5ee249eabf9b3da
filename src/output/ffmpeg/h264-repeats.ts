// x264 spends half as long on a held picture as on a new one, only to find that it can skip every block. This writes
// such frames without it, and renumbers those of x264's that follow. Sections are those of ITU-T H.264.
import { BitReader, fixedBits, golombBits, paddedToBytes, unitOf, unitsOf } from './h264-bits.ts';

const UNIT = { slice: 1, keySlice: 5, sequence: 7, picture: 8 };
const HIGH_PROFILE = 100;
/** Pictures are shown in the order of their numbers. */
const ORDER_BY_NUMBER = 2;
/** At this quantiser the odds on a skipped block start highest: in state 42 (9.3.1.1). */
const QUANTISER = 51;
/** Table 9-44, from that state to the last. */
// biome-ignore format: a table
const UNLIKELY_RANGES = [
  [16, 20, 23, 27], [15, 19, 22, 25], [14, 18, 21, 24], [14, 17, 20, 23], [13, 16, 19, 22], [12, 15, 18, 21],
  [12, 14, 17, 20], [11, 14, 16, 19], [11, 13, 15, 18], [10, 12, 15, 17], [10, 12, 14, 16], [9, 11, 13, 15],
  [9, 11, 12, 14], [8, 10, 12, 14], [8, 9, 11, 13], [7, 9, 11, 12], [7, 9, 10, 12], [7, 8, 10, 11],
  [6, 8, 9, 11], [6, 7, 9, 10], [6, 7, 8, 9],
];

const kindOf = (unit: Buffer): number => unit[0] & 31;

/** 7.3.2.1. Nothing, unless each frame refers only to the one before. */
function readSequence(bits: BitReader): { numberBits: number; blocks: number } | undefined {
  const profile = bits.fixed(24) >> 16;
  if (bits.golomb() !== 0 || profile > HIGH_PROFILE) return undefined;
  // 4:2:0 in 8 bits, with no scaling matrices.
  if (profile === HIGH_PROFILE && bits.fixed(7) !== 0b0101100) return undefined;
  const numberBits = bits.golomb() + 4;
  if (bits.golomb() !== ORDER_BY_NUMBER || bits.golomb() !== 1 || bits.fixed(1)) return undefined;
  const blocks = (bits.golomb() + 1) * (bits.golomb() + 1);
  return bits.fixed(1) ? { numberBits, blocks } : undefined;
}

/** 7.3.2.2. Nothing, if slices have more fields than those that are written here. */
function readPicture(bits: BitReader): { isArithmetic: boolean; quantiser: number } | undefined {
  if (bits.golomb() !== 0 || bits.golomb() !== 0) return undefined;
  const isArithmetic = bits.fixed(1) === 1;
  // One group of slices, one reference each way, and no weights.
  if (bits.fixed(7) !== 0b0111000) return undefined;
  const [quantiser] = [26 + bits.signedGolomb(), bits.golomb(), bits.golomb()];
  // Deblocking is controlled, and there are no redundant pictures.
  return (bits.fixed(3) & 0b101) === 0b100 ? { isArithmetic, quantiser } : undefined;
}

/** "Skipped" and "not the last" for each block are both the likelier symbol, so the code is zeros until its end (9.3.4). */
function arithmeticSkips(blocks: number): string {
  let [range, zeros] = [510, 0];
  const narrow = (by: number): void => {
    for (range -= by; range < 256; range *= 2) zeros++;
  };
  for (let block = 0; block < blocks; block++) {
    if (block > 0) narrow(2);
    narrow(UNLIKELY_RANGES[Math.min(block, UNLIKELY_RANGES.length - 1)][(range >> 6) & 3]);
  }
  return '0'.repeat(zeros) + fixedBits((range - 2) | 1, 9);
}

/** 7.3.3 and 7.3.4, with the number 0. */
function skippedFrame(numberBits: number, blocks: number, isArithmetic: boolean, quantiser: number): Buffer {
  const predicted = `01000001${golombBits(0)}${golombBits(5)}${golombBits(0)}${fixedBits(0, numberBits)}`;
  const usualReferences = '000';
  const header = `${predicted}${usualReferences}${isArithmetic ? golombBits(0) : ''}`;
  const undeblocked = `${header}${golombBits(Math.max(0, 2 * (QUANTISER - quantiser) - 1))}${golombBits(1)}`;
  return unitOf(
    isArithmetic ? paddedToBytes(undeblocked, '1') + arithmeticSkips(blocks) : `${undeblocked}${golombBits(blocks)}1`,
  );
}

/** Adds frames to a stream, each of which shows the last picture again. All the others must go through `renumbered`. */
export class Repeats {
  readonly #frame: Buffer;
  readonly #numberBits: number;
  #number = 0;

  private constructor(frame: Buffer, numberBits: number) {
    this.#frame = frame;
    this.#numberBits = numberBits;
  }

  /** For the stream that has these parameter sets, if it is of a kind that can take them. */
  static of(parameterSets: Buffer): Repeats | undefined {
    const units = [...unitsOf(parameterSets)];
    const [first, second] = [UNIT.sequence, UNIT.picture].map((kind) => units.find((unit) => kindOf(unit) === kind));
    const [sequence, picture] = [
      first && readSequence(new BitReader(first)),
      second && readPicture(new BitReader(second)),
    ];
    if (!sequence || !picture) return undefined;
    const { numberBits, blocks } = sequence;
    return new Repeats(skippedFrame(numberBits, blocks, picture.isArithmetic, picture.quantiser), numberBits);
  }

  next(): Buffer {
    return this.renumbered(Buffer.from(this.#frame));
  }

  /** Gives a frame the next number, in place. */
  renumbered(frame: Buffer): Buffer {
    const units = [...unitsOf(frame)];
    const isKey = units.some((unit) => kindOf(unit) === UNIT.keySlice);
    this.#number = isKey ? 0 : (this.#number + 1) % 2 ** this.#numberBits;
    for (const slice of units.filter((unit) => kindOf(unit) === UNIT.slice)) {
      const bits = new BitReader(slice);
      // Its first block, its type and its parameter set.
      for (let field = 0; field < 3; field++) bits.golomb();
      bits.replace(this.#number, this.#numberBits);
    }
    return frame;
  }
}
