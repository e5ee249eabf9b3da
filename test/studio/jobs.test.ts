// Whole jobs, in real Chromium. What they come to is read back by the command line.
import { existsSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { difference, readPicture } from '../support/pictures.ts';
import { eventually, serve } from './serve.ts';
import { openStudio } from './studio.ts';

// A job is dozens of steps in a browser with no GPU, which on a busy machine takes minutes.
vi.setConfig({ testTimeout: 360_000 });

const BALL = `SCRIPT Demo LASTS 4 size [320, 180]; 'a note'
VAR SPHERE ball; CAMERA eye;
AT 0: eye set position [0, 0, 8];
      ball set color 'to' "red";
`;

test('from nothing, by mouse alone, a ball bounces and is exported', async () => {
  const studio = await openStudio({}, undefined, { webgl: true });
  const { page, folder } = studio;
  await studio.drag(studio.field('LASTS'), -105, 0);
  await studio.button('Ball').click();
  await studio.drag(page.locator('[data-handle="move y"] .fill'), 0, -70);
  await studio.menu('Add', 'Floor');
  await studio.menu('Add', 'Forces', 'Gravity');
  await studio.select('ball');
  const slider = studio.field('bounce slider');
  await slider.click({ position: { x: 0.85 * (await slider.boundingBox()).width, y: 10 } });
  expect(await studio.lastCommand()).toMatch(/^AT 0: ball set bounce 0\.[89]/);

  const samples = await studio.sample('untitled.story', Array.from({ length: 31 }, (_, i) => i / 20).join());
  const heights = samples.map(({ objects }) => objects.ball.position[1]);
  const landing = heights.findIndex((height, i) => heights[i + 1] > height);
  expect(heights[0]).toBeGreaterThan(1.5);
  expect(landing / 20).toBeCloseTo(Math.sqrt((2 * (heights[0] - 0.5)) / 9.81), 0.9);
  expect(Math.max(...heights.slice(landing))).toBeGreaterThan(1);

  await studio.button('Export').click();
  await studio.button('GIF').click();
  await studio.field('Size').selectOption('360');
  await page.getByRole('dialog').getByRole('button', { name: 'Export' }).click();
  await studio.button('Done').click();
  expect(await readPicture(folder.path('untitled.gif'))).toMatchObject({ width: 640, height: 360 });
  expect(await studio.read('untitled.story')).toContain('camera set position [4.5, 3.6, 9]');

  await studio.undoAndRedo({ 'untitled.story': undefined });
  expect(page.asked.filter((address) => !address.startsWith(studio.server.url.origin))).toEqual([]);
  expect(page.faults).toEqual([]);
});

test('a script is edited, broken and mended, here and elsewhere, and keeps its time and view', async () => {
  const studio = await openStudio({ 'demo.story': BALL }, 'demo.story');
  const { page, folder } = studio;
  await studio.enter('Time', 2);
  await studio.tab('Camera');
  await studio.enter('from x', 3);
  await eventually(studio.hue).toBe('red');

  await studio.field('Text of demo.story').press('Control+End');
  await page.keyboard.insertText('AT 1: ball set colr "lime" raduis 2;');
  await eventually(() => page.locator('.cm-lintRange-error').allTextContents()).toEqual(['colr', 'raduis']);
  expect(await page.getByRole('list', { name: 'Problems' }).textContent()).toContain("did you mean 'radius'");
  expect(await studio.hue()).toBe('red');

  await page.locator('.cm-lintRange-error').last().dblclick();
  await page.keyboard.type('rad');
  await page.getByRole('option', { name: /^radius/ }).click();
  await page.locator('.cm-line').getByText('colr').dblclick();
  await page.keyboard.insertText('color');
  await eventually(studio.hue).toBe('green');
  expect(await studio.read('demo.story')).toBe(`${BALL}AT 1: ball set color "lime" radius 2;`);
  await studio.undoAndRedo({ 'demo.story': BALL });

  folder.write('demo.story', BALL.replace('red', 'blue'));
  await eventually(studio.hue).toBe('blue');
  expect([await studio.field('Time').inputValue(), await studio.field('from x').inputValue()]).toEqual(['2', '3']);
  expect(page.faults).toEqual([]);
});

test('a path and its timing are shaped, and a cue is moved and stretched', async () => {
  const film = `${BALL}AT 1: ball set radius 0.5 LASTS 1;\n`;
  const studio = await openStudio({ 'demo.story': film }, 'demo.story');
  const { page } = studio;
  const cues = studio.field('Cues');
  const { x, y } = await cues.boundingBox();
  const [origin, perSecond] = await cues.evaluate(({ dataset }) => [Number(dataset.origin), Number(dataset.perSecond)]);
  await studio.dragFrom(x + origin + 1.5 * perSecond, y + 39, perSecond, 0);
  await page.getByText('ball: radius, at 2 s for 1 s').waitFor();
  await studio.dragFrom(x + origin + 3 * perSecond - 2, y + 39, perSecond / 2, 0);
  expect(await studio.read('demo.story')).toBe(`${BALL}AT 2: ball set radius 0.5 LASTS 1.5;\n`);

  await studio.tab('Curves');
  await studio.button('New path for ball').click();
  await studio.drag(studio.button('Key 3'), 0, -30);
  await studio.drag(studio.button('Timing key 2'), -80, 0);
  await studio.enter('Command line', `route couple SPLINE "ball-path" 'key 1 is [-1, 0, 0]'`);
  await eventually(studio.lastCommand).toContain('OBJECT ball');
  const { keys, timing } = JSON.parse(await studio.read('ball-path.json'));
  expect(keys[2].value[1]).toBeGreaterThan(0.5);
  expect(timing.keys[1].time).toBeLessThan(2.5);
  const [first, last] = await studio.sample('demo.story', `0,${timing.keys[1].time}`);
  expect(difference(first.objects.ball.position, [-1, 0, 0]).most).toBeLessThan(1e-6);
  expect(difference(last.objects.ball.position, keys[2].value).most).toBeLessThan(0.1);
  await studio.undoAndRedo({ 'demo.story': film, 'ball-path.json': undefined });
  expect(page.faults).toEqual([]);
});

test('a hand is dragged, the arm follows, and a miss and a collision are shown', async () => {
  const film = `SCRIPT Reach LASTS 2 size [320, 180];
VAR PERSON pat; BOX shelf; CAMERA eye;
AT 0: pat set look "stick" restraint "shoulder";
      shelf set size [0.3, 0.3, 0.3] position [-0.2, 1.3, 0.5];
      eye set position [-5, 1.1, 0] target [0, 1.1, 0];
`;
  const studio = await openStudio({ 'reach.story': film }, 'reach.story');
  const { page } = studio;
  const hand = page.locator('[data-handle="right hand"]');
  const perMetre = (await page.locator('.picture').boundingBox()).height / (2 * 4.8 * Math.tan((17.5 * Math.PI) / 180));
  await studio.enter('Time', 1);
  await studio.select('pat');
  await studio.drag(hand, 0.5 * perMetre, -0.62 * perMetre);
  const target = JSON.parse(
    /^AT 0: pat reaches target (\[.*\]) hand "right" LASTS 1;$/.exec(await studio.lastCommand())[1],
  );
  const [{ objects }] = await studio.sample('reach.story', '1');
  expect(difference(objects['pat/rightFingertip'].position, target).most).toBeLessThan(1e-3);
  await page.getByText(/hits shelf, .* m deep/).waitFor();
  await page.locator('.names').getByText('right arm').waitFor();

  await studio.field('Units').selectOption('cm');
  await studio.drag(hand, 0.8 * perMetre, -0.5 * perMetre);
  await page
    .locator('.overlay')
    .getByText(/misses by \d+(\.\d)? cm/)
    .waitFor();
  expect((await studio.read('reach.story')).match(/reaches/g)).toHaveLength(1);

  await studio.button('Animate').click();
  await studio.enter('Time', 2);
  for (const _ of ['a walk', 'its correction']) {
    const before = await studio.read('reach.story');
    await studio.drag(page.locator('[data-handle="move z"] .fill'), -0.3 * perMetre, 0);
    await eventually(() => studio.read('reach.story')).not.toBe(before);
  }
  expect((await studio.read('reach.story')).match(/AT 1:\s+pat walks target .* LASTS 1;|walks/g)).toEqual([
    expect.stringContaining('AT 1:'),
  ]);
  await studio.undoAndRedo({ 'reach.story': film });
  expect(page.faults).toEqual([]);
});

test('by keyboard, steps are recorded as a macro, which is replayed on another object', async () => {
  const film = 'SCRIPT Two size [320, 180];\nVAR SPHERE ball; BOX crate;\nAT 0: ball appears; crate set x 3;\n';
  const studio = await openStudio({ 'two.story': film }, 'two.story');
  const { keyboard } = studio.page;
  const say = async (words: string) => {
    await keyboard.press('/');
    await keyboard.insertText(words);
    for (const key of ['Enter', 'Escape']) await keyboard.press(key);
  };
  await studio.page.getByRole('tree').press('ArrowDown');
  await say('moves by [0, 2, 0] LASTS 1');
  await keyboard.press('End');
  await say('AT 1: ball disappears');
  await studio.page.getByRole('tab', { name: 'Script' }).press('ArrowRight');
  for (const step of ['Step 1', 'Step 2']) await studio.field(step).press('Space');
  await studio.button('Save as macro').press('Enter');
  await keyboard.insertText('leap');
  await studio.field('by').press('Space');
  await studio.field('Name').last().press('Enter');

  await studio.enter('Time', 2);
  await studio.page.getByRole('tree').press('ArrowDown');
  await keyboard.press('m');
  await studio.enter('by y', 5);
  await keyboard.press('Enter');
  expect(await studio.lastCommand()).toBe('AT 2: RUN "leap" ARG ball := crate, by := [0, 5, 0];');
  const [during, after] = await studio.sample('two.story', '2.5,3');
  expect(during.objects.crate).toMatchObject({ visible: true, position: [3, 2.5, 0] });
  expect(after.objects.crate.visible).toBe(false);
  await studio.page.locator('.names').getByText('leap#1').waitFor();
  await keyboard.press('Control+z');
  expect(await studio.read('two.story')).not.toContain('RUN');
  await keyboard.press('Control+Shift+z');
  await keyboard.press('a');
  await keyboard.insertText('trail');
  await keyboard.press('Enter');
  await studio.page.locator('.menu-form :focus').waitFor();
  await studio.page.locator('.menu-form .primary').press('Enter');
  expect(await studio.lastCommand()).toBe('VAR TRAIL trail; AT 0: trail set follows crate;');
  await studio.undoAndRedo({ 'two.story': film });
  expect(studio.page.faults).toEqual([]);
});

test("a program's edits go to a script beside it, which renders to the studio's very pixels", async () => {
  const name = '<img src=x onerror=alert(1)>';
  const program = `import { film, sphere } from 'kinora';
export default film({ duration: 2, size: [320, 180] }, (stage) => {
  stage.camera({ at: [0, 0, 8] });
  stage.add(sphere({ radius: stage.param('radius', 1) }).color('red').named('${name}'));
});`;
  const studio = await openStudio({ 'orb.ts': program, 'a.mtl': '# Of another model' }, 'orb.ts');
  const { page, folder } = studio;
  await eventually(studio.hue).toBe('red');
  await page.locator('.picture').click();
  await page.getByRole('heading', { name }).waitFor();
  await studio.enter('color', 'blue');
  await studio.tab('Parameters');
  await studio.enter('radius', 1.5);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['mtllib a.mtl\nusemtl m\nv 2 0 0\nv 3 0 0\nv 2 1 0\nf 1 2 3\n'], 'a shard.obj'));
    transfer.items.add(new File(['newmtl m\nKd 0 1 0\n'], 'a.mtl'));
    return transfer;
  });
  await page.dispatchEvent('.picture', 'drop', { dataTransfer });
  await eventually(() => studio.field('Name').inputValue()).toBe('a_shard');
  await studio.button('Render now').click();
  await studio.button('Save picture').click();
  await eventually(() => existsSync(folder.path('orb.png'))).toBe(true);
  await folder.kinora('render orb.story -o cli.png');
  const [shown, rendered] = await Promise.all(['orb.png', 'cli.png'].map((file) => readPicture(folder.path(file))));
  expect(difference(shown.pixels, rendered.pixels).most).toBe(0);
  expect(await studio.hue()).toBe('blue');
  expect(await studio.read('orb.story')).toContain('RUN "orb.ts" ARG radius := 1.5;');
  expect(await studio.read('orb.ts')).toBe(program);
  expect(await studio.read('a shard/a.mtl')).toContain('Kd 0 1 0');
  expect(await page.locator('img').count()).toBe(0);

  folder.write('orb.ts', program.replace('stage.camera', 'for (;;); stage.camera'));
  await studio.button('Stop it').waitFor();
  folder.write('orb.ts', program.replace('stage.camera', 'nothing(); stage.camera'));
  await studio.button('Line 3').waitFor();
  expect(await studio.hue()).toBe('blue');
  expect(page.faults).toEqual([]);
});

