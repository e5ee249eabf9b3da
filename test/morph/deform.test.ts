import fc from 'fast-check';
import { box, cylinder, instances, label, line, sphere, text, time } from 'kinora';
import { bend, lattice, taper, twist } from 'kinora/morph';
import { describe, expect, it } from 'vitest';
import { smoothNormals } from '../../src/geometry/normals.ts';
import * as vec from '../../src/math/vec3.ts';
import { volumeOf } from '../geometry/support.ts';
import { near, sampled } from '../scene/support.ts';
import { failureOf } from '../support/failure.ts';
import { itemsAt, open } from '../text/support.ts';

const drawn = async (node) => itemsAt(await open((stage) => stage.add(node)));
const bar = box({ size: [1, 4, 1] }).move([0, 2, 0]);
const meshOf = async (node) => (await drawn(node))[0].geometry;

/** Edges that are not run once in each direction. */
function cracksOf({ positions, indices }) {
  const name = (corner) => vec.read(positions, indices[corner]).map((x) => Math.round(x * 1e7) + 0);
  const edges = new Set([...indices.keys()].map((i) => `${name(i)} ${name(i % 3 === 2 ? i - 2 : i + 1)}`));
  return [...edges].filter((edge) => !edges.has(edge.split(' ').reverse().join(' '))).length;
}

describe('deformers', () => {
  it('bend a line into an arc of its own length', () =>
    fc.assert(
      fc.asyncProperty(fc.double({ min: 0.01, max: 6, noNaN: true }), async (angle) => {
        const { positions } = await meshOf(bend(line([vec.ZERO, [0, 3, 0]]), { angle }));
        const radius = 3 / angle;
        expect([...positions.slice(-3)]).toEqual(near([radius * (1 - Math.cos(angle)), radius * Math.sin(angle), 0]));
      }),
      { seed: 7, numRuns: 20 },
    ));

  it.each([
    ['bend, by Pappus', bend(bar, { angle: 2 }), 4],
    ['twist, by Cavalieri', twist(bar, { angle: 3 }), 4],
    ['taper, to a frustum', taper(bar, { factor: 0.5 }), (4 * (1 + 0.5 + 0.25)) / 3],
    ['a mirror image', twist(bar.scale([-1, 1, 1]), { angle: 1 }), 4],
    ['a prism', bend(cylinder({ radius: 0.5, height: 4, steps: 6 }), { angle: 2 }), 1.5 * Math.sqrt(3)],
  ])('keep the volume that theory gives, with no crack: %s', async (_, node, volume) => {
    const mesh = await meshOf(node);
    expect(volumeOf(mesh) / volume).toBeCloseTo(1, 2);
    expect(cracksOf(mesh)).toBe(0);
  });

  it('give the normals of the deformed surface', async () => {
    const { positions, indices, normals } = await meshOf(twist(bar, { angle: 3 }));
    const measured = smoothNormals(positions, indices);
    const cosines = Array.from(new Set(indices), (i) => vec.dot(vec.read(normals, i), vec.read(measured, i)));
    expect(Math.min(...cosines)).toBeGreaterThan(0.99);
  });

  it('carry what lies beyond the range rigidly', async () => {
    const { bounds } = await sampled(bend(bar, { angle: Math.PI / 2, range: [1, 1 + Math.PI / 2] }));
    expect(bounds).toEqual(
      near(
        [
          [-0.5, 0, -0.5],
          [4 - Math.PI / 2, 2.5, 0.5],
        ],
        6,
      ),
    );
  });

  it('reproduce any affine map with a lattice, and pull single points', async () => {
    const sheared = await sampled(lattice(bar, { counts: [2, 5, 3], move: ([x, y, z]) => [x + y, y, 2 * z] }));
    expect(sheared.bounds).toEqual(
      near([
        [-0.5, 0, -1],
        [4.5, 4, 1],
      ]),
    );
    const pulled = lattice(bar, { counts: 2, pulls: [[[1, 1, 1], (t) => [0, t, 0]]], amount: 0.5 });
    expect((await sampled(pulled, 2, { duration: 3 })).bounds[1][1]).toBeCloseTo(5, 9);
  });

  it('take text, labels and crowds along', async () => {
    const crowd = instances(sphere({ radius: 0.01 }), { count: 101, position: (i) => [0, i / 100, 0] });
    const [{ instances: copies }] = await drawn(bend(crowd, { angle: Math.PI, range: [0, 1] }));
    expect([...copies.matrices.slice(-3)]).toEqual(near([2 / Math.PI, 0, 0]));
    const [tag] = await drawn(bend(label('A', { at: [0, 1, 0] }), { angle: Math.PI, range: [0, 1] }));
    expect(tag.billboard.anchor).toEqual(near([2 / Math.PI, 0, 0]));
    expect((await meshOf(bend(text('arc'), { angle: 1, axis: [1, 0, 0] }))).kind).toBe('mesh');
  });

  it('keep their geometry while nothing changes', async () => {
    const take = await open((stage) => stage.add(twist(bar, { angle: time.map((t) => Math.min(t, 1)) })), {
      duration: 3,
    });
    const [, second, third] = [1.5, 2, 2.5].map((t) => itemsAt(take, t)[0].geometry);
    expect(second === third).toBe(true);
  });

  it('cut the slivers of a cylinder across, and not lengthwise', async () => {
    const mesh = await meshOf(bend(cylinder({ radius: 0.3, height: 2, steps: 100 }), { angle: 2 }));
    // At most 128 quadrilaterals for each of its 400 triangles.
    expect(mesh.indices.length / 3).toBeLessThan(400 * 128 * 2);
    expect(cracksOf(mesh)).toBe(0);
    expect(volumeOf(mesh) / (2 * Math.PI * 0.3 ** 2)).toBeCloseTo(1, 2);
  });

  it('refuse what makes no sense', async () => {
    expect(() => bend(bar, { angel: 1 })).toThrow(/unknown option "angel"/);
    expect(() => lattice(bar, { pulls: [[[0, 3, 0], vec.X]] })).toThrow(/index/);
    expect((await failureOf(() => drawn(bend(bar, { angle: 1, toward: [0, 2, 0] })))).message).toMatch(
      /along the axis/,
    );
  });
});
