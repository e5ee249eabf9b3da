import * as k from 'kinora';
import { load, sample } from 'kinora/node';
import { describe, expect, it } from 'vitest';
import { expectNear } from './support.ts';

const { derivative, integral, ode, time } = k;

/** An orbit of eccentricity 0.6, from its nearest point. */
function kepler(axis: number, gm: number) {
  const initial = { position: [0.4 * axis, 0, 0], velocity: [0, 2 * Math.sqrt(gm / axis), 0] };
  const rate = ({ position, velocity }) => ({
    position: velocity,
    velocity: position.map((x) => (-gm * x) / Math.hypot(...position) ** 3),
  });
  return { orbit: ode({ initial, rate }), period: 2 * Math.PI * Math.sqrt(axis ** 3 / gm) };
}

/** A solution, and how often its rate has been asked for. */
function counted(options) {
  const work = { calls: 0, solution: undefined };
  work.solution = ode({ ...options, rate: (y, t) => ++work.calls && options.rate(y, t) });
  return work;
}

describe('ode', () => {
  it('is accurate between its steps', () => {
    const spring = ode({ initial: [1, 0], rate: ([x, v]) => [v, -4 * x] });
    for (let t = 0; t <= 10; t += 0.137) expectNear(spring.at(t), [Math.cos(2 * t), -2 * Math.sin(2 * t)], 1e-10);
    expect(spring.at(-1)).toEqual([1, 0]);
  });

  it.each([
    ['in its own units', 1, 1],
    ['of a planet', 1.496e11, 1.327e20],
    ['of an electron', 5.29e-11, 253.3],
  ])('closes a Kepler orbit %s after 10 turns', (_, axis, gm) => {
    const { orbit, period } = kepler(axis, gm);
    expectNear(k.div(orbit.at(10 * period).position, axis).at(0), [0.4, 0, 0], 1e-6);
  });

  it('gives the same bits in any order of queries, beyond the steps that it keeps', () => {
    const lorenz = () =>
      ode({ initial: [1, 1, 1], rate: ([x, y, z]) => [10 * (y - x), x * (28 - z) - y, x * y - (8 / 3) * z] });
    const next = k.random(3);
    const times = Array.from({ length: 40 }, () => 900 * next());
    const [forward, shuffled] = [lorenz(), lorenz()];
    const expected = new Map(times.toSorted((a, b) => a - b).map((t) => [t, forward.at(t)]));
    for (const t of times) expect(shuffled.at(t)).toEqual(expected.get(t));
  });

  it('knows its own rate', () => {
    const decay = ode({ initial: 1, rate: (y) => -2 * y, from: 1 });
    expect(derivative(decay).at(2)).toBe(-2 * decay.at(2));
    expect(derivative(decay).at(0.5)).toBe(0);
    expectNear(derivative(derivative(decay)).at(2), 4 * Math.exp(-2), 1e-9);
  });

  it('keeps the angular momentum of a tumbling body', () => {
    const spin = (q) => q.rotate(k.div(q.inverse().rotate([0.01, 2, 0.01]), [1, 2, 3]).at(0));
    const body = ode({ initial: k.quat(0, 0, 0, 1), rate: spin });
    const energy = (t) => k.dot(spin(body.at(t)), [0.01, 2, 0.01]).at(0);
    expectNear(energy(20), energy(0), 1e-9);
    expect(Math.min(...[10, 12, 14, 16, 18, 20].map((t) => body.at(t).rotate([0, 1, 0])[1]))).toBeLessThan(-0.9);
  });

  it('brings a block to rest under dry friction', () => {
    const block = ode({ initial: [0, 2], rate: ([, v]) => [v, -Math.sign(v)] });
    expectNear(block.at(5), [2, 0], 2e-3);
  });
});

describe('stiff systems', () => {
  const robertson = ([a, b, c]) => [-0.04 * a + 1e4 * b * c, 0.04 * a - 1e4 * b * c - 3e7 * b * b, 3e7 * b * b];

  it.each(['auto', 'stiff'])("give Robertson's published concentrations by the method %s", (method) => {
    const work = counted({ initial: [1, 0, 0], rate: robertson, method });
    const [a, b, c] = work.solution.at(40);
    expectNear([a, b * 1e4, c], [0.7158270687, 0.09185534765, 0.2841637457], 1e-8);
    expect(work.calls).toBeLessThan(20_000);
  });

  it('follow a slow force under a fast decay', () => {
    const work = counted({ initial: 0, rate: (y, t) => -1e9 * (y - Math.cos(t)) - Math.sin(t) });
    for (const t of [0.1, 1.23, 3]) expectNear(work.solution.at(t), Math.cos(t), 1e-7);
    expect(work.calls).toBeLessThan(20_000);
  });

  it("keep the period of van der Pol's oscillator", () => {
    const work = counted({ initial: [2, 0], rate: ([x, v]) => [v, 1e6 * ((1 - x * x) * v - x)] });
    expectNear(work.solution.at(2), [1.706167732170483, -0.8928097010247975], 1e-6);
    expect(work.calls).toBeLessThan(200_000);
  });

  it('conduct heat along a rod', () => {
    const n = 100;
    const initial = Float64Array.from({ length: n }, (_, i) => Math.sin((Math.PI * (i + 1)) / (n + 1)));
    const rod = ode({
      initial,
      rate: (u) => u.map((x, i) => ((u[i - 1] ?? 0) - 2 * x + (u[i + 1] ?? 0)) * (n + 1) ** 2),
    });
    const decay = Math.exp(-0.3 * 2 * (n + 1) ** 2 * (1 - Math.cos(Math.PI / (n + 1))));
    expectNear(
      rod.at(0.3),
      initial.map((x) => x * decay),
      1e-8,
    );
  });
});

