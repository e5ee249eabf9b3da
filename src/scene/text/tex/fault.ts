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

export function checkBackslashes(source: string): void {
  const offset = source.search(SWALLOWED);
  if (offset < 0) return;
  const letter = { '\b': 'b', '\f': 'f', '\v': 'v', '\t': 't', '\r': 'r', '\n': 'n' }[source[offset]];
  throw errorAt(
    `${source.slice(0, offset)}\\${letter}${source.slice(offset + 1)}`.replace(/[\b]/g, ' '),
    offset,
    `JavaScript read \\${letter} as a control character`,
    'Write tex`…` with back quotes and no brackets, or double each backslash.',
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

/** How much of the source had been read. What a parser has yet to read is still as it was written. */
function reach(source: string, parsers: readonly ParserState[]): number {
  let end = source.length;
  for (const [depth, { string, i }] of parsers.entries()) {
    const rest = string.slice(i);
    const start = source.slice(0, end).lastIndexOf(string);
    if (start >= 0) end = start + Math.min(i, string.length);
    else if (depth === 0) end = Math.max(1, source.length - rest.length);
  }
  return end;
}

function offsetOf(source: string, { id, message, parsers }: Complaint): number {
  const opening = UNCLOSED[id] && unclosed(source, UNCLOSED[id]);
  if (opening !== undefined) return opening;
  const read = source.slice(0, reach(source, parsers)).trimEnd();
  const culprit = /\\[a-z]+|(?<=')\w+(?=')/i.exec(message)?.[0];
  const named = culprit ? read.lastIndexOf(culprit) : -1;
  return named >= 0 ? named : Math.max(0, read.search(/(?:\\[a-z]{1,40}|\\?.)$/i));
}

export function explain(source: string, complaint: Complaint): KinoraError {
  const unknown = complaint.id === 'UndefinedControlSequence' && /\\(\w+)/.exec(complaint.message)?.[1];
  const guess = unknown && nearest(unknown, complaint.commands());
  const message = `TeX error: ${complaint.message.split('\n')[0].replace(/\.$/, '')},`;
  return errorAt(source, offsetOf(source, complaint), message, guess ? `Did you mean \\${guess}?` : undefined);
}
