// A Frame as one camera and one list of things, which is all that a RIB frame has.

import * as box from '../../math/bounds.ts';
import { Color } from '../../math/color.ts';
import * as mat from '../../math/mat4.ts';
import type { Camera, Frame, Item, Rect, Size, View } from '../../scene/frame.ts';
import { overlayView } from '../../scene/frame-defaults.ts';
import { Projection, pixelRect } from '../../scene/projection.ts';
import type { BoundShader } from '../../scene/shaders.ts';
import { roomOfItem } from '../../scene/sheet.ts';
import { inverseOf } from '../placement.ts';
import { compiledRequest } from './programs.ts';
import { matrixArray, numbers, parameter } from './text.ts';

/** Of the way to the camera, between one thing that is pinned to the screen and the next. */
const PINNED_STEP = 1e-4;

/** The view that shows the most. */
function chiefView({ views }: Frame): View {
  const weightOf = ({ rect, opacity, items, overlay }: View): number =>
    items.length + overlay.length > 0 ? rect[2] * rect[3] * opacity : 0;
  return views.reduce((best, view) => (weightOf(view) > 0 && weightOf(view) >= weightOf(best) ? view : best));
}

/** A view's camera, widened to take in the whole picture. */
function widened(camera: Camera, [left, top, width, height]: Rect, size: Size): Camera {
  const { screen, shift, stretch = 1 } = camera;
  const pixel = screen.size / height;
  const [x, y] = [(size[0] / 2 - left - width / 2) * pixel * stretch, (top + height / 2 - size[1] / 2) * pixel];
  const wide = { ...camera, screen: { ...screen, size: pixel * size[1] } };
  if (camera.projection === 'perspective') return { ...wide, shift: [shift[0] + x, shift[1] + y] };
  return {
    ...wide,
    shift: [0, 0],
    matrix: mat.multiply(camera.matrix, mat.translation([shift[0] + x, shift[1] + y, 0])),
  };
}

function nearestDepth(items: readonly Item[], camera: Camera): number {
  const toCamera = inverseOf(camera.matrix);
  return items.reduce((least, item) => {
    const { bounds } = roomOfItem(item, false);
    return box.isEmpty(bounds) ? least : Math.min(least, -box.transform(bounds, toCamera)[1][2]);
  }, camera.screen.distance);
}

/** What is pinned to a rectangle of the picture, as things that stand just before the camera. */
function standing(pinned: readonly Item[], rect: Rect, projection: Projection, firstDepth: number): Item[] {
  const { camera, size } = projection;
  const flat = new Projection(overlayView(pinned, [rect[2], rect[3]]).camera, [rect[2], rect[3]]);
  const middle = [rect[0] + rect[2] / 2 - size[0] / 2, size[1] / 2 - rect[1] - rect[3] / 2];
  return pinned.map((item, i) => {
    const own = flat.worldMatrixOf(item);
    const depth = firstDepth / (1 + PINNED_STEP * i);
    const [pixel, along] = [1 / projection.pixelsPerUnit(depth), depth / camera.screen.distance];
    const toCamera = mat.compose({
      position: [camera.shift[0] * along, camera.shift[1] * along, -depth],
      scale: [pixel * (camera.stretch ?? 1), pixel, pixel],
    });
    const [, , z] = box.centre(roomOfItem({ ...item, matrix: own, billboard: undefined }, false).bounds);
    const toScreen = mat.multiply(mat.translation([middle[0], middle[1], -z || 0]), own);
    const matrix = mat.multiply(camera.matrix, mat.multiply(toCamera, toScreen));
    return {
      ...item,
      billboard: undefined,
      matrix,
      material: { ...item.material, onTop: true, shadows: false, layer: i },
    };
  });
}

export interface Picture extends Pick<View, 'lights' | 'items'> {
  readonly projection: Projection;
  readonly background: Color;
  /** Whether the Frame has other views, which are left out. */
  readonly isPartial: boolean;
  readonly imager?: BoundShader;
}

/** Where a Displacement request is written, the surface must not have been moved already. */
function asWritten(item: Item): Item {
  const isRequested = item.undisplaced && item.material.shaders?.some(({ request }) => request === 'Displacement');
  return isRequested ? { ...item, geometry: item.undisplaced ?? item.geometry } : item;
}

export function pictureOf(frame: Frame): Picture {
  const view = chiefView(frame);
  const rect = pixelRect(view.rect, frame.size);
  let camera = widened(view.camera, rect, frame.size);
  let nearest = nearestDepth(view.items, camera);
  if (camera.projection === 'orthographic' && !camera.clip && nearest <= camera.screen.distance / 10) {
    // A Frame's orthographic camera sees what is behind it, and RenderMan's does not.
    camera = {
      ...camera,
      matrix: mat.multiply(camera.matrix, mat.translation([0, 0, camera.screen.distance - nearest])),
    };
    nearest = camera.screen.distance;
  }
  const projection = new Projection(camera, frame.size);
  const depth = Math.max(nearest / 2, camera.screen.distance / 100, 2 * (camera.clip?.[0] ?? 0));
  const items = [
    ...view.items.map((item) => ({ ...asWritten(item), billboard: undefined, matrix: projection.worldMatrixOf(item) })),
    ...standing(view.overlay, rect, projection, depth),
    ...standing(frame.overlay, [0, 0, ...frame.size], projection, 0.9 * depth),
  ];
  const backdrop = view.background.opacity > 0.5 ? view.background : frame.background;
  const isPartial = frame.views.some((other) => other !== view && other.items.length + other.overlay.length > 0);
  return {
    projection,
    lights: view.lights,
    items,
    background: Color.fromLinear(backdrop.color),
    isPartial,
    imager: view.imager,
  };
}

/** The screen window reaches to 1 along the picture's shorter side, as it does where none is given. */
export function* cameraRequests({ projection: { camera, size }, background, imager }: Picture): Generator<string> {
  const { screen, shift, stretch = 1, clip, exposure, lens } = camera;
  const isPerspective = camera.projection === 'perspective';
  const [wide, high] = [(screen.size * stretch * size[0]) / size[1] / 2, screen.size / 2];
  const unit = isPerspective ? Math.min(wide, high) : 1;
  const window = [shift[0] - wide, shift[0] + wide, shift[1] - high, shift[1] + high].map((side) => side / unit);
  yield `Format ${numbers(...size, stretch)}`;
  yield `Exposure ${numbers(exposure?.gain ?? 1, exposure?.gamma ?? 2.2)}`;
  if (!exposure) yield 'Option "user" "string kinora_curve" ["srgb"]';
  const { r, g, b } = background;
  if (imager) yield compiledRequest(imager);
  else if (r + g + b > 0) yield `Imager "background"${parameter('color background', [r, g, b])}`;
  const fov = (360 / Math.PI) * Math.atan(unit / screen.distance);
  yield isPerspective ? `Projection "perspective" "fov" [${numbers(fov)}]` : 'Projection "orthographic"';
  yield `ScreenWindow ${numbers(...window)}`;
  // At f/1, the focal length is the lens's diameter.
  if (lens) yield `DepthOfField ${numbers(1, lens.aperture, lens.focus)}`;
  if (clip) yield `Clipping ${numbers(...clip)}`;
  // RenderMan's camera looks along +Z, so a right-handed world reaches it through a mirror.
  const toCamera = mat.multiply(mat.scaling([1, 1, -1]), inverseOf(camera.matrix));
  yield `ConcatTransform ${matrixArray(toCamera)}`;
}
