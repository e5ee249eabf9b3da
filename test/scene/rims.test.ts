import { surface } from 'kinora';
import { describe, expect, it } from 'vitest';
import * as vec from '../../src/math/vec3.ts';
import { itemsAt, open, sampled } from './support.ts';

async function areaOf(height) {
  const take = await open((stage) => stage.add(surface((x, z) => [x, height(x, z), z], { u: [-1, 1], v: [-1, 1] })));
  const { positions, indices } = itemsAt(take, 0)[0].geometry;
  expect(take.warnings).toHaveLength(1);
  let area = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => vec.read(positions, indices[at + k]));
    area += vec.length(vec.cross(vec.sub(b, a), vec.sub(c, a))) / 2;
  }
  return area;
}

describe('a surface that ends in NaN', () => {
  it('reaches its true edge', async () => {
    expect(await areaOf((x, z) => (Math.hypot(x, z) < 0.8 ? 0 : Number.NaN))).toBeCloseTo(0.64 * Math.PI, 2);
    expect((await areaOf((x, z) => Math.sqrt(0.64 - x * x - z * z))) / (1.28 * Math.PI)).toBeCloseTo(1, 1.5);
  });

  it('does not follow a pole', async () => {
    const funnel = (x, z) => [x, Math.log(x * x + z * z - 0.5), z];
    const lowest = async (steps) => (await sampled(surface(funnel, { u: [-2, 2], v: [-2, 2], steps }))).bounds[0][1];
    expect(await lowest(undefined)).toBe(await lowest(48));
  });

  it('keeps a narrow hole open', async () => {
    expect(await areaOf((x) => (x > -0.01 && x < 0.05 ? Number.NaN : 0))).toBeLessThan(4 - 2 * 0.06);
    expect(await areaOf((x, z) => 0 / Math.hypot(x, z))).toBeLessThan(3.999);
  });
});
