import type { Timeline } from '../timeline.ts';
import type { Solution } from './solution.ts';

const NOTHING = new Uint8Array(0);

/**
 * Lets the takes of a film share a solution that is made only when first needed. Sharing guesses that it is read at
 * the film's own time. If it cannot get there, each take is left to solve it, and meets any error for itself.
 */
export function offerForSharing(timeline: Timeline, solution: () => Solution): void {
  let isWorthwhile = true;
  timeline.score.journal.append(timeline.score.simulations, {
    id: timeline.newId('solution'),
    timeline,
    share(t): Uint8Array {
      try {
        if (isWorthwhile) return solution().share(t);
      } catch {
        isWorthwhile = false;
      }
      return NOTHING;
    },
    adopt(bytes): void {
      if (bytes.length > 0) solution().adopt(bytes);
    },
  });
}
