// Files that are made from others. `npx vitest run test/story/generated.test.ts --update` writes them again.
import { readFileSync } from 'node:fs';
import { buildParserFile } from '@lezer/generator';
import { expect, test } from 'vitest';

const HEADING = [
  '// Made from story.grammar, which says how. Do not edit.',
  '// biome-ignore-all format: generated',
  '// biome-ignore-all lint: generated',
  '// biome-ignore-all assist: generated',
  '',
].join('\n');

test('the reference page is that of the table', async () => {
  const { storyReference } = await import('../../src/story/editing/reference.ts');
  await expect(storyReference()).toMatchFileSnapshot('../../docs/story-reference.md');
});

test('the parser is that of the grammar', async () => {
  const grammar = readFileSync(new URL('../../src/story/syntax/story.grammar', import.meta.url), 'utf8');
  const { parser, terms } = buildParserFile(grammar, { typeScript: true });
  const typed = parser.replace('export const parser =', 'export const parser: LRParser =');
  await expect(HEADING + typed).toMatchFileSnapshot('../../src/story/syntax/parser.ts');
  await expect(HEADING + terms).toMatchFileSnapshot('../../src/story/syntax/parser.terms.ts');
});
