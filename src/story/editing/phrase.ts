// A command is a piece of STORYBOARD. What is typed may leave out its time, its subject, VAR and the last semicolon.
import { VALUE_TYPES } from '../check/shapes.ts';
import { parseStory } from '../syntax/parse.ts';
import { keyOf, type Script } from '../syntax/tree.ts';
import { lookUp, type ObjectType } from '../types/row.ts';
import type { TypeTable } from '../types/table.ts';

/** What fills in the words that a command leaves out. */
export interface Defaults {
  readonly script: Script;
  readonly table: TypeTable;
  readonly time: number;
  /** Those that a verb with no subject may be meant for, the likeliest first. */
  readonly subjects?: readonly string[];
}

const SENTENCE = /(?:"[^"\n]*"|“[^”\n]*”|'[^'\n;]*'|[^;])+/g;
const FIRST_WORDS = /^(?:'[^']*'\s*)*([\p{L}_][\p{L}\d_]*)?\s*(:(?!=)|,)?/u;

/** The type of the object that a script declares under a name. */
export function typeOfName({ declarations }: Script, name: string, table: TypeTable): ObjectType | undefined {
  const type = declarations.find((each) => keyOf(each.name) === keyOf(name))?.type;
  return type && table.get(type.text);
}

/** The whole command that some typed words stand for. */
export function wholeCommand(typed: string, { script, table, time, subjects = [] }: Defaults): string {
  const declared = new Set(script.declarations.map(({ name }) => keyOf(name)));
  const sentences: string[] = [];
  let section: 'VAR' | 'AT' | undefined;
  for (const piece of typed.match(SENTENCE) ?? []) {
    const sentence = `${piece.trim()};`;
    if (sentence === ';') continue;
    const [, word = '', mark] = FIRST_WORDS.exec(sentence) ?? [];
    const keyword = word.toUpperCase();
    const isType = !declared.has(keyOf(word)) && (VALUE_TYPES.has(keyword) || table.get(word) !== undefined);
    if (['SCRIPT', 'USE', 'VAR', 'AT'].includes(keyword)) {
      section = keyword === 'VAR' || keyword === 'AT' ? keyword : undefined;
      sentences.push(sentence);
    } else if (isType || mark) {
      sentences.push(section === 'VAR' ? sentence : `VAR ${sentence}`);
      section = 'VAR';
    } else {
      const isFor = (name: string): boolean => Boolean(lookUp(typeOfName(script, name, table)?.verbs ?? {}, word));
      const subject = declared.has(keyOf(word)) ? undefined : subjects.find(isFor);
      sentences.push(`${section === 'AT' ? '' : `AT ${time}: `}${subject ? `${subject} ` : ''}${sentence}`);
      section = 'AT';
    }
    if (section !== 'VAR') continue;
    const [{ declarations }] = parseStory(`VAR ${sentence.replace(/^VAR\b/i, '')}`).tree.scripts;
    for (const { name } of declarations) declared.add(keyOf(name));
  }
  return sentences.join(' ');
}
