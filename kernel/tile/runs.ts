import { type Run, RunKind, type RunList } from '../geometry/bins';
import type { Part } from '../geometry/placement';
import type { Canvas } from './canvas';
import { drawInstances } from './instances';
import { drawSegments } from './lines';
import { drawContours } from './outlines';
import { drawPoints } from './points';
import { drawTriangles } from './triangles';

function lastSequel(run: Run): Run {
  for (let sequel = run.sequel; sequel; sequel = run.sequel) run = sequel;
  return run;
}

/** Draws all that was binned in one list of a tile. */
export function drawRuns(canvas: Canvas, list: RunList): void {
  let next = list.first;
  while (next) {
    let run: Run = next;
    if (run.kind === RunKind.Triangles) {
      drawTriangles(canvas, changetype<Part>(run.owner), run.start, i32((run.end - run.start) >> 2));
    } else if (run.kind === RunKind.Segments) {
      drawSegments(run);
    } else {
      if (run.kind === RunKind.Instances) drawInstances(canvas, run);
      else if (run.kind === RunKind.Points) drawPoints(run);
      else drawContours(run);
      run = lastSequel(run);
    }
    next = run.next;
  }
}
