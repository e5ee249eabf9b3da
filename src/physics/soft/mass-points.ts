import { INSTANCE_STRIDE } from '../../geometry/geometry.ts';
import { checkInteger, checkNonNegative, checkVec3, mustBe } from '../../math/check.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Pen } from '../../scene/content.ts';
import { type Node, nodeOf } from '../../scene/node.ts';
import { readSettings, type SettingRules } from '../../scene/settings.ts';
import { UNIT_SOLIDS } from '../../scene/shapes/solids.ts';
import type { Varying } from '../../time/signal.ts';
import { massProperty } from '../bodies/body.ts';
import { CONTACT_OPTIONS, type ContactOptions, readSurface } from '../nodes/options.ts';
import { beadRadius } from '../nodes/sizes.ts';
import {
  type Blueprint,
  Network,
  type NetworkPicture,
  type NetworkValues,
  pictureOf,
  touchesAtPoints,
} from './network.ts';

/** One value for all points, a list with one for each, or a function of a point's index. */
type ForEachPoint<T> = T | readonly T[] | ((index: number) => T);

/** The options of `massPoints`. */
export interface MassPointsOptions extends ContactOptions {
  /** Where each starts. */
  readonly at: readonly Vec3[];
  readonly velocity?: ForEachPoint<Vec3>;
  /** Of each: 1 kg unless given. The node's `mass` property is their sum. */
  readonly mass?: ForEachPoint<number>;
  /** The indices of those that follow the node's script. */
  readonly pinned?: readonly number[];
  /** Pairs of indices. */
  readonly springs?: readonly (readonly [number, number])[];
  /** Of each spring, as for `spring`. */
  readonly stiffness?: Varying<number>;
  readonly damping?: Varying<number>;
  readonly length?: Varying<number>;
  /** Unless given, they are drawn at a size that suits the scene, and touch things as points. */
  readonly radius?: Varying<number>;
}

const MOST_POINTS = 1_000_000;
/** More than these are drawn as dots. */
const MOST_BALLS = 2000;
/** A ball's radius is at most this share of a spring's length. */
const OF_SPRING = 0.17;

function checkList<T>(what: string, value: unknown, check: (what: string, item: unknown) => T): T[] {
  if (!Array.isArray(value)) throw mustBe(what, 'a list', value);
  return value.map((item, i) => check(`${what}[${i}]`, item));
}

function forEach<T>(what: string, given: unknown, count: number, check: (what: string, item: unknown) => T): T[] {
  const isList = Array.isArray(given) && (check !== checkVec3 || typeof given[0] !== 'number');
  if (isList && given.length !== count) throw mustBe(`${what}: the length of the list`, String(count), given.length);
  const all = Array.from({ length: count }, (_, i) => (typeof given === 'function' ? given(i) : given));
  return checkList(what, isList ? given : all, check);
}

function blueprintOf(options: MassPointsOptions): { blueprint: Blueprint; mass: number } {
  const points = checkList('massPoints: at', options.at, checkVec3);
  const count = checkInteger('massPoints: the number of points', points.length, 1, MOST_POINTS);
  const checkIndex = (what: string, value: unknown): number => checkInteger(what, value, 0, count - 1);
  const checkPair = (what: string, value: unknown): number[] => {
    const pair = checkList(what, value, checkIndex);
    if (pair.length !== 2 || pair[0] === pair[1]) throw mustBe(what, 'the indices of two different points', value);
    return pair;
  };
  const masses = forEach('massPoints: mass', options.mass ?? 1, count, checkNonNegative);
  const mass = masses.reduce((sum, each) => sum + each, 0);
  const velocities = options.velocity && forEach('massPoints: velocity', options.velocity, count, checkVec3);
  const blueprint: Blueprint = {
    points: Float64Array.from(points.flat()),
    velocities: velocities && Float64Array.from(velocities.flat()),
    shares: Float64Array.from(masses, (each) => (mass > 0 ? each / mass : 1 / count)),
    pinned: checkList('massPoints: pinned', options.pinned ?? [], checkIndex),
    ends: Int32Array.from(checkList('massPoints: springs', options.springs ?? [], checkPair).flat()),
    isCoarse: false,
    tune: ({ stiffness = 0, damping = 0 }) => ({ stiffness, damping }),
    touches: ({ radius = 0 }) => touchesAtPoints(count, radius),
  };
  return { blueprint, mass };
}

function drawSprings(pen: Pen, { network, positions, matrix }: NetworkPicture<Blueprint>): void {
  const { ends } = network.blueprint;
  const segments = new Float64Array((9 * ends.length) / 2).fill(Number.NaN);
  for (let end = 0; end < ends.length; end++)
    for (let k = 0; k < 3; k++) segments[3 * (end + (end >> 1)) + k] = positions[3 * ends[end] + k];
  const look = { width: pen.look.width ?? Math.max(1, 2 * pen.pixelScale) };
  if (ends.length > 0) pen.draw({ kind: 'lines', positions: segments }, { matrix, look, key: 'springs' });
}

function drawPoints(pen: Pen, picture: NetworkPicture<Blueprint>, radius: number | undefined): void {
  const { network, positions, matrix } = picture;
  const { count, world, blueprint } = network;
  if (radius === undefined && (count > MOST_BALLS || pen.sceneSize === undefined)) {
    const look = { width: pen.look.width ?? Math.max(1.5, 4 * pen.pixelScale) };
    pen.draw({ kind: 'points', positions }, { matrix, look, key: 'points' });
    return;
  }
  const [a, b] = [0, 1].map((end) => vec.read(blueprint.points, blueprint.ends[end]));
  const most = blueprint.ends.length > 0 ? OF_SPRING * vec.distance(a, b) : Infinity;
  const mass = network.massAt(network.since);
  const matrices = new Float64Array(INSTANCE_STRIDE * count);
  for (let i = 0, at = 0; i < count; i++, at += INSTANCE_STRIDE) {
    const size = radius ?? Math.min(most, beadRadius(pen, world, mass * blueprint.shares[i]));
    matrices[at] = matrices[at + 4] = matrices[at + 8] = size;
    for (let k = 0; k < 3; k++) matrices[at + 9 + k] = positions[3 * i + k];
  }
  pen.draw(UNIT_SOLIDS.sphere, { matrix, instances: { count, matrices }, key: 'points' });
}

/** Many mass points, and springs between them, as one node: far cheaper than as many nodes. */
export function massPoints(options: MassPointsOptions): Node {
  const rules = {
    stiffness: [checkNonNegative, 50],
    damping: [checkNonNegative, 0],
    length: [checkNonNegative],
    radius: [checkNonNegative],
  } as SettingRules<Omit<NetworkValues, 'wind'>>;
  const fixed = ['at', 'velocity', 'mass', 'pinned', 'springs', ...CONTACT_OPTIONS];
  const settings = readSettings('massPoints', options, rules, fixed);
  const surface = readSurface('massPoints', options);
  const { blueprint, mass } = blueprintOf(options);
  return nodeOf({
    kind: 'mass points',
    settings,
    defaultColor: (theme) => theme.surface,
    mount: (placed) => new Network(placed, surface, () => blueprint),
    draw(pen, { radius }, t) {
      const picture = pictureOf(pen, t);
      if (!picture) return;
      drawSprings(pen, picture);
      drawPoints(pen, picture, radius);
    },
  }).properties(massProperty('massPoints', mass));
}
