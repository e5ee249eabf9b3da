import fc from 'fast-check';
import {
  blobs,
  box,
  cylinder,
  difference,
  extrude,
  group,
  intersection,
  lathe,
  nurbs,
  plane,
  sphere,
  subdivision,
  union,
} from 'kinora';
import { Vector3, Vector4 } from 'three';
import { NURBSSurface } from 'three/addons/curves/NURBSSurface.js';
import { describe, expect, it } from 'vitest';
import { piecesOfNurbs } from '../../src/geometry/patches/nurbs.ts';
import { meshOfPatches } from '../../src/geometry/patches/tessellate.ts';
import { meshOfCage } from '../../src/geometry/subdivision/mesh.ts';
import * as mat from '../../src/math/mat4.ts';
import * as vec from '../../src/math/vec3.ts';
import { drawn, itemsAt, near, open } from '../scene/support.ts';
import { areaOf, isWatertight, rounded, volumeOf } from './support.ts';

const { PI, SQRT1_2 } = Math;
const withinHalfAPercent = (value, expected) => expect(value / expected).toBeCloseTo(1, 2);
const total = async (measure, node) => (await drawn(node)).reduce((sum, { geometry }) => sum + measure(geometry), 0);
const quadric = (generator, sweep = 2 * PI) => ({ kind: 'quadric', generator, sweep });
const BEZIER = { order: 4, knots: [0, 0, 0, 0, 1, 1, 1, 1] };
const coordinate = fc.integer({ min: -1000, max: 1000 }).map((n) => n / 500);

describe('quadrics', () => {
  it.each([
    ['zone of a sphere', quadric({ kind: 'arc', center: 0, radius: 2, angles: [-PI / 6, PI / 2] }, PI), 6 * PI],
    ['torus', quadric({ kind: 'arc', center: 3, radius: 1, angles: [0, 2 * PI] }), 12 * PI ** 2],
    ['cone', quadric({ kind: 'line', from: [3, 0, 0], to: [0, 0, 4] }, 1), 7.5],
    ['paraboloid', quadric({ kind: 'parabola', width: 1, heights: [0, 1] }), (PI / 6) * (5 * Math.sqrt(5) - 1)],
    [
      'hyperboloid',
      quadric({ kind: 'line', from: [1, -1, -1], to: [1, 1, 1] }),
      2 * PI * (Math.sqrt(3) + Math.asinh(Math.SQRT2) * SQRT1_2),
    ],
  ])('a %s has its area', (_, patch, area) => {
    withinHalfAPercent(areaOf(meshOfPatches([patch], 1e-3)), area);
  });

  it('a sphere is closed and faces out, at its poles and in a mirror too', () => {
    const ball = quadric({ kind: 'arc', center: 0, radius: 1, angles: [-PI / 2, PI / 2] });
    for (const matrix of [mat.IDENTITY, mat.scaling([1, -1, 1])]) {
      const shape = meshOfPatches([{ ...ball, matrix }], 5e-4);
      expect(isWatertight(shape, rounded)).toBe(true);
      withinHalfAPercent(volumeOf(shape), (4 * PI) / 3);
      expect([...shape.normals]).toEqual(near([...shape.positions], 3));
    }
  });
});

