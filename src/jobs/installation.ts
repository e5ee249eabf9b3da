// Where this running copy of Kinora is, whether it was built or runs from its source, as under the tests.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A row of package.json's `exports`. */
interface Entry {
  readonly types: string;
  readonly default: string;
}

interface Manifest {
  readonly version: string;
  readonly exports: Readonly<Record<string, Entry | string>>;
}

const require = createRequire(import.meta.url);
const MANIFEST_FILE = require.resolve('kinora/package.json');
const manifest: Manifest = require(MANIFEST_FILE);

export const PACKAGE_ROOT = dirname(MANIFEST_FILE);
export const VERSION = manifest.version;
export const RUNS_FROM_SOURCE = import.meta.url.endsWith('.ts');

/** What drawing threads run. There is none for the source, which Node alone cannot load. */
export const WORKER_FILE = RUNS_FROM_SOURCE ? undefined : join(PACKAGE_ROOT, 'dist', 'worker.js');

export function sourceOfEntry({ types }: Entry): string {
  return types.replace('./dist/types/', './src/').replace(/\.d\.ts$/, '.ts');
}

/** The file behind each name that can be imported: `kinora`, `kinora/plot` and so on. */
export function entryFiles(): Map<string, string> {
  const files = new Map<string, string>();
  for (const [subpath, entry] of Object.entries(manifest.exports)) {
    if (typeof entry === 'string') continue;
    files.set(`kinora${subpath.slice(1)}`, join(PACKAGE_ROOT, RUNS_FROM_SOURCE ? sourceOfEntry(entry) : entry.default));
  }
  return files;
}
