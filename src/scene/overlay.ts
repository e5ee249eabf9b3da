import * as box from '../math/bounds.ts';
import * as mat from '../math/mat4.ts';
import * as vec from '../math/vec3.ts';
import type { Item, Size } from './frame.ts';
import { overlayView } from './frame-defaults.ts';
import { drawNode, type Inheritance } from './pen.ts';
import { screenUnit, shiftToPlace } from './pin.ts';
import type { Placed } from './placed.ts';
import { Projection } from './projection.ts';
import { roomOfItem, Sheet } from './sheet.ts';

/** The box in pixels that a sheet's contents take up, labels and padding included. */
function boundsOnScreen(sheet: Sheet): box.Bounds {
  return sheet.rooms(true).reduce((all, { bounds, padding: [left, bottom, right, top] = [0, 0, 0, 0] }) => {
    const padded: box.Bounds = [vec.sub(bounds[0], [left, bottom, 0]), vec.add(bounds[1], [right, top, 0])];
    return box.union(box.union(all, bounds), padded);
  }, box.EMPTY);
}

/** The items of a pinned node, in pixels from the screen's centre. */
export function pinnedItems(placed: Placed, t: number, from: Inheritance): Item[] {
  const { size } = from.surroundings;
  const unit = screenUnit(size);
  const sheet = new Sheet();
  drawNode(placed, t, { ...from, sheet, matrix: mat.scaling([unit, unit, unit]), isPinned: true });
  const bounds = boundsOnScreen(sheet);
  if (box.isEmpty(bounds) || !placed.spec.pin) return [];
  const projection = screenProjection(size);
  sheet.develop(projection);
  // It is placed as if it had not been moved, so that a move shifts it from its place.
  const [moved, [x, y]] = [
    vec.scale(mat.origin(placed.localMatrix(t)), unit),
    shiftToPlace(bounds, placed.spec.pin.at(t), size),
  ];
  const shift = mat.translation([x + moved[0], y + moved[1], 0]);
  return sheet.items
    .map((item) => ({ ...item, matrix: mat.multiply(shift, projection.worldMatrixOf(item)), billboard: undefined }))
    .sort((a, b) => Number(a.material.onTop) - Number(b.material.onTop) || a.material.layer - b.material.layer);
}

function screenProjection(size: Size): Projection {
  return new Projection(overlayView([], size).camera, size);
}

/** Moves each item wholly in front of the one before. */
export function stackInOrder(items: readonly Item[]): Item[] {
  let front = 0;
  return items.flatMap((item) => {
    const { bounds } = roomOfItem(item, false);
    if (box.isEmpty(bounds) || item.material.opacity <= 0) return [];
    const lift = front + 1 - bounds[0][2];
    front = bounds[1][2] + lift;
    return [{ ...item, matrix: mat.multiply(mat.translation([0, 0, lift]), item.matrix) }];
  });
}
