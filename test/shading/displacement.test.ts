import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Geometry, Mesh } from '../../src/geometry/geometry.ts';
import { weld } from '../../src/geometry/weld.ts';
import * as mat from '../../src/math/mat4.ts';
import * as vec from '../../src/math/vec3.ts';
import { CLEAR_VIEW, PLAIN_MATERIAL } from '../../src/scene/frame-defaults.ts';
import { Projection } from '../../src/scene/projection.ts';
import { ENGINE } from '../../src/shading/engine.ts';
import { bound, CAMERA } from './support.ts';

const SIZE = [160, 100] as const;
const SPHERE: Geometry = { kind: 'solid', shape: 'sphere' };
const TETRAHEDRON: Mesh = {
  kind: 'mesh',
  positions: Float64Array.of(1, 1, 1, 1, -1, -1, -1, 1, -1, -1, -1, 1),
  indices: Uint32Array.of(0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2),
};
const RIPPLED = bound('displacement d() { P += normalize(N) * 0.1 * (noise(4 * P) + s); N = calculatenormal(P); }');
const placed = (x: number, z: number, scale: number) => mat.withOrigin(mat.scaling([scale, scale, scale]), [x, 0, z]);

function displaced(geometry: Geometry, matrix: mat.Mat4, displacement = RIPPLED, most?: number) {
  const warnings: string[] = [];
  const items = [{ id: '', geometry, matrix, material: { ...PLAIN_MATERIAL, programs: { displacement } } }];
  const view = { ...CLEAR_VIEW, id: '', camera: CAMERA, lights: [], items };
  const mesh = ENGINE.prepare(view, SIZE, (message) => warnings.push(message), most).items[0].geometry as Mesh;
  return { mesh, warnings, at: (vertex: number) => mat.transformPoint(matrix, vec.read(mesh.positions, vertex)) };
}

/** How many edges have no partner that runs the other way between the very same two points. */
function openEdges({ positions, indices }: Mesh) {
  const same = weld(positions, [1e-12, 1e-12, 1e-12]);
  const balance = new Map<number, number>();
  for (let at = 0; at < indices.length; at++) {
    const [a, b] = [same[indices[at]], same[indices[at % 3 === 2 ? at - 2 : at + 1]]];
    const key = Math.min(a, b) * same.length + Math.max(a, b);
    balance.set(key, (balance.get(key) ?? 0) + Math.sign(a - b));
  }
  return [...balance.values()].filter((it) => it !== 0).length;
}

test('a closed surface stays closed, across seams, poles and creases, wherever it is', () => {
  const shapes = fc.constantFrom<Geometry>(
    SPHERE,
    TETRAHEDRON,
    { kind: 'solid', shape: 'cylinder' },
    { kind: 'solid', shape: 'cone' },
  );
  const tenths = (min: number, max: number) => fc.integer({ min, max }).map((it) => it / 10);
  const property = fc.property(shapes, tenths(-15, 15), tenths(-2, 90), tenths(1, 4), (shape, x, z, scale) => {
    expect(openEdges(displaced(shape, placed(x, z, scale), RIPPLED, 30_000).mesh)).toBe(0);
  });
  fc.assert(property, { seed: 5, numRuns: 16 });
});

test('triangles are about a pixel each, and take the place and the normal that the shader gives', () => {
  const wave = bound('displacement d() { P += vector(0, 0, 0.05 * sin(10 * xcomp(P))); N = calculatenormal(P); }');
  const square: Mesh = {
    kind: 'mesh',
    positions: Float64Array.of(-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3),
  };
  const { mesh, at } = displaced(square, placed(0, 5, 0.4), wave);
  const pixels = (0.8 * new Projection(CAMERA, SIZE).pixelsPerUnit(5)) ** 2;
  expect(pixels / (mesh.indices.length / 3)).toBeGreaterThan(0.5);
  expect(pixels / (mesh.indices.length / 3)).toBeLessThan(2);
  for (const vertex of new Set(mesh.indices)) {
    const [x, , z] = at(vertex);
    expect(Math.abs(z - 5 - 0.05 * Math.sin(10 * x))).toBeLessThan(1e-5);
    expect(
      vec.distance(vec.read(mesh.normals ?? [], vertex), vec.normalize([-0.5 * Math.cos(10 * x), 0, 1])),
    ).toBeLessThan(0.04);
  }
});

test('a ball that swells is still round and smooth, and a polyhedron keeps its sharp corners', () => {
  const swell = bound('displacement d() { P += normalize(N) * 0.1; N = calculatenormal(P); }');
  const { mesh, at } = displaced(SPHERE, placed(0, 5, 0.3), swell);
  for (const vertex of new Set(mesh.indices)) {
    const out = vec.sub(at(vertex), [0, 0, 5]);
    expect(Math.abs(vec.length(out) - 0.4)).toBeLessThan(0.003);
    expect(vec.dot(vec.normalize(out), vec.read(mesh.normals ?? [], vertex))).toBeGreaterThan(0.999);
  }
  const cylinder = displaced({ kind: 'solid', shape: 'cylinder' }, placed(0, 5, 0.3), swell);
  const corners = [...new Set(cylinder.mesh.indices)]
    .map(cylinder.at)
    .map(([x, y, z]) => Math.hypot(x, z - 5) + Math.abs(y));
  expect(corners.reduce((a, b) => Math.max(a, b))).toBeCloseTo(0.4 + 0.25, 4);
});

test('past its limit it dices coarsely, and says so', () => {
  const [free, held] = [undefined, 3000].map((most) => displaced(TETRAHEDRON, placed(0, 5, 0.3), RIPPLED, most));
  expect(free.warnings).toEqual([]);
  expect(free.mesh.indices.length / 3).toBeGreaterThan(6000);
  expect(held.warnings).toEqual(['Displacement is diced coarsely, to stay within 3,000 triangles.']);
  expect(held.mesh.indices.length / 3).toBeGreaterThan(1000);
  expect(held.mesh.indices.length / 3).toBeLessThanOrEqual(3004);
});

test('a floor of a kilometre is fine only where it is seen', () => {
  const floor: Mesh = {
    kind: 'mesh',
    positions: Float64Array.of(-500, -0.3, -500, 500, -0.3, -500, 0, -0.3, 500),
    indices: Uint32Array.of(0, 2, 1),
  };
  const { mesh, warnings } = displaced(floor, mat.IDENTITY, bound('displacement d() { P += N * 0.001; }'));
  expect(warnings).toEqual([]);
  expect(mesh.indices.length / 3).toBeLessThan(30 * SIZE[0] * SIZE[1]);
});
