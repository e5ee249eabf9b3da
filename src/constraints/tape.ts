// Expressions as a flat list of instructions, with each variable replaced by its definition. A chain of any length is
// evaluated without recursion, and only as far as is asked for.
import { asKinoraError, KinoraError } from '../math/error.ts';
import { evaluation } from '../time/evaluation.ts';
import { Operation, type Operator, type Term } from '../time/operation.ts';
import { ADD, DIV, MUL, SUB } from '../time/operators/arithmetic.ts';
import { Constant, type Lifted, Signal } from '../time/signal.ts';
import type { Timeline } from '../time/timeline.ts';
import { scaled } from '../time/values.ts';
import { Bank, FOR_EVER } from './bank.ts';
import { isCall, type Reference, referenceOf, unwrap } from './relations/terms.ts';
import { isSmooth } from './smooth.ts';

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

const CALL = 0;
const READ = 1;
const PLUS = 2;
const MINUS = 3;
const TIMES = 4;
const OVER = 5;
const ARITHMETIC = new Map<Operator, number>([
  [ADD, PLUS],
  [SUB, MINUS],
  [MUL, TIMES],
  [DIV, OVER],
]);

function calculate(code: number, a: number, b: number): number {
  if (code === PLUS) return a + b;
  if (code === TIMES) return a * b;
  return code === MINUS ? a - b : a / b;
}

/** More instructions than this are worth a list of their own. */
const LONG_RUN = 16;

/** The first register, which stands for an operand that an instruction does not have. */
const NONE = 0;

export class Tape {
  readonly #options: TapeOptions;
  readonly #codes: number[] = [CALL];
  readonly #lefts: number[] = [NONE];
  readonly #rights: number[] = [NONE];
  readonly #steps: (Step | undefined)[] = [undefined];
  readonly #terms: (Term | undefined)[] = [new Constant(0)];
  /** Whether a register depends on a leaf that may jump at a cue. */
  readonly #mayJump: boolean[] = [false];
  readonly #registers = new Map<Timeline | undefined, Map<Term, number>>();
  /** One for each depth to which the functions that it reads come back to read it. */
  readonly #banks: Bank[] = [];
  #depth = 0;
  /** For a term that needed many new instructions, those in order: each as register, code, left and right. */
  readonly #runs = new Map<number, Int32Array>();
  #compilations = 0;

  constructor(options: TapeOptions) {
    this.#options = options;
  }

  /** The register that holds a term's value. */
  compile(root: Definition): number {
    const [first, compilation] = [this.#codes.length, ++this.#compilations];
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
    const register = this.#registerOf(root);
    // Finding a derivative may have compiled other terms in between.
    if (register > first + LONG_RUN && compilation === this.#compilations)
      this.#runs.set(register, this.#runFrom(first));
    return register;
  }

  read(register: number, t: number): unknown {
    const bank = this.#bankAt(t);
    if (bank.stamps[register] >= bank.epoch) return bank.get(register);
    this.#depth++;
    try {
      const run = this.#runs.get(register);
      if (run) this.#goThrough(run, bank, t);
      this.#descend(register, bank, t);
    } finally {
      this.#depth--;
    }
    return bank.get(register);
  }

  mayJump(register: number): boolean {
    return this.#mayJump[register];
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
      const register = this.#emit(READ, leaf, undefined, NONE, NONE);
      this.#mayJump[register] = !isSmooth(term);
      return register;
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
    // The inverse of a product, for its second factor, divides the other way round.
    if (term instanceof Operation && term.operator === MUL.inverse?.(1)) {
      return this.#emit(OVER, term, (a, b) => f(b, a), operands[1], operands[0]);
    }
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
    this.#mayJump.push(this.#mayJump[left] || this.#mayJump[right]);
    this.#lefts.push(left);
    this.#rights.push(right);
    return this.#codes.push(code) - 1;
  }

  #bankAt(t: number): Bank {
    this.#banks[this.#depth] ??= new Bank();
    const bank = this.#banks[this.#depth];
    while (bank.size < this.#codes.length) {
      const term = this.#terms[bank.size];
      if (term instanceof Constant) bank.push(term.value, FOR_EVER);
      else bank.push(0, 0);
    }
    if (bank.time !== t || bank.context !== evaluation.context) {
      bank.time = t;
      bank.context = evaluation.context;
      bank.epoch++;
    }
    return bank;
  }

  #runFrom(first: number): Int32Array {
    const run: number[] = [];
    for (let i = first; i < this.#codes.length; i++) {
      if (!(this.#terms[i] instanceof Constant)) run.push(i, this.#codes[i], this.#lefts[i], this.#rights[i]);
    }
    return Int32Array.from(run);
  }

  /** The quick way, for arithmetic on numbers that are ready. */
  #goThrough(run: Int32Array, bank: Bank, t: number): void {
    const { numbers, isNumber, stamps, epoch } = bank;
    for (let at = 0; at < run.length; at += 4) {
      const i = run[at];
      const code = run[at + 1];
      const left = run[at + 2];
      const right = run[at + 3];
      if (code >= PLUS && isNumber[left] & isNumber[right] && stamps[left] >= epoch && stamps[right] >= epoch) {
        numbers[i] = calculate(code, numbers[left], numbers[right]);
        isNumber[i] = 1;
        stamps[i] = epoch;
      } else this.#descend(i, bank, t);
    }
  }

  /** Works out a register, after all that it needs. */
  #descend(root: number, bank: Bank, t: number): void {
    const { stamps, stack, epoch } = bank;
    stack[0] = root;
    for (let top = stamps[root] < epoch ? 0 : -1; top >= 0; ) {
      const i = stack[top];
      const left = this.#lefts[i];
      const right = this.#rights[i];
      if (stamps[left] < epoch) stack[++top] = left;
      else if (stamps[right] < epoch) stack[++top] = right;
      else {
        bank.set(i, this.#perform(i, bank.get(left), bank.get(right), t));
        stamps[i] = epoch;
        top--;
      }
    }
  }

  #perform(i: number, a: unknown, b: unknown, t: number): unknown {
    const code = this.#codes[i];
    if (code >= PLUS && typeof a === 'number' && typeof b === 'number') return calculate(code, a, b);
    const term = this.#terms[i];
    if (code === READ) return (term as Term).at(t);
    try {
      return (this.#steps[i] as Step)(a as never, b as never);
    } catch (thrown) {
      if (!(term instanceof Operation)) throw thrown;
      const { message, remedy } = asKinoraError(thrown);
      throw new KinoraError(message, { remedy, at: term.site });
    }
  }
}
