// From what the user does by hand to the sentence that says it.
import { signal } from '@preact/signals';
import { textOf } from '../../story/editing/layout.ts';
import { typeOfName } from '../../story/editing/phrase.ts';
import { isPace, lastsOf, type Timed } from '../../story/editing/sentence-edits.ts';
import { freshName, plainValue, spell } from '../../story/editing/words.ts';
import { type Expression, keyOf } from '../../story/syntax/tree.ts';
import { isFixed, lookUp, type ObjectType } from '../../story/types/row.ts';
import type { Entry } from '../shared/survey.ts';
import { now } from './commands.ts';
import { survey } from './film.ts';
import { script, scriptText, sentences, table } from './script.ts';
import { lineageOf } from './selection.ts';

/** Times this close are one, since sentences state them to the millisecond. */
const SLACK = 2e-3;

/** Whether a change is a new move that arrives at the playhead, and not a correction of what the script says. */
export const isAnimating = signal(false);

const declaredNames = (): string[] => script.value.declarations.map(({ name }) => name.text);

/** A name that nothing in the script or on stage has. */
export function newName(wish: string): string {
  const onStage = survey.value.entries.filter(({ depth }) => depth === 0).map(({ key }) => key);
  return freshName(wish, [...declaredNames(), ...onStage]);
}

/** How sentences speak of an entry. */
export interface Subject {
  readonly name: string;
  readonly type: ObjectType;
  /** What must be said first, if the script has no name for it yet. */
  readonly prelude: string;
}

export function subjectOf(entry: Entry): Subject {
  const declared = entry.variable && typeOfName(script.value, entry.variable, table.value);
  if (declared) return { name: entry.variable as string, type: declared, prelude: '' };
  const name = freshName(entry.name.replace(/ (?=\d+$)/, ''), declaredNames());
  const model = lineageOf(entry).find(({ kind, variable }) => variable && kind === 'MODEL');
  const type = table.value.get(model ? 'PART' : 'GUEST') as ObjectType;
  const path = spell(model ? entry.key.slice(model.key.length + 1) : entry.key);
  const time = model ? entranceOf(model.variable as string) : 0;
  const found = `${name} set ${model ? `model ${model.variable} ` : ''}name ${path};`;
  return { name, type, prelude: `VAR ${type.name} ${name}; AT ${time}: ${found} ` };
}

/** The messages to an object whose times are written out, in order of time. */
export function sentencesOf(name: string): Timed[] {
  const own = sentences.value.filter(
    ({ sentence }) => sentence.kind === 'message' && keyOf(sentence.subject) === keyOf(name),
  );
  return own.sort((a, b) => a.time - b.time);
}

/** When the script first speaks to an object. */
export const entranceOf = (name: string): number => sentencesOf(name)[0]?.time ?? 0;

function endOf({ time, sentence }: Timed): number {
  const lasts = lastsOf(sentence);
  return time + Number((lasts && plainValue(lasts.value)) ?? 0);
}

/** Where in time a sentence goes. */
export interface Slot {
  readonly time: number;
  /** Its LASTS and the like, each after a space. */
  readonly pace: string;
  /** The value that it corrects. */
  readonly written?: Expression;
}

/** The move that arrives at the playhead, from the end of the last of `earlier`. */
function arrival(earlier: readonly Timed[], entrance: number): Slot {
  const time = Number(Math.max(entrance, ...earlier.map(endOf).filter((end) => end < now.value - SLACK)).toFixed(3));
  const lasts = Number((now.value - time).toFixed(3));
  return { time, pace: lasts > 0 ? ` LASTS ${lasts}` : '' };
}

/** Where a verb other than `set` goes: at the playhead, or arriving there. */
export function slotOfVerb({ name }: Subject): Slot {
  const entrance = entranceOf(name);
  return isAnimating.value ? arrival(sentencesOf(name), entrance) : { time: Math.max(now.value, entrance), pace: '' };
}

