import {
  add,
  box,
  cos,
  cylinder,
  distance,
  equal,
  film,
  group,
  instances,
  line,
  mul,
  signal,
  sin,
  sphere,
  text,
  variable,
  vector,
} from 'kinora';
import { load } from 'kinora/node';
import { cloth, gravity, massPoint, rigid, velocity } from 'kinora/physics';
import { describe, expect, it } from 'vitest';
import { pick } from '../../src/scene/input/pick.ts';
import { FRONT, near, open, pixelOf, placeOf, straight, valuesAt, viewer } from './support.ts';

const seen = (build) => open((stage) => [stage.camera(FRONT), build(stage)], { duration: 1 });
const hitAt = (take, point) => pick(take.at(0), pixelOf(take.at(0), point))?.hit;

describe('a pick', () => {
  it('finds the nearest surface in perspective, through what is unpickable', async () => {
    const take = await open((stage) => {
      stage.camera({ at: [3, 4, 12] });
      stage.add(
        sphere().named('ball'),
        box({ size: 4 }).pickable(false),
        box({ size: [9, 9, 1] })
          .move([0, 0, -5])
          .named('wall'),
      );
    });
    const point = [0.6, 0, 0.8];
    expect(hitAt(take, point)).toMatchObject({ name: 'ball', point: near(point) });
    expect(hitAt(take, [-3, 2, -4.5])).toMatchObject({
      name: 'wall',
      point: near([-3, 2, -4.5]),
      face: expect.any(Number),
    });
    expect(hitAt(take, [0, 6, -4.5])).toBeUndefined();
  });

  it('tells the instance, the segment and the character', async () => {
    const take = await load(
      film((stage) => {
        stage.camera(FRONT);
        stage.add(instances(sphere({ radius: 0.3 }), { count: 5, position: (i) => [i, 3, 0] }));
        stage.add(
          line([
            [-4, -4, 0],
            [0, -4, 0],
            [0, -2, 0],
          ]),
        );
        stage.add(
          text('oo ooo', { size: 1 }),
          text('oo ooo', { size: 1, depth: 0.1 }).move([0, 1.5, 0]),
          text('pin').pin('top-left').named('pin'),
        );
      }),
    );
    expect(hitAt(take, [3.1, 3, 0]).instance).toBe(3);
    expect(hitAt(take, [0.01, -3, 0])).toMatchObject({ segment: 1, point: near([0, -3, 0]) });
    expect([-1.3, 0.1, 1.3].map((x) => hitAt(take, [x, 0, 0]).character)).toEqual([0, 3, 5]);
    const solid = Array.from({ length: 150 }, (_, i) => hitAt(take, [i / 40 - 1.9, 1.45, 0])?.character);
    expect([...new Set(solid)].filter((it) => it !== undefined)).toEqual([0, 1, 3, 4, 5]);
    expect(pick(take.at(0), [80, 75]).hit.name).toBe('pin');
  });

  it('lights up what is pointed at, and gives its handle to a handler', async () => {
    const picked = [];
    let ball: unknown;
    const take = await seen((stage) => {
      ball = stage.add(sphere());
      stage.add(sphere().move([4, 0, 0]));
      stage.watch(
        'over',
        stage
          .pick(ball)
          .on(({ node }) => picked.push(node))
          .over.map(Boolean),
      );
    });
    const me = viewer(take);
    await me.hover(1, [0, 0, 1]);
    await me.click(2, [0, 0, 1]);
    await me.click(3, [4, 0, 1]);
    const [plain, lit, after] = [0, 1, 3].map((t) => take.at(t).views[0].items[0]);
    expect(lit.material.color[0]).toBeGreaterThan(plain.material.color[0] + 0.05);
    expect(after.material).toEqual(plain.material);
    expect(take.at(0).views[0].items.map(({ touch }) => touch)).toEqual(['pick', undefined]);
    expect(picked.length === 1 && picked[0] === ball).toBe(true);
    expect([0, 1, 3].map((t) => valuesAt(take, t).over)).toEqual([false, true, false]);
  });
});

