import { describe, expect, it } from 'vitest';
import * as K from '../../src/index.ts';
import { morph } from '../../src/morph/index.ts';
import { isSame } from '../../src/time/reuse.ts';
import { shown } from './support.ts';

const coarse = () => K.sphere({ steps: [10, 6] });
/** They change places, and the third comes only later. */
const crossing = () =>
  K.group(
    K.box().move((t) => [4 * t - 2, 0, 0]),
    K.box({ size: 0.5 }).move((t) => [2 - 4 * t, 0, 0]),
    K.box()
      .move([0, 3, 0])
      .visible((t) => t > 0.1),
  );
const row = () =>
  K.group(
    ...[
      [-2, 0, 0],
      [2, 0, 0],
      [0, 3, 0],
    ].map((at) => K.box().move(at)),
  );
const TIMES = [0.02, 0.3, 0.8];

describe('a frame does not depend on which were asked for before it', () => {
  it.each([
    ['parts that cross and appear', () => morph(crossing(), row(), K.time)],
    ['a side that changes its shape', () => morph(K.cone({ steps: 8, radius: (t) => 1 + t }), coarse(), K.time)],
    ['star', () => morph(K.box().rotate([0, 1, 0], K.time), coarse(), K.time)],
    [
      'field',
      () =>
        morph(
          K.group(coarse(), K.box().move([9, 0, 0])),
          K.group(K.torus({ steps: [10, 6] }), K.box().move([9, 0, 0])),
          K.time,
        ),
    ],
  ])(
    '%s',
    async (_, make) => {
      const [forwards, backwards] = [await shown(make), await shown(make)];
      const first = TIMES.map((t) => forwards.items(t));
      const second = TIMES.toReversed().map((t) => backwards.items(t));
      expect(first.map((items, i) => isSame(items, second.at(-1 - i)))).toEqual([true, true, true]);
    },
    60_000,
  );
});
