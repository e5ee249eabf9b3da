import {
  add,
  axisAngle,
  box,
  Constraint,
  constraint,
  derivative,
  equal,
  exp,
  film,
  lift,
  lookAt,
  mul,
  pose,
  quat,
  random,
  rotation,
  scaling,
  sin,
  sphere,
  sub,
  time,
  translation,
  type Variable,
  type Vec3,
  variable,
  vector,
} from 'kinora';
import { describe, expect, it } from 'vitest';
import { built, expectNear } from './support.ts';

const LINEAR = { lasts: 1, ease: 'linear' } as const;

describe('equal', () => {
  it('is solved in whichever direction is played, and lets go when retracted', async () => {
    const { c, f } = await built((stage) => {
      const [c, f] = [variable(0), variable(0)];
      const relation = stage.assert(equal(f, add(mul(1.8, c), 32)));
      stage.play(f.to(212, LINEAR));
      stage.play(c.to(-40, LINEAR));
      relation.retract();
      stage.play(c.to(0, LINEAR));
      return { c, f };
    });
    const both = (t: number) => [c.at(t), f.at(t)];
    expectNear([3, 0.5, 2, 0, 1.5, -1].map(both), [
      [0, -40],
      [50, 122],
      [-40, -40],
      [0, 32],
      [30, 86],
      [0, 32],
    ]);
    expectNear([derivative(c).at(0.5), derivative(f).at(1.5), derivative(f).at(2.5)], [100, -252, 0]);
  });

  it('keeps what was set last, and never a slider for a plain variable', async () => {
    const { a, b, k, total } = await built((stage) => {
      const [a, b, total] = [variable(1), variable(2), variable(0)];
      const k = stage.slider('k', 2);
      stage.assert(equal(total, mul(k, add(a, b))));
      stage.play(b.to(5));
      stage.play(total.to(20));
      stage.play(a.to(9));
      return { a, b, k, total };
    });
    const all = (t: number) => [a, b, k, total].map((it) => it.at(t));
    expectNear([1, 2, 3].map(all), [
      [1, 5, 2, 12],
      [5, 5, 2, 20],
      [9, 1, 2, 20],
    ]);
  });

  it('follows a target that varies until a later animation takes over, for good', async () => {
    const { x, y } = await built((stage) => {
      const [x, y] = [variable(0), variable(0)];
      stage.assert(equal(y, mul(2, x)));
      stage.play(x.to(time));
      stage.at(3).play(y.to(0, LINEAR));
      stage.wait(2);
      return { x, y };
    });
    expectNear([y.at(2.5), x.at(3.5), x.at(5), derivative(y).at(2)], [5, 1.5, 0, 2]);
  });

  it('takes the cues of one moment in the order written', async () => {
    const { y } = await built((stage) => {
      const [x, y] = [variable(0), variable(0)];
      const tie = equal(y, add(x, 1));
      stage.assert(tie);
      stage.at(1).play(x.set(5));
      stage.retract(tie);
      stage.play(x.set(9));
      stage.at(2).assert(tie);
      return { y };
    });
    expect([0.5, 1, 2].map((t) => y.at(t))).toEqual([1, 6, 10]);
  });

  it('lets the stronger win, and the weaker come back', async () => {
    const { x } = await built((stage) => {
      const x = variable(0);
      stage.assert(equal(x, 2), { strength: 'medium' });
      stage.assert(equal(x, 1), { strength: 'weak' });
      stage.at(1).play(x.to(10, LINEAR));
      const fixed = stage.at(3).assert(equal(x, 7));
      stage.at(4).retract(fixed);
      return { x };
    });
    expect([0, 1.5, 2.5, 3.5, 4].map((t) => x.at(t))).toEqual([2, 6, 2, 7, 2]);
  });

  it('only reads what a function reads, at any time', async () => {
    const { x, y, late, take } = await built((stage) => {
      const [x, y, z, late] = [variable(1), variable(0), variable(0), variable(0)];
      stage.assert([equal(z, add(x, y, late)), equal(y, (t) => 2 * x.at(t)), equal(late, y.delay(0.5))]);
      stage.play(x.to(3, LINEAR));
      stage.play(y.to(100));
      return { x, y, late };
    });
    expectNear([x.at(2), y.at(0.5), y.at(1.5), late.at(1)], [3, 4, 6, 4]);
    expect(take.warnings[0].message).toMatch(/This animation has no effect/);
  });

  it('sees only the cues so far while the film is built', async () => {
    const { seen } = await built((stage) => {
      const [x, y] = [variable(1), variable(0)];
      const seen = [y.at(1)];
      stage.assert(equal(y, exp(x)));
      seen.push(y.at(1));
      stage.play(y.to(1));
      return { seen: [...seen, x.at(1)] };
    });
    expectNear(seen, [0, Math.E, 0]);
  });

  it('gives the same while the film is built as afterwards, however the score is written', async () => {
    const next = random(7);
    const { seen, sum } = await built((stage) => {
      const parts = [variable(0), variable(0), variable(0)];
      stage.assert(equal(parts[2], add(parts[0], parts[1])));
      for (let i = 0; i < 60; i++) {
        const part = parts[Math.floor(3 * next())];
        stage.at(Math.floor(40 * next()) / 4).play(part.to(part.at(11) + next(), { lasts: i % 3 }));
      }
      return { seen: Array.from({ length: 50 }, (_, i) => parts[2].at(i / 4)), sum: parts[2] };
    });
    expect(seen.map((_, i) => sum.at(i / 4))).toEqual(seen);
  });

  it('keeps the value from before a jump in what it read', async () => {
    const { y } = await built((stage) => {
      const [x, y] = [variable(0), variable(0)];
      const tie = stage.assert(equal(y, (t) => 2 * x.at(t)));
      stage.play(x.to(3, LINEAR));
      tie.retract();
      stage.play(x.set(100));
      return { y };
    });
    expectNear(y.at(1), 6, 1e-12);
  });

  it('relates geometry, which is drawn', async () => {
    const { take } = await built((stage) => {
      const [radius, shape, copy] = [variable(1), variable(box()), variable(box())];
      const round = stage.assert(
        equal(
          shape,
          radius.map((r) => sphere({ radius: r })),
        ),
      );
      stage.assert(equal(copy, shape));
      stage.watch(
        'top',
        stage.add(copy).bounds.map((bounds) => bounds[1][1]),
      );
      stage.play(radius.to(3, LINEAR));
      round.retract();
      stage.at(2).play(shape.set(box({ size: 10 })));
      return {};
    }, 3);
    expectNear(
      [0.5, 1.5, 2].map((t) => take.sample(t).values.top),
      [2, 3, 5],
      1e-6,
    );
    expect(take.at(1).views[0].items).toHaveLength(1);
  });

  it('plans, evaluates and differentiates a chain of 10,000 from either end', async () => {
    const { links } = await built((stage) => {
      const links = Array.from({ length: 10_001 }, () => variable(0));
      for (let i = 0; i < 10_000; i++) {
        const at = (i * 7919) % 10_000;
        stage.assert(equal(links[at + 1], add(links[at], 1)));
      }
      stage.play(links[10_000].to(0, LINEAR));
      stage.play(links[0].to(5, LINEAR));
      return { links };
    });
    expect([links[0].at(0.5), derivative(links[0]).at(0.5), links[10_000].at(2)]).toEqual([-5000, -10_000, 10_005]);
  });
});

