// Fits the names along an axis. Unlike numbers, they cannot be guessed from their neighbours, so none should be left out.
import { clamp, degrees } from '../../math/scalar.ts';
import type { Size } from '../../scene/frame.ts';
import type { Fit, Style } from './style.ts';

export interface NameLayout {
  /** Their angle, where they are too long to lie level. */
  readonly slant?: number;
  readonly fit?: Fit;
}

const SLANT = degrees(40);
const LEAST_SCALE = 0.6;
/** The share of the view's width, or height, that names may take up. */
const MOST_DEPTH = 0.22;
/** In ems: the least room between two names. */
const GAP = 0.3;

/** The width of the widest, and the height of the tallest. */
export function largestOf(names: readonly string[], style: Style, fit?: Fit): Size {
  const all = names.map((name) => style.words(name, 'tick', fit));
  return [Math.max(0, ...all.map(({ width }) => width)), Math.max(0, ...all.map(({ height }) => height))];
}

/** For names at the side of a chart. */
export function namesBeside([width]: Size): NameLayout {
  return { fit: { room: MOST_DEPTH * width } };
}

/** For names below a chart, about `pitch` pixels apart: level, in a few lines if need be, or else slanted. */
export function namesBelow(names: readonly string[], style: Style, pitch: number, [, height]: Size): NameLayout {
  const [level, depth] = [{ room: pitch - GAP * style.em }, MOST_DEPTH * height];
  const [widest, tallest] = largestOf(names, style, level);
  const slant = pitch * Math.sin(SLANT) > style.em ? SLANT : degrees(90);
  const length = depth / Math.sin(slant);
  const scale = clamp(length / largestOf(names, style)[0], LEAST_SCALE, 1);
  const levelScale = Math.min(1, level.room / widest, depth / tallest);
  if (levelScale >= 0.85 * scale) return { fit: { ...level, scale: Math.min(1, depth / tallest) } };
  return { slant, fit: { scale, room: length / LEAST_SCALE } };
}

/** Shrinks names until they are clear of each other, now that the pixels between them are known. */
export function squeezed(
  names: readonly string[],
  style: Style,
  { slant, fit, pitch, isBelow }: NameLayout & { readonly pitch: number; readonly isBelow: boolean },
): Fit {
  const [widest, tallest] = largestOf(names, style, { room: fit?.room });
  const needed = ((isBelow && !slant ? widest : tallest) + GAP * style.em) / (slant ? Math.sin(slant) : 1);
  return { ...fit, scale: clamp(pitch / needed, LEAST_SCALE, fit?.scale ?? 1) };
}
