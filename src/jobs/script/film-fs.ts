// Node's `fs` as a film sees it. The files that it reads are assets like any other, so that a change to one is
// noticed, and a farm's workers get it.
import { fileURLToPath } from 'node:url';
import type { Exports } from './exported-film.ts';

const READERS = ['readFileSync', 'readFile', 'createReadStream', 'existsSync', 'statSync', 'stat'];

/** Whether a module's name is that of `fs` or of its promises. */
export const isFs = (name: string): boolean => /^(node:)?fs(\/promises)?$/.test(name);

/** The module, with each path that is read passed through `standIn`. */
export function watchedFs(fs: Exports, standIn: (path: string) => string): Exports {
  const pathFor = (it: unknown): unknown =>
    typeof it === 'string' ? standIn(it) : it instanceof URL ? standIn(fileURLToPath(it)) : it;
  const watched: Record<string, unknown> = { ...fs };
  for (const name of READERS) {
    const read = fs[name];
    if (typeof read === 'function') watched[name] = (path: unknown, ...rest: unknown[]) => read(pathFor(path), ...rest);
  }
  for (const name of ['default', 'promises']) if (fs[name]) watched[name] = watchedFs(fs[name] as Exports, standIn);
  return watched;
}
