import { group, plane, sphere } from 'kinora';
import { describe, expect, it } from 'vitest';
import { near, open } from './support.ts';

const cameraFor = async (nodes, up = 'y') => (await open((stage) => stage.add(nodes), { up })).at(0).views[0].camera;

describe('the automatic camera over a floor', () => {
  it.each(['y', 'z'])('frames what stands on it, however wide it is and however many they are (%s up)', async (up) => {
    for (const count of [1, 40]) {
      const balls = group(Array.from({ length: count }, (_, i) => sphere().move([i / 10, 1, 1])));
      const { screen } = await cameraFor([balls], up);
      for (const size of [30, 1e4]) {
        expect((await cameraFor([balls, plane({ size })], up)).screen.distance).toEqual(near(screen.distance, 6));
      }
    }
  });

  it('shows the whole of a small stand, of a wall, and of a floor with nothing on it', async () => {
    const distanceFor = async (...nodes) => (await cameraFor(nodes)).screen.distance;
    const ball = sphere().move([0, 1, 0]);
    expect(await distanceFor(ball, plane({ size: 5 }))).toBeGreaterThan(1.2 * (await distanceFor(ball)));
    expect(await distanceFor(ball, plane({ size: 100 }).rotate([1, 0, 0], 1))).toBeGreaterThan(100);
    expect(await distanceFor(plane({ size: 100 }))).toBeGreaterThan(100);
  });
});
