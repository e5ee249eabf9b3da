// Keeps words clear of each other. Their opacity is a continuous function of the camera, so that none flickers.
import type { Color } from '../../math/color.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import { ramp, type Words } from './style.ts';

/** Words in their place on screen, in pixels from the view's centre with Y up. */
export interface Caption {
  readonly key: string;
  readonly words: Words;
  /** The point of the box that it goes with, and takes its depth from. */
  readonly anchor: Vec3;
  readonly centre: Vec2;
  readonly angle: number;
  readonly color: Color;
  readonly opacity: number;
  readonly layer?: number;
}

/** How far words reach from their centre along a unit vector. */
export function reachOf({ words, angle }: Pick<Caption, 'words' | 'angle'>, [x, y]: Vec2): number {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return (Math.abs(x * cos + y * sin) * words.width + Math.abs(y * cos - x * sin) * words.height) / 2;
}

/** The widest gap between two captions along a side of either. It is negative where they overlap. */
function gapBetween(a: Caption, b: Caption): number {
  const [dx, dy] = [b.centre[0] - a.centre[0], b.centre[1] - a.centre[1]];
  let widest = -Infinity;
  for (const angle of [a.angle, a.angle + Math.PI / 2, b.angle, b.angle + Math.PI / 2]) {
    const along: Vec2 = [Math.cos(angle), Math.sin(angle)];
    widest = Math.max(widest, Math.abs(dx * along[0] + dy * along[1]) - reachOf(a, along) - reachOf(b, along));
  }
  return widest;
}

/** How clearly a caption may show beside another. The band is narrow, so that a still picture seldom falls in it. */
function clearance(a: Caption, b: Caption, room: number): number {
  return ramp(room * a.words.em, (room + 0.06) * a.words.em, gapBetween(a, b));
}

/** Leaves every second, fourth… of a row of captions, counting from `pivot`, where all would be too close. */
export function thinned(row: readonly Caption[], pivot: number): Caption[] {
  const opacities = row.map((_, i): number => (i === pivot ? 1 : 0));
  for (let stride = 1; stride < row.length; stride *= 2) {
    const kept = [...row.keys()].filter((i) => (i - pivot) % stride === 0);
    const fit = Math.min(1, ...kept.slice(1).map((i) => clearance(row[i], row[i - stride], 0.16)));
    for (const i of kept) opacities[i] = Math.max(opacities[i], fit);
    if (fit === 1) break;
  }
  return row.map((caption, i) => ({ ...caption, opacity: caption.opacity * opacities[i] }));
}

/** Fades each caption as it comes near one that is before it in the list. */
export function untangled(captions: readonly Caption[]): Caption[] {
  const shown: Caption[] = [];
  for (const caption of captions) {
    let { opacity } = caption;
    for (const other of shown)
      if (opacity > 0) opacity *= 1 - Math.min(1, 4 * other.opacity) * (1 - clearance(caption, other, 0.04));
    if (opacity > 0) shown.push({ ...caption, opacity });
  }
  return shown;
}
