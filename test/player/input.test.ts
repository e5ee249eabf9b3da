// Live input in an exported page, by real mouse and keyboard.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as mat from '../../src/math/mat4.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import { load } from '../../src/node.ts';
import type { Frame } from '../../src/scene/frame.ts';
import { Projection } from '../../src/scene/projection.ts';
import type { Sample } from '../../src/scene/take.ts';
import type { TestPage } from '../support/browser.ts';
import { ROOT } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { difference } from '../support/pictures.ts';
import { pageOf, pictureAt, withPlayer } from './pages.ts';

const soon = <T>(read: () => Promise<T>) => expect.poll(read, { timeout: 60_000 });
const timeOf = (page: TestPage) => withPlayer(page, (player) => player.currentTime);
const valuesOf = async (page: TestPage) => (await withPlayer(page, (player) => player.sample())).values;

async function onPage(page: TestPage, { views, size }: Frame, point: Vec3): Promise<[number, number]> {
  const { x, y, width, height } = (await page.locator('canvas').boundingBox()) as DOMRect;
  const [across, down] = new Projection(views[0].camera, [width, height]).project(point);
  expect(width / height).toBeCloseTo(size[0] / size[1], 1);
  return [x + across, y + down];
}

const numbersIn = (value: unknown): number[] =>
  typeof value === 'object' && value !== null ? Object.values(value).flatMap(numbersIn) : [Number(value)];

test('a drag of the spring toy is recorded, and the command line gives the values that the page showed', async () => {
  const folder = folderWith({ 'toy.ts': readFileSync(`${ROOT}/examples/spring-toy.ts`) });
  const page = await pageOf(folder, 'toy.ts', { viewport: { width: 480, height: 400 } });
  const untouched = await load(folder.path('toy.ts'));
  const ball = untouched.at(0).views[0].items.find(({ touch }) => touch === 'drag');
  const [x, y] = await onPage(page, untouched.at(0), mat.origin(ball?.matrix ?? mat.IDENTITY));
  await withPlayer(page, (player) => {
    const shown: Promise<Sample>[] = [];
    player.addEventListener('timeupdate', () => shown.push(player.sample()));
    Object.assign(window, { shown });
  });
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (let step = 1; step <= 6; step++) {
    await page.mouse.move(x - 4 * step, y + 14 * step);
    await soon(() => timeOf(page)).toBeGreaterThan((await timeOf(page)) + 0.05);
  }
  await page.mouse.up();
  await page.mouse.move(0, 0);
  await soon(() => timeOf(page)).toBeGreaterThan((await timeOf(page)) + 0.5);
  await page.getByRole('button', { name: 'Pause' }).click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Save take' }).click(),
  ]);
  await download.saveAs(folder.path('take.json'));

  // A picture is drawn again when an input comes at its own time, and the last one is what was left on show.
  const inputTimes = new Set(
    JSON.parse(String(folder.read('take.json'))).inputs.map(({ time }: { time: number }) => time),
  );
  const shown = ((await page.evaluate('Promise.all(shown)')) as Sample[]).filter(({ t }) => !inputTimes.has(t));
  for (const time of inputTimes)
    shown.push(await withPlayer(page, (player, t: number) => player.sample(t), time as number));
  const { stdout, stderr } = await folder.kinora(`sample toy.ts --input take.json --at ${shown.map(({ t }) => t)}`);
  expect(stdout, stderr).not.toBe('');
  expect(shown.length).toBeGreaterThan(8);
  expect(difference(numbersIn(JSON.parse(stdout)), numbersIn(shown)).most).toBeLessThan(1e-9);
  expect(difference(numbersIn(shown.map(({ t }) => untouched.sample(t))), numbersIn(shown)).most).toBeGreaterThan(0.2);
  expect([page.asked, page.faults]).toEqual([[page.url()], []]);
}, 300_000);

