import fc from 'fast-check';
import { signal, variable, write } from 'kinora';
import {
  area,
  arrows,
  axes,
  bars,
  colormap,
  contours,
  graph,
  heatmap,
  heightField,
  histogram,
  implicit,
  isosurface,
  parametric,
  parametricSurface,
  rule,
  scatter,
  streamlines,
  trace,
  vectorField,
} from 'kinora/plot';
import { describe, expect, test } from 'vitest';
import * as vec from '../../src/math/vec3.ts';
import { near } from '../scene/support.ts';
import { areaOf, LIFE_SIZE, named, numbersOf, open, pathsOf, pointsOf, takeOf } from './support.ts';

const CUBE = { ...LIFE_SIZE, z: [-5, 5], size: [10, 10, 10] };
const plotted = (mark, options = LIFE_SIZE) => takeOf(axes(options, mark.named('it')), { up: options.z && 'z' });
const drawn = async (mark, options, t = 0) => named(await plotted(mark, options), 'it', t);
const boundsOf = async (mark, options, t = 0) => (await plotted(mark, options)).sample(t).objects.it.bounds;
const worst = (points, error) => points.reduce((most, point) => Math.max(most, Math.abs(error(point))), 0);

describe('graphs', () => {
  test('follow their function between their points too', async () => {
    const [path] = pathsOf(
      (
        await drawn(
          graph((x, t) => Math.sin(3 * x * x + t)),
          LIFE_SIZE,
          2,
        )
      )[0],
    );
    const middles = path.slice(1).map((point, i) => vec.mix(point, path[i], 0.5));
    expect(worst(middles, ([x, y]) => y - Math.sin(3 * x * x + 2))).toBeLessThan(0.01);
  });

  test.each([
    ['tan', Math.tan, 5],
    ['1 / x', (x) => 1 / x, 2],
    ['a staircase', (x) => Math.floor(x + 0.5) / 2, 11],
    ['a steep but unbroken step', (x) => Math.tanh(1e4 * x), 1],
    ['a cube root', Math.cbrt, 1],
  ])('%s comes in the right number of pieces', async (_, f, pieces) => {
    expect(pathsOf((await drawn(graph((x) => f(x))))[0])).toHaveLength(pieces);
  });

  test('reach the very end of their domain', async () => {
    expect(await boundsOf(graph((x) => Math.sqrt(4 - x * x)))).toEqual(
      near(
        [
          [-2, 0, 0],
          [2, 2, 0],
        ],
        4,
      ),
    );
  });

  test('of data break at empty cells', async () => {
    const [item] = await drawn(graph([0, 1, 2, 3, 4], [0, 1, null, 1, 0]));
    expect(pathsOf(item)).toEqual(
      near([
        [
          [0, 0, 0],
          [1, 1, 0],
        ],
        [
          [3, 1, 0],
          [4, 0, 0],
        ],
      ]),
    );
  });

  test('a power law is straight on log scales', async () => {
    const options = { x: { range: [1, 100], log: true }, y: { range: [1, 1e4], log: true }, size: [4, 4] };
    expect(
      worst(
        pointsOf(
          (
            await drawn(
              graph((x) => x * x),
              options,
            )
          )[0],
        ),
        ([x, y]) => x - y,
      ),
    ).toBeLessThan(1e-9);
  });

  test('an implicit curve lies on its equation, and has no false branch at a pole', async () => {
    const points = pathsOf((await drawn(implicit((x, y) => 1 / (x - 0.3) - y)))[0]).flat();
    expect(points.length).toBeGreaterThan(400);
    expect(worst(points, ([x, y]) => y * (x - 0.3) - 1)).toBeLessThan(1e-3);
  });

  test('a function that does not take the time keeps its geometry, unless it reads a signal', async () => {
    const take = await open((stage) => {
      const k = variable(1);
      stage.add(axes(LIFE_SIZE, graph((x) => x).named('still'), graph((x, t) => k.at(t) * x).named('moving')));
      stage.play(k.to(2));
    });
    const isKept = (name, from, to) => named(take, name, from)[0].geometry === named(take, name, to)[0].geometry;
    expect([isKept('still', 0, 1), isKept('moving', 0, 1), isKept('moving', 2, 3)]).toEqual([true, false, true]);
  });
});

