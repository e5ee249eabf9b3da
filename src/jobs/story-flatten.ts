import { existsSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { KinoraError } from '../math/error.ts';
import { shownPath } from '../output/paths.ts';
import { checkTarget, writeWhole } from '../output/staging.ts';
import { isStory } from '../story/files.ts';
import { flattenStory } from '../story/flatten.ts';
import { NodeHost } from './node-host.ts';
import { reader } from './story-reader.ts';

/** Gives the cyberscript of a script, and with a `target` writes it there. */
export async function flattenFile(
  film: string,
  { target, params }: { target?: string; params?: Readonly<Record<string, unknown>> },
): Promise<string> {
  const [file, output] = [resolve(film), target === undefined ? undefined : resolve(target)];
  if (!isStory(file)) {
    throw new KinoraError(`${shownPath(file)} is not a STORYBOARD script.`, {
      remedy: 'Give a file whose name ends in .story.',
    });
  }
  if (output) checkTarget(output);
  const host = new NodeHost(dirname(file));
  const { path, text } = await reader.prepare(file, host);
  const rebase = (named: string): string =>
    relative(dirname(output ?? file), resolve(host.folder, named)).replaceAll(sep, '/');
  const flat = await flattenStory(text, { host, path, params, rebase });
  if (!output) return flat;
  if (existsSync(output) && [...host.assets.keys()].some((asset) => realpathSync(asset) === realpathSync(output))) {
    throw new KinoraError(`${shownPath(output)} is one of the files that the film is made from.`, {
      remedy: 'Write to another file.',
    });
  }
  await writeWhole(output, (scratch) => writeFileSync(scratch, flat));
  return flat;
}
