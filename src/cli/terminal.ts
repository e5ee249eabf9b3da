// The process's streams and signals. Results go to standard output, and all else to standard error.
import { constants } from 'node:os';

const writeResult = process.stdout.write.bind(process.stdout);
let statusLine = '';

export const isTerminal = process.stderr.isTTY === true && process.env.TERM !== 'dumb';
const CLEAR_LINE = '\r\x1b[K';

/** Sends whatever a film or a library prints to standard error, where it cannot spoil a result. */
export function reserveStandardOutput(): void {
  process.stdout.write = ((text: string | Uint8Array, ...rest: unknown[]) => {
    process.stderr.write(statusLine && CLEAR_LINE);
    return Reflect.apply(process.stderr.write, process.stderr, [text, ...rest]);
  }) as typeof process.stdout.write;
  // A reader such as `head` may leave early, which is no fault.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
    });
  }
}

/** Writes a result to standard output. */
export function print(text: string): void {
  writeResult(text);
}

/** Writes lines to standard error, above the status line. */
export function say(text: string): void {
  process.stderr.write(`${statusLine && CLEAR_LINE}${text}\n${statusLine}`);
}

/** Replaces the last line of a terminal. An empty text removes it. */
export function showStatus(text: string): void {
  if (text !== statusLine) process.stderr.write(`${CLEAR_LINE}${text}`);
  statusLine = text;
}

const COLORS = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

export function tinted(color: keyof typeof COLORS, text: string): string {
  return isTerminal && process.stderr.hasColors() ? `\x1b[${COLORS[color]}m${text}\x1b[0m` : text;
}

/** Aborted by Ctrl-C once `catchInterruptions` was called, with the exit status as its reason. */
export const interruption = new AbortController();

/**
 * From now on, a signal stops the work in good order, and a second one stops it at once. Until then a signal ends the
 * process as it is, which works even while a film loops for ever.
 */
export function catchInterruptions(): void {
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    const status = 128 + constants.signals[name];
    process.on(name, () => (interruption.signal.aborted ? process.exit(status) : interruption.abort(status)));
  }
}

/** Ends the process once its output has gone, whatever timers a film has left running. */
export function exit(status: number): void {
  process.exitCode = status;
  writeResult('', () => process.stderr.write('', () => process.exit()));
}
