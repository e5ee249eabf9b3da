import { describe, expect, it } from 'vitest';
import { bodySize } from '../../src/human/population/size.ts';
import { LAYOUTS } from '../../src/human/reach/chain.ts';
import { RESTRAINTS, reach } from '../../src/human/reach/reach.ts';
import { anglesOf } from '../../src/human/skeleton/angles.ts';
import { pastLimits, place } from '../../src/human/skeleton/pose.ts';
import { sitting, standing } from '../../src/human/skeleton/postures.ts';
import { axisAngle } from '../../src/math/quat.ts';
import { random } from '../../src/math/random.ts';
import * as vec from '../../src/math/vec3.ts';
import { randomLimb } from './poses.ts';

const body = bodySize({ sex: 'male', percentile: 50 });
const start = standing(body);
const rest = place(body, start).points;
const [upper, lower] = [vec.length(body.offsets.rightElbow), vec.length(body.offsets.rightWrist)];
const arm = upper + lower + body.measures.handlength;
const ahead = (distance: number) => vec.addScaled(rest.rightShoulder, vec.Z, distance);
const pointsOf = ({ pose }) => place(body, pose).points;

describe('the hand or foot of a random legal pose is found again', () => {
  it.each([
    ['rightArm', 'fingertip', 'rightFingertip', false, 100_000],
    ['leftArm', 'grip', 'leftGrip', false, 3000],
    ['leftArm', 'fingertip', 'leftFingertip', true, 3000],
    ['rightArm', 'wrist', 'rightWrist', true, 3000],
    ['leftLeg', 'ankle', 'leftAnkle', false, 3000],
    ['rightLeg', 'toe', 'rightToe', true, 3000],
  ] as const)(
    '%s by its %s (%s), with orientation: %s, %d times',
    (limb, effector, point, isTurned, count) => {
      const next = random(8);
      const [root, middle, end] = LAYOUTS[limb].joints;
      let [lost, illegal, stretch] = [0, 0, 0];
      for (let i = 0; i < count; i++) {
        const wanted = place(body, randomLimb(body, start, limb, next));
        const orientation = isTurned ? wanted.frames[end] : undefined;
        const target = wanted.points[point];
        const { pose } = reach(body, start, { limb, effector, target, orientation, restraint: 'shoulder' });
        const { points, frames } = place(body, pose);
        const turn = orientation ? vec.length(orientation.inverse().times(frames[end]).toRotationVector()) : 0;
        if (!(vec.distance(points[point], target) < 1e-4 && turn < 1e-6)) lost++;
        illegal += pastLimits(body, pose).length;
        for (const [a, b] of [
          [root, middle],
          [middle, end],
        ])
          stretch = Math.max(stretch, Math.abs(vec.distance(points[a], points[b]) - vec.distance(rest[a], rest[b])));
      }
      expect(lost / count).toBeLessThanOrEqual(0.001);
      expect(illegal).toBe(0);
      expect(stretch).toBeLessThan(1e-9);
    },
    120_000,
  );
});

describe('an arm', () => {
  it('bends its elbow by the law of cosines, and keeps it low', () => {
    const result = reach(body, start, { target: ahead(0.4), effector: 'wrist' });
    const inner = Math.acos((upper ** 2 + lower ** 2 - 0.4 ** 2) / (2 * upper * lower));
    expect(anglesOf(result.pose).rightElbow.flexion).toBeCloseTo(Math.PI - inner, 9);
    expect(pointsOf(result).rightElbow[1]).toBeLessThan(rest.rightShoulder[1] - 0.1);
  });

  it('swivels its elbow outward with the hand fixed, and stops at the limit', () => {
    const [natural, out, far] = [0, 0.4, 2.5].map((swivel) => reach(body, start, { target: ahead(0.55), swivel }));
    expect(pointsOf(out).rightElbow[0]).toBeLessThan(pointsOf(natural).rightElbow[0] - 0.03);
    expect(out.swivel).toBe(0.4);
    expect(far.swivel).toBeLessThan(2.5);
    for (const result of [out, far])
      expect(vec.distance(pointsOf(result).rightFingertip, ahead(0.55))).toBeLessThan(1e-7);
  });

  it('is the mirror image of the other', () => {
    const right = pointsOf(reach(body, start, { target: [-0.5, 0.4, 1.3] })).rightElbow;
    const left = pointsOf(reach(body, start, { target: [0.5, 0.4, 1.3], limb: 'leftArm' })).leftElbow;
    expect(vec.distance(left, [-right[0], right[1], right[2]])).toBeLessThan(1e-6);
  });

  it('stays as it is when it reaches again from where it is', () => {
    const goal = { target: ahead(0.36) };
    const first = reach(body, start, goal);
    expect(vec.distance(pointsOf(reach(body, first.pose, goal)).rightElbow, pointsOf(first).rightElbow)).toBeLessThan(
      0.005,
    );
  });

  it.each([
    ...RESTRAINTS.map((restraint) => ['in front of the body', restraint, [-0.8, 0.7, 0.25], [0.3, 2.2, 1.05]] as const),
    ['beside the body', 'shoulder', [-0.9, 0.7, 0], [-0.55, 2.1, 0.4]],
    ['beside the ribs', 'waist', [-0.7, 0.7, -0.1], [-0.35, 1.9, 0.3]],
    ['behind the back', 'free', [-0.8, 0.7, -0.7], [0, 2, -0.3]],
  ] as const)('never flips its elbow along paths %s, with restraint %s', (_, restraint, low, high) => {
    const next = random(5);
    const along = (axis: number) => low[axis] + (high[axis] - low[axis]) * next();
    const somewhere = () => [along(0), along(1), along(2)] as const;
    let jump = 0;
    for (let path = 0; path < 40; path++) {
      const [from, to] = [somewhere(), somewhere()];
      const steps = Math.ceil(vec.distance(from, to) / 0.002);
      let last: vec.Vec3 | undefined;
      for (let i = 0; i <= steps; i++) {
        const elbow = pointsOf(reach(body, start, { target: vec.mix(from, to, i / steps), restraint })).rightElbow;
        jump = Math.max(jump, vec.distance(elbow, last ?? elbow));
        last = elbow;
      }
    }
    // An arm that leaves full stretch moves its elbow by the square root of a step: 3 cm for 2 mm.
    expect(jump).toBeLessThan(0.04);
  });
});

