// A film opened from a shipment. Its host answers just what the sender's did, and looks at no other file.
import { readFileSync } from 'node:fs';
import { posix, win32 } from 'node:path';
import { KinoraError } from '../../math/error.ts';
import { spellingsOf } from '../../output/paths.ts';
import type { Film } from '../../scene/film.ts';
import type { Host } from '../../scene/host.ts';
import { filmFromSource, prepareFilm } from '../film-kinds.ts';
import type { Job, Writer } from '../job.ts';
import { NodeHost } from '../node-host.ts';
import { open } from '../open-film.ts';
import { formatOf } from '../output-formats.ts';
import type { Warnings } from '../warnings.ts';
import { cachedFile, type Delivery } from './delivery.ts';

class ShippedHost extends NodeHost {
  readonly #delivery: Delivery;
  readonly #folder: string;
  readonly #paths: typeof posix;

  constructor(delivery: Delivery, folder: string, shared?: NodeHost) {
    super(folder, shared);
    this.#delivery = delivery;
    this.#folder = folder;
    this.#paths = delivery.shipment.isFromWindows ? win32 : posix;
  }

  override async read(path: string): Promise<Uint8Array> {
    return new Uint8Array(readFileSync(cachedFile(this.#lookUp(this.#delivery.shipment.assets, path))));
  }

  override async list(folder: string): Promise<string[]> {
    return [...this.#lookUp(this.#delivery.shipment.listings, folder)];
  }

  override standIn(path: string): string {
    const { assets, cwd } = this.#delivery.shipment;
    const hash = assets.get(this.#paths.resolve(cwd, path));
    return hash ? cachedFile(hash) : path;
  }

  override locate(path: string): string {
    const { resolve, relative, isAbsolute, sep } = this.#paths;
    const file = resolve(this.#folder, path);
    const fromCwd = relative(this.#delivery.shipment.cwd, file);
    return fromCwd.split(sep)[0] === '..' || isAbsolute(fromCwd) ? file : fromCwd || '.';
  }

  override async loadFilm(path: string): Promise<{ film: Film; host: Host }> {
    const { shipment, moved } = this.#delivery;
    const file = this.#spellingIn(shipment.assets, path);
    const host = new ShippedHost(this.#delivery, this.#paths.dirname(file), this);
    const script = shipment.scripts.find((it) => it.file === file);
    const source = script
      ? { file, prepared: { ...script, moved } }
      : await prepareFilm(file.replaceAll(this.#paths.sep, '/'), host);
    return { film: await filmFromSource(source, host), host };
  }

  #spellingIn(records: ReadonlyMap<string, unknown>, path: string): string {
    const files = spellingsOf(path).map((spelling) => this.#paths.resolve(this.#folder, spelling));
    return files.find((file) => records.has(file)) ?? files[0];
  }

  #lookUp<T>(records: ReadonlyMap<string, T>, path: string): T {
    const found = records.get(this.#spellingIn(records, path));
    if (found !== undefined) return found;
    const cause = Object.assign(new Error('It was not sent.'), { code: 'ENOENT' });
    throw new KinoraError(`Cannot read ${this.locate(path)}: it does not exist.`, { cause });
  }
}

/** The job as its sender had it, and the module that writes its output. */
export async function openShipped(
  delivery: Delivery,
  warnings: Warnings,
): Promise<{ job: Job; writer: Required<Writer> }> {
  const { film: file, cwd, output, settings, options } = delivery.shipment;
  const { film, host } = await new ShippedHost(delivery, cwd).loadFilm(file);
  const format = formatOf(output, options);
  const [opened, writer] = await Promise.all([open(film, settings, host as NodeHost), format.module()]);
  const job = { ...opened, target: output, format: format.extension.slice(1), options, warnings };
  return { job, writer: writer as Required<Writer> };
}
