import { expect, test } from 'vitest';
import { near } from '../scene/support.ts';
import { open } from '../story/play.ts';
import { failureOf } from '../support/failure.ts';
import { capture } from './capture.ts';

test('a PERSON has the verbs of the handle', async () => {
  const { take } = await open(
    `SCRIPT Task LASTS 16; VAR PERSON pat, kim; BOX cup, stool; WATCH short;
     AT 0: pat set sex "female" stature 1.6; kim set position [-2, 0, 0]; short set value kim.miss;
           cup set size 0.08 position [0, 1, 2.5]; stool set size 0.4 position [2, 0.2, 0];
           pat walks target [0, 0, 2] LASTS 3; pat looks target cup;
           kim learns stance "hail" joint "leftElbow" flexion 100;
           kim learns stance "hail" joint "leftShoulder" flexion 60;
           kim poses stances ["hail", "attention"];
     AT 2: kim reaches target [-2.2, 1.3 + 0.1 * SIN(TIME), 0.5];
     AT 3: pat grasps object cup hand "left";
     AT 4: pat reaches target [0.2, 1.3, 2.4] hand "left" straight TRUE; kim swivels angle 10;
     AT 5: pat releases; kim reaches target [-2, 1.4, 3] restraint "shoulder";
     AT 6: pat sits on stool heading 90 LASTS 6;
     AT 7: kim rests; kim bends joint "waist" flexion 10;
     AT 8: kim faces heading 90 LASTS 2;
     AT 10: kim performs file "a.bvh" from 0.5;
     AT 11: kim stands;
     AT 13: pat stands; kim holds object pat part "rightHand" LASTS 3;`,
    { 'a.bvh': capture() },
  );
  const at = (name, t) => take.sample(t).objects[name].position;
  expect(take.sample(0).objects.pat.bounds[1][1]).toBeCloseTo(1.6, 3);
  expect(at('kim/leftFingertip', 1)[1]).toBeGreaterThan(1.4);
  expect(at('pat', 3)).toEqual(near([0, 0, 2], 6));
  expect(at('kim/rightFingertip', 3.5)).toEqual(near([-2.2, 1.3 + 0.1 * Math.sin(3.5), 0.5], 2));
  expect(at('cup', 12)).toEqual(near([0.2, 1.3, 2.4], 3));
  expect(at('pat/seat', 12)).toEqual(near([2, 0.4, 0], 6));
  expect(take.sample(6).values.short).toBeGreaterThan(2);
  expect(at('kim', 10.5)[0]).toBeGreaterThan(-1.65);
  take.at(0);
  expect(take.warnings[0]).toMatchObject({
    message: expect.stringContaining('the right arm misses by'),
    location: { line: 11 },
  });
});

test.each([
  ['pat set percentile 150;', /percentile/],
  ['pat set stature 175;', /175/],
  ['pat poses stance "waev";', /no stance "waev"/],
  ['pat bends joint "leftElbow" abduction 10;', /unknown option "abduction"/],
  ['pat set known ["span"];', /known names 1, but there are sizes for 0/],
  ['pat performs file "gone.bvh";', /gone.bvh/],
])('%s is refused at its line', async (sentence, message) => {
  const error = await failureOf(() => open(`SCRIPT Bad; VAR PERSON pat;\nAT 0: ${sentence}`));
  expect(error).toMatchObject({ message: expect.stringMatching(message), location: { line: 2 } });
});
