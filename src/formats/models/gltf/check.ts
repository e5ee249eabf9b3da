// Holds a glTF's counts and references against what is really there, before any memory is taken for them.
import type { GLTF } from '@gltf-transform/core';
import { describe } from '../../../math/error.ts';
import { checkLimit } from '../limits.ts';
import { type Container, damaged } from './container.ts';

export const MESHOPT = 'EXT_meshopt_compression';
export const DRACO = 'KHR_draco_mesh_compression';

const COMPONENT_BYTES: Readonly<Record<number, number>> = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 };
const COMPONENTS: Readonly<Record<string, number>> = {
  SCALAR: 1,
  VEC2: 2,
  VEC3: 3,
  VEC4: 4,
  MAT2: 4,
  MAT3: 9,
  MAT4: 16,
};
/** What a file may unpack to: this much, and so many times its own size. */
const [FREE_BYTES, MOST_EXPANSION] = [64e6, 1000];

/** Where indices stand, with `*` for each item, and the list that they point into. */
const REFERENCES: Readonly<Record<string, string>> = {
  scene: 'scenes',
  'scenes.*.nodes.*': 'nodes',
  'nodes.*.children.*': 'nodes',
  'nodes.*.mesh': 'meshes',
  'nodes.*.skin': 'skins',
  'nodes.*.camera': 'cameras',
  'nodes.*.extensions.EXT_mesh_gpu_instancing.attributes.*': 'accessors',
  'nodes.*.extensions.KHR_lights_punctual.light': 'lights',
  'skins.*.joints.*': 'nodes',
  'skins.*.inverseBindMatrices': 'accessors',
  'meshes.*.primitives.*.attributes.*': 'accessors',
  'meshes.*.primitives.*.targets.*.*': 'accessors',
  'meshes.*.primitives.*.indices': 'accessors',
  'meshes.*.primitives.*.material': 'materials',
  [`meshes.*.primitives.*.extensions.${DRACO}.bufferView`]: 'bufferViews',
  'materials.*.*.index': 'textures',
  'materials.*.pbrMetallicRoughness.*.index': 'textures',
  'textures.*.source': 'images',
  'textures.*.extensions.*.source': 'images',
  'textures.*.sampler': 'samplers',
  'images.*.bufferView': 'bufferViews',
  'animations.*.samplers.*.input': 'accessors',
  'animations.*.samplers.*.output': 'accessors',
  'animations.*.channels.*.target.node': 'nodes',
  'accessors.*.bufferView': 'bufferViews',
  'accessors.*.sparse.*.bufferView': 'bufferViews',
  'bufferViews.*.buffer': 'buffers',
};

/** How many numbers stand at each of these places. */
const VECTORS: Readonly<Record<string, number>> = {
  'nodes.*.translation': 3,
  'nodes.*.rotation': 4,
  'nodes.*.scale': 3,
  'nodes.*.matrix': 16,
  'extensions.KHR_lights_punctual.lights.*.color': 3,
  'materials.*.emissiveFactor': 3,
  'materials.*.pbrMetallicRoughness.baseColorFactor': 4,
};

function* valuesAt(value: unknown, [step, ...rest]: readonly string[], path = ''): Generator<[string, unknown]> {
  if (step === undefined) yield [path.slice(1), value];
  else if (typeof value === 'object' && value !== null) {
    for (const key of step === '*' ? Object.keys(value) : [step]) {
      const next = (value as Record<string, unknown>)[key];
      if (next !== undefined && key !== 'extras')
        yield* valuesAt(next, rest, Array.isArray(value) ? `${path}[${key}]` : `${path}.${key}`);
    }
  }
}

const isCount = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;

function checkTree({ nodes = [] }: GLTF.IGLTF, file: string): void {
  checkLimit('parts', nodes.length, file);
  const parents = new Map<number, number>();
  for (const [index, { children = [] }] of nodes.entries()) {
    for (const child of children) {
      if (parents.has(child))
        throw damaged(`nodes[${child}] is a child of both nodes[${parents.get(child)}] and nodes[${index}].`, file);
      parents.set(child, index);
    }
  }
  for (const start of parents.keys()) {
    for (let [at, depth] = [parents.get(start), 1]; at !== undefined; [at, depth] = [parents.get(at), depth + 1]) {
      if (at === start) throw damaged(`nodes[${start}] is among its own children.`, file);
      checkLimit('levels of parts within parts', depth, file);
    }
  }
}

