import { describe, expect, it } from 'vitest';
import { readTable } from '../../src/formats/data/read-table.ts';
import { normalQuantile, normalShare } from '../../src/human/population/normal.ts';
import { ansur } from '../../src/human/population/population.ts';
import { bodySize } from '../../src/human/population/size.ts';
import { readSurvey } from '../../src/human/population/survey.ts';

const read = (text: string, options = {}, encoding: BufferEncoding = 'utf8') =>
  readSurvey(readTable(Buffer.from(text, encoding), 'staff.csv'), 'staff.csv', options);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
const failureOf = (work: () => unknown) => {
  try {
    work();
  } catch (thrown) {
    return thrown as { message: string; remedy: string; location: { line: number } };
  }
  throw new Error('It did not fail.');
};

it('the normal distribution agrees with its tables', () => {
  expect(normalShare(1.959964)).toBeCloseTo(0.975, 7);
  expect(normalQuantile(0.05)).toBeCloseTo(-1.644854, 6);
  expect(normalQuantile(1e-6)).toBeCloseTo(-4.753424, 5);
});

describe('sizing', () => {
  it.each([
    ['female', 'stature', [1.525, 1.626, 1.74]],
    ['male', 'stature', [1.648, 1.755, 1.87]],
    ['male', 'sittingheight', [0.86, 0.918, 0.977]],
    ['female', 'thumbtipreach', [0.674, 0.742, 0.816]],
  ] as const)("gives ANSUR's %s percentiles of %s", (sex, measure, expected) => {
    for (const [i, percentile] of [5, 50, 95].entries())
      expect(Math.abs(bodySize({ sex, measure, percentile }).measures[measure] - expected[i])).toBeLessThan(0.007);
  });

  it('does not add up percentiles: the rest of a tall man is nearer the mean', () => {
    const { measures } = bodySize({ sex: 'male', percentile: 95 });
    expect(measures.sittingheight).toBeGreaterThan(ansur.percentile('sittingheight', 85, 'male'));
    expect(measures.sittingheight).toBeLessThan(ansur.percentile('sittingheight', 92, 'male'));
  });

  it('predicts what people who have the known measures have on average', () => {
    const crowd = ansur.draw(8000, { sex: 'female' }).where('stature > 169cm and stature < 171cm').people;
    const { span } = bodySize({ sex: 'female', measures: { stature: 1.7 } }).measures;
    expect(Math.abs(span - mean(crowd.map(({ measures }) => measures.span)))).toBeLessThan(0.006);
  });

  it('keeps measures and segments as they are given', () => {
    const segments = { thigh: 0.47, forearm: { percentile: 95 } };
    const body = bodySize({ sex: 'male', measures: { stature: 1.8 }, segments });
    expect(body.measures.stature).toBe(1.8);
    expect(body.offsets.leftKnee[1]).toBeCloseTo(-0.47, 9);
    expect(-body.offsets.leftWrist[1]).toBeCloseTo(ansur.percentile('radialestylionlength', 95, 'male'), 9);
  });

  it('chooses the likelier sex, and has finite ends', () => {
    expect([0, 100].map((percentile) => bodySize({ percentile }).sex)).toEqual(['female', 'male']);
    expect(bodySize({ percentile: 100 }).measures.stature).toBeLessThan(2.1);
  });

  it('refuses what cannot be, each in its own words', () => {
    expect(() => bodySize({ percentile: 101 })).toThrow('from 0 to 100');
    expect(failureOf(() => bodySize({ measures: { stature: 175 } })).remedy).toContain('175 cm');
    expect(failureOf(() => bodySize({ measures: { stature: 69 } })).remedy).toContain('69 in');
    expect(failureOf(() => bodySize({ measure: 'statur' as never })).remedy).toContain('stature');
    expect(() => bodySize({ measures: { stature: 1.2, sittingheight: 1.15 } })).toThrow('No one could have');
    expect(() => bodySize({ measures: { handlength: 0.2 }, segments: { hand: 0.17 } })).toThrow('No one could have');
  });
});

it('drawn people follow their seed, and have the means and proportions of the survey', () => {
  const people = ansur.draw(3000, { seed: 4 }).people;
  expect(ansur.draw(10, { seed: 4 }).people).toEqual(people.slice(0, 10));
  expect(ansur.draw(1, { seed: 5 }).people[0]).not.toEqual(people[0]);
  const women = people.filter(({ sex }) => sex === 'female');
  expect(women).toHaveLength(Math.round((3000 * 1986) / 6068));
  expect(mean(women.map(({ measures }) => measures.stature))).toBeCloseTo(1.6285, 3);
});

