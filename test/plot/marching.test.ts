import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { trianglesOfCube } from '../../src/geometry/cube-cases.ts';
import { marchingCubes } from '../../src/geometry/marching-cubes.ts';
import { marchingSquares, regionsOf } from '../../src/geometry/marching-squares.ts';
import * as vec from '../../src/math/vec3.ts';

function volumeOf(f, n, reach = 1.5) {
  const at = (i) => reach * ((2 * i) / (n - 1) - 1);
  const values = new Float64Array(n ** 3).map((_, i) =>
    f(at(i % n), at(Math.floor(i / n) % n), at(Math.floor(i / n / n))),
  );
  return { values, counts: [n, n, n], bounds: [vec.scale(vec.ONE, -reach), vec.scale(vec.ONE, reach)] };
}

const trianglesOf = ({ indices }) =>
  Array.from({ length: indices.length / 3 }, (_, i) => [...indices.subarray(3 * i, 3 * i + 3)]);

/** Each side is used once in each direction. */
function isWatertight(mesh) {
  const sides = trianglesOf(mesh).flatMap(([a, b, c]) => [
    [a, b],
    [b, c],
    [c, a],
  ]);
  const names = new Set(sides.map(String));
  return names.size === sides.length && sides.every(([a, b]) => names.has(`${b},${a}`));
}

function enclosed(mesh) {
  const corners = trianglesOf(mesh).map((triangle) => triangle.map((i) => vec.read(mesh.positions, i)));
  return corners.reduce((sum, [a, b, c]) => sum + vec.dot(a, vec.cross(b, c)) / 6, 0);
}

const euler = (mesh) => mesh.positions.length / 3 - mesh.indices.length / 6;

describe('marching cubes', () => {
  test('a sphere has its volume, its topology and radial normals', () => {
    const mesh = marchingCubes(
      volumeOf((x, y, z) => Math.hypot(x, y, z), 40),
      1,
    );
    expect([mesh.closed, isWatertight(mesh), euler(mesh)]).toEqual([true, true, 2]);
    expect(enclosed(mesh) / ((4 * Math.PI) / 3)).toBeCloseTo(1, 2);
    const agreement = (i) => vec.dot(vec.read(mesh.normals, i), vec.normalize(vec.read(mesh.positions, i)));
    expect(Math.min(...Array.from({ length: mesh.positions.length / 3 }, (_, i) => agreement(i)))).toBeGreaterThan(
      0.9999,
    );
  });

  test('a torus has its volume and one handle', () => {
    const mesh = marchingCubes(volumeOf((x, y, z) => Math.hypot(Math.hypot(x, z) - 1, y) - 0.4, 60));
    expect(euler(mesh)).toBe(0);
    expect(enclosed(mesh) / (2 * Math.PI ** 2 * 0.4 ** 2)).toBeCloseTo(1, 1.8);
  });

  test('no case needs more than the five triangles of the classical table', () => {
    expect(Math.max(...Array.from({ length: 256 }, (_, inside) => trianglesOfCube(inside).length / 3))).toBe(5);
  });

  test('noise, in which every ambiguous case occurs, is watertight and faces outward', () => {
    const noise = fc.array(fc.constantFrom(-2, -1, 0, 1), { minLength: 216, maxLength: 216 });
    const holds = fc.property(noise, (values) => {
      let next = 0;
      const mesh = marchingCubes(volumeOf((...p) => (p.some((x) => Math.abs(x) > 1.4) ? 1 : values[next++]), 8));
      return mesh.closed && isWatertight(mesh) && enclosed(mesh) > 0;
    });
    fc.assert(holds, { seed: 1, numRuns: 150 });
  });

  test('a gap leaves a hole, and an infinite sample spoils no vertex', () => {
    const holed = marchingCubes(volumeOf((x, y, z) => (x > 0.5 ? Number.NaN : Math.hypot(x, y, z) - 1), 21));
    const steep = marchingCubes(
      volumeOf((x, y, z) => -1 / Math.hypot(x, y, z), 5),
      -2,
    );
    expect([holed.closed, isWatertight(holed), isWatertight(steep)]).toEqual([false, false, true]);
    for (const { positions, normals } of [holed, steep])
      expect([...positions, ...normals].every(Number.isFinite)).toBe(true);
  });
});

function areaInside(loop) {
  let sum = 0;
  for (let at = 0; at + 2 < loop.length; at += 2) sum += loop[at] * loop[at + 3] - loop[at + 2] * loop[at + 1];
  return sum / 2;
}

describe('marching squares', () => {
  test('a hill gives one closed loop, anticlockwise', () => {
    const values = new Float64Array(41 * 41).map((_, i) => -Math.hypot((i % 41) - 20, Math.floor(i / 41) - 20));
    const [loop, ...others] = marchingSquares({ values, counts: [41, 41] }, -15.3);
    expect(others).toEqual([]);
    expect(loop.slice(-2)).toEqual(loop.slice(0, 2));
    expect(areaInside(loop) / (Math.PI * 15.3 ** 2)).toBeCloseTo(1, 2);
  });

  test('a saddle is joined as the bilinear patch is', () => {
    const regionAt = regionsOf({ values: [1, 0, 0, 1], counts: [2, 2] });
    expect([regionAt(0.4).length, regionAt(0.6).length]).toEqual([1, 2]);
  });

  test('the regions above and below a level make up the whole', () => {
    const samples = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 30, maxLength: 30 });
    const areaAbove = (values, level) =>
      regionsOf({ values, counts: [6, 5] })(level).reduce((sum, loop) => sum + areaInside(loop), 0);
    const holds = fc.property(samples, (values) => {
      expect(
        areaAbove(values, 0.317) +
          areaAbove(
            values.map((value) => -value),
            -0.317,
          ),
      ).toBeCloseTo(20, 9);
    });
    fc.assert(holds, { seed: 2 });
  });
});
