import { createHash } from 'node:crypto';
import { dirname, isAbsolute } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Host } from '../../scene/host.ts';
import { compileFilm } from './compile.ts';
import { LINKER, linkModules } from './link-plugin.ts';
import type { Script } from './reader.ts';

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

/** Compiles a film for Node, which loads its packages itself. */
export async function bundleScript(file: string, host: Host): Promise<Script> {
  const [links, required] = [new Set<string>(), new Set<string>()];
  const { code: body, map } = await compileFilm(file, host, {
    platform: 'node',
    target: `node${process.versions.node}`,
    conditions: [],
    linking: linkModules(links, required),
    prelude: ` const require = ${LINKER}.require;`,
  });
  // Node keeps the source map under this name. It lies inside Kinora, so a line with no mapping is not the user's.
  const name = new URL(`film-${createHash('sha1').update(file).update(body).digest('hex')}`, import.meta.url);
  const code = `${body}//# sourceURL=${name}\n//# sourceMappingURL=${inlineSourceMap(map, dirname(file))}`;
  return { file, code, links: [...links].sort(), packages: [...links, ...required].filter(isAbsolute).sort() };
}
