import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { text } from 'kinora';
import { describe, expect, test } from 'vitest';
import { flattenOutline } from '../../src/geometry/outline.ts';
import { NodeHost } from '../../src/jobs/node-host.ts';
import { extruded } from '../../src/scene/text/ink.ts';
import { loadTypesetter } from '../../src/scene/text/typesetter.ts';
import { failureOf } from '../support/failure.ts';
import { folderWith } from '../support/folder.ts';
import { itemsAt, open, sizeOf } from './support.ts';

const host = new NodeHost('.');
const setter = await loadTypesetter(host, { tex: true });
const width = (source: string) => setter.set(source).advance;

describe('shaping', () => {
  test("capitals are as high as Inter's own table says", async () => {
    const take = await open((stage) => stage.add(text('H', { size: 2 })));
    expect(sizeOf(itemsAt(take))[1]).toBeCloseTo((2 * 1490) / 2048, 6);
    expect(take.at(0).views[0].items[0].material.unlit).toBe(true);
  });

  test('pairs are kerned, and all digits have one width', () => {
    expect(width('AV')).toBeLessThan(width('A') + width('V') - 0.03);
    expect(new Set(['t = 1.11 s', 't = 0.40 s', 't = 7.74 s', 't = 4.17 s'].map(width)).size).toBe(1);
  });

  test('an accent is the same composed or not, and symbols come from the second font', () => {
    expect(setter.set('e\u0301').outline.points).toEqual(setter.set('é').outline.points);
    expect(setter.set('αβΩ Привет ∇ℏ⟨⟩').missing).toEqual([]);
  });

  test('Hebrew runs from right to left, across its spaces', () => {
    const places = setter.set('אב גד').glyphs.map(({ place }) => place[4]);
    expect(places).toEqual(places.toSorted((a, b) => b - a));
  });

  test('lines are aligned, spaced and wrapped', () => {
    const start = (align: number) => setter.set('ii\nMMMM', { align }).glyphs[0].place.slice(4);
    const slack = width('MMMM') - width('ii');
    expect([start(0), start(0.5), start(1)]).toEqual([0, slack / 2, slack].map((x) => [x, 1.25]));
    const wrapped = setter.set('one two $x + y$ three four five six', { wrap: 6 });
    expect(wrapped.advance).toBeLessThanOrEqual(6);
    expect(wrapped.ascent).toBeGreaterThan(3);
  });

  test('prices are not formulas', () => {
    const symbols = (source: string) =>
      setter
        .set(source)
        .glyphs.map(({ symbol }) => symbol)
        .join('');
    expect(['$5 or $10', '\\$x\\$', '$x$ m'].map(symbols)).toEqual(['$5or$10', '$x$', 'xm']);
  });

  test('a string is set once, and like glyphs share a shape', () => {
    expect(setter.set('12.5')).toBe(setter.set('12.5'));
    const [base, exponent] = setter.set('x^x', { markup: 'tex' }).glyphs;
    expect([base.symbol, exponent.symbol, exponent.place[0].toFixed(1)]).toEqual(['x', 'x', '0.7']);
    expect(base.shape).toBe(exponent.shape);
  });
});

describe('fonts', () => {
  test("the user's own font comes first", async () => {
    const mono = readFileSync(createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSansMono.ttf'));
    const own = await loadTypesetter(new NodeHost(folderWith({ 'Mono.TTF': mono }).root), { font: 'Mono.TTF' });
    expect([own.set('iii').advance, own.set('WWW').advance]).toEqual([(3 * 1233) / 2048, (3 * 1233) / 2048]);
  });

  test.each([
    ['not a font at all', /not a font/],
    ['wOF2 and so on', /compressed web font/],
  ])('a file that holds %j is refused at the line that names it', async (contents, message) => {
    const font = folderWith({ 'bad.ttf': contents }).path('bad.ttf');
    const failure = await failureOf(open((stage) => stage.add(text('a', { font }))));
    expect(failure.message).toMatch(message);
    expect(failure.location?.file).toMatch(/typesetting.test.ts$/);
  });

  test('a missing glyph is one warning that names it', async () => {
    const take = await open((stage) => stage.add(text('a 漢 漢 $\\text{字}$')));
    take.at(0);
    expect(take.warnings.map(({ message }) => /"(.)" \((\S+)\)/u.exec(message)?.slice(1))).toEqual([
      ['漢', 'U+6F22'],
      ['字', 'U+5B57'],
    ]);
  });
});

describe('solid letters', () => {
  const winding = (polygon: number[], x: number, y: number) => {
    let turns = 0;
    for (let i = 0, j = polygon.length - 2; i < polygon.length; j = i, i += 2) {
      const [x1, y1, x2, y2] = [polygon[j], polygon[j + 1], polygon[i], polygon[i + 1]];
      if (y1 > y !== y2 > y && x < x1 + ((y - y1) / (y2 - y1)) * (x2 - x1)) turns += y2 > y1 ? 1 : -1;
    }
    return turns;
  };
  const letters = `${String.fromCharCode(...Array.from({ length: 94 }, (_, i) => 33 + i))}éøÅßΩθ∮`.replace(
    /[$\\]/g,
    '',
  );

  test.each([{}, { bold: true }, { italic: true }])(
    'their faces cover just what the flat ones do, in %j',
    async (font) => {
      const { glyphs } = (await loadTypesetter(host, { ...font, tex: true })).set(
        `${letters} $\\oint x\\theta\\mathbb{R}$`,
      );
      const wrong = glyphs.filter(({ shape }) => {
        const { positions, indices } = extruded(shape);
        const corners = (at: number) => [...indices.subarray(at, at + 3)];
        const front = Array.from({ length: indices.length / 3 }, (_, i) => corners(3 * i))
          .filter((triangle) => triangle.every((vertex) => positions[3 * vertex + 2] > 0))
          .map((triangle) => triangle.flatMap((vertex) => [positions[3 * vertex], positions[3 * vertex + 1]]));
        const contours = flattenOutline(shape, 5e-4);
        return Array.from({ length: 300 }, (_, i) => [(i * 0.7548777) % 1, ((i * 0.5698403) % 1) - 0.2]).some(
          ([x, y]) => {
            const isInside = contours.reduce((sum, contour) => sum + winding(contour, x, y), 0) !== 0;
            return isInside !== front.some((triangle) => winding(triangle, x, y) > 0);
          },
        );
      });
      expect(wrong.map(({ symbol }) => symbol).join('')).toBe('');
    },
  );

  test('they are as deep as asked, and stand up where Z is up', async () => {
    const take = await open((stage) => stage.add(text('H', { size: 1, depth: 0.3 })), { up: 'z' });
    const [, depth, height] = sizeOf(itemsAt(take));
    expect(depth).toBeCloseTo(0.3, 9);
    expect(height).toBeCloseTo(1490 / 2048, 6);
  });
});