const CONTROLS = `import { film, sphere } from 'kinora';
export default film({ duration: 4 }, (stage) => {
  stage.camera({ at: [0, 0, 5] });
  const size = stage.slider('size <b>', 1, { min: 0, max: 2, step: 0.5 });
  const ball = stage.add(sphere({ radius: 0.5 }).named('ball'));
  stage.watch('size', size);
  stage.watch('name', stage.field('name'));
  stage.watch('picks', stage.pick(ball).count);
  stage.watch('keys', stage.key('F2', 'a').count);
  stage.button('Reset').on(() => stage.play(size.set(0.5)));
  stage.button('Break').on(() => { throw new Error('It broke.'); });
});`;

test('sliders, fields, buttons, keys and picks reach the film, and a handler that throws is shown', async () => {
  const folder = folderWith({ 'film.ts': CONTROLS });
  const page = await pageOf(folder, 'film.ts', { webgl: false });
  const plain = await pictureAt(page, 0);
  const middle = await onPage(page, (await load(folder.path('film.ts'))).at(0), [0, 0, 0]);
  await page.mouse.move(...middle);
  expect(difference(plain.pixels, (await pictureAt(page, 0)).pixels).most).toBeGreaterThan(10);
  await page.mouse.click(...middle);
  for (const key of ['F2', 'b', 'A']) await page.keyboard.press(key);
  const slider = page.getByRole('slider', { name: 'size <b>' });
  await page.getByText('size <b>').click();
  expect(await slider.evaluate((it) => it.matches(':focus'))).toBe(true);
  await slider.press('End');
  await page.getByRole('textbox', { name: 'name' }).pressSequentially('a f');
  await soon(() => valuesOf(page)).toEqual({ size: 2, name: 'a f', picks: 1, keys: 2 });

  await page.getByRole('button', { name: 'Break' }).click();
  await page.getByRole('alert').getByText('It broke.').waitFor();
  expect(await page.locator('.notice code').textContent()).toMatch(/^film.ts:11:/);
  await page.getByRole('button', { name: 'Reset' }).click();
  await soon(() => slider.inputValue()).toBe('0.5');
  await page.getByRole('button', { name: 'Start afresh' }).click();
  await soon(() => valuesOf(page)).toEqual({ size: 1, name: '', picks: 0, keys: 0 });
  expect(page.faults).toEqual([]);
});

test('a presenter steps from pause to pause, and sliders stay put unless they are recorded', async () => {
  const film = `import { film, sphere } from 'kinora';
    export default film((stage) => {
      stage.add(sphere());
      stage.watch('k', stage.slider('k', 1, { min: 0, max: 9 }));
      for (const seconds of [0.2, 0.3]) { stage.wait(seconds); stage.pause(); }
      stage.wait(0.1);
    });`;
  const folder = folderWith({ 'film.ts': film });
  const page = await pageOf(folder, 'film.ts', { webgl: false });
  const waitsAt = async (time: number) => {
    await soon(() => withPlayer(page, (player) => player.paused && player.currentTime)).toBe(time);
  };
  for (const [key, time] of [
    ['PageDown', 0.2],
    ['ArrowRight', 0.5],
    ['PageUp', 0.2],
  ] as const) {
    await page.keyboard.press(key);
    await waitsAt(time);
  }
  const setAndRewind = (value: number) =>
    withPlayer(
      page,
      (player, value: number) => {
        player.send('k', value);
        player.currentTime = 0;
      },
      value,
    );
  await setAndRewind(5);
  expect(await valuesOf(page)).toEqual({ k: 5 });
  await page.getByRole('button', { name: 'Record a take' }).click();
  await waitsAt(0.2);
  await setAndRewind(7);
  expect(await valuesOf(page)).toEqual({ k: 5 });
  const { inputs } = JSON.parse(await withPlayer(page, (player) => player.recording()));
  expect(inputs).toMatchObject([
    { time: 0, value: 5 },
    { time: 0.2, value: 7 },
  ]);

  folder.write('take.json', await withPlayer(page, (player) => player.recording()));
  const replay = await pageOf(folder, 'film.ts --input take.json', { webgl: false });
  expect((await withPlayer(replay, (player) => player.sample(0.3))).values).toEqual({ k: 7 });
});
