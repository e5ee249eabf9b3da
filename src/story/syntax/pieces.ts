// Lezer's tree as plain nested objects, with its errors put into words.
import type { Tree } from '@lezer/common';
import { nearest } from '../../math/suggest.ts';
import { STORY_LIMITS } from '../limits.ts';
import { parser } from './parser.ts';
import { isClosed, KEYWORDS } from './tokens.ts';
import type { Fault, Span } from './tree.ts';

export interface Piece extends Span {
  readonly name: string;
  readonly children: readonly Piece[];
  /** Whether it has a fault, other than in the sentences that it holds. */
  isBroken: boolean;
}

const HOLDERS = new Set(['File', 'Declarations', 'Moment', 'Block', 'Else']);
const PUNCTUATION = new Set(['(', ')', '[', ']', ';', ':', ',', '.', ':=']);
const NEXT_TOKEN = /(?:\s|['‘][^'’\n]*['’])*([\p{L}\p{N}_.]{1,40}|:=|\S)?/uy;

/** Common slips, by the text around the fault, which is at §. */
const SLIPS: readonly (readonly [RegExp, string])[] = [
  [/\w[ \t]+['‘]([^'’\n]*)['’][ \t]*§\s*;/, 'Single quotes are only for notes. Write "…", in double quotes.'],
  [
    /\s(to|with|by|of|the|is|and)[ \t]+(?:\w+[ \t]*)?§\s*[\d["]/i,
    "If '…' is only there to read well: fill words go in single quotes.",
  ],
  [/\w[ \t]+\([^()]*§\s*,/, 'A vector takes square brackets: [1, 2, 3].'],
  [/\d§,\d/, 'Write decimals with a point: 0.5.'],
  [/§\s*,\s*[a-z_]+[ \t]+[\w["]/i, 'Put no comma between labels.'],
];
const END_IT = "End each sentence with ';'.";
const WANTS_A_VALUE = 'Write a number, a name, a "string" or a vector such as [1, 2, 3].';
const REMEDIES = new Map([
  ['File', 'A script is SCRIPT name; then VAR and its declarations; then AT 0: and its sentences.'],
  ['Header', 'Write SCRIPT name; or SCRIPT name LASTS 10;'],
  ['Use', 'Write USE "types.ts";'],
  ['Declarations', 'Write SPHERE a, b; or a, b: SPHERE;'],
  ['Declaration', "Write SPHERE a, b; or a, b: SPHERE; Sentences come after a time, such as 'AT 0:'."],
  ['At', "Write a time and a colon, such as 'AT 1.5:'."],
  ['Message', `A message is a name, a verb, and labels with their values; fill words go in single quotes. ${END_IT}`],
  ['Argument', `Each label needs a value. ${END_IT}`],
  ['Assignment', `Write name := value. ${END_IT}`],
  ['If', 'Write IF condition THEN … ELSE … ENDIF;'],
  ['Loop', 'Write LOOP … EXIT IF condition; … ENDLOOP;'],
  ['Exit', 'Write EXIT IF condition;'],
  ['Run', 'Write RUN "name" LASTS 2 ARG a := 1, b := 2;'],
  ['Binding', 'Write name := value.'],
  ['List', "Put commas between the values, and end with ']'."],
  ['Call', "Put commas between the values, and end with ')'."],
  ['Parenthesized', "Close the bracket with ')'."],
  ['Step', 'Write TRANS [1, 0, 0] LASTS 2, ROT [0, 1, 0] 90 LASTS 2, or SCALE 3 LASTS 2.'],
]);
const ENDINGS = new Map([
  ['If', ['THEN', 'This IF has no ENDIF.']],
  ['Loop', ['LOOP', 'This LOOP has no ENDLOOP.']],
]);
const SENTENCES = new Set(['Header', 'Use', 'Declaration', 'Message', 'Assignment', 'Exit', 'Run']);

function remedyFor(found: string | undefined, parent: Piece, text: string, from: number): string {
  const around = `${text.slice(Math.max(0, from - 60), from)}§${text.slice(from, from + 20)}`;
  for (const [pattern, remedy] of SLIPS) {
    const match = pattern.exec(around);
    if (match) return remedy.replace('…', () => match[1]);
  }
  const first = parent.children[0];
  const opening = first && parent.name === 'Message' ? text.slice(first.from, first.to) : '';
  const meant = opening.length > 3 ? nearest(opening, ['ENDIF', 'ENDLOOP', 'LOOP', 'EXIT', 'ELSE']) : undefined;
  if (meant) return `Did you mean '${meant}'?`;
  if (found === '=' && parent.name !== 'Argument') return "A value is given with ':='.";

  if (found && /^Declar/.test(parent.name) && KEYWORDS.includes(found.toUpperCase())) {
    return `${found.toUpperCase()} is a word of the language: choose another name.`;
  }
  return REMEDIES.get(parent.name) ?? (HOLDERS.has(parent.name) ? 'A sentence starts with a name.' : WANTS_A_VALUE);
}

/** What Lezer skipped or missed at `span`, inside `parent`. */
function faultAt(span: Span, parent: Piece, sentence: Piece | undefined, text: string): Fault {
  NEXT_TOKEN.lastIndex = span.from;
  const [skipped, found] = NEXT_TOKEN.exec(text) as unknown as [string, string | undefined];
  const remedy = remedyFor(found, parent, text, span.from);
  const isMissing = span.from === span.to;
  const [after, unended] = ENDINGS.get(parent.name) ?? [];
  if (unended && isMissing && parent.children.some(({ name }) => name === after)) {
    return { from: parent.from, to: parent.from + 2, message: unended, remedy };
  }
  const end = text.slice(0, span.from).trimEnd().length;
  const isLastOnLine = !found || text.slice(end, span.from + skipped.length).includes('\n');
  const seemsWhole = /[\w\])"”'’]/.test(text[end - 1] ?? '') && (!found || KEYWORDS.includes(found.toUpperCase()));
  if (
    isLastOnLine &&
    seemsWhole &&
    SENTENCES.has(sentence?.name ?? '') &&
    !/^(List|Call|Parenthesized)$/.test(parent.name)
  ) {
    return { from: end, to: end, message: "A ';' is missing here.", remedy: END_IT };
  }
  if (!found) {
    return { from: end, to: end, message: 'The script ends in the middle of a sentence.', remedy };
  }
  const to = span.from + skipped.length;
  return { from: to - found.length, to, message: `'${found}' is not expected here.`, remedy };
}

function unclosedFault({ from, to, name }: Piece): Fault {
  const remedy =
    name === 'String' ? 'End the string with " on the same line.' : "End the fill words with ', or remove it.";
  return { from, to, message: 'This quote is never closed.', remedy };
}

const tooDeep = (at: number): Fault => ({
  from: at,
  to: at,
  message: `This is nested more than ${STORY_LIMITS.nesting} deep.`,
  remedy: 'Break it into parts.',
});

/** Lezer's tree. It reads any text, unless that is nested so deep that it runs out of stack. */
export function treeOf(text: string): Tree | undefined {
  try {
    return parser.parse(text);
  } catch {
    return undefined;
  }
}

/** Roughly where a text that has no tree passes the limit. */
function deepPlaceIn(text: string): number {
  let depth = 0;
  for (const { 1: opener, index } of text.matchAll(/([([]|\b(?:THEN|LOOP)\b)|[)\]]|\bEND(?:IF|LOOP)\b/gi)) {
    depth += opener ? 1 : -1;
    if (depth > STORY_LIMITS.nesting) return index;
  }
  return 0;
}

/** All the pieces of a text, and its faults: at most one for each sentence. */
export function piecesOf(text: string): { root: Piece; faults: Fault[] } {
  const faults: Fault[] = [];
  const cursor = treeOf(text)?.cursor();
  if (!cursor) return { root: piecesOf('').root, faults: [tooDeep(deepPlaceIn(text))] };

  const blame = (sentence: Piece | undefined, fault: () => Fault): void => {
    if (!sentence?.isBroken && faults.length < STORY_LIMITS.errors) faults.push(fault());
    if (sentence) sentence.isBroken = true;
  };

  const read = (outer: Piece | undefined, depth: number): Piece => {
    const children: Piece[] = [];
    const piece: Piece = { name: cursor.name, from: cursor.from, to: cursor.to, children, isBroken: false };
    const sentence = HOLDERS.has(piece.name) ? undefined : (outer ?? piece);
    if (depth > STORY_LIMITS.nesting) {
      blame(sentence, () => tooDeep(piece.from));
      return piece;
    }
    if (piece.name === 'Fill' && '#/'.includes(text[piece.from])) {
      blame(undefined, () => ({
        from: piece.from,
        to: piece.to,
        message: 'This is no way to write a note.',
        remedy: "Notes go in single quotes: 'like this'.",
      }));
    } else if ((piece.name === 'String' || piece.name === 'Fill') && !isClosed(text, piece.from)) {
      if (outer) outer.isBroken = false;
      blame(outer, () => unclosedFault(piece));
    }
    if (!cursor.firstChild()) return piece;
    do {
      const { from, to, name, type } = cursor;
      if (type.isError) blame(sentence, () => faultAt({ from, to }, piece, sentence, text));
      else if (!PUNCTUATION.has(name)) {
        const child = read(sentence, depth + 1);
        if (name !== 'Fill') children.push(child);
      }
    } while (cursor.nextSibling());
    cursor.parent();
    return piece;
  };

  return { root: read(undefined, 0), faults };
}
