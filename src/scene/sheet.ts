import { boundsOfCopies, exactBounds, localBounds, matrixOfInstance } from '../geometry/extent.ts';
import { UNIT_SQUARE } from '../geometry/flats.ts';
import type { Bounds } from '../math/bounds.ts';
import * as box from '../math/bounds.ts';
import * as mat from '../math/mat4.ts';
import type { Padding } from './content.ts';
import type { Item, Light } from './frame.ts';
import type { Projection } from './projection.ts';
import type { BoundShader } from './shaders.ts';

/** Room that something takes up: a box in the world, and pixels around it. */
export interface Room {
  readonly bounds: Bounds;
  readonly padding?: Padding;
  /** Whether it is that of one `plane`, which may be a floor. */
  readonly isPlane?: boolean;
}

/** Exact bounds visit every vertex of every copy; past this many, a box around each copy serves. */
const MOST_EXACT_VERTICES = 20_000_000;

function boundsOfItem({ geometry, matrix, instances }: Item, exact: boolean): Bounds {
  const vertices = 'positions' in geometry ? geometry.positions.length / 3 : 1;
  if (!instances) {
    return exact || vertices === 1 ? exactBounds(geometry, matrix) : box.transform(localBounds(geometry), matrix);
  }
  if (!exact || vertices * instances.count > MOST_EXACT_VERTICES) {
    return box.transform(boundsOfCopies(localBounds(geometry), instances), matrix);
  }
  let bounds = box.EMPTY;
  for (let i = 0; i < instances.count; i++) {
    bounds = box.union(bounds, exactBounds(geometry, mat.multiply(matrix, matrixOfInstance(instances, i))));
  }
  return bounds;
}

/** `exact` gives the tightest box; otherwise it may be looser, and costs nothing for each vertex. */
export function roomOfItem(item: Item, exact: boolean): Room {
  const bounds = boundsOfItem(item, exact);
  const { billboard } = item;
  if (item.geometry === UNIT_SQUARE && !item.instances) return { bounds, isPlane: true };
  if (!billboard || box.isEmpty(bounds)) return { bounds };
  const [min, max] = bounds;
  if (billboard.units === 'pixels') {
    return { bounds: [billboard.anchor, billboard.anchor], padding: [-min[0], -min[1], max[0], max[1]] };
  }
  const reach = Math.max(-min[0], -min[1], max[0], max[1]);
  return { bounds: box.around(billboard.anchor, [reach, reach, reach]) };
}

/** What nodes have drawn at one time, in one set of coordinates. */
export class Sheet {
  readonly items: Item[] = [];
  readonly lights: Light[] = [];
  imager: BoundShader | undefined;
  readonly reserved: Room[] = [];
  readonly unbounded: Set<Item> = new Set();
  /** The kinds of content that were drawn. */
  readonly kinds: Set<string> = new Set();
  readonly #waiting: ((projection: Projection) => void)[] = [];

  whenCameraIsKnown(draw: (projection: Projection) => void): void {
    this.#waiting.push(draw);
  }

  /** Draws what was waiting for the camera, and what that asks for in turn. */
  develop(projection: Projection): void {
    for (const draw of this.#waiting) draw(projection);
    this.#waiting.length = 0;
  }

  rooms(exact: boolean): Room[] {
    const drawn = this.items.filter((item) => !this.unbounded.has(item)).map((item) => roomOfItem(item, exact));
    return [...this.reserved, ...drawn].filter(({ bounds }) => !box.isEmpty(bounds));
  }
}
