import { box, sphere, type Take } from 'kinora';
import * as physics from 'kinora/physics';
import { describe, expect, it } from 'vitest';
import { expectNear, open, signalsOf } from './support.ts';

const { cloth, drag, energy, flock, floor, gravity, kineticEnergy, massPoint, massPoints, momentum } = physics;
const { obstacle, particles, pointOn, release, soft, spring } = physics;
const G = 9.81;

function pointsOf(take: Take, t: number): number[][] {
  const { geometry } = take.at(t).views[0].items.find((item) => item.geometry.kind === 'points') ?? {};
  const packed = geometry?.kind === 'points' ? [...geometry.positions] : [];
  return Array.from({ length: packed.length / 3 }, (_, i) => packed.slice(3 * i, 3 * i + 3));
}

describe('networks', () => {
  it('rings a chain in its second normal mode', async () => {
    const [count, k] = [12, 400];
    const shape = (i: number) => 0.1 * Math.sin((2 * Math.PI * i) / (count - 1));
    const at = Array.from({ length: count }, (_, i) => [i + shape(i), 0, 0] as const);
    const springs = at.slice(1).map((_, i) => [i, i + 1] as const);
    const [kinetic, total] = await signalsOf((stage) => {
      stage.add(massPoints({ at, springs, stiffness: k, length: 1, pinned: [0, count - 1] }));
      return [kineticEnergy(), energy()];
    });
    const rate = 2 * Math.sqrt(k) * Math.sin(Math.PI / (count - 1));
    expectNear(kinetic.at(3) / total.at(0), Math.sin(3 * rate) ** 2, 1e-6);
  });

  it.each(['y', 'z'] as const)('hangs a cloth from pins that follow the script, with %s up', async (up) => {
    const axis = up === 'y' ? 1 : 2;
    const sheet = await signalsOf(
      (stage) => {
        stage.add(gravity());
        const sheet = stage.add(cloth({ steps: 6, pinned: 'top', at: (t) => [0.1 * t, 0, 0] }));
        stage.at(2).play(release(sheet));
        return sheet;
      },
      { up },
    );
    const [low, high] = sheet.bounds.at(2);
    expectNear([high[axis], low[axis], sheet.position.at(2)[0]], [1, -1.03, 0.2], 0.03);
    expect(sheet.position.at(2.5)[axis]).toBeLessThan(-0.8);
  });

  it('drapes a cloth over a ball, and holds a weight tied to it', async () => {
    const [sheet, weight] = await signalsOf((stage) => {
      const sheet = stage.add(cloth({ steps: 10, level: true, at: [0, 0.7, 0] }));
      const weight = stage.add(massPoint({ mass: 0.01, at: [1, 0.5, 1] }));
      stage.add(
        gravity(),
        obstacle(sphere({ radius: 0.5 })),
        spring(pointOn(sheet, [1, 0, 1]), weight, { damping: 0.1 }),
      );
      return [sheet, weight];
    });
    const [low, high] = sheet.bounds.at(1.5);
    expectNear(high[1], 0.56, 0.02);
    expect(low[1]).toBeLessThan(-0.2);
    expect(weight.position.at(1.5)[1]).toBeGreaterThan(-1.3);
  });

  it("lets a soft column sink by Young's modulus", async () => {
    const modulus = 2000;
    const column = await signalsOf((stage) => {
      stage.add(gravity(), floor({ friction: 0 }));
      return stage.add(
        soft(box({ size: [1, 1, 1] }), { at: [0, 0.5, 0], mass: 10, stiffness: modulus, damping: 4, steps: 3 }),
      );
    });
    const [low, high] = column.bounds.at(3);
    expectNear([low[1], 1 - high[1]], [0, (10 * G) / (2 * modulus)], 0.004);
  });

  it('keeps the momentum of a soft body', async () => {
    const total = await signalsOf((stage) =>
      momentum(stage.add(soft(sphere(), { mass: 2, velocity: [1, 2, 3], steps: 2 }))),
    );
    expectNear(total.at(0.5), [2, 4, 6], 1e-9);
  });
});

describe('particles', () => {
  it('lie on the parabola, evenly in time, for as long as they live', async () => {
    const { take } = await open((stage) =>
      stage.add(particles({ rate: 70, life: 0.5, velocity: [1, 3, 0], spread: 0, variation: 0 }), gravity()),
    );
    const points = pointsOf(take, 0.9071);
    expect(points).toHaveLength(35);
    for (const [i, point] of points.entries()) {
      const age = 0.9071 - (29 + i) / 70;
      expectNear(point, [age, 3 * age - (G * age * age) / 2, 0], 1e-5);
    }
  });

  it('fill their cone evenly, are slowed by drag and stay above a floor', async () => {
    const { take } = await open((stage) =>
      stage.add(particles({ burst: 2000, spread: Math.PI / 2, variation: 0 }), drag({ linear: 1 })),
    );
    const points = pointsOf(take, 1);
    const reach = 5 * (1 - Math.exp(-1));
    expectNear(Math.hypot(...points[7]), reach, 1e-4);
    expectNear(points.reduce((sum, [, y]) => sum + y, 0) / 2000, reach / 2, 0.06);
    const floored = await open((stage) => stage.add(particles({ rate: 300 }), floor(), gravity()), { duration: 2 });
    expectNear(Math.min(...pointsOf(floored.take, 1.777).map(([, y]) => y)), 0, 1e-6);
  });
});

it('keeps a flock at its speed, near home and flying alike', async () => {
  const { take } = await open((stage) => stage.add(flock({ count: 60, radius: 4, speed: 2 })), { duration: 6 });
  const birds = (t: number) => {
    const matrices = [...(take.at(t).views[0].items[0].instances?.matrices ?? [])];
    return Array.from({ length: 60 }, (_, i) => matrices.slice(12 * i + 9, 12 * i + 12));
  };
  const [now, next] = [birds(5), birds(5.01)];
  const apart = (a: number[], b: number[]) => Math.hypot(...a.map((x, k) => x - b[k]));
  const velocities = now.map((place, i) => place.map((x, k) => (next[i][k] - x) / 0.01));
  const disagreements = now.map((place, i) => {
    const [, nearest] = [...now.keys()].sort((a, b) => apart(place, now[a]) - apart(place, now[b]));
    expect(Math.hypot(...place)).toBeLessThan(6);
    expectNear(Math.hypot(...velocities[i]), 2, 0.8);
    return apart(velocities[i], velocities[nearest]);
  });
  expect(disagreements.sort()[30]).toBeLessThan(0.5);
});