describe('NURBS', () => {
  it('agree with three.js', () => {
    const control = fc.tuple(coordinate, coordinate, coordinate, fc.integer({ min: 1, max: 4 }));
    fc.assert(
      fc.property(fc.array(control, { minLength: 20, maxLength: 20 }), (points) => {
        const [u, v] = [
          { order: 4, knots: [0, 0, 0, 0, 0.3, 1, 1, 1, 1] },
          { order: 3, knots: [0, 0, 0, 0.6, 1, 1, 1] },
        ];
        const grid = [0, 1, 2, 3, 4].map((i) => [0, 1, 2, 3].map((j) => new Vector4(...points[5 * j + i])));
        const theirs = new NURBSSurface(3, 2, u.knots, v.knots, grid);
        const ours = new Float64Array(9);
        piecesOfNurbs({
          kind: 'nurbs',
          u,
          v,
          points: points.flatMap(([x, y, z, w]) => [x * w, y * w, z * w, w]),
        })[1].evaluate(0.5, 0.25, ours);
        const at = (a, b) => {
          const point = new Vector3();
          theirs.getPoint(a, b, point);
          return point.toArray();
        };
        expect([...ours.subarray(0, 3)]).toEqual(near(at(0.65, 0.15)));
        const byU = vec.sub(at(0.65 + 1e-6, 0.15), at(0.65 - 1e-6, 0.15));
        expect(vec.normalize(vec.read(ours, 1))).toEqual(near(vec.normalize(byU), 5));
      }),
      { seed: 6, numRuns: 50 },
    );
  });

  it('meet without cracks, however differently they curve', () => {
    const point = fc.tuple(coordinate, coordinate, coordinate);
    const net = fc.array(point, { minLength: 16, maxLength: 16 });
    fc.assert(
      fc.property(net, net, fc.constantFrom(0.3, 0.05, 0.004), (front, others, tolerance) => {
        // A pillow: the second patch shares the first one's border, and runs the other way.
        const back = front.map((_, at) => ([5, 6, 9, 10].includes(at) ? vec.scale(others[at], 3) : front[at ^ 3]));
        const patches = [front, back].map((points) => ({
          kind: 'nurbs',
          u: BEZIER,
          v: BEZIER,
          points: points.flatMap((p) => [...p, 1]),
        }));
        expect(isWatertight(meshOfPatches(patches, tolerance), rounded)).toBe(true);
      }),
      { seed: 7, numRuns: 60 },
    );
  });

  it('are trimmed by nested rational loops', () => {
    const square = [
      [1, 0],
      [1, 1],
      [0, 1],
      [-1, 1],
      [-1, 0],
      [-1, -1],
      [0, -1],
      [1, -1],
      [1, 0],
    ];
    const circle = (radius) => [
      {
        order: 3,
        knots: [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4],
        points: square.flatMap(([x, y], i) =>
          [0.5 + radius * x, 0.5 + radius * y, 1].map((part) => part * (i % 2 ? SQRT1_2 : 1)),
        ),
      },
    ];
    const axis = { order: 2, knots: [0, 0, 0.5, 1, 1] };
    const points = [0, 5, 10].flatMap((y) => [0, 5, 10].flatMap((x) => [x, y, 0, 1]));
    const areaKept = (keeps) =>
      areaOf(
        meshOfPatches(
          [{ kind: 'nurbs', u: axis, v: axis, points, trim: { keeps, loops: [circle(0.5), circle(0.2)] } }],
          2e-3,
        ),
      );
    withinHalfAPercent(areaKept('inside'), 21 * PI);
    withinHalfAPercent(areaKept('outside'), 100 - 21 * PI);
  });

  it('make an exact quarter cylinder with a hole, as finely as the screen needs', async () => {
    const row = (y) => [
      [1, y, 0],
      [1, y, 1],
      [0, y, 1],
    ];
    const options = { points: [row(0), row(2)], weights: [0, 1].map(() => [1, SQRT1_2, 1]) };
    withinHalfAPercent(await total(areaOf, nurbs(options)), PI);
    withinHalfAPercent(
      await total(
        areaOf,
        nurbs({
          ...options,
          holes: [
            [
              [0, 0.2],
              [0.5, 0.2],
              [0.5, 0.7],
              [0, 0.7],
            ],
          ],
        }),
      ),
      0.75 * PI,
    );
    const countAt = async (z) =>
      itemsAt(await open((stage) => [stage.add(nurbs(options)), stage.camera({ at: [0, 0, z] })]), 0)[0].geometry
        .indices.length;
    expect(await countAt(3)).toBeGreaterThan(3 * (await countAt(200)));
  });
});

describe('subdivision', () => {
  const points = Array.from({ length: 8 }, (_, i) => [i & 1, (i >> 1) & 1, i >> 2].map((bit) => 2 * bit - 1));
  const faces = [
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ];

  it("takes a cube's corners to half way, at any depth, and stays closed", () => {
    for (const divisions of [1, 4]) {
      const shape = meshOfCage({ positions: Float64Array.from(points.flat()), faces }, divisions);
      expect(vec.read(shape.positions, 0)).toEqual(near([-0.5, -0.5, -0.5]));
      expect(isWatertight(shape)).toBe(true);
    }
  });

  it('goes from round to the cube itself as its creases sharpen', async () => {
    const volumeAt = (sharpness) =>
      total(
        volumeOf,
        subdivision({ points, faces, creases: faces.map((face) => ({ through: [...face, face[0]], sharpness })) }),
      );
    const volumes = [
      await volumeAt(0),
      await volumeAt(0.5),
      await volumeAt(1),
      await volumeAt(2),
      await volumeAt(undefined),
    ];
    expect(volumes).toEqual(volumes.toSorted((a, b) => a - b));
    expect(new Set(volumes).size).toBe(5);
    expect(volumes[4]).toBeCloseTo(8, 9);
  });

  it('reaches the corners of an open sheet', async () => {
    expect(await total(areaOf, subdivision({ points, faces: [faces[0]], steps: 3 }))).toBeCloseTo(4, 9);
  });
});

