// One axis as it is drawn: a line, its ticks, their numbers and its label.
import { clamp } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Scale } from '../scale.ts';
import { type Tick, type TickRule, ticksOf } from '../ticks.ts';
import { type Caption, reachOf, thinned } from './captions.ts';
import type { Easel } from './easel.ts';
import { largestOf, type NameLayout } from './names.ts';
import { ramp, type Style, type Words } from './style.ts';

/** What there is to say of one scale. */
export interface Graduation extends NameLayout {
  readonly scale: Scale;
  readonly rule: TickRule;
  readonly label?: Words;
}

export function widestOf(ticks: readonly Tick[], style: Style): number {
  return Math.max(0, ...ticks.map(({ text }) => (text ? style.words(text, 'tick').width : 0)));
}

/** As many ticks as suit a length in pixels. Numbers that lie side by side need more room than those in a column. */
export function ticksFor({ scale, rule }: Graduation, style: Style, pixels: number, isLevel: boolean): Tick[] {
  for (let count = clamp(Math.round(pixels / style.em / (isLevel ? 5.5 : 4)), 5, 7); ; count--) {
    const ticks = ticksOf(scale, rule, count);
    const [first, second] = ticks;
    const room = second?.text === undefined ? Infinity : pixels * Math.abs(second.fraction - first.fraction);
    if (count <= 2 || room > (isLevel ? widestOf(ticks, style) + 1.2 * style.em : 1.6 * style.em)) return ticks;
  }
}

/** A label as short as a letter or two always stands level. */
function isShort({ typeset }: Words): boolean {
  return typeset.advance < 1.7;
}

/** How far a ruler's numbers and label reach from it, in pixels, where it is level on screen or upright. */
export function depthOf(graduation: Graduation, style: Style, isLevel: boolean): number {
  const { scale, rule, label, slant = 0, fit } = graduation;
  const texts = [3, 5, 7].flatMap((count) => ticksOf(scale, rule, count).flatMap(({ text }) => text || []));
  const [widest, tallest] = largestOf(texts, style, fit);
  const numbers = isLevel ? Math.max(style.em, tallest) * Math.cos(slant) + widest * Math.sin(slant) : widest;
  const labelled = label ? 1.5 * style.gap + (!isLevel && isShort(label) ? label.width : label.height) : 0;
  return style.tickLength + style.gap + numbers + labelled;
}

export interface Ruler extends Pick<Graduation, 'label' | 'slant' | 'fit'> {
  readonly key: string;
  readonly from: Vec3;
  readonly to: Vec3;
  /** The unit vector in the box along which its ticks point. */
  readonly outward: Vec3;
  /** A point on the side that its numbers keep away from. */
  readonly inside: Vec3;
  readonly ticks: readonly Tick[];
  /** Whether the top of its label is outward, in place of the foot. */
  readonly isFlipped?: boolean;
  readonly opacity?: number;
  /** Where numbers meet, those of the higher rank give way. */
  readonly rank: number;
  readonly layer?: number;
  /** Leaves out the line itself. */
  readonly isBare?: boolean;
}

const dot = (a: Vec2, b: Vec2): number => a[0] * b[0] + a[1] * b[1];
const toward = (a: Vec2, b: Vec2, by: number): Vec2 => [a[0] + by * b[0], a[1] + by * b[1]];

function unit([x, y]: Vec2): Vec2 {
  const length = Math.hypot(x, y);
  return length > 0 ? [x / length, y / length] : [0, -1];
}

/** On screen: a ruler's direction, its outward normal, and the direction in which numbers stand off their ticks. */
function directionsOf(
  easel: Easel,
  { from, to, outward, inside }: Ruler,
): Record<'along' | 'normal' | 'standOff', Vec2> {
  const middle = vec.mix(from, to, 0.5);
  const between = (a: Vec3, b: Vec3): Vec2 => toward(easel.toScreen(b), easel.toScreen(a), -1);
  const [along, away] = [unit(between(from, to)), between(inside, middle)];
  const side = dot([along[1], -along[0]], away) < 0 ? -1 : 1;
  const normal: Vec2 = [side * along[1], -side * along[0]];
  const tick = between(middle, vec.addScaled(middle, outward, 1 / easel.pixelsPerUnit(middle, outward)));
  // Numbers continue their grid lines, unless those are seen end on or along the ruler.
  return { along, normal, standOff: unit(toward(tick, normal, 0.8 - Math.min(0, dot(tick, normal)))) };
}

/** The tick from which numbers are thinned: zero, or the one that would keep it. */
function pivotOf(ticks: readonly Tick[]): number {
  const zero = ticks.findIndex(({ value }) => value === 0);
  const isOdd = ticks.length > 2 && Math.round(ticks[0].value / (ticks[1].value - ticks[0].value)) % 2 !== 0;
  return zero >= 0 ? zero : Number(isOdd);
}

export function drawRuler(easel: Easel, ruler: Ruler): void {
  const { key, from, to, outward, ticks, label, slant = 0, fit, opacity = 1, rank } = ruler;
  const { style } = easel;
  if (opacity === 0) return;
  const marks = ticks.map(({ fraction, text }) => {
    const foot = vec.mix(from, to, fraction);
    const length = style.tickLength * (text === undefined ? 0.55 : 1);
    return [foot, vec.addScaled(foot, outward, length / easel.pixelsPerUnit(foot, outward))];
  });
  easel.lines(ruler.isBare ? marks : [[from, to], ...marks], { key, opacity, layer: ruler.layer });
  const { along, normal, standOff } = directionsOf(easel, ruler);
  const numbered = ticks.filter(({ text }) => text);
  const start = style.tickLength + style.gap;
  const numbers = numbered.map(({ fraction, value, text = '' }): Caption => {
    const [anchor, shape] = [vec.mix(from, to, fraction), { words: style.words(text, 'tick', fit), angle: slant }];
    const clear = toward(easel.toScreen(anchor), standOff, (start + reachOf(shape, normal)) / dot(standOff, normal));
    // A slanted name ends at its tick, and a number at a corner of the box leans away from the next axis's.
    const lean = easel.chart.isSolid && !ruler.isBare ? ramp(0.06, 0, fraction) - ramp(0.94, 1, fraction) : 0;
    const centre = toward(
      toward(clear, along, 0.22 * style.em * lean),
      [-1, 0],
      slant && (Math.cos(slant) * shape.words.width) / 2,
    );
    return { ...shape, key: `${key} ${value}`, anchor, centre, color: style.muted, opacity };
  });
  for (const caption of thinned(numbers, pivotOf(numbered))) easel.caption(caption, rank + 1);
  if (!label) return;
  const lie = Math.atan2(normal[0], -normal[1]);
  const angle = isShort(label) ? 0 : ruler.isFlipped ? lie + Math.PI : clamp(lie, -Math.PI / 2, Math.PI / 2);
  const anchor = vec.mix(from, to, 0.5);
  const past = 2 * Math.max(0, ...numbers.map((caption) => reachOf(caption, normal))) + 1.5 * style.gap;
  const centre = toward(easel.toScreen(anchor), normal, start + past + reachOf({ words: label, angle }, normal));
  const caption = { key: `${key} label`, words: label, anchor, centre, angle, color: style.ink, opacity };
  easel.caption(easel.keptInView(caption), 0);
}
