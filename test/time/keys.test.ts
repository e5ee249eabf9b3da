import fc from 'fast-check';
import * as k from 'kinora';
import { describe, expect, it } from 'vitest';
import { centralSlope, expectNear, spinOf, twistOf } from './support.ts';

const { derivative, keys } = k;
const even = (...values) => values.map((value, i) => [i, value]);
const SMOOTH = ['cubic', 'catmull-rom', 'bezier', 'b-spline'];
const unevenKeys = fc
  .array(fc.tuple(fc.integer({ min: 1, max: 30 }), fc.integer({ min: -50, max: 50 })), { minLength: 3, maxLength: 9 })
  .map((list) =>
    list.map(([, value], i) => [list.slice(0, i + 1).reduce((sum, [gap]) => sum + gap / 10, 0), value / 10]),
  );

describe('keys', () => {
  it('are linear unless told, and hold their ends', () => {
    const s = keys([
      [1, 2],
      [3, 6],
    ]);
    expect([0, 1, 2.5, 3, 9].map((t) => s.at(t))).toEqual([2, 2, 5, 6, 6]);
    expect([0, 1, 2, 3].map((t) => derivative(s).at(t))).toEqual([0, 2, 2, 0]);
    expect(keys([[1, 7]], { curve: 'cubic' }).at(0)).toBe(7);
  });

  it('step between any values, on time', () => {
    const words = keys(
      [
        [0, 'red'],
        [0.1 + 0.2, 'go'],
      ],
      { curve: 'step' },
    );
    expect([words.at(0.29), words.at(9 / 30)]).toEqual(['red', 'go']);
  });

  it('give the natural spline, which for 0, 1, 0 is 1.5 t - 0.5 t³', () => {
    const s = keys(even([0, 0, 0], [1, 1, 0], [2, 0, 0]), { curve: 'cubic' });
    expectNear(s.at(0.5), [0.5, 0.6875, 0]);
    expectNear(
      [1, 2, 3, 4].map((n) => Array.from({ length: n }).reduce(derivative, s).at(0.5)[1]),
      [1.125, -1.5, -3, 0],
    );
  });

  it.each(['cubic', 'b-spline'])('keep the acceleration of a %s continuous, however they are spaced', (curve) => {
    const property = fc.property(unevenKeys, (list) => {
      const s = keys(list, { curve });
      for (const order of [s, derivative(s), derivative(derivative(s))]) {
        for (const [t] of list.slice(1, -1)) expectNear(order.at(t - 1e-10), order.at(t), 1e-4);
      }
      if (curve === 'cubic') for (const [t, value] of list) expect(s.at(t)).toBe(value);
    });
    fc.assert(property, { seed: 2, numRuns: 50 });
  });

  it('weigh the control points of a B-spline and of a Bézier curve as their bases do', () => {
    const spline = keys(even(0, 6, 0, 12, 3), { curve: 'b-spline' });
    expectNear(
      [0, 1, 1.5, 4].map((t) => spline.at(t)),
      [0, 4, (23 * 6 + 12) / 48, 3],
    );
    expectNear(keys(even(0, 8, 16, 0), { curve: 'bezier' }).at(1.5), 9);
    // In time as in value: at the parameter 1/2, t is (0 + 2 + 4) / 4.
    expectNear(
      keys(
        [
          [0, 0],
          [1, 2],
          [4, 0],
        ],
        { curve: 'bezier' },
      ).at(1.5),
      1,
    );
  });

  it('pass through Bézier keys that have handles', () => {
    const s = keys(
      [
        [0, 0, { after: 8 }],
        [3, 0, { before: 16 }],
        [4, 1],
      ],
      { curve: 'bezier' },
    );
    expectNear(
      [1.5, 3, 3.25].map((t) => s.at(t)),
      [9, 0, 0.15625],
    );
  });

  it('shape a Catmull-Rom curve by tension, continuity and bias', () => {
    const rates = (shape) => {
      const rate = derivative(
        keys(
          [
            [0, 0],
            [1, 1, shape],
            [2, 4],
          ],
          { curve: 'catmull-rom' },
        ),
      );
      return [rate.at(1 - 1e-10), rate.at(1)];
    };
    expectNear(keys(even(0, 1, 4, 2), { curve: 'catmull-rom' }).at(1.5), (9 * 5 - 2) / 16);
    expectNear(
      [{}, { tension: 1 }, { bias: 1 }, { bias: -1 }, { continuity: -1 }].map(rates),
      [2, 2, 0, 0, 1, 1, 3, 3, 1, 3],
      1e-8,
    );
    expectNear(derivative(keys(even(0, 1, 4), { curve: 'catmull-rom', tension: 0.5 })).at(1), 1);
  });

  const turns = [
    k.axisAngle([1, 0, 0], 0.3),
    k.axisAngle([0, 1, 0], 1.5),
    k.axisAngle([1, 0, 1], 2),
    k.quat(0, 0, 0, -1),
  ];

  it.each(['linear', ...SMOOTH])('turn rotations and transforms along a %s curve, with exact rates', (curve) => {
    const turning = keys(even(...turns), { curve });
    const poses = turns.map((rotation, i) => k.pose({ position: [i, i * i, 0], rotation, scale: 1 + i }).at(0));
    const moving = keys(even(...poses), { curve });
    for (const t of [0.4, 1.5, 2.8]) {
      expectNear(
        derivative(turning).at(t),
        spinOf((at) => turning.at(at), t),
        1e-8,
      );
      expectNear(
        derivative(moving).at(t),
        twistOf((at) => moving.at(at), t),
        1e-8,
      );
      expectNear(
        derivative(derivative(turning)).at(t),
        centralSlope((at) => derivative(turning).at(at), t),
        1e-6,
      );
    }
    expectNear(turning.at(3 - 1e-9).toRotationVector(), [0, 0, 0], 1e-7);
    if (curve !== 'linear') expectNear(derivative(turning).at(1 - 1e-9), derivative(turning).at(1), 1e-6);
  });

  it.each(['linear', ...SMOOTH])('blend colours and records along a %s curve', (curve) => {
    const grey = keys(even('black', 'white'), { curve }).at(0.5);
    expectNear(grey.toOklab(), [0.5, 0, 0], 1e-6);
    expect(keys(even({ x: 0, name: 'a' }, { x: 2, name: 'b' }), { curve }).at(0.5)).toEqual({ x: 1, name: 'a' });
  });

  it('integrate exactly, also when delayed and sped up', () => {
    const pulse = keys(
      [
        [0, 0],
        [5, 1000],
        [5.001, 0],
      ],
      { curve: 'step' },
    );
    expectNear(k.integral(pulse).at(9), 1, 1e-9);
    expectNear(k.integral(pulse.delay(1).speed(2)).at(9), 0.5, 1e-9);
  });

  it.each([
    [
      [
        [0, 0],
        [2, 1],
        [1, 2],
      ],
      {},
      /key 3 is out of order: its time, 1, is before 2/,
    ],
    [
      [
        [0, 0],
        [0, 1],
      ],
      {},
      /key 2 has the same time, 0/,
    ],
    [[], {}, /at least one/],
    [[0, 1], {}, /key 1 must be \[time, value\]/],
    [even(0, [1, 2]), {}, /key 2: \[1, 2\] does not blend with the first value, 0/],
    [even('red', 'bleu'), {}, /key 2: "bleu" does not blend/],
    [even([0, 0], [1, Number.NaN]), {}, /key 2: the value must be finite/],
    [even(0, 1), { curve: 'catmul-rom' }, /curve cannot be "catmul-rom"/],
    [even(0, 1), { tension: 1 }, /tension has no effect on a 'linear' curve/],
  ])('refuse bad input: %#', (list, options, message) => {
    expect(() => keys(list, options)).toThrow(message);
  });
});

describe('predict', () => {
  it('is exact for a parabola and for a steady turn, and never looks ahead', () => {
    expectNear(k.predict(k.mul(k.time, k.time), 2).at(1), 9);
    expectNear(k.predict(k.mul(k.time, k.time), 2, { order: 1 }).at(1), 5);
    expectNear(k.predict(k.rotation([0, 1, 0], k.time), 0.5).at(1), k.axisAngle([0, 1, 0], 1.5));
    expectNear(k.predict(keys(even(0, 1, 0)), 1).at(0.5), 1.5);
  });
});
