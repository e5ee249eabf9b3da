import { asKinoraError, KinoraError } from '../math/error.ts';
import { callSite, type Site } from '../math/site.ts';
import { Composite, Constant, type Signal, signal } from './signal.ts';

export type Term = Signal<unknown>;

/** What a rule of differentiation builds its result from. */
export interface Application {
  readonly inputs: readonly Term[];
  /** The derivative of each input. */
  readonly rates: readonly Term[];
  readonly result: Term;
  /** One value of a signal, which shows what kind it is. */
  sample(term: Term): unknown;
}

/** A function whose structure is known, so that it can be differentiated and solved for its arguments. */
export interface Operator {
  readonly name: string;
  evaluate(...values: unknown[]): unknown;
  /** The derivative of its result. Without one, that is found numerically from the exact rates of its inputs. */
  rate?(application: Application): Term | undefined;
  /** The operator that gives argument `index`, from the same arguments with the result in its place. */
  inverse?(index: number): Operator | undefined;
  /** Where the result alone decides all the arguments, the operator that takes each from it. */
  readonly parts?: readonly Operator[];
}

/** An operator applied to signals. */
export class Operation<T = unknown> extends Composite<T> {
  readonly operator: Operator;
  readonly site: Site = callSite();

  constructor(operator: Operator, inputs: readonly Term[]) {
    super(inputs);
    this.operator = operator;
  }

  protected combine(t: number): T {
    const { operator, inputs } = this;
    const a = inputs[0].at(t);
    const b = inputs.length > 1 ? inputs[1].at(t) : undefined;
    const all = inputs.length > 2 ? inputs.map((input) => input.at(t)) : undefined;
    try {
      if (all) return operator.evaluate(...all) as T;
      return (inputs.length > 1 ? operator.evaluate(a, b) : operator.evaluate(a)) as T;
    } catch (thrown) {
      const { message, remedy } = asKinoraError(thrown);
      throw new KinoraError(message, { remedy, at: this.site });
    }
  }
}

/** The signal of an operator on values, signals or functions of time. On constants, it is worked out at once. */
export function operate<T = unknown>(operator: Operator, given: readonly unknown[]): Signal<T> {
  const inputs = given.map((input) => signal(input));
  if (!inputs.every((input) => input instanceof Constant)) return new Operation<T>(operator, inputs);
  return new Constant(operator.evaluate(...inputs.map(({ value }) => value)) as T);
}

/** The same binary operator, with its arguments the other way round. */
export function swapped(operator: Operator): Operator {
  return {
    name: operator.name,
    evaluate: (a, b) => operator.evaluate(b, a),
    rate: ({ inputs, rates, ...rest }) =>
      operator.rate?.({ inputs: inputs.toReversed(), rates: rates.toReversed(), ...rest }),
  };
}

/** An operator of which only the values are known. */
export function plainOperator(name: string, evaluate: (...values: never[]) => unknown): Operator {
  return { name, evaluate: evaluate as Operator['evaluate'] };
}

/** A derivative from a function of the inputs' values followed by those of their rates. */
export function rateFromValues({ inputs, rates }: Application, f: (...values: never[]) => unknown): Term {
  return operate(plainOperator('derivative', f), [...inputs, ...rates]);
}
