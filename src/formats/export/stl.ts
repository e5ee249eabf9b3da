import * as vec from '../../math/vec3.ts';
import { STL_HEADER_BYTES, STL_TRIANGLE_BYTES } from '../meshes/stl.ts';
import { type BakedPart, meshesAmong } from './baked.ts';

/** Binary STL. */
export function stlOf(parts: readonly BakedPart[]): Uint8Array {
  const meshes = meshesAmong(parts, 'STL');
  const count = meshes.reduce((sum, { elements }) => sum + elements.length / 3, 0);
  const bytes = new Uint8Array(STL_HEADER_BYTES + STL_TRIANGLE_BYTES * count);
  const data = new DataView(bytes.buffer);
  new TextEncoder().encodeInto('Binary STL, written by Kinora', bytes);
  data.setUint32(STL_HEADER_BYTES - 4, count, true);
  let offset = STL_HEADER_BYTES;
  const put = (point: vec.Vec3, slot: number): void => {
    for (let axis = 0; axis < 3; axis++) data.setFloat32(offset + 12 * slot + 4 * axis, point[axis], true);
  };
  for (const { positions, elements } of meshes) {
    for (let at = 0; at < elements.length; at += 3, offset += STL_TRIANGLE_BYTES) {
      const [a, b, c] = [
        vec.read(positions, elements[at]),
        vec.read(positions, elements[at + 1]),
        vec.read(positions, elements[at + 2]),
      ];
      [vec.normalize(vec.cross(vec.sub(b, a), vec.sub(c, a))), a, b, c].forEach(put);
    }
  }
  return bytes;
}
