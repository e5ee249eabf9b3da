import { box, film, random, type Stage, sphere, type Take, variable } from 'kinora';
import * as p from 'kinora/physics';
import { describe, expect, it } from 'vitest';
import { openTake } from '../../src/scene/open-take.ts';
import { Score } from '../../src/time/score.ts';
import { Simulation } from '../../src/time/simulation.ts';

const scenes: Record<string, (stage: Stage) => void> = {
  'mass points': (stage) => {
    const k = variable(30);
    const [a, b] = [1, 2].map((x) => stage.add(p.massPoint({ at: [x, 0, 0.1 * x], radius: 0.1 })));
    stage.add(
      p.rod((t) => [0, 0.1 * t, 0], a),
      p.gravity(),
      p.floor().move([0, -1.5, 0]),
    );
    const coil = stage.at(0.21).add(p.spring(a, b, { stiffness: k }));
    stage.play(k.to(90, { lasts: 0.3 }), p.capture(b, { lasts: 0.2 }));
    stage.play(p.release(b));
    stage.at(0.9).remove(coil);
  },
  'rigid bodies': (stage) => {
    stage.add(
      p.floor(),
      p.gravity(),
      p.obstacle(box()).move((t) => [t - 1.5, 0.5, 0]),
    );
    const crates = Array.from({ length: 12 }, (_, i) =>
      stage
        .at(i * 0.05)
        .add(p.rigid(i % 2 ? box({ size: 0.4 }) : sphere({ radius: 0.2 }), { at: [0.1 * i, 0.3 + 0.3 * i, 0] })),
    );
    const bob = stage.add(p.massPoint({ at: [0, 1, 1] }));
    stage.add(p.spring(p.pointOn(crates[3], [0.2, 0, 0]), bob), p.hinge(crates[5], { to: crates[7], motor: 1 }));
    stage.at(0.7).remove(crates[1]);
    stage.play(p.kick(crates[0], [0, 3, 0]), crates[2].to({ position: [1, 1, 1], mass: 2 }, { lasts: 0.2 }));
    stage.add(p.rigid(box({ size: 0.3 }), { at: [0.5, 0.6, 0] }));
  },
  'soft bodies': (stage) => {
    stage.add(p.floor(), p.gravity(), p.cloth({ steps: 4, at: [0, 0.8, 0], wind: (t) => [0, 0, t] }));
    stage.add(p.soft(box(), { steps: 2, at: [2, 1, 0] }));
  },
  'particles and flocks': (stage) => {
    stage.add(p.floor(), p.gravity(), p.drag(), p.rigid(sphere({ radius: 0.3 }), { at: [0, 2, 0] }));
    stage.add(p.particles({ rate: (t) => 100 + 200 * t, life: 0.6, radius: 0.1 }), p.flock({ count: 20 }));
  },
};

const TIMES = Array.from({ length: 19 }, (_, i) => i / 15);
const seen = (take: Take, t: number) =>
  take
    .at(t)
    .views[0].items.map(({ matrix, geometry, instances }) =>
      [matrix, 'positions' in geometry ? geometry.positions : [], instances?.matrices ?? []].join(),
    );

describe.each(Object.entries(scenes))('%s', (_, build) => {
  it('give the same bits in any order, through checkpoints and at any frame rate', async () => {
    const opened = (fps: number) => openTake(film({ duration: 1.2, fps }, build));
    const [forward, backward, worker] = [await opened(30), await opened(24), await opened(60)];
    const expected = TIMES.map((t) => seen(forward, t));
    expect(expected[18]).not.toEqual(expected[17]);
    const draw = random(1);
    const shuffled = [...TIMES.keys()]
      .map((i) => [draw(), i])
      .sort(([a], [b]) => a - b)
      .map(([, i]) => i);
    for (const i of [...[...TIMES.keys()].reverse(), ...shuffled])
      expect(seen(backward, TIMES[i])).toEqual(expected[i]);
    for (const i of shuffled.slice(0, 8).filter((i) => i < 17)) {
      worker.adopt(structuredClone(forward.share(TIMES[i])));
      for (const j of [i, i + 2]) expect(seen(worker, TIMES[j])).toEqual(expected[j]);
    }
  });
});

it('changes no bit for a cue that does not concern the bodies', async () => {
  const withCues = async (hasCaption: boolean) => {
    const build = (stage: Stage) => {
      stage.add(p.massPoint({ velocity: [1, 0, 0] }).named('a'), p.drag(), p.gravity());
      if (hasCaption) stage.at(0.1234).play(stage.add(box()).to({ opacity: 0 }));
    };
    return (await openTake(film(build))).sample(1).objects.a.position;
  };
  expect(await withCues(true)).toEqual(await withCues(false));
});

it.each([8, 3 * 2 ** 20])('repeats under 2%% of the steps to seek back, with states of %s bytes', (size) => {
  let steps = 0;
  const bytes = new Uint8Array(size);
  const stepper = {
    stepsPerCheckpoint: 4,
    init: () => 0,
    step: (t: number) => {
      steps++;
      return t + 1;
    },
    save: () => bytes,
    restore: () => undefined,
  };
  const simulation = new Simulation(new Score().root, stepper);
  simulation.seek(5000);
  steps = 0;
  for (let t = 4999; t > 0; t -= 50) simulation.seek(t);
  expect(steps / 100).toBeLessThan(0.02 * 5000);
});
