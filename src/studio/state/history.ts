// The steps that the user has taken, which are also what undo and redo go through.
import { batch, computed, signal } from '@preact/signals';
import { KinoraError } from '../../math/error.ts';
import { merged } from '../shared/merge.ts';
import { documents } from './documents.ts';
import { complain } from './notices.ts';

export interface Change {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

export interface Step {
  /** The command; or, for typing, fill words that say what was done. */
  readonly words: string;
  readonly changes: readonly Change[];
  /** When its last key was pressed, if it is typing. */
  readonly typedAt?: number;
}

const MOST_STEPS = 1000;
/** Each step holds whole texts. */
const MOST_CHARACTERS = 50e6;
/** Milliseconds of silence that part two bursts of typing. */
const TYPING_GAP = 1500;

export const steps = signal<readonly Step[]>([]);
/** How many of the steps are in force. The rest have been undone. */
export const taken = signal(0);

function keep(list: readonly Step[]): void {
  let characters = 0;
  const dropped = list.findLastIndex(({ changes }, i) => {
    characters += changes.reduce((sum, { after }) => sum + after.length, 0);
    return list.length - i > MOST_STEPS || (characters > MOST_CHARACTERS && i < list.length - 1);
  });
  batch(() => {
    steps.value = list.slice(dropped + 1);
    taken.value = steps.value.length;
  });
}

/** Gives open files new texts, as one step. */
export function takeStep(words: string, texts: Readonly<Record<string, string>>): void {
  const all = Object.entries(texts).map(([path, after]) => ({ path, before: documents.textOf(path), after }));
  const changes = all.filter(({ before, after }) => before !== after);
  if (changes.length === 0) return;
  batch(() => {
    for (const { path, after } of changes) documents.write(path, after);
    keep([...steps.value.slice(0, taken.value), { words, changes }]);
  });
}

/** Takes note of what has been typed in the editor. */
export function noteTyping(change: Change): void {
  const list = steps.value.slice(0, taken.value);
  const { changes: [last] = [], typedAt = -Infinity } = list.at(-1) ?? {};
  const goesOn = performance.now() - typedAt < TYPING_GAP && last.path === change.path && last.after === change.before;
  if (goesOn) list.pop();
  const changes = [goesOn ? { ...change, before: last.before } : change];
  keep([...list, { words: `'typing in ${change.path}'`, changes, typedAt: performance.now() }]);
}

/** Others' changes since are kept, unless they are in the same lines. */
function replay({ changes }: Step, isUndo: boolean): void {
  const texts = changes.map(({ path, before, after }) => {
    const text = merged(isUndo ? after : before, isUndo ? before : after, documents.textOf(path));
    if (text !== undefined) return [path, text];
    throw new KinoraError(
      `That step cannot be ${isUndo ? 'undone' : 'redone'}: its lines in ${path} have changed since.`,
    );
  });
  for (const [path, text] of texts) documents.write(path, text);
}

/** Undoes or redoes, until so many steps are in force. */
export function goTo(count: number): void {
  const goal = Math.max(0, Math.min(count, steps.value.length));
  try {
    batch(() => {
      for (; taken.value > goal; taken.value--) replay(steps.value[taken.value - 1], true);
      for (; taken.value < goal; taken.value++) replay(steps.value[taken.value], false);
    });
  } catch (thrown) {
    complain(thrown);
  }
}

/** Whether the files are just as a command left them, so that it may be to blame for an error. */
export const endsWithCommand = computed(() => {
  const last: Step | undefined = steps.value[taken.value - 1];
  const isAsLeft = last?.changes.every(({ path, after }) => documents.textOf(path) === after) ?? false;
  return isAsLeft && last.typedAt === undefined;
});

export const undo = (): void => goTo(taken.value - 1);
export const redo = (): void => goTo(taken.value + 1);
