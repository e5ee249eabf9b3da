// A block's own tape, on which its states and unknowns are whatever a solver is trying.
import { flatten, type Layout, layoutOf } from '../../time/layout.ts';
import { titleOf } from '../messages.ts';
import type { AnyTrack, Reference } from '../relations/terms.ts';
import { Blank, type Tape } from '../tape.ts';
import type { BlockPlan, Setting } from './setting.ts';

/** A state or an unknown, and where its numbers lie among those of the others. */
export interface Cell {
  readonly reference: Reference;
  readonly layout: Layout;
  readonly offset: number;
  readonly blank: Blank;
}

/** Values side by side as numbers. */
class Cells {
  readonly list: readonly Cell[];
  /** As the segment begins. */
  readonly first: readonly number[];

  constructor(references: readonly Reference[], setting: Setting) {
    const first: number[] = [];
    this.list = references.map((reference) => {
      const value = setting.startValueOf(reference);
      const { name } = reference.track;
      // Finding a line is slow, so only a variable with no name has it looked up before there is an error.
      const layout = layoutOf(
        name === undefined ? titleOf(reference) : `${'the rate of '.repeat(reference.order)}${name}`,
        value,
      );
      const cell = { reference, layout, offset: first.length, blank: new Blank() };
      for (const number of flatten(layout, value)) first.push(number);
      return cell;
    });
    this.first = first;
  }

  read(numbers: Float64Array): unknown[] {
    return this.list.map(({ layout, offset }) => layout.read(numbers, offset));
  }

  nameOf(index: number): string {
    const { reference, layout, offset } = this.list.findLast((cell) => cell.offset <= index) as Cell;
    const part = layout.nameOf(index - offset);
    return `${part && `${part} of `}${titleOf(reference)}`;
  }
}

export class Trial {
  readonly states: Cells;
  readonly unknowns: Cells;
  readonly tape: Tape;

  constructor(plan: BlockPlan, setting: Setting) {
    this.states = new Cells(plan.states, setting);
    this.unknowns = new Cells(plan.unknowns, setting);
    const blanks = new Map<AnyTrack, Blank[]>();
    for (const { reference, blank } of [...this.states.list, ...this.unknowns.list]) {
      blanks.set(reference.track, [...(blanks.get(reference.track) ?? []), blank]);
    }
    this.tape = setting.newTape((reference) => {
      const term = blanks.get(reference.track)?.[reference.order];
      return term ? { term } : setting.define(reference);
    });
  }

  try({ list }: Cells, numbers: Float64Array): void {
    for (const { blank, layout, offset } of list) blank.value = layout.read(numbers, offset);
    this.tape.forget();
  }
}
