import { KinoraError } from '../../math/error.ts';
import { countWhile } from '../../math/scalar.ts';
import { type Step, survives } from '../checkpoints.ts';
import { evaluation, noteBreak, noteReach } from '../evaluation.ts';
import { Score } from '../score.ts';
import { Simulation } from '../simulation.ts';
import { hasReached, type Timeline } from '../timeline.ts';
import { Integrator } from './integrator.ts';
import type { Span } from './span.ts';
import type { Accuracy, OdeSystem } from './system.ts';

export interface SolutionOptions extends Accuracy {
  /** The film whose time it runs in, and at whose cues it restarts. */
  readonly timeline?: Timeline;
  /** With one, takes share its checkpoints. Only for one that is read at its film's own time, and at no other. */
  readonly id?: string;
  /** The time from which the state stands. */
  end?(): number;
}

interface Kept {
  readonly span: Span;
  readonly step: Step;
}

/** Recent steps are kept, so that trails and other integrators can look back at no cost. */
const MOST_KEPT_NUMBERS = 2 ** 20;
/** After each so many steps it judges, by their pace, whether it will get there. */
const STEPS_A_REVIEW = 20_000;
const MOST_STEPS_AHEAD = 1e7;
const MOST_SHARED_STEPS_A_SECOND = 5000;

const cueTimes = new WeakMap<Timeline, { readonly edition: number; readonly times: Float64Array }>();

/** When any built cue starts or ends, in order, in one timeline's time. Live ones are breaks of the signals read. */
function cueTimesOf(timeline: Timeline): Float64Array {
  const { edition, cues } = timeline.score;
  const known = cueTimes.get(timeline);
  if (known?.edition === edition) return known.times;
  const all = cues.flatMap((cue) => [cue.start, cue.start + cue.lasts].map((t) => cue.timeline.convert(t, timeline)));
  const times = Float64Array.from(new Set(all)).sort();
  cueTimes.set(timeline, { edition, times });
  return times;
}

/** The state of a system of differential equations, as a pure function of time. */
export class Solution {
  readonly #system: OdeSystem;
  readonly #timeline: Timeline | undefined;
  readonly #integrator: Integrator;
  readonly #simulation: Simulation;
  #kept: Kept[] = [];
  #revision = -1;
  #seen = { edition: -1, revision: -1 };
  #sharedUntil = -Infinity;
  /** The seek under way. */
  #journey: { readonly goal: number; readonly mostSteps: number; steps: number; mark: number } | undefined;

  constructor(system: OdeSystem, { timeline, id = '', ...options }: SolutionOptions = {}) {
    this.#system = system;
    this.#timeline = timeline;
    this.#integrator = new Integrator(system, {
      ...options,
      nextCue: (t) => this.#nextCue(t),
    });
    this.#simulation = new Simulation(timeline ?? new Score().root, this.#integrator, id);
  }

  /** The state at a time, in an array of its own. */
  stateAt(t: number): Float64Array {
    return this.spanAt(t).read(t, new Float64Array(this.#system.size));
  }

  /** The step that holds a time. */
  spanAt(t: number): Span {
    this.#forgetIfStale();
    const { start } = this.#system;
    const goal = Math.max(t, start);
    const kept = this.#kept;
    const known = kept[countWhile(kept.length, (i) => kept[i].step.from <= goal) - 1];
    const isKnown = known !== undefined && goal < known.step.to;
    const span = isKnown ? known.span : this.#seek(goal);
    if (isKnown) noteReach(known.step.reach);
    if (t < start) noteBreak(start);
    else if (span.endsInBreak) noteBreak(span.to);
    return span;
  }

  /**
   * The state at `t`, for `adopt`. It throws rather than work long, since a solution that is read through `speed`
   * may never be asked for that time.
   */
  share(t: number): Uint8Array {
    this.#forgetIfStale();
    this.#seek(t, MOST_SHARED_STEPS_A_SECOND * (1 + Math.max(0, t - Math.max(this.#system.start, this.#sharedUntil))));
    this.#sharedUntil = t;
    return this.#simulation.share(t);
  }

  adopt(bytes: Uint8Array): void {
    this.#forgetIfStale();
    this.#simulation.adopt(bytes);
  }

  #forgetIfStale(): void {
    const { score } = this.#simulation.timeline;
    if (!this.#timeline) {
      // Outside a film, it cannot tell whose variables it reads, so a change to any score counts.
      const { edition, revision } = evaluation;
      const isTouched = revision !== this.#seen.revision && this.#simulation.step.reach > -Infinity;
      if (isTouched || edition !== this.#seen.edition) score.spoil();
      this.#seen = { edition, revision };
    }
    if (score.revision === this.#revision) return;
    const [kept, from] = [this.#kept, score.changedSince(this.#revision)];
    kept.length = countWhile(kept.length, (i) => survives(kept[i].step, from));
    this.#revision = score.revision;
  }

  #seek(goal: number, mostSteps = Infinity): Span {
    if (this.#journey) {
      throw new KinoraError('The rate of a differential equation reads its own solution.', {
        remedy: 'Use the state that the rate is given. Equations that read each other belong in one ode(…).',
        at: this.#system.site,
      });
    }
    this.#journey = { goal, mostSteps, steps: 0, mark: -Infinity };
    try {
      this.#simulation.seek(goal, this.#record);
    } finally {
      this.#journey = undefined;
    }
    return this.#integrator.span;
  }

  #nextCue(t: number): number {
    const times = this.#timeline ? cueTimesOf(this.#timeline) : [];
    return times[countWhile(times.length, (i) => hasReached(t, times[i]))] ?? Infinity;
  }

  readonly #record = (step: Step): void => {
    const { span, worst } = this.#integrator;
    const earlier = countWhile(this.#kept.length, (i) => this.#kept[i].step.count < step.count);
    this.#kept.length = this.#kept[earlier - 1]?.step.count === step.count - 1 ? earlier : 0;
    this.#kept.push({ span: span.copy(), step });
    if (this.#kept.length * span.numbers.length > MOST_KEPT_NUMBERS) this.#kept.splice(0, this.#kept.length >> 1);
    const journey = this.#journey;
    if (journey && journey.steps > journey.mostSteps) throw new KinoraError('The solution is too slow to share.');
    if (!journey || journey.steps++ % STEPS_A_REVIEW !== 0) return;
    const pace = (span.to - journey.mark) / STEPS_A_REVIEW;
    journey.mark = span.to;
    if (journey.goal - span.to <= pace * MOST_STEPS_AHEAD) return;
    const [name, when] = [this.#system.nameOf(worst), Number(span.to.toPrecision(7))];
    throw new KinoraError(
      `The system stalls at t = ${when}: ${name} needs steps of ${pace.toPrecision(2)} s, too short to reach t = ${journey.goal}.`,
      { remedy: 'Check its units. To show something that fast, slow it down with .speed(…).', at: this.#system.site },
    );
  };
}
