// `kinora rib join`: files of frames as one file.
import { appendFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, relative } from 'node:path';
import { pathFrom, shownPath } from '../../output/paths.ts';
import { checkTarget, writeWhole } from '../../output/staging.ts';
import { pathsOf } from '../../rib/film/film.ts';
import { FrameJoiner, linesOfFile } from '../../rib/template/join.ts';
import { type Line, textOf } from '../../rib/template/lines.ts';
import { Neighbours } from '../../rib/template/moved.ts';
import { NodeHost } from '../node-host.ts';
import { UsageError } from '../usage.ts';

export interface FrameFile {
  /** The full path of the file beside which it finds what it names. */
  readonly file: string;
  readonly lines: readonly Line[];
}

/** The same frames, to be read in another folder. */
export async function* movedTo(folder: string, frames: AsyncIterable<FrameFile>): AsyncGenerator<FrameFile> {
  const homes = new Map<string, Neighbours>();
  for await (const { file, lines } of frames) {
    const home = dirname(file);
    const neighbours = homes.get(home) ?? new Neighbours(new NodeHost(home));
    homes.set(home, neighbours);
    yield { file, lines: await neighbours.moved(lines, relative(folder, home).replaceAll('\\', '/')) };
  }
}

export function refuseSources(target: string, host: NodeHost): void {
  if (!host.assets.has(target)) return;
  const remedy = 'Give the output another name, or another folder.';
  throw new UsageError(`The frames are made from ${shownPath(target)}, which the output would replace.`, { remedy });
}

/** Gives the number of frames. `host` is what they are read through. */
export async function writeJoined(frames: AsyncIterable<FrameFile>, target: string, host: NodeHost): Promise<number> {
  checkTarget(target);
  const joiner = new FrameJoiner();
  await writeWhole(target, async (path) => {
    writeFileSync(path, FrameJoiner.HEADER);
    for await (const { file, lines } of movedTo(dirname(target), frames)) {
      refuseSources(target, host);
      appendFileSync(path, textOf(joiner.add(lines, shownPath(file))));
    }
  });
  return joiner.frames;
}

const byNumber = new Intl.Collator('en', { numeric: true }).compare;

/** A shell lists `f10` before `f2`. Files of one series in that order go by their numbers; any other order stands. */
function inOrder(files: readonly string[]): readonly string[] {
  const isOneSeries = new Set(files.map((file) => file.replace(/\d+(?=\D*$)/, ''))).size === 1;
  const isListed = (key: (file: string) => string): boolean =>
    files.every((file, i) => i === 0 || key(files[i - 1]) < key(file));
  // Most locales pass over the dot.
  const isAsListed = isListed((file) => file) || isListed((file) => file.replaceAll('.', ''));
  return isOneSeries && isAsListed ? files.toSorted(byNumber) : files;
}

/** Each of `paths` is a file or a pattern of numbered ones. Gives the number of frames. */
export async function joinFiles(paths: readonly string[], output: string, signal?: AbortSignal): Promise<number> {
  if (extname(output).toLowerCase() !== '.rib') {
    const remedy = 'To make a film of frames, use kinora render "frame*.rib".';
    throw new UsageError(`join writes RIB, and ${basename(output)} does not end in .rib.`, { remedy });
  }
  const host = new NodeHost('.');
  const files = (await Promise.all(inOrder(paths).map((path) => pathsOf(host, path)))).flat();
  async function* frames(): AsyncGenerator<FrameFile> {
    for (const path of files) {
      await new Promise(setImmediate);
      signal?.throwIfAborted();
      yield { file: pathFrom('.', path), lines: linesOfFile(await host.read(path), host.locate(path)) };
    }
  }
  return writeJoined(frames(), pathFrom('.', output), host);
}
