import { Document, NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import fc from 'fast-check';
import { axisAngle, KinoraError, model, variable } from 'kinora';
import { MeshoptEncoder } from 'meshoptimizer';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { itemsAt, near } from '../scene/support.ts';
import { failureOf } from '../support/failure.ts';
import { clip, dataUri, gltf, openModel, openWith, TRIANGLE } from './support.ts';

const open = (describe, options?, change?) => openModel({ 'a.gltf': gltf(describe) }, options, change);
const itOf = (take, t) => take.sample(t).objects.it;
const S = Math.SQRT1_2;

describe('animation', () => {
  const slide = (store, more = {}) =>
    clip(store, { path: 'translation', times: [0, 2], values: [0, 0, 0, 4, 0, 0], ...more });
  const sliding = (store) => ({
    animations: [slide(store), slide(store, { name: 'Rise', values: [0, 0, 0, 0, 4, 0] })],
  });

  it.each([
    ['LINEAR', [0, 0, 0, 4, 0, 0], 1],
    ['STEP', [0, 0, 0, 4, 0, 0], 0],
    // x = t³, whose slope is 0 at 0 and 12 at 2.
    ['CUBICSPLINE', [9, 9, 9, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 9, 9, 9], 0.125],
  ])('interpolates %s', async (interpolation, values, x) => {
    const take = await open((store) => ({ animations: [slide(store, { interpolation, values })] }));
    expect(itOf(take, 0.5).position).toEqual(near([x, 0, 0]));
  });

  it('turns at an even rate, the short way', async () => {
    const take = await open((store) => ({
      animations: [clip(store, { path: 'rotation', times: [0, 3], values: [0, 0, 0, 1, 0, 0, -S, -S] })],
    }));
    expect(itOf(take, 1).rotation).toEqual(near(axisAngle([0, 0, 1], Math.PI / 6).toJSON(), 6));
  });

  it.each([
    [{}, 2.5, [1, 0, 0]],
    [{}, 2, [4, 0, 0]],
    [{ loop: false }, 2.5, [4, 0, 0]],
    [{ speed: 2, clip: 'rise' }, 0.5, [0, 2, 0]],
    [{ speed: -1, loop: false }, 0.5, [3, 0, 0]],
    [{ speed: (t) => 2 * t }, 0.5, [0.5, 0, 0]],
    [{ time: (t) => 2 - t, clip: 1 }, 0.5, [0, 3, 0]],
    [{ clip: false }, 0.5, [0, 0, 0]],
  ])('plays with %o at %d', async (options, t, position) => {
    expect(itOf(await open(sliding, options), t).position).toEqual(near(position, 6));
  });

  it('lists its clips, starts one as it comes on, and follows a variable', async () => {
    const take = await openWith({ 'a.gltf': gltf(sliding) }, async (stage) => {
      const [thing, moment] = [await model('a.gltf'), variable(0)];
      expect(thing.clips).toEqual([
        { name: 'clip', duration: 2 },
        { name: 'Rise', duration: 2 },
      ]);
      stage.add(thing.play(0, { time: moment }).named('driven'));
      stage.play(moment.to(1.5));
      stage.add(thing.play('Rise').named('late'));
    });
    const { objects } = take.sample(1.5);
    expect([objects['driven/it'].position, objects['late/it'].position]).toEqual(
      near([
        [3, 0, 0],
        [0, 1, 0],
      ]),
    );
    expect((await failureOf(() => open(sliding, { clip: 'Rize' }))).remedy).toContain('"Rise"');
  });

  it('blends morph targets', async () => {
    const take = await open((store) => ({
      meshes: [{ primitives: [{ attributes: { POSITION: 0 }, targets: [{ POSITION: store('VEC3', TRIANGLE) }] }] }],
      animations: [clip(store, { path: 'weights', times: [0, 1], values: [0, 2] })],
    }));
    expect(itOf(take, 0.25).bounds[1]).toEqual([1.5, 1.5, 0]);
  });
});

describe('a skin', () => {
  // The third vertex follows a joint at y = 1, from 1 above it. The mesh's own node is ignored, as glTF says.
  const skinned = (store) => ({
    nodes: [
      { name: 'rig', children: [1, 2] },
      { name: 'it', mesh: 0, skin: 0, translation: [7, 7, 7] },
      { children: [3] },
      { name: 'elbow', translation: [0, 1, 0] },
    ],
    skins: [{ joints: [2, 3] }],
    meshes: [
      {
        primitives: [
          {
            attributes: {
              POSITION: 0,
              JOINTS_0: store('VEC4', [0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0], Uint8Array),
              WEIGHTS_0: store('VEC4', [255, 0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0], Uint8Array, { normalized: true }),
            },
          },
        ],
      },
    ],
  });
  const bend = (part) => part.rotate([0, 0, 1], Math.PI / 2);

  it.each([
    [
      'stands as its joints do',
      (node) => node,
      [
        [0, 0, 0],
        [1, 2, 0],
      ],
    ],
    [
      'bends with a joint that is edited',
      (node) => node.edit('elbow', bend),
      [
        [-1, 0, 0],
        [1, 1, 0],
      ],
    ],
    [
      'moves once with what holds both it and its joints',
      (node) => node.edit('rig', (rig) => rig.move([0, 0, 3])),
      [
        [0, 0, 3],
        [1, 2, 3],
      ],
    ],
    [
      'can be picked out without its joints',
      (node) => node.part('it'),
      [
        [0, 0, 0],
        [1, 2, 0],
      ],
    ],
  ])('%s', async (_, change, bounds) => {
    const { objects } = (await open(skinned, {}, change)).sample(0);
    expect((objects['rig/it'] ?? objects.it).bounds).toEqual(near(bounds, 5));
  });

  it('bends with a joint that a handle animates', async () => {
    const take = await openWith({ 'a.gltf': gltf(skinned) }, async (stage) => {
      stage.play(
        stage
          .add(await model('a.gltf'))
          .part('elbow')
          .to({ position: [0, 5, 0] }),
      );
    });
    expect(take.sample(1).objects['rig/it'].bounds[1]).toEqual(near([1, 6, 0], 5));
  });
});

describe('materials', () => {
  const RED_AND_CLEAR_BLUE = Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 100);
  const png = () =>
    sharp(RED_AND_CLEAR_BLUE, { raw: { width: 2, height: 1, channels: 4 } })
      .png()
      .toBuffer();
  const textured =
    ({ uri, sampler = {}, info = {}, material = {} }) =>
    (store) => ({
      extensionsUsed: ['KHR_texture_transform'],
      meshes: [
        {
          primitives: [
            { material: 0, attributes: { POSITION: 0, TEXCOORD_0: store('VEC2', [0.25, 0, 1.25, 0, 1.75, 1]) } },
          ],
        },
      ],
      materials: [
        {
          pbrMetallicRoughness: {
            baseColorFactor: [1, 0.5, 1, 0.8],
            roughnessFactor: 0.2,
            baseColorTexture: { index: 0, ...info },
          },
          ...material,
        },
      ],
      textures: [{ source: 0, sampler: 0 }],
      samplers: [sampler],
      images: [{ uri }],
    });
  /** Whether each vertex lies on a red texel or a blue one. */
  const hues = ({ geometry: { uvs }, material: { texture } }) =>
    [0, 2, 4].map((at) => (texture.pixels[4 * Math.floor((uvs[at] % 1) * texture.width)] ? 'r' : 'b')).join('');

  it.each([
    [{}, 'rrb'],
    [{ sampler: { wrapS: 33071 } }, 'rbb'],
    [{ sampler: { wrapS: 33648, magFilter: 9728 } }, 'rbr'],
    [{ info: { extensions: { KHR_texture_transform: { offset: [0.5, 0] } } } }, 'bbr'],
  ])('lay a texture by %j', async (how, expected) => {
    expect(hues(itemsAt(await open(textured({ uri: dataUri(await png()), ...how })), 0)[0])).toBe(expected);
  });

  it.each([
    ['OPAQUE', 1, 255],
    ['MASK', 1, 0],
    ['BLEND', 0.8, 100],
  ])('follow the alpha mode %s', async (alphaMode, opacity, alpha) => {
    const [{ material }] = itemsAt(await open(textured({ uri: dataUri(await png()), material: { alphaMode } })), 0);
    expect(material).toMatchObject({ color: near([1, 0.5, 1]), opacity, roughness: 0.2, metalness: 1, oneSided: true });
    expect(material.texture.pixels[7]).toBe(alpha);
  });

  it('find a picture whatever its spelling, and give it up to a new colour', async () => {
    const files = { 'm/a.gltf': gltf(textured({ uri: 'Maps\\my%20wood.PNG' })), 'm/maps/My Wood.png': await png() };
    expect(itemsAt(await openModel(files), 0)[0].material.texture.width).toBe(2);
    const [{ material }] = itemsAt(await openModel(files, {}, (node) => node.color('lime')), 0);
    expect(material).toMatchObject({ color: [0, 1, 0], texture: undefined });
  });

  it('warn of a picture that is missing or damaged', async () => {
    for (const uri of ['gone.png', dataUri([1, 2, 3])]) {
      const take = await open(textured({ uri }));
      expect(take.warnings).toMatchObject([{ location: { file: expect.stringContaining('a.gltf') } }]);
      expect(itemsAt(take, 0)).toHaveLength(1);
    }
  });
});

