import { describe, expect, it } from 'vitest';
import * as vec from '../../src/math/vec3.ts';
import { kinora } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';

/** An OBJ file of boxes, each given by its name, its centre and its size. */
function boxes(...parts: [string, number[], number[]][]) {
  const faces = ['1 3 4 2', '5 6 8 7', '1 2 6 5', '3 7 8 4', '1 5 7 3', '2 4 8 6'];
  const lines = parts.flatMap(([name, centre, size], part) => [
    `o ${name}`,
    ...Array.from(
      { length: 8 },
      (_, i) => `v ${centre.map((at, axis) => at + size[axis] * (((i >> axis) & 1) - 0.5)).join(' ')}`,
    ),
    ...faces.map(
      (face) =>
        `f ${face
          .split(' ')
          .map((corner) => Number(corner) + 8 * part)
          .join(' ')}`,
    ),
  ]);
  return lines.join('\n');
}

const SMALL = [0.03, 0.03, 0.03];
const FILES = {
  'cab.obj': boxes(
    ['horn', [-0.2, 1.3, 0.45], SMALL],
    ['vent', [-0.2, 1.9, 0.3], SMALL],
    ['beam', [0, 1.85, 0], [1, 0.1, 0.1]],
  ),
  'staff.csv': 'ID;Sex;Height (cm);Team\r\n<i>;F;150,5;Red\r\n=b;M;190;Red\r\nc;M;;Blue\r\nd;F;172;Blue\r\n',
};

async function json(line: string, run = kinora) {
  const { status, stdout, stderr } = await run(`human ${line} --json`);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

describe('kinora human', () => {
  it('size gives metres as JSON, whatever the units', async () => {
    const { measures } = await json('size --sex female --percentile 5 --units in');
    expect(measures.stature).toBeCloseTo(1.525, 2);
    expect(Object.keys(measures)).toHaveLength(93);
    expect((await kinora('human size --stature 180 --units cm')).stdout).toMatch(/stature +180\.0 cm/);
  });

  it('reach puts the fingertip on the target, or says what stops it', async () => {
    const near = await json('reach --sex male --percentile 50 --hand left --target 200,1400,450 --units mm');
    expect(near).toMatchObject({ reached: true, miss: 0, collisions: [] });
    expect(vec.distance(near.joints.leftFingertip, [0.2, 1.4, 0.45])).toBeLessThan(1e-6);
    expect(near.angles.leftElbow.flexion).toBeGreaterThan(45);
    const far = await json('reach --sex male --posture sitting --restraint shoulder --target -0.2,1,2');
    expect(far).toMatchObject({ reached: false, reason: "the arm's length" });
    expect(far.miss).toBeCloseTo(vec.distance(far.joints.rightFingertip, [-0.2, 1, 2]), 9);
  });

  it('reach turns the hand as asked', async () => {
    const { joints } = await json('reach --sex male --target -0.2,1.6,0.5 --fingers 0,1,0 --palm 0,0,1');
    expect(vec.normalize(vec.sub(joints.rightFingertip, joints.rightWrist))[1]).toBeCloseTo(1, 6);
    expect(joints.rightGrip[2]).toBeGreaterThan(0.51);
  });

  it('reach finds parts and collisions in a model, and draws them', async () => {
    const folder = folderWith(FILES);
    const result = await json('reach --stature 1.9 --model cab.obj --target HORN -o a.png --size 96x96', folder.kinora);
    expect(vec.distance(result.joints.rightFingertip, [-0.2, 1.3, 0.45])).toBeLessThan(1e-6);
    expect(result.collisions).toMatchObject([{ part: 'head', with: 'beam' }]);
    expect(folder.read('a.png').subarray(1, 4).toString()).toBe('PNG');
  });

  it('fit tries everyone in a survey, and says who fails and why', async () => {
    const folder = folderWith(FILES);
    const line = 'fit --survey staff.csv --model cab.obj --target horn --target vent --restraint shoulder';
    const result = await json(`${line} -o r.csv`, folder.kinora);
    expect(result).toMatchObject({
      people: 3,
      accommodated: 2 / 3,
      skipped: 1,
      bySex: { female: { people: 2, accommodated: 0.5 }, male: { people: 1, accommodated: 1 } },
      byTarget: [
        { name: 'horn', accommodated: 1 },
        { name: 'vent', accommodated: 2 / 3 },
      ],
      failures: [{ id: '<i>', reasons: [{ target: 'vent', why: "the arm's length" }] }],
    });
    expect(folder.read('r.csv').toString().split('\n')[2]).toBe("'=b,male,1.900,true,true,0.000,,true,0.000,");

    const clear = await json(`${line} --clear --where team=red -o r.html --size 64x64`, folder.kinora);
    expect(clear.failures.map(({ reasons }) => reasons[0].kind)).toEqual(['reach', 'collision']);
    const page = folder.read('r.html').toString();
    expect(page).toContain('<img alt="The worst off');
    expect(page).toContain('&lt;i&gt;');
    expect(folder.list()).toEqual(['cab.obj', 'r.csv', 'r.html', 'staff.csv']);
  });

  it('fit warns of collisions that it does not count', async () => {
    const { kinora: run } = folderWith({ 'roof.obj': boxes(['roof', [0, 2.2, 0], [2, 1, 2]]) });
    const { stdout, stderr } = await run('human fit --model roof.obj --target 0,1.2,0.4 --count 20 --json');
    expect(JSON.parse(stdout).accommodated).toBe(1);
    expect(stderr).toMatch(/collide with the workplace.*head in roof.*--clear/s);
  });

  it('fit fails those from whom a target is hidden', async () => {
    const { kinora: run } = folderWith({ 'wall.obj': boxes(['wall', [0, 0.8, 0.5], [2, 1.6, 0.02]]) });
    const { people, failures, bySex } = await json('fit --model wall.obj --target 0,1.6,2 --see --count 200', run);
    expect(people).toBe(200);
    expect(failures[0].reasons[0].why).toBe('hidden by wall');
    // Eyes are about 11 cm below the crown, so the wall stops those under 1.71 m.
    expect(bySex.female.accommodated).toBeLessThan(0.2);
    expect(bySex.male.accommodated).toBeGreaterThan(0.6);
  });

  it.each([
    ['size --percentile 101', 2, 'from 0 to 100'],
    ['size --stature 175', 1, 'Did you mean 175 cm?'],
    ['size --measure spam', 1, 'Did you mean "span"?'],
    ['reach --model cab.obj --target hron', 1, 'Did you mean "horn"?'],
    ['fit --survey staff.csv --column span=Arms --target 0,1,1', 1, 'no column called "Arms"'],
    ['fit --survey staff.csv --target 0,1,1 -o staff.csv', 2, 'which the output would replace'],
  ])('refuses %s', async (line, status, words) => {
    const outcome = await folderWith(FILES).kinora(`human ${line}`);
    expect(outcome).toMatchObject({ status, stdout: '' });
    expect(outcome.stderr).toContain(words);
  });
});
