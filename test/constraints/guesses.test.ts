import { add, derivative, equal, integral, keys, mul, ode, signal, variable } from 'kinora';
import { describe, it } from 'vitest';
import { built, expectNear } from './support.ts';

describe('integrals in constraints', () => {
  it('close a cycle into a differential equation', async () => {
    const { x, whole } = await built((stage) => {
      const [x, v, a] = [variable([0, 0, 0]), variable([0, 0, 0]), variable([0, 0, 0])];
      const whole = integral(v, [1, 0, 0]);
      stage.assert([equal(x, whole), equal(v, integral(a)), equal(a, mul(-4, x))]);
      return { x, whole };
    });
    for (const it of [x, whole]) expectNear(it.at(2), [Math.cos(4), 0, 0], 1e-7);
  });

  it('nest, and count from 0 whenever they are asserted', async () => {
    const { x } = await built((stage) => {
      const [x, a] = [variable(0), variable(0)];
      stage.play(a.to(2, { ease: 'linear' }));
      stage.assert(equal(x, mul(2, integral(integral(a)))));
      return { x };
    });
    expectNear([x.at(0.5), x.at(2)], [0, 14 / 3]);
  });
});

describe('signals where a value might stand', () => {
  it('give a first rate, and the values of keys', async () => {
    const { x, hop } = await built((stage) => {
      const speed = stage.slider('speed', 2);
      const x = variable(0, { rate: speed });
      stage.assert(equal(derivative(derivative(x)), 0));
      stage.at(3).play(speed.set(8));
      return {
        x,
        hop: keys([
          [0, 0],
          [4, speed],
        ]),
      };
    });
    expectNear([x.at(5), hop.at(2), hop.at(3), derivative(hop).at(1)], [10, 1, 6, 0.5]);
  });

  it('come from operators inside functions', () => {
    expectNear(ode({ initial: [1, 2, 0], rate: (y) => mul(-1, y) }).at(1), [1 / Math.E, 2 / Math.E, 0]);
    expectNear(signal((t) => add([1, 0, 0], [0, t, 0])).at(2), [1, 2, 0]);
  });
});
