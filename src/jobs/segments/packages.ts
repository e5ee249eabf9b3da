// The npm packages that a film leaves to Node, with all that they depend on.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** A package as it is installed. */
export interface Installed {
  readonly folder: string;
  /** The folder of each package that it depends on, by the name that it uses. */
  readonly needs: ReadonlyMap<string, string>;
}

/** The folder of the package that holds a file. */
export function packageFolderOf(file: string): string {
  return /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0] ?? dirname(file);
}

function find(name: string, from: string): string | undefined {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return realpathSync(folder);
  return dirname(from) === from ? undefined : find(name, dirname(from));
}

function needsOf(folder: string): Map<string, string> {
  const file = join(folder, 'package.json');
  const manifest = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8').replace(/^\ufeff/, '')) : {};
  const names = Object.keys({
    ...manifest.dependencies,
    ...manifest.optionalDependencies,
    ...manifest.peerDependencies,
  });
  const found = names.map((name) => [name, name === 'kinora' ? undefined : find(name, folder)]);
  return new Map(found.filter((pair): pair is [string, string] => pair[1] !== undefined));
}

/** The packages of some files, and those that they need in turn. */
export function packagesBehind(files: readonly string[]): Installed[] {
  const folders = new Set(files.map(packageFolderOf));
  const packages: Installed[] = [];
  for (const folder of folders) {
    const needs = needsOf(folder);
    for (const needed of needs.values()) folders.add(needed);
    packages.push({ folder, needs });
  }
  return packages;
}

/** The files of a package that a program could use, by their names within it. */
export function* filesOfPackage(folder: string, within = ''): Generator<[name: string, bytes: Uint8Array]> {
  for (const entry of readdirSync(join(folder, within), { withFileTypes: true }).sort((a, b) =>
    a.name < b.name ? -1 : 1,
  )) {
    const name = within + entry.name;
    if (name === 'node_modules' || name === '.git' || /\.(d\.[cm]?ts|js\.map)$/.test(name)) continue;
    if (entry.isDirectory()) yield* filesOfPackage(folder, `${name}/`);
    else if (statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
      yield [name, readFileSync(join(folder, name))];
  }
}
