// An animation of a constrained variable is a rule of strength 'strong': the variable equals the animation's course.
import type { Drive } from '../time/drive.ts';
import { INSTANT, type Timeline } from '../time/timeline.ts';
import { Variable } from '../time/variable.ts';
import { canBeShared, type Rule } from './relations/relation.ts';
import { type AnyTrack, freedomOf } from './relations/terms.ts';
import { isSmooth, SegmentSignal } from './smooth.ts';

/** A drive, and the value that it took over. That is absent once it has arrived and only follows its target. */
export interface Pull {
  readonly drive: Drive<unknown>;
  readonly origin?: () => unknown;
}

class Course extends SegmentSignal {
  readonly reachesItsEnd: boolean;
  readonly #pull: Pull;

  constructor(pull: Pull) {
    super();
    this.#pull = pull;
    this.reachesItsEnd = isSmooth(pull.drive.move.target);
  }

  protected compute(t: number): unknown {
    const { drive, origin = () => undefined } = this.#pull;
    return drive.valueAt(t, origin);
  }

  /** At its end, the rate with which it arrives: what is let go goes on at that. */
  override derivativeAt(t: number, order: number): unknown {
    const { drive, origin } = this.#pull;
    if (!origin) return drive.rateAt(t, order, () => undefined);
    return drive.rateAt(Math.min(t, drive.end - 2 * INSTANT), order, origin);
  }
}

export function ruleOfPull(track: AnyTrack, pull: Pull, sequence: number): Rule {
  const course = new Course(pull);
  const references = [{ track, order: 0 }];
  const freedom = freedomOf(track);
  return {
    relation: {
      name: undefined,
      site: pull.drive.cue.site,
      references,
      ways: [{ outputs: references, solve: () => [course] }],
      subjects: [],
      size: canBeShared(freedom) ? freedom : undefined,
      sides: () => [[new Variable(track), course]],
    },
    timeline: track.timeline as Timeline,
    strength: 'strong',
    sequence,
    driven: track,
  };
}
