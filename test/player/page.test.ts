// Exported pages, opened from disk in real Chromium.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { openPage } from '../support/browser.ts';
import { ROOT } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { difference, readPicture } from '../support/pictures.ts';
import { disagreement } from './harness.ts';
import { pageOf, pictureAt, reelOf, withPlayer } from './pages.ts';

const HELLO = readFileSync(`${ROOT}/bench/scenes/hello.ts`, 'utf8');
const PYRAMID = 'v 0 1 0\nv -1 0 1\nv 1 0 1\nv 0 0 -1\nf 1 2 3\nf 1 3 4\nf 1 4 2\nf 2 4 3\n';
const STORY = `SCRIPT Fall LASTS 2;
VAR BOX block; FLOOR ground; GRAVITY pull;
AT 0: ground set size 8; block set position [0.5, 3, 2] mass 1;
`;
const RIB = `Format 640 360 1\nProjection "perspective" "fov" 40\nTranslate 0 0 5\nWorldBegin
LightSource "distantlight" 1 "from" [-1 1 -1] "to" [0 0 0]\nColor [1 0.5 0.2]\nSurface "plastic"\nSphere 1 -1 1 360\nWorldEnd\n`;

/** A page shows what the command line draws, and asks for nothing but itself. */
async function expectSamePicture(folder: ReturnType<typeof folderWith>, film: string, time: number, webgl = true) {
  const page = await pageOf(folder, film, { webgl });
  const picture = await pictureAt(page, time);
  await folder.kinora(`render ${film} -o still.png --at ${time} --workers 1`);
  const expected = await readPicture(folder.path('still.png'));
  const { mean, worstBlock } = disagreement(picture, expected.pixels);
  expect({ mean: mean < 2, worstBlock: worstBlock < 15 }, `${film}: ${mean}, ${worstBlock}`).toEqual({
    mean: true,
    worstBlock: true,
  });
  expect(await withPlayer(page, (player) => player.renderer)).toBe(webgl ? 'webgl' : 'raster');
  expect([page.asked, page.faults]).toEqual([[page.url()], []]);
  return page;
}

test('the smallest page is small, holds nothing heavy, and names no folder of the machine that made it', async () => {
  const folder = folderWith({ 'hello.ts': HELLO });
  await expectSamePicture(folder, 'hello.ts --size 640x360', 1, false);
  const html = String(folder.read('page.html'));
  const { worker, answers } = reelOf(html);
  expect(html.length).toBeLessThan(900_000);
  expect([...answers.keys()]).toEqual(['script hello.ts']);
  expect(worker.match(/harfbuzz|MathJax|rapier|manifold|WorldBegin|compileStory/gi)).toBeNull();
  expect(worker.match(/\b(Solver|Network|Drag|Sketch|Field|GluTesselator)\b/g)).toBeNull();
  expect(html + worker + JSON.stringify([...answers])).not.toContain(folder.root);
  expect(worker).not.toContain(ROOT);
  expect(html).toContain('three.js authors');
});

