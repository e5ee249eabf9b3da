// Draws a Part's triangles in a tile.
import { tileArena } from '../core/memory';
import type { Part } from '../geometry/placement';
import { IN_SHADOW, type Surface } from '../layout';
import { type Canvas, FACET_BYTES, type Facet } from './canvas';
import { Mode } from './cover';
import { coverLarge } from './large-triangles';
import { coverSmall, four, setUpFour } from './small-triangles';

/** The patch that the last Facet was in, which the next call may carry on. */
@unmanaged
class Patch {
  part: Part;
  number: i32;
  start: usize;
  end: usize;
}

const patch = changetype<Patch>(memory.data(offsetof<Patch>(), 16));

/** Starts a Facet. Shading is continuous across a patch only if normals are shared and colours are not by face. @inline */
function facetAt(mode: Mode, at: usize, part: Part, triangle: i32, isSmooth: bool): Facet {
  const facet = changetype<Facet>(at);
  facet.part = part;
  if (mode === Mode.Depth || mode === Mode.Screened) return facet;
  facet.triangle = triangle;
  facet.surface = changetype<Surface>(part.draw.surface);
  facet.interpolants = 0;
  if (mode === Mode.Opaque) {
    const patches = part.mesh.patches;
    const number = part.weights ? 0 : !isSmooth ? triangle : patches ? load<i32>(patches + (triangle << 2)) : 0;
    patch.start = select<usize>(patch.start, at, number === patch.number);
    patch.number = number;
    facet.patch = patch.start;
  }
  return facet;
}

/** @inline */
function drawInMode(mode: Mode, canvas: Canvas, part: Part, list: usize, count: i32): bool {
  // Each triangle is given the next Facet, which it keeps only if it wins a sample.
  const start = tileArena.reserve(usize(count + 1) * FACET_BYTES);
  if (mode === Mode.Blended) tileArena.cursor += usize(count + 1) * FACET_BYTES;
  if (mode === Mode.Opaque && (patch.part !== part || patch.end !== start)) patch.number = -1;
  const isSmooth = part.mesh.normals !== 0 && !part.mesh.faceColors && !part.draw.flat;
  let next = start;
  for (let done = 0; done < count; done += 4, list += 16) {
    const kinds = setUpFour(canvas, part, list, min(count - done, 4) - 1);
    for (let small = kinds & 15; small; small &= small - 1) {
      const lane = ctz(small) << 2;
      const facet = facetAt(mode, next, part, load<i32>(list + lane), isSmooth);
      next += usize(coverSmall(mode, canvas, four + lane, facet)) * FACET_BYTES;
    }
    for (let large = kinds >> 4; large; large &= large - 1) {
      const lane = ctz(large) << 2;
      const facet = facetAt(mode, next, part, load<i32>(list + lane), isSmooth);
      facet.triangle = load<i32>(list + lane);
      next += usize(coverLarge(mode, canvas, four + lane, facet)) * FACET_BYTES;
    }
  }
  if (mode === Mode.Opaque) {
    tileArena.cursor = next;
    patch.part = part;
    patch.end = next;
  }
  return next !== start;
}

/** Ends the last patch. Addresses are used again in each tile, so they alone cannot tell. */
export function endPatch(): void {
  patch.end = 0;
}

export function drawOpaque(canvas: Canvas, part: Part, list: usize, count: i32): bool {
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
