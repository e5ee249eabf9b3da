// Builds dist/. With --quick it leaves out the type declarations, which take most of the time.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Metafile, type Plugin } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { sourceOfEntry } from '../src/jobs/installation.ts';
import { buildPlayer } from './build-browser.ts';
import { buildKernel } from './build-kernel.ts';
import { buildStudio } from './build-studio.ts';
import { copyFonts } from './fonts.ts';
import { mergeChunks } from './merge-chunks.ts';
import { licenceNotices } from './notices.ts';

/** What is run, beside what package.json exports. */
const PROGRAMS = {
  cli: 'src/cli/main.ts',
  worker: 'src/jobs/worker.ts',
  slot: 'src/jobs/farm/slot-process.ts',
  'page-worker': 'src/player/worker/serve.ts',
  export: 'src/server/export-process.ts',
};

function libraryEntries(): Record<string, string> {
  const exported = Object.values(manifest.exports).filter((entry) => typeof entry !== 'string');
  const entries = exported.map((entry) => [basename(entry.default, '.js'), sourceOfEntry(entry)]);
  return Object.fromEntries(entries.filter(([name, source]) => name !== 'player' && existsSync(source)));
}

/** Lets bundled CommonJS packages `require` Node's modules, with no shim in the chunks that browsers load. */
const requiredBuiltins: Plugin = {
  name: 'required-builtins',
  setup(bundler): void {
    bundler.onResolve({ filter: /^[a-z]/ }, ({ kind, path }) =>
      kind === 'require-call' && isBuiltin(path) ? { path, namespace: 'builtin' } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule(${JSON.stringify(path)});`,
    }));
  },
};

async function bundle(): Promise<Metafile> {
  const entryPoints = { ...libraryEntries(), ...PROGRAMS };
  const { metafile } = await build({
    entryPoints,
    outdir: 'dist',
    // Errors tell Kinora's lines from the user's by this layout, and by there being no source maps.
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    mainFields: ['module', 'main'],
    target: 'node20',
    external: Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }),
    plugins: [requiredBuiltins],
    legalComments: 'none',
    metafile: true,
    logLevel: 'warning',
  });
  await mergeChunks(metafile, Object.values(entryPoints));
  return metafile;
}

function writeDeclarations(): void {
  const compiler = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [compiler, '--project', 'scripts/tsconfig.types.json'], { stdio: 'inherit' });
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
await buildKernel();
rmSync('dist', { recursive: true, force: true });
const metafiles = await Promise.all([bundle(), buildPlayer(), buildStudio()]);
chmodSync(manifest.bin.kinora, 0o755);
copyFonts('dist/assets');
const outputs = Object.assign({}, ...metafiles.map((metafile) => metafile.outputs));
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', licenceNotices({ inputs: {}, outputs }));
if (!process.argv.includes('--quick')) writeDeclarations();
