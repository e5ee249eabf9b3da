// The surface of a soft body: its shape's triangles, welded where they are smooth and cut fine enough to bend.
import { meshOfSolid } from '../../geometry/solid.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Drawn, FINENESS } from '../contacts/pieces.ts';

export interface Skin {
  readonly vertices: readonly Vec3[];
  readonly indices: Uint32Array;
}

/** Vertices are one if they are this near, for the longest side allowed, and their normals agree. */
const WELD = 1e-6;

/** Halves the longest side of a triangle until none is over `longest`. Neighbours split a shared side alike. */
function refine(corners: readonly Vec3[][], longest: number, emit: (corner: Vec3[]) => void): void {
  const lengths = corners.map((corner, i) => vec.distance(corner[0], corners[(i + 1) % 3][0]));
  const side = lengths.indexOf(Math.max(...lengths));
  if (!(lengths[side] > longest)) {
    for (const corner of corners) emit(corner);
    return;
  }
  const [a, b, c] = [0, 1, 2].map((i) => corners[(side + i) % 3]);
  const middle = [vec.scale(vec.add(a[0], b[0]), 0.5), vec.add(a[1], b[1])];
  refine([a, middle, c], longest, emit);
  refine([middle, b, c], longest, emit);
}

export function skinOf(drawn: readonly Drawn[], longest: number): Skin {
  const vertices: Vec3[] = [];
  const indices: number[] = [];
  const known = new Map<string, number>();
  const emit = ([position, normal]: Vec3[]): void => {
    const key = [...vec.scale(position, 1 / (WELD * longest)), ...vec.scale(vec.normalize(normal), 1e3)]
      .map(Math.round)
      .join();
    if (!known.has(key)) known.set(key, vertices.push(position) - 1);
    indices.push(known.get(key) as number);
  };
  for (const { geometry, matrix } of drawn) {
    const mesh = geometry.kind === 'solid' ? meshOfSolid(geometry, FINENESS) : geometry;
    for (let i = 0; i < mesh.indices.length; i += 3) {
      const own = [...mesh.indices.subarray(i, i + 3)];
      const [a, b, c] = own.map((vertex) => mat.transformPoint(matrix, vec.read(mesh.positions, vertex)));
      const flat = vec.normalize(vec.cross(vec.sub(b, a), vec.sub(c, a)));
      const corners = [a, b, c].map((it, k) => [it, mesh.normals ? vec.read(mesh.normals, own[k]) : flat]);
      refine(corners, longest, emit);
    }
  }
  return { vertices, indices: Uint32Array.from(indices) };
}
