// The session's care of its worker, with workers that are played by the test.
import { expect, onTestFinished, test, vi } from 'vitest';
import { Stopped } from '../../src/player/session/channel.ts';
import type { FromWorker, ToWorker } from '../../src/player/session/messages.ts';
import { Session } from '../../src/player/session/session.ts';

/** Opens any film at once, but for `broken`, which fails, and `endless`, after which it never answers. */
class ActedWorker {
  onmessage?: (event: { data: FromWorker }) => void;
  readonly tasks: ToWorker[] = [];
  isHung = false;
  terminate = vi.fn();

  constructor() {
    this.#say({ type: 'ready' });
  }

  postMessage(task: ToWorker & { type: 'task' }) {
    const [file] = task.args;
    this.tasks.push(task);
    this.isHung ||= file === 'endless';
    if (this.isHung) return;
    if (file === 'broken') this.#say({ type: 'done', id: task.id, answer: { problem: { message: 'Broken.' } } });
    else this.#say({ type: 'done', id: task.id, answer: { value: undefined }, info: { duration: 1 } as never });
  }

  #say(data: FromWorker) {
    void Promise.resolve().then(() => this.onmessage?.({ data }));
  }
}

function acted() {
  vi.useFakeTimers();
  const workers: ActedWorker[] = [];
  const startWorker = () => workers[workers.push(new ActedWorker()) - 1] as unknown as Worker;
  const session = new Session({ startWorker, ask: async () => ({ value: 0 }), patience: 10 });
  onTestFinished(() => {
    session.close();
    vi.useRealTimers();
  });
  return { session, workers };
}

test('a film that was mended opens, though the worker hangs on the one before', async () => {
  const { session, workers } = acted();
  const endless = session.open('endless').catch((thrown) => thrown);
  const mended = session.open('mended');
  await vi.advanceTimersByTimeAsync(2000);
  expect(await mended).toEqual({ duration: 1 });
  expect(await endless).toBeInstanceOf(Stopped);
  expect(workers.map(({ terminate }) => terminate.mock.calls.length)).toEqual([1, 0]);
});

test('a broken film keeps the worker and its take, and an endless one is stopped in the end', async () => {
  const { session, workers } = acted();
  await session.open('good');
  await expect(session.open('broken')).rejects.toThrow('Broken.');
  expect([session.info, workers.length]).toEqual([{ duration: 1 }, 1]);
  const endless = session.open('endless').catch((thrown) => thrown);
  await vi.advanceTimersByTimeAsync(11_000);
  expect((await endless).message).toMatch('took too long');
});

test("others' inputs are heard once each, and outlast the worker", async () => {
  const { session, workers } = acted();
  const heard = vi.fn();
  session.on('input', heard);
  await session.open('good');
  const [late, early] = [2, 1].map((time) => ({ time, source: 'other', sequence: time, target: 'k', value: time }));
  await session.give([late]);
  await session.give([late, early]);
  expect(heard.mock.calls).toEqual([[[late]], [[early]]]);
  session.stop();
  await session.open('good');
  expect(workers[1].tasks).toMatchObject([{ name: 'open', args: ['good', {}, [early, late]] }]);
});