test('a page holds text, TeX, booleans, physics, data, pictures, models and other films, and markup stays text', async () => {
  const nasty = '</script><script>window.broken = 1</script><!--';
  const folder = folderWith({
    'film.ts': `import * as k from 'kinora';
      export default k.film({ duration: 2, size: [640, 360] }, async (stage) => {
        const rows = await k.table('data/names.csv');
        stage.camera({ at: [0, 2, 8] });
        stage.add(k.text(rows.strings('name')[0]).pin('top'), k.tex('\\\\mathbb{R} \\\\ni x^2').pin('bottom'));
        stage.add(k.difference(k.box(), k.sphere({ radius: 0.6 })).move([-2, 0, 0]));
        stage.add(k.box().material({ texture: await k.image('data/red.png') }).color('white'));
        stage.add((await k.model('data/pyramid.obj')).move([2, 0, 0]));
        stage.watch(${JSON.stringify(nasty)}, k.signal(() => rows.strings('name')[0]));
        await stage.run('data/fall.story');
      });`,
    'data/names.csv': `name,size\n${nasty},1\n`,
    'data/red.png': await sharp({ create: { width: 4, height: 4, channels: 3, background: 'red' } })
      .png()
      .toBuffer(),
    'data/pyramid.obj': PYRAMID,
    'data/fall.story': STORY,
    'data/private.txt': '',
  });
  const page = await expectSamePicture(folder, 'film.ts', 1);
  const [printed] = JSON.parse((await folder.kinora('sample film.ts --at 1')).stdout);
  expect(await withPlayer(page, (player) => player.sample())).toEqual(printed);
  expect(await page.locator('dt').textContent()).toBe(nasty);
  expect(
    JSON.stringify([...reelOf(String(folder.read('page.html'))).answers].filter(([key]) => key.startsWith('list'))),
  ).not.toContain('private');
  expect(await page.evaluate('window.broken')).toBeUndefined();
});

test('RIB files and models make pages, in the look that was asked for', async () => {
  const folder = folderWith({ 'ball.rib': RIB, 'pyramid.obj': PYRAMID });
  await expectSamePicture(folder, 'ball.rib', 0);
  await expectSamePicture(folder, 'pyramid.obj --size 640x360 --stereo side-by-side --style lines', 1);
});

test('a film with shaders is drawn with them', async () => {
  const shader = 'surface bands() { Ci = mix(color(1, 0, 0), color(0, 1, 0), step(0.5, mod(8 * t, 1))); Oi = 1; }';
  const folder = folderWith({ 'bands.sl': shader });
  const page = await pageOf(folder, 'bands.sl --size 640x360');
  await folder.kinora('render bands.sl --size 640x360 -o still.png --workers 1');
  const expected = await readPicture(folder.path('still.png'));
  const agrees = async () => {
    const url = await page.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const picture = await readPicture(Buffer.from(url.split(',')[1], 'base64'));
    return picture.width === 640 && disagreement(picture, expected.pixels).worstBlock < 2;
  };
  await expect.poll(agrees, { timeout: 60_000 }).toBe(true);
  expect(page.faults).toEqual([]);
});

test('a film that needs Node is refused at its line', async () => {
  const folder = folderWith({ 'film.ts': `import { EOL } from 'node:os';\nconsole.error(EOL);\n${HELLO}` });
  expect(await folder.kinora('render film.ts -o page.html')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/film.ts:1:21.*only in Node/s),
  });
  expect(folder.list()).toEqual(['film.ts']);
});

