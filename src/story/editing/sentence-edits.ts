// Edits to what a script says.
import { KinoraError } from '../../math/error.ts';
import { printExpression } from '../syntax/print.ts';
import { type Argument, keyOf, type Moment, type Script, type Statement, type StatementOf } from '../syntax/tree.ts';
import { type Labels, lookUp } from '../types/row.ts';
import { edited, keepsTime, removingLabel, sayingBefore, sayingIn, type TextEdit, textOf, timeOf } from './layout.ts';

/** A sentence whose time is written out, so that it can be moved or changed alone. */
export interface Timed {
  readonly moment: Moment;
  readonly time: number;
  readonly sentence: StatementOf<'message' | 'run'>;
}

const hasOwnTime = (sentence: Statement): boolean =>
  keepsTime(sentence) || !JSON.stringify(sentence).includes('"kind":"at"');

/** The messages and runs of a script that no loop, condition or worked-out time governs. */
export function timedSentences({ moments }: Script): Timed[] {
  return moments.flatMap((moment) => {
    const [time, { body }] = [timeOf(moment), moment];
    const end = Number.isNaN(time) ? 0 : body.findIndex((sentence) => !hasOwnTime(sentence));
    return body
      .slice(0, end < 0 ? undefined : end)
      .flatMap((sentence) =>
        sentence.kind === 'message' || sentence.kind === 'run' ? { moment, time, sentence } : [],
      );
  });
}

/** A sentence's own LASTS. */
export const lastsOf = ({ labels }: Timed['sentence']): Argument | undefined =>
  labels.find(({ name }) => keyOf(name) === 'lasts');

/** Who and what, which stay the same when a sentence is changed. */
function headOf(sentence: Statement): string {
  if (sentence.kind === 'run') return `RUN ${keyOf(printExpression(sentence.script))}`;
  return sentence.kind === 'message' ? `${keyOf(sentence.subject)} ${keyOf(sentence.verb)}` : '';
}

const pairsOf = (sentence: Timed['sentence']): string[] =>
  [...sentence.labels, ...(sentence.kind === 'run' ? sentence.bindings : [])].map(
    ({ name, value }) => `${keyOf(name)} ${printExpression(value)}`,
  );

const apartFromLasts = (sentence: Timed['sentence']): string =>
  pairsOf(sentence)
    .filter((pair) => !pair.startsWith('lasts '))
    .join(' ');

/** Whether two sentences differ in nothing but their LASTS. */
export const sayTheSame = (a: Timed['sentence'], b: Timed['sentence']): boolean =>
  apartFromLasts(a) === apartFromLasts(b);

/** The sentence of a time that is most like another. */
export function likeliest(script: Script, time: number, wanted: Statement): Timed {
  const all = timedSentences(script).filter((each) => each.time === time && headOf(each.sentence) === headOf(wanted));
  if (all.length === 0 || (wanted.kind !== 'message' && wanted.kind !== 'run')) {
    throw new KinoraError(`The script has no such sentence at ${time} s.`, {
      remedy: 'One that is in a LOOP or an IF, or whose time is worked out, is changed in the script itself.',
    });
  }
  const pairs = pairsOf(wanted);
  const likeness = ({ sentence }: Timed): number =>
    Number(sayTheSame(sentence, wanted)) * 1000 +
    Number(Boolean(lastsOf(sentence)) === Boolean(lastsOf(wanted))) / 2 +
    pairsOf(sentence).filter((pair) => pairs.includes(pair)).length;
  return all.reduce((best, each) => (likeness(each) > likeness(best) ? each : best));
}

/** The text of a sentence, with another LASTS or none. */
export function lasting(text: string, sentence: Timed['sentence'], lasts: string | undefined): string {
  const written = lastsOf(sentence);
  const last = sentence.labels.at(-1)?.value ?? (sentence.kind === 'run' ? sentence.script : sentence.verb);
  const edits: TextEdit[] = [];
  if (written) edits.push(lasts ? { ...written.value, insert: lasts } : removingLabel(text, written));
  else if (lasts) {
    // A movement would take a LASTS that follows it for its own.
    const isMovement = 'kind' in last && /\b(TRANS|ROT|SCALE)\b/.test(printExpression(last));
    const at = isMovement && sentence.kind === 'message' ? sentence.verb.to : last.to;
    edits.push({ from: at, to: at, insert: ` LASTS ${lasts}` });
  }
  const local = edits.map(({ from, to, insert }) => ({ from: from - sentence.from, to: to - sentence.from, insert }));
  return edited(textOf(text, sentence), ...local);
}

/** A `set` of a command, with the text that it is in. */
export interface Setting {
  readonly source: string;
  readonly sentence: StatementOf<'message'>;
  /** Those of its subject's type. */
  readonly labels: Labels;
}

/** Whether a label says how a `set` goes about it. Two that agree in those can be one sentence. */
export const isPace = ({ name }: Argument): boolean => ['lasts', 'ease', 'priority'].includes(keyOf(name));
const paceOf = ({ labels }: Timed['sentence']): string =>
  labels
    .filter(isPace)
    .map(({ name, value }) => keyOf(name) + printExpression(value))
    .sort()
    .join();

/** Works a `set` into those that the script has at its time, and adds it only if there are none. */
export function merging(text: string, script: Script, time: number, { source, sentence, labels }: Setting): TextEdit[] {
  const nameOf = ({ name }: Argument): string => lookUp(labels, name.text)?.name ?? keyOf(name);
  const same = timedSentences(script)
    .filter((each) => each.time === time && headOf(each.sentence) === headOf(sentence))
    .map((each) => each.sentence);
  const alike = same.filter((each) => paceOf(each) === paceOf(sentence));
  const last = alike.at(-1);
  if (!last) {
    const words = textOf(source, sentence);
    // What is at once goes before what takes time, which then starts from it.
    const moving = lastsOf(sentence) ? undefined : same.find(lastsOf);
    return [moving ? sayingBefore(text, moving, words) : sayingIn(text, script, time, words)];
  }
  const edits: TextEdit[] = [];
  let added = '';
  for (const given of sentence.labels.filter((label) => !isPace(label))) {
    const written = alike.flatMap((each) => each.labels).findLast((label) => nameOf(label) === nameOf(given));
    const insert = textOf(source, given.value);
    if (written) edits.push({ from: written.value.from, to: written.value.to, insert });
    else added += ` ${given.name.text} ${insert}`;
  }
  const end = (last.labels.findLast((label) => !isPace(label))?.value ?? (last as Setting['sentence']).verb).to;
  return [...edits, { from: end, to: end, insert: added }];
}
