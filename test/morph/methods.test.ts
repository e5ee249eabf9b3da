import { describe, expect, it } from 'vitest';
import { model } from '../../src/formats/index.ts';
import * as K from '../../src/index.ts';
import { blended, morph } from '../../src/morph/index.ts';
import { near, open } from '../scene/support.ts';
import { folderWith } from '../support/folder.ts';
import { differenceOf, isClosed, trianglesOf, volumeOf } from './measures.ts';
import { between, expectSound, QUADRICS, shown } from './support.ts';

const pointsOf = (triangles) =>
  Array.from({ length: triangles.length / 3 }, (_, i) => [...triangles.subarray(3 * i, 3 * i + 3)]);
const nearestTo = (triangles, goal) =>
  pointsOf(triangles).reduce(
    (least, point) => Math.min(least, Math.hypot(...point.map((x, k) => x - goal[k]))),
    Infinity,
  );
const bracket = () =>
  K.extrude(
    [
      [-1, -1],
      [1, -1],
      [1, -0.6],
      [-0.6, -0.6],
      [-0.6, 0.6],
      [1, 0.6],
      [1, 1],
      [-1, 1],
    ],
    { depth: 0.5 },
  );

describe('each method', () => {
  it.each([
    ['vertices', () => K.box().color('black'), () => K.box({ size: [2, 1, 0.5] }).rotate([0, 1, 0], 2)],
    ['patches', () => K.cylinder({ height: 2 }), () => K.cone({ radius: 1 }).color('gold')],
    ['star', () => K.box({ size: 1.6 }), () => K.sphere().material({ metalness: 1 })],
    ['sphere', bracket, () => K.box({ size: 1.5 })],
    ['field', () => K.sphere(), () => K.torus().color('gold')],
    [
      'blobs',
      () => K.blobs([[0, 0, 0]]),
      () =>
        K.blobs([
          { at: [-1, 0, 0], radius: 0.7, color: 'red' },
          { at: [1, 0, 0], radius: 0.7 },
        ]),
    ],
    [
      'csg',
      () => K.difference(K.box({ size: 2 }), K.box({ size: [1, 3, 1] })),
      () => K.difference(K.box({ size: 1.5 }), K.box({ size: [0.5, 3, 0.5] }).move([0.3, 0, 0])),
    ],
  ])(
    '%s is chosen where it is best, has no pop, and keeps a solid closed',
    async (method, from, to) => {
      const made = await expectSound(from, to, { steps: [0.6] });
      expect(made.explain().map((line) => line.method)).toEqual([method]);
      expect(volumeOf(made.triangles(0.5))).toBeGreaterThan(0);
    },
    60_000,
  );

  it('leaves a shape that is morphed to itself where it is', async () => {
    for (const make of [K.torus, bracket, () => K.group(K.box(), K.cone().move([2, 0, 0]))]) {
      const same = await between(make(), make());
      expect(same.triangles(0.4)).toEqual(same.triangles(0));
    }
  });

  it('takes a cube to a sphere along rays, so that half way each radius is the mean', async () => {
    const half = (await between(K.box({ size: 2 }), K.sphere())).triangles(0.5);
    const errors = pointsOf(half).map((point) => {
      const radius = Math.hypot(...point);
      return Math.abs(radius - (1 + radius / Math.max(...point.map(Math.abs))) / 2);
    });
    expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(1e-3);
  });

  it('turns a transform rather than shrinking through it', async () => {
    const turning = await between(K.box({ size: [2, 1, 1] }), K.box({ size: [2, 1, 1] }).rotate([0, 1, 0], Math.PI));
    expect(volumeOf(turning.triangles(0.5))).toBeCloseTo(2, 9);
  });

  it('does not turn inside out on the way to a mirror image', async () => {
    const mirrored = await between(K.cone(), K.cone().scale([-1, 1, 1]));
    expect(volumeOf(mirrored.triangles(0.5))).toBeCloseTo(Math.PI / 12, 2);
  });

  it('is framed by the automatic camera as its source is, just after the start', async () => {
    const ball = () => K.blobs([[0, 0, 0]]);
    const takes = [ball(), morph(ball(), K.blobs([[1, 0, 0]]), 0.001)].map(
      (node) => () => open((stage) => stage.add(node)),
    );
    const [still, starting] = [await takes[0](), await takes[1]()].map((take) => take.at(0).views[0].camera.matrix);
    expect(starting).toEqual(near(still, 2));
  });

  it('brings landmarks together', async () => {
    const landmarks = [
      [
        [0, 1, 0],
        [1, 1, 1],
      ],
      [
        [0, -1, 0],
        [-1, -1, -1],
      ],
    ];
    const half = (await between(K.sphere({ steps: [24, 12] }), K.box({ size: 2 }), { landmarks })).triangles(0.5);
    expect(nearestTo(half, [0.5, 1, 0.5])).toBeLessThan(0.01);
    expect(isClosed(half)).toBe(true);
  }, 30_000);
});

