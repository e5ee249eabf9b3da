// The program of a drawing thread: it opens its own take of the film, and answers each task with a picture.
import { on } from 'node:events';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { asKinoraError } from '../math/error.ts';
import type { Commission, Printed, Reply, Task } from './drawing/messages.ts';
import { Painter } from './drawing/painter.ts';
import { crossesThreads, openRecipe } from './open-film.ts';

type Answer = Omit<Reply, 'printed'>;

const printed: Printed[] = [];

/** What the film prints goes with its picture, so that it appears once and in the order of the frames. */
function collectPrinting(): void {
  for (const stream of ['stdout', 'stderr'] as const) {
    process[stream].write = (text: string | Uint8Array) => printed.push({ stream, text }) > 0;
  }
}

function copyInto(spare: ArrayBuffer | undefined, bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  const fits = spare !== undefined && spare.byteLength >= bytes.length;
  const copy = fits ? new Uint8Array(spare, 0, bytes.length) : new Uint8Array(bytes.length);
  copy.set(bytes);
  return copy;
}

function failureOf(thrown: unknown): Reply['outcome'] {
  const { message, remedy, location, stack, cause } = asKinoraError(thrown);
  return { failure: { message, remedy, location, stack: cause instanceof Error ? cause.stack : stack } };
}

async function open({ recipe, canvas }: Commission): Promise<(task: Task) => Promise<Answer>> {
  const film = await openRecipe(recipe);
  const painter = new Painter(film, canvas);
  let last: Uint8Array | undefined;
  const paint = async ({ shot, state, spare, hasLast }: Task): Promise<Reply['outcome']> => {
    const start = performance.now();
    film.take.adopt(state);
    const [before, picture] = [last, await painter.paint(shot)];
    const isHeld = hasLast && picture === before;
    const bytes = isHeld ? new Uint8Array(spare ?? new ArrayBuffer(0)) : copyInto(spare, picture);
    last = picture;
    return { bytes, isHeld, seconds: (performance.now() - start) / 1000 };
  };
  let warningsSent = 0;
  const sharedFacts = new Set<string>();
  return async (task) => {
    const outcome = await paint(task).catch(failureOf);
    const warnings = film.take.warnings.slice(warningsSent);
    warningsSent += warnings.length;
    for (const name of task.state.facts.keys()) sharedFacts.add(name);
    const found = [...film.take.facts].filter(([name]) => !sharedFacts.has(name));
    for (const [name] of found) sharedFacts.add(name);
    return { outcome, warnings, facts: found.filter(crossesThreads) };
  };
}

const leader = parentPort as MessagePort;
collectPrinting();
const answer = await open(workerData).catch((thrown) => (): Answer => ({ outcome: failureOf(thrown), warnings: [] }));
// The leading take has printed the same while it opened.
printed.length = 0;
for await (const [task] of on(leader, 'message')) {
  const reply: Reply = { ...(await answer(task)), printed: printed.splice(0) };
  leader.postMessage(reply, 'bytes' in reply.outcome ? [reply.outcome.bytes.buffer] : []);
}
