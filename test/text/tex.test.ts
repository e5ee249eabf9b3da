import { label, type Node, tex, text, time, variable } from 'kinora';
import { describe, expect, test } from 'vitest';
import { failureOf } from '../support/failure.ts';
import { inkOf, itemsAt, open, sizeOf, wordsAt } from './support.ts';

const R = String.raw;
const shown = async (node: Node) => itemsAt(await open((stage) => stage.add(node)));
const contours = (items) => items.flatMap(({ geometry }) => [...geometry.verbs]).filter((verb) => verb === 0).length;

describe('formulas', () => {
  test('a template keeps its backslashes', async () => {
    const [[tagged], [called]] = [
      await shown(tex`\frac{\beta}{\nu}\underline{x}`),
      await shown(tex(R`\frac{\beta}{\nu}\underline{x}`)),
    ];
    expect(tagged.geometry).toEqual(called.geometry);
  });

  test("a rule is as large as TeX is told, and a fraction's bar is level with a minus", async () => {
    const [width, height] = sizeOf(await shown(tex({ size: 2 })`\rule{3em}{0.5em}`));
    expect([width, height].map((length) => length.toFixed(3))).toEqual(['6.000', '1.000']);
    const [[, bottom], [, top]] = inkOf(await shown(tex({ size: 1 })`\tfrac{\phantom{.}}{\phantom{.}}-`));
    expect(top - bottom).toBeLessThan(0.07);
  });

  test('a stretched bracket is cut to its height', async () => {
    const [, height] = sizeOf(await shown(tex({ size: 1 })`\left(\Rule{0em}{10.25em}{9.75em}\right)`));
    expect(height).toBeGreaterThan(18);
    expect(height).toBeLessThan(20.5);
  });

  test('a live formula has every alphabet at once', async () => {
    const forms = ['x', R`\mathcal{L}`, R`\mathfrak{g}\mathbb{R}`, R`\mathsf{T}\mathtt{a}\text{é}`, R`\ce{A <=> B}`];
    const take = await open((stage) => stage.add(tex((t) => forms[Math.floor(t)], { size: 1 })), { duration: 4.5 });
    expect(forms.map((_, t) => wordsAt(take, t)[0])).toEqual(forms);
    expect(take.warnings).toEqual([]);
  });

  test('TeX is ready for a text that has formulas only later', async () => {
    const take = await open((stage) => {
      const note = stage.add(text('plain'));
      stage.add(label((t) => (t < 1 ? 'none' : '$x^2$')));
      stage.wait(1);
      stage.play(note.set({ text: '$\\mathcal{A}$' }));
      stage.wait(1);
    });
    expect([wordsAt(take, 0), wordsAt(take, 1.5)]).toEqual([
      ['plain', 'none'],
      ['$\\mathcal{A}$', '$x^2$'],
    ]);
  });

  test('where nothing showed that TeX would be needed, the error says what to do', async () => {
    const late = time.map((t) => (t < 1 ? 'none' : '$x$'));
    const take = await open((stage) => stage.add(text(late)), { duration: 2 });
    expect((await failureOf(() => take.at(1))).remedy).toMatch('math: true');
    expect(wordsAt(await open((stage) => stage.add(text(late, { math: true })), { duration: 2 }), 1)).toEqual(['$x$']);
  });

  test('a macro belongs to its own formula', async () => {
    expect(contours(await shown(tex`\newcommand{\twice}[1]{#1#1}\twice{x}`))).toBe(2);
    expect((await failureOf(shown(tex`\twice{y}`))).message).toMatch('Undefined');
  });
});

