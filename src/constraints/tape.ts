// Expressions as a flat list of instructions, with each variable replaced by its definition. A chain of any length is
// evaluated without recursion, and only as far as is asked for.
import { asKinoraError, KinoraError } from '../math/error.ts';
import { evaluation } from '../time/evaluation.ts';
import { Operation, type Operator, type Term } from '../time/operation.ts';
import { ADD, DIV, MUL, SUB } from '../time/operators/arithmetic.ts';
import { Constant, type Lifted, Signal } from '../time/signal.ts';
import type { Timeline } from '../time/timeline.ts';
import { scaled } from '../time/values.ts';
import { isCall, type Reference, referenceOf, unwrap } from './relations/terms.ts';

/** A term, and the time in which it is read and differentiated. That is the tape's own unless given. */
export interface Definition {
  readonly term: Term;
  readonly timeline?: Timeline;
}

export interface TapeOptions {
  readonly timeline?: Timeline;
  /** A time at which all its terms can be read. */
  readonly sampleTime: number;
  /** A variable with no definition is read as any signal is. */
  define(reference: Reference): Definition | undefined;
}

/** Stands for a value that is set from outside, such as a guess. Call `forget` on its tape after a change. */
export class Blank extends Signal<unknown> {
  value: unknown;

  protected compute(): unknown {
    return this.value;
  }

  override at(): unknown {
    return this.value;
  }
}

type Step = (a: never, b: never) => unknown;

const [CALL, READ, PLUS, MINUS, TIMES, OVER] = [0, 1, 2, 3, 4, 5];
const ARITHMETIC = new Map<Operator, number>([
  [ADD, PLUS],
  [SUB, MINUS],
  [MUL, TIMES],
  [DIV, OVER],
]);

/** The first register, which stands for an operand that an instruction does not have. */
const NONE = 0;

/** The values of the registers at one time. Each holds if its stamp is no less than the epoch. */
class Bank {
  readonly values: unknown[] = [0];
  readonly stamps: number[] = [Infinity];
  readonly stack: number[] = [];
  epoch = 0;
  time = Number.NaN;
  context = -1;
}

export class Tape {
  readonly #options: TapeOptions;
  readonly #codes: number[] = [CALL];
  readonly #lefts: number[] = [NONE];
  readonly #rights: number[] = [NONE];
  readonly #steps: (Step | undefined)[] = [undefined];
  readonly #terms: (Term | undefined)[] = [undefined];
  readonly #registers = new Map<Timeline | undefined, Map<Term, number>>();
  /** One for each depth to which the functions that it reads come back to read it. */
  readonly #banks: Bank[] = [];
  #depth = 0;

  constructor(options: TapeOptions) {
    this.#options = options;
  }

