// Node's side of a film that runs in a browser.
import { basename, dirname, isAbsolute, relative, resolve } from 'node:path';
import { readModel } from '../../formats/models/kinds.ts';
import { checkChoice, checkString } from '../../math/check.ts';
import type { Problem } from '../../math/error.ts';
import type { Image } from '../../scene/frame.ts';
import type { Recording } from '../../scene/host.ts';
import { NodeHost } from '../node-host.ts';
import { type Answers, type Ask, problemOf } from './questions.ts';

export interface AnswererOptions {
  /** Is given the full path of each file or folder before it is read, and throws to refuse it. */
  readonly allow?: (path: string) => void;
  /** Is given the SHA-256 of each file that is read, by its full path. */
  readonly assets?: Map<string, string>;
  /** Is told of each picture and sound, with the bytes that it was decoded from. */
  readonly onDecoded?: (decoded: Image | Recording, bytes: Uint8Array) => void;
}

class GuardedHost extends NodeHost {
  readonly #options: AnswererOptions;
  readonly #root: string;

  constructor(folder: string, root: string, options: AnswererOptions) {
    super(folder, { assets: options.assets });
    this.#options = options;
    this.#root = root;
  }

  override async read(path: string): Promise<Uint8Array> {
    this.#options.allow?.(this.fileOf(path));
    return super.read(path);
  }

  override async list(folder: string): Promise<string[]> {
    this.#options.allow?.(this.fileOf(folder));
    return super.list(folder);
  }

  override locate(path: string): string {
    return fromRoot(this.#root, this.fileOf(path));
  }

  override async decodeImage(bytes: Uint8Array, path: string): Promise<Image> {
    const image = await super.decodeImage(bytes, path);
    this.#options.onDecoded?.(image, bytes);
    return image;
  }

  override async decodeSound(bytes: Uint8Array, path: string): Promise<Recording> {
    const recording = await super.decodeSound(bytes, path);
    this.#options.onDecoded?.(recording, bytes);
    return recording;
  }

  /** A file may have changed since it was last asked for. */
  override once<T>(_: string, make: () => Promise<T>): Promise<T> {
    return make();
  }
}

const fromRoot = (root: string, file: string): string => relative(root, file).replaceAll('\\', '/');

function relativeProblem({ location, ...told }: Problem, root: string): Problem {
  const file = location && (isAbsolute(location.file) ? fromRoot(root, location.file) : location.file);
  return { ...told, location: file === undefined ? undefined : { ...location, file } };
}

/** Answers from the files of a film's folder. It never rejects: a failure is an answer too. */
export function answerer(folder: string, options: AnswererOptions = {}): Ask {
  const root = resolve(folder);
  const host = new GuardedHost(root, root, options);
  const beside = (path: string): GuardedHost => new GuardedHost(dirname(resolve(root, path)), root, options);
  const answers: { [Kind in keyof Answers]: (path: string) => Promise<Answers[Kind]> } = {
    read: (path) => host.read(path),
    list: (path) => host.list(path),
    bundled: (name) => host.readBundled(name),
    script: async (path) => (await import('./compile-script.ts')).compileForBrowser(resolve(root, path), root, host),
    model: (path) => readModel(basename(path), beside(path)),
    image: async (path) => host.decodeImage(await host.read(path), path),
    sound: async (path) => host.decodeSound(await host.read(path), path),
  };
  return async (question) => {
    try {
      const kind = checkChoice('The kind of question', question.kind, Object.keys(answers) as (keyof Answers)[]);
      return { value: await answers[kind](checkString('The path', question.path)) };
    } catch (thrown) {
      return { problem: relativeProblem(problemOf(thrown), root) };
    }
  };
}
