import fc from 'fast-check';
import { box, cone, cylinder, film, polyhedron, sphere, torus, variable } from 'kinora';
import * as physics from 'kinora/physics';
import { describe, expect, it } from 'vitest';
import { expectNear, open, risings, signalsOf } from './support.ts';

const { attraction, clock, damper, drag, energy, field, floor, force, gravity, massPoint, momentum } = physics;
const { angularMomentum, obstacle, rod, spring, velocity } = physics;
const G = 9.81;

describe('mass points against closed forms', () => {
  it.each(['y', 'z'] as const)('throws a parabola, with %s up', async (up) => {
    const ball = await signalsOf(
      (stage) => stage.add(massPoint({ velocity: [3, 4, 5] }).named('b'), gravity()).part('b'),
      { up },
    );
    const t = 1.2345;
    const fall = (G * t * t) / 2;
    expectNear(ball.position.at(t), up === 'y' ? [3 * t, 4 * t - fall, 5 * t] : [3 * t, 4 * t, 5 * t - fall], 1e-11);
  });

  it('gives a wide pendulum the period of the elliptic integral', async () => {
    const [bob, total] = await signalsOf((stage) => {
      const bob = stage.add(massPoint({ at: [2, 0, 0] }));
      stage.add(rod([0, 0, 0], bob), gravity());
      return [bob, energy()] as const;
    });
    const [first, second] = risings((t) => bob.position.at(t)[0], 7);
    expectNear(second - first, 4 * Math.sqrt(2 / G) * 1.8540746773013719, 1e-7);
    expectNear(Math.hypot(...bob.position.at(6.789)), 2, 1e-9);
    expectNear(total.at(6.789), 0, 1e-6);
  });

  it.each(['spring', 'damper', 'drag'])('damps an oscillator by a %s', async (by) => {
    const [m, k, c] = [2, 80, 1.2];
    const bob = await signalsOf((stage) => {
      const bob = stage.add(massPoint({ at: [1.5, 0, 0], mass: m }));
      stage.add(spring([0, 0, 0], bob, { stiffness: k, length: 1, damping: by === 'spring' ? c : 0 }));
      if (by !== 'spring') stage.add(by === 'drag' ? drag({ linear: c }) : damper([0, 0, 0], bob, { damping: c }));
      return bob;
    });
    const decay = c / (2 * m);
    const rate = Math.sqrt(k / m - decay ** 2);
    for (const t of [0.1234, 2, 5.0001]) {
      const exact = 0.5 * Math.exp(-decay * t) * (Math.cos(rate * t) + (decay / rate) * Math.sin(rate * t));
      expectNear(bob.position.at(t)[0], 1 + exact, 1e-7);
    }
  });

  it('drives an oscillator through a scripted anchor', async () => {
    const bob = await signalsOf((stage) => {
      const post = stage.add(box().move((t) => [0.1 * Math.sin(2 * t), 0, 0]));
      const bob = stage.add(massPoint({ at: [1, 0, 0] }));
      stage.add(spring(post, bob, { stiffness: 25 }));
      return bob;
    });
    expectNear(bob.position.at(3)[0], 1 + ((0.1 * 25) / 21) * (Math.sin(6) - 0.4 * Math.sin(15)), 1e-8);
  });

  it('closes an orbit of eccentricity 0.6 after ten years, in metres', async () => {
    const [sun, au] = [1.989e30, 1.496e11];
    const mu = 6.6743e-11 * sun;
    const year = 2 * Math.PI * Math.sqrt(au ** 3 / mu);
    const planet = await signalsOf((stage) => {
      stage.add(clock({ speed: year }), attraction(), massPoint({ mass: sun, scripted: true }));
      return stage.add(massPoint({ mass: 6e24, at: [0.4 * au, 0, 0], velocity: [0, Math.sqrt((4 * mu) / au), 0] }));
    });
    expectNear(planet.position.at(10), [0.4 * au, 0, 0], 1e-5 * au);
    expectNear(planet.position.at(0.5), [-1.6 * au, 0, 0], 1e-5 * au);
  });

  it('rings a molecule, in metres', async () => {
    const [m, k, bond] = [1.67e-27, 570, 74e-12];
    const atom = await signalsOf((stage) => {
      const [a, b] = [-1, 1].map((side) => stage.add(massPoint({ mass: m, at: [0.55 * side * bond, 0, 0] })));
      stage.add(clock({ speed: 1e-14 }), spring(a, b, { stiffness: k, length: bond }));
      return b;
    });
    expectNear(atom.position.at(3)[0], bond * (0.5 + 0.05 * Math.cos(Math.sqrt((2 * k) / m) * 3e-14)), 1e-7 * bond);
  });

  it('reaches terminal velocity as tanh', async () => {
    const speed = await signalsOf((stage) => velocity(stage.add(massPoint(), gravity(), drag({ quadratic: 0.2 }))));
    const terminal = Math.sqrt(G / 0.2);
    expectNear(speed.at(1)[1], -terminal * Math.tanh(G / terminal), 1e-8);
  });

  it('circles in a magnetic field, however strong', async () => {
    const charge = await signalsOf((stage) => {
      stage.add(field(({ velocity: [x, y] }) => [500 * y, -500 * x, 0]));
      return stage.add(massPoint({ velocity: [500, 0, 0] }));
    });
    expectNear(charge.position.at(0.2), [Math.sin(100), Math.cos(100) - 1, 0], 1e-4);
  });

  it('adds forces up, each while it is on stage and on its own bodies', async () => {
    const [a, b] = await signalsOf((stage) => {
      const [a, b] = [stage.add(massPoint({ mass: 2 })), stage.add(massPoint())];
      stage.add(force([1, 0, 0]));
      const extra = stage.at(0.3).add(force((t) => [0, t, 0], { on: a }));
      stage.at(0.7777).remove(extra);
      return [velocity(a), velocity(b)];
    });
    expectNear(a.at(2), [1, (0.7777 ** 2 - 0.09) / 4, 0], 1e-8);
    expectNear(b.at(2), [2, 0, 0], 1e-11);
  });

  it('follows a mass and a stiffness that change', async () => {
    const [rocket, bob] = await signalsOf((stage) => {
      const k = variable(4);
      const rocket = stage.add(massPoint({ mass: 2 }));
      const bob = stage.add(massPoint({ at: [2, 0, 0] }));
      stage.add(force([1, 0, 0], { on: rocket }), spring([0, 0, 0], bob, { stiffness: k, length: 1 }));
      stage.play(rocket.to({ mass: 1 }, { ease: 'linear' }));
      stage.at(Math.PI / 4).play(k.set(16));
      return [velocity(rocket), bob.position];
    });
    expectNear(rocket.at(1)[0], Math.log(2), 1e-8);
    expectNear(bob.at(2)[0], 1 - 0.5 * Math.sin(4 * (2 - Math.PI / 4)), 1e-7);
  });

  it('lets a field read another body', async () => {
    const follower = await signalsOf((stage) => {
      const leader = stage.add(massPoint({ velocity: [1, 0, 0] }));
      const follower = stage.add(massPoint());
      stage.add(field(({ position }, t) => [leader.position.at(t)[0] - position[0], 0, 0], { on: follower }));
      return follower;
    });
    expectNear(follower.position.at(2)[0], 2 - Math.sin(2), 1e-8);
  });

  it('keeps energy and both momenta in any web of springs and rods', async () => {
    const vector = fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -100, max: 100 }).map((n) => n / 100)));
    const point = fc.record({ at: vector, velocity: vector, mass: fc.integer({ min: 1, max: 5 }) });
    const property = fc.asyncProperty(
      fc.array(point, { minLength: 3, maxLength: 6 }),
      fc.boolean(),
      async (points, rods) => {
        const measures = await signalsOf((stage) => {
          const bodies = points.map((it, i) =>
            stage.add(massPoint({ ...it, at: [it.at[0] + 3 * i, it.at[1], it.at[2]] })),
          );
          for (const [i, body] of bodies.entries())
            stage.add((rods && i === 0 ? rod : spring)(body, bodies[(i + 1) % bodies.length]));
          return [energy(), momentum(), angularMomentum()];
        });
        for (const measure of measures) expectNear(measure.at(2.001), measure.at(0), 1e-5);
      },
    );
    await fc.assert(property, { seed: 4, numRuns: 20 });
  });
});

