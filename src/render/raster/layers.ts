// A Frame's views and overlays, as the kernel's Layers.
import { linearToSrgb } from '../../math/color.ts';
import { clamp } from '../../math/scalar.ts';
import type { Backdrop, Frame, Item, Rect, SurfaceStyle, View } from '../../scene/frame.ts';
import { CLEAR_VIEW, overlayView } from '../../scene/frame-defaults.ts';
import { pixelRect } from '../../scene/projection.ts';
import * as layout from './kernel.generated.ts';
import { type Drawing, edgesOf, NOTHING_STAGED, type Staged, stage } from './passes.ts';
import { imagerFor } from './programs.ts';

function wordOf(channels: readonly number[]): number {
  return channels.reduce((word, value, at) => word + Math.round(255 * clamp(value, 0, 1)) * 256 ** at, 0);
}

/** As the kernel holds a colour. Where the output has no alpha, what is see-through is seen over black. */
export function backdropWord({ color, opacity }: Backdrop, overBlack = false): number {
  const channels = color.map(linearToSrgb);
  if (overBlack) return wordOf([...channels.map((value) => value * opacity), 1]);
  return opacity > 0 ? wordOf([...channels, opacity]) : 0;
}

function overlayPasses(drawing: Drawing, items: readonly Item[], rect: Rect): layout.Pass[] {
  if (items.length === 0) return [];
  // Nothing is clipped behind an orthographic camera, so it need not stand clear of the items.
  const { camera, lights } = overlayView([], [rect[2] / drawing.scale, rect[3] / drawing.scale]);
  return stage(drawing, { camera, lights, items, rect, style: 'shaded', painted: true }).passes;
}

function layersOfView(
  drawing: Drawing,
  view: Omit<View, 'id' | 'camera' | 'lights' | 'items'>,
  sceneIn: (rect: Rect) => Staged,
  imagerOf?: (rect: Rect) => number,
): layout.Layer[] {
  const rect = pixelRect(view.rect, drawing.size);
  const edges = edgesOf(rect, drawing);
  if (edges.left >= edges.right || edges.top >= edges.bottom || !(view.opacity > 0)) return [];
  drawing.history.dependOn(rect, view.background, view.opacity, view.blend, view.channels);
  if (view.imager) drawing.history.dependOnAll();
  const scene = sceneIn(rect);
  const passes = [...scene.passes, ...overlayPasses(drawing, view.overlay, rect)];
  const fillsPicture =
    rect[0] <= 0 && rect[1] <= 0 && rect[0] + rect[2] >= drawing.size[0] && rect[1] + rect[3] >= drawing.size[1];
  const isPlain = view.opacity >= 1 && view.blend === 'over' && view.channels.every(Boolean);
  return [
    {
      ...edges,
      backdrop: backdropWord(view.background),
      vista: scene.vista,
      opacity: Math.min(view.opacity, 1),
      adds: view.blend === 'add',
      channels: wordOf([...view.channels.map(Number), 1]),
      direct: fillsPicture && isPlain && Number.isInteger(view.background.opacity) && !view.imager,
      imager: imagerOf?.(rect) ?? 0,
      passes: drawing.kernel.structs(layout.Pass, passes),
      passCount: passes.length,
    },
  ];
}

export function layersOf(drawing: Drawing, { views, overlay, background }: Frame, style: SurfaceStyle): layout.Layer[] {
  const layers = views.flatMap((view) => {
    const behind = (view.background.opacity > 0 ? view.background : background).color;
    const sceneIn = (rect: Rect): Staged => stage(drawing, { ...view, rect, style, behind, painted: false });
    return layersOfView(drawing, view, sceneIn, (rect) => imagerFor(drawing.kernel, view, rect));
  });
  return overlay.length > 0
    ? [...layers, ...layersOfView(drawing, { ...CLEAR_VIEW, overlay }, () => NOTHING_STAGED)]
    : layers;
}
