import { expect, test } from 'vitest';
import { numbersOf, tableOf } from './support.ts';

const MARCH_13 = Date.UTC(2024, 2, 13) / 1000;
const column = (heading: string, ...cells: string[]) =>
  numbersOf(tableOf(`t;${heading}\n${cells.map((cell, i) => `${i};${cell}\n`).join('')}`), 1)[0];

test.each([
  ['day', ['13.03.2024', '13 Mar 2024', '13-MAR-2024', 'March 13, 2024'], Array(4).fill(MARCH_13)],
  ['day', ['13.3.2024 01:00'], [MARCH_13 + 3600]],
  ['gain', ['(2.25)', '2.25-', '1'], [-2.25, -2.25, 1]],
  ['cost', ['$1,200.50', '-$3.00', '($4.00)'], [1200.5, -3, -4]],
  ['Preis', ['1.200,50 €', '3,00 €'], [1200.5, 3]],
  ['share', ['12.5%', '50 %'], [12.5, 50]],
  ['height (m)', ['1.5 m', '2m'], [1.5, 2]],
])('%s: %j', (heading, cells, numbers) => {
  expect(column(heading, ...cells)).toEqual(numbers);
});

test.each([
  ['height (m)', '15 cm'],
  ['count', '5k'],
  ['day', '01/02/2024'],
  ['day', '31.02.2024'],
  ['day', '1 Foo 2024'],
])('%s: %s is not guessed at', (heading, cell) => {
  expect(() => column(heading, '1', '2', cell)).toThrow('is not a number');
});

test('a dash in the row of units is no part of a title', () => {
  const table = tableOf('n,x\n-,m\n1,2\n');
  expect([table.title('n'), table.title('x')]).toEqual(['n', 'x (m)']);
});
