import * as box from '../math/bounds.ts';
import * as mat from '../math/mat4.ts';
import type { Vec2 } from '../math/vec3.ts';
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

/** What cannot be read through something else. Shapes pinned to one place are meant to lie over each other. */
const WORDY = ['text', 'tex', 'axes'];
/** In screen units: the room between two things that are pinned to one place. */
const GAP = 0.25;
/** Below this opacity, something gives up its room to the next, which slides into it. */
const FADED = 0.4;

function queues(placed: Placed, t: number): boolean {
  const { content, transforms, pin } = placed.spec;
  const isStill =
    pin?.isConstant && transforms.every(({ isConstant }) => isConstant) && placed.drives('position').length === 0;
  return WORDY.includes(content.kind) && Boolean(isStill) && vec.length(mat.origin(placed.localMatrix(t))) === 0;
}

/** A pinned node that has been given its place, in pixels from the screen's centre. */
export interface Pinned {
  readonly bounds: box.Bounds;
  items(): Item[];
}

/** Places what is pinned to one view at one time. Words at the same place follow each other, from the edge inward. */
export class Pinboard {
  /** The pixels taken so far at each place. */
  readonly #taken = new Map<string, number>();

  place(placed: Placed, t: number, from: Inheritance): Pinned {
    const { size } = from.surroundings;
    const unit = screenUnit(size);
    const sheet = new Sheet();
    drawNode(placed, t, { ...from, sheet, matrix: mat.scaling([unit, unit, unit]), isPinned: true });
    const [bounds, pin] = [boundsOnScreen(sheet), placed.spec.pin?.at(t)];
    if (box.isEmpty(bounds) || !pin) return { bounds: box.EMPTY, items: () => [] };
    const presence = Math.min(1, (from.opacity * placed.opacity(t)) / FADED);
    const inward = queues(placed, t) ? this.#take(pin, presence * (box.size(bounds)[1] + GAP * unit)) : 0;
    // It is placed as if it had not been moved, so that a move shifts it from its place.
    const [moved, [x, y]] = [vec.scale(mat.origin(placed.localMatrix(t)), unit), shiftToPlace(bounds, pin, size)];
    const shift = mat.translation([x + moved[0], y + moved[1] + (pin[1] > 0.5 ? inward : -inward), 0]);
    return { bounds: box.transform(bounds, shift), items: () => itemsOf(sheet, shift, size) };
  }

  /** Gives the pixels that were taken before these. */
  #take(pin: Vec2, pixels: number): number {
    const before = this.#taken.get(String(pin)) ?? 0;
    this.#taken.set(String(pin), before + pixels);
    return before;
  }
}

function itemsOf(sheet: Sheet, shift: mat.Mat4, size: Size): Item[] {
  const projection = screenProjection(size);
  sheet.develop(projection);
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
