import fc from 'fast-check';
import {
  add,
  axisAngle,
  cos,
  derivative,
  distance,
  equal,
  film,
  lift,
  mul,
  neg,
  ode,
  pow,
  quat,
  type Stage,
  sin,
  sub,
  time,
  type Vec3,
  variable,
  vector,
} from 'kinora';
import { load } from 'kinora/node';
import { describe, expect, it } from 'vitest';
import { built, expectNear } from './support.ts';

const LINEAR = { lasts: 1, ease: 'linear' } as const;
const second = (x: Parameters<typeof sin>[0]) => derivative(derivative(x as number));

describe('cycles through derivatives', () => {
  it('start from a given rate, and solve for the acceleration, not its coefficient', async () => {
    const { x, k } = await built((stage) => {
      const [x, k] = [variable(1, { rate: 2 }), variable(4)];
      stage.at(1).assert(equal(add(second(x), mul(k, x)), 0));
      return { x, k };
    });
    expectNear(
      [x.at(0.5), x.at(8), derivative(x).at(8), k.at(8)],
      [1, Math.cos(14) + Math.sin(14), 2 * (Math.cos(14) - Math.sin(14)), 4],
      1e-8,
    );
  });

  it.each([false, true])('integrate coupled equations, written backwards: %s', async (isBackwards) => {
    const { x, y } = await built((stage) => {
      const [x, y] = [variable(1), variable(0)];
      const laws = [equal(y, derivative(x)), equal(neg(x), derivative(y))];
      stage.assert(isBackwards ? laws.reverse() : laws);
      return { x, y };
    });
    expectNear([x.at(4), y.at(4)], [Math.cos(4), -Math.sin(4)], 1e-8);
  });

  it('go on from the value and velocity at which an animation lets go', async () => {
    const { x, k } = await built((stage) => {
      const [x, force, k] = [variable(0), variable(0), variable(1)];
      stage.assert(equal(force, mul(-1, mul(k, x))));
      const law = stage.assert(equal(second(x), force), { strength: 'medium' });
      stage.play(x.to(3, LINEAR));
      stage.at(4).retract(law);
      return { x, k };
    });
    const free = (t: number) => 3 * (Math.cos(t - 1) + Math.sin(t - 1));
    expectNear(
      [x.at(0.5), x.at(2), x.at(4), x.at(9), derivative(x).at(9), k.at(9)],
      [1.5, free(2), free(4), free(4), 0, 1],
      1e-8,
    );
  });

  it('keep their velocity when a parameter or the variable itself jumps', async () => {
    const { x, g } = await built((stage) => {
      const [x, g] = [variable(0), stage.slider('g', 2)];
      stage.assert(equal(second(x), g));
      stage.at(1).play(g.set(-2));
      stage.at(1.5).play(x.set(10));
      return { x, g };
    });
    expectNear([x.at(1), x.at(1.25), x.at(2), g.at(2)], [1, 1.4375, 10.25, -2]);
  });

  it('let a value, its rate and its acceleration move each other', async () => {
    const { value, rate, push } = await built((stage) => {
      const [value, rate, push] = ['value', 'rate', 'push'].map((name) => stage.slider(name, 0));
      stage.assert([equal(derivative(value), rate), equal(derivative(rate), push)]);
      stage.play(value.to(1, { ease: 'in' }));
      stage.at(2).play(rate.to(2, LINEAR));
      stage.at(4).play(push.set(1));
      return { value, rate, push };
    });
    const all = (t: number) => [value, rate, push].map((it) => it.at(t));
    expectNear([0.5, 1.5, 2.5, 3.5, 6].map(all), [
      [0.25, 1, 2],
      [1, 0, 0],
      [1.25, 1, 2],
      [3, 2, 0],
      [10, 4, 1],
    ]);
  });

  it('solve for accelerations that are tied together: a double pendulum keeps its energy', async () => {
    const { energy } = await built((stage) => {
      const [a, b] = [variable(2), variable(1)];
      const [da, db, gap] = [derivative(a), derivative(b), sub(a, b)];
      stage.assert([
        equal(add(mul(2, second(a)), mul(second(b), cos(gap)), mul(db, db, sin(gap)), mul(2 * 9.81, sin(a))), 0),
        equal(add(second(b), mul(second(a), cos(gap)), mul(-1, da, da, sin(gap)), mul(9.81, sin(b))), 0),
      ]);
      const kinetic = add(mul(da, da), mul(0.5, db, db), mul(da, db, cos(gap)));
      return { energy: sub(kinetic, mul(9.81, add(mul(2, cos(a)), cos(b)))) };
    });
    expectNear(energy.at(3), energy.at(0), 1e-6);
  });

  it('solve a long series of lags as one system', async () => {
    const { last } = await built((stage) => {
      const lags = Array.from({ length: 20 }, () => variable(0));
      stage.assert(lags.map((x, i) => equal(derivative(x), mul(10, sub(lags[i - 1] ?? 1, x)))));
      return { last: lags[19] };
    });
    // The chance of at least 20 events of a Poisson process, where 20 are expected.
    let [term, fewer] = [Math.exp(-20), 0];
    for (let k = 0; k < 20; k++) [fewer, term] = [fewer + term, (term * 20) / (k + 1)];
    expectNear(last.at(2), 1 - fewer, 1e-8);
  });

  it('read, and are read by, an ode across a cue', async () => {
    const { total } = await built((stage) => {
      const [x, total] = [variable(1), variable(0)];
      const spent = ode({ initial: 0, rate: (_, t) => x.at(t) });
      stage.assert([equal(derivative(x), neg(x)), equal(total, add(x, spent))]);
      stage.at(1).play(x.set(1));
      return { total };
    });
    expectNear([total.at(2), total.at(0.5)], [2 - Math.exp(-1), 1], 1e-8);
  });

  it('integrate rotations, and the derivative of a product', async () => {
    const { turn, speed } = await built((stage) => {
      const [turn, speed] = [variable(quat(0, 0, 0, 1)), variable(6)];
      stage.assert([equal(derivative(turn), [0, 2, 0]), equal(derivative(mul(add(1, time), speed)), 0)]);
      return { turn, speed };
    });
    expectNear([turn.at(1), speed.at(2)], [axisAngle([0, 1, 0], 2), 2], 1e-8);
  });
});

