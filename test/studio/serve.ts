// The built studio's server, as a user starts it.
import { expect, onTestFinished } from 'vitest';
import type { folderWith } from '../support/folder.ts';

export type Folder = ReturnType<typeof folderWith>;

/** Starts `kinora studio` in a folder. It is killed when the test ends. */
export async function serve(folder: Folder, film?: string, port = 0) {
  const running = folder.kinora(['studio', ...(film ? [film] : []), '--no-open', '--port', String(port)]);
  const kill = async (signal: NodeJS.Signals = 'SIGKILL') => {
    running.child.kill(signal);
    return running;
  };
  onTestFinished(async () => void (await kill()));
  const printed = await Promise.race([
    new Promise<string>((resolve) => running.child.stdout?.once('data', resolve)),
    running.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  return { url: new URL(printed.trim()), kill };
}

export const eventually = <T>(read: () => T) => expect.poll(read, { timeout: 60_000, interval: 100 });
