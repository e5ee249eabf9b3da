import type { Range } from './ranges.ts';

/** The segments that are not yet on disk. It keeps drawing within one of them for each thread: all that a crash can cost. */
export class Backlog {
  readonly #open: Range[];
  readonly #waiting = new Map<Range, () => void>();

  constructor(ranges: readonly Range[]) {
    this.#open = [...ranges];
  }

  /** What drawing a picture has to wait for, if anything. Only the last promise for a segment is kept. */
  hold(picture: number, threads: number): Promise<void> | undefined {
    const place = this.#open.findIndex(({ end }) => picture < end);
    if (place < threads) return undefined;
    return new Promise((go) => this.#waiting.set(this.#open[place - threads], go));
  }

  /** To be called when a segment is on disk, or has failed. */
  close(range: Range): void {
    this.#open.splice(this.#open.indexOf(range), 1);
    this.#waiting.get(range)?.();
    this.#waiting.delete(range);
  }
}
