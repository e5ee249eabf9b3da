// Says where in a formula something is wrong.
import { KinoraError } from '../../../math/error.ts';
import { nearest } from '../../../math/suggest.ts';

/** How far one of MathJax's parsers had got. Each argument has its own, and macros rewrite what one has read. */
export interface ParserState {
  readonly string: string;
  readonly i: number;
}

export interface Complaint {
  readonly id: string;
  readonly message: string;
  /** The outermost first. */
  readonly parsers: readonly ParserState[];
  readonly commands: () => Iterable<string>;
}

const SHOWN = 70;
export const KEEP_BACKSLASHES = 'Write it as a template, as in tex`\\pi`, or double each backslash.';

/** The message, the formula's line, and a mark under the place. */
function errorAt(source: string, offset: number, message: string, remedy?: string): KinoraError {
  const start = Math.max(source.slice(0, offset).lastIndexOf('\n') + 1, offset - SHOWN);
  const line = source
    .slice(start, offset + SHOWN)
    .split('\n')[0]
    .replace(/\s/g, ' ');
  const excerpt = `    ${line}\n    ${' '.repeat(offset - start)}^`;
  return new KinoraError(`${message} at character ${offset + 1} of the formula:\n${excerpt}`, { remedy });
}

/** What is left of `\frac`, `\beta`, `\theta`, `\rho`, `\nabla` and the like, in a string that is not raw. */
const SWALLOWED = /[\b\f\v]|\t(?:heta|imes|ext|au|an|ilde|frac)(?![a-z])|\r(?:ho|ight|angle|m\b)|\n(?:abla|eq\b)/;

/** Before other letters, JavaScript drops a backslash without trace. */
const BARE_COMMAND =
  /(?<![a-z])(?:alpha|gamma|delta|epsilon|lambda|mu|pi|sigma|phi|psi|omega|sqrt|sum|int|infty|partial|cdot|sin|cos|log)(?![a-z])/i;

/** A word that was surely meant as a command, in a formula that has none. */
export function bareCommandIn(source: string): string | undefined {
  return source.includes('\\') ? undefined : BARE_COMMAND.exec(source)?.[0];
}

export function checkBackslashes(source: string): void {
  const offset = source.search(SWALLOWED);
  if (offset < 0) return;
  const letter = { '\b': 'b', '\f': 'f', '\v': 'v', '\t': 't', '\r': 'r', '\n': 'n' }[source[offset]];
  throw errorAt(
    `${source.slice(0, offset)}\\${letter}${source.slice(offset + 1)}`.replace(/[\b]/g, ' '),
    offset,
    `JavaScript read \\${letter} as a control character`,
    KEEP_BACKSLASHES,
  );
}

/** Where the outermost thing that is never closed opens. */
function unclosed(source: string, pairs: RegExp): number | undefined {
  const open: number[] = [];
  for (const { 1: opening, 2: closing, index } of source.matchAll(pairs)) {
    if (opening) open.push(index);
    else if (closing) open.pop();
  }
  return open[0];
}

const BRACES = /\\.|(\{)|(\})/g;
const UNCLOSED: Readonly<Record<string, RegExp>> = {
  MissingCloseBrace: BRACES,
  ExtraOpenMissingClose: BRACES,
  ExtraLeftMissingRight: /(\\left(?![a-z]))|(\\right(?![a-z]))/g,
  EnvMissingEnd: /(\\begin)|(\\end)/g,
};

/**
 * How much of the source had been read. What a parser has yet to read is still as it was written, but for spaces, which
 * MathJax puts in as it goes.
 */
function reach(source: string, parsers: readonly ParserState[]): number {
  const dense = (text: string): string => text.replace(/\s/g, '');
  const whole = dense(source);
  let end = whole.length;
  for (const [depth, { string, i }] of parsers.entries()) {
    const start = whole.slice(0, end).lastIndexOf(dense(string));
    if (start >= 0) end = start + dense(string.slice(0, i)).length;
    else if (depth === 0) end = Math.max(1, whole.length - dense(string.slice(i)).length);
  }
  return ([...source.matchAll(/\S/g)][end - 1]?.index ?? 0) + 1;
}

function offsetOf(source: string, { id, message, parsers }: Complaint): number {
  const opening = UNCLOSED[id] && unclosed(source, UNCLOSED[id]);
  if (opening !== undefined) return opening;
  const read = source.slice(0, reach(source, parsers)).trimEnd();
  const culprit = /\\[a-z]+|(?<=')\w+(?=')/i.exec(message)?.[0];
  const named = culprit ? read.lastIndexOf(culprit) : -1;
  return named >= 0 ? named : Math.max(0, read.search(/(?:\\[a-z]{1,40}|\\?.)$/i));
}

/** Those that begin as a word does come first: `lambda` before `Lambda`. */
function inSameCase(word: string, commands: Iterable<string>): string[] {
  return [...commands].sort((a, b) => Number(b[0] === word[0]) - Number(a[0] === word[0]));
}

export function explain(source: string, complaint: Complaint): KinoraError {
  const unknown = complaint.id === 'UndefinedControlSequence' && /\\(\w+)/.exec(complaint.message)?.[1];
  const guess = unknown && nearest(unknown, inSameCase(unknown, complaint.commands()));
  const message = `TeX error: ${complaint.message.split('\n')[0].replace(/\.$/, '')},`;
  return errorAt(source, offsetOf(source, complaint), message, guess ? `Did you mean \\${guess}?` : undefined);
}
