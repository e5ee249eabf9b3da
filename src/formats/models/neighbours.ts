// The files that a model names: buffers, material libraries and textures. They come through the host alone.
import { KinoraError, type Problem, problem } from '../../math/error.ts';
import type { Image } from '../../scene/frame.ts';
import type { Host } from '../../scene/host.ts';
import { findFile } from '../find-file.ts';

const ADDRESS = /^(?:[a-z][a-z\d+.-]+:)?\/\//i;

export class Neighbours {
  readonly warnings: Problem[] = [];
  readonly #host: Host;
  readonly #images = new Map<string, Promise<Image | undefined>>();

  constructor(host: Host) {
    this.#host = host;
  }

  /** The error for a file that is not found. */
  #missing(what: string, name: string, from: string): KinoraError {
    const remedy = `${ADDRESS.test(name) ? 'Nothing is fetched from the network. ' : ''}Put it beside the model.`;
    return new KinoraError(`Cannot find the ${what} "${name}".`, { remedy, at: { file: this.#host.locate(from) } });
  }

  /** What `work` gives; or nothing, with its failure as a warning. */
  async optional<T>(from: string, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (thrown) {
      if (!(thrown instanceof KinoraError)) throw thrown;
      const file = this.#host.locate(from);
      const at = thrown.location && !/\.[cm]?[jt]s$/.test(thrown.location.file) ? thrown.location : { file };
      this.warnings.push(problem(`${thrown.message} The model is shown without it.`, { remedy: thrown.remedy, at }));
      return undefined;
    }
  }

  /** The file that the one at `from` calls `name`. */
  async read(what: string, name: string, from: string): Promise<{ path: string; bytes: Uint8Array }> {
    const folder = from.replace(/[^\\/]*$/, '');
    const path = await findFile(this.#host, name, [folder, `${folder}textures/`]);
    if (path === undefined) throw this.#missing(what, name, from);
    return { path, bytes: await this.#host.read(path) };
  }

  /** A picture, decoded once. One that is missing or damaged is a warning. */
  texture(name: string, from: string): Promise<Image | undefined> {
    const key = `${from}\n${name}`;
    const load = async (): Promise<Image> => {
      const { path, bytes } = await this.read('texture', name, from);
      return this.#host.decodeImage(bytes, path);
    };
    if (!this.#images.has(key)) this.#images.set(key, this.optional(from, load));
    return this.#images.get(key) as Promise<Image | undefined>;
  }
}
