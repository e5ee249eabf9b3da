// Forces that users write themselves.
import { checkFunction, checkOptions, checkVec3 } from '../../math/check.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Node } from '../../scene/node.ts';
import { REQUIRED, readSettings } from '../../scene/settings.ts';
import { type Varying, valueAt } from '../../time/signal.ts';
import type { Crowd, Law } from '../world/law.ts';
import { type ForceOptions, influenceNode, type Scope } from './influence.ts';

function pushAll(points: Int32Array, { share }: Crowd, force: Float64Array, forceOn: (point: number) => Vec3): void {
  for (let i = 0; i < points.length; i++) {
    const value = forceOn(points[i]);
    for (let k = 0; k < 3; k++) force[3 * points[i] + k] += share[points[i]] * value[k];
  }
}

/** A push in newtons that is the same everywhere, and may vary with time. Animate it as `force`. */
export function force(value: Varying<Vec3>, options: ForceOptions = {}): Node {
  const { on } = checkOptions('force', options, ['on']);
  const settings = readSettings<{ force: Vec3 }>('force', { force: value }, { force: [checkVec3, REQUIRED] });
  const law = ({ points, values }: Scope<{ force: Vec3 }>): Law => ({
    points,
    usesVelocity: false,
    hasSteadyPace: true,
    push(crowd, total, t): void {
      const push = values(t).force;
      pushAll(points, crowd, total, () => push);
    },
  });
  return influenceNode('force', { on, settings }, { law, linear: (values) => ({ ...values, resistance: 0 }) });
}

/** What a field is told of a body. */
export interface FieldPoint {
  readonly position: Vec3;
  readonly velocity: Vec3;
  readonly mass: number;
}

type FieldFunction = (body: FieldPoint, t: number) => Vec3;

/** A field's stiffness is felt by a nudge of this share of the way that a body is from the origin, or will soon go. */
const NUDGE = 1e-4;
/** Its law is unknown, so it is taken to be this many times as stiff as it feels. */
const CAUTION = 16;
/** Of many points, about this many are nudged. */
const MOST_NUDGES = 64;
const ASKEW: Vec3 = [0.61, 0.53, 0.59];

function fieldLaw(f: FieldFunction, { points, influence }: Scope<unknown>): Law {
  const ask = (body: FieldPoint, t: number): Vec3 =>
    checkVec3('the force that its function gives', valueAt(f(body, t), t));
  const bodyAt = ({ x, v, mass, share }: Crowd, point: number): FieldPoint => ({
    position: vec.read(x, point),
    velocity: vec.read(v, point),
    mass: mass[point] / share[point],
  });
  return {
    points,
    usesVelocity: true,
    hasSteadyPace: false,
    push(crowd, total, t): void {
      const own = influence.ownTime(t);
      influence.attempt(t, () => pushAll(points, crowd, total, (point) => ask(bodyAt(crowd, point), own)));
    },
    pace(crowd, { stiffness, damping }, t): void {
      const own = influence.ownTime(t);
      const { speed } = influence.world.clock;
      for (let i = 0; i < points.length; i += Math.ceil(points.length / MOST_NUDGES)) {
        const point = points[i];
        const body = bodyAt(crowd, point);
        const nudge = NUDGE * (vec.length(body.position) + vec.length(body.velocity) * speed);
        const slope = (name: 'position' | 'velocity', by: number): number => {
          const nudged = { ...body, [name]: vec.addScaled(body[name], ASKEW, by) };
          const change = influence.attempt(t, () => vec.distance(ask(nudged, own), ask(body, own)));
          return (CAUTION * crowd.share[point] * change) / by;
        };
        if (nudge === 0) continue;
        stiffness[point] += slope('position', nudge);
        damping[point] += slope('velocity', nudge / speed);
      }
    },
  };
}

/** A force in newtons on each body, from where it is and how it moves: `field(({ position }, t) => …)`. */
export function field(f: FieldFunction, options: ForceOptions = {}): Node {
  checkFunction('field: its first argument', f);
  const { on } = checkOptions('field', options, ['on']);
  return influenceNode('field', { on }, { isOpaque: true, law: (scope) => fieldLaw(f, scope) });
}
