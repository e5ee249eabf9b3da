// Meshes and their instances, as three.js geometry in single precision.
import {
  BufferAttribute,
  BufferGeometry,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
} from 'three';
import { localBounds } from '../../geometry/extent.ts';
import { fillContours } from '../../geometry/fill.ts';
import { INSTANCE_STRIDE, type Instances, type Mesh } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import * as box from '../../math/bounds.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Linked } from '../../render/raster/pieces.ts';

/** Three axes, an origin and a tint. */
const COPY_FLOATS = INSTANCE_STRIDE + 4;

/** An outline's polygons, filled. */
export const meshOfContours: (contours: Linked) => Mesh = byIdentity(({ positions, links }) => {
  const polygons = Array.from(links, (end, i) =>
    [...positions.subarray(3 * (links[i - 1] ?? 0), 3 * end)].filter((_, at) => at % 3 < 2),
  );
  const corners = fillContours(polygons, 'non-zero');
  return {
    kind: 'mesh',
    positions: Float64Array.from(corners.flatMap(([x, y]) => [x, y, 0])),
    indices: Uint32Array.from(corners.keys()),
  };
});

/** The values of each triangle's corners in turn. */
function unshared(values: Float32Array, size: number, indices: Uint32Array): Float32Array {
  const spread = new Float32Array(size * indices.length);
  for (let at = 0; at < spread.length; at++) spread[at] = values[size * indices[Math.floor(at / size)] + (at % size)];
  return spread;
}

/** The indices of some keys, from the lowest key to the highest, to within a small part of their range. */
function roughOrder(keys: Float32Array): Uint32Array {
  const bins = 1 << 14;
  let [least, most] = [Infinity, -Infinity];
  for (const key of keys) if (Number.isFinite(key)) [least, most] = [Math.min(least, key), Math.max(most, key)];
  const binOf = (key: number): number => Math.floor(((key - least) / (most - least)) * (bins - 1)) & (bins - 1);
  const starts = new Uint32Array(bins + 1);
  for (const key of keys) starts[binOf(key) + 1]++;
  for (let bin = 0; bin < bins; bin++) starts[bin + 1] += starts[bin];
  const order = new Uint32Array(keys.length);
  for (let i = 0; i < keys.length; i++) order[starts[binOf(keys[i])]++] = i;
  return order;
}

const along = (packed: ArrayLike<number>, at: number, [x, y, z]: Vec3): number =>
  packed[at] * x + packed[at + 1] * y + packed[at + 2] * z;

/** A mesh on the graphics card, with room for some number of copies if it has any. */
export class Triangles {
  readonly geometry: BufferGeometry;
  /** Positions are relative to these, which keeps their precision wherever the mesh is and whatever its size. */
  readonly centre: Vec3;
  readonly scale: number;
  /** What the copies' origins are relative to. */
  origin: Vec3 = vec.ZERO;
  readonly #indices: Uint32Array;
  readonly #positions: Float32Array;
  readonly #copies?: InstancedInterleavedBuffer;
  #instances?: Instances;

  constructor(mesh: Mesh, room = 0) {
    const bounds = localBounds(mesh);
    const centre = box.isEmpty(bounds) ? vec.ZERO : box.centre(bounds);
    const scale = (box.isEmpty(bounds) ? 0 : box.diagonal(bounds)) || 1;
    const packed = new Float32Array(mesh.positions.length);
    for (let at = 0; at < packed.length; at++) packed[at] = (mesh.positions[at] - centre[at % 3]) / scale;
    const { indices, faceColors } = mesh;
    const geometry = room > 0 ? new InstancedBufferGeometry() : new BufferGeometry();
    const attach = (name: string, values: Float32Array | undefined, size: number): void => {
      if (values)
        geometry.setAttribute(name, new BufferAttribute(faceColors ? unshared(values, size, indices) : values, size));
    };
    attach('position', packed, 3);
    attach('normal', mesh.normals, 3);
    attach('uv', mesh.uvs, 2);
    attach('color', mesh.colors, 3);
    if (faceColors) {
      const faces = indices.map((_, at) => Math.floor(at / 3));
      geometry.setAttribute('color', new BufferAttribute(unshared(faceColors, 3, faces), 3));
    }
    this.#indices = faceColors ? indices.map((_, at) => at) : indices;
    this.#positions = geometry.getAttribute('position').array as Float32Array;
    geometry.setIndex(new BufferAttribute(this.#indices, 1));
    if (room > 0) {
      this.#copies = new InstancedInterleavedBuffer(new Float32Array(COPY_FLOATS * room), COPY_FLOATS);
      for (const [i, name] of ['copyX', 'copyY', 'copyZ', 'copyOrigin', 'copyTint'].entries()) {
        geometry.setAttribute(name, new InterleavedBufferAttribute(this.#copies, i < 4 ? 3 : 4, 3 * i));
      }
    }
    [this.geometry, this.centre, this.scale] = [geometry, centre, scale];
  }

  /** With `toEye`, the copies are put in order from back to front. */
  place(instances: Instances, toEye?: Vec3): void {
    if (!this.#copies || (instances === this.#instances && !toEye)) return;
    this.#instances = instances;
    const { count, matrices, colors, opacities } = instances;
    const order =
      toEye && roughOrder(new Float32Array(count).map((_, i) => along(matrices, INSTANCE_STRIDE * i + 9, toEye)));
    const first = vec.read(matrices, 3);
    const origin = first.every(Number.isFinite) ? first : vec.ZERO;
    const floats = this.#copies.array;
    for (let place = 0; place < count; place++) {
      const index = order ? order[place] : place;
      const [from, to] = [INSTANCE_STRIDE * index, COPY_FLOATS * place];
      for (let i = 0; i < 9; i++) floats[to + i] = matrices[from + i];
      for (let i = 0; i < 3; i++) {
        floats[to + 9 + i] = matrices[from + 9 + i] - origin[i];
        floats[to + 12 + i] = colors ? colors[3 * index + i] : 1;
      }
      floats[to + 15] = opacities ? opacities[index] : 1;
    }
    this.origin = origin;
    this.#copies.needsUpdate = true;
    (this.geometry as InstancedBufferGeometry).instanceCount = count;
  }

  /** Puts the triangles in order from back to front, for a direction in the mesh's own coordinates. */
  sortTowards(toEye: Vec3): void {
    const [indices, positions] = [this.#indices, this.#positions];
    const nearness = new Float32Array(indices.length / 3);
    for (let at = 0; at < indices.length; at++)
      nearness[Math.floor(at / 3)] += along(positions, 3 * indices[at], toEye);
    const order = roughOrder(nearness);
    const attribute = this.geometry.index as BufferAttribute;
    attribute.array = indices.map((_, at) => indices[3 * order[Math.floor(at / 3)] + (at % 3)]);
    attribute.needsUpdate = true;
  }

  dispose(): void {
    this.geometry.dispose();
  }
}
