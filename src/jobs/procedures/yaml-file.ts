// A YAML file whose every value is text, as it was written, and knows its line.
import { isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument } from 'yaml';
import { KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import { suggest } from '../../math/suggest.ts';

/** A value in it. `what` is how messages call it. */
export class YamlValue {
  readonly at: SourceLocation;
  readonly #node: unknown;
  readonly #child: (node: unknown) => YamlValue;

  constructor(node: unknown, at: SourceLocation, child: (node: unknown) => YamlValue) {
    [this.#node, this.at, this.#child] = [node, at, child];
  }

  get isList(): boolean {
    return isSeq(this.#node);
  }

  /** Whether nothing at all was written, as opposed to `""`. */
  get isBlank(): boolean {
    const node = this.#node;
    return !node || (isScalar(node) && node.type === 'PLAIN' && /^(|~|null)$/.test(String(node.value)));
  }

  error(message: string, remedy?: string): KinoraError {
    return new KinoraError(message, { remedy, at: this.at });
  }

  text(what: string): string {
    if (isScalar(this.#node)) return String(this.#node.value);
    throw this.error(`${what} must be one value.`, 'If it is one, put it in quotes.');
  }

  list(what: string): YamlValue[] {
    if (isSeq(this.#node)) return this.#node.items.map(this.#child);
    throw this.error(`${what} must be a list.`, 'Start each of its lines with "- ".');
  }

  /** With `known`, no other names are allowed, and their case does not matter. */
  fields(what: string, known?: readonly string[]): Map<string, YamlValue> {
    if (this.isBlank) return new Map();
    if (!isMap(this.#node)) throw this.error(`${what} must be written as lines of "name: value".`);
    const pairs = this.#node.items.map(({ key, value }) => {
      const written = this.#child(key).text('A name');
      const name = known ? written.toLowerCase() : written;
      if (known && !known.includes(name))
        throw this.#child(key).error(`${what} has no "${written}".`, suggest(name, known));
      return [name, this.#child(value)] as const;
    });
    return new Map(pairs);
  }
}

const tooDeep = (at: SourceLocation): KinoraError =>
  new KinoraError('This is nested too deep.', { remedy: 'Look for brackets that are not closed.', at });

/** The library lists its errors, and throws only when it runs out of stack. */
function documentOf(text: string, file: string, lineCounter: LineCounter): ReturnType<typeof parseDocument> {
  try {
    return parseDocument(text, { schema: 'failsafe', lineCounter, prettyErrors: false });
  } catch {
    throw tooDeep({ file });
  }
}

/** The whole of a file. Aliases are followed only as far as they are read, so they cannot multiply. */
export function readYaml(text: string, file: string): YamlValue {
  const lineCounter = new LineCounter();
  // Text that was copied from a web page has spaces that YAML takes for letters.
  const plain = text.replaceAll('\u00a0', ' ');
  const document = documentOf(plain, file, lineCounter);
  const locate = (offset: number): SourceLocation => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line: line || 1, column: col || 1 };
  };
  const [error] = document.errors;
  if (error?.code === 'RESOURCE_EXHAUSTION') throw tooDeep(locate(error.pos[0]));
  if (error) {
    const remedy = /[[{,] *[^"'\n]*\$\{/.test(text)
      ? 'Within [ ] or { }, put a value that holds a parameter in quotes.'
      : undefined;
    throw new KinoraError(`This is not valid YAML: ${error.message.replace(/\.?$/, '.')}`, {
      remedy,
      at: locate(error.pos[0]),
    });
  }
  const child = (node: unknown): YamlValue =>
    new YamlValue(isAlias(node) ? node.resolve(document) : node, locate((node as Node | null)?.range?.[0] ?? 0), child);
  return child(document.contents);
}
