import type { Geometry, Mesh } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { meshOfSolid } from '../../geometry/solid.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Pen, Stroke } from '../../scene/content.ts';
import type { Camera } from '../../scene/frame.ts';
import { type Detail, detailOfBlobs, detailOfCage, detailOfPatches, drawPicked } from '../../scene/shapes/detail.ts';
import { reuseLast } from '../../time/reuse.ts';
import { inverseOf } from '../placement.ts';
import { ribbonsOf, type Strands } from '../primitives/ribbons.ts';
import type { Shape } from '../primitives/shape.ts';

/** `isReversed` turns its front to the other side. */
export type Drawer = (pen: Pen, stroke: Stroke & { readonly matrix: mat.Mat4 }, isReversed: boolean) => void;

/** Fine enough for a ball that fills the picture, as one that is seen from inside does. */
const INSIDE_OUT_PIXELS = 1000;

const reversed = byIdentity((geometry: Geometry): Geometry => {
  const mesh = geometry.kind === 'solid' ? meshOfSolid(geometry, INSIDE_OUT_PIXELS) : geometry;
  if (mesh.kind !== 'mesh') return mesh;
  return {
    ...mesh,
    indices: mesh.indices.map((_, i) => mesh.indices[i + [0, 1, -1][i % 3]]),
    normals: mesh.normals?.map((value) => -value),
    closed: false,
    patches: mesh.patches?.map((patch) => ({ ...patch, flipped: !patch.flipped })),
  };
});

const facing = (geometry: Geometry, isReversed: boolean): Geometry => (isReversed ? reversed(geometry) : geometry);

function detailDrawer(detail: Detail): Drawer {
  return (pen, stroke, isReversed) => drawPicked(pen, detail, (mesh) => facing(mesh, isReversed) as Mesh, stroke);
}

function ribbonDrawer(strands: Strands): Drawer {
  const plain = ribbonsOf(strands, () => vec.Z);
  const turnedTo = reuseLast((eye: mat.Mat4, projection: Camera['projection']): Mesh => {
    const [origin, back] = [mat.origin(eye), mat.column(eye, 2)];
    return ribbonsOf(strands, (point) => (projection === 'perspective' ? vec.sub(origin, point) : back));
  });
  return (pen, given) => {
    const stroke = { ...given, material: { ...given.material, oneSided: undefined } };
    if (strands.normals) return pen.draw(plain, stroke);
    let seen = plain;
    pen.withCamera(({ camera }) => {
      seen = turnedTo(
        mat.multiply(inverseOf(mat.multiply(pen.matrix, stroke.matrix)), camera.matrix),
        camera.projection,
      );
    });
    pen.draw(plain, { ...stroke, refine: () => seen });
  };
}

/** Triangles are remembered for as long as what they were made from, so each drawer works on a copy of its own. */
export function drawerOf(shape: Shape): Drawer {
  if (shape.kind === 'patches') return detailDrawer(detailOfPatches(shape.patches.map((patch) => ({ ...patch }))));
  if (shape.kind === 'cage') return detailDrawer(detailOfCage({ ...shape.cage }));
  if (shape.kind === 'blobs') return detailDrawer(detailOfBlobs({ ...shape.field }));
  if (shape.kind === 'strands') return ribbonDrawer(shape.strands);
  const { geometry, matrix = mat.IDENTITY, instances } = shape;
  return (pen, stroke, isReversed) =>
    pen.draw(facing(geometry, isReversed), { ...stroke, instances, matrix: mat.multiply(stroke.matrix, matrix) });
}
