// Whatever is killed or lost on the way, the film has each frame once.
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { readVideo } from '../support/video.ts';
import { counter, framesShown, project, testFarm, until, upTo } from './support.ts';

vi.setConfig({ testTimeout: 300_000 });

const COMMAND = 'render film.ts -o film.mp4 --segment 10 --farm';

/** A render whose worker waits in the middle of the third segment until the gate is opened. */
async function halfWay() {
  const [folder, farm] = [project({ 'film.ts': counter(50, 'stage.add(tone());'), gate: '' }), await testFarm()];
  const env = { KINORA_FARM: farm.url };
  const worker = await farm.worker('first', { WAIT_AT: '25', GATE: folder.path('gate'), LOG: folder.path('log') });
  const render = folder.kinora(COMMAND, env);
  await until(() => folder.logged('log').includes(25));
  const [id] = await farm.redis.zrange('kinora:jobs', 0, '0');
  return {
    ...{ folder, farm, env, worker, render, id },
    openGate: () => rmSync(folder.path('gate')),
    timesDrawn: (frame: number) => folder.timesLogged('log', frame),
    async expectWhole() {
      const { frames, sound } = await readVideo(folder.path('film.mp4'));
      expect(framesShown(frames, 50)).toEqual(upTo(50));
      expect([sound, frames.map(({ time }) => time)]).toEqual(['aac', upTo(50).map((frame) => frame / 10)]);
    },
  };
}

test("another worker takes the segment of one that is killed, and the job's report tells of both", async () => {
  const { folder, farm, env, worker, render, id, openGate, expectWhole } = await halfWay();
  worker.child.kill('SIGKILL');
  // Its output closes only when its drawing process has ended too, though that is stuck in the film.
  await once(worker.child, 'close');
  openGate();
  await farm.worker('second');
  expect(await render).toMatchObject({ status: 0 });
  await expectWhole();
  const job = JSON.parse((await folder.kinora(`jobs show ${id.slice(0, 5)} --json`, env)).stdout);
  expect(job).toMatchObject({ state: 'done', code: 0, done: 50 });
  expect(job.workers).toMatchObject([
    { name: 'first', segments: 2 },
    { name: 'second', segments: 3 },
  ]);
});

test('a worker whose machine fails every segment leaves them to one that is busy but sound', async () => {
  const { folder, farm, env, render, openGate, expectWhole } = await halfWay();
  const broken = await farm.worker('broken', { KINORA_ENCODER: 'ffmpeg', PATH: '' });
  await until(() => broken.said().includes('leaves the work to the others for 4 s'));
  expect((await folder.kinora('jobs', env)).stdout).toMatch(/broken .* its last segment failed/);
  openGate();
  expect(await render).toMatchObject({ status: 0 });
  await expectWhole();
});

test.each(['nothing', 'a snapshot'])('Redis is killed and comes back with %s', async (saved) => {
  const { farm, render, openGate, expectWhole } = await halfWay();
  if (saved === 'a snapshot') await farm.redis.save();
  await farm.kill();
  openGate();
  await farm.start();
  expect(await render).toMatchObject({ status: 0, stderr: expect.stringContaining('Lost Redis') });
  await expectWhole();
});

test('the same command finds the job of a submitter that was killed, and has a damaged segment redone', async () => {
  const { folder, farm, env, render, id, openGate, timesDrawn, expectWhole } = await halfWay();
  render.child.kill('SIGKILL');
  await render;
  openGate();
  await until(async () => (await farm.redis.hget(`kinora:job:${id}`, 'state')) === 'done');
  const usual = timesDrawn(35);
  const [key] = await farm.redis.keys(`kinora:job:${id}:segment:3:*`);
  await farm.redis.hset(key, '0', 'not a video');
  const again = await folder.kinora(COMMAND, env);
  expect(again).toMatchObject({ status: 0, stderr: expect.stringContaining('from 30 to 39 is damaged') });
  await expectWhole();
  expect([5, 15, 25, 35, 45].map(timesDrawn)).toEqual([usual, usual, usual, 2 * usual, usual]);
  expect(folder.list().filter((name) => name.startsWith('.'))).toEqual([]);
});

test('a job is cancelled even while its film hangs, and is retried and fetched', async () => {
  const { folder, farm, env, render, id, openGate, expectWhole } = await halfWay();
  await folder.kinora(`jobs cancel ${id}`, env);
  expect(await render).toMatchObject({ status: 1, stderr: expect.stringContaining('was cancelled') });
  const [worker] = await farm.redis.keys('kinora:worker:*');
  await until(async () => (await farm.redis.get(worker))?.includes('"doing":[]'));
  expect((await folder.kinora('jobs', env)).stdout).toMatch(/cancelled +20\/50 frames +130/);
  openGate();
  expect(await folder.kinora(`jobs retry ${id}`, env)).toMatchObject({ status: 0 });
  expect(await folder.kinora(`jobs fetch ${id}`, env)).toMatchObject({ status: 0 });
  await expectWhole();
});

test('a higher priority goes first, workers pause while too much is unfetched, and every key of a job expires', async () => {
  const [folder, farm] = [project({ 'film.ts': counter(50) }), await testFarm()];
  const env = { KINORA_FARM: farm.url, KINORA_FARM_HOLD_MB: '0.001' };
  const { stdout } = await folder.kinora(`${COMMAND} --detach`, env);
  await folder.kinora('render film.ts -o late.mp4 --from 4 --farm --detach --priority high', env);
  await farm.worker('only', { LOG: folder.path('log') });
  await until(() => farm.redis.keys('kinora:queue:*:delayed').then((keys) => keys.length));
  expect(folder.logged('log')[0]).toBe(40);
  expect(JSON.parse((await folder.kinora(`jobs show ${stdout.trim()} --json`, env)).stdout)).toMatchObject({
    isHeld: true,
  });
  const lives = await Promise.all(
    (await farm.redis.keys('kinora:[ja][os][bs][:e]*')).map((key) => farm.redis.ttl(key)),
  );
  expect(Math.min(...lives)).toBeGreaterThan(0);

  expect(await folder.kinora(`jobs fetch ${stdout.trim()}`, env)).toMatchObject({ status: 0 });
  expect(framesShown((await readVideo(folder.path('film.mp4'))).frames, 50)).toEqual(upTo(50));
  expect(await farm.redis.keys(`kinora:job:${stdout.trim()}:segment:*`)).toEqual([]);
});
