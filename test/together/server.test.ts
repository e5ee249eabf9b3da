// What the shared server lets each client do.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import * as Y from 'yjs';
import { eventually } from '../studio/serve.ts';
import { folderWith } from '../support/folder.ts';
import { client, socketTo } from './client.ts';
import { share } from './share.ts';

const SCRIPT = 'VAR SPHERE ball;\n';
const RAY = [0, 0, 5, 0, 0, -1];

async function start(...flags: string[]) {
  const folder = folderWith({ 'a.story': SCRIPT, 'b.story': SCRIPT });
  return { folder, ...(await share(folder, 'a.story', ...flags)) };
}

async function join(link: string, source: string) {
  const joined = await client(link, source);
  onTestFinished(() => joined.member.close());
  return joined;
}

/** A bare socket, with the JSON that it has heard and the code that it is closed with. */
async function bare(link: string, path: string, source?: string) {
  const socket = socketTo(link, path).on('error', () => undefined);
  const heard = [];
  socket.on('message', (data, isBinary) => isBinary || heard.push(JSON.parse(String(data))));
  const closed = new Promise<number>((done) => socket.on('close', done));
  onTestFinished(() => socket.terminate());
  await once(socket, 'open');
  const say = (message: unknown) => socket.send(JSON.stringify(message));
  if (source) say({ type: 'hello', source, pass: 'mine', name: '' });
  return { socket, heard, closed, say };
}

function insertion(text: string) {
  const doc = new Y.Doc();
  doc.getText('a.story').insert(0, text);
  return Y.encodeStateAsUpdate(doc);
}

test('it says what a link allows, and takes --host only with --share', async () => {
  const { folder, owner, editor, viewer, stop } = await start('--host', 'localhost');
  expect(new Set([owner, editor, viewer]).size).toBe(3);
  expect(viewer).toMatch(/^http:\/\/localhost:\d+\/\?token=/);
  const statusAs = async (host: string) => (await once(get(viewer, { headers: { host } }), 'response'))[0].statusCode;
  expect([await statusAs('localhost:1'), await statusAs('other.example')]).toEqual([200, 403]);
  expect((await fetch(`${viewer}x`)).status).toBe(401);
  expect((await fetch(`${viewer}&film=c.story`)).status).toBe(404);
  expect((await stop()).stderr).toContain('An editor of a TypeScript film can run code on the host');
  for (const flags of ['--host 127.0.0.1', '--share --host 127.0.0.1:80']) {
    expect(await folder.kinora(`studio a.story --no-open ${flags}`)).toMatchObject({ status: 2, stdout: '' });
  }
});

test("a viewer's edits, inputs, clock, variables, uploads and exports are refused, and it learns no other link", async () => {
  const { folder, owner, editor, viewer, stop } = await start();
  const witness = await join(editor, 'witness');
  witness.give('k', 1);
  const [documents, room] = [await bare(viewer, 'socket'), await bare(viewer, 'room', 'v')];
  const writes = [
    { serial: 1, give: [[0, 'v', 0, 'k', 2]] },
    { serial: 2, drop: [['witness', 0, 1]] },
    { clock: { time: 3, at: 0, rate: 0, starts: false } },
    { values: [['k', 2]] },
    { draft: 'AT 0: ball disappears;' },
  ];
  for (const write of writes) room.say({ type: 'report', ...write });
  await eventually(() => room.heard.filter(({ type }) => type === 'refused').length).toBe(writes.length);
  for (const type of ['restore', 'settle', 'save'])
    documents.say({ type, id: 1, path: 'a.story', base: SCRIPT, text: 'spoilt', keep: 'mine' });
  await eventually(() => documents.heard.filter(({ problem }) => /viewer/.test(problem?.message)).length).toBe(3);
  documents.socket.send(insertion('spoilt'));
  expect(await documents.closed).toBe(1008);
  for (const path of ['file', 'export']) {
    const url = `${Object.assign(new URL(viewer), { pathname: path })}&path=new.ts`;
    expect((await fetch(url, { method: 'POST', body: '{}' })).status).toBe(403);
  }
  const told = JSON.stringify([documents.heard, room.heard, await (await fetch(viewer)).text()]);
  for (const link of [owner, editor]) expect(told).not.toContain(new URL(link).searchParams.get('token'));

  const late = await join(editor, 'late');
  await eventually(late.inputs).toEqual(witness.inputs());
  expect([late.inputs().length, late.member.time]).toEqual([1, 0]);
  await stop();
  expect([folder.read('a.story').toString(), existsSync(folder.path('new.ts'))]).toEqual([SCRIPT, false]);
});

