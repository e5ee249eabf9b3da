// The lower level: a tree for each mesh, in the mesh's own coordinates, which serves wherever and however often it stands.
import { allocate, release } from '../../core/memory';
import { all4, first, mad4, max4, min4, sub4 } from '../../core/simd';
import { cross, isFinite3, second, third } from '../core/vector';
import { BOX_BYTES, indexOfBox, storeBox } from './split';
import { boxCountOf, buildTree, firstBoxOf, LEAF, LINKS, nextLink, type Tree } from './tree';

/** A leaf is four triangles: a vector for each axis of each corner, then their indices. */
export const CORNER_BYTES: usize = 48;
export const TRIANGLES: usize = 3 * CORNER_BYTES;
/** In a tree that deforms, where the corners end up comes next. */
export const ENDS: usize = TRIANGLES + 16;

/** Three floats that lie a vector apart. @inline */
export function gatherPoint(at: usize): v128 {
  return f32x4(load<f32>(at), load<f32>(at, 16), load<f32>(at, 32), 0);
}

/** @inline */
function scatterPoint(at: usize, point: v128): void {
  store<f32>(at, first(point));
  store<f32>(at, second(point), 16);
  store<f32>(at, third(point), 32);
}

/** A mesh as it is given. Positions are stored in fours; its `ends`, if any, are in other units. */
@unmanaged
class Source {
  endShift: v128;
  endScale: v128;
  indices: usize;
  positions: usize;
  ends: usize;
}

const source = changetype<Source>(memory.data(offsetof<Source>(), 16));

/** @inline */
function cornerOf(triangle: i32, corner: i32, atEnd: bool): v128 {
  const vertex = load<u32>(source.indices + usize(3 * triangle + corner) * 4);
  const offset = (vertex >> 2) * 48 + (vertex & 3) * 4;
  if (!atEnd) return gatherPoint(source.positions + offset);
  return mad4(gatherPoint(source.ends + offset), source.endScale, source.endShift);
}

/** Leaves out triangles that have no area, or a corner that is not a number. Gives how many are left. */
function boxTriangles(boxes: usize, count: i32): i32 {
  let kept = 0;
  for (let triangle = 0; triangle < count; triangle++) {
    let low = all4(Infinity);
    let high = all4(-Infinity);
    let hasArea = false;
    let isSound = true;
    for (let end = 0; end <= i32(source.ends !== 0); end++) {
      const a = cornerOf(triangle, 0, end === 1);
      const b = cornerOf(triangle, 1, end === 1);
      const c = cornerOf(triangle, 2, end === 1);
      const normal = cross(sub4(b, a), sub4(c, a));
      if (!isFinite3(normal)) isSound = false;
      if (v128.any_true(f32x4.abs(normal))) hasArea = true;
      low = min4(min4(low, a), min4(b, c));
      high = max4(max4(high, a), max4(b, c));
    }
    if (isSound && hasArea) storeBox(boxes + usize(kept++) * BOX_BYTES, low, high, triangle);
  }
  return kept;
}

/** Spare lanes repeat the last triangle. */
function fillLeaf(leaf: usize, link: usize): void {
  for (let lane = 0; lane < 4; lane++) {
    const triangle = indexOfBox(firstBoxOf(link) + usize(min(lane, boxCountOf(link) - 1)) * BOX_BYTES);
    store<i32>(leaf + (lane << 2), triangle, TRIANGLES);
    for (let corner = 0, at = leaf + (lane << 2); corner < 3; corner++, at += CORNER_BYTES) {
      scatterPoint(at, cornerOf(triangle, corner, false));
      if (source.ends) scatterPoint(at + ENDS, cornerOf(triangle, corner, true));
    }
  }
}

/** Says where the positions of the next mesh to be built end up: at these, times a scale, plus a shift. */
export function deformNextMesh(ends: usize, scale: f32, x: f32, y: f32, z: f32): void {
  source.ends = ends;
  source.endScale = all4(scale);
  source.endShift = f32x4(x, y, z, 0);
}

/** The tree is one block, which lasts until it is released. See Tree for the radii. */
export function buildMesh(positions: usize, indices: usize, triangleCount: i32, outer: f32, inner: f32): Tree {
  source.positions = positions;
  source.indices = indices;
  const boxes = allocate(usize(triangleCount) * BOX_BYTES);
  const count = boxTriangles(boxes, triangleCount);
  const leafBytes = source.ends ? ENDS + TRIANGLES : ENDS;
  const tree = buildTree(boxes, count, 4, leafBytes);
  for (let at = tree.nodes + LINKS, leaf = tree.leaves; at < tree.leaves; at = nextLink(at)) {
    if (!(load<usize>(at) & LEAF)) continue;
    fillLeaf(leaf, load<usize>(at));
    store<usize>(at, leaf | LEAF);
    leaf += leafBytes;
  }
  if (count > 0 && count <= 4) tree.root = tree.leaves | LEAF;
  tree.outer = outer * outer * 1.001;
  tree.inner = inner * inner * 0.999;
  tree.deforms = source.ends !== 0;
  source.ends = 0;
  release(boxes);
  return tree;
}
