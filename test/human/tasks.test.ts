import fc from 'fast-check';
import { axisAngle, box, degrees, exposures, group, plane, sequence, sphere, variable } from 'kinora';
import { asPerson, person, reachEnvelope, sightLine } from 'kinora/human';
import { floor, gravity, release, rigid } from 'kinora/physics';
import { describe, expect, it } from 'vitest';
import * as vec from '../../src/math/vec3.ts';
import { itemsAt, near, open } from '../scene/support.ts';
import { failureOf } from '../support/failure.ts';
import { act, footwork, times, topSpeed } from './acting.ts';

const expectSmooth = (pat, duration, most = 6) => {
  const top = topSpeed(pat, duration);
  expect(top.speed, JSON.stringify(top)).toBeLessThan(most);
};

describe('walking', () => {
  it('arrives anywhere, facing as told, with feet that neither slide nor sink', async () => {
    const between = (least, most) => fc.integer({ min: 100 * least, max: 100 * most }).map((n) => n / 100);
    const sizes = fc.constantFrom({ sex: 'female', percentile: 1 }, { percentile: 99 }, {}, { suit: 'space' });
    const arrives = async (x, z, facing, size) => {
      const { take, pat } = await act((stage, pat) => stage.play(pat.walkTo([x, 0, z], { facing })), size);
      expect(pat.position.at(take.duration)).toEqual(near([x, 0, z], 6));
      expect(pat.rotation.at(take.duration).rotate(vec.Z)).toEqual(near([Math.sin(facing), 0, Math.cos(facing)], 6));
      const { slide, lowest } = footwork(pat, take.duration);
      // A stiff suit's ankles stop a degree or so short, which the toes make up for.
      expect(slide).toBeLessThan(size.suit ? 0.02 : 0.003);
      expect(lowest).toBeGreaterThan(-0.006);
      expectSmooth(pat, take.duration);
    };
    await fc.assert(fc.asyncProperty(between(-3, 3), between(-3, 3), between(-3, 3), sizes, arrives), {
      seed: 2,
      numRuns: 10,
      endOnFailure: true,
    });
  });

  it('goes at about 1.2 m/s with a foot always down, also for moves that are made before any is played', async () => {
    const { take, where } = await act((stage, pat) =>
      stage.play(sequence(pat.walkTo([0, 0, 10]), pat.walkTo([0, 0, 20]))),
    );
    expect(20 / take.duration).toBeGreaterThan(0.95);
    expect(20 / take.duration).toBeLessThan(1.4);
    for (const t of times(0, 4)) {
      const heights = ['leftHeel', 'leftToetip', 'rightHeel', 'rightToetip'].map((part) => where(part, t)[1]);
      expect(Math.min(...heights)).toBeLessThan(0.001);
    }
  });

  it('passes through the points on its way, and stops short of a thing', async () => {
    const { take, pat } = await act((stage, pat) => {
      const crate = stage.add(box({ size: 1 }).move([4, 0.5, 3]));
      stage.play(pat.walkTo(crate, { via: [[0, 0, 3]] }));
    });
    const course = times(0, take.duration).map((t) => pat.position.at(t));
    expect(Math.min(...course.map((at) => vec.distance(at, [0, 0, 3])))).toBeLessThan(0.12);
    expect(course.at(-1)).toEqual(near([3.15, 0, 3], 2));
    expect(footwork(pat, take.duration).slide).toBeLessThan(0.003);
  });

  it('changes its mind in mid-stride without a jump', async () => {
    const { take, pat } = await act((stage, pat) => {
      stage.play(pat.walkTo([0, 0, 5]));
      stage.at(1.9).play(pat.walkTo([2, 0, 0]));
    });
    expect(pat.position.at(take.duration)).toEqual(near([2, 0, 0], 6));
    expectSmooth(pat, take.duration);
  });

  it('works in world coordinates for someone who was moved and turned, with Z up', async () => {
    const take = await open(
      (stage) => {
        const pat = stage.add(person().rotate([0, 0, 1], 1).move([5, 5, 0]).named('pat'));
        stage.play(pat.walkTo([6, 3, 0]));
        stage.play(pat.reach([6.2, 2.6, 1.3]));
      },
      { up: 'z' },
    );
    const { objects } = take.sample(take.duration);
    expect(objects.pat.position).toEqual(near([6, 3, 0], 6));
    expect(objects['pat/rightFingertip'].position).toEqual(near([6.2, 2.6, 1.3], 4));
  });
});

