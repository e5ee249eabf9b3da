// Nodes that bend space, and whatever lies in it.
import * as box from '../../math/bounds.ts';
import {
  checkDirection,
  checkFunction,
  checkInteger,
  checkList,
  checkNonNegative,
  checkNumber,
  checkRange,
  checkVec3,
  mustBe,
} from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Node } from '../../scene/node.ts';
import { REQUIRED, readSettings, type SettingRules } from '../../scene/settings.ts';
import { reuseLast } from '../../time/reuse.ts';
import { checked, type Varying } from '../../time/signal.ts';
import { deformer, type Subject } from './deformer.ts';
import { bending, latticeWarp, restPoints, type Spine, tapering, twisting } from './warps.ts';

/** The line along which a shape is bent, twisted or tapered. It runs through the middle of the shape's bounds. */
export interface SpineOptions {
  /** Its direction, from the end that stays still: up, unless given. */
  readonly axis?: Varying<Vec3>;
  /** The coordinates along the axis between which the shape changes: all of the shape, unless given. */
  readonly range?: Varying<readonly [number, number]>;
}

/** The options of `bend`. */
export interface BendOptions extends SpineOptions {
  /** How far the free end turns. */
  readonly angle: Varying<number>;
  /** The side that it bends to: +X unless given, or up if the axis is X. */
  readonly toward?: Varying<Vec3>;
}

/** The options of `twist`. */
export interface TwistOptions extends SpineOptions {
  /** How far the free end turns, anticlockwise as seen from beyond it. */
  readonly angle: Varying<number>;
}

/** The options of `taper`. */
export interface TaperOptions extends SpineOptions {
  /** What the free end's width is multiplied by. */
  readonly factor: Varying<number>;
}

interface SpineValues {
  readonly axis?: Vec3;
  readonly range?: readonly [number, number];
}

const SPINE_RULES: SettingRules<SpineValues> = { axis: [checkDirection], range: [checkRange] };

function spineOf({ axis: given, range }: SpineValues, subject: Subject): Spine {
  const axis = vec.normalize(given ?? subject.up);
  const [start, end] = range ?? subject.extentAlong(axis);
  if (range && end <= start) throw mustBe('range', 'a start and a greater end', range);
  return {
    base: vec.addScaled(vec.reject(box.centre(subject.bounds), axis), axis, start),
    axis,
    length: end - start,
    isWhole: !range,
  };
}

function sideOf({ axis }: Spine, toward: Vec3 | undefined, up: Vec3): Vec3 {
  const sides = (toward ? [toward] : [vec.X, up]).map((side) => vec.reject(vec.normalize(side), axis));
  const side = sides.find((it) => vec.length(it) > 1e-6);
  if (side) return vec.normalize(side);
  throw new KinoraError('toward lies along the axis.', { remedy: 'Give a direction across it.' });
}

/** Bends a node into an arc. Its middle line keeps its length. */
export function bend(node: Node, options: BendOptions): Node {
  const rules = { ...SPINE_RULES, angle: [checkNumber, REQUIRED], toward: [checkDirection] } as const;
  const settings = readSettings<SpineValues & { angle: number; toward?: Vec3 }>('bend', options, rules);
  const warpOf = reuseLast(bending);
  return deformer('bend', node, settings, (values, subject) => {
    const spine = spineOf(values, subject);
    return warpOf(spine, values.angle, sideOf(spine, values.toward, subject.up));
  });
}

/** Turns each slice of a node about its middle line, further the further along it lies. */
export function twist(node: Node, options: TwistOptions): Node {
  const rules = { ...SPINE_RULES, angle: [checkNumber, REQUIRED] } as const;
  const settings = readSettings<SpineValues & { angle: number }>('twist', options, rules);
  const warpOf = reuseLast(twisting);
  return deformer('twist', node, settings, (values, subject) => warpOf(spineOf(values, subject), values.angle));
}

/** Narrows or widens a node evenly along its middle line. */
export function taper(node: Node, options: TaperOptions): Node {
  const rules = { ...SPINE_RULES, factor: [checkNonNegative, REQUIRED] } as const;
  const settings = readSettings<SpineValues & { factor: number }>('taper', options, rules);
  const warpOf = reuseLast(tapering);
  return deformer('taper', node, settings, (values, subject) => warpOf(spineOf(values, subject), values.factor));
}

/** The options of `lattice`. */
export interface LatticeOptions {
  /** Its points along X, Y and Z, from 2 to 16 each: 3 unless given. They fill the node's bounds evenly. */
  readonly counts?: number | Vec3;
  /** Where a point goes, from where it lies at rest. */
  readonly move?: (point: Vec3, t: number) => Vec3;
  /** Single points, each by its indices from 0, with how far it is pulled. */
  readonly pulls?: readonly (readonly [indices: Vec3, by: Varying<Vec3>])[];
  /** Multiplies how far each point moves: 1 unless given. */
  readonly amount?: Varying<number>;
}

const MOST_COUNT = 16;

/** Free-form deformation: a node follows the points of a lattice around it, as a Bézier curve follows its own. */
export function lattice(node: Node, options: LatticeOptions): Node {
  const fixed = ['counts', 'move', 'pulls'];
  const settings = readSettings<{ amount: number }>('lattice', options, { amount: [checkNumber, 1] }, fixed);
  const { counts: given = 3, move = (point: Vec3): Vec3 => point } = options;
  const three = checkVec3('lattice: counts', typeof given === 'number' ? [given, given, given] : given);
  const counts = three.map((count) => checkInteger('lattice: each of counts', count, 2, MOST_COUNT)) as unknown as Vec3;
  checkFunction('lattice: move', move);
  const pulls = checkList((what, pull) => {
    if (!Array.isArray(pull) || pull.length !== 2) throw mustBe(what, 'such as [[0, 2, 0], [0.5, 0, 0]]', pull);
    const [i, j, k] = checkVec3(what, pull[0]).map((at, axis) =>
      checkInteger(`${what}: an index`, at, 0, counts[axis] - 1),
    );
    return { index: i + counts[0] * (j + counts[1] * k), by: checked(what, pull[1], checkVec3) };
  }, 0)('lattice: pulls', options.pulls ?? []);
  const warpOf = reuseLast(latticeWarp);
  return deformer('lattice', node, settings, ({ amount }, { bounds }, t) => {
    const offsets = restPoints(bounds, counts).map((rest) =>
      vec.sub(checkVec3('what move gives', move(rest, t)), rest),
    );
    for (const { index, by } of pulls) offsets[index] = vec.add(offsets[index], by.at(t));
    const scaled = offsets.map((offset) => vec.scale(offset, amount));
    return warpOf(bounds, counts, scaled);
  });
}
