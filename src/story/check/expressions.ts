// The types of expressions, and of the labels that they are given for.
import { STORY_LIMITS } from '../limits.ts';
import { OPERATIONS, type Operation, resultOf } from '../run/operations.ts';
import { type Expression, type ExpressionOf, type Fault, keyOf, type Span, type Word } from '../syntax/tree.ts';
import { lookUp } from '../types/row.ts';
import { DESCRIPTIONS, describeType, listShape, readShape, type Shape, type Type, UNKNOWN } from './shapes.ts';
import { unknownWord } from './words.ts';

export interface Variable {
  readonly name: string;
  readonly type: Type;
}

const STEP_SHAPES = {
  TRANS: [['vector']],
  ROT: [['vector'], ['real']],
  SCALE: [['real', 'vector']],
} as const;

/** The names that a script has declared, and the faults found so far. */
export class Scope {
  readonly variables: Map<string, Variable> = new Map();
  readonly faults: Fault[];
  /** The names of the formula that is being checked. */
  parameters: readonly string[] = [];
  /** In a handler, everything stands for its value at that moment. */
  isHandler = false;

  constructor(faults: Fault[]) {
    this.faults = faults;
  }

  get isFull(): boolean {
    return this.faults.length >= STORY_LIMITS.errors;
  }

  fault({ from, to }: Span, message: string, remedy?: string): Type {
    if (!this.isFull) this.faults.push({ from, to, message, remedy });
    return UNKNOWN;
  }

  /** Reports a word that is not among those known. */
  unknown(word: Word, statement: string, known: Iterable<string>): Type {
    return this.isFull ? UNKNOWN : this.fault(word, ...unknownWord(statement, word.text, known));
  }

  knows(word: Word): boolean {
    return this.variables.has(keyOf(word)) || OPERATIONS.constant.has(word.text.toUpperCase());
  }

  variable(word: Word): Type {
    const found = this.variables.get(keyOf(word));
    if (found || this.isFull) return found?.type ?? UNKNOWN;
    const names = [...this.parameters, ...[...this.variables.values()].map(({ name }) => name)];
    const [message] = unknownWord(`'${word.text}' is not declared`, word.text, names);
    return this.fault(
      word,
      message,
      message.endsWith('?') ? undefined : `Declare it after VAR, such as: REAL ${word.text};`,
    );
  }

  /** Checks that an expression has one of some shapes, and does not depend on time. */
  expectSteady(expression: Expression, what: string, ...shapes: readonly Shape[]): void {
    const type = this.typeOf(expression);
    if (type.shape === 'unknown' || (shapes.includes(type.shape) && !type.varies)) return;
    const wanted = shapes.map((shape) => DESCRIPTIONS[shape]).join(' or ');
    if (shapes.includes(type.shape))
      this.fault(
        expression,
        `${what} cannot depend on TIME or on an object.`,
        'It is worked out once, before anything moves. CHOOSE(condition, a, b) can follow a change.',
      );
    else this.fault(expression, `${what} must be ${wanted}, but this is ${describeType(type)}.`);
  }

  typeOf(expression: Expression): Type {
    const type = this.#typeOf(expression);
    return this.isHandler && type.varies ? { ...type, varies: false } : type;
  }

