import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readTable } from '../../src/formats/data/read-table.ts';
import { measureFigure } from '../../src/human/figure/measure.ts';
import { accommodation } from '../../src/human/fit/fit.ts';
import { MEASURES } from '../../src/human/population/measures.ts';
import { ansur } from '../../src/human/population/population.ts';
import { bodySize } from '../../src/human/population/size.ts';
import { readSurvey } from '../../src/human/population/survey.ts';
import { reach } from '../../src/human/reach/reach.ts';
import { setAngles } from '../../src/human/skeleton/angles.ts';
import { bodyOf, SKELETAL_MEASURES } from '../../src/human/skeleton/body.ts';
import { place, zeroPose } from '../../src/human/skeleton/pose.ts';
import { sitting, standing } from '../../src/human/skeleton/postures.ts';
import { shared } from '../support/shared.ts';

const [women, men] = ['FEMALE', 'MALE'].map((sex) => {
  const file = shared('data/anthropometry', `ANSUR_II_${sex}_Public.csv`);
  return readSurvey(readTable(readFileSync(file), file), file);
});
const surveyed = women.population.and(men.population);
const rms = (errors: number[]) => Math.sqrt(errors.reduce((sum, error) => sum + error * error, 0) / errors.length);

describe('ANSUR II', () => {
  it('is read whole, in its own units', () => {
    expect([surveyed.count('female'), surveyed.count('male')]).toEqual([1986, 4082]);
    expect([...women.warnings, ...men.warnings]).toEqual([]);
    expect(surveyed.percentile('weightkg', 50, 'male')).toBeCloseTo(84.6, 9);
    expect(surveyed.percentile('interpupillarybreadth', 50, 'male')).toBeCloseTo(0.064, 9);
    expect(surveyed.percentile('span', 95, 'male')).toBeCloseTo(1.95695, 9);
    expect(bodySize({ population: surveyed, sex: 'female', percentile: 5 }).measures.stature).toBeCloseTo(1.525, 9);
  });

  it('has the means that are built in', () => {
    for (const sex of ['female', 'male'] as const)
      for (const i of MEASURES.keys())
        expect(ansur.moments(sex).mean[i] / surveyed.moments(sex).mean[i]).toBeCloseTo(1, 3);
  });

  it("gives figures that have each person's stature, sitting height and shoulder width", () => {
    let worst = 0;
    for (const individual of surveyed.people) {
      const body = bodySize({ individual });
      const [up, down] = [standing(body), sitting(body)].map((pose) => place(body, pose).points);
      const { stature, sittingheight, biacromialbreadth } = individual.measures;
      const width = up.leftAcromion[0] - up.rightAcromion[0];
      const errors = [up.crown[1] - up.leftHeel[1] - stature, down.crown[1] - down.seat[1] - sittingheight];
      worst = Math.max(worst, ...[...errors, width - biacromialbreadth].map(Math.abs));
    }
    expect(worst).toBeLessThan(0.001);
  });

  it('gives drawn figures that have them too, within 1 cm', () => {
    for (const individual of surveyed.people.filter((_, i) => i % 40 === 0)) {
      const body = bodySize({ individual });
      const [up, down] = [standing(body), sitting(body)].map((pose) => measureFigure(body, pose));
      const { stature, sittingheight, bideltoidbreadth } = individual.measures;
      for (const error of [
        up.height - stature,
        down.sittingHeight - sittingheight,
        up.shoulderWidth - bideltoidbreadth,
      ])
        expect(Math.abs(error)).toBeLessThan(0.01);
    }
  }, 120_000);

  it('gives back span and thumb-tip reach, which are not inputs, within 3.5 cm RMS', () => {
    expect(['span', 'thumbtipreach'].some((name) => SKELETAL_MEASURES.has(name))).toBe(false);
    const [spans, reaches]: number[][] = [[], []];
    for (const { sex, measures } of surveyed.people) {
      const body = bodyOf(sex, { ...measures, span: Number.NaN, thumbtipreach: Number.NaN });
      const posed = (angles) => place(body, setAngles(body, zeroPose(body), angles)).points;
      const wide = posed({ leftShoulder: { abduction: Math.PI / 2 }, rightShoulder: { abduction: Math.PI / 2 } });
      const ahead = posed({ rightShoulder: { flexion: Math.PI / 2 } });
      spans.push(wide.leftFingertip[0] - wide.rightFingertip[0] - measures.span);
      reaches.push(ahead.rightThumbtip[2] - ahead.back[2] - measures.thumbtipreach);
    }
    expect(rms(spans)).toBeLessThan(0.035);
    expect(rms(reaches)).toBeLessThan(0.035);
  });

  it('reaches as high, seated, as its people did', () => {
    const errors = surveyed.people.map(({ sex, measures }) => {
      const body = bodyOf(sex, measures);
      const { miss } = reach(body, sitting(body, { seat: 0.5 }), { target: [-0.1, 3.5, 0] });
      return 3 - miss - measures.overheadfingertipreachsitting;
    });
    expect(rms(errors)).toBeLessThan(0.05);
  });

  it.each(['shoulder', 'waist', 'free'] as const)(
    'and the built-in population agree within 2 points on shelves, with restraint %s',
    (restraint) => {
      // Each person's highest shelf, by bisection.
      const highest = surveyed.people
        .map(({ sex, measures }) => {
          const body = bodyOf(sex, measures);
          const pose = standing(body);
          let [low, high] = [1.5, 2.8];
          while (high - low > 0.002) {
            const middle = (low + high) / 2;
            if (reach(body, pose, { target: [-0.15, middle, 0.35], restraint }).reached) low = middle;
            else high = middle;
          }
          return low;
        })
        .sort((a, b) => b - a);
      const shares = [0.1, 0.5, 0.9];
      const targets = shares.map((share) => [-0.15, highest[Math.round(share * highest.length)], 0.35] as const);
      const [real, drawn] = [surveyed, ansur].map((people) => accommodation(people, { targets, restraint }).byTarget);
      for (const [i, share] of shares.entries()) {
        expect(Math.abs(real[i].accommodated - share)).toBeLessThan(0.01);
        expect(Math.abs(drawn[i].accommodated - real[i].accommodated)).toBeLessThan(0.02);
      }
    },
    120_000,
  );
});
