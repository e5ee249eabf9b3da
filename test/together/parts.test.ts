import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { answersTo, namesOf } from '../../src/server/together/reach.ts';
import { Alignment, isRunning, timeAt } from '../../src/studio/together/clock.ts';
import { Foresight } from '../../src/studio/together/foresight.ts';
import { idsOf, packInput, spansOf, unpackInput } from '../../src/studio/together/messages.ts';
import { Thinner } from '../../src/studio/together/thinner.ts';

afterEach(() => void vi.useRealTimers());

test('a clock is aligned to within half the quickest round trip, however slow the others', () => {
  const seconds = fc.double({ min: 0, max: 2, noNaN: true });
  const trips = fc.array(fc.tuple(seconds, seconds), { minLength: 1, maxLength: 20 });
  const aligns = fc.property(fc.integer({ min: -1e6, max: 1e6 }), trips, (offset, legs) => {
    const alignment = new Alignment();
    for (const [i, [out, back]] of legs.entries()) alignment.note(i, i + out + offset, i + out + back);
    const quickest = Math.min(...legs.map(([out, back]) => out + back));
    expect(Math.abs(alignment.serverAt(0) - offset)).toBeLessThan(quickest / 2 + 1e-6);
  });
  fc.assert(aligns, { seed: 1 });
  const clock = { time: 2, at: 100, rate: 0.5, end: 4 };
  expect([99, 101, 200].map((now) => [timeAt(clock, now), isRunning(clock, now)])).toEqual([
    [2, true],
    [2.5, true],
    [4, false],
  ]);
});

test('inputs and their ids are the same after the wire', () => {
  const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((it) => it + 0);
  const numbers = (length: number) => fc.array(number, { minLength: length, maxLength: length });
  const parts = { ray: numbers(6), screen: numbers(2), phase: fc.constant('up') };
  const ids = fc.uniqueArray(fc.record({ source: fc.constantFrom('a', 'b'), sequence: fc.nat(12) }), {
    selector: (id) => JSON.stringify(id),
  });
  const survives = fc.property(number, fc.record(parts, { requiredKeys: [] }), ids, (time, value, some) => {
    const input = { time, source: 'a', sequence: 1, target: '@pointer', value };
    expect(unpackInput(JSON.parse(JSON.stringify(packInput(input))))).toEqual(input);
    expect(new Set(idsOf(spansOf(some)))).toEqual(new Set(some.map((id) => ({ ...id }))));
  });
  fc.assert(survives, { seed: 1 });
});

/** Has heard of a drag up to t = 1. */
function following(place: (t: number) => [number, number], phase = 'down') {
  const foresight = new Foresight();
  foresight.hear(
    Array.from({ length: 26 }, (_, i) => {
      const value = { ray: [...place(i / 25), 5, 0, 0, -1], ...(i === 0 && { phase }) };
      return { time: i / 25, source: 'a', sequence: i, target: '@pointer', value };
    }),
  );
  return foresight;
}

test('a steady drag is foreseen exactly, and one round a circle far better than by its last place', () => {
  const guesses = following((t) => [3 * t, -t]).guesses(1.21);
  expect(guesses.length).toBe(5);
  for (const { time, value } of guesses)
    expect(value).toEqual({ ray: [3 * time, -time, 5, 0, 0, -1].map((it) => expect.closeTo(it, 9)) });
  const circle = (t: number): [number, number] => [Math.cos(Math.PI * t), Math.sin(Math.PI * t)];
  const missOf = ([x, y]: number[]) => Math.hypot(x - circle(1.2)[0], y - circle(1.2)[1]);
  expect(missOf(following(circle).rayAt('a', 1.2))).toBeLessThan(missOf(circle(1)) / 4);
});

test('nothing is foreseen of a pointer that hovers, rests or has let go, nor far ahead', () => {
  const [hovering, resting, gone] = ['up', 'down', 'down'].map((phase) => following((t) => [t, 0], phase));
  expect(resting.guesses(100).at(-1).time).toBeLessThanOrEqual(1.5);
  resting.rest('a');
  gone.hear([{ time: 1, source: 'a', sequence: 26, target: '@pointer', value: { phase: 'leave' } }]);
  expect([hovering, resting, gone].flatMap((it) => it.guesses(2))).toEqual([]);
});

test('moves are thinned to 25 a second, and the last comes before the release', () => {
  vi.useFakeTimers();
  const [thinner, sent] = [new Thinner(), []];
  for (let i = 0; i < 1000; i++) {
    thinner.pass('@pointer', {}, '', () => sent.push(i));
    if (i < 999) vi.advanceTimersByTime(1);
  }
  thinner.pass('@pointer', { phase: 'up' }, '', () => sent.push('up'));
  expect([sent.length, sent[0], ...sent.slice(-2)]).toEqual([27, 0, 999, 'up']);
});

test('links name an address that others can reach, and only the names of this machine are answered to', () => {
  const interfaces = () => ({
    lo: [{ family: 'IPv4', internal: true, address: '127.0.0.1' }],
    wifi: [{ family: 'IPv4', internal: false, address: '192.0.2.7' }],
  });
  expect(namesOf('0.0.0.0', interfaces as never)).toEqual({ own: '127.0.0.1', guests: '192.0.2.7' });
  expect(namesOf('::1')).toEqual({ own: '[::1]', guests: '[::1]' });
  const headers = ['localhost:9', '192.0.2.7:4646', '[2001:db8::1]:4646', 'Desk.example:4646', 'other.example'];
  expect(headers.map((it) => answersTo(it, '127.0.0.1'))).toEqual([true, false, false, false, false]);
  expect(headers.map((it) => answersTo(it, 'desk.example'))).toEqual([true, true, true, true, false]);
});
