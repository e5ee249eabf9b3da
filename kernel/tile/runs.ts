import { type Run, RunKind, type RunList } from '../geometry/bins';
import type { Part } from '../geometry/placement';
import type { Canvas } from './canvas';
import { drawInstances } from './instances';
import { drawSegments } from './lines';
import { stackContours } from './outlines';
import { drawTriangles } from './triangles';

/** Draws all that was binned in one list of a tile, but for its sprites. */
export function drawRuns(canvas: Canvas, list: RunList): void {
  let instances: usize = 0;
  for (let run = changetype<Run>(list.first); run; run = changetype<Run>(run.next)) {
    if (run.kind === RunKind.Triangles) {
      drawTriangles(canvas, changetype<Part>(run.owner), run.start, i32((run.end - run.start) >> 2));
    } else if (run.kind === RunKind.Segments) {
      drawSegments(run);
    } else if (run.kind === RunKind.Contours) {
      stackContours(run);
      run = run.lastSequel;
    } else if (run.kind === RunKind.Instances) {
      instances += run.end - run.start;
    }
  }
  // These come last, so that as many as may be are already hidden.
  if (instances) drawInstances(canvas, list, instances);
}

/** A bit for each RunKind in a list. */
export function kindsIn(list: RunList): i32 {
  let kinds = 0;
  for (let run = changetype<Run>(list.first); run; run = changetype<Run>(run.next)) kinds |= 1 << run.kind;
  return kinds;
}
