// The node that all deformers are.
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Pen } from '../../scene/content.ts';
import type { Item } from '../../scene/frame.ts';
import { checkNode, loadTree, type Node, nodeOf } from '../../scene/node.ts';
import { transformItem } from '../../scene/pen.ts';
import type { Settings } from '../../scene/settings.ts';
import { copiesOf } from '../../scene/shapes/booleans.ts';
import { roomOfItem } from '../../scene/sheet.ts';
import { reuseLast } from '../../time/reuse.ts';
import { pliableShape, warpedCopies, warpedShape } from './warped.ts';
import type { Warp } from './warps.ts';

/** Up to this many instances are each deformed in full. */
const MOST_COPIES = 64;
/** The automatic camera looks at many times, and can do with pieces that are this much longer. */
const ROUGH = 6;

/** What is deformed. */
export interface Subject {
  readonly bounds: Bounds;
  readonly up: Vec3;
  /** Its least and greatest coordinates along a unit vector. */
  extentAlong(axis: Vec3): readonly [number, number];
}

function boundsOf(items: readonly Item[], matrix: mat.Mat4): Bounds {
  const boxes = items.map(
    (item) => roomOfItem(matrix === mat.IDENTITY ? item : transformItem(item, matrix), true).bounds,
  );
  return boxes.reduce(box.union, box.EMPTY);
}

/** Sizes come in steps, so that a shape which breathes is not cut anew for each frame. */
const steadied = (size: number): number => 2 ** (Math.round(2 * Math.log2(size || 1)) / 2);

function subjectOf(items: readonly Item[], up: Vec3): Subject {
  return {
    bounds: boundsOf(items, mat.IDENTITY),
    up,
    extentAlong([x, y, z]): readonly [number, number] {
      const [low, high] = boundsOf(items, mat.fromAxes([x, 0, 0], [y, 0, 0], [z, 0, 0]));
      return [low[0], high[0]];
    },
  };
}

/** Keeps what was made of one item for as long as the item and the map stay the same. */
function memoryOfItem(): (item: Item, warp: Warp, size: number) => Partial<Item> {
  const pliable = reuseLast(pliableShape);
  const [shapeFor, copiesFor] = [reuseLast(warpedShape), reuseLast(warpedCopies)];
  return ({ geometry, matrix, instances, billboard }, warp, size) => {
    if (billboard) return { billboard: { ...billboard, anchor: warp(billboard.anchor) } };
    if (instances) return { matrix: mat.IDENTITY, instances: copiesFor(instances, matrix, warp, size) };
    return { matrix: mat.IDENTITY, geometry: shapeFor(pliable(geometry, matrix, size), warp, size) };
  };
}

/** `warpOf` must give the same function for as long as it means the same map. */
export function deformer<V>(
  kind: string,
  given: Node,
  settings: Settings<V>,
  warpOf: (values: V, subject: Subject, t: number) => Warp,
): Node {
  const node = checkNode(`${kind}: what is deformed`, given);
  const memories = new Map<string, ReturnType<typeof memoryOfItem>>();
  const draw = (pen: Pen, values: V, t: number): void => {
    const items = pen
      .collect(node, 'shape')
      .flatMap((item) => ((item.instances?.count ?? 0) <= MOST_COPIES ? copiesOf(item) : item));
    const subject = subjectOf(items, pen.up);
    if (box.isEmpty(subject.bounds)) return;
    const [warp, size] = [
      warpOf(values, subject, t),
      steadied(box.diagonal(subject.bounds)) * (pen.isFraming ? ROUGH : 1),
    ];
    for (const item of items) {
      const key = `${item.id} ${pen.isFraming}`;
      const memory = memories.get(key) ?? memoryOfItem();
      memories.set(key, memory);
      pen.item({ ...item, ...memory(item, warp, size) });
    }
  };
  return nodeOf<V>({ kind, draws: node.spec.content.draws, settings, load: (host) => loadTree(node, host), draw });
}
