import { load } from 'kinora/node';
import { describe, expect, it } from 'vitest';
import { shared } from '../support/shared.ts';

describe('the scenes with constraints', () => {
  it.each([4, 20])('spring.ts follows the cosine and keeps its energy, with k = %i', async (k) => {
    const take = await load(shared('scenes/spring.ts'), { params: { k } });
    for (const t of [10, 0, 0.1, 7.3, 2.5]) {
      expect(take.sample(t).values.x).toBeCloseTo(Math.cos(Math.sqrt(k) * t), 7);
      expect(take.sample(t).values.energy).toBeCloseTo(k / 2, 7);
    }
  });

  it('thermometer.ts solves each way', async () => {
    const take = await load(shared('scenes/thermometer.ts'));
    expect([1, 2, 3].map((t) => take.sample(t).values)).toEqual([
      { c: 100, f: 212 },
      { c: -40, f: -40 },
      { c: 0, f: -40 },
    ]);
  });
});
