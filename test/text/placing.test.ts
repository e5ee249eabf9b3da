import { box, fadeIn, group, instances, label, preload, sphere, tex, text, time, write } from 'kinora';
import { describe, expect, test } from 'vitest';
import { exactBounds } from '../../src/geometry/extent.ts';
import { corners } from '../../src/math/bounds.ts';
import { Projection } from '../../src/scene/projection.ts';
import { failureOf } from '../support/failure.ts';
import { inkOf, itemsAt, open, sizeOf, wordsAt } from './support.ts';

/** Left, top, right and bottom of the first outline, in pixels. */
function onScreen(take, t = 0) {
  const [{ camera, items }] = take.at(t).views;
  const projection = new Projection(camera, take.size);
  const item = items.find(({ geometry }) => geometry.kind === 'outline');
  const points = corners(exactBounds(item.geometry, projection.worldMatrixOf(item))).map((p) => projection.project(p));
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

describe('numbers', () => {
  test.each([
    [0.1 + 0.2, {}, '0.3'],
    [-1234.5678, {}, '−1234.57'],
    [-0.001, { digits: 2 }, '0.00'],
    [6.02214076e23, {}, '6.02214 × 10²³'],
    [-1.6e-19, {}, '−1.6 × 10⁻¹⁹'],
    [[1, -2.5, 0], { digits: 1 }, '(1.0, −2.5, 0.0)'],
  ])('%j with %j is %s', async (value, options, words) => {
    expect(wordsAt(await open((stage) => stage.add(text(value, options))))).toEqual([words]);
  });

  test('each live number keeps one form through the film', async () => {
    const node = text`${time} s\n${(t) => Math.floor(3 * t)} and ${(t) => 1e-10 * t}, of ${12}`;
    const take = await open((stage) => stage.add(node), { duration: 4 });
    expect([0.5, 4].flatMap((t) => wordsAt(take, t))).toEqual([
      '0.50 s\n1 and 5.00 × 10⁻¹¹, of 12',
      '4.00 s\n12 and 4.00 × 10⁻¹⁰, of 12',
    ]);
  });

  test('a handle counts a number up', async () => {
    const take = await open((stage) => stage.play(stage.add(text(0)).to({ text: 500 }, { ease: 'linear' })));
    expect([0, 0.3337, 1].flatMap((t) => wordsAt(take, t))).toEqual(['0', '167', '500']);
  });

  test('anything else is refused, and an unknown option suggests the nearest', async () => {
    expect((await failureOf(() => text(undefined))).message).toMatch('must be a string, a number or a vector');
    expect((await failureOf(() => label('a', { sied: 'top' }))).remedy).toBe('Did you mean "side"?');
    expect((await failureOf(() => tex({ sise: 1 })`x`)).remedy).toBe('Did you mean "size"?');
  });
});

describe('default sizes', () => {
  test.each([1e-10, 1, 1e11])('text can be read beside a ball of radius %d', async (radius) => {
    const take = await open((stage) => stage.add(sphere({ radius }), text('H').move([0, 1.3 * radius, 0])));
    const [, top, , bottom] = onScreen(take);
    expect(bottom - top).toBeGreaterThan(45);
    expect(bottom - top).toBeLessThan(110);
  });

  test.each([undefined, { at: [0, 0, 500] }, { height: 0.01 }])(
    'a long line alone fits the camera %j',
    async (camera) => {
      const take = await open((stage) => {
        stage.add(text('A rather long title that would otherwise run off both sides of the picture'));
        if (camera) stage.camera(camera);
      });
      const [left, , right] = onScreen(take);
      expect(left).toBeGreaterThan(0);
      expect(right).toBeLessThan(1920);
      expect(right - left).toBeGreaterThan(1400);
    },
  );

  test('labels and pinned text follow the picture, but stay legible', async () => {
    const heights = async (size) => {
      const items = itemsAt(await open((stage) => stage.add(label('H'), text('H').pin('top')), { size }));
      return items.map((item) => Math.round(sizeOf([item])[1] / (1490 / 2048)));
    };
    expect([await heights([3840, 2160]), await heights([160, 90])]).toEqual([
      [68, 108],
      [10, 10],
    ]);
  });
});

describe('labels', () => {
  test('one follows an object and keeps clear of it', async () => {
    const take = await open(
      (stage) => {
        const ball = stage.add(sphere().move((t) => [t, 0, 0]));
        stage.add(label('H', { at: ball, side: 'right', size: 40 }).named('tag'));
        stage.camera({ at: [0, 0, 10], height: 10.8 });
      },
      { duration: 3 },
    );
    const [left, top, , bottom] = onScreen(take, 2);
    expect(left - (960 + 300)).toBeGreaterThan(10);
    expect(left - (960 + 300)).toBeLessThan(20);
    expect((top + bottom) / 2).toBeCloseTo(540, 3);
    expect(take.sample(2).objects.tag.position).toEqual([2, 0, 0]);
  });

  test('one clears the corners of a box', async () => {
    const take = await open((stage) => {
      stage.add(label('H', { at: stage.add(box({ size: 2 })), side: 'right' }));
      stage.camera({ at: [10, 0, 10], height: 10.8 });
    });
    expect(onScreen(take)[0]).toBeGreaterThan(960 + 100 * Math.SQRT2);
  });

  test('the automatic camera leaves room for one', async () => {
    const take = await open((stage) => {
      stage.add(
        label('a label with a great many words in it', { at: stage.add(box({ size: [4, 1, 1] })), side: 'right' }),
      );
    });
    expect(onScreen(take)[2]).toBeLessThan(1920);
  });

  test('its outline is the same object from frame to frame, also in copies', async () => {
    const copies = instances(label('a'), { count: 3, position: (i, t) => [i, t, 0] });
    const take = await open((stage) => stage.add(copies), { duration: 1 });
    expect(new Set([0, 1].flatMap((t) => itemsAt(take, t).map(({ geometry }) => geometry))).size).toBe(1);
  });
});

test.each(['top-right', 'bottom', 'left'])('text pinned %s stands still as its number grows', async (place) => {
  const take = await open((stage) => stage.add(text`x = ${(t) => 60 * t - 10}`.pin(place)), { duration: 2 });
  const starts = [0, 0.2, 0.5, 2].map((t) => inkOf(itemsAt(take, t))[0][0].toFixed(6));
  expect(new Set(starts).size).toBe(1);
});

describe('entrances', () => {
  test('write traces each glyph, then fills it, in order, and the bounds hold', async () => {
    const take = await open((stage) =>
      stage.play(write(text('HHHHHH', { size: 1 }).named('word'), { ease: 'linear' })),
    );
    const kinds = (t) =>
      itemsAt(take, t)
        .map(({ geometry }) => geometry.kind[0])
        .join('');
    expect([0, 0.05, 0.3, 0.95, 1].map(kinds)).toEqual(['', 'l', 'olll', 'ooooool', 'o']);
    expect(take.sample(0.05).objects.word.bounds).toEqual(take.sample(1).objects.word.bounds);
  });

  test('a fade reaches terms too', async () => {
    const take = await open((stage) => stage.play(fadeIn(text('a b').term('b').pin('top'))));
    expect(itemsAt(take, 0.5).map(({ material }) => material.opacity)).toEqual([0.5, 0.5]);
  });
});

describe('bounds while the film is built', () => {
  test('are known after preload', async () => {
    let early: unknown;
    const take = await open(async (stage) => {
      early = stage.add(await preload(group(tex({ size: 1 })`\sqrt{x}`).named('root'))).bounds.at(0);
    });
    expect(early).toEqual(take.sample(0).objects.root.bounds);
  });

  test('otherwise say what to do', async () => {
    const measure = (node) => failureOf(open(async (stage) => stage.add(await node()).bounds.at(0)));
    expect((await measure(() => text('a', { size: 1 }))).remedy).toMatch('await preload(text(');
    expect((await measure(() => preload(text('a')))).remedy).toMatch('Give it a size');
  });
});

test('a label grouped with a solid keeps clear of it, as one that follows it does', async () => {
  const placeWith = async (build) => {
    const take = await open((stage) => [stage.camera({ at: [0, 0, 8] }), build(stage)]);
    return onScreen(take).map(Math.round);
  };
  const following = await placeWith((stage) => stage.add(label('Earth', { at: stage.add(sphere().move([1, 0, 0])) })));
  expect(await placeWith((stage) => stage.add(group(sphere(), label('Earth')).move([1, 0, 0])))).toEqual(following);
});

test('centred lines are evened out', async () => {
  const widthWith = async (align) =>
    sizeOf(itemsAt(await open((stage) => stage.add(text('one one one one one one', { size: 1, wrap: 11, align })))))[0];
  expect(await widthWith('center')).toBeLessThan(0.7 * (await widthWith('left')));
});
