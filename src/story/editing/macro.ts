// A stretch of commands as a subscript.
import { KinoraError } from '../../math/error.ts';
import { checkScript } from '../check/script.ts';
import { parseStory } from '../syntax/parse.ts';
import { type Fault, keyOf, type Script, type Span } from '../syntax/tree.ts';
import type { TypeTable } from '../types/table.ts';
import { withCommand } from './command.ts';
import { edited, type TextEdit, textOf, timeOf } from './layout.ts';
import { timedSentences } from './sentence-edits.ts';
import { expressionsOf, freshName, namesIn, type Plain, plainValue, sentencesIn, spell } from './words.ts';

/** A value in a macro that its caller may be asked for. */
export interface Candidate extends Span {
  readonly name: string;
  readonly type: string;
  readonly value: string;
}

/** A macro that has yet to be named. */
export interface MacroDraft {
  /** A script that starts at time 0. */
  readonly text: string;
  /** The objects that it is always given. */
  readonly objects: readonly string[];
  readonly candidates: readonly Candidate[];
}

const scriptOf = (text: string): Script => parseStory(text).tree.scripts[0];

function typeOfPlain(value: Plain | undefined): string | undefined {
  if (typeof value === 'object') return value.length === 3 && value.every(Number.isFinite) ? 'VECTOR' : undefined;
  return value === undefined
    ? undefined
    : { number: 'REAL', string: 'STRING', boolean: 'BOOLEAN' }[typeof value as 'number'];
}

/** A sentence that is moved, though it was made before the stretch, is said afresh; one that is removed is left out. */
function replayed(commands: readonly string[], table: TypeTable): string {
  return commands.reduce((text, command) => {
    if (/^\s*SCRIPT\b/i.test(command)) return text;
    try {
      return withCommand(text, command, table);
    } catch {
      const afresh = command.replace(/\s*'was at [^']*'/gi, '');
      return afresh === command ? text : withCommand(text, afresh, table);
    }
  }, '');
}

/** Declares what the commands use of the film's. An object becomes an OBJECT if any will do. */
function withOutsiders(body: string, film: string, table: TypeTable): { text: string; objects: string[] } {
  const own = scriptOf(body);
  const used = own.moments
    .flatMap((moment) => namesIn([...sentencesIn(moment.body)].flatMap(expressionsOf)))
    .map(keyOf);
  const outsiders = scriptOf(film).declarations.filter(
    ({ name }) => used.includes(keyOf(name)) && !own.declarations.some((each) => keyOf(each.name) === keyOf(name)),
  );
  const declared = (general: readonly string[]): string =>
    outsiders.reduce((text, { name, type, initial }) => {
      const value = initial && plainValue(initial) !== undefined ? ` := ${textOf(film, initial)}` : '';
      return withCommand(text, `VAR ${general.includes(name.text) ? 'OBJECT' : type?.text} ${name.text}${value};`);
    }, body);
  const isSound = (text: string): boolean => {
    const faults: Fault[] = [];
    checkScript(scriptOf(text), table, faults);
    return faults.length === 0;
  };
  const things = outsiders.filter(({ type }) => type && table.get(type.text)?.make).map(({ name }) => name.text);
  return { text: declared(things.filter((name) => isSound(declared([name])))), objects: things };
}

function candidatesOf(text: string): Candidate[] {
  const script = scriptOf(text);
  const taken = script.declarations.map(({ name }) => name.text);
  return timedSentences(script).flatMap(({ sentence }) =>
    sentence.labels.flatMap(({ name: label, value }) => {
      const type = typeOfPlain(plainValue(value));
      if (!type) return [];
      const name = freshName(keyOf(label) === 'lasts' ? 'seconds' : keyOf(label), taken);
      taken.push(name);
      return { from: value.from, to: value.to, name, type, value: textOf(text, value) };
    }),
  );
}

/** What some commands, which were given to the script `film`, come to. */
export function draftMacro(commands: readonly string[], film: string, table: TypeTable): MacroDraft {
  const body = replayed(commands, table);
  const { moments } = scriptOf(body);
  if (moments.length === 0) {
    throw new KinoraError('These steps hold no sentence to replay.', { remedy: 'Choose some that act on an object.' });
  }
  const start = Math.min(...moments.map(timeOf));
  const shifts = moments.map((moment): TextEdit => ({ ...moment.time, insert: spell(timeOf(moment) - start, 9) }));
  const { text, objects } = withOutsiders(edited(body, ...shifts), film, table);
  return { text, objects, candidates: candidatesOf(text) };
}

/** The command that adds a macro to a file, with some of its candidates as parameters. */
export function macroCommand(name: string, { text }: MacroDraft, parameters: readonly Candidate[]): string {
  const body = parameters.reduce(
    (script, each) => withCommand(script, `VAR ${each.type} ${each.name} := ${each.value};`),
    edited(text, ...parameters.map(({ from, to, name: insert }) => ({ from, to, insert }))),
  );
  return `SCRIPT ${name};\n${body.trim()}`;
}
