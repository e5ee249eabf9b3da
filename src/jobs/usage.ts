import { KinoraError } from '../math/error.ts';

/** Something was asked for that cannot be done for any film. The command line exits with 2 for it. */
export class UsageError extends KinoraError {}

/** Runs checks of options, and reports what they refuse as wrong usage. */
export function asUsage<T>(check: () => T): T {
  try {
    return check();
  } catch (thrown) {
    if (!(thrown instanceof KinoraError)) throw thrown;
    throw new UsageError(thrown.message, { remedy: thrown.remedy, at: thrown.location });
  }
}