describe('transforms', () => {
  it('keeps a product at the identity from either factor', async () => {
    const { a, b } = await built((stage) => {
      const [a, b] = [variable(pose({})), variable(pose({}))];
      stage.assert(equal(mul(a, b), pose({})));
      stage.play(a.to(mul(translation([1, 2, 3]), rotation([0, 1, 0], 1))));
      stage.play(b.to(scaling(4)));
      return { a, b };
    });
    for (const t of [0.3, 1, 1.6]) expectNear(a.at(t).times(b.at(t)), pose({}).at(0));
    expectNear(a.at(2).pose.scale, [0.25, 0.25, 0.25]);
  });

  it('solves both ways between a transform and its parts', async () => {
    const goal = {
      position: [1, 2, 3],
      rotation: axisAngle([1, 1, 0], 1),
      scale: [2, 3, 4],
      shear: [0.1, 0.2, 0.3],
    } as const;
    const { whole, parts } = await built((stage) => {
      const parts = {
        position: variable([0, 0, 0]),
        rotation: variable(quat(0, 0, 0, 1)),
        scale: variable([1, 1, 1]),
        shear: variable([0, 0, 0]),
      };
      const whole = variable(pose({}));
      stage.assert(equal(whole, pose(parts)));
      stage.play(whole.to(pose(goal)));
      stage.play(parts.position.to([0, 0, 9]));
      return { whole, parts };
    });
    expectNear(
      Object.values(parts).map((part) => part.at(1)),
      Object.values(goal),
    );
    expectNear(whole.at(2), pose({ ...goal, position: [0, 0, 9] }).at(0));
  });

  it('finds some of the parts, and the numbers of a vector', async () => {
    const { position, turn, x, z } = await built((stage) => {
      const [x, z, position, turn] = [variable(0), variable(0), variable([0, 0, 0]), variable(quat(0, 0, 0, 1))];
      const whole = variable(pose({}));
      stage.assert([equal(whole, pose({ position, rotation: turn })), equal(position, vector(x, 0, z))]);
      stage.play(whole.to(pose({ position: [1, 0, 3], rotation: axisAngle([0, 1, 0], 2) })));
      return { position, turn, x, z };
    });
    expectNear([position.at(1), turn.at(1), x.at(1), z.at(1)], [[1, 0, 3], axisAngle([0, 1, 0], 2), 1, 3], 1e-7);
  });

  it('turns to look at a point, and carries the point when turned', async () => {
    const { turn, eagle } = await built((stage) => {
      const [turn, eagle] = [variable(quat(0, 0, 0, 1)), variable([1, 0, 5])];
      stage.assert(lookAt({ rotation: turn, from: [1, 0, 0], to: eagle }));
      stage.play(eagle.to([4, 4, 0]));
      stage.play(turn.to(quat(0, 0, 0, 1)));
      return { turn, eagle };
    });
    expectNear(
      [turn.at(1).rotate([0, 0, 5]), turn.at(1).rotate([1, 0, 0]), eagle.at(2)],
      [
        [3, 4, 0],
        [0, 0, -1],
        [1, 0, 5],
      ],
    );
  });
});

