import fc from 'fast-check';
import { parseStory, printStory } from 'kinora/story';
import { expect, test } from 'vitest';

const words = (list: string) => fc.constantFrom(...list.split(' '));
const joined = (...parts: (string | fc.Arbitrary<string>)[]) =>
  fc.tuple(...parts.map((part) => (typeof part === 'string' ? fc.constant(part) : part))).map((all) => all.join(' '));
const some = (part: fc.Arbitrary<string>, between = ' ', minLength = 0) =>
  fc.array(part, { minLength, maxLength: 3 }).map((all) => all.join(between));
const maybe = (part: fc.Arbitrary<string>) => fc.oneof(fc.constant(''), part);
const name = words('a Ball m_1 größe x');
const SHALLOW = { maxDepth: 4, depthSize: 'small' } as const;

const { script } = fc.letrec<Record<string, string>>((tie) => ({
  primary: fc.oneof(
    SHALLOW,
    fc.oneof(name, words('0 1.50 .5 2. 1e21 3E-7 TIME true FALSE "" "a""b" “it’s” "“c”"')),
    joined('(', tie('expression'), ')'),
    joined('[', some(tie('expression'), ',', 1), ']'),
    joined(name, '(', some(tie('expression'), ','), ')'),
    joined('(', tie('expression'), ') .', words('x scale')),
  ),
  sum: fc.oneof(
    SHALLOW,
    tie('primary'),
    joined(words('- +'), tie('sum')),
    joined(tie('sum'), words('+ - – * / mod ^'), tie('sum')),
  ),
  value: fc.oneof(
    SHALLOW,
    tie('sum'),
    joined(tie('sum'), words('= == <> < >='), tie('sum')),
    joined('NOT', tie('value')),
    joined(tie('value'), words('and OR'), tie('value')),
  ),
  expression: fc.oneof(
    SHALLOW,
    tie('value'),
    joined(words('TRANS scale'), tie('value'), maybe(joined('LASTS', tie('value')))),
    joined('ROT (', tie('expression'), ')', tie('value')),
    joined(tie('expression'), words('SERIAL parallel'), tie('expression')),
  ),
  labels: some(
    fc.oneof(
      joined(words('radius scale PRIORITY'), maybe(fc.constant("'to'")), tie('expression')),
      joined('LASTS', tie('value')),
    ),
  ),
  statement: fc.oneof(
    SHALLOW,
    joined(name, words('set appears'), tie('labels'), ';'),
    joined(name, ':=', tie('expression'), ';'),
    joined('EXIT', maybe(joined('IF', tie('value'))), ';'),
    joined(
      'RUN',
      tie('expression'),
      tie('labels'),
      maybe(joined('ARG', some(joined(name, ':=', tie('expression')), ',', 1))),
      ';',
    ),
    joined('IF', tie('value'), 'THEN', some(tie('statement')), maybe(joined('ELSE', some(tie('statement')))), 'ENDIF;'),
    joined('LOOP', some(tie('statement')), maybe(joined('AT', tie('sum'), ':')), words('ENDLOOP; ENDIF;')),
  ),
  declaration: fc.oneof(
    joined(name, some(name, ',', 1), maybe(joined(':=', tie('expression'))), ';'),
    joined(some(name, ',', 1), ':', name, ';'),
  ),
  body: joined(
    maybe(joined('VAR', some(tie('declaration')))),
    some(joined('\nAT', tie('sum'), ':', some(tie('statement')))),
  ),
  script: joined(
    maybe(fc.constant('USE "t.ts";')),
    tie('body'),
    some(joined('SCRIPT', name, tie('labels'), ';', tie('body'))),
  ),
}));

const withoutSpans = (tree: unknown) =>
  JSON.stringify(tree, (key, value) => (key === 'from' || key === 'to' ? undefined : value));

test('printing a script and parsing it again gives the same tree', () => {
  fc.assert(
    fc.property(script, (text) => {
      const first = parseStory(text);
      expect(first.faults).toEqual([]);
      const second = parseStory(printStory(first.tree));
      expect(second.faults).toEqual([]);
      expect(withoutSpans(second.tree)).toBe(withoutSpans(first.tree));
    }),
    { seed: 5, numRuns: 300 },
  );
});

test('a sum of thousands of terms is one flat chain', () => {
  const { tree, faults } = parseStory(`AT 0: a := ${Array(5000).fill('1').join(' + ')};`);
  expect(faults).toEqual([]);
  expect(tree.scripts[0].moments[0].body[0]).toMatchObject({ value: { items: { length: 5000 } } });
});
