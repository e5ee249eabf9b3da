import { mustBe } from '../../math/check.ts';
import { clamp, TAU } from '../../math/scalar.ts';
import { Bookmark, LOOK_AHEAD } from '../../time/bookmark.ts';
import { timelineBeingBuilt } from '../../time/building.ts';
import { evaluation } from '../../time/evaluation.ts';
import { Signal } from '../../time/signal.ts';
import { type Attempt, type Goal, REACHED, type Reacher } from './inverse-kinematics.ts';
import { withinLimits } from './joints.ts';

const TICKS_A_SECOND = 60;
const LATEST = 36_000;
/** In seconds: spare joints drift back to rest about this fast. */
const RELAXATION = 1;
/** Trapped by its limits, it looks for another posture after each so many ticks, and takes as long to swing to it. */
const SWING_TICKS = 30;

interface Tick extends Attempt {
  /** A swing under way: when it began, and how far the posture that it left was from the new one. */
  readonly swing?: { readonly tick: number; readonly offsets: readonly number[] };
}

/**
 * The values of a chain's joints as it follows a goal. Each is solved from the posture at the tick before, on a grid
 * of its own. So it keeps to one of the many solutions, and does not depend on which times were asked for.
 */
export class Pursuit extends Signal<readonly number[]> {
  readonly #reacher: Reacher;
  readonly #goal: Signal<Goal>;
  #ticks: Tick[] = [];
  readonly #timeline = timelineBeingBuilt();
  readonly #bookmark = new Bookmark();
  #revision = -1;

  constructor(reacher: Reacher, goal: Signal<Goal>) {
    super(goal.isConstant);
    this.#reacher = reacher;
    this.#goal = goal;
  }

  protected compute(t: number): readonly number[] {
    if (t > LATEST) throw mustBe('reach: the time', `at most ${LATEST.toLocaleString('en')} s`, t);
    if (this.#revision !== evaluation.revision) {
      const from = this.#timeline ? this.#bookmark.changedFrom(this.#timeline) - LOOK_AHEAD : -Infinity;
      this.#ticks.length = clamp(Math.floor(from * TICKS_A_SECOND), 0, this.#ticks.length);
    }
    if (this.#ticks.length === 0) this.#ticks.push(this.#reacher.afresh(this.#goal.at(0)));
    this.#revision = evaluation.revision;
    const index = Math.max(0, Math.floor(t * TICKS_A_SECOND));
    while (this.#ticks.length <= index) this.#ticks.push(this.#nextTick());
    const { values } = this.#after(index, t);
    const { swing } = this.#ticks[index];
    if (!swing) return values;
    const x = (t * TICKS_A_SECOND - swing.tick) / SWING_TICKS;
    const left = 1 - x * x * (3 - 2 * x);
    return withinLimits(
      this.#reacher.joints,
      values.map((value, i) => value + left * swing.offsets[i]),
    );
  }

  #after(index: number, t: number): Attempt {
    const { values } = this.#ticks[index];
    const share = Math.max(0, t - index / TICKS_A_SECOND) / RELAXATION;
    const relaxed = this.#reacher.joints.map(({ rest, slides, most }, i) => {
      const way = rest - values[i];
      return values[i] + share * (slides || most < Infinity ? way : Math.sin(way));
    });
    return this.#reacher.from(relaxed, this.#goal.at(t));
  }

  #nextTick(): Tick {
    const tick = this.#ticks.length;
    const attempt = this.#after(tick - 1, tick / TICKS_A_SECOND);
    if (tick % SWING_TICKS !== 0) return { ...attempt, swing: this.#ticks[tick - 1].swing };
    const goal = this.#goal.at(tick / TICKS_A_SECOND);
    if (attempt.miss < 100 * REACHED || this.#reacher.isBeyondRange(goal)) return attempt;
    const other = this.#reacher.afresh(goal);
    if (other.miss > REACHED) return attempt;
    // A joint with no limits goes the short way round.
    const values = this.#reacher.joints.map(({ slides, most }, i) => {
      const turns = slides || most < Infinity ? 0 : Math.round((attempt.values[i] - other.values[i]) / TAU);
      return other.values[i] + turns * TAU;
    });
    return { values, miss: other.miss, swing: { tick, offsets: values.map((value, i) => attempt.values[i] - value) } };
  }
}
