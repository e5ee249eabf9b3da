import { derivative, equal, film, integral, mul, ode, sphere, sqrt, text, variable } from 'kinora';
import { describe, expect, it } from 'vitest';
import { failureOf } from '../support/failure.ts';
import { near, open, placeOf, valuesAt, viewer } from './support.ts';

describe('sliders', () => {
  it('jump at the time of their input, and an integral follows', async () => {
    const take = await open((stage) => {
      const k = stage.slider('k', 1, { min: 0, max: 5 });
      stage.watch('k', k);
      stage.watch('sum', integral(k));
    });
    await viewer(take).send(1.003, 'k', 3);
    expect(valuesAt(take, 1).k).toBe(1);
    expect(take.read('k', 1.003)).toBe(3);
    expect(valuesAt(take, 2).sum).toBeCloseTo(1.003 + 3 * 0.997, 9);
  });

  const three = () =>
    open((stage) => {
      const [x, v, a] = ['x', 'v', 'a'].map((name) => stage.slider(name, 0));
      stage.assert([equal(derivative(x), v), equal(derivative(v), a)]);
    });
  const all = (take, t) => ['x', 'v', 'a'].map((name) => take.read(name, t));

  it('for an acceleration or a rate are integrated', async () => {
    const take = await three();
    const me = viewer(take);
    await me.send(1, 'a', 2);
    expect(all(take, 4)).toEqual(near([9, 6, 2], 8));
    await me.send(4, 'v', -1);
    expect(all(take, 6)).toEqual(near([7, -1, 0], 8));
  });

  it('for a value are differentiated while held, and rest when let go', async () => {
    const take = await three();
    const me = viewer(take);
    for (let i = 0; i <= 120; i++) await me.send(1 + i / 60, 'x', { hold: 1.5 * (i / 60) ** 2 });
    const [, rate, acceleration] = all(take, 2.9 + 0.2 / 60);
    // The thumb is followed about 0.09 s late.
    expect(rate / (3 * 1.81)).toBeCloseTo(1, 1);
    expect(Math.abs(acceleration - 3)).toBeLessThan(2);
    await me.send(3, 'x', 6);
    expect(all(take, 5)).toEqual(near([6, 0, 0]));
  });

  it('refuse a value for which their constraints have no solution', async () => {
    const take = await open((stage) => {
      const root = variable(1);
      stage.assert(equal(root, sqrt(stage.slider('k', 4))));
      stage.watch('root', root);
    });
    await viewer(take).send(1, 'k', -1);
    expect(take.errors).toHaveLength(1);
    expect(valuesAt(take, 2).root).toBe(2);
  });
});

