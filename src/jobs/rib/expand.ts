// `kinora rib expand`: a template's frames, as numbered files, as one file, or rendered.

import { mkdirSync, mkdtempSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { checkInteger, checkNumber } from '../../math/check.ts';
import { KinoraError, type Problem } from '../../math/error.ts';
import { isNumbered, numberedName } from '../../output/numbered.ts';
import { pathFrom } from '../../output/paths.ts';
import { checkTarget, writeTogether } from '../../output/staging.ts';
import { expandFrame, type Morpher } from '../../rib/template/expand.ts';
import { atOrigin, errorOf, type Line, textOf } from '../../rib/template/lines.ts';
import { readTemplate, TEMPLATE_LIMITS } from '../../rib/template/template.ts';
import { NodeHost } from '../node-host.ts';
import type { RenderOptions } from '../options.ts';
import { formatOf } from '../output-formats.ts';
import { render } from '../render.ts';
import { asUsage, UsageError } from '../usage.ts';
import { Warnings } from '../warnings.ts';
import { type FrameFile, movedTo, refuseSources, writeJoined } from './join.ts';

export interface ExpandOptions extends RenderOptions {
  readonly count: number;
  /** What `%S` is in the first frame. */
  readonly start: number;
  /** A folder, a RIB file, numbered RIB files, or anything that `render` writes. */
  readonly output: string;
}

const kindOf = (path: string): ReturnType<typeof statSync> => statSync(path, { throwIfNoEntry: false });

async function* framesOf(
  file: string,
  host: NodeHost,
  options: ExpandOptions,
  warnings: Warnings,
): AsyncGenerator<FrameFile> {
  const { count, start, signal } = options;
  const template = await readTemplate(host, basename(file));
  let morpher: Morpher | undefined;
  const morph: Morpher = async (request) => {
    morpher ??= (await import('./morpher.ts')).templateMorpher(host, warnings);
    return morpher(request);
  };
  for (let index = 1; index <= count; index++) {
    // An interrupt is heard only between turns of the event loop.
    await new Promise(setImmediate);
    signal?.throwIfAborted();
    yield { file, lines: await expandFrame(template, { index, count, start }, morph) };
  }
}

/** Runs `work` with a folder that is made if need be, and is not left behind if the work fails. */
async function inFolder(folder: string, work: () => Promise<void>): Promise<void> {
  const isNew = !kindOf(folder);
  if (isNew) {
    checkTarget(folder);
    mkdirSync(folder);
  }
  await work().catch((thrown) => {
    if (isNew) rmdirSync(folder);
    throw thrown;
  });
}

async function writeNumbered(frames: AsyncIterable<FrameFile>, pattern: string, host: NodeHost): Promise<void> {
  const target = dirname(pattern);
  await inFolder(target, () =>
    writeTogether(pattern, async (folder) => {
      let index = 0;
      for await (const { lines } of movedTo(target, frames)) {
        const name = numberedName(pattern, ++index);
        refuseSources(join(target, name), host);
        writeFileSync(join(folder, name), textOf(lines));
      }
    }),
  );
}

/** Renders frames from a scratch folder. What is wrong with them is reported in the template. */
async function renderFrames(
  frames: AsyncIterable<FrameFile>,
  output: string,
  options: RenderOptions,
  warnings: Warnings,
): Promise<void> {
  formatOf(output, options);
  checkTarget(output);
  const folder = mkdtempSync(join(tmpdir(), 'kinora-frames-'));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  process.once('exit', remove);
  const origins = new Map<string, readonly Line[]>();
  const inTemplate = (found: Problem): Problem => {
    const lines = found.location && origins.get(resolve(found.location.file));
    return lines ? atOrigin(found, lines) : found;
  };
  try {
    let last: readonly Line[] = [];
    for await (const { lines } of movedTo(folder, frames)) {
      const file = join(folder, `${origins.size + 1}.rib`);
      writeFileSync(file, textOf(lines));
      const isLikeLast = lines.length === last.length && lines.every(({ origin }, i) => origin === last[i].origin);
      if (!isLikeLast) last = lines.map(({ origin }) => ({ origin, text: '' }));
      origins.set(file, last);
    }
    await render(join(folder, '*.rib'), output, { ...options, onWarning: (found) => warnings.add(inTemplate(found)) });
  } catch (thrown) {
    throw thrown instanceof KinoraError && inTemplate(thrown) !== thrown ? errorOf(inTemplate(thrown), thrown) : thrown;
  } finally {
    process.off('exit', remove);
    remove();
  }
}

function refuseDrawingOptions({ signal, onProgress, onWarning, denoise, ...others }: RenderOptions): void {
  const [name] = [...Object.keys(others), ...(denoise === false ? ['noDenoise'] : [])];
  if (!name) return;
  const flag = name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  throw new UsageError(`RIB frames have no use for --${flag}.`, { remedy: 'It is for a film, such as -o film.mp4.' });
}

/** Gives the path of what it wrote, or the pattern of the numbered files. */
export async function expandTemplate(path: string, options: ExpandOptions): Promise<string> {
  const { count, start, output: given, ...rendering } = options;
  asUsage(
    () => checkInteger('The number of frames', count, 1, TEMPLATE_LIMITS.frames) + checkNumber('The start', start),
  );
  const [bare, withEnding] = [pathFrom('.', path), pathFrom('.', `${path}.rib`)];
  const file = kindOf(bare)?.isFile() || !kindOf(withEnding) ? bare : withEnding;
  const [host, warnings] = [new NodeHost(dirname(file)), new Warnings(options.onWarning)];
  const frames = framesOf(file, host, options, warnings);
  const isFolder = kindOf(given)?.isDirectory() ?? (/[\\/]$/.test(given) || extname(given) === '');
  const output = resolve(pathFrom('.', given), isFolder ? `${basename(file).replace(/\.rib$/i, '')}%03d.rib` : '');
  if (extname(output).toLowerCase() !== '.rib') await renderFrames(frames, output, rendering, warnings);
  else {
    refuseDrawingOptions(rendering);
    await (isNumbered(output) ? writeNumbered(frames, output, host) : writeJoined(frames, output, host));
  }
  return output;
}