describe('constraints of your own', () => {
  it('have methods with several outputs', async () => {
    const { x, y, r, angle } = await built((stage) => {
      const variables = { x: variable(1), y: variable(0), r: variable(0), angle: variable(0) };
      stage.assert(
        constraint({
          variables,
          methods: [
            { outputs: ['r', 'angle'], solve: ({ x, y }) => ({ r: Math.hypot(x, y), angle: Math.atan2(y, x) }) },
            { outputs: ['x', 'y'], solve: ({ r, angle }) => ({ x: r * Math.cos(angle), y: r * Math.sin(angle) }) },
          ],
        }),
      );
      stage.play(variables.x.to(3), variables.y.to(4));
      stage.play(variables.angle.to(Math.PI, LINEAR));
      return variables;
    });
    expectNear([r.at(0), r.at(1), angle.at(1), x.at(2), y.at(2)], [1, 5, Math.atan2(4, 3), -5, 0]);
    expectNear(derivative(x).at(1.5), -y.at(1.5) * (Math.PI - Math.atan2(4, 3)), 1e-7);
  });

  it('are inherited', async () => {
    class Moving extends Constraint {
      position = variable([0, 10, 0]);
      velocity = variable([1, 0, 0]);
      constructor() {
        super();
        this.include(equal(this.velocity, derivative(this.position)));
      }
    }
    class Particle extends Moving {
      mass = variable(2);
      force = variable([0, 0, 0]);
      constructor() {
        super();
        this.include(equal(this.force, mul(this.mass, derivative(this.velocity))));
      }
    }
    const { ball } = await built((stage) => {
      const ball = new Particle();
      stage.assert([ball, equal(ball.force, lift((m: number): Vec3 => [0, -10 * m, 0])(ball.mass))]);
      return { ball };
    });
    expectNear([ball.position.at(1), ball.velocity.at(1), ball.mass.at(1)], [[1, 5, 0], [1, -10, 0], 2]);
  });
});

describe('films that others run', () => {
  const wave = film({ duration: 2 }, (stage) => {
    const height = stage.param('height', variable(0)) as Variable<number>;
    const gap = variable(0);
    stage.assert([equal(height, sin(time)), equal(gap, sub(1, height))]);
    stage.watch('gap', gap);
  });

  it('constrain what is passed in, in their own time, until they end', async () => {
    const { height, take } = await built((stage) => {
      const height = variable(5);
      stage.wait(1);
      stage.run(wave, { lasts: 4, params: { height } });
      stage.assert(equal(derivative(height), 1));
      stage.wait(2);
      return { height };
    });
    expectNear(
      [0.5, 3, 5, 6].map((t) => height.at(t)),
      [5, Math.sin(1), Math.sin(2), Math.sin(2) + 1],
    );
    expectNear([take.sample(2).values.gap, derivative(height).at(3)], [1 - Math.sin(0.5), Math.cos(1) / 2]);
  });

  it('differentiate by their own seconds, each time they play', async () => {
    const decay = film({ duration: 1 }, (stage) => {
      const x = stage.param('x', variable(0)) as Variable<number>;
      stage.assert(equal(derivative(x), mul(-1, x)));
    });
    const { x } = await built((stage) => {
      const x = variable(1);
      stage.run(decay, { lasts: 2, repeat: 2, params: { x } });
      stage.wait(1);
      return { x };
    });
    expectNear(
      [1, 3, 4.5].map((t) => x.at(t)),
      [Math.exp(-0.5), Math.exp(-1.5), Math.exp(-2)],
    );
  });
});

it('leaves a moving thing where it is when a force on it is set', async () => {
  const { x } = await built((stage) => {
    const [x, force, push] = [variable(0), variable(0), variable(2)];
    stage.assert([equal(derivative(derivative(x)), force), equal(force, sub(push, x))]);
    stage.at(1).play(push.set(0));
    return { x };
  });
  expectNear(x.at(1), 2 - 2 * Math.cos(1));
});