test('a killed server loses nothing, and the page comes back by itself and asks about a clash', async () => {
  const studio = await openStudio({ 'demo.story': BALL }, 'demo.story');
  const { page, folder, server } = studio;
  await studio.enter('Command line', 'ball set radius 2');
  await studio.saved();
  await server.kill();
  const acknowledged = folder.read('demo.story').toString();
  expect(acknowledged).toContain('radius 2');

  await page.getByText('Reconnecting').waitFor();
  await studio.enter('Command line', 'ball set color "lime"');
  await eventually(studio.hue).toBe('green');
  folder.write('demo.story', acknowledged.replace('a note', 'another note'));
  const second = await serve(folder, 'demo.story', Number(server.url.port));
  const both = acknowledged.replace('a note', 'another note').replace('red', 'lime');
  expect(await studio.read('demo.story')).toBe(both);
  expect(page.url()).toBe(second.url.href);

  await second.kill();
  await page.getByText('Reconnecting').waitFor();
  await studio.enter('Command line', 'ball set color "gold"');
  folder.write('demo.story', both.replace('lime', 'blue'));
  await serve(folder, 'demo.story', Number(server.url.port));
  await studio.button('Keep the other program’s').click();
  await eventually(studio.hue).toBe('blue');
  expect(await studio.read('demo.story')).toBe(both.replace('lime', 'blue'));
  expect(await studio.read('demo-studio.story')).toBe(both.replace('lime', 'gold'));
});

