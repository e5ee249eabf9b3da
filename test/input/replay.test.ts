// A take depends on which inputs it has, and not on how they came or on what was read in between.
import fc from 'fast-check';
import { add, box, derivative, distance, equal, mul, ode, sphere, trail, variable, vector } from 'kinora';
import { floor, gravity, kick, massPoint, particles, rigid, spring } from 'kinora/physics';
import { describe, expect, it } from 'vitest';
import { FRONT, open, placeOf, straight, viewer } from './support.ts';

const FILMS = {
  equations(stage) {
    const k = stage.slider('k', 30);
    const [x, knee, hand] = [variable(1), variable([1, 1, 0]), variable([2, 0, 0])];
    const wobble = ode({ initial: [1, 0], rate: ([y, v], t) => [v, x.at(t) - k.at(t) * y] });
    stage.assert(
      equal(
        derivative(derivative(x)),
        mul(
          -1,
          add(
            mul(k, x),
            hand.map(([along]) => along),
          ),
        ),
      ),
    );
    stage.assert([equal(distance(knee, [0, 0, 0]), 1.5), equal(distance(knee, hand), 1.5)]);
    stage.drag(stage.add(sphere({ radius: 0.5 }).move(hand).named('it')));
    stage.add(trail(vector(x, 0, 0), { lasts: 0.5 }).pickable(false));
    stage.button('go').on(() => {
      const follower = variable(0);
      stage.assert(equal(derivative(follower), x));
      stage.watch('follower', follower);
      stage.play(k.to(10, { lasts: 0.3 }));
    });
    stage.watch('all', (t) => [x.at(t), wobble.at(t), knee.at(t)]);
    stage.watch('nested', ode({ initial: 0, rate: (_, t) => wobble.at(t)[0] }));
  },
  points(stage) {
    const ball = stage.add(massPoint({ at: [2, 0, 0], radius: 0.5 }).named('it'));
    stage.add(
      spring([0, 2, 0], ball, { stiffness: stage.slider('k', 30) }).pickable(false),
      gravity(),
      floor().move([0, -1, 0]),
    );
    stage.add(particles({ rate: 20 }).named('sparks').pickable(false));
    stage.drag(ball);
    stage.button('go').on(() => {
      const other = stage.add(rigid(box({ size: 0.5 }), { at: [stage.now, 2, 0] }).named('crate'));
      stage.add(spring(ball, other).pickable(false));
      stage.play(kick(ball, [0, 3, 0]));
    });
  },
};

const TIMES = Array.from({ length: 24 }, (_, i) => 0.0371 + i * 0.0973);

