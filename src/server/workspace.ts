// One folder that is open in the studio, and the pages that are connected to it.
import { randomUUID } from 'node:crypto';
import type { RawData, WebSocket } from 'ws';
import * as Y from 'yjs';
import { answerer } from '../jobs/page/answerer.ts';
import { type Ask, problemOf } from '../jobs/page/questions.ts';
import { checkString } from '../math/check.ts';
import type { Project, ToPage, ToServer } from '../studio/shared/protocol.ts';
import { Documents } from './documents.ts';
import type { Folder } from './folder.ts';
import { Watcher } from './watcher.ts';

/** Milliseconds after an edit at which it is written, if no page has asked for that. */
const AUTOSAVE = 1000;
const POLICY_VIOLATION = 1008;

type Requests = { readonly [Type in ToServer['type']]: (request: ToServer & { type: Type }) => void };

export class Workspace {
  readonly folder: Folder;
  readonly project: Project;
  readonly documents: Documents;
  /** Answers a film that runs in a page. Whatever that reads is watched from then on. */
  readonly ask: Ask;
  readonly #epoch = randomUUID();
  readonly #pages = new Set<WebSocket>();
  readonly #watcher = new Watcher((files) => this.#changed(files));
  #autosave: NodeJS.Timeout | undefined;
  #files = '';

  readonly #requests: Requests = {
    open: ({ path }) => this.#open(path),
    save: () => this.save(),
    restore: ({ path, base, text }) => {
      this.#open(path);
      this.documents.restore(path, checkString('base', base), checkString('text', text));
    },
    settle: ({ path, keep }) => this.documents.settle(path, keep),
  };

  constructor(folder: Folder, project: Project) {
    this.folder = folder;
    this.project = project;
    this.documents = new Documents(folder, () => this.tell(this.#conflicts));
    const allow = (path: string): void => {
      folder.admit(path);
      if (!path.includes('node_modules') && path !== folder.root) this.#watcher.add(path);
    };
    this.ask = answerer(folder.root, { allow });
    this.#watcher.add(folder.root, folder.root);
    this.#open(project.script);
    this.documents.doc.on('update', (update, origin) => {
      for (const page of this.#pages) if (page !== origin) page.send(update);
      this.#autosave ??= setTimeout(() => this.#saveQuietly(), AUTOSAVE);
    });
  }

  /** Takes a page that the gate has let in. `token` is what its address should now hold. */
  join(page: WebSocket, token: string): void {
    this.#pages.add(page);
    const greetings: ToPage[] = [
      { type: 'welcome', epoch: this.#epoch, token, project: this.project },
      { type: 'files', paths: this.folder.list() },
      this.#conflicts,
    ];
    for (const message of greetings) page.send(JSON.stringify(message));
    page.send(Y.encodeStateAsUpdate(this.documents.doc));
    page.on('error', () => page.terminate());
    page.on('close', () => {
      this.#pages.delete(page);
      this.#saveQuietly();
    });
    page.on('message', (data, isBinary) => {
      try {
        this.#hear(page, data, isBinary);
      } catch {
        page.close(POLICY_VIOLATION, 'That message is malformed.');
      }
    });
  }

  /** Tells every page. */
  tell(message: ToPage): void {
    const text = JSON.stringify(message);
    for (const page of this.#pages) page.send(text);
  }

  /** Writes all that it can, and then throws if any edit is not on disk. */
  save(): void {
    clearTimeout(this.#autosave);
    this.#autosave = undefined;
    const failures: unknown[] = [];
    for (const path of this.documents.paths) {
      try {
        if (this.documents.save(path)) this.#watcher.look();
      } catch (thrown) {
        failures.push(thrown);
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  close(): void {
    this.#saveQuietly();
    this.#watcher.close();
    for (const page of this.#pages) page.terminate();
  }

  get #conflicts(): ToPage {
    return { type: 'conflicts', texts: Object.fromEntries(this.documents.conflicts) };
  }

  #hear(page: WebSocket, data: RawData, isBinary: boolean): void {
    if (isBinary) {
      Y.applyUpdate(this.documents.doc, data as Buffer, page);
      return;
    }
    const request: ToServer = JSON.parse(String(data));
    if (!Object.hasOwn(this.#requests, request.type)) throw new TypeError('There is no such request.');
    let answer: ToPage = { type: 'done', id: request.id };
    try {
      this.#requests[request.type](request as never);
    } catch (thrown) {
      answer = { ...answer, problem: { ...problemOf(thrown), location: undefined } };
    }
    page.send(JSON.stringify(answer));
  }

  #open(path: string): void {
    this.#watcher.add(this.folder.resolve(path));
    this.documents.open(path);
  }

  #saveQuietly(): void {
    try {
      this.save();
    } catch {
      // A page hears of it when it asks for a save, as it does after each edit.
    }
  }

  #changed(files: readonly string[]): void {
    for (const path of this.documents.paths) {
      try {
        if (files.includes(this.folder.resolve(path))) this.documents.reload(path);
      } catch {
        // It is no longer text, or no longer inside. A save will say so, and leave it alone.
      }
    }
    const listed = this.folder.list();
    if (listed.join('\n') !== this.#files) this.tell({ type: 'files', paths: listed });
    this.#files = listed.join('\n');
    const paths = files.map((file) => this.folder.nameOf(file)).filter((path) => path !== '');
    if (paths.length > 0) this.tell({ type: 'changed', paths });
  }
}
