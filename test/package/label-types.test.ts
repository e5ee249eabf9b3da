// A user's own types of object for scripts, as their compiler sees them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { ENTRIES, ROOT } from '../../scripts/api/surface.ts';
import { folderWith } from '../support/folder.ts';

const LABELS = `
import { type Signal, sphere, type Vec3 } from 'kinora';
import { objectType } from 'kinora/story';

objectType({
  name: 'PROBE',
  help: '',
  labels: {
    size: { type: 'real', help: '', fixed: true },
    aim: { type: 'vector', help: '', initial: [0, 1, 0] },
  },
  make({ size, aim }) {
    const given: [number | undefined, Signal<Vec3>] = [size, aim];
    // @ts-expect-error A script may leave it out.
    size.toFixed();
    return sphere({ radius: given[0] }).move(given[1]);
  },
});
`;

test('make is given each label with the type that it arrives as', () => {
  const manual = readFileSync(join(ROOT, 'docs/story-language.md'), 'utf8');
  const [, example] = /^```ts fragment\n([^`]*objectType[^`]*)^```/m.exec(manual) ?? [];
  const folder = folderWith({ 'example.mts': example, 'labels.mts': LABELS });
  const roots = [folder.path('example.mts'), folder.path('labels.mts')];
  const program = ts.createProgram(roots, {
    strict: true,
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.NodeNext,
    skipLibCheck: true,
    types: [],
    paths: Object.fromEntries(ENTRIES.map(({ name, declarations }) => [name, [declarations]])),
  });
  const faults = ts
    .getPreEmitDiagnostics(program)
    .map(({ file, messageText }) => `${file?.fileName}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`);
  expect(faults).toEqual([]);
});
