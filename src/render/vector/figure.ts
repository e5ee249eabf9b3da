// What SVG and PDF have in common: a Frame becomes a Drawing, which is painted on a Canvas.
import { Verb } from '../../geometry/geometry.ts';
import { Color, type LinearRgb } from '../../math/color.ts';
import { clamp } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Backdrop, Frame, Rect, Size, View } from '../../scene/frame.ts';
import { CLEAR_VIEW, overlayView } from '../../scene/frame-defaults.ts';
import { pixelRect } from '../../scene/projection.ts';
import { drawFrame, type LineOptions } from './draw-frame.ts';
import { type FigureStyle, isShaded } from './draw-items.ts';
import {
  type Affine,
  type Drawing,
  type Fill,
  type Mark,
  mapPoints,
  type Paint,
  type Panel,
  type Pen,
  type Polyline,
  type Strokes,
  UNMOVED,
} from './drawing.ts';
import { isLight } from './ink.ts';
import { inPlottingOrder } from './plot-order.ts';

/** A picture is made about this many pixels long, and at least twice the figure's size. */
const PICTURE_LENGTH = 3200;
const LONGEST_PICTURE = 8192;

export interface FigureOptions extends LineOptions {
  /** By default `shaded`. */
  readonly style?: FigureStyle;
  /** Draws a Frame at a size, as a PNG that has alpha if its background is not opaque. It is called only for what cannot be vectors. */
  readonly picture: (frame: Frame, size: Size) => Promise<Uint8Array>;
}

/** A paint as `#rrggbb` and an opacity. */
export interface CssPaint {
  readonly color: string;
  readonly opacity: number;
}

/** The verbs of an `Outline`, with packed x, y on the page. */
export interface Curves {
  readonly verbs: ArrayLike<number> & Iterable<number>;
  readonly points: readonly number[];
}

export interface Group {
  /** What it is cut off to, if it is not the whole page. */
  readonly clip?: Rect;
  readonly opacity: number;
  readonly blend?: 'darken' | 'lighten';
}

/** A page, in pixels from its top left corner. Groups do not nest. */
export interface Canvas {
  begin(group: Group): void;
  end(): void;
  rectangle(rect: Rect, paint: CssPaint): void;
  stroke(paths: readonly Polyline[], paint: CssPaint, pen: Pen & Pick<Strokes, 'role'>): void;
  dot(x: number, y: number, width: number, paint: CssPaint): void;
  fill(curves: Curves, paint: CssPaint, windows?: readonly Polyline[]): void;
  /** Invisible text for searching, over the image of the unit square. */
  label(text: string, box: Affine): void;
  image(png: Uint8Array, rect: Rect): void;
}

/** A number with no more digits than a page needs. */
export function short(value: number, places = 3): string {
  return String(Math.round(value * 10 ** places) / 10 ** places);
}

/** Visits the pieces of some curves. Each has its verb, and its points after the one that it starts from. */
export function eachCurve(
  { verbs, points }: Curves,
  visit: (verb: number, points: number[], from: number[]) => void,
): void {
  let at = 0;
  for (const verb of verbs) {
    const end = at + 2 * (verb === Verb.move ? 1 : verb);
    visit(verb, points.slice(at, end), points.slice(Math.max(0, at - 2), at));
    at = end;
  }
}

/** Text that every reader of the format takes as text: control characters become their Unicode pictures. */
function printable(text: string): string {
  return text.replace(/[\t\n\r]+/g, ' ').replace(/\p{Cc}|\p{Cs}|\p{Noncharacter_Code_Point}/gu, (character) => {
    const code = character.charCodeAt(0);
    return String.fromCharCode(code < 0x20 ? 0x2400 + code : 0xfffd);
  });
}

const cssOf = ({ color, opacity }: Paint): CssPaint => ({ color: Color.fromLinear(color).toString(), opacity });

const isMixed = ({ blend, channels }: Pick<View, 'blend' | 'channels'>): boolean =>
  blend === 'add' || channels.includes(false);

function pictureSize([width, height]: Size, page: Size): Size {
  const longest = Math.max(...page);
  const scale = clamp(Math.ceil(PICTURE_LENGTH / longest), 2, 4);
  const limited = Math.max(1, Math.min(scale, Math.floor(LONGEST_PICTURE / longest)));
  return [width * limited, height * limited];
}

