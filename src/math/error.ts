import { locationInStack, type Site, type SourceLocation, spokenLocation } from './site.ts';

export interface ProblemDetails {
  /** What the user can do about it, as a sentence. */
  readonly remedy?: string;
  /** Where it is. Without one, an error points at the user's line in its own stack. */
  readonly at?: Site | SourceLocation;
}

/** An error or a warning as plain data, which can cross threads. */
export interface Problem {
  readonly message: string;
  readonly remedy?: string;
  readonly location?: SourceLocation;
}

function locate(at: Site | SourceLocation | undefined): SourceLocation | undefined {
  return at && ('file' in at ? at : at.location);
}

const LONGEST_MESSAGE = 3000;

/** A damaged file can have a word, or a line, of any length, and messages quote them. */
function abridged(text: string): string {
  const short = text.replace(/(?<!\S)\S{400,}/g, (word) => `${word.slice(0, 60)}…${word.slice(-40)}`);
  return short.length > LONGEST_MESSAGE ? `${short.slice(0, 400)} … ${short.slice(-200)}` : short;
}

export function problem(message: string, { remedy, at }: ProblemDetails = {}): Problem {
  return { message: abridged(message), remedy: remedy && abridged(remedy), location: locate(at) };
}

/** A mistake in the input, or work that failed, told so that a user can act on it. */
export class KinoraError extends Error implements Problem {
  override readonly name: string = 'KinoraError';
  readonly remedy: string | undefined;
  readonly location: SourceLocation | undefined;

  constructor(message: string, { remedy, at, cause }: ProblemDetails & { readonly cause?: unknown } = {}) {
    super(abridged(String(message)), cause === undefined ? undefined : { cause });
    this.remedy = remedy && abridged(remedy);
    this.location = locate(at) ?? spokenLocation() ?? locationInStack(this.stack);
  }
}

/** Whatever was thrown, as a KinoraError. `fallback` locates one whose stack holds no line of the user's. */
export function asKinoraError(thrown: unknown, fallback?: Site): KinoraError {
  if (thrown instanceof KinoraError) {
    if (thrown.location || !fallback?.location) return thrown;
    return new KinoraError(thrown.message, { remedy: thrown.remedy, at: fallback, cause: thrown });
  }
  if (!(thrown instanceof Error)) return new KinoraError(String(thrown), { at: fallback });
  const message = thrown.name === 'Error' ? thrown.message : `${thrown.name}: ${thrown.message}`;
  return new KinoraError(message, { at: locationInStack(thrown.stack) ?? fallback, cause: thrown });
}

const LONGEST_DESCRIPTION = 60;

/** A short rendering of a value that was received, for a message. */
export function describe(value: unknown): string {
  const text = spell(value, 2);
  return text.length > LONGEST_DESCRIPTION ? `${text.slice(0, LONGEST_DESCRIPTION - 1)}…` : text;
}

function spell(value: unknown, depth: number): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Promise) return 'a promise (is an await missing?)';
  if (depth === 0) return '…';
  if (Array.isArray(value))
    return `[${value
      .slice(0, 20)
      .map((item) => spell(item, depth - 1))
      .join(', ')}]`;
  const type = Object.getPrototypeOf(value)?.constructor?.name?.replace(/^_+/, '') ?? 'Object';
  if (type !== 'Object') return `${/^[AEIO]/.test(type) ? 'an' : 'a'} ${type}`;
  const fields = Object.entries(value).slice(0, 10);
  return `{ ${fields.map(([key, field]) => `${key}: ${spell(field, depth - 1)}`).join(', ')} }`;
}

/** The same promise, whose rejection points at `site` unless it has a place of its own. */
export async function locatedAt<T>(site: Site, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (thrown) {
    throw asKinoraError(thrown, site);
  }
}