describe('sitting', () => {
  it('finds the seat of a chair and its back, and stands up over the same feet', async () => {
    const { take, pat, where, made } = await act((stage, pat) => {
      const chair = group(
        box({ size: [0.45, 0.42, 0.45] }).move([0, 0.21, 0]),
        box({ size: [0.05, 0.9, 0.45] }).move([0.25, 0.45, 0]),
      );
      stage.play(pat.sit({ on: stage.add(chair.move([2, 0, 1])) }));
      const seated = stage.now;
      stage.play(pat.stand());
      return seated;
    });
    expect(where('seat', made)[1]).toBeCloseTo(0.42, 6);
    expect(pat.rotation.at(made).rotate(vec.Z)).toEqual(near([-1, 0, 0], 6));
    expect(pat.collisions.at(made)).toEqual([]);
    expect(where('leftHeel', take.duration)).toEqual(near(where('leftHeel', made), 3));
    expect(footwork(pat, take.duration).slide).toBeLessThan(0.003);
    expectSmooth(pat, take.duration);
  });
});

describe('reaching', () => {
  const target = [-0.25, 1.3, 0.5];

  it.each([
    ['fingertip', 'rightFingertip'],
    ['grip', 'rightGrip'],
    ['wrist', 'rightWrist'],
  ])('places the %s', async (effector, part) => {
    const { where, pat } = await act((stage, pat) => stage.play(pat.reach(target, { effector })));
    expect(where(part, 1)).toEqual(near(target, 4));
    expectSmooth(pat, 1);
  });

  it('goes smoothly to a point beside the ribs, which it must turn for', async () => {
    const { pat } = await act((stage, pat) => stage.play(pat.reach([-0.4, 1.2, 0], { lasts: 2 })), {
      restraint: 'waist',
    });
    expect(topSpeed(pat, 2.1).speed).toBeLessThan(2);
  });

  it('keeps to a straight line if asked, also while it leans', async () => {
    const far = [0.1, 1.25, 0.9];
    const { where, pat } = await act((stage, pat) =>
      stage.play(
        sequence(pat.reach(target, { straight: true }), pat.reach(far, { straight: true, restraint: 'waist' })),
      ),
    );
    const [first, on] = [
      where('rightFingertip', 0),
      (t, a, b) => vec.length(vec.reject(vec.sub(where('rightFingertip', t), a), vec.normalize(vec.sub(b, a)))),
    ];
    expect(
      Math.max(...times(0, 1).map((t) => on(t, first, target)), ...times(1, 2).map((t) => on(t, target, far))),
    ).toBeLessThan(0.001);
    expectSmooth(pat, 2, 3);
  });

  it('gives the hand an orientation, and swivels the elbow with the hand fixed', async () => {
    const orientation = axisAngle([1, 0, 0], degrees(-90));
    const { where, pat } = await act((stage, pat) =>
      stage.play(sequence(pat.reach([-0.2, 1.2, 0.55], { orientation }), pat.swivel(0.4))),
    );
    expect(pat.part('rightHand').rotation.at(1).rotate([0, -1, 0])).toEqual(near([0, 0, 1], 4));
    for (const part of ['rightWrist', 'rightFingertip']) expect(where(part, 2)).toEqual(near(where(part, 1), 4));
    expect(where('rightElbow', 1)[0] - where('rightElbow', 2)[0]).toBeGreaterThan(0.03);
    expectSmooth(pat, 2, 3);
  });

  it.each([[[1, 1.2, 2.5]], [[-0.3, 0.08, 1.5]], [[0.3, 1.1, -1.2]]])(
    'steps and squats to %j on planted feet',
    async (far) => {
      const { take, pat, where, made } = await act((stage, pat) => {
        stage.play(pat.reach(far));
        const there = stage.now;
        stage.play(pat.rest());
        return there;
      });
      expect(where('rightFingertip', made)).toEqual(near(far, 3));
      expect(where('crown', take.duration)[1]).toBeCloseTo(pat.body.measures.stature, 6);
      expect(footwork(pat, take.duration).slide).toBeLessThan(0.003);
      expectSmooth(pat, take.duration);
    },
  );

  it('says by how much a restrained arm misses, and why, in samples and in a warning', async () => {
    const { take, where, pat } = await act((stage, pat) => stage.play(pat.reach([-0.2, 1.4, 1.5])), {
      restraint: 'shoulder',
    });
    const { offsets, landmarks } = pat.body;
    const miss =
      vec.distance(where('rightShoulder', 1), [-0.2, 1.4, 1.5]) +
      offsets.rightElbow[1] +
      offsets.rightWrist[1] +
      landmarks.rightFingertip[1];
    expect(take.sample(1).objects.pat.properties.misses).toMatchObject([
      { limb: 'rightArm', miss: expect.closeTo(miss, 4), limit: "the arm's length" },
    ]);
    take.at(0);
    expect(take.warnings[0].message).toContain(`the right arm misses by ${(100 * miss).toFixed(1)} cm`);
  });

  it('overlaps with walking and looking, and gives the same pose in any order of time', async () => {
    const direct = (stage, pat) => {
      stage.play(
        pat.walkTo([0, 0, 2], { lasts: 3 }),
        pat.reach([0.3, 1.3, 2.5], { hand: 'left', lasts: 3 }),
        pat.lookAt([1, 1.6, 4]),
        pat.pose('wave'),
      );
    };
    const [forward, backward] = [await act(direct), await act(direct)];
    const moments = times(0, 3, 5);
    expect(moments.toReversed().map(backward.poseAt).reverse()).toEqual(moments.map(forward.poseAt));
    expect(forward.where('leftFingertip', 3)).toEqual(near([0.3, 1.3, 2.5], 4));
    expect(forward.pat.sees([1, 1.6, 4]).at(3).angle).toBeLessThan(0.005);
    expect(forward.pat.angles.at(3).rightElbow.flexion).toBeCloseTo(degrees(95), 6);
  });
});