describe('events', () => {
  const g = 9.81;
  const fall = Math.sqrt(2 / g);
  const ball = (bounciness, { height = 1, floor = 0, lift = (_) => 0 } = {}) =>
    ode({
      initial: { x: 0, y: floor + height, v: 0 },
      rate: ({ v }, t) => ({ x: 1, y: v, v: lift(t) - g }),
      events: [{ when: ({ y }) => y - floor, change: (state) => ({ ...state, v: -bounciness * state.v }) }],
    });

  it('bounce at the exact time', () => {
    const motion = ball(0.8);
    expectNear(motion.at(fall - 1e-12).v, -g * fall, 1e-9);
    expectNear(motion.at(fall + 1e-12).v, 0.8 * g * fall, 1e-9);
    expectNear(motion.at(fall * (1 + 1.6 + 0.64)).y, 0.8 ** 4, 1e-12);
  });

  it.each([
    [0, {}],
    [0.5, { floor: 3 }],
    [0.8, {}],
    [0.98, {}],
    [0.8, { height: 0 }],
  ])('come to rest after endless bounces of %d, while the rest goes on', (bounciness, options) => {
    const motion = ball(bounciness, options);
    const [floor, end] = [options.floor ?? 0, (fall * (1 + bounciness)) / (1 - bounciness) + 0.01];
    for (let t = 0; t < end; t += end / 997) expect(motion.at(t).y).toBeGreaterThan(floor - 1e-9);
    for (const t of [end, end + 2]) expectNear(motion.at(t), { x: t, y: floor, v: 0 }, 1e-6);
    expectNear(derivative(motion).at(end + 1), { x: 1, y: 0, v: 0 }, 1e-6);
  });

  it('let go of what rests when it is lifted', () => {
    const lift = k.keys(
      [
        [0, 0],
        [3, g + 2],
      ],
      { curve: 'step' },
    );
    expectNear(ball(0.5, { lift: (t) => lift.at(t) }).at(4).y, 1, 1e-7);
  });

  it('slide down a slope once they no longer bounce on it', () => {
    const change = ([x, y, u, v]) => {
      const kick = (1.6 * (0.5 * u + v)) / 1.25;
      return [x, y, u - 0.5 * kick, v - kick];
    };
    const events = [{ when: ([x, y]) => y + 0.5 * x, change }];
    const slider = ode({ initial: [0, 1, 0, 0], rate: ([, , u, v]) => [u, v, 0, -10], events });
    expectNear(slider.at(5), [49.6, -24.8, 20, -10], 1e-4);
  });

  it('reset, count and stop', () => {
    const saw = ode({ initial: 0, rate: () => 1, events: [{ when: (y) => 0.3 - y, change: () => 0 }] });
    expectNear(saw.at(1), 0.1);
    const turns = ode({
      initial: [1, 0, 0],
      rate: ([x, v]) => [v, -x, 0],
      events: [{ when: ([x]) => x, change: ([x, v, n]) => [x, v, n + 1] }],
    });
    expect(turns.at(20)[2]).toBe(3);
    const shot = ode({
      initial: [0, 0, 5],
      rate: ([, , v]) => [2, v, -10],
      events: [{ when: ([, y]) => y, change: 'stop' }],
    });
    expectNear(shot.at(9), [2, 0, -5]);
  });

  it('are breaks for an integral of the solution', () => {
    const motion = ball(0.8);
    expectNear(integral(k.component(motion, 'v'), 1).at(2), motion.at(2).y, 1e-9);
  });
});

