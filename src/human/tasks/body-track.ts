// The track of the whole body. Each move is planned from where the one before has got to, when it is first needed.
import { countWhile } from '../../math/scalar.ts';
import type { Carriage, Move } from './moves.ts';
import { type Locomotion, remembered, type Slot } from './task.ts';

export interface PlannedMove {
  readonly slot: Slot;
  readonly move: Move;
}

export class BodyTrack {
  readonly #first: Carriage;
  readonly #tasks: Locomotion[] = [];
  readonly #plans = remembered(() => ({
    waiting: this.#tasks
      .toSorted((a, b) => a.slot.start - b.slot.start || Number(a.isImplied ?? 0) - Number(b.isImplied ?? 0))
      .reverse(),
    planned: [] as PlannedMove[],
    isPlanning: false,
  }));

  constructor(first: Carriage) {
    this.#first = first;
  }

  add(task: Locomotion): void {
    this.#tasks.push(task);
  }

  /** The moves that have begun by `t`, and perhaps later ones. */
  plannedBy(t: number): readonly PlannedMove[] {
    const plans = this.#plans();
    const { waiting, planned } = plans;
    // A plan may ask where this person is, and is told as if it were not there.
    while (!plans.isPlanning && waiting.at(-1)?.slot.hasBegun(t)) {
      const { slot, isImplied, plan } = waiting[waiting.length - 1];
      const last = planned.at(-1);
      const progress = last?.slot.progress(slot.start + 1e-9) ?? 1;
      plans.isPlanning = true;
      try {
        const move = isImplied && progress < 1 ? undefined : plan(last?.move.at(progress) ?? this.#first);
        if (move) planned.push({ slot, move });
        waiting.pop();
      } finally {
        plans.isPlanning = false;
      }
    }
    return planned;
  }

  at(t: number): Carriage {
    const planned = this.plannedBy(t);
    const current = planned[countWhile(planned.length, (i) => planned[i].slot.hasBegun(t)) - 1];
    return current ? current.move.at(current.slot.progress(t)) : this.#first;
  }

  /** The first move to begin once a task is done, if it has by `t`. */
  moveAfter({ start, end }: Slot, t: number): Slot | undefined {
    const planned = this.plannedBy(t);
    const index = countWhile(
      planned.length,
      (i) => planned[i].slot.start < end - 1e-9 || planned[i].slot.start <= start,
    );
    return planned[index]?.slot.hasBegun(t) ? planned[index].slot : undefined;
  }
}
