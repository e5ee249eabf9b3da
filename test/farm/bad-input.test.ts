import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join, sep } from 'node:path';
import { serialize } from 'node:v8';
import { deflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addressOf } from '../../src/jobs/farm/address.ts';
import { assetKey, putBlob } from '../../src/jobs/farm/blobs.ts';
import { Farm } from '../../src/jobs/farm/connection.ts';
import { deliver, inside } from '../../src/jobs/farm/delivery.ts';
import { listJobs, showJob } from '../../src/jobs/farm/manage.ts';
import { hashOf } from '../../src/jobs/segments/hash.ts';
import { ROOT } from '../support/cli.ts';
import { freePort } from '../support/redis-server.ts';
import { counter, project, testFarm } from './support.ts';

vi.setConfig({ testTimeout: 300_000 });

const refusalAt = (url: string) =>
  Farm.use(url, listJobs).then(
    () => 'let in',
    (error) => `${error.message} ${error.remedy}`,
  );

test('each way of not getting into Redis has its own message, and none shows the password', async () => {
  const { port } = await testFarm(['--requirepass', 'open#sesame', '--user', 'guest', 'on', '>sesame', '+@all']);
  const silent = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void silent.close());
  await once(silent, 'listening');
  const cases = {
    [`redis://:sesame@127.0.0.1:${await freePort()}`]: 'nothing listens there',
    [`redis://:sesame@127.0.0.1:${(silent.address() as AddressInfo).port}`]: 'it does not answer',
    [`redis://:sesame@127.0.0.1:${port}`]: 'the password is wrong',
    [`redis://127.0.0.1:${port}`]: 'needs a password',
    [`redis://:open#sesame@127.0.0.1:${port}`]: 'not a Redis URL',
    [`redis://:open%23sesame@127.0.0.1:${port}/99`]: 'no such database',
    [`redis://:open%23sesame@127.0.0.1:${port}/2`]: 'let in',
    [`redis://open%23sesame@127.0.0.1:${port}`]: 'let in',
    [`redis://guest:sesame@127.0.0.1:${port}`]: 'too few rights',
  };
  for (const [url, words] of Object.entries(cases)) {
    const message = await refusalAt(url);
    expect(message).toContain(words);
    expect(message).not.toContain('sesame');
  }
  vi.stubEnv('KINORA_FARM_PASSWORD', 'open#sesame');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await refusalAt(`redis://127.0.0.1:${port}`)).toBe('let in');
  expect(addressOf('rediss://me:x@[::1]/3')).toMatchObject({
    shown: 'rediss://[::1]:6379/3',
    options: { host: '::1', tls: {} },
  });
});

test('a mistyped command, a URL in the wrong place, and a cache that cannot be written', async () => {
  const [folder, KINORA_FARM] = [project({ file: '' }), `redis://127.0.0.1:${await freePort()}`];
  expect(await folder.kinora('jobs lst')).toMatchObject({ status: 2, stderr: expect.stringContaining('"list"') });
  expect((await folder.kinora('jobs redis://:sesame@127.0.0.1')).stderr).toMatch(/^error: .* "redis:\/\/127/);
  const { stderr } = await folder.kinora('worker', { KINORA_FARM, KINORA_CACHE: 'file' });
  expect(stderr).toContain('Cannot write in the cache');
});

test('no workers, a worker of another version, and an output that cannot be split', async () => {
  const [folder, farm] = [project({ 'film.ts': counter(10) }), await testFarm()];
  const render = (output: string) => folder.kinora(`render film.ts -o ${output} --farm ${farm.url}`);
  expect(await render('film.glb')).toMatchObject({ status: 2, stderr: expect.stringContaining('made in one piece') });
  expect(await render('film.mp4')).toMatchObject({ status: 1, stderr: expect.stringContaining('has no workers') });

  const manifest = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  folder.write('old/package.json', JSON.stringify({ ...manifest, version: '0.0.1' }));
  cpSync(join(ROOT, 'dist'), folder.path('old/dist'), {
    recursive: true,
    filter: (path) => !/dist.(types|studio)/.test(path),
  });
  symlinkSync(join(ROOT, 'node_modules'), folder.path('old/node_modules'), 'junction');
  await farm.worker('old', {}, folder.path('old/dist/cli.js'));
  const stderr = expect.stringContaining('The worker old runs another version of Kinora: 0.0.1');
  expect(await render('film.mp4')).toMatchObject({ status: 1, stderr });
});

test("a film's error fails the job once, at its line; a crash is tried again, but not for ever", async () => {
  const [folder, farm] = [project({ 'film.ts': counter(30) }), await testFarm()];
  await farm.worker('only', { FAIL_AT: '3', DIE_AT: '25', LOG: folder.path('log') });
  const render = (flags: string) =>
    folder.kinora(`render film.ts -o film.mp4 --segment 10 --farm ${farm.url} ${flags}`);

  const failed = await render('--to 2');
  expect(failed).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/film\.ts:7:\d+: error: .*The paint ran out/),
  });
  expect(folder.logged('log')).toEqual([0, 1, 2]);
  const job = await Farm.use(farm.url, async (it) => showJob(it, (await listJobs(it)).jobs[0].id));
  expect(job).toMatchObject({ state: 'failed', code: 1, problem: { location: { line: 7 } } });

  expect(await render('--from 2.4')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('last of several attempts'),
  });
  expect(folder.timesLogged('log', 25)).toBe(4);
  expect(folder.list()).not.toContain('film.mp4');
});

