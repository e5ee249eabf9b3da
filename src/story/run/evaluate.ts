// Works out expressions that the checker has passed.
import { KinoraError } from '../../math/error.ts';
import { readShape, type Shape } from '../check/shapes.ts';
import { type Expression, type ExpressionOf, keyOf } from '../syntax/tree.ts';
import { lookUp } from '../types/row.ts';
import { type Joining, Movement, type Step } from './movement.ts';
import { OPERATIONS, type Operation } from './operations.ts';
import { listOf, operate, Term, Thing, type Value } from './values.ts';

/** Handling this many characters of a string, or parts of a movement, counts as one step. */
const BULK = 8;

export class Evaluator {
  readonly variables: Map<string, Value> = new Map();
  /** The work done since this was last set to 0. */
  steps = 0;
  /** In a handler, gives the present value of what depends on time. */
  read: ((term: Term) => Value) | undefined;
  readonly #time: Value;
  #parameters: readonly string[] = [];

  /** `time` is what TIME stands for. */
  constructor(time: Value) {
    this.#time = time;
  }

  /** `parameters` are the names of a formula, which stay open. */
  evaluate(expression: Expression, parameters: readonly string[] = []): Value {
    this.#parameters = parameters;
    return this.#value(expression);
  }

  #all(items: readonly Expression[]): Value[] {
    return items.map((item) => this.#value(item));
  }

  #value(expression: Expression): Value {
    const value = this.#open(expression);
    return this.read && value instanceof Term && !value.isFormula ? this.read(value) : value;
  }

  #open(expression: Expression): Value {
    this.steps++;
    switch (expression.kind) {
      case 'literal':
        return expression.value;
      case 'time':
        return this.#time;
      case 'name':
        return this.#name(keyOf(expression));
      case 'list':
        return listOf(this.#all(expression.items));
      case 'call':
        this.steps += BULK;
        return operate(
          OPERATIONS.call.get(expression.name.text.toUpperCase()) as Operation,
          this.#all(expression.items).map((item) => (item instanceof Thing ? memberOf(item, 'position') : item)),
        );
      case 'member':
        return memberOf(this.#value(expression.owner), expression.name.text);
      case 'prefix':
        return operate(OPERATIONS.prefix.get(expression.operator) as Operation, [this.#value(expression.operand)]);
      case 'chain':
        return this.#chain(expression);
      case 'step': {
        const step = { verb: expression.verb, values: this.#all(expression.items) } as unknown as Step;
        return Movement.of(step, expression.lasts ? (this.#value(expression.lasts) as number) : 1);
      }
    }
  }

  #name(name: string): Value {
    const index = this.#parameters.indexOf(name);
    if (index >= 0) return new Term({ kind: 'parameter', name, index }, 'real');
    return this.variables.get(name) ?? operate(OPERATIONS.constant.get(name.toUpperCase()) as Operation, []);
  }

  #chain({ operators, items }: ExpressionOf<'chain'>): Value {
    const [{ text }] = operators;
    if (text === 'SERIAL' || text === 'PARALLEL') {
      const movement = Movement.joined(text as Joining, this.#all(items) as Movement[]);
      this.steps += movement.parts.length / BULK;
      return movement;
    }
    let result = this.#value(items[0]);
    for (let i = 0; i < operators.length; i++) {
      if ((text === 'AND' && result === false) || (text === 'OR' && result === true)) break;
      if (typeof result === 'string') this.steps += BULK + result.length / BULK ** 2;
      result = operate(OPERATIONS.infix.get(operators[i].text) as Operation, [result, this.#value(items[i + 1])]);
    }
    return result;
  }
}

function memberOf(owner: Value, name: string): Value {
  if (!(owner instanceof Thing)) return operate(OPERATIONS.member.get(name.toUpperCase()) as Operation, [owner]);
  const label = lookUp(owner.type.labels, name);
  if (!label) throw new KinoraError(`'${owner.name}' is of the type ${owner.type.name}, which has no label '${name}'.`);
  if (label.axis !== undefined) return memberOf(memberOf(owner, 'position'), 'xyz'[label.axis]);
  return new Term({ kind: 'reading', thing: owner, label: label.name }, readShape(label) as Shape);
}
