// What a way of turning one part into another must offer. `methods/table.ts` lists them.
import type { Vec3 } from '../math/vec3.ts';
import type { Item } from '../scene/frame.ts';
import type { Plan } from './plan.ts';

/** What a user can force. */
export const METHOD_NAMES = [
  'vertices',
  'blobs',
  'csg',
  'patches',
  'star',
  'sphere',
  'field',
  'outlines',
  'lines',
  'copies',
  'scale',
] as const;

/** A way of making two surfaces correspond. */
export type MethodName = (typeof METHOD_NAMES)[number];

/** What moves as one: usually one item, but also the faces of a CSG solid, or all of a side's flat text. */
export interface Part {
  /** The same at every time. */
  readonly id: string;
  /** What `pairs` and `--explain` call it. */
  readonly name: string;
  /** The names that were given to it and to what holds it, outermost first. */
  readonly path: readonly string[];
  readonly kind: 'surface' | 'outline' | 'lines' | 'points' | 'copies';
  /** In the morph's coordinates. */
  readonly items: readonly Item[];
}

/** What the user said of one set of parts. */
export interface Wishes {
  /** The method that was forced, if one was. */
  readonly method?: MethodName;
  readonly rigid: boolean;
  /** For each landmark, its place on each part, in the morph's coordinates. */
  readonly landmarks: readonly (readonly Vec3[])[];
  /** The parts' size, as a share of their sides'. */
  readonly share: number;
  /** The parts as they were when the morph came on stage, for choices that must not change while they move. */
  readonly first: readonly Part[];
  /** A morph of its own between what the parts are made of. */
  planOf(sides: readonly (readonly Part[])[]): Pick<Plan, 'itemsAt'>;
}

/**
 * The in-between for some weights, which add up to 1, and of which at least two are above 0. Its parts have the shapes
 * that it was prepared for, but each may since have moved as a whole, or changed its material.
 */
export type Blend = (parts: readonly Part[], weights: readonly number[]) => Item[];

export interface Method {
  readonly name: MethodName;
  /** Works out the correspondence between one part of each side; or says why it cannot, as "the source is open". */
  prepare(parts: readonly Part[], wishes: Wishes): Blend | string;
}

/** What messages call the part of one side. */
export function roleOf(side: number, count: number): string {
  return side === 0 ? 'the source' : count === 2 ? 'the target' : `target ${side}`;
}

/** The first complaint that `fault` has about any side, as "the source is open". */
export function firstFault<T>(sides: readonly T[], fault: (side: T) => string | undefined | false): string | undefined {
  for (const [index, side] of sides.entries()) {
    const found = fault(side);
    if (found) return `${roleOf(index, sides.length)} ${found}`;
  }
  return undefined;
}
