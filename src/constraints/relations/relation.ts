import type { Site } from '../../math/site.ts';
import type { Term } from '../../time/operation.ts';
import type { Timeline } from '../../time/timeline.ts';
import { type AnyTrack, freedomOf, type Reference } from './terms.ts';

/** What a variable or its derivative was when the present plan began. */
export type Held = (reference: Reference) => Term;

/** One direction in which a relation can be solved. */
export interface Way {
  readonly outputs: readonly Reference[];
  /** Gives the outputs in terms of the other variables. Without it, they are found numerically. */
  readonly solve?: (held: Held) => readonly Term[];
  /** The variables that its output multiplies or divides. */
  readonly scales?: readonly AnyTrack[];
}

/** One thing that is to hold among variables. */
export interface Relation {
  readonly name: string | undefined;
  readonly site: Site;
  /** All that the solver can see it read or write. */
  readonly references: readonly Reference[];
  readonly ways: readonly Way[];
  /** The variables that it changes if nothing says otherwise. */
  readonly subjects: readonly AnyTrack[];
  /** How many numbers it fixes, where those can come from several variables or be part of one. */
  readonly size: number | undefined;
  /** Whether, with no exact solution, the nearest will do. */
  readonly isWish?: boolean;
  /** The two sides, if it is an equation. */
  readonly terms?: readonly Term[];
  /** What defines the variables that stand in for its integrals. Those hold from the start of their film, for ever. */
  readonly laws?: readonly Relation[];
  /** Pairs that are equal when it holds by writing `outputs`. */
  sides(outputs: readonly AnyTrack[], held: Held): (readonly [Term, Term])[];
}

export const STRENGTHS = ['required', 'strong', 'medium', 'weak'] as const;

/** No number of weaker constraints outweighs a stronger one. Animations are `'strong'`. */
export type Strength = (typeof STRENGTHS)[number];

/** A relation in force: one that was asserted, or that an animation stands for. */
export interface Rule {
  readonly relation: Relation;
  /** The time in which its terms are read and differentiated. */
  readonly timeline: Timeline;
  readonly strength: Strength;
  /** Later rules have higher ones. */
  readonly sequence: number;
  /** The variable of the animation that it stands for. */
  readonly driven?: AnyTrack;
}

/** Larger values are planned as wholes, since sharing out their numbers costs the square of their count. */
const MOST_SHARED = 16;

export function canBeShared(freedom: number | undefined): freedom is number {
  return freedom !== undefined && freedom <= MOST_SHARED;
}

/** How many of the planner's slots stand for a variable. */
export function slotCount(track: AnyTrack): number {
  const freedom = freedomOf(track);
  return canBeShared(freedom) ? freedom : 1;
}

export function tracksOf({ outputs }: Way): AnyTrack[] {
  return outputs.map(({ track }) => track);
}

/** The way that writes just these variables. */
export function wayTo(ways: readonly Way[], tracks: readonly AnyTrack[]): Way | undefined {
  return ways.find(({ outputs }) => outputs.length === tracks.length && outputs.every((o) => tracks.includes(o.track)));
}

export function differentiatedIn({ references }: Relation): AnyTrack[] {
  return references.filter(({ order }) => order > 0).map(({ track }) => track);
}

/**
 * The ways that keep a law of motion what it is. The `k` of `k * x` is not solved for while `x` has a derivative in
 * some rule; and a law that can give way to an animation does so, sooner than change what else it reads.
 */
export function openWays({ relation, strength }: Rule, differentiated: ReadonlySet<AnyTrack>): readonly Way[] {
  if (differentiated.size === 0) return relation.ways;
  const yields = strength !== 'required' && differentiatedIn(relation).length > 0;
  return relation.ways.filter(({ outputs, scales = [] }) => {
    if (yields) return outputs.some(({ order }) => order > 0);
    return differentiated.has(outputs[0].track) || !scales.some((track) => differentiated.has(track));
  });
}