describe('integral', () => {
  it('integrates numbers, vectors, rotations and transforms', () => {
    expectNear(integral(k.cos(time), 2).at(3), 2 + Math.sin(3));
    expectNear(integral((t) => [1, t, t * t]).at(3), [3, 4.5, 9]);
    expectNear(integral((t) => [0, t, 0], k.quat(0, 0, 0, 1)).at(2), k.axisAngle([0, 1, 0], 2));
    const moving = k.mul(
      k.translation(k.vector(time, 1, 0)),
      k.rotation(k.vector(1, time, 0), time),
      k.scaling(k.exp(time)),
    );
    expectNear(integral(derivative(moving), moving).at(1.5), moving.at(1.5), 1e-9);
    expect(derivative(integral(k.sin(time))).at(2)).toBe(Math.sin(2));
  });

  it('crosses jumps and kinks that it is not told of', () => {
    expectNear(integral((t) => (t > 1 && t < 1.1 ? 1 : 0)).at(2), 0.1, 1e-8);
    expectNear(integral(integral((t) => Math.max(0, t - 1))).at(2), 1 / 6, 1e-9);
    expectNear(integral((t) => (440 * t) % 1).at(1), 0.5, 1e-6);
    expectNear(integral((t) => t ** 12).at(1), 1 / 13);
    expectNear(integral((t) => Math.sin(t) ** 2 + Math.cos(t) ** 2 - 1).at(2), 0);
    expectNear(integral((t) => Math.sqrt(1 - t * t)).at(1), Math.PI / 4, 1e-8);
  });

  it('is exact at the cues of the variables that it reads', async () => {
    const film = k.film((stage) => {
      const push = k.variable(0);
      stage.watch('total', integral(push));
      stage.watch('late', integral(push.delay(0.37)));
      stage.wait(0.7);
      stage.play(push.set(1000));
      stage.wait(0.001);
      stage.play(push.set(0));
      stage.play(push.to(2, { lasts: 1 }));
    });
    const [before, after] = await sample(film, { at: [0.7, 3] });
    expect(before.values.total).toBe(0);
    expectNear([after.values.total, after.values.late], [2 + 2 * 1.299, 2 + 2 * 0.929], 1e-10);
  });
});

describe('takes of one film', () => {
  it('share a solution, and are not held up by one that is read in a time of its own', async () => {
    let calls = 0;
    const film = k.film((stage) => {
      const spring = (stiffness) => ode({ initial: [1, 0], rate: ([x, v]) => [v, -stiffness * x] });
      stage.watch('atom', spring(1e30).speed(1e-15));
      stage.watch('x', ode({ initial: 1, rate: (y) => ++calls && -y }));
    });
    const [leader, follower] = [await load(film), await load(film)];
    const state = leader.share(3);
    calls = 0;
    follower.adopt(state);
    expectNear(follower.sample(3).values.x, Math.exp(-3));
    expectNear(follower.sample(3).values.atom[0], Math.cos(3), 1e-9);
    expect(calls).toBe(0);
  });
});

describe('a system that goes wrong', () => {
  it.each([
    [{ initial: { a: 0, b: 1 }, rate: ({ b }) => ({ a: 1, b: b * b }) }, /blows up at t = 1: b,/],
    [{ initial: 1, rate: (y) => 1000 * y }, /blows up at t = 0\.\d+: y,/],
    [{ initial: [1, 0], rate: ([x, v]) => [v, -Math.sign(x) / (x * x)] }, /blows up at t = 1.110721: y\[\d\]/],
    [{ initial: 1, rate: (y) => -1 / y }, /blows up at t = 0.5: y/],
    [{ initial: 0, rate: (_, t) => 1 / (1 - t) }, /blows up at t = 1: y/],
    [{ initial: [0, 0], rate: (_, t) => [1, Math.sqrt(2 - t)] }, /at t = 2: the rate of y\[1\] is NaN/],
    [{ initial: [1, 0], rate: ([x, v]) => [v, -1e24 * x] }, /stalls at t = .*: y\[\d\] needs steps/],
    [{ initial: [1, 0], rate: () => [1] }, /the rate must be an array of 2 numbers, but is \[1\]/],
    [{ initial: { x: 1, v: 0 }, rate: () => ({ x: 1, vv: 0 }) }, /the rate of v must be a number/],
    [{ initial: Number.NaN, rate: () => 1 }, /y at t = 0 must be a finite number/],
    [{ initial: 1, rate: () => 1, tolerence: 1 }, /unknown option "tolerence"/],
  ])('is reported: %#', (options, message) => {
    expect(() => ode(options).at(3)).toThrow(message);
  });

  it('can still be read before that', () => {
    const growth = ode({ initial: 1, rate: (y) => y * y });
    expect(() => growth.at(2)).toThrow(/blows up/);
    expectNear(growth.at(0.9), 10, 1e-8);
  });

  it('cannot read itself', () => {
    const loop = ode({ initial: 1, rate: (_, t) => loop.at(t - 1) });
    expect(() => loop.at(1)).toThrow(/reads its own solution/);
  });
});
