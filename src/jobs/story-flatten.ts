import { existsSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import { KinoraError } from '../math/error.ts';
import { pathFrom, shownPath } from '../output/paths.ts';
import { checkTarget, writeWhole } from '../output/staging.ts';
import { isStory } from '../story/files.ts';
import { flattenStory } from '../story/flatten.ts';
import { replayScript } from '../story/replay.ts';
import { NodeHost } from './node-host.ts';
import { openFilm } from './open-film.ts';
import { loadRecording } from './recorded-input.ts';
import { reader } from './story-reader.ts';

/** Gives the cyberscript of a script, or of a recording of any film, and with a `target` writes it there. */
export async function flattenFile(
  film: string,
  { target, params, input }: { target?: string; input?: string; params?: Readonly<Record<string, unknown>> },
): Promise<string> {
  const [file, output] = [pathFrom('.', film), target === undefined ? undefined : pathFrom('.', target)];
  if (!isStory(file) && input === undefined) {
    throw new KinoraError(`${shownPath(file)} is not a STORYBOARD script.`, {
      remedy: 'Give a file whose name ends in .story, or a recording of any film with --input.',
    });
  }
  if (output) checkTarget(output);
  const host = new NodeHost(dirname(file));
  const rebase = (named: string): string =>
    relative(dirname(output ?? file), resolve(host.folder, named)).replaceAll(sep, '/');
  const flatten = async (): Promise<string> => {
    if (input === undefined) {
      const { path, text } = await reader.prepare(file, host);
      return flattenStory(text, { host, path, params, rebase });
    }
    const { take } = await openFilm(file, { params, input }, () => host);
    return replayScript(take, rebase(file), { ...(await loadRecording(pathFrom('.', input))).params, ...params });
  };
  const flat = await flatten();
  if (!output) return flat;
  if (
    existsSync(output) &&
    [...host.assets.keys(), input ?? file].some((asset) => realpathSync(asset) === realpathSync(output))
  ) {
    throw new KinoraError(`${shownPath(output)} is one of the files that the film is made from.`, {
      remedy: 'Write to another file.',
    });
  }
  await writeWhole(output, (scratch) => writeFileSync(scratch, flat));
  return flat;
}
