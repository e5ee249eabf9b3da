// Draws a Part's triangles in a tile.
import { tileArena } from '../core/memory';
import type { Part } from '../geometry/placement';
import { IN_SHADOW, type Surface } from '../layout';
import { type Canvas, FACET_BYTES, type Facet } from './canvas';
import { Mode } from './cover';
import { coverLarge } from './large-triangles';
import { coverSmall, four, setUpFour } from './small-triangles';
import { chooseTint } from './tints';

/** The patch that the last Facet was in, which the next call may carry on. */
@unmanaged
class Patch {
  part: Part;
  number: i32;
  start: usize;
  end: usize;
}

const patch = changetype<Patch>(memory.data(offsetof<Patch>(), 16));

/** @inline */
function keepsFacets(mode: Mode): bool {
  return mode === Mode.Opaque || mode === Mode.Peeled;
}

/** @inline */
function startFacet(at: usize, part: Part, triangle: i32, surface: usize, patchStart: usize): Facet {
  const facet = changetype<Facet>(at);
  facet.part = part;
  facet.triangle = triangle;
  facet.surface = changetype<Surface>(surface);
  facet.interpolants = 0;
  facet.patch = patchStart;
  return facet;
}

/** @inline */
function drawInMode(mode: Mode, canvas: Canvas, part: Part, list: usize, count: i32): bool {
  // Each triangle is given the next Facet, which it keeps only if it wins a sample.
  const start = tileArena.reserve(usize(count + 1) * FACET_BYTES);
  if (mode === Mode.Blended) tileArena.cursor += usize(count + 1) * FACET_BYTES;
  if (keepsFacets(mode) && (patch.part !== part || patch.end !== start)) patch.number = -1;
  // Shading is continuous across a patch only if normals are shared and colours are not by face.
  const isSmooth = part.weights !== 0 || (part.mesh.normals !== 0 && !part.mesh.faceColors && !part.draw.flat);
  const patches = part.weights ? 0 : part.mesh.patches;
  const surface = part.draw.surface;
  let next = start;
  for (let done = 0; done < count; done += 4, list += 16) {
    const kinds = setUpFour(canvas, part, list, min(count - done, 4) - 1);
    for (let waiting = (kinds | (kinds >> 4)) & 15; waiting; waiting &= waiting - 1) {
      const lane = ctz(waiting) << 2;
      const triangle = load<i32>(list + lane);
      if (keepsFacets(mode)) {
        const number = !isSmooth ? triangle : patches ? load<i32>(patches + (triangle << 2)) : 0;
        patch.start = select<usize>(patch.start, next, number === patch.number);
        patch.number = number;
      }
      if (mode === Mode.Tinted) chooseTint(part, triangle);
      const facet = startFacet(next, part, triangle, surface, patch.start);
      const isSmall = (kinds & waiting & -waiting) !== 0;
      const won = isSmall ? coverSmall(mode, canvas, four + lane, facet) : coverLarge(mode, canvas, four + lane, facet);
      next += usize(won) * FACET_BYTES;
    }
  }
  if (keepsFacets(mode)) {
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

export function drawPeeled(canvas: Canvas, part: Part, list: usize, count: i32): bool {
  return drawInMode(Mode.Peeled, canvas, part, list, count);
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

function drawTints(canvas: Canvas, part: Part, list: usize, count: i32): bool {
  return drawInMode(Mode.Tinted, canvas, part, list, count);
}

/** Draws the triangles whose numbers are at `list`, and tells whether the tile now refers to the Part. */
export function drawTriangles(canvas: Canvas, part: Part, list: usize, count: i32): bool {
  if (part.pass.selects >= IN_SHADOW) {
    return part.blended ? drawTints(canvas, part, list, count) : drawDepths(canvas, part, list, count);
  }
  return part.blended ? drawBlended(canvas, part, list, count) : drawOpaque(canvas, part, list, count);
}
