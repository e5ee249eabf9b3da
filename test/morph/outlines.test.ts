import fc from 'fast-check';
import { film, label, tex, text, time } from 'kinora';
import { morph } from 'kinora/morph';
import { render } from 'kinora/node';
import { describe, expect, it } from 'vitest';
import { signedArea } from '../../src/geometry/contour.ts';
import { flattenOutline } from '../../src/geometry/outline.ts';
import { compatibleOutlines } from '../../src/morph/outlines/contours.ts';
import { matchSigns, signsOf } from '../../src/morph/outlines/signs.ts';
import { bordersOf } from '../../src/scene/text/borders.ts';
import { folderWith } from '../support/folder.ts';
import { difference, readPicture } from '../support/pictures.ts';
import { itemsAt, open } from '../text/support.ts';

const drawn = async (node) => itemsAt(await open((stage) => stage.add(node)));
const areaOf = (contours) => contours.reduce((sum, contour) => sum + signedArea(contour) / 2, 0);

async function journeys(from, to) {
  const [source, target] = [signsOf(await drawn(from)), signsOf(await drawn(to))];
  return matchSigns(source, target).map(([a, b]) => `${source.indexOf(a)}>${target.indexOf(b)}`);
}

describe('formulas', () => {
  it('keep terms together, though a nearer twin is there', async () => {
    const pairs = await journeys(tex('ax+bx=0'), tex('bx+ax=0'));
    expect(pairs.sort()).toEqual(['0>3', '1>4', '2>2', '3>0', '4>1', '5>5', '6>6']);
  });

  it('are the same whichever time is asked for first', async () => {
    const build = (stage) => stage.add(morph(tex('a+b=c'), tex('a=c-b', { colors: { b: 'red' } }), time));
    const [direct, played] = [await open(build, { duration: 1 }), await open(build, { duration: 1 })];
    played.at(0);
    const placesIn = (take) => itemsAt(take, 0.4).map(({ matrix }) => matrix);
    expect(placesIn(direct)).toEqual(placesIn(played));
  });

  it('share a factor out', async () => {
    expect(await journeys(tex('a(b+c)'), tex('ab+ac'))).toEqual(expect.arrayContaining(['0>0', '0>3', '2>1', '4>4']));
  });

  it('give any two glyphs the same verbs, and keep their areas', () =>
    fc.assert(
      fc.asyncProperty(fc.constantFrom(...'B8i%gS='), fc.constantFrom(...'o&Wj:@'), async (a, b) => {
        const shapes = [(await drawn(text(a)))[0].geometry, (await drawn(text(b)))[0].geometry];
        const made = compatibleOutlines(shapes);
        expect(made[0].points.length).toBe(made[1].points.length);
        for (const side of [0, 1])
          expect(areaOf(flattenOutline(made[side], 1))).toBeCloseTo(areaOf(bordersOf(shapes[side])), 7);
      }),
      { seed: 3, numRuns: 12 },
    ));

  it.each([
    ['formulas', () => [tex('E=mc^2'), tex(String.raw`m=\frac{E}{c^2}`, { colors: { E: 'gold' } })]],
    ['text into a formula', () => [text('Area').color('tomato'), tex(String.raw`\pi r^2`)]],
    ['labels', () => [label('one', { at: [0, 0, 0] }), label('two', { at: [1, 0, 0] })]],
  ])('do not pop at either end: %s', async (_, sides) => {
    const folder = folderWith();
    const subject = film({ duration: 1, size: [320, 180] }, (stage) => {
      stage.add(morph(...sides(), time));
      stage.camera({ at: [0, 0, 5], height: 3 });
    });
    const pixelsAt = async (at) => {
      await render(subject, folder.path('it.png'), { at });
      return (await readPicture(folder.path('it.png'))).pixels;
    };
    expect(difference(await pixelsAt(0), await pixelsAt(0.001)).mean).toBeLessThan(0.2);
    expect(difference(await pixelsAt(1), await pixelsAt(0.999)).mean).toBeLessThan(0.2);
    expect(difference(await pixelsAt(0), await pixelsAt(0.5)).most).toBeGreaterThan(50);
  });
});
