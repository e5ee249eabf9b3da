import { points, sphere, type TimeSteps, table, timeSteps } from 'kinora';
import { describe, expect, test } from 'vitest';
import { failureOf } from '../support/failure.ts';
import { folderWith } from '../support/folder.ts';
import { itemsAt, open, tableOf } from './support.ts';

const at = (signal, ...times) => times.map((t) => signal.at(t));

describe('a signal from a table', () => {
  const data = tableOf('time,x,y\n1,10,0\n2,,1\n3,30,4\n5,20,16\n');

  test("runs on the film's own time, holds its ends and bridges gaps", () => {
    expect(at(data.signal('x'), 0, 1, 2, 4, 9)).toEqual([10, 10, 20, 25, 20]);
    expect(at(data.signal('x', { gaps: 'keep' }), 1, 2, 3)).toEqual([10, NaN, 30]);
    expect(at(data.signal(['x', 'y'], { curve: 'step' }), 2.9, 3)).toEqual([
      [10, 1],
      [30, 4],
    ]);
  });

  test('is fitted to a length or a speed, and loops', () => {
    expect(at(data.signal('time', { lasts: 8, start: 1 }), 1, 5, 9)).toEqual([1, 3, 5]);
    expect(at(data.signal('time', { speed: 2, loop: true }), 0.5, 2, 2.5)).toEqual([2, 1, 2]);
  });

  test('a cubic follows a parabola exactly, over uneven steps', () => {
    const squares = tableOf(`t,y\n${[0, 1, 1.5, 4, 5].map((t) => [t, t * t]).join('\n')}`).signal('y', {
      curve: 'cubic',
    });
    for (const t of [1.2, 2, 3.7]) expect(squares.at(t)).toBeCloseTo(t * t, 12);
  });

  test('dates count from the first, and newest may come first', () => {
    expect(tableOf('time,x\n2024-03-01 00:00:10,1\n2024-03-01 00:00:00,0').signal('x').at(2.5)).toBe(0.25);
  });

  test('times out of order, or of several things, are refused', () => {
    expect(() => tableOf('t,x\n0,0\n2,1\n1,2\n3,3').signal('x')).toThrow(
      'Row 4, column "t": the time 1 is out of order',
    );
    const pair = tableOf('t,id,x\n0,a,0\n0,b,5\n1,a,2\n1,b,7');
    expect(() => pair.signal('x')).toThrow('repeated');
    expect([...pair.groupBy('id').values()].map((one) => one.signal('x').at(0.5))).toEqual([1, 6]);
  });

  test('moves a ball, and gives the film its length', async () => {
    const path = folderWith({ 'track.csv': 't;x;y;z\n0;0;0;0\n2,5;5;10;-5' }).path('track.csv');
    const take = await open(async (stage) =>
      stage.add(
        sphere()
          .move((await table(path)).signal(['x', 'y', 'z']))
          .named('ball'),
      ),
    );
    expect([take.duration, take.sample(0.5).objects.ball.position]).toEqual([2.5, [1, 2, -1]]);
  });

  test('a missing file and a missing column point at the film', async () => {
    const folder = folderWith({ 'a.csv': 't,x\n0,1' });
    for (const name of ['b.csv', 'a.csv']) {
      const { location } = await failureOf(open(async () => (await table(folder.path(name))).column('y')));
      expect(location?.file).toMatch(/time.test.ts$/);
    }
  });
});

describe('numbered files', () => {
  const FILES = {
    'out/step_10.csv': 'x,y\n10,0\n10,1\n10,2',
    'out/step_2.csv': 'x,y\n2,0',
    'out/STEP_6.CSV': 'y;x\n0;6',
    'out/step_14.csv': 'x,y\n',
    'out/step_notes.csv': 'not a step',
  };
  const stepsIn = async (files, pattern) => {
    let steps: TimeSteps;
    const path = folderWith(files).path(pattern);
    await open(async () => (steps = await timeSteps(path)));
    return steps;
  };

  test.each(['out/step_*.csv', 'out/step_%03d.csv', 'out'])(
    '%s come in the order of their numbers',
    async (pattern) => {
      const { numbers, tables } = await stepsIn(FILES, pattern);
      expect([numbers, tables.map(({ length }) => length)]).toEqual([
        [2, 6, 10, 14],
        [1, 1, 3, 0],
      ]);
    },
  );

  test('each has its turn in the film, with rows of its own', async () => {
    const path = folderWith(FILES).path('out/step_*.csv');
    const take = await open(async (stage) =>
      stage.add(points((await timeSteps(path)).signal((step) => step.points()))),
    );
    const counts = Array.from(
      { length: 12 },
      (_, frame) => (itemsAt(take, frame / 30)[0]?.geometry.positions.length ?? 0) / 3,
    );
    expect([take.duration, counts.join('')]).toEqual([0.4, '111111333000']);
  });

  test('they blend where their rows match', async () => {
    const xs = (await stepsIn(FILES, 'out')).signal((step) => step.column('x'), { curve: 'linear', speed: 1 });
    expect(at(xs, 1, 6).map((values) => [...values])).toEqual([[3], [6]]);
  });

  test('no match, two series and a bad cell are named', async () => {
    expect((await failureOf(stepsIn(FILES, 'out/frame*.csv'))).remedy).toMatch('step_10.csv');
    expect((await failureOf(stepsIn({ 'a1.csv': '1', 'b1.csv': '1' }, '*.csv'))).message).toMatch('same number');
    const steps = await stepsIn({ 's0.5.csv': 'x\n1', 's0.25.csv': 'x\n1\nbad\n2' }, 's*.csv');
    expect((await failureOf(() => steps.signal((step) => step.column('x')).at(0))).location?.file).toMatch(
      /s0.25.csv$/,
    );
  });
});
