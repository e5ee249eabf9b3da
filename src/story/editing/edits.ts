// Changes to the text of a file's own script that leave its comments and layout as they are.
import { parseStory } from '../syntax/parse.ts';
import { keyOf, type Moment, type Script, type Span } from '../syntax/tree.ts';
import { lookUp } from '../types/row.ts';
import { TypeTable } from '../types/table.ts';

/** Replaces the text between two offsets. */
export interface TextEdit extends Span {
  readonly insert: string;
}

const INDENT = '  ';
/** What may follow a sentence on its line and still belong to it. */
const TAIL = /[ \t;]*(?:['‘][^\r\n;]*['’][ \t]*)?(?=\r|\n|$)/y;

const scriptOf = (text: string): Script => parseStory(text).tree.scripts[0];
const timeOf = ({ time }: Moment): number => (time.kind === 'literal' ? Number(time.value) : Number.NaN);

function after(text: string, end: number, lines: readonly string[]): TextEdit {
  TAIL.lastIndex = end;
  const from = end + (TAIL.exec(text)?.[0].length ?? 0);
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  const insert = lines.join(lineEnd);
  return { from, to: from, insert: from === 0 ? insert + lineEnd : lineEnd + insert };
}

/** The blanks that start the line of a place, if nothing else is before it there. */
function indentAt(text: string, place: number | undefined): string {
  const before = text.slice(text.lastIndexOf('\n', place) + 1, place);
  return place !== undefined && /^[ \t]+$/.test(before) ? before : INDENT;
}

/** Just after the last declaration, or else the heading, or else at the very start. */
function endOfHead(text: string, { declarations, name, labels, moments }: Script): number {
  const first = moments[0]?.from ?? Infinity;
  const words = declarations.flatMap((each) => [each.name, each.type, each.initial]);
  const ends = [name, labels.at(-1)?.value, ...words].flatMap((span) => (span && span.to < first ? span.to : []));
  return ends.length > 0
    ? text.indexOf(
        ';',
        ends.reduce((a, b) => Math.max(a, b)),
      ) + 1
    : 0;
}

/** Declares a variable after the others. */
export function declaring(text: string, { name, type }: { name: string; type: string }): TextEdit {
  const script = scriptOf(text);
  const end = endOfHead(text, script);
  const last = script.declarations.findLast((each) => each.name.to <= end);
  return after(text, end, [`${last ? indentAt(text, last.type?.from) : 'VAR '}${type} ${name};`]);
}

/** Adds a sentence as the last of its time, under a new AT if there is none for that time. */
export function saying(text: string, { time, sentence }: { time: number; sentence: string }): TextEdit {
  const script = scriptOf(text);
  const same = script.moments.findLast((moment) => timeOf(moment) === time);
  // An AT within a LOOP or an IF moves the time for whatever follows it.
  if (same?.body.every(({ kind }) => kind !== 'loop' && kind !== 'if')) {
    return after(text, same.to, [indentAt(text, same.body.at(-1)?.from) + sentence]);
  }
  const before = script.moments.findLast((moment) => !(timeOf(moment) > time));
  return after(text, before?.to ?? endOfHead(text, script), [`AT ${time}:`, INDENT + sentence]);
}

/** Gives a label a value at a time: in the `set` that already does so, or else in a new one. */
export function setting(
  text: string,
  { time, object, label, value }: { time: number; object: string; label: string; value: string },
): TextEdit {
  const { moments, declarations } = scriptOf(text);
  const type = declarations.find(({ name }) => keyOf(name) === keyOf(object))?.type;
  const labels = (type && new TypeTable().get(type.text)?.labels) ?? {};
  const nameOf = (word: string): string => lookUp(labels, word)?.name ?? keyOf(word);
  const written = moments
    .flatMap((moment) => (timeOf(moment) === time ? moment.body : []))
    .flatMap((it) =>
      it.kind === 'message' && keyOf(it.subject) === keyOf(object) && keyOf(it.verb) === 'set' ? it.labels : [],
    )
    .findLast(({ name }) => nameOf(name.text) === nameOf(label));
  if (written) return { from: written.value.from, to: written.value.to, insert: value };
  return saying(text, { time, sentence: `${object} set ${label} ${value};` });
}
