// The tokens that the grammar cannot spell itself: keywords in any letter case, and whatever is in quotes.
import { ExternalTokenizer } from '@lezer/lr';
import * as terms from './parser.terms.ts';

const KEYWORD_TERMS = new Map(Object.entries(terms).filter(([name]) => name === name.toUpperCase()));

/** The words that cannot be names. */
export const KEYWORDS: readonly string[] = [...KEYWORD_TERMS.keys()];

export function keyword(word: string, _stack?: unknown): number {
  return KEYWORD_TERMS.get(word.toUpperCase()) ?? -1;
}

const SINGLE = "'‘’‚‛";
const DOUBLE = '"“”„‟';
const LETTER = /\p{L}/u;
const AFTER_FILL = /^[\s;]?$/;
const LONGEST_FILL = 10_000;

/** The character at an offset from the opening quote, or '' past the end. */
type Peek = (offset: number) => string;

const isAmong = (quotes: string, character: string): boolean => character !== '' && quotes.includes(character);
const endsLine = (character: string): boolean => character === '' || character === '\n' || character === '\r';

/** A string is on one line, and "" in it is one quote. Curly quotes between straight ones are text. */
function stringLength(peek: Peek): number | undefined {
  let curly: number | undefined;
  for (let i = 1; !endsLine(peek(i)); i++) {
    if (!isAmong(DOUBLE, peek(i))) continue;
    if (peek(0) === '"' && peek(i) !== '"') curly ??= i + 1;
    else if (isAmong(DOUBLE, peek(i + 1)) && (peek(0) !== '"' || peek(i + 1) === '"')) i++;
    else return i + 1;
  }
  return curly;
}

/** A quote between two letters is an apostrophe, unless nothing else on the line closes the fill words. */
function fillLength(peek: Peek): number | undefined {
  let apostrophe: number | undefined;
  let i = 1;
  for (; !endsLine(peek(i)); i++) {
    if (!isAmong(SINGLE, peek(i))) continue;
    if (!isApostrophe(peek, i)) return i + 1;
    apostrophe ??= i + 1;
  }
  return longFillLength(peek, i) ?? apostrophe;
}

function isApostrophe(peek: Peek, i: number): boolean {
  return LETTER.test(peek(i - 1)) && LETTER.test(peek(i + 1));
}

/** Fill words go on over more lines only as prose, so that a forgotten quote does not swallow sentences. */
function longFillLength(peek: Peek, from: number): number | undefined {
  for (let i = from; i < from + LONGEST_FILL && peek(i) !== ''; i++) {
    if (endsLine(peek(i)) && peek(i - 1) === ';') return undefined;
    if (isAmong(SINGLE, peek(i)) && !isApostrophe(peek, i)) return AFTER_FILL.test(peek(i + 1)) ? i + 1 : undefined;
  }
  return undefined;
}

function closedLength(peek: Peek): number | undefined {
  return isAmong(DOUBLE, peek(0)) ? stringLength(peek) : fillLength(peek);
}

/** Whether the string or the fill words that start at `from` have their closing quote. */
export function isClosed(text: string, from: number): boolean {
  return closedLength((offset) => text[from + offset] ?? '') !== undefined;
}

/** What is never closed ends with its sentence or its line, so that the next one is read as usual. */
function unclosedLength(peek: Peek): number {
  let i = 1;
  while (!endsLine(peek(i)) && peek(i) !== ';') i++;
  return i;
}

const QUOTE_CODES = new Set([...SINGLE, ...DOUBLE].map((quote) => quote.charCodeAt(0)));

const [HASH, SLASH, LINE_FEED] = [...'#/\n'].map((character) => character.charCodeAt(0));

export const quotes: ExternalTokenizer = new ExternalTokenizer((input) => {
  // The comments of other languages are refused, but read whole, so that their words are not taken for sentences.
  if (input.next === HASH || (input.next === SLASH && input.peek(1) === SLASH)) {
    while (input.next >= 0 && input.next !== LINE_FEED) input.advance();
    input.acceptToken(terms.Fill);
    return;
  }
  if (!QUOTE_CODES.has(input.next)) return;
  const peek: Peek = (offset) => {
    const code = input.peek(offset);
    return code < 0 ? '' : String.fromCharCode(code);
  };
  const term = isAmong(DOUBLE, peek(0)) ? terms.String : terms.Fill;
  input.advance(closedLength(peek) ?? unclosedLength(peek));
  input.acceptToken(term);
});

/** The text that a string stands for. */
export function unquote(string: string): string {
  return string.slice(1, -1).replace(string[0] === '"' ? /""/g : /["“”„‟]{2}/g, '"');
}
