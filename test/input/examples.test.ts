// The papers' applications, worked as a viewer would.
import { load } from 'kinora/node';
import { expect, it } from 'vitest';
import { ROOT } from '../support/cli.ts';
import { near, placeOf, straight, valuesAt, viewer } from './support.ts';

async function opened(name) {
  const take = await load(`${ROOT}/examples/${name}`, { size: [640, 360] });
  return { take, me: viewer(take) };
}

it('the construction kit hangs a new ball from a new anchor, by Hooke’s law', async () => {
  const { take, me } = await opened('construction-kit.ts');
  await me.send(0.1, 'Anchor', true);
  await me.click(0.2, [3.5, 3, 0]);
  await me.send(0.3, 'Ball', true);
  await me.click(1, [3.5, 2, 0]);
  await me.send(1, 'Spring', true);
  for (const height of [3, 2]) await me.click(1, [3.5, height, 0]);
  expect(placeOf(take, 'ball#4', 18)).toEqual(near([3.5, 2 - 9.81 / 60, 0], 2));
  await me.send(18, 'Remove', true);
  await me.click(18, [3.5, 3, 0]);
  expect(placeOf(take, 'ball#4', 23)[1]).toBeCloseTo(0.2, 2);
  expect(take.errors).toEqual([]);
});

it('the mortgage’s bars follow whichever are dragged', async () => {
  const { take, me } = await opened('mortgage-tool.ts');
  const scenario = (t) => ['rate', 'years', 'loan', 'monthly'].map((name) => valuesAt(take, t)[`A ${name}`]);
  const push = (t, bar, by) =>
    me.drag(t, t + 0.1, straight([-5.65 + 0.9 * bar, 0.5, 0.33], [-5.65 + 0.9 * bar, 0.5 + by, 0.33]));
  expect(scenario(0)).toEqual(near([5, 30, 300_000, 1610.46], 2));
  await push(1, 3, 0.55);
  expect(scenario(2)).toEqual(near([5, 30, (300_000 * 2110.464869) / 1610.464869, 2110.46], 2));
  await push(3, 2, -1);
  const [rate, years, loan, monthly] = scenario(4);
  expect([rate, monthly]).toEqual(near([5, 2110.46], 2));
  expect(years).toBeCloseTo(-Math.log(1 - loan / 240 / monthly) / Math.log(1 + 1 / 240) / 12, 8);
  await push(5, 3, -1.5);
  expect(scenario(6).every((value) => value > 0)).toBe(true);
  expect(take.errors).toEqual([]);
});

it('ColorView’s sliders, knobs and ball move each other', async () => {
  const { take, me } = await opened('color-view.ts');
  const before = placeOf(take, 'ball', 3);
  await me.send(3, 'green', 0.25);
  expect(placeOf(take, 'ball', 3)[1]).toBeCloseTo(before[1] - 1.5, 9);
  await me.drag(4, 4.1, straight([2.2, -0.75, 0.26], [2.2, 0.75, 0.26]));
  expect(take.read('green', 5)).toBeCloseTo(0.75, 2);
  await me.drag(5, 5.1, straight(placeOf(take, 'ball', 5), [before[0], 9, before[2]]));
  expect(take.read('green', 6)).toBe(1);
  expect(take.errors).toEqual([]);
});

it('the cone tree brings a name to the front', async () => {
  const { take, me } = await opened('cone-tree.ts');
  await me.send(3, 'Find', 'newt');
  expect(placeOf(take, 'Newt', 5)).toEqual(near([0, -3.6, 5.15]));
  await me.click(5, placeOf(take, 'Fishes', 5));
  expect(placeOf(take, 'Fishes', 7)).toEqual(near([0, -1.9, 3.9]));
});

it('each sort ends in order', async () => {
  const { take, me } = await opened('sorting.ts');
  for (const [i, { name }] of take.controls.entries()) {
    await me.send(40 * i, name, true);
    const places = Object.values(take.sample(40 * i + 39).objects).map(({ position }) => position[0]);
    expect(places).toEqual(places.toSorted((a, b) => a - b));
  }
});
