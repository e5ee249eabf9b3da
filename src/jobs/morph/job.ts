// `kinora morph`: two films, models or RIB files in; the film from one to the other out.
import { extname } from 'node:path';
import { MODEL_EXTENSIONS } from '../formats/models/kinds.ts';
import { checkInteger, mustBe } from '../math/check.ts';
import { problem } from '../math/error.ts';
import { type MorphOptions, readRules } from '../morph/options.ts';
import type { Pairing } from '../morph/plan.ts';
import { morphScenes, type Pace } from '../morph/scenes/film.ts';
import { broughtTo, stillOf } from '../morph/scenes/still.ts';
import { shownPath } from '../output/paths.ts';
import type { Film } from '../scene/film.ts';
import { isPicture, pictureFilm, readPicture } from './morph-pictures.ts';
import { fullPath, openFilm } from './open-film.ts';
import type { RenderOptions } from './options.ts';
import { type RenderResult, render } from './render.ts';
import { asUsage, UsageError } from './usage.ts';

const MOST_FRAMES = 1_000_000;
const USUAL_SECONDS = 2;

export interface MorphRequest {
  readonly frames?: number;
  /** What a single picture or model shows. */
  readonly amount?: number;
  readonly rules: MorphOptions;
  readonly rendering: RenderOptions;
}

export interface MorphJob {
  explain(): Pairing[];
  write(output: string): Promise<RenderResult>;
}

const isModel = (file: string): boolean => MODEL_EXTENSIONS.includes(extname(file).toLowerCase());
const isOneMoment = (output: string): boolean =>
  /\.(png|exr|svg|pdf|obj|stl|ply|iges|igs)$/i.test(output) && !/%\d*d/.test(output);

interface Opened {
  readonly film: Film;
  readonly pace: Pace;
  /** The full paths of what it is made from. */
  readonly inputs: readonly string[];
  explain(): Pairing[];
}

function paceOf({ frames }: MorphRequest, fps: number, size: Pace['size']): Pace {
  return { frames: frames ?? Math.max(2, Math.round(USUAL_SECONDS * fps)), fps, size };
}

async function openPictures(files: readonly string[], request: MorphRequest): Promise<Opened> {
  if (!files.every(isPicture))
    throw new UsageError('A picture morphs only into another picture.', {
      remedy: 'Give two pictures, or two scenes.',
    });
  const pictures = await Promise.all(files.map(readPicture));
  const { fps = 30, size = [pictures[0].width, pictures[0].height] } = request.rendering;
  const pace = paceOf(request, fps, size);
  const pairing: Pairing = { parts: files.map((it) => [it]), reason: 'position', method: 'warp', timing: [0, 1] };
  const inputs = files.map((file) => fullPath('A picture', file));
  return { film: pictureFilm(pictures, request.rules.landmarks ?? [], pace), pace, inputs, explain: () => [pairing] };
}

/** Each side is its film's first moment. */
async function openScenes(files: readonly string[], request: MorphRequest): Promise<Opened> {
  const { size, fps, onWarning } = request.rendering;
  const rules = asUsage(() => readRules(request.rules, 2));
  const from = await openFilm(files[0], { size, fps });
  const to = await openFilm(files[1], { size: from.take.size });
  const [first, last] = [from, to].map(({ take }, side) => {
    const [frame, at] = [take.at(0), { file: fullPath('The film', files[side]) }];
    for (const warning of take.warnings) onWarning?.(warning);
    if (frame.views.filter(({ items }) => items.length > 0).length > 1)
      onWarning?.(problem('Of its views, only the fullest takes part.', { at }));
    return stillOf(frame);
  });
  const pace = paceOf(request, from.take.fps, from.take.size);
  const { film, plan } = morphScenes(first, broughtTo(first, last, files.some(isModel)), rules, pace);
  return {
    film,
    pace,
    inputs: [from, to].flatMap(({ host }) => [...host.assets.keys()]),
    explain: () => plan.explain(),
  };
}

/** The source gives the size and the frame rate, unless the request does. */
export async function openMorph(source: string, target: string, request: MorphRequest): Promise<MorphJob> {
  const { frames, amount, rendering } = request;
  asUsage(() => {
    if (frames !== undefined) checkInteger('--frames', frames, 2, MOST_FRAMES);
    if (amount !== undefined && !(amount >= 0 && amount <= 1)) throw mustBe('--amount', 'from 0 to 1', amount);
  });
  const files = [source, target];
  const { film, pace, inputs, explain } = await (files.some(isPicture) ? openPictures : openScenes)(files, request);
  return {
    explain,
    write(output): Promise<RenderResult> {
      const path = fullPath('The output', output);
      if (inputs.includes(path)) {
        throw new UsageError(`The morph is made from ${shownPath(path)}, which the output would replace.`, {
          remedy: 'Give the output another name.',
        });
      }
      const shown = amount ?? (isOneMoment(output) ? 0.5 : undefined);
      const at = shown === undefined ? undefined : (shown * (pace.frames - 1)) / pace.fps;
      return render(film, output, { ...rendering, at });
    },
  };
}
