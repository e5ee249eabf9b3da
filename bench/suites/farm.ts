// The farm, on this machine's loopback: what it gains, what it costs, and what Redis bears. The clock needs two idle cores.
// With ROUNDS=3 in the environment, its times are medians of three.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { startRedis } from '../../test/support/redis-server.ts';
import { median, report, sceneFile, scratchFile } from '../harness/index.ts';

const FILM = [sceneFile('knot'), '--to', '20'];
const ROUNDS = Number(process.env.ROUNDS ?? 1);
const IDLE_SECONDS = 4;
const MEGABYTE = 2 ** 20;

const server = await startRedis();
const redis = new Redis(server.url);
const env = { ...process.env, KINORA_FARM: server.url, KINORA_CACHE: resolve(scratchFile('cache')) };
const running = new Set<ChildProcess>();

function start(args: readonly string[]): { child: ChildProcess; said: () => string } {
  const child = spawn(process.execPath, ['dist/cli.js', ...args], { env, stdio: ['ignore', 'ignore', 'pipe'] });
  let said = '';
  running.add(child);
  child.once('exit', () => running.delete(child));
  child.stderr?.on('data', (text) => {
    said += text;
  });
  return { child, said: () => said };
}

/** From the command's start to its end. */
async function secondsTo(output: string, ...args: string[]): Promise<number> {
  const [begun, { child, said }] = [performance.now(), start(['render', ...args, '-o', scratchFile(output)])];
  if ((await once(child, 'close'))[0] !== 0) throw new Error(said());
  return (performance.now() - begun) / 1000;
}

/** On an empty farm, whose workers have one thread each and are waiting. */
async function withWorkers<T>(count: number, work: () => Promise<T>): Promise<T> {
  await redis.flushall();
  const workers = Array.from({ length: count }, () => start(['worker', '--workers', '1']));
  while (!workers.every(({ said, child }) => said().includes('is ready') || !running.has(child))) await sleep(100);
  // Their drawing processes start after them.
  await sleep(1000);
  const result = await work();
  await Promise.all(workers.map(({ child }) => running.has(child) && child.kill('SIGINT') && once(child, 'exit')));
  return result;
}

async function info(...names: string[]): Promise<number> {
  const text = await redis.info();
  return names.reduce((sum, name) => sum + Number(new RegExp(`^${name}:(.*)`, 'm').exec(text)?.[1]), 0);
}

const COUNTERS = {
  seconds: ['used_cpu_user', 'used_cpu_sys'],
  commands: ['total_commands_processed'],
  bytesIn: ['total_net_input_bytes'],
  bytesOut: ['total_net_output_bytes'],
};

type Burden = Record<keyof typeof COUNTERS, number>;

/** What Redis spends on some work. */
async function borne(work: () => Promise<unknown>): Promise<Burden> {
  const totals = (): Promise<number[]> => Promise.all(Object.values(COUNTERS).map((names) => info(...names)));
  const before = await totals();
  await work();
  const after = await totals();
  return Object.fromEntries(Object.keys(COUNTERS).map((name, i) => [name, after[i] - before[i]])) as Burden;
}

const waiting = (): Promise<Burden> => borne(() => sleep(1000 * IDLE_SECONDS));

async function speed(): Promise<void> {
  const rounds: { here: number; one: number; two: number }[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const here = await secondsTo('here.mp4', ...FILM, '--workers', '2');
    const one = await withWorkers(1, () => secondsTo('farm.mp4', ...FILM, '--farm'));
    rounds.push({ here, one, two: await withWorkers(2, () => secondsTo('farm.mp4', ...FILM, '--farm')) });
  }
  const middle = (figure: (round: (typeof rounds)[0]) => number): number => median(rounds.map(figure));
  report(
    'knot, 600 frames: one one-thread worker',
    middle(({ one }) => one),
    's',
  );
  report(
    'one worker over two',
    middle(({ one, two }) => one / two),
    'times',
    { atLeast: 1.7 },
  );
  report(
    'two workers over two local threads',
    middle(({ here, two }) => two / here),
    'times',
    { atMost: 1.1 },
  );
  const [here, farm] = ['here.mp4', 'farm.mp4'].map((name) => statSync(scratchFile(name)).size);
  report('a segment of 50 frames', farm / 12 / MEGABYTE, 'MB');
  report("the farm's file over the local one", farm / here, 'times');
}

async function memory(): Promise<void> {
  const frames = [sceneFile('hello'), '--size', '320x180', '--fps', '1000', '--to', '10', '--farm'];
  const before = await info('used_memory');
  let peak = before;
  const timer = setInterval(async () => {
    peak = Math.max(await info('used_memory'), peak);
  }, 250);
  const { bytesIn } = await borne(() => secondsTo('f%05d.png', ...frames)).finally(() => clearInterval(timer));
  report('10,000 PNG frames: all that passed through Redis', bytesIn / MEGABYTE, 'MB');
  report("10,000 PNG frames: the most that Redis's memory grew", (peak - before) / MEGABYTE, 'MB', { atMost: 20 });
}

/** The figures from which docs/farm.md works out a large farm. */
async function load(alone: Burden): Promise<void> {
  const idle = await waiting();
  const forEach = (name: keyof Burden): number => (idle[name] - alone[name]) / (2 * IDLE_SECONDS);
  report("a second of a waiting worker: Redis's CPU", 1000 * forEach('seconds'), 'ms');
  report('a second of a waiting worker: commands', forEach('commands'), '');

  const tiny = [sceneFile('hello'), '--size', '16x16', '--fps', '500', '--to', '2', '--segment', '1', '--farm'];
  const thousand = await borne(() => secondsTo('t%04d.png', ...tiny));
  report("a segment of next to nothing: Redis's CPU", thousand.seconds, 'ms');
  report('a segment of next to nothing: commands, those in scripts too', thousand.commands / 1000, '');
  report('a segment of next to nothing: bytes in and out', (thousand.bytesIn + thousand.bytesOut) / 1e6, 'kB');

  const chunk = Buffer.alloc(MEGABYTE, 1);
  const passed = await borne(async () => {
    for (let i = 0; i < 500; i++)
      await redis.pipeline().hset('chunk', 0, chunk).hgetBuffer('chunk', '0').unlink('chunk').exec();
  });
  report("a megabyte, in and out: Redis's CPU", (1000 * passed.seconds) / 500, 'ms');
}

try {
  const alone = await waiting();
  await withWorkers(2, () => load(alone).then(memory));
  await speed();
} finally {
  for (const child of running) child.kill('SIGKILL');
  redis.disconnect();
  await server.stop();
}
