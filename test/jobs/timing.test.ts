import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spanOf } from '../../src/jobs/timing.ts';
import { frameRateOf } from '../../src/output/frame-rate.ts';

test('rates become the fractions that they stand for', () => {
  const fractions = [30, 29.97, 30000 / 1001, 23.976, 59.94, 12.5, 1 / 3].map((fps) => Object.values(frameRateOf(fps)));
  expect(fractions).toEqual([
    [30, 1],
    [30000, 1001],
    [30000, 1001],
    [24000, 1001],
    [60000, 1001],
    [25, 2],
    [1, 3],
  ]);
});

test('rounding in a sum of durations adds no frame, and a still film has one', () => {
  expect(spanOf({ from: 0, to: 0.1 + 0.2, fps: 30 }).count).toBe(9);
  expect(spanOf({ from: 0, to: 0.31, fps: 30 }).count).toBe(10);
  expect(spanOf({ from: 0, to: 0, fps: 30 }).count).toBe(1);
});

test('parts that meet at a frame have, between them, the very times of the whole', () => {
  const counts = fc.integer({ min: 1, max: 200 });
  const property = fc.property(fc.constantFrom(5, 24, 30, 60, 29.97), counts, counts, (fps, before, after) => {
    const whole = spanOf({ from: 0, to: 1000, fps });
    const part = spanOf({ from: whole.timeOf(before), to: whole.timeOf(before + after), fps });
    expect([part.first, part.count]).toEqual([before, after]);
    expect(part.timeOf(after - 1)).toBe(whole.timeOf(before + after - 1));
  });
  fc.assert(property, { seed: 3 });
});