describe('a figure whose arm is short', () => {
  it('misses by just the difference when its shoulders are restrained', () => {
    const result = reach(body, start, { target: ahead(arm + 0.2), restraint: 'shoulder' });
    expect(result).toMatchObject({ reached: false, lean: 0, limit: { joint: 'rightElbow', motion: 'extension' } });
    expect(result.miss).toBeCloseTo(0.2, 9);
  });

  it('leans before it steps, and steps only when free and standing', () => {
    const [near, far] = [ahead(arm + 0.2), ahead(3)];
    expect(reach(body, start, { target: ahead(0.6) })).toMatchObject({ lean: 0, step: [0, 0, 0] });
    const leaning = reach(body, start, { target: near });
    expect(leaning).toMatchObject({ reached: true, step: [0, 0, 0] });
    expect(leaning.lean).toBeGreaterThan(0.05);
    const stepping = reach(body, start, { target: far });
    expect(vec.distance(pointsOf(stepping).rightFingertip, far)).toBeLessThan(1e-6);
    expect(stepping.step[2]).toBeGreaterThan(1.7);
    for (const result of [
      reach(body, start, { target: far, restraint: 'waist' }),
      reach(body, sitting(body), { target: far }),
    ])
      expect(result).toMatchObject({ reached: false, step: [0, 0, 0] });
  });

  it('squats for the floor, with its toes on it', () => {
    const result = reach(body, start, { target: [-0.1, 0.02, 0.5] });
    expect(result.reached).toBe(true);
    expect(pointsOf(result).leftToetip[1]).toBeCloseTo(0, 9);
  });

  it.each(RESTRAINTS)('keeps within its limits and tells its true miss anywhere, with restraint %s', (restraint) => {
    const next = random(2);
    const suited = bodySize({ sex: 'female', percentile: 5, suit: 'space' });
    for (let i = 0; i < 1000; i++) {
      const who = i % 2 ? body : suited;
      const target = [3 * next() - 1.5, 2.6 * next(), 3 * next() - 1.5] as const;
      const orientation = i % 5 ? undefined : axisAngle([next(), next(), next() - 0.5], 6 * next());
      const result = reach(who, i % 3 ? standing(who) : sitting(who), { target, restraint, orientation });
      expect(pastLimits(who, result.pose)).toEqual([]);
      expect(vec.distance(place(who, result.pose).points.rightFingertip, target)).toBeCloseTo(result.miss, 6);
      expect(result.limit === undefined).toBe(result.reached);
    }
  });
});

it('a failure names the limit that binds', () => {
  const restraint = 'shoulder';
  expect(reach(body, start, { target: ahead(-0.7), restraint }).limit).toEqual({
    joint: 'rightShoulder',
    motion: 'extension',
  });
  expect(reach(body, start, { target: ahead(0.1), effector: 'wrist', restraint }).limit).toEqual({
    joint: 'rightElbow',
    motion: 'flexion',
  });
  const backward = reach(body, start, {
    target: ahead(0.45),
    effector: 'wrist',
    orientation: axisAngle(vec.X, 1.5),
    restraint,
  });
  expect(backward).toMatchObject({ reached: false, limit: { joint: 'rightWrist' } });
  expect(backward.miss).toBeLessThan(1e-6);
  expect(() => reach(body, start, { target: vec.Z, limb: 'leftLeg', effector: 'grip' })).toThrow('cannot be "grip"');
});
