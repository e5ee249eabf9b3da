import { type FSWatcher, statSync, watch } from 'node:fs';
import { dirname } from 'node:path';

/** In milliseconds. An editor may empty a file before it fills it, and some drives never report a change. */
const [SETTLING, POLLING] = [20, 1000];

function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return '';
  }
}

/** Tells of changes to some files and folders, which need not exist. */
export class Watcher {
  readonly #onChange: (paths: string[]) => void;
  readonly #stamps = new Map<string, string>();
  readonly #watchers = new Map<string, FSWatcher>();
  readonly #poll = setInterval(() => this.look(), POLLING);
  #settling: NodeJS.Timeout | undefined;

  constructor(onChange: (paths: string[]) => void) {
    this.#onChange = onChange;
  }

  /** It is the folder that is watched, since a save may replace the file. */
  add(path: string, folder: string = dirname(path)): void {
    if (!this.#stamps.has(path)) this.#stamps.set(path, stampOf(path));
    if (this.#watchers.has(folder)) return;
    try {
      const watcher = watch(folder, () => {
        this.#settling ??= setTimeout(() => this.look(), SETTLING);
      });
      watcher.on('error', () => this.#watchers.delete(folder));
      this.#watchers.set(folder, watcher);
    } catch {
      // Polling still finds it.
    }
  }

  /** Reports at once whatever has changed. */
  look(): void {
    clearTimeout(this.#settling);
    this.#settling = undefined;
    const changed = [...this.#stamps].flatMap(([path, stamp]) => {
      const now = stampOf(path);
      this.#stamps.set(path, now);
      return now === stamp ? [] : path;
    });
    if (changed.length > 0) this.#onChange(changed);
  }

  close(): void {
    clearInterval(this.#poll);
    clearTimeout(this.#settling);
    for (const watcher of this.#watchers.values()) watcher.close();
  }
}
