// The program of a drawing thread: it opens its own take of the film, and answers each task with a picture.
import { parentPort, workerData } from 'node:worker_threads';
import { asKinoraError } from '../math/error.ts';
import type { Commission, Printed, Reply, Task } from './drawing/messages.ts';
import { Painter } from './drawing/painter.ts';
import { openRecipe } from './open-film.ts';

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

async function open({ recipe, canvas }: Commission): Promise<(task: Task) => Omit<Reply, 'printed'>> {
  const { take } = await openRecipe(recipe);
  const painter = await Painter.create(take, canvas);
  let warningsSent = 0;
  const paint = ({ shot, state, spare }: Task): Reply['outcome'] => {
    try {
      const start = performance.now();
      take.adopt(state);
      return { bytes: copyInto(spare, painter.paint(shot)), seconds: (performance.now() - start) / 1000 };
    } catch (thrown) {
      return failureOf(thrown);
    }
  };
  return (task) => {
    const reply = { outcome: paint(task), warnings: take.warnings.slice(warningsSent) };
    warningsSent += reply.warnings.length;
    return reply;
  };
}

collectPrinting();
const answer = await open(workerData).catch((thrown) => () => ({ outcome: failureOf(thrown), warnings: [] }));
// The leading take has printed the same while it opened.
printed.length = 0;
parentPort?.on('message', (task: Task) => {
  const reply: Reply = { ...answer(task), printed: printed.splice(0) };
  parentPort?.postMessage(reply, 'bytes' in reply.outcome ? [reply.outcome.bytes.buffer] : []);
});
