import type { Film } from './film.ts';
import type { Image } from './frame.ts';

/** Decoded sound, with one array of samples from -1 to 1 for each channel. */
export interface Recording {
  readonly sampleRate: number;
  readonly channels: readonly Float32Array[];
}

/**
 * All that a film may ask of the machine that opens it. Paths are relative to the film. A host records each file
 * that it hands over by its hash, and rejects with a KinoraError that names the file.
 */
export interface Host {
  read(path: string): Promise<Uint8Array>;
  /** The names in a folder. */
  list(folder: string): Promise<string[]>;
  /** A file that ships with Kinora, such as `fonts/Inter-Regular.ttf`. */
  readBundled(name: string): Promise<Uint8Array>;
  /** The name by which messages call a file. */
  locate(path: string): string;
  decodeImage(bytes: Uint8Array, path: string): Promise<Image>;
  decodeSound(bytes: Uint8Array, path: string): Promise<Recording>;
  /** What `make` gives, worked out once for all the threads that draw the film. It must survive `structuredClone`. */
  once?<T>(key: string, make: () => Promise<T>): Promise<T>;
  /** Another film, with a host that reads relative to it. */
  loadFilm(path: string): Promise<{ readonly film: Film; readonly host: Host }>;
}
