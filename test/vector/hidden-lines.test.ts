import {
  box,
  cone,
  curve,
  cylinder,
  group,
  instances,
  line,
  mesh,
  plane,
  points,
  polyhedron,
  random,
  shadowPlane,
  sphere,
  surface,
  torus,
  tube,
} from 'kinora';
import { describe, expect, it } from 'vitest';
import { UNIT_CUBE } from '../../src/geometry/flats.ts';
import { meshOfSolid } from '../../src/geometry/solid.ts';
import { solidityOf } from '../../src/render/vector/hidden/solidity.ts';
import { Projection } from '../../src/scene/projection.ts';
import { distanceTo, frameOf, lengthOf, lineSvg, linesOf, segmentsOf, strokesIn } from './support.ts';

const { sin, cos, PI, hypot, sqrt } = Math;
const CAMERA = { at: [3, 2.2, 4.1], lookAt: [0, 0, 0], fov: 40 };
/** A hundred pixels to the unit, with the origin at 400, 300. */
const FRONT = { at: [0, 0, 10], lookAt: [0, 0, 0], height: 6 };
const draw = async (camera, ...nodes) => linesOf(await frameOf(camera, nodes));
const counts = ({ visible, hidden }) => [segmentsOf(visible).length, segmentsOf(hidden).length];
const isClosed = (path) => String(path[0]) === String(path.at(-1));

const CORNERS = Array.from({ length: 8 }, (_, i) => [i & 1, (i >> 1) & 1, i >> 2].map((x) => x - 0.5));
const SQUARES = [
  [0, 2, 3, 1],
  [4, 5, 7, 6],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 4, 6, 2],
  [1, 3, 7, 5],
];
const TRIANGLES = SQUARES.flatMap(([a, b, c, d]) => [
  [a, b, c],
  [a, c, d],
]);

describe('a cube in general position has nine visible edges and three hidden', () => {
  const soup = TRIANGLES.flat().map((i) => CORNERS[i]);
  it.each([
    ['as a box', box()],
    ['mirrored', box().scale([-1, 1, 1])],
    ['of triangles', polyhedron({ points: CORNERS, faces: TRIANGLES })],
    ['of loose triangles', polyhedron({ points: soup, faces: TRIANGLES.map((_, i) => [3 * i, 3 * i + 1, 3 * i + 2]) })],
    [
      'wound at random',
      polyhedron({ points: CORNERS, faces: TRIANGLES.map((face, i) => (i % 3 ? face : face.toReversed())) }),
    ],
    [
      'with each face twice',
      polyhedron({ points: CORNERS, faces: [...TRIANGLES, ...TRIANGLES.map((face) => face.toReversed())] }),
    ],
    ['with averaged normals', mesh({ points: CORNERS, faces: SQUARES })],
    ['with its edges asked for', box().edges()],
    ['twice in one place', group(box(), box())],
  ])('%s', async (_, cube) => {
    expect(counts(await draw(CAMERA, cube))).toEqual([9, 3]);
  });

  it.each([1e-10, 1e11])('%d metres wide', async (k) => {
    const camera = { ...CAMERA, at: CAMERA.at.map((x) => (x + 50) * k), lookAt: [50 * k, 50 * k, 50 * k] };
    expect(counts(await draw(camera, box({ size: k }).move(camera.lookAt)))).toEqual([9, 3]);
  });

  it('which a pen draws in at most three strokes', async () => {
    expect((await draw(CAMERA, box())).visible.length).toBeLessThanOrEqual(3);
  });
});

it.each(Array.from({ length: 36 }, (_, i) => 10 * i + 3))(
  'a bar stops where it enters a box, from %d°',
  async (angle) => {
    const turn = (angle * PI) / 180;
    const at = [7 * cos(turn), 3 * sin(3 * turn), 7 * sin(turn)];
    const frame = await frameOf({ at, lookAt: [0, 0, 0], fov: 35 }, [box({ size: 1.5 }), box({ size: [4, 0.1, 0.1] })]);
    const drawn = segmentsOf((await linesOf(frame)).visible);
    const project = (point) => new Projection(frame.views[0].camera, frame.size).project(point);
    // The bar's edge that is nearest the eye, at the end whose face of the box is in sight.
    const [side, y, z] = at.map((value, i) => Math.sign(value) * (i === 0 ? 1 : 0.05));
    const along = (x) => project([side * x, y, z]);
    expect(distanceTo(drawn, along(1.9))).toBeLessThan(0.01);
    if (Math.abs(at[0]) > 0.75) {
      expect(Math.min(...drawn.flat().map(([px, py]) => hypot(px - along(0.75)[0], py - along(0.75)[1])))).toBeLessThan(
        0.01,
      );
      expect(distanceTo(drawn, project([side * 0.75, 0, z]))).toBeLessThan(0.01);
    }
    for (const x of [0.6, 0.3, 0, -0.3]) expect(distanceTo(drawn, along(x))).toBeGreaterThan(0.01);
  },
);

