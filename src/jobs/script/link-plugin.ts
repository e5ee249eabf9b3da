import { existsSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { isAbsolute, resolve } from 'node:path';
import type { OnResolveArgs, OnResolveResult, Plugin, PluginBuild } from 'esbuild';
import { asKinoraError, KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import { suggestNeighbour } from '../../output/paths.ts';
import { entryFiles } from '../installation.ts';
import { importLinked } from './link.ts';
import { refusal } from './refusal.ts';

/** The name under which a bundle knows its `Linker`. */
export const LINKER = '__kinora';

const RESOLVING = Symbol('resolving');

/** A package is bundled only if Node could not load it, or would give it another copy of Kinora. */
function mustBeBundled(file: string): boolean {
  const [folder] = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(file) ?? [];
  if (folder === undefined || !/\.([cm]?js|node)$/.test(file)) return true;
  const manifest = resolve(folder, 'package.json');
  if (!existsSync(manifest)) return false;
  const { dependencies, peerDependencies } = JSON.parse(readFileSync(manifest, 'utf8'));
  return 'kinora' in { ...dependencies, ...peerDependencies };
}

const isRelative = (path: string): boolean => path.startsWith('.') || isAbsolute(path);

function notFound({ path, resolveDir }: OnResolveArgs): KinoraError {
  const [name] = /^(?:@[^/]+\/)?[^/]*/.exec(path) ?? [];
  const remedy = isRelative(path)
    ? suggestNeighbour(resolve(resolveDir, path))
    : `Install it beside the film: npm install ${name}`;
  return new KinoraError(`Cannot find "${path}".`, { remedy });
}

async function resolveImport(bundler: PluginBuild, request: OnResolveArgs): Promise<OnResolveResult | undefined> {
  const { path, kind, importer, resolveDir, pluginData } = request;
  if (pluginData === RESOLVING || (isAbsolute(path) && existsSync(path))) return undefined;
  if (/^kinora(\/|$)/.test(path)) {
    if (entryFiles().has(path)) return { path, namespace: 'linked' };
    throw new KinoraError(`Kinora has no part called "${path}".`, { remedy: suggest(path, entryFiles().keys()) });
  }
  const namespace = kind === 'require-call' ? 'required' : 'linked';
  if (isBuiltin(path)) return { path, namespace };
  const found = await bundler.resolve(path, { kind, importer, resolveDir, pluginData: RESOLVING });
  // A package that is asked for while the film runs may be optional, and guarded by the film itself.
  const mayBeAbsent = kind !== 'import-statement' && !isRelative(path);
  if (found.errors.length > 0 && mayBeAbsent) return { path, external: true };
  if (found.errors.length > 0) throw notFound(request);
  return mustBeBundled(found.path) ? { path: found.path } : { path: found.path, namespace };
}

/** A module with the names of a linked one, so that importing a name it lacks is an error at the user's line. */
async function standIn(link: string): Promise<string> {
  const exports = await importLinked(link).catch((thrown) => {
    throw new KinoraError(`Cannot load "${link}": ${asKinoraError(thrown).message}`, { cause: thrown });
  });
  const names = Object.keys(exports).map((name) => JSON.stringify(name));
  return [
    `const linked = ${LINKER}.modules[${JSON.stringify(link)}];`,
    ...names.map((name, i) => `const _${i} = linked[${name}]; export { _${i} as ${name} };`),
  ].join('\n');
}

/**
 * Leaves Kinora, Node's modules and packages out of a bundle. It adds those that the bundle must be given to `links`,
 * and those that it requires for itself to `required`.
 */
export function linkModules(links: Set<string>, required = new Set<string>()): Plugin {
  return {
    name: 'link-modules',
    setup(bundler): void {
      bundler.onResolve({ filter: /./ }, (request) => resolveImport(bundler, request).catch(refusal));
      bundler.onLoad({ filter: /./, namespace: 'linked' }, ({ path }) => {
        links.add(path);
        return standIn(path).then((contents) => ({ contents }), refusal);
      });
      bundler.onLoad({ filter: /./, namespace: 'required' }, ({ path }) => {
        required.add(path);
        return { contents: `module.exports = ${LINKER}.require(${JSON.stringify(path)});` };
      });
    },
  };
}
