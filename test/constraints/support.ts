import { film, KinoraError, type Stage, type Take } from 'kinora';
import { load } from 'kinora/node';
import { expect } from 'vitest';

/** Opens a film, and gives what its build returned along with the take. */
export async function built<T extends object>(
  build: (stage: Stage) => T,
  duration?: number,
): Promise<T & { take: Take }> {
  let made: T | undefined;
  const take = await load(
    film({ duration }, (stage) => {
      made = build(stage);
    }),
  );
  return { ...(made as T), take };
}

export function expectNear(actual: unknown, expected: unknown, tolerance = 1e-9): void {
  const numbers = (value: unknown) => [JSON.parse(JSON.stringify(value))].flat(2) as number[];
  const [a, b] = [numbers(actual), numbers(expected)];
  const isNear = a.length === b.length && a.every((x, i) => x !== null && Math.abs(x - b[i]) <= tolerance);
  expect(isNear, `${JSON.stringify(a)} should be within ${tolerance} of ${JSON.stringify(b)}`).toBe(true);
}

export function errorOf(work: () => unknown): KinoraError {
  try {
    work();
  } catch (thrown) {
    if (thrown instanceof KinoraError) return thrown;
    throw thrown;
  }
  throw new Error('Nothing was thrown.');
}
