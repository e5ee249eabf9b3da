import fc from 'fast-check';
import { box, degrees, plane } from 'kinora';
import {
  bodySize,
  collisionsOf,
  envelopeOf,
  facing,
  figure,
  lineOfSight,
  measureFigure,
  setAngles,
  sitting,
  standing,
  Workplace,
} from 'kinora/human';
import { describe, expect, it } from 'vitest';
import { ansur } from '../../src/human/population/population.ts';
import { reach } from '../../src/human/reach/reach.ts';
import { place } from '../../src/human/skeleton/pose.ts';
import * as vec from '../../src/math/vec3.ts';
import { drawn, near, sampled } from '../scene/support.ts';

const man = bodySize({ sex: 'male' });
const around = async (...nodes) =>
  new Workplace(
    (await Promise.all(nodes.map((node) => drawn(node)))).flatMap((items, i) =>
      items.map((item) => ({ ...item, id: `${i} ${item.id}` })),
    ),
  );

describe('the skin', () => {
  const extremes = ['female', 'male'].flatMap((sex) => [0.1, 99.9].map((percentile) => bodySize({ sex, percentile })));
  const drawnPeople = ansur.draw(12, { seed: 3 }).people.map((individual) => bodySize({ individual }));

  it('gives back the measures that it was built from', () => {
    for (const body of [...extremes, ...drawnPeople]) {
      const { stature, sittingheight, bideltoidbreadth } = body.measures;
      const erect = measureFigure(body, standing(body));
      expect(erect.height).toBeCloseTo(stature, 2.5);
      expect(erect.bounds[0][1]).toBeCloseTo(0, 2.5);
      expect(Math.abs(erect.shoulderWidth - bideltoidbreadth)).toBeLessThan(0.006);
      expect(measureFigure(body, sitting(body)).sittingHeight).toBeCloseTo(sittingheight, 2.5);
    }
  });

  it.each(['smooth', 'polygons', 'stick'])(
    'is as tall as its owner, and ends at the fingertip, when drawn %s',
    async (look) => {
      const { bounds } = await sampled(figure(man, standing(man), { look }));
      expect([bounds[0][1], bounds[1][1]]).toEqual(near([0, man.measures.stature], 2));
      const pointing = setAngles(man, standing(man), {
        rightShoulder: { flexion: degrees(90), abduction: 0 },
        rightElbow: { flexion: 0 },
      });
      const reaching = await sampled(figure(man, pointing, { look }));
      expect(reaching.bounds[1][2]).toBeCloseTo(place(man, pointing).points.rightFingertip[2], 2.5);
    },
  );

  it('has finite vertices and outward faces in every look and suit', async () => {
    for (const [suit, look] of [
      [undefined, 'smooth'],
      ['space', 'smooth'],
      ['winter', 'polygons'],
      [undefined, 'stick'],
    ]) {
      const body = bodySize({ sex: 'female', suit });
      const volumes = new Map();
      for (const { name, geometry } of await drawn(figure(body, standing(body), { look }))) {
        const { positions, indices, normals = [] } = geometry;
        expect([...positions, ...normals].every(Number.isFinite)).toBe(true);
        for (let i = 0; i < indices.length; i += 3) {
          const [a, b, c] = [0, 1, 2].map((corner) => vec.read(positions, indices[i + corner]));
          volumes.set(name, (volumes.get(name) ?? 0) + vec.dot(a, vec.cross(b, c)) / 6);
        }
      }
      expect(volumes.size).toBe(17);
      expect(Math.min(...volumes.values())).toBeGreaterThan(0);
    }
  });

  it('grows by the bulk of a suit', () => {
    const suited = bodySize({ sex: 'male', suit: { thickness: 0.04, helmet: 0.05, sole: 0.03 } });
    const [bare, clad] = [man, suited].map((body) => measureFigure(body, standing(body)));
    expect(clad.height - bare.height).toBeCloseTo(0.08, 2.5);
    // The arms are also held further out.
    expect(clad.shoulderWidth - bare.shoulderWidth).toBeGreaterThan(0.08);
    expect(clad.shoulderWidth - bare.shoulderWidth).toBeLessThan(0.11);
  });

  it('stands upright in a film whose up is Z', async () => {
    const { bounds } = await sampled(figure(man, standing(man)), 0, { up: 'z' });
    expect(bounds[1][2]).toBeCloseTo(man.measures.stature, 2.5);
  });

  it('refuses an unknown look or part', () => {
    expect(() => figure(man, standing(man), { look: 'smoth' })).toThrow(/look cannot be "smoth"/);
    expect(() => figure(man, standing(man), { highlight: ['rightArm'] })).toThrow(/cannot be "rightArm"/);
  });
});

