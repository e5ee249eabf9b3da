import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { KinoraError } from '../math/error.ts';
import { fileFailure, pathFrom, shownPath, suggestNeighbour } from '../output/paths.ts';
import type { Film } from '../scene/film.ts';
import type { Image } from '../scene/frame.ts';
import type { Host, Recording } from '../scene/host.ts';
import { pathOfBundled } from './bundled-files.ts';
import { type FilmSource, filmFromSource, prepareFilm } from './film-kinds.ts';
import { hashOf } from './segments/hash.ts';
import { inSharedMemory } from './shared-memory.ts';

function reading<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (cause) {
    const failure = fileFailure(cause);
    if (!failure) throw cause;
    const remedy = failure.remedy ?? suggestNeighbour(path);
    throw new KinoraError(`Cannot read ${shownPath(path)}: ${failure.reason}.`, { remedy, cause });
  }
}

function readWhole(path: string): Uint8Array {
  const status = statSync(path);
  // A device or a pipe may never end, and would give each drawing thread something else.
  if (!status.isFile() && !status.isDirectory()) {
    throw new KinoraError(`Cannot read ${shownPath(path)}: it is not an ordinary file.`);
  }
  const bytes = readFileSync(path);
  // Small Buffers share their memory, and a Buffer's `slice` does not copy as a Uint8Array's does.
  return bytes.buffer.byteLength === bytes.length ? new Uint8Array(bytes.buffer) : new Uint8Array(bytes);
}

type Records = Pick<NodeHost, 'assets' | 'results' | 'listings' | 'films'>;

/**
 * Gives a film the files of this machine. It reads without waiting, so that the stack of an error still holds the
 * film's line, and so that a film's reads finish in the same order in every take.
 */
export class NodeHost implements Host {
  readonly folder: string;
  /** The SHA-256 of each file handed over so far, by its full path. Hosts of nested films share it. */
  readonly assets: Map<string, string>;
  /** What `once` has made. Hosts of nested films share it, and drawing threads get a copy. */
  readonly results: Map<string, unknown>;
  /** The names in each folder that was listed, and each film that was loaded, by full path. They are shared too. */
  readonly listings: Map<string, string[]>;
  readonly films: Map<string, FilmSource>;

  constructor(
    folder: string,
    { assets = new Map(), results = new Map(), listings = new Map(), films = new Map() }: Partial<Records> = {},
  ) {
    this.folder = resolve(folder);
    this.assets = assets;
    this.results = results;
    this.listings = listings;
    this.films = films;
  }

  /** The full path of what a film names. */
  protected fileOf(path: string): string {
    return pathFrom(this.folder, path);
  }

  async read(path: string): Promise<Uint8Array> {
    const file = this.fileOf(path);
    const bytes = reading(file, () => readWhole(file));
    this.assets.set(file, hashOf(bytes));
    return bytes;
  }

  async list(folder: string): Promise<string[]> {
    const path = this.fileOf(folder);
    const names = reading(path, () => readdirSync(path)).sort();
    this.listings.set(path, names);
    return [...names];
  }

  /** Notes a file that the film is about to read through Node itself, and gives the path to read it by. */
  standIn(path: string): string {
    const file = resolve(path);
    try {
      if (!this.assets.has(file)) this.assets.set(file, hashOf(readWhole(file)));
    } catch {
      // The film's own read fails in Node's words.
    }
    return path;
  }

  async readBundled(name: string): Promise<Uint8Array> {
    const file = pathOfBundled(name);
    return reading(file, () => readWhole(file));
  }

  locate(path: string): string {
    return shownPath(this.fileOf(path));
  }

  async decodeImage(bytes: Uint8Array, path: string): Promise<Image> {
    const { decodeImage } = await import('./decode-image.ts');
    return decodeImage(bytes, this.locate(path));
  }

  async decodeSound(bytes: Uint8Array, path: string): Promise<Recording> {
    const { decodeSound } = await import('./decode-sound.ts');
    return decodeSound(bytes, this.locate(path));
  }

  async once<T>(key: string, make: () => Promise<T>): Promise<T> {
    const name = `${this.folder} ${key}`;
    if (!this.results.has(name)) this.results.set(name, inSharedMemory(await make()));
    return this.results.get(name) as T;
  }

  async loadFilm(path: string): Promise<{ film: Film; host: Host }> {
    const file = this.fileOf(path);
    const host = this.within(dirname(file));
    const source = await prepareFilm(file, host);
    this.films.set(file, source);
    return { film: await filmFromSource(source, host), host };
  }

  /** The host of a film that this one's runs. */
  protected within(folder: string): NodeHost {
    return new NodeHost(folder, this);
  }
}
