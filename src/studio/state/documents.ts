// The page's copies of the open files. An edit counts as saved only once the server says that it is on disk.
import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import * as Y from 'yjs';
import { KinoraError, type Problem } from '../../math/error.ts';
import { Emitter } from '../../player/emitter.ts';
import type { TextEdit } from '../../story/editing/layout.ts';
import { merged, rewrite } from '../shared/merge.ts';
import { type Project, type Settlement, type ToPage, VIEWERS_REFUSAL } from '../shared/protocol.ts';
import { Offline, Socket } from './socket.ts';

const SERVER = Symbol('server');
/** Milliseconds after the last key at which typing is saved. */
const TYPING_PAUSE = 400;

type Welcome = ToPage & { type: 'welcome' };

interface DocumentEvents {
  /** Files that are not on disk as they were; or none, if any may not be. */
  readonly changed: readonly string[] | undefined;
}

class Documents extends Emitter<DocumentEvents> {
  readonly project = signal<Project | undefined>(undefined);
  readonly files = signal<readonly string[]>([]);
  readonly conflicts = signal<Readonly<Record<string, string>>>({});
  /** Of the open files, by their paths. */
  readonly texts = signal<ReadonlyMap<string, string>>(new Map());
  readonly isOnline = signal(false);
  /** Why the last save failed. */
  readonly failure = signal<Problem | undefined>(undefined);
  /** For each file with edits that are not saved, the text that they were made to. */
  readonly #bases = signal<ReadonlyMap<string, string>>(new Map());
  readonly isSaved: ReadonlySignal<boolean> = computed(() => this.#bases.value.size === 0);
  readonly isReadOnly: ReadonlySignal<boolean> = computed(() => this.project.value?.role === 'viewer');
  readonly #socket = new Socket({
    message: (message) => this.#hear(message),
    update: (update) => this.#take(update),
    close: () => {
      this.isOnline.value = false;
    },
  });
  #doc = new Y.Doc();
  #epoch = '';
  /** From a server's welcome until the page has caught up with it. */
  #joining: { readonly doc: Y.Doc; readonly welcome: Welcome; hasBegun?: boolean } | undefined;
  #saving: ReturnType<typeof setTimeout> | undefined;

  connect(): void {
    this.#socket.connect();
  }

  /** Empty for a file that is not open. */
  textOf(path: string): string {
    return this.texts.value.get(path) ?? '';
  }

  async open(path: string): Promise<void> {
    if (this.texts.peek().has(path)) return;
    await this.#socket.request({ type: 'open', path });
    this.#publish([path]);
  }

  /** Makes edits that are typed, which are in order and do not overlap. */
  type(path: string, edits: readonly TextEdit[]): void {
    const shared = this.#changing(path, TYPING_PAUSE);
    this.#doc.transact(() => {
      for (const { from, to, insert } of edits.toReversed()) {
        shared.delete(from, to - from);
        shared.insert(from, insert);
      }
    });
  }

  write(path: string, text: string): void {
    rewrite(this.#changing(path, 0), text, undefined);
  }

  /** Gives whether all is now on disk. */
  async save(): Promise<boolean> {
    clearTimeout(this.#saving);
    if (!this.isOnline.peek()) return false;
    if (this.isReadOnly.peek()) return true;
    const sent = this.texts.peek();
    try {
      await this.#socket.request({ type: 'save' });
    } catch (thrown) {
      if (!(thrown instanceof Offline)) this.failure.value = thrown as Problem;
      return false;
    }
    const later = [...this.#bases.peek().keys()].filter((path) => this.texts.peek().get(path) !== sent.get(path));
    this.#bases.value = new Map(later.map((path) => [path, sent.get(path) ?? '']));
    this.failure.value = undefined;
    return later.length === 0 || this.save();
  }

  async settle(path: string, keep: Settlement): Promise<void> {
    await this.#socket.request({ type: 'settle', path, keep });
    await this.save();
  }

  #changing(path: string, delay: number): Y.Text {
    if (this.isReadOnly.peek()) throw new KinoraError(VIEWERS_REFUSAL);
    const bases = this.#bases.peek();
    if (!bases.has(path)) this.#bases.value = new Map(bases).set(path, this.texts.peek().get(path) ?? '');
    clearTimeout(this.#saving);
    this.#saving = setTimeout(() => this.save(), delay);
    return this.#doc.getText(path);
  }

  #publish(more: readonly string[] = []): void {
    const old = this.texts.peek();
    const texts = new Map([...old.keys(), ...more].map((path) => [path, this.#doc.getText(path).toString()]));
    if ([...texts].some(([path, text]) => old.get(path) !== text)) this.texts.value = texts;
  }

  #hear(message: ToPage): void {
    if (message.type === 'welcome') {
      this.#joining = { doc: message.epoch === this.#epoch ? this.#doc : new Y.Doc(), welcome: message };
      const query = new URLSearchParams(location.search);
      query.set('token', message.token);
      history.replaceState(null, '', `/?${query}`);
    } else if (message.type === 'files') this.files.value = message.paths;
    else if (message.type === 'changed') this.emit('changed', message.paths);
    else if (message.type === 'conflicts') {
      this.conflicts.value = message.texts;
      if (this.failure.peek()) void this.save();
    }
  }

  #take(update: Uint8Array): void {
    const joining = this.#joining;
    Y.applyUpdate(joining?.doc ?? this.#doc, update, SERVER);
    if (!joining || joining.hasBegun) return;
    joining.hasBegun = true;
    // If the line drops meanwhile, it starts again with the next welcome.
    this.#join(joining.doc, joining.welcome).catch(() => undefined);
  }

  async #join(doc: Y.Doc, { epoch, project }: Welcome): Promise<void> {
    const known = this.project.peek();
    if (doc !== this.#doc) await this.#moveTo(doc);
    if (project.role !== 'viewer') this.#socket.send(Y.encodeStateAsUpdate(doc));
    [this.#epoch, this.#joining] = [epoch, undefined];
    batch(() => {
      this.#publish(known ? [] : [project.script]);
      this.project.value = known ?? project;
      this.isOnline.value = true;
    });
    if (known) this.emit('changed', undefined);
    if ((await this.save()) && known && known.film !== project.film) location.reload();
  }

  /** A new server has read the files afresh, so it is given what the old one never acknowledged. */
  async #moveTo(doc: Y.Doc): Promise<void> {
    const sent = this.texts.peek();
    for (const [path, text] of sent) {
      const base = this.#bases.peek().get(path);
      await this.#socket
        .request(base === undefined ? { type: 'open', path } : { type: 'restore', path, base, text })
        .catch((thrown) => {
          if (thrown instanceof Offline) throw thrown;
          this.failure.value = thrown;
        });
    }
    for (const [path, typed] of this.texts.peek()) {
      const shared = doc.getText(path);
      rewrite(shared, merged(sent.get(path) ?? '', typed, shared.toString()) ?? typed, undefined);
    }
    this.#doc.destroy();
    this.#doc = doc;
    doc.on('update', (update, origin) => {
      // An update of an old document must never reach a new server.
      if (origin !== SERVER && this.isOnline.peek()) this.#socket.send(update);
      this.#publish();
    });
  }
}

export const documents = new Documents();