describe('errors', () => {
  test.each([
    [R`E = \fra{a}{b}`, R`\fra`],
    [R`\alpha + \frac{1}{\sqrt{x + \alpah}} + 2`, R`\alpah`],
    [R`\bm{a} + \oops + \bm{b}`, R`\oops`],
    [R`\frac{a}{b + c`, '{b'],
    ['a + b} + c', '} + c'],
    ['x^2^3 + 1', '^3'],
    ['a & b', '&'],
    [R`1 + \left( x + y`, R`\left`],
    [R`1 + \frac{a}`, R`\frac`],
    [R`x = \begin{matrx} a \end{matrx}`, 'matrx} a'],
  ])('in %s the mark is under %s', async (source, place) => {
    const { message, location } = await failureOf(shown(tex(source)));
    const [, line, mark] = message.split('\n');
    expect(line.slice(mark.indexOf('^')).slice(0, place.length)).toBe(place);
    expect(location?.file).toMatch(/tex.test.ts$/);
  });

  test('a misspelt command suggests the nearest', async () => {
    expect((await failureOf(shown(tex`\lamda`))).remedy).toBe(R`Did you mean \lambda?`);
  });

  test('a backslash that JavaScript swallowed is named', async () => {
    expect((await failureOf(shown(tex('\frac{1}{2}')))).message).toMatch(R`read \f as a control character`);
    expect((await failureOf(shown(text('angle $\theta$')))).message).toMatch(R`read \t as`);
    const take = await open((stage) => stage.add(tex('2pi r')));
    take.at(0);
    expect(take.warnings[0].message).toMatch('"pi" has no backslash');
  });

  test('endless macros and endless nesting stop', async () => {
    for (const source of [R`\def\a{\a\a}\a`, `${R`\sqrt{`.repeat(2500)}x${'}'.repeat(2500)}`]) {
      expect((await failureOf(shown(tex(source)))).name).toBe('KinoraError');
    }
  });
});

describe('terms', () => {
  const red = (items) => items.filter(({ material }) => material.color[0] === 1 && material.color[1] === 0);

  test.each([
    ['E = mc^2', 'c^{2}', 'c^2'],
    ['x_i^2 + x_j', 'x_i', 'x_i'],
    [R`\exp(x) + x`, 'x', 'xx'],
    ['12 + 2', '2', '2'],
    [R`\frac{a}{b} + ab`, R`\frac a b`, R`\frac ab`],
    [R`\frac{a}{b} + ab`, 'ab', 'ab'],
    [R`\sin x + \sin y`, R`\sin x`, R`\sin x`],
  ])('in %s, the term %s has the glyphs of %s', async (formula, term, picked) => {
    const items = await shown(tex(formula, { size: 1, colors: { [term]: 'red' } }));
    expect(contours(red(items))).toBe(contours(await shown(tex(picked))));
    const plain = inkOf(await shown(tex(formula, { size: 1 }))).flat();
    for (const [i, value] of inkOf(items).flat().entries()) expect(value).toBeCloseTo(plain[i], 3);
  });

  test('words and formulas in a text are terms too, and \\color holds', async () => {
    expect(contours(red(await shown(text('to $v$ or not to $v$').term('to', 'red'))))).toBe(
      contours(await shown(text('toto'))),
    );
    expect(contours(red(await shown(text('v and $v$').term('$v$', 'red'))))).toBe(1);
    expect(contours(red(await shown(tex`a + \textcolor{#ff0000}{x}`)))).toBe(1);
  });

  test('a handle animates a term, which grows about its own middle and follows the size of the whole', async () => {
    const take = await open((stage) => {
      const formula = stage.add(tex({ size: 1 })`E = mc^2`.term('m').named('law'));
      stage.play(formula.part('m').to({ color: 'red', scale: 2 }));
      stage.play(formula.to({ size: 3 }));
    });
    const [before, after, last] = [0, 1, 2].map((t) => take.sample(t).objects['law/m']);
    const width = ({ bounds }) => bounds[1][0] - bounds[0][0];
    expect([width(after) / width(before), width(last) / width(before)].map((x) => x.toFixed(6))).toEqual([
      '2.000000',
      '6.000000',
    ]);
    expect(after.bounds[0][0] + after.bounds[1][0]).toBeCloseTo(2 * before.position[0], 6);
    expect([red(itemsAt(take, 0)).length, red(itemsAt(take, 1)).length]).toEqual([0, 1]);
  });

  test('one that is not there is an error, unless the formula changes', async () => {
    expect((await failureOf(shown(tex`a + b`.term('c')))).message).toMatch('no term "c"');
    const take = await open((stage) => {
      const power = variable(1);
      stage.add(tex`x^${power}`.term('y'));
      stage.play(power.to(-12));
    });
    expect(wordsAt(take, 1)).toEqual(['x^{-12.0}']);
  });
});

test.each([
  ['$x^2$', 'x^2'],
  [' $$x^2$$ ', 'x^2'],
  [R`\[x^2\]`, 'x^2'],
  [R`\(\$5\)`, R`\$5`],
  [R`\dv{x}{t}`, R`\frac{\mathrm dx}{\mathrm dt}`],
  [R`\pdv[2]{u}{x}`, R`\frac{\partial^2u}{\partial x^2}`],
  [R`\abs{x}`, R`\left\lvert x\right\rvert`],
  [R`\SI{3}{m/s}`, R`3\,\mathrm{m/s}`],
  [R`\newcommand{\abs}{y}\abs`, 'y'],
  [R`\DeclarePairedDelimiter\norm{[}{]}\norm{x}`, '[x]'],
])('%s, as pasted from a paper, is set as %s', async (pasted, plain) => {
  const [a, b] = [await shown(tex(pasted, { size: 1 })), await shown(tex(plain, { size: 1 }))];
  expect(contours(a)).toBe(contours(b));
  expect(sizeOf(a)[1]).toBeCloseTo(sizeOf(b)[1], 2);
  expect(Math.abs(sizeOf(a)[0] - sizeOf(b)[0])).toBeLessThan(0.1);
});