test('it plays, scrubs and orbits, by touch too', async () => {
  const page = await pageOf(folderWith({ 'hello.ts': HELLO }), 'hello.ts', {
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
  });
  const now = () => withPlayer(page, (player) => player.currentTime);
  await page.getByRole('button', { name: 'Start the film' }).tap();
  await expect.poll(now, { timeout: 30_000 }).toBeGreaterThan(0);
  await page.getByRole('button', { name: 'Pause' }).tap();
  await page.getByRole('slider', { name: 'Time' }).tap();
  expect(await now()).toBeCloseTo(1, 1);
  await page.keyboard.press('Home');
  await page.keyboard.press('.');
  expect(await now()).toBe(1 / 30);

  const before = await pictureAt(page, 0);
  await page.mouse.move(100, 300);
  await page.mouse.down();
  await page.mouse.move(220, 330, { steps: 3 });
  await page.mouse.up();
  expect(difference(before.pixels, (await pictureAt(page, 0)).pixels).mean).toBeGreaterThan(1);
  await page.getByRole('button', { name: "Back to the film's camera" }).tap();
  expect(difference(before.pixels, (await pictureAt(page, 0)).pixels).most).toBe(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('a film that throws shows its line, and one that loops for ever can be stopped', async () => {
  const film = `import { film, sphere } from 'kinora';
    export default film({ duration: 3 }, (stage) => {
      stage.camera({ at: [0, 0, 5] });
      stage.add(sphere().move((t) => {
        if (t === 1) throw new Error('<b>Not now.</b>');
        while (t === 2);
        return [t, 0, 0];
      }));
    });`;
  const page = await pageOf(folderWith({ 'film.ts': film }), 'film.ts', { webgl: false });
  const seek = (time: number) =>
    withPlayer(page, (player, time: number) => void Object.assign(player, { currentTime: time }), time);
  await seek(1);
  await page.getByRole('alert').getByText('<b>Not now.</b>').waitFor();
  expect(await page.locator('.notice code').textContent()).toMatch(/^film.ts:5:/);
  await seek(2);
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  await page.getByRole('button', { name: 'Start again' }).click();
  expect((await withPlayer(page, (player) => player.sample(0.5))).t).toBe(0.5);
  expect(page.faults).toEqual([]);
});

test('sound is heard from where it is', async () => {
  const film = `import { film, sphere, tone } from 'kinora';
    export default film({ duration: 30 }, (stage) => {
      stage.camera({ at: [0, 0, 1] });
      stage.add(sphere({ radius: 0.1 }), tone({ frequency: 440 }).move([3, 0, 1]));
    });`;
  const page = await pageOf(folderWith({ 'film.ts': film }), 'film.ts', {
    webgl: false,
    reducedMotion: 'no-preference',
  });
  expect(await withPlayer(page, (player) => player.paused)).toBe(true);
  const hearing = page.evaluate(
    () =>
      new Promise<number[]>((resolve) => {
        AudioBufferSourceNode.prototype.start = function (this: AudioBufferSourceNode) {
          resolve([0, 1].map((channel) => Math.max(...(this.buffer?.getChannelData(channel) ?? []))));
        };
      }),
  );
  await page.getByRole('button', { name: 'Start the film' }).click();
  const [left, right] = await hearing;
  expect(right).toBeGreaterThan(0.01);
  expect(left).toBeLessThan(right / 100);
});

test('players share a page, play only on screen, and say what they cannot load', async () => {
  const folder = folderWith({ 'hello.ts': HELLO, 'player.js': readFileSync(`${ROOT}/dist/player.js`) });
  await folder.kinora('render hello.ts -o hello.html');
  folder.write('newer.html', String(folder.read('hello.html')).replace('data-version="1"', 'data-version="2"'));
  folder.write(
    'index.html',
    `<script type="module" src="player.js"></script><style>kinora-player { width: 300px }</style>
    <kinora-player src="hello.html" autoplay loop></kinora-player><kinora-player src="hello.html" renderer="raster"></kinora-player>
    <p style="height: 2000px"></p>
    <kinora-player src="hello.html" autoplay loop></kinora-player><kinora-player src="newer.html"></kinora-player>`,
  );
  const server = createServer(({ url = '' }, response) => {
    response.setHeader('content-type', url.endsWith('.js') ? 'text/javascript' : 'text/html');
    response.end(folder.list().includes(url.slice(1)) ? folder.read(url.slice(1)) : '');
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const page = await openPage(`http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`);
  const states = () =>
    page.evaluate(() =>
      [...document.querySelectorAll('kinora-player')]
        .map((it) => `${it.paused ? 'still' : 'playing'} ${it.renderer ?? 'none'}`)
        .join(', '),
    );
  const becomes = (state: string) => expect.poll(states, { timeout: 60_000 }).toBe(state);
  await becomes('playing webgl, still raster, still none, still none');
  await page.evaluate(() => scrollTo(0, 1e4));
  await becomes('still none, still none, playing webgl, still none');
  await page.getByText('newer.html was made by a newer Kinora.').waitFor();
  await page.evaluate(() => scrollTo(0, 0));
  await becomes('playing webgl, still raster, still none, still none');
  expect(page.faults).toEqual([]);
});
