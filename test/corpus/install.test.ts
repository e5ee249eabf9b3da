// Kinora as a user gets it. These need npm's registry, or its cache, and git.
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { ROOT, run } from '../support/cli.ts';
import { streamsOf } from '../support/ffmpeg.ts';
import { folderWith } from '../support/folder.ts';
import { coverage, readPicture } from '../support/pictures.ts';

const MINUTES = 60_000;
const FILM = `import { film, sphere, text, tex } from 'kinora';
export default film({ duration: 0.2, size: [320, 180] }, (stage) => {
  stage.add(sphere(), text('Hello').pin('top-left'), tex('x^2').pin('top-right'));
});`;

async function succeed(cwd: string, program: string, ...args: string[]) {
  // node-av's install script would otherwise try to download a program that Kinora does not use.
  const outcome = await run(program, args, { cwd, env: { SKIP_FFMPEG: 'true' } });
  expect(outcome.status, outcome.stderr).toBe(0);
  return outcome.stdout;
}

/** Installs into an empty folder, and renders there by the command, and from code with no ffmpeg to be found. */
async function installAndRender(spec: string) {
  const { root, path } = folderWith({
    'package.json': '{ "private": true }',
    'film.ts': FILM,
    'make.mjs': `import { render } from 'kinora/node'; process.env.PATH = ''; await render('film.ts', 'a.mp4');`,
  });
  await succeed(root, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', spec);
  await succeed(root, path('node_modules/.bin/kinora'), 'render', 'film.ts', '-o', 'a.png');
  await succeed(root, process.execPath, 'make.mjs');
  expect(streamsOf(path('a.mp4'))).toMatchObject([{ codec_name: 'h264', nb_read_packets: '6' }]);
  expect(coverage(await readPicture(path('a.png')))).toBeGreaterThan(0.05);
  expect(existsSync(path('node_modules/kinora/dist/types/index.d.ts'))).toBe(true);
}

test('installed from npm pack, it renders', { timeout: 5 * MINUTES }, async () => {
  const { root, path } = folderWith();
  // Without scripts, since building again would pull dist/ from under the other tests.
  const name = await succeed(ROOT, 'npm', 'pack', '--ignore-scripts', '--silent', '--pack-destination', root);
  await installAndRender(path(name.trim()));
});

test('installed from a git URL, it builds itself and renders', { timeout: 8 * MINUTES }, async () => {
  const { root } = folderWith();
  // The files as they are now, committed or not.
  const files = await succeed(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(root, file));
  }
  await succeed(root, 'git', 'init', '--quiet');
  await succeed(root, 'git', 'add', '--all');
  await succeed(root, 'git', '-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'All');
  await installAndRender(`git+${pathToFileURL(root)}`);
});
