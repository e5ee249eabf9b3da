import { writeFile } from 'node:fs/promises';
import type { Packing } from '../drawing/painter.ts';
import { discard } from './cache.ts';
import { packPicture } from './picture-file.ts';
import type { Segment, SegmentStore } from './store.ts';

/** Pictures go to disk when they hold this much work, or this many bytes. */
const [BATCH_MILLISECONDS, BATCH_BYTES] = [1000, 32 << 20];
/** Raw pixels are kept only if drawing them takes some fifty times as long as keeping them. */
const DEAR_MILLISECONDS_A_BYTE = 100e-6;

const isRaw = (packing: Packing): boolean => packing === 'rgba' || packing.startsWith('yuv');

/** Keeps pictures as they are drawn, in segments of about a second's work. */
export class PictureKeeper {
  readonly #store: SegmentStore;
  readonly #isRaw: boolean;
  #kept: Segment[];
  #batch: Buffer[] = [];
  #first = 0;
  #bytes = 0;
  #since = performance.now();
  #usualWait?: number;
  #hasRoom = true;

  constructor(store: SegmentStore, packing: Packing, kept: readonly Segment[]) {
    this.#store = store;
    this.#isRaw = isRaw(packing);
    this.#kept = [...kept];
  }

  /** Takes a picture, for which the output waited so many milliseconds. */
  async offer(index: number, picture: Uint8Array, waited: number): Promise<void> {
    // The first wait includes starting up, and says little unless it is long.
    if (this.#usualWait === undefined) this.#usualWait = waited > 5 * BATCH_MILLISECONDS ? waited : 0;
    else this.#usualWait += (waited - this.#usualWait) / 8;
    const isWorthIt = !this.#isRaw || this.#usualWait > DEAR_MILLISECONDS_A_BYTE * picture.length;
    if (!isWorthIt || !this.#hasRoom) return;
    if (index !== this.#first + this.#batch.length) await this.#flush();
    if (this.#batch.length === 0) this.#first = index;
    this.#batch.push(packPicture(picture));
    this.#bytes += picture.length;
    if (this.#bytes > BATCH_BYTES || performance.now() - this.#since > BATCH_MILLISECONDS) await this.#flush();
  }

  /** Lets go of the pictures before `end`, which are safe in a segment of video. */
  release(end: number): void {
    for (const segment of this.#kept) if (segment.end <= end) discard(segment.path);
    this.#kept = this.#kept.filter((segment) => segment.end > end);
  }

  async #flush(): Promise<void> {
    const batch = this.#batch.splice(0);
    if (batch.length === 0) return;
    const range = { first: this.#first, end: this.#first + batch.length };
    [this.#bytes, this.#since] = [0, performance.now()];
    try {
      this.#kept.push(await this.#store.add('pictures', range, (path) => writeFile(path, batch)));
    } catch {
      // The output does not need them, and has more right to the disk.
      this.#hasRoom = false;
      this.release(range.first);
    }
  }
}
