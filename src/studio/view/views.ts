// How the film is being looked at. None of this is written to a file.

import { computed, type Signal, signal } from '@preact/signals';
import * as vec from '../../math/vec3.ts';
import { capitalised } from '../../math/words.ts';
import type { ViewportLook } from '../../player/viewport/viewport.ts';
import type { Size } from '../../scene/frame.ts';
import { mainViewOf } from '../shared/main-view.ts';
import { frame, info, playback, survey } from '../state/film.ts';
import { preference } from '../state/preferences.ts';
import { inspection } from '../state/selection.ts';
import { framing, fromSide, type Lens, lensOf } from './lens.ts';

export type Tool = 'move' | 'turn' | 'scale' | 'touch';

export const tool = signal<Tool>('move');
export const look = signal<ViewportLook>({});
export const hasGrid = preference('grid', true);

/** One of the pictures. With no lens, it is seen through the film's own camera. */
export interface Pane {
  readonly name: string;
  readonly lens: Signal<Lens | undefined>;
  /** Whether it keeps looking from one side. */
  readonly isFixed?: boolean;
}

export const mainPane: Pane = { name: 'Main view', lens: signal(undefined) };
export const panes = signal<readonly Pane[]>([mainPane]);

/** Where an empty stage is seen from. */
export const FIRST_LENS: Lens = { from: [4.5, 3.6, 9], to: [0, 1.3, 0], up: vec.Y, roll: 0, fov: 35 };

export const filmsLens = computed(() =>
  frame.value ? lensOf(mainViewOf(frame.value).camera, info.value?.up ?? vec.Y) : FIRST_LENS,
);
export const mainLens = computed(() => mainPane.lens.value ?? filmsLens.value);

/** The size of a picture with the stereo that is chosen, in which each eye has the whole of `size`. */
export function sizeInStereo([width, height]: readonly number[]): Size {
  const { stereo } = look.value;
  return [stereo === 'side-by-side' ? 2 * width : width, stereo === 'over-under' ? 2 * height : height];
}

export function takeTool(chosen: Tool): void {
  tool.value = chosen;
  // What was done to the film as its viewer is in no file, and so would be in no export. But others may be at it.
  if (chosen !== 'touch' && !playback.conductor) void playback.session.drop(playback.session.inputs);
}

export function lookThrough(lens: Lens | undefined): void {
  mainPane.lens.value = lens;
}

/** An automatic camera follows what is moved, which would then seem to stay where it is. */
export function holdView(): void {
  if (!survey.value.hasCamera) lookThrough(mainLens.value);
}

export function frameSelection(): void {
  const bounds = inspection.value?.bounds;
  for (const { lens } of bounds ? panes.value : [])
    lens.value = bounds && framing(lens.value ?? filmsLens.value, bounds);
}

export function showPanes(count: number): void {
  const sides = (['top', 'front', 'side'] as const).map((side) => ({
    name: `${capitalised(side)} view`,
    lens: signal<Lens | undefined>(fromSide(mainLens.value, side)),
    isFixed: true,
  }));
  panes.value =
    count === 2 ? [mainPane, { name: 'Second view', lens: signal(undefined) }] : [mainPane, ...sides].slice(0, count);
}
