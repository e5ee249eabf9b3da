import { readFileSync } from 'node:fs';
import { load, render } from 'kinora/node';
import { AnimationMixer, Vector3 } from 'three';
import { BVHLoader } from 'three/examples/jsm/loaders/BVHLoader.js';
import { describe, expect, it } from 'vitest';
import { exactBounds } from '../../src/geometry/extent.ts';
import * as box from '../../src/math/bounds.ts';
import { itemsAt, near } from '../scene/support.ts';
import { folderWith } from '../support/folder.ts';
import { coverage, readPicture } from '../support/pictures.ts';
import { shared } from '../support/shared.ts';

const pathOf = (name) => shared('data/models', name);
const bare = (name, params = {}) => load(pathOf(name), { params: { turntable: false, ...params } });
const boundsOf = (items) => items.map(({ geometry, matrix }) => exactBounds(geometry, matrix)).reduce(box.union);

/** Triangles and bounds by assimp 5.2.5. */
const MESHES = [
  ['gltf/BoxTextured.gltf', 12, [-0.5, -0.5, -0.5], [0.5, 0.5, 0.5]],
  // biome-ignore lint/suspicious/noApproximativeNumericConstant: it is a length.
  ['gltf/Duck.glb', 4212, [-0.693, 0.0993, -0.6133], [0.9618, 1.6397, 0.5393]],
  ['gltf/CesiumMilkTruck.glb', 3624, [-2.4309, 0.0015, -1.396], [2.438, 2.5844, 1.396]],
  ['gltf/Fox/Fox.gltf', 576, [-12.593, -0.122, -88.095], [12.593, 78.907, 66.625]],
  // assimp leaves out the skin, whose inverse bind matrices shift this one by -0.5.
  ['gltf/simple_skin.gltf', 8, [-0.5, 0, 0], [0.5, 2, 0]],
  ['gltf/AnimatedMorphCube/AnimatedMorphCube.gltf', 12, [-1, -1, -1], [1, 1, 1]],
  ['obj/spider/spider.obj', 1368, [-92.655, -42.234, -106.691], [57.936, 37.504, 86.691]],
  ['stl/Spider_ascii.stl', 1368, [-3.1149, -4, -1.6493], [3.1149, 4, 1.6493]],
  ['stl/Spider_binary.stl', 1368, [-3.1149, -4, -1.6493], [3.1149, 4, 1.6493]],
  ['ply/Wuson.ply', 3732, [-0.46, -0.0006, -1.6222], [0.46, 1.5153, 1.6222]],
  ['ply/cycloidal.ply', 43368, [0.2395, -0.3386, 0.8106], [2.1145, 1.536, 1.9176]],
] as const;

it.each(MESHES)('%s has its triangles and bounds', async (name, triangles, min, max) => {
  const take = await bare(name, { clip: 'none' });
  const items = itemsAt(take, 0);
  expect(items.reduce((sum, { geometry }) => sum + geometry.indices.length / 3, 0)).toBe(triangles);
  expect(boundsOf(items)).toEqual(near([min, max], 2));
  expect(take.warnings).toEqual([]);
});

it("plays the fox's three clips on its 24 joints", async () => {
  const poses = [];
  for (const clip of ['Survey', 'Walk', 'Run']) {
    const { objects } = (await bare('gltf/Fox/Fox.gltf', { clip })).sample(0.3);
    expect(Object.keys(objects).filter((path) => path.includes('_rootJoint'))).toHaveLength(24);
    poses.push(String(objects.fox.bounds));
  }
  expect(new Set(poses).size).toBe(3);
});

describe('CAD', () => {
  it("has the assembly's 18 solids, with their names and colours, in metres", async () => {
    const items = itemsAt(await bare('step/as1-oc-214.stp'), 0);
    const named = (name) => items.filter((item) => item.name.replace(/.*\/|#\d+$/g, '') === name);
    expect(['plate', 'l-bracket', 'rod', 'bolt', 'nut'].map((name) => named(name).length)).toEqual([1, 2, 1, 6, 8]);
    // The plate is drawn 180 by 150 by 20 mm, and the rod's colour is 1, 0.5, 0 in sRGB.
    expect(boundsOf(named('plate'))).toEqual(
      near([
        [0, 0, 0],
        [0.18, 0.15, 0.02],
      ]),
    );
    expect(named('rod')[0].material.color).toEqual(near([1, 0.214, 0], 3));
  });

  it.each([
    ['step/screw.step', [0.0198, 0.02, 0.0423]],
    ['iges/hammer.iges', [13.18, 4.289, 38.43]],
  ])('keeps the size of %s', async (name, size) => {
    const found = box.size(boundsOf(itemsAt(await bare(name), 0)));
    expect(found.map((length, axis) => length / size[axis])).toEqual(near([1, 1, 1], 2));
  });
});

it.each([
  ['bvh/01_01.bvh', 2752],
  ['bvh/01_03.bvh', 4511],
])('%s moves its 31 joints as three.js does', async (name, frames) => {
  const take = await bare(name);
  expect(Math.round(120 * take.duration) + 1).toBe(frames);
  const { skeleton, clip } = new BVHLoader().parse(readFileSync(pathOf(name), 'utf8'));
  const mixer = new AnimationMixer(skeleton.bones[0]);
  mixer.clipAction(clip).play();
  mixer.setTime(7.31);
  const joints = Object.entries(take.sample(7.31).objects);
  expect(joints).toHaveLength(31);
  for (const [path, { position }] of joints) {
    const bone = skeleton.getBoneByName(path.split('/').at(-1));
    expect(position).toEqual(near(bone.getWorldPosition(new Vector3()).toArray(), 3));
  }
});

const OTHERS = ['step/as1-oc-214.stp', 'step/screw.step', 'iges/hammer.iges', 'bvh/01_01.bvh', 'bvh/01_03.bvh'];

it.each([...MESHES.map(([name]) => name), ...OTHERS])('%s fills its turntable, and stays within it', async (name) => {
  const output = folderWith().path('a.png');
  await render(pathOf(name), output, { size: [320, 180], at: 0.5 });
  const picture = await readPicture(output);
  expect(coverage(picture)).toBeGreaterThan(0.01);
  expect(coverage(picture)).toBeLessThan(0.5);
  expect(coverage({ ...picture, pixels: picture.pixels.subarray(0, 4 * 320) })).toBe(0);
});
