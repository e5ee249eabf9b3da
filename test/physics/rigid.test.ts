import { box, cylinder, group, integral, plane, sphere, torus } from 'kinora';
import * as physics from 'kinora/physics';
import { describe, expect, it } from 'vitest';
import { expectNear, risings, signalsOf } from './support.ts';

const { angularMomentum, ballJoint, clock, energy, floor, gravity, hinge, massPoint, momentum, obstacle } = physics;
const { pointOn, rigid, rod, slide, spin, spring, velocity, weld } = physics;
const G = 9.81;

describe('rigid bodies against closed forms', () => {
  it('throws a parabola', async () => {
    const brick = await signalsOf((stage) => {
      stage.add(gravity());
      return stage.add(rigid(box().move([1, 0, 0]), { velocity: [3, 8, 0], spin: [0, 0, 2] }));
    });
    const t = 1.2345;
    expectNear(brick.position.at(t), [1 + 3 * t, 8 * t - (G * t * t) / 2, 0], 1e-4);
    expectNear(brick.rotation.at(t).toJSON(), [0, 0, Math.sin(t), Math.cos(t)], 1e-4);
  });

  it.each([1e-9, 1, 1e7])('bounces to the square of its restitution, at a scale of %s m', async (size) => {
    const ball = await signalsOf(
      (stage) => {
        stage.add(floor(), gravity(), clock({ speed: Math.sqrt(size) }));
        return stage.add(
          rigid(sphere({ radius: 0.2 * size }), { at: [0, 0, 2.2 * size], bounce: 0.8, mass: size ** 3 }),
        );
      },
      { up: 'z' },
    );
    expectNear(ball.position.at(1.8 * Math.sqrt(4 / G))[2] / size, 0.2 + 2 * 0.64, 0.03);
    expectNear(ball.position.at(9)[2] / size, 0.2, 2e-3);
  });

  it('lets a small body go fast, and stops it at a thin wall', async () => {
    const pellet = await signalsOf((stage) => {
      stage.add(obstacle(box({ size: [0.01, 1, 1] }).move([40, 0, 0])));
      return stage.add(rigid(sphere({ radius: 0.005 }), { velocity: [50, 0, 0] }));
    });
    expectNear([pellet.position.at(0.5)[0], pellet.position.at(1)[0]], [25, 40], 0.02);
  });

  it('keeps momentum in an elastic collision, however slow', async () => {
    const [a, b, total] = await signalsOf((stage) => {
      const a = stage.add(rigid(sphere(), { mass: 3, velocity: [0.2, 0, 0], bounce: 1 }));
      const b = stage.add(rigid(sphere(), { at: [3, 0, 0] }));
      return [velocity(a), velocity(b), momentum()];
    });
    expectNear(total.at(8), [0.6, 0, 0], 1e-5);
    expectNear([a.at(8)[0], b.at(8)[0]], [0.1, 0.3], 2e-3);
  });

  it('integrates the motion of a bouncing body with few reads', async () => {
    let reads = 0;
    const [ball, sum] = await signalsOf((stage) => {
      const ball = stage.add(rigid(sphere({ radius: 0.1 }), { at: [0, 0.5, 0], bounce: 0.7 }));
      stage.add(floor(), gravity());
      const height = (t: number) => {
        reads++;
        return ball.position.at(t)[1];
      };
      return [ball, integral(height)] as const;
    });
    const middles = Array.from({ length: 2400 }, (_, i) => ball.position.at((i + 0.5) / 2400)[1]);
    expectNear(sum.at(1), middles.reduce((a, b) => a + b) / 2400, 1e-5);
    expect(reads).toBeLessThan(40 * 120);
  });

  // The last number is the moment of inertia, over mass times radius squared.
  it.each([
    ['cylinder', 0.3, cylinder(), 1 / 2],
    ['cylinder', 0.1, cylinder(), 1 / 2],
    ['sphere', 0.1, sphere({ radius: 0.5 }), 2 / 5],
    ['hoop', 0.3, torus({ radius: 0.48, tube: 0.02 }), (0.48 ** 2 + 0.75 * 0.02 ** 2) / 0.25],
  ])('rolls a %s down a ramp of %s radians', async (_, slope, shape, inertia) => {
    const speed = await signalsOf((stage) => {
      stage.add(obstacle(plane({ size: 20 })).rotate([0, 0, 1], -slope), gravity());
      const roller = shape.rotate([1, 0, 0], Math.PI / 2).move([0, 0.5, 0]);
      return velocity(stage.add(rigid(roller).rotate([0, 0, 1], -slope)));
    });
    for (const t of [1, 1.5, 2]) {
      expectNear(Math.hypot(...speed.at(t)) / ((G * Math.sin(slope) * t) / (1 + inertia)), 1, 0.01);
    }
  });

  it.each([hinge, ballJoint])('swings a bar with the period of a compound pendulum', async (joint) => {
    const bar = await signalsOf((stage) => {
      const bar = stage.add(
        rigid(
          box({ size: [0.1, 2, 0.1] })
            .move([0, -1, 0])
            .rotate([0, 0, 1], 0.05),
        ),
      );
      stage.add(joint(bar, { at: [0, 0, 0] }), gravity());
      return bar;
    });
    const [first, second] = risings((t) => bar.position.at(t)[0], 5);
    expectNear(second - first, 2 * Math.PI * Math.sqrt((1 + 4.01 / 12) / G), 3e-3);
  });

  it('drives, limits and breaks joints', async () => {
    const [wheel, lift, welded] = await signalsOf((stage) => {
      const [wheel, lift, welded] = [0, 3, 6].map((x) => stage.add(rigid(box(), { at: [x, 0, 0] })));
      stage.add(gravity(), hinge(wheel, { motor: 2 }), slide(lift, { axis: [0, 1, 0], limits: [-0.5, 0] }));
      const seam = stage.add(weld(welded, { to: lift }));
      stage.at(2).remove(seam);
      return [spin(wheel), lift.position, welded.position];
    });
    expectNear(wheel.at(1), [0, 0, 2], 1e-3);
    expectNear([...lift.at(1.9), ...welded.at(1.9)], [3, -0.5, 0, 6, -0.5, 0], 0.02);
    expectNear(welded.at(3)[1], -0.5 - G / 2, 0.05);
  });

  it('takes its shape from a group, and keeps the hole of a torus', async () => {
    const [table, ring] = await signalsOf((stage) => {
      stage.add(floor(), gravity(), obstacle(cylinder({ radius: 0.3, height: 4 }).move([5, 0, 0])));
      const legs = [-1, 1].map((x) => box({ size: [0.2, 1, 2] }).move([x, -0.5, 0]));
      const table = stage.add(
        rigid(group(box({ size: [3, 0.2, 2] }), legs))
          .scale(0.5)
          .move([0, 1, 0]),
      );
      return [table, stage.add(rigid(torus(), { at: [5, 3, 0] }))];
    });
    expectNear(table.position.at(3), [0, 0.5, 0], 0.02);
    expectNear(ring.position.at(3), [5, 0.3, 0], 0.05);
  });

  it('is carried by a scripted obstacle', async () => {
    const crate = await signalsOf((stage) => {
      stage.add(
        gravity(),
        obstacle(box({ size: [4, 1, 4] })).move((t) => [t * t, 0, 0]),
      );
      return stage.add(rigid(box(), { at: [0, 1, 0] }));
    });
    expectNear(crate.position.at(2), [4, 1, 0], 0.05);
  });
});

