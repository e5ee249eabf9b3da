// Follows one root of equations through time, on a grid of its own, so that the root at any time does not depend on
// which times were asked for before.
import type { Stepper } from '../../time/simulation.ts';
import { JUST_BEFORE } from '../smooth.ts';
import { along, norm, type Vector } from './linear.ts';

export interface Branch {
  readonly start: number;
  /** Live input may move it. */
  end(): number;
  /** Whether it follows a hand, whose jitter would otherwise have it take hundreds of steps a second. */
  readonly isByHand: boolean;
  /** The root at the start. */
  first(): Vector;
  /** The root that a guess leads to, if any. */
  near(t: number, guess: Vector): Vector | undefined;
  /** Any root, or an error. */
  any(t: number, guess: Vector): Vector;
  scales(unknowns: Vector): Vector;
}

const LONGEST_STEP = 1 / 20;
const SHORTEST_STEP = 2 ** -20;
/** A step stands if the root is no further from where it was heading than these shares of its move and of its size. */
const [SWERVE, DRIFT, DRIFT_BY_HAND] = [0.1, 1e-4, 0.1];

export class Continuation implements Stepper {
  readonly stepsPerCheckpoint: number = 4;
  readonly #branch: Branch;
  #from = 0;
  #to = 0;
  /** Where the last step was taken from. */
  #last = 0;
  #before: Vector = [];
  #after: Vector = [];

  constructor(branch: Branch) {
    this.#branch = branch;
  }

  get foresight(): number {
    return Math.min(this.#branch.end() + JUST_BEFORE, this.#last + LONGEST_STEP);
  }

  /** A point near the root, at a time in or just after the last step. */
  guessAt(t: number): Vector {
    const span = this.#to - this.#from;
    return span > 0 ? along(this.#after, along(this.#after, this.#before, -1), (t - this.#to) / span) : this.#after;
  }

  init(): number {
    this.#from = this.#to = this.#branch.start;
    this.#before = this.#after = this.#branch.first();
    return this.#to;
  }

  step(t: number): number {
    const branch = this.#branch;
    const end = branch.end();
    this.#last = t;
    if (t >= end) {
      this.#from = t;
      return Infinity;
    }
    const shortest = Math.max(SHORTEST_STEP, 4 * Number.EPSILON * t);
    for (let length = Math.min(LONGEST_STEP, 2 * (this.#to - this.#from) || LONGEST_STEP); ; length /= 2) {
      const to = Math.min(end, t + Math.max(length, shortest));
      const guess = this.guessAt(to);
      const found = branch.near(to, guess);
      if (length > shortest && !(found && this.#isOnCourse(found, guess))) continue;
      // A jump in what the equations read is no heading to keep.
      const isJump = length <= shortest && !(found && this.#isOnCourse(found, guess));
      const root = isJump ? branch.any(to, this.#after) : (found as Vector);
      [this.#from, this.#to, this.#before, this.#after] = [t, to, isJump ? root : this.#after, root];
      return to;
    }
  }

  save(): Uint8Array {
    return new Uint8Array(Float64Array.from([this.#from, this.#to, ...this.#before, ...this.#after]).buffer);
  }

  restore(bytes: Uint8Array): void {
    const [from, to, ...roots] = new Float64Array(bytes.slice().buffer);
    [this.#from, this.#to] = [from, to];
    [this.#before, this.#after] = [roots.slice(0, roots.length / 2), roots.slice(roots.length / 2)];
  }

  #isOnCourse(found: Vector, guess: Vector): boolean {
    const scales = this.#branch.scales(found);
    const distance = (from: Vector): number => norm(found.map((value, i) => (value - from[i]) / scales[i]));
    return distance(guess) <= SWERVE * distance(this.#after) + (this.#branch.isByHand ? DRIFT_BY_HAND : DRIFT);
  }
}