  /** The register that holds a term's value. */
  compile(root: Definition): number {
    const pending = [{ of: root, needs: undefined as Definition[] | undefined }];
    for (let top = pending.at(-1); top; top = pending.at(-1)) {
      const { term, timeline = this.#options.timeline } = top.of;
      const registers = this.#registersIn(timeline);
      if (registers.has(term)) pending.pop();
      else if (top.needs) registers.set(term, this.#translate(term, timeline, top.needs));
      else {
        top.needs = this.#needsOf(term, timeline);
        for (const of of top.needs) pending.push({ of, needs: undefined });
      }
    }
    return this.#registerOf(root);
  }

  read(register: number, t: number): unknown {
    const bank = this.#bankAt(t);
    if (bank.stamps[register] >= bank.epoch) return bank.values[register];
    this.#depth++;
    try {
      this.#run(bank, register, t);
    } finally {
      this.#depth--;
    }
    return bank.values[register];
  }

  forget(): void {
    for (const bank of this.#banks) bank.time = Number.NaN;
  }

  #registersIn(timeline: Timeline | undefined): Map<Term, number> {
    const registers = this.#registers.get(timeline) ?? new Map<Term, number>();
    if (registers.size === 0) this.#registers.set(timeline, registers);
    return registers;
  }

  #registerOf({ term, timeline = this.#options.timeline }: Definition): number {
    return this.#registersIn(timeline).get(term) as number;
  }

  #needsOf(term: Term, timeline: Timeline | undefined): Definition[] {
    const inner = unwrap(term, this.#options.sampleTime);
    if (inner !== term) return [{ term: inner, timeline }];
    if (isCall(term)) return term.inputs.map((input) => ({ term: input, timeline }));
    const reference = referenceOf(term);
    const definition = reference && this.#options.define(reference);
    return definition ? [definition] : [];
  }

  #translate(term: Term, timeline: Timeline | undefined, needs: readonly Definition[]): number {
    const own = this.#options.timeline;
    const operands = needs.map((need) => this.#registerOf(need));
    if (isCall(term)) return this.#emitCall(term, operands);
    if (needs.length === 0) {
      const leaf = own && timeline && timeline !== own ? term.retimed(timeline, own) : term;
      return this.#emit(READ, leaf, undefined, NONE, NONE);
    }
    // A rate counts the seconds of the film that reads it.
    const order = referenceOf(term)?.order ?? 0;
    const paceOf = (it: Timeline | undefined): number => (it && own ? it.paceOf(0, own) : 1);
    const factor = (paceOf(timeline) / paceOf(needs[0].timeline)) ** order || 0;
    if (factor === 1 || order === 0) return operands[0];
    return this.#emit(CALL, undefined, (rate) => scaled(rate, factor), operands[0], NONE);
  }

  #emitCall(term: Operation | Lifted<unknown>, operands: readonly number[]): number {
    const f = (term instanceof Operation ? term.operator.evaluate : term.f) as (...values: unknown[]) => unknown;
    if (operands.length === 1) return this.#emit(CALL, term, (a) => f(a), operands[0], NONE);
    const code = (term instanceof Operation && ARITHMETIC.get(term.operator)) || CALL;
    if (operands.length === 2) return this.#emit(code, term, f, operands[0], operands[1]);
    // Further arguments are first gathered into a list.
    const pair = this.#emit(CALL, undefined, (a, b) => [a, b], operands[0], operands[1]);
    const append = (list: unknown[], item: unknown): unknown[] => [...list, item];
    const all = operands.slice(2).reduce((list, item) => this.#emit(CALL, undefined, append, list, item), pair);
    return this.#emit(CALL, term, (list: unknown[]) => f(...list), all, NONE);
  }

  #emit(code: number, term: Term | undefined, step: Step | undefined, left: number, right: number): number {
    this.#terms.push(term);
    this.#steps.push(step);
    this.#lefts.push(left);
    this.#rights.push(right);
    return this.#codes.push(code) - 1;
  }

  #bankAt(t: number): Bank {
    this.#banks[this.#depth] ??= new Bank();
    const bank = this.#banks[this.#depth];
    for (let i = bank.values.length; i < this.#codes.length; i++) {
      const term = this.#terms[i];
      bank.values.push(term instanceof Constant ? term.value : 0);
      bank.stamps.push(term instanceof Constant ? Infinity : 0);
    }
    if (bank.time !== t || bank.context !== evaluation.context) {
      bank.time = t;
      bank.context = evaluation.context;
      bank.epoch++;
    }
    return bank;
  }

  #run({ values, stamps, stack, epoch }: Bank, root: number, t: number): void {
    const [codes, lefts, rights] = [this.#codes, this.#lefts, this.#rights];
    stack[0] = root;
    for (let top = 0; top >= 0; ) {
      const i = stack[top];
      const left = lefts[i];
      const right = rights[i];
      if (stamps[left] < epoch) stack[++top] = left;
      else if (stamps[right] < epoch) stack[++top] = right;
      else {
        const code = codes[i];
        const a = values[left];
        const b = values[right];
        if (code < PLUS || typeof a !== 'number' || typeof b !== 'number') values[i] = this.#perform(i, a, b, t);
        else values[i] = code === PLUS ? a + b : code === MINUS ? a - b : code === TIMES ? a * b : a / b;
        stamps[i] = epoch;
        top--;
      }
    }
  }

  #perform(i: number, a: unknown, b: unknown, t: number): unknown {
    const term = this.#terms[i];
    if (this.#codes[i] === READ) return (term as Term).at(t);
    try {
      return (this.#steps[i] as Step)(a as never, b as never);
    } catch (thrown) {
      if (!(term instanceof Operation)) throw thrown;
      const { message, remedy } = asKinoraError(thrown);
      throw new KinoraError(message, { remedy, at: term.site });
    }
  }
}
