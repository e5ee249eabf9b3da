// CPU microseconds for one reach, here and in three.js's CCD solver: the same arm, start and targets.
import { bodySize, place, reach, standing } from 'kinora/human';
import { Bone, Skeleton, SkinnedMesh, Vector3 } from 'three';
import { CCDIKSolver } from 'three/examples/jsm/animation/CCDIKSolver.js';
import { random } from '../../src/math/random.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import * as vec from '../../src/math/vec3.ts';
import { cpuSeconds, median } from '../harness/cpu.ts';

const [TARGETS, PRECISION, MOST_ITERATIONS] = [2000, 0.001, 200];

const body = bodySize({ sex: 'male', percentile: 50 });
const pose = standing(body);
const shoulder = place(body, pose).points.rightShoulder;
const next = random(1);
const targets: Vec3[] = [];
while (targets.length < TARGETS) {
  const target = vec.add(shoulder, [1.4 * next() - 0.7, 1.4 * next() - 0.7, 0.1 + 0.6 * next()]);
  const isNearBody = vec.distance(target, shoulder) < 0.3;
  if (!isNearBody && reach(body, pose, { target, restraint: 'shoulder' }).reached) targets.push(target);
}

const [root, upper, lower, tip, goal] = Array.from({ length: 5 }, () => new Bone());
root.add(upper.add(lower.add(tip)), goal);
upper.position.set(...shoulder);
lower.position.set(...body.offsets.rightElbow);
tip.position.set(...vec.add(body.offsets.rightWrist, body.landmarks.rightFingertip));
const mesh = new SkinnedMesh();
mesh.add(root);
mesh.bind(new Skeleton([root, upper, lower, tip, goal]));
// Only the elbow is limited, which favours CCD: it has no way to state a shoulder's polygon.
const elbow = { index: 2, rotationMin: new Vector3(-2.618, 0, 0), rotationMax: new Vector3(0, 0, 0) };
const solver = new CCDIKSolver(mesh, [{ target: 4, effector: 3, links: [elbow, { index: 1 }], iteration: 1 }]);
const found = new Vector3();

/** Iterates only until the fingertip is within the precision. */
function byCcd(target: Vec3): boolean {
  upper.quaternion.copy(pose.rotations.rightShoulder);
  lower.quaternion.copy(pose.rotations.rightElbow);
  goal.position.set(...target);
  root.updateMatrixWorld(true);
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    solver.update();
    if (found.setFromMatrixPosition(tip.matrixWorld).distanceTo(goal.position) < PRECISION) return true;
  }
  return false;
}

// Targets that CCD never meets would count against it.
const common = targets.filter(byCcd);

async function microseconds(solve: (target: Vec3) => boolean, rounds: number): Promise<number> {
  const runs: number[] = [];
  for (let run = 0; run < 5; run++) {
    const seconds = await cpuSeconds(() => {
      for (let round = 0; round < rounds; round++) if (!common.every(solve)) throw new Error('A reach failed.');
    });
    runs.push((1e6 * seconds) / rounds / common.length);
  }
  return median(runs);
}

const ours = await microseconds((target) => reach(body, pose, { target, restraint: 'shoulder' }).reached, 40);
console.log(JSON.stringify({ ours, ccd: await microseconds(byCcd, 3), solved: common.length / TARGETS }));
