import { expect, test } from 'vitest';
import { missIn } from '../../src/human/fit/summary.ts';

test('a miss is never told as none', () => {
  expect([missIn(0.0003, 'm'), missIn(0.0003, 'mm'), missIn(0.012, 'cm')]).toEqual([
    'under 1 mm',
    'under 1 mm',
    '1.2 cm',
  ]);
});
