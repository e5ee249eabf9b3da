import { interpolate, rgb as theirRgb } from 'culori';
import fc from 'fast-check';
import { hsl, random, rgb } from 'kinora';
import { expect, it } from 'vitest';
import { checkColor, parseColor } from '../../src/math/css-color.ts';
import { near } from '../scene/support.ts';

const channels = ({ r, g, b }) => [r, g, b];
const fraction = fc.nat(1000).map((n) => n / 1000);

it.each([
  ['Tomato', '#ff6347'],
  ['Light Blue', '#add8e6'],
  [' #F00 ', '#ff0000'],
  ['rgb(0 128 255 / 50%)', '#0080ff80'],
  ['hsl(120, 100%, 25%)', '#008000'],
  ['hwb(0 0% 0%)', '#ff0000'],
  ['oklch(1 0 0)', '#ffffff'],
  ['transparent', '#00000000'],
])('reads %s', (css, hex) => {
  expect(String(checkColor('a colour', css))).toBe(hex);
});

it.each(['face', 'constructor', '', 'rgb(1,2)'])('takes "%s" for no colour', (word) => {
  expect(parseColor(word)).toBeUndefined();
});

it('converts hsl and blends in Oklab as culori does', () => {
  fc.assert(
    fc.property(fraction, fraction, fraction, fraction, (h, s, l, amount) => {
      const theirs = theirRgb({ mode: 'hsl', h: 360 * h, s, l });
      expect(channels(hsl(h - 2, s, l))).toEqual(near(channels(theirs)));
      const blended = channels(theirRgb(interpolate([theirs, '#808080'], 'oklab')(amount)));
      const grey = rgb(128 / 255, 128 / 255, 128 / 255);
      expect(channels(hsl(h, s, l).mix(grey, amount))).toEqual(near(channels(rgb(...blended)), 5));
    }),
    { seed: 5 },
  );
});

it('draws the same even spread of numbers from the same seed', () => {
  const draw = (seed) => Array.from({ length: 20_000 }, random(seed));
  const tenths = draw(1).reduce(
    (counts, x) => counts.with(Math.floor(10 * x), counts[Math.floor(10 * x)] + 1),
    Array(10).fill(0),
  );
  expect(Math.max(...tenths.map((count) => Math.abs(count - 2000)))).toBeLessThan(150);
  expect(draw(1)).toEqual(draw(1));
  expect(draw(2)[0]).not.toBe(draw(1)[0]);
});
