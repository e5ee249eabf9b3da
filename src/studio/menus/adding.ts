// Adding an object in one step.
import * as vec from '../../math/vec3.ts';
import { spell } from '../../story/editing/words.ts';
import type { Labels, ObjectType } from '../../story/types/row.ts';
import { now, say } from '../state/commands.ts';
import { info, survey } from '../state/film.ts';
import { isAnimating, newName, settingCommand, subjectOf } from '../state/phrasing.ts';
import { script, table } from '../state/script.ts';
import { inspection, select, selected } from '../state/selection.ts';
import { lensLabels, spellLabels } from '../view/flight.ts';
import { filmsLens, lookThrough, mainLens } from '../view/views.ts';
import { PRESETS, type Values } from './presets.ts';

const PALETTE = ['tomato', 'dodgerblue', 'gold', 'mediumseagreen', 'orchid', 'darkorange'];
const SPACING = 1.5;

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

/** The first values that depend on what the user is doing. */
function valuesNow(type: string): Values {
  const { stands } = PRESETS[type] ?? {};
  const watched = selected.value?.variable;
  if (type === 'CAMERA') return lensLabels(mainLens.value);
  if (type === 'WATCH') return { value: watched && inspection.value?.matrix ? `${watched}.position` : 'TIME' };
  if (stands === undefined) return {};
  const { position, color } = standing(stands);
  return type === 'PERSON' ? { position } : { position, color };
}

/** What a new object of a type is called, and its first values. */
export function presetOf({ name: type }: ObjectType): { name: string; values: Values } {
  const { name = type.toLowerCase().replace(/_val$/, ''), values } = PRESETS[type] ?? {};
  return { name: newName(name), values: { ...values, ...valuesNow(type) } };
}

/** The labels that a new object cannot do without. */
export function neededBy({ name: type, labels }: ObjectType): Labels {
  const { asks = [], leaves = [] } = PRESETS[type] ?? {};
  const needed = Object.entries(labels).filter(
    ([name, { required }]) => required || [...asks, ...leaves].includes(name),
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
  const messages = [labels ? `set ${labels}` : type.verbs.appears && 'appears', PRESETS[type.name]?.next];
  const sentences = messages.flatMap((words) => (words ? ` ${name} ${words};` : [])).join('');
  return `VAR ${type.name} ${name};${sentences && ` AT ${isAnimating.value ? now.value : 0}:${sentences}`}`;
}

export function addType(typeName: string, more: Values = {}, wish?: string): void {
  const type = table.value.get(typeName) as ObjectType;
  const preset = presetOf(type);
  const name = wish ? newName(wish) : preset.name;
  if (!say(addCommand(type, name, { ...preset.values, ...more }))) return;
  if (type.name === 'CAMERA' || (type.name === 'MODEL' && survey.value.entries.length === 0)) lookThrough(undefined);
  select(name);
}

/** Gives the main view to the selected camera, or else to the script's last, or else to a new one. */
export function keepView(): void {
  const cameras = survey.value.entries.filter(({ kind, variable }) => kind === 'CAMERA' && variable);
  const camera = cameras.find((each) => each === selected.value) ?? cameras.at(-1);
  if (!camera) addType('CAMERA');
  else if (say(settingCommand(subjectOf(camera), lensLabels(mainLens.value, [filmsLens.value]))))
    lookThrough(undefined);
}
