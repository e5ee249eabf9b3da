// What a morph must keep to, measured on its Frames with none of its own code.
import { meshOfSolid } from '../../src/geometry/solid.ts';
import * as mat from '../../src/math/mat4.ts';

/** All the triangles of some items in the world, as nine numbers each, with mirrored ones turned back. */
export function trianglesOf(items) {
  const meshes = items
    .filter(({ geometry }) => geometry.kind !== 'outline')
    .map(({ geometry, matrix }) => ({
      ...(geometry.kind === 'solid' ? meshOfSolid(geometry, 300) : geometry),
      matrix,
    }));
  const all = new Float64Array(meshes.reduce((sum, { indices }) => sum + 3 * indices.length, 0));
  let next = 0;
  for (const { positions: p, indices, matrix: m } of meshes) {
    const order = mat.determinant(m) < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let at = 0; at < indices.length; at++) {
      const i = 3 * indices[at - (at % 3) + order[at % 3]];
      for (let k = 0; k < 3; k++) all[next++] = m[k] * p[i] + m[4 + k] * p[i + 1] + m[8 + k] * p[i + 2] + m[12 + k];
    }
  }
  return all;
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

function boundsOf(t) {
  const bounds = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  for (let k = 0; k < 3; k++) {
    for (let at = k; at < t.length; at += 3) {
      if (t[at] < bounds[k]) bounds[k] = t[at];
      if (t[at] > bounds[k + 3]) bounds[k + 3] = t[at];
    }
  }
  return bounds;
}

const lengthOf = (b) => Math.hypot(b[3] - b[0], b[4] - b[1], b[5] - b[2]);

export const diagonalOf = (triangles) => lengthOf(boundsOf(triangles));

/** Whether each edge is run as often one way as the other. Then any function of its ends that changes sign with their order sums to 0. */
export function isClosed(t) {
  const scale = 1 / diagonalOf(t);
  const wave = (at, a, b, c) => {
    const phase = scale * (a * t[at] + b * t[at + 1] + c * t[at + 2]) + a / 97;
    return Math.abs(phase - Math.floor(phase) - 0.5);
  };
  let sum = 0;
  for (let at = 0; at < t.length; at += 9) {
    const f = wave(at, 37, 53, 71);
    const g = wave(at + 3, 37, 53, 71);
    const h = wave(at + 6, 37, 53, 71);
    sum += wave(at, 61, -43, 29) * (g - h) + wave(at + 3, 61, -43, 29) * (h - f) + wave(at + 6, 61, -43, 29) * (f - g);
  }
  return Math.abs(sum) < 1e-5;
}

/** Cells along the diagonal. */
const CELLS = 160;

/** The furthest that a point of either surface is from the other, as a share of the diagonal. Under 1% may count as 0. */
export function travelBetween(a, b) {
  const boxes = [boundsOf(a), boundsOf(b)];
  const cell = Math.max(...boxes.map(lengthOf)) / CELLS;
  const low = [0, 1, 2].map((k) => Math.min(boxes[0][k], boxes[1][k]) - 1.5 * cell);
  const counts = [0, 1, 2].map((k) => Math.ceil((Math.max(boxes[0][k + 3], boxes[1][k + 3]) - low[k]) / cell) + 2);
  const [first, second] = [a, b].map((triangles) => dust(triangles, low, cell, counts));
  return Math.max(furthest(first, second, counts), furthest(second, first, counts)) / CELLS;
}

/** A point of the surface in each cell that it passes through, in units of cells. */
function dust(t, low, cell, [width, height, depth]) {
  const [isHeld, points] = [new Uint8Array(width * height * depth), [] as number[]];
  const p = new Float64Array(9);
  const side = (i, j) => Math.sqrt((p[j] - p[i]) ** 2 + (p[j + 1] - p[i + 1]) ** 2 + (p[j + 2] - p[i + 2]) ** 2);
  for (let at = 0; at < t.length; at += 9) {
    for (let k = 0; k < 9; k++) p[k] = (t[at + k] - low[k % 3]) / cell;
    const rows = Math.ceil(Math.max(side(0, 3), side(0, 6))) || 1;
    const base = side(3, 6);
    for (let row = 0; row <= rows; row++) {
      const steps = Math.ceil((base * row) / rows) || 1;
      for (let step = 0; step <= steps; step++) {
        const v = ((row / rows) * step) / steps;
        const u = row / rows - v;
        const x = p[0] + u * (p[3] - p[0]) + v * (p[6] - p[0]);
        const y = p[1] + u * (p[4] - p[1]) + v * (p[7] - p[1]);
        const z = p[2] + u * (p[5] - p[2]) + v * (p[8] - p[2]);
        const key = (x | 0) + width * ((y | 0) + height * (z | 0));
        if (!isHeld[key]) points.push(x, y, z);
        isHeld[key] = 1;
      }
    }
  }
  return { isHeld, points };
}

function furthest({ points: from }, { isHeld, points: to }, [width, height]) {
  const beside = [0, 1, -1, width, -width, width * height, -width * height];
  let [most, last] = [0, 0];
  for (let at = 0; at < from.length; at += 3) {
    const key = (from[at] | 0) + width * ((from[at + 1] | 0) + height * (from[at + 2] | 0));
    let isNear = false;
    for (let k = 0; k < 7 && !isNear; k++) isNear = isHeld[key + beside[k]] === 1;
    if (isNear) continue;
    // What was near the last point is likely to be near this one, and any point nearer than the record ends the search.
    let least = Infinity;
    for (let n = 0, i = last; n < to.length && least > most; n += 3, i = (i + 3) % to.length) {
      const square = (to[i] - from[at]) ** 2 + (to[i + 1] - from[at + 1]) ** 2 + (to[i + 2] - from[at + 2]) ** 2;
      if (square < least) [least, last] = [square, i];
    }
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
