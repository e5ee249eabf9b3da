// The part of a block that no formula gives: its equations as errors for Newton's method to bring to zero.
import { flatten, type Layout, layoutOf } from '../../time/layout.ts';
import { difference } from '../../time/values.ts';
import { cannotSolve, noSolution } from '../messages.ts';
import type { Vector } from '../numeric/linear.ts';
import { type Equations, solveFrom, solveNear } from '../numeric/newton.ts';
import { isWish, type Task } from '../roster.ts';
import type { BlockPlan, Setting } from './setting.ts';
import type { Cell, Trial } from './trial.ts';

/** Each of Newton's steps costs the cube of this. */
const MOST_UNKNOWNS = 400;

interface Gap {
  readonly left: number;
  readonly right: number;
  layout?: Layout;
  numbers?: Float64Array;
}

function largestIn(numbers: ArrayLike<number>, from = 0, count = numbers.length): number {
  let largest = 0;
  for (let i = from; i < from + count; i++) largest = Math.max(largest, Math.abs(numbers[i]));
  return largest;
}

export class Roots {
  readonly #plan: BlockPlan;
  readonly #trial: Trial;
  readonly #tried: Float64Array;
  readonly #needs: readonly Gap[];
  readonly #wishes: readonly Gap[];
  /** For each unknown, a size that it is never taken to be less than. */
  readonly #leastScales: readonly number[];

  constructor(plan: BlockPlan, setting: Setting, trial: Trial) {
    const { equations, unknowns, idle } = plan;
    const { list, first } = trial.unknowns;
    if (first.length > MOST_UNKNOWNS) {
      const reason = `they form a cycle with ${first.length} unknown numbers, and the most is ${MOST_UNKNOWNS}`;
      throw cannotSolve(
        equations.map(({ rule }) => rule),
        reason,
        'Fix a variable in the cycle, or use kinora/physics.',
      );
    }
    const gapsOf = ({ rule: { relation, timeline }, writes }: Task): Gap[] =>
      relation.sides([...writes.keys()], setting.heldIn(timeline)).map((sides) => {
        const [left, right] = sides.map((term) => trial.tape.compile({ term, timeline }));
        return { left, right };
      });
    const pulling = idle.filter(({ rule }) =>
      unknowns.some(({ track, order }) => track === rule.driven && order === 0),
    );
    this.#plan = plan;
    this.#trial = trial;
    this.#tried = new Float64Array(first.length);
    this.#needs = equations.filter((task) => !isWish(task)).flatMap(gapsOf);
    this.#wishes = [...equations.filter(isWish), ...pulling].flatMap(gapsOf);
    // What a variable was declared as shows its scale; where it has since come to may be only rounding.
    const declared = ({ reference: { track, order }, layout }: Cell): number =>
      order === 0 ? largestIn(flatten(layout, track.initial.at(0))) : 0;
    const sizes = list.map(declared);
    this.#leastScales = sizes.map((size) => size || largestIn(sizes) || 1);
  }

  scales(numbers: Vector): Vector {
    const scales: number[] = [];
    for (const [i, { layout, offset }] of this.#trial.unknowns.list.entries()) {
      const scale = Math.max(this.#leastScales[i], largestIn(numbers, offset, layout.size));
      while (scales.length < offset + layout.size) scales.push(scale);
    }
    return scales;
  }

  /** The root that a guess leads to, if any. */
  near(t: number, guess: Vector): Vector | undefined {
    return solveNear(this.#equationsAt(t), guess);
  }

  /** A root, as near the guess as can be found. The trial is left at it. */
  any(t: number, guess: Vector): Vector {
    const root = solveFrom(this.#equationsAt(t), guess);
    this.#try(root ?? guess);
    if (root) return root;
    // If a term cannot even be read at the guess, its own error says more.
    this.#errors(this.#needs, t);
    const { equations, unknowns } = this.#plan;
    throw noSolution(
      equations.map(({ rule }) => rule),
      unknowns,
      t,
    );
  }

  #try(numbers: Vector): void {
    for (let i = 0; i < numbers.length; i++) this.#tried[i] = numbers[i];
    this.#trial.try(this.#trial.unknowns, this.#tried);
  }

  #equationsAt(t: number): Equations {
    const errorsOf =
      (gaps: readonly Gap[]) =>
      (numbers: Vector): Vector => {
        this.#try(numbers);
        try {
          return this.#errors(gaps, t);
        } catch {
          // A function may refuse a value that is only being tried.
          return gaps.flatMap(({ layout }) => new Array<number>(layout?.size ?? 1).fill(Number.NaN));
        }
      };
    const wishes = this.#wishes.length > 0 ? errorsOf(this.#wishes) : undefined;
    return { errors: errorsOf(this.#needs), wishes, scales: (numbers) => this.scales(numbers) };
  }

  #errors(gaps: readonly Gap[], t: number): Vector {
    const { tape } = this.#trial;
    const errors: number[] = [];
    for (const gap of gaps) {
      const error = difference(tape.read(gap.right, t), tape.read(gap.left, t));
      if (typeof error === 'number') errors.push(error);
      else {
        gap.layout ??= layoutOf('equal: the difference of its sides', error);
        gap.numbers ??= new Float64Array(gap.layout.size);
        gap.layout.write(error, gap.numbers, 0);
        for (let i = 0; i < gap.numbers.length; i++) errors.push(gap.numbers[i]);
      }
    }
    return errors;
  }
}
