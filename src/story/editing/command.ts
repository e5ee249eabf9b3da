// Works a command into a file's text. Three fill phrases, which a script itself ignores, say that a command changes
// what is there: 'was at 2' moves or replaces a sentence, 'was ball' renames a variable, and 'no longer' removes either.
import { KinoraError } from '../../math/error.ts';
import { checkScript } from '../check/script.ts';
import { parseStory } from '../syntax/parse.ts';
import { type Declaration, type Fault, keyOf, type Script, type Statement } from '../syntax/tree.ts';
import { TypeTable } from '../types/table.ts';
import { declarationOf, forgetting, initialising, renaming } from './cast-edits.ts';
import { declaringIn, edited, lineEndOf, removingSentence, sayingIn, type TextEdit, textOf, timeOf } from './layout.ts';
import { typeOfName } from './phrase.ts';
import { lasting, lastsOf, likeliest, merging, sayTheSame } from './sentence-edits.ts';
import { spell } from './words.ts';

const NO_LONGER = /'no longer'\s*[;,]/i;
const WAS_AT = /\s*'was at ([\d.e+-]+)'(?=\s*;)/i;
const WAS = /^[^;,']*'was ([\p{L}_][\p{L}\d_]*)'/iu;

/** One script of a text that is being changed. */
class Revision {
  text: string;
  readonly #index: number;
  readonly #command: string;
  readonly #table: TypeTable;
  #script: Script | undefined;

  constructor(text: string, index: number, command: string, table: TypeTable) {
    this.text = text;
    this.#index = index;
    this.#command = command;
    this.#table = table;
  }

  get script(): Script {
    this.#script ??= parseStory(this.text).tree.scripts[this.#index];
    return this.#script;
  }

  #edit(...edits: readonly TextEdit[]): void {
    this.text = edited(this.text, ...edits);
    this.#script = undefined;
  }

  head({ name, labels }: Script): void {
    if (name && !this.script.name)
      this.#edit({ from: 0, to: 0, insert: `SCRIPT ${name.text};${lineEndOf(this.text)}` });
    for (const label of labels) {
      const { name: title, labels: own } = this.script;
      const written = own.find((each) => keyOf(each.name) === keyOf(label.name))?.value;
      const [value, end] = [textOf(this.#command, label.value), (own.at(-1)?.value ?? title)?.to ?? 0];
      this.#edit(
        written ? { ...written, insert: value } : { from: end, to: end, insert: ` ${label.name.text} ${value}` },
      );
    }
  }

  declare({ name, type, initial }: Declaration): void {
    const rest = this.#command.slice((initial ?? name).to);
    const [, old] = WAS.exec(rest) ?? [];
    const value = initial && textOf(this.#command, initial);
    if (rest.trimStart().search(NO_LONGER) === 0) this.#forget(name.text);
    else if (old) this.#edit(...renaming(this.script, old, name.text));
    else if (value && this.script.declarations.some((each) => keyOf(each.name) === keyOf(name))) {
      this.#edit(initialising(declarationOf(this.script, name.text), value));
    } else this.#edit(declaringIn(this.text, this.script, `${type?.text} ${name.text}${value ? ` := ${value}` : ''};`));
  }

  #forget(name: string): void {
    for (let isDone = false; !isDone; ) {
      const step = forgetting(this.text, this.script, name);
      this.#edit(step.edit);
      ({ isDone } = step);
    }
  }

  say(time: number, sentence: Statement): void {
    const words = textOf(this.#command, sentence);
    const [, was] = WAS_AT.exec(words) ?? [];
    if (was !== undefined) this.#replace(Number(was), time, sentence);
    else if (NO_LONGER.test(words) && (sentence.kind === 'message' || sentence.kind === 'run')) {
      const old = likeliest(this.script, time, sentence);
      this.#edit(removingSentence(this.text, old.moment, old.sentence));
    } else if (sentence.kind === 'message' && keyOf(sentence.verb) === 'set') {
      const labels = typeOfName(this.script, sentence.subject.text, this.#table)?.labels ?? {};
      this.#edit(...merging(this.text, this.script, time, { source: this.#command, sentence, labels }));
    } else this.#edit(sayingIn(this.text, this.script, time, words.endsWith(';') ? words : `${words};`));
  }

  #replace(was: number, time: number, sentence: Statement): void {
    const { moment, sentence: old } = likeliest(this.script, was, sentence);
    const given = sentence as typeof old;
    const lasts = lastsOf(given);
    // The script's own words keep their notes and their lines.
    const words = sayTheSame(old, given)
      ? lasting(this.text, old, lasts && textOf(this.#command, lasts.value))
      : textOf(this.#command, given).replace(WAS_AT, '');
    const inPlace = { from: old.from, to: old.to, insert: words };
    const isAlone = moment.body.length === 1 && !this.script.moments.some((other) => timeOf(other) === time);
    if (time === was) this.#edit(inPlace);
    else if (isAlone) this.#edit(inPlace, { ...moment.time, insert: spell(time, 15) });
    else {
      this.#edit(removingSentence(this.text, moment, old));
      this.#edit(sayingIn(this.text, this.script, time, words));
    }
  }
}

function faultsOf(text: string, table: TypeTable): Fault[] {
  const { tree, faults } = parseStory(text);
  for (const script of tree.scripts) checkScript(script, table, faults);
  return faults;
}

function refuse({ message, remedy }: Fault): never {
  throw new KinoraError(message, { remedy });
}

/** The text after a whole command, unchecked. One that starts `SCRIPT name` may be for a subscript, or be a new one. */
export function withCommand(text: string, command: string, table: TypeTable = new TypeTable()): string {
  const { tree, faults } = parseStory(command);
  if (faults.length > 0) refuse(faults[0]);
  const [given, ...more] = tree.scripts;
  if (more.length > 0 || tree.uses.length > 0) {
    throw new KinoraError('A command speaks of one script, and has no USE.', { remedy: 'Write that in the script.' });
  }
  const { name, moments, declarations } = given;
  const isNamed = (script: Script): boolean => Boolean(name && script.name && keyOf(script.name) === keyOf(name));
  const index = name ? parseStory(text).tree.scripts.findIndex(isNamed) : 0;
  if (index < 0 && moments.length + declarations.length > 0) {
    // Alone in a file, it would be the film and not a subscript.
    const head = text.trim() === '' ? 'SCRIPT film;' : text.trimEnd();
    return head + `\n\n${command.trim()}\n`.replaceAll('\n', lineEndOf(text));
  }
  const revision = new Revision(text, Math.max(0, index), command, table);
  revision.head(given);
  for (const declaration of declarations) revision.declare(declaration);
  for (const moment of moments) {
    if (Number.isNaN(timeOf(moment))) refuse({ ...moment, message: "A command's time is a number, such as AT 1.5:" });
    for (const sentence of moment.body) revision.say(timeOf(moment), sentence);
  }
  return revision.text;
}

/** The text after a whole command. It throws if that would add a mistake to the script. */
export function commanded(text: string, command: string, table: TypeTable = new TypeTable()): string {
  const result = withCommand(text, command, table);
  const after = faultsOf(result, table);
  const before = after.length > 0 ? faultsOf(text, table) : [];
  if (after.length <= before.length) return result;
  return refuse(after.find(({ message }) => !before.some((old) => old.message === message)) ?? after[0]);
}
