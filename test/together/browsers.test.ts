// Shared sessions in real Chromium, by real mice and keyboards.
import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { eventually } from '../studio/serve.ts';
import { openPage } from '../support/browser.ts';
import { folderWith } from '../support/folder.ts';
import { share } from './share.ts';

async function join(url: string) {
  const page = await openPage(url, { viewport: { width: 1100, height: 620 }, webgl: false });
  page.setDefaultTimeout(60_000);
  const canvas = page.locator('.picture canvas');
  await canvas.waitFor();
  await page.locator('.face').first().waitFor();
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  return {
    page,
    button,
    touch: () => button('Touch the film, as its viewer would').click(),
    /** The films' cameras are flat, and show 6 units from bottom to top. */
    async pointAt(x: number, y: number) {
      const box = await canvas.boundingBox();
      const unit = box.height / 6;
      await page.mouse.move(box.x + box.width / 2 + x * unit, box.y + box.height / 2 - y * unit);
    },
    async type(words: string) {
      await page.locator('.editor .cm-content').press('Control+End');
      await page.keyboard.insertText(words);
    },
    text: async () => (await page.locator('.editor .cm-line').allTextContents()).join('\n'),
    picture: async () =>
      createHash('sha1')
        .update(await canvas.evaluate((it: HTMLCanvasElement) => it.toDataURL()))
        .digest('hex'),
    /** Where the middle of all that is of one colour is, in the world. */
    placeOf: (channel: number) =>
      canvas.evaluate((it: HTMLCanvasElement, channel) => {
        const { data, width, height } = it.getContext('2d').getImageData(0, 0, it.width, it.height);
        let [x, y, count] = [0, 0, 0];
        for (let i = 0; i < width * height; i++) {
          if (2 * data[4 * i + channel] - data[4 * i + ((channel + 1) % 3)] - data[4 * i + ((channel + 2) % 3)] < 50)
            continue;
          [x, y, count] = [x + (i % width) + 0.5, y + Math.floor(i / width) + 0.5, count + 1];
        }
        return [(6 * (x / count - width / 2)) / height, (6 * (height / 2 - y / count)) / height];
      }, channel),
  };
}

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 0.7));
const allSame = async (reads: Promise<unknown>[]) => new Set(await Promise.all(reads)).size === 1;

const BALLS = `VAR SPHERE a, b, c; MANIPULATOR ha, hb, hc; CAMERA eye;
AT 0: eye set position [0, 0, 10] target [0, 0, 0] height 6;
      a set position [-3, 0, 0] color "red"; ha set object a plane [0, 0, 1];
      b set position [0, 0, 0] color "lime"; hb set object b plane [0, 0, 1];
      c set position [3, 0, 0] color "blue"; hc set object c plane [0, 0, 1];
`;

