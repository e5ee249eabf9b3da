// All that a film in a browser needs from Node. The studio's server answers as it is asked; a page holds the answers.
import type { ModelData } from '../../formats/models/data.ts';
import { asKinoraError, type Problem } from '../../math/error.ts';
import type { Image } from '../../scene/frame.ts';
import type { Recording } from '../../scene/host.ts';

/** A TypeScript or JavaScript film, compiled for a browser with all that it imports but Kinora. */
export interface BrowserScript {
  /** An expression for an async function of a `BrowserLinker`. */
  readonly code: string;
  /** A source map, whose files are relative to the first film's folder. */
  readonly map: string;
  /** The names that it uses of each of Kinora's entry points. */
  readonly imports: Readonly<Record<string, readonly string[]>>;
}

/** What each kind of question is answered with. */
export interface Answers {
  readonly read: Uint8Array;
  readonly list: string[];
  /** Its path is the name of a file that ships with Kinora. */
  readonly bundled: Uint8Array;
  readonly script: BrowserScript;
  readonly model: ModelData;
  readonly image: Image;
  readonly sound: Recording;
}

export interface Question<Kind extends keyof Answers = keyof Answers> {
  readonly kind: Kind;
  /** Relative to the first film's folder, with forward slashes. */
  readonly path: string;
}

/** A result or a failure, as plain data. */
export type Answer = { readonly value: unknown } | { readonly problem: Problem };

export type Ask = (question: Question) => Promise<Answer>;

/** What tells a question from all others. */
export function keyOfQuestion({ kind, path }: Question): string {
  return `${kind} ${path}`;
}

/** Whatever was thrown, as plain data. */
export function problemOf(thrown: unknown): Problem {
  const { message, remedy, location } = asKinoraError(thrown);
  return { message, remedy, location };
}
