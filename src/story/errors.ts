import { asKinoraError, KinoraError, type Problem } from '../math/error.ts';
import { atLocation, type SourceLocation } from '../math/site.ts';

/** The first mistake in a script, which carries the rest. */
export class StoryError extends KinoraError {
  readonly others: readonly KinoraError[];

  /** @internal */
  constructor([first, ...others]: readonly Problem[]) {
    super(first.message, {
      remedy: first.remedy,
      at: first.location,
      cause: first instanceof Error ? first : undefined,
    });
    this.others = others.map(({ message, remedy, location }) => new KinoraError(message, { remedy, at: location }));
  }
}

/** What was thrown, as problems that point at a line of the script unless they have a place of their own. */
export function problemsOf(thrown: unknown, at: SourceLocation): Problem[] {
  const error = atLocation(at, () => asKinoraError(thrown, { location: at }));
  return [error, ...(thrown instanceof StoryError ? thrown.others : [])];
}

/** From the top of each file. */
export function byPlace({ location: a }: Problem, { location: b }: Problem): number {
  return (
    (a?.file ?? '').localeCompare(b?.file ?? '') ||
    (a?.line ?? 0) - (b?.line ?? 0) ||
    (a?.column ?? 0) - (b?.column ?? 0)
  );
}

/** The same error, at a line of the script. */
export function pinned(thrown: unknown, at: SourceLocation): KinoraError {
  const { message, remedy } = asKinoraError(thrown);
  return new KinoraError(message, { remedy, at, cause: thrown });
}
