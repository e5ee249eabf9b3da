// A handle's drag is a command that is being rehearsed. The command travels, and each page rehearses it for itself.
import { computed, effect, untracked } from '@preact/signals';
import { INPUT_LIMITS } from '../../scene/input/check-input.ts';
import { withCommand } from '../../story/editing/command.ts';
import { echo, textToEdit } from '../state/commands.ts';
import { documents } from '../state/documents.ts';
import { draft, othersDraft } from '../state/film.ts';
import { scriptPath, scriptText, table } from '../state/script.ts';
import { presences, present } from './state.ts';

function rehearsed(text: string, command: string): string {
  try {
    return withCommand(text, command, table.peek());
  } catch {
    // It may speak of something whose edit has yet to arrive.
    return text;
  }
}

/** Shows others the drags of handles here, and shows theirs. */
export function shareDrafts(): void {
  const own = computed(() => (draft.value && echo.value.length <= INPUT_LIMITS.text ? echo.value : null));
  const theirs = computed(() => JSON.stringify([...presences.value.values()].flatMap((it) => it.draft ?? [])));
  own.subscribe((command) => documents.isReadOnly.peek() || present('draft', () => command));
  effect(() => {
    const [commands, path, mine]: [string[], string, typeof draft.value] = [
      JSON.parse(theirs.value),
      scriptPath.value,
      draft.value,
    ];
    const base = mine?.path === path ? mine.text : scriptText.value;
    othersDraft.value =
      commands.length > 0 ? { path, text: commands.reduce(rehearsed, base || untracked(textToEdit)) } : undefined;
  });
}