test('a malformed, oversized or too frequent message drops that client alone, and leaves no trace', async () => {
  const { folder, editor } = await start();
  const [first, second] = [await join(editor, 'first'), await join(editor, 'second')];
  const writer = await bare(editor, 'socket');
  let losses = 0;
  for (const { member } of [first, second]) member.on('lost', () => losses++);
  const giving = (...give: unknown[]) =>
    JSON.stringify({ type: 'report', serial: 9, give: [[0, 'x', 0, 'k', 1], ...give] });
  const faults: [path: string, code: number, ...messages: (string | Uint8Array)[]][] = [
    ['room', 1008, '{"type":'],
    ['room', 1008, 'null'],
    ['room', 1008, new Uint8Array(3)],
    ['room', 1008, giving([-1, 'x', 1, 'k', 1])],
    ['room', 1008, giving([0, 'x', 1, 0, 0, 0, 0, 0, 0])],
    ['room', 1008, giving([0, 'first', 1, 'k', 1])],
    ['room', 1008, giving([0, 'x', 1, 'k', [[[[1]]]]])],
    ['room', 1008, giving([0, 'x', 1, 'k', 7]).replace('7', '1e999')],
    ['room', 1008, JSON.stringify({ type: 'report', serial: 1, drop: [['first', 0, 1e9]] })],
    ['room', 1009, ' '.repeat(2 << 20)],
    ['room', 1008, ...Array(20_000).fill('{"type":"report","point":[0,0,0]}')],
    ['socket', 1008, '{"type":"unknown"}'],
    ['socket', 1008, insertion('spoilt').slice(0, -1)],
    ['socket', 1008, ...Array(20_000).fill('{"type":"save","id":1}')],
  ];
  for (const [path, code, ...messages] of faults) {
    const { socket, closed } = await bare(editor, path, path === 'room' ? 'x' : undefined);
    for (const message of messages) socket.send(message);
    expect(await closed, String(messages[0]).slice(0, 99)).toBe(code);
  }
  expect(await (await bare(editor, 'room', 'first')).closed).toBe(1008);
  first.give('k', 3);
  await eventually(second.inputs).toMatchObject([{ source: 'first', value: 3 }]);
  writer.socket.send(insertion("'kept'"));
  await eventually(() => folder.read('a.story').toString().replace(SCRIPT, '')).toBe("'kept'");
  expect(losses).toBe(0);
});

test('whatever is given and dropped while connections come and go, all end with the same inputs', async () => {
  const server = await start();
  const proxies = [await server.proxy(5), await server.proxy(20), await server.proxy(50)];
  const all = await Promise.all(proxies.map((proxy, i) => join(proxy.through(server.editor), `c${i}`)));
  const deeds = fc.tuple(fc.nat(2), fc.nat(39), fc.nat(20));
  const expected = new Set<number>();
  for (const [count, [who, deed, which]] of fc.sample(deeds, { seed: 1, numRuns: 400 }).entries()) {
    const dropped = all[who].inputs().slice(which, which + 2);
    if (deed < 26) {
      all[who].give('k', count, which);
      expected.add(count);
    } else if (deed < 32) {
      all[who].drop(dropped);
      for (const { value } of dropped) expected.delete(value as number);
    } else proxies[who][deed === 32 ? 'cut' : 'mend']();
    await sleep(8);
  }
  for (const proxy of proxies) proxy.mend();
  for (const one of [...all, await join(server.viewer, 'late')]) {
    await eventually(() => new Set(one.inputs().map(({ value }) => value))).toEqual(expected);
  }
});

