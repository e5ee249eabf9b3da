import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { box, line, plane, points, polyhedron, random, rgb, sphere } from 'kinora';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import * as mat from '../../src/math/mat4.ts';
import { Rasteriser } from '../../src/render/raster/rasteriser.ts';
import { stereoFrame } from '../../src/render/stereo.ts';
import { lineFrame, pdfOf, svgOf } from '../../src/render/vector/index.ts';
import { PLAIN_MATERIAL } from '../../src/scene/frame-defaults.ts';
import { Projection } from '../../src/scene/projection.ts';
import { distanceTo, frameOf, lengthOf, lineSvg, noPicture, segmentsOf, strokesIn } from './support.ts';

const FRONT = { at: [0, 0, 10], lookAt: [0, 0, 0], height: 6 };
const ASKEW = { at: [3, 2.2, 4.1], lookAt: [0, 0, 0], fov: 40 };
const rasteriser = await Rasteriser.create();
const font = () => readFile(createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSans.ttf'));
const picture = (frame, [width, height]) =>
  sharp(rasteriser.drawRgba(frame, { size: [width, height] }).slice(), { raw: { width, height, channels: 4 } })
    .png()
    .toBuffer();

/** A parabolic arch, 2 wide and 1 high, on the X axis. */
const ARCH = { kind: 'outline', verbs: Uint8Array.of(0, 2), points: Float64Array.of(-1, 0, 0, 2, 1, 0) };

function withArch(frame, { text, matrix = mat.IDENTITY } = {}) {
  const material = { ...PLAIN_MATERIAL, color: [1, 0, 0], unlit: true };
  const [view] = frame.views;
  const arch = { id: 'arch', geometry: { ...ARCH, text }, matrix, material };
  return { ...frame, views: [{ ...view, items: [...view.items, arch] }] };
}

/** As librsvg draws it. */
const pixelsOf = (svg) => sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer();

const pixelAt = (pixels, x, y) => [...pixels.subarray(4 * (800 * y + x), 4 * (800 * y + x) + 3)];

function meanDifference(a, b) {
  return a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;
}

/** The area in square pixels that is pure red. */
const redArea = (pixels) => pixels.reduce((sum, red, i) => (i % 4 === 0 ? sum + (red - pixels[i + 1]) / 255 : sum), 0);

/** The operators of a PDF document's page. */
function pageOf(pdf) {
  const streams = [
    ...Buffer.from(pdf)
      .toString('latin1')
      .matchAll(/FlateDecode[^>]*>>\nstream\n(.*?)\nendstream/gs),
  ];
  return streams
    .map(([, bytes]) => inflateSync(Buffer.from(bytes, 'latin1')).toString('latin1'))
    .find((text) => text.includes(' cm\n'));
}

describe('ink', () => {
  const colorsOf = (svg) => [...svg.matchAll(/(?:fill|stroke)="(#\w+)"/g)].map(([, color]) => color);

  it('is black on white for a dark film, the default colour of lines included', async () => {
    const frame = await frameOf(ASKEW, [
      box(),
      line([
        [0, 1, 0],
        [1, 1, 0],
      ]),
    ]);
    expect(colorsOf(await lineSvg(frame))).toEqual(['#ffffff', '#000000', '#000000']);
  });

  it('keeps a light background, and is white on dark paper', async () => {
    const frame = await frameOf(ASKEW, [box()], { background: 'ivory' });
    expect(colorsOf(await lineSvg(frame))).toEqual(['#fffff0', '#000000']);
    expect(colorsOf(await lineSvg(frame, { paper: rgb(0, 0.2, 0.4) }))).toEqual(['#003366', '#ffffff']);
  });

  it('darkens a pale colour for white paper, and keeps its hue', async () => {
    const frame = await frameOf(ASKEW, [
      line([
        [0, 0, 0],
        [1, 1, 0],
      ]).color('yellow'),
    ]);
    const [red, green, blue] = Buffer.from(colorsOf(await lineSvg(frame))[1].slice(1), 'hex');
    expect([Math.abs(red - green) < 8, red < 170, blue < 30]).toEqual([true, true, true]);
  });

  it('keeps the shades of a colour map', async () => {
    const dots = points(
      Array.from({ length: 16 }, (_, i) => [i / 16, 0, 0]),
      { color: ([x]) => rgb(1, 1, x) },
    );
    expect(colorsOf(await lineSvg(await frameOf(FRONT, [dots])))).toContain('#ffff80');
  });

  it('fills a colour bar, and only outlines a plain flat shape', async () => {
    const corners = [
      [0, 0, 0],
      [1, 0, 0],
      [1, 1, 0],
      [0, 1, 0],
    ];
    const flat = (options) =>
      polyhedron({
        points: corners,
        faces: [
          [0, 1, 2],
          [0, 2, 3],
        ],
        ...options,
      }).material({ unlit: true });
    const nodes = [flat({ faceColor: ['red', 'blue'] }), flat().color('green').move([-2, 0, 0])];
    const svg = await lineSvg(await frameOf(FRONT, nodes, { background: 'white' }));
    expect(
      ['fill="#ff0000"', 'fill="#0000ff"', 'stroke="#008000"', 'fill="#008000"'].map((text) => svg.includes(text)),
    ).toEqual([true, true, true, false]);
  });

  it('is cyan for the left eye and red for the right, on white', async () => {
    const svg = await lineSvg(stereoFrame(await frameOf(ASKEW, [box()]), 'anaglyph'));
    expect(colorsOf(svg)).toEqual(['#ffffff', '#00ffff', '#ff0000']);
    expect(svg).toContain('mix-blend-mode:darken');
  });
});

describe('outlines', () => {
  it('keep their curves, in SVG and in PDF', async () => {
    const frame = withArch(await frameOf(FRONT, []));
    expect(await svgOf(frame, { picture: noPicture })).toContain('d="M300 300Q400 100 500 300Z"');
    expect(pageOf(await pdfOf(frame, { picture: noPicture, font }))).toContain(
      '300 300 m\n366.667 166.667 433.333 166.667 500 300 c',
    );
  });

  it('follow perspective', async () => {
    const frame = withArch(await frameOf({ ...ASKEW, at: [2, 1, 2] }, []));
    const numbers = (await svgOf(frame, { picture: noPicture }))
      .match(/ d="(.*?)"/)[1]
      .match(/[\d.]+/g)
      .map(Number);
    const projection = new Projection(frame.views[0].camera, frame.size);
    const exact = segmentsOf([
      Array.from({ length: 401 }, (_, i) => projection.project([i / 200 - 1, 1 - (i / 200 - 1) ** 2, 0])),
    ]);
    expect(numbers.length).toBeGreaterThan(6);
    for (let at = 0; at + 2 < numbers.length; at += 4) {
      const middle = [0, 1].map(
        (axis) => (numbers[at + axis] + 2 * numbers[at + 2 + axis] + numbers[at + 4 + axis]) / 4,
      );
      expect(distanceTo(exact, middle)).toBeLessThan(0.02);
    }
  });

  it.each([
    ['in front', box({ size: 4 }).move([0, 0, -2]), 1],
    ['half behind', box({ size: 4 }).move([2, 0, 0]), 0.5],
    [
      'through a face',
      box({ size: [40, 9, 2] })
        .move([0, 0, -1])
        .rotate([0, 1, 0], 0.3),
      0.5,
    ],
    ['behind', sphere({ radius: 2 }), 0],
  ])('show as much as they should when %s, in figures and films', async (_, body, share) => {
    const frame = withArch(await frameOf(FRONT, [body], { background: 'white' }));
    const expected = (share * 4e4) / 3;
    expect(Math.abs(redArea(await pixelsOf(await lineSvg(frame))) - expected)).toBeLessThan(60);
    expect(Math.abs(redArea(rasteriser.drawRgba(lineFrame(frame))) - expected)).toBeLessThan(60);
  });

  it('keep any text as text in SVG', async () => {
    const empty = await frameOf(FRONT, []);
    const nasty = fc.string({ unit: fc.constantFrom(...'<>&"\'/;]a\0\x1b\x85\n\ud800\uffffα😀', '</text>', '<!--') });
    const holds = async (text) => {
      const svg = await svgOf(withArch({ ...empty, size: [8, 6] }, { text: `x${text}` }), { picture: noPicture });
      expect(svg.match(/</g)).toHaveLength(9);
      await pixelsOf(svg);
    };
    await fc.assert(fc.asyncProperty(nasty, holds), { seed: 1, numRuns: 30 });
    const svg = await svgOf(withArch(empty, { text: 'a < b & "c"' }), { picture: noPicture });
    expect(svg).toContain('>a &lt; b &amp; &quot;c&quot;</text>');
  });

  it('keep their text in PDF, unseen', async () => {
    const frame = withArch(await frameOf(FRONT, []), { text: 'f(x) < 1 & "\\"' });
    const pdf = await pdfOf(frame, { picture: noPicture, font });
    expect(pageOf(pdf)).toContain('/ActualText (f\\(x\\) < 1 & "\\\\")');
    expect(pageOf(pdf)).toContain('3 Tr');
    expect(await pdfOf(frame, { picture: noPicture, font })).toEqual(pdf);
  });
});

describe('a shaded figure', () => {
  const axis = line([
    [-3, 0, -2],
    [3, 0, -2],
  ]);

  it('is a fine picture under lines whose hidden parts are gone', async () => {
    const frame = await frameOf(FRONT, [box({ size: 2 }), axis]);
    const svg = await svgOf(frame, { picture });
    const { width } = await sharp(Buffer.from(svg.match(/base64,(.*?)"/)[1], 'base64')).metadata();
    expect(width).toBeGreaterThanOrEqual(1600);
    expect(lengthOf(strokesIn(svg).visible)).toBeCloseTo(400, 2);
    expect(meanDifference(await pixelsOf(svg), rasteriser.drawRgba(frame))).toBeLessThan(0.2);
    expect(pageOf(await pdfOf(frame, { picture, font }))).toMatch(/ Do\n.* l\n/s);
  });

  it('keeps a large cloud in the picture', async () => {
    const cloud = points(Float64Array.from({ length: 90_000 }, random(1)));
    const svg = await svgOf(await frameOf(FRONT, [cloud, axis], { size: [80, 60] }), { picture });
    expect([svg.includes('<image'), svg.includes('<circle')]).toEqual([true, false]);
  });

  it('has no picture if it is flat, and paints in order of depth and layer', async () => {
    const square = (color) =>
      plane({ size: 2 })
        .rotate([1, 0, 0], Math.PI / 2)
        .color(color)
        .material({ unlit: true });
    const nodes = [square('lime').move([1, 1, 1]), square('blue').move([-1, 0, 0]).layer(1), square('red'), axis];
    const frame = await frameOf(FRONT, nodes);
    const svg = await svgOf(frame, { picture: noPicture });
    const pixels = await pixelsOf(svg);
    expect([450, 350].map((x) => pixelAt(pixels, x, 250))).toEqual([
      [0, 255, 0],
      [0, 0, 255],
    ]);
    expect(meanDifference(pixels, rasteriser.drawRgba(frame))).toBeLessThan(0.2);
    expect(svg).toMatch(/fill="#ff0000" d="M(\d+ \d+L){4}\d+ \d+Z"/);
  });

  it('fades a view as a whole', async () => {
    const frame = await frameOf(FRONT, [axis]);
    const faded = { ...frame, views: [{ ...frame.views[0], opacity: 0.5 }] };
    expect(await svgOf(faded, { picture: noPicture })).toContain('<g opacity="0.5">');
    const pdf = await pdfOf(faded, { picture: noPicture, font });
    expect(pageOf(pdf)).toMatch(/ gs\n\/Form\d+ Do/);
    expect(Buffer.from(pdf).toString('latin1')).toMatch(/\/S \/Transparency.*\/ca 0.5/s);
  });

  it('lets a view cover the lines of the one below', async () => {
    const frame = await frameOf(FRONT, [axis], { background: 'black' });
    const inset = {
      ...frame.views[0],
      items: [],
      rect: [0.5, 0, 0.5, 1],
      background: { color: [0, 0, 1], opacity: 1 },
    };
    const pixels = await pixelsOf(await svgOf({ ...frame, views: [frame.views[0], inset] }, { picture: noPicture }));
    expect(pixelAt(pixels, 300, 300)[0]).toBeGreaterThan(100);
    expect(pixelAt(pixels, 500, 300)).toEqual([0, 0, 255]);
  });
});

it('draws a wireframe as vectors, with nothing hidden', async () => {
  const svg = await svgOf(await frameOf(ASKEW, [box()]), { style: 'wire', picture: noPicture });
  expect(segmentsOf(strokesIn(svg).visible)).toHaveLength(12);
});

it('lets what is under a fading line show through, in a film', async () => {
  const frame = await frameOf(
    FRONT,
    [
      line(
        [
          [-3, 0, 0],
          [3, 0, 0],
        ],
        { width: 10 },
      ).color('white'),
    ],
    { background: 'black' },
  );
  const [view] = frame.views;
  const fading = { ...view.items[0], geometry: { ...view.items[0].geometry, opacities: Float32Array.of(0, 1) } };
  const under = {
    ...view.items[0],
    matrix: mat.translation([0, 0, -1]),
    material: { ...fading.material, color: [0, 0, 1] },
  };
  const pixels = rasteriser.drawRgba(lineFrame({ ...frame, views: [{ ...view, items: [under, fading] }] }));
  for (let x = 150; x < 650; x++) {
    const [red, , blue] = pixelAt(pixels, x, 300);
    expect([Math.abs(red - (255 * (x - 100)) / 600) < 10, blue]).toEqual([true, 255]);
  }
});

it('draws the same lines in a film as in a figure', async () => {
  const nodes = [box(), sphere().move([0.5, 0.5, 0]), points([[1, 1, 1]], { size: 20 })];
  const frame = stereoFrame(await frameOf(ASKEW, nodes, { background: 'white', size: [400, 600] }), 'side-by-side');
  const [figure, film] = [await pixelsOf(await lineSvg(frame)), rasteriser.drawRgba(lineFrame(frame))];
  const ink = meanDifference(
    figure,
    figure.map(() => 255),
  );
  expect(meanDifference(figure, film)).toBeLessThan(ink / 3);
});
