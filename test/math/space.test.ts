import fc from 'fast-check';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { expect, it } from 'vitest';
import * as mat from '../../src/math/mat4.ts';
import { axisAngle, Quat } from '../../src/math/quat.ts';
import { Transform } from '../../src/math/transform.ts';
import * as vec from '../../src/math/vec3.ts';
import { near } from '../scene/support.ts';

const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);
const triple = (min, max) => fc.tuple(between(min, max), between(min, max), between(min, max));
const direction = triple(-1, 1).filter((v) => vec.length(v) > 0.01);
const rotation = fc.tuple(direction, between(-7, 7)).map(([axis, angle]) => axisAngle(axis, angle));
const pose = fc.record({ position: triple(-9, 9), rotation, scale: triple(0.1, 4), shear: triple(-1, 1) });
const holds = (...property) => fc.assert(fc.property(...property), { seed: 4, numRuns: 300 });

it('composes, multiplies and inverts as three.js does', () => {
  const theirs = ({ position, rotation: q, scale }) =>
    new Matrix4().compose(new Vector3(...position), new Quaternion(...q.toJSON()), new Vector3(...scale));
  holds(pose, pose, (a, b) => {
    const [ours, other] = [a, b].map((it) => mat.compose({ ...it, shear: vec.ZERO }));
    expect(mat.multiply(ours, mat.invert(other))).toEqual(near(theirs(a).multiply(theirs(b).invert()).elements));
  });
});

it('takes any matrix apart and puts it together again, mirrored or flattened too', () => {
  holds(pose, fc.constantFrom([1, 1, 1], [1, -1, 1], [0, 1, 1], [1, 0, 0], [0, 0, 0]), (parts, factors) => {
    const shear = factors.includes(0) ? vec.ZERO : parts.shear;
    const matrix = mat.multiply(mat.compose({ ...parts, shear }), mat.scaling(factors));
    expect(mat.compose(mat.decompose(matrix))).toEqual(near(matrix));
  });
});

it('blends rotations as three.js does', () => {
  holds(rotation, rotation, between(0, 1), (a, b, amount) => {
    const theirs = new Quaternion(...a.toJSON()).slerp(new Quaternion(...b.toJSON()), amount);
    expect(a.slerp(b, amount).rotate([1, 2, 3])).toEqual(
      near(new Vector3(1, 2, 3).applyQuaternion(theirs).toArray(), 4),
    );
  });
});

it('turns one direction into another, also into its opposite', () => {
  holds(direction, direction, (a, b) => {
    for (const goal of [b, vec.scale(a, -2)]) {
      expect(Quat.between(a, goal).rotate(vec.normalize(a))).toEqual(near(vec.normalize(goal), 7));
    }
  });
});

it('does not shrink a transform half way through a turn', () => {
  const turned = Transform.fromPose({ rotation: axisAngle([0, 0, 1], Math.PI / 2), position: [2, 0, 0] });
  expect(Transform.IDENTITY.mix(turned, 0.5).apply([1, 0, 0])).toEqual(near([1 + Math.SQRT1_2, Math.SQRT1_2, 0]));
});
