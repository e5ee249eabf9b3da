import fc from 'fast-check';
import { Triangle, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import * as K from '../../src/index.ts';
import { Nearest } from '../../src/morph/field/nearest.ts';
import { morph } from '../../src/morph/index.ts';
import { assign } from '../../src/morph/matching/assignment.ts';
import { explained } from '../../src/morph/words.ts';
import { failureOf } from '../support/failure.ts';
import { between, shown } from './support.ts';

const at = (name, x, y = 0) => K.box({ size: 0.2 }).move([x, y, 0]).named(name);
const routes = async (from, to, options = {}) =>
  explained((await between(K.group(from), K.group(to), options)).explain())
    .map((it) => it.replace(/, method.*/, ''))
    .sort();

describe('parts correspond', () => {
  it('by pairs, then by name, then by position within their own bounds', async () => {
    const [from, to] = [
      [at('a', 0), at('b', 1), at('c', 2), at('d', 3)],
      [at('y', 130), at('a', 120), at('x', 110), at('z', 100)],
    ];
    expect(await routes(from, to, { pairs: { d: 'z' } })).toEqual([
      'a -> a: by name',
      'b -> x: by position',
      'c -> y: by position',
      'd -> z: as paired',
    ]);
  });

  it('by hierarchy before position', async () => {
    const from = [
      K.group(at('p', 0), at('q', 1), at('r', 2)).named('three'),
      K.group(at('s', 3), at('t', 4)).named('two'),
    ];
    const to = [
      K.group(at('u', 0), at('v', 1)).named('two'),
      K.group(at('w', 2), at('x', 3), at('y', 4)).named('many'),
    ];
    expect(await routes(from, to)).toEqual(
      expect.arrayContaining(['two/s -> two/u: by hierarchy', 'three/p -> many/w: by position']),
    );
  });

  it('with spare parts that split, merge or grow', async () => {
    const [few, more] = [
      [at('a', 0), at('b', 3)],
      [at('x', 0), at('y', 2.5), at('z', 3)],
    ];
    expect(await routes(few, more)).toContain('b -> y: splits');
    expect(await routes(more, few)).toContain('y -> b: merges');
    expect(await routes(few, more, { spare: 'grow' })).toContain('(nothing) -> y: grows');
  });

  it('but a floor only with a floor', async () => {
    const floored = [K.plane({ size: 50 }).named('floor'), at('a', 0)];
    expect(await routes(floored, [at('x', 0), at('y', 1)])).toContain('floor -> (nothing): shrinks');
  });

  it('each in its own time', async () => {
    const rising = await between(K.group(at('a', 0), at('b', 1)), K.group(at('a', 0, 1), at('b', 1, 1)), {
      timing: { b: [0.5, 1] },
    });
    expect([0.4, 0.75].map((t) => rising.items(t).map(({ matrix }) => matrix[13]))).toEqual([
      [0.4, 0],
      [0.75, 0.5],
    ]);
  });

  it('once, though they move and cross', async () => {
    const ball = (x) => K.sphere({ steps: [8, 4] }).move((t) => [x * (1 - 2 * t), 0, 0]);
    const moving = await between(
      K.group(ball(-3), ball(3)),
      K.group(K.box().move([-3, 0, 0]), K.box().move([3, 0, 0])),
    );
    const [late, early] = [moving.items(0.9), moving.items(0.1)];
    expect(late[0].geometry.indices).toBe(early[0].geometry.indices);
    expect(late[0].matrix[12]).toBeCloseTo(0.1 * 2.4 - 0.9 * 3, 9);
  });
});

describe('bad input', () => {
  it.each([
    [() => morph(K.group(), K.box(), 0), /the source is empty/, /Give each side a shape/],
    [
      () => morph(at('wing', 0), at('arm', 0), 0, { pairs: { wnig: 'arm' } }),
      /pairs names "wnig", and the source/,
      /"wing"/,
    ],
    [
      () => morph(K.sphere(), K.torus(), 0, { method: 'star' }),
      /"star" cannot.*the target has a handle/,
      /Use "field"/,
    ],
    [() => morph(K.box(), K.sphere(), 0, { method: 'patches' }), /the source is not a quadric/, /Use "star"/],
    [() => morph(K.box(), K.box(), 0, { metod: 'star' }), /metod/, /"method"/],
  ])(
    'says why, and what would work (%#)',
    async (make, message, remedy) => {
      const error = await failureOf(async () => (await shown(make)).items(0));
      expect([error.message, error.remedy]).toEqual([expect.stringMatching(message), expect.stringMatching(remedy)]);
    },
    30_000,
  );

  const points = [
    [1, 0, 0],
    [0, 1, 0],
    [-1, 0, 0],
    [0, -1, 0],
    [0, 0, 1],
    [0, 0, -1],
  ];
  const faces = [0, 1, 2, 3].flatMap((i) => [
    [i, (i + 1) % 4, 4],
    [(i + 1) % 4, i, 5],
  ]);
  it.each([
    ['is open', { points, faces: faces.slice(1) }],
    ['intersects itself', { points: points.with(0, [-1.5, 0.3, 0.8]), faces }],
  ])('a mesh that %s goes by distance fields, with a note', async (flaw, shape) => {
    // Beside a large part, it is sampled coarsely, which is quick.
    const pair = (node) => K.group(node.named('it'), K.box().move([20, 0, 0]));
    const coping = await between(pair(K.polyhedron(shape)), pair(K.box()));
    expect(coping.triangles(0.5).every(Number.isFinite)).toBe(true);
    expect(coping.take.warnings.map(({ message }) => message)).toEqual([expect.stringContaining(`("it") ${flaw}`)]);
  });
});

describe('solvers', () => {
  it('the assignment is the cheapest of all', () => {
    const least = (costs, row, free) =>
      row === costs.length
        ? 0
        : Math.min(
            ...free.map(
              (j) =>
                costs[row][j] +
                least(
                  costs,
                  row + 1,
                  free.filter((it) => it !== j),
                ),
            ),
          );
    const matrices = fc.array(fc.array(fc.nat(20), { minLength: 5, maxLength: 5 }), { minLength: 1, maxLength: 5 });
    const property = fc.property(matrices, (costs) => {
      const chosen = assign(costs.length, 5, (i, j) => costs[i][j]);
      expect(new Set(chosen).size).toBe(costs.length);
      expect(chosen.reduce((sum, j, i) => sum + costs[i][j], 0)).toBe(least(costs, 0, [0, 1, 2, 3, 4]));
    });
    fc.assert(property, { seed: 1 });
  });

  it("the distance to a triangle is three.js's", () => {
    const property = fc.property(
      fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 12, maxLength: 12 }),
      (numbers) => {
        const [a, b, c, point] = [0, 3, 6, 9].map((first) => new Vector3().fromArray(numbers, first));
        const triangle = new Triangle(a, b, c);
        fc.pre(triangle.getArea() > 0);
        const found = new Nearest(numbers, Uint32Array.of(0, 1, 2)).to(0, point.x, point.y, point.z);
        expect(found).toBeCloseTo(triangle.closestPointToPoint(point, new Vector3()).distanceToSquared(point), 6);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});
