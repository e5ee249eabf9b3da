// How large text is where the film does not say.
import { KinoraError } from '../../math/error.ts';
import type { Pen } from '../content.ts';
import type { Size } from '../frame.ts';
import { surroundingsOf } from '../measure.ts';
import { screenUnit } from '../pin.ts';
import type { Placed } from '../placed.ts';
import { shotAt } from '../shot.ts';

/** In pixels of a picture 1080 high. */
const [LABEL_SIZE, PINNED_SIZE] = [34, 54];
/** Fewer pixels than this cannot be read. */
const LEAST_LEGIBLE = 10;
/** Text in the scene, as a share of what the camera sees from bottom to top, or else of the scene's diagonal. */
const [SHARE_OF_VIEW, SHARE_OF_SCENE] = [0.07, 0.075];
/** The share of the picture's width that a long line is shrunk to. */
const WIDEST = 0.9;

function takeTime({ run: { timeline } }: Placed, t: number): number {
  return timeline.convert(t, timeline.score.root);
}

/** A view that is part of the picture has somewhat smaller text. */
export function shrinkingIn(view: Size, pixelScale: number): number {
  return Math.min(1, Math.min(...view) / (1080 * pixelScale)) ** 0.35;
}

export function labelSize({ run }: Placed): number {
  return Math.max(LEAST_LEGIBLE, LABEL_SIZE * run.production.pixelScale);
}

/** `advance` is the text's width in ems. */
export function pinnedSize(placed: Placed, t: number, advance: number): number {
  const size: Size = placed.space.sizeAt(takeTime(placed, t));
  const { pixelScale } = placed.run.production;
  const pixels = Math.max(LEAST_LEGIBLE, PINNED_SIZE * pixelScale * shrinkingIn(size, pixelScale));
  return Math.min(pixels, (WIDEST * size[0]) / advance) / screenUnit(size);
}

/** What a camera that the film has placed sees from bottom to top, at its target. An automatic one follows the scene. */
function heightInView(placed: Placed, t: number): number | undefined {
  const shot = shotAt(placed.space, t);
  const local = shot.place.run.timeline.fromTake(t);
  const { height, at } = shot.settings;
  return height.signal?.at(local) ?? (at.signal && shot.cameraAt(local).screen.size);
}

/** It holds for the whole film, and is 0 while the scene is being measured for it. */
export function sizeInScene(placed: Placed, advance: number, pen?: Pen): number {
  const { id, run, space, since } = placed;
  if (!run.production.isOpen) {
    throw new KinoraError('its size follows the whole scene, so its bounds are not known while the film is built.', {
      remedy: 'Give it a size, or use its bounds as a signal: handle.bounds.map(…).',
    });
  }
  const t = takeTime(placed, since);
  const seen = run.timeline.score.fact(`${id} height in view`, () => heightInView(placed, t));
  const { size, sceneSize } = surroundingsOf(space, t);
  if (seen === undefined) return SHARE_OF_SCENE * ((pen ? pen.sceneSize : sceneSize()) ?? 0);
  return seen * Math.min(SHARE_OF_VIEW, (WIDEST * size[0]) / size[1] / advance);
}
