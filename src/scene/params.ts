import { mustBe } from '../math/check.ts';
import { Color } from '../math/color.ts';
import { checkColor } from '../math/css-color.ts';
import { KinoraError } from '../math/error.ts';
import type { Site } from '../math/site.ts';
import { suggest } from '../math/suggest.ts';

const BOOLEANS = new Map([
  ...['true', 'yes', 'on', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '0'].map((word) => [word, false] as const),
]);

function parseNumber(text: string): number {
  return text.trim() === '' ? Number.NaN : Number(text);
}

/** Text from the command line, as a value of the same kind as `like`. */
function parseLike(what: string, text: string, like: unknown): unknown {
  if (typeof like === 'number') {
    if (Number.isFinite(parseNumber(text))) return parseNumber(text);
    throw mustBe(what, `a number, such as ${like}`, text);
  }
  if (typeof like === 'boolean') {
    const value = BOOLEANS.get(text.trim().toLowerCase());
    if (value !== undefined) return value;
    throw mustBe(what, 'true or false', text);
  }
  if (like instanceof Color) return checkColor(what, text);
  if (Array.isArray(like) && like.length > 0 && like.every(Number.isFinite)) {
    const numbers = text
      .trim()
      .replace(/^\[(.*)\]$/, '$1')
      .trim()
      .split(/\s*[,;]\s*|\s+/)
      .map(parseNumber);
    if (numbers.every(Number.isFinite)) return numbers;
    throw mustBe(what, `numbers, such as ${like.join(',')}`, text);
  }
  if (typeof like !== 'object' || like === null) return text;
  try {
    return JSON.parse(text);
  } catch {
    throw mustBe(what, `JSON, such as ${JSON.stringify(like)}`, text);
  }
}

/** The take's own parameters, which a film that is run falls back on, and what comes before its names there. */
interface Outer {
  readonly params: Params;
  readonly prefix: string;
}

/** The values given to one run of a film, and which of them it has asked for. */
export class Params {
  /** What the film has been given for each name, and what it would have without. */
  readonly taken: Map<string, { readonly value: unknown; readonly fallback: unknown }> = new Map();
  readonly #given: ReadonlyMap<string, unknown>;
  readonly #asked = new Set<string>();
  /** What films that it runs have asked for, under their prefixes. */
  readonly #askedBelow = new Set<string>();
  readonly #outer: Outer | undefined;

  constructor(given: Readonly<Record<string, unknown>> = {}, outer?: Outer) {
    this.#given = new Map(Object.entries(given));
    this.#outer = outer;
  }

  /** The names that values were given for. */
  get names(): string[] {
    return [...this.#given.keys()];
  }

  take(name: string, fallback: unknown): unknown {
    this.#asked.add(name);
    const value = this.#given.get(name) ?? this.#fromOuter(name) ?? fallback;
    const read = typeof value === 'string' ? parseLike(`The parameter "${name}"`, value, fallback) : value;
    this.taken.set(name, { value: read, fallback });
    return read;
  }

  /** A name that the take's own film has asked for is its own, and is not handed down. */
  #fromOuter(name: string): unknown {
    if (!this.#outer) return undefined;
    const { params, prefix } = this.#outer;
    params.#askedBelow.add(prefix + name);
    return params.#asked.has(prefix + name) ? undefined : params.#given.get(prefix + name);
  }

  /** Refuses a value that the film never asked for, since its name is probably misspelt. */
  checkAllUsed(at: Site): void {
    const known = new Set([...this.#asked, ...this.#askedBelow]);
    const unknown = [...this.#given.keys()].find((name) => !known.has(name));
    if (unknown === undefined) return;
    const remedy = known.size > 0 ? suggest(unknown, known) : `It has none. Add stage.param('${unknown}', …) to it.`;
    throw new KinoraError(`The film has no parameter "${unknown}".`, { remedy, at });
  }
}
