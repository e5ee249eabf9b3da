import validator from 'gltf-validator';
import {
  box,
  cone,
  curve,
  fadeIn,
  film,
  group,
  hsl,
  instances,
  lamp,
  nurbs,
  points,
  sphere,
  spot,
  sun,
  surface,
  text,
  time,
  torus,
  trail,
} from 'kinora';
import { render } from 'kinora/node';
import { AnimationMixer, Box3, LoopOnce, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';
import { describe, expect, it } from 'vitest';
import { volumeOf } from '../geometry/support.ts';
import { near } from '../scene/support.ts';
import { folderWith } from '../support/folder.ts';

async function written(name, build, { up, ...options } = {}) {
  const folder = folderWith();
  const { warnings } = await render(film({ duration: 1, fps: 10, up }, build), folder.path(name), options);
  return { folder, warnings, bytes: new Uint8Array(folder.read(name)) };
}

const checkers = { width: 2, height: 1, pixels: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 128) };

describe('GLB', () => {
  async function played(build, options) {
    const { bytes } = await written('a.glb', build, options);
    expect((await validator.validateBytes(bytes)).issues.messages.filter(({ severity }) => severity < 2)).toEqual([]);
    const { scene, animations, cameras } = await new GLTFLoader().parseAsync(bytes.buffer, '');
    const mixer = new AnimationMixer(scene);
    for (const clip of animations)
      Object.assign(mixer.clipAction(clip).setLoop(LoopOnce).play(), { clampWhenFinished: true });
    const boundsAt = (name, t) => {
      mixer.setTime(t);
      scene.updateMatrixWorld(true);
      const { min, max } = new Box3().setFromObject(scene.getObjectByName(name), true);
      return [min.toArray(), max.toArray()];
    };
    return { scene, animations, cameras, boundsAt };
  }

  it('plays in three.js as it does here: moving, deforming, shearing and leaving', async () => {
    const { boundsAt, animations, cameras } = await played((stage) => {
      stage.camera({ at: (t) => [t, 0, 9], fov: 50 });
      stage.add(
        group(
          box()
            .move((t) => [4 * t, 0, 0])
            .named('cube'),
        ).named('cart'),
      );
      stage.add(surface((u, v, t) => [u, t * u * v, v], { steps: 4, color: ([, y]) => hsl(y, 1, 0.5) }).named('sheet'));
      stage.add(
        box()
          .rotate([0, 0, 1], Math.PI / 4)
          .scale([2, 1, 1])
          .named('rhombus'),
      );
      const ball = stage.add(sphere().named('ball'));
      stage.at(0.5).remove(ball);
    });
    expect(boundsAt('cart', 0.25)).toEqual(
      near(
        [
          [0.5, -0.5, -0.5],
          [1.5, 0.5, 0.5],
        ],
        5,
      ),
    );
    expect(boundsAt('sheet', 0.65)[1]).toEqual(near([1, 0.65, 1], 5));
    expect(boundsAt('rhombus', 0)[1]).toEqual(near([Math.SQRT2, Math.SQRT1_2, 0.5], 5));
    expect([boundsAt('ball', 0.45)[1][1], boundsAt('ball', 0.55)[1][1]]).toEqual(near([1, 0], 5));
    expect([animations[0].duration, cameras[0].fov, cameras[0].getWorldPosition(new Vector3()).x]).toEqual(
      near([1, 50, 0.55], 5),
    );
  });

  it('keeps few morph targets for a wave that travels', async () => {
    const height = (u, t) => Math.sin(3 * u - 6 * t);
    const { scene, boundsAt } = await played(
      (stage) => stage.add(surface((u, v, t) => [u, 0.01 * height(u, t), v], { steps: 8 }).named('wave')),
      { fps: 40 },
    );
    expect(scene.getObjectByProperty('isMesh', true).morphTargetInfluences.length).toBeLessThanOrEqual(4);
    for (const t of [0.125, 0.5, 0.9]) {
      const heights = Array.from({ length: 9 }, (_, i) => 0.01 * height(i / 8, t));
      expect(Math.abs(boundsAt('wave', t)[1][1] - Math.max(...heights))).toBeLessThan(1e-4);
    }
  });

  it('stands a film with Z up upright', async () => {
    const { boundsAt } = await played((stage) => stage.add(cone({ height: 4 }).named('cone')), { up: 'z', at: 0 });
    expect(boundsAt('cone', 0)[1]).toEqual(near([0.5, 2, 0.5], 5));
  });

  it.each([
    ['nothing', () => undefined],
    [
      'a texture',
      (stage) =>
        stage.add(box().material({ texture: checkers }), text('Ag8', { size: 1 }).material({ texture: checkers })),
    ],
    [
      'lights',
      (stage) =>
        stage.add(sun(), lamp({ at: (t) => [t, 1, 0], intensity: 0 }), spot({ penumbra: 0 }), torus().scale(time)),
    ],
    [
      'lines with gaps',
      (stage) =>
        stage.add(
          curve((s) => [s, Math.sqrt(s - 0.5), 0]),
          trail((t) => [t, t * t, 0]),
          points([[0, 0, 0]]),
        ),
    ],
    [
      'copies and fades',
      (stage) =>
        stage.play(
          fadeIn(
            instances(box({ faceColor: (i) => hsl(i / 6, 1, 0.5) }).scale(-1), {
              count: 3,
              color: (i) => hsl(i / 3, 1, 0.5),
            }),
          ),
        ),
    ],
  ])("with %s passes Khronos's validator", async (_, build) => {
    const { bytes } = await written('a.glb', build);
    expect((await validator.validateBytes(bytes)).issues.messages.filter(({ severity }) => severity === 0)).toEqual([]);
  });
});