  #typeOf(expression: Expression): Type {
    switch (expression.kind) {
      case 'literal': {
        const { value } = expression;
        if (typeof value !== 'number') return { shape: typeof value === 'string' ? 'string' : 'boolean' };
        return Number.isFinite(value) ? { shape: 'real' } : this.fault(expression, 'This number is too large.');
      }
      case 'time':
        return { shape: 'real', varies: true };
      case 'name':
        return this.#name(expression);
      case 'list':
        return this.#list(expression);
      case 'call':
        return this.#call(expression);
      case 'member':
        return this.#member(expression);
      case 'prefix':
        return this.#apply(expression, OPERATIONS.prefix.get(expression.operator) as Operation, [
          this.typeOf(expression.operand),
        ]);
      case 'chain':
        return this.#chain(expression);
      case 'step': {
        const { verb, items, lasts } = expression;
        for (const [i, item] of items.entries())
          this.expectSteady(item, `The value of ${verb}`, ...STEP_SHAPES[verb][i]);
        if (lasts) this.expectSteady(lasts, 'LASTS', 'real');
        return { shape: 'movement' };
      }
    }
  }

  #name(word: Word): Type {
    if (this.parameters.includes(keyOf(word))) return { shape: 'real' };
    const constant = this.variables.has(keyOf(word)) ? undefined : OPERATIONS.constant.get(word.text.toUpperCase());
    return constant ? { shape: constant.signatures[0][0] } : this.variable(word);
  }

  #list(list: ExpressionOf<'list'>): Type {
    const types = list.items.map((item) => this.typeOf(item));
    if (types.some(({ shape }) => shape === 'unknown')) return UNKNOWN;
    const shape = listShape(types.map((type) => type.shape as Shape));
    if (!shape) {
      return this.fault(
        list,
        'A list holds reals, points, strings or objects, all of one kind.',
        "An object's point is object.position.",
      );
    }
    const objects = shape === 'objects' ? types.flatMap((type) => type.objects ?? []) : undefined;
    return { shape, varies: types.some(({ varies }) => varies), objects };
  }

  #call(call: ExpressionOf<'call'>): Type {
    const operands = call.items
      .map((item) => this.typeOf(item))
      .map(
        (type): Type =>
          type.shape === 'object' && type.objects?.[0].labels.position ? { shape: 'vector', varies: true } : type,
      );
    const operation = OPERATIONS.call.get(call.name.text.toUpperCase());
    if (operation) return this.#apply(call, operation, operands);
    return this.unknown(call.name, `There is no function '${call.name.text}'`, OPERATIONS.call.keys());
  }

  #member({ owner, name }: ExpressionOf<'member'>): Type {
    const type = this.typeOf(owner);
    if (type.shape === 'unknown') return UNKNOWN;
    if (type.shape !== 'object' || !type.objects) {
      const operation = OPERATIONS.member.get(name.text.toUpperCase());
      if (operation && resultOf(operation, [type.shape])) return { shape: 'real', varies: type.varies };
      return this.fault(name, `There is no '${name.text}' in ${describeType(type)}.`, 'A vector has x, y and z.');
    }
    const [{ name: typeName, labels }] = type.objects;
    const label = lookUp(labels, name.text);
    if (!label) return this.unknown(name, `${typeName} has no label '${name.text}'`, Object.keys(labels));
    const shape = label.of ? undefined : readShape(label);
    if (shape && !label.fixed) return { shape, varies: true };
    return this.fault(
      name,
      `'${label.name}' cannot be read.`,
      'Only numbers, points and rotations that may change can.',
    );
  }

  #chain({ operators, items }: ExpressionOf<'chain'>): Type {
    const [{ text }] = operators;
    if (text === 'SERIAL' || text === 'PARALLEL') {
      for (const item of items) this.expectSteady(item, `What ${text} joins`, 'movement');
      return { shape: 'movement' };
    }
    return operators.reduce(
      (left, operator, i) =>
        this.#apply(operator, OPERATIONS.infix.get(operator.text) as Operation, [left, this.typeOf(items[i + 1])]),
      this.typeOf(items[0]),
    );
  }

  #apply(span: Span, operation: Operation, operands: readonly Type[]): Type {
    const shapes = operands.map(({ shape }) => shape);
    if (shapes.includes('unknown')) return UNKNOWN;
    const shape = resultOf(operation, shapes);
    if (shape) return { shape, varies: operands.some(({ varies }) => varies) };
    const takes = operation.signatures.map((all) =>
      all
        .slice(0, -1)
        .map((one) => DESCRIPTIONS[one])
        .join(' and '),
    );
    const given = operands.map(describeType).join(' and ') || 'nothing';
    return this.fault(span, `'${operation.name}' cannot take ${given}.`, `It takes ${takes.join('; or ')}.`);
  }
}
