import { modelOf } from './models.ts';

const FLOATS = Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1, 0).buffer);
const DATA = Buffer.concat([FLOATS, Buffer.from([0, 1, 2, 0]), Buffer.alloc(12)]);
const accessor = (type: string, count: number, byteOffset = 0, componentType = 5126) => ({
  bufferView: 0,
  byteOffset,
  type,
  count,
  componentType,
});
const mesh = (more = {}, attributes = {}) => [
  { primitives: [{ attributes: { POSITION: 0, ...attributes }, ...more }] },
];
const POSITIONS = accessor('VEC3', 3);

const FILES = [
  {
    accessors: [POSITIONS, accessor('SCALAR', 3, 48, 5121), accessor('VEC2', 3)],
    meshes: mesh({ indices: 1, material: 0 }, { TEXCOORD_0: 2, COLOR_0: 0 }),
    materials: [
      {
        alphaMode: 'MASK',
        pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], roughnessFactor: 0.5, baseColorTexture: { index: 0 } },
      },
    ],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{ wrapS: 33071 }],
    images: [{ bufferView: 0 }],
    nodes: [{ name: 'a', children: [1], scale: [1, 2, 1] }, { mesh: 0 }],
    scenes: [{ nodes: [0] }],
  },
  {
    accessors: [POSITIONS, accessor('SCALAR', 2, 8), accessor('VEC3', 2)],
    meshes: [{ ...mesh({ targets: [{ POSITION: 0 }] })[0], weights: [0.5] }],
    nodes: [{ mesh: 0 }],
    animations: [
      {
        channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
        samplers: [{ input: 1, output: 2, interpolation: 'STEP' }],
      },
    ],
  },
  {
    accessors: [POSITIONS, accessor('VEC4', 3, 52, 5121), accessor('VEC4', 3)],
    meshes: mesh({}, { JOINTS_0: 1, WEIGHTS_0: 2 }),
    skins: [{ joints: [1] }],
    nodes: [{ mesh: 0, skin: 0 }, { rotation: [0, 0, 0, 1] }],
  },
  {
    accessors: [
      {
        ...POSITIONS,
        sparse: { count: 1, indices: { bufferView: 0, componentType: 5121 }, values: { bufferView: 0 } },
      },
    ],
    meshes: mesh({ mode: 3 }),
    cameras: [{ type: 'perspective', perspective: { yfov: 1, znear: 0.1 } }],
    extensionsUsed: ['KHR_lights_punctual', 'EXT_mesh_gpu_instancing'],
    extensions: {
      KHR_lights_punctual: {
        lights: [{ type: 'spot', intensity: 2, color: [1, 1, 1], spot: { outerConeAngle: 0.5 } }],
      },
    },
    nodes: [
      { mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } } },
      { camera: 0, translation: [0, 0, 5], extensions: { KHR_lights_punctual: { light: 0 } } },
    ],
  },
];

const textOf = (file: object, uri?: string): string =>
  JSON.stringify({
    asset: { version: '2.0' },
    buffers: [{ byteLength: 64, uri }],
    bufferViews: [{ buffer: 0, byteLength: 64 }],
    ...file,
  });

function packed(file: object): Uint8Array {
  const text = Buffer.from(textOf(file).padEnd(4 * Math.ceil(textOf(file).length / 4)));
  const words = (...values: number[]): Buffer => Buffer.from(Uint32Array.from(values).buffer);
  const head = [Buffer.from('glTF'), words(2, 28 + text.length + DATA.length, text.length), Buffer.from('JSON')];
  return Buffer.concat([...head, text, words(DATA.length), Buffer.from('BIN\0'), DATA]);
}

export const gltf = modelOf(
  'a.gltf',
  FILES.map((file) => textOf(file, `data:;base64,${DATA.toString('base64')}`)),
);
export const glb = modelOf('a.glb', FILES.map(packed));
