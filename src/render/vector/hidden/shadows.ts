// Which stretches of which segments lie behind faces. Each is solved for, and none sampled.
import type { Body } from './body.ts';
import type { Facet, Hideable } from './facets.ts';
import { SegmentGrid } from './grid.ts';
import { type Segments, STRIDE } from './segments.ts';
import { addSpan, covers, gapsBetween, isWhole, type Spans } from './spans.ts';

/** Faces count as this many pixels wider, so that no line shows through the join between two. */
const OVERLAP = 1e-6;
/**
 * A line may dip under the facets that stand for a curved surface, and is forgiven so many sags. One on the surface
 * needs the most: a ray that grazes a circle at depth h enters it by a tangent that is 4h from the deepest point.
 */
const SAGS = { own: 4, loose: 2.5, near: 1.5, exact: 0 };

/** Takes a stretch of a segment, and how much of its light gets through: 0 if it is hidden. */
export type StretchVisitor = (from: number, to: number, light: number) => void;

interface Veil {
  readonly body: Body;
  readonly spans: Spans;
}

export class Shadows implements Hideable {
  private readonly segments: Segments;
  private readonly grid: SegmentGrid;
  /** For each segment that is partly hidden, where. Those that are wholly hidden are retired from the grid. */
  private readonly hidden: (Spans | undefined)[];
  /** For each segment behind something translucent, where each such body covers it. */
  private readonly veils: (Veil[] | undefined)[];
  /** The stretch that is being narrowed down. */
  private from = 0.5;
  private to = 0.5;

  constructor(segments: Segments) {
    this.segments = segments;
    this.grid = new SegmentGrid(segments.ends, segments.count);
    this.hidden = new Array(segments.count).fill(undefined);
    this.veils = new Array(segments.count).fill(undefined);
    for (let i = 0; i < segments.count; i++) if (segments.sources[i].known === 'buried') this.grid.retired[i] = 1;
  }

  meets(): boolean {
    return this.segments.count > 0;
  }

  hideBehind(facet: Facet): void {
    const { points, a, b, c, body } = facet;
    const { ends, sources } = this.segments;
    const { found } = this.grid;
    const count = this.grid.search(points, a, b, c);
    if (count === 0) return;
    facet.measure();
    const nearest = Math.max(points[a + 2], points[b + 2], points[c + 2]) + facet.rounding;
    for (let i = 0; i < count; i++) {
      const segment = found[i];
      const at = segment * STRIDE;
      if (ends[at + 2] > nearest && ends[at + 5] > nearest) continue;
      const source = sources[segment];
      const isOwn = source.on.includes(body.index);
      if (source.isProxy ? !isOwn : isOwn && source.known === 'clear') continue;
      this.from = 0;
      this.to = 1;
      if (!this.keepInside(at, points, a, b) || !this.keepInside(at, points, b, c)) continue;
      if (!this.keepInside(at, points, c, a)) continue;
      const sags = SAGS[source.fit ?? (isOwn ? 'own' : 'near')];
      const allowance = body.layer > source.layer ? -2 * facet.rounding : sags * facet.sag;
      if (this.keepBehind(at, facet, allowance)) this.cover(source.isProxy ? segment - 1 : segment, facet);
    }
  }

  /** Visits the whole of a segment, stretch by stretch. */
  eachStretch(segment: number, visit: StretchVisitor): void {
    if (this.segments.sources[segment].isProxy) return;
    const hidden = this.hidden[segment];
    const veils = this.veils[segment];
    if (this.grid.retired[segment]) visit(0, 1, 0);
    else if (veils?.length === 1 && !hidden && isWhole(veils[0].spans)) visit(0, 1, 1 - veils[0].body.opacity);
    else if (veils) eachVeiledStretch(hidden ?? [], veils, visit);
    else if (!hidden) visit(0, 1, 1);
    else {
      const shown = gapsBetween(hidden);
      for (let i = 0; i < shown.length; i += 2) visit(shown[i], shown[i + 1], 1);
      for (let i = 0; i < hidden.length; i += 2) visit(hidden[i], hidden[i + 1], 0);
    }
  }

  /** Narrows the stretch to where a linear function, given at the segment's two ends, is positive. */
  private keepPositive(start: number, end: number): boolean {
    if (start < 0 && end < 0) return false;
    if (start < 0) this.from = Math.max(this.from, start / (start - end));
    else if (end < 0) this.to = Math.min(this.to, start / (start - end));
    return this.from < this.to;
  }

  private keepInside(at: number, points: Float64Array, a: number, b: number): boolean {
    const { ends } = this.segments;
    const dx = points[b] - points[a];
    const dy = points[b + 1] - points[a + 1];
    const overlap = OVERLAP * (Math.abs(dx) + Math.abs(dy));
    return this.keepPositive(
      dx * (ends[at + 1] - points[a + 1]) - dy * (ends[at] - points[a]) + overlap,
      dx * (ends[at + 4] - points[a + 1]) - dy * (ends[at + 3] - points[a]) + overlap,
    );
  }

  /** Rounding decides whether the segment goes behind at all, but does not move the place where it does. */
  private keepBehind(at: number, facet: Facet, allowance: number): boolean {
    const { ends } = this.segments;
    const start = facet.nearnessAt(ends[at], ends[at + 1]) - ends[at + 2] - allowance;
    const end = facet.nearnessAt(ends[at + 3], ends[at + 4]) - ends[at + 5] - allowance;
    const deepest = start + (end - start) * (end > start ? this.to : this.from);
    return deepest > facet.rounding && this.keepPositive(start, end);
  }

  private cover(segment: number, { body }: Facet): void {
    const { from, to } = this;
    if (this.grid.retired[segment]) return;
    if (body.opacity < 1) {
      // A body's faces come one after another, so its veil is the last.
      this.veils[segment] ??= [];
      const veils = this.veils[segment];
      const last = veils.at(-1);
      if (last?.body === body) addSpan(last.spans, from, to);
      else veils.push({ body, spans: [from, to] });
      return;
    }
    let spans = this.hidden[segment];
    if (spans) addSpan(spans, from, to);
    else spans = [from, to];
    if (isWhole(spans)) this.grid.retired[segment] = 1;
    this.hidden[segment] = isWhole(spans) ? undefined : spans;
  }
}

function eachVeiledStretch(hidden: Spans, veils: readonly Veil[], visit: StretchVisitor): void {
  const stops = [...new Set([0, 1, ...hidden, ...veils.flatMap(({ spans }) => spans)])].sort((a, b) => a - b);
  for (let i = 1; i < stops.length; i++) {
    const middle = (stops[i - 1] + stops[i]) / 2;
    let light = covers(hidden, middle) ? 0 : 1;
    for (const { body, spans } of veils) if (covers(spans, middle)) light *= 1 - body.opacity;
    visit(stops[i - 1], stops[i], light);
  }
}
