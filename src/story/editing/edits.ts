// Changes to the text of a file's own script that leave its comments and layout as they are.
import { parseStory } from '../syntax/parse.ts';
import { keyOf, type Script } from '../syntax/tree.ts';
import { lookUp } from '../types/row.ts';
import { TypeTable } from '../types/table.ts';
import { declaringIn, sayingIn, type TextEdit, timeOf } from './layout.ts';

export type { TextEdit };

const scriptOf = (text: string): Script => parseStory(text).tree.scripts[0];

/** Declares a variable after the others. */
export function declaring(text: string, { name, type }: { name: string; type: string }): TextEdit {
  return declaringIn(text, scriptOf(text), `${type} ${name};`);
}

/** Adds a sentence as the last of its time, under a new AT if there is none for that time. */
export function saying(text: string, { time, sentence }: { time: number; sentence: string }): TextEdit {
  return sayingIn(text, scriptOf(text), time, sentence);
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
