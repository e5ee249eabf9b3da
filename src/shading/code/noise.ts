// Gradient noise in one to four dimensions. Gradients come from a hash of each corner, so there is no table to gather
// from, and no period short of four million.
import type { Emitter, Operand } from './emitter.ts';
import { modulo, ROUNDER } from './maths.ts';

const AXIS_FACTORS = [0x8da6b343, 0xd8163841, 0xcb1ab31f, 0x9e3779b1];
/** For each number of dimensions: what spreads the values over 0 to 1 about as RenderMan's noise does. */
const AMPLITUDES = [0.95, 0.75, 0.7, 0.65];

const bits = (value: number): Operand => ({ bits: value | 0 });

function scramble(e: Emitter, value: Operand): Operand {
  const once = e.op('iMul', e.op('xor', value, e.shift('iShiftRight', value, 15)), bits(0x85ebca6b));
  return e.op('xor', once, e.shift('iShiftRight', once, 13));
}

function keyOf(e: Emitter, whole: Operand, axis: number): Operand {
  return e.op('iMul', e.op('add', whole, ROUNDER), bits(AXIS_FACTORS[axis]));
}

/** Each channel of a colour or a point has a noise of its own. */
const seedOf = (channel: number): Operand => bits(Math.imul(channel + 1, 0x632be5ab));

function gradientNoise(e: Emitter, seed: Operand, place: Operand[], periods: Operand[]): Operand {
  const axes = place.map((x, axis) => {
    const whole = e.op('floor', x);
    const past = e.op('sub', x, whole);
    const wrap = (corner: Operand): Operand => (axis < periods.length ? modulo(e, corner, periods[axis]) : corner);
    const cube = e.op('mul', e.op('mul', past, past), past);
    return {
      keys: [whole, e.op('add', whole, 1)].map((corner) => keyOf(e, wrap(corner), axis)),
      offsets: [past, e.op('sub', past, 1)],
      ease: e.op('mul', cube, e.mad(e.mad(past, 6, -15), past, 10)),
    };
  });
  const blend = (axis: number, key: Operand, offsets: Operand[]): Operand => {
    if (axis === axes.length) {
      // Each byte of the hash, taken as the top of a signed integer, is one part of the gradient.
      const hash = scramble(e, key);
      const gradient = offsets.map((_, i) => e.op('toFloat', i ? e.shift('iShiftLeft', hash, 8 * i) : hash));
      return e.dot(gradient, offsets);
    }
    const { keys, offsets: own, ease } = axes[axis];
    const [low, high] = [0, 1].map((side) => blend(axis + 1, e.op('iAdd', key, keys[side]), [...offsets, own[side]]));
    return e.mad(e.op('sub', high, low), ease, low);
  };
  const value = e.mad(blend(0, seed, []), AMPLITUDES[place.length - 1] / 2 ** 31, 0.5);
  return e.op('min', e.op('max', value, 0), 1);
}

/** From 0 to 1, and 0.5 at whole coordinates. With `periods`, it repeats after that many whole units. */
export function noise(outer: Emitter, channel: number, place: Operand[], periods: Operand[] = []): Operand {
  const whole = periods.map((period) => outer.op('max', outer.op('floor', outer.op('add', period, 0.5)), 1));
  return outer.call(`noise ${place.length} ${periods.length}`, [seedOf(channel), ...place, ...whole], (e, args) =>
    gradientNoise(e, args[0], args.slice(1, 1 + place.length), args.slice(1 + place.length)),
  );
}

/** From 0 up to 1, evenly, by the very bits of up to four floats. */
export function hashOf(e: Emitter, channel: number, values: readonly Operand[]): Operand {
  const hash = values.reduce(
    (sum, value, axis) => scramble(e, e.op('iMul', e.op('iAdd', sum, value), bits(AXIS_FACTORS[axis]))),
    seedOf(channel),
  );
  return e.op('mul', e.op('toFloat', e.shift('iShiftRight', scramble(e, hash), 8)), 2 ** -24);
}

/** One value for each cell of the grid. */
export function cellNoise(e: Emitter, channel: number, place: readonly Operand[]): Operand {
  const cell = place.map((x) => e.op('add', e.op('floor', x), ROUNDER));
  return hashOf(e, channel, cell);
}
