// Names each labelled mark beside a sample of its look.
import type { Color } from '../../math/color.ts';
import { clamp, mix } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Pen } from '../../scene/content.ts';
import type { Look } from '../../scene/look.ts';
import { defaultWidth } from '../../scene/material.ts';
import type { Placed } from '../../scene/placed.ts';
import { colorGroupsOf, type Figure } from '../figure.ts';
import { colorScaleOf } from '../layout.ts';
import { LAYERS, type Mark, TINT_OPACITY } from '../mark.ts';
import { rectangle, regionOf } from '../polygons.ts';
import type { Easel } from './easel.ts';
import { ramp, type Style, type Words } from './style.ts';
import type { Rect } from './surround.ts';

/** Above the axes, beside them, or in one of their corners. */
export const LEGEND_PLACES = ['top', 'right', 'top-left', 'top-right', 'bottom-left', 'bottom-right'] as const;
export type LegendPlace = (typeof LEGEND_PLACES)[number];

interface Entry {
  readonly words: Words;
  readonly swatch: Mark['swatch'];
  readonly color?: Color;
  readonly look: Look;
  /** An entry comes and goes with its mark, and keeps its place meanwhile. */
  readonly opacity: number;
}

/** In ems: the length of a swatch, the room after it and after an entry, and the room between rows. */
const [SWATCH, AFTER_SWATCH, AFTER_ENTRY, BETWEEN_ROWS] = [1.7, 0.45, 1.2, 0.4];

/** The name of a translucent mark is written in full ink, down to this opacity. */
const FAINTEST_MARK = 0.4;

function presenceOf(placed: Placed, axes: Placed, t: number): number {
  if (placed === axes || !placed.parent) return 1;
  const own = placed.isShown(t) ? placed.opacity(t) * (placed.override<number>('progress', t) ?? 1) : 0;
  return clamp(own, 0, 1) * presenceOf(placed.parent, axes, t);
}

export function entriesOf(figure: Figure, pen: Pen, style: Style, t: number): Entry[] {
  return figure.marks.flatMap(({ placed, mark: { swatch } }) => {
    const { label } = placed.values(t) as { label?: string };
    if (!label) return [];
    const look = placed.look(t);
    const group = colorGroupsOf(figure).find(({ marks }) => marks.some((each) => each.placed === placed));
    const mapped = group && !placed.hasOwnColor(t) ? colorScaleOf(figure, group, pen.theme, t).map.at(0.5) : undefined;
    const color = mapped ?? look.color ?? placed.spec.content.defaultColor?.(pen.theme);
    return { words: style.words(label, 'legend'), swatch, color, look, opacity: presenceOf(placed, figure.placed, t) };
  });
}

export interface Legend {
  /** Each entry, and the left end of its middle line, from the legend's top left corner. */
  readonly cells: readonly { readonly entry: Entry; readonly at: Vec2 }[];
  readonly width: number;
  readonly height: number;
}

/** Sets entries in rows no longer than `room`. With no room, they make a column. */
export function arrangeLegend(entries: readonly Entry[], { em }: Style, room: number): Legend {
  const pitch = Math.max(0, ...entries.map(({ words }) => words.height)) + BETWEEN_ROWS * em;
  let [x, row, width] = [0, 0, 0];
  const cells = entries.map((entry): Legend['cells'][number] => {
    const length = (SWATCH + AFTER_SWATCH) * em + entry.words.width;
    if (x > 0 && x + length > room) [x, row] = [0, row + 1];
    const at: Vec2 = [x, -(row + 0.5) * pitch];
    width = Math.max(width, x + length);
    x += length + AFTER_ENTRY * em;
    return { entry, at };
  });
  return { cells, width, height: entries.length > 0 ? (row + 1) * pitch : 0 };
}

function drawSwatch(easel: Easel, { swatch, color, look, opacity }: Entry, [x, y]: Vec2, key: string): void {
  const { em } = easel.style;
  const onTop = easel.chart.isSolid;
  const paint = { key, color, opacity, layer: LAYERS.legend + 1, matrix: easel.screenAt(vec.ZERO), look: { onTop } };
  const along = (share: number, up = 0): Vec3 => [x + share * SWATCH * em, y + up * em, 0];
  if (swatch === 'line') {
    const width = look.width ?? defaultWidth('lines', easel.pen.pixelScale);
    easel.lines([[along(0), along(1)]], { ...paint, look: { onTop, width, dash: look.dash } });
  } else if (swatch === 'dot') {
    easel.draw(
      { kind: 'points', positions: Float64Array.from(along(0.6)) },
      { ...paint, look: { onTop, width: em / 2 } },
    );
  } else {
    const patch = regionOf([rectangle(along(0.3, -0.36), along(1, 0.36))]);
    easel.draw(patch, { ...paint, opacity: opacity * (swatch === 'tint' ? TINT_OPACITY : 1) });
  }
}

/** With its top left corner at a point of the screen. */
export function drawLegend(easel: Easel, { cells }: Legend, [left, top]: Vec2): void {
  const { em, ink } = easel.style;
  for (const [i, { entry, at }] of cells.entries()) {
    const [{ words }, opacity] = [entry, ramp(0, FAINTEST_MARK, entry.opacity)];
    const [x, y] = [left + at[0], top + at[1]];
    drawSwatch(easel, entry, [x, y], `swatch ${i}`);
    const centre: Vec2 = [x + (SWATCH + AFTER_SWATCH) * em + words.width / 2, y];
    easel.caption(
      { key: `entry ${i}`, words, anchor: vec.ZERO, centre, angle: 0, color: ink, opacity, layer: LAYERS.legend + 1 },
      -2,
    );
  }
}

/** In a corner of the chart, on a panel that dims what lies below. */
export function drawInsetLegend(easel: Easel, legend: Legend, rect: Rect, place: LegendPlace): void {
  const { em } = easel.style;
  const left = mix(rect.left + em, rect.right - em - legend.width, Number(place.endsWith('right')));
  const top = mix(rect.bottom + 0.7 * em + legend.height, rect.top - 0.7 * em, Number(place.startsWith('top')));
  const panel = rectangle([left - em / 2, top - legend.height - em / 5], [left + legend.width + em / 2, top + em / 5]);
  const presence = Math.max(0, ...legend.cells.map(({ entry }) => entry.opacity));
  const paint = { layer: LAYERS.legend, matrix: easel.screenAt(vec.ZERO), look: { onTop: easel.chart.isSolid } };
  easel.draw(regionOf([panel]), {
    ...paint,
    key: 'legend',
    color: easel.pen.theme.background,
    opacity: 0.85 * presence,
  });
  easel.lines([[...panel, panel[0]]], { ...paint, key: 'legend border', opacity: 0.25 * presence });
  drawLegend(easel, legend, [left, top]);
}