test('more than one message holds is sent in several, and what a leaver held is let go until it is back', async () => {
  const { editor, proxy } = await start();
  const shaky = await proxy(0);
  const [leaver, stayer] = [await join(shaky.through(editor), 'leaver'), await join(editor, 'stayer')];
  for (let i = 0; i < 80; i++) leaver.give('note', '語'.repeat(10_000));
  leaver.give('@pointer', { phase: 'down', ray: RAY }, 1);
  leaver.give('@key', { key: 'a', down: true }, 2);
  await eventually(() => stayer.inputs().length).toBe(82);
  shaky.cut();
  await eventually(() => stayer.inputs().slice(80)).toMatchObject([
    { time: 1, value: { phase: 'down' } },
    { time: 1, source: 'leaver', value: { phase: 'leave' } },
    { time: 2, value: { down: true } },
    { time: 2, source: 'leaver', value: { key: 'a', down: false } },
  ]);
  leaver.give('@pointer', { phase: 'up', ray: RAY }, 3);
  const own = leaver.inputs();
  shaky.mend();
  for (const one of [stayer, leaver]) await eventually(one.inputs).toEqual(own);
});

test('of two who start the clock at once the first stands, and of two who set it the last', async () => {
  const server = await start();
  const [near, far] = [
    await join(server.editor, 'near'),
    await join((await server.proxy(200)).through(server.editor), 'far'),
  ];
  near.member.steer({ time: 0, rate: 1, end: 0.9 });
  far.member.steer({ time: 0, rate: 1, end: 0.9 });
  await eventually(() => [near.member.time, far.member.time, far.member.isRunning]).toEqual([0.9, 0.9, false]);
  near.member.steer({ time: 5, rate: 0 });
  far.member.steer({ time: 7, rate: 0 });
  await eventually(() => [near.member.time, far.member.time]).toEqual([7, 7]);
});

test('a setting of the clock that crosses a start on its way sets nobody back', async () => {
  const server = await start();
  const [near, far] = [await join(server.editor, 'near'), await bare(server.editor, 'room', 'far')];
  await eventually(() => far.heard.length).toBeGreaterThan(0);
  near.member.steer({ time: 0, rate: 1 });
  const clocks = () => far.heard.flatMap((message) => (message.type === 'clock' ? message.clock : []));
  await eventually(() => clocks().length).toBe(1);
  const [{ at }] = clocks();
  const crossing = [
    { time: 1e-6, at, rate: 0 },
    { time: 0, at: at + 0.5, rate: 1 },
    { time: 0, at: at - 100, rate: 1 },
  ];
  for (const clock of crossing) far.say({ type: 'report', clock: { ...clock, starts: true } });
  await eventually(() => clocks().map((clock) => [clock.at, clock.rate])).toEqual(
    [at, at, at, at - 100].map((it) => [it, 1]),
  );
  await eventually(() => near.member.time).toBeGreaterThan(100);
});

test('a shared variable reaches each film that has it, at the time which that film shows', async () => {
  const { editor, viewer } = await start();
  const [a, b] = [await join(editor, 'a'), await join(`${editor}&film=b.story`, 'b')];
  b.member.steer({ time: 4, rate: 0 });
  a.member.say({ uses: ['k', 'other'], values: Object.entries({ k: [1, 2], other: 1 }) });
  a.give('slider', 1);
  b.member.say({ uses: ['k'] });
  await eventually(b.inputs).toMatchObject([{ time: 4, target: 'k', value: [1, 2] }]);
  b.member.say({ values: [['k', [3, 4]]] });
  await eventually(a.inputs).toMatchObject([{ target: 'slider' }, { time: 0, target: 'k', value: [3, 4] }]);
  expect((await join(`${viewer}&film=b.story`, 'late')).inputs()).toEqual(b.inputs());
});
