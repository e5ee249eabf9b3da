// The reaches that fall short, and what stops them.
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { LIMBS, type Limb } from '../reach/chain.ts';
import { limitInWords } from '../reach/reach.ts';
import type { Performer } from './performer.ts';
import { effectorAt, type Goal, solveAfresh } from './reaching.ts';

/** A limb that should be on its target, and is not. */
export interface Miss {
  readonly limb: Limb;
  /** In metres. */
  readonly miss: number;
  /** What stops it, in words. */
  readonly limit: string;
  /** In the world. */
  readonly target: Vec3;
}

/** Metres within which a limb is on its target. */
const NEAR_ENOUGH = 0.001;

export function missOf(performer: Performer, limb: Limb, t: number): Miss | undefined {
  const layer = performer.layersAt(limb, t).at(-1);
  if (!layer?.goal || layer.slot.progress(t) < 1 || performer.holdOf(layer, t) < 1) return undefined;
  const [goal, pose] = [layer.goal(t) as Goal, performer.poseAt(t)];
  const miss = vec.distance(effectorAt(performer.body, pose, goal), goal.target);
  if (miss <= NEAR_ENOUGH) return undefined;
  const { limit } = solveAfresh(performer.body, pose, { ...goal, restraint: 'shoulder' });
  const target = mat.transformPoint(performer.toWorld(t), goal.target);
  return { limb, miss, limit: limit ? limitInWords(limit) : 'another task', target };
}

export function missesAt(performer: Performer, t: number): Miss[] {
  return LIMBS.flatMap((limb) => missOf(performer, limb, t) ?? []);
}
