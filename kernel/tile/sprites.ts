// Draws a tile's points, and its outlines that face the eye, from front to back. See glaze.ts.
import { tileArena } from '../core/memory';
import type { Dot } from '../geometry/bin-marks';
import type { Fill } from '../geometry/bin-outlines';
import { type Run, RunKind, type RunList } from '../geometry/bins';
import { type Part, pixelDepth } from '../geometry/placement';
import { SORTED_BYTES, setSorted, sortByDepth, sortedAddress } from './depth-sort';
import { glazeContours } from './outlines';
import { drawDot } from './points';

/** Marks the address of an outline's run among those of dots. */
const OUTLINE: usize = 1;

/**
 * A little nearer than its depth, so that rounding cannot upset the order of layers, or of points over outlines.
 * @inline
 */
function keyOf(part: Part, depth: f32, steps: f32): f32 {
  return depth + (pixelDepth(part.pass, depth) / 64 + abs(depth) * 5e-7) * (part.draw.lift * 2 + steps);
}

export function drawSprites(list: RunList): void {
  let most: usize = 0;
  for (let run = changetype<Run>(list.first); run; run = changetype<Run>(run.next)) {
    if (run.kind === RunKind.Dots) most += (run.end - run.start) / offsetof<Dot>();
    else if (run.kind === RunKind.FacingContours) most++;
  }
  const unsorted = tileArena.take(most * SORTED_BYTES);
  let end = unsorted;
  for (let run = changetype<Run>(list.first); run; run = changetype<Run>(run.next)) {
    if (run.kind === RunKind.Dots) {
      for (let at = run.start; at < run.end; at += offsetof<Dot>(), end += SORTED_BYTES) {
        setSorted(end, keyOf(changetype<Part>(run.owner), changetype<Dot>(at).depth, 1), at);
      }
    } else if (run.kind === RunKind.FacingContours) {
      const fill = changetype<Fill>(run.owner);
      setSorted(end, keyOf(fill.part, fill.depth, 0), changetype<usize>(run) | OUTLINE);
      end += SORTED_BYTES;
      run = run.lastSequel;
    }
  }
  const sorted = sortByDepth(unsorted, end - unsorted);
  for (let at = sorted, last = sorted + (end - unsorted); at < last; at += SORTED_BYTES) {
    const address = sortedAddress(at);
    if (address & OUTLINE) glazeContours(changetype<Run>(address - OUTLINE));
    else drawDot(changetype<Dot>(address));
  }
}
