// A shared studio: what a drag sends, how well it is foreseen, and whether 50 clients stay in step. The server is the
// built one. The clients are the page's own code for its room, run here without a page.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { load } from 'kinora/node';
import * as vec from '../../src/math/vec3.ts';
import { shortened } from '../../src/player/viewport/film-pointers.ts';
import type { Frame } from '../../src/scene/frame.ts';
import { compareInputs, type Input, POINTER, type PointerValue } from '../../src/scene/input/input.ts';
import type { LiveTake } from '../../src/scene/input/live-take.ts';
import { pointerAt } from '../../src/scene/input/pick.ts';
import { Projection } from '../../src/scene/projection.ts';
import { Foresight } from '../../src/studio/together/foresight.ts';
import { PRESENCE_GAP } from '../../src/studio/together/messages.ts';
import { Pace } from '../../src/studio/together/pace.ts';
import { Thinner } from '../../src/studio/together/thinner.ts';
import { client } from '../../test/together/client.ts';
import { delayingProxy } from '../../test/together/proxy.ts';
import { median, report, scratchFile } from '../harness/index.ts';

type Client = Awaited<ReturnType<typeof client>>;

const [CROWD, SECONDS, DELAY] = [50, 4, 200];
/** Milliseconds between a mouse's reports. */
const MOUSE_GAP = 8;
const FILM = scratchFile('crowd.ts');

writeFileSync(
  FILM,
  `import { film, instances, sphere } from 'kinora';
  export default film({ duration: 60 }, (stage) => {
    stage.camera({ at: [1.23456, 2.34567, 14.5678] });
    for (let i = 0; i < ${CROWD}; i++)
      stage.drag(stage.add(sphere({ radius: 0.3 }).move([(i % 10) - 4.5, Math.floor(i / 10) - 2, 0]).named('ball ' + i)));
    const position = (i: number) => [Math.sin(i), Math.cos(1.3 * i), -3];
    stage.add(instances(sphere({ radius: 0.01 }), { count: stage.param('count', 1), position }));
  });`,
);
const open = async (count = 1): Promise<LiveTake> => (await load(FILM, { params: { count } })) as LiveTake;

/** Runs `use` with the editors' link of a new server. */
async function withServer(use: (link: string) => Promise<void>): Promise<void> {
  const args = ['dist/cli.js', 'studio', FILM, '--share', '--no-open', '--port', '0'];
  const server = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    await use(/Editors: (\S+)/.exec(String(await once(server.stdout, 'data')))?.[1] as string);
  } finally {
    server.kill('SIGINT');
    await once(server, 'exit');
  }
}

/** Takes a ball round a circle every two seconds, and shows its pointer, as a page does. */
async function drag({ give, member }: Client, take: LiveTake, frame: Frame, ball: number): Promise<void> {
  const [{ camera, id }] = frame.views;
  const [x, y] = new Projection(camera, frame.size).project(take.sample(0).objects[`ball ${ball}`].position);
  const [thinner, presence, start] = [new Thinner(), new Pace(PRESENCE_GAP), performance.now()];
  const point = (phase?: 'down' | 'up'): void => {
    const angle = phase === 'down' ? 0 : (Math.PI * (performance.now() - start)) / 1000;
    const pixel = [x + 200 * Math.sin(angle), y + 200 * (1 - Math.cos(angle))] as const;
    thinner.pass(POINTER, { phase }, '', () => {
      const { value } = pointerAt(frame, pixel, { phase, heldIn: phase === 'down' ? undefined : id });
      give(POINTER, JSON.parse(JSON.stringify(shortened(value, camera.screen.size, false))));
    });
    presence.run(() => member.say({ point: [-1.234, 2.345, -0.456] }));
  };
  point('down');
  while (performance.now() - start < 1000 * SECONDS) point(await sleep(MOUSE_GAP, undefined));
  point('up');
}

async function untilAgreed(clients: readonly Client[], count: () => number): Promise<void> {
  for (let i = 0; i < 100 && clients.some((one) => one.inputs().length !== count()); i++) await sleep(200);
}

