import { STRIDE } from './segments.ts';

/** Segments are found from this many pixels away. */
const REACH = 0.05;
const MOST_CELLS = 1 << 19;

/** The least and the greatest of one coordinate of some segments. */
function rangeOf(ends: Float64Array, count: number, axis: number): Float64Array {
  const range = new Float64Array(2).fill(count > 0 ? ends[axis] : 0);
  for (let at = axis; at < count * STRIDE; at += STRIDE / 2) {
    range[0] = Math.min(range[0], ends[at]);
    range[1] = Math.max(range[1], ends[at]);
  }
  return range;
}

/** Across plus down, as cells are crossed. */
function totalLength(ends: Float64Array, count: number): number {
  let length = 0;
  for (let at = 0; at < count * STRIDE; at += STRIDE) {
    length += Math.abs(ends[at + 3] - ends[at]) + Math.abs(ends[at + 4] - ends[at + 1]);
  }
  return length;
}

/** Turns counts into running totals, and gives the last. */
function accumulate(counts: Int32Array): number {
  let total = 0;
  for (let i = 0; i < counts.length; i++) {
    total += counts[i];
    counts[i] = total;
  }
  return total;
}

/** Finds the segments near a triangle or another segment, by square cells of the screen. */
export class SegmentGrid {
  /** What `search` found. */
  readonly found: Int32Array;
  /** Set for a segment that need not be found again. */
  readonly retired: Uint8Array;
  private readonly left: number;
  private readonly top: number;
  private readonly perPixel: number;
  private readonly columns: number;
  private readonly rows: number;
  private readonly starts: Int32Array;
  private readonly stops: Int32Array;
  private readonly entries: Int32Array;
  private readonly lastSearch: Int32Array;
  private searches = 0;
  /** The cells that `cover` found. */
  private readonly cells: Int32Array;

  constructor(ends: Float64Array, count: number) {
    const [left, right] = rangeOf(ends, count, 0);
    const [top, bottom] = rangeOf(ends, count, 1);
    const [width, height] = [right - left + 1, bottom - top + 1];
    // About four cells for each segment, but not so fine that long segments are listed in very many.
    const side = Math.max(
      Math.sqrt((width * height) / Math.min(4 * count + 1, MOST_CELLS)),
      totalLength(ends, count) / (16 * count + 1),
      1,
    );
    this.left = left - 0.5;
    this.top = top - 0.5;
    this.perPixel = 1 / side;
    this.columns = Math.ceil(width / side);
    this.rows = Math.ceil(height / side);
    this.found = new Int32Array(count);
    this.retired = new Uint8Array(count);
    this.lastSearch = new Int32Array(count);
    this.cells = new Int32Array(this.columns * this.rows);
    this.starts = new Int32Array(this.cells.length + 1);
    this.stops = new Int32Array(this.cells.length);
    this.countEntries(ends, count);
    this.entries = new Int32Array(accumulate(this.starts));
    this.stops.set(this.starts.subarray(0, -1));
    this.fillEntries(ends, count);
  }

  /** Puts in `found` the segments that may touch a triangle, and counts them. Its corners are offsets in `points`. */
  search(points: Float64Array, a: number, b: number, c: number): number {
    const { cells, starts, stops, entries, retired, lastSearch, found } = this;
    const search = ++this.searches;
    let count = 0;
    for (let i = this.cover(points, a, b, c) - 1; i >= 0; i--) {
      const cell = cells[i];
      for (let at = stops[cell] - 1; at >= starts[cell]; at--) {
        const segment = entries[at];
        if (retired[segment]) {
          entries[at] = entries[--stops[cell]];
        } else if (lastSearch[segment] !== search) {
          lastSearch[segment] = search;
          found[count++] = segment;
        }
      }
    }
    return count;
  }

  private countEntries(ends: Float64Array, count: number): void {
    for (let at = 0; at < count * STRIDE; at += STRIDE) {
      for (let i = this.cover(ends, at, at + 3, at) - 1; i >= 0; i--) this.starts[this.cells[i] + 1]++;
    }
  }

  private fillEntries(ends: Float64Array, count: number): void {
    for (let segment = 0, at = 0; segment < count; segment++, at += STRIDE) {
      for (let i = this.cover(ends, at, at + 3, at) - 1; i >= 0; i--)
        this.entries[this.stops[this.cells[i]]++] = segment;
    }
  }

  /** Puts in `cells` those that a triangle may touch, and counts them. */
  private cover(points: Float64Array, a: number, b: number, c: number): number {
    const { left, top, perPixel, columns, cells } = this;
    const firstRow = Math.max(
      0,
      Math.floor((Math.min(points[a + 1], points[b + 1], points[c + 1]) - REACH - top) * perPixel),
    );
    const lastRow = Math.min(
      this.rows - 1,
      (Math.max(points[a + 1], points[b + 1], points[c + 1]) + REACH - top) * perPixel,
    );
    let least = Math.min(points[a], points[b], points[c]);
    let most = Math.max(points[a], points[b], points[c]);
    const isLarge = lastRow - firstRow > 3 && (most - least) * perPixel > 3;
    let count = 0;
    for (let row = firstRow; row <= lastRow; row++) {
      if (isLarge) {
        const from = top + row / perPixel - REACH;
        const to = top + (row + 1) / perPixel + REACH;
        least = -Math.max(
          reach(points, a, b, from, to, -1),
          reach(points, b, c, from, to, -1),
          reach(points, c, a, from, to, -1),
        );
        most = Math.max(
          reach(points, a, b, from, to, 1),
          reach(points, b, c, from, to, 1),
          reach(points, c, a, from, to, 1),
        );
      }
      const last = Math.min(columns - 1, (most + REACH - left) * perPixel);
      for (let column = Math.max(0, Math.floor((least - REACH - left) * perPixel)); column <= last; column++) {
        cells[count++] = row * columns + column;
      }
    }
    return count;
  }
}

/** The greatest `sign * x` on the part of a line that lies between two heights. */
function reach(points: Float64Array, a: number, b: number, from: number, to: number, sign: number): number {
  const low = Math.max(from, Math.min(points[a + 1], points[b + 1]));
  const high = Math.min(to, Math.max(points[a + 1], points[b + 1]));
  if (low > high) return -Infinity;
  const slope = (points[b] - points[a]) / (points[b + 1] - points[a + 1]);
  if (!Number.isFinite(slope)) return Math.max(sign * points[a], sign * points[b]);
  return sign * points[a] + Math.max(sign * slope * (low - points[a + 1]), sign * slope * (high - points[a + 1]));
}
