// The menus, which are made from the table of types and from the script as it stands.

import { Clapperboard, type LucideIcon, Plus, Star, Upload } from 'lucide-preact';
import { capitalised } from '../../math/words.ts';
import { EXAMPLES, VALUE_TYPES } from '../../story/check/shapes.ts';
import { textOf } from '../../story/editing/layout.ts';
import { spell } from '../../story/editing/words.ts';
import { isStory, stemOf } from '../../story/files.ts';
import type { Script } from '../../story/syntax/tree.ts';
import { RUN_LABELS } from '../../story/types/labels.ts';
import type { Label, Labels, LabelType, ObjectType, Verb } from '../../story/types/row.ts';
import { objectsFor } from '../parts/field.tsx';
import { iconOf } from '../parts/icons.tsx';
import type { Entry } from '../shared/survey.ts';
import { now, say } from '../state/commands.ts';
import { documents } from '../state/documents.ts';
import { subjectOf } from '../state/phrasing.ts';
import { scriptPath, scripts, scriptText, table } from '../state/script.ts';
import { isPerson, person, select, selected } from '../state/selection.ts';
import { spellLabels } from '../view/flight.ts';
import { addCommand, addType, neededBy, needsMore, presetOf } from './adding.ts';
import type { FormSpec } from './form.tsx';
import { PRESETS, VERB_PRESETS } from './presets.ts';
import { chooseFiles } from './uploads.ts';

export interface MenuItem {
  /** Its place in a trail, which stays the same when another object becomes the current one. */
  readonly key: string;
  readonly name: string;
  readonly help?: string;
  readonly icon?: LucideIcon;
  readonly items?: () => MenuItem[];
  readonly form?: () => FormSpec;
  readonly run?: () => void;
}

const COMMON = ['SPHERE', 'BOX', 'FLOOR', 'GRAVITY', 'TEXT', 'FORMULA', 'ARROW', 'TRAIL', 'CAMERA', 'LAMP', 'PERSON'];

const capital = (word: string): string => capitalised(word.toLowerCase().replaceAll('_', ' '));
const only = (labels: Labels, keeps: (name: string, label: Label) => unknown): Labels =>
  Object.fromEntries(Object.entries(labels).filter(([name, label]) => keeps(name, label)));

/** A value for each label that is needed: the current object where that will do, and otherwise an example. */
function neededValues(labels: Labels, except?: string): Record<string, string> {
  const current = selected.value?.variable ?? person.value?.variable;
  const used = new Set([except]);
  const exampleOf = (label: Label): string | undefined => {
    if (label.type === 'file') return undefined;
    if (label.choices) return spell(label.choices[0]);
    if (label.type === 'place' && except === undefined && current) return current;
    if (!label.type.startsWith('object')) return label.degrees ? '90' : EXAMPLES[label.type].split(' or ')[0];
    const fit = objectsFor(label);
    const first = label.role === 'person' ? person.value?.variable : selected.value?.variable;
    const object = [...fit.filter((name) => name === first), ...fit].find((name) => !used.has(name));
    used.add(object);
    return object;
  };
  const needed = Object.entries(only(labels, (_, { required }) => required)).map(([name, label]) => [
    name,
    exampleOf(label),
  ]);
  return Object.fromEntries(needed.filter(([, words]) => words !== undefined));
}

function typeItem(type: ObjectType): MenuItem {
  const item = { key: type.name, name: capital(type.name), help: type.help, icon: iconOf(type.name) };
  if (!needsMore(type)) return { ...item, run: () => addType(type.name) };
  const form = (): FormSpec => {
    const { name, values } = presetOf(type);
    const labels = { ...only(type.labels, (label) => label in values), ...neededBy(type) };
    const command: FormSpec['command'] = (given) => addCommand(type, name, given);
    const suggested = only(labels, (label) => !PRESETS[type.name]?.leaves?.includes(label));
    return {
      labels,
      defaults: { ...neededValues(suggested), ...values },
      button: 'Add',
      command,
      done: () => select(name),
    };
  };
  return { ...item, form };
}

function addMenu(): MenuItem[] {
  const types = table.value.names.map((name) => table.value.get(name) as ObjectType);
  const fromFile = {
    key: 'file',
    name: 'From a file…',
    help: 'Copies a model from your computer.',
    icon: Upload,
    run: chooseFiles,
  };
  const common = (): MenuItem[] => [...COMMON.flatMap((name) => table.value.get(name) ?? []).map(typeItem), fromFile];
  const families = [...new Set(types.map(({ family }) => family))].map((family) => ({
    key: family,
    name: family,
    icon: iconOf(family),
    items: () => [
      ...(family === 'Models' ? [fromFile] : []),
      ...types.filter((type) => type.family === family).map(typeItem),
    ],
  }));
  return [{ key: 'common', name: 'Most used', icon: Star, items: common }, ...families];
}

