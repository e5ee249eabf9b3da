// Writes a function that works on four points at once. Each operation leaves its result in a local of its own, and the
// engine that runs the code gives those their registers.
import { EMPTY, Op, Simd, signed, unsigned, V128, type WasmFunction } from './wasm.ts';

export interface Local {
  readonly local: number;
}

/** Four lanes: one float for them all, one pattern of bits for them all, or a local. */
export type Operand = number | { readonly bits: number } | Local;

/** A constant, or a local that holds an address and a constant to add to it. */
export type Address = readonly [base: Local | undefined, offset: number];

export const ALL: Operand = { bits: -1 };

type Operation = keyof typeof Simd;

const FOLDS: Partial<Record<Operation, (a: number, b: number) => number>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  neg: (a) => -a,
  abs: Math.abs,
  sqrt: Math.sqrt,
  floor: Math.floor,
  ceil: Math.ceil,
  min: Math.min,
  max: Math.max,
};

const scratch = new DataView(new ArrayBuffer(4));

export class Emitter {
  code: number[] = [];
  readonly #parameters: readonly number[];
  readonly #locals: number[] = [];
  /** Locals are handed out as from a stack, and those above `mark` are free. */
  readonly #stack: Local[] = [];
  mark = 0;
  /** The helpers of the module, which its functions share. */
  readonly helpers: Map<string, WasmFunction>;

  constructor(parameters: readonly number[], helpers: Map<string, WasmFunction> = new Map()) {
    this.#parameters = parameters;
    this.helpers = helpers;
  }

  get localCount(): number {
    return this.#locals.length;
  }

  finish(results: readonly number[] = []): WasmFunction {
    return { parameters: this.#parameters, results, locals: this.#locals, code: this.code };
  }

  /** A local that nothing else will use. */
  reserve(type: number = V128): Local {
    return { local: this.#parameters.length + this.#locals.push(type) - 1 };
  }

  /** A local that lasts until `mark` is lowered. */
  temporary(): Local {
    this.#stack[this.mark] ??= this.reserve();
    return this.#stack[this.mark++];
  }

  write(...bytes: number[]): void {
    this.code.push(...bytes);
  }

  simd(operation: Operation, ...immediates: number[]): void {
    this.write(Op.simd, ...unsigned(Simd[operation]), ...immediates);
  }

  integer(value: number): void {
    this.write(Op.const, ...signed(value));
  }

  push(operand: Operand): void {
    if (typeof operand === 'number') scratch.setFloat32(0, operand, true);
    else if ('bits' in operand) scratch.setInt32(0, operand.bits, true);
    else return void this.write(Op.get, ...unsigned(operand.local));
    this.simd('const', ...Array.from({ length: 16 }, (_, i) => scratch.getUint8(i & 3)));
  }

  pop(into: Local = this.temporary()): Local {
    this.write(Op.set, ...unsigned(into.local));
    return into;
  }

  copy(operand: Operand, into?: Local): Local {
    this.push(operand);
    return this.pop(into);
  }

  op(operation: Operation, ...operands: Operand[]): Operand {
    const [a, b] = operands;
    const fold = FOLDS[operation];
    if (fold && operands.every((it) => typeof it === 'number')) return Math.fround(fold(a as number, b as number));
    if ((operation === 'mul' || operation === 'div') && b === 1) return a;
    if ((operation === 'add' || operation === 'sub') && b === 0) return a;
    if ((operation === 'mul' && a === 1) || (operation === 'add' && a === 0)) return b;
    for (const operand of operands) this.push(operand);
    this.simd(operation);
    return this.pop();
  }

  /** a × b + c */
  mad(a: Operand, b: Operand, c: Operand): Operand {
    return this.op('add', this.op('mul', a, b), c);
  }

  dot(a: readonly Operand[], b: readonly Operand[]): Operand {
    return a.reduce<Operand>((sum, part, i) => this.mad(part, b[i], sum), 0);
  }

  select(mask: Operand, ifSet: Operand, ifClear: Operand): Operand {
    return this.op('select', ifSet, ifClear, mask);
  }

  shift(operation: 'iShiftLeft' | 'iShiftRight' | 'iShiftSigned', value: Operand, bits: number): Operand {
    this.push(value);
    this.integer(bits);
    this.simd(operation);
    return this.pop();
  }

  shuffle(value: Operand, lanes: readonly number[]): Operand {
    if (typeof value === 'number') return value;
    this.push(value);
    this.push(value);
    this.simd('shuffle', ...lanes.flatMap((lane) => [0, 1, 2, 3].map((byte) => 4 * lane + byte)));
    return this.pop();
  }

  #base(base: Local | undefined): void {
    if (base) this.push(base);
    else this.integer(0);
  }

  /** `loadAll` reads one float for all four lanes. */
  load([base, offset]: Address, how: 'load' | 'loadAll' = 'load'): Local {
    this.#base(base);
    this.simd(how, 2, ...unsigned(offset));
    return this.pop();
  }

  /** Leaves it on the stack. */
  loadInteger([base, offset]: Address): void {
    this.#base(base);
    this.write(Op.load, 2, ...unsigned(offset));
  }

  store([base, offset]: Address, value: Operand): void {
    this.#base(base);
    this.push(value);
    this.simd('store', 2, ...unsigned(offset));
  }

  /** Adds to a local that holds an integer. */
  increase(local: Local, by: number): void {
    this.push(local);
    this.integer(by);
    this.write(Op.add);
    this.pop(local);
  }

  /** Branches on the integer that is on the stack. */
  branch(yes: () => void, no?: () => void): void {
    this.write(Op.if, EMPTY);
    yes();
    if (no) this.write(Op.else);
    no?.();
    this.write(Op.end);
  }

  ifAny(mask: Operand, body: () => void): void {
    this.push(mask);
    this.simd('any');
    this.branch(body);
  }

  /** Calls a helper, which `build` writes the first time that the module needs it. */
  call(name: string, args: readonly Operand[], build: (e: Emitter, args: Operand[]) => Operand): Operand {
    if (!this.helpers.has(name)) {
      const inner = new Emitter(Array(args.length).fill(V128), this.helpers);
      const parameters = args.map((_, local) => ({ local }));
      inner.push(build(inner, parameters));
      this.helpers.set(name, inner.finish([V128]));
    }
    for (const arg of args) this.push(arg);
    this.write(Op.call, ...unsigned(1 + [...this.helpers.keys()].indexOf(name)));
    return this.pop();
  }
}