describe('quadrics', () => {
  it('are called by their requests, and split as patches', async () => {
    const { root } = folderWith({
      'one.rib': 'Torus 1 0.3 0 360 360',
      'all.rib': Object.values(QUADRICS).slice(1).join('Translate 3 0 0\n'),
    });
    const made = await shown(async () => morph(await model('one.rib'), await model('all.rib'), 0), root);
    expect(
      made
        .explain()
        .map(({ parts, method }) => `${parts.join(' ')} ${method}`)
        .sort(),
    ).toEqual(
      ['cone', 'cylinder', 'disk', 'hyperboloid', 'paraboloid', 'torus'].map((it) =>
        expect.stringMatching(`^torus ${it} (patches|vertices)`),
      ),
    );
  });

  it('become rational patches with no error', async () => {
    const almost = (await between(K.sphere(), K.cylinder())).triangles(1e-12);
    expect(pointsOf(almost).every((point) => Math.abs(Math.hypot(...point) - 1) < 1e-9)).toBe(true);
  });
});

describe('a limb that turns', () => {
  const faces = Array.from({ length: 20 }, (_, i) => [2 * i, 2 * i + 2, 2 * i + 3, 2 * i + 1]);
  const limb = (angle) => {
    const at = (i) => (i <= 10 ? [i / 10 - 1, 0] : [(i / 10 - 1) * Math.cos(angle), (i / 10 - 1) * Math.sin(angle)]);
    return K.mesh({ points: Array.from({ length: 42 }, (_, i) => [...at(i >> 1), 0.2 * (i & 1)]), faces });
  };

  it('keeps its length if it is rigid, and shrinks by the cosine if not', async () => {
    const tip = async (rigid) => [
      ...(await between(limb(0), limb(2), { rigid })).items(0.5)[0].geometry.positions.subarray(120, 122),
    ];
    expect(Math.hypot(...(await tip(false)))).toBeCloseTo(Math.cos(1), 6);
    expect(await tip(true)).toEqual([expect.closeTo(Math.cos(1), 4), expect.closeTo(Math.sin(1), 4)]);
  });
});

describe('other kinds of node', () => {
  it('a line goes to a line by its length, in the nearer direction', async () => {
    const [from, to] = [
      K.line([
        [0, 0, 0],
        [2, 0, 0],
      ]),
      K.line([
        [2, 2, 0],
        [1, 3, 0],
        [0, 2, 0],
      ]),
    ];
    expect([...(await between(from, to)).items(0.5)[0].geometry.positions]).toEqual([0, 1, 0, 1, 1.5, 0, 2, 1, 0]);
  });

  it('a crowd of instances travels', async () => {
    const row = (shape, count, y) => K.instances(shape.scale(0.01), { count, position: (i) => [i / count, y, 0] });
    const crowd = await between(row(K.box(), 100, 0), row(K.sphere(), 200, 1));
    const [{ instances }] = crowd.items(0.5);
    expect([instances.count, instances.matrices[10]]).toEqual([200, expect.closeTo(0.5)]);
    expect(differenceOf(crowd.picture(0), crowd.picture(0.001))).toBeLessThan(1);
  });

  it('flat text becomes a solid', async () => {
    await expectSound(
      () => K.text('Hi', { size: 1.5 }),
      () => K.sphere(),
      { steps: [] },
    );
  }, 60_000);

  it('several targets blend by their weights', async () => {
    const sizes = await shown(() =>
      morph(K.box(), [K.box({ size: [3, 1, 1] }), K.box({ size: [1, 5, 1] })], [0.5, (t) => t]),
    );
    expect(volumeOf(sizes.triangles(0.25))).toBeCloseTo(2 * 2, 9);
    const unlike = await shown(() => morph(K.box(), [K.cone({ steps: 12 }), K.sphere({ steps: [12, 6] })], [0.3, 0.3]));
    expect(isClosed(unlike.triangles(0))).toBe(true);
  }, 30_000);

  it('blended CSG adds a fillet, and only that', async () => {
    const solid = K.union(K.box({ size: [2, 0.5, 2] }), K.box({ size: [0.5, 2, 0.5] }));
    const rounded = await shown(() => blended(solid, { radius: (t) => 0.4 * t }));
    const [sharp, smooth] = [0, 1].map((t) => volumeOf(trianglesOf(rounded.items(t))));
    expect(sharp).toBeCloseTo(2.375, 1);
    expect(smooth - sharp).toBeGreaterThan(0.02);
    expect(smooth - sharp).toBeLessThan(0.4);
  }, 60_000);
});
