// What the user is working on. The current object and the current person are the defaults of every command.
import { computed, effect, signal } from '@preact/signals';
import type { Item } from '../../scene/frame.ts';
import type { Entry, Inspection } from '../shared/survey.ts';
import { ask, frame, playback, survey } from './film.ts';

export const entries = computed(() => new Map(survey.value.entries.map((entry) => [entry.key, entry])));

export const selectedKey = signal<string | undefined>(undefined);
export const hoveredKey = signal<string | undefined>(undefined);
export const selected = computed(() => entries.value.get(selectedKey.value ?? ''));

export function select(key: string | undefined): void {
  selectedKey.value = key;
}

export function hover(key: string | undefined): void {
  hoveredKey.value = key;
}

/** An entry, and all that hold it, from the inside out. */
export function lineageOf(entry: Entry | undefined): Entry[] {
  return entry ? [entry, ...lineageOf(entries.value.get(entry.parent ?? ''))] : [];
}

export const isPerson = ({ kind }: Entry): boolean => kind.toUpperCase() === 'PERSON';

const lastPerson = signal('');
/** The one who was last selected, or else the first. */
export const person = computed(() => entries.value.get(lastPerson.value) ?? survey.value.entries.find(isPerson));

/** The axes that handles use: the world's, the object's own, or those of another entry. */
export const reference = signal<{ readonly key: string } | 'world' | 'own'>('world');

const keyOfId = computed(() => new Map(survey.value.entries.map(({ id, key }) => [id, key])));

/** The innermost entry that an item is part of. */
export function entryOfItem({ id }: Pick<Item, 'id'>): Entry | undefined {
  for (let node = id.split(':')[0]; node !== ''; node = node.slice(0, Math.max(0, node.lastIndexOf('.')))) {
    const key = keyOfId.value.get(node);
    if (key !== undefined) return entries.value.get(key);
  }
  return undefined;
}

/** Of the selection, the person that it is part of, and the reference, as of the picture that is shown. */
export const inspections = signal<ReadonlyMap<string, Inspection>>(new Map());
export const inspection = computed(() => inspections.value.get(selectedKey.value ?? ''));

let wanted: string[] | undefined;
let isAsking = false;

async function inspect(keys: string[]): Promise<void> {
  wanted = keys;
  if (isAsking) return;
  isAsking = true;
  while (wanted) {
    const asked: string[] = wanted;
    wanted = undefined;
    const found = await ask('inspect', asked, playback.time);
    if (found) inspections.value = new Map(found.map((each) => [each.key, each]));
  }
  isAsking = false;
}

/** Starts to keep `inspections` and `person` up to date. */
export function followSelection(): void {
  effect(() => {
    const owner = lineageOf(selected.value).find(isPerson);
    if (owner) lastPerson.value = owner.key;
    const axes = reference.value;
    const hands = owner ? ['left', 'right'].map((side) => `${owner.key}/${side}Fingertip`) : [];
    const keys = [selected.value?.key, owner?.key, ...hands, typeof axes === 'object' ? axes.key : undefined];
    if (frame.value && selected.value) void inspect([...new Set(keys.filter((key) => key !== undefined))]);
  });
}
