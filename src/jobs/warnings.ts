import type { Problem } from '../math/error.ts';
import { formatLocation } from '../math/site.ts';

export type WarningListener = (warning: Problem) => void;

function printWarning({ message, remedy, location }: Problem): void {
  const place = location ? `${formatLocation(location)}: ` : '';
  console.warn(`${place}warning: ${message}${remedy ? ` ${remedy}` : ''}`);
}

/** Gathers warnings from a take and from the threads that draw it, and tells of each once. */
export class Warnings {
  readonly #seen = new Map<string, Problem>();
  readonly #listener: WarningListener;

  constructor(listener: WarningListener = printWarning) {
    this.#listener = listener;
  }

  get all(): Problem[] {
    return [...this.#seen.values()];
  }

  add(...warnings: readonly Problem[]): void {
    for (const warning of warnings) {
      // Each thread first meets a fault at another time, so the numbers in its message do not make it another fault.
      const wording = warning.message.replace(/\bt = \S+/g, '');
      const key = `${warning.location ? formatLocation(warning.location) : ''} ${wording}`;
      if (this.#seen.has(key)) continue;
      this.#seen.set(key, warning);
      this.#listener(warning);
    }
  }
}
