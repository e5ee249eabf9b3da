import { basename, dirname, extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Loader, OnLoadResult, Plugin, PluginBuild } from 'esbuild';
import type { Host } from '../../scene/host.ts';
import { refusal } from './refusal.ts';

const SOURCES = /\.([cCmM]?[jJtT][sS]|json)$/;
const ASKS_WHERE_IT_IS = /import\.meta|__dirname|__filename/;

function loaderOf(path: string): Loader {
  const extension = extname(path).toLowerCase();
  if (extension === '.json') return 'json';
  return extension.endsWith('ts') ? 'ts' : 'js';
}

/** Windows editors and shells also save UTF-16, which they mark with its first two bytes. */
function decode(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return new TextDecoder(mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8').decode(bytes);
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
  const contents = decode(await host.read(path));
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
