// What `npm pack` ships, by package.json's `files`. Packing for real would build again, under the other tests.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.ts';

const read = (path: string): string => readFileSync(join(ROOT, path), 'utf8');
const manifest = JSON.parse(read('package.json'));
const SHIPPED: string[] = [...manifest.files, 'package.json', 'README.md', 'LICENSE'];

function isLacking(path: string): boolean {
  const isListed = SHIPPED.some((name) => `${posix.normalize(path)}/`.startsWith(`${name}/`));
  return !isListed || !existsSync(join(ROOT, path));
}

function filesIn(folder: string, ending: string): string[] {
  const names = readdirSync(join(ROOT, folder)).filter((name) => name.endsWith(ending));
  return names.map((name) => `${folder}/${name}`);
}

test('it has the command, each entry with its declarations, and the script that npm runs', () => {
  const entries = Object.values<string | object>(manifest.exports);
  const paths = entries.flatMap((entry) => (typeof entry === 'string' ? entry : Object.values(entry)));
  expect([...paths, manifest.bin.kinora, manifest.scripts.prepare.split(' ')[1]].filter(isLacking)).toEqual([]);
});

test('it has all that the manual links to', () => {
  const links = ['README.md', ...filesIn('docs', '.md'), ...filesIn('docs/reference', '.md')].flatMap((page) => {
    const prose = read(page).replace(/^```[\s\S]*?^```|`[^`\n]*`/gm, '');
    return [...prose.matchAll(/\]\(([^#:)]+)[#)]/g)].map(([, link]) => posix.join(posix.dirname(page), link));
  });
  expect(links).toContain('examples/showpiece.ts');
  expect(links.filter(isLacking)).toEqual([]);
});

test('its code imports only the packages that are installed with it', () => {
  const installed = Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies });
  const imported = [...filesIn('dist', '.js'), ...filesIn('dist/chunks', '.js')].flatMap((file) =>
    [...read(file).matchAll(/(?:\bfrom ?|\bimport\()"((?:@[\w-]+\/)?[a-z][\w:-]*)(?:\/[\w./-]+)?"[;)]/g)].map(
      ([, name]) => name,
    ),
  );
  expect(imported).toContain('sharp');
  expect([...new Set(imported)].filter((name) => !isBuiltin(name) && !installed.includes(name))).toEqual([]);
});
