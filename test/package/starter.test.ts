// These need the declarations, which `npm run build` writes and `npm run build:quick` does not.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { entryFiles } from '../../src/jobs/installation.ts';
import { ROOT, run } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { coverage, readPicture } from '../support/pictures.ts';

test('a new project renders and type-checks at once, against declarations that are whole', async () => {
  const folder = folderWith();
  const cwd = folder.path('My Orbit');
  expect((await folder.kinora(['new', 'My Orbit'])).status).toBe(0);
  expect(await run('npm', ['run', 'picture', '--', '--size', '160x90'], { cwd })).toMatchObject({ status: 0 });
  expect(coverage(await readPicture(join(cwd, 'film.png')))).toBeGreaterThan(0.02);

  const entries = [...entryFiles()].filter(([, source]) => existsSync(source));
  folder.write('My Orbit/all.ts', entries.map(([name]) => `import '${name}';`).join('\n'));
  const tsc = [join(ROOT, 'node_modules/typescript/bin/tsc'), '--skipLibCheck', 'false', '--skipDefaultLibCheck'];
  const { status, stdout } = await run(process.execPath, [...tsc, '--listFiles'], { cwd });
  // Users have none of the development packages, so the declarations may name no package at all.
  expect(stdout.split('\n').filter((line) => /error TS|node_modules\/(?!typescript\/)/.test(line))).toEqual([]);
  expect(status).toBe(0);
});

test('a new project is never made over files', async () => {
  const folder = folderWith({ 'mine/film.ts': 'my work' });
  expect(await folder.kinora('new mine')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already has files'),
  });
  expect([folder.list('mine'), String(folder.read('mine/film.ts'))]).toEqual([['film.ts'], 'my work']);
});

test('the licences of what is bundled ship with it', () => {
  const read = (name: string) => readFileSync(join(ROOT, 'dist', name), 'utf8');
  expect(read('THIRD-PARTY-NOTICES.txt')).toMatch(/^commander .*\(MIT\)\n[\s\S]*^gifenc /m);
  expect(read('assets/fonts/Inter-LICENSE.txt')).toContain('SIL OPEN FONT LICENSE');
  expect(read('assets/fonts/DejaVu-LICENSE.txt')).toContain('Bitstream');
});
