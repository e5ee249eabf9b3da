import {
  checkBoolean,
  checkChoice,
  checkDirection,
  checkNumber,
  checkOptions,
  checkPositive,
  checkRange,
  checkVec3,
  mustBe,
} from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { facing } from '../../math/facing.ts';
import type { Quat } from '../../math/quat.ts';
import { clamp } from '../../math/scalar.ts';
import type { Transform } from '../../math/transform.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { timelineBeingBuilt } from '../../time/building.ts';
import { checkEase, type Ease, eased } from '../../time/ease.ts';
import { CURVES, type Curve } from '../../time/keys/key.ts';
import { Keyframes, keys } from '../../time/keys/keys.ts';
import { integral } from '../../time/ode/ode.ts';
import { type Operator, operate, plainOperator, rateFromValues } from '../../time/operation.ts';
import { add, div, mul, sub } from '../../time/operators/arithmetic.ts';
import { max } from '../../time/operators/functions.ts';
import { pose } from '../../time/operators/transforms.ts';
import { checked, Signal, time, type Varying } from '../../time/signal.ts';
import { stageOf } from '../stage.ts';
import { facingAlong } from './facing.ts';
import { Route, routeThrough } from './route.ts';

/** Points to pass, keyframes of a point, or a function of a parameter. */
export type Path = readonly Vec3[] | Signal<Vec3> | ((s: number) => Vec3);

/** The options of `travel`. */
export interface TravelOptions {
  /** The seconds that the whole path takes. Unless given, the time of its keys, or 1. */
  readonly lasts?: number;
  /** In metres a second, in place of `lasts`. */
  readonly speed?: Varying<number>;
  /** The share of the length that it has covered, in place of `lasts`: keys, a variable or a function of time. */
  readonly timing?: Varying<number>;
  /** With `lasts`. Unless given, its speed is constant. */
  readonly ease?: Ease;
  /** When it sets off. Unless given, at its first key, or 0. */
  readonly from?: number;
  /** Joins the end to the start, and goes round and round. */
  readonly closed?: boolean;
  /** How points are joined: `'catmull-rom'` unless given. */
  readonly curve?: Exclude<Curve, 'step'>;
  /** Of a function's parameter: from 0 to 1 unless given. */
  readonly range?: readonly [number, number];
  /** The traveller's own axis that points ahead: Z unless given, or X in a film whose up is Z. */
  readonly forward?: Vec3;
  /** The film's unless given. */
  readonly up?: Vec3;
}

/** Where a traveller is. Give a node `.move(position)`, or `.transform(transform)` to face it along the path too. */
export interface Travel {
  readonly position: Signal<Vec3>;
  /** The unit vector along the path. */
  readonly direction: Signal<Vec3>;
  readonly rotation: Signal<Quat>;
  readonly transform: Signal<Transform>;
  /** How far along the path it is. */
  readonly distance: Signal<number>;
  /** Of the whole path. */
  readonly length: number;
  /** The point at a share of the length, from 0 to 1: `curve(pointAt)` draws the path. */
  readonly pointAt: (share: number) => Vec3;
}

const OPTIONS = ['lasts', 'speed', 'timing', 'ease', 'from', 'closed', 'curve', 'range', 'forward', 'up'] as const;

function routeOf(path: Path, { curve = 'catmull-rom', closed = false, range }: TravelOptions): Route {
  const smooth = CURVES.filter((name) => name !== 'step');
  if (Array.isArray(path)) return routeThrough(path, checkChoice('travel: curve', curve, smooth), closed);
  if (typeof path !== 'function' && !(path instanceof Signal)) {
    throw mustBe('travel: the path', 'a list of points, keys or a function', path);
  }
  const [start, end] = checkRange(
    'travel: range',
    range ?? (path instanceof Keyframes ? [path.start, path.end] : [0, 1]),
  );
  if (!(start < end)) throw mustBe('travel: range', 'from less to more', [start, end]);
  return new Route(checked('travel: each point of the path', path, checkVec3), [start, end]);
}

