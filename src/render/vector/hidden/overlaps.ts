// Edges coincide on the screen where bodies touch, and in any straight-on view. Each stretch is drawn only once.
import { SegmentGrid } from './grid.ts';
import { STRIDE } from './segments.ts';
import { addSpan, gapsBetween, type Spans } from './spans.ts';

/** Lines this many pixels apart are one line. */
const SAME = 0.02;

/** Adds to `spans` the stretch of the segment at `at` that lies along the one at `other`. */
function addOverlap(ends: Float64Array, at: number, other: number, spans: Spans): void {
  const dx = ends[at + 3] - ends[at];
  const dy = ends[at + 4] - ends[at + 1];
  const squared = dx * dx + dy * dy;
  const x0 = ends[other] - ends[at];
  const y0 = ends[other + 1] - ends[at + 1];
  const x1 = ends[other + 3] - ends[at];
  const y1 = ends[other + 4] - ends[at + 1];
  const t0 = (x0 * dx + y0 * dy) / squared;
  const t1 = (x1 * dx + y1 * dy) / squared;
  const from = Math.max(0, Math.min(t0, t1));
  const to = Math.min(1, Math.max(t0, t1));
  const length = Math.sqrt(squared);
  if (!((to - from) * length > SAME)) return;
  const away0 = (x0 * dy - y0 * dx) / length;
  const slope = ((x1 * dy - y1 * dx) / length - away0) / (t1 - t0);
  if (Math.abs(away0 + slope * (from - t0)) < SAME && Math.abs(away0 + slope * (to - t0)) < SAME)
    addSpan(spans, from, to);
}

/** Visits the stretches of some packed segments that no earlier one lies along. */
export function eachFreshStretch(ends: Float64Array, visit: (segment: number, from: number, to: number) => void): void {
  const count = ends.length / STRIDE;
  const grid = new SegmentGrid(ends, count);
  for (let segment = count - 1; segment >= 0; segment--) {
    const at = segment * STRIDE;
    const spans: Spans = [];
    grid.retired[segment] = 1;
    for (let i = grid.search(ends, at, at + 3, at) - 1; i >= 0; i--)
      addOverlap(ends, at, grid.found[i] * STRIDE, spans);
    if (spans.length === 0) {
      visit(segment, 0, 1);
      continue;
    }
    const fresh = gapsBetween(spans);
    for (let i = 0; i < fresh.length; i += 2) visit(segment, fresh[i], fresh[i + 1]);
  }
}
