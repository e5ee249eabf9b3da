// Films as people write them: in several files, with packages, and with mistakes.
import { pathToFileURL } from 'node:url';
import { load, sample } from 'kinora/node';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folder.ts';

const watching = (imports: string, value: string) =>
  `import { film } from 'kinora';\n${imports}\nexport default film((stage) => { stage.watch('it', ${value}); });`;

async function watched(files: Record<string, string | Uint8Array>, name = 'film.ts') {
  const [{ values }] = await sample(folderWith(files).path(name));
  return values.it;
}

async function failure(files: Record<string, string>) {
  const folder = folderWith(files);
  const { message, remedy, location } = await load(folder.path('film.ts')).catch((error) => error);
  return { message, remedy, at: `${location.file.slice(folder.root.length + 1)}:${location.line}:${location.column}` };
}

test('a film imports its own files by any usual spelling, and JSON', async () => {
  const imports = `import { a } from './a.ts'; import { b } from './lib/b.js'; import { c } from './lib/c'; import d from './d.json';`;
  const files = {
    'a.ts': 'export const a: number = 1;',
    'lib/b.ts': 'export const b = 20;',
    'lib/c.js': 'exports.c = 300;',
  };
  expect(await watched({ ...files, 'd.json': '{ "d": 4000 }', 'film.ts': watching(imports, 'a + b + c + d.d') })).toBe(
    4321,
  );
});

test('packages work whether ES or CommonJS, and find their own files', async () => {
  const files = {
    'node_modules/old/package.json': '{ "name": "old" }',
    'node_modules/old/index.js': `module.exports = Object.assign(() => 1, { ['sev' + 'en']: () => +require('fs').readFileSync(__dirname + '/n') });`,
    'node_modules/old/n': '70',
    'node_modules/new/package.json': '{ "name": "new", "type": "module", "exports": { "import": "./main.js" } }',
    'node_modules/new/main.js': 'export default await Promise.resolve(500);',
    'film.ts': watching(`import one, { seven } from 'old'; import many from 'new';`, 'one() + seven() + many'),
  };
  expect(await watched(files)).toBe(571);
});

test('a package that builds on Kinora gets the running copy, even with another beside it', async () => {
  const files = {
    'node_modules/kinora/index.js': 'throw new Error("the wrong copy");',
    'node_modules/kit/package.json': '{ "name": "kit", "peerDependencies": { "kinora": "*" } }',
    'node_modules/kit/index.js': `exports.clock = require('kinora').time.map((t) => t + 8);`,
    'film.ts': watching(`import { clock } from 'kit';`, 'clock'),
  };
  expect(await watched(files)).toBe(8);
});

test('each file knows where it is, and may await and use Node', async () => {
  const folder = folderWith({
    'my lib #1/ré.ts': `import { readFile } from 'node:fs/promises';
      export const text = await readFile(new URL('./text.txt', import.meta.url), 'utf8');`,
    'my lib #1/text.txt': 'beside',
    'film.ts': watching(`import { text } from './my lib #1/ré.ts';`, '[text, import.meta.url, __dirname]'),
  });
  const [{ values }] = await sample(pathToFileURL(folder.path('film.ts')));
  expect(values.it).toEqual(['beside', pathToFileURL(folder.path('film.ts')).href, folder.root]);
});

test('files saved in other ways read like clean ones', async () => {
  const text = watching('', `'é'`);
  const marked = `\ufeff#!/usr/bin/env node\r\n${text.replaceAll('\n', '\r\n')}`;
  expect(await watched({ 'FILM.TS': marked, 'tsconfig.json': '{ broken' }, 'FILM.TS')).toBe('é');
  expect(await watched({ 'film.ts': Buffer.from(marked, 'utf16le') })).toBe('é');
  const commonJs = `const { film } = require('kinora'); module.exports = film((stage) => { stage.watch('it', 3); });`;
  expect(await watched({ 'film.js': commonJs }, 'film.js')).toBe(3);
});

test('a film may import while it runs, also by a computed name, and may do without a package', async () => {
  const imports = `const name = './' + ['b', 'cjs'].join('.');
    const parts = [await import('./a.ts'), await import(name), await import('absent').catch(() => ({ n: 3 }))];`;
  const files = { 'a.ts': 'export const n = await 1;', 'b.cjs': 'exports.n = 2;' };
  expect(await watched({ ...files, 'film.ts': watching(imports, 'parts.map(({ n }) => n)') })).toEqual([1, 2, 3]);
});

test('Math.random gives the same numbers at each opening', async () => {
  const files = { 'film.ts': watching('const { floor } = Math;', '[Math.random(), floor(Math.random() * 1e9)]') };
  expect(await watched(files)).toEqual(await watched(files));
});

test('each load starts afresh, and sees an edit', async () => {
  const folder = folderWith({ 'film.ts': watching('let opened = 0;', '++opened') });
  const value = async () => (await sample(folder.path('film.ts')))[0].values.it;
  expect([await value(), await value()]).toEqual([1, 1]);
  folder.write('film.ts', watching('', '2'));
  expect(await value()).toBe(2);
});

test('a mistake that stops the compiler points at its place', async () => {
  expect(await failure({ 'film.ts': `import './b.ts';`, 'b.ts': `\nconst π = 'ééé' +;` })).toMatchObject({
    at: 'b.ts:2:18',
  });
  expect(await failure({ 'film.ts': `import { spehre } from 'kinora';\nspehre();` })).toEqual({
    message: '"kinora" does not export "spehre".',
    remedy: expect.stringContaining('"sphere"'),
    at: 'film.ts:1:10',
  });
  expect(await failure({ 'film.ts': `import 'kinora/plto';` })).toMatchObject({
    remedy: 'Did you mean "kinora/plot"?',
  });
  expect(await failure({ 'film.ts': `import './helpr.ts';`, 'helper.ts': '' })).toMatchObject({
    remedy: 'Did you mean "helper.ts"?',
    at: 'film.ts:1:8',
  });
  expect((await failure({ 'film.ts': `import '@lab/units/si';` })).remedy).toMatch(/npm install @lab\/units$/);
});

test('a file without a film says how to export one', async () => {
  expect(await failure({ 'film.ts': `import { film } from 'kinora'; export const orbit = film(() => {});` })).toEqual({
    message: 'This file has no default export.',
    remedy: 'Add: export default orbit;',
    at: 'film.ts:1:1',
  });
  expect((await failure({ 'film.ts': 'export default () => {};' })).message).toMatch(
    /must be a film, but is a function/,
  );
});
