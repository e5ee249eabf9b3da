// Marching cubes for a field that changes in every frame. Its border is outside and it has no gaps, so only the
// stretch of each row that holds something need be looked at, and one set of buffers serves every call.

import { trianglesOfCube } from '../../geometry/cube-cases.ts';
import type { Mesh } from '../../geometry/geometry.ts';
import { clamp } from '../../math/scalar.ts';
import { normalize } from '../surfaces/skin.ts';
import type { Lattice } from './lattice.ts';

/** Keeps vertices off the samples, where several would meet. */
const CLEARANCE = 0.01;

let vertexAt = new Uint32Array(0);
let crossings = new Uint32Array(0);
let corners = new Uint32Array(0);

function grown(values: Uint32Array): Uint32Array<ArrayBuffer> {
  const more = new Uint32Array(2 * values.length + 4096);
  more.set(values);
  return more;
}

/** The first and the last sample of each row that is inside. */
function stretchesOf(values: Float32Array, across: number): Int32Array {
  const stretches = new Int32Array(2 * across * across);
  for (let row = 0; row < across * across; row++) {
    let first = 0;
    let last = across - 1;
    while (first < across && values[row * across + first] >= 0) first++;
    while (last > first && values[row * across + last] >= 0) last--;
    stretches[2 * row] = first;
    stretches[2 * row + 1] = first < across ? last : -1;
  }
  return stretches;
}

/** Fills `crossings` with edges of the lattice, and `corners` with triangles between them. Gives how many of each. */
function march(values: Float32Array, { across, strides }: Lattice): [vertices: number, corners: number] {
  const layer = across * across;
  const stretches = stretchesOf(values, across);
  const offsets = Int32Array.from({ length: 24 }, (_, edge) => {
    const corner = Math.floor(edge / 3);
    return 3 * strides.reduce((sum, stride, axis) => sum + stride * ((corner >> axis) & 1), 0) + (edge % 3);
  });
  let vertices = 0;
  let count = 0;
  for (let row = 0; row < layer - across - 1; row++) {
    const above = 2 * (row + across);
    const first = Math.min(stretches[2 * row], stretches[2 * row + 2], stretches[above], stretches[above + 2]);
    const last = Math.max(stretches[2 * row + 1], stretches[2 * row + 3], stretches[above + 1], stretches[above + 3]);
    for (let at = row * across + first, left = 0; at <= row * across + last + 1; at++) {
      const right =
        +(values[at] < 0) |
        (+(values[at + across] < 0) << 2) |
        (+(values[at + layer] < 0) << 4) |
        (+(values[at + layer + across] < 0) << 6);
      const inside = left | (right << 1);
      left = right;
      if (inside === 0 || inside === 255) continue;
      if (vertices + 3 > crossings.length) crossings = grown(crossings);
      if (count + 36 > corners.length) corners = grown(corners);
      // Each cube owns the three edges at its first corner.
      for (let axis = 0; axis < 3; axis++) {
        if (((inside ^ (inside >> (1 << axis))) & 1) === 0) continue;
        vertexAt[3 * (at - 1) + axis] = vertices;
        crossings[vertices++] = 3 * (at - 1) + axis;
      }
      const edges = trianglesOfCube(inside);
      for (let k = 0; k < edges.length; k++) corners[count++] = 3 * (at - 1) + offsets[edges[k]];
    }
  }
  return [vertices, count];
}

/** The closed surface on which a field is zero. */
export function extract(values: Float32Array, lattice: Lattice): Mesh {
  const { across, cell, reach, count, strides } = lattice;
  if (vertexAt.length < 3 * count) vertexAt = new Uint32Array(3 * count);
  const [vertices, length] = march(values, lattice);
  const [positions, normals, indices] = [
    new Float32Array(3 * vertices),
    new Float32Array(3 * vertices),
    new Uint32Array(length),
  ];
  for (let i = 0; i < length; i++) indices[i] = vertexAt[corners[i]];
  for (let vertex = 0; vertex < vertices; vertex++) {
    const axis = crossings[vertex] % 3;
    const from = (crossings[vertex] / 3) | 0;
    const to = from + strides[axis];
    const share = clamp(values[from] / (values[from] - values[to]), CLEARANCE, 1 - CLEARANCE);
    for (let k = 0; k < 3; k++) {
      const step = strides[k];
      positions[3 * vertex + k] = (((from / step) | 0) % across) * cell + (k === axis ? share * cell : 0) - reach;
      const before = values[from + step] - values[from >= step ? from - step : from];
      const after = values[to + step < count ? to + step : to] - values[to - step];
      normals[3 * vertex + k] = before + share * (after - before);
    }
  }
  return { kind: 'mesh', positions, normals: normalize(normals), indices, closed: true };
}
