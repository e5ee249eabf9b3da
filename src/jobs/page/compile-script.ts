// Compiles a TypeScript or JavaScript film for a browser: one function, with its packages inside it.

import { isBuiltin } from 'node:module';
import { dirname, relative, resolve } from 'node:path';
import type { OnResolveArgs, OnResolveResult, Plugin } from 'esbuild';
import { KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import type { Host } from '../../scene/host.ts';
import { entryFiles } from '../installation.ts';
import { compileFilm } from '../script/compile.ts';
import { importLinked } from '../script/link.ts';
import { LINKER } from '../script/link-plugin.ts';
import { refusal } from '../script/refusal.ts';
import type { BrowserScript } from './questions.ts';

const IMPORTED = new RegExp(String.raw`${LINKER}\.imported\(\s*"([^"]+)",\s*"([^"]+)"\s*\)`, 'g');

function resolveImport({ path, importer }: OnResolveArgs): OnResolveResult | undefined {
  if (/^kinora(\/|$)/.test(path) && !entryFiles().has(path)) {
    return refusal(
      new KinoraError(`Kinora has no part called "${path}".`, { remedy: suggest(path, entryFiles().keys()) }),
    );
  }
  // A package may have a stand-in for browsers, which the bundler knows of.
  if (path === 'kinora/node' || (isBuiltin(path) && !importer.includes('node_modules'))) {
    const remedy = 'Read files with table(), model() or image(), which a page can hold.';
    return refusal(new KinoraError(`"${path}" works only in Node, so this film cannot run in a browser.`, { remedy }));
  }
  return entryFiles().has(path) ? { path, namespace: 'linked' } : undefined;
}

/** Each name is a call that the bundler drops if the film has no use for it. */
async function standIn(entry: string): Promise<string> {
  const names = Object.keys(await importLinked(entry)).map((name) => JSON.stringify(name));
  const line = (name: string, i: number): string =>
    `const _${i} = /* @__PURE__ */ ${LINKER}.imported("${entry}", ${name}); export { _${i} as ${name} };`;
  return names.map(line).join('\n');
}

const linkKinora: Plugin = {
  name: 'link-kinora',
  setup(bundler): void {
    bundler.onResolve({ filter: /^[^./]/ }, resolveImport);
    bundler.onLoad({ filter: /./, namespace: 'linked' }, async ({ path }) => ({ contents: await standIn(path) }));
  },
};

/** `root` is the folder that the names of files are relative to. */
export async function compileForBrowser(file: string, root: string, host: Host): Promise<BrowserScript> {
  const folder = dirname(file);
  const { code, map: mapText } = await compileFilm(file, host, {
    platform: 'browser',
    target: 'es2022',
    // This also drops the comments that would name the folders of this machine.
    minifyWhitespace: true,
    linking: linkKinora,
  });
  const imports: Record<string, string[]> = {};
  for (const [, entry, name] of code.matchAll(IMPORTED)) imports[entry] = [...(imports[entry] ?? []), name];
  const { sources, mappings } = JSON.parse(mapText);
  const nameOf = (source: string): string =>
    /^(linked:|<)/.test(source) ? '' : relative(root, resolve(folder, source)).replaceAll('\\', '/');
  const map = { version: 3, names: [], sources: sources.map(decodeURIComponent).map(nameOf), mappings };
  return { code, map: JSON.stringify(map), imports };
}
