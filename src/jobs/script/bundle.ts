import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, Message } from 'esbuild';
import { KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import type { Host } from '../../scene/host.ts';
import { LINKER, linkModules } from './link-plugin.ts';
import type { Script } from './reader.ts';
import { readSources } from './source-plugin.ts';

/** Importing it would have Node scan all its text for the names it exports, which doubles the time to load. */
export const esbuild: typeof import('esbuild') = createRequire(import.meta.url)('esbuild');

function locate({ location }: Message, folder: string): SourceLocation | undefined {
  if (!location || location.file.startsWith('<')) return undefined;
  // esbuild counts columns in bytes of UTF-8.
  const column = Buffer.from(location.lineText).subarray(0, location.column).toString().length + 1;
  return { file: resolve(folder, location.file), line: location.line, column };
}

const asSentence = (text: string): string => (/[.?]$/.test(text) ? text : `${text}.`);

/** One of the bundler's messages about a film, as Kinora tells them. */
export function explain(message: Message, file: string): KinoraError {
  const at = locate(message, dirname(file)) ?? { file };
  const { detail, text, notes } = message;
  if (detail instanceof KinoraError) return new KinoraError(detail.message, { remedy: detail.remedy, at });
  const missing = /^No matching export in "(?:linked:)?(.*)" for import (".*")$/.exec(text);
  const remedy = notes.find((note) => note.text.startsWith('Did you mean'))?.text;
  return new KinoraError(missing ? `"${missing[1]}" does not export ${missing[2]}.` : asSentence(text), { remedy, at });
}

/** Names the user's files in full, and the bundle's own glue so that errors do not point into it. */
function inlineSourceMap(text: string, folder: string): string {
  const map = JSON.parse(text);
  map.sources = map.sources.map((source: string) =>
    /^(linked:|required:|<)/.test(decodeURIComponent(source))
      ? 'node:kinora'
      : new URL(source, pathToFileURL(`${folder}/`)).href,
  );
  return `data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString('base64')}`;
}

/** Compiles a film and the files that it imports. Types are stripped, not checked. */
export async function bundleScript(file: string, host: Host): Promise<Script> {
  await host.read(file);
  const folder = dirname(file);
  const [links, required] = [new Set<string>(), new Set<string>()];
  const { outputFiles } = await esbuild
    .build({
      stdin: {
        contents: `import * as film from ${JSON.stringify(file)}; ${LINKER}.exports = film;`,
        resolveDir: folder,
      },
      absWorkingDir: folder,
      outfile: resolve(folder, 'film.bundle.js'),
      write: false,
      bundle: true,
      format: 'esm',
      platform: 'node',
      target: `node${process.versions.node}`,
      conditions: [],
      define: { 'Math.random': `${LINKER}.random` },
      // What is imported by a computed name is then looked for beside the film, and not beside Kinora.
      supported: { 'dynamic-import': false },
      banner: { js: `(async function (${LINKER}) { 'use strict'; const require = ${LINKER}.require;` },
      footer: { js: '})' },
      sourcemap: 'external',
      sourcesContent: false,
      // A tsconfig.json that happens to lie above the film must not change what it means, or break it.
      tsconfigRaw: {},
      logLevel: 'silent',
      plugins: [linkModules(links, required), readSources(host)],
    })
    .catch((failure: BuildFailure) => {
      throw failure.errors?.length ? explain(failure.errors[0], file) : failure;
    });
  const textOf = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
  const body = textOf('.js');
  // Node keeps the source map under this name. It lies inside Kinora, so a line with no mapping is not the user's.
  const name = new URL(`film-${createHash('sha1').update(file).update(body).digest('hex')}`, import.meta.url);
  const code = `${body}//# sourceURL=${name}\n//# sourceMappingURL=${inlineSourceMap(textOf('.js.map'), folder)}`;
  return { file, code, links: [...links].sort(), packages: [...links, ...required].filter(isAbsolute).sort() };
}
