import { type FilmOptions, film, type Stage } from 'kinora';
import { expect } from 'vitest';
import { openTake } from '../../src/scene/open-take.ts';

/** Opens a film, and reads its objects' positions and its watched values. */
export async function open(build: (stage: Stage) => unknown, options: FilmOptions = { duration: 1 }) {
  const take = await openTake(film(options, build));
  return { take, value: (name: string, t: number) => take.sample(t).values[name] };
}

/** Opens a film whose build gives the signals to read. */
export async function signalsOf<T>(build: (stage: Stage) => T, options: FilmOptions = {}): Promise<T> {
  let signals: T | undefined;
  await openTake(
    film(options, (stage) => {
      signals = build(stage);
    }),
  );
  return signals as T;
}

export function expectNear(actual: number | readonly number[], expected: number | readonly number[], within: number) {
  const [got, wanted] = [[actual].flat(), [expected].flat()];
  const error = Math.max(...wanted.map((value, i) => Math.abs(got[i] - value)));
  expect(error, `${got} is not ${wanted}`).toBeLessThanOrEqual(within);
}

/** The times up to `end` at which a function rises through 0, by bisection. */
export function risings(f: (t: number) => number, end: number): number[] {
  const times: number[] = [];
  for (let t = 0.01; t < end; t += 0.01) {
    if (!(f(t) < 0 && f(t + 0.01) >= 0)) continue;
    let [low, high] = [t, t + 0.01];
    for (let i = 0; i < 30; i++)
      [low, high] = f((low + high) / 2) < 0 ? [(low + high) / 2, high] : [low, (low + high) / 2];
    times.push(low);
  }
  return times;
}
