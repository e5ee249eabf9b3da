import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countIn, gapsIn, memberAt } from '../../src/jobs/segments/ranges.ts';
import { readVideo } from '../support/video.ts';
import { counter, framesShown, project, upTo } from './support.ts';

const segmentsIn = (folder: ReturnType<typeof project>) =>
  folder
    .list('cache/renders')
    .flatMap((name) => folder.list(`cache/renders/${name}`).map((it) => `cache/renders/${name}/${it}`));

test('a video that is killed goes on from its segments, but for a damaged one, to the very same file', async () => {
  const folder = project({ 'film.ts': counter(60, 'stage.add(tone());') });
  const command = 'render film.ts -o film.mp4 --segment 10 --workers 1';
  await folder.kinora(command);
  const inOneGo = folder.read('film.mp4');

  // It dies on the first frame of a segment, when the one before has only just been drawn.
  expect((await folder.kinora(command, { DIE_AT: '40' })).status).not.toBe(0);
  const second = segmentsIn(folder).find((name) => name.includes('video-10-20')) as string;
  writeFileSync(folder.path(second), folder.read(second).subarray(0, -1));
  const { status, stderr } = await folder.kinora(command, { LOG: 'log' });

  expect(status).toBe(0);
  expect(stderr).toContain('The segment from 10 to 19 is damaged');
  expect(folder.logged('log').filter((frame) => frame < 40 && (frame < 10 || frame > 19))).toEqual([]);
  expect(folder.read('film.mp4').equals(inOneGo)).toBe(true);
  const video = await readVideo(folder.path('film.mp4'));
  expect(framesShown(video.frames, 60)).toEqual(upTo(60));
  expect(video.frames.map(({ time }) => time)).toEqual(upTo(60).map((frame) => frame / 10));
  expect([folder.list(), segmentsIn(folder)]).toEqual([['cache', 'film.mp4', 'film.ts', 'log'], []]);
});

test.each(['f%02d.png', 'film.mp4'])('frames that are slow to draw are kept one by one, for %s', async (output) => {
  const folder = project({ 'film.ts': counter(12) });
  const command = `render film.ts -o ${output} --workers 1 --json`;
  await folder.kinora(command, { SLOW: '400', DIE_AT: '9' });
  const { stdout } = await folder.kinora(command, { LOG: 'log' });
  const { resumed } = JSON.parse(stdout);
  expect(resumed).toBeGreaterThanOrEqual(2);
  expect(folder.logged('log')).toHaveLength(12 - resumed);
  const pictures = folder.list().filter((name) => name.endsWith('.png'));
  if (output.endsWith('.png')) expect(new Set(pictures.map((name) => folder.read(name).toString('hex'))).size).toBe(12);
  else expect(framesShown((await readVideo(folder.path(output))).frames, 12)).toEqual(upTo(12));
});

test('segments are not used once an import, a package, a file that is read or an option has changed', async () => {
  const imports = `import './part.ts'; import 'tints'; import { readFileSync } from 'node:fs'; readFileSync('data.txt');`;
  const files = { 'part.ts': '', 'data.txt': '', 'node_modules/tints/index.js': '' };
  const folder = project({ ...files, 'film.ts': imports + counter(30) });
  const crash = (more = '') =>
    folder.kinora(`render film.ts -o film.mp4 --segment 5 --workers 1${more}`, { FAIL_AT: '25' });
  await crash();
  expect((await crash()).stderr).toContain('Going on from');
  expect((await crash(' --crf 20')).stderr).not.toContain('Going on from');
  for (const name of Object.keys(files)) {
    folder.write(name, '// changed');
    expect((await crash()).stderr, name).not.toContain('Going on from');
  }
});

test('the gaps between ranges hold just what the ranges do not', () => {
  const range = fc.tuple(fc.nat(39), fc.integer({ min: 1, max: 10 })).map(([first, n]) => ({ first, end: first + n }));
  const property = fc.property(fc.array(range), (ranges) => {
    const gaps = gapsIn(ranges, 50);
    const lacking = upTo(50).filter((i) => !ranges.some(({ first, end }) => first <= i && i < end));
    expect(upTo(countIn(gaps)).map((place) => memberAt(gaps, place))).toEqual(lacking);
  });
  fc.assert(property, { seed: 1 });
});