describe('clipping', () => {
  test('keeps exactly the part of any line that is inside', async () => {
    const coordinate = fc.integer({ min: -120, max: 120 }).map((tenths) => tenths / 10 + 0.01);
    const holds = fc.asyncProperty(
      fc.array(fc.tuple(coordinate, coordinate), { minLength: 2, maxLength: 8 }),
      async (points) => {
        const lengthOf = (path, share = () => 1) =>
          path
            .slice(1)
            .reduce((sum, b, i) => sum + Math.hypot(b[0] - path[i][0], b[1] - path[i][1]) * share(path[i], b), 0);
        const shareInside = (a, b) =>
          Array.from({ length: 2000 }, (_, i) => (i + 0.5) / 2000).filter((s) =>
            [0, 1].every((k) => Math.abs(a[k] + s * (b[k] - a[k])) <= 5),
          ).length / 2000;
        const paths = pathsOf((await drawn(graph(points)))[0]);
        expect(
          Math.abs(paths.reduce((sum, path) => sum + lengthOf(path), 0) - lengthOf(points, shareInside)),
        ).toBeLessThan(0.06);
      },
    );
    await fc.assert(holds, { seed: 4, numRuns: 25 });
  });

  test.each([
    ['a height field', heightField((x, y) => x * x - y * y)],
    ['a surface', parametricSurface((u, v) => [u, v, u * v], { u: [-9, 9], v: [-9, 9] })],
    ['an isosurface', isosurface((x, y, z) => x + y + z)],
    ['a curve', parametric((s) => [s, s, s], { range: [-9, 9] })],
  ])('cuts %s off at the sides of the box', async (_, mark) => {
    expect(await boundsOf(mark, CUBE)).toEqual(
      near(
        [
          [-5, -5, -5],
          [5, 5, 5],
        ],
        6,
      ),
    );
  });
});

