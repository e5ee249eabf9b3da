// Bundles a page's worker from the built library, with only the names that its film imports and the parts that it loads.
import { readFileSync } from 'node:fs';
import { Session } from 'node:inspector';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Plugin } from 'esbuild';
import { entryFiles, PACKAGE_ROOT, RUNS_FROM_SOURCE } from '../installation.ts';
import { esbuild } from '../script/compile.ts';
import { FOR_BROWSERS, WASM_FILES, wasmFile } from './for-browsers.ts';
import type { BrowserScript } from './questions.ts';
import type { Rehearsal } from './rehearsal.ts';
import { ABSENT, callsAnyOf, dropUnused, methodsUnnamedIn } from './unused-code.ts';

/** What the library takes for its own address, to tell its lines from the film's and to fetch its WebAssembly. */
const ADDRESS = 'kinora://library/chunks/worker.js';

const SERVE = resolve(PACKAGE_ROOT, RUNS_FROM_SOURCE ? 'src/player/worker/serve.ts' : 'dist/page-worker.js');

/** The chunk that draws a film with shaders, which no rehearsal loads. */
const PAINTER = /\/picture-\w+\.js$/;
/** Heads the code that loads with the first shader, in whichever chunk that is. */
const SHADING = /^\/\/ src\/shading\/load\.ts$/m;
const CHUNKS = resolve(PACKAGE_ROOT, 'dist', 'chunks');

/** The files of all the modules that this thread has loaded. Only the inspector knows of those loaded by `import()`. */
function loadedFiles(): Set<string> {
  const files = new Set<string>();
  const session = new Session();
  session.connect();
  session.on('Debugger.scriptParsed', ({ params: { url } }) =>
    files.add(url.startsWith('file:') ? fileURLToPath(url) : url),
  );
  session.post('Debugger.enable');
  session.disconnect();
  return files;
}

/** Whatever is heavy loads on first use, so what the rehearsal has not loaded can be left out. */
function onlyLoaded(loaded: ReadonlySet<string>): Plugin {
  const hasShaders = [...loaded].some(
    (file) => file.startsWith(CHUNKS) && file.endsWith('.js') && SHADING.test(readFileSync(file, 'utf8')),
  );
  const isLoaded = (path: string, folder: string): boolean =>
    path.startsWith('.')
      ? loaded.has(resolve(folder, path)) || (hasShaders && PAINTER.test(path))
      : [...loaded].some((file) => file.replaceAll('\\', '/').includes(`/node_modules/${path}/`));
  return {
    name: 'only-loaded',
    setup(bundler): void {
      bundler.onResolve({ filter: /./ }, ({ kind, path, resolveDir, importer }) => {
        const isLazyPart = kind === 'dynamic-import' && !importer.slice(PACKAGE_ROOT.length).includes('node_modules');
        return isLazyPart && !RUNS_FROM_SOURCE && !isLoaded(path, resolveDir)
          ? { path: 'part', namespace: 'absent' }
          : undefined;
      });
      bundler.onLoad({ filter: /./, namespace: 'absent' }, () => ({ contents: ABSENT }));
    },
  };
}

function entryOf(imports: Rehearsal['imports']): string {
  const entries = [...imports].map(([entry, names], index) => {
    const local = [...names].map((name) => [name, `_${index}_${name}`]);
    const line = `import { ${local.map((pair) => pair.join(' as '))} } from ${JSON.stringify(entryFiles().get(entry))};`;
    return { line, row: `${JSON.stringify(entry)}: { ${local.map((pair) => pair.join(': '))} }` };
  });
  return `import { serveTakes } from ${JSON.stringify(SERVE)};
    ${entries.map(({ line }) => line).join('\n')}
    const entries = { ${entries.map(({ row }) => row)} };
    serveTakes({ link: async (name) => entries[name], isOffline: true });`;
}

export interface WorkerScript {
  readonly code: string;
  /** The WebAssembly that it fetches, by name. */
  readonly wasm: ReadonlyMap<string, Uint8Array>;
  /** The full paths of the files that went into it. */
  readonly sources: readonly string[];
}

/** It is a classic script, since a page on disk can start no other kind of worker. */
async function bundleWithout(methods: readonly string[], imports: Rehearsal['imports']): Promise<WorkerScript> {
  const { outputFiles, metafile } = await esbuild.build({
    ...FOR_BROWSERS,
    stdin: { contents: entryOf(imports), resolveDir: PACKAGE_ROOT },
    absWorkingDir: PACKAGE_ROOT,
    write: false,
    metafile: true,
    minifyWhitespace: true,
    minifySyntax: true,
    define: { 'import.meta.url': JSON.stringify(ADDRESS) },
    banner: { js: "(async () => { 'use strict';" },
    footer: { js: `})().catch((error) => setTimeout(() => { throw error; }));\n//# sourceURL=${ADDRESS}` },
    tsconfigRaw: {},
    logLevel: 'silent',
    plugins: [onlyLoaded(loadedFiles()), dropUnused(methods), ...(FOR_BROWSERS.plugins ?? [])],
  });
  const code = outputFiles[0].text;
  const wasm = WASM_FILES.filter((name) => code.includes(name)).map(
    (name) => [name, readFileSync(wasmFile(name))] as const,
  );
  const inputs = Object.entries(Object.values(metafile.outputs)[0].inputs);
  const used = inputs.filter(([path, { bytesInOutput }]) => bytesInOutput > 0 && !/^(<|\w{2,}:)/.test(path));
  return { code, wasm: new Map(wasm), sources: used.map(([path]) => resolve(PACKAGE_ROOT, path)) };
}

/** The stage's methods that the film has no word for are left out, unless a part of Kinora turns out to call one. */
export async function bundleWorker({ imports, answers }: Rehearsal): Promise<WorkerScript> {
  const scripts = [...answers].flatMap(([key, answer]) =>
    key.startsWith('script ') && 'value' in answer ? (answer.value as BrowserScript).code : [],
  );
  const hasStory = imports.has('kinora/story') || [...answers.keys()].some((key) => /\.story$/i.test(key));
  const unnamed = hasStory ? [] : methodsUnnamedIn(scripts.join('\n'));
  const lean = await bundleWithout(unnamed, imports);
  return callsAnyOf(lean.code, unnamed) ? bundleWithout([], imports) : lean;
}
