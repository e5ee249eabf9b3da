// What an input and the frame after it cost, at the start of a take and after an hour of use.
import type { Vec3 } from 'kinora';
import { load } from 'kinora/node';
import type { LiveTake } from '../../src/scene/input/live-take.ts';
import { pointerAt } from '../../src/scene/input/pick.ts';
import { Projection } from '../../src/scene/projection.ts';
import { cpuSeconds, median, report } from '../harness/index.ts';

const HOUR = 3600;
/** A gesture takes a second, and one is made every so many. */
const [MOVES, PERIOD] = [30, 6];
const TIMED_GESTURES = 9;

/** Someone at a page. */
class User {
  readonly take: LiveTake;
  /** Whether a frame is worked out after each input. The hour itself goes by without, to keep the suite short. */
  isWatching = false;
  #sequence = 0;

  constructor(take: LiveTake) {
    this.take = take;
  }

  async send(time: number, target: string, value: unknown): Promise<void> {
    await this.take.give([{ time, source: 'user', sequence: this.#sequence++, target, value }]);
    if (this.isWatching) this.take.at(time + 1 / 120);
  }

  /** Presses a point of the scene, and takes it round a small circle of the picture. */
  async drag(start: number, point: Vec3, moves = MOVES): Promise<void> {
    const frame = this.take.at(start);
    const [{ camera, id }] = frame.views;
    const [x, y] = new Projection(camera, frame.size).project(point);
    for (let i = 0; i <= moves; i++) {
      const angle = (2 * Math.PI * i) / moves;
      const pixel = [x + 40 * Math.sin(angle), y + 40 * (1 - Math.cos(angle))] as const;
      const pointing =
        i === 0 ? ({ phase: 'down' } as const) : { heldIn: id, phase: i === moves ? ('up' as const) : undefined };
      await this.send(start + i / MOVES, '@pointer', pointerAt(frame, pixel, pointing).value);
    }
  }

  placeOf(name: string, t: number): Vec3 {
    return this.take.sample(t).objects[name].position;
  }
}

type Gesture = (user: User, t: number) => Promise<void>;

const GESTURES: Record<string, Gesture> = {
  'spring-toy.ts': (user, t) => user.drag(t, user.placeOf('ball 1', t)),
  // Every tenth time, a ball is also added and taken away.
  async 'construction-kit.ts'(user, t): Promise<void> {
    await user.drag(t, user.placeOf('ball', t));
    if (Math.round(t / PERIOD) % 10 !== 0) return;
    for (const [i, tool] of ['Ball', 'Remove'].entries()) {
      await user.send(t + 1.1 + i / 10, tool, true);
      await user.drag(t + 1.1 + i / 10, [3.5, 2, 0], 1);
    }
  },
  async 'color-view.ts'(user, t): Promise<void> {
    for (let i = 0; i < MOVES; i++) await user.send(t + i / MOVES, 'red', { hold: 0.5 + 0.4 * Math.sin(t + i / 10) });
    await user.send(t + 1, 'red', 0.5);
  },
};

/** The median over some gestures, in milliseconds for each input. */
async function costOf(user: User, gesture: Gesture, from: number): Promise<number> {
  const costs: number[] = [];
  user.isWatching = true;
  for (let i = 0; i < TIMED_GESTURES; i++) {
    const [t, before] = [from + i * PERIOD, user.take.inputs.length];
    user.take.at(t);
    costs.push((1000 * (await cpuSeconds(() => gesture(user, t)))) / (user.take.inputs.length - before));
  }
  return median(costs);
}

for (const [name, gesture] of Object.entries(GESTURES)) {
  const open = async (): Promise<User> => new User((await load(`examples/${name}`, { size: [1280, 720] })) as LiveTake);
  const veteran = await open();
  for (let t = 0; t < HOUR; t += PERIOD) await gesture(veteran, t);
  // The new take is timed last, so that both run code that the engine has optimised.
  const [late, early] = [await costOf(veteran, gesture, HOUR), await costOf(await open(), gesture, 2 * PERIOD)];
  if (veteran.take.errors.length > 0) throw new Error(veteran.take.errors[0].message);
  report(`${name}: an input and its frame, at the start`, early, 'CPU ms');
  report(`  after an hour and ${veteran.take.inputs.length} inputs, against that`, late / early, 'times', {
    atMost: 1.25,
  });
}