describe('a survey', () => {
  it('reads cells that name their unit, and takes a spreadsheet error for a gap', () => {
    const rows = ['175 cm;80 kg', '1,62 m;130 lb', `5'9";70,5`, '5 ft;60', '1800mm;90', '168;60', '#DIV/0!;70'];
    const { population, skipped } = read(`id;sex;height;weight\n${rows.map((row, id) => `${id};m;${row}`).join('\n')}`);
    const column = (name) => population.people.map(({ measures }) => Number(measures[name].toFixed(4)));
    expect(column('stature')).toEqual([1.75, 1.62, 1.7526, 1.524, 1.8, 1.68]);
    expect(column('weightkg')).toEqual([80, 58.967, 70.5, 60, 90, 60]);
    expect(skipped).toBe(1);
    expect(() => read('sex,height\nm,175 cm\nm,175 m')).toThrow('which no one has');
    expect(() => read('sex,height\nm,175 cm\nm,about 175')).toThrow('is not a number');
    expect(() => read('sex,height\nm,175 cm\nm,75 kg')).toThrow('not a unit of length');
  });

  const CLEAN = 'id,sex,stature,span,team\na,F,1600,1610,Métis\nb,M,1800,1850,Arms and legs\nc,F,1700,1690,Red\n';
  const statures = ({ people }) => people.map(({ measures }) => Number(measures.stature.toFixed(6)));

  it.each([
    ['clean', CLEAN, {}, 'utf8'],
    ['in Latin-1 with semicolons', CLEAN.replaceAll(',', ';').replace('stature', 'STATURE'), {}, 'latin1'],
    ['with units in its header', 'Gender;Height (cm)\r\nwoman;160,0\r\nman;180,0\r\nwoman;170,0\r\n', {}, 'utf8'],
    ['with units in its names', 'sex,stature_m\nf,1.6\nm,1.8\nf,1.7\n', {}, 'utf8'],
    [
      'mapped',
      'S,Größe\nw,160\nm,180\nw,170\n',
      { columns: { sex: 'S', stature: { column: 'größe', unit: 'cm' } } },
      'latin1',
    ],
  ] as const)('reads %s', (_, text, options, encoding) => {
    const { population, warnings } = read(text, options, encoding);
    expect(statures(population)).toEqual([1.6, 1.8, 1.7]);
    expect(population.count('female')).toBe(2);
    expect(warnings).toEqual([]);
  });

  it('selects by conditions, and takes percentiles from the selection', () => {
    const { population } = read(CLEAN);
    expect(statures(population.where('team = arms and legs or span < 165cm and sex = f'))).toEqual([1.6, 1.8]);
    expect(population.where('stature >= 1.7').percentile('stature', 25)).toBeCloseTo(1.725, 9);
    expect(bodySize({ population, individual: 'b' }).measures.span).toBeCloseTo(1.85, 9);
    expect(failureOf(() => population.where('teem = Red')).remedy).toContain('"team"');
  });

  it('counts rows with gaps, and never takes one as zero', () => {
    const { population, skipped, filled, warnings } = read(
      `${CLEAN}d,M,,1800,\ne,M,0,1800,\nf,,1750,1800,\ng,M,1750,NA,\n`,
    );
    expect({ skipped, filled }).toEqual({ skipped: 3, filled: 1 });
    expect(warnings[0].message).toBe('3 of 7 rows were left out for gaps (lines 5, 6, 7).');
    expect(population.person('g').measures.span).toBeCloseTo(1.81, 1);
    expect(population.percentile('span', 0, 'male')).toBeCloseTo(1.85, 9);
  });

  it('points at a wrong unit, a wrong cell and a missing column', () => {
    expect(failureOf(() => read('sex,stature\nf,160\nm,180\n')).remedy).toContain('Is the column in cm?');
    expect(failureOf(() => read(CLEAN.replace('1800', '18000'))).location.line).toBe(3);
    expect(failureOf(() => read(CLEAN, { columns: { span: 'spam' } })).remedy).toContain('"span"');
    expect(() => read('a,b\n1,2\n')).toThrow('None of these columns');
  });
});
