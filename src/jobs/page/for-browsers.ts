// How the library is bundled for a browser, by the build and for each page.
import { createRequire, isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import type { BuildOptions, Plugin } from 'esbuild';

/** Only Node reads models and writes PDF. */
const NODE_PACKAGES = new Set(['occt-import-js', 'draco3dgltf', 'pdfkit', 'sharp']);

const require = createRequire(import.meta.url);

const WASM: Readonly<Record<string, () => string>> = {
  'harfbuzz.wasm': () => join(dirname(require.resolve('harfbuzzjs')), 'harfbuzz.wasm'),
  'manifold.wasm': () => require.resolve('manifold-3d/manifold.wasm'),
};

/** What packages fetch from beside their own code. */
export const WASM_FILES: readonly string[] = Object.keys(WASM);

/** Where one of `WASM_FILES` is installed. */
export function wasmFile(name: string): string {
  return WASM[name]();
}

/** Packages name Node's modules in branches that a browser never takes, and fflate makes itself a `require`. */
const withoutNode: Plugin = {
  name: 'without-node',
  setup(bundler): void {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
      (kind !== 'import-statement' || path === 'module') && (isBuiltin(path) || NODE_PACKAGES.has(path))
        ? { path, namespace: 'node' }
        : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: 'node' }, () => ({
      contents: 'exports.createRequire = () => () => ({});',
    }));
  },
};

export const FOR_BROWSERS: BuildOptions = {
  bundle: true,
  format: 'esm',
  platform: 'browser',
  target: 'es2022',
  legalComments: 'none',
  plugins: [withoutNode],
};
