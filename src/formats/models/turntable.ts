// A model's file as a film.

import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import { checkChoice, checkPositive } from '../../math/check.ts';
import { problem } from '../../math/error.ts';
import { degrees } from '../../math/scalar.ts';
import { atLocation } from '../../math/site.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { type CameraOptions, orbit } from '../../scene/camera.ts';
import { type Film, film } from '../../scene/film.ts';
import { timesAcross } from '../../scene/film-times.ts';
import type { Size } from '../../scene/frame.ts';
import type { Handle } from '../../scene/handle.ts';
import type { Stage } from '../../scene/stage.ts';
import type { ModelData } from './data.ts';
import { floorUnder } from './floor.ts';
import { kindOf, type ModelKind } from './kinds.ts';
import { stageModel } from './load.ts';
import type { Model } from './model.ts';
import { type ClipChoice, chooseClips } from './playback.ts';

const TURN_SECONDS = 8;
const ELEVATION = degrees(28);
/** The share of the picture that the model may fill. */
const FILL = 0.9;

/** A view without perspective that holds a box from every side, in a film whose up is the axis `up`. */
function orthographic(bounds: Bounds, up: number, [width, height]: Size): CameraOptions {
  const size = box.size(bounds);
  const across = Math.hypot(...size.filter((_, axis) => axis !== up));
  const tall = size[up] * Math.cos(ELEVATION) + across * Math.sin(ELEVATION);
  return { lookAt: box.centre(bounds), height: (Math.max(tall, (across * height) / width) || 1) / FILL };
}

/** A camera that keeps up with a performer, on a path that is smoothed over a few seconds. */
function following(subject: Handle, lasts: number, up: number): CameraOptions & { readonly distance: number } {
  const times = timesAcross(0, lasts);
  const boxes = times.map((t) => subject.bounds.at(t));
  const reach = Math.max(1, (1.5 * lasts) / times.length);
  const middle = (t: number): Vec3 => {
    const weights = times.map((time) => Math.exp(-(((Math.min(t, lasts) - time) / reach) ** 2)));
    const total = weights.reduce((sum, weight) => sum + weight);
    const mean = (axis: number): number =>
      boxes.reduce((sum, b, i) => sum + weights[i] * box.centre(b)[axis], 0) / total;
    return [mean(0), mean(1), mean(2)];
  };
  const stray = (b: Bounds, i: number): number =>
    Math.hypot(...box.centre(b).map((value, axis) => value - middle(times[i])[axis]));
  const radius = Math.max(...boxes.map((b, i) => Math.max(box.size(b)[up], box.diagonal(b) * 0.8) / 2 + stray(b, i)));
  return { lookAt: middle, distance: (radius || 1) / Math.tan(degrees(35 / 2)) / FILL };
}

interface Showing {
  readonly model: Model;
  readonly kind: ModelKind;
  readonly up: 'y' | 'z';
  /** Of the clip. */
  readonly lasts: number;
}

function turn(stage: Stage, { model, kind, up, lasts }: Showing): void {
  const isPerformance = kind.shown === 'on a floor';
  // A short clip is played a whole number of times, so that the film loops.
  const rounds = lasts > 0 && !isPerformance ? Math.max(1, Math.round(TURN_SECONDS / lasts)) : 1;
  const duration = rounds * lasts || TURN_SECONDS;
  const period = isPerformance ? Math.max(duration, 4 * TURN_SECONDS) : duration;
  const axis = up === 'y' ? 1 : 2;
  const subject = stage.add(model);
  if (kind.shown === 'orthographic') {
    stage.camera(
      orbit({
        period,
        elevation: ELEVATION,
        ...orthographic(subject.bounds.at(0), axis, stage.current.production.size),
      }),
    );
  } else if (isPerformance) {
    stage.add(
      floorUnder(
        timesAcross(0, lasts).map((t) => subject.bounds.at(t)),
        axis,
      ),
    );
    stage.camera(orbit({ period, elevation: degrees(12), ...following(subject, lasts, axis) }));
  } else stage.camera(orbit({ period }));
  stage.wait(duration);
}

/** The clips that `--set clip=` means. A file's own names come first. */
function clipsMeant({ clips }: ModelData, given: string): ClipChoice | undefined {
  if (clips.some(({ name }) => name === given)) return given;
  if (given === '') return undefined;
  if (given === 'none' || given === 'all') return given === 'all' && [...clips.keys()];
  return /^\d+$/.test(given) ? Number(given) : given;
}

function warnOfOtherClips(stage: Stage, { clips: [first, second] }: ModelData, file: string): void {
  if (!second) return;
  const remedy = `Choose another with --set clip=${second.name}.`;
  stage.current.timeline.score.warn('other clips', () =>
    problem(`Only the clip "${first.name}" is used.`, { remedy, at: { file } }),
  );
}

/** Unless its parameters ask for it, the model is neither moved nor scaled. */
export function turntable(data: ModelData, path: string): Film {
  // An error with no place of its own is the file's.
  return atLocation({ file: path }, () => filmOfModel(data, path));
}

function filmOfModel(data: ModelData, path: string): Film {
  const kind = kindOf(path);
  return film(async (stage) => {
    const camera = stage.param('camera', '');
    const isBare = !stage.param('turntable', true);
    const turns = !isBare && camera === '';
    const axis = stage.param('up', '').toLowerCase();
    const up = axis === '' ? undefined : checkChoice('The parameter "up"', axis, ['y', 'z']);
    const scale = checkPositive('The parameter "scale"', stage.param('scale', 1));
    const clip = clipsMeant(data, stage.param('clip', ''));
    if (isBare && clip === undefined) warnOfOtherClips(stage, data, path);
    const lasts = Math.max(0, ...chooseClips(data.clips, clip).map(({ duration }) => duration));
    const whole = stageModel(data, { clip, lights: stage.param('lights', !turns), up: turns ? undefined : up }).scale(
      scale,
    );
    // So that `kinora sample` has something to say of it.
    const model = whole.parts.length > 0 ? whole : whole.named(path.replace(/^.*[\\/]|\.[^.]*$/g, '') || 'model');
    const showing = { model, kind, up: up ?? kind.up, lasts };
    if (turns) return stage.run(film({ up: showing.up }, (inner) => turn(inner, showing)));
    stage.add(model);
    if (camera !== '') stage.camera(model.camera(camera));
    stage.wait(lasts);
  });
}
