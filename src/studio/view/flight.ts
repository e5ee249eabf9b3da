// A quick fly-through between two views, which can be put in the script or saved as RIB.
import { computed, signal } from '@preact/signals';
import { clamp } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import { spell } from '../../story/editing/words.ts';
import { checkEase } from '../../time/ease.ts';
import { roundStep, snapped } from '../parts/drag.ts';
import { duration, isPlaying, playback, time } from '../state/film.ts';
import { between, heightOf, type Lens } from './lens.ts';

const EASE = checkEase('ease', 'in-out');

export const keys = { start: signal<Lens | undefined>(undefined), end: signal<Lens | undefined>(undefined) };

/** The stretch of the film that it takes: the one that is looped, or all. */
export const flightSpan = (): readonly [number, number] => playback.range ?? [0, duration.value];

const isFlying = signal(false);

/** What the main view is seen through while the flight is previewed. */
export const flightLens = computed(() => {
  const [start, end] = [keys.start.value, keys.end.value];
  if (!isFlying.value || !start || !end) return undefined;
  const [from, to] = flightSpan();
  return between(start, end, EASE(clamp((time.value - from) / (to - from || 1), 0, 1)));
});

export function previewFlight(): void {
  playback.seek(flightSpan()[0]);
  playback.play();
  isFlying.value = true;
  const stop = isPlaying.subscribe((playing) => {
    if (playing) return;
    isFlying.value = false;
    queueMicrotask(() => stop());
  });
}

/** A lens as the labels of a camera. `others` are the lenses that the same camera takes. */
export function lensLabels(lens: Lens, others: readonly Lens[] = []): Record<string, string> {
  const step = 10 ** Math.floor(Math.log10(roundStep(heightOf(lens) / 500)));
  const point = (at: vec.Vec3): string =>
    spell(
      at.map((part) => snapped(part, step)),
      9,
    );
  return {
    position: point(lens.from),
    target: point(lens.to),
    ...(lens.isFlat ? { height: spell(heightOf(lens), 4) } : { fov: spell(lens.fov, 4) }),
    ...([lens, ...others].some(({ roll }) => roll !== 0) && { roll: spell(lens.roll, 4) }),
    ...(lens.up !== vec.Y && lens.up[1] !== 1 && { up: spell(lens.up) }),
  };
}

/** Labels and their values, as a sentence has them. */
export const spellLabels = (labels: Readonly<Record<string, string>>): string =>
  Object.entries(labels).flat().join(' ');

/** The command that makes the flight the film's camera. */
export function flightCommand(name: string, start: Lens, end: Lens): string {
  const [from, to] = flightSpan().map((t) => Number(t.toFixed(3)));
  const [first, last] = [lensLabels(start, [end]), lensLabels({ ...end, isFlat: start.isFlat, up: start.up }, [start])];
  return `VAR CAMERA ${name}; AT ${from}: ${name} set ${spellLabels(first)}; ${name} set ${spellLabels(last)} LASTS ${spell(to - from)};`;
}
