import type { InputId } from '../../player/session/messages.ts';
import { type Input, idOfInput, KEY, type KeyValue, POINTER, type PointerValue } from '../../scene/input/input.ts';
import {
  authorOf,
  type Changes,
  type PackedInput,
  packInput,
  SERVERS_SEQUENCE,
  spansOf,
} from '../../studio/together/messages.ts';

/** In characters of JSON: eight hours of dragging without a rest. */
const LARGEST = 64 << 20;

const sizeOf = (packed: PackedInput): number => JSON.stringify(packed).length;

/** A room's inputs. The server runs no film: it only keeps them, and knows who is holding what down. */
export class Ledger {
  readonly #inputs = new Map<string, PackedInput>();
  /** For each pointer and key that is down, the input that would let go of it. */
  readonly #releases = new Map<string, Input>();
  #given: PackedInput[] = [];
  #dropped: InputId[] = [];
  #size = 0;
  #sequence = SERVERS_SEQUENCE;

  get inputs(): PackedInput[] {
    return [...this.#inputs.values()];
  }

  /** Says whether there was room for it. If not, everyone is told to drop it. */
  give(input: Input): boolean {
    const [id, packed] = [idOfInput(input), packInput(input)];
    if (this.#inputs.has(id)) return true;
    if (this.#size > LARGEST) {
      this.#dropped.push(input);
      return false;
    }
    this.#size += sizeOf(packed);
    this.#inputs.set(id, packed);
    this.#given.push(packed);
    this.#follow(input);
    return true;
  }

  /** Gives an input of the server's own making. */
  make(input: Omit<Input, 'sequence'>): Input {
    const made = { ...input, sequence: this.#sequence++ };
    this.give(made);
    return made;
  }

  drop(ids: readonly InputId[]): void {
    for (const id of ids) {
      const packed = this.#inputs.get(idOfInput(id));
      if (!packed) continue;
      this.#size -= sizeOf(packed);
      this.#inputs.delete(idOfInput(id));
      this.#dropped.push(id);
    }
  }

  /** Lets go of all that someone holds, at a time or after the last that they did with it. Gives what undoes that. */
  letGo(author: string, time: number): () => void {
    const held = [...this.#releases].filter(([, { source }]) => authorOf(source) === author);
    const made = held.map(([, release]) => this.make({ ...release, time: Math.max(time, release.time) }));
    return () => {
      this.drop(made);
      for (const [id, release] of held) this.#releases.set(id, release);
    };
  }

  /** What has changed since this was last asked. */
  takeChanges(): Changes {
    const [give, drop] = [this.#given, spansOf(this.#dropped)];
    [this.#given, this.#dropped] = [[], []];
    return { ...(give.length > 0 && { give }), ...(drop.length > 0 && { drop }) };
  }

  #follow(input: Input): void {
    const { source, target, value } = input;
    if (target !== POINTER && target !== KEY) return;
    const { key, down, phase } = value as Partial<KeyValue> & PointerValue;
    const id = target === KEY ? `${source} ${key}` : source;
    // A pointer that is up still lights what it is over.
    if (target === KEY ? !down : phase === 'leave') this.#releases.delete(id);
    else this.#releases.set(id, { ...input, value: target === KEY ? { key, down: false } : { phase: 'leave' } });
  }
}
