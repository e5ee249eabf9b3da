// The state of one compilation. Code runs for four points at once, so where they part ways, a mask says which of them
// a statement is for.
import type { KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import type { ShaderKind } from '../../scene/shaders.ts';
import { ALL, Emitter, type Local, type Operand } from '../code/emitter.ts';
import { I32, Op } from '../code/wasm.ts';
import { ANSWER, BlockField, MOST_ASKED, QUESTION } from '../layout.ts';
import { SHADER_LIMITS } from '../limits.ts';
import type { Need, Question } from '../program.ts';
import { errorAt } from '../syntax/tokens.ts';
import type { Expression, Routine, Statement } from '../syntax/tree.ts';
import { convert, type Hint, type Place, type Shape, sizeOf, type Value, valueFrom } from './values.ts';

export class Scope {
  readonly places = new Map<string, Place>();
  readonly routines = new Map<string, Routine[]>();
  readonly parent: Scope | undefined;

  constructor(parent?: Scope) {
    this.parent = parent;
  }

  /** The innermost first. */
  get chain(): Scope[] {
    return [this, ...(this.parent?.chain ?? [])];
  }

  find(name: string): Place | undefined {
    return this.places.get(name) ?? this.parent?.find(name);
  }
}

/** A function that is being expanded, or the shader itself. */
export interface Activation {
  readonly routine: Routine;
  readonly callAt: SourceLocation;
  readonly isBuiltIn: boolean;
  /** Where its masks start in `Context.masks`, and those of each loop that is open. A loop has two. */
  readonly firstMask: number;
  readonly loops: number[];
  /** Room for the widest value that it may return. */
  readonly room: readonly Local[];
  result?: Value;
}

/** The two halves of the compiler that call each other. */
export interface Walker {
  value(c: Context, expression: Expression, hint?: Hint): Value;
  run(c: Context, statement: Statement): void;
}

export class Context {
  readonly e = new Emitter([I32, I32, I32, I32, I32]);
  /** The arguments of `run`. `group` is the offset in each plane of the four points in hand. */
  readonly block: Local = { local: 0 };
  readonly group: Local = { local: 1 };
  readonly end: Local = { local: 2 };
  /** For a light, its record, and the planes of the points that it lights. For others, the bank of records. */
  readonly records: Local = { local: 3 };
  readonly positions: Local = { local: 4 };
  readonly turnsLeft: Local = this.e.reserve(I32);
  /** How many random numbers each lane has drawn, and the lanes in which a light has called `shadow`. */
  readonly draws: Local = this.e.reserve();
  readonly shadowed: Local = this.e.reserve();

  readonly kind: ShaderKind;
  readonly globals = new Scope();
  scope: Scope = this.globals;
  readonly masks: Local[] = [];
  readonly activations: Activation[] = [];
  /** The record of the light that the innermost illuminance loop is at. */
  light: Local | undefined;

  /** The user's functions that have not been called, with their scopes. */
  readonly definitions = new Map<Routine, Scope>();
  readonly questions: Question[] = [];
  readonly needs = new Set<Need>();
  readonly strings = new Set<string>();
  readonly spaces = new Map<string, SourceLocation>();
  blockBytes: number = BlockField.end;
  /** See `Code.highlights`. */
  highlights: Value[] | undefined = [];
  readonly #walker: Walker;
  #steps = 0;

  constructor(kind: ShaderKind, walker: Walker) {
    this.kind = kind;
    this.#walker = walker;
  }

  get mask(): Local | undefined {
    return this.masks.at(-1);
  }

  get activation(): Activation {
    return this.activations[this.activations.length - 1];
  }

  get isInBuiltIn(): boolean {
    return this.activations.at(-1)?.isBuiltIn ?? false;
  }

  /** A place in a built-in function stands for the user's call of it. */
  located(at: SourceLocation): SourceLocation {
    return this.activations.find(({ isBuiltIn }) => isBuiltIn)?.callAt ?? at;
  }

  error(at: SourceLocation, message: string, remedy?: string): KinoraError {
    return errorAt(this.located(at), message, remedy);
  }

  value(expression: Expression, hint?: Hint): Value {
    const { codeBytes, values } = SHADER_LIMITS;
    if (Math.max(this.e.code.length, ++this.#steps) > codeBytes || this.e.localCount > values)
      throw this.tooLarge(expression.at);
    return this.#walker.value(this, expression, hint);
  }

  tooLarge(at: SourceLocation): KinoraError {
    const most = `${SHADER_LIMITS.codeBytes} bytes of code and ${SHADER_LIMITS.values} values`;
    return this.error(
      at,
      `This shader is too large: it may have ${most}.`,
      'Use loops for repeated calls, and smaller arrays.',
    );
  }

  run(statement: Statement): void {
    if (++this.#steps > SHADER_LIMITS.codeBytes) throw this.tooLarge(statement.at);
    this.#walker.run(this, statement);
  }

  convert(value: Value, to: Shape, what: string, at: SourceLocation): Value {
    return convert(this.e, value, to, what, this.located(at));
  }

  valueAs(expression: Expression, type: Shape['type'], what: string): Value {
    return this.convert(this.value(expression, type), { type }, what, expression.at);
  }

  /** The lanes that are running, and in which a condition holds. */
  narrowed(condition: Operand): Operand {
    return this.mask ? this.e.op('and', this.mask, condition) : condition;
  }

  under<T>(mask: Local, body: () => T): T {
    this.masks.push(mask);
    const result = body();
    this.masks.pop();
    return result;
  }

  /** The shader does something that may change quickly from pixel to pixel, if that varies at all. */
  noteDetail(...values: readonly Value[]): void {
    if (!this.isInBuiltIn && (values.length === 0 || values.some((it) => it.isVarying))) this.highlights = undefined;
  }

  /** Room in the block. */
  allot(bytes: number): number {
    this.blockBytes += 16 * Math.ceil(bytes / 16);
    return this.blockBytes - 16 * Math.ceil(bytes / 16);
  }

  /** A variable that is held in `parts`. */
  variable(name: string, { type, length }: Shape, parts: readonly Local[], isUniform = false): Place {
    const declaredUnder = this.mask;
    let hasVaried = false;
    const place: Place = {
      name,
      type,
      length,
      read: () => ({ type, length, parts, isVarying: hasVaried, place }),
      write: (given, isVarying, at, only) => {
        if (isVarying && isUniform)
          throw this.error(at, `"${name}" is uniform, and cannot take a value that varies.`, 'Declare it varying.');
        hasVaried ||= isVarying;
        // Lanes that were idle where it was declared never read it.
        const mask = this.mask === declaredUnder ? only : only ? this.narrowed(only) : this.mask;
        const changes = parts.flatMap((local, i) => (given[i] === undefined ? [] : [{ local, value: given[i] }]));
        // All are read before any is written, since the value may be made of the variable's own parts.
        const values = changes.map(({ local, value }) => (mask ? this.e.select(mask, value, local) : value));
        for (const value of values) this.e.push(value);
        for (const { local } of changes.reverse()) this.e.pop(local);
      },
    };
    return place;
  }

  /** Fresh locals for a value of some shape. */
  roomFor(shape: Shape): Local[] {
    return Array.from({ length: sizeOf(shape) }, () => this.e.temporary());
  }

  /** Asks the engine, which answers with some floats for each lane. */
  ask(service: string, at: SourceLocation, args: readonly Value[], answers = 0, slot?: number): Operand[] {
    const { e } = this;
    const parts = [this.mask ?? ALL, ...args.flatMap((it) => it.parts)];
    if (Math.max(parts.length, answers) > MOST_ASKED)
      throw this.error(at, `A built-in function takes and gives ${MOST_ASKED - 1} floats at most.`);
    for (const [i, part] of parts.entries()) e.store([undefined, QUESTION + 16 * i], part);
    const shapes = args.map((it) => ({ type: it.type, size: it.parts.length }));
    e.integer(this.questions.push({ service, at: this.located(at), args: shapes, answers, slot }) - 1);
    e.push(this.group);
    e.push(this.light ?? this.records);
    e.write(Op.call, 0);
    return Array.from({ length: answers }, (_, i) => e.load([undefined, ANSWER + 16 * i]));
  }

  /** A global variable, whatever has hidden its name. */
  global(name: string): Value {
    return this.globals.find(name)?.read() ?? valueFrom('float', [0]);
  }

  /** The sum of two locals that hold addresses. */
  address(a: Local, b: Local, into: Local = this.e.reserve(I32)): Local {
    this.e.push(a);
    this.e.push(b);
    this.e.write(Op.add);
    return this.e.pop(into);
  }
}
