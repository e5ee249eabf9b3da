// All that another machine needs to open a film: what the film's host was asked for, with each file by its hash.
import { readFileSync } from 'node:fs';
import { relative, sep } from 'node:path';
import { serialize } from 'node:v8';
import { deflateRawSync } from 'node:zlib';
import { KinoraError } from '../../math/error.ts';
import { shownPath } from '../../output/paths.ts';
import type { Job } from '../job.ts';
import type { Recipe, TakeSettings } from '../open-film.ts';
import type { RenderOptions } from '../options.ts';
import type { Script } from '../script/reader.ts';
import { hashOf } from '../segments/hash.ts';
import { drawingOptions, scriptsOf } from '../segments/key.ts';
import { filesOfPackage, packageFolderOf, packagesBehind } from '../segments/packages.ts';
import { assetKey, putBlob, renewBlob } from './blobs.ts';
import type { Farm } from './connection.ts';

/** An npm package, which is one asset: a deflated list of names and contents. */
export interface ShippedPackage {
  readonly hash: string;
  /** The place in the list of each package that it needs, by name. */
  readonly needs: readonly (readonly [name: string, index: number])[];
}

/** Its paths are those of the machine that sent it. On a worker they are only names to look things up by. */
export interface Shipment {
  readonly isFromWindows: boolean;
  readonly cwd: string;
  readonly film: string;
  readonly output: string;
  readonly settings: TakeSettings;
  readonly options: RenderOptions;
  readonly assets: ReadonlyMap<string, string>;
  readonly listings: ReadonlyMap<string, readonly string[]>;
  /** TypeScript goes already bundled, so that a worker has no imports to resolve. */
  readonly scripts: readonly Script[];
  readonly packages: readonly ShippedPackage[];
  /** Where in those is each file that a script imports. */
  readonly entries: ReadonlyMap<string, readonly [index: number, name: string]>;
}

const AT_ONCE = 16;

async function sendFile({ redis }: Farm, file: string, hash: string): Promise<void> {
  if (await renewBlob(redis, assetKey(hash))) return;
  const bytes = readFileSync(file);
  if (hashOf(bytes) !== hash) {
    throw new KinoraError(`${shownPath(file)} has changed since the film was opened.`, { remedy: 'Render it again.' });
  }
  await putBlob(redis, assetKey(hash), bytes);
}

async function sendBytes({ redis }: Farm, bytes: Uint8Array): Promise<string> {
  const hash = hashOf(bytes);
  if (!(await renewBlob(redis, assetKey(hash)))) await putBlob(redis, assetKey(hash), bytes);
  return hash;
}

async function sendPackages(farm: Farm, files: readonly string[]): Promise<Pick<Shipment, 'packages' | 'entries'>> {
  const installed = packagesBehind(files);
  const indexOf = (folder: string): number => installed.findIndex((it) => it.folder === folder);
  const packages: ShippedPackage[] = [];
  for (const { folder, needs } of installed) {
    const hash = await sendBytes(farm, deflateRawSync(serialize([...filesOfPackage(folder)]), { level: 1 }));
    packages.push({ hash, needs: Array.from(needs, ([name, needed]) => [name, indexOf(needed)]) });
  }
  const entries = files.map((file) => {
    const folder = packageFolderOf(file);
    return [file, [indexOf(folder), relative(folder, file).replaceAll(sep, '/')]] as const;
  });
  return { packages, entries: new Map(entries) };
}

/** Sends those of a film's files that the farm lacks, and gives the hash of its shipment. */
export async function ship(farm: Farm, job: Job, { source, settings }: Recipe): Promise<string> {
  const { assets, listings } = job.host;
  const [files, scripts] = [[...assets], scriptsOf(job)];
  for (let at = 0; at < files.length; at += AT_ONCE) {
    await Promise.all(files.slice(at, at + AT_ONCE).map(([file, hash]) => sendFile(farm, file, hash)));
  }
  const shipment: Shipment = {
    isFromWindows: process.platform === 'win32',
    cwd: process.cwd(),
    film: source.file,
    output: job.target,
    settings,
    options: drawingOptions(job.options),
    assets,
    listings,
    scripts,
    ...(await sendPackages(
      farm,
      scripts.flatMap((script) => script.packages),
    )),
  };
  return sendBytes(farm, serialize(shipment));
}
