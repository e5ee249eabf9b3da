import { fadeIn, film, label, line, orbit, sphere, variable } from 'kinora';
import { render } from 'kinora/node';
import {
  area,
  at,
  axes,
  bars,
  contours,
  graph,
  heightField,
  implicit,
  isosurface,
  liveGraph,
  scatter,
  vectorField,
} from 'kinora/plot';
import { describe, expect, test } from 'vitest';
import { near } from '../scene/support.ts';
import { failureOf } from '../support/failure.ts';
import { folderWith } from '../support/folder.ts';
import { itemsOf, LIFE_SIZE, named, numbersOf, open, takeOf, textsOf } from './support.ts';

describe('ranges', () => {
  test('cover the whole film, and so hold still', async () => {
    const take = await open((stage) => {
      const height = variable(1);
      stage.add(axes(graph((x, t) => height.at(t) * Math.sin(x))));
      stage.at(1.03).play(height.to(10, { lasts: 0.02 }));
      stage.play(height.to(1, { lasts: 0.02 }));
    });
    for (const t of [0, 1.05, 4])
      expect(numbersOf(take, 1, t).filter((text) => /10/.test(text))).toEqual(['−10', '10']);
  });

  test('take in a narrow peak whole, but not a pole', async () => {
    const top = async (f) => Number(numbersOf(await takeOf(axes(graph(f))), 1).at(-1));
    expect(await top((x) => 1 / (0.01 + 1e4 * (x - 0.01) ** 2))).toBe(100);
    expect(await top((x) => Math.tan(x))).toBeLessThan(15);
  });

  test('heed only the data that a given range lets in', async () => {
    const take = await takeOf(axes({ x: [0, 2], y: { min: 0 } }, scatter([0, 1, 50], [4, 6, 1000])));
    expect(numbersOf(take, 1)).toEqual(['0', '1', '2', '3', '4', '5', '6']);
  });

  test('of a function are not narrowed by a note or a lone dot', async () => {
    const take = await takeOf(
      axes(
        graph((x) => x),
        at([1, 1], label('here')),
        scatter([[2, 2]]),
      ),
    );
    expect(numbersOf(take, 0)).toEqual(expect.arrayContaining(['−4', '4']));
  });

  test('can be animated through the handle, and carry the marks along', async () => {
    const take = await open((stage) => {
      const plot = stage.add(axes(LIFE_SIZE, at([1, 0], sphere().named('ball'))));
      stage.play(plot.to({ x: [0, 1] }));
    });
    expect([0, 1].map((t) => take.sample(t).objects.ball.position)).toEqual(
      near([
        [1, 0, 0],
        [5, 0, 0],
      ]),
    );
  });

  test('belong to each use of one node', async () => {
    const plot = axes(graph((x, t) => t * x));
    const [short, long] = [await takeOf(plot, { duration: 1 }), await takeOf(plot, { duration: 100 })];
    expect([short, long, short].map((take) => numbersOf(take, 1).at(-1))).toEqual(['4', '400', '4']);
  });
});

describe('places', () => {
  test('each number stands at its own value', async () => {
    const take = await takeOf(axes({ ...LIFE_SIZE, x: { range: [1e5, 1e-5], log: true } }));
    const numbers = textsOf(take).filter(({ id }) => id.includes('axis 0'));
    expect(numbers.find(({ text }) => text === '10⁴').anchor).toEqual(near([-4, -5, 0]));
  });

  test('a circle is round unless the aspect is free', async () => {
    const shapeIn = async (aspect) => {
      const circle = implicit((x, y) => x * x + y * y - 1).named('it');
      const [min, max] = (await takeOf(axes({ x: [-2, 2], y: [-3, 3], size: [8, 6], aspect }, circle))).sample(0)
        .objects.it.bounds;
      return (max[0] - min[0]) / (max[1] - min[1]);
    };
    expect([await shapeIn(undefined), await shapeIn('free')]).toEqual(near([1, 2], 3));
  });

  test("ordinary nodes are in the data's coordinates, count towards the ranges, and leave the figure square on", async () => {
    const nodes = [
      line([
        [0, 0, 0],
        [100, 1, 0],
      ]).named('line'),
      at([50, 0.5], sphere({ radius: 0.2 }), label('here')),
    ];
    const take = await takeOf(axes({ size: [11, 5.5] }, nodes));
    expect(take.sample(0).objects.line.bounds).toEqual(
      near([
        [-5, -2.5, 0],
        [5, 2.5, 0],
      ]),
    );
    expect(take.at(0).views[0].camera.matrix.slice(8, 11)).toEqual(near([0, 0, 1]));
  });
});

