import { KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';

export interface Token {
  /** A stray is no error until the preprocessor has kept it. */
  readonly kind: 'name' | 'number' | 'string' | 'symbol' | 'stray' | 'end';
  /** As written, with a string's quotes. */
  readonly text: string;
  readonly at: SourceLocation;
  readonly startsLine?: boolean;
  /** Nothing parts it from the token before. */
  readonly isJoined?: boolean;
}

const KINDS = ['name', 'number', 'string', 'symbol', 'stray'] as const;
const TOKEN = new RegExp(
  [
    /([A-Za-z_]\w*)/,
    /((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?:[fF]\b)?)/,
    /("(?:[^"\\\n]|\\[\s\S])*")/,
    /(##|&&|\|\||<<|>>|\+\+|--|[-+*/<>=!]=|\/(?![/*])|[-+*^.,;:?(){}[\]<>=!#%&|~])/,
    /([^\s\\/]|\\(?![ \t]*\n))/,
    /\/\/[^\n]*|\/\*[\s\S]*?\*\/|\\[ \t]*\n|\n|[^\S\n]+/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'y',
);

/** A mistake in a shader's source. */
export function errorAt(at: SourceLocation, message: string, remedy?: string): KinoraError {
  return new KinoraError(message, { at, remedy });
}

/** The tokens of a text whose lines end in `\n`, with an end token last. */
export function tokenize(text: string, file: string): Token[] {
  const tokens: Token[] = [];
  let [line, lineStart, startsLine, isJoined] = [1, 0, true, false];
  for (let offset = 0; ; offset = TOKEN.lastIndex) {
    const at = { file, line, column: offset - lineStart + 1 };
    if (offset >= text.length) return [...tokens, { kind: 'end', text: '', at, startsLine: true }];
    TOKEN.lastIndex = offset;
    const match = TOKEN.exec(text);
    if (!match) throw errorAt(at, 'This comment never ends.', 'Close it with */.');
    const [found] = match;
    const kind = KINDS.find((_, i) => match[i + 1] !== undefined);
    // Old DOS editors end a file with control-Z.
    if (kind && found !== '\x1a') tokens.push({ kind, text: found, at, startsLine, isJoined });
    startsLine = found === '\n' || (startsLine && !kind);
    isJoined = kind !== undefined;
    for (let end = found.indexOf('\n'); end >= 0; end = found.indexOf('\n', end + 1)) {
      [line, lineStart] = [line + 1, offset + end + 1];
    }
  }
}

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', '\n': '' };

/** What a string token stands for. */
export function stringOf({ text }: Token): string {
  return text.slice(1, -1).replace(/\\([\s\S])/g, (_, letter: string) => ESCAPES[letter] ?? letter);
}

/** A token as a message names it. */
export function spoken({ kind, text }: Token): string {
  return kind === 'end' ? 'the end of the file' : kind === 'string' ? text.slice(0, 40) : `"${text.slice(0, 40)}"`;
}
