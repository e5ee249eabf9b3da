// Goes past each figure of docs/limits.md. The error must give that same figure, which holds the page to the code.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { KinoraError } from '../../src/math/error.ts';
import { failureOf } from '../support/failure.ts';
import { FILES } from './files.ts';
import { FILMS } from './films.ts';
import { JOBS } from './jobs.ts';
import { RIB, SHADERS, STORYBOARD } from './languages.ts';
import { within } from './support.ts';

const EXCESSES = { ...FILMS, ...FILES, ...STORYBOARD, ...RIB, ...SHADERS, ...JOBS };
const page = readFileSync(new URL('../../docs/limits.md', import.meta.url), 'utf8');
const rows = Array.from(page.matchAll(/^\| (.+) \| (\d[\d,.]*)(?: [kMG]B)? \|$/gm), ([, what, figure]) => ({
  what,
  figure: Number(figure.replaceAll(',', '')),
}));

test('each row of the page is tried, and nothing else', () => {
  expect(rows.map(({ what }) => what).sort()).toEqual(Object.keys(EXCESSES).sort());
});

test.each(rows)('$what: past $figure is refused', ({ what, figure }) =>
  within(EXCESSES[what], figure, async (excess, most) => {
    const error = await failureOf(() => excess(most));
    const words = `${error.message} ${error.remedy}`.replace(/(?<=\d),(?=\d{3})/g, '');
    expect(words).toMatch(new RegExp(`(?<![\\d.])${most}(?!\\d)`));
    expect(error).toBeInstanceOf(KinoraError);
  }),
);