describe('rigid bodies and mass points together', () => {
  it('rings on a spring with the reduced mass', async () => {
    const crate = await signalsOf((stage) => {
      const crate = stage.add(rigid(box(), { mass: 3 }));
      stage.add(spring(crate, stage.add(massPoint({ at: [3, 0, 0] })), { stiffness: 30, length: 2 }));
      return crate;
    });
    expectNear(crate.position.at(10)[0], 0.25 * (1 - Math.cos(Math.sqrt(40) * 10)), 1e-3);
  });

  it('keeps energy and angular momentum with a spring off its centre', async () => {
    const [total, turning, twirl] = await signalsOf((stage) => {
      const crate = stage.add(rigid(box(), { mass: 3 }));
      const bob = stage.add(massPoint({ at: [3, 0, 0] }));
      stage.add(spring(pointOn(crate, [0.5, 0.5, 0]), bob, { stiffness: 10, length: 2 }));
      return [energy(), angularMomentum(), spin(crate)] as const;
    });
    expect(twirl.at(0.3)[2]).toBeLessThan(-0.5);
    expectNear(total.at(10) / total.at(0), 1, 0.02);
    expectNear(turning.at(10), [0, 0, 0], 0.02);
  });

  it('hangs from a rod', async () => {
    const ball = await signalsOf((stage) => {
      const ball = stage.add(rigid(sphere({ radius: 0.1 }), { at: [2, 0, 0] }));
      stage.add(rod([0, 0, 0], ball), gravity());
      return ball;
    });
    const [first, second] = risings((t) => ball.position.at(t)[0], 7);
    expectNear(second - first, 4 * Math.sqrt(2 / G) * 1.8540746773, 3e-3);
  });

  it('takes the momentum of a mass point that strikes it', async () => {
    const [speed, total] = await signalsOf((stage) => {
      stage.add(massPoint({ at: [-2, 0, 0], velocity: [4, 0, 0] }));
      return [velocity(stage.add(rigid(box(), { mass: 3 }))), momentum()];
    });
    expectNear([speed.at(1)[0], total.at(1)[0]], [1, 4], 1e-5);
  });
});
