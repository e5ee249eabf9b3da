// Where new words go in a script's text, and what goes with old ones, so that it still reads as its author laid it out.
import type { Argument, Moment, Script, Span, Statement } from '../syntax/tree.ts';

/** Replaces the text between two offsets. */
export interface TextEdit extends Span {
  readonly insert: string;
}

const INDENT = '  ';
/** What may follow a sentence on its line and still belong to it. */
const TAIL = /[ \t;]*(?:['‘][^\r\n;]*['’][ \t]*)?(?=\r|\n|$)/y;

/** The time of a moment, or NaN if the script works it out. */
export const timeOf = ({ time }: Moment): number => (time.kind === 'literal' ? Number(time.value) : Number.NaN);

/** An AT within a LOOP or an IF moves the time for whatever follows it. */
export const keepsTime = ({ kind }: Statement): boolean => kind !== 'loop' && kind !== 'if';

/** The text of a span. */
export const textOf = (text: string, { from, to }: Span): string => text.slice(from, to);

/** The text after some edits that do not overlap. */
export function edited(text: string, ...edits: readonly TextEdit[]): string {
  return edits
    .toSorted((a, b) => b.from - a.from)
    .reduce((result, { from, to, insert }) => result.slice(0, from) + insert + result.slice(to), text);
}

/** The line end that a text uses. */
export const lineEndOf = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

function after(text: string, end: number, lines: readonly string[]): TextEdit {
  TAIL.lastIndex = end;
  const from = end + (TAIL.exec(text)?.[0].length ?? 0);
  const lineEnd = lineEndOf(text);
  const insert = lines.join(lineEnd);
  return { from, to: from, insert: from === 0 ? insert + lineEnd : lineEnd + insert };
}

const startOfLine = (text: string, place: number): number => (place > 0 ? text.lastIndexOf('\n', place - 1) + 1 : 0);

/** The blanks that put a new line in the column of the first sentence or declaration on the line of a place. */
function indentAt(text: string, place: number | undefined): string {
  const before = place === undefined ? '' : text.slice(startOfLine(text, place), place);
  return /^([ \t]*(AT [\d.]+:|VAR))?[ \t]+/i.exec(before)?.[0].replace(/\S/g, ' ') ?? INDENT;
}

/** Just after the last declaration, or else the heading, or else at the very start. */
function endOfHead(text: string, { declarations, name, labels, moments }: Script): number {
  const first = moments[0]?.from ?? Infinity;
  const words = declarations.flatMap((each) => [each.name, each.type, each.initial]);
  const ends = [name, labels.at(-1)?.value, ...words].flatMap((span) => (span && span.to < first ? span.to : []));
  const last = ends.reduce((a, b) => Math.max(a, b), -1);
  return last < 0 ? 0 : text.indexOf(';', last) + 1;
}

/** Adds a declaration, such as `BOX crate;`, after a script's others. */
export function declaringIn(text: string, script: Script, declaration: string): TextEdit {
  const end = endOfHead(text, script);
  const last = script.declarations.findLast((each) => each.name.to <= end);
  return after(text, end, [(last ? indentAt(text, last.type?.from) : 'VAR ') + declaration]);
}

/** Adds a sentence to a script as the last of its time. */
export function sayingIn(text: string, script: Script, time: number, sentence: string): TextEdit {
  const same = script.moments.findLast((moment) => timeOf(moment) === time);
  if (same?.body.every(keepsTime)) return after(text, same.to, [indentAt(text, same.body.at(-1)?.from) + sentence]);
  const before = script.moments.findLast((moment) => !(timeOf(moment) > time));
  const model = before ?? script.moments[0];
  const isOneLine = model?.body[0] && !text.slice(model.from, model.body[0].from).includes('\n');
  const lines = isOneLine ? [`AT ${time}: ${sentence}`] : [`AT ${time}:`, INDENT + sentence];
  return after(text, before?.to ?? endOfHead(text, script), lines);
}

/** Puts a sentence on a line of its own, just before another. */
export function sayingBefore(text: string, { from }: Span, sentence: string): TextEdit {
  return { from, to: from, insert: sentence + lineEndOf(text) + indentAt(text, from) };
}

/** Takes a span out, with its line if that is left blank. */
export function removing(text: string, { from, to }: Span): TextEdit {
  const start = startOfLine(text, from);
  const [rest, blanks, lineEnd] = /^([ \t]*)(\r?\n|$)?/.exec(text.slice(to, to + 200)) as RegExpExecArray;
  const before = text.slice(start, from);
  if (lineEnd === undefined) return { from, to: to + blanks.length, insert: '' };
  if (before.trim() === '') return { from: start, to: to + rest.length, insert: '' };
  return { from: start + before.trimEnd().length, to: to + blanks.length, insert: '' };
}

/** Takes a sentence out, with its AT if it was the only one there and no note would go with it. */
export function removingSentence(text: string, moment: Moment, sentence: Statement): TextEdit {
  const heading = text.slice(moment.from, sentence.from);
  const isAlone = moment.body.length === 1 && /^AT\s*[\d.]+\s*:\s*$/i.test(heading);
  return removing(text, isAlone ? { from: moment.from, to: sentence.to } : sentence);
}

/** Takes a label and its value out of a sentence. */
export function removingLabel(text: string, { name, value }: Argument): TextEdit {
  return { from: text.slice(0, name.from).trimEnd().length, to: value.to, insert: '' };
}
