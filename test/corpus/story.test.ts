// The paper's scripts, and the values that the conformance folder states for them.
import { readdirSync } from 'node:fs';
import type { Sample } from 'kinora';
import { describe, expect, test } from 'vitest';
import { kinora } from '../support/cli.ts';
import { folderWith } from '../support/folder.ts';
import { shared } from '../support/shared.ts';

const script = (name: string) => shared('conformance', 'story', `${name}.story`);
const near = (values: number[], digits = 6) => values.map((value) => expect.closeTo(value, digits));
const aboutY = (degrees: number) =>
  near([0, Math.sin((degrees * Math.PI) / 360), 0, Math.cos((degrees * Math.PI) / 360)]);

async function sampled(file: string, at: string) {
  const { stdout, stderr, status } = await kinora(['sample', file, '--at', at]);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

async function flattened(name: string) {
  const folder = folderWith();
  const { status, stderr } = await kinora(['story', 'flatten', script(name), '-o', folder.path('flat.story')]);
  expect(status, stderr).toBe(0);
  expect(folder.read('flat.story').toString()).not.toMatch(/\b(LOOP|IF)\b/);
  return folder.path('flat.story');
}

describe.each([
  ['as written', async (name: string) => script(name)],
  ['flattened', flattened],
])('%s', (_, fileOf) => {
  test('heavy-sphere', async () => {
    const [{ objects }] = await sampled(await fileOf('heavy-sphere'), '3');
    expect(objects.s).toMatchObject({ visible: true, properties: { mass: 9 } });
  });

  test('square-move', async () => {
    const samples = await sampled(await fileOf('square-move'), '2.5,7.5,12.5,end');
    expect(samples.map(({ objects }: Sample) => objects.s.position)).toEqual([
      near([5, 0, 0]),
      near([10, 5, 0]),
      near([5, 10, 0]),
      near([0, 0, 0]),
    ]);
    expect(samples[3].t).toBe(20);
  });

  test('jelly', async () => {
    const [{ objects }] = await sampled(await fileOf('jelly'), '10');
    const mean = [0, 1, 2].map((axis) => [1, 2, 3, 4].reduce((sum, i) => sum + objects[`m${i}`].position[axis], 0) / 4);
    expect(mean).toEqual(near([157.75, 517, 125], 3));
    expect(objects.m1.position).toEqual(near([192.3743, 504.6423, 96.0542], 3));
    expect(objects.m10.visible).toBe(false);
  });

  test('spline', async () => {
    const [early, middle, end] = await sampled(await fileOf('spline'), '1.5,2,end');
    expect(early.objects.s.position).toEqual(near([0.5, 2.0625, 0]));
    expect(middle.objects.s.position).toEqual(near([1, 3, 0]));
    expect(end).toMatchObject({ t: 3, objects: { s: { position: near([2, 0, 0]) } } });
  });

  test('valuators', async () => {
    const [early, free, late] = await sampled(await fileOf('valuators'), '0.5,4.5,6');
    expect(early.objects.s).toMatchObject({
      position: near([1, 0, 0]),
      scale: near([2, 2, 2]),
      rotation: aboutY(22.5),
      properties: { mass: 1.5 },
    });
    const pose = { position: near([1, 2, 0]), scale: near([3, 3, 3]), rotation: aboutY(90) };
    expect(free.objects.s).toMatchObject({ ...pose, properties: { mass: 4 } });
    expect(late.objects.s).toMatchObject({ ...pose, properties: { mass: 7 } });
  });

  test('hops', async () => {
    const [both, top, alone, end] = await sampled(await fileOf('hops'), '2.5,5,7,end');
    expect(both.objects).toMatchObject({ a: { position: near([0, 1.5, 0]) }, b: { position: near([6, 1, 0]) } });
    expect(top.objects.a.position).toEqual(near([0, 4, 0]));
    expect(alone.objects).toMatchObject({ a: { position: near([0, 2, 0]) }, b: { visible: false } });
    expect(end).toMatchObject({ t: 9, objects: { a: { position: near([0, 0, 0]) } } });
  });
});

const NAMES = readdirSync(shared('conformance', 'story')).flatMap((file) => file.match(/^.*(?=\.story$)/) ?? []);

test.each(NAMES)('%s renders with no camera or light', async (name) => {
  const folder = folderWith();
  const { status, stderr } = await folder.kinora([
    'render',
    script(name),
    '-o',
    'film.mp4',
    '--size',
    '160x90',
    '--fps',
    '4',
  ]);
  expect(status, stderr).toBe(0);
  expect(folder.read('film.mp4').length).toBeGreaterThan(1000);
});
