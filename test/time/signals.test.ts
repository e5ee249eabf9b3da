import * as k from 'kinora';
import { load } from 'kinora/node';
import { describe, expect, it } from 'vitest';
import { checkEase, eased } from '../../src/time/ease.ts';
import { centralSlope, expectNear } from './support.ts';

const { derivative, signal, time, variable } = k;

/** The watched value `x` of a film, at some times. */
async function course(build, times: number[]) {
  const take = await load(k.film(build));
  return times.map((t) => take.sample(t).values.x);
}

describe('signals', () => {
  it('map, lift, delay and speed', () => {
    const square = signal((t) => t * t);
    expect([square.delay(1).at(3), square.speed(2).at(3), square.speed(2).delay(1).at(3)]).toEqual([4, 36, 16]);
    expect(
      k
        .lift(Math.hypot)(
          3,
          square.map((x) => x),
        )
        .at(2),
    ).toBe(5);
  });

  it('are evaluated once for each time, however often they are shared', () => {
    let calls = 0;
    let sum = signal((t) => t + 0 * ++calls);
    for (let i = 0; i < 200; i++) sum = k.add(sum, sum);
    expect([sum.at(1), sum.at(1), sum.at(2), calls]).toEqual([2 ** 200, 2 ** 200, 2 ** 201, 2]);
  });

  it('fold what is constant', () => {
    let calls = 0;
    const fixed = k.add(1, 2).map((x) => x + 0 * ++calls);
    const moving = k.mul(k.exp(fixed), time);
    expect([moving.at(1), moving.at(2), calls]).toEqual([Math.exp(3), 2 * Math.exp(3), 1]);
  });

  it('refuse a cycle, arithmetic and a time that is no number', () => {
    const loop = signal((t) => loop.at(t));
    expect(() => loop.at(1)).toThrow(/depends on its own value at t = 1/);
    expect(() => time + 1).toThrow(/as if it were a number/);
    expect(() => time.at(Number.NaN)).toThrow(/finite number/);
  });
});

describe('animations', () => {
  it('take a second, eased in and out, unless told', async () => {
    const build = (stage) => {
      const x = variable(0);
      stage.watch('x', x);
      stage.play(x.to(8));
      stage.play(x.to(0, { lasts: 2, ease: 'linear' }));
    };
    expect(await course(build, [0, 0.25, 1, 2, 3])).toEqual([0, 1.25, 8, 4, 0]);
  });

  it('take over from the current value', async () => {
    const build = (stage) => {
      const x = variable(0);
      stage.watch('x', x);
      stage.play(x.to(4, { lasts: 4, ease: 'linear' }));
      stage.at(2).play(x.to(0, { ease: 'linear' }));
    };
    expect(await course(build, [1, 2, 2.5, 4])).toEqual([1, 2, 1, 0]);
  });

  it('run in sequence, together and staggered', async () => {
    const build = (stage) => {
      const all = [0, 0, 0].map((value) => variable(value));
      const [a, b, c] = all.map((x) => x.to(1, { ease: 'linear' }));
      stage.watch('x', k.vector(...all));
      stage.play(k.sequence(k.pause(1), k.together(a), k.stagger(0.5, b, c)));
      expect(stage.now).toBe(3.5);
    };
    expect(await course(build, [1.5, 2.75])).toEqual([
      [0.5, 0, 0],
      [1, 0.75, 0.25],
    ]);
  });

  it('have rates that follow a film which is run faster', async () => {
    const inner = k.film({ duration: 4 }, (stage) => stage.watch('x', derivative(stage.param('s', 0))));
    expect(await course((stage) => stage.run(inner, { lasts: 2, params: { s: k.mul(time, time) } }), [1])).toEqual([1]);
  });
});

describe.each(['linear', 'in', 'out', 'in-out', 'smooth', 'back', 'elastic', 'bounce'])('the ease %s', (name) => {
  const progress = eased(checkEase('ease', name), time);

  it('goes from 0 to 1', () => {
    expectNear([progress.at(0), progress.at(1)], [0, 1]);
  });

  it('has exact rates', () => {
    for (const s of [progress, derivative(progress)]) {
      for (const t of [0.1, 0.5, 0.8, 0.95])
        expectNear(
          derivative(s).at(t),
          centralSlope((at) => s.at(at), t, 1e-4),
          1e-8,
        );
    }
  });
});
