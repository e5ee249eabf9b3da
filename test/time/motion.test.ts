import fc from 'fast-check';
import * as k from 'kinora';
import { describe, expect, it } from 'vitest';
import { centralSlope, expectNear } from './support.ts';

const { derivative, jointChain, keys, travel } = k;
const timesTo = (end: number, count: number) => Array.from({ length: count + 1 }, (_, i) => (end * i) / count);

/** The greatest change of any number between neighbouring values. */
const greatestJump = (values) =>
  Math.max(...values.slice(1).map((value, i) => Math.max(...value.map((x, j) => Math.abs(x - values[i][j])))));

describe('travel', () => {
  const corners = [
    [0, 0, 0],
    [3, 0, 0],
    [3, 0, 0],
    [3, 0, 4],
    [-1, 1, 5],
  ];

  it('measures a parabola, and goes at one speed however it is parameterised', () => {
    expectNear(travel((s) => [s, s * s, 0]).length, Math.sqrt(5) / 2 + Math.asinh(2) / 4, 1e-10);
    const { position } = travel((s) => [Math.cos(s * s), 0, Math.sin(s * s)], { range: [0, 2], speed: 2 });
    for (const t of [0, 0.3, 1.7, 2]) expectNear(position.at(t), [Math.cos(2 * t), 0, Math.sin(2 * t)], 1e-9);
    expectNear(position.at(5), position.at(2));
  });

  it.each(['catmull-rom', 'cubic', 'b-spline', 'bezier', 'linear'])(
    'keeps its speed along a %s curve, facing ahead',
    (curve) => {
      const trip = travel(corners, { curve, lasts: 4 });
      for (const t of [0.1, 1.3, 2.2, 3.9]) {
        const velocity = centralSlope((at) => trip.position.at(at), t, 1e-4);
        expectNear(Math.hypot(...velocity), trip.length / 4, 1e-7);
        expectNear(derivative(trip.position).at(t), velocity, 1e-7);
        expectNear(trip.rotation.at(t).rotate([0, 0, trip.length / 4]), velocity, 1e-7);
        expectNear(trip.rotation.at(t).rotate([1, 0, 0])[1], 0);
      }
      expectNear([trip.position.at(0), trip.position.at(4)], [corners[0], corners[4]]);
      expectNear(trip.direction.at(4), trip.direction.at(4 - 1e-7), 1e-5);
    },
  );

  it.each([1e-10, 1e11])('works on a path of size %d', (size) => {
    const scaled = corners.map((point) => point.map((x) => x * size));
    expectNear(
      travel(scaled)
        .position.at(0.4)
        .map((x) => x / size),
      travel(corners).position.at(0.4),
      1e-8,
    );
  });

  it('follows a timing curve, an ease, a changing speed or the span of its keys', () => {
    const at = (options, t) => travel(corners.slice(0, 4), { curve: 'linear', ...options }).position.at(t);
    expectNear(
      at(
        {
          timing: keys([
            [0, 0],
            [1, 1],
            [2, 0],
          ]),
        },
        1.5,
      ),
      [3, 0, 0.5],
      1e-9,
    );
    expectNear(at({ lasts: 2, from: 1, ease: 'in' }, 2), [1.75, 0, 0], 1e-9);
    expectNear(at({ speed: (t) => 2 * t }, 2), [3, 0, 1], 1e-9);
    const uneven = keys(
      [
        [1, [0, 0, 0]],
        [2, [9, 0, 0]],
        [5, [10, 0, 0]],
      ],
      { curve: 'catmull-rom', tension: 1 },
    );
    expectNear([travel(uneven).position.at(3), travel(uneven).direction.at(0)], [5, 0, 0, 1, 0, 0], 1e-9);
  });

  it('has the acceleration of a circle', () => {
    const { position } = travel((s) => [2 * Math.cos(s), 0, 2 * Math.sin(s)], {
      range: [0, 2 * Math.PI],
      speed: 3,
      closed: true,
    });
    expectNear(derivative(derivative(position)).at(7), k.mul(-9 / 4, position).at(7), 1e-5);
  });

  it('goes round a closed loop, over the top, without a flip or a seam', () => {
    const loop = [
      [0, 0, 0],
      [2, 1, 0],
      [2, 3, 0.2],
      [0, 4, 1],
      [-2, 2, 0],
    ];
    const { transform } = travel(loop, { closed: true, curve: 'cubic', lasts: 2, forward: [1, 0, 0] });
    expect(greatestJump(timesTo(3, 1500).map((t) => transform.at(t).matrix))).toBeLessThan(0.03);
    expectNear(transform.at(2.5), transform.at(0.5), 1e-9);
  });

  it('refuses bad input', () => {
    expect(() =>
      travel([
        [1, 1, 1],
        [1, 1, 1],
      ]),
    ).toThrow(/two different points/);
    expect(() => travel(corners, { speed: 1, lasts: 2 })).toThrow(/speed and lasts cannot both/);
    expect(() => travel(() => [0, 0, 0])).toThrow(/length of the path must be greater than 0/);
    expect(() => travel((s) => [s, s])).toThrow(/three finite numbers/);
  });
});

