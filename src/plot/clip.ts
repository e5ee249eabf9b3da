// Cuts geometry off at the sides of a box.
import type { Lines, Mesh, Positions } from '../geometry/geometry.ts';
import { unitVectors } from '../geometry/normals.ts';
import type { Bounds } from '../math/bounds.ts';
import { mix } from '../math/scalar.ts';
import * as vec from '../math/vec3.ts';

/** x, y and z, then whatever else blends along with them. */
type Vertex = readonly number[];

const WHOLE = [0, 1] as const;

/** For each point, a bit for each side of the box that it lies beyond. */
function sidesBeyond(positions: Positions, [min, max]: Bounds): Uint8Array {
  const codes = new Uint8Array(positions.length / 3);
  for (let axis = 0; axis < 3; axis++) {
    const low = min[axis];
    const high = max[axis];
    for (let i = 0; i < codes.length; i++) {
      const value = positions[3 * i + axis];
      if (value < low) codes[i] |= 1 << axis;
      else if (value > high) codes[i] |= 8 << axis;
    }
  }
  return codes;
}

function isAllInside(codes: Uint8Array): boolean {
  for (let i = 0; i < codes.length; i++) if (codes[i] !== 0) return false;
  return true;
}

function blend(a: Vertex, b: Vertex, amount: number): number[] {
  return a.map((value, i) => mix(value, b[i], amount));
}

/** Turns the points outside a box into gaps, in place. */
export function dropOutside(positions: Float64Array, bounds: Bounds): Float64Array {
  const [[left, bottom, back], [right, top, front]] = bounds;
  for (let at = 0; at < positions.length; at += 3) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    if (x < left || x > right || y < bottom || y > top || z < back || z > front) positions.fill(Number.NaN, at, at + 3);
  }
  return positions;
}

/** From where to where along a segment it is in a box (Liang and Barsky). The first is the greater if it never is. */
export function partInside(a: Vertex, b: Vertex, [min, max]: Bounds): [number, number] {
  let [enters, leaves] = [0, 1];
  for (let axis = 0; axis < 3; axis++) {
    const [low, high] = [min[axis], max[axis]].map((side) => (side - a[axis]) / (b[axis] - a[axis]));
    if (Number.isNaN(low + high) && a[axis] === b[axis]) continue;
    enters = Math.max(enters, Math.min(low, high));
    leaves = Math.min(leaves, Math.max(low, high));
  }
  return [enters, leaves];
}

/** Packed values at places that are counted in points, and may lie between two. NaN is a gap. */
function gather<T extends Positions>(values: Positions, places: readonly number[], into: T): T {
  const width = into.length / places.length;
  for (let i = 0; i < places.length; i++) {
    const before = Math.floor(places[i]) || 0;
    const amount = places[i] - before;
    for (let k = 0; k < width; k++) {
      const at = width * before + k;
      into[width * i + k] = amount === 0 ? values[at] : mix(values[at], values[at + width], amount);
    }
  }
  return into;
}

export function clipLines(lines: Lines, bounds: Bounds): Lines {
  const { positions, colors, opacities } = lines;
  const codes = sidesBeyond(positions, bounds);
  if (isAllInside(codes)) return lines;
  const places: number[] = [];
  for (let i = 1; i < codes.length; i++) {
    if ((codes[i - 1] & codes[i]) !== 0 || Number.isNaN(positions[3 * i - 3] + positions[3 * i])) continue;
    const isCut = (codes[i - 1] | codes[i]) !== 0;
    const [enters, leaves] = isCut ? partInside(vec.read(positions, i - 1), vec.read(positions, i), bounds) : WHOLE;
    if (!(enters < leaves)) continue;
    if (places.at(-1) !== i - 1 + enters) places.push(Number.NaN, i - 1 + enters);
    places.push(i - 1 + leaves);
  }
  return {
    kind: 'lines',
    positions: gather(positions, places, new Float64Array(3 * places.length)),
    colors: colors && gather(colors, places, new Float32Array(3 * places.length)),
    opacities: opacities && gather(opacities, places, new Float32Array(places.length)),
  };
}

/** Sutherland and Hodgman's algorithm. */
export function clipPolygon(polygon: readonly Vertex[], bounds: Bounds): readonly Vertex[] {
  let kept = polygon;
  for (let side = 0; side < 6; side++) {
    const [axis, sign] = [side >> 1, side & 1 ? -1 : 1];
    const depth = (vertex: Vertex): number => sign * (vertex[axis] - bounds[side & 1][axis]);
    if (kept.every((vertex) => depth(vertex) >= 0)) continue;
    // Always from inside to outside, so that two polygons cut the side that they share at the very same point.
    const cut = (inside: Vertex, outside: Vertex): Vertex =>
      blend(inside, outside, depth(inside) / (depth(inside) - depth(outside)));
    kept = kept.flatMap((here, i, all) => {
      const next = all[(i + 1) % all.length];
      if (depth(here) >= 0) return depth(next) >= 0 ? [here] : [here, cut(here, next)];
      return depth(next) >= 0 ? [cut(next, here)] : [];
    });
  }
  return kept;
}

/** For a mesh with normals, colours of vertices, both or neither. */
export function clipMesh(mesh: Mesh, bounds: Bounds): Mesh {
  const { positions, indices, normals, colors, edges } = mesh;
  const codes = sidesBeyond(positions, bounds);
  if (isAllInside(codes)) return mesh;
  const arrays = [positions, normals ?? positions, colors ?? positions];
  const added: Vertex[] = [];
  const kept: number[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at];
    const b = indices[at + 1];
    const c = indices[at + 2];
    if ((codes[a] | codes[b] | codes[c]) === 0) kept.push(a, b, c);
    else if ((codes[a] & codes[b] & codes[c]) === 0) {
      const first = codes.length + added.length;
      const corners = [a, b, c].map((i) => arrays.flatMap((values) => vec.read(values, i)));
      added.push(...clipPolygon(corners, bounds));
      for (let i = first + 2; i < codes.length + added.length; i++) kept.push(first, i - 1, i);
    }
  }
  const [moved, turned, painted] = arrays.map((values, k) => {
    const longer = new Float64Array(values.length + 3 * added.length);
    longer.set(values);
    for (const [i, vertex] of added.entries()) longer.set(vertex.slice(3 * k, 3 * k + 3), values.length + 3 * i);
    return longer;
  });
  // What was cut away must not count towards the mesh's bounds.
  dropOutside(moved.subarray(0, positions.length), bounds);
  return {
    kind: 'mesh',
    positions: moved,
    indices: new Uint32Array(kept),
    normals: normals && unitVectors(turned),
    colors: colors && new Float32Array(painted),
    edges: edges?.filter((_, at) => (codes[edges[at]] | codes[edges[at ^ 1]]) === 0),
  };
}
