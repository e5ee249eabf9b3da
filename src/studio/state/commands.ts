// The one way in which menus, handles, fields and the command line change the film: by saying a sentence.
import { batch, computed, signal } from '@preact/signals';
import { DEFAULT_SIZE } from '../../scene/film.ts';
import { commanded, withCommand } from '../../story/editing/command.ts';
import { wholeCommand } from '../../story/editing/phrase.ts';
import { freshName, spell } from '../../story/editing/words.ts';
import { stemOf } from '../../story/files.ts';
import { documents } from './documents.ts';
import { draft, fps, info, survey, time } from './film.ts';
import { takeStep } from './history.ts';
import { complain, notice } from './notices.ts';
import { isBeside, script, scriptPath, scriptText, table } from './script.ts';
import { person, selected } from './selection.ts';

/** The last command, or the one that a drag is making. */
export const echo = signal('');

/** The playhead as a sentence states it: never after it, so that what is said shows at once. */
export const now = computed(() => Math.floor(time.value * 1000 + 1e-6) / 1000);

/** The script's name, or one that suits its file. */
export const title = computed(() => script.value.name?.text ?? freshName(stemOf(scriptPath.value), []));

/** The script; or, before the first edit of another kind of film, one that plays that as it is. */
export function textToEdit(): string {
  if (!isBeside.value || scriptText.value.trim() !== '') return scriptText.value;
  const { size = DEFAULT_SIZE, up } = info.value ?? {};
  const labels = [
    size.join() !== DEFAULT_SIZE.join() && ` size ${spell(size)}`,
    fps.value !== 30 && ` fps ${fps.value}`,
    survey.value.shutter && ` shutter ${survey.value.shutter}`,
    up?.[2] === 1 && ' up "z"',
  ];
  const film = spell(documents.project.value?.film ?? '');
  return `SCRIPT ${title.value}${labels.filter(Boolean).join('')};\n\nAT 0: RUN ${film};\n`;
}

/** The names that a verb with no subject may be meant for. */
export const subjects = computed(() =>
  [selected.value?.variable, person.value?.variable].filter((name) => name !== undefined),
);

/** Carries out a command, along with changes to other open files. It throws if the command is wrong. */
export function carryOut(typed: string, others: Readonly<Record<string, string>> = {}): void {
  const defaults = { script: script.value, table: table.value, time: now.value, subjects: subjects.value };
  const command = /^\s*SCRIPT\b/i.test(typed) ? typed.trim().replace(/;?$/, ';') : wholeCommand(typed, defaults);
  batch(() => {
    draft.value = undefined;
    takeStep(command, { ...others, [scriptPath.value]: commanded(textToEdit(), command, table.value) });
    echo.value = command;
    notice.value = undefined;
  });
}

/** The same, but it tells the user what is wrong, and gives whether all was well. */
export function say(command: string, others?: Readonly<Record<string, string>>): boolean {
  try {
    carryOut(command, others);
    return true;
  } catch (thrown) {
    complain(thrown);
    return false;
  }
}

/** Shows what a whole command would do, and changes nothing. With none, it shows the film as it is again. */
export function rehearse(command: string | undefined): void {
  try {
    draft.value = command
      ? { path: scriptPath.value, text: withCommand(textToEdit(), command, table.value) }
      : undefined;
    echo.value = command ?? '';
  } catch {
    // It is told of when the command is said.
  }
}

/** Rehearses a command while its drag goes on, and says it when that is over. */
export function propose(command: string, isFinal: boolean): void {
  if (isFinal) say(command);
  else rehearse(command);
}
