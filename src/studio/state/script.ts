// The script that commands are written into, as the page reads it.
import { computed, signal } from '@preact/signals';
import { timedSentences } from '../../story/editing/sentence-edits.ts';
import { parseStory } from '../../story/syntax/parse.ts';
import type { ObjectType } from '../../story/types/row.ts';
import { TypeTable } from '../../story/types/table.ts';
import { documents } from './documents.ts';

export const scriptPath = computed(() => documents.project.value?.script ?? '');
export const scriptText = computed(() => documents.textOf(scriptPath.value));

/** Whether the film is of another kind, so that the script only runs it. */
export const isBeside = computed(() => documents.project.value?.film !== scriptPath.value);

/** What is shown and exported: the script, once there is one. */
export const shownPath = computed(() =>
  isBeside.value && scriptText.value.trim() === '' ? (documents.project.value?.film ?? '') : scriptPath.value,
);

/** The file's own script, then its subscripts. */
export const scripts = computed(() => parseStory(scriptText.value).tree.scripts);
export const script = computed(() => scripts.value[0]);
export const sentences = computed(() => timedSentences(script.value));

/** Whether the film has nothing in it yet. */
export const isEmpty = computed(
  () => !isBeside.value && script.value.declarations.length + script.value.moments.length === 0,
);

export const ownTypes = signal<readonly ObjectType[]>([]);
export const table = computed(() => new TypeTable(ownTypes.value));
