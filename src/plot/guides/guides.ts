// Lays out all that axes draw for themselves, keeps room for it, and draws it once the camera is known.
import * as box from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import { clamp, mix } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Padding, Pen } from '../../scene/content.ts';
import type { Room } from '../../scene/sheet.ts';
import { AXES, type Chart } from '../chart.ts';
import { colorGroupsOf, type Figure } from '../figure.ts';
import { chartOf, colorScaleOf, uprightOf } from '../layout.ts';
import { categoriesOf, LAYERS } from '../mark.ts';
import { rectangle, regionOf } from '../polygons.ts';
import { breadthOf, type ColorBar, drawColorBars } from './color-bar.ts';
import { Easel } from './easel.ts';
import { drawFlatFrame, type FrameRule, flatPadding } from './flat-frame.ts';
import { arrangeLegend, drawInsetLegend, drawLegend, entriesOf, type Legend, type LegendPlace } from './legend.ts';
import { type NameLayout, namesBelow, namesBeside } from './names.ts';
import type { Graduation } from './ruler.ts';
import { drawSolidFrame, solidPadding } from './solid-frame.ts';
import type { Style, Words } from './style.ts';
import { type Rect, surroundOf } from './surround.ts';

export interface GuideChoices {
  readonly title?: string;
  readonly grid: boolean;
  readonly cross: boolean;
  readonly legend: LegendPlace | false;
}

/** What stands around the chart. */
interface Furniture {
  readonly title?: Words;
  readonly legend: Legend;
  readonly place: LegendPlace | false;
  readonly bars: readonly ColorBar[];
  /** The room that the axes' own numbers and labels take. */
  readonly inner: Padding;
}

/** The share of the view's width that a title may take, and of its width or height that an axis's label may. */
const [TITLE_ROOM, LABEL_ROOM] = [0.92, 0.75];

/** Roughly how many pixels wide the chart will be. The camera is not known yet, and may depend on the answer. */
function likelyWidth(pen: Pen, chart: Chart): number {
  const [width, height] = box.size(chart.box);
  if (pen.isPinned) return width * mat.largestScale(pen.matrix);
  return 0.75 * (chart.isSolid ? pen.size[0] : Math.min(pen.size[0], (pen.size[1] * width) / height));
}

function graduationsOf(
  { rule, marks }: Figure,
  { chart, style, pen }: Pick<Easel, 'chart' | 'style' | 'pen'>,
  t: number,
): Graduation[] {
  return AXES.map((axis) => {
    const categories = categoriesOf(marks, axis);
    const pitch = likelyWidth(pen, chart) / categories.length;
    const layOut = (): NameLayout =>
      axis === 0 ? namesBelow(categories, style, pitch, pen.size) : namesBeside(pen.size);
    const room = LABEL_ROOM * (chart.isSolid ? Math.min(...pen.size) : pen.size[axis % 2]);
    const label = rule.axes[axis].label?.at(t);
    return {
      scale: chart.scales[axis],
      rule: { ...rule.axes[axis], categories: categories.length > 0 ? categories : undefined },
      label: label ? style.words(label, 'label', { room }) : undefined,
      ...(categories.length > 0 && !chart.isSolid && layOut()),
    };
  });
}

function colorBarsOf(figure: Figure, pen: Pen, style: Style, t: number): ColorBar[] {
  const shown = colorGroupsOf(figure).filter(
    ({ rule, marks }) => rule.bar && marks.some(({ placed }) => !placed.spec.look.color),
  );
  return shown.map((group) => {
    const [scale, label] = [colorScaleOf(figure, group, pen.theme, t), group.rule.label?.at(t)];
    const words = label ? style.words(label, 'label', { room: LABEL_ROOM * pen.size[1] }) : undefined;
    return { scale, map: scale.map, rule: {}, label: words };
  });
}

function paddingOf({ title, legend, place, bars, inner }: Furniture, style: Style): Padding {
  const above = (title ? title.height + 0.6 * style.em : 0) + (place === 'top' ? legend.height : 0);
  const beside = place === 'right' && legend.width > 0 ? legend.width + style.em : 0;
  const right = bars.reduce((sum, bar) => sum + breadthOf(bar, style), inner[2] + beside);
  return [inner[0], inner[1], right, inner[3] + above];
}

