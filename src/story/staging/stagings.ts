// What the scripts of a take came to, for tools that show them.
import type { Production } from '../../scene/production.ts';
import type { Run } from '../../scene/run.ts';
import type { Performance } from '../run/performance.ts';
import type { Cast } from './cast.ts';
import type { Plan } from './plan.ts';

/** One master script, with all its subscripts. */
export interface Staging {
  readonly run: Run;
  readonly performance: Performance;
  readonly plan: Plan;
  readonly cast: Cast;
}

const stagings = new WeakMap<Production, Staging[]>();

/** In the order in which they began to be staged. */
export function stagingsOf(production: Production): readonly Staging[] {
  return stagings.get(production) ?? [];
}

/** Keeps a staging for as long as its take lives. */
export function noteStaging(staging: Staging): void {
  const { production } = staging.run;
  stagings.set(production, [...stagingsOf(production), staging]);
}