async function measureDrag(link: string, count: number): Promise<void> {
  const take = await open(count);
  const wires: Socket[] = [];
  const join = (source: string): Promise<Client> =>
    client(link, source, (socket) => socket.on('upgrade', (response) => wires.push(response.socket)));
  const [dragger, watcher] = [await join('abcdef'), await join('ghijkl')];
  dragger.member.steer({ time: 10, rate: 1 });
  const frame = take.at(0);
  const [sent, heard] = [wires[0].bytesWritten, wires[1].bytesRead];
  await drag(dragger, take, frame, 24);
  await untilAgreed([watcher], () => dragger.inputs().length);
  const rate = (bytes: number): number => bytes / SECONDS / 1000;
  report(`a drag among ${count.toLocaleString('en')} spheres sends`, rate(wires[0].bytesWritten - sent), 'kB/s', {
    atMost: 5,
  });
  report('  and each of the others receives', rate(wires[1].bytesRead - heard), 'kB/s', { atMost: 5 });
  for (const { member } of [dragger, watcher]) member.close();
}

async function measureForesight(link: string): Promise<void> {
  const [take, proxy] = [await open(), await delayingProxy(Number(new URL(link).port), DELAY)];
  const [dragger, watcher] = [await client(link, 'near'), await client(proxy.through(link), 'far')];
  const foresight = new Foresight();
  const rayOf = ({ value }: Input): readonly number[] => (value as PointerValue).ray ?? [];
  const shown: { time: number; last: readonly number[]; guess: readonly number[] }[] = [];
  watcher.member.on('inputs', ({ give }) => {
    foresight.hear(give);
    const [{ time }, last] = [watcher.member, give.at(-1)];
    const guess = foresight.rayAt('near', time);
    if (guess && last) shown.push({ time, last: rayOf(last), guess });
  });
  await sleep(2000);
  dragger.member.steer({ time: 0, rate: 1 });
  await drag(dragger, take, take.at(0), 24);
  const moves = dragger.inputs();
  const gains = shown.flatMap(({ time, last, guess }) => {
    const next = moves.findIndex((move) => move.time > time);
    if (next < 1) return [];
    const [a, b] = [moves[next - 1], moves[next]];
    const truth = vec.mix(vec.read(rayOf(a), 1), vec.read(rayOf(b), 1), (time - a.time) / (b.time - a.time));
    return vec.distance(vec.read(guess, 1), truth) / vec.distance(vec.read(last, 1), truth);
  });
  report(`a drag ${DELAY} ms late: foreseen error against unforeseen`, median(gains), 'times', { atMost: 0.5 });
  report('  the two clocks differ by', 1000 * Math.abs(dragger.member.time - watcher.member.time), 'ms');
  for (const { member } of [dragger, watcher]) member.close();
  proxy.close();
}

async function measureCrowd(link: string): Promise<void> {
  const [take, crowd, lags]: [LiveTake, Client[], number[]] = [await open(), [], []];
  for (let i = 0; i < CROWD; i++) crowd.push(await client(link, `c${i}`));
  /** For each client, the others' inputs in the order in which they came. */
  const arrivals = crowd.map(({ member }) => {
    const heard: Input[] = [];
    member.on('inputs', ({ give }) => {
      if (give.length > 0) lags.push(member.time - give[0].time);
      heard.push(...give);
    });
    return heard;
  });
  crowd[0].member.steer({ time: 0, rate: 1 });
  await sleep(2000);
  const frame = take.at(0);
  await Promise.all(crowd.map((one, i) => drag(one, take, frame, i)));
  const times = crowd.map(({ member }) => member.time);
  const owns = crowd.map(({ inputs, member }) => inputs().filter((input) => member.made(input)));
  const truth = owns.flat().sort(compareInputs);
  await untilAgreed(crowd, () => truth.length);
  for (const { member } of crowd) member.close();
  await take.give(truth);
  const end = (truth.at(-1)?.time ?? 0) + 1;
  let astray = 0;
  for (const [i, one] of crowd.entries()) {
    const own = await open();
    for (const inputs of [owns[i], arrivals[i]]) await own.give(inputs);
    const isInStep = isDeepStrictEqual(one.inputs(), truth) && isDeepStrictEqual(own.sample(end), take.sample(end));
    astray += Number(!isInStep);
  }
  report(`${CROWD} clients all dragging, ${truth.length} inputs: out of step`, astray, 'clients', { atMost: 0 });
  report('  their clocks differ by', 1000 * (Math.max(...times) - Math.min(...times)), 'ms', { atMost: 33 });
  report('  a move reaches the others in (median)', 1000 * median(lags), 'ms');
}

for (const count of [100, 100_000]) await withServer((link) => measureDrag(link, count));
await withServer(measureForesight);
await withServer(measureCrowd);