test("a morph's parts are paired by clicking, and a fly-through is saved as RIB", async () => {
  const film = `SCRIPT Swap size [320, 180] fps 2;
VAR BOX left, right; SPHERE low, high; GROUP before, after; MORPH change; CAMERA eye;
AT 0: left set position [-1, 0, 0]; right set position [1, 0, 0]; low set radius 0.4; high set radius 0.4 position [0, 1, 0];
      before set members [left, right]; after set members [low, high];
      change set from before to after; change set amount 1 LASTS 2;
      eye set position [0, 0, 8];
`;
  const studio = await openStudio({ 'swap.story': film }, 'swap.story');
  const { page } = studio;
  await studio.select('change');
  await studio.button('Pair the parts…').click();
  for (const [end, across, down] of [
    ['From', 0.75, 0.5],
    ['To', 0.5, 0.3],
  ] as const) {
    const picture = page.getByRole('group', { name: end }).locator('canvas');
    await picture.waitFor();
    const { width, height } = await picture.boundingBox();
    await picture.click({ position: { x: across * width, y: down * height } });
  }
  expect(await studio.read('swap.story')).toContain('to after pairs ["before/right=after/high"];');
  await studio.button('Done').click();

  await studio.tab('Camera');
  await studio.button('Set start').click();
  await studio.enter('field of view', 60);
  await studio.button('Set end').click();
  await studio.button('Save as RIB').click();
  await studio.button('Done').click();
  const angles = [...(await studio.read('swap-flight.rib')).matchAll(/fov"\s*\[([\d.]+)/g)].map(([, angle]) =>
    Number(angle),
  );
  expect(angles).toHaveLength(4);
  expect([angles[0], angles[2]]).toEqual([expect.closeTo(35), expect.closeTo(47.5)]);
  expect(await studio.read('swap.story')).not.toContain('flight');
  expect(page.faults).toEqual([]);
});
