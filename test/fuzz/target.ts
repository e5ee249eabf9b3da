// What is fuzzed, and what it is given to read from.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { originOfBundled } from '../../src/jobs/bundled-files.ts';
import { KinoraError } from '../../src/math/error.ts';
import { Rasteriser } from '../../src/render/raster/rasteriser.ts';
import type { Film } from '../../src/scene/film.ts';
import type { Host } from '../../src/scene/host.ts';
import { openTake } from '../../src/scene/open-take.ts';
import type { TakeOptions } from '../../src/scene/take.ts';

export interface Source {
  readonly bytes: Uint8Array;
  readonly file: string;
  readonly host: Host;
}

/** Goes on to use what was read, as a film would. */
export type Use = () => unknown;

export interface Target {
  /** The name that each input has. */
  readonly file: string;
  /** Small files that are read without error. */
  readonly seeds: readonly (string | Uint8Array)[];
  readonly neighbours?: Readonly<Record<string, string>>;
  /** Using an input costs far more than reading it, so only one in this many is used: 20 unless given. */
  readonly usedOneIn?: number;
  /** It is written in a program or on a command line, so its errors name no file. */
  readonly isInline?: boolean;
  read(source: Source): Use | undefined | Promise<Use | undefined>;
}

/** A folder in memory, in which any picture is the same four pixels. */
export function hostOf(files: ReadonlyMap<string, Uint8Array>): Host {
  const locate = (path: string): string => posix.normalize(path);
  const refuse = async (path: string): Promise<never> => {
    throw new KinoraError(`Cannot read ${path}.`);
  };
  return {
    read: async (path) => files.get(locate(path)) ?? refuse(path),
    list: async (folder) => (/^\.\/?$/.test(locate(folder)) ? [...files.keys()] : refuse(folder)),
    readBundled: async (name) => new Uint8Array(readFileSync(originOfBundled(name))),
    locate,
    decodeImage: async () => ({ width: 2, height: 2, pixels: new Uint8Array(16).fill(200) }),
    decodeSound: (_, path) => refuse(path),
    loadFilm: refuse,
  };
}

const SIZE = [16, 16] as const;
/** A simulation takes as long as it is asked to, so nothing later is looked at. */
const LATEST = 2.5;
let rasteriser: Rasteriser | undefined;

/** Opens a film, measures it, and draws a frame of it. */
export async function play(film: Film, options: TakeOptions): Promise<void> {
  const take = await openTake(film, { size: SIZE, ...options });
  const time = Math.min(0.6 * take.duration, LATEST);
  take.sample(time);
  rasteriser ??= await Rasteriser.create();
  rasteriser.drawRgba(take.at(time), { quality: 'draft' });
}