describe('curved shapes', () => {
  it("draws a sphere as one circle, of the tangent cone's radius", async () => {
    const { visible, hidden } = await draw({ at: [3, 0, 4], lookAt: [0, 0, 0], fov: 40 }, sphere({ radius: 1 }));
    const radius = 300 / Math.tan((20 * PI) / 180) / sqrt(24);
    expect([visible.length, hidden.length, isClosed(visible[0])]).toEqual([1, 0, true]);
    for (const [x, y] of visible[0]) expect(Math.abs(hypot(x - 400, y - 300) - radius)).toBeLessThan(0.2);
    expect(lengthOf(visible) / (2 * PI * radius)).toBeCloseTo(1, 2.5);
  });

  it.each([10, 25, 40, 55, 70, 89])('draws a torus in a few whole strokes, from %d° above', async (angle) => {
    const at = [0.3, 6 * sin((angle * PI) / 180), 6 * cos((angle * PI) / 180)];
    const { visible } = await draw({ at, lookAt: [0, 0, 0], fov: 30 }, torus());
    expect(visible.length).toBeLessThanOrEqual(3);
    for (const path of visible) expect(lengthOf([path])).toBeGreaterThan(40);
  });

  it('draws a knot with no specks', async () => {
    const trefoil = (s) => [(2 + cos(1.5 * s)) * cos(s), (2 + cos(1.5 * s)) * sin(s), sin(1.5 * s)];
    const knot = tube(trefoil, { range: [0, 4 * PI], closed: true, radius: 0.4, steps: [300, 24] });
    const { visible } = await draw({ at: [0, 1, 12], lookAt: [0, 0, 0], fov: 40 }, knot);
    // Seen from the front, each side of the tube is broken at the three crossings.
    expect(visible).toHaveLength(6);
  });

  it.each([
    ['cylinder', cylinder()],
    ['cone', cone()],
  ])('leaves no loose end on a %s', async (_, shape) => {
    for (const tilt of [0.2, 0.7, 2.6]) {
      const { visible } = await draw(CAMERA, shape.rotate([1, 0, 0.4], tilt));
      const segments = segmentsOf(visible);
      for (const end of visible.filter((path) => !isClosed(path)).flatMap((path) => [path[0], path.at(-1)])) {
        const others = segments.filter((segment) => !segment.includes(end));
        expect(distanceTo(others, end)).toBeLessThan(0.5);
      }
    }
  });

  it('draws no seam on a surface that closes', async () => {
    const ball = surface((u, v) => [sin(v) * cos(u), cos(v), sin(v) * sin(u)], { u: [0, 2 * PI], v: [0, PI] });
    const { visible, hidden } = await draw(CAMERA, ball);
    expect([visible.length, hidden.length]).toEqual([1, 0]);
  });

  it('keeps a curve whole where it lies on a sphere', async () => {
    const equator = curve((s) => [2 * cos(s), 0, 2 * sin(s)], { range: [0, PI] }).rotate([1, 0, 0], 0.3);
    const { visible, hidden } = await draw(FRONT, sphere({ radius: 2 }), equator);
    expect([visible.length, hidden.length]).toEqual([2, 0]);
  });
});

describe('cuts', () => {
  it('are where two spheres meet', async () => {
    const balls = [-1, 1].map((x) => sphere({ radius: 1.25 }).move([0.75 * x, 0, 0]));
    const drawn = segmentsOf((await draw(FRONT, ...balls)).visible);
    for (let y = 201; y < 400; y += 3) expect(distanceTo(drawn, [400, y])).toBeLessThan(0.2);
  });

  it('are found along the edges of a mesh', async () => {
    const drawn = segmentsOf(
      (await draw({ ...FRONT, at: [0, 6, 8] }, sphere({ radius: 1 }), plane({ size: 4 }))).visible,
    );
    for (let s = 0.1; s < 3.1; s += 0.1)
      expect(distanceTo(drawn, [400 + 100 * cos(s), 300 + 60 * sin(s)])).toBeLessThan(0.2);
  });

  it.each([20, 90])('are found within one surface of %d steps', async (steps) => {
    // A nodal cubic, drawn out along Y, crosses itself on the Y axis.
    const sheet = surface((s, y) => [s * s * s - s, y, s * s - 1], {
      u: [-1.4, 1.4],
      v: [-1, 1],
      steps: [steps, steps],
    });
    const drawn = segmentsOf((await draw(FRONT, sheet)).visible);
    for (let y = 201; y < 400; y += 7) expect(distanceTo(drawn, [400, y])).toBeLessThan(0.1);
  });

  it('are not invented between tangent surfaces', async () => {
    const rod = cylinder({ radius: 1, height: 2 });
    const { visible } = await draw(FRONT, rod, rod.rotate([0, 1, 0], 0.1).move([0, 0.5, 0]));
    const upright = segmentsOf(visible).filter(([a, b]) => Math.abs(a[1] - b[1]) > 1);
    for (const [x] of upright.flat()) expect(Math.abs(x - 400)).toBeCloseTo(100, 0);
    expect(upright.length).toBeGreaterThan(1);
  });
});

