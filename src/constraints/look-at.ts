import { checkDirection, checkOptions, checkVec3, mustBe } from '../math/check.ts';
import { facing } from '../math/facing.ts';
import { checkQuat, type Quat } from '../math/quat.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import { checked, type Varying } from '../time/signal.ts';
import { Variable } from '../time/variable.ts';
import { type Constraint, constraint } from './constraint.ts';

/** The options of `lookAt`. */
export interface LookAtOptions {
  /** How the one who looks is turned. */
  readonly rotation: Varying<Quat>;
  /** Where the one who looks is: the origin unless given. */
  readonly from?: Varying<Vec3>;
  /** What is looked at. */
  readonly to: Varying<Vec3>;
  /** The direction of the shape's own that looks: `[0, 0, 1]` unless given. */
  readonly forward?: Varying<Vec3>;
  /** The direction, both the shape's and the world's, that stays upright: `[0, 1, 0]` unless given. */
  readonly up?: Varying<Vec3>;
}

/**
 * The constraint that something faces a point. It turns to follow the point; if it is turned, the point goes round
 * with it, at the distance that it had.
 */
export function lookAt(options: LookAtOptions): Constraint {
  checkOptions('lookAt', options, ['rotation', 'from', 'to', 'forward', 'up']);
  const { rotation, from = vec.ZERO, to, forward = vec.Z, up = vec.Y } = options;
  const orVariable = <T>(name: string, given: Varying<T>, check: (what: string, value: unknown) => T): Varying<T> => {
    if (given === undefined) throw mustBe(`lookAt: ${name}`, 'given', given);
    if (!(given instanceof Variable)) return checked(`lookAt: ${name}`, given, check);
    check(`lookAt: ${name}`, given.track.initial.at(0));
    return given;
  };
  const variables = {
    rotation: orVariable('rotation', rotation, checkQuat),
    from: orVariable('from', from, checkVec3),
    to: orVariable('to', to, checkVec3),
    forward: checked('lookAt: forward', forward, checkDirection),
    up: checked('lookAt: up', up, checkDirection),
  };
  return constraint({
    name: 'lookAt',
    variables,
    methods: [
      {
        outputs: ['rotation'],
        solve({ rotation, from, to, forward, up }) {
          if (vec.distance(from, to) === 0) return { rotation };
          return { rotation: facing(vec.sub(to, from), up).times(facing(forward, up).inverse()) };
        },
      },
      {
        outputs: ['to'],
        solve: ({ rotation, from, to, forward }) => ({
          to: vec.addScaled(
            from,
            checkQuat('lookAt: rotation', rotation).rotate(vec.normalize(forward)),
            vec.distance(from, to),
          ),
        }),
      },
    ],
  });
}
