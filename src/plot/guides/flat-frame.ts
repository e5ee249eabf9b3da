// The axes and grid of a chart in a plane.
import * as box from '../../math/bounds.ts';
import { clamp, mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Padding } from '../../scene/content.ts';
import { placing } from '../chart.ts';
import { LAYERS } from '../mark.ts';
import { arrowhead, regionOf } from '../polygons.ts';
import { spanOf } from '../scale.ts';
import { type Tick, ticksOf } from '../ticks.ts';
import type { Easel } from './easel.ts';
import { squeezed } from './names.ts';
import { depthOf, drawRuler, type Graduation, ticksFor, widestOf } from './ruler.ts';
import type { Style } from './style.ts';

export interface FrameRule {
  readonly graduations: readonly Graduation[];
  readonly hasGrid: boolean;
  /** Whether the axes cross at the origin, and end in arrows. */
  readonly crosses: boolean;
}

export const GRID_OPACITY = 0.14;
/** In ems: how far an arrow reaches past the box, and the length of its head. */
const [OVERSHOOT, HEAD] = [1.1, 0.65];
const UNITS = [vec.X, vec.Y];

export function flatPadding({ graduations: [x, y], crosses }: FrameRule, style: Style): Padding {
  const { em, gap } = style;
  const overhang = x.rule.categories ? 0 : widestOf(ticksOf(x.scale, x.rule, 6), style) / 2;
  // The first of some slanted names reaches back past the corner.
  const first = x.slant ? style.words(x.rule.categories?.[0] ?? '', 'tick', x.fit).width * Math.cos(x.slant) : 0;
  const bare = (graduation: Graduation): Graduation => (crosses ? { ...graduation, label: undefined } : graduation);
  const [left, bottom] = [Math.max(overhang, first, depthOf(bare(y), style, false)), depthOf(bare(x), style, true)];
  if (!crosses) return [left, bottom, overhang, em / 2];
  return [left, bottom, OVERSHOOT * em + gap + (x.label?.width ?? 0), OVERSHOOT * em + gap + (y.label?.height ?? 0)];
}

function drawGrid(easel: Easel, ticks: readonly Tick[][]): void {
  const [min, max] = easel.chart.box;
  const linesAt = (isMinor: boolean): Vec3[][] =>
    ticks.flatMap((along, axis) =>
      along
        .filter(({ text }) => (text === undefined) === isMinor)
        .map(({ fraction }) => mix(min[axis], max[axis], fraction))
        .map((place) => [min, max].map(([x, y]): Vec3 => (axis === 0 ? [place, y, 0] : [x, place, 0]))),
    );
  const paint = {
    color: easel.style.ink,
    layer: LAYERS.grid,
    look: { width: Math.max(1, 0.7 * easel.style.lineWidth) },
  };
  easel.lines(linesAt(false), { ...paint, key: 'grid', opacity: GRID_OPACITY });
  easel.lines(linesAt(true), { ...paint, key: 'fine grid', opacity: 0.4 * GRID_OPACITY });
}

/** The arrow at the end of an axis, and the label beyond it. */
function drawArrow(easel: Easel, axis: number, end: Vec3, { label }: Graduation): void {
  const { em, gap, ink } = easel.style;
  const pixel = vec.scale(UNITS[axis], 1 / easel.pixelsPerUnit(end, UNITS[axis]));
  const past = (pixels: number): Vec3 => vec.addScaled(end, pixel, pixels);
  easel.lines([[end, past((OVERSHOOT - HEAD / 2) * em)]], { key: `shaft ${axis}`, layer: LAYERS.contour });
  easel.draw(regionOf([arrowhead(past(OVERSHOOT * em), vec.scale(pixel, HEAD * em))]), { key: `arrow ${axis}` });
  if (!label) return;
  const centre = easel.toScreen(past(OVERSHOOT * em + gap + (axis === 0 ? label.width : label.height) / 2));
  const caption = { key: `label ${axis}`, words: label, anchor: end, centre, angle: 0, color: ink, opacity: 1 };
  easel.caption(easel.keptInView(caption), 0);
}

export function drawFlatFrame(easel: Easel, { graduations, hasGrid, crosses }: FrameRule): void {
  const { chart, style } = easel;
  const [[min, max], size] = [chart.box, box.size(chart.box)];
  const corner = [0, 1].map((axis) =>
    crosses && !chart.scales[axis].log ? clamp(placing(chart, axis)(0), min[axis], max[axis]) : min[axis],
  );
  const lengths = UNITS.map((along, axis) => size[axis] * easel.pixelsPerUnit(vec.ZERO, along));
  const ticks = lengths.map((pixels, axis) => ticksFor(graduations[axis], style, pixels, axis === 0));
  if (hasGrid)
    drawGrid(
      easel,
      ticks.map((along, axis) => (graduations[axis].rule.categories ? [] : along)),
    );
  for (const axis of [0, 1]) {
    const [from, to] = [min, max].map(([x, y]): Vec3 => (axis === 0 ? [x, corner[1], 0] : [corner[0], y, 0]));
    const [{ label, slant, fit, rule, scale }, across] = [graduations[axis], UNITS[1 - axis]];
    const pitch = lengths[axis] / spanOf(scale);
    // The other axis would run through the zero.
    const isCrossed = corner[1 - axis] > min[1 - axis];
    drawRuler(easel, {
      key: `axis ${axis}`,
      from,
      to,
      outward: vec.scale(across, -1),
      inside: vec.addScaled(vec.mix(from, to, 0.5), across, size[1 - axis] / 2),
      ticks: ticks[axis].filter(({ value }) => !isCrossed || value !== 0),
      label: crosses ? undefined : label,
      slant,
      fit: rule.categories && squeezed(rule.categories, style, { slant, fit, pitch, isBelow: axis === 0 }),
      isFlipped: axis === 1,
      rank: axis,
      layer: crosses ? LAYERS.contour : LAYERS.frame,
    });
    if (crosses) drawArrow(easel, axis, to, graduations[axis]);
  }
}
