import { type Answer, type Ask, problemOf } from '../../jobs/page/questions.ts';
import type { Link } from '../../jobs/page/run-script.ts';
import { KinoraError } from '../../math/error.ts';
import type { LiveTake } from '../../scene/input/live-take.ts';
import type { FromWorker, ToWorker } from '../session/messages.ts';
import { located, Projectionist } from './projectionist.ts';

export interface ServeOptions {
  readonly link: Link;
  /** Packages fetch their WebAssembly, which is then asked for as a bundled file. */
  readonly isOffline?: boolean;
  /** What `Session.call` can run beside the take. Arguments and results must survive `structuredClone`. */
  readonly services?: Readonly<Record<string, (take: LiveTake, ...args: never[]) => unknown>>;
}

const send = (message: FromWorker): void => postMessage(message);

async function fetchBundled(address: string, ask: Ask): Promise<Response> {
  const answer = await ask({ kind: 'bundled', path: address.slice(address.lastIndexOf('/') + 1) });
  if ('value' in answer)
    return new Response(answer.value as BodyInit, { headers: { 'content-type': 'application/wasm' } });
  const remedy = 'Keep the data in a file beside the film, and read it with table().';
  throw new KinoraError(`A page works offline, so its film cannot fetch ${address}.`, { remedy });
}

/** Makes this worker serve a `Session`. */
export function serveTakes(options: ServeOptions): void {
  const waiting = new Map<number, (answer: Answer) => void>();
  let asked = 0;
  const ask: Ask = (question) =>
    new Promise((resolve) => {
      waiting.set(++asked, resolve);
      send({ type: 'question', id: asked, question });
    });
  if (options.isOffline) globalThis.fetch = (address) => fetchBundled(String(address), ask);
  const projectionist = new Projectionist(options, ask);
  const perform = async ({ id, name, args }: ToWorker & { type: 'task' }): Promise<void> => {
    try {
      const value = await (projectionist[name] as (...all: readonly unknown[]) => unknown)(...args);
      send({ type: 'done', id, answer: { value }, info: projectionist.news() });
    } catch (thrown) {
      // A script's first mistake carries the rest.
      const others = (Object(thrown).others as unknown[] | undefined)?.map((each) => located(problemOf(each)));
      send({ type: 'done', id, answer: { problem: { ...located(problemOf(thrown)), ...(others && { others }) } } });
    }
  };
  let queue = Promise.resolve();
  addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
    if (data.type === 'task') queue = queue.then(() => perform(data));
    else {
      waiting.get(data.id)?.(data.answer);
      waiting.delete(data.id);
    }
  });
  send({ type: 'ready' });
}
