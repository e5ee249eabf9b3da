// What live input does to a score, kept so that it can be undone and done again. A take shows a time with just the
// inputs up to then in effect, which is why an input cannot change a bit of what comes before it.
import { countWhile } from '../math/scalar.ts';
import { hasReached } from './timeline.ts';

/** A change, and the way back from it. Changes are always undone in the reverse of their order. */
export interface Effect {
  redo(): void;
  undo(): void;
  /** Whether no signal can tell, so that nothing has to be worked out again. */
  readonly isQuiet?: boolean;
}

/** All that one input did. */
export interface Entry {
  /** Stands in the ids of what it made. */
  readonly tag: string;
  readonly time: number;
  /** The earliest time of the take that it can change. */
  from: number;
  readonly effects: Effect[];
  /** How many ids it has given out. */
  ids: number;
}

export class Journal {
  readonly entries: Entry[] = [];
  /** The one that is being written. */
  current: Entry | undefined;
  #shown = 0;
  /** For the entries that made something, how many entries are in effect with them. */
  readonly #makers = new Map<string, number>();
  readonly #changed: (from: number) => void;

  /** `changed` is told the time from which signals may differ. */
  constructor(changed: (from: number) => void) {
    this.#changed = changed;
  }

  /** Adds an entry after all others, with the effects that `work` has. */
  write(tag: string, time: number, work: () => void): void {
    this.show(this.entries.length);
    this.current = { tag, time, from: time, effects: [], ids: 0 };
    this.#shown = this.entries.push(this.current);
    try {
      work();
    } finally {
      this.current = undefined;
    }
  }

  /** Makes a change. Outside an entry, as while a film is built, it is for good. */
  perform(effect: Effect): void {
    effect.redo();
    const { current } = this;
    if (!current) return;
    current.effects.push(effect);
    if (!effect.isQuiet) this.#changed(current.from);
  }

  append<T>(list: T[], item: T, isQuiet = false): void {
    if (this.current) this.insert(list, list.length, item, isQuiet);
    else list.push(item);
  }

  insert<T>(list: T[], index: number, item: T, isQuiet = false): void {
    this.perform({ redo: () => list.splice(index, 0, item), undo: () => list.splice(index, 1), isQuiet });
  }

  assign<T, K extends keyof T>(owner: T, key: K, value: T[K], isQuiet = false): void {
    const set = (to: T[K]) => (): void => {
      owner[key] = to;
    };
    this.perform({ redo: set(value), undo: set(owner[key]), isQuiet });
  }

  /** Sets an item of a map that no signal reads, or with no value deletes it. */
  put<K, V>(map: Map<K, V>, key: K, value: V | undefined): void {
    const set = (to: V | undefined) => (): unknown => (to === undefined ? map.delete(key) : map.set(key, to));
    if (this.current) this.perform({ redo: set(value), undo: set(map.get(key)), isQuiet: true });
    else set(value)();
  }

  /** Does `work`, and if that throws, takes back its effects. */
  attempt(work: () => void): void {
    const entry = this.current as Entry;
    const { length } = entry.effects;
    try {
      work();
    } catch (thrown) {
      this.revoke(entry, length);
      throw thrown;
    }
  }

  /** Takes back all but the first `kept` effects of the last entry. */
  revoke(entry: Entry, kept = 0): void {
    this.show(this.entries.length);
    for (const effect of entry.effects.splice(kept).reverse()) effect.undo();
    this.#changed(entry.from);
  }

  /** An id that depends only on the input that is being handled, and not on those before it. */
  newId(kind: string): string {
    const entry = this.current as Entry;
    this.#makers.set(entry.tag, this.entries.length);
    return `[${entry.tag}]${kind}${++entry.ids}`;
  }

  /** Puts just the first `count` entries in effect. */
  show(count: number): void {
    let from = Infinity;
    while (this.#shown !== count) {
      const isBack = this.#shown > count;
      const entry = this.entries[isBack ? --this.#shown : this.#shown++];
      for (const effect of isBack ? entry.effects.toReversed() : entry.effects) {
        if (isBack) effect.undo();
        else effect.redo();
        if (!effect.isQuiet) from = Math.min(from, entry.from);
      }
    }
    if (from < Infinity) this.#changed(from);
  }

  /** How many entries there are up to a time of the take. */
  countBy(t: number): number {
    return countWhile(this.entries.length, (i) => hasReached(t, this.entries[i].time));
  }

  /** Does `work` as things stood when what `name` names was made: before any input, unless it holds such an id. */
  asAtBirthOf<T>(name: string, work: () => T): T {
    const [shown, { current }] = [this.#shown, this];
    this.current = undefined;
    this.show(Math.min(shown, this.#makers.get(/\[([^\]]*)\]/.exec(name)?.[1] ?? '') ?? 0));
    try {
      return work();
    } finally {
      this.show(shown);
      this.current = current;
    }
  }

  /** Drops all but the first `count` entries. */
  truncate(count: number): void {
    if (count >= this.entries.length) return;
    this.show(Math.min(count, this.#shown));
    this.entries.length = count;
  }
}
