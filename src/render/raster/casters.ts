// Which pieces cast shadows, and where they and the receivers lie.
import { boundsOfCopies, exactBounds, localBounds } from '../../geometry/extent.ts';
import type { Instances, Mesh, Solid } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Light } from '../../scene/frame.ts';
import { isSurface, type Piece } from './pieces.ts';

export type DirectLight = Exclude<Light, { kind: 'ambient' }>;

export interface Casters {
  readonly pieces: ReadonlySet<Piece>;
  /** In the world. */
  readonly bounds: Bounds;
  readonly receivers: Bounds;
  /** Around those that have opaque copies, and those that have see-through ones. Either may be empty. */
  readonly opaque: Bounds;
  readonly seeThrough: Bounds;
}

interface Placed {
  readonly piece: Piece;
  /** Around all its copies, before its matrix. */
  readonly local: Bounds;
  readonly world: Bounds;
}

/** Only the largest flat things are worth asking whether they are floors. */
const MOST_FLOORS = 4;
const MOST_VERTICES_LOOKED_AT = 10_000;

function placed(piece: Piece, shape: Mesh | Solid): Placed {
  const local = piece.instances ? boundsOfCopies(localBounds(shape), piece.instances) : localBounds(shape);
  return { piece, local, world: box.transform(local, piece.matrix) };
}

const flatAxisOf = ({ local }: Placed): number => box.size(local).indexOf(0);

/** A closer look at a small shape, as the box around a ball that has rolled dips through the floor. */
function closeBounds({ shape, instances }: Piece, matrix: Mat4): Bounds | undefined {
  const isSmall = !instances && shape.kind === 'mesh' && shape.positions.length <= 3 * MOST_VERTICES_LOOKED_AT;
  return isSmall ? exactBounds(shape, matrix) : undefined;
}

/** Whether a flat thing has the lights and all that receives shadows on one side, so that it can shadow nothing. */
function isFloor(flat: Placed, receivers: readonly Placed[], lights: readonly DirectLight[]): boolean {
  const toFloor = mat.invert(flat.piece.matrix);
  if (!toFloor) return false;
  const axis = flatAxisOf(flat);
  const level = flat.local[0][axis];
  const sides = lights.map((light) =>
    Math.sign(
      light.kind === 'sun'
        ? mat.transformDirection(toFloor, light.direction)[axis]
        : mat.transformPoint(toFloor, light.position)[axis] - level,
    ),
  );
  if (sides.some((side) => side !== sides[0])) return false;
  const clears = (bounds: Bounds | undefined): boolean =>
    bounds !== undefined && (bounds[sides[0] > 0 ? 0 : 1][axis] - level) * sides[0] >= -1e-6 * box.diagonal(bounds);
  return receivers.every(({ piece, local }) => {
    const matrix = mat.multiply(toFloor, piece.matrix);
    return piece === flat.piece || clears(box.transform(local, matrix)) || clears(closeBounds(piece, matrix));
  });
}

const hasFaintCopies = byIdentity(({ opacities }: Instances) => opacities?.some((opacity) => opacity < 1) ?? false);

/** Whether some of a piece lets light through, for its opacity. */
export function tints({ material, instances }: Piece): boolean {
  return material.opacity < 1 || (instances !== undefined && hasFaintCopies(instances));
}

export function castersAmong(pieces: readonly Piece[], lights: readonly DirectLight[]): Casters {
  const receivers = pieces.flatMap((piece) =>
    isSurface(piece.shape) && (piece.material.shadows || piece.material.shadowOnly) ? [placed(piece, piece.shape)] : [],
  );
  const casting = receivers.filter(({ piece }) => !piece.material.shadowOnly && !piece.material.castsNoShadow);
  const floors = casting
    .filter((each) => flatAxisOf(each) >= 0)
    .sort((a, b) => box.diagonal(b.world) - box.diagonal(a.world))
    .slice(0, MOST_FLOORS)
    .filter((flat) => isFloor(flat, receivers, lights));
  const casters = casting.filter((each) => !floors.includes(each));
  const around = (some: readonly Placed[]): Bounds => some.reduce((all, { world }) => box.union(all, world), box.EMPTY);
  const opaque = around(casters.filter(({ piece }) => piece.material.opacity >= 1));
  const seeThrough = around(casters.filter(({ piece }) => tints(piece)));
  const bounds = box.union(opaque, seeThrough);
  return {
    pieces: new Set(casters.map(({ piece }) => piece)),
    bounds,
    receivers: around(receivers),
    opaque,
    seeThrough,
  };
}
