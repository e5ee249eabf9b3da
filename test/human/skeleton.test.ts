import { describe, expect, it } from 'vitest';
import { bodySize } from '../../src/human/population/size.ts';
import { anglesOf, setAngles } from '../../src/human/skeleton/angles.ts';
import { pastLimits, place, zeroPose } from '../../src/human/skeleton/pose.ts';
import { sitting, standing } from '../../src/human/skeleton/postures.ts';
import { SphericalPolygon } from '../../src/human/skeleton/spherical-polygon.ts';
import { random } from '../../src/math/random.ts';
import { degrees } from '../../src/math/scalar.ts';
import * as vec from '../../src/math/vec3.ts';
import { randomLimb } from './poses.ts';

const body = bodySize({ sex: 'female', percentile: 50 });
const posed = (angles) => place(body, setAngles(body, zeroPose(body), angles)).points;

/** Degrees, from the published tables. */
const RANGES = [
  ['Shoulder', 'flexion', -60, 180],
  ['Shoulder', 'twist', -90, 70],
  ['Elbow', 'flexion', 0, 150],
  ['Wrist', 'flexion', -70, 80],
  ['Wrist', 'deviation', -30, 20],
  ['Wrist', 'twist', -80, 80],
  ['Hip', 'flexion', -12.1, 121.3],
  ['Hip', 'abduction', -25.6, 40.5],
  ['Hip', 'twist', -44.2, 44.4],
  ['Knee', 'flexion', 0, 141],
  ['Ankle', 'flexion', -54.3, 12.2],
  ['Ankle', 'inversion', -19.2, 36.2],
] as const;

describe('joint limits', () => {
  it.each(RANGES)('%s %s goes from %d to %d degrees, and no further', (pair, motion, least, most) => {
    for (const joint of [`left${pair}`, `right${pair}`]) {
      const setTo = (angle) => anglesOf(setAngles(body, zeroPose(body), { [joint]: { [motion]: degrees(angle) } }));
      for (const angle of [least, (least + most) / 2, most])
        expect(setTo(angle)[joint][motion]).toBeCloseTo(degrees(angle), 3);
      expect(setTo(least - 15)[joint][motion]).toBeCloseTo(degrees(least), 1);
      expect(setTo(Math.min(most + 15, 180))[joint][motion]).toBeCloseTo(degrees(most), 1);
    }
  });

  it('allows no pose whose angles are outside the tables', () => {
    const next = random(3);
    let furthest = Number.NEGATIVE_INFINITY;
    for (let i = 0; i < 1500; i++) {
      const angles = anglesOf(randomLimb(body, randomLimb(body, zeroPose(body), 'leftArm', next), 'leftLeg', next));
      for (const [pair, motion, least, most] of RANGES) {
        const angle = angles[`left${pair}`][motion];
        furthest = Math.max(furthest, degrees(least) - angle, angle - degrees(most));
      }
    }
    expect(furthest).toBeLessThanOrEqual(1e-9);
  });

  it('turns each joint the way its name says', () => {
    const zero = posed({});
    expect(zero.rightShoulder[0]).toBeLessThan(0);
    expect(posed({ rightShoulder: { flexion: 1 } }).rightElbow[2]).toBeGreaterThan(0.1);
    expect(posed({ rightShoulder: { abduction: 1 } }).rightElbow[0]).toBeLessThan(zero.rightElbow[0] - 0.1);
    expect(posed({ rightShoulder: { twist: 1 }, rightElbow: { flexion: 1.5 } }).rightWrist[0]).toBeGreaterThan(0);
    expect(posed({ leftKnee: { flexion: 1 } }).leftAnkle[2]).toBeLessThan(-0.1);
    expect(posed({ waist: { flexion: 0.5 } }).crown[2]).toBeGreaterThan(0.1);
    // Pronated, the hanging hand has its palm to the back, and flexes that way.
    expect(posed({ rightWrist: { twist: degrees(80), flexion: degrees(80) } }).rightFingertip[2]).toBeLessThan(-0.15);
  });

  it('names a joint or a motion that does not exist', () => {
    expect(() => posed({ rightElbow: { flexon: 1 } })).toThrow('unknown option "flexon"');
    expect(() => posed({ rightElbow: { flexion: 90 } })).toThrow('more than half a turn');
  });
});

it('a spherical polygon that is an octant holds the directions with no negative part', () => {
  const octant = new SphericalPolygon(vec.normalize(vec.ONE), [vec.X, vec.Z, vec.Y]);
  const next = random(1);
  for (let i = 0; i < 500; i++) {
    const direction = vec.normalize([next() - 0.3, next() - 0.3, next() - 0.3]);
    const isInside = direction.every((part) => part >= 0);
    expect(octant.contains(direction)).toBe(isInside);
    const nearest = vec.normalize(direction.map((part) => Math.max(part, 0)) as never);
    if (!isInside && vec.length(nearest) > 0)
      expect(vec.distance(octant.nearestOnEdge(direction), nearest)).toBeLessThan(1e-9);
  }
});

describe('postures', () => {
  it('stand at full stature and sit at full sitting height, on the floor', () => {
    const [up, down] = [standing(body), sitting(body)].map((pose) => place(body, pose).points);
    expect(up.crown[1]).toBeCloseTo(body.measures.stature, 9);
    expect(down.crown[1] - down.seat[1]).toBeCloseTo(body.measures.sittingheight, 9);
    for (const points of [up, down]) expect(points.leftHeel[1]).toBeCloseTo(0, 9);
  });

  it.each([0.2, 0.35, 0.7])('sit on a seat %d m high, with no foot through the floor', (seat) => {
    const { points } = place(body, sitting(body, { seat }));
    expect(points.seat[1]).toBeCloseTo(seat, 9);
    expect(Math.min(points.leftHeel[1], points.leftToetip[1])).toBeGreaterThan(-0.01);
  });

  it('in a suit are bulkier and stiffer, and still within the limits', () => {
    const suited = bodySize({ sex: 'female', percentile: 50, suit: 'space' });
    expect(place(suited, standing(suited)).points.crown[1]).toBeCloseTo(body.measures.stature + 0.045 + 0.06, 9);
    const bent = setAngles(suited, standing(suited), { leftElbow: { flexion: 3 } });
    expect(anglesOf(bent).leftElbow.flexion).toBeCloseTo(degrees(150 * 0.72), 9);
    for (const pose of [standing(suited), sitting(suited)]) expect(pastLimits(suited, pose)).toEqual([]);
  });
});