describe('a joint chain', () => {
  const planar = (elbow = {}, shoulder = {}) =>
    jointChain([
      { link: [2, 0, 0], ...shoulder },
      { link: [1, 0, 0], ...elbow },
    ]);
  const robot = jointChain([
    { axis: [0, 1, 0], link: [0, 0.5, 0] },
    { link: [0, 1, 0], limits: [-1.5, 1.5] },
    { link: [0, 1, 0], limits: [-2.6, 0] },
    { axis: [0, 1, 0] },
    { limits: [-2, 2] },
    { axis: [0, 1, 0], link: [0, 0.2, 0] },
  ]);

  it('adds up its joints, within their limits', () => {
    const posture = planar({ limits: [0, 1] }).pose([k.time, 5]);
    const [a, b] = [0.5, 1.5];
    expectNear(posture.position.at(a), [2 * Math.cos(a) + Math.cos(b), 2 * Math.sin(a) + Math.sin(b), 0]);
    expectNear(derivative(posture.position).at(a), k.cross([0, 0, 1], posture.position).at(a));
    const crane = jointChain([{}, { kind: 'slide', axis: [1, 0, 0] }], { base: k.translation([0, 0, 1]) });
    expectNear(crane.pose(() => [Math.PI / 2, 3]).points.at(0), [0, 0, 1, 0, 3, 1, 0, 3, 1]);
    expectNear(crane.reach([3, 4, 1]).values.at(0), [Math.atan2(4, 3), 5], 1e-9);
  });

  it('bends two links as the law of cosines says, on the side where it rests', () => {
    const bend = Math.acos((2.5 ** 2 - 5) / 4);
    expectNear(planar().reach([1.5, 2, 0]).values.at(0)[1], bend, 1e-9);
    expectNear(planar({ rest: -1 }).reach([1.5, 2, 0]).values.at(0)[1], -bend, 1e-9);
    expectNear(planar().reach([2.5, 0, 0]).miss.at(0), 0);
  });

  it('points at what it cannot reach', () => {
    const { position, miss } = planar().reach([0, 5, 0]);
    expectNear([position.at(0), miss.at(0)], [0, 3, 0, 2], 1e-6);
  });

  it('reaches whatever it can be posed to, rotation too', () => {
    const values = fc.tuple(
      ...[
        [-30, 30],
        [-14, 14],
        [-25, -2],
        [-30, 30],
        [-19, 19],
        [-30, 30],
      ].map(([min, max]) => fc.integer({ min, max })),
    );
    const property = fc.property(values, (tenths) => {
      const posed = robot.pose(tenths.map((x) => x / 10));
      const reached = robot.reach(posed.position, { rotation: posed.rotation });
      expectNear(reached.miss.at(0), 0, 1e-5);
      expectNear(k.div(reached.rotation, posed.rotation).at(0).toRotationVector(), [0, 0, 0], 1e-5);
      expect(reached.values.at(0)[2]).toBeLessThanOrEqual(0);
    });
    fc.assert(property, { seed: 5, numRuns: 60 });
  });

  it('follows a target round and round, out of reach and back, smoothly and in any order', () => {
    const target = (t) => [(2 + Math.sin(t)) * Math.cos(2 * t), 1, (2 + Math.sin(t)) * Math.sin(2 * t)];
    const [forward, backward] = [robot.reach(target), robot.reach(target)];
    const times = timesTo(7, 700);
    const values = times.map((t) => forward.values.at(t));
    expect(greatestJump(values)).toBeLessThan(0.3);
    for (const i of [700, 3, 411]) expect(backward.values.at(times[i])).toEqual(values[i]);
    for (const t of [3.5, 4.71, 6]) expectNear(forward.miss.at(t), 0, 1e-9);
  });

  it('swings the other way round when its limits trap it', () => {
    const { values, miss } = planar({ limits: [0, 3] }, { limits: [-2.8, 2.8] }).reach((t) => [
      2.5 * Math.cos(t),
      2.5 * Math.sin(t),
      0,
    ]);
    expect(greatestJump(timesTo(6, 600).map((t) => values.at(t)))).toBeLessThan(0.2);
    expectNear(miss.at(5.5), 0, 1e-9);
  });

  it('refuses bad input', () => {
    expect(() => planar({ limits: [1, 0] })).toThrow(/joint 2: limits must be \[least, most\]/);
    expect(() => planar({ axis: [0, 0, 0] })).toThrow(/joint 2: axis must be a direction/);
    expect(() => planar().pose([1])).toThrow(/a list of 2 values/);
  });
});
