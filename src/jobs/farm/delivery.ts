// Brings a shipment into this machine's cache. A film's files are stored under their hashes and never under their
// names. Only the files of npm packages keep names, and each of those is checked first.
import { randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize } from 'node:v8';
import { inflateRawSync } from 'node:zlib';
import { describe, KinoraError } from '../../math/error.ts';
import { cacheFolder, discard } from '../segments/cache.ts';
import { hashOfData, hashOfFile } from '../segments/hash.ts';
import { assetKey, saveBlob } from './blobs.ts';
import type { Farm } from './connection.ts';
import type { Shipment, ShippedPackage } from './shipment.ts';

/** A shipment whose files are all in the cache. */
export interface Delivery {
  readonly shipment: Shipment;
  /** Where each file of a package that the film imports now is. */
  readonly moved: ReadonlyMap<string, string>;
}

/** A shipment that no second attempt would mend. */
export class RefusedShipment extends KinoraError {}

const AT_ONCE = 8;

const refused = (name: unknown): RefusedShipment =>
  new RefusedShipment(`The job names a file ${describe(name)}, which would lie outside the worker's cache.`, {
    remedy: 'Rename it, and send the job again.',
  });

/** The path of a name within a folder, on any system. */
export function inside(folder: string, name: string): string {
  const parts = String(name).split('/');
  if (parts.some((part) => /^[. ]*$|[\\:\0]/.test(part))) throw refused(name);
  return join(folder, ...parts);
}

/** Where the cache keeps an asset. */
export function cachedFile(hash: string): string {
  if (!/^[\da-f]{64}$/.test(hash)) throw refused(hash);
  return join(cacheFolder('files'), hash);
}

const touch = (path: string): void => utimesSync(path, new Date(), new Date());

async function fetchFile({ redis }: Farm, hash: string): Promise<string> {
  const path = cachedFile(hash);
  if (existsSync(path) && (await hashOfFile(path)) === hash) {
    touch(path);
    return path;
  }
  const draft = `${path}-${randomUUID()}`;
  try {
    await saveBlob(redis, assetKey(hash), draft);
    if ((await hashOfFile(draft)) !== hash) {
      // Gone from Redis, it is sent again with the next job that needs it. One that was missing may be on its way now.
      if (statSync(draft).size > 0) await redis.unlink(assetKey(hash));
      throw new KinoraError("One of the film's files is damaged in Redis, or has expired.", {
        remedy: 'Render it again.',
      });
    }
    renameSync(draft, path);
    return path;
  } finally {
    discard(draft);
  }
}

const packageIn = (folder: string, index: number): string => inside(folder, `${index}/node_modules/.package`);

/** Each package lies beside links to those that it needs, so Node finds the very versions that the sender has. */
async function unpack(farm: Farm, packages: readonly ShippedPackage[]): Promise<string> {
  const folder = join(cacheFolder('packages'), hashOfData(packages));
  if (existsSync(folder)) {
    touch(folder);
    return folder;
  }
  const draft = `${folder}-${randomUUID()}`;
  try {
    const links = packages.flatMap(({ needs }, index) =>
      needs.map(([name, needed]) => {
        if (!/^(@[^/]+\/)?[^/.@][^/]*$/.test(name)) throw refused(name);
        return [packageIn(folder, needed), inside(dirname(packageIn(draft, index)), name)];
      }),
    );
    for (const [index, { hash }] of packages.entries()) {
      const files: [string, Uint8Array][] = deserialize(inflateRawSync(readFileSync(await fetchFile(farm, hash))));
      for (const [name, bytes] of files) {
        const path = inside(packageIn(draft, index), name);
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, bytes, { mode: 0o755 });
      }
    }
    for (const [target, path] of links) {
      mkdirSync(dirname(path), { recursive: true });
      symlinkSync(target, path, 'junction');
    }
    renameSync(draft, folder);
  } catch (thrown) {
    // Another thread may have unpacked the same meanwhile.
    if (!existsSync(folder)) throw thrown;
  } finally {
    discard(draft);
  }
  return folder;
}

/** Fetches what the cache lacks of a shipment. */
export async function deliver(farm: Farm, hash: string): Promise<Delivery> {
  mkdirSync(cacheFolder('files'), { recursive: true, mode: 0o700 });
  const shipment: Shipment = deserialize(readFileSync(await fetchFile(farm, hash)));
  const hashes = [...new Set(shipment.assets.values())];
  for (let at = 0; at < hashes.length; at += AT_ONCE) {
    await Promise.all(hashes.slice(at, at + AT_ONCE).map((each) => fetchFile(farm, each)));
  }
  const folder = shipment.packages.length > 0 ? await unpack(farm, shipment.packages) : '';
  const moved = Array.from(
    shipment.entries,
    ([file, [index, name]]) => [file, inside(packageIn(folder, index), name)] as const,
  );
  return { shipment, moved: new Map(moved) };
}
