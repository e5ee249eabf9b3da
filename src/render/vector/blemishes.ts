// Where a silhouette runs almost along the line of sight, facets leave tiny gaps in it, and scraps beside it.

import { weld } from '../../geometry/weld.ts';
import { mix } from '../../math/scalar.ts';
import type { Polyline } from './drawing.ts';
import { SegmentGrid } from './hidden/grid.ts';
import { STRIDE } from './hidden/segments.ts';
import { distanceToSegment, isClosed, joinSegments, lengthOf } from './paths.ts';

/** A loose end of line, or a gap in one, that is shorter than this many pixels is a blemish. */
const SPECK = 0.6;
/** So is a loose end shorter than this, if it only goes over another line again. */
const SCRAP = 8;

/** The packed ends of the segments of some paths, with a third number of 0. */
function segmentsOf(paths: readonly Polyline[]): number[] {
  const ends: number[] = [];
  for (const path of paths) {
    for (let at = 2; at < path.length; at += 2) ends.push(path[at - 2], path[at - 1], 0, path[at], path[at + 1], 0);
  }
  return ends;
}

function closeGaps(paths: readonly Polyline[]): readonly Polyline[] {
  const open = paths.filter((path) => !isClosed(path));
  const ends = open.flatMap((path) => [path[0], path[1], 0, path[path.length - 2], path[path.length - 1], 0]);
  const nodes = weld(new Float64Array(ends), [SPECK, SPECK, 1]);
  const bridges: number[] = [];
  const isTaken = new Uint8Array(nodes.length);
  for (const [end, other] of nodes.entries()) {
    if (other === end || isTaken[other] || (other === (end ^ 1) && lengthOf(open[end >> 1]) < SCRAP)) continue;
    isTaken[other] = 1;
    bridges.push(...ends.slice(3 * other, 3 * other + 3), ...ends.slice(3 * end, 3 * end + 3));
  }
  return bridges.length === 0 ? paths : paths.filter(isClosed).concat(joinSegments(segmentsOf(open).concat(bridges)));
}

function dropScraps(paths: readonly Polyline[]): readonly Polyline[] {
  const isShort = paths.map((path) => !isClosed(path) && lengthOf(path) < SCRAP);
  if (!isShort.includes(true)) return paths;
  const ends = Float64Array.from(segmentsOf(paths.filter((_, i) => !isShort[i])));
  const grid = new SegmentGrid(ends, ends.length / STRIDE);
  const around = new Float64Array(6);
  const isInked = (x: number, y: number): boolean => {
    around.set([x - SPECK, y - SPECK, x + SPECK, y + SPECK]);
    const near = grid.found.subarray(0, grid.search(around, 0, 2, 0));
    return near.some((segment) => distanceToSegment(x, y, ends, segment * STRIDE, segment * STRIDE + 3) < SPECK);
  };
  const isRetraced = (path: Polyline): boolean => {
    for (let at = 2; at < path.length; at += 2) {
      for (let t = 0; t <= 1; t += 1 / 8) {
        if (!isInked(mix(path[at - 2], path[at], t), mix(path[at - 1], path[at + 1], t))) return false;
      }
    }
    return true;
  };
  return paths.filter((path, i) => !isShort[i] || (lengthOf(path) > SPECK && !isRetraced(path)));
}

export function withoutBlemishes(paths: readonly Polyline[]): readonly Polyline[] {
  return dropScraps(closeGaps(paths));
}
