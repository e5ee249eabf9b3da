// esbuild cuts a chunk for each set of lazy imports that share some code, which makes over a hundred for one render.
// Node spends more on finding and linking so many than on their code, and does so again in each thread.
import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build, type Metafile } from 'esbuild';

type Outputs = Metafile['outputs'];

const FOLDER = 'dist/chunks';
/** What has to load quickly, the main library first. */
const STARTS = ['dist/index.js', 'dist/cli.js', 'dist/worker.js'];
const SHARED_CHUNK = /\/chunk-(\w+)\.js$/;
const IMPORT = /^import (?:\{([^}]*)\} from )?"(\.\/(?:chunks\/)?)(chunk-\w+\.js)";$/gm;

function reachedFrom(root: string, outputs: Outputs, lazily: boolean): Set<string> {
  const reached = new Set([root]);
  for (const file of reached) {
    for (const { path, kind, external } of outputs[file].imports)
      if (!external && (lazily || kind === 'import-statement')) reached.add(path);
  }
  return reached;
}

/**
 * Chunks that the same starts load at once. Unless they are in the main library, which runs anywhere, the same roots must
 * be able to come to them too, so that Node's code stays out of browsers.
 */
function groupsOf(outputs: Outputs, roots: readonly string[]): string[][] {
  const atOnce = STARTS.map((start) => reachedFrom(start, outputs, false));
  const ever = roots.map((root) => reachedFrom(root, outputs, true));
  const groups = new Map<string, string[]>();
  for (const file of Object.keys(outputs)) {
    if (!SHARED_CHUNK.test(file) || !atOnce.some((reached) => reached.has(file))) continue;
    const key = [...atOnce, ...(atOnce[0].has(file) ? [] : ever)].map((reached) => reached.has(file)).join();
    groups.set(key, [...(groups.get(key) ?? []), file]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}

/** Two chunks may export the same name. */
const exportedAs = (name: string, chunk: string): string => `${name}_${SHARED_CHUNK.exec(`/${chunk}`)?.[1]}`;

async function merge(group: readonly string[], outputs: Outputs): Promise<string> {
  const members = group.map((file) => `./${basename(file)}`);
  const lines = group.map((file, i) => {
    const names = outputs[file].exports.map((name) => `${name} as ${exportedAs(name, file)}`);
    return `export { ${names.join(', ')} } from '${members[i]}';`;
  });
  const name = `chunk-${createHash('sha1').update(members.join()).digest('hex').slice(0, 10)}.js`;
  // Pages are trimmed by the comments that name each source, and esbuild keeps only those that are marked.
  for (const file of group) writeFileSync(file, readFileSync(file, 'utf8').replace(/^\/\/ /gm, '//! '));
  const { outputFiles } = await build({
    stdin: { contents: lines.join('\n'), resolveDir: FOLDER },
    write: false,
    legalComments: 'inline',
    bundle: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    treeShaking: false,
    logLevel: 'warning',
    plugins: [
      {
        name: 'members-only',
        setup: (bundler) =>
          bundler.onResolve({ filter: /./ }, ({ path }) => (members.includes(path) ? undefined : { external: true })),
      },
    ],
  });
  writeFileSync(`${FOLDER}/${name}`, outputFiles[0].text.replace(/^\/\/! /gm, '// '));
  for (const file of group) rmSync(file);
  return name;
}

function redirect(file: string, homes: ReadonlyMap<string, string>): void {
  const code = readFileSync(file, 'utf8').replace(IMPORT, (statement, names: string | undefined, folder, chunk) => {
    if (!homes.has(chunk)) return statement;
    const bindings = [...(names ?? '').matchAll(/([\w$]+)(?: as ([\w$]+))?/g)].map(
      ([, name, local = name]) => `${exportedAs(name, chunk)} as ${local}`,
    );
    return `import { ${bindings.join(', ')} } from "${folder}${homes.get(chunk)}";`;
  });
  writeFileSync(file, code);
}

/** Joins the chunks in dist/ that load together. `sources` are those of the libraries and the programs. */
export async function mergeChunks({ outputs }: Metafile, sources: readonly string[]): Promise<void> {
  const files = Object.keys(outputs);
  const roots = files.filter((file) => sources.includes(outputs[file].entryPoint ?? ''));
  const groups = groupsOf(outputs, roots);
  const names = await Promise.all(groups.map((group) => merge(group, outputs)));
  const homes = new Map(groups.flatMap((group, i) => group.map((file) => [basename(file), names[i]] as const)));
  const kept = files.filter((file) => !homes.has(basename(file)));
  for (const file of [...kept, ...names.map((name) => `${FOLDER}/${name}`)]) redirect(file, homes);
}
