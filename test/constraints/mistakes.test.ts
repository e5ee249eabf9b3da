import { add, constraint, derivative, distance, div, equal, mul, sphere, sub, time, variable } from 'kinora';
import { describe, expect, it } from 'vitest';
import { built, errorOf } from './support.ts';

const LINE = String.raw`\(mistakes\.test\.ts:\d+\)`;
const matching = (text: string) => new RegExp(text.replaceAll('@', LINE));

describe('conflicts', () => {
  it('name each constraint and its line, and leave the earlier state', async () => {
    const { error, y } = await built((stage) => {
      const [x, y] = [variable(0), variable(0)];
      stage.assert(equal(y, mul(2, x)), { name: 'double' });
      stage.assert(equal(x, time).named('clock'));
      const error = errorOf(() => stage.at(1).assert(equal(y, 5), { name: 'five' }));
      return { error, y };
    });
    expect(error.message).toMatch(
      matching('t = 1, the constraint "five" @ conflicts with the constraint "double" @ and the constraint "clock" @'),
    );
    expect(error.location?.file).toMatch(/mistakes\.test\.ts$/);
    expect(y.at(3)).toBe(6);
  });

  it('are none between constraints of different times, in whatever order they are written', async () => {
    const { x } = await built((stage) => {
      const x = variable(0);
      stage.at(5).assert(equal(x, 2));
      const early = stage.at(0).assert(equal(x, 1));
      stage.at(5).retract(early);
      return { x };
    });
    expect([x.at(4), x.at(5)]).toEqual([1, 2]);
  });

  it('that begin later are reported for that time', async () => {
    const { x } = await built((stage) => {
      const x = variable(0, { name: 'x' });
      stage.at(5).assert(equal(x, 2));
      stage.at(0).assert(equal(x, 1));
      return { x };
    });
    expect(errorOf(() => x.at(6)).message).toMatch(
      matching('t = 5, the constraint on x @ conflicts with the constraint on x @'),
    );
    expect(x.at(4)).toBe(1);
  });
});

describe('constraints that say the same thing', () => {
  it('are no conflict, and each holds when the other is retracted', async () => {
    const { x } = await built((stage) => {
      const x = variable(0);
      const first = stage.assert(equal(x, time));
      stage.assert(equal(mul(3, x), mul(3, time)));
      stage.at(3).retract(first);
      return { x };
    });
    for (const t of [1, 4]) expect(x.at(t)).toBeCloseTo(t, 12);
  });

  it('may be more equations than unknowns', async () => {
    const { x, y } = await built((stage) => {
      const [x, y] = [variable(0), variable(0)];
      stage.assert([equal(add(x, y), time), equal(sub(x, y), 1), equal(mul(2, x), add(time, 1))]);
      return { x, y };
    });
    expect(x.at(4)).toBeCloseTo(2.5, 9);
    expect(y.at(4)).toBeCloseTo(1.5, 9);
  });

  it('count once, either way round', async () => {
    const { x, y } = await built((stage) => {
      const [x, y, v] = [variable(0), variable(0), variable(1)];
      stage.assert([equal(derivative(x), v), equal(v, derivative(x)), equal(y, mul(2, x)), equal(y, mul(2, x))]);
      stage.assert(equal(v, 3));
      return { x, y };
    });
    expect(x.at(2)).toBeCloseTo(6, 9);
    expect(y.at(2)).toBeCloseTo(12, 9);
  });

  it('conflict where they part', async () => {
    const { x, error } = await built((stage) => {
      const x = variable(0);
      stage.assert(equal(x, time));
      stage.assert(equal(x, (t) => Math.min(t, 5)));
      return { x, error: errorOf(() => stage.assert(equal(x, 0))) };
    });
    expect(error.message).toMatch(/t = 0, .* conflicts/);
    expect(errorOf(() => x.at(6)).message).toMatch(/t = 6, .* conflicts/);
    expect(x.at(4)).toBe(4);
  });
});

describe('failures', () => {
  it('name the variable that blows up, and the time', async () => {
    const { take } = await built((stage) => {
      const x = variable(1);
      stage.assert(equal(derivative(x), mul(x, x)));
      stage.watch('height', x);
      return {};
    });
    expect(errorOf(() => take.sample(2)).message).toMatch(matching('t = (1|0.99999\\d*): the variable "height" @'));
    expect(take.sample(0.5).values.height).toBeCloseTo(2, 8);
  });

  it('name the first variable that is no number', async () => {
    const { z } = await built((stage) => {
      const [y, z] = [variable(0, { name: 'y' }), variable(0)];
      stage.assert([equal(y, div(1, sub(time, 2))), equal(z, add(y, 1))]);
      return { z };
    });
    expect(errorOf(() => z.at(2)).message).toMatch(matching('t = 2, .* makes the variable "y" @ Infinity'));
  });

  it('say when a linkage comes apart', async () => {
    const { joint } = await built((stage) => {
      const joint = variable([1, 1], { name: 'joint' });
      stage.assert([
        equal(distance(joint, [0, 0]), 2),
        equal(
          distance(joint, (t) => [2 + t, 0]),
          2,
        ),
      ]);
      return { joint };
    });
    expect(errorOf(() => joint.at(3)).message).toMatch(
      matching('t = 2(.0000\\d+)?, no value of the variable "joint" @ satisfies'),
    );
    expect(joint.at(1)[0]).toBeCloseTo(1.5, 9);
  });

  it('refuse a cycle through a function', async () => {
    const { x, y } = await built((stage) => {
      const [x, y] = [variable(1), variable(1)];
      stage.assert([equal(x, (t) => x.at(t) + 1), equal(derivative(y), (t) => -y.at(t))]);
      return { x, y };
    });
    for (const it of [x, y]) expect(errorOf(() => it.at(1)).remedy).toMatch(/Reads inside a function are one-way/);
  });
});

describe('bad arguments', () => {
  const solve = () => ({});
  it.each<[RegExp, (stage: Parameters<Parameters<typeof built>[0]>[0]) => unknown]>([
    [/must be a constraint/, (stage) => stage.assert(true as never)],
    [/Did you mean "strong"/, (stage) => stage.assert(equal(variable(0), 1), { strength: 'strnog' as never })],
    [/Did you mean "strength"/, (stage) => stage.assert(equal(variable(0), 1), { strenght: 'weak' } as never)],
    [/no variable that/, (stage) => stage.assert(equal(time, 1))],
    [/can never be equal/, () => equal(variable(0), [1, 2, 3] as never)],
    [/can never be equal/, () => equal(variable(sphere()), 1 as never)],
    [/each side must be/, () => equal(variable(0), undefined as never)],
    [/has not been asserted/, (stage) => stage.retract(equal(variable(0), 1))],
    [
      /Did you mean "width"/,
      () => constraint({ variables: { width: variable(0) }, methods: [{ outputs: ['widht' as never], solve }] }),
    ],
    [/rate.* must be an array of 3/, () => variable([0, 0, 0], { rate: 1 as never })],
  ])('are refused: %s', async (expected, mistake) => {
    const { error } = await built((stage) => ({ error: errorOf(() => mistake(stage)) }));
    expect(`${error.message} ${error.remedy}`).toMatch(expected);
    expect(error.location?.file).toMatch(/mistakes\.test\.ts$/);
  });
});
