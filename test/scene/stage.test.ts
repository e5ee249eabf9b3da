import fc from 'fast-check';
import {
  axisAngle,
  box,
  fadeIn,
  fadeOut,
  film,
  group,
  instances,
  line,
  sphere,
  stagger,
  time,
  variable,
  write,
} from 'kinora';
import { describe, expect, it } from 'vitest';
import { openTake } from '../../src/scene/open-take.ts';
import { itemsAt, near, open } from './support.ts';

const linear = { ease: 'linear' };

describe('the score', () => {
  it('gives the sample that the design prints', async () => {
    const take = await open((stage) => {
      const height = variable(0);
      stage.add(
        sphere({ radius: 0.5 })
          .move((t) => [Math.cos(t), height.at(t), 0])
          .properties({ mass: 1 })
          .named('ball'),
      );
      stage.watch('height', height);
      stage.play(height.to(2, { lasts: 1.5 }));
      stage.wait(0.5);
    });
    const x = Math.cos(1.5);
    expect(take.duration).toBe(2);
    expect(take.sample(1.5)).toEqual({
      t: 1.5,
      objects: {
        ball: {
          visible: true,
          position: [x, 2, 0],
          rotation: [0, 0, 0, 1],
          scale: [1, 1, 1],
          bounds: [
            [x - 0.5, 1.5, -0.5],
            [x + 0.5, 2.5, 0.5],
          ],
          properties: { mass: 1 },
        },
      },
      values: { height: 2 },
    });
  });

  it.each([5, 24, 60])('keeps a rod level at each whole second, with no repeated frame, at %i fps', async (fps) => {
    const take = await open((stage) => {
      const angle = variable(0);
      stage.add(box({ size: [2, 0.1, 0.1] }).rotate([0, 0, 1], angle));
      for (let turn = 1; turn <= 10; turn++) stage.play(angle.to(turn * Math.PI, linear));
    });
    for (let frame = 0; frame <= 10 * fps; frame++) {
      const [x, y] = itemsAt(take, frame / fps)[0].matrix;
      expect([x, y]).toEqual(near([2 * Math.cos((Math.PI * frame) / fps), 2 * Math.sin((Math.PI * frame) / fps)]));
    }
  });

  it('shows what is added at a sum of decimals in the frame at that time', async () => {
    const take = await open((stage) => {
      stage.wait(0.1);
      stage.wait(0.2);
      const ball = stage.add(sphere());
      for (let i = 0; i < 3; i++) stage.wait(1 / 30);
      stage.remove(ball);
    });
    expect([8, 9, 11, 12].map((frame) => itemsAt(take, frame / 30).length)).toEqual([0, 1, 1, 0]);
    expect(take.duration).toBe(0.4);
  });

  it('lets build see only the cues so far', async () => {
    const seen = [];
    await open((stage) => {
      const x = variable(1);
      const ball = stage.add(sphere().scale(x));
      seen.push(x.at(5), ball.bounds.at(5)[1][0]);
      stage.play(x.to(3));
      seen.push(x.at(5), ball.bounds.at(5)[1][0]);
    });
    expect(seen).toEqual([1, 1, 3, 3]);
  });

  it('gives the same Frames in any order, and in any take', async () => {
    const subject = film((stage) => {
      const x = variable(0);
      const ball = stage.add(sphere().move((t) => [x.at(t), Math.sin(t), 0]));
      stage.play(x.to(1), ball.to({ color: 'red', scale: 2 }, { lasts: 2 }));
      stage.at(0.5).play(x.to(-1), fadeOut(ball, { lasts: 3 }));
    });
    const [reference, other] = await Promise.all([openTake(subject), openTake(subject)]);
    const frames = Array.from({ length: 20 }, (_, i) => structuredClone(reference.at(i / 5)));
    fc.assert(
      fc.property(fc.array(fc.nat(19)), (order) => {
        for (const i of order) expect(other.at(i / 5)).toEqual(frames[i]);
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it('keeps async takes apart when they open at once', async () => {
    const subject = film(async (stage) => {
      const goal = stage.param('goal', 0);
      await new Promise((resolve) => setTimeout(resolve, 10 - goal));
      const x = variable(0);
      stage.watch('x', x);
      stage.play(x.to(goal));
    });
    const takes = await Promise.all([1, 9].map((goal) => openTake(subject, { params: { goal } })));
    expect(takes.map((take) => take.sample(1).values.x)).toEqual([1, 9]);
  });

  it('reads parameters as the kind of their defaults', async () => {
    const params = { n: '1e3', on: 'No', at: '1, 2,3', word: '7', k: '2.5' };
    const take = await open(
      (stage) => {
        stage.watch('all', [
          stage.param('n', 1),
          stage.param('on', true),
          stage.param('at', [0, 0, 0]),
          stage.param('word', 'a'),
        ]);
        stage.watch('k', stage.slider('k', 1, { min: 0, max: 5 }));
      },
      {},
      { params },
    );
    expect(take.sample(0).values).toEqual({ all: [1000, false, [1, 2, 3], '7'], k: 2.5 });
  });
});

describe('handles', () => {
  const cart = () =>
    group(box().named('body'), group(sphere().move([1, 0, 0]).named('wheel')).named('axle'))
      .rotate([0, 1, 0], Math.PI / 2)
      .named('cart');

  it('join nested names, and report what is off stage', async () => {
    const take = await open((stage) => stage.at(1).add(cart(), cart()));
    expect(Object.keys(take.sample(0).objects).slice(0, 5)).toEqual([
      'cart',
      'cart/body',
      'cart/axle',
      'cart/axle/wheel',
      'cart#2',
    ]);
    expect(take.sample(0).objects['cart/axle/wheel']).toMatchObject({ visible: false, position: near([0, 0, -1]) });
    expect(take.sample(1).objects['cart/axle/wheel'].visible).toBe(true);
  });

  it('find their own part where another has the same name', async () => {
    const take = await open((stage) => {
      const [, second] = [1, 2].map((x) => stage.add(group(sphere().named('ball')).move([x, 0, 0])));
      stage.watch('second', second.part('ball').position);
    });
    expect(take.sample(0).values.second).toEqual([2, 0, 0]);
  });

  it('take a part to a place in the world, from where it follows its parent', async () => {
    const take = await open((stage) => {
      const whole = stage.add(cart());
      stage.play(whole.part('wheel').to({ position: [0, 4, 0], rotation: axisAngle([0, 1, 0], 0) }, linear));
      stage.play(whole.to({ position: [1, 0, 0] }));
    });
    const wheelAt = (t) => take.sample(t).objects['cart/axle/wheel'];
    expect([0.5, 1, 2].map((t) => wheelAt(t).position)).toEqual(
      near([
        [0, 2, -0.5],
        [0, 4, 0],
        [1, 4, 0],
      ]),
    );
    expect(wheelAt(1).rotation).toEqual(near([0, 0, 0, 1]));
  });

  it('take over from a motion under way, and animate options and properties', async () => {
    const take = await open((stage) => {
      const ball = stage.add(
        sphere({ radius: 1 })
          .move((t) => [t, 0, 0])
          .properties({ mass: 1 })
          .named('ball'),
      );
      stage.at(2).play(ball.to({ position: [0, 0, 0], radius: 3, mass: 5 }, linear));
    });
    expect(take.sample(1).objects.ball.position).toEqual([1, 0, 0]);
    expect(take.sample(2.5).objects.ball).toMatchObject({
      bounds: [
        [-1, -2, -2],
        [3, 2, 2],
      ],
      properties: { mass: 3 },
    });
  });

  it('start a change of colour from the default one', async () => {
    const take = await open((stage) => {
      const both = [
        stage.add(sphere()),
        stage.add(
          line([
            [0, 0, 0],
            [1, 0, 0],
          ]),
        ),
      ];
      stage.at(1).play(both.map((handle) => handle.to({ color: 'red' })));
    });
    const colorsAt = (t) => itemsAt(take, t).map((item) => item.material.color);
    expect(colorsAt(1)).toEqual(colorsAt(0));
    expect(colorsAt(2)).toEqual([
      [1, 0, 0],
      [1, 0, 0],
    ]);
  });

  it('follow one instance', async () => {
    const take = await open((stage) => {
      const copies = instances(sphere({ radius: 0.5 }), {
        count: 3,
        position: (i, t) => [i, t, 0],
        scale: (i) => i + 1,
      });
      const third = stage.add(copies.move([0, 0, 1])).instance(2);
      stage.watch('position', third.position);
      stage.watch('bounds', third.bounds);
    });
    expect(take.sample(4).values).toEqual({
      position: [2, 4, 1],
      bounds: [
        [0.5, 2.5, -0.5],
        [3.5, 5.5, 2.5],
      ],
    });
  });
});

describe('entrances', () => {
  it('hide what is yet to fade in, and multiply its own opacity', async () => {
    const take = await open((stage) => {
      const ball = stage.add(sphere().opacity(0.5));
      stage.play(stagger(1, fadeIn(box(), linear), fadeIn(ball, linear)));
      stage.play(fadeOut(ball, linear));
      stage.at(2.5).play(fadeIn(ball, linear));
    });
    const opacitiesAt = (t) => itemsAt(take, t).map((item) => item.material.opacity);
    expect([0, 0.5, 1.5, 2.5, 3].map(opacitiesAt)).toEqual([[], [0.5], [0.25, 1], [0.25, 1], [0.375, 1]]);
  });

  it('write a line by its length', async () => {
    const take = await open((stage) =>
      stage.play(
        write(
          line([
            [0, 0, 0],
            [1, 0, 0],
            [1, 3, 0],
          ]),
          linear,
        ),
      ),
    );
    expect([...itemsAt(take, 0.5)[0].geometry.positions]).toEqual([0, 0, 0, 1, 0, 0, 1, 1, 0]);
  });
});

describe('run', () => {
  const hop = film((stage) => {
    const height = variable(0);
    stage.add(
      sphere()
        .move((t) => [t, height.at(t), 0])
        .named('ball'),
    );
    stage.play(height.to(stage.param('height', 1), { lasts: 2, ...linear }));
  });
  const ballAt = (take, t, name = 'ball') => take.sample(t).objects[name];

  it('gives a film its own time, and its objects leave with it', async () => {
    const take = await open((stage) => {
      stage.wait(1);
      stage.run(hop, { lasts: 4, params: { height: 8 } });
      stage.run(hop, { name: 'again' });
    });
    expect(take.duration).toBe(7);
    expect(ballAt(take, 2).position).toEqual([0.5, 2, 0]);
    expect([0.5, 1, 4.99, 5].map((t) => ballAt(take, t).visible)).toEqual([false, true, true, false]);
    expect(ballAt(take, 7, 'again/ball')).toMatchObject({ visible: true, position: [2, 1, 0] });
  });

  it('retimes the signals, variables and handles that it is given, through two levels', async () => {
    const inner = film((stage) => {
      const [clock, shared, ball] = ['clock', 'shared', 'ball'].map((name) => stage.param(name, undefined));
      stage.watch('inside', (t) => [t, clock.at(t), shared.at(t), ball.position.at(t)[0]]);
      stage.play(shared.to(10, linear), ball.to({ scale: 3 }, linear));
    });
    const middle = film((stage) => {
      const params = Object.fromEntries(
        ['clock', 'shared', 'ball'].map((name) => [name, stage.param(name, undefined)]),
      );
      stage.run(inner, { lasts: 2, params });
    });
    const take = await open((stage) => {
      const shared = variable(0);
      const ball = stage.add(
        sphere()
          .move((t) => [-t, 0, 0])
          .named('ball'),
      );
      stage.watch('shared', shared);
      stage.at(1).run(middle, { lasts: 8, params: { clock: time, shared, ball } });
    });
    expect(take.sample(3).values).toEqual({ shared: 2.5, inside: [0.25, 3, 2.5, -3] });
    expect(ballAt(take, 5).scale).toEqual([2, 2, 2]);
  });

  it('lets --set reach a film that is run, unless its parent has taken that name', async () => {
    const both = (stage) => [stage.run(hop), stage.run(hop, { name: 'second' })];
    const take = await open(both, {}, { params: { height: '4', 'second/height': '6' } });
    expect([ballAt(take, 1).position[1], ballAt(take, 3, 'second/ball').position[1]]).toEqual([2, 3]);
    const shadowed = await open((stage) => [stage.param('height', 0), stage.run(hop)], {}, { params: { height: '4' } });
    expect(ballAt(shadowed, 1).position[1]).toBe(0.5);
  });

  it('holds, repeats, plays a part and freezes', async () => {
    const take = await open((stage) => {
      stage.run(hop, { repeat: 2, hold: [1, 3] });
      stage.run(hop, { from: 0.5, to: 1 });
      stage.run(hop, { from: 1.5, to: 1.5, lasts: 2 });
    });
    const xAt = (t) => itemsAt(take, t).map((item) => item.matrix[12]);
    expect([0.5, 2, 3.5, 6, 8.25, 9, 10.5].map(xAt)).toEqual([[0], [1], [0.5], [2], [0.75], [1.5], [1.5]]);
  });

  it('cross-fades in a view of its own', async () => {
    const take = await open((stage) => {
      stage.run(hop);
      stage.run(hop, { crossFade: 1 });
    });
    expect(take.duration).toBe(3);
    const [below, above] = take.at(1.25).views;
    expect([below.items[0].matrix[12], above.items[0].matrix[12], above.opacity, above.background.opacity]).toEqual([
      1.25, 0.25, 0.25, 1,
    ]);
  });

  it('awaits an async film, whose variables are its own', async () => {
    const slow = film(async (stage) => {
      await Promise.resolve();
      const x = variable(0);
      stage.watch('x', (t) => x.at(t));
      stage.play(x.to(1, linear));
    });
    const take = await open(async (stage) => {
      await stage.at(1).run(slow, { lasts: 2 });
      stage.wait(1);
    });
    expect([take.duration, take.sample(2).values.x]).toEqual([4, 0.5]);
  });

  it("uses a film's camera only while it plays", async () => {
    const take = await open((stage) => {
      stage.camera({ at: [0, 0, 5] });
      stage.at(1).run(film({ duration: 1 }, (inner) => inner.camera({ at: (t) => [0, 0, 10 + t] })));
      stage.wait(1);
    });
    expect([0.5, 1.5, 2.5].map((t) => take.at(t).views[0].camera.matrix[14])).toEqual([5, 10.5, 5]);
  });
});
