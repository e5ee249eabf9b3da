import { arrow, cone, cylinder, group, lamp, mesh, sphere, spot, sun, torus, tube } from 'kinora';
import { describe, expect, it } from 'vitest';
import { failureOf } from '../support/failure.ts';
import { near, open, sampled } from './support.ts';

const lightAt = (take, t) => take.at(t).views[0].lights[0];
const brightness = async (...nodes) => lightAt(await open((stage) => stage.add(nodes)), 0).radiance[0];

describe('a light with no intensity', () => {
  it('is as bright as a sun where it aims, however it was placed', async () => {
    expect(await brightness(lamp({ at: [0, 3, 4] }))).toEqual(near(2.5 * 25));
    expect(await brightness(lamp().move([0, 3, 4]))).toEqual(near(2.5 * 25));
    expect(await brightness(group(lamp({ at: [0, 1, 0] })).scale(5))).toEqual(near(2.5 * 25));
    expect(await brightness(spot({ at: [100, 5, 0], lookAt: [100, 0, 0] }))).toEqual(near(2.5 * 25));
  });

  it('lights atoms and planets alike from their middle', async () => {
    const onBall = async (k) => (await brightness(lamp(), sphere({ radius: k }).move([3 * k, 0, 0]))) / (2 * k) ** 2;
    const everyday = await onBall(1);
    expect(everyday).toBeGreaterThan(0.5);
    for (const k of [1e-10, 1e11]) expect(await onBall(k)).toEqual(near(everyday));
  });
});

describe('an option that was left out', () => {
  const ends = { from: [0, 0, 0], to: [4, 0, 0] };
  it.each([
    ['cylinder', () => cylinder(ends), 'radius', 0.2],
    ['cone', () => cone(ends), 'radius', 1],
    ['arrow', () => arrow(ends), 'radius', (3 * 4) / 70, 3],
    ['tube', () => tube((s) => [4 * s, 0, 0]), 'radius', 0.05],
    ['torus', () => torus(), 'tube', 0.3],
  ])('is animated from its default: %s', async (_, make, name, start, brim = 1) => {
    const take = await open((stage) => {
      stage.play(stage.add(make().named('it')).to({ [name]: 0.1 }, { ease: 'linear' }));
    });
    const heights = [0, 0.5, 1].map((t) => take.sample(t).objects.it.bounds[1][1]);
    expect(heights).toEqual(near([start, (start + 0.1 * brim) / 2, 0.1 * brim], 6));
  });

  it('is animated from its default in a light', async () => {
    const animated = (light, targets) => open((stage) => stage.play(stage.add(light).to(targets, { ease: 'linear' })));
    expect(lightAt(await animated(lamp({ at: [0, 2, 0] }), { intensity: 0 }), 0.5).radiance[0]).toEqual(near(5));
    const moved = lightAt(await animated(spot(), { at: [0, 5, 0], intensity: 0 }), 0.5);
    expect([moved.position, moved.radiance[0]]).toEqual(near([[0, 4, 0], 11.25]));
    expect(lightAt(await animated(sun(), { from: [0, 1, 0] }), 1).direction).toEqual(near([0, 1, 0]));
  });

  it('is asked for where there is no default to start from', async () => {
    const triangle = mesh({ points: new Float64Array(9), faces: [[0, 1, 2]] });
    const error = await failureOf(() => open((stage) => stage.add(triangle).to({ normals: [] })));
    expect(error.remedy).toContain('mesh({ normals: … })');
  });

  it('gives a tube that grows from a point one radius throughout', async () => {
    for (const growing of [tube((s, t) => [s * t, 0, 0]), tube((s) => [s, 0, 0], { range: (t) => [0, t] })]) {
      for (const t of [1, 8]) expect((await sampled(growing, t, { duration: 8 })).bounds[1][1]).toEqual(near(0.1));
    }
  });
});
