// The built studio, shared as a user shares it.
import { onTestFinished } from 'vitest';
import type { Folder } from '../studio/serve.ts';
import { delayingProxy } from './proxy.ts';

export async function share(folder: Folder, film: string, ...flags: string[]) {
  const running = folder.kinora(['studio', film, '--share', '--no-open', '--port', '0', ...flags]);
  const stop = () => {
    running.child.kill('SIGINT');
    return running;
  };
  onTestFinished(async () => void (await stop()));
  const printed = await Promise.race([
    new Promise<string>((resolve) => running.child.stdout?.once('data', resolve)),
    running.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  const [owner, editor, viewer] = printed.match(/http\S+/g);
  const proxy = async (delay: number) => {
    const made = await delayingProxy(Number(new URL(owner).port), delay);
    onTestFinished(made.close);
    return made;
  };
  return { owner, editor, viewer, stop, proxy };
}
