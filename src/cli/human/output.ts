import { LOOKS } from '../../human/figure/skin.ts';
import type { Scene } from '../../human/fit/picture.ts';
import { UsageError } from '../../jobs/usage.ts';
import { pathFrom, shownPath } from '../../output/paths.ts';
import { checkTarget } from '../../output/staging.ts';
import type { Size } from '../../scene/frame.ts';
import { reportWarning } from '../report.ts';
import { interruption, print } from '../terminal.ts';
import { choice, type Flags } from './flags.ts';

export const PICTURES = ['.png', '.svg', '.pdf'];
export const MODELS = ['.glb', '.obj', '.stl', '.ply', '.iges', '.igs', '.rib'];

export const endsIn = (path: string, extensions: readonly string[]): boolean =>
  extensions.some((extension) => path.toLowerCase().endsWith(extension));

/** Refuses, before any work, an output of the wrong kind, one that cannot be written, or one that is also an input. */
export function checkOutput({ output, survey = [], model, look }: Flags, extensions: readonly string[]): void {
  choice('--look', look, LOOKS);
  if (output === undefined) return;
  if (!endsIn(output, extensions))
    throw new UsageError(`Cannot write ${output} from this command.`, { remedy: `End it in ${extensions.join(' ')}.` });
  if ([...survey, model].some((input) => input !== undefined && pathFrom('.', input) === pathFrom('.', output))) {
    throw new UsageError(`${shownPath(pathFrom('.', output))} is an input, which the output would replace.`, {
      remedy: 'Give the output another name.',
    });
  }
  checkTarget(pathFrom('.', output));
}

export async function draw(
  scene: Scene,
  path: string,
  flags: Flags,
  size: Size | undefined = flags.size,
): Promise<void> {
  const [{ render }, { pictureOf }] = await Promise.all([
    import('../../jobs/render.ts'),
    import('../../human/fit/picture.ts'),
  ]);
  const film = pictureOf({ ...scene, look: choice('--look', flags.look, LOOKS), isBare: endsIn(path, MODELS) });
  await render(film, path, { at: 0, size, signal: interruption.signal, onWarning: reportWarning });
}

export function printJson(value: unknown): void {
  print(`${JSON.stringify(value)}\n`);
}

/** Rows in aligned columns: the first to the left, the others to the right. */
export function aligned(rows: readonly (readonly string[])[]): string {
  const widths = rows[0].map((_, i) => Math.max(...rows.map((row) => row[i].length)));
  const padded = rows.map((row) => row.map((cell, i) => (i === 0 ? cell.padEnd(widths[i]) : cell.padStart(widths[i]))));
  return padded.map((row) => `  ${row.join('  ')}`.trimEnd()).join('\n');
}

/** Prints paragraphs. Names from files must not be able to steer the terminal. */
export function printText(...paragraphs: readonly string[]): void {
  const text = paragraphs.filter(Boolean).join('\n\n');
  print(`${text.replace(/[^\P{Cc}\n]/gu, '\ufffd')}\n`);
}
