// The text files that pages have open. Each is a shared text, which is kept in step with its file both ways.
import * as Y from 'yjs';
import { decodeText } from '../formats/text-file.ts';
import { KinoraError } from '../math/error.ts';
import { merged, rewrite } from '../studio/shared/merge.ts';
import { isTextFile, LARGEST_DOCUMENT, type Settlement } from '../studio/shared/protocol.ts';
import type { Folder } from './folder.ts';
import { Refusal } from './refusal.ts';
import { encodedLike } from './text-form.ts';

export class Documents {
  readonly doc: Y.Doc = new Y.Doc();
  /** What the disk holds of each file that was changed there and here, in ways that do not merge. */
  readonly conflicts: Map<string, string> = new Map();
  readonly #folder: Folder;
  readonly #onConflicts: () => void;
  /** The text on which each document and its file last agreed. */
  readonly #bases = new Map<string, string>();
  /** The files that were not there when they were opened. They go again if all that made them is undone. */
  readonly #new = new Set<string>();

  constructor(folder: Folder, onConflicts: () => void) {
    this.#folder = folder;
    this.#onConflicts = onConflicts;
  }

  get paths(): string[] {
    return [...this.#bases.keys()];
  }

  /** A file that is not there is empty, and is made by its first edit. */
  open(path: string): void {
    this.#folder.resolve(path);
    if (!isTextFile(path)) throw new Refusal(400, `${path} is not a kind of text that the studio edits.`);
    if (this.#bases.has(path)) return;
    const { bytes, text = '' } = this.#read(path);
    if (!bytes) this.#new.add(path);
    this.#bases.set(path, text);
    rewrite(this.doc.getText(path), text, this);
  }

  /** Takes in what has changed on disk. */
  reload(path: string): void {
    if (this.#bases.has(path)) this.#absorb(path, this.#read(path).text);
  }

  /** Writes a document's edits, after taking in the disk's. It says whether there were any, and throws if it cannot. */
  save(path: string): boolean {
    if (this.doc.getText(path).toString() === this.#bases.get(path) && !this.conflicts.has(path)) return false;
    const { bytes, text: onDisk } = this.#read(path);
    this.#absorb(path, onDisk);
    if (this.conflicts.has(path)) {
      throw new KinoraError(`${path} was also changed by another program.`, { remedy: 'Choose which to keep.' });
    }
    const text = this.doc.getText(path).toString();
    if (text === '' && this.#new.has(path)) this.#folder.remove(path);
    else if (text !== onDisk) this.#folder.write(path, encodedLike(text, bytes));
    this.#bases.set(path, text);
    return true;
  }

  /** Takes in edits that were made to `base` while no server was there. */
  restore(path: string, base: string, text: string): void {
    this.open(path);
    const shared = this.doc.getText(path);
    const both = merged(base, text, shared.toString());
    if (both === undefined) {
      this.save(path);
      this.#bases.set(path, base);
    }
    rewrite(shared, both ?? text, this);
    this.reload(path);
  }

  /** Ends a conflict. The text that is not kept is written to a new file beside the other. */
  settle(path: string, keep: Settlement): void {
    if (!this.conflicts.has(path)) return;
    const shared = this.doc.getText(path);
    const { bytes, text: onDisk = '' } = this.#read(path);
    const copy = this.#folder.free(path.replace(/\.[^.]*$/, `-${keep === 'mine' ? 'disk' : 'studio'}$&`));
    this.#folder.write(copy, encodedLike(keep === 'mine' ? onDisk : shared.toString(), bytes));
    if (keep !== 'mine') rewrite(shared, onDisk, this);
    this.#bases.set(path, onDisk);
    this.#note(path, undefined);
  }

  #read(path: string): { bytes?: Buffer; text?: string } {
    const bytes = this.#folder.read(path, LARGEST_DOCUMENT);
    return { bytes, text: bytes && decodeText(bytes, path) };
  }

  /** A file that has gone, as it does for a moment when some editors save, changes nothing. */
  #absorb(path: string, onDisk: string | undefined): void {
    const [shared, base] = [this.doc.getText(path), this.#bases.get(path) as string];
    const both = merged(base, shared.toString(), onDisk ?? base);
    this.#note(path, both === undefined ? onDisk : undefined);
    if (both === undefined) return;
    this.#bases.set(path, onDisk ?? base);
    rewrite(shared, both, this);
  }

  #note(path: string, conflicting: string | undefined): void {
    if (this.conflicts.get(path) === conflicting) return;
    if (conflicting === undefined) this.conflicts.delete(path);
    else this.conflicts.set(path, conflicting);
    this.#onConflicts();
  }
}