/** The upper meeting point of circles about a crank's tip and about [4, 0]. */
function elbow(angle: number, coupler: number, rocker: number): Vec3 {
  const [x, y] = [Math.cos(angle), Math.sin(angle)];
  const span = Math.hypot(4 - x, y);
  const turn = Math.atan2(-y, 4 - x) + Math.acos((coupler ** 2 + span ** 2 - rocker ** 2) / (2 * coupler * span));
  return [x + coupler * Math.cos(turn), y + coupler * Math.sin(turn), 0];
}

function fourBar(stage: Stage) {
  const [joint, crank] = [variable([3, 2, 0]), variable(0)];
  const tip = vector(cos(crank), sin(crank), 0);
  stage.assert([equal(distance(tip, joint), 3), equal(distance(joint, [4, 0, 0]), 2.002)]);
  stage.play(crank.to(20 * Math.PI, { lasts: 5, ease: 'linear' }));
  return { joint, crank };
}

describe('algebraic cycles', () => {
  it('solve simultaneous equations', async () => {
    const { x, y } = await built((stage) => {
      const [x, y] = [variable(0), variable(0)];
      stage.assert([equal(add(x, y), mul(10, time)), equal(sub(x, y), 2)]);
      return { x, y };
    });
    expectNear([x.at(3), y.at(3), derivative(x).at(3)], [16, 14, 5]);
  });

  it('keep a four-bar linkage on its branch where the other comes close', async () => {
    const { joint } = await built(fourBar);
    for (const t of [4.9, 0, 0.25, 2.2501, 1.3, 3.77, 5]) expectNear(joint.at(t), elbow(4 * Math.PI * t, 3, 2.002));
  });

  it('keep any crank and rocker on its branch, at any speed', async () => {
    const between = (min: number, max: number) => fc.integer({ min: 100 * min, max: 100 * max }).map((n) => n / 100);
    const stays = fc.asyncProperty(
      between(3, 4),
      between(2.25, 5),
      between(-40, 40),
      async (coupler, rocker, speed) => {
        const { joint } = await built((stage) => {
          const joint = variable(elbow(0, coupler, rocker));
          const tip = vector(cos(mul(speed, time)), sin(mul(speed, time)), 0);
          stage.assert([equal(distance(tip, joint), coupler), equal(distance(joint, [4, 0, 0]), rocker)]);
          return { joint };
        });
        expectNear(joint.at(0.777), elbow(0.777 * speed, coupler, rocker));
      },
    );
    await fc.assert(stays, { seed: 4, numRuns: 20 });
  });

  it('take a parallelogram through its flat positions, in angles', async () => {
    const { rocker, coupler } = await built((stage) => {
      const [coupler, rocker, crank] = [variable(0.1), variable(0.9), variable(1)];
      const arm = (size: number, angle: typeof crank) => mul(size, vector(cos(angle), sin(angle)));
      stage.assert(equal(add(arm(1, crank), arm(3, coupler)), add([3, 0], arm(1, rocker))));
      stage.play(crank.to(21, { lasts: 4, ease: 'linear' }));
      return { rocker, coupler };
    });
    expectNear([rocker.at(4), coupler.at(4), rocker.at(0), rocker.at(2)], [21, 0, 1, 11], 1e-7);
  });

  it('invert any function from where its argument is', async () => {
    const { root, angle, fromZero, cubed } = await built((stage) => {
      const [root, angle, fromZero, cubed, y] = [variable(-1), variable(3), variable(0), variable(1), variable(1)];
      stage.assert([equal(pow(root, 2), add(1, time)), equal(sin(angle), 0.5), equal(mul(fromZero, fromZero), 4)]);
      stage.assert(equal(y, lift((x: number) => x ** 3)(cubed)));
      stage.play(y.to(-27));
      return { root, angle, fromZero, cubed };
    });
    expectNear([root.at(8), angle.at(0), fromZero.at(0), cubed.at(1)], [-3, (5 * Math.PI) / 6, 2, -3]);
  });

  it('bring a point as near to where it is played as its constraints allow', async () => {
    const { bead } = await built((stage) => {
      const bead = variable([2, 0, 0]);
      stage.assert(equal(distance(bead, [0, 0, 0]), 2));
      stage.play(bead.to([0, 30, 40]));
      return { bead };
    });
    expectNear(bead.at(1), [0, 1.2, 1.6], 1e-6);
  });

  it('stop a pulled joint where its linkage is stretched straight', async () => {
    const { knee } = await built((stage) => {
      const [tip, knee] = [variable([0, 1]), variable([3, 2])];
      stage.assert([
        equal(distance(tip, [0, 0]), 1),
        equal(distance(tip, knee), 3),
        equal(distance(knee, [4, 0]), 2.5),
      ]);
      stage.play(knee.to([6, 2]));
      return { knee };
    });
    const x = (16 + 16 - 2.5 ** 2) / 8;
    expectNear(knee.at(1), [x, Math.sqrt(16 - x * x)], 1e-6);
  });

  it('follow an animation through constraints that repeat each other', async () => {
    const { c } = await built((stage) => {
      const [a, b, c] = [variable(0), variable(0), variable(0)];
      stage.assert([equal(a, b), equal(b, c), equal(c, a)]);
      stage.play(a.to(4, LINEAR));
      return { c };
    });
    expectNear([c.at(0.5), c.at(2)], [2, 4]);
  });
});