describe('collisions', () => {
  it('are none for people of any build who stand or sit at ease on a floor', async () => {
    const floor = await around(plane({ size: 5 }));
    for (const [i, individual] of ansur.draw(120, { seed: 1 }).people.entries()) {
      const body = bodySize({ individual, suit: [undefined, undefined, 'winter', 'space'][i % 4] });
      expect([...collisionsOf(body, standing(body), floor), ...collisionsOf(body, sitting(body), floor)]).toEqual([]);
    }
  });

  it('are as deep as a ceiling is too low', async () => {
    for (const depth of [0.015, 0.05, 0.12]) {
      const ceiling = await around(
        box({ size: [2, 1, 2] })
          .move([0, man.measures.stature - depth + 0.5, 0])
          .named('ceiling'),
      );
      expect(collisionsOf(man, standing(man), ceiling)).toMatchObject([
        { part: 'head', with: 'ceiling', depth: expect.closeTo(depth, 2.5) },
      ]);
    }
  });

  it('agree with the drawn skin about a wall on any side', async () => {
    const pose = setAngles(man, sitting(man), { leftShoulder: { flexion: 1, abduction: 1 } });
    const { bounds } = measureFigure(man, pose);
    for (const [axis, end] of [
      [0, 0],
      [0, 1],
      [2, 0],
      [2, 1],
    ]) {
      const centre = [0, 1, 0].with(axis, bounds[end][axis] + (end ? 1 : -1) * (2 - 0.04));
      const [deepest] = collisionsOf(man, pose, await around(box({ size: 4 }).move(centre)));
      expect(Math.abs(deepest.depth - 0.04)).toBeLessThan(0.012);
    }
  });

  it('find a thin rod through the chest, and a body wholly inside a solid', async () => {
    const rod = await around(box({ size: [0.002, 0.002, 2] }).move([0.03, 1.3, 0]));
    expect(collisionsOf(man, standing(man), rod)[0].part).toBe('chest');
    expect(collisionsOf(man, standing(man), await around(box({ size: 6 })))).toHaveLength(17);
  });

  it('find a hand in its own body', () => {
    const { pose } = reach(man, standing(man), { target: [0.02, 1.12, 0.03], restraint: 'shoulder' });
    expect(collisionsOf(man, pose)).toContainEqual(expect.objectContaining({ part: 'rightHand', with: 'abdomen' }));
    expect(collisionsOf(man, pose, undefined, { self: false })).toEqual([]);
  });
});

describe('sight', () => {
  it('turns the head straight to any point that the neck allows', () => {
    const within = (most) => fc.double({ min: -most, max: most, noNaN: true });
    const faces = (x, y) =>
      lineOfSight(man, facing(man, standing(man), [x, 1.6 + y, 1]), [x, 1.6 + y, 1]).angle < 0.005;
    fc.assert(fc.property(within(1), within(0.45), faces), { seed: 1, numRuns: 50 });
  });

  it('names what is in the way, and knows what is out of view', async () => {
    const pillar = await around(
      box({ size: [0.2, 3, 0.2] })
        .move([0, 1.5, 1])
        .named('pillar'),
    );
    const sight = (target) => lineOfSight(man, standing(man), target, pillar);
    expect(sight([0, 1.6, 3])).toMatchObject({ visible: false, inView: true, blockedBy: 'pillar' });
    expect(sight([0, 1.6, 3]).to[2]).toBeCloseTo(0.9, 9);
    expect(sight([0, 1.6, 0.9]).visible).toBe(true);
    expect(sight([0, 1.6, -2])).toMatchObject({ visible: false, inView: false, blockedBy: undefined });
  });
});

it("makes a harnessed arm's envelope a sphere of the arm's length", () => {
  const { positions } = envelopeOf(man, sitting(man));
  const { rightShoulder } = place(man, sitting(man)).points;
  const length = -(man.offsets.rightElbow[1] + man.offsets.rightWrist[1] + man.landmarks.rightFingertip[1]);
  const radii = Array.from({ length: positions.length / 3 }, (_, i) =>
    vec.distance(vec.read(positions, i), rightShoulder),
  );
  expect([Math.min(...radii), Math.max(...radii)]).toEqual(near([length, length], 2));
});
