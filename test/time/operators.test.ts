import * as k from 'kinora';
import { describe, expect, it } from 'vitest';
import { operate } from '../../src/time/operation.ts';
import { centralSlope, expectNear } from './support.ts';

const { add, derivative, div, mul, sub, time, vector } = k;

describe('operators', () => {
  it('work on vectors component by component, and spread a number over them', () => {
    expect(add([1, 2, 3], time, (t) => [t, 0, 0]).at(2)).toEqual([5, 4, 5]);
    expect([mul(2, [1, 2]).at(0), div([2, 4], [2, 1]).at(0), k.sqrt([4, 9]).at(0)]).toEqual([
      [2, 4],
      [1, 4],
      [2, 3],
    ]);
    expect([k.max(time, 1, 3).at(2), k.distance([1, 1], [4, 5]).at(0), k.component({ a: 7 }, 'a').at(0)]).toEqual([
      3, 5, 7,
    ]);
  });

  it('compose transforms with the last applying first', () => {
    const placed = mul(k.translation([1, 0, 0]), k.rotation([0, 0, 1], time), k.scaling(2));
    expectNear(mul(placed, [1, 0, 0]).at(Math.PI / 2), [1, 2, 0]);
    expectNear(
      [k.positionOf(placed).at(1), k.scaleOf(placed).at(1), k.shearOf(placed).at(1)],
      [1, 0, 0, 2, 2, 2, 0, 0, 0],
    );
  });

  it('say what does not fit, at the line that combined it', () => {
    const bad = add((t) => [t, 0], [1, 2, 3]);
    const location = expect.objectContaining({ file: expect.stringMatching(/operators\.test\.ts$/) });
    expect(() => bad.at(1)).toThrow(
      expect.objectContaining({ message: 'add cannot combine [1, 0] with [1, 2, 3].', location }),
    );
    expect(() => k.sin('x')).toThrow(/sin must be a number or a vector/);
    expect(() => k.inverse(k.scaling(0))).toThrow(/must be other than 0/);
  });

  const [a, b] = [add(0.2, mul(time, time)), add(0.3, k.sin(time))];
  const [turn, spin] = [k.rotation([1, 2, 3], a), k.rotation([0, 1, 0], b)];
  const [first, second] = [
    k.pose({ position: vector(a, b, 1), rotation: turn, scale: a }),
    mul(spin, k.scaling(vector(1, b, 2))),
  ];

  it.each([
    ...[add, sub, mul, div, k.pow].map((f) => f(a, b)),
    ...[k.neg, k.sqrt, k.exp, k.log, k.sin, k.cos, k.tan, k.asin, k.acos, k.atan].map((f) => f(a)),
    ...[mul, div].flatMap((f) => [f(turn, spin), f(first, second)]),
    mul(first, vector(a, b, 1)),
    k.inverse(first),
    k.translation(vector(a, b, 1)),
    k.lerp(a, b, time),
    k.lerp(turn, spin, time),
    spin,
  ])('solve for their arguments, with the right rates: %#', (result) => {
    let solvable = 0;
    for (const [i, input] of result.inputs.entries()) {
      const inverse = result.operator.inverse(i);
      const isTransformFromPoint = i === 0 && input === first && Array.isArray(result.at(0.5));
      if (!inverse || isTransformFromPoint) continue;
      const solved = operate(inverse, result.inputs.with(i, result));
      expectNear(solved.at(0.5), input.at(0.5));
      expectNear(derivative(solved).at(0.5), derivative(input).at(0.5), 1e-9);
      solvable++;
    }
    expect(solvable).toBeGreaterThan(0);
  });
});

describe("users' types", () => {
  class Complex {
    constructor(
      readonly re: number,
      readonly im: number,
    ) {}
  }
  k.defineType(Complex, { toNumbers: ({ re, im }) => [re, im], fromNumbers: ([re, im]) => new Complex(re, im) });

  /** A positive quantity that changes by ratios. */
  class Pitch {
    constructor(readonly hertz: number) {}
  }
  k.defineType(Pitch, {
    toNumbers: ({ hertz }) => [hertz],
    fromNumbers: ([hertz]) => new Pitch(hertz),
    difference: (from, to) => Math.log2(to.hertz / from.hertz),
    advance: ({ hertz }, octaves) => new Pitch(hertz * 2 ** octaves),
  });

  it('add, scale and are their own rate, if they only give their numbers', () => {
    expect(derivative(mul(time, time, new Complex(1, 2))).at(3)).toStrictEqual(new Complex(6, 12));
    const phase = k.ode({ initial: new Complex(1, 0), rate: ({ re, im }) => new Complex(-im, re) });
    expectNear(phase.at(2), [Math.cos(2), Math.sin(2)], 1e-10);
  });

  it('blend, differentiate and integrate by their own differences', () => {
    const glide = k.keys([
      [0, new Pitch(220)],
      [1, new Pitch(880)],
    ]);
    expectNear([glide.at(0.5), derivative(glide).at(0.3)], [440, 2], 1e-9);
    expectNear(k.integral(time, new Pitch(100)).at(2), 400, 1e-8);
    const eased = k.lerp(new Pitch(1), new Pitch(8), k.sin(time));
    expectNear(
      derivative(eased).at(1),
      centralSlope((t) => 3 * Math.sin(t), 1),
      1e-9,
    );
  });

  it('must be whole, and of a class of their own', () => {
    const numbers = { toNumbers: () => [], fromNumbers: () => ({}) };
    expect(() => k.defineType(class {}, { ...numbers, advance: (x) => x })).toThrow(/difference must be a function/);
    expect(() => k.defineType(Array, numbers)).toThrow(/built in/);
  });
});
