// Draws a Part's triangles in a tile.
import { tileArena } from '../core/memory';
import type { Part } from '../geometry/placement';
import { IN_SHADOW } from '../layout';
import { type Canvas, FACET_BYTES, type Facet } from './canvas';
import { Mode } from './cover';
import { coverLarge } from './large-triangles';
import { coverSmall, four, setUpFour } from './small-triangles';

/** @inline */
function facetAt(at: usize, part: Part, triangle: i32): Facet {
  const facet = changetype<Facet>(at);
  facet.part = part;
  facet.triangle = triangle;
  facet.interpolants = 0;
  return facet;
}

/** @inline */
function drawInMode(mode: Mode, canvas: Canvas, part: Part, list: usize, count: i32): bool {
  // Each triangle is given the next Facet, which it keeps only if it wins a sample.
  const start = tileArena.reserve(usize(count + 1) * FACET_BYTES);
  if (mode === Mode.Blended) tileArena.cursor += usize(count + 1) * FACET_BYTES;
  let next = start;
  for (let done = 0; done < count; done += 4, list += 16) {
    const kinds = setUpFour(canvas, part, list, min(count - done, 4) - 1);
    for (let small = kinds & 15; small; small &= small - 1) {
      const lane = ctz(small) << 2;
      const won = coverSmall(mode, canvas, four + lane, facetAt(next, part, load<i32>(list + lane)));
      next += usize(won) * FACET_BYTES;
    }
    for (let large = kinds >> 4; large; large &= large - 1) {
      const lane = ctz(large) << 2;
      const won = coverLarge(mode, canvas, four + lane, facetAt(next, part, load<i32>(list + lane)));
      next += usize(won) * FACET_BYTES;
    }
  }
  if (mode === Mode.Opaque) tileArena.cursor = next;
  return next !== start;
}

function drawOpaque(canvas: Canvas, part: Part, list: usize, count: i32): bool {
  return drawInMode(Mode.Opaque, canvas, part, list, count);
}

function drawBlended(canvas: Canvas, part: Part, list: usize, count: i32): bool {
  return drawInMode(Mode.Blended, canvas, part, list, count);
}

function drawDepths(canvas: Canvas, part: Part, list: usize, count: i32): bool {
  return drawInMode(Mode.Depth, canvas, part, list, count);
}

function drawScreened(canvas: Canvas, part: Part, list: usize, count: i32): bool {
  return drawInMode(Mode.Screened, canvas, part, list, count);
}

/** Draws the triangles whose numbers are at `list`, and tells whether the tile now refers to the Part. */
export function drawTriangles(canvas: Canvas, part: Part, list: usize, count: i32): bool {
  if (part.pass.selects === IN_SHADOW) {
    return part.blended ? drawScreened(canvas, part, list, count) : drawDepths(canvas, part, list, count);
  }
  return part.blended ? drawBlended(canvas, part, list, count) : drawOpaque(canvas, part, list, count);
}
