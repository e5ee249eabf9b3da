import fc from 'fast-check';
import { box, line, orbit, plane, shadowPlane, sphere, sun } from 'kinora';
import { describe, expect, it } from 'vitest';
import { corners } from '../../src/math/bounds.ts';
import { Projection } from '../../src/scene/projection.ts';
import { near, open } from './support.ts';

const projectionAt = (take, t) => new Projection(take.at(t).views[0].camera, take.size);

/** How far towards the picture's edge the ball's box ever comes, where 1 is the edge. */
function reachOfBall(take) {
  let reach = 0;
  for (let t = 0; t <= take.duration; t += take.duration / 200) {
    const projection = projectionAt(take, t);
    for (const corner of corners(take.sample(t).objects.ball.bounds)) {
      const pixel = projection.project(corner);
      reach = Math.max(reach, ...[0, 1].map((axis) => Math.abs((2 * pixel[axis]) / take.size[axis] - 1)));
    }
  }
  return reach;
}

describe('the automatic camera', () => {
  it('orbits with the scene in the middle of a tall picture', async () => {
    const build = (stage) => {
      stage.add(box({ size: [4, 1, 4] }));
      stage.camera(orbit());
    };
    const [, y] = projectionAt(await open(build, { size: [300, 900] }), 1).project([0, 0, 0]);
    expect(Math.abs(y - 450)).toBeLessThan(45);
  });

  it('stands still, and keeps a whole motion in a well filled picture, at any scale and shape', async () => {
    const speed = fc.double({ min: 0.2, max: 3, noNaN: true });
    const sizes = fc.constantFrom([1920, 1080], [400, 900]);
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom(1e-10, 1, 1e11),
        speed,
        speed,
        sizes,
        fc.constantFrom('y', 'z'),
        async (unit, a, b, size, up) => {
          const ball = sphere({ radius: 0.4 })
            .move((t) => [50 + 3 * Math.sin(a * t), 2 * Math.cos(b * t), t])
            .scale(unit);
          const take = await open((stage) => stage.add(ball.named('ball'), shadowPlane()), { duration: 4, size, up });
          expect(take.at(3).views[0].camera).toEqual(take.at(0).views[0].camera);
          expect(reachOfBall(take)).toBeLessThan(0.97);
          expect(reachOfBall(take)).toBeGreaterThan(0.75);
        },
      ),
      { seed: 3, numRuns: 15 },
    );
  });

  it('is not fooled by a motion that repeats in step with the length', async () => {
    const ball = sphere({ radius: 0.2 }).move((t) => [0, 5 * Math.sin(2 * Math.PI * t), 0]);
    expect(reachOfBall(await open((stage) => stage.add(ball.named('ball')), { duration: 32 }))).toBeLessThan(1);
  });

  it('looks square on at a flat figure', async () => {
    const take = await open((stage) =>
      stage.add(
        line([
          [0, 0, 0],
          [4, 1, 0],
        ]),
      ),
    );
    expect(take.at(0).views[0].camera.matrix.slice(8, 14)).toEqual(near([0, 0, 1, 0, 2, 0.5], 6));
  });

  it('orbits once in its period, which is also the length of a film that has no other', async () => {
    const take = await open((stage) => {
      stage.add(
        box({ size: [6, 1, 1] })
          .move([9, 0, 0])
          .named('ball'),
      );
      stage.camera(orbit({ period: 3 }));
    });
    const [start, half, whole] = [0, 1.5, 3].map((t) => take.at(t).views[0].camera.matrix.slice(12, 15));
    expect(take.duration).toBe(3);
    expect(whole).toEqual(near(start));
    expect([start[0] + half[0], start[2] + half[2]]).toEqual(near([18, 0]));
    expect(reachOfBall(take)).toBeLessThan(0.9);
  });

  it('is worked out by one take for another', async () => {
    let calls = 0;
    const build = (stage) => stage.add(sphere().move((t) => [t, 0, 0 * calls++]));
    const [leader, follower] = [await open(build), await open(build)];
    const state = structuredClone(leader.share(1));
    calls = 0;
    follower.adopt(state);
    const { camera } = follower.at(1).views[0];
    expect(calls).toBe(1);
    expect(camera).toEqual(leader.at(1).views[0].camera);
  });
});

describe('a camera', () => {
  const pixelOf = async (options, point) =>
    projectionAt(await open((stage) => stage.camera(options), { size: [400, 200] }), 0).project(point);

  it('projects by fov, height or screen, and rolls', async () => {
    expect(await pixelOf({ at: [0, 0, 5], fov: 90 }, [1, 2, 0])).toEqual(near([220, 60, 5]));
    expect(await pixelOf({ at: [0, 0, 5], height: 4 }, [1, 1, -7])).toEqual(near([250, 50, 12]));
    expect(await pixelOf({ at: [0, 0, 5], screen: { distance: 2, size: 1 } }, [1, 0, 1])).toEqual(near([300, 100, 4]));
    expect(await pixelOf({ at: [0, 0, 5], fov: 90, roll: Math.PI / 2 }, [0, 1, 0])).toEqual(near([220, 100, 5]));
    expect(await pixelOf({ at: [0, 5, 0], fov: 90 }, [1, 0, -1])).toEqual(near([220, 80, 5]));
  });

  it('moves, follows and cuts', async () => {
    const take = await open((stage) => {
      const ball = stage.add(sphere().move((t) => [t, 0, 0]));
      const camera = stage.camera({ at: [0, 0, 10], lookAt: ball });
      stage.play(camera.to({ at: [0, 4, 10], fov: 20 }, { ease: 'linear' }));
      stage.camera({ at: [7, 7, 7] });
    });
    expect(take.at(0.5).views[0].camera.matrix.slice(12, 15)).toEqual([0, 2, 10]);
    expect(projectionAt(take, 0.5).project([0.5, 0, 0]).slice(0, 2)).toEqual(near([960, 540]));
    expect(take.at(1).views[0].camera.matrix.slice(12, 15)).toEqual([7, 7, 7]);
  });
});

describe('views and lights', () => {
  it('gives each view its own camera, objects and lights, within its parent', async () => {
    const take = await open((stage) => {
      stage.add(plane(), sun({ from: [0, 2, 0], intensity: 2 }));
      const right = stage.view({ rect: [0.5, 0, 0.5, 1], background: 'white' });
      const inset = right.view({ rect: [0, 0.5, 0.5, 0.5], channels: 'r' });
      inset.add(sphere(), box());
      inset.camera({ at: [0, 0, 3] });
      stage.at(1).remove(right);
    });
    expect(take.at(0).views).toMatchObject([
      {
        rect: [0, 0, 1, 1],
        items: { length: 1 },
        lights: [{ kind: 'sun', direction: [0, 1, 0], radiance: [2, 2, 2] }],
      },
      { rect: [0.5, 0, 0.5, 1], items: [], background: { color: [1, 1, 1], opacity: 1 } },
      { rect: [0.5, 0.5, 0.25, 0.5], items: { length: 2 }, channels: [true, false, false], lights: { length: 4 } },
    ]);
    expect(take.at(1).views.length).toBe(1);
  });
});
