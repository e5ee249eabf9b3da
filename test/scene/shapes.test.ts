import fc from 'fast-check';
import {
  arrow,
  axisAngle,
  box,
  cone,
  curve,
  cylinder,
  exposures,
  group,
  instances,
  line,
  mesh,
  plane,
  points,
  polyhedron,
  rgb,
  sphere,
  surface,
  torus,
  trail,
  tube,
  variable,
} from 'kinora';
import { describe, expect, it } from 'vitest';
import { meshOfSolid } from '../../src/geometry/solid.ts';
import * as vec from '../../src/math/vec3.ts';
import { areaOf, isWatertight, volumeOf } from '../geometry/support.ts';
import { drawn, itemsAt, near, open, sampled } from './support.ts';

const { PI, sin, cos } = Math;

const meshOf = async (node) => {
  const [{ geometry }] = await drawn(node);
  return geometry.kind === 'solid' ? meshOfSolid(geometry, 300) : geometry;
};

describe('closed shapes', () => {
  const ring = (s) => [2 * cos(s), 2 * sin(s), 0];
  it.each([
    ['sphere', sphere(), (4 * PI) / 3],
    ['cylinder', cylinder(), PI],
    ['cone', cone(), PI / 3],
    ['torus', torus({ tube: 0.5 }), 2 * PI ** 2 * 0.25],
    ['box', box(), 1],
    ['closed tube', tube(ring, { range: [0, 2 * PI], closed: true, radius: 0.5, steps: [200, 64] }), PI ** 2],
    ['open tube', tube(ring, { range: [0, PI], radius: 0.5, steps: [200, 64] }), PI ** 2 / 2],
    [
      'surface',
      surface((u, v) => [sin(u) * cos(v), sin(u) * sin(v), cos(u)], { u: [0, PI], v: [0, 2 * PI], steps: 100 }),
      (4 * PI) / 3,
    ],
  ])('a %s has no cracks, faces outward and holds its volume', async (_, node, volume) => {
    const shape = await meshOf(node);
    expect(isWatertight(shape)).toBe(true);
    expect(volumeOf(shape) / volume).toBeCloseTo(1, 2);
  });

  it('have exact bounds, however they are turned', async () => {
    const part = fc.double({ min: 0.1, max: 3, noNaN: true });
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(sphere, cylinder, cone, torus),
        fc.tuple(part, part, part),
        part,
        async (shape, axis, angle) => {
          const node = shape().scale(axis).rotate(axis, angle);
          const [{ geometry, matrix }] = await drawn(node);
          const { positions } = meshOfSolid(geometry, 1e4);
          expect((await sampled(node)).bounds).toEqual(
            near((await sampled(points(positions).transform(matrix))).bounds, 2),
          );
        },
      ),
      { seed: 2, numRuns: 12 },
    );
  });

  it('reach between two points', async () => {
    const ends = { from: [1, 1, 1], to: [5, 1, 1] };
    expect(await sampled(cylinder({ ...ends, radius: 0.5 }))).toMatchObject({
      position: [3, 1, 1],
      bounds: near([
        [1, 0.5, 0.5],
        [5, 1.5, 1.5],
      ]),
    });
    const [{ matrix }] = await drawn(cone(ends));
    expect([matrix[4] / 2 + matrix[12], matrix[13]]).toEqual(near([5, 1]));
    const [min, max] = (await sampled(arrow(ends))).bounds;
    expect([min[0], max[0]]).toEqual(near([1, 5]));
  });

  it('stand and lie by the up of the film', async () => {
    expect((await sampled(plane({ size: [4, 2] }), 0, { up: 'z' })).bounds).toEqual([
      [-2, -1, 0],
      [2, 1, 0],
    ]);
    expect((await sampled(cylinder({ height: 4 }), 0, { up: 'z' })).bounds).toEqual([
      [-0.5, -0.5, -2],
      [0.5, 0.5, 2],
    ]);
  });
});

