import fc from 'fast-check';
import * as k from 'kinora';
import { describe, expect, it } from 'vitest';
import { centralSlope, expectNear, spinOf, twistOf } from './support.ts';

const { add, cos, derivative, div, exp, mul, sin, sub, time, vector } = k;
const twice = (s) => derivative(derivative(s));

describe('derivatives of numbers and vectors', () => {
  it('are exact to any order', () => {
    const wave = mul(exp(time), sin(time));
    expectNear(derivative(wave).at(0.7), Math.exp(0.7) * (Math.sin(0.7) + Math.cos(0.7)), 1e-15);
    expectNear(twice(twice(wave)).at(0.7), -4 * wave.at(0.7), 1e-14);
    expect(twice(twice(k.pow(time, 3))).at(0)).toBe(0);
    expect([0, -1].map((t) => derivative(k.abs(time)).at(t))).toEqual([1, -1]);
    expect(derivative(5).at(1)).toBe(0);
    expect(derivative(add(time, [1, 2, 3])).at(1)).toEqual([1, 1, 1]);
  });

  it('agree with differences on random expressions', () => {
    const bounded = (x) => mul(0.9, sin(x));
    const positive = (x) => add(2, cos(x));
    const rules = [
      add,
      sub,
      mul,
      (a, b) => div(a, positive(b)),
      (a, b) => k.pow(positive(a), bounded(b)),
      (a, b) => k.atan2(a, positive(b)),
      (a, b) => k.lerp(a, b, sin(a)),
      (a, b) => k.max(bounded(a), positive(b)),
      (a, b) => k.min(positive(a), bounded(b)),
      (a, b) => k.length(k.cross(vector(a, 1, b), vector(0, b, 2))),
      (a, b) => k.dot(k.normalize(vector(a, 1, b)), [1, 2, 3]),
      ...[k.sqrt, k.log, k.abs].map((f) => (a) => f(positive(a))),
      ...[k.tan, k.asin, k.acos, k.atan, k.exp, k.neg].map((f) => (a) => f(bounded(a))),
      (a) => a.delay(0.3).speed(1.5),
      (a, b) => a.delay(mul(0.1, bounded(b))),
    ];
    const steps = fc.array(fc.tuple(fc.nat(rules.length - 1), fc.nat(), fc.nat()), { minLength: 1, maxLength: 4 });
    const property = fc.property(steps, (list) => {
      const terms = [time, mul(0.5, time), k.signal(0.4)];
      for (const [rule, a, b] of list) terms.unshift(rules[rule](terms[a % 2], terms[b % terms.length]));
      const [s] = terms;
      expectNear(
        derivative(s).at(0.8),
        centralSlope((t) => s.at(t), 0.8, 2e-4),
        1e-8,
      );
      expectNear(
        twice(s).at(0.8),
        centralSlope((t) => derivative(s).at(t), 0.8, 2e-4),
        1e-7,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });

  it('survive a chain of 20,000 operators and maps', () => {
    let chain = time;
    for (let i = 0; i < 20_000; i++) chain = i % 100 ? add(chain, time) : chain.map((x) => x + 1);
    expect(chain.at(1)).toBe(20_001);
    expectNear(derivative(chain).at(1), 19_801, 1e-4);
  });
});

describe('derivatives of opaque functions', () => {
  it.each([1e-3, 1, 440 * 2 * Math.PI, 1e6])('are accurate at %d radians a second', (omega) => {
    const wave = k.signal((t) => Math.sin(omega * t));
    for (const t of [0, 0.31, 7.7]) {
      expectNear(derivative(wave).at(t) / omega, Math.cos(omega * t), omega > 1e3 ? 1e-6 : 1e-10);
      if (omega < 1e4) expectNear(twice(wave).at(t) / omega ** 2, -Math.sin(omega * t), omega === 1 ? 1e-8 : 1e-5);
    }
  });

  it('give the rate after a kink, and do not see one that is near', () => {
    const bent = derivative((t) => Math.abs(t - 1));
    expectNear([bent.at(1), bent.at(0.9999)], [1, -1], 1e-9);
    expectNear(derivative((t) => (t < 1 ? t : 5)).at(0.999), 1, 1e-9);
  });

  it('find the scale of an atom', () => {
    expectNear(derivative((t) => 1e-10 * Math.sin(1e15 * t)).at(1e-15) / 1e5, Math.cos(1), 1e-10);
  });

  it('look back at the end of a domain', () => {
    expectNear(derivative((t) => (t <= 2 ? t * t : Number.NaN)).at(2), 4, 1e-6);
  });

  it('follow map and lift', () => {
    expectNear(
      derivative(k.lift(Math.hypot)(sin(time), 2)).at(1),
      (Math.sin(1) * Math.cos(1)) / Math.hypot(Math.sin(1), 2),
      1e-11,
    );
    expectNear(twice(time.map(Math.exp)).at(1), Math.E, 1e-7);
  });

  it('refuse what has no rate', () => {
    expect(() => derivative(() => new Map()).at(0)).toThrow(/must be a number, a vector/);
  });
});

describe('rates of rotations and transforms', () => {
  const turn = k.rotation(vector(1, time, 0.5), mul(time, time));
  const other = k.rotation([0, 0, 2], mul(3, time));
  const moving = k.pose({
    position: vector(time, sin(time), 1),
    rotation: turn,
    scale: vector(exp(time), 2, add(1, time)),
    shear: vector(time, 0.2, cos(time)),
  });
  const carried = mul(k.translation(vector(0, time, 0)), other, k.scaling(vector(1, add(1, time), 2)));

  it('gives an angular velocity for a rotation', () => {
    expect(derivative(other).at(1)).toEqual([0, 0, 3]);
    expectNear(derivative((t) => k.axisAngle([0, 1, 0], t * t)).at(2), [0, 4, 0], 1e-10);
    for (const s of [turn, mul(turn, other), k.inverse(turn), div(turn, other), k.lerp(turn, other, sin(time))]) {
      expectNear(
        derivative(s).at(0.6),
        spinOf((t) => s.at(t), 0.6),
        1e-9,
      );
      expectNear(
        twice(s).at(0.6),
        centralSlope((t) => derivative(s).at(t), 0.6),
        1e-8,
      );
    }
  });

  it('gives a twist for a transform', () => {
    const mirrored = k.scaling(vector(1, k.neg(exp(time)), 1));
    const blended = k.lerp(moving, carried, time);
    for (const s of [moving, carried, mul(moving, carried), k.inverse(moving), blended, mirrored]) {
      expectNear(
        derivative(s).at(0.6),
        twistOf((t) => s.at(t), 0.6),
        1e-8,
      );
    }
  });

  it('gives the velocity of a carried point', () => {
    for (const s of [turn, mul(moving, carried)].map((by) => mul(by, vector(1, time, 3)))) {
      expectNear(
        derivative(s).at(0.6),
        centralSlope((t) => s.at(t), 0.6),
        1e-8,
      );
    }
  });

  it('gives the rate of a colour in Oklab', () => {
    expectNear(derivative(k.lerp('black', 'white', div(time, 2))).at(1), [0.5, 0, 0, 0], 1e-7);
  });
});
