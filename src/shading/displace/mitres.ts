// Faces that meet at a crease would part, or cross, if each moved along its own normal. So each also slides within its
// plane, by as much as brings its corners to a common point, as the sides of a picture frame meet at a mitre.
import type { Mesh } from '../../geometry/geometry.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';

/** At a sharper corner than this allows, the mitre would be a spike. */
const LONGEST_SLIDE = 2;
const ROUNDS = 24;

/** The point that is, as nearly as can be, 1 out along each of some unit normals. */
function mitreOf(normals: readonly vec.Vec3[]): vec.Vec3 {
  let point = vec.ZERO;
  for (let round = 0; round < ROUNDS; round++) {
    const from = point;
    for (const normal of normals) point = vec.addScaled(point, normal, (1 - vec.dot(from, normal)) / normals.length);
  }
  return point;
}

/** For each vertex, in the space that `matrix` leads to: how far it slides for each unit that it rises. */
export function slidesOf({ normals, positions }: Mesh, twins: Int32Array, matrix: Mat4): Float32Array | undefined {
  if (!normals) return undefined;
  const creases = new Map<number, number[]>();
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    const twin = twins[vertex];
    if (twin >= 0 && !creases.get(twin)?.push(vertex)) creases.set(twin, [vertex]);
  }
  const forNormals = mat.forNormals(matrix);
  let slides: Float32Array | undefined;
  for (const vertices of creases.values()) {
    if (vertices.every((it) => vec.dot(vec.read(normals, it), vec.read(normals, vertices[0])) > 0.999)) continue;
    const own = vertices.map((it) => vec.normalize(mat.transformDirection(forNormals, vec.read(normals, it))));
    const mitre = mitreOf(own);
    slides ??= new Float32Array(positions.length);
    for (const [i, vertex] of vertices.entries()) {
      const slide = vec.reject(mitre, own[i]);
      vec.write(slides, vertex, vec.scale(slide, Math.min(1, LONGEST_SLIDE / vec.length(slide))));
    }
  }
  return slides?.map((it) => it || 0);
}
