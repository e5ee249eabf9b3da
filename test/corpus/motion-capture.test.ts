// Real motion capture, fitted to the smallest and the largest of people.
import { readFileSync } from 'node:fs';
import { bodySize } from 'kinora/human';
import { expect, test } from 'vitest';
import { readBvh } from '../../src/formats/models/readers/bvh.ts';
import { Capture } from '../../src/human/clips/capture.ts';
import { Clip } from '../../src/human/clips/clip.ts';
import { pastLimits, place } from '../../src/human/skeleton/pose.ts';
import * as vec from '../../src/math/vec3.ts';
import { shared } from '../support/shared.ts';

test.each(['01_01.bvh', '01_03.bvh'])(
  '%s keeps the directions of its limbs, within the limits and above the floor',
  (file) => {
    const data = readBvh({ bytes: readFileSync(shared('data/models/bvh', file)), file });
    const [clip, capture] = [new Clip(data, file), new Capture(data, file)];
    for (const body of [bodySize({ sex: 'female', percentile: 1 }), bodySize({ sex: 'male', percentile: 99 })]) {
      const errors = [];
      for (let t = 0.1; t < clip.duration; t += 0.1) {
        const pose = clip.poseAt(body, t);
        const [{ points }, source] = [place(body, pose), capture.at(t).points];
        expect(pastLimits(body, pose)).toEqual([]);
        expect(
          Math.min(points.leftHeel[1], points.rightHeel[1], points.leftToetip[1], points.rightToetip[1]),
        ).toBeGreaterThan(-0.05);
        for (const [limb, from, to] of [
          ['leftArm', 'leftElbow', 'leftWrist'],
          ['rightLeg', 'rightKnee', 'rightAnkle'],
        ]) {
          const [, middle, end] = capture.limbs[limb].map((index) => source[index]);
          errors.push(
            Math.acos(
              Math.min(
                1,
                vec.dot(vec.normalize(vec.sub(points[to], points[from])), vec.normalize(vec.sub(end, middle))),
              ),
            ),
          );
        }
      }
      errors.sort((a, b) => a - b);
      expect(errors[Math.floor(0.9 * errors.length)]).toBeLessThan(0.2);
    }
  },
);
