import type { Animation, CheckedTiming } from '../time/animation.ts';
import type { Drive } from '../time/drive.ts';
import type { Signal } from '../time/signal.ts';
import type { Timeline } from '../time/timeline.ts';
import { Track } from '../time/track.ts';
import { driving, Variable } from '../time/variable.ts';

/** The variables through which a handle takes over properties of what it holds. Each is made on first use. */
export class Overrides {
  readonly #timeline: Timeline;
  readonly #variables = new Map<string, Variable<unknown>>();

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
  }

  /** `base` is what the property would be if nothing animated it. */
  animate<T>(name: string, base: Signal<T>, to: { target: Signal<T>; from?: T } & CheckedTiming): Animation {
    const variable = this.#variables.get(name) ?? new Variable(new Track<unknown>(base, this.#timeline));
    this.#variables.set(name, variable);
    return driving(variable.track, to.lasts, to);
  }

  drives(name: string): readonly Drive<unknown>[] {
    return this.#variables.get(name)?.track.drives ?? [];
  }

  /** The animated value, or nothing while the property is still its own. */
  at<T>(name: string, t: number): T | undefined {
    const variable = this.#variables.get(name);
    if (!variable) return undefined;
    const { track } = variable;
    const isTakenOver = track.drivesStartedBy(t) > 0 || track.drives[0]?.move.from !== undefined;
    return isTakenOver ? (variable.at(t) as T) : undefined;
  }
}
