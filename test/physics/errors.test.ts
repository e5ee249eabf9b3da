import { box, line, type Stage } from 'kinora';
import * as p from 'kinora/physics';
import { expect, it } from 'vitest';
import { open } from './support.ts';

const ball = (options: p.MassPointOptions = {}) => p.massPoint({ at: [1, 0, 0], ...options }).named('ball');
const tied = (stage: Stage, options: p.SpringOptions) => stage.add(p.spring([0, 0, 0], stage.add(ball()), options));

const cases: [string, (stage: Stage) => unknown, RegExp][] = [
  [
    'zero mass under a force',
    (s) => s.add(ball({ mass: 0 })) && s.at(0.5).add(p.gravity()),
    /"ball" at t = 0.5: .*mass is 0/,
  ],
  [
    'a mass that runs out',
    (s) => s.add(p.force([1, 0, 0])) && s.play(s.add(ball()).to({ mass: 0 })),
    /"ball" at t = 1: .*mass is 0/,
  ],
  [
    'a massless rigid body',
    (s) => s.add(p.rigid(box().named('crate'), { mass: 0 }), p.gravity()),
    /"crate" at t = 0: .*mass is 0/,
  ],
  ['a negative mass', (s) => s.add(ball({ mass: -1 })), /mass must be 0 or more/],
  [
    'a step that is too long',
    (s) => s.add(p.clock({ step: 0.05 })) && tied(s, { stiffness: 1e6, length: 0 }),
    /"ball" at t = 0\.\d+: the simulation blew up/,
  ],
  ['a spring too stiff to follow', (s) => tied(s, { stiffness: 1e18 }), /"ball" at t = 0: the simulation blew up/],
  [
    'a runaway field',
    (s) =>
      s.add(
        ball(),
        p.field(({ position: [x] }) => [50 * x ** 3, 0, 0]),
      ),
    /"ball" at t = 0\.26\d+: the simulation blew up/,
  ],
  [
    'bodies that meet',
    (s) => s.add(ball(), p.massPoint({ mass: 10 }), p.attraction({ strength: 1 })),
    /"ball" at t = 0\.33\d+: the simulation blew up/,
  ],
  [
    'NaN from a field',
    (s) =>
      s.add(
        ball(),
        p.field((_, t) => [Math.sqrt(0.5 - t), 0, 0]),
      ),
    /field at t = 0\.5\d*: .*NaN/,
  ],
  [
    'particles that run away',
    (s) => s.add(p.particles({ burst: 5, mass: 1e-40 }), p.force([1, 0, 0])),
    /particles at t = .*blew up/,
  ],
  [
    'rods that cannot reach',
    (s, b = s.add(ball())) => s.add([-1, 3].map((x) => p.rod([x, 0, 0], b, { length: 1 }))),
    /rod at t = 0: it cannot keep its length/,
  ],
  ['an end that is not on stage', (s) => s.add(p.spring([0, 0, 0], ball())), /not a body on stage/],
  ['a spring from a body to itself', (s, b = s.add(ball())) => s.add(p.spring(b, b)), /both of its ends/],
  ['a hinge on a mass point', (s) => s.add(p.hinge(s.add(ball()))), /cannot join the mass point "ball"/],
  [
    'a body with no surface',
    (s) =>
      s.add(
        p.rigid(
          line([
            [0, 0, 0],
            [1, 0, 0],
          ]),
        ),
      ),
    /no surface/,
  ],
  ['a body of bodies', (s) => s.add(p.rigid(p.rigid(box()))), /already holds/],
  ['a misspelt option', (s) => tied(s, { stifness: 1 } as never), /unknown option "stifness"/],
  ['too many particles', (s) => s.add(p.particles({ rate: 1e12 })), /over 5,000,000 particles/],
  ['a force from the past', (s, b = s.add(ball())) => s.add(p.force(b.position.delay(0.5))), /another time/],
];

it.each(cases)('explains %s', async (_, build, message) => {
  const drawn = open(build, { duration: 2 }).then(({ take }) => take.at(2));
  await expect(drawn).rejects.toThrow(message);
  await expect(drawn).rejects.toMatchObject({ location: { file: expect.stringContaining('errors.test.ts') } });
});

it('lets a body of no mass coast while no force acts on it', async () => {
  const { take } = await open((stage) => stage.add(ball({ mass: 0, velocity: [1, 0, 0] })));
  expect(take.sample(1).objects.ball.position[0]).toBeCloseTo(2, 10);
});