it('draws strips, fans, lines and points, with their colours', async () => {
  const take = await open((store) => {
    const attributes = {
      POSITION: store('VEC3', [...TRIANGLE, 1, 1, 0]),
      COLOR_0: store('VEC4', Array(4).fill([1, 0, 0.5, 1]).flat()),
    };
    return { meshes: [{ primitives: [5, 6, 1, 2, 0].map((mode) => ({ mode, attributes })) }] };
  });
  const [strip, fan, lines, loop, points] = itemsAt(take, 0).map(({ geometry }) => geometry);
  expect([[...strip.indices], [...fan.indices]]).toEqual([
    [0, 1, 2, 1, 3, 2],
    [1, 2, 0, 2, 3, 0],
  ]);
  expect([...lines.positions.subarray(3, 12)]).toEqual([1, 0, 0, NaN, NaN, NaN, 0, 1, 0]);
  expect([loop.positions.length, points.kind, ...strip.colors.subarray(3, 6)]).toEqual([15, 'points', 1, 0, 0.5]);
});

it('has cameras, lights and copies', async () => {
  const file = gltf((store) => ({
    extensionsUsed: ['KHR_lights_punctual', 'EXT_mesh_gpu_instancing'],
    extensions: {
      KHR_lights_punctual: {
        lights: [{ type: 'spot', intensity: 5, spot: { innerConeAngle: 0.1, outerConeAngle: 0.4 } }],
      },
    },
    cameras: [{ type: 'perspective', perspective: { yfov: Math.PI / 2, znear: 0.1 } }],
    nodes: [
      {
        name: 'it',
        mesh: 0,
        extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: store('VEC3', [0, 0, 0, 0, 0, 3]) } } },
      },
      {
        name: 'eye',
        camera: 0,
        translation: [5, 0, 0],
        rotation: [0, S, 0, S],
        extensions: { KHR_lights_punctual: { light: 0 } },
      },
    ],
  }));
  const take = await openWith({ 'a.gltf': file }, async (stage) => {
    const scene = (await model('a.gltf')).scale(2);
    expect(scene.cameras).toEqual(['eye']);
    stage.add(scene);
    stage.camera(scene.camera('eye'));
  });
  const [{ camera, lights }] = take.at(0).views;
  expect(camera.matrix).toEqual(near([0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 10, 0, 0, 1]));
  expect(camera.screen.size / camera.screen.distance).toBeCloseTo(2);
  expect(lights).toMatchObject([
    { kind: 'spot', radiance: [20, 20, 20], direction: near([-1, 0, 0]), angle: 0.4, penumbra: 0.75 },
  ]);
  expect(itOf(take, 0).bounds[1]).toEqual([2, 2, 6]);
});

