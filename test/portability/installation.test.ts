import { cpSync, readdirSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, run } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';

test('installed in an awkward folder, it renders on threads, blames the right line, and changes nothing there', async () => {
  const film = (last: string) =>
    `import { film, text } from 'kinora';\nexport default film({ duration: 0.1 }, (stage) => {\n${last}\n});`;
  const folder = folderWith({ 'a.ts': film("stage.add(text('é'));"), 'b.ts': film('stage.wait(-1);') });
  const home = folder.path('Prögram Files (x86) #1 100%');
  for (const name of ['dist', 'package.json'])
    cpSync(join(ROOT, name), join(home, 'kinora', name), { recursive: true });
  symlinkSync(realpathSync(join(ROOT, 'node_modules')), join(home, 'node_modules'), 'junction');
  const state = () =>
    ['.', ...readdirSync(join(home, 'kinora'), { recursive: true })].map((name) => [
      name,
      statSync(join(home, 'kinora', String(name))).mtimeMs,
    ]);
  const kinora = (words: string) =>
    run(process.execPath, [join(home, 'kinora/dist/cli.js'), ...words.split(' ')], { cwd: folder.root });

  const before = state();
  const [rendered, refused] = await Promise.all([
    kinora('render a.ts -o a.mp4 --size 32x32 --workers 2'),
    kinora('check b.ts'),
  ]);
  expect(rendered.status, rendered.stderr).toBe(0);
  expect(refused.stderr).toMatch(/^b\.ts:3:7: error/);
  expect(state()).toEqual(before);
});
