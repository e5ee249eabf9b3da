import { box, exposures, film, leader, line, sphere, text, titleCard } from 'kinora';
import { describe, expect, test } from 'vitest';
import { inkOf, open } from '../text/support.ts';

const mover = film({ duration: 1 }, (stage) =>
  stage.add(
    sphere()
      .move((t) => [t, 0, 0])
      .named('ball'),
  ),
);
const everything = (take, t) => [
  ...take.at(t).views.flatMap(({ items, overlay = [] }) => [...items, ...overlay]),
  ...take.at(t).overlay,
];
const wordsAt = (take, t) => everything(take, t).filter(({ geometry }) => geometry.text);
const placesAt = (take, t) =>
  everything(take, t)
    .filter(({ name }) => name?.startsWith('ball'))
    .map(({ matrix }) => matrix[12]);

describe('a title card', () => {
  const TITLE = 'A very long title about the decay of heavy nuclei, and what comes of it in the end';

  test.each([
    [1920, 1080],
    [1080, 1920],
  ])('breaks a long title to fit %i by %i, above a smaller subtitle', async (width, height) => {
    const take = await open((stage) => stage.run(titleCard(TITLE, { subtitle: 'Part one' })), {
      size: [width, height],
    });
    const [title, subtitle] = wordsAt(take, 1);
    expect(title.matrix[0]).toBeGreaterThan(1.5 * subtitle.matrix[0]);
    expect(inkOf([title])[0][1]).toBeGreaterThan(inkOf([subtitle])[1][1]);
    const [[left, bottom], [right, top]] = inkOf([title, subtitle]);
    expect(Math.max(-left / width, right / width, -bottom / height, top / height)).toBeLessThan(0.45);
  });

  test('is whole in the first frame of a film, and fades in anywhere else', async () => {
    const take = await open((stage) => stage.run(titleCard('Waves', { lasts: 2 }), { repeat: 2 }));
    const opacityAt = (t) => wordsAt(take, t)[0]?.material.opacity ?? 0;
    expect([take.duration, ...[0, 1.75, 2, 2.25, 3].map(opacityAt)]).toEqual([4, 1, 0.5, 0, 0.5, 1]);
  });

  test('covers what is on stage, in the colour of the film', async () => {
    const take = await open((stage) => [stage.add(box()), stage.run(titleCard('Waves'))], { background: 'white' });
    const { rect, background } = take.at(1).views.at(-1);
    expect([rect, background.color]).toEqual([
      [0, 0, 1, 1],
      [1, 1, 1],
    ]);
  });
});

test('a leader shows each number for a second, and then the film begins', async () => {
  const take = await open((stage) => [stage.run(leader({ from: 3 })), stage.run(mover)]);
  const shown = [0, 29, 30, 89, 90].map((frame) => wordsAt(take, frame / 30)[0]?.geometry.text);
  expect(shown).toEqual(['3', '3', '2', '1', undefined]);
  expect([placesAt(take, 89 / 30), placesAt(take, 3)]).toEqual([[], [0]]);
});

test('holds come before the first repeat and after the last', async () => {
  const take = await open((stage) => stage.run(mover, { hold: [1, 2], repeat: 2 }));
  expect(take.duration).toBe(5);
  expect([0.5, 1.5, 2, 2.25, 4].flatMap((t) => placesAt(take, t))).toEqual([0, 0.5, 0, 0.25, 1]);
});

test('the same time twice is a freeze frame', async () => {
  const take = await open((stage) => stage.run(mover, { from: 0.25, to: 0.25, lasts: 2 }));
  expect([take.duration, ...placesAt(take, 0), ...placesAt(take, 1.9)]).toEqual([2, 0.25, 0.25]);
});

test('kept exposures fade with age', async () => {
  const ball = sphere().move((t) => [t, 0, 0]);
  const take = await open((stage) => stage.add(exposures(ball, { every: 1, keep: 2, opacity: 1 })), { duration: 5 });
  const pictures = everything(take, 3.5).map(({ matrix, material }) => [matrix[12], material.opacity]);
  expect(pictures.sort()).toEqual([
    [2, 0.25],
    [3, 0.75],
    [3.5, 1],
  ]);
});

test('the four kinds of line differ', async () => {
  const kinds = ['solid', 'dashed', 'dot-dash', 'dotted'] as const;
  const take = await open((stage) =>
    stage.add(
      kinds.map((dash) =>
        line(
          [
            [0, 0, 0],
            [1, 0, 0],
          ],
          { dash },
        ),
      ),
    ),
  );
  expect(new Set(everything(take, 0).map(({ material }) => String(material.dash))).size).toBe(4);
});

test('pinned text is smaller in a small view, though less than in proportion', async () => {
  const take = await open((stage) => {
    stage.add(text('whole').pin('top'));
    stage.view({ rect: [0, 0, 0.25, 0.25] }).add(text('part').pin('top'));
  });
  const emOf = (words) => wordsAt(take, 0).find(({ geometry }) => geometry.text === words).matrix[0];
  expect(emOf('part') / emOf('whole')).toBeGreaterThan(0.5);
  expect(emOf('part') / emOf('whole')).toBeLessThan(0.75);
});