describe('joints and stances', () => {
  it('sets a joint as far as its limit', async () => {
    const { pat } = await act((stage, pat) =>
      stage.play(pat.bend({ leftElbow: { flexion: 1 }, rightElbow: { flexion: 3 } })),
    );
    expect(pat.angles.at(1)).toMatchObject({
      leftElbow: { flexion: expect.closeTo(1, 9) },
      rightElbow: { flexion: expect.closeTo(degrees(150), 9) },
    });
  });

  it('passes through named stances without stopping at them', async () => {
    const stances = Object.fromEntries([0.6, 1.4, 2].map((flexion, i) => [`s${i}`, { leftElbow: { flexion } }]));
    const { pat } = await act((stage, pat) => stage.play(pat.pose(['s0', 's1', 's2'], { ease: 'linear' })), {
      stances,
    });
    const elbow = (t) => pat.angles.at(t).leftElbow.flexion;
    expect([1, 2, 3].map(elbow)).toEqual(near([0.6, 1.4, 2]));
    const [arriving, leaving] = [(elbow(1) - elbow(0.999)) * 1000, (elbow(1.001) - elbow(1)) * 1000];
    expect(arriving).toBeGreaterThan(0.3);
    expect(leaving).toBeCloseTo(arriving, 2);
  });

  it.each(['squat', 'kneel', 'bow', 'arms-up', 'arms-out', 'arms-forward', 'wave', 'attention'])(
    'keeps to the floor, and clear of itself, in the stance %s',
    async (stance) => {
      const { pat, where, take } = await act((stage, pat) => {
        stage.add(plane({ size: 9 }));
        stage.play(sequence(pat.pose(stance), pat.stand()));
      });
      expect(pat.collisions.at(1)).toEqual([]);
      expect(Math.min(...['leftHeel', 'leftToetip', 'leftKnee'].map((part) => where(part, 1)[1]))).toBeLessThan(0.07);
      expect(where('rightFingertip', take.duration)).toEqual(near(where('rightFingertip', 0), 6));
    },
  );
});