describe('a drag', () => {
  it.each([
    [{}, [2, 1, 0]],
    [{ line: [1, 0, 0] }, [2, 0, 0]],
    [{ max: [1, 9, 9] }, [1, 1, 0]],
  ])('carries a plain node: %j', async (options, end) => {
    const take = await seen((stage) => stage.drag(stage.add(sphere().named('it')), options));
    await viewer(take).drag(1, 1.5, straight([0.5, 0, 0], [2.5, 1, 0]));
    expect(placeOf(take, 'it', 1)).toEqual([0, 0, 0]);
    expect(placeOf(take, 'it', 2)).toEqual(near(end));
  });

  it('counts whole turns about an axis, and works while the clock stands', async () => {
    const take = await seen((stage) => {
      const angle = variable(0);
      stage.drag(stage.add(box({ size: [4, 1, 1] }).rotate([0, 0, 1], angle)), { axis: [0, 0, 1], moves: angle });
      stage.watch('angle', angle);
    });
    const me = viewer(take);
    await me.down(1, [1.5, 0, 0]);
    for (let angle = 1; angle <= 8; angle++) await me.move(1, [Math.cos(angle), Math.sin(angle), 0]);
    expect(valuesAt(take, 1).angle).toBeCloseTo(8, 9);
  });

  it('of any part of a linkage moves the rest, as far as it will go', async () => {
    const take = await seen((stage) => {
      const [crank, rocker] = [variable(1.5), variable(1.7)];
      const tip = vector(cos(crank), sin(crank), 0);
      const knee = add([2, 0, 0], mul(2.5, vector(cos(rocker), sin(rocker), 0)));
      stage.assert(equal(distance(tip, knee), 2.5));
      const bars = [
        [signal([0, 0, 0]), tip],
        [tip, knee],
        [signal([2, 0, 0]), knee],
      ];
      stage.drag(
        stage.add(
          group(
            bars.map(([from, to]) => cylinder({ from, to, radius: 0.05 })),
            sphere({ radius: 0.2 }).move(tip),
          ),
        ),
      );
      for (const [name, value] of Object.entries({ tip, knee })) stage.watch(name, value);
    });
    const me = viewer(take);
    const { tip } = valuesAt(take, 0);
    await me.drag(1, 2, straight(tip, [-3, 0, 0]));
    expect(valuesAt(take, 3).tip).toEqual(near([-1, 0, 0], 6));
    expect(valuesAt(take, 3).knee).toEqual(near([0.5, 2, 0], 6));
    await me.drag(3, 4, straight([1.25, 1, 0], [1.6, 1.2, 0]));
    const after = valuesAt(take, 5);
    expect(after.knee[0]).toBeCloseTo(2 - (2.5 * 0.4) / Math.hypot(0.4, 1.2), 1);
    expect(Math.hypot(...after.knee.map((x, i) => x - after.tip[i]))).toBeCloseTo(2.5, 9);
    expect(take.errors).toEqual([]);
  });

  it.each([
    ['a mass point', () => massPoint({ radius: 0.5 })],
    ['a rigid body', () => rigid(box())],
  ])('holds %s by a spring, and throws it', async (_, body) => {
    const take = await seen((stage) => {
      const it = stage.add(body().named('it'));
      stage.add(gravity());
      stage.drag(it);
      stage.watch('v', velocity(it));
    });
    const me = viewer(take);
    await me.down(0, [0, 0, 0.5]);
    expect(placeOf(take, 'it', 3)[1]).toBeLessThan(-0.005);
    expect(placeOf(take, 'it', 3)[1]).toBeGreaterThan(-0.8);
    for (let i = 1; i < 60; i++) await me.move(3 + i / 60, [(3 * i) / 60, 0, 0.5]);
    await me.up(4, [3, 0, 0.5]);
    const [thrown, later] = [4, 5].map((t) => valuesAt(take, t).v);
    expect(Math.abs(thrown[0] - 3)).toBeLessThan(0.6);
    expect(later[0]).toBeCloseTo(thrown[0], 1);
    expect(later[1] - thrown[1]).toBeCloseTo(-9.81, 1);
  });

  it('pulls a cloth by one of its points', async () => {
    const take = await seen((stage) => stage.drag(stage.add(cloth({ pinned: 'top' }).named('it'), gravity())));
    const me = viewer(take);
    await me.down(0.1, [0.9, -0.9, 0]);
    for (let i = 1; i <= 10; i++) await me.move(0.1 + i / 30, [0.9 + i * 0.08, -0.9 + i * 0.08, 0]);
    expect(take.sample(0.7).objects.it.bounds[1][0]).toBeCloseTo(1.75, 0);
  });
});

it('draws by hand, and erases part of a stroke', async () => {
  const take = await seen((stage) => {
    const sketch = stage.sketch({ eraser: 0.5 });
    stage.button('clear').on(() => stage.play(sketch.clear()));
    stage.watch(
      'ends',
      sketch.strokes.map((all) => all.map((stroke) => [stroke[0][0], stroke.at(-1)[0]])),
    );
  });
  const me = viewer(take);
  await me.drag(1, 1.1, straight([-3, 1, 0], [3, 1, 0]));
  await me.drag(2, 2.05, straight([1, 2, 0], [1, 1, 0]), { secondary: true });
  await me.send(3, 'clear', true);
  expect([0, 1.05, 1.5, 2.5, 3].map((t) => valuesAt(take, t).ends)).toEqual(
    near([
      [],
      [[-3, 0]],
      [[-3, 3]],
      [
        [-3, 0.5],
        [1.5, 3],
      ],
      [],
    ]),
  );
  expect(take.wants.presses).toBe(true);
});
