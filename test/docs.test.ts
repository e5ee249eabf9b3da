// Every example, and every whole film in the manual, opens and draws something without a warning.
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { load } from '../dist/node.js';
import { ROOT } from './support/cli.ts';
import { folderWith } from './support/folder.ts';

const filesIn = (folder, ending) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => ending.test(name))
    .map((name) => `${folder}/${name}`);
const PAGES = ['README.md', ...filesIn('docs', /\.md$/)].map((page) => ({
  page,
  text: readFileSync(join(ROOT, page), 'utf8'),
}));

const BLOCKS = PAGES.flatMap(({ page, text }) =>
  [...text.matchAll(/^```(ts|story)\n([\s\S]*?)^```/gm)].map(({ 1: language, 2: source, index }) => ({
    place: `${page}:${text.slice(0, index).split('\n').length}`,
    language,
    source,
  })),
);

async function expectToShowSomething(path) {
  const take = await load(path, { size: [640, 360] });
  const frames = [0, 0.3, 0.7].map((share) => take.at(share * Math.min(take.duration, 10)));
  const items = frames.flatMap(({ views, overlay }) => [
    ...overlay,
    ...views.flatMap((view) => [...view.items, ...view.overlay]),
  ]);
  expect(items.length + take.sounds.length + Object.keys(take.sample(0).values).length).toBeGreaterThan(0);
  expect(take.warnings).toEqual([]);
}

describe('the manual', () => {
  it.each(BLOCKS)('runs at $place', async ({ language, source }) => {
    // Its films may read the examples' files.
    const folder = folderWith();
    cpSync(join(ROOT, 'examples'), folder.root, { recursive: true });
    folder.write(`from-the-manual.${language}`, source);
    await expectToShowSomething(folder.path(`from-the-manual.${language}`));
  });

  it.each(PAGES)('has no broken link in $page', ({ page, text }) => {
    const prose = text.replace(/```[\s\S]*?```|`[^`\n]*`/g, '');
    const targets = [...prose.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
    expect(targets.filter((target) => !existsSync(join(ROOT, dirname(page), target)))).toEqual([]);
  });
});

it.each(filesIn('examples', /\.(ts|story)$/))('%s runs', (example) => expectToShowSomething(join(ROOT, example)));