describe('holding', () => {
  it.each(['right', 'left', 'both'])('carries a thing in %s, puts it down and leaves it', async (hand) => {
    const { take, pat, where, made } = await act((stage, pat) => {
      const carton = stage.add(box({ size: 0.25 }).move([0, 1.1, 0.5]));
      stage.play(pat.grasp(carton, { hand }));
      stage.play(pat.walkTo([2, 0, 0], { lasts: 4 }));
      stage.play(pat.reach([2.5, 1, 0], { hand: hand === 'left' ? 'left' : 'right', lasts: 1 }));
      stage.play(pat.release());
      stage.play(pat.walkTo([0, 0, 0], { lasts: 5 }));
      stage.play(carton.to({ position: [2.5, 3, 0] }));
      return carton;
    });
    const grips = hand === 'both' ? ['leftGrip', 'rightGrip'] : [`${hand}Grip`];
    for (const grip of grips) {
      const gaps = times(1, 6, 10).map((t) => vec.distance(made.position.at(t), where(grip, t)));
      expect(Math.max(...gaps) - Math.min(...gaps)).toBeLessThan(0.001);
    }
    expect(made.position.at(0.99)).toEqual([0, 1.1, 0.5]);
    expect(made.position.at(1.001)).toEqual(near([0, 1.1, 0.5], 2));
    expect(made.rotation.at(3).rotate(vec.Y)).toEqual(near(vec.Y));
    for (const [t, y] of [
      [6, 1],
      [11, 1],
      [12.5, 2],
    ])
      expect(made.position.at(t)).toEqual(near([2.5, y, 0], 3));
    expectSmooth(pat, take.duration);
  });

  it('picks up a body of physics, and gives it back to physics', async () => {
    const { made } = await act((stage, pat) => {
      stage.add(floor(), gravity());
      const block = stage.add(rigid(box({ size: 0.12 }).move([0, 0.06, 1])));
      stage.wait();
      stage.play(pat.grasp(block, { lasts: 3 }));
      stage.play(pat.reach([0, 1.4, 1.1], { lasts: 2 }));
      stage.play(pat.release(), release(block));
      stage.wait();
      return block;
    });
    expect([3.9, 6, 8].map((t) => made.position.at(t)[1])).toEqual(near([0.06, 1.4, 0.06], 2));
  });

  it('keeps both hands on a wheel that turns', async () => {
    const { where, made } = await act((stage, pat) => {
      const angle = variable(0);
      const wheel = stage.add(
        box({ size: [0.4, 0.02, 0.02] })
          .rotate([0, 0, 1], angle)
          .move([0, 1.2, 0.55]),
      );
      stage.play(pat.hold(wheel, { at: [-0.2, 0, 0] }), pat.hold(wheel, { at: [0.2, 0, 0], hand: 'left' }));
      stage.play(angle.to(1));
      return angle;
    });
    for (const t of times(1, 2, 10)) {
      const [x, y] = [0.2 * Math.cos(made.at(t)), 0.2 * Math.sin(made.at(t))];
      expect([where('leftGrip', t), where('rightGrip', t)]).toEqual(
        near(
          [
            [x, 1.2 + y, 0.55],
            [-x, 1.2 - y, 0.55],
          ],
          4,
        ),
      );
    }
  });

  it("lets two people shake hands, or one follow the other's", async () => {
    const { where, made, pat } = await act((stage, pat) => {
      const crew = stage.add(
        group(person({ sex: 'female' }).rotate([0, 1, 0], Math.PI).move([0, 0, 0.85]).named('kim')),
      );
      const kim = asPerson(crew.part('kim'));
      stage.play(pat.hold(kim.part('rightHand')), kim.hold(pat.part('rightHand')), pat.lookAt(kim), kim.lookAt(pat));
      stage.wait(0.2);
      stage.play(kim.reach([0, 1.4, 0.4], { effector: 'grip' }));
      return kim;
    });
    for (const t of times(1, 2.2, 10))
      expect(where('rightGrip', t)).toEqual(near(made.part('rightGrip').position.at(t), 2.5));
    expect(where('rightGrip', 2.2)).toEqual(near([0, 1.4, 0.4], 3));
    expect(pat.collisions.at(1)).toEqual([]);
    for (const who of [pat, made]) expectSmooth(who, 2.2);
  });

  it('hands a thing from one person to another', async () => {
    const { made, take } = await act((stage, pat) => {
      const kim = stage.add(person().rotate([0, 1, 0], Math.PI).move([0, 0, 1]));
      const ball = stage.add(sphere({ radius: 0.04 }).move([-0.3, 1, 0.3]));
      stage.play(
        sequence(pat.grasp(ball), pat.reach([0, 1.2, 0.5]), kim.grasp(ball), pat.release(), kim.reach([0.3, 1.5, 0.7])),
      );
      return ball;
    });
    expect(made.position.at(take.duration)).toEqual(near([0.3, 1.5, 0.7], 3));
  });
});