/** Whether two convex polygons overlap. */
function overlap(a, b) {
  return [a, b].every((polygon) =>
    polygon.every(([x0, y0], i) => {
      const [x1, y1] = polygon[(i + 1) % 4];
      const [p, q] = [a, b].map((corners) => corners.map(([x, y]) => x * (y1 - y0) - y * (x1 - x0)));
      return Math.max(...p) > Math.min(...q) && Math.max(...q) > Math.min(...p);
    }),
  );
}

function faultsOf(texts, [width, height]) {
  const cut = texts.filter(({ corners }) => corners.some(([x, y]) => x < 0 || y < 0 || x > width || y > height));
  const seen = texts.filter(({ opacity }) => opacity > 0.2);
  const pairs = seen.flatMap((a, i) =>
    seen
      .slice(0, i)
      .filter((b) => overlap(a.corners, b.corners))
      .map((b) => `${a.text} on ${b.text}`),
  );
  return [...cut.map(({ text }) => `${text} is cut off`), ...pairs];
}

const SIZES = [
  [1920, 1080],
  [480, 270],
  [720, 1280],
];

describe('labels', () => {
  const landscape = () =>
    axes(
      {
        title: 'Survey',
        x: { label: 'Easting (m)', range: [-15000, 15000] },
        y: 'Northing (km)',
        z: 'Height (m)',
        colormap: { label: 'Depth' },
      },
      heightField((x, y) => Math.sin(x / 5000) * y, { steps: 8 }),
      scatter([[0, 0, 0]], { label: 'Borehole' }),
    );
  const circling = (size, elevation) =>
    open((stage) => [stage.add(landscape()), stage.camera(orbit({ period: 360, elevation }))], { size, duration: 360 });

  test.each(SIZES.flatMap((size) => [0.1, 0.5, 1].map((elevation) => [size, elevation])))(
    'neither collide nor get cut off from any side, at %j and an elevation of %d',
    async (size, elevation) => {
      const take = await circling(size, elevation);
      for (let azimuth = 0; azimuth < 360; azimuth += 7) {
        const texts = textsOf(take, azimuth);
        expect(faultsOf(texts, size), `at ${azimuth}°`).toEqual([]);
        const words = texts.filter(({ opacity }) => opacity > 0.4).map(({ text }) => text);
        expect(words, `at ${azimuth}°`).toEqual(expect.arrayContaining(['Survey', 'Borehole', 'Depth']));
      }
    },
  );

  test('do not flicker, and the colour bar holds still, as the camera turns', async () => {
    const take = await circling([1920, 1080]);
    const frames = Array.from({ length: 360 }, (_, i) => new Map(textsOf(take, i / 2).map((text) => [text.id, text])));
    for (const id of new Set(frames.flatMap((frame) => [...frame.keys()]))) {
      const isOn = frames.map((frame) => frame.get(id)?.opacity > 0.5);
      const changes = isOn.flatMap((on, i) => (i > 0 && on !== isOn[i - 1] ? i / 2 : []));
      // Degrees of the turn between coming and going.
      expect(Math.min(...changes.slice(1).map((angle, i) => angle - changes[i])), id).toBeGreaterThan(4);
    }
    const places = frames.map((frame) => [...frame.values()].find(({ text }) => text === 'Depth').corners[0][0]);
    expect(Math.max(...places) - Math.min(...places)).toBeLessThan(1);
  });

  test.each(SIZES)('of a crowded flat figure are all there at %d by %d', async (...size) => {
    const names = ['Photosynthesis', 'Respiration', 'Fermentation', 'Transpiration', 'Germination', 'Pollination'];
    const sets = ['Spring', 'Summer', 'Autumn'].map((season, k) =>
      bars(
        names,
        names.map((_, i) => 1e-7 * (i + k)),
        { label: season },
      ),
    );
    const texts = textsOf(await takeOf(axes({ title: 'Rates', x: 'Process', y: 'Rate (mol/s)' }, sets), { size }));
    expect(faultsOf(texts, size)).toEqual([]);
    const whole = texts.filter(({ opacity }) => opacity === 1).map(({ text }) => text);
    expect(whole).toEqual(expect.arrayContaining([...names, 'Autumn', 'Rates', 'Process', 'Rate (mol/s)']));
  });
});

