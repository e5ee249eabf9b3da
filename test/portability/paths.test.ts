import { describe, expect, test } from 'vitest';
import { locationInStack } from '../../src/math/site.ts';
import { pathFrom } from '../../src/output/paths.ts';
import { folderWith } from '../support/folder.ts';

const TRIANGLE = 'v 0 0 0\nv 3 0 0\nv 0 1 0\nf 1 2 3\n';
const AWKWARD = "Zoë's films (2) #1 100% 日本";

describe('a line of a stack', () => {
  test.each([
    ['at build (/home/a (copy)/film.ts:3:7)', '/home/a (copy)/film.ts'],
    ['at /home/a (copy)/film.ts:3:7', '/home/a (copy)/film.ts'],
    ['at async C:\\Films (old)\\me@work\\film.ts:3:7', 'C:\\Films (old)\\me@work\\film.ts'],
    ['at build (file:///C:/Zo%C3%AB%20B/film.ts:3:7)', 'C:/Zoë B/film.ts'],
    ['at file://server/share/film.ts:3:7', '//server/share/film.ts'],
  ])('%s', (line, file) => {
    expect(locationInStack(`Error\n    ${line}`)).toEqual({ file, line: 3, column: 7 });
  });
});

test('a path finds its file whichever system spelled it', () => {
  const { root, path } = folderWith({ 'data/caf\u00e9.csv': '', 'cre\u0300me/a.csv': '' });
  expect(pathFrom(root, 'data\\cafe\u0301.csv').normalize()).toBe(path('data/caf\u00e9.csv'));
  expect(pathFrom(root, '.\\cr\u00e8me\\a.csv').normalize('NFD')).toBe(path('cre\u0300me/a.csv'));
  expect(pathFrom(root, 'data\\new.png')).toBe(path('data/new.png'));
  expect(pathFrom(root, 'data/th\u00e9.png')).toBe(path('data/th\u00e9.png'));
});

test('a film in an awkward folder reads its files by Windows paths, writes its output, and is blamed at its line', async () => {
  const film = (last: string) => `import { film, model } from 'kinora';
    export default film({ duration: 0.1 }, async (stage) => {
      stage.add((await model('my models\\\\pi\u00e8ce.obj')).named('café'));
      ${last}
    });`;
  const folder = folderWith({
    [`${AWKWARD}/é #1.ts`]: Buffer.from(film(''), 'latin1'),
    [`${AWKWARD}/bad 50%.ts`]: Buffer.from(`\ufeff${film('stage.wait(-1);')}`, 'utf16le'),
    [`${AWKWARD}/my models/pie\u0300ce.obj`]: TRIANGLE,
  });
  const [sampled, rendered, refused] = await Promise.all([
    folder.kinora(['sample', `${AWKWARD}\\é #1.ts`]),
    folder.kinora(['render', `${AWKWARD}/é #1.ts`, '-o', `${AWKWARD}\\ça va.mp4`, '--size', '32x32']),
    folder.kinora(['check', `${AWKWARD}/bad 50%.ts`]),
  ]);
  expect(JSON.parse(sampled.stdout)[0].objects.café.bounds[1]).toEqual([3, 1, 0]);
  expect([rendered.status, folder.list(AWKWARD)]).toEqual([0, expect.arrayContaining(['ça va.mp4'])]);
  expect(refused.stderr).toMatch(/日本.bad 50%\.ts:4:\d+: error.*\n +4 \| +stage\.wait/);
});