describe('data', () => {
  test('dots outside the axes, or with an empty cell, are left out', async () => {
    const [item] = await drawn(scatter([1, 9, 2, 3], [1, 1, Number.NaN, 3], { colorBy: [0, 0, 0, null] }));
    expect(pointsOf(item).filter(([x]) => !Number.isNaN(x))).toEqual(near([[1, 1, 0]]));
  });

  test('error bars reach as far as they are told, each way', async () => {
    const mark = scatter([[1, 1]], { xError: 2, yError: [[0.5], [3]] });
    expect(await boundsOf(mark)).toEqual(
      near([
        [-1, 0.5, 0],
        [3, 4, 0],
      ]),
    );
  });

  test('an area is the integral, and a band lies between its sides', async () => {
    const [under] = await drawn(area((x) => Math.sin(x), { x: [0, Math.PI] }));
    const [band] = await drawn(area([0, 2], [3, 3], { baseline: [1, 2] }));
    expect([under, band].map(({ geometry }) => Math.abs(areaOf(geometry)))).toEqual(near([2, 3], 4));
  });

  test('each end of a range may vary by itself', async () => {
    const take = await plotted(area((x) => x, { x: [(t) => t / 2, signal((t) => t)] }));
    expect([2, 4].map((t) => Math.abs(areaOf(named(take, 'it', t)[0].geometry)))).toEqual(near([1.5, 6], 4));
  });

  test('bars stand on their baseline, and write grows them', async () => {
    const take = await open((stage) => {
      const plot = stage.add(axes(LIFE_SIZE, bars([0, 2], [4, -2], { thickness: 1 }).named('it')));
      stage.play(write(plot.part('it'), { ease: 'linear' }));
    });
    expect([0.5, 1].map((t) => areaOf(named(take, 'it', t)[0].geometry))).toEqual(near([3, 6]));
  });

  test('sets of bars are matched by name, and stand side by side', async () => {
    const sets = [bars(['a', 'b'], [1, 1]).named('first'), bars(['c', 'a'], [1, 1]).named('second')];
    const take = await takeOf(axes(LIFE_SIZE, sets));
    const middles = ['first', 'second']
      .map((name) => named(take, name)[0].geometry.points)
      .map((p) => [p[0] + p[2], p[8] + p[10]].map((sum) => sum / 2));
    expect(numbersOf(take, 0)).toEqual(['a', 'b', 'c']);
    expect(middles).toEqual(
      near([
        [-0.2, 0.8],
        [2.2, 0.2],
      ]),
    );
  });

  test('a histogram counts each value once', async () => {
    const [{ geometry }] = await drawn(histogram([0, 0.5, 1, 3, 4, 4, Number.NaN], { x: [0, 4], bins: 4 }));
    expect([5, 13, 21].map((at) => geometry.points[at])).toEqual(near([2, 1, 3]));
  });

  test('arrows and rules are where they are told', async () => {
    expect(await boundsOf(rule({ y: (t) => t }), LIFE_SIZE, 2)).toEqual(
      near([
        [-5, 2, 0],
        [5, 2, 0],
      ]),
    );
    const [[left], [right]] = await boundsOf(
      arrows({
        from: [1, 0],
        to: [
          [3, 0],
          [-9, 0],
        ],
      }),
    );
    expect([left, right]).toEqual(near([-5, 3], 6));
  });

  test('a trace shows the past of a signal, in any order of times', async () => {
    const take = await plotted(trace((t) => Math.sin(t), { lasts: 1 }));
    const [late, early] = [3, 0.5].map((t) => pointsOf(named(take, 'it', t)[0]));
    expect([late[0][0], late.at(-1)[0], early[0][0], early.at(-1)[0]]).toEqual(near([2, 3, 0, 0.5]));
    expect(worst([...late, ...early], ([x, y]) => y - Math.sin(x))).toBeLessThan(1e-9);
  });
});

