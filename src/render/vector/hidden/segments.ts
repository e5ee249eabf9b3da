import type { Positions } from '../../../geometry/geometry.ts';
import { type ClipMatrix, toClip, type Walls } from './lens.ts';

/** What a run of segments has in common. */
export interface Source {
  /** The bodies on which they lie, by index. */
  readonly on: readonly number[];
  /** What is known beforehand: that the body on which they lie does not hide them, or that it does. */
  readonly known?: 'clear' | 'buried';
  /** A `loose` line may be meant to lie on any curved surface; an `exact` one is to be taken as it is. */
  readonly fit?: 'loose' | 'exact';
  /** Each stands in for the segment before it, to find what its own body hides of that. */
  readonly isProxy?: boolean;
  readonly layer: number;
}

type Points = Positions | readonly number[];

/** Numbers for each segment: x, y and nearness at each end. */
export const STRIDE = 6;

/** A growing list of segments on the screen. A point is one of no length. */
export class Segments<S extends Source = Source> {
  ends: Float64Array = new Float64Array(256 * STRIDE);
  readonly sources: S[] = [];
  private readonly pair = new Float64Array(6);
  /** The fractions between which the latest segment is in view. */
  private readonly kept = new Float64Array(2);
  private readonly clip = new Float64Array(8);

  get count(): number {
    return this.sources.length;
  }

  /** Adds what is within the walls of the segment between two of some packed points, and says if there is any. */
  add(points: Points, from: number, to: number, placing: Placing, source: S): boolean {
    const clip = this.load(points, from, to, placing);
    let start = 0;
    let end = 1;
    for (const wall of placing.walls) {
      const a = wall[0] * clip[0] + wall[1] * clip[1] + wall[2] * clip[3];
      const b = wall[0] * clip[4] + wall[1] * clip[5] + wall[2] * clip[7];
      if (!(a >= 0 || b >= 0) || !Number.isFinite(a + b)) return false;
      if (a < 0) start = Math.max(start, a / (a - b));
      if (b < 0) end = Math.min(end, a / (a - b));
    }
    this.kept[0] = start;
    this.kept[1] = end;
    return start < end && this.push(source);
  }

  /** Adds a proxy for the segment that was just added, cut off where that was. */
  addProxy(points: Points, from: number, to: number, placing: Placing, source: S): void {
    this.load(points, from, to, placing);
    this.push(source);
  }

  private load(points: Points, from: number, to: number, { matrix }: Placing): Float64Array {
    for (let i = 0; i < 3; i++) {
      this.pair[i] = points[3 * from + i];
      this.pair[3 + i] = points[3 * to + i];
    }
    return toClip(this.pair, matrix, this.clip);
  }

  private push(source: S): boolean {
    if ((this.count + 1) * STRIDE > this.ends.length) this.grow();
    if (!this.writeEnd(0, this.kept[0]) || !this.writeEnd(1, this.kept[1])) return false;
    this.sources.push(source);
    return true;
  }

  private writeEnd(which: number, t: number): boolean {
    const { clip, ends } = this;
    const w = (1 - t) * clip[3] + t * clip[7];
    const at = this.count * STRIDE + 3 * which;
    for (let i = 0; i < 3; i++) ends[at + i] = ((1 - t) * clip[i] + t * clip[4 + i]) / w;
    return w > 0;
  }

  private grow(): void {
    const larger = new Float64Array(2 * this.ends.length);
    larger.set(this.ends);
    this.ends = larger;
  }
}

/** How points get to the screen, and where they are cut off. */
export interface Placing {
  readonly matrix: ClipMatrix;
  readonly walls: Walls;
}
