// What the page and the server say to each other. Over the socket, binary messages are Yjs updates of one document,
// which holds a text for each open file under its path, and the others are the JSON below.
import type { Problem } from '../../math/error.ts';

/** What someone may do. The owner started the server, and a viewer can change nothing. */
export type Role = 'owner' | 'editor' | 'viewer';

export const VIEWERS_REFUSAL = 'A viewer can look around and point, but cannot change the film.';
export const CODE_WARNING =
  'An editor of a TypeScript film can run code on the host, and any editor can write such a film. Give the editors’ link only to people you trust.';

/** The files that a studio works on, relative to its folder. */
export interface Project {
  readonly folder: string;
  /** What was opened. */
  readonly film: string;
  /** Where commands are written: the film if that is a script, and otherwise one that runs it. It may not exist yet. */
  readonly script: string;
  /** Of this page, if the studio is shared. */
  readonly role?: Role;
  /** What can be exported, each with those options of `render` that only some formats take. */
  readonly formats: readonly { readonly ending: string; readonly takes: readonly string[] }[];
}

/** How the user settles a conflict. Whatever loses is kept in a copy. */
export type Settlement = 'mine' | 'disk';

export type ToServer =
  /** Asks for a file's text to be put in the document. */
  | { readonly type: 'open'; readonly id: number; readonly path: string }
  /** Asks for all edits so far to be written. */
  | { readonly type: 'save'; readonly id: number }
  /** Brings edits that an earlier server never acknowledged. `base` is the text that they were made to. */
  | {
      readonly type: 'restore';
      readonly id: number;
      readonly path: string;
      readonly base: string;
      readonly text: string;
    }
  | { readonly type: 'settle'; readonly id: number; readonly path: string; readonly keep: Settlement };

export type ToPage =
  /** Comes first, followed by the whole document. Documents of different epochs share no history. */
  | { readonly type: 'welcome'; readonly epoch: string; readonly token: string; readonly project: Project }
  /** A request has been carried out, or has failed. */
  | { readonly type: 'done'; readonly id: number; readonly problem?: Problem }
  | { readonly type: 'files'; readonly paths: readonly string[] }
  /** These files are not on disk as they were. */
  | { readonly type: 'changed'; readonly paths: readonly string[] }
  /** The files that are not being saved until the user chooses, each with what the disk holds. */
  | { readonly type: 'conflicts'; readonly texts: Readonly<Record<string, string>> };

/** What to export. `options` are those of `render`. */
export interface ExportRequest {
  readonly film: string;
  readonly output: string;
  readonly options: Readonly<Record<string, unknown>>;
  /** Stands in for the text of `film`, which need not exist. */
  readonly text?: string;
}

/** One line of the answer to an export. */
export type ExportNews =
  | { readonly done: number; readonly total: number }
  | { readonly result: { readonly frames: number; readonly seconds: number; readonly warnings: readonly Problem[] } }
  | { readonly problem: Problem };

/** The files that the editor opens. */
export const isTextFile = (path: string): boolean => /\.(story|[cm]?[jt]s|json|csv|rib|sl)$/i.test(path);

/** In bytes. */
export const LARGEST_DOCUMENT = 16 << 20;
