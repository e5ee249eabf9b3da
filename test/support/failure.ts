import type { KinoraError } from 'kinora';

/** What some work throws or rejects with. */
export async function failureOf(work: Promise<unknown> | (() => unknown)): Promise<KinoraError> {
  try {
    await (typeof work === 'function' ? work() : work);
  } catch (thrown) {
    return thrown as KinoraError;
  }
  throw new Error('It did not fail.');
}