describe('mass points on obstacles', () => {
  it('bounces to the square of its restitution, and comes to rest', async () => {
    const ball = await signalsOf((stage) => {
      stage.add(floor(), gravity());
      return stage.add(massPoint({ at: [0, 2.1, 0], radius: 0.1, bounce: 0.5 }));
    });
    expectNear(ball.position.at(1.5 * Math.sqrt(4 / G))[1], 0.6, 1e-3);
    expectNear(ball.position.at(4), [0, 0.1, 0], 1e-9);
  });

  it.each([0.2, 0.9])('slides down a ramp by Coulomb, with friction %s', async (friction) => {
    const block = await signalsOf((stage) => {
      stage.add(floor().rotate([0, 0, 1], -0.5), gravity());
      return stage.add(massPoint({ friction }));
    });
    const way = Math.max(0, (G * (Math.sin(0.5) - friction * Math.cos(0.5))) / 2);
    expectNear(Math.hypot(...block.position.at(1)), way, 1e-6);
  });

  const wedge = polyhedron({
    points: [
      [-1, 0, -1],
      [1, 0, -1],
      [0, 0, 1],
      [0, -1, 0],
    ],
    faces: [
      [0, 2, 1],
      [0, 1, 3],
      [1, 2, 3],
      [2, 0, 3],
    ],
  });
  it.each([
    ['sphere', sphere(), 0, 1],
    ['box', box({ size: 3 }), 1, 1.5],
    ['cylinder', cylinder({ height: 4 }), 0.2, 2],
    ['cone', cone().rotate([1, 0, 0], Math.PI), 0.2, 0.5],
    ['torus', torus(), 1, 0.3],
    ['mesh', wedge, 0.1, 0],
  ])('rests on a %s', async (_, shape, x, height) => {
    const bead = await signalsOf((stage) => {
      stage.add(obstacle(shape), gravity());
      return stage.add(massPoint({ at: [x, height + 0.5, 0] }));
    });
    expectNear(bead.position.at(2), [x, height, 0], 1e-6);
  });
});