describe('faces that touch', () => {
  it('share their edges, which are drawn once', async () => {
    const { visible, hidden } = await draw(FRONT, box().move([-0.5, 0, 0]), box().move([0.5, 0, 0]));
    expect([lengthOf(visible), lengthOf(hidden)]).toEqual([700, 0]);
  });

  it('hide nothing that lies in them, unless they are of a higher layer', async () => {
    const wall = box({ size: [2, 2, 1] }).move([0, 0, -0.5]);
    const mark = line([
      [-2, 0.3, 0],
      [2, 0.3, 0],
    ]);
    expect(lengthOf((await draw(FRONT, wall, mark)).visible)).toBeCloseTo(1200, 2);
    expect(lengthOf((await draw(FRONT, wall.layer(1), mark)).visible)).toBeCloseTo(1000, 2);
  });
});

describe('what a Frame can say', () => {
  const behind = line([
    [-2, 0.2, -2],
    [2, 0.2, -2],
  ]);

  it('hides nothing that is on top', async () => {
    expect(lengthOf((await draw(FRONT, box(), behind)).visible)).toBeCloseTo(700, 2);
    expect(lengthOf((await draw(FRONT, box(), behind.onTop())).visible)).toBeCloseTo(800, 2);
  });

  it('dims what is behind something translucent', async () => {
    const svg = await lineSvg(await frameOf(FRONT, [box().opacity(0.25), behind]));
    expect(svg).toMatch(/stroke-opacity="0.75" d="M[34]50 280L[34]50 280"/);
  });

  it('hides points, and draws each instance', async () => {
    const cubes = instances(box(), { count: 3, position: (i) => [2 * i - 2, 0, 0] });
    const frame = await frameOf(FRONT, [
      cubes,
      points([
        [0, 0, -1],
        [1, 0, -1],
        [2, 0, 1],
      ]),
      shadowPlane(),
    ]);
    expect(lengthOf((await linesOf(frame)).visible)).toBeCloseTo(1200, 2);
    expect([...(await lineSvg(frame)).matchAll(/<circle cx="(\d+)"/g)].map(([, x]) => x)).toEqual(['500', '600']);
  });

  it('draws the room that the camera is in, and nothing outside it', async () => {
    const camera = { at: [0, 0, 0], lookAt: [0, 0, -1], fov: 90 };
    const { visible } = await draw(camera, box({ size: [2, 2, 8] }), sphere().move([0, 0, -9]));
    expect(lengthOf(visible)).toBeCloseTo(4 * 150 + 4 * 225 * Math.SQRT2, 1);
  });

  it('draws nothing of shapes with no size, and a flattened box as a square', async () => {
    const nothing = [box().scale(0), sphere({ radius: 0 })];
    expect(counts(await draw(CAMERA, ...nothing, box({ size: [1, 0, 1] })))).toEqual([4, 0]);
  });
});

it('sees the same lines in a crowd, whether or not it looks for the hidden ones', async () => {
  const next = random(4);
  const places = Array.from({ length: 240 }, () => [0, 1, 2].map(() => 1.6 * next() - 0.8));
  const crowd = (shape, from) => instances(shape, { count: 120, position: (i) => places[from + i] });
  const frame = await frameOf(CAMERA, [
    crowd(sphere({ radius: 0.25, steps: [16, 8] }), 0),
    crowd(box({ size: 0.4 }), 120),
  ]);
  const [removed, dashed] = [strokesIn(await lineSvg(frame)), await linesOf(frame)];
  expect(lengthOf(removed.visible) / lengthOf(dashed.visible)).toBeCloseTo(1, 3);
});

it('tells convex, solid and general meshes apart', () => {
  const solid = (shape, tube) => meshOfSolid({ kind: 'solid', shape, tube }, 50);
  const open = { ...UNIT_CUBE, closed: false, indices: UNIT_CUBE.indices.slice(6) };
  const meshes = [UNIT_CUBE, solid('sphere'), solid('cone'), solid('torus', 0.3), open];
  expect(meshes.map(solidityOf)).toEqual(['convex', 'convex', 'convex', 'solid', 'general']);
});

it('orders paths so that a pen travels little between them', async () => {
  const place = (i) => [((i * 37) % 100) % 10, Math.floor(((i * 37) % 100) / 10), 0].map((x) => x / 2 - 2.25);
  const { visible } = await draw(FRONT, instances(box({ size: 0.2 }), { count: 100, position: place }));
  const travel = lengthOf(visible.slice(1).map((path, i) => [visible[i].at(-1), path[0]]));
  expect(visible).toHaveLength(100);
  // No tour of a grid with 50 pixels between its places is shorter than 99 × 50.
  expect(travel).toBeLessThan(1.3 * 99 * 50);
});
