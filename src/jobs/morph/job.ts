// `kinora morph`: two films, models or RIB files in; the film from one to the other out.
import { dirname } from 'node:path';
import { checkInteger, mustBe } from '../../math/check.ts';
import { type MorphOptions, readRules } from '../../morph/options.ts';
import type { Pairing } from '../../morph/plan.ts';
import { shownPath } from '../../output/paths.ts';
import { NodeHost } from '../node-host.ts';
import { fullPath } from '../open-film.ts';
import { checkAll, RENDER_CHECKS, type RenderOptions } from '../options.ts';
import { type RenderResult, renderWith } from '../render.ts';
import { asUsage, UsageError } from '../usage.ts';
import { loadMorph, type MorphOrder, type Stretch } from './film.ts';
import { isPicture } from './pictures.ts';

const MOST_FRAMES = 1_000_000;

export interface MorphRequest {
  readonly frames?: number;
  /** What a single picture or model shows. */
  readonly amount?: number;
  /** Each side is its film's first moment, unless these say otherwise. */
  readonly sourceAt?: Stretch;
  readonly targetAt?: Stretch;
  readonly rules: MorphOptions;
  readonly rendering: RenderOptions;
}

export interface MorphJob {
  explain(): Pairing[];
  write(output: string): Promise<RenderResult>;
}

const isOneMoment = (output: string): boolean =>
  /\.(png|exr|svg|pdf|obj|stl|ply|iges|igs)$/i.test(output) && !/%\d*d/.test(output);

function checkPictures(files: readonly string[], { sourceAt, targetAt, rules }: MorphRequest): void {
  if (!files.every(isPicture))
    throw new UsageError('A picture morphs only into another picture.', {
      remedy: 'Give two pictures, or two scenes.',
    });
  const { landmarks, pairs = {}, timing = {}, ...others } = rules;
  const [pair, timed] = [pairs, timing].map((it) => Object.keys(it).length > 0);
  const flags = { ...others, pair, timing: timed, 'source-at': sourceAt, 'target-at': targetAt };
  const [flag] = Object.entries(flags).find(([, value]) => value) ?? [];
  if (flag) throw new UsageError(`Pictures have no use for --${flag}.`, { remedy: 'Guide them with --landmark.' });
}

function orderOf(files: readonly string[], request: MorphRequest): MorphOrder {
  const { frames, amount, sourceAt = [0, 0], targetAt = [0, 0], rules, rendering } = request;
  if (frames !== undefined) checkInteger('--frames', frames, 2, MOST_FRAMES);
  if (amount !== undefined && !(amount >= 0 && amount <= 1)) throw mustBe('--amount', 'from 0 to 1', amount);
  for (const moment of [...sourceAt, ...targetAt])
    if (moment !== 'end' && !(moment >= 0 && moment < Infinity)) throw mustBe("A side's time", '0 or more', moment);
  if (!files.some(isPicture)) readRules(rules, 2);
  const paths = files.map((file) => fullPath('A side', file));
  return { files: paths, stretches: [sourceAt, targetAt], rules, frames, size: rendering.size, fps: rendering.fps };
}

export async function openMorph(source: string, target: string, request: MorphRequest): Promise<MorphJob> {
  const [{ amount, rendering }, files] = [request, [source, target]];
  checkAll('morph', rendering, RENDER_CHECKS);
  if (files.some(isPicture)) checkPictures(files, request);
  const order = asUsage(() => orderOf(files, request));
  const [file] = order.files;
  const host = new NodeHost(dirname(file));
  const { film, pace, warnings, explain } = await loadMorph(order, host);
  for (const warning of warnings) rendering.onWarning?.(warning);
  return {
    explain,
    write(output): Promise<RenderResult> {
      const path = fullPath('The output', output);
      if (host.assets.has(path)) {
        throw new UsageError(`The morph is made from ${shownPath(path)}, which the output would replace.`, {
          remedy: 'Give the output another name.',
        });
      }
      if (/\.html?$/i.test(path)) {
        throw new UsageError('morph does not write pages.', {
          remedy: "Call morph() from 'kinora/morph' in a film, and render that to a page.",
        });
      }
      const shown = amount ?? (isOneMoment(output) ? 0.5 : undefined);
      const at = shown === undefined ? undefined : (shown * (pace.frames - 1)) / pace.fps;
      const made = { loaded: film, source: { file, prepared: JSON.stringify(order), isMorph: true }, host };
      return renderWith(made, output, { ...rendering, at });
    },
  };
}