async function glbWith(extension?) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', Float32Array.of(...TRIANGLE, 0, 0, 2)))
    .setIndices(accessor('SCALAR', Uint16Array.of(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3)));
  document.createScene().addChild(document.createNode('it').setMesh(document.createMesh().addPrimitive(primitive)));
  if (!extension) return new NodeIO().writeBinary(document);
  document.createExtension(extension).setRequired(true);
  await MeshoptEncoder.ready;
  const encoders = { 'draco3d.encoder': await draco.createEncoderModule(), 'meshopt.encoder': MeshoptEncoder };
  return new NodeIO().registerExtensions([extension]).registerDependencies(encoders).writeBinary(document);
}

it.each([
  ['Draco', KHRDracoMeshCompression],
  ['meshopt', EXTMeshoptCompression],
])('unpacks %s', async (_, extension) => {
  const take = await openModel({ 'a.glb': await glbWith(extension) });
  expect(itOf(take, 0).bounds).toEqual(
    near(
      [
        [0, 0, 0],
        [1, 1, 2],
      ],
      3,
    ),
  );
  expect(itemsAt(take, 0)[0].geometry.indices).toHaveLength(12);
});

describe('a damaged file', () => {
  const accessors = (more) => () => ({ accessors: [{ bufferView: 0, type: 'VEC3', componentType: 5126, ...more }] });
  const chain = (length) => Array.from({ length }, (_, i) => (i ? { children: [i - 1] } : {}));

  it.each([
    [accessors({ count: 4e9 }), /accessors\[0\] claims 4000000000 elements .* byte 0 of buffers\[0\]/],
    [accessors({ count: 1e8, bufferView: undefined }), /claim 1200000000 bytes/],
    [() => ({ bufferViews: [{ buffer: 0, byteLength: 99 }] }), /bufferViews\[0\] takes 99 bytes/],
    [() => ({ nodes: [{ mesh: 3 }] }), /nodes\[0\].mesh is 3, but there are 1 meshes/],
    [() => ({ nodes: [{ children: [1] }, { children: [0] }] }), /among its own children/],
    [() => ({ nodes: [{ children: [1, 1] }, {}] }), /child of both/],
    [() => ({ nodes: chain(500) }), /400 levels/],
    [() => ({ nodes: [{ scale: [1, null, 1] }] }), /scale must be 3 numbers/],
    [
      (store) => ({
        meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: store('SCALAR', [0, 1, 7], Uint8Array) }] }],
      }),
      /index 2 is 7/,
    ],
    [(store) => ({ animations: [clip(store, { path: 'scale', times: [0, 1], values: [1, 1, 1] })] }), /2 keys need 6/],
    [() => ({ buffers: [{ uri: 'gone.bin', byteLength: 36 }] }), /Cannot find the buffer "gone.bin"/],
    [() => ({ extensionsRequired: ['ACME_voxels'] }), /needs the extension ACME_voxels/],
    [() => ({ asset: { version: '1.0' } }), /glTF 1.0/],
  ])('is refused with its name: %#', async (describe, message) => {
    const error = await failureOf(() => open(describe));
    expect(error.message).toMatch(message);
    expect(error.location.file).toContain('a.gltf');
  });

  it('gives the line of bad JSON, and the byte at which a GLB is cut', async () => {
    expect((await failureOf(() => openModel({ 'a.gltf': '{\n"asset":\n,}' }))).location.line).toBe(3);
    const cut = (await glbWith()).slice(0, 100);
    expect((await failureOf(() => openModel({ 'a.glb': cut }))).message).toContain('ends at byte 100');
  });

  it('is drawn or refused, whichever byte is wrong', async () => {
    const whole = await glbWith();
    const property = fc.asyncProperty(
      fc.nat(whole.length - 1),
      fc.constantFrom(0, 45, 49, 57, 255),
      async (at, byte) => {
        const outcome = await openModel({ 'a.glb': whole.with(at, byte) }).then(
          (take) => take.at(0),
          (error) => error,
        );
        if (outcome instanceof Error)
          expect(outcome instanceof KinoraError && outcome.location.file).toContain('a.glb');
      },
    );
    await fc.assert(property, { seed: 6, numRuns: 150 });
  });
});
