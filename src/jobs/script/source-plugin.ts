import { basename, dirname, extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Loader, OnLoadResult, Plugin, PluginBuild } from 'esbuild';
import { decodeText } from '../../formats/text-file.ts';
import type { Host } from '../../scene/host.ts';
import { refusal } from './refusal.ts';

const SOURCES = /\.([cCmM]?[jJtT][sS]|json)$/;
const ASKS_WHERE_IT_IS = /import\.meta|__dirname|__filename/;

function loaderOf(path: string): Loader {
  const extension = extname(path).toLowerCase();
  if (extension === '.json') return 'json';
  return extension.endsWith('ts') ? 'ts' : 'js';
}

function whereabouts(filename: string): Record<string, string> {
  const meta = { url: pathToFileURL(filename).href, filename, dirname: dirname(filename) };
  return {
    'import.meta': JSON.stringify(meta),
    __filename: JSON.stringify(meta.filename),
    __dirname: JSON.stringify(meta.dirname),
  };
}

async function readSource(path: string, host: Host, { transform }: PluginBuild['esbuild']): Promise<OnLoadResult> {
  const contents = decodeText(await host.read(path), path);
  const loader = loaderOf(path);
  if (loader === 'json' || !ASKS_WHERE_IT_IS.test(contents)) return { contents, loader };
  // A file that does not parse goes on as it is, for the bundler to report.
  return transform(contents, {
    loader,
    sourcefile: basename(path),
    define: whereabouts(path),
    sourcemap: 'inline',
  }).then(
    ({ code }) => ({ contents: code, loader: 'js' }),
    () => ({ contents, loader }),
  );
}

/** Reads a film's files through its host, which records them, and lets each know its own place in a bundle. */
export function readSources(host: Host): Plugin {
  return {
    name: 'read-sources',
    setup({ onLoad, esbuild }): void {
      onLoad({ filter: SOURCES, namespace: 'file' }, ({ path }) => readSource(path, host, esbuild).catch(refusal));
    },
  };
}
