// What `handle.to` can animate: for each name, what it is now and how a user's target for it is read.
import { checkBoolean, checkNonNegative, checkVec3 } from '../math/check.ts';
import type { Color } from '../math/color.ts';
import { type ColorLike, checkColor } from '../math/css-color.ts';
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import { checkQuat, type Quat, type QuatLike } from '../math/quat.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Check, Varying } from '../time/signal.ts';
import type { Place } from './camera.ts';
import { checkFraction, checkIor, PLAIN_FINISH, USUAL_IOR } from './look.ts';
import { defaultLookOf } from './measure.ts';
import { checkScale } from './node.ts';
import type { Placed } from './placed.ts';
import type { OpenSetting } from './shapes/open-settings.ts';

/** What a node on stage can be animated to. Its own options, such as `radius`, and its `properties` can be too. */
export interface Targets {
  /** In the world. */
  readonly position?: Place;
  /** In the world. */
  readonly rotation?: Varying<QuatLike>;
  /** Its own, which its parent's multiplies. */
  readonly scale?: Varying<number | Vec3>;
  readonly color?: Varying<ColorLike>;
  readonly opacity?: Varying<number>;
  readonly visible?: Varying<boolean>;
  readonly roughness?: Varying<number>;
  readonly metalness?: Varying<number>;
  readonly transmission?: Varying<number>;
  readonly ior?: Varying<number>;
  readonly emissive?: Varying<ColorLike>;
  /** Of lines, in pixels. */
  readonly width?: Varying<number>;
  readonly [option: string]: unknown;
}

export interface Animatable<T = unknown> {
  /** The name of its override. */
  readonly key: string;
  readonly check: Check<T>;
  /** What it is while nothing animates it. */
  written(t: number): T;
  /** For a target given in the world, the same in the coordinates that `parent` leads from. */
  fromWorld?(target: T, parent: Mat4): T;
}

function commonProperties(placed: Placed): Record<string, Omit<Animatable, 'key'>> {
  const pose = (t: number): mat.Pose => mat.decompose(placed.writtenMatrix(t));
  const finish = (t: number): typeof PLAIN_FINISH => placed.writtenLook(t).finish ?? PLAIN_FINISH;
  return {
    position: {
      check: checkVec3,
      written: (t) => mat.origin(placed.writtenMatrix(t)),
      fromWorld: (target: Vec3, parent) => mat.transformPoint(mat.invert(parent) ?? mat.IDENTITY, target),
    },
    rotation: {
      check: checkQuat,
      written: (t) => pose(t).rotation,
      fromWorld: (target: Quat, parent) => mat.decompose(parent).rotation.inverse().times(target),
    },
    scale: { check: checkScale, written: (t) => pose(t).scale },
    color: { check: checkColor, written: (t): Color => placed.writtenLook(t).color ?? defaultLookOf(placed, t).color },
    width: { check: checkNonNegative, written: (t) => placed.writtenLook(t).width ?? defaultLookOf(placed, t).width },
    opacity: { check: checkFraction, written: (t) => placed.spec.opacity?.at(t) ?? 1 },
    visible: { check: checkBoolean, written: (t) => placed.spec.visible?.at(t) ?? true },
    roughness: { check: checkFraction, written: (t) => finish(t).roughness },
    metalness: { check: checkFraction, written: (t) => finish(t).metalness },
    transmission: { check: checkFraction, written: (t) => finish(t).transmission ?? 0 },
    ior: { check: checkIor, written: (t) => finish(t).ior ?? USUAL_IOR },
    emissive: { check: checkColor, written: (t) => finish(t).emissive },
  };
}

export function animatablesOf(placed: Placed): Map<string, Animatable> {
  const all = new Map<string, Animatable>();
  for (const [name, value] of Object.entries(placed.spec.properties ?? {})) {
    all.set(name, { key: `property ${name}`, check: (_, target) => target, written: (t) => value.at(t) });
  }
  const settings = Object.entries<OpenSetting<unknown>>(placed.spec.content.settings ?? {});
  for (const [name, { signal, check, workOut }] of settings) {
    const written = (t: number): unknown => (signal ? signal.at(t) : workOut?.(placed, t));
    if (signal || workOut) all.set(name, { key: `setting ${name}`, check, written });
  }
  for (const [name, property] of Object.entries(commonProperties(placed))) all.set(name, { key: name, ...property });
  return all;
}
