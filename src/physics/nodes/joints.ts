import { checkDirection, checkNumber, checkRange, checkVec3, mustBe } from '../../math/check.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import { type Node, nodeOf } from '../../scene/node.ts';
import { readSettings, type SettingRules } from '../../scene/settings.ts';
import type { Varying } from '../../time/signal.ts';
import { type BodyLike, isBodyLike } from '../bodies/body.ts';
import { Joint, type JointPlan, type JointValues } from '../rigid/joint.ts';

/** The options of `ballJoint` and `weld`. */
export interface JointOptions {
  /** The rigid body or obstacle that it is joined to. Unless given, the world. */
  readonly to?: BodyLike;
  /** Where, in the world as the joint comes on stage. Unless given, half way between the two centres of mass. */
  readonly at?: Vec3;
}

/** The options of `hinge` and `slide`. */
export interface AxisJointOptions extends JointOptions {
  /** In the world. Unless given, a hinge's points at the viewer, and a slide's along X. */
  readonly axis?: Vec3;
  /** How far it can go each way from where it starts, in radians or metres. */
  readonly limits?: Vec2;
  /** Drives it at this many radians or metres a second. */
  readonly motor?: Varying<number>;
}

function jointNode(kind: JointPlan['kind'], body: BodyLike, options: AxisJointOptions): Node {
  const hasAxis = kind === 'hinge' || kind === 'slide';
  const rules = (hasAxis ? { motor: [checkNumber] } : {}) as SettingRules<JointValues>;
  const settings = readSettings(kind, options, rules, ['to', 'at', ...(hasAxis ? ['axis', 'limits'] : [])]);
  const { to, at, axis, limits } = options;
  const bodies = to === undefined ? [body] : [body, to];
  for (const it of bodies) if (!isBodyLike(it)) throw mustBe(`${kind}: what it joins`, 'a rigid body', it);
  if (to === body) throw mustBe(`${kind}: to`, 'another body than the first', to);
  const plan = {
    kind,
    bodies,
    at: at === undefined ? at : checkVec3(`${kind}: at`, at),
    axis: axis === undefined ? axis : checkDirection(`${kind}: axis`, axis),
    limits: limits === undefined ? limits : checkRange(`${kind}: limits`, limits),
  };
  if (limits && limits[0] > limits[1]) throw mustBe(`${kind}: limits`, 'in rising order', limits);
  return nodeOf({ kind, settings, mount: (placed) => new Joint(placed, plan) });
}

/** Lets a rigid body only turn about an axis. */
export function hinge(body: BodyLike, options: AxisJointOptions = {}): Node {
  return jointNode('hinge', body, options);
}

/** Lets a rigid body only slide along an axis. */
export function slide(body: BodyLike, options: AxisJointOptions = {}): Node {
  return jointNode('slide', body, options);
}

/** Lets a rigid body only turn, any way, about a point. */
export function ballJoint(body: BodyLike, options: JointOptions = {}): Node {
  return jointNode('ballJoint', body, options);
}

/** Holds a rigid body fast to another, for as long as the weld is on stage. */
export function weld(body: BodyLike, options: JointOptions = {}): Node {
  return jointNode('weld', body, options);
}
