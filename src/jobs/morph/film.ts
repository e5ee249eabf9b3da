// The film that `kinora morph` draws. Each drawing thread makes its own from the same order.
import { extname } from 'node:path';
import { MODEL_EXTENSIONS } from '../../formats/models/kinds.ts';
import { type Problem, problem } from '../../math/error.ts';
import { mix } from '../../math/scalar.ts';
import { type MorphOptions, readRules } from '../../morph/options.ts';
import type { Pairing } from '../../morph/plan.ts';
import { morphScenes, type Pace } from '../../morph/scenes/film.ts';
import { bringerTo, type Still, stillOf } from '../../morph/scenes/still.ts';
import type { Film } from '../../scene/film.ts';
import type { Size } from '../../scene/frame.ts';
import type { Host } from '../../scene/host.ts';
import { openTake } from '../../scene/open-take.ts';
import type { Take } from '../../scene/take.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Moment } from '../options.ts';
import { timeOf } from '../timing.ts';
import { Warnings } from '../warnings.ts';
import { isPicture, pictureFilm } from './pictures.ts';

const USUAL_SECONDS = 2;

/** The times of a side's film that the morph's first and last frames show. */
export type Stretch = readonly [first: Moment, last: Moment];

/** Plain data. The source gives the size and the frame rate, unless this does. */
export interface MorphOrder {
  /** Full paths, of two pictures or two films. */
  readonly files: readonly string[];
  readonly stretches: readonly Stretch[];
  readonly rules: MorphOptions;
  readonly frames?: number;
  readonly size?: Size;
  readonly fps?: number;
}

export interface LoadedMorph {
  readonly film: Film;
  readonly pace: Pace;
  readonly warnings: readonly Problem[];
  explain(): Pairing[];
}

const isModel = (file: string): boolean => MODEL_EXTENSIONS.includes(extname(file).toLowerCase());

function paceOf({ frames }: MorphOrder, fps: number, size: Size): Pace {
  return { frames: frames ?? Math.max(2, Math.round(USUAL_SECONDS * fps)), fps, size };
}

async function loadPictures(order: MorphOrder, host: Host): Promise<LoadedMorph> {
  const pictures = await Promise.all(order.files.map(async (file) => host.decodeImage(await host.read(file), file)));
  const { fps = 30, size = [pictures[0].width, pictures[0].height] } = order;
  const [pace, parts] = [paceOf(order, fps, size), order.files.map((file) => [host.locate(file)])];
  return {
    film: pictureFilm(pictures, order.rules.landmarks ?? [], pace),
    pace,
    warnings: [],
    explain: () => [{ parts, reason: 'position', method: 'warp', timing: [0, 1] }],
  };
}

async function loadScenes(order: MorphOrder, host: Host): Promise<LoadedMorph> {
  const { files, stretches } = order;
  const takeOf = async (file: string, size?: Size, fps?: number): Promise<Take> => {
    const loaded = await host.loadFilm(file);
    return openTake(loaded.film, { size, fps, host: loaded.host });
  };
  const first = await takeOf(files[0], order.size, order.fps);
  const warnings = new Warnings(() => {});
  const [from, to] = [first, await takeOf(files[1], first.size)].map((take, side) => {
    const [start, end] = stretches[side].map((moment) => timeOf(moment, take, warnings));
    const frameAt = reuseLast((t: number) => take.at(t));
    if (frameAt(side ? end : start).views.filter(({ items }) => items.length > 0).length > 1)
      warnings.add(problem('Of its views, only the fullest takes part.', { at: { file: files[side] } }));
    warnings.add(...take.warnings);
    const stillAt = reuseLast((t: number) => stillOf(frameAt(t)));
    return (amount: number): Still => stillAt(start === end ? start : mix(start, end, amount));
  });
  const bring = bringerTo(from(0), to(1), files.some(isModel));
  const pace = paceOf(order, first.fps, first.size);
  const { film, plan } = morphScenes(from, (amount) => bring(to(amount)), readRules(order.rules, 2), pace);
  return { film, pace, warnings: warnings.all, explain: () => plan.explain() };
}

export function loadMorph(order: MorphOrder, host: Host): Promise<LoadedMorph> {
  return (order.files.some(isPicture) ? loadPictures : loadScenes)(order, host);
}
