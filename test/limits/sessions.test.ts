// The limits of shared sessions end a connection, and give no error. test/together tries that over real sockets.
import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { guard } from '../../src/server/together/guard.ts';
import { Ledger } from '../../src/server/together/ledger.ts';
import { largestMessage } from '../../src/server/workspace.ts';
import { ROOM_LIMITS } from '../../src/studio/together/messages.ts';

const clock = vi.hoisted(() => ({ now: 0 }));
vi.mock('../../src/studio/together/clock.ts', async (original) => ({
  ...(await original<object>()),
  instant: () => clock.now,
}));

const page = readFileSync(new URL('../../docs/limits.md', import.meta.url), 'utf8');
const figuresOf = (what: string): number[] =>
  (
    page
      .split(`| ${what} |`)[1]
      .split('\n')[0]
      .match(/\d[\d,]*/g) ?? []
  ).map((it) => Number(it.replaceAll(',', '')));

test('the sizes of messages and the number of pages are those of the page', () => {
  expect(figuresOf('a message').map((megabytes) => megabytes << 20)).toEqual([
    ROOM_LIMITS.message,
    largestMessage({ role: 'owner' } as never),
  ]);
  expect(figuresOf('pages')).toEqual([ROOM_LIMITS.people]);
});

test('a connection may send a burst, then keep up a rate, and no more', () => {
  const [rate, burst] = figuresOf('messages from one connection');
  const socket = Object.assign(new EventEmitter(), {
    OPEN: 1,
    readyState: 1,
    close: () => socket.readyState++,
    terminate() {},
  });
  onTestFinished(() => void socket.emit('close'));
  let heard = 0;
  guard(socket as never, () => heard++);
  for (let i = 0; i < burst; i++) socket.emit('message', Buffer.alloc(0));
  clock.now++;
  for (let i = 0; i < 2 * rate; i++) socket.emit('message', Buffer.alloc(0));
  expect([heard, socket.readyState]).toEqual([burst + rate, 2]);
});

test("a film's inputs are refused once they fill their megabytes", () => {
  const [megabytes] = figuresOf('inputs of one film');
  const [ledger, value] = [new Ledger(), 'a'.repeat(1 << 20)];
  const taken = Array.from({ length: megabytes + 1 }, (_, sequence) =>
    ledger.give({ time: 0, source: 'a', sequence, target: 'a', value }),
  );
  expect(taken.indexOf(false)).toBe(megabytes);
});
