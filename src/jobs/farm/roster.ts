// The workers that are alive. Each renews a key that expires by itself, so no two clocks are compared.
import { KinoraError } from '../../math/error.ts';
import { VERSION } from '../installation.ts';
import { answersTo, type Farm } from './connection.ts';
import type { WorkerStatus } from './status.ts';

const ROSTER = 'kinora:workers';
const ALIVE_SECONDS = 10;

const keyOf = (id: string): string => `kinora:worker:${id}`;

/** Says that a worker is alive, and what it does. */
export async function announce({ redis }: Farm, id: string, status: WorkerStatus): Promise<void> {
  await answersTo(redis.pipeline().set(keyOf(id), JSON.stringify(status), 'EX', ALIVE_SECONDS).sadd(ROSTER, id));
}

/** Says that it has stopped. */
export async function withdraw({ redis }: Farm, id: string): Promise<void> {
  await answersTo(redis.pipeline().del(keyOf(id)).srem(ROSTER, id));
}

/** All that are alive, of any version. */
export async function workersOf({ redis }: Farm): Promise<WorkerStatus[]> {
  const ids = await redis.smembers(ROSTER);
  const texts = ids.length > 0 ? await redis.mget(ids.map(keyOf)) : [];
  const dead = ids.filter((_, i) => texts[i] === null);
  if (dead.length > 0) await redis.srem(ROSTER, dead);
  const workers = texts.flatMap((text): WorkerStatus[] => (text === null ? [] : [JSON.parse(text)]));
  return workers.sort((a, b) => a.name.localeCompare(b.name));
}

/** Whether a worker takes this Kinora's jobs. */
export const isOfThisVersion = ({ kinora }: WorkerStatus): boolean => kinora === VERSION;

/** What is wrong with the workers of other versions, or that there are none at all. */
export function lackOfWorkers({ shown }: Farm, workers: readonly WorkerStatus[]): KinoraError {
  const others = workers.filter((worker) => !isOfThisVersion(worker));
  if (others.length === 0) {
    return new KinoraError(`The farm at ${shown} has no workers.`, {
      remedy: `Start one on each machine: kinora worker --farm ${shown}`,
    });
  }
  const [{ name, kinora }] = others;
  const more = others.length > 1 ? ` (and so do ${others.length - 1} more)` : '';
  return new KinoraError(
    `The worker ${name} runs another version of Kinora${more}: ${kinora}, where this is ${VERSION}.`,
    {
      remedy: `A worker takes only the jobs of its own version. Install kinora@${VERSION} there.`,
    },
  );
}
