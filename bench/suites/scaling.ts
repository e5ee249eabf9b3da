// Ten times the spheres, or the triangles, must cost at most ten times as much.
import { frameCost, report, sceneFile } from '../harness/index.ts';

const GROWTH = [
  { scene: 'swarm', what: '20,000 spheres over 2,000', param: 'count', usual: 2000 },
  { scene: 'knot', what: '1,000,000 triangles over 100,000', param: 'steps', usual: 1000 },
];

for (const { scene, what, param, usual } of GROWTH) {
  const [small, large] = [usual, 10 * usual].map((value) =>
    frameCost(sceneFile(scene), { params: { [param]: value }, frames: 10 }),
  );
  report(`${scene}: a frame of ${what}`, large / small, 'times', { atMost: 10 });
}
