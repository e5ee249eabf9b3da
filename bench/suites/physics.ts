// What a frame of physics costs: a net of springs, particles, and rigid bodies beside the bare engine.
import { box, type Film, film, type Take, type Vec3 } from 'kinora';
import { load } from 'kinora/node';
import { drag, energy, floor, gravity, massPoints, particles, rigid } from 'kinora/physics';
import { loadRapier } from '../../src/physics/rigid/rapier.ts';
import { cpuSeconds, report, yardstick } from '../harness/index.ts';

const FPS = 30;
const T = await yardstick();
const CAMERA = { at: [20, 20, 40], lookAt: [0, 0, 0] } as const;

/**
 * The CPU time for all frames of a film, each simulated and made into a Frame. Finding the scene's size runs the film
 * once before its first frame, so another take does that, and shares what it found as it would with a worker.
 */
async function play(made: Film): Promise<{ take: Take; seconds: number }> {
  const [scout, take] = [await load(made), await load(made)];
  scout.at(0);
  take.adopt({ time: 0, facts: scout.share(0).facts, checkpoints: new Map() });
  const seconds = await cpuSeconds(() => {
    for (let frame = 0; frame < take.duration * FPS; frame++) take.at(frame / FPS);
  });
  return { take, seconds };
}

async function reportSeek(name: string, { take, seconds }: { take: Take; seconds: number }): Promise<void> {
  const times = Array.from({ length: 20 }, (_, i) => take.duration * (0.97 - 0.0473 * i));
  const seeking = await cpuSeconds(() => {
    for (const t of times) take.at(t);
  });
  report(`${name}: a seek back, with its frame`, (100 * seeking) / times.length / seconds, '% of a run', { atMost: 2 });
}

/** A square drum skin of 10,224 springs of no length, whose lowest mode rings at 5 Hz. A sharp pluck excites the rest. */
function net(): Film {
  const side = 72;
  const all = Array.from({ length: side * side }, (_, i) => [i % side, Math.floor(i / side)]);
  const isRim = (i: number): boolean => all[i].some((k) => k === 0 || k === side - 1);
  const height = (i: number, j: number): number =>
    4 * Math.sin((Math.PI * i) / (side - 1)) * Math.sin((Math.PI * j) / (side - 1)) + (i === 20 && j === 30 ? 2 : 0);
  const at = all.map(([i, j]): Vec3 => [i, height(i, j), j]);
  const springs = all.flatMap(([i, j], n) =>
    [i > 0 ? n - 1 : -1, j > 0 ? n - side : -1].filter((other) => other >= 0).map((other) => [other, n] as const),
  );
  const stiffness = (2 * Math.PI * 5) ** 2 / (8 * Math.sin(Math.PI / (2 * (side - 1))) ** 2);
  return film({ duration: 10 }, (stage) => {
    stage.camera(CAMERA);
    stage.add(massPoints({ at, springs, stiffness, length: 0, pinned: [...all.keys()].filter(isRim) }));
    // The energy of the flat, taut net is left out, since it would hide any drift in that of the ringing.
    stage.watch(
      'energy',
      energy().map((joules) => joules - (springs.length * stiffness) / 2),
    );
  });
}

const ringing = await play(net());
const energies = Array.from({ length: 42 }, (_, i) => ringing.take.sample((10 * i) / 41).values.energy as number);
const drift = Math.max(...energies.map((joules) => Math.abs(joules / energies[0] - 1)));
report('10,000 springs: a frame', ringing.seconds / (10 * FPS) / T, 'T', { atMost: 0.25 });
report('10,000 springs: change in energy over 10 s', 100 * drift, '%', { atMost: 0.1 });
await reportSeek('10,000 springs', ringing);

const spray = await play(
  film({ duration: 10 }, (stage) => {
    stage.camera(CAMERA);
    stage.add(
      particles({ burst: 100_000, life: 11, bounce: 0.8, colors: ['white', 'blue'] }),
      gravity(),
      drag(),
      floor({ size: 20 }),
    );
  }),
);
report('100,000 particles: a frame', spray.seconds / (10 * FPS) / T, 'T', { atMost: 0.1 });
await reportSeek('100,000 particles', spray);

const SECONDS = 5;
const places = Array.from({ length: 1000 }, (_, i): Vec3 => {
  const layer = Math.floor(i / 100);
  return [1.3 * (i % 10) + 0.35 * layer, 1 + 1.5 * layer, 1.3 * (Math.floor(i / 10) % 10) + 0.2 * layer];
});

/** The same boxes, with the same step, in Rapier as it comes, with each pose read. It gives what plays a frame. */
async function bareEngine(): Promise<() => void> {
  const { World, ColliderDesc, HalfSpace, RigidBodyDesc } = await loadRapier();
  const world = new World({ x: 0, y: -9.81, z: 0 });
  world.timestep = 1 / 120;
  world.createCollider(new ColliderDesc(new HalfSpace({ x: 0, y: 1, z: 0 })));
  const bodies = places.map((place) => world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(...place)));
  for (const body of bodies) world.createCollider(ColliderDesc.cuboid(0.5, 0.5, 0.5), body);
  return () => {
    for (let step = 0; step < 120 / FPS; step++) world.step();
    for (const body of bodies) [body.translation(), body.rotation()];
  };
}

const pile = film({ duration: SECONDS }, (stage) => {
  stage.camera(CAMERA);
  stage.add(floor({ size: 60 }), gravity());
  const [first] = places.map((at) => stage.add(rigid(box(), { at })));
  stage.watch('first', first.position);
});

// A first run pays for compiling the engine. Then the two take turns, so that both meet the same machine.
(await load(pile)).sample(1.5);
const [bareFrame, take] = [await bareEngine(), await load(pile)];
let [bare, simulating, drawing] = [0, 0, 0];
for (let frame = 1; frame <= SECONDS * FPS; frame++) {
  bare += await cpuSeconds(bareFrame);
  simulating += await cpuSeconds(() => take.sample(frame / FPS));
  drawing += await cpuSeconds(() => take.at(frame / FPS));
}
report('1,000 rigid bodies: with checkpoints, against the bare engine', simulating / bare, 'x', { atMost: 1.3 });
report('1,000 rigid bodies: the same, and a Frame of their 1,000 nodes', (simulating + drawing) / bare, 'x');
await reportSeek('1,000 rigid bodies', { take, seconds: simulating + drawing });