function checkOnePace(options: TravelOptions): void {
  const given = (['timing', 'speed', 'lasts', 'ease', 'from'] as const).filter((name) => options[name] !== undefined);
  const other = given.slice(1).find((name) => given[0] === 'timing' || (given[0] === 'speed' && name !== 'from'));
  if (other) throw new KinoraError(`travel: ${given[0]} and ${other} cannot both be given.`, { remedy: 'Keep one.' });
}

const WHOLE_LAPS: Operator = { ...plainOperator('laps', Math.floor), rate: ({ rates }) => mul(0, rates[0]) };

/** The share of the length covered, counting on past 1 on a closed path. */
function progressOf(path: Path, length: number, options: TravelOptions): Signal<number> {
  checkOnePace(options);
  const [first, span] = path instanceof Keyframes ? [path.start, path.end - path.start] : [0, 1];
  const { timing, speed, lasts = span, ease = 'linear', from = first, closed } = options;
  checkNumber('travel: from', from);
  if (timing !== undefined) return checked('travel: timing', timing, checkNumber);
  const elapsed = max(sub(time, from), 0);
  if (speed !== undefined) {
    const pace = checked('travel: speed', speed, checkNumber);
    return div(pace.isConstant ? mul(pace, elapsed) : integral(pace, 0, { from }), length);
  }
  const easing = checkEase('travel: ease', ease);
  checkPositive('travel: lasts', lasts);
  if (!closed)
    return eased(
      easing,
      keys([
        [from, 0],
        [from + lasts, 1],
      ]),
    );
  const laps = operate<number>(WHOLE_LAPS, [div(elapsed, lasts)]);
  return add(laps, eased(easing, sub(div(elapsed, lasts), laps)));
}

/** Keeps a share between 0 and 1. At an end it moves only if it is heading back in. */
const ON_PATH: Operator = {
  name: 'clamp',
  evaluate: (share) => clamp(share as number, 0, 1),
  rate: (application) =>
    rateFromValues(application, (share: number, rate: number) =>
      (rate > 0 ? share >= 0 && share < 1 : share > 0 && share <= 1) ? rate : 0,
    ),
};

/** Goes along a path at a constant speed, or by a timing of its own, however the path's points are spaced. */
export function travel(path: Path, options: TravelOptions = {}): Travel {
  const timeline = timelineBeingBuilt();
  const {
    closed = false,
    up: givenUp = timeline ? stageOf(timeline).current.up : vec.Y,
    forward,
  } = checkOptions('travel', options, OPTIONS);
  checkBoolean('travel: closed', closed);
  const up = vec.normalize(checkDirection('travel: up', givenUp));
  const ownFacing = facing(checkDirection('travel: forward', forward ?? (Math.abs(up[2]) > 0.9 ? vec.X : vec.Z)), up);
  const route = routeOf(path, options);
  const { length } = route;
  const progress = progressOf(path, length, options);
  const distance = mul(
    length,
    closed ? sub(progress, operate<number>(WHOLE_LAPS, [progress])) : operate<number>(ON_PATH, [progress]),
  );
  const direction = operate<Vec3>(
    plainOperator('direction', (along: number) => route.directionAt(along)),
    [distance],
  );
  const position = operate<Vec3>(
    {
      name: 'travel',
      evaluate: (along) => route.pointAt(along as number),
      rate: ({ rates }) => mul(rates[0], direction),
    },
    [distance],
  );
  let facingAt: ((along: number) => Quat) | undefined;
  const rotation = distance.map((along) => {
    facingAt ??= facingAlong(route, up, closed);
    return facingAt(along).times(ownFacing.inverse());
  });
  const pointAt = (share: number): Vec3 => route.pointAt(share * length);
  return { position, direction, rotation, transform: pose({ position, rotation }), distance, length, pointAt };
}