describe('purity', () => {
  const machine = film({ duration: 6 }, (stage) => {
    const { joint } = fourBar(stage);
    const [bob, lag] = [variable([0, 0, 0]), variable(1)];
    stage.at(0).assert(equal(derivative(derivative(bob)), mul(9, sub(joint, bob))), { strength: 'medium' });
    stage.assert(equal(pow(derivative(lag), 3), sub(-1, mul(lag, lag, 0.01))));
    stage.at(2).play(bob.to([1, 1, 1], LINEAR));
    for (const [name, value] of Object.entries({ joint, bob, lag, speed: derivative(joint) })) stage.watch(name, value);
  });
  const frames = Array.from({ length: 37 }, (_, k) => k);

  it('gives the same bits in any order, and from shared checkpoints', async () => {
    const [forward, shuffled, sharer, adopter] = await Promise.all([0, 1, 2, 3].map(() => load(machine)));
    const expected = frames.map((k) => forward.sample(k / 6).values);
    for (const k of frames.map((i) => (i * 23 + 30) % 37)) expect(shuffled.sample(k / 6).values).toEqual(expected[k]);
    for (const k of frames.filter((i) => i % 3 === 1)) {
      adopter.adopt(structuredClone(sharer.share(k / 6)));
      expect(adopter.sample(k / 6).values).toEqual(expected[k]);
    }
  });
});
