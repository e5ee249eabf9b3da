// The server's guards, and how it keeps files.
import { once } from 'node:events';
import { chmodSync, statSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WebSocket } from 'ws';
import * as Y from 'yjs';
import { unpack } from '../../src/jobs/page/pack.ts';
import { Documents } from '../../src/server/documents.ts';
import { Folder } from '../../src/server/folder.ts';
import { projectOf } from '../../src/server/project.ts';
import { merged, rewrite } from '../../src/studio/shared/merge.ts';
import { folderWith } from '../support/folder.ts';
import { eventually, serve } from './serve.ts';

const FILM = 'VAR SPHERE ball;\nAT 0: ball appears;\n';

/** With `fetch`, neither the path nor the Host could be odd. */
function statusOf({ port }: URL, path: string, headers = {}, body?: string): Promise<number> {
  return new Promise((resolve, reject) => {
    request({ host: '127.0.0.1', port, path, headers, method: body ? 'POST' : 'GET' })
      .on('response', (response) => resolve(response.resume().statusCode))
      .on('upgrade', (response, socket) => resolve(socket.destroy() && response.statusCode))
      .on('error', reject)
      .end(body);
  });
}

const UPGRADE = {
  Connection: 'Upgrade',
  Upgrade: 'websocket',
  'Sec-WebSocket-Version': '13',
  'Sec-WebSocket-Key': `${'A'.repeat(22)}==`,
};

test('it wants its token, its own Host and Origin, and paths within the folder', async () => {
  const folder = folderWith({
    'film/a.story': FILM,
    'film/.env': 'secret',
    'film/out.story': 'VAR MODEL m; AT 0: m set file "../secret.obj";',
    'film/out.ts': 'import "../secret.ts";',
    'secret.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n',
    'secret.ts': 'console.log("secret")',
  });
  symlinkSync(folder.root, folder.path('film/up'), 'junction');
  const { url } = await serve(folder, 'film/a.story');
  const token = url.search.slice(1);
  expect(url.hostname).toBe('127.0.0.1');
  for (const more of [{}, UPGRADE]) {
    expect(await statusOf(url, `/?${token}`, more)).toBe(more === UPGRADE ? 101 : 200);
    for (const path of ['/', `/?${token}x`, '/app/page.js', '/socket'])
      expect(await statusOf(url, path, more)).toBe(401);
    for (const headers of [
      { Origin: 'http://example.test' },
      { Origin: 'null' },
      { Host: `example.test:${url.port}` },
    ]) {
      expect(await statusOf(url, `/?${token}`, { ...more, ...headers })).toBe(403);
    }
  }
  expect(await statusOf(url, `/file?${token}&path=a.story`)).toBe(200);
  for (const path of [
    '../secret.obj',
    '..\\secret.obj',
    folder.path('secret.obj'),
    'up/secret.obj',
    'up/new.obj',
    '.env',
  ]) {
    const query = `${token}&path=${encodeURIComponent(path)}`;
    const output = JSON.stringify({ film: 'a.story', output: path });
    expect(await statusOf(url, `/file?${query}`), path).toBe(403);
    expect(await statusOf(url, `/file?${query}`, {}, 'new'), path).toBe(403);
    expect(await statusOf(url, `/ask?${query}&kind=read`), path).toBe(403);
    expect(await statusOf(url, `/export?${token}`, {}, output), path).toBe(403);
  }
  symlinkSync(folder.root, folder.path('film/frame1.png'), 'junction');
  expect(await statusOf(url, `/export?${token}`, {}, '{ "film": "a.story", "output": "frame%d.png" }')).toBe(403);
  expect(await statusOf(url, `/app/%2e%2e/cli.js?${token}`)).toBe(403);

  const compiled = await fetch(new URL(`/ask?${token}&kind=script&path=out.ts`, url));
  expect(JSON.stringify(unpack(new Uint8Array(await compiled.arrayBuffer())))).toContain("outside the film's folder");
  const body = JSON.stringify({ film: 'out.story', output: 'out.png' });
  expect(await (await fetch(new URL(`/export?${token}`, url), { method: 'POST', body })).text()).toMatch(
    /"problem".*secret\.obj/,
  );
  expect(folder.list()).toEqual(['film', 'secret.obj', 'secret.ts']);
});

