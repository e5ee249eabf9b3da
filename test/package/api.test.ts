// The API is kept for good, so each change to it must be seen. `npm run api` writes these files again.
import { expect, test } from 'vitest';
import { referencePages } from '../../scripts/api/reference.ts';
import { apiReport } from '../../scripts/api/report.ts';
import { readSurface } from '../../scripts/api/surface.ts';

const surface = readSurface();

test('every export has a doc comment', () => {
  const names = [...surface].flatMap(([entry, all]) =>
    all.filter(({ comment }) => !comment).map(({ name }) => `${entry.name} ${name}`),
  );
  expect(names).toEqual([]);
});

test.for([...referencePages(surface)])('%s is that of the doc comments', async ([path, text]) => {
  await expect(text).toMatchFileSnapshot(`../../${path}`);
});

test('the API is that of the report', async () => {
  await expect(apiReport()).toMatchFileSnapshot('../../docs/reference/report.md');
});