describe('fields', () => {
  const cone = (x, y) => Math.hypot(x, y);

  test('contours lie at their levels, and filled ones share out the axes', async () => {
    const items = await drawn(contours(cone, { levels: [2, 4], filled: true }));
    const [bands, curves] = ['outline', 'lines'].map((kind) => items.filter(({ geometry }) => geometry.kind === kind));
    expect(bands.map(({ geometry }) => areaOf(geometry))).toEqual(
      near([4 * Math.PI, 12 * Math.PI, 100 - 16 * Math.PI], 1.5),
    );
    expect(worst(pathsOf(curves[1]).flat(), ([x, y]) => cone(x, y) - 4)).toBeLessThan(1e-3);
  });

  test('the rows of a grid run along x, and the first is at the least y', async () => {
    const rows = [
      [0, 1, 2],
      [3, 4, 5],
    ];
    const [item] = await drawn(
      heightField({
        shape: [2, 3],
        values: rows.flat(),
        axes: [
          [-1, 1],
          [0, 1, 4],
        ],
      }),
      CUBE,
    );
    expect(pointsOf(item)[5]).toEqual(near([4, 1, 5]));
    expect(await boundsOf(heatmap(rows))).toEqual(
      near([
        [-0.5, -0.5, 0],
        [2.5, 1.5, 0],
      ]),
    );
  });

  test('height is up in a film whose up is Y, with or without axes', async () => {
    for (const wrap of [(mark) => axes(CUBE, mark), (mark) => mark]) {
      const take = await takeOf(wrap(heightField(() => 3, { x: [0, 1], y: [1, 2] }).named('it')));
      expect(Object.values(take.sample(0).objects)[0].bounds).toEqual(
        near([
          [0, 3, -2],
          [1, 3, -1],
        ]),
      );
    }
  });

  test('an isosurface of a density is closed, and faces outward in stretched axes', async () => {
    const mark = isosurface((x, y, z) => Math.exp(-(x * x + y * y + z * z)), { level: Math.exp(-4), steps: 50 });
    const [item] = await drawn(mark, { ...CUBE, size: [10, 10, 5], aspect: 'free' });
    const points = pointsOf(item).map((point, i) => [...point, vec.read(item.geometry.normals, i)]);
    expect(item.geometry.closed).toBe(true);
    expect(worst(points, ([x, y, z]) => Math.hypot(x, y, 2 * z) - 2)).toBeLessThan(0.03);
    expect(worst(points, ([x, y, z, normal]) => vec.dot(normal, vec.normalize([x, y, 4 * z])) - 1)).toBeLessThan(0.01);
  });

  test('arrows of a field keep one scale over the film', async () => {
    const take = await plotted(vectorField((_x, _y, t) => [t, 0], { count: 1 }));
    const [half, whole] = [2, 4].map((t) => take.sample(t).objects.it.bounds).map(([min, max]) => max[0] - min[0]);
    expect([half, whole]).toEqual(near([4.5, 9]));
  });

  test('streamlines of a vortex are circles that close and keep apart', async () => {
    const paths = pathsOf((await drawn(streamlines((x, y) => [-y, x], { count: 20 })))[0]);
    for (const path of paths) expect(worst(path, ([x, y]) => cone(x, y) - cone(...path[0]))).toBeLessThan(1e-3);
    const rings = paths.filter((path) => cone(...path[0]) < 4.9);
    for (const ring of rings) expect(ring.at(-1)).toEqual(ring[0]);
    const radii = rings.map((ring) => cone(...ring[0])).sort((a, b) => a - b);
    expect(radii.length).toBeGreaterThan(7);
    expect(Math.min(...radii.slice(1).map((radius, i) => radius - radii[i]))).toBeGreaterThan(0.45);
  });

  test('a streamline in space is a helix', async () => {
    const [path] = pathsOf(
      (
        await drawn(
          streamlines((x, y) => [-y, x, 1], { through: [[2, 0, 0]] }),
          CUBE,
        )
      )[0],
    );
    expect([path[0][2], path.at(-1)[2]]).toEqual(near([-5, 5]));
    expect(worst(path, ([x, y, z]) => Math.hypot(x - 2 * Math.cos(z), y - 2 * Math.sin(z)))).toBeLessThan(1e-3);
  });
});

describe('colours', () => {
  test("viridis has matplotlib's ends and middle", () => {
    expect([0, 5, 10, 99].map(colormap('viridis', [0, 10])).map(String)).toEqual([
      '#440154',
      '#21918c',
      '#fde725',
      '#fde725',
    ]);
  });

  test('a value has one colour, and the bar one range, for the whole film', async () => {
    const take = await plotted(
      scatter([0, 1], [0, 1], { colorBy: signal((t) => [0, 1 + t]), colormap: ['black', 'white'] }),
    );
    const shades = [1.5, 4].map((t) => named(take, 'it', t)[0].geometry.colors[3]);
    // Half way in Oklab is an eighth of the light.
    expect(shades).toEqual(near([0.125, 1], 1.5));
    for (const t of [0, 4]) expect(numbersOf(take, 'colour bar 0', t)).toEqual(['0', '1', '2', '3', '4', '5']);
  });

  test('a diverging map has zero in its middle', async () => {
    const take = await plotted(
      heatmap(
        [
          [-1, 0],
          [2, 6],
        ],
        { colormap: 'blue-red' },
      ),
    );
    expect(numbersOf(take, 'colour bar 0')).toEqual(['−6', '−4', '−2', '0', '2', '4', '6']);
  });
});
