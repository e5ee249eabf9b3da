// One case of each kind of fault that fuzzing has found.

import { expect, test } from 'vitest';
import { decodeWav } from '../../src/jobs/decode-wav.ts';
import { readYaml } from '../../src/jobs/procedures/yaml-file.ts';
import { completeStory } from '../../src/story/editing/complete.ts';
import { folderOf } from '../limits/support.ts';
import { gltf } from '../models/support.ts';
import { failureOf } from '../support/failure.ts';
import { faultOf } from './judge.ts';
import { TARGETS } from './targets/index.ts';

async function use(name: string, input: string): Promise<void> {
  const { file, neighbours, read } = await TARGETS[name]();
  const bytes = new Uint8Array(Buffer.from(input, 'latin1'));
  await (await read({ bytes, file, host: folderOf({ ...neighbours, [file]: bytes }) }))?.();
}

const deep = (inner: string, [open, close] = '[]'): string => open.repeat(20_000) + inner + close.repeat(20_000);
const model = (members: object): string => gltf(() => members);
const timed = (time: number): string =>
  `{"version": 1, "keys": [{"time": 0, "value": [0, 0, 0]}, {"time": 1, "value": [1, 0, 0]}],
    "timing": {"curve": "cubic", "keys": [{"time": 0, "value": 0}, {"time": ${time}, "value": 1}]}}`;

test.each([
  ['story', 'brackets past the stack', `VAR BOX a;\nAT 0: a set x ${deep('1')};`, /nested more than 200 deep/],
  ['story', 'an endless word', `VAR ${'BOX'.repeat(9000)} a;`, /^There is no type 'BOX\w+…\w+'/],
  ['rib', 'an angle past all numbers', 'Rotate 1e308 0 1 0 Disk 0 1 360', /^Rotate: the angle must be a finite number/],
  ['json', 'an object for a name', '{"columns": [{"a": 1}], "data": [["x"]]}', /column "\{ a: 1 \}"/],
  ['curve', 'keys too close to divide by', timed(1e-320), /finite number/],
  ['curve', 'a value past the stack', `{"version": 1, "keys": [{"time": 0, "value": ${deep('1')}}]}`, /200 deep/],
  [
    'npy',
    'millions of fields',
    `\x93NUMPY\x01\0\0\x10{'descr': [${"('a', '<f4', (9999,)),".repeat(150)}], 'order': False, 'shape': ()}`.padEnd(
      5000,
    ),
    /1,499,850 columns/,
  ],
  ['gltf', 'an object for a list', model({ animations: {} }), /^animations must be a list, but is/],
  ['gltf', 'null in a list', model({ nodes: [null] }), /^nodes\[0\] must be an object, but is null/],
  ['gltf', 'a member that is missing', model({ skins: [{}] }), /^skins\[0\] has no "joints"/],
  ['gltf', 'a camera with no lens', model({ cameras: [{ type: 'perspective' }] }), /^cameras\[0\] is neither/],
  [
    'gltf',
    'a light that is not there',
    model({ nodes: [{ extensions: { KHR_lights_punctual: { light: 0 } } }] }),
    /there are 0 lights/,
  ],
  ['gltf', 'an object for a version', model({ asset: { version: {} } }), /^This is glTF \{/],
])('%s: %s is refused clearly', async (name, _, input, message) => {
  const error = await failureOf(use(name, input));
  expect(error.message).toMatch(message);
  expect(faultOf(error, [(await TARGETS[name]()).file])).toBeUndefined();
});

test.each([
  ['gltf', 'null for what is absent', model({ animations: null, nodes: [{ mesh: 0, children: null }] })],
  [
    'gltf',
    'a texture with no picture',
    model({ textures: [{ sampler: 0 }], samplers: [{}], materials: [{ emissiveTexture: { index: 0 } }] }),
  ],
  [
    'gltf',
    'an attribute called constructor',
    model({ meshes: [{ primitives: [{ attributes: { POSITION: 0, constructor: 0 } }] }] }),
  ],
  ['xyz', 'a time past all numbers', '1\nt=0\nH 0 0 0\n1\nt=1e999\nH 0 0 1\n'],
  ['rib', 'a blob past all precision', 'Blobby 1 [1001 0] [1 0 0 0 0 1 0 0 0 0 1 0 -4e28 0 0 1] [""]'],
  ['rib', 'a blob like a hair', 'Blobby 1 [1001 0] [1 0 0 0 0 1 4e9 0 0 0 1 0 0 0 0 1] [""]'],
  [
    'bvh',
    'an enormous angle',
    'HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 1 Xrotation } MOTION Frames: 1 Frame Time: 1\n1e308',
  ],
])('%s: %s is read', async (name, _, input) => {
  await expect(use(name, input)).resolves.toBeUndefined();
});

test('a script past the stack has no completions', () => {
  const text = `AT 0: a := ${deep('1')}; a `;
  expect(completeStory(text, text.length).options).toEqual([]);
});

test('YAML past the stack is refused, and YAML with the spaces of a web page is read', () => {
  expect(() => readYaml(deep('1'), 'a.yaml')).toThrow('nested too deep');
  expect(() => readYaml(`a:\n  ${'- '.repeat(20_000)}b\nc: d`, 'a.yaml')).toThrow('nested too deep');
  expect(readYaml('a:\u00a0b', 'a.yaml').fields('It').get('a')?.text('It')).toBe('b');
});

test('a sample that no float holds is silent', () => {
  const head = 'RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x03\0\x01\0\x40\x1f\0\0\0\0\0\0\x08\0\x40\0data\x10\0\0\0';
  const bytes = Buffer.concat([Buffer.from(head, 'latin1'), Buffer.from(Float64Array.of(1e300, 0.5).buffer)]);
  expect([...(decodeWav(bytes)?.samples ?? [])]).toEqual([0, 0.5]);
});
