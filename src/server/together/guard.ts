// What keeps one client's fault its own: whoever sends too much, or nonsense, or stops listening, is dropped alone.
import type { WebSocket } from 'ws';
import { instant } from '../../studio/together/clock.ts';

const POLICY_VIOLATION = 1008;
/** Messages a second, and how many may come at once after a stalled connection. A page sends under 30 a second. */
const [RATE, BURST] = [200, 1200];
/** A message counts once more for each so many bytes. */
const BYTES_PER_COUNT = 1 << 16;
/** The most bytes that may wait for a client. */
const BACKLOG = 128 << 20;
/** In milliseconds: between pings, of which one that goes unanswered is fatal; and for a dropped client to hear why. */
const [HEARTBEAT, FAREWELL] = [15_000, 10_000];

/** Ends a connection, and says why. */
export function dismiss(socket: WebSocket, reason: string, code: number = POLICY_VIOLATION): void {
  socket.close(code, reason);
  setTimeout(() => socket.terminate(), FAREWELL).unref();
}

/** Passes a client's messages to `hear`, which throws if one is malformed. The socket itself limits their size. */
export function guard(socket: WebSocket, hear: (data: Buffer, isBinary: boolean) => void): void {
  let [allowance, countedAt, isAlive] = [BURST, instant(), true];
  const beating = setInterval(() => {
    if (!isAlive || socket.bufferedAmount > BACKLOG) socket.terminate();
    else socket.ping();
    isAlive = false;
  }, HEARTBEAT).unref();
  const allows = ({ length }: Buffer): boolean => {
    if (socket.readyState !== socket.OPEN) return false;
    const now = instant();
    allowance = Math.min(BURST, allowance + RATE * (now - countedAt)) - 1 - length / BYTES_PER_COUNT;
    [countedAt, isAlive] = [now, true];
    if (allowance < 0) dismiss(socket, 'Those messages are too frequent.');
    return socket.readyState === socket.OPEN;
  };
  socket.on('ping', allows).on('pong', allows);
  socket.on('error', () => dismiss(socket, 'That message is malformed.'));
  socket.on('close', () => clearInterval(beating));
  socket.on('message', (data: Buffer, isBinary) => {
    try {
      if (allows(data)) hear(data, isBinary);
    } catch {
      dismiss(socket, 'That message is malformed.');
    }
  });
}
