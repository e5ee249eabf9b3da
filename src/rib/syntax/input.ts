// A file's bytes through a small window, unpacked on the way, so that the whole text is never held.
import { Gunzip } from 'fflate';
import { decodeText, startsWith } from '../../formats/text-file.ts';
import { KinoraError } from '../../math/error.ts';
import { RIB_LIMITS, spelled } from '../limits.ts';

const CHUNK = 1 << 16;
/** Small, since it may unpack to a thousand times as much. */
const PACKED_CHUNK = 1 << 14;

function* plainChunks(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += CHUNK) yield bytes.subarray(at, at + CHUNK);
}

function* unpackedChunks(bytes: Uint8Array, file: string): Generator<Uint8Array> {
  const most = Math.max(RIB_LIMITS.unpacked, RIB_LIMITS.packing * bytes.length);
  const ready: Uint8Array[] = [];
  let total = 0;
  const gunzip = new Gunzip((chunk) => {
    ready.push(chunk);
    total += chunk.length;
  });
  for (let at = 0; at < bytes.length; at += PACKED_CHUNK) {
    const end = Math.min(at + PACKED_CHUNK, bytes.length);
    try {
      gunzip.push(bytes.subarray(at, end), end === bytes.length);
    } catch (cause) {
      const message = `By byte ${end}, the gzip data is damaged or cut short (${(cause as Error).message}).`;
      throw new KinoraError(message, { remedy: 'Fetch or export the file again.', at: { file }, cause });
    }
    if (total > most) {
      const message = `By byte ${end}, it has unpacked to more than the limit of ${spelled(most)} bytes.`;
      throw new KinoraError(message, { remedy: 'If it is meant to be that large, unpack it first.', at: { file } });
    }
    yield* ready.splice(0);
  }
}

function chunksOf(bytes: Uint8Array, file: string): Iterator<Uint8Array> {
  if (startsWith(bytes, '\x1f\x8b')) return unpackedChunks(bytes, file);
  const isWide = startsWith(bytes, '\xff\xfe') || startsWith(bytes, '\xfe\xff') || bytes[0] === 0 || bytes[1] === 0;
  const isBinary = bytes[0] >= 0x80 && bytes[0] < 0xfe;
  return plainChunks(isWide && !isBinary ? new TextEncoder().encode(decodeText(bytes, file)) : bytes);
}

export class Input {
  /** A zero always follows the last byte, so that a scan for digits or letters stops by itself. */
  bytes: Uint8Array = new Uint8Array(1024);
  at = 0;
  end = 0;
  /** How many bytes of the file came before the window. */
  passed = 0;
  #chunks: Iterator<Uint8Array> | undefined;

  constructor(bytes: Uint8Array, file: string) {
    this.#chunks = chunksOf(bytes, file);
    if (this.has(3) && startsWith(this.bytes, '\xef\xbb\xbf')) this.at = 3;
  }

  /** Brings the next `count` bytes into the window, if the file has them. Memory is taken only as they arrive. */
  has(count: number): boolean {
    while (this.end - this.at < count) {
      const next = this.#chunks?.next();
      if (!next || next.done) {
        this.#chunks = undefined;
        return false;
      }
      this.#append(next.value);
    }
    return true;
  }

  #append(chunk: Uint8Array): void {
    const left = this.end - this.at;
    if (left + chunk.length >= this.bytes.length) {
      const larger = new Uint8Array(2 * (left + chunk.length) + 1);
      larger.set(this.bytes.subarray(this.at, this.end));
      this.bytes = larger;
    } else if (this.at > 0) this.bytes.copyWithin(0, this.at, this.end);
    this.bytes.set(chunk, left);
    this.passed += this.at;
    this.at = 0;
    this.end = left + chunk.length;
    this.bytes[this.end] = 0;
  }
}