describe('the score', () => {
  it('reports position and mass, and draws at a size that suits the scene', async () => {
    for (const size of [1e-10, 1, 1e11]) {
      const { take } = await open((stage) => {
        const a = massPoint({ at: [size, 0, 0], mass: 3 }).named('a');
        stage.add(a, spring([0, 0, 0], a));
      });
      const { position, properties, bounds } = take.sample(0.5).objects.a;
      expect([position, properties]).toEqual([[size, 0, 0], { mass: 3 }]);
      expectNear((bounds[1][1] - bounds[0][1]) / size, 0.06, 0.03);
    }
  });

  it('lets go when a spring or the body at its other end leaves', async () => {
    for (const leaver of [0, 1]) {
      const speed = await signalsOf((stage) => {
        const [post, bob] = [stage.add(massPoint({ scripted: true })), stage.at(1).add(massPoint({ at: [2, 0, 0] }))];
        const coil = stage.at(0).add(spring(post, bob, { stiffness: 1, length: 1 }));
        stage.at(1.5).remove([coil, post][leaver]);
        return velocity(bob);
      });
      expectNear(speed.at(3), [-Math.sin(0.5), 0, 0], 1e-9);
    }
  });

  it('keeps the physics of views apart, and runs in the time of its own film', async () => {
    const drop = film({ duration: 1 }, (stage) => stage.add(massPoint().named('ball'), gravity()));
    const { take } = await open((stage) => {
      stage.view().add(massPoint().named('moon'), gravity({ acceleration: 1.62 }));
      stage.run(drop, { lasts: 2 });
    }, {});
    const { ball, moon } = take.sample(1).objects;
    expectNear([ball.position[1], moon.position[1]], [-G / 8, -0.81], 1e-10);
  });

  it('lets a film pull on a body that was passed to it', async () => {
    const push = film({ duration: 1 }, (stage) =>
      stage.add(force([1, 0, 0], { on: stage.param('body', massPoint()) })),
    );
    const speed = await signalsOf((stage) => {
      const body = stage.add(massPoint());
      stage.at(1).run(push, { lasts: 2, params: { body } });
      return velocity(body);
    });
    expectNear(
      [0.5, 2, 5].map((t) => speed.at(t)[0]),
      [0, 1, 2],
      1e-9,
    );
  });
});
