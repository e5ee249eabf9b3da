import { box, type Handle, type Node, type Vec3 } from 'kinora';
import { type BodyOptions, capture, gravity, kick, massPoint, release, rigid, spin, velocity } from 'kinora/physics';
import { describe, it } from 'vitest';
import { expectNear, signalsOf } from './support.ts';

const G = 9.81;
const circle = (t: number): Vec3 => [Math.cos(t), Math.sin(t), 0];
const kinds: [string, (options?: BodyOptions) => Node, number][] = [
  ['mass point', massPoint, 1e-6],
  ['rigid body', (options) => rigid(box(), options), 1e-4],
];

function expectSmoothAt({ position }: Handle, t: number) {
  const h = 1e-3;
  const [before, at, after] = [t - h, t, t + h].map((time) => position.at(time));
  expectNear(
    at.map((x, k) => (x - before[k]) / h),
    at.map((x, k) => (after[k] - x) / h),
    0.1,
  );
}

describe.each(kinds)('handing over a %s', (_, body, within) => {
  it('flies off at a tangent, and glides back onto its course', async () => {
    const stone = await signalsOf((stage) => {
      const stone = stage.add(body({ at: circle, scripted: true }));
      stage.add(gravity());
      stage.at(1).play(release(stone));
      stage.at(2).play(capture(stone, { lasts: 1.5 }));
      return stone;
    });
    expectNear(stone.position.at(0.5), circle(0.5), 0);
    const flown = [Math.cos(1) - Math.sin(1), Math.sin(1) + Math.cos(1) - G / 2, 0];
    expectNear(stone.position.at(2), flown, within);
    expectNear(stone.position.at(4), circle(4), 0);
    for (const t of [1, 2, 3.5]) expectSmoothAt(stone, t);
  });

  it('is carried by its handle from where it is, and then falls again', async () => {
    const stone = await signalsOf((stage) => {
      const stone = stage.add(body({ velocity: [2, 0, 0] }));
      stage.add(gravity());
      stage.at(1).play(stone.to({ position: [0, 5, 0] }, { lasts: 2 }));
      return stone;
    });
    expectNear(stone.position.at(4), [0, 5 - G / 2, 0], 10 * within);
    for (const t of [1, 3]) expectSmoothAt(stone, t);
  });

  it('can be set, kicked and steered', async () => {
    const [stone, speed] = await signalsOf((stage) => {
      const stone = stage.add(body({ mass: 2, velocity: [1, 0, 0] }));
      stage.at(1).play(stone.set({ position: [0, 5, 0] }));
      stage.at(2).play(stone.set({ velocity: [0, 1, 0] }));
      stage.at(3).play(kick(stone, [0, 0, 4]));
      stage.at(4).play(stone.to({ velocity: [2, 1, 0] }, { ease: 'linear' }));
      return [stone.position, velocity(stone)];
    });
    expectNear(stone.at(4), [1, 7, 2], within);
    expectNear([...speed.at(4.5), ...speed.at(6)], [1, 1, 1, 2, 1, 0], within);
  });
});

it('releases a rigid body with the spin of its script, and captures it without a jerk', async () => {
  const [top, rate] = await signalsOf((stage) => {
    const top = stage.add(rigid(box(), { scripted: true }).rotate([0, 1, 0], (t) => t * t));
    stage.at(1).play(release(top));
    stage.at(2).play(capture(top));
    return [top, spin(top)] as const;
  });
  expectNear([rate.at(1.5)[1], rate.at(2.01)[1]], [2, 2], 0.15);
  expectNear(Math.abs(top.rotation.at(3.5).w), Math.abs(Math.cos(3.5 ** 2 / 2)), 1e-12);
});
