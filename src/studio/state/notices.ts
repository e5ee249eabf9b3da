import { signal } from '@preact/signals';
import { problemOf } from '../../jobs/page/questions.ts';
import type { Problem } from '../../math/error.ts';

/** In milliseconds. */
const SHOWN_FOR = 7000;

/** A passing message over the picture. */
export const notice = signal<(Problem & { readonly isError: boolean }) | undefined>(undefined);
let fading: ReturnType<typeof setTimeout> | undefined;

function show(problem: Problem, isError: boolean): void {
  notice.value = { ...problem, isError };
  clearTimeout(fading);
  fading = setTimeout(() => {
    notice.value = undefined;
  }, SHOWN_FOR);
}

export const inform = (message: string, remedy?: string): void => show({ message, remedy }, false);

/** Tells the user of whatever was thrown. */
export const complain = (thrown: unknown): void => show(problemOf(thrown), true);
