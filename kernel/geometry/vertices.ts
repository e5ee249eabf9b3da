// A placed mesh's vertices, projected and snapped to fixed point.
import type { Arena } from '../core/memory';
import { all4, allW, allX, allY, allZ, div4, lowHalves, mad4, mul4, round4, storeTransposed } from '../core/simd';
import type { Mesh, Pass } from '../layout';
import { type ClipPoint, LEAST_W, outcodeOf, project } from './clip';
import { clipColumn, moved, toClip } from './placement';

/** Fixed-point coordinates count 64ths of a pixel. */
export const SUBPIXEL_SHIFT: i32 = 6;
export const SUBPIXELS: f32 = 64;
/** The X of a vertex outside the guard band, whose Y is then its outcode. */
export const OUTSIDE: i32 = -0x40000000;

@unmanaged
export class Vertex {
  x: i32;
  y: i32;
  depth: f32;
  inverseW: f32;
}

const position = memory.data(24, 16);
const clipped = changetype<ClipPoint>(memory.data(offsetof<ClipPoint>(), 16));

function roomFor(mesh: Mesh, arena: Arena): usize {
  return arena.take(usize((mesh.vertexCount + 3) & ~3) * offsetof<Vertex>());
}

/** Four at a time in single precision, for a mesh that lies wholly within the guard band. */
export function projectQuickly(mesh: Mesh, arena: Arena): usize {
  const vertices = roomFor(mesh, arena);
  const scale = f32x4(SUBPIXELS, SUBPIXELS, 1, 1);
  const byX = mul4(clipColumn(0), scale);
  const byY = mul4(clipColumn(1), scale);
  const byZ = mul4(clipColumn(2), scale);
  const origin = mul4(clipColumn(3), scale);
  const end = vertices + usize(mesh.vertexCount) * offsetof<Vertex>();
  // Positions are stored in fours: four X, four Y, four Z.
  for (let to = vertices, from = mesh.positions; to < end; to += 64, from += 48) {
    const x = v128.load(from);
    const y = v128.load(from, 16);
    const z = v128.load(from, 32);
    const inverseW = div4(all4(1), mad4(x, allW(byX), mad4(y, allW(byY), mad4(z, allW(byZ), allW(origin)))));
    const across = mad4(x, allX(byX), mad4(y, allX(byY), mad4(z, allX(byZ), allX(origin))));
    const down = mad4(x, allY(byX), mad4(y, allY(byY), mad4(z, allY(byZ), allY(origin))));
    const depth = mad4(x, allZ(byX), mad4(y, allZ(byY), mad4(z, allZ(byZ), allZ(origin))));
    storeTransposed(to, round4(mul4(across, inverseW)), round4(mul4(down, inverseW)), mul4(depth, inverseW), inverseW);
  }
  return vertices;
}

/** @inline */
export function storedPosition(mesh: Mesh, vertex: u32): v128 {
  const at = mesh.positions + (vertex >> 2) * 48 + ((vertex & 3) << 2);
  return f32x4(load<f32>(at), load<f32>(at, 16), load<f32>(at, 32), 0);
}

export function toClipSpace(mesh: Mesh, vertex: u32, point: ClipPoint): void {
  const stored = storedPosition(mesh, vertex);
  v128.store(position, f64x2.promote_low_f32x4(stored));
  store<f64>(position, f32x4.extract_lane(stored, 2), 16);
  v128.store(changetype<usize>(point), moved(toClip, position));
  v128.store(changetype<usize>(point), moved(toClip + 16, position), 16);
}

/** The Vertex for a point within the guard band. */
export function snap(pass: Pass, point: ClipPoint): v128 {
  const projected = project(pass, point);
  return lowHalves(round4(mul4(projected, all4(SUBPIXELS))), v128.shuffle<f64>(projected, projected, 1, 1));
}

/** In double precision, for a mesh that may reach past the guard band or the eye. Nothing, if all is to one side. */
export function projectCarefully(pass: Pass, mesh: Mesh, arena: Arena): usize {
  const vertices = roomFor(mesh, arena);
  let sidesOfAll = -1;
  for (let vertex = 0; vertex < mesh.vertexCount; vertex++) {
    toClipSpace(mesh, vertex, clipped);
    const outcode = outcodeOf(pass, clipped);
    const isOutside = outcode !== 0 || clipped.w <= LEAST_W;
    v128.store(vertices + (usize(vertex) << 4), isOutside ? i32x4(OUTSIDE, outcode, 0, 0) : snap(pass, clipped));
    sidesOfAll &= outcode;
  }
  return sidesOfAll ? 0 : vertices;
}
