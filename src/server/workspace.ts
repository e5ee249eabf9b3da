// One folder that is open in the studio, and the pages that are connected to it.
import { randomUUID } from 'node:crypto';
import type { WebSocket } from 'ws';
import * as Y from 'yjs';
import { answerer } from '../jobs/page/answerer.ts';
import { type Ask, problemOf } from '../jobs/page/questions.ts';
import { checkString } from '../math/check.ts';
import {
  LARGEST_DOCUMENT,
  type Project,
  type ToPage,
  type ToServer,
  VIEWERS_REFUSAL,
} from '../studio/shared/protocol.ts';
import { Documents } from './documents.ts';
import type { Folder } from './folder.ts';
import { projectOf } from './project.ts';
import { Refusal } from './refusal.ts';
import { dismiss, guard } from './together/guard.ts';
import { Watcher } from './watcher.ts';

/** Milliseconds after an edit at which it is written, if no page has asked for that. */
const AUTOSAVE = 1000;
/** In bytes. A viewer only asks for files by name. */
const LARGEST_MESSAGE = { writer: 4 * LARGEST_DOCUMENT, viewer: 1 << 16 };

/** The most bytes in a message from a page of this project's. */
export const largestMessage = ({ role }: Project): number => LARGEST_MESSAGE[role === 'viewer' ? role : 'writer'];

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

  /** That of another film in the folder, if one is named. Its script is opened. */
  projectFor(film: string | null): Project {
    if (!film || film === this.project.film) return this.project;
    const file = this.folder.resolve(film);
    if (film.includes('/') || !this.folder.list().includes(film)) {
      throw new Refusal(404, `There is no film ${film} beside ${this.project.film}.`);
    }
    const { folder, project } = projectOf(file);
    if (folder.root !== this.folder.root) throw new Refusal(403, `${film} is a link to a film in another folder.`);
    this.#open(project.script);
    return project;
  }

  /** Takes a page that the gate has let in. `token` is what its address should now hold. */
  join(page: WebSocket, token: string, project: Project): void {
    this.#pages.add(page);
    const greetings: ToPage[] = [
      { type: 'welcome', epoch: this.#epoch, token, project },
      { type: 'files', paths: this.folder.list() },
      this.#conflicts,
    ];
    for (const message of greetings) page.send(JSON.stringify(message));
    page.send(Y.encodeStateAsUpdate(this.documents.doc));
    page.on('close', () => {
      this.#pages.delete(page);
      this.#saveQuietly();
    });
    guard(page, (data, isBinary) => this.#hear(page, data, isBinary, project.role !== 'viewer'));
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

  #hear(page: WebSocket, data: Buffer, isBinary: boolean, mayWrite: boolean): void {
    if (isBinary && !mayWrite) {
      dismiss(page, VIEWERS_REFUSAL);
      return;
    }
    if (isBinary) {
      // Applying it would find that it is cut short only after a part had taken effect.
      Y.decodeUpdate(data);
      Y.applyUpdate(this.documents.doc, data, page);
      return;
    }
    const request: ToServer = JSON.parse(String(data));
    if (!Object.hasOwn(this.#requests, request.type)) throw new TypeError('There is no such request.');
    let answer: ToPage = { type: 'done', id: request.id };
    try {
      if (!mayWrite && request.type !== 'open') throw new Refusal(403, VIEWERS_REFUSAL);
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