describe('on stage', () => {
  it('tells when a carried thing is in the workplace, and how deep', async () => {
    const { pat } = await act((stage, pat) => {
      const crate = stage.add(box({ size: 0.2 }).move([-0.2, 1.2, 0.4]).named('crate'));
      stage.add(
        box({ size: [1, 1, 0.1] })
          .move([0, 1.2, 0.65])
          .named('wall'),
      );
      stage.play(pat.grasp(crate));
      stage.play(pat.reach([-0.2, 1.2, 0.53]));
      stage.wait(0.1);
    });
    expect(pat.collisions.at(1)).toEqual([]);
    expect(pat.collisions.at(2.05).filter(({ carrying }) => carrying)).toMatchObject([
      { part: 'rightHand', carrying: 'crate', with: 'wall', depth: expect.closeTo(0.03, 3) },
    ]);
  });

  it('logs when a beam passes through the head, and how deep, and paints the head meanwhile', async () => {
    const { take, pat } = await act(
      (stage, pat) => {
        const height = pat.body.measures.stature - 0.05;
        stage.add(
          box({ size: [1, 1, 1] })
            .move((t) => [0, height + 0.5 + 0.1 * (t - 1) ** 2, 0])
            .named('beam'),
        );
      },
      { highlight: true },
      { duration: 2 },
    );
    const half = Math.sqrt(0.4);
    const expected = {
      from: expect.closeTo(1 - half, 2),
      to: expect.closeTo(1 + half, 2),
      deepestAt: expect.closeTo(1, 2),
      depth: expect.closeTo(0.05, 3),
    };
    expect(pat.collisionLog.at(0)).toMatchObject([{ part: 'head', with: 'beam', ...expected }]);
    const red = (t) =>
      new Set(
        itemsAt(take, t)
          .filter(({ material: { color } }) => color[0] > 20 * color[1])
          .map(({ name }) => name),
      );
    expect([red(0), red(1)]).toEqual([new Set(), new Set(['pat/head'])]);
    expect(take.warnings[0].message).toMatch(/head is up to 5.0 cm into beam, from 0.37 to 1.63 s/);
  });

  it('finds one person in another', async () => {
    const { pat } = await act((stage) => stage.add(person().move([0.4, 0, 0]).named('kim')));
    expect(pat.collisions.at(0).map((collision) => `${collision.part} ${collision.with}`)).toContain(
      'leftUpperArm kim/rightUpperArm',
    );
  });

  it('shows the view from the eyes, with the target in the middle', async () => {
    const { take, where } = await act((stage, pat) => {
      stage.camera(pat.view());
      stage.play(pat.lookAt([0.3, 0.6, 0.6]));
    });
    const { matrix } = take.at(1).views[0].camera;
    const [eye, backwards] = [matrix.slice(12, 15), matrix.slice(8, 11)];
    expect(vec.distance(eye, where('eyes', 1))).toBeLessThan(0.05);
    expect(vec.dot(backwards, vec.normalize(vec.sub(eye, [0.3, 0.6, 0.6])))).toBeGreaterThan(0.999);
  });

  it('takes no exposure, envelope or line of sight for an obstacle', async () => {
    const { take, pat } = await act(
      (stage, pat) => {
        stage.add(exposures(pat, { every: 1 }), reachEnvelope(pat), sightLine(pat, [0, 1, 9]));
        stage.play(pat.walkTo([0, 0, 1], { lasts: 2.5 }));
        stage.wait();
      },
      { highlight: true },
    );
    expect(pat.collisionLog.at(0)).toEqual([]);
    const heads = itemsAt(take, 2.5).filter(({ name }) => name === 'pat/head');
    expect(new Set(heads.map(({ matrix }) => matrix[14])).size).toBe(4);
  });

  it('keeps the geometry of the parts that do not bend', async () => {
    const { take } = await act((stage, pat) => stage.play(pat.bend({ leftElbow: { flexion: 2 } })));
    const [earlier, later] = [0.4, 0.6].map((t) => itemsAt(take, t).filter(({ name }) => name));
    const changed = later.filter(({ geometry }, i) => geometry !== earlier[i].geometry).map(({ name }) => name);
    expect(new Set(changed)).toEqual(new Set(['pat/leftUpperArm', 'pat/leftForearm']));
  });

  it.each([
    [(pat) => pat.reach([0, 1]), /the target must be three finite numbers/],
    [(pat) => pat.reach([0, 1, 0], { hnad: 'left' }), /unknown option "hnad"/],
    [(pat) => pat.reach([0, 1, 0], { foot: 'left', effector: 'grip' }), /effector cannot be "grip"/],
    [(pat) => pat.pose('waev'), /no stance "waev"/],
    [(pat) => pat.bend({ rightElbow: { flexion: 90 } }), /more than half a turn/],
    [(pat) => pat.grasp([0, 1, 0]), /must be a handle/],
    [(pat) => pat.walkTo([0, 0, 1e9]), /within 10 km/],
    [(pat) => pat.walkTo([0, 0, 1], { lasts: -1 }), /lasts must be 0 or more/],
    [(pat) => pat.part('rightArm'), /has no part "rightArm"/],
  ])('refuses mistake %#', async (task, message) => {
    expect((await failureOf(() => act((stage, pat) => stage.play(task(pat))))).message).toMatch(message);
  });
});
