// The nearest hit of each of the same rays on the knot's 100,000 triangles, by Kinora and by three-mesh-bvh.
import { load } from 'kinora/node';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray } from 'three';
import { MeshBVH, SAH } from 'three-mesh-bvh';
import type { Mesh } from '../../src/geometry/geometry.ts';
import * as mat from '../../src/math/mat4.ts';
import { random } from '../../src/math/random.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import * as vec from '../../src/math/vec3.ts';
import { Tracer } from '../../src/render/trace/tracer.ts';
import type { Frame } from '../../src/scene/frame.ts';
import { cpuSeconds, median, report, sceneFile } from '../harness/index.ts';

/** In its film, at 1920x1080, the knot is about this many pixels across. The camera's rays are every fourth row of those. */
const SIDE = 800;
const COUNT = (SIDE * SIDE) / 4;

const whole = (await load(sceneFile('knot'))).at(0) as Frame;
const [view] = whole.views;
const knot = { ...view.items[1], matrix: mat.IDENTITY };
const frame = { ...whole, views: [{ ...view, items: [knot] }] };
const { positions, indices } = knot.geometry as Mesh;

const next = random(1);
const within = (reach: number): Vec3 => [reach * (2 * next() - 1), reach * (2 * next() - 1), reach * (2 * next() - 1)];
const raysOf = (ends: (index: number) => [Vec3, Vec3]): Float64Array =>
  Float64Array.from(
    Array.from({ length: COUNT }, (_, i) => ends(i)).flatMap(([from, to]) => [
      ...from,
      ...vec.normalize(vec.sub(to, from)),
    ]),
  );
const RAYS = {
  'from a camera': raysOf((i) => [
    [0, 1.4, 10],
    [(5.4 * (i % SIDE)) / SIDE - 2.7, (5.4 * i) / COUNT - 2.7, 0],
  ]),
  'at random': raysOf(() => [vec.scale(vec.normalize(within(1)), 6), within(2)]),
};

const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(Float32Array.from(positions), 3));
geometry.setIndex(new BufferAttribute(indices.slice(), 1));
const tracer = await Tracer.create();
let tree: MeshBVH;
report('building the tree, Kinora', 1000 * (await cpuSeconds(() => tracer.cast(frame, []))), 'CPU ms');
report(
  'building the tree, three-mesh-bvh',
  1000 * (await cpuSeconds(() => (tree = new MeshBVH(geometry, { strategy: SAH })))),
  'CPU ms',
);

function castByThree(rays: Float64Array): Float32Array {
  const [ray, distances] = [new Ray(), new Float32Array(COUNT)];
  for (let i = 0; i < COUNT; i++) {
    ray.origin.fromArray(rays, 6 * i);
    ray.direction.fromArray(rays, 6 * i + 3);
    distances[i] = tree.raycastFirst(ray, DoubleSide)?.distance ?? Infinity;
  }
  return distances;
}

for (const [name, rays] of Object.entries(RAYS)) {
  const [found, wanted] = [tracer.cast(frame, rays), castByThree(rays)];
  const differing = wanted.filter(
    (distance, i) => distance !== found[i] && !(Math.abs(distance - found[i]) < 1e-3),
  ).length;
  const [ours, theirs]: number[][] = [[], []];
  for (let run = 0; run < 5; run++) {
    ours.push(COUNT / (await cpuSeconds(() => tracer.cast(frame, rays))));
    theirs.push(COUNT / (await cpuSeconds(() => castByThree(rays))));
  }
  report(`rays ${name}: Kinora`, median(ours) / 1e6, 'M a s');
  report(`rays ${name}: three-mesh-bvh`, median(theirs) / 1e6, 'M a s');
  report(`rays ${name}: Kinora over three-mesh-bvh`, median(ours) / median(theirs), 'times', { atLeast: 10 });
  report(`rays ${name}: those on which they differ`, differing, 'rays', { atMost: COUNT / 10_000 });
}