describe.each(Object.entries(FILMS))('%s', (_, build) => {
  const opened = (inputs = []) => open((stage) => [stage.camera(FRONT), build(stage)], { duration: 2 }, { inputs });

  /** What a page showed, frame by frame, and the inputs that it was given meanwhile. */
  async function session() {
    const take = await opened();
    const [a, b] = [viewer(take, 'a'), viewer(take, 'b')];
    const shown = [];
    let path = straight([], []);
    for (const [i, t] of TIMES.entries()) {
      const between = t - 0.0421;
      if (i === 3) path = straight(placeOf(take, 'it', between), [1, 1.5, 0]);
      if (i >= 3 && i <= 12) await a[i === 3 ? 'down' : i === 12 ? 'up' : 'move'](between, path((i - 3) / 9));
      if (i > 6 && i < 10) await b.send(t - 0.001, 'k', { hold: 5 * i });
      if (i === 10 || i === 20) await b.send(t, 'k', 2 * i);
      if (i === 14 || i === 17) await b.send(t - 0.0002, 'go', true);
      take.at(t);
      shown.push(take.sample(t));
    }
    expect(take.errors).toEqual([]);
    return { take, shown, inputs: [...take.inputs] };
  }
  const live = session();

  it('replays to the last bit, forwards, backwards and when scrubbed', async () => {
    const { take, shown, inputs } = await live;
    expect(shown[12].objects.it.position[1]).toBeGreaterThan(0.8);
    const [forwards, backwards] = [await opened(inputs), await opened(inputs)];
    expect(TIMES.map((t) => forwards.sample(t))).toEqual(shown);
    for (const it of [backwards, take]) expect(TIMES.toReversed().map((t) => it.sample(t))).toEqual(shown.toReversed());
  });

  it('is unchanged before the time of an input', async () => {
    const { shown, inputs } = await live;
    for (const count of [2, 13]) {
      const take = await opened(inputs.filter(({ time }) => time <= TIMES[count]));
      take.sample(2);
      expect(take.sample(TIMES[count])).toEqual(shown[count]);
    }
  });

  it('ends the same in whatever order its inputs come and go', async () => {
    const { shown, inputs } = await live;
    const stray = [0.5, 1.9].map((time, sequence) => ({ time, source: 'c', sequence, target: 'k', value: 99 }));
    const all = [...inputs, ...stray];
    const run = async (order) => {
      const take = await opened();
      for (const input of order) {
        await take.give([input]);
        take.sample(input.time + 0.05);
      }
      await take.drop(stray);
      expect(take.sample(TIMES.at(-1))).toEqual(shown.at(-1));
    };
    await fc.assert(fc.asyncProperty(fc.shuffledSubarray(all, { minLength: all.length }), run), {
      seed: 1,
      numRuns: 1,
      endOnFailure: true,
    });
  });

  it('gives the same in a take that adopts its state', async () => {
    const { shown, inputs } = await live;
    const [leader, worker] = [await opened(inputs), await opened(inputs)];
    for (let i = 1; i < TIMES.length; i += 3) {
      worker.adopt(structuredClone(leader.share(TIMES[i])));
      expect(worker.sample(TIMES[i])).toEqual(shown[i]);
    }
  });
});

it('frames its camera to the film without input', async () => {
  const build = (stage) => stage.add(sphere().move(vector(stage.slider('x', 0), 0, 0)));
  const given = await open(build, {}, { inputs: [{ time: 0, source: 'a', sequence: 0, target: 'x', value: 9 }] });
  expect(given.at(1).views[0].camera).toEqual((await open(build)).at(1).views[0].camera);
});

it('takes as few steps for an event after a long time as at the start', async () => {
  let reads = 0;
  const take = await open((stage) => {
    const k = stage.slider('k', 30);
    const stiffness = (t) => k.at(t) + 0 * reads++;
    stage.add(
      spring([0, 2, 0], stage.add(massPoint({ radius: 0.1 }).named('it')), { stiffness, radius: 0.1 }),
      gravity(),
    );
  });
  const me = viewer(take);
  const cost = async (from) => {
    for (let i = 0; i < 20; i++) {
      if (i === 10) reads = 0;
      await me.send(from + i / 60, 'k', 30 + i);
      take.sample(from + i / 60);
    }
    return reads;
  };
  const first = await cost(1);
  expect(await cost(60)).toBeLessThan(1.2 * first);
});

it('ties new variables to constrained ones without solving the past again', async () => {
  let reads = 0;
  const take = await open((stage) => {
    const [k, angle] = [stage.slider('k', 1), variable(0)];
    stage.assert(equal(derivative(angle), (t) => 1 + 0 * (t + reads++)));
    const turns = variable(0);
    stage.assert(equal(turns, add(angle, k)));
    stage.button('tie').on(() => {
      const [follower, gap] = [variable(0), variable(0)];
      stage.play(gap.set(5));
      stage.assert(equal(follower, add(turns, gap)));
      stage.watch('follower', follower);
    });
  });
  const me = viewer(take);
  const cost = async (time) => {
    take.sample(time);
    await me.send(time, 'k', 2);
    take.sample(time + 0.1);
    reads = 0;
    await me.send(time + 0.2, 'tie', true);
    expect(Object.values(take.sample(time + 0.3).values).at(-1)).toBeCloseTo(time + 0.3 + 2 + 5, 6);
    return reads;
  };
  const first = await cost(1);
  for (let time = 2; time < 200; time++) await me.send(time, 'k', time % 7);
  expect(await cost(200)).toBeLessThan(1.5 * first);
  expect([take.sample(1.1).values, take.errors]).toEqual([{}, []]);
  expect(take.sample(1.5).values.follower).toBeCloseTo(8.5, 6);
});
