// What Kinora serves to browsers, built as modules that load their heavy parts on first use.
import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { type BuildOptions, build, type Metafile, type Plugin } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { sourceOfEntry } from '../src/jobs/installation.ts';
import { FOR_BROWSERS, WASM_FILES, wasmFile } from '../src/jobs/page/for-browsers.ts';

/** Makes `linkAll`, with a row for each entry point that package.json exports and a film can import. */
const linkAll: Plugin = {
  name: 'link-all',
  setup(bundler): void {
    const rows = Object.entries(manifest.exports).flatMap(([path, entry]) => {
      if (typeof entry === 'string' || ['./node', './player'].includes(path) || !existsSync(sourceOfEntry(entry)))
        return [];
      return [`'kinora${path.slice(1)}': () => import('${sourceOfEntry(entry)}')`];
    });
    const contents = `const entries = { ${rows.join(', ')} }; export const linkAll = (name) => entries[name]();`;
    bundler.onLoad({ filter: /worker[\\/]link-all\.ts$/ }, () => ({ contents, resolveDir: process.cwd() }));
  },
};

/** Builds `options.entryPoints` into `options.outdir`, with the WebAssembly that the library fetches from there. */
export async function buildForBrowsers(options: BuildOptions & { readonly outdir: string }): Promise<Metafile> {
  const { metafile } = await build({
    ...FOR_BROWSERS,
    splitting: true,
    // Errors tell Kinora's lines from the user's by this layout.
    chunkNames: 'chunks/[name]-[hash]',
    logLevel: 'warning',
    ...options,
    plugins: [...(options.plugins ?? []), linkAll, ...(FOR_BROWSERS.plugins ?? [])],
    metafile: true,
  });
  for (const name of WASM_FILES) copyFileSync(wasmFile(name), join(options.outdir, 'chunks', name));
  return metafile;
}

/** Builds `kinora/player` as one module, which exported pages hold too. */
export async function buildPlayer(): Promise<Metafile> {
  const { metafile } = await build({
    ...FOR_BROWSERS,
    entryPoints: ['src/player/index.ts'],
    outfile: 'dist/player.js',
    minify: true,
    banner: {
      js: '/*! Kinora, with three.js, libtess and culori. See THIRD-PARTY-NOTICES.txt, or the end of an exported page. */',
    },
    logLevel: 'warning',
    metafile: true,
  });
  return metafile;
}
