// The Host of a browser. It has no files and no decoders, and asks for all that it needs.
import { MODEL_EXTENSIONS, readModel } from '../../formats/models/kinds.ts';
import { KinoraError } from '../../math/error.ts';
import type { Film } from '../../scene/film.ts';
import type { Image } from '../../scene/frame.ts';
import type { Host, Recording } from '../../scene/host.ts';
import type { Answers, Ask, Question } from './questions.ts';
import { type Link, runScript } from './run-script.ts';

const MODEL_KEY = 'model ';

/** A path from a folder, without `.`, and with `..` only at its start. */
export function joinPath(folder: string, path: string): string {
  const given = path.replaceAll('\\', '/');
  const whole = /^(\/|[A-Za-z]:\/)/.test(given) ? given : `${folder}/${given}`;
  const names: string[] = [];
  for (const name of whole.split('/')) {
    if (name === '..' && names.length > 0 && names.at(-1) !== '..') names.pop();
    else if (name !== '.' && name !== '') names.push(name);
  }
  return (whole.startsWith('/') ? '/' : '') + names.join('/') || '.';
}

export class AskingHost implements Host {
  readonly #ask: Ask;
  readonly #link: Link;
  readonly #folder: string;

  constructor(ask: Ask, link: Link, folder = '.') {
    this.#ask = ask;
    this.#link = link;
    this.#folder = folder;
  }

  read(path: string): Promise<Uint8Array> {
    return this.#get({ kind: 'read', path: this.locate(path) });
  }

  list(folder: string): Promise<string[]> {
    return this.#get({ kind: 'list', path: this.locate(folder) });
  }

  readBundled(name: string): Promise<Uint8Array> {
    return this.#get({ kind: 'bundled', path: name });
  }

  locate(path: string): string {
    return joinPath(this.#folder, path);
  }

  decodeImage(_: Uint8Array, path: string): Promise<Image> {
    return this.#get({ kind: 'image', path: this.locate(path) });
  }

  decodeSound(_: Uint8Array, path: string): Promise<Recording> {
    return this.#get({ kind: 'sound', path: this.locate(path) });
  }

  /** Models are read in Node, so that no page needs their readers, some of which are many megabytes. */
  once<T>(key: string, make: () => Promise<T>): Promise<T> {
    if (!key.startsWith(MODEL_KEY)) return make();
    return this.#get({ kind: 'model', path: key.slice(MODEL_KEY.length) }) as Promise<T>;
  }

  async loadFilm(path: string): Promise<{ film: Film; host: Host }> {
    const file = this.locate(path);
    const host = new AskingHost(this.#ask, this.#link, joinPath(file, '..'));
    return { film: await host.#filmOf(file.slice(file.lastIndexOf('/') + 1)), host };
  }

  async #filmOf(name: string): Promise<Film> {
    const path = this.locate(name);
    if (/\.[cm]?[jt]s$/i.test(name)) return runScript(await this.#get({ kind: 'script', path }), path, this.#link);
    if (/\.story$/i.test(name)) return (await import('./story-film.ts')).storyFilm(name, this);
    if (/\.rib(\.gz)?$/i.test(name)) return (await import('./rib-film.ts')).offeredRibFilm(name, this);
    if (/\.sl$/i.test(name)) return (await import('../../shading/preview.ts')).previewOf(this, name);
    if (MODEL_EXTENSIONS.some((ending) => name.toLowerCase().endsWith(ending))) {
      return (await import('../../formats/models/turntable.ts')).turntable(await readModel(name, this), path);
    }
    throw new KinoraError(`${path} is not a kind of film that Kinora reads.`, {
      remedy: `A film's name ends in one of .ts .js .story .rib .sl ${MODEL_EXTENSIONS.join(' ')}`,
    });
  }

  async #get<Kind extends keyof Answers>(question: Question<Kind>): Promise<Answers[Kind]> {
    const answer = await this.#ask(question);
    if ('value' in answer) return answer.value as Answers[Kind];
    const { message, remedy, location } = answer.problem;
    throw new KinoraError(message, { remedy, at: location });
  }
}
