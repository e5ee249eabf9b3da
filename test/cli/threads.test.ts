// Rendering in threads, which only the built package does.
import { describe, expect, test } from 'vitest';
import { CLI, run } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { coverage, readPicture } from '../support/pictures.ts';

/** A ball that falls, and a surface with a hole. `eachFrame` runs for each picture, with `t`, in the thread that draws it. */
const filmWith = (eachFrame = '', duration = 0.4) => `import { film, sphere, surface } from 'kinora';
import { isMainThread } from 'node:worker_threads';
console.log('opened');
export default film({ duration: ${duration}, size: [160, 300] }, (stage) => {
  const fall = (t) => [0, -4.9 * t * t, 0];
  stage.add(sphere().move(fall).color((t) => { if (!isMainThread) { ${eachFrame} } return 'tomato'; }));
  stage.add(surface((u, v) => [u, Math.sqrt(u - 0.2), v], { u: [0, 1], v: [0, 1], steps: [8, 8] }));
});`;

test.each(['a.mp4', 'a.png', '%d.png'])('%s is the same file for any number of workers', async (name) => {
  const [one, three] = await Promise.all(
    [1, 3].map(async (workers) => {
      const folder = folderWith({ 'film.ts': filmWith() });
      expect((await folder.kinora(`render film.ts -o ${name} --workers ${workers}`)).status).toBe(0);
      return folder.list().map(folder.read);
    }),
  );
  expect(three).toEqual(one);
  if (name === 'a.png') expect(coverage(await readPicture(three[0]))).toBeGreaterThan(0.02);
});

test('what the film prints, and each warning, appears once and never in the result', async () => {
  const folder = folderWith({ 'film.ts': filmWith(`console.log('frame', Math.round(30 * t));`) });
  const { stdout, stderr } = await folder.kinora('render film.ts -o a.mp4 --workers 2 --json');
  expect(JSON.parse(stdout)).toMatchObject({ frames: 12, seconds: expect.any(Number), cpuSeconds: expect.any(Number) });
  expect(stderr.match(/^opened$/gm)).toHaveLength(1);
  expect(stderr.match(/^film\.ts:7:\d+: warning: .*NaN/gm)).toHaveLength(1);
  expect(stderr.match(/^frame \d+/gm)).toEqual(Array.from({ length: 12 }, (_, k) => `frame ${k}`));
});

test('only the leading take runs a simulation', async () => {
  const folder = folderWith({
    'film.ts': `import { film, ode, sphere } from 'kinora';
      import { isMainThread } from 'node:worker_threads';
      export default film({ duration: 5.5, size: [32, 32] }, (stage) => {
        const rate = ([x, v], t) => { if (!isMainThread && t > 1 && t < 4) throw new Error('run again'); return [v, -400 * x]; };
        stage.add(sphere().move(ode({ initial: [1, 0], rate }).map(([x]) => [x, 0, 0])));
      });`,
  });
  expect(await folder.kinora('render film.ts -o a.gif --from 5 --workers 2')).toMatchObject({ status: 0 });
});

describe('the older output is kept, and nothing is left, after', () => {
  const older = (film: string) => folderWith({ 'film.ts': film, 'a.mp4': 'older' });
  const expectUntouched = (folder: ReturnType<typeof older>) =>
    expect([folder.list(), String(folder.read('a.mp4'))]).toEqual([['a.mp4', 'film.ts'], 'older']);

  test.each([
    ['an error in a thread', `if (t > 0.2) throw new Error('too late');`, /^film\.ts:6:\d+: error: .*too late/m],
    ['a thread that dies', 'if (t > 0.2) process.exit(3);', /error: A drawing thread ended .* status 3/],
  ])('%s', async (_, eachFrame, message) => {
    const folder = older(filmWith(eachFrame));
    const { status, stderr } = await folder.kinora('render film.ts -o a.mp4 --workers 2');
    expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
    expectUntouched(folder);
  });

  test('Ctrl-C, even while the film loops for ever', async () => {
    const folder = older(filmWith(`if (t > 0.2) for (;;); console.log('drawing');`));
    const running = folder.kinora('render film.ts -o a.mp4');
    running.child.stderr?.on('data', (text) => {
      if (text.includes('drawing') && !running.child.killed) running.child.kill('SIGINT');
    });
    expect((await running).status).toBe(130);
    expectUntouched(folder);
  });

  test('a disk with no room for the file', async () => {
    const folder = older(filmWith());
    const limited = ['-c', 'ulimit -f 1 && exec "$@"', 'sh', process.execPath, CLI];
    const { status, stderr } = await run('sh', [...limited, 'render', 'film.ts', '-o', 'a.mp4'], { cwd: folder.root });
    expect([status, stderr]).toEqual([1, expect.stringContaining('error: Cannot write a.mp4: it is larger')]);
    expectUntouched(folder);
  });

  test('finding no encoder, which is said before any frame is drawn', async () => {
    const folder = older(filmWith(`console.log('drawing');`));
    const env = { KINORA_ENCODER: 'ffmpeg', PATH: folder.root };
    const { status, stderr } = await folder.kinora('render film.ts -o a.mp4', { env });
    expect([status, stderr]).toEqual([1, expect.stringContaining('ffmpeg is not on the PATH')]);
    expect(stderr).not.toContain('drawing');
    expectUntouched(folder);
  });
});