test("no name in a job leads out of the worker's cache", async () => {
  const [folder, { url, redis }] = [project({}), await testFarm()];
  vi.stubEnv('KINORA_CACHE', folder.path('cache'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const store = async (bytes: Uint8Array) => (await putBlob(redis, assetKey(hashOf(bytes)), bytes)).hash;
  const packageWith = (name: string) => store(deflateRawSync(serialize([[name, Buffer.from('x')]])));
  const delivered = async (parts: object) => {
    const hash = await store(serialize({ assets: new Map(), packages: [], entries: new Map(), ...parts }));
    return Farm.use(url, (farm) => deliver(farm, hash));
  };
  await delivered({ assets: new Map([['../../escaped', await store(Buffer.from('x'))]]) });
  for (const parts of [
    { assets: new Map([['a.png', '../../escaped']]) },
    { packages: [{ hash: await packageWith('../../../../../../escaped'), needs: [] }] },
    { packages: [{ hash: await packageWith('index.js'), needs: [['../../../../../escaped', 0]] }] },
  ]) {
    await expect(delivered(parts)).rejects.toThrow("outside the worker's cache");
  }
  expect([folder.list(), existsSync(folder.path('cache/escaped'))]).toEqual([['cache'], false]);

  const names = fc.array(fc.constantFrom('..', '.', '/', '\\', 'a', 'C:', ' ')).map((parts) => parts.join(''));
  const staysInside = (name: string) => {
    try {
      return inside(folder.root, name).startsWith(folder.root + sep);
    } catch (thrown) {
      return /outside/.test(String(thrown));
    }
  };
  fc.assert(fc.property(names, staysInside), { seed: 1 });
});

test('a file that does not fit in Redis is refused, and leaves nothing there', async () => {
  const { url, redis } = await testFarm(['--maxmemory', '6mb']);
  const sent = Farm.use(url, (farm) => putBlob(farm.redis, assetKey('large'), new Uint8Array(10 << 20)));
  await expect(sent).rejects.toThrow('is out of memory');
  expect(await redis.dbsize()).toBe(0);
});

test('a job in a newer format is refused, and does not hide the others', async () => {
  const { url, redis } = await testFarm();
  await redis.zadd('kinora:jobs', 1, 'abc');
  await redis.hset('kinora:job:abc', 'order', JSON.stringify({ version: 2, kinora: '9.0.0' }));
  await expect(Farm.use(url, (farm) => showJob(farm, 'abc'))).rejects.toThrow('sent by a newer Kinora, 9.0.0');
  await expect(Farm.use(url, (farm) => showJob(farm, 'abd'))).rejects.toMatchObject({ remedy: 'Did you mean abc?' });
  expect(await Farm.use(url, listJobs)).toEqual({ jobs: [], workers: [] });
});
