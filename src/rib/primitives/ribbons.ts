// Curves as flat ribbons, which face the eye unless they have normals.
import type { Mesh } from '../../geometry/geometry.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';

/** Polylines that have a width at each point. */
export interface Strands {
  readonly positions: Float64Array;
  /** The first point of each, and then the total. */
  readonly starts: readonly number[];
  readonly isClosed: boolean;
  readonly widths: Float64Array;
  readonly normals?: Float64Array;
  readonly colors?: Float64Array;
  /** Unless given, u goes across a ribbon and v along it. */
  readonly uvs?: Float64Array;
}

/** `towardsEye` gives the way to the eye from a point, in the strands' own coordinates. */
export function ribbonsOf(strands: Strands, towardsEye: (point: Vec3) => Vec3): Mesh {
  const { starts, isClosed, widths } = strands;
  const count = widths.length;
  const positions = new Float64Array(6 * count);
  const normals = new Float32Array(6 * count);
  const colors = strands.colors && new Float32Array(6 * count);
  const uvs = new Float32Array(4 * count);
  const indices = new Uint32Array(6 * (count - starts.length + 1));
  for (let strand = 0, corner = 0; strand < starts.length - 1; strand++) {
    const [first, last] = [starts[strand], starts[strand + 1] - 1];
    let side = vec.X;
    for (let i = first; i <= last; i++) {
      const point = vec.read(strands.positions, i);
      const before = vec.read(strands.positions, i > first ? i - 1 : isClosed ? last - 1 : i);
      const after = vec.read(strands.positions, i < last ? i + 1 : isClosed ? first + 1 : i);
      const [arriving, leaving] = [vec.normalize(vec.sub(point, before)), vec.normalize(vec.sub(after, point))];
      const along = vec.add(arriving, leaving);
      const facing = strands.normals ? vec.read(strands.normals, i) : towardsEye(point);
      const across = vec.cross(along, facing);
      if (vec.length(across) > 0) side = vec.normalize(across);
      // Corners are mitred, so that the ribbon keeps its width through them.
      const mitre = 1 / Math.max(0.5, Math.sqrt((1 + (vec.dot(arriving, leaving) || 1)) / 2));
      const normal = vec.normalize(vec.length(across) > 0 ? vec.cross(side, along) : facing);
      for (let edge = 0; edge < 2; edge++) {
        vec.write(positions, 2 * i + edge, vec.addScaled(point, side, (edge - 0.5) * widths[i] * mitre));
        vec.write(normals, 2 * i + edge, normal);
        if (colors && strands.colors) vec.write(colors, 2 * i + edge, vec.read(strands.colors, i));
        uvs[4 * i + 2 * edge] = strands.uvs?.[2 * i] ?? edge;
        uvs[4 * i + 2 * edge + 1] = strands.uvs?.[2 * i + 1] ?? (i - first) / (last - first);
      }
      if (i < last) for (const offset of [0, 1, 3, 0, 3, 2]) indices[corner++] = 2 * i + offset;
    }
  }
  return { kind: 'mesh', positions, indices, normals, colors, uvs };
}