/** A person who is moved while animating walks there. Nothing, if it is their starting place that is being changed. */
export function walkCommand({ name, prelude }: Subject, target: readonly number[]): string | undefined {
  const own = sentencesOf(name);
  const arriving = own.findLast(
    (each) =>
      each.sentence.kind === 'message' &&
      keyOf(each.sentence.verb) === 'walks' &&
      Math.abs(endOf(each) - now.value) < SLACK,
  );
  const { time, pace } = arrival(
    own.filter((each) => !arriving || endOf(each) <= arriving.time),
    arriving?.time ?? entranceOf(name),
  );
  if (pace === '' || !(arriving || isAnimating.value)) return undefined;
  return `${prelude}AT ${time}: ${name} walks target ${spell(target)}${pace}${arriving ? ` 'was at ${time}'` : ''};`;
}

/** Where a new value for a label goes. */
export function slotOf({ name, type }: Subject, label: string): Slot {
  const valueIn = ({ sentence }: Timed): Expression | undefined =>
    sentence.kind === 'message' && keyOf(sentence.verb) === 'set'
      ? sentence.labels.findLast((each) => lookUp(type.labels, each.name.text)?.name === label)?.value
      : undefined;
  const slot = (each: Timed): Slot => {
    const pace = each.sentence.labels.filter(isPace);
    const words = pace.map((it) => ` ${it.name.text} ${textOf(scriptText.value, it.value)}`);
    return { time: each.time, pace: words.join(''), written: valueIn(each) };
  };
  const [sets, entrance, own] = [sentencesOf(name).filter(valueIn), entranceOf(name), type.labels[label]];
  const at = Math.max(now.value, entrance);
  const isSteady = !own || isFixed(own);
  if (!isAnimating.value || isSteady || at === entrance) {
    const begun = sets.findLast((each) => (endOf(each) > each.time ? each.time < at : each.time <= at));
    const current = begun ?? (isSteady ? sets[0] : undefined);
    return current ? slot(current) : { time: entrance, pace: '' };
  }
  const arriving = sets.findLast((each) => Math.abs(endOf(each) - at) < SLACK);
  if (arriving) return slot(arriving);
  return ['boolean', 'text'].includes(own.type) ? { time: at, pace: '' } : arrival(sets, entrance);
}

/** The command that gives labels of an entry new values, which are in a script's words. */
export function settingCommand(subject: Subject, values: Readonly<Record<string, string>>): string {
  const groups = new Map<string, { slot: Slot; words: string }>();
  for (const [label, value] of Object.entries(values)) {
    const slot = slotOf(subject, label);
    const key = `${slot.time}${slot.pace}`;
    groups.set(key, { slot, words: `${groups.get(key)?.words ?? ''} ${label} ${value}` });
  }
  const said = [...groups.values()].map(
    ({ slot, words }) => `AT ${slot.time}: ${subject.name} set${words}${slot.pace};`,
  );
  return subject.prelude + said.join(' ');
}

/** The command that takes a label out of the sentence that gives it, or the sentence if that is all it does. */
export function unsettingCommand(subject: Subject, label: string): string {
  const { written } = slotOf(subject, label);
  const found = sentencesOf(subject.name).find(({ sentence }) =>
    sentence.labels.some(({ value }) => value === written),
  );
  if (!found) return '';
  const { time, sentence } = found;
  const wordsOf = (labels: typeof sentence.labels): string =>
    labels.map(({ name, value }) => ` ${name.text} ${textOf(scriptText.value, value)}`).join('');
  const rest = sentence.labels.filter(({ value }) => value !== written);
  const head = `AT ${time}: ${subject.name} set`;
  if (!rest.every(isPace)) return `${head}${wordsOf(rest)} 'was at ${time}';`;
  // An object comes on with the first sentence that names it.
  const isOnly = sentencesOf(subject.name).length === 1 && subject.type.verbs.appears;
  return `${head}${wordsOf(sentence.labels)} 'no longer';${isOnly ? ` ${subject.name} appears;` : ''}`;
}
