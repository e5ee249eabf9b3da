// The finished segments of one output. Each is a file whose name holds the version of its format, its range and its
// hash, so there is no index to fall out of step, and one that a crash or the disk has damaged gives itself away.
import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { KinoraError, problem } from '../../math/error.ts';
import { fileFailure } from '../../output/paths.ts';
import type { Warnings } from '../warnings.ts';
import { cacheFolder, discard, namesIn, sweep } from './cache.ts';
import { hashOf, hashOfFile } from './hash.ts';
import type { Range } from './ranges.ts';

/** Of the files that hold segments, here and on a farm. */
export const SEGMENT_VERSION = 1;

const NAME = new RegExp(`^v${SEGMENT_VERSION}-(video|pictures)-(\\d+)-(\\d+)-([\\da-f]{64})$`);

/** `video` is a small file of the output's own kind, with no sound; `pictures` is a row of what `packPicture` gives. */
export type SegmentKind = 'video' | 'pictures';

/** A finished stretch of an output. */
export interface Segment extends Range {
  readonly kind: SegmentKind;
  readonly path: string;
  readonly hash: string;
}

/** It touches the disk, and works out its key, only once there is something to keep or to find. */
export class SegmentStore {
  readonly #root = cacheFolder('renders');
  readonly #prefix: string;
  readonly #keyOf: () => string;
  #name?: string;
  #isMade = false;

  constructor(target: string, keyOf: () => string) {
    this.#prefix = hashOf(target).slice(0, 16);
    this.#keyOf = keyOf;
  }

  get #folder(): string {
    this.#name ??= `${this.#prefix}-${this.#keyOf().slice(0, 32)}`;
    return join(this.#root, this.#name);
  }

  /** The folders of this output, whatever their keys. */
  #folders(): string[] {
    const names = namesIn(this.#root).filter((name) => name.startsWith(this.#prefix));
    return names.map((name) => join(this.#root, name));
  }

  /** The sound segments that earlier runs left, in order. Damaged and unfinished ones are removed. */
  async recover(warnings: Warnings): Promise<Segment[]> {
    if (this.#folders().length === 0) return [];
    const segments: Segment[] = [];
    for (const name of namesIn(this.#folder)) {
      const [path, [, kind, first, end, hash]] = [join(this.#folder, name), NAME.exec(name) ?? []];
      if (hash && hash === (await hashOfFile(path).catch(() => undefined))) {
        segments.push({ kind: kind as SegmentKind, first: Number(first), end: Number(end), path, hash });
        continue;
      }
      if (hash) warnings.add(damageTo({ first: Number(first), end: Number(end) }));
      discard(path);
    }
    return segments.sort((a, b) => a.first - b.first);
  }

  /** Makes its folder, and tells whether it could. */
  isUsable(): boolean {
    try {
      if (!this.#isMade) sweep(this.#root);
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      this.#isMade = true;
    } catch {
      return false;
    }
    return true;
  }

  /** Has `write` make a segment's file, and keeps it once it is whole. */
  async add(kind: SegmentKind, { first, end }: Range, write: (path: string) => Promise<void>): Promise<Segment> {
    this.isUsable();
    const draft = join(this.#folder, `draft-${randomUUID()}`);
    try {
      await write(draft);
      const hash = await hashOfFile(draft);
      const path = join(this.#folder, `v${SEGMENT_VERSION}-${kind}-${first}-${end}-${hash}`);
      renameSync(draft, path);
      return { kind, first, end, path, hash };
    } catch (cause) {
      discard(draft);
      const failure = fileFailure(cause);
      if (!failure) throw cause;
      const remedy = 'Make room there, or set KINORA_CACHE to another folder.';
      throw new KinoraError(`Cannot keep a segment in ${this.#root}: ${failure.reason}.`, { remedy, cause });
    }
  }

  /** Removes all that was kept for this output, under any key. */
  clear(): void {
    for (const folder of this.#folders()) discard(folder);
  }
}

/** The warning that a segment is done again. */
export function damageTo({ first, end }: Range): ReturnType<typeof problem> {
  return problem(`The segment from ${first} to ${end - 1} is damaged, so it is drawn again.`);
}