describe('surfaces and curves', () => {
  it('are smooth across a seam and at a pole', async () => {
    const ball = await meshOf(
      surface((u, v) => [sin(u) * cos(v), sin(u) * sin(v), cos(u)], { u: [0, PI], v: [0, 2 * PI], steps: 24 }),
    );
    for (let i = 0; i < ball.positions.length / 3; i++) {
      expect(vec.dot(vec.read(ball.normals, i), vec.read(ball.positions, i))).toBeGreaterThan(0.998);
    }
  });

  it('leave a hole at NaN, with one warning', async () => {
    const take = await open((stage) =>
      stage.add(surface((x, z, t) => [x, t + Math.sqrt(x), z], { u: [-1, 1], steps: 10 }).named('root')),
    );
    const { geometry } = [0, 1, 2].map((t) => itemsAt(take, t)[0])[2];
    expect(geometry.indices.length / 3).toBe(100);
    expect(geometry.normals.every(Number.isFinite)).toBe(true);
    expect(take.warnings).toMatchObject([
      { message: expect.stringMatching(/"root".*NaN/), location: { file: expect.stringMatching(/shapes.test.ts/) } },
    ]);
  });

  it('are divided more finely the larger they are on screen', async () => {
    const countsAt = async (distance) => {
      const take = await open((stage) => {
        stage.camera({ at: [0, 0, distance] });
        stage.add(
          surface((u, v) => [u, v, sin(30 * u) / 5]),
          curve((s) => [s, sin(90 * s), 0]),
          tube((s) => [s, sin(40 * s), 0]),
        );
      });
      return itemsAt(take, 0).map(({ geometry }) => geometry.positions.length);
    };
    const [far, close] = [await countsAt(100), await countsAt(2)];
    for (const [i, count] of close.entries()) expect(count).toBeGreaterThan(1.9 * far[i]);
  });

  it('cover a concave face exactly, with its own colour and no diagonals', async () => {
    const corners = [
      [0, 0, 0],
      [2, 0, 0],
      [2, 2, 0],
      [1, 0.5, 0],
      [0, 2, 0],
      [0, 0, 1],
    ];
    const shape = await meshOf(
      polyhedron({
        points: corners,
        faces: [
          [0, 1, 2, 3, 4],
          [0, 5, 1],
        ],
        faceColor: ['red', 'blue'],
      }),
    );
    expect(areaOf(shape)).toBeCloseTo(2.5 + 1, 12);
    expect([...shape.faceColors]).toEqual([1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1]);
    expect(shape.edges.length / 2).toBe(7);
    expect([...(await meshOf(mesh({ points: corners, faces: [[0, 1, 2]] }))).normals.subarray(0, 3)]).toEqual([
      0, 0, 1,
    ]);
  });

  it('trail a point closely, from when they are added', async () => {
    const take = await open((stage) => stage.at(1).add(trail((t) => [cos(40 * t), sin(40 * t), t])));
    const { positions } = itemsAt(take, 1.51)[0].geometry;
    expect([positions[2], positions.at(-1)]).toEqual([1, 1.51]);
    for (let i = 1; i < positions.length / 3; i++) {
      expect(
        Math.hypot(...vec.mix(vec.read(positions, i - 1), vec.read(positions, i), 0.5).slice(0, 2)),
      ).toBeGreaterThan(0.999);
    }
  });

  it('trail the last seconds alike in any order, and read only new times as the film goes on', async () => {
    const read = [];
    const build = (stage) => [
      stage.camera({ at: [0, 0, 9] }),
      stage.add(trail((t) => [t, 0 * read.push(t), 0], { lasts: 0.5 })),
    ];
    const [inOrder, alone] = [await open(build), await open(build)];
    inOrder.at(2);
    read.length = 0;
    const { geometry } = itemsAt(inOrder, 2.04)[0];
    expect(Math.min(...read)).toBeGreaterThanOrEqual(2);
    expect([geometry.positions[0], geometry.opacities[0]]).toEqual(near([1.54, 0], 6));
    expect(itemsAt(alone, 2.04)[0].geometry).toEqual(geometry);
  });

  it('join points that move by themselves', async () => {
    const take = await open((stage) => stage.add(line([[0, 0, 0], stage.add(sphere().move((t) => [t, 1, 0]))])));
    expect([...itemsAt(take, 2)[1].geometry.positions]).toEqual([0, 0, 0, 2, 1, 0]);
  });
});

describe('functions of each element', () => {
  const callsOver3Frames = async (make) => {
    let calls = 0;
    const take = await open((stage) => {
      stage.camera({ at: [0, 0, 5] });
      const f = make((i) => [i, calls++, 0], variable(0));
      stage.add(instances(sphere(), { count: 1, position: f }));
    });
    for (const t of [0, 1, 2]) take.at(t);
    return calls;
  };

  it.each([
    ['no further parameter', 1, (f) => (i) => f(i)],
    [
      'a default for the element alone',
      1,
      (f) =>
        (i = Math.max(0, 1)) =>
          f(i),
    ],
    ['the time', 3, (f) => (i, _t) => f(i)],
    [
      'a default parameter',
      3,
      (f) =>
        (i, _t = 0) =>
          f(i),
    ],
    [
      'a rest parameter',
      3,
      (f) =>
        (...all) =>
          f(all[0]),
    ],
    ['a signal', 3, (f, x) => (i) => f(i + x.at(0))],
  ])('with %s: evaluated %i times in three frames', async (_, calls, make) => {
    expect(await callsOver3Frames(make)).toBe(calls);
  });

  it('keep the identity of geometry for as long as it does not change', async () => {
    const take = await open((stage) => {
      const height = variable(0);
      stage.camera({ at: [0, 0, 9] });
      stage.add(
        surface((u, v, t) => [u, height.at(t) * u, v], { color: ([, y]) => rgb(y, 0, 0) }),
        tube((s, t) => [s, height.at(t), 0]),
        line((t) => [
          [0, 0, 0],
          [1, height.at(t), 0],
        ]),
        torus({ tube: height.map((h) => 0.2 + h / 10) }),
        polyhedron({
          points: (t) => [
            [0, 0, 0],
            [1, 0, 0],
            [0, 1 + height.at(t), 0],
          ],
          faces: [[0, 1, 2]],
        }),
      );
      stage.play(height.to(1));
    });
    const [early, late, later] = [0.5, 1, 2].map((t) => itemsAt(take, t).map((item) => item.geometry));
    for (const [i, geometry] of late.entries()) {
      expect(early[i]).not.toBe(geometry);
      expect(later[i]).toBe(geometry);
    }
  });
});

