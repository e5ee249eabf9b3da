import type { Color, LinearRgb } from '../../math/color.ts';
import type { Backdrop, Frame, Item, Size, View } from '../../scene/frame.ts';
import { CLEAR_VIEW, overlayView } from '../../scene/frame-defaults.ts';
import { pixelRect } from '../../scene/projection.ts';
import { surroundingAmong, withoutVista } from '../raster/surroundings/lighting.ts';
import { drawItems, type FigureStyle, isFlat, isShaded, type Setting } from './draw-items.ts';
import type { Drawing, Mark, Panel, Picture } from './drawing.ts';
import { Lens } from './hidden/lens.ts';
import { Ink } from './ink.ts';
import { runsOf } from './lists.ts';

export interface LineOptions {
  /** What becomes of hidden lines. By default they are removed. */
  readonly hidden?: 'removed' | 'dashed';
  /** Replaces the background of a line drawing. */
  readonly paper?: Color;
}

export interface DrawOptions extends Pick<LineOptions, 'hidden'> {
  readonly style: FigureStyle;
  /** The colour to draw on, in place of a background. */
  readonly paperFor: (background: LinearRgb) => LinearRgb;
}

/** Some of a view's items, alone on a clear picture. */
function pictureOf(frame: Frame, view: View, size: Size, items: readonly Item[]): Picture {
  const views = [{ ...view, ...CLEAR_VIEW, items }];
  return { kind: 'picture', frame: { time: frame.time, size, background: CLEAR_VIEW.background, views, overlay: [] } };
}

function drawView(frame: Frame, view: View, { style, hidden = 'removed', paperFor }: DrawOptions): Panel {
  const [, , ...size] = pixelRect(view.rect, frame.size);
  const behind = (view.background.opacity >= 0.5 ? view : frame).background.color;
  const settingFor = (space: View, isPinned: boolean): Setting => ({
    style,
    hidden: style === 'lines' ? hidden : 'removed',
    // Two pixels in a 1920x1080 picture.
    width: Math.max(1, Math.sqrt(frame.size[0] * frame.size[1]) / 720),
    lens: new Lens(space.camera, size),
    ink: new Ink(behind, paperFor(behind), { strict: style === 'lines' && !isPinned }),
    pictureOf: (items) => pictureOf(frame, { ...space, lights: withoutVista(space.lights) }, size, items),
    isPinned,
  });
  const marks = (): Mark[] => {
    const [world, pinned] = [settingFor(view, false), settingFor(overlayView(view.overlay, size), true)];
    const onTop = view.items.filter(({ material }) => material.onTop);
    const flat = new Set(view.overlay.filter((item) => isFlat(item, pinned)));
    const hasVista = isShaded(style) && surroundingAmong(view.lights)?.environment.backdrop;
    return [
      ...(hasVista ? [pictureOf(frame, view, size, [])] : []),
      ...drawItems(
        view.items.filter(({ material }) => !material.onTop),
        world,
      ),
      ...drawItems(onTop, world),
      ...runsOf(view.overlay, (item, before) => flat.has(item) === flat.has(before)).flatMap((run) =>
        drawItems(run, pinned),
      ),
    ];
  };
  const { id, rect, opacity, blend, channels } = view;
  const background: Backdrop = { ...view.background, color: paperFor(view.background.color) };
  return { id, rect, opacity, blend, channels, background, marks: size[0] > 0 && size[1] > 0 ? marks() : [] };
}

/** Resolves a Frame's depth, and so turns it into flat marks. */
export function drawFrame(frame: Frame, options: DrawOptions): Drawing {
  const pinned = frame.overlay.length > 0 ? [{ ...overlayView([], frame.size), overlay: frame.overlay }] : [];
  const views = [...frame.views.filter(({ opacity }) => opacity > 0), ...pinned];
  return {
    size: frame.size,
    background: { ...frame.background, color: options.paperFor(frame.background.color) },
    panels: views.map((view) => drawView(frame, view, options)),
  };
}