describe('files of one moment', () => {
  const build = (stage) =>
    stage.add(
      box({ size: [1, 2, 3] })
        .scale([-1, 1, 1])
        .move((t) => [t, 0, 0])
        .color('red')
        .named('a\nbox'),
      instances(box(), {
        position: [
          [5, 0, 0],
          [7, 0, 0],
        ],
      }),
    );
  const LOADERS = {
    stl: (bytes) => [new STLLoader().parse(bytes.buffer)],
    ply: (bytes) => [new PLYLoader().parse(bytes.buffer).toNonIndexed()],
    obj: (bytes) => new OBJLoader().parse(new TextDecoder().decode(bytes)).children.map((child) => child.geometry),
  };

  it.each(Object.keys(LOADERS))('%s opens in three.js, facing outward', async (format) => {
    const geometries = LOADERS[format]((await written(`a.${format}`, build, { at: 1 })).bytes);
    const positions = geometries.flatMap((geometry) => [...geometry.attributes.position.array]);
    expect(volumeOf({ positions, indices: Array.from({ length: positions.length / 3 }, (_, i) => i) })).toBeCloseTo(
      8,
      5,
    );
    expect(Math.min(...positions.filter((_, at) => at % 3 === 0))).toBe(0.5);
  });

  it('OBJ brings its materials and pictures, and keeps a name on its line', async () => {
    const { folder } = await written('my model.obj', (stage) => [
      build(stage),
      stage.add(sphere().material({ texture: checkers })),
    ]);
    expect(folder.list()).toEqual(['my model.obj', 'my_model-texture1.png', 'my_model.mtl']);
    expect(String(folder.read('my model.obj'))).toMatch(/^o a_box$/m);
    expect(String(folder.read('my_model.mtl'))).toMatch(/Kd 1 0 0[\s\S]*map_Kd my_model-texture1.png/);
  });

  it('IGES opens in OpenCascade, in millimetres, with a face for each side and NURBS exact', async () => {
    const row = (y) => [
      [10, y, 0],
      [10, y, 1],
      [9, y, 1],
    ];
    const { bytes } = await written('a.iges', (stage) => [
      build(stage),
      stage.add(nurbs({ points: [row(0), row(1)] }), cone({ steps: 3 })),
    ]);
    expect(
      new Set(
        new TextDecoder()
          .decode(bytes)
          .trimEnd()
          .split('\n')
          .map(({ length }) => length),
      ),
    ).toEqual(new Set([80]));
    const { meshes } = (await (await import('occt-import-js')).default({ print: () => undefined })).ReadIgesFile(
      bytes,
      null,
    );
    expect(meshes.flatMap((mesh) => mesh.brep_faces).length).toBe(18 + 1 + 6);
    expect(Math.max(...meshes.flatMap((mesh) => mesh.attributes.position.array))).toBeCloseTo(10_000, 3);
  });

  it('say what they leave out', async () => {
    const { warnings } = await written('a.stl', (stage) => stage.add(box(), points([[0, 0, 0]]), box().pin('top')));
    expect(warnings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/pinned/),
      expect.stringMatching(/Lines and points/),
    ]);
    const textured = await written('a.ply', (stage) => stage.add(box().material({ texture: checkers })));
    expect(textured.warnings[0].message).toMatch(/Textures are left out/);
    await expect(written('a.stl', (stage) => stage.add(points([[0, 0, 0]])))).rejects.toThrow(/no surfaces/);
  });
});