test('a busy port gives way to the next, a tab that closes loses nothing, and a cancelled export leaves nothing', async () => {
  const folder = folderWith({ 'a.story': `SCRIPT a LASTS 600 size [64, 64];\n${FILM}` });
  const first = await serve(folder, 'a.story');
  const { url, kill } = await serve(folder, 'a.story', Number(first.url.port));
  expect(Number(url.port)).toBeGreaterThan(Number(first.url.port));
  expect(url.search).not.toBe(first.url.search);

  const [socket, doc] = [new WebSocket(url.href.replace('http', 'ws')), new Y.Doc()];
  socket.on('message', (data: Buffer, isBinary) => isBinary && Y.applyUpdate(doc, data));
  await eventually(() => doc.getText('a.story').toString()).toContain(FILM);
  doc.getText('a.story').insert(0, "'kept' ");
  socket.send(Y.encodeStateAsUpdate(doc));
  socket.send('nonsense');
  expect((await once(socket, 'close'))[0]).toBe(1008);
  await eventually(() => folder.read('a.story').toString()).toMatch(/^'kept' SCRIPT/);

  const cancellation = new AbortController();
  const body = JSON.stringify({ film: 'a.story', output: 'a.gif', options: { workers: 1 } });
  const response = await fetch(new URL(`/export${url.search}`, url), {
    method: 'POST',
    body,
    signal: cancellation.signal,
  });
  expect(new TextDecoder().decode((await response.body.getReader().read()).value)).toMatch(
    /^\{"done":0,"total":18000\}/,
  );
  cancellation.abort();
  await eventually(() => folder.list()).toEqual(['a.story']);
  expect(await kill('SIGINT')).toMatchObject({ stdout: `${url.href}\n`, stderr: expect.stringContaining('is busy') });
});

test('what cannot be opened is told of, and the script beside a film takes a name that is free', () => {
  const folder = folderWith({
    'orbit.ts': '',
    'orbit.story': FILM,
    'moon.rib': '',
    'moon.story': 'AT 0: RUN "moon.rib";',
  });
  expect(projectOf(folder.path('orbit.ts')).project.script).toBe('orbit-edits.story');
  expect(projectOf(folder.path('moon.rib')).project.script).toBe('moon.story');
  expect(projectOf(folder.root).project.film).toBe('untitled.story');
  expect(() => projectOf(folder.path('orbt.ts'))).toThrow(/does not exist/);
  expect(() => projectOf(folder.path('notes.txt'))).toThrow(/not a kind of film/);
});

function opened(contents: string | Uint8Array) {
  const folder = folderWith({ 'a.story': contents });
  const documents = new Documents(new Folder(folder.root), () => undefined);
  documents.open('a.story');
  const text = documents.doc.getText('a.story');
  return {
    folder,
    documents,
    edit: (from: string, to: string) => rewrite(text, text.toString().replace(from, to), undefined),
  };
}

test.each([
  ['CRLF and a BOM', (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Latin-1', (text: string) => Buffer.from(text, 'latin1')],
])('a file with %s is saved as it came', (_, encode) => {
  const { folder, documents, edit } = opened(encode(`'café'\n${FILM}`));
  chmodSync(folder.path('a.story'), 0o600);
  const { mode } = statSync(folder.path('a.story'));
  edit('appears;', 'appears;\nAT 1: ball disappears;');
  documents.save('a.story');
  expect(folder.read('a.story')).toEqual(encode(`'café'\n${FILM}AT 1: ball disappears;\n`));
  expect([folder.list(), statSync(folder.path('a.story')).mode]).toEqual([['a.story'], mode]);
});

test('a change on disk that nothing has noticed yet is merged, or else is never overwritten', () => {
  const { folder, documents, edit } = opened(FILM);
  edit('SPHERE', 'BOX');
  folder.write('a.story', FILM.replace('AT 0', 'AT 1'));
  documents.save('a.story');
  expect(folder.read('a.story').toString()).toBe('VAR BOX ball;\nAT 1: ball appears;\n');

  edit('BOX', 'CONE');
  folder.write('a.story', FILM);
  expect(() => documents.save('a.story')).toThrow(/also changed/);
  expect(folder.read('a.story').toString()).toBe(FILM);
  documents.settle('a.story', 'mine');
  documents.save('a.story');
  expect(folder.read('a.story').toString()).toContain('CONE');
  expect(folder.read('a-disk.story').toString()).toBe(FILM);
});

test('a shared text can be rewritten as any other, and changes to different lines merge', () => {
  const text = fc.array(fc.constantFrom('a', 'b', '\n', '😀', '😁'), { maxLength: 20 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, text, (before, after) => {
      const shared = new Y.Doc().getText();
      for (const each of [before, after]) rewrite(shared, each, undefined);
      expect(shared.toString()).toBe(after);
    }),
    { seed: 9 },
  );
  const fates = fc.array(fc.tuple(fc.constantFrom('mine', 'theirs'), fc.constantFrom('$', '', 'new $', '$more $')), {
    maxLength: 12,
  });
  fc.assert(
    fc.property(fates, (lines) => {
      const by = (...sides: string[]) =>
        lines.map(([side, fate], i) => (sides.includes(side) ? fate : '$').replaceAll('$', `line ${i}\n`)).join('');
      expect(merged(by(), by('mine'), by('theirs'))).toBe(by('mine', 'theirs'));
    }),
    { seed: 9 },
  );
});
