import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ticksOf } from '../../src/plot/ticks.ts';

const texts = (range, rule = {}, log = false) => ticksOf({ range, log }, rule, 5).flatMap(({ text }) => text ?? []);

test.each([
  [[0, 1], '0 0.2 0.4 0.6 0.8 1.0'],
  [[-1.1, 1.1], '−1.0 −0.5 0 0.5 1.0'],
  [[10, 0], '0 2 4 6 8 10'],
  [[1998, 2021], '2000 2005 2010 2015 2020'],
  [[0, 4e-9], '0 1×10⁻⁹ 2×10⁻⁹ 3×10⁻⁹ 4×10⁻⁹'],
  [[0, 4.2e30], '0 1×10³⁰ 2×10³⁰ 3×10³⁰ 4×10³⁰'],
  [[1e7, 1e7 + 4], '10000000 10000001 10000002 10000003 10000004'],
])('%j is marked %s', (range, expected) => {
  expect(texts(range).join(' ')).toBe(expected);
});

test.each([
  [[0.1, 100], '0.1 1 10 100'],
  [[1, 30], '1 2 5 10 20'],
  [[1e-3, 10], '10⁻³ 10⁻² 10⁻¹ 10⁰ 10¹'],
  [[1e-10, 1e15], '10⁻¹⁰ 10⁻⁵ 10⁰ 10⁵ 10¹⁰ 10¹⁵'],
  [[20, 60], '20 30 40 50 60'],
])('%j on a log scale is marked %s', (range, expected) => {
  expect(texts(range, {}, true).join(' ')).toBe(expected);
});

test('ticks may be multiples of π, or given', () => {
  expect(texts([-Math.PI, 1.5 * Math.PI], { ticks: 'pi' }).join(' ')).toBe('−π −π/2 0 π/2 π 3π/2');
  expect(texts([0, 1], { ticks: [0.25, 0.5, 7] })).toEqual(['0.25', '0.50']);
  expect(texts([0, 1], { ticks: 0 })).toEqual([]);
});

function read(text) {
  const digits = (power) => [...power].map((sign) => '0123456789-'['⁰¹²³⁴⁵⁶⁷⁸⁹⁻'.indexOf(sign)]).join('');
  return Number(text.replace('−', '-').replace(/×10(.+)/, (_, power) => `e${digits(power)}`));
}

test('any range has two ticks or more, each of which says its own value', () => {
  const whole = (min, max) => fc.integer({ min, max });
  const holds = fc.property(whole(-1e6, 1e6), whole(1, 1e5), whole(-30, 30), (start, length, power) => {
    const ticks = ticksOf({ range: [start * 10 ** power, (start + length) * 10 ** power], log: false }, {}, 5);
    expect(ticks.length).toBeGreaterThanOrEqual(2);
    for (const { text, value } of ticks) expect(Math.abs(read(text) - value)).toBeLessThan(1e-3 * length * 10 ** power);
  });
  fc.assert(holds, { seed: 3, numRuns: 500 });
});