test('three who edit and drag at once, with delay and a dropped connection, end the same; so does a latecomer', async () => {
  const folder = folderWith({ 'balls.story': BALLS });
  const server = await share(folder, 'balls.story');
  const [steady, shaky] = [await server.proxy(200), await server.proxy(200)];
  const three = await Promise.all(
    [steady.through(server.owner), steady.through(server.editor), shaky.through(server.editor)].map(join),
  );
  const together = (act: (one: (typeof three)[number], i: number) => Promise<unknown>) => Promise.all(three.map(act));
  await together((one) => one.touch());
  await together(async (one, i) => {
    await one.type(`'first of ${i}'\n`);
    await one.pointAt(3 * i - 3, 0);
    await one.page.mouse.down();
    for (let step = 1; step <= 8; step++) {
      await one.pointAt(3 * i - 3 + step / 8, (step / 4) * (i === 1 ? -1 : 1));
      if (i === 2 && step === 4) shaky.cut();
      await one.page.waitForTimeout(30);
    }
    await one.page.mouse.up();
    await one.page.mouse.move(0, 0);
    await one.type(`'second of ${i}'\n`);
  });
  await three[2].page.getByText('Not saved. Reconnecting…').waitFor();
  shaky.mend();
  await eventually(() => three[0].page.locator('.faces .face').count()).toBe(3);
  for (const one of three) await eventually(() => one.placeOf(2)).toEqual(near(4, 2));
  await three[1].button('Pause').click();

  const late = await join(steady.through(server.editor));
  const all = [...three, late];
  await eventually(
    () =>
      folder
        .read('balls.story')
        .toString()
        .match(/'(first|second) of \d'\n/g)?.length,
  ).toBe(6);
  for (const one of all) await eventually(one.text).toBe(folder.read('balls.story').toString());
  await eventually(() => allSame(all.map((one) => one.picture()))).toBe(true);
  expect([await late.placeOf(0), await late.placeOf(1)]).toEqual([near(-2, 2), near(1, -2)]);

  // A take that is the same to the byte as one in the folder makes no new file.
  await late.touch();
  for (const one of all) {
    const saving = one.page.waitForResponse((response) => response.request().method() === 'POST');
    await one.button('Save take').click();
    expect(await (await saving).json()).toEqual({ path: 'balls-take.json' });
  }
  expect(readdirSync(folder.path('.')).filter((name) => name.endsWith('.json'))).toEqual(['balls-take.json']);
  const { stdout, stderr } = await folder.kinora('sample balls.story --input balls-take.json --at end');
  const { a, b, c } = JSON.parse(stdout || stderr)[0].objects;
  expect([a.position, b.position, c.position]).toEqual([near(-2, 2, 0), near(1, -2, 0), near(4, 2, 0)]);
  expect([three[0].page.faults, three[1].page.faults, late.page.faults]).toEqual([[], [], []]);
}, 400_000);

const filmOf = (build: string) => `import { film, sphere } from 'kinora';
export default film({ duration: 2 }, (stage) => {
  stage.camera({ at: [0, 0, 10], height: 6 });
  const height = stage.shared('height', 0);
  ${build}
});`;

test('a viewer of another film sees a shared variable move, points, and can change nothing', async () => {
  const files = {
    'lever.ts': filmOf(`const ball = stage.add(sphere().color('red').move(height.map((y) => [0, y, 0])));
      stage.drag(ball, { line: [0, 1, 0], moves: height });`),
    'gauge.ts': filmOf(`stage.add(sphere().color('red').move(height.map((x) => [2 * x, 0, 0])));`),
  };
  const folder = folderWith(files);
  const server = await share(folder, 'lever.ts');
  const [owner, viewer] = await Promise.all([server.owner, `${server.viewer}&film=gauge.ts`].map(join));
  await owner.touch();
  await owner.pointAt(0, 0);
  await owner.page.mouse.down();
  await owner.pointAt(0, 1.5);
  await owner.page.mouse.up();
  await eventually(() => viewer.placeOf(0)).toEqual(near(3, 0));

  await viewer.page.goto(server.viewer);
  await viewer.button('Share').click();
  expect(await viewer.page.getByLabel('Link for editors').count()).toBe(0);
  await viewer.page.getByLabel('Your name').fill('<b>Class');
  await viewer.page.keyboard.press('Enter');
  await viewer.button('Close').click();
  await eventually(() => viewer.placeOf(0)).toEqual(near(0, 1.5));
  await viewer.type('broken');
  await viewer.touch();
  await viewer.pointAt(0, 1.5);
  await owner.page.locator('.pointer').getByText('<b>Class').waitFor();
  await viewer.page.mouse.down();
  await viewer.page.getByText('cannot change the film').waitFor();
  await viewer.page.mouse.up();

  await viewer.button('Pause').click();
  await viewer.button('To the start').click();
  await eventually(() => viewer.placeOf(0)).toEqual(near(0, 0));
  expect(await owner.placeOf(0)).toEqual(near(0, 1.5));
  await viewer.button('Rejoin the others').click();
  await eventually(() => viewer.placeOf(0)).toEqual(near(0, 1.5));
  expect([await viewer.text(), folder.read('lever.ts').toString()]).toEqual([files['lever.ts'], files['lever.ts']]);
  expect([owner.page.faults, viewer.page.faults]).toEqual([[], []]);
}, 400_000);
