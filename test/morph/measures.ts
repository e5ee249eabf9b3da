// What a morph must keep to, measured on its Frames with none of its own code.
import { BufferAttribute, BufferGeometry, Vector3 } from 'three';
import { meshOfSolid } from '../../src/geometry/solid.ts';
import * as mat from '../../src/math/mat4.ts';

/** All the triangles of some items in the world, as nine numbers each, with mirrored ones turned back. */
export function trianglesOf(items) {
  const all: number[] = [];
  for (const { geometry, matrix: m } of items.filter((item) => item.geometry.kind !== 'outline')) {
    const { positions: p, indices } = geometry.kind === 'solid' ? meshOfSolid(geometry, 300) : geometry;
    const order = mat.determinant(m) < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let at = 0; at < indices.length; at++) {
      const i = 3 * indices[at - (at % 3) + order[at % 3]];
      for (let k = 0; k < 3; k++) all.push(m[k] * p[i] + m[4 + k] * p[i + 1] + m[8 + k] * p[i + 2] + m[12 + k]);
    }
  }
  return Float64Array.from(all);
}

export function volumeOf(t) {
  let sum = 0;
  for (let i = 0; i < t.length; i += 9) {
    sum += t[i] * (t[i + 4] * t[i + 8] - t[i + 5] * t[i + 7]);
    sum += t[i + 1] * (t[i + 5] * t[i + 6] - t[i + 3] * t[i + 8]);
    sum += t[i + 2] * (t[i + 3] * t[i + 7] - t[i + 4] * t[i + 6]);
  }
  return sum / 6;
}

export function diagonalOf(triangles) {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(triangles, 3));
  geometry.computeBoundingBox();
  return geometry.boundingBox.getSize(new Vector3()).length();
}

/** The length of the edges that are not run once each way, as a share of the diagonal: 0 for a closed surface. */
export function borderOf(triangles) {
  const unit = diagonalOf(triangles) * 1e-7;
  const numbers = new Map();
  const corners = Array.from({ length: triangles.length / 3 }, (_, i) => {
    const key = [0, 1, 2].map((k) => Math.round(triangles[3 * i + k] / unit + 0.123)).join();
    if (!numbers.has(key)) numbers.set(key, i);
    return numbers.get(key);
  });
  const edges = new Map();
  for (const [at, a] of corners.entries()) {
    const b = corners[at % 3 === 2 ? at - 2 : at + 1];
    const key = Math.min(a, b) * corners.length + Math.max(a, b);
    edges.set(key, (edges.get(key) ?? 0) + Math.sign(b - a));
  }
  let length = 0;
  for (const [key, count] of edges) {
    const [a, b] = [Math.floor(key / corners.length), key % corners.length];
    if (count) length += Math.hypot(...[0, 1, 2].map((k) => triangles[3 * a + k] - triangles[3 * b + k]));
  }
  return length / (unit * 1e7);
}

/** The furthest that a corner of either surface is from the other, as a share of the diagonal. Under 1% counts as 0. */
export function travelBetween(a, b) {
  const diagonal = Math.max(diagonalOf(a), diagonalOf(b));
  const [first, second] = [dust(a, diagonal / 200), dust(b, diagonal / 200)];
  return Math.max(furthest(first, second, diagonal / 200), furthest(second, first, diagonal / 200)) / diagonal;
}

const keyOf = (i, j, k) => ((i & 1023) << 20) | ((j & 1023) << 10) | (k & 1023);

/** A point of the surface in each cell that it passes through. */
function dust(t, cell) {
  const points = new Map();
  for (let at = 0; at < t.length; at += 9) {
    const side = (from, to) => Math.hypot(t[to] - t[from], t[to + 1] - t[from + 1], t[to + 2] - t[from + 2]);
    const rows = Math.ceil(Math.max(side(at, at + 3), side(at, at + 6)) / cell) || 1;
    const width = side(at + 3, at + 6) / cell;
    for (let row = 0; row <= rows; row++) {
      const steps = Math.ceil((width * row) / rows) || 1;
      for (let step = 0; step <= steps; step++) {
        const [u, v] = [(row / rows) * (1 - step / steps), ((row / rows) * step) / steps];
        const along = (k) => t[at + k] + u * (t[at + 3 + k] - t[at + k]) + v * (t[at + 6 + k] - t[at + k]);
        const [x, y, z] = [along(0), along(1), along(2)];
        const key = keyOf(Math.floor(x / cell), Math.floor(y / cell), Math.floor(z / cell));
        if (!points.has(key)) points.set(key, [x, y, z]);
      }
    }
  }
  return points;
}

function furthest(from, to, cell) {
  let most = 0;
  let all: number[][] | undefined;
  for (const [key, [x, y, z]] of from) {
    if (to.has(key)) continue;
    const [i, j, k] = [x, y, z].map((it) => Math.floor(it / cell));
    let isNear = false;
    for (let n = 0; n < 27 && !isNear; n++)
      isNear = to.has(keyOf(i + (n % 3) - 1, j + (((n / 3) | 0) % 3) - 1, k + ((n / 9) | 0) - 1));
    if (isNear) continue;
    all ??= [...to.values()];
    let least = Infinity;
    for (let n = 0; n < all.length && least > most; n++)
      least = Math.min(least, (all[n][0] - x) ** 2 + (all[n][1] - y) ** 2 + (all[n][2] - z) ** 2);
    most = Math.max(most, least);
  }
  return Math.sqrt(most);
}

/** The mean difference of two RGBA pictures' colours, out of 255. */
export function differenceOf(a, b) {
  let sum = 0;
  for (let i = 0; i < a.length; i++) if (i % 4 < 3) sum += Math.abs(a[i] - b[i]);
  return sum / (0.75 * a.length);
}