describe('blobs', () => {
  it('are balls of their radius when alone, and one body when close', async () => {
    withinHalfAPercent(await total(volumeOf, blobs([{ radius: 2 }])), (32 * PI) / 3);
    const [{ geometry }] = await drawn(
      blobs([
        [-1.1, 0, 0],
        [1.1, 0, 0],
      ]),
    );
    expect(isWatertight(geometry)).toBe(true);
    expect(geometry.positions.some((x, at) => at % 3 === 0 && Math.abs(x) < 0.04)).toBe(true);
  });

  it('join rods without a bulge', async () => {
    const [{ geometry }] = await drawn(
      blobs([
        { at: [-5, 0, 0], to: [0, 0, 0] },
        { at: [0, 0, 0], to: [5, 0, 0] },
      ]),
    );
    for (let i = 0; i < geometry.positions.length / 3; i++) {
      const [x, y, z] = vec.read(geometry.positions, i);
      if (Math.abs(x) < 2) expect(Math.hypot(y, z)).toBeCloseTo(1, 2);
    }
  });
});

describe('swept shapes', () => {
  it('hold their volumes, whichever way their outlines run', async () => {
    const square = (half) => [
      [-half, -half],
      [-half, half],
      [half, half],
      [half, -half],
    ];
    const [{ geometry, matrix }] = await drawn(extrude(square(2), { holes: [square(1)], depth: 3 }));
    expect(volumeOf(geometry) * mat.determinant(matrix)).toBeCloseTo(36, 9);
    const cup = [
      [0, 0],
      [2, 0],
      [2, 3],
      [1, 3],
      [1, 1],
      [0, 1],
    ];
    for (const profile of [cup, cup.toReversed()]) withinHalfAPercent(await total(volumeOf, lathe(profile)), 10 * PI);
  });
});

describe('booleans', () => {
  const ball = (x) => sphere().move([x, 0, 0]);
  const lens = (5 * PI) / 12;
  const rod = cylinder({ radius: 1, height: 4 });

  it.each([
    ['union', union(ball(0), ball(1)), (8 * PI) / 3 - lens, 6 * PI],
    ['intersection', intersection(ball(0), ball(1)), lens, 2 * PI],
    ['difference', difference(ball(0), ball(1)), (4 * PI) / 3 - lens, 4 * PI],
    ['Steinmetz solid', intersection(rod, rod.rotate([1, 0, 0], PI / 2)), 16 / 3, 16],
    [
      'nest',
      difference(box({ size: 6 }), union(ball(0), group(ball(1), ball(0.99).scale(0.5)))),
      216 - (8 * PI) / 3 + lens,
      216 + 6 * PI,
    ],
  ])('a %s has its volume and area', async (_, node, volume, area) => {
    withinHalfAPercent(await total(volumeOf, node), volume);
    withinHalfAPercent(await total(areaOf, node), area);
  });

  it('work on atoms, and give a cut face the colour and the reversed normals of what cut it', async () => {
    const [kept, cut] = await drawn(
      difference(box({ size: 2e-10 }).color('red'), sphere({ radius: 1.2e-10 }).color('blue')),
    );
    expect([kept.material.color, cut.material.color]).toEqual([
      [1, 0, 0],
      [0, 0, 1],
    ]);
    expect(vec.read(cut.geometry.normals, 0)).toEqual(
      near(vec.scale(vec.read(cut.geometry.positions, 0), -1 / 1.2e-10), 2),
    );
  });

  it('warn of a part that is not closed', async () => {
    const take = await open((stage) => stage.add(difference(box(), plane())));
    expect(itemsAt(take, 0).length).toBe(2);
    expect(take.warnings[0].message).toMatch(/part 2 is not a closed solid/);
  });
});
