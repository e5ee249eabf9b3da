// What kind of value stands at each place in a glTF's JSON, as far as it is read. Indices are held to their lists later.
import { describe } from '../../../math/error.ts';
import { damaged } from './container.ts';

/** A list has the layout of its items. A member whose name ends in `!` must be there, and `*` stands for each member. */
type Layout = 'a number' | 'a string' | readonly [Layout] | { readonly [member: string]: Layout };

const [NUMBER, STRING] = ['a number', 'a string'] as const;
const NUMBERS = [NUMBER] as const;
const ATTRIBUTES = { '*': NUMBER };
const EXTENSIONS = { '*': {} };
const TEXTURE: Layout = {
  'index!': NUMBER,
  texCoord: NUMBER,
  extensions: { ...EXTENSIONS, KHR_texture_transform: { offset: NUMBERS, scale: NUMBERS, rotation: NUMBER } },
};
const SPAN = { byteOffset: NUMBER, byteLength: NUMBER, byteStride: NUMBER, count: NUMBER };
const SPARSE = { 'bufferView!': NUMBER, byteOffset: NUMBER, componentType: NUMBER };

const MATERIAL: Layout = {
  pbrMetallicRoughness: {
    baseColorTexture: TEXTURE,
    metallicRoughnessTexture: TEXTURE,
    roughnessFactor: NUMBER,
    metallicFactor: NUMBER,
  },
  emissiveTexture: TEXTURE,
  normalTexture: TEXTURE,
  occlusionTexture: TEXTURE,
  alphaCutoff: NUMBER,
  extensions: {
    ...EXTENSIONS,
    KHR_materials_pbrSpecularGlossiness: { diffuseFactor: NUMBERS, diffuseTexture: TEXTURE },
  },
};
const LIGHT: Layout = { color: NUMBERS, intensity: NUMBER, spot: { innerConeAngle: NUMBER, outerConeAngle: NUMBER } };

const GLTF: Layout = {
  extensionsUsed: [STRING],
  extensionsRequired: [STRING],
  extensions: { ...EXTENSIONS, KHR_lights_punctual: { lights: [LIGHT] } },
  buffers: [{ uri: STRING }],
  bufferViews: [
    { ...SPAN, 'buffer!': NUMBER, extensions: { ...EXTENSIONS, EXT_meshopt_compression: { ...SPAN, buffer: NUMBER } } },
  ],
  accessors: [
    { ...SPAN, type: STRING, componentType: NUMBER, sparse: { count: NUMBER, 'indices!': SPARSE, 'values!': SPARSE } },
  ],
  images: [{ uri: STRING }],
  samplers: [{}],
  textures: [{ extensions: EXTENSIONS }],
  materials: [MATERIAL],
  meshes: [
    {
      weights: NUMBERS,
      primitives: [{ mode: NUMBER, attributes: ATTRIBUTES, targets: [ATTRIBUTES], extensions: EXTENSIONS }],
    },
  ],
  cameras: [{ 'type!': STRING, perspective: { yfov: NUMBER }, orthographic: { ymag: NUMBER } }],
  skins: [{ 'joints!': NUMBERS }],
  nodes: [
    {
      children: NUMBERS,
      weights: NUMBERS,
      extensions: {
        ...EXTENSIONS,
        EXT_mesh_gpu_instancing: { 'attributes!': ATTRIBUTES },
        KHR_lights_punctual: { 'light!': NUMBER },
      },
    },
  ],
  scenes: [{ nodes: NUMBERS }],
  animations: [
    {
      samplers: [{ 'input!': NUMBER, 'output!': NUMBER, interpolation: STRING }],
      channels: [{ 'sampler!': NUMBER, 'target!': { path: STRING } }],
    },
  ],
};

function kindOf(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  return value !== null && typeof value === 'object' ? 'an object' : `a ${typeof value}`;
}

function check(value: unknown, layout: Layout, path: string, file: string): void {
  const kind = typeof layout === 'string' ? layout : kindOf(layout);
  if (kindOf(value) !== kind) throw damaged(`${path} must be ${kind}, but is ${describe(value)}.`, file);
  if (Array.isArray(value))
    for (const [i, item] of value.entries()) check(item, (layout as [Layout])[0], `${path}[${i}]`, file);
  if (kind !== 'an object') return;
  const members = value as Record<string, unknown>;
  // Some exporters write null for what is absent. A name such as `toString` means nothing, and would mislead the library.
  for (const name in members) if (members[name] === null || name in Object.prototype) delete members[name];
  for (const [key, inner] of Object.entries(layout)) {
    for (const name of key === '*' ? Object.keys(members) : [key.replace('!', '')]) {
      if (Object.hasOwn(members, name)) check(members[name], inner, path ? `${path}.${name}` : name, file);
      else if (key.endsWith('!')) throw damaged(`${path} has no "${name}".`, file);
    }
  }
}

export function checkLayout(json: unknown, file: string): void {
  check(json, GLTF, '', file);
}
