// Finds a file that another file names, as it was written on someone else's machine.
import { KinoraError } from '../math/error.ts';
import type { Host } from '../scene/host.ts';

/** More folders than this at the end of a path are not tried without those before them. */
const LONGEST_TAIL = 4;

/** A folder's names, by themselves and by their plain forms. */
type Listing = ReadonlyMap<string, string>;
/** What has been listed already, for a caller that seeks many files. */
export type Listings = Map<string, Listing>;

const plain = (name: string): string => name.normalize().toLowerCase();

async function listingOf(host: Host, folder: string, listings: Listings): Promise<Listing> {
  const known = listings.get(folder);
  if (known) return known;
  const names = await host.list(folder || '.').catch((thrown) => {
    if (thrown instanceof KinoraError) return [];
    throw thrown;
  });
  const listing = new Map([...names.map((it) => [plain(it), it] as const), ...names.map((it) => [it, it] as const)]);
  listings.set(folder, listing);
  return listing;
}

/** A path as it is really spelled, if it exists in any letter case. */
async function spelling(host: Host, path: string, listings: Listings): Promise<string | undefined> {
  if (path === '' || /^(\w:)?\/$/.test(path)) return path;
  const [, given, name, slash] = /^(.*\/|)([^/]+)(\/?)$/s.exec(path) ?? [];
  if (name === undefined) return undefined;
  const folder = (await listingOf(host, given, listings)).size > 0 ? given : await spelling(host, given, listings);
  if (folder === undefined) return undefined;
  const listing = await listingOf(host, folder, listings);
  const found = name === '.' || name === '..' ? name : (listing.get(name) ?? listing.get(plain(name)));
  return found === undefined ? undefined : folder + found + slash;
}

/**
 * Looks in each of `folders`, which are empty or end in a slash, whatever the slashes and the letter case. Failing
 * that, it tries ever less of the end of the path. Two slashes at the start count as one, so as to name no server.
 */
export async function findFile(
  host: Host,
  name: string,
  folders: readonly string[],
  listings: Listings = new Map(),
): Promise<string | undefined> {
  const tidy = (path: string): string => path.replace(/[\\/]+/g, '/');
  const written = tidy(name);
  const parts = written.split('/');
  if (parts.at(-1) === '' || parts.length > 100 || written.includes('\0')) return undefined;
  const tails = parts.map((_, first) => parts.slice(first).join('/')).slice(1);
  const within = (tail: string): string[] => folders.map((folder) => tidy(folder + tail));
  const whole = /^(\w:)?\//.test(written) ? [written] : within(written);
  for (const candidate of [...whole, ...tails.slice(-LONGEST_TAIL).flatMap(within)]) {
    const found = await spelling(host, candidate, listings);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The folder of a path with forward slashes, with its last slash; empty if it has none. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);
