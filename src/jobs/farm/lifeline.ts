// Ends a drawing process when its worker has gone, however that came about. A film that loops for ever never lets the
// main thread hear of it, so another thread listens, to a pipe that only the worker holds open.
import { Worker } from 'node:worker_threads';

/** The pipe's place among the process's streams. */
const PIPE = 4;
/** In this time a main thread that is free exits in good order. */
const GRACE_MILLISECONDS = 1000;

const WATCH = `new (require('node:net').Socket)({ fd: ${PIPE}, writable: false })
  .on('error', () => {})
  .on('close', () => setTimeout(() => process.kill(process.pid, 'SIGKILL'), ${GRACE_MILLISECONDS}))
  .resume();`;

export function endWithWorker(): void {
  process.on('disconnect', () => process.exit());
  // If the thread cannot start, drawing goes on without it.
  new Worker(WATCH, { eval: true }).on('error', () => {}).unref();
}
