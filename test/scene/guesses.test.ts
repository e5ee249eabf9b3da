import {
  arrow,
  box,
  cylinder,
  fadeIn,
  fadeOut,
  hsl,
  lamp,
  line,
  mesh,
  orbit,
  rgb,
  sphere,
  spot,
  time,
  torus,
} from 'kinora';
import { describe, expect, it } from 'vitest';
import { failureOf } from '../support/failure.ts';
import { itemsAt, near, open, sampled } from './support.ts';

describe('natural guesses', () => {
  it('fade several things at once', async () => {
    const take = await open((stage) => {
      const cube = stage.add(box());
      stage.play(fadeIn([cube, sphere()]));
      stage.play(fadeOut([cube]));
    });
    expect(itemsAt(take, 0.5).map(({ material }) => material.opacity)).toEqual(near([0.5, 0.5]));
    expect(itemsAt(take, 2)).toHaveLength(1);
  });

  it('shrink a torus to nothing', async () => {
    expect(itemsAt(await open((stage) => stage.play(stage.add(torus()).to({ radius: 0 }))), 1)).toEqual([]);
  });

  it('are told how options are written', async () => {
    for (const make of [arrow, cylinder, lamp, spot]) {
      for (const given of [5, [0, 1, 0], null]) expect(() => make(given)).toThrow('expected options in braces');
    }
    const error = await failureOf(() => open((stage) => stage.add(box()).to({ opacity: 0, lasts: 2 })));
    expect(error.remedy).toContain('to({ … }, { lasts: … })');
  });

  it('move a node to a handle, or by coordinates that vary each by itself', async () => {
    const take = await open((stage) => {
      const ball = stage.add(sphere().move([time, (t) => 2 * t, 5]));
      stage.add(box().move(ball).named('follower'));
    });
    expect(take.sample(2).objects.follower.position).toEqual([2, 4, 5]);
    expect(
      (
        await sampled(
          line([
            [0, 0, 0],
            [time, 1, 1],
          ]),
          3,
        )
      ).bounds[1],
    ).toEqual([3, 1, 1]);
  });

  it.each([
    [() => sphere({ color: 'red' }), '.color(…)'],
    [() => box({ position: [1, 0, 0] }), '.move(…)'],
    [() => lamp({ position: [1, 0, 0] }), '"at"'],
    [() => mesh({ vertices: [] }), '"points"'],
    [() => fadeIn(box(), { duration: 2 }), '"lasts"'],
    [() => box().to({ opacity: 0 }), 'stage.add'],
    [() => rgb(255, 99, 71), "'rgb(255 99 71)'"],
    [() => hsl(200, 50, 40), "'hsl(200 50% 40%)'"],
    [() => orbit({ elevation: 30 }), 'degrees(30)'],
  ])('from other libraries are put right: %#', async (guess, remedy) => {
    expect((await failureOf(guess)).remedy).toContain(remedy);
  });

  it('may overshoot in a computed colour', () => {
    expect(() => [rgb(1.3, -0.2, 20.5), rgb(2, 0, 0), hsl(30, 1.2, 0.5)]).not.toThrow();
  });
});
