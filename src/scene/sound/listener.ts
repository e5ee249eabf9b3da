import { checkPositive, checkVec3, mustBe } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Varying } from '../../time/signal.ts';
import { type Place, pointOf } from '../camera.ts';
import { Located } from '../handle.ts';
import { type Node, nodeOf } from '../node.ts';
import { readSettings } from '../settings.ts';
import { shotAt } from '../shot.ts';
import type { Space } from '../space.ts';
import type { Listener } from './soundtrack.ts';

/** The options of `listener`. */
export interface ListenerOptions {
  /** A handle whose place and bearing it takes: it faces the handle's -Z, with +X on its right. */
  readonly on?: Located;
  /** In place of a head, two microphones. Each feeds one channel, and hears alike in all directions. */
  readonly left?: Place;
  readonly right?: Place;
  /** Up to this distance a sound is at full amplitude; beyond, it falls with the distance. 1 unless given. */
  readonly near?: Varying<number>;
  /** 343 unless given; `Infinity` does away with the Doppler shift. */
  readonly speedOfSound?: Varying<number>;
}

interface ListenerValues {
  readonly left?: Vec3;
  readonly right?: Vec3;
  readonly near: number;
  readonly speedOfSound: number;
}

const SPEED_IN_AIR = 343;

/** Hears the film in place of the camera, from where this node is, while it is on stage. */
export function listener(options: ListenerOptions = {}): Node {
  const rules = {
    left: [checkVec3],
    right: [checkVec3],
    near: [checkPositive, 1],
    speedOfSound: [
      (what: string, value: unknown) => (value === Infinity ? value : checkPositive(what, value)),
      SPEED_IN_AIR,
    ],
  } as const;
  if (options instanceof Located)
    throw mustBe('listener: its argument', 'options, as in listener({ on: handle })', options);
  const { on, left, right } = options;
  const settings = readSettings<ListenerValues>(
    'listener',
    { ...options, left: pointOf(left), right: pointOf(right) },
    rules,
    ['on'],
  );
  if ((left === undefined) !== (right === undefined)) {
    throw new KinoraError('listener: microphones come in pairs.', { remedy: 'Give both left and right.' });
  }
  if (on !== undefined && !(on instanceof Located)) throw mustBe('listener: on', 'a handle, as stage.add returns', on);
  const node = nodeOf({
    kind: 'listener',
    settings,
    mount: (placed) => placed.run.timeline.score.journal.append(placed.space.listeners, placed),
  });
  return on ? node.transform(on.transform) : node;
}

function headAt(matrix: Mat4): Pick<Listener, 'ears' | 'right'> {
  return { ears: [mat.origin(matrix)], right: vec.normalize(mat.column(matrix, 0)) };
}

/** Who hears a view at a time of the take: the latest listener on stage, or else the camera. */
export function listenerAt(space: Space, t: number): Listener {
  const placed = space.listeners.findLast((it) => it.run.isPlaying(t) && it.isVisible(it.run.timeline.fromTake(t)));
  if (!placed) {
    const shot = shotAt(space, t);
    const { matrix, screen } = shot.cameraAt(shot.place.run.timeline.fromTake(t));
    // An automatic camera may stand anywhere from nanometres to light years away, and must still hear its scene.
    return { ...headAt(matrix), near: shot.settings.at.signal ? 1 : screen.distance / 2, speedOfSound: SPEED_IN_AIR };
  }
  const own = placed.run.timeline.fromTake(t);
  const { left, right, near, speedOfSound } = placed.values(own) as ListenerValues;
  const matrix = placed.worldMatrix(own);
  const head = { ...headAt(matrix), near, speedOfSound };
  return left && right
    ? { ...head, ears: [mat.transformPoint(matrix, left), mat.transformPoint(matrix, right)] }
    : head;
}
