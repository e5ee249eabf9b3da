// What compiling a film for Node and for a browser have in common.
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import type { BuildFailure, BuildOptions, Message, Plugin } from 'esbuild';
import { KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import type { Host } from '../../scene/host.ts';
import { LINKER } from './link-plugin.ts';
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
function explain(message: Message, file: string): KinoraError {
  const at = locate(message, dirname(file)) ?? { file };
  const { detail, text, notes } = message;
  if (detail instanceof KinoraError) return new KinoraError(detail.message, { remedy: detail.remedy, at });
  const missing = /^No matching export in "(?:linked:)?(.*)" for import (".*")$/.exec(text);
  const remedy = notes.find((note) => note.text.startsWith('Did you mean'))?.text;
  return new KinoraError(missing ? `"${missing[1]}" does not export ${missing[2]}.` : asSentence(text), { remedy, at });
}

interface CompileOptions extends Pick<BuildOptions, 'platform' | 'target' | 'conditions' | 'minifyWhitespace'> {
  /** Resolves the imports that are not bundled. */
  readonly linking: Plugin;
  /** Statements that come before the film's own. */
  readonly prelude?: string;
}

/** A film and the files that it imports, as the text of one function of the linker. Types are stripped, not checked. */
export async function compileFilm(
  file: string,
  host: Host,
  { linking, prelude = '', ...options }: CompileOptions,
): Promise<{ code: string; map: string }> {
  await host.read(file);
  const folder = dirname(file);
  const { outputFiles } = await esbuild
    .build({
      ...options,
      stdin: {
        contents: `import * as film from ${JSON.stringify(file)}; ${LINKER}.exports = film;`,
        resolveDir: folder,
      },
      absWorkingDir: folder,
      outfile: resolve(folder, 'film.bundle.js'),
      write: false,
      bundle: true,
      format: 'esm',
      define: { 'Math.random': `${LINKER}.random` },
      // What is imported by a computed name is then looked for beside the film, and not beside Kinora.
      supported: { 'dynamic-import': false },
      banner: { js: `(async function (${LINKER}) { 'use strict';${prelude}` },
      footer: { js: '})' },
      sourcemap: 'external',
      sourcesContent: false,
      // A tsconfig.json that happens to lie above the film must not change what it means, or break it.
      tsconfigRaw: {},
      logLevel: 'silent',
      plugins: [linking, readSources(host)],
    })
    .catch((failure: BuildFailure) => {
      throw failure.errors?.length ? explain(failure.errors[0], file) : failure;
    });
  const textOf = (ending: string): string => outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? '';
  return { code: textOf('.js'), map: textOf('.js.map') };
}
