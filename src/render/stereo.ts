// Stereo as a map from Frame to Frame, so that every back end has it. The eyes look the same way through one
// window, which gives no vertical parallax; cameras that toe in would.
import type { LinearRgb } from '../math/color.ts';
import * as mat from '../math/mat4.ts';
import { clamp } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import type { Camera, Frame, Rect, Size, View } from '../scene/frame.ts';
import { overlayView } from '../scene/frame-defaults.ts';
import { pixelRect } from '../scene/projection.ts';
import { recolourer } from './vector/recolour.ts';

export const STEREO_MODES = ['anaglyph', 'side-by-side', 'over-under', 'alternate', 'left', 'right'] as const;
export type StereoMode = (typeof STEREO_MODES)[number];

export interface StereoOptions {
  /** The frame's number in the output. `alternate` gives even ones to the left eye. */
  readonly index?: number;
  /** The size of the output, of which the Frame has the `eyeSize`. It matters only where that was rounded. */
  readonly size?: Size;
}

const LEFT = -1;
const RIGHT = 1;
type Side = typeof LEFT | typeof RIGHT;

/** How many eyes' pictures lie across and down the output. */
function layoutOf(mode: StereoMode): Size {
  return [mode === 'side-by-side' ? 2 : 1, mode === 'over-under' ? 2 : 1];
}

/** The size at which to open a take, so that its stereo pictures have `size`. */
export function eyeSize(size: Size, mode: StereoMode): Size {
  const [across, down] = layoutOf(mode);
  return [Math.ceil(size[0] / across), Math.ceil(size[1] / down)];
}

/**
 * By default a thirtieth of the way to the screen, and less through a long lens, where the horizon's two images
 * would stand over a twentieth of the picture's height apart. The scene plays no part, so depth never pumps.
 */
function eyeSeparation({ eyes, screen, projection }: Camera): number {
  return eyes ?? Math.min(screen.distance / 30, projection === 'perspective' ? screen.size / 20 : Infinity);
}

function seenBy(side: Side, view: View): View {
  const { camera } = view;
  const offset = (side * eyeSeparation(camera)) / 2;
  const matrix = mat.multiply(camera.matrix, mat.translation([offset, 0, 0]));
  return { ...view, camera: { ...camera, matrix, shift: [camera.shift[0] - offset, camera.shift[1]] } };
}

const LUMINANCE: LinearRgb = [0.2126, 0.7152, 0.0722];
/** How much is kept of the difference between green and blue, which one eye sees alone. */
const ANAGLYPH_CHROMA = 0.6;

/** A colour that is as bright through a red filter as through a cyan one. */
function forBothFilters(color: LinearRgb): LinearRgb {
  const luminance = vec.dot(color, LUMINANCE);
  const cyan = (LUMINANCE[1] * color[1] + LUMINANCE[2] * color[2]) / (LUMINANCE[1] + LUMINANCE[2]);
  const tinted = (value: number): number =>
    clamp(luminance + ANAGLYPH_CHROMA * (value - cyan), 0, Math.max(1, ...color));
  return [luminance, tinted(color[1]), tinted(color[2])];
}

const balanced = recolourer(forBothFilters);

function anaglyph(frame: Frame): Frame {
  const { views, ...rest } = balanced(frame);
  const filtered = (side: Side, view: View): View => {
    const [red, green, blue] = view.channels;
    return {
      ...seenBy(side, view),
      id: idFor(side, view),
      channels: side === LEFT ? [red, false, false] : [false, green, blue],
    };
  };
  const both = views.flatMap((view) => [filtered(LEFT, view), filtered(RIGHT, view)]);
  return { ...rest, views: both.filter(({ channels }) => channels.includes(true)) };
}

function idFor(side: Side, { id }: View): string {
  return `${id}:${side === LEFT ? 'left' : 'right'}`;
}

/** The part of a view that is within the picture, so that none of it spills into the other eye's. */
function cropped(view: View, size: Size): View[] {
  const [x, y, width, height] = pixelRect(view.rect, size);
  const [left, top] = [Math.max(x, 0), Math.max(y, 0)];
  const [across, down] = [Math.min(x + width, size[0]) - left, Math.min(y + height, size[1]) - top];
  if (across <= 0 || down <= 0) return [];
  if (across === width && down === height) return [view];
  // How far its centre moves, in pixels with Y up, and on the camera's screen.
  const moved: Vec3 = [left + across / 2 - x - width / 2, y + height / 2 - top - down / 2, 0];
  const { matrix, projection, screen, shift } = view.camera;
  const [dx, dy] = vec.scale(moved, screen.size / height);
  const camera: Camera = {
    ...view.camera,
    screen: { ...screen, size: (screen.size * down) / height },
    ...(projection === 'perspective'
      ? { shift: [shift[0] + dx, shift[1] + dy] }
      : { matrix: mat.multiply(matrix, mat.translation([dx, dy, 0])) }),
  };
  const back = mat.translation(vec.scale(moved, -1));
  const overlay = view.overlay.map((item) => ({ ...item, matrix: mat.multiply(back, item.matrix) }));
  return [{ ...view, camera, overlay, rect: [left / size[0], top / size[1], across / size[0], down / size[1]] }];
}

/** Both eyes' pictures in one, the left eye's first. Each has the overlay, which so lies in the screen plane. */
function paired(frame: Frame, [across, down]: Size, size?: Size): Frame {
  const pinned = frame.overlay.length > 0 ? [{ ...overlayView([], frame.size), overlay: frame.overlay }] : [];
  const half = (side: Side): View[] => {
    const [left, top] = side === LEFT ? [0, 0] : [across - 1, down - 1];
    const placed = ([x, y, width, height]: Rect): Rect => [
      (left + x) / across,
      (top + y) / down,
      width / across,
      height / down,
    ];
    const views = [...frame.views.flatMap((view) => cropped(seenBy(side, view), frame.size)), ...pinned];
    return views.map((view) => ({ ...view, id: idFor(side, view), rect: placed(view.rect) }));
  };
  return {
    ...frame,
    size: size ?? [frame.size[0] * across, frame.size[1] * down],
    views: [...half(LEFT), ...half(RIGHT)],
    overlay: [],
  };
}

/** What two eyes see of a Frame. For `side-by-side` and `over-under` the result is twice as wide or as high. */
export function stereoFrame(frame: Frame, mode: StereoMode, { index = 0, size }: StereoOptions = {}): Frame {
  if (mode === 'anaglyph') return anaglyph(frame);
  if (mode === 'side-by-side' || mode === 'over-under') return paired(frame, layoutOf(mode), size);
  const side = mode === 'left' || (mode === 'alternate' && index % 2 === 0) ? LEFT : RIGHT;
  return { ...frame, views: frame.views.map((view) => seenBy(side, view)) };
}
