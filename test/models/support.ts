import { film, model } from 'kinora';
import { NodeHost } from '../../src/jobs/node-host.ts';
import { openTake } from '../../src/scene/open-take.ts';
import { folderWith } from '../support/folder.ts';

/** A take of a film that can read these files. */
export const openWith = (files, build, options = {}) =>
  openTake(film(options, build), { host: new NodeHost(folderWith(files).root) });

/** A take with the first of these files on stage. */
export const openModel = (files, options = {}, change = (node) => node) =>
  openWith(files, async (stage) => stage.add(change(await model(Object.keys(files)[0], options))));

export const TRIANGLE = [0, 0, 0, 1, 0, 0, 0, 1, 0];

const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const COMPONENT_TYPES = { Uint8Array: 5121, Uint16Array: 5123, Float32Array: 5126 };

export const dataUri = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`;

/** The text of a glTF file. `describe` gets a function that stores numbers and gives their accessor's index. */
export function gltf(describe) {
  const [buffers, bufferViews, accessors] = [[], [], []];
  const store = (type, numbers, Type = Float32Array, more = {}) => {
    const { buffer, byteLength } = new Type(numbers);
    bufferViews.push({ buffer: buffers.push({ byteLength, uri: dataUri(buffer) }) - 1, byteLength });
    const [count, componentType] = [numbers.length / SIZES[type], COMPONENT_TYPES[Type.name]];
    return accessors.push({ bufferView: bufferViews.length - 1, type, count, componentType, ...more }) - 1;
  };
  const meshes = [{ primitives: [{ attributes: { POSITION: store('VEC3', TRIANGLE) } }] }];
  const json = { asset: { version: '2.0' }, meshes, nodes: [{ name: 'it', mesh: 0 }], ...describe(store) };
  return JSON.stringify({ buffers, bufferViews, accessors, ...json });
}

/** A clip of one channel. */
export const clip = (store, { name = 'clip', node = 0, path, interpolation = 'LINEAR', times, values }) => ({
  name,
  channels: [{ sampler: 0, target: { node, path } }],
  samplers: [
    {
      input: store('SCALAR', times),
      output: store({ rotation: 'VEC4', weights: 'SCALAR' }[path] ?? 'VEC3', values),
      interpolation,
    },
  ],
});

export const BVH = `HIERARCHY
ROOT rig:Hips
{
  OFFSET 0 0 0
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Upper Arm
  {
    OFFSET 0 2 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site
    {
      OFFSET 0 1 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.5
0 0 0 0 0 0 0 0 0
4 0 0 90 90 0 0 0 0
`;