/** The one opaque colour that lies under all of a panel's marks, if there is one. */
function groundOf(panel: Panel, { panels, background, size }: Drawing): Backdrop | undefined {
  if (panel.background.opacity > 0) return panel.background.opacity === 1 ? panel.background : undefined;
  const [x, y, width, height] = pixelRect(panel.rect, size);
  const isOverOther = panels.slice(0, panels.indexOf(panel)).some(({ rect }) => {
    const [left, top, across, down] = pixelRect(rect, size);
    return left < x + width && x < left + across && top < y + height && y < top + down;
  });
  return background.opacity === 1 && !isOverOther ? background : undefined;
}

async function paintPanel(canvas: Canvas, panel: Panel, drawing: Drawing, { picture }: FigureOptions): Promise<void> {
  const { size, background } = drawing;
  const rect = pixelRect(panel.rect, size);
  const moved = ([a, b, c, d, e, f]: Affine): Affine => [a, b, c, d, e + rect[0], f + rect[1]];
  const onPage = (paths: readonly Polyline[]): Polyline[] => paths.map((path) => mapPoints(moved(UNMOVED), path));
  // A channel that the panel leaves alone is painted with what the blend leaves alone.
  const blend = isMixed(panel) ? (isLight(background.color) ? 'darken' : 'lighten') : undefined;
  const css = ({ color, opacity }: Paint): CssPaint => {
    const channel = (i: number): number => (panel.channels[i] ? color[i] : Number(blend === 'darken'));
    return cssOf({ color: [channel(0), channel(1), channel(2)], opacity });
  };
  const paintFill = ({ outline, matrix, paint, windows, label }: Fill): void => {
    canvas.fill(
      { verbs: outline.verbs, points: mapPoints(moved(matrix), outline.points) },
      css(paint),
      windows && onPage(windows),
    );
    if (label?.text.trim()) canvas.label(printable(label.text), moved(label.box));
  };
  const paintVectors = (mark: Exclude<Mark, { kind: 'picture' }>): void => {
    if (mark.kind === 'fill') paintFill(mark);
    else if (mark.kind === 'strokes') canvas.stroke(onPage(inPlottingOrder(mark.paths)), css(mark.paint), mark);
    else for (const { x, y, width, paint } of mark.dots) canvas.dot(x + rect[0], y + rect[1], width, css(paint));
  };

  const isWhole = rect[0] === 0 && rect[1] === 0 && rect[2] === size[0] && rect[3] === size[1];
  canvas.begin({ clip: isWhole ? undefined : rect, opacity: panel.opacity, blend });
  // An opaque picture is smaller, and gets no fringe when a viewer scales it.
  const ground = panel.marks[0]?.kind === 'picture' ? groundOf(panel, drawing) : undefined;
  if (!ground && panel.background.opacity > 0) canvas.rectangle(rect, css(panel.background));
  for (const [index, mark] of panel.marks.entries()) {
    if (mark.kind !== 'picture') {
      paintVectors(mark);
      continue;
    }
    const frame = ground && index === 0 ? { ...mark.frame, background: ground } : mark.frame;
    canvas.image(await picture(frame, pictureSize(frame.size, size)), rect);
  }
  canvas.end();
}

function drawingOf(frame: Frame, { style = 'shaded', hidden, paper }: FigureOptions): Drawing {
  const paperFor = (own: LinearRgb): LinearRgb =>
    isShaded(style) ? own : (paper?.toLinear() ?? (isLight(own) ? own : vec.ONE));
  if (!isShaded(style) || !frame.views.some(isMixed)) return drawFrame(frame, { style, hidden, paperFor });
  // Shaded views that add, or that touch only some channels, are put together by the rasteriser.
  const { panels } = drawFrame({ ...frame, views: [] }, { style, paperFor });
  const views: Panel = {
    ...overlayView([], frame.size),
    marks: [{ kind: 'picture', frame: { ...frame, overlay: [] } }],
  };
  return { size: frame.size, background: CLEAR_VIEW.background, panels: [views, ...panels] };
}

export async function paintFigure(canvas: Canvas, frame: Frame, options: FigureOptions): Promise<void> {
  const drawing = drawingOf(frame, options);
  if (drawing.background.opacity > 0) canvas.rectangle([0, 0, ...drawing.size], cssOf(drawing.background));
  for (const panel of drawing.panels) await paintPanel(canvas, panel, drawing, options);
}

/** Cairo drops a dash of no length, though its round ends would make it a dot. */
export function drawableDashes(dash: readonly number[]): number[] {
  return dash.map((length, i) => (i % 2 === 0 ? Math.max(length, 0.01) : length));
}