describe('node methods', () => {
  it('transform in the order written', async () => {
    expect(
      (
        await sampled(
          sphere()
            .move([1, 0, 0])
            .rotate([0, 0, 1], PI / 2)
            .scale(2),
        )
      ).position,
    ).toEqual(near([0, 2, 0]));
    expect(
      await sampled(
        sphere()
          .scale([1, 2, 3])
          .rotate(axisAngle([0, 0, 1], PI / 2))
          .move([1, 0, 0]),
      ),
    ).toMatchObject({
      position: [1, 0, 0],
      rotation: near([0, 0, Math.SQRT1_2, Math.SQRT1_2]),
      scale: near([1, 2, 3]),
    });
  });

  it('inherit, replace and multiply as the design says, and leave the node unchanged', async () => {
    const plain = sphere();
    const own = plain
      .color('red')
      .color('lime')
      .material({ metalness: 1 })
      .material({ roughness: 0.1 })
      .opacity(0.5)
      .shadows(true);
    const all = group(plain, own, group(plain.visible(true)).visible(false))
      .color('blue')
      .material({ unlit: true })
      .opacity(0.5)
      .shadows(false);
    expect((await drawn(all)).map((item) => item.material)).toMatchObject([
      { color: [0, 0, 1], unlit: true, opacity: 0.5, shadows: false },
      { color: [0, 1, 0], unlit: false, metalness: 0, roughness: 0.1, opacity: 0.25, shadows: true },
    ]);
  });

  it('make lines contrast with the background', async () => {
    const inkOn = async (background) =>
      (
        await drawn(
          line([
            [0, 0, 0],
            [1, 0, 0],
          ]),
          0,
          { background },
        )
      )[0].material.color[1];
    expect(await inkOn('white')).toBeLessThan(0.05);
    expect(await inkOn('navy')).toBeGreaterThan(0.8);
  });

  it('blink', async () => {
    const take = await open((stage) => stage.add(sphere().blink(0.2)));
    expect([0, 2, 3, 5, 6, 9].map((frame) => itemsAt(take, frame / 30).length)).toEqual([1, 1, 0, 0, 1, 0]);
  });

  it('pin a node inside the margin of the screen, whatever its parent does', async () => {
    const take = await open((stage) => stage.add(group(box({ size: 2 }).pin('top-left').move([1, 0, 0])).scale(9)), {
      size: [1000, 500],
    });
    const { views, overlay } = take.at(0);
    expect(views[0].items).toEqual([]);
    expect([overlay[0].matrix[0], ...overlay[0].matrix.slice(12, 14)]).toEqual([
      100,
      -500 + 20 + 50 + 50,
      250 - 20 - 50,
    ]);
  });
});

it('copies of copies of a group are placed as the nodes would be', async () => {
  const pair = group(box().move([0, 1, 0]), sphere({ radius: 0.25 }));
  const row = instances(pair, {
    position: [
      [0, 0, 0],
      [3, 0, 0],
    ],
  });
  const all = instances(row, { count: 2, rotation: (i) => axisAngle([0, 0, 1], (i * PI) / 2), scale: 2 });
  expect((await drawn(all)).map((item) => item.instances.count)).toEqual([4, 4]);
  expect((await sampled(all)).bounds).toEqual(
    near([
      [-3, -1, -1],
      [7, 7, 1],
    ]),
  );
});

it('a multiple exposure shows a node or a handle as it was', async () => {
  const ball = sphere().move((t) => [t, 0, 0]);
  const places = (items) => items.map((item) => [item.matrix[12], item.material.opacity]).sort();
  const options = { every: 0.5, opacity: 0.25 };
  const take = await open((stage) => stage.add(exposures(stage.add(ball), options)));
  const expected = [
    [0, 0.25],
    [0.5, 0.25],
    [1, 0.25],
    [1.5, 1],
  ];
  expect(places(await drawn(exposures(ball, options), 1.5))).toEqual(expected);
  expect(places(itemsAt(take, 1.5))).toEqual(expected);
});
