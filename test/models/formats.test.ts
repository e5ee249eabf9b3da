import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describe, expect, it } from 'vitest';
import { inSharedMemory } from '../../src/jobs/shared-memory.ts';
import { itemsAt, near } from '../scene/support.ts';
import { failureOf } from '../support/failure.ts';
import { BVH, openModel } from './support.ts';

const sampleOf = (name) =>
  readFileSync(createRequire(import.meta.url).resolve(`occt-import-js/test/testfiles/${name}`), 'latin1');
const boundsOf = async (files, options = {}) =>
  (await openModel(files, options, (node) => node.named('it'))).sample(0).objects.it.bounds;

describe('BVH', () => {
  it.each([
    ['as it is', BVH],
    ['from Windows', `\ufeff${BVH.toLowerCase().replaceAll('\n', ' \r\n\r\n')}`],
  ])('turns in the order of its channels, %s', async (_, text) => {
    const take = await openModel({ 'a.BVH': text });
    const [[name, hips], [path, arm]] = Object.entries(take.sample(0.5).objects);
    expect([name, path].map((words) => words.toLowerCase())).toEqual(['rig:hips', 'rig:hips/upper arm']);
    // Rz(90°) Rx(90°) takes Y to Z.
    expect([hips.position, arm.position]).toEqual(
      near([
        [4, 0, 0],
        [4, 0, 2],
      ]),
    );
    expect(arm.bounds[1][2]).toBeCloseTo(3, 0);
  });

  it.each([
    [BVH.replace('Frames: 2', 'Frames: 9000000000'), 20, /2 of its 9000000000 frames/],
    [BVH.replace('4 0 0', '4 0'), 20, /8 numbers for 9 channels/],
    [BVH.replace('90 90', '90 x'), 20, /found "x"/],
    [BVH.replace('CHANNELS 3', 'CHANNELS 4'), 10, /a channel such as/],
    [BVH.replace('}\nMOTION', 'MOTION'), 15, /found "MOTION"/],
    [BVH.slice(0, 40), 4, /cut short/],
  ])('gives the line of a fault: %#', async (text, line, message) => {
    expect(await failureOf(() => openModel({ 'a.bvh': text }))).toMatchObject({
      message: expect.stringMatching(message),
      location: { line },
    });
  });
});

describe('OBJ', () => {
  const OBJ =
    'mtllib ..\\Looks\\A.MTL\nv 0 0 0\nv 2 0 0\nv 0 4 0\nvt 0 0\no door\ng knob\nusemtl brass\nf 1/1 2/1 3/1\n';

  it('has nested parts with frames at their middles, and finds its materials', async () => {
    const take = await openModel({ 'm/a.obj': OBJ, 'looks/a.mtl': 'newmtl brass\nKd 1 0 0\nmap_Kd gone.png' });
    expect(take.sample(0).objects['door/knob']).toMatchObject({
      position: [1, 2, 0],
      bounds: [
        [0, 0, 0],
        [2, 4, 0],
      ],
    });
    expect(itemsAt(take, 0)[0].material.color).toEqual(near([1, 0, 0]));
    expect(take.warnings).toMatchObject([{ message: expect.stringContaining('"gone.png"') }]);
  });

  it('is shown without a library that is missing, and stood up on request', async () => {
    expect((await openModel({ 'a.obj': OBJ })).warnings).toMatchObject([{ message: expect.stringContaining('A.MTL') }]);
    expect(await boundsOf({ 'a.obj': OBJ }, { up: 'z' })).toEqual([
      [0, 0, -4],
      [2, 0, 0],
    ]);
  });
});

describe('STEP and IGES', () => {
  const [step, iges] = [sampleOf('cube-units/cube-in.step'), sampleOf('cube-10x10mm/Cube 10x10.igs')];

  it('are in metres, whatever their units', async () => {
    expect(await boundsOf({ 'a.STP': `\ufeff${step}` })).toEqual(
      near([
        [0, 0, 0],
        [1, 1, 1],
      ]),
    );
    expect(await boundsOf({ 'a.igs': `\ufeff${iges}` })).toEqual(
      near([
        [-0.005, 0, -0.005],
        [0.005, 0.01, 0.005],
      ]),
    );
  });

  it.each([
    ['a.step', step.split('\n').slice(0, 50).join('\n'), /cut short/, 50],
    ['a.step', 'ISO-10303-21;\nDATA;\n#1 = A((1., #1);\n#2 = B();\nENDSEC;\nEND-ISO-10303-21;', /Unexpected ";"/, 3],
    [
      'a.step',
      "ISO-10303-21;\nDATA;\n#1 = A('it''s #5;');\n#2 = B(#1, #7);\nENDSEC;\nEND-ISO-10303-21;",
      /no entity #7/,
      4,
    ],
    ['a.igs', iges.split('\n').slice(0, 30).join('\n'), /cut short/, 30],
  ])('give the line of a fault: %#', async (name, text, message, line) => {
    expect(await failureOf(() => openModel({ [name]: text }))).toMatchObject({
      message: expect.stringMatching(message),
      location: { line },
    });
  });
});

it('takes the objects of a RIB file, with their names', async () => {
  const rib = 'WorldBegin AttributeBegin Attribute "identifier" "name" "ball" Sphere 1 -1 1 360 AttributeEnd WorldEnd';
  const take = await openModel({ 'a.rib': rib }, {}, (node) =>
    node.edit('ball', (ball) => ball.move([5, 0, 0])).part('ball'),
  );
  expect(take.sample(0).objects.ball.bounds).toEqual(
    near(
      [
        [4, -1, -1],
        [6, 1, 1],
      ],
      1,
    ),
  );
});

it('shares large arrays between threads, each once', () => {
  const array = new Float32Array(20_000).fill(3);
  const { first, rest } = inSharedMemory({ first: array, rest: [array] });
  expect(first.buffer).toBeInstanceOf(SharedArrayBuffer);
  expect([first.length, first[19_999], rest[0] === first]).toEqual([20_000, 3, true]);
});
