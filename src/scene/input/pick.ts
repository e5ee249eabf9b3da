// What is under a pixel of a Frame. It needs nothing but the Frame, so a page can ask on its own thread.
import * as mat from '../../math/mat4.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Frame, Item, View } from '../frame.ts';
import { overlayView } from '../frame-defaults.ts';
import { Projection, pixelRect } from '../projection.ts';
import type { Hit, PointerValue } from './input.ts';
import { type Meeting, meet, type Ray } from './meet.ts';

/** A hit, and the item of the Frame that it is on. */
export interface Picked {
  readonly item: Item;
  readonly hit: Hit;
}

/** A view, and the ray through a pixel of it. */
interface Sight {
  readonly view: View;
  readonly projection: Projection;
  readonly ray: Ray;
}

/** In pixels: how far beside a line or a dot still counts as on it. */
const SLACK = 4;
/** Through anything fainter, what lies behind is picked. */
const FAINT = 0.02;

/** The ray through a pixel, counted from the view's top left corner. */
export function rayThrough({ camera, size }: Projection, [x, y]: Vec2): Ray {
  const { matrix, screen, shift, stretch = 1 } = camera;
  const unit = screen.size / size[1];
  const across: Vec3 = [(x - size[0] / 2) * unit * stretch, (size[1] / 2 - y) * unit, 0];
  const ahead: Vec3 = [shift[0], shift[1], -screen.distance];
  const isParallel = camera.projection === 'orthographic';
  return {
    origin: mat.transformPoint(matrix, isParallel ? across : vec.ZERO),
    direction: vec.normalize(mat.transformDirection(matrix, isParallel ? ahead : vec.add(ahead, across))),
  };
}

/** The id of the node that drew an item. */
export function nodeOfItem({ id }: Item): string {
  return id.split(':', 1)[0];
}

function isBefore(a: Meeting & Picked, b: Meeting & Picked): boolean {
  const [own, other] = [a.item.material, b.item.material];
  if (own.onTop !== other.onTop) return own.onTop;
  if (Math.abs(a.distance - b.distance) > 1e-5 * Math.abs(a.distance)) return a.distance < b.distance;
  const isMark = ({ item: { geometry } }: Picked): boolean => geometry.kind === 'lines' || geometry.kind === 'points';
  return own.layer === other.layer ? isMark(a) || !isMark(b) : own.layer > other.layer;
}

/** The nearest of some items that a ray meets. */
function pickAlong(items: readonly Item[], ray: Ray, projection: Projection, slack = SLACK): Picked | undefined {
  let best: (Meeting & Picked) | undefined;
  for (const item of items) {
    if (item.touch === 'none' || item.material.opacity < FAINT || item.material.shadowOnly) continue;
    const meeting = meet(item, { ray, projection, slack });
    if (!meeting) continue;
    const { distance, ...where } = meeting;
    const found = {
      ...meeting,
      item,
      hit: { node: nodeOfItem(item), ...(item.name && { name: item.name }), ...where },
    };
    if (!best || isBefore(found, best)) best = found;
  }
  return best && { item: best.item, hit: best.hit };
}

function sightOf(view: View, { size }: Frame, [x, y]: Vec2): Sight & { readonly isInside: boolean } {
  const [left, top, width, height] = pixelRect(view.rect, size);
  const projection = new Projection(view.camera, [width, height]);
  const isInside = x >= left && x <= left + width && y >= top && y <= top + height;
  return { view, projection, ray: rayThrough(projection, [x - left, y - top]), isInside };
}

function pickPinned(
  items: readonly Item[],
  rect: View['rect'],
  frame: Frame,
  pixel: Vec2,
  slack: number,
): Picked | undefined {
  if (items.length === 0) return undefined;
  const [, , width, height] = pixelRect(rect, frame.size);
  const { ray, projection } = sightOf({ ...overlayView(items, [width, height]), rect }, frame, pixel);
  return pickAlong(items, ray, projection, slack);
}

function look(frame: Frame, pixel: Vec2, slack: number): { readonly picked?: Picked; readonly sight?: Sight } {
  const sights = frame.views.map((view) => sightOf(view, frame, pixel));
  const under = sights.filter(({ isInside }) => isInside).reverse();
  const pinned = pickPinned(frame.overlay, [0, 0, 1, 1], frame, pixel, slack);
  for (const sight of pinned ? [] : under) {
    const { view, ray, projection } = sight;
    const picked =
      pickPinned(view.overlay, view.rect, frame, pixel, slack) ?? pickAlong(view.items, ray, projection, slack);
    if (picked || view.background.opacity * view.opacity === 1) return { picked, sight };
  }
  return { picked: pinned, sight: under[0] ?? sights[0] };
}

/** What is seen at a pixel of `frame.size`, counted from its top left corner. A finger wants more `slack`. */
export function pick(frame: Frame, pixel: Vec2, slack = SLACK): Picked | undefined {
  return look(frame, pixel, slack).picked;
}

export interface Pointing {
  readonly phase?: 'down' | 'up';
  /** For a pointer that is down: the `view` that was given with its press. It keeps to that, and picks nothing. */
  readonly heldIn?: string;
  readonly secondary?: boolean;
  readonly slack?: number;
}

/** The value of an input to `'@pointer'` for a pixel, the item under it, and the id of the view that it is in. */
export function pointerAt(
  frame: Frame,
  pixel: Vec2,
  { phase, heldIn, secondary, slack = SLACK }: Pointing = {},
): { readonly value: PointerValue; readonly item?: Item; readonly view?: string } {
  const held = frame.views.find(({ id }) => id === heldIn);
  const { picked, sight } = held
    ? { picked: undefined, sight: sightOf(held, frame, pixel) }
    : look(frame, pixel, slack);
  const isPress = phase === 'down';
  const value: PointerValue = {
    ...(phase && { phase }),
    ...(sight && { ray: [...sight.ray.origin, ...sight.ray.direction] }),
    ...(picked && { hit: picked.hit }),
    ...(isPress && sight && { facing: vec.scale(mat.column(sight.view.camera.matrix, 2), -1) }),
    ...(isPress && secondary && { secondary }),
    screen: [pixel[0] / frame.size[0], pixel[1] / frame.size[1]],
  };
  return { value, item: picked?.item, view: sight?.view.id };
}