export function checkStructure(json: GLTF.IGLTF, file: string): void {
  const lists: Record<string, unknown> = { ...json, ...(json.extensions?.KHR_lights_punctual as object) };
  for (const [pattern, list] of Object.entries(REFERENCES)) {
    const length = (lists[list] as unknown[] | undefined)?.length ?? 0;
    for (const [path, index] of valuesAt(json, pattern.split('.'))) {
      if (!(isCount(index) && index < length))
        throw damaged(`${path} is ${describe(index)}, but there are ${length} ${list}.`, file);
    }
  }
  for (const [pattern, length] of Object.entries(VECTORS)) {
    for (const [path, value] of valuesAt(json, pattern.split('.'))) {
      const isVector = Array.isArray(value) && value.length === length && value.every(Number.isFinite);
      if (!isVector) throw damaged(`${path} must be ${length} numbers, but is ${describe(value)}.`, file);
    }
  }
  for (const [index, camera] of (json.cameras ?? []).entries()) {
    if (!((camera.type === 'perspective' || camera.type === 'orthographic') && camera[camera.type]))
      throw damaged(`cameras[${index}] is neither perspective nor orthographic.`, file);
  }
  for (const [index, { channels = [], samplers = [] }] of (json.animations ?? []).entries()) {
    const stray = channels.find(({ sampler }) => !samplers[sampler]);
    if (stray) throw damaged(`animations[${index}] has no sampler ${stray.sampler}.`, file);
  }
  checkTree(json, file);
}

type Span = Pick<GLTF.IBufferView, 'buffer' | 'byteOffset' | 'byteLength'>;
type Packed = Span & { count: number; byteStride: number };
type Run = Pick<GLTF.IAccessor, 'bufferView' | 'byteOffset' | 'count' | 'type'> & { componentType: number };

export function checkSizes(
  { json, binaryStart }: Container,
  buffers: readonly (Uint8Array | undefined)[],
  file: string,
): void {
  const { bufferViews = [], accessors = [] } = json;
  const startOf = ({ buffer, byteOffset = 0 }: Span): string =>
    binaryStart !== undefined && buffer === 0
      ? `byte ${binaryStart + byteOffset}`
      : `byte ${byteOffset} of buffers[${buffer}]`;
  let unpacked = 0;
  for (const [index, view] of bufferViews.entries()) {
    const packed = view.extensions?.[MESHOPT] as Packed | undefined;
    const { buffer, byteOffset = 0, byteLength } = packed ?? view;
    const held = buffers[buffer]?.length ?? 0;
    if (!isCount(byteOffset) || !isCount(byteLength) || byteOffset + byteLength > held) {
      throw damaged(
        `bufferViews[${index}] takes ${byteLength} bytes from ${startOf(packed ?? view)}, but its buffer has ${held} in all.`,
        file,
      );
    }
    if (
      packed &&
      !(isCount(packed.count) && isCount(packed.byteStride) && packed.count * packed.byteStride >= view.byteLength)
    ) {
      throw damaged(`bufferViews[${index}] does not unpack to its ${view.byteLength} bytes.`, file);
    }
    unpacked += packed ? packed.count * packed.byteStride : 0;
  }
  const checkRun = (name: string, { bufferView, byteOffset = 0, count, type, componentType }: Run): void => {
    const size = COMPONENT_BYTES[componentType] * COMPONENTS[type];
    if (!size || !isCount(count) || !isCount(byteOffset))
      throw damaged(`${name} has no valid type, count or offset.`, file);
    unpacked += size * count;
    if (bufferView === undefined) return;
    const view = bufferViews[bufferView];
    const stride = view.byteStride ?? size;
    if (isCount(stride) && stride >= size && byteOffset + (count - 1) * stride + size <= view.byteLength) return;
    throw damaged(
      `${name} claims ${count} elements of ${size} bytes, but its view at ${startOf(view)} has ${view.byteLength} bytes.`,
      file,
    );
  };
  for (const [index, accessor] of accessors.entries()) {
    checkRun(`accessors[${index}]`, accessor);
    const { sparse, type, componentType } = accessor;
    if (!sparse) continue;
    checkRun(`accessors[${index}].sparse.indices`, { ...sparse.indices, count: sparse.count, type: 'SCALAR' });
    checkRun(`accessors[${index}].sparse.values`, { ...sparse.values, count: sparse.count, type, componentType });
  }
  const stored = buffers.reduce((sum, buffer) => sum + (buffer?.length ?? 0), 0);
  if (unpacked > FREE_BYTES + MOST_EXPANSION * stored) {
    throw damaged(
      `Its accessors claim ${unpacked} bytes, over ${MOST_EXPANSION} times the ${stored} that it holds.`,
      file,
    );
  }
  checkLimit('bytes once it is unpacked', unpacked, file);
}