/** Below a solid chart, only numbers hang from the corners. Labels hang from the middles of the floor's edges. */
function roomsOf({ box: bounds, isSolid }: Chart, padding: Padding, style: Style): Room[] {
  if (!isSolid) return [{ bounds, padding }];
  const [[left, bottom, right, top], [x, y, z]] = [padding, bounds[1]];
  const across = (a: number, b: number): Room => ({
    bounds: box.around([0, 0, -z], [a, b, 0]),
    padding: [0, bottom, 0, 0],
  });
  return [{ bounds, padding: [left, 1.5 * style.em, right, top] }, across(x, 0), across(0, y)];
}

function drawFurniture(easel: Easel, { title, legend, place, bars, inner }: Furniture, rect: Rect): void {
  const { style, chart } = easel;
  const breadth = bars.reduce((sum, bar) => sum + breadthOf(bar, style), 0);
  // In a narrow view, bars move into the room of the axes' own labels rather than lose their numbers.
  const spare = easel.limits[0] - style.gap - breadth - rect.right;
  const [middle, right] = [(rect.left + rect.right) / 2, rect.right + clamp(spare, 0, inner[2])];
  const [bottom, top] = chart.isSolid
    ? [0.25, 0.85].map((share) => mix(rect.bottom, rect.top, share))
    : [rect.bottom, rect.top];
  drawColorBars(easel, bars, { ...rect, right, bottom, top });
  const above = rect.top + inner[3] + (place === 'top' ? legend.height : 0);
  if (place === 'top') drawLegend(easel, legend, [middle - legend.width / 2, above]);
  else if (place === 'right') drawLegend(easel, legend, [right + breadth + style.em, top]);
  else if (place) drawInsetLegend(easel, legend, rect, place);
  if (!title) return;
  const centre = [middle, above + 0.4 * style.em + title.height / 2] as const;
  const caption = { key: 'title', words: title, anchor: vec.ZERO, centre, angle: 0, color: style.ink, opacity: 1 };
  easel.caption(easel.keptInView(caption), -3);
}

/** What is pinned lies over the scene, which this panel dims. */
function drawBacking(easel: Easel, rect: Rect, [left, bottom, right, top]: Padding): void {
  const margin = 0.6 * easel.style.em;
  const panel = rectangle(
    [rect.left - left - margin, rect.bottom - bottom - margin],
    [rect.right + right + margin, rect.top + top + margin],
  );
  const paint = { key: 'backing', color: easel.pen.theme.background, opacity: 0.8, layer: LAYERS.grid - 1 };
  easel.draw(regionOf([panel]), { ...paint, matrix: easel.screenAt(vec.ZERO) });
}

export function drawGuides(
  figure: Figure,
  { pen, style }: Pick<Easel, 'pen' | 'style'>,
  choices: GuideChoices,
  t: number,
): void {
  const parts = { pen, style, chart: chartOf(figure, t), upright: uprightOf(figure) };
  const { chart } = parts;
  const frame: FrameRule = {
    graduations: graduationsOf(figure, parts, t),
    hasGrid: choices.grid,
    crosses: choices.cross,
  };
  const place = choices.legend;
  const furniture: Furniture = {
    title: choices.title ? style.words(choices.title, 'title', { room: TITLE_ROOM * pen.size[0] }) : undefined,
    legend: arrangeLegend(
      place ? entriesOf(figure, pen, style, t) : [],
      style,
      place === 'top' ? likelyWidth(pen, chart) : 0,
    ),
    place,
    bars: colorBarsOf(figure, pen, style, t),
    inner: (chart.isSolid ? solidPadding : flatPadding)(frame, style),
  };
  const padding = paddingOf(furniture, style);
  for (const room of roomsOf(chart, padding, style))
    pen.reserve(box.transform(room.bounds, parts.upright), room.padding);
  if (mat.determinant(pen.matrix) === 0) return;
  pen.withCamera((projection) => {
    const easel = new Easel(parts, projection);
    const rect = surroundOf(easel, padding);
    if (rect && pen.isPinned) drawBacking(easel, rect, padding);
    (chart.isSolid ? drawSolidFrame : drawFlatFrame)(easel, frame);
    if (rect) drawFurniture(easel, furniture, rect);
    easel.drawCaptions();
  });
}