/** A type's own verbs come first. The inspector does what `set` does, so that comes last. */
const rankOf = ({ does, starts }: Verb): number =>
  does === 'set' ? 4 : starts ? 3 : does === 'place' ? 1 : does ? 2 : 0;

function verbMenu(entry: Entry): MenuItem[] {
  const { name, type, prelude } = subjectOf(entry);
  const form = (word: string, { labels: all, does }: Verb): FormSpec => {
    const shown = only(all, (label, { axis, readOnly }) => label !== 'PRIORITY' && axis === undefined && !readOnly);
    const { values: suggested, leaves = [], hasOwnPace } = VERB_PRESETS[word] ?? {};
    // What an object needs in order to come on stage, it has already.
    const needs = (label: string): boolean => does !== 'set' && (all[label].required || leaves.includes(label));
    const labels: Labels = Object.fromEntries(
      Object.entries(shown).map(([label, each]) => [label, { ...each, required: needs(label) }]),
    );
    const isGradual = 'LASTS' in labels && does !== 'appear' && !hasOwnPace;
    return {
      labels,
      defaults: {
        ...neededValues(
          only(labels, (label) => !leaves.includes(label)),
          name,
        ),
        ...((isGradual || labels.LASTS?.required) && { LASTS: '1' }),
        ...suggested,
      },
      button: `Do it at ${now.value} s`,
      command: (values) => `${prelude}AT ${now.value}: ${`${name} ${word} ${spellLabels(values)}`.trim()};`,
    };
  };
  const verbs = Object.entries(type.verbs)
    .filter(([word]) => word !== 'reaches' || isPerson(entry))
    .sort(([, a], [, b]) => rankOf(a) - rankOf(b));
  return verbs.map(([word, verb]) => ({
    key: word,
    name: word,
    help: verb.help,
    form: () => form(word, verb),
  }));
}

function macroItem({ name: title, declarations }: Script): MenuItem {
  const name = title?.text ?? '';
  const form = (): FormSpec => {
    const labels: Record<string, Label> = {};
    const defaults: Record<string, string> = {};
    const free = [selected.value?.variable, person.value?.variable].filter((each) => each !== undefined);
    for (const { name: variable, type, initial } of declarations) {
      const shape = VALUE_TYPES.get(type?.text.toUpperCase() ?? '')?.shape as LabelType | undefined;
      const own = shape ? undefined : table.value.get(type?.text ?? '');
      if (shape ? !initial : !own?.make) continue;
      labels[variable.text] = {
        type: shape ?? 'object',
        help: '',
        role: own?.roles.includes('node') ? 'node' : undefined,
      };
      const fits = objectsFor(labels[variable.text]);
      const isOutsider = own?.name === 'OBJECT' || fits.includes(variable.text);
      const object = isOutsider && (free.shift() ?? fits.find((each) => each === variable.text));
      if (initial || object) defaults[variable.text] = initial ? textOf(scriptText.value, initial) : (object as string);
    }
    const command: FormSpec['command'] = ({ LASTS, ...given }) => {
      const bindings = Object.entries(given).map((pair) => pair.join(' := '));
      return `AT ${now.value}: RUN ${spell(name)}${LASTS ? ` LASTS ${LASTS}` : ''}${bindings[0] ? ` ARG ${bindings.join(', ')}` : ''};`;
    };
    return { labels: { ...labels, LASTS: RUN_LABELS.LASTS }, defaults, button: `Run at ${now.value} s`, command };
  };
  return { key: name, name, icon: Clapperboard, form };
}

function macroMenu(): MenuItem[] {
  const beside = documents.files.value.filter((path) => isStory(path) && path !== scriptPath.value);
  const run = (path: string): MenuItem => ({
    key: path,
    name: stemOf(path),
    help: `Runs ${path} at the playhead.`,
    run: () => say(`RUN ${spell(path)};`),
  });
  return [...scripts.value.slice(1).map(macroItem), ...beside.map(run)];
}

/** The menus that are always at hand. The current object and the current person have one each. */
export function rootMenu(): MenuItem[] {
  const actsOf = (key: string, entry: Entry | undefined): MenuItem[] =>
    entry?.variable || entry?.id
      ? [
          {
            key,
            name: entry.name,
            help: `What ${entry.name} can do`,
            icon: iconOf(entry.kind),
            items: () => verbMenu(entry),
          },
        ]
      : [];
  return [
    { key: 'add', name: 'Add', help: 'Put something on stage (A)', icon: Plus, items: addMenu },
    { key: 'macros', name: 'Macros', help: 'Replay saved steps', icon: Clapperboard, items: macroMenu },
    ...actsOf('object', selected.value),
    ...actsOf('person', person.value?.key === selected.value?.key ? undefined : person.value),
  ];
}
