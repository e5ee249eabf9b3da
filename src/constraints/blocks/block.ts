// Variables that must be found together and numerically: a cycle, an equation with no inverse, or a law of motion.
import { aside, heed, type Noted, noting } from '../../time/evaluation.ts';
import type { Term } from '../../time/operation.ts';
import { cannotSolve, readInCycle, titleOf } from '../messages.ts';
import type { Rule } from '../relations/relation.ts';
import { freedomOf, type Reference } from '../relations/terms.ts';
import { SegmentSignal } from '../smooth.ts';
import { algebraicCourse, type Course, differentialCourse } from './courses.ts';
import type { BlockPlan, Setting } from './setting.ts';

class Output extends SegmentSignal {
  readonly reachesItsEnd: boolean;
  protected readonly compute: (t: number) => unknown;

  constructor(compute: (t: number) => unknown, isState: boolean) {
    super();
    this.compute = compute;
    this.reachesItsEnd = isState;
  }
}

export class Block {
  readonly outputs: readonly Reference[];
  readonly #plan: BlockPlan;
  readonly #setting: Setting;
  #course: Course | undefined;
  #last: { readonly t: number; readonly revision: number; readonly values: Noted<readonly unknown[]> } | undefined;
  #isBusy = false;

  constructor(plan: BlockPlan, setting: Setting) {
    this.outputs = [...plan.states, ...plan.unknowns];
    this.#plan = plan;
    this.#setting = setting;
    const odd = this.outputs.find(({ track }) => freedomOf(track) === undefined);
    if (odd) {
      const reason = `${titleOf(odd)} is part of a cycle or has a derivative, and is not made of numbers`;
      throw cannotSolve(this.#rules, reason, 'Retract one constraint of the cycle, or use defineType for its class.');
    }
  }

  signalOf(index: number): Term {
    return new Output((t) => this.#valuesAt(t)[index], index < this.#plan.states.length);
  }

  get #rules(): Rule[] {
    const { formulas, equations } = this.#plan;
    return [...formulas.map(({ task }) => task), ...equations].map(({ rule }) => rule);
  }

  #valuesAt(time: number): readonly unknown[] {
    const setting = this.#setting;
    // Only a numeric derivative asks, and it then looks back instead.
    if (time > setting.end) throw new RangeError('A block was read after its end.');
    const t = Math.max(time, setting.start);
    if (this.#isBusy) throw readInCycle(this.#rules, this.outputs.slice(0, 1), t);
    const { revision } = setting.timeline.score;
    if (this.#last?.t === t && this.#last.revision === revision) return heed(this.#last.values);
    this.#isBusy = true;
    try {
      this.#course ??= aside(() =>
        (this.#plan.states.length > 0 ? differentialCourse : algebraicCourse)(this.#plan, setting),
      );
      const course = this.#course;
      this.#last = { t, revision, values: noting(() => course(t)) };
    } finally {
      this.#isBusy = false;
    }
    return heed(this.#last.values);
  }
}
