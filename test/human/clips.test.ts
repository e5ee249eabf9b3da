import { bodySize, motionClip } from 'kinora/human';
import { describe, expect, it } from 'vitest';
import { readBvh } from '../../src/formats/models/readers/bvh.ts';
import { Clip } from '../../src/human/clips/clip.ts';
import { anglesOf } from '../../src/human/skeleton/angles.ts';
import { place } from '../../src/human/skeleton/pose.ts';
import { near } from '../scene/support.ts';
import { act } from './acting.ts';
import { capture, SPELLINGS } from './capture.ts';

const clipOf = (text) => new Clip(readBvh({ bytes: new TextEncoder().encode(text), file: 'a.bvh' }), 'a.bvh');

describe('a clip', () => {
  const cases = Object.keys(SPELLINGS).flatMap((names) => ['T', 'hanging'].map((rest) => [names, rest]));

  it.each(cases)('with %s names and a %s rest pose gives the same angles to any body', (names, rest) => {
    const clip = clipOf(capture({ names, rest, unit: rest === 'T' ? 100 : 1 }));
    for (const percentile of [1, 99]) {
      const body = bodySize({ percentile });
      const pose = clip.poseAt(body, 1);
      const { rightElbow, rightShoulder, leftShoulder, leftKnee, head } = anglesOf(pose);
      expect([rightElbow.flexion, rightShoulder.abduction, leftShoulder.abduction, head.twist]).toEqual(
        near([Math.PI / 3, Math.PI / 2, 0, Math.PI / 12], 4),
      );
      expect(leftKnee.flexion).toBeLessThan(0.05);
      // The capture goes one length of its legs.
      expect(pose.position[2]).toBeCloseTo(-body.offsets.leftKnee[1] - body.offsets.leftAnkle[1], 6);
      expect(place(body, pose).points.leftHeel[1]).toBeCloseTo(0, 4);
    }
  });

  it('says which joint it cannot find', () => {
    expect(() => clipOf(capture().replace('LeftHand', 'LeftPaw'))).toThrow('This file has no left hand.');
  });

  it('is performed from where a person stands, the way that they face', async () => {
    const clip = clipOf(capture());
    const { take, pat } = await act((stage, pat) => {
      stage.play(pat.walkTo([2, 0, 0], { lasts: 0 }));
      stage.play(pat.perform(clip, { from: 0.5 }));
    });
    const leg = -pat.body.offsets.leftKnee[1] - pat.body.offsets.leftAnkle[1];
    expect(take.duration).toBe(0.5);
    expect(pat.position.at(0.5)).toEqual(near([2 + leg / 2, 0, 0], 4));
  });

  it('must be a BVH file', async () => {
    await expect(act(() => motionClip('a.fbx'))).rejects.toThrow('a.fbx is not a BVH file');
  });
});
