// Adding an object in one step. A type with no preset here is added as it is, or asks for what it needs.
import * as vec from '../../math/vec3.ts';
import { spell } from '../../story/editing/words.ts';
import type { Labels, ObjectType } from '../../story/types/row.ts';
import { now, say } from '../state/commands.ts';
import { info, survey } from '../state/film.ts';
import { isAnimating, newName } from '../state/phrasing.ts';
import { script, table } from '../state/script.ts';
import { select, selected } from '../state/selection.ts';
import { lensLabels, spellLabels } from '../view/flight.ts';
import { lookThrough, mainLens } from '../view/views.ts';

const PALETTE = ['tomato', 'dodgerblue', 'gold', 'mediumseagreen', 'orchid', 'darkorange'];
const SPACING = 1.5;

type Values = Record<string, string>;

/** The next free place on the ground, to the right and the left by turns, and the next colour. */
function standing(height: number): Values {
  const count = script.value.declarations.filter(({ type }) =>
    /^(Solids|People)$/.test(table.value.get(type?.text ?? '')?.family ?? ''),
  ).length;
  const place = vec.addScaled(
    [SPACING * Math.ceil(count / 2) * (count % 2 ? 1 : -1), 0, 0],
    info.value?.up ?? vec.Y,
    height,
  );
  return { position: spell(place), color: spell(PALETTE[count % PALETTE.length]) };
}

interface Preset {
  readonly name?: string;
  readonly values?: () => Values;
  /** Labels that are asked for, beside those that the type needs. */
  readonly asks?: readonly string[];
  /** What is said to it next. */
  readonly more?: (name: string) => string;
}

const PRESETS: Readonly<Record<string, Preset>> = {
  SPHERE: { name: 'ball', values: () => ({ radius: '0.5', ...standing(0.5) }) },
  BOX: { name: 'crate', values: () => standing(0.5) },
  CYLINDER: { values: () => standing(0.5) },
  CONE: { values: () => standing(0.5) },
  TORUS: { name: 'ring', values: () => ({ radius: '0.5', tube: '0.15', ...standing(0.15) }) },
  PLANE: { values: () => ({ size: '6' }) },
  PERSON: { values: () => ({ position: standing(0).position }) },
  TEXT: { name: 'title', values: () => ({ text: '"My film"', pin: '"top"' }) },
  FORMULA: { values: () => ({ text: '"E = mc^2"', pin: '"bottom"' }) },
  ARROW: { values: () => ({ from: '[0, 0, 0]', to: '[1, 1, 0]' }) },
  CURVE: { values: () => ({ formula: '[COS(20 * s), 2 * s, SIN(20 * s)]' }) },
  SURFACE: { values: () => ({ formula: '[u, 0.3 * SIN(2 * u - TIME) * COS(2 * v), v]', u: '[-3, 3]', v: '[-3, 3]' }) },
  FLOOR: { name: 'ground', values: () => ({ size: '12' }) },
  MORPH: { asks: ['to'], more: (name) => `${name} set amount 1 LASTS 2;` },
  CAMERA: { values: () => lensLabels(mainLens.value) },
  LAMP: { values: () => ({ position: '[2, 3, 2]', intensity: '40' }) },
  SPOT: { values: () => ({ position: '[2, 4, 2]', intensity: '80' }) },
  WATCH: { values: () => ({ value: selected.value?.variable ? `${selected.value.variable}.position` : 'TIME' }) },
};

/** What a new object of a type is called, and its first values. */
export function presetOf({ name: type }: ObjectType): { name: string; values: Values } {
  const { name = type.toLowerCase().replace(/_val$/, ''), values } = PRESETS[type] ?? {};
  return { name: newName(name), values: values?.() ?? {} };
}

/** The labels that a new object cannot do without. */
export function neededBy({ name: type, labels }: ObjectType): Labels {
  const needed = Object.entries(labels).filter(
    ([name, { required }]) => required || PRESETS[type]?.asks?.includes(name),
  );
  return Object.fromEntries(needed.map(([name, label]) => [name, { ...label, required: true }]));
}

/** Whether the user has to be asked for something first. */
export function needsMore(type: ObjectType): boolean {
  const { values } = presetOf(type);
  return Object.keys(neededBy(type)).some((name) => !(name in values));
}

/** The command that declares an object and brings it on: at the start, or at the playhead while animating. */
export function addCommand(type: ObjectType, name: string, values: Values): string {
  const labels = spellLabels(values);
  const sentence = labels ? `${name} set ${labels};` : type.verbs.appears && `${name} appears;`;
  const start = `AT ${isAnimating.value ? now.value : 0}:`;
  return [`VAR ${type.name} ${name};`, sentence && `${start} ${sentence}`, PRESETS[type.name]?.more?.(name)]
    .filter(Boolean)
    .join(' ');
}

export function addType(typeName: string, more: Values = {}, wish?: string): void {
  const type = table.value.get(typeName) as ObjectType;
  const preset = presetOf(type);
  const name = wish ? newName(wish) : preset.name;
  if (!say(addCommand(type, name, { ...preset.values, ...more }))) return;
  if (type.name === 'CAMERA' || (type.name === 'MODEL' && survey.value.entries.length === 0)) lookThrough(undefined);
  select(name);
}
