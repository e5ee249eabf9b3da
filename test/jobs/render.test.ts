import { box, film, variable } from 'kinora';
import { type Progress, render, sample } from 'kinora/node';
import { expect, test } from 'vitest';
import { folderWith } from '../support/folder.ts';
import { pixelAt, readPicture } from '../support/pictures.ts';

/** A rod that turns half a turn in each of ten animations. */
const rod = film({ size: [48, 48], background: 'black' }, (stage) => {
  const angle = variable(0);
  stage.camera({ at: [0, 0, 5], lookAt: [0, 0, 0], height: 3 });
  stage.add(
    box({ size: [2.5, 0.25, 0.25] })
      .rotate([0, 0, 1], angle)
      .color('white')
      .material({ unlit: true }),
  );
  for (let turn = 1; turn <= 10; turn++) stage.play(angle.to(turn * Math.PI, { ease: 'linear' }));
});

test.each([5, 24, 60])('at %i fps the rod is level at each whole second, and no frame is repeated', async (fps) => {
  const folder = folderWith();
  expect(await render(rod, folder.path('%03d.png'), { fps })).toMatchObject({ frames: 10 * fps, fps, size: [48, 48] });
  const frames = folder.list().map(folder.read);
  expect(frames).toHaveLength(10 * fps);
  for (const [k, frame] of frames.entries()) expect(frame.equals(frames[0])).toBe(k % fps === 0);
  for (let k = 1; k < frames.length; k++) expect(frames[k].equals(frames[k - 1])).toBe(false);
  const level = await readPicture(frames[0]);
  expect([pixelAt(level, 6, 24)[0], pixelAt(level, 41, 24)[0], pixelAt(level, 24, 6)[0]]).toEqual([255, 255, 0]);
});

test('a part is numbered as in the whole film, and a frame alone is the same file', async () => {
  const folder = folderWith();
  await render(rod, folder.path('f%04d.png'), { from: 1.1, to: 1.2 });
  await render(rod, folder.path('alone.png'), { at: 34 / 30 });
  expect(folder.list()).toEqual(['alone.png', 'f0033.png', 'f0034.png', 'f0035.png']);
  expect(folder.read('alone.png')).toEqual(folder.read('f0034.png'));
});

test('a transparent PNG is clear where nothing is', async () => {
  const { output } = await render(rod, folderWith().path('a.png'), { transparent: true });
  const picture = await readPicture(output);
  expect([pixelAt(picture, 0, 0)[3], pixelAt(picture, 24, 24)]).toEqual([0, [255, 255, 255, 255]]);
});

test('progress is told from none to all, and aborting leaves nothing', async () => {
  const folder = folderWith();
  const told: Progress[] = [];
  await render(rod, folder.path('a.gif'), { to: 0.1, onProgress: (progress) => told.push(progress) });
  expect(told).toEqual([0, 1, 2, 3].map((done) => ({ done, total: 3 })));

  const controller = new AbortController();
  const onProgress = ({ done }: Progress) => done === 5 && controller.abort(new Error('enough'));
  await expect(render(rod, folder.path('b.mp4'), { signal: controller.signal, onProgress })).rejects.toThrow('enough');
  expect(folder.list()).toEqual(['a.gif']);
});

test('an unknown option suggests the nearest, at the line of the call', async () => {
  await expect(render(rod, 'a.mp4', { worker: 2 } as never)).rejects.toMatchObject({
    remedy: 'Did you mean "workers"?',
    location: { file: import.meta.filename },
  });
  await expect(sample(rod, { at: -1 })).rejects.toThrow('must be 0 or more');
});
