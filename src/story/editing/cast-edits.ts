// Edits to what a script declares.
import { KinoraError } from '../../math/error.ts';
import { unknownWord } from '../check/words.ts';
import { type Declaration, type Expression, keyOf, type Script, type Statement } from '../syntax/tree.ts';
import { removing, removingLabel, removingSentence, type TextEdit } from './layout.ts';
import { expressionsOf, namesIn, sentencesIn } from './words.ts';

/** The declaration of a name, which must be there. */
export function declarationOf({ declarations }: Script, name: string): Declaration {
  const found = declarations.find((each) => keyOf(each.name) === keyOf(name));
  if (found) return found;
  const known = declarations.map((each) => each.name.text);
  const [message, remedy] = unknownWord(`The script has no '${name}'`, name, known);
  throw new KinoraError(message, { remedy });
}

const mentions = (expressions: readonly Expression[], name: string): Expression[] =>
  namesIn(expressions).filter((word) => keyOf(word) === keyOf(name));

/** Gives a variable another name, wherever the script uses it. */
export function renaming(script: Script, old: string, name: string): TextEdit[] {
  const expressions = [
    ...script.labels.map(({ value }) => value),
    ...script.declarations.flatMap(({ initial }) => initial ?? []),
    ...script.moments.flatMap(({ time, body }) => [time, ...[...sentencesIn(body)].flatMap(expressionsOf)]),
  ];
  const places = [declarationOf(script, old).name, ...mentions([...new Set(expressions)], old)];
  return places.map(({ from, to }) => ({ from, to, insert: name }));
}

/** Gives a variable a first value. */
export function initialising({ name, type, initial }: Declaration, value: string): TextEdit {
  if (initial) return { from: initial.from, to: initial.to, insert: value };
  const end = Math.max(name.to, type?.to ?? 0);
  return { from: end, to: end, insert: ` := ${value}` };
}

function undeclaring(text: string, script: Script, declaration: Declaration): TextEdit {
  const { name, type = name, initial } = declaration;
  const group = script.declarations.filter((each) => each.type?.from === type.from);
  const endOf = (each: Declaration): number => (type.from < name.from && each.initial ? each.initial : each.name).to;
  const index = group.indexOf(declaration);
  if (index > 0) return { from: endOf(group[index - 1]), to: endOf(declaration), insert: '' };
  if (group.length > 1) return { from: name.from, to: group[1].name.from, insert: '' };
  const from = Math.min(type.from, name.from);
  const to = text.indexOf(';', Math.max(type.to, name.to, initial?.to ?? 0)) + 1;
  const heading = /\bVAR\s+$/i.exec(text.slice(0, from));
  const next = script.declarations[script.declarations.indexOf(declaration) + 1];
  if (!heading) return removing(text, { from, to });
  const nextFrom = next ? Math.min(next.name.from, next.type?.from ?? Infinity) : to;
  if (next && text.slice(to, nextFrom).trim() === '') return { from, to: nextFrom, insert: '' };
  return removing(text, { from: next ? from : heading.index, to });
}

/** One step in removing a variable: the last sentence or label that names it, and at last its declaration. */
export function forgetting(text: string, script: Script, name: string): { edit: TextEdit; isDone: boolean } {
  const declaration = declarationOf(script, name);
  const isAbout = (sentence: Statement): boolean =>
    sentence.kind !== 'if' && sentence.kind !== 'exit' && mentions(expressionsOf(sentence), name).length > 0;
  for (const moment of script.moments.toReversed()) {
    const sentence = [...sentencesIn(moment.body)].findLast(isAbout);
    if (!sentence) continue;
    const isOthers =
      sentence.kind === 'message' && keyOf(sentence.verb) === 'set' && keyOf(sentence.subject) !== keyOf(name);
    const label =
      isOthers && sentence.labels.length > 1 && sentence.labels.find(({ value }) => mentions([value], name)[0]);
    return { edit: label ? removingLabel(text, label) : removingSentence(text, moment, sentence), isDone: false };
  }
  return { edit: undeclaring(text, script, declaration), isDone: true };
}