describe('handlers', () => {
  it('add, play, assert, retract and remove, at the time of the event', async () => {
    const take = await open((stage) => {
      const [x, y] = [variable(0), variable(0)];
      stage.watch('y', y);
      let [ball, tie] = [undefined, undefined];
      stage.button('go').on(() => {
        ball = stage.add(
          sphere()
            .move((t) => [x.at(t), 0, 0])
            .named('ball'),
        );
        tie = stage.assert(equal(y, mul(2, x)));
        stage.play(x.to(4, { lasts: 4, ease: 'linear' }));
      });
      stage.key('F2').on(() => stage.retract(tie));
      stage.key('x').on(() => stage.remove(ball));
    });
    const me = viewer(take);
    await me.send(1, 'go', true);
    await me.send(3, '@key', { key: 'F2', down: true });
    await me.send(4, '@key', { key: 'X', down: true });
    expect(take.errors).toEqual([]);
    expect(take.sample(0.9).objects).toEqual({});
    expect(placeOf(take, 'ball', 2)).toEqual([1, 0, 0]);
    expect([2, 3.5].map((t) => valuesAt(take, t).y)).toEqual(near([2, 4]));
    expect(take.sample(4).objects.ball.visible).toBe(false);
    expect(take.duration).toBe(5);
  });

  it('wait for the font of what they add', async () => {
    const { load } = await import('kinora/node');
    const take = await load(film((stage) => stage.field('name').entered.on((name) => stage.add(text(name)))));
    const given = viewer(take).send(1, 'name', { enter: 'Ada' });
    expect(take.at(2).views[0].items).toEqual([]);
    await given;
    expect(take.at(2).views[0].items[0].geometry.text).toBe('Ada');
  });

  it('that throw are reported with their line, and the take goes on', async () => {
    const take = await open((stage) => {
      const button = stage.button('go').on(() => {
        throw new Error('no luck');
      });
      button.on(async () => undefined).on(() => stage.at(0));
      stage.watch('presses', button.count);
    });
    await viewer(take).send(1, 'go', true);
    expect(take.errors.map(({ message }) => message)).toEqual([
      'no luck',
      'A handler cannot be async.',
      expect.stringContaining("no earlier than the event's"),
    ]);
    expect(take.errors[0].location.file).toContain('controls.test.ts');
    expect(valuesAt(take, 2).presses).toBe(1);
  });

  it('may keep an animation without a warning, and read a queue', async () => {
    const take = await open((stage) => {
      const word = variable('');
      const wipe = word.set('');
      const keys = stage.key().queue();
      stage.button('read').on(() =>
        stage.play(
          word.set(
            keys
              .drain()
              .map(({ key }) => key)
              .join(''),
          ),
        ),
      );
      stage.button('wipe').on(() => stage.play(wipe));
      stage.watch('word', word);
      stage.watch('shift', stage.key('shift').down);
    });
    const me = viewer(take);
    for (const [i, key] of [...'abb'].entries()) {
      for (const down of [true, true, false]) await me.send(i, '@key', { key, down });
    }
    await me.send(3, 'read', true);
    await me.send(4, '@key', { key: 'Shift', down: true });
    await me.send(5, 'read', true);
    expect([3, 5].map((t) => valuesAt(take, t))).toEqual([
      { word: 'abb', shift: false },
      { word: 'Shift', shift: true },
    ]);
    expect(take.warnings).toEqual([]);
  });
});

it('films share a variable by its name, whatever their times', async () => {
  const inner = film({ duration: 2 }, (stage) => stage.watch('seen', stage.shared('level', 0)));
  const take = await open((stage) => {
    stage.watch('level', stage.shared('level', 1));
    stage.run(inner, { name: 'inner', lasts: 8 });
  });
  await viewer(take).send(4, 'level', 7);
  expect(take.controls).toEqual([{ kind: 'shared', name: 'level' }]);
  expect([3, 5].map((t) => valuesAt(take, t))).toEqual([
    { level: 1, 'inner/seen': 1 },
    { level: 7, 'inner/seen': 7 },
  ]);
});

it('gives the pauses of films within films in the time of the take', async () => {
  const inner = film((stage) => [stage.wait(1), stage.pause(), stage.wait(1)]);
  const take = await open((stage) => [stage.wait(1), stage.pause(), stage.run(inner, { lasts: 4 })]);
  expect(take.pauses).toEqual([1, 3]);
  expect(take.runsOn).toBe(false);
});

it('does not solve again an equation that reads no input', async () => {
  let calls = 0;
  const take = await open((stage) => {
    stage.slider('k', 0);
    stage.watch('y', ode({ initial: 1, rate: (y) => calls++ * 0 - y }).speed(3));
  });
  take.sample(3);
  const before = calls;
  await viewer(take).send(1, 'k', 1);
  take.sample(3);
  expect(calls).toBe(before);
});

it.each([
  [(stage) => stage.key('F25'), /no key "F25"/],
  [(stage) => [stage.button('a'), stage.field('a')], /that of a button/],
  [(stage) => stage.drag(sphere()), /must be a handle/],
  [(stage) => stage.drag(stage.add(sphere()), { moves: variable(0) }), /no line or axis/],
  [(stage) => stage.drag(stage.add(sphere()), { plain: [0, 0, 1] }), /unknown option "plain"/],
  [(stage) => stage.input('Rest', true), /no slider, button or field "Rest"/],
])('refuses a mistake, at its line: %#', async (build, message) => {
  const error = await failureOf(() => open(build));
  expect(error.message).toMatch(message);
  expect(error.location.file).toContain('controls.test.ts');
});