describe('legends', () => {
  test('show each series in its own colour, and come in with it', async () => {
    const take = await open((stage) => {
      const plot = stage.add(
        axes(
          graph((x) => x, { label: 'up' }).named('a'),
          graph((x) => -x, { label: 'down' })
            .color('red')
            .named('b'),
        ),
      );
      stage.play(fadeIn(plot.part('b'), { ease: 'linear' }));
    });
    const swatches = itemsOf(take, 0.25)
      .filter(({ id }) => id.includes('swatch'))
      .map(({ material }) => material);
    expect(swatches.map(({ color }) => color)).toEqual([named(take, 'a')[0].material.color, [1, 0, 0]]);
    expect(swatches.map(({ opacity }) => opacity)).toEqual([1, 0.25]);
  });
});

test('a live graph is pinned, scrolls, and names the parts of a vector', async () => {
  const take = await takeOf(
    liveGraph((t) => [t, -t], { lasts: 5 }),
    { duration: 30 },
  );
  const wordsAt = (t) => take.at(t).overlay.flatMap(({ geometry }) => geometry.text ?? []);
  expect(itemsOf(take)).toEqual([]);
  expect(wordsAt(1)).toEqual(expect.arrayContaining(['x', 'y', 'Time (s)', '4']));
  expect(wordsAt(27)).toEqual(expect.arrayContaining(['24', '26']));
});

test('a flat figure is pure vectors in SVG', async () => {
  const marks = [
    contours((x, y) => x * y, { filled: true, steps: 20 }),
    area((x) => x),
    bars([1], [2]),
    vectorField((x, y) => [y, x]),
    scatter([[0, 0]], { label: 'a < b & c' }),
  ];
  const folder = folderWith({});
  await render(
    film((stage) => stage.add(axes(marks))),
    folder.path('figure.svg'),
  );
  const svg = folder.read('figure.svg').toString();
  expect(svg).toContain('a &lt; b &amp; c');
  expect(svg).not.toContain('<image');
});

describe('mistakes', () => {
  test.each([
    [() => axes({ titel: 'a' }), /unknown option "titel"/, /title/],
    [() => axes({ x: { lable: 'a' } }), /axes: x: unknown option "lable"/, /label/],
    [() => axes({ x: [1, 1] }), /two different numbers/],
    [() => axes({ y: { log: true, range: [0, 1] } }), /above 0 on a log scale/],
    [() => axes({ x: { format: '%.2f' } }), /d3-format/],
    [() => axes({ colormap: 'virdis' }), /cannot be "virdis"/, /viridis/],
    [() => axes({ x: { log: true } }, sphere()), /log scale/, /at\(/],
    [() => scatter([1, 2], [1]), /columns have 2 and 1 numbers/],
    [() => scatter([1, 2], [1, '2']), /y: entry 1 must be a number/],
    [() => scatter([1, 2, 3]), /must be a list such as/, /column/],
    [() => scatter([1], [1], { color: [3] }), /is a list/, /colorBy/],
    [() => scatter([1], [1], { yError: [1, 2, 3] }), /length of yError must be 1/],
    [() => graph((x) => x, { colour: 'red' }), /unknown option "colour"/, /color/],
    [() => axes(graph((x) => [x, x])), /graph at t = 0: what its function gives must be a number/],
    [() => heightField([[1, 2], [3]]), /length of row 1/],
    [() => isosurface((x) => x, { steps: 5000 }), /from 1 to 400/],
  ])('mistake %$ is explained, at its line', async (make, message, remedy = /./) => {
    const error = await failureOf(async () => (await open((stage) => stage.add(make()))).at(0));
    expect(error.message).toMatch(message);
    expect(error.remedy ?? '-').toMatch(remedy);
    expect(error.location?.file).toMatch(/axes\.test\.ts$/);
  });

  test.each([
    [() => axes({ y: { log: true } }, scatter([1, 2], [0, 1])), /no place on its log y scale/],
    [() => isosurface((x) => 1 + x * x, { steps: 10 }), /from 1.00 to 26.0, never cross 0/],
  ])('mistake %$ is warned of', async (make, message) => {
    const take = await takeOf(make());
    take.at(0);
    expect(take.warnings.map((warning) => warning.message)).toEqual([expect.stringMatching(message)]);
  });
});
