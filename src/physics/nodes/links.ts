import { byIdentity } from '../../geometry/memo.ts';
import { checkBoolean, checkNonNegative, checkPositive, checkVec3, mustBe } from '../../math/check.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Theme } from '../../scene/content.ts';
import { type Node, nodeOf } from '../../scene/node.ts';
import { readSettings, type SettingRules } from '../../scene/settings.ts';
import type { Varying } from '../../time/signal.ts';
import { type BodyLike, isBodyLike } from '../bodies/body.ts';
import { BodyPoint, checkEnd, type End, Link, type LinkPlan, type LinkValues } from '../forces/link.ts';
import { drawLink } from './link-shapes.ts';

/** The options of `rod`. */
export interface RodOptions {
  /** Unless given, the distance between its ends as it comes on stage. */
  readonly length?: Varying<number>;
  /** How thick it is drawn. Unless given, it suits the scene. */
  readonly radius?: Varying<number>;
}

/** The options of `damper`. */
export interface DamperOptions extends Pick<RodOptions, 'radius'> {
  /** Newtons for each m/s at which its ends part: 1 for a damper, and 0 for a spring, unless given. */
  readonly damping?: Varying<number>;
}

/** The options of `spring`. */
export interface SpringOptions extends RodOptions, DamperOptions {
  /** Newtons for each metre of stretch: 50 unless given. */
  readonly stiffness?: Varying<number>;
  /** Whether it only pulls, like an elastic cord. */
  readonly slack?: boolean;
}

const steelOn = byIdentity(({ background, ink }: Theme) => background.mix(ink, 0.72));

function linkNode(kind: LinkPlan['kind'], ends: readonly End[], options: SpringOptions, rules: object): Node {
  const all = { ...rules, radius: [checkNonNegative] } as unknown as SettingRules<LinkValues>;
  const settings = readSettings<LinkValues>(kind, options, all, kind === 'spring' ? ['slack'] : []);
  const plan = {
    kind,
    ends: ends.map((end, i) => checkEnd(`${kind}: its ${i === 0 ? 'first' : 'second'} end`, end)),
    slack: checkBoolean(`${kind}: slack`, options.slack ?? false),
  };
  return nodeOf({
    kind,
    settings,
    defaultColor: steelOn,
    mount: (placed) => new Link(placed, plan),
    draw: drawLink,
  });
}

/** A coil between two ends, which pulls with `stiffness × (distance − length)`. */
export function spring(from: End, to: End, options: SpringOptions = {}): Node {
  const rules = { stiffness: [checkNonNegative, 50], length: [checkNonNegative], damping: [checkNonNegative, 0] };
  return linkNode('spring', [from, to], options, rules);
}

/** A dashpot between two ends, which resists their parting and their closing. */
export function damper(from: End, to: End, options: DamperOptions = {}): Node {
  return linkNode('damper', [from, to], options, { damping: [checkNonNegative, 1] });
}

/** A weightless bar that keeps two ends at one distance, and turns freely about them. */
export function rod(from: End, to: End, options: RodOptions = {}): Node {
  return linkNode('rod', [from, to], options, { length: [checkPositive] });
}

/** A place in a body's own coordinates, to tie something to. On a soft body, it is the nearest of its points. */
export function pointOn(body: BodyLike, offset: Vec3): BodyPoint {
  if (!isBodyLike(body)) throw mustBe('pointOn: its first argument', 'a body', body);
  return new BodyPoint(body, checkVec3('pointOn: the place', offset));
}
