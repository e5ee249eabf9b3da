// Constraints whose directions a user has written out.
import { checkFunction, checkOptions, checkString, mustBe } from '../../math/check.ts';
import { asKinoraError, KinoraError } from '../../math/error.ts';
import type { Site } from '../../math/site.ts';
import { suggest } from '../../math/suggest.ts';
import type { Term } from '../../time/operation.ts';
import { Lifted, type Signal, signal } from '../../time/signal.ts';
import { type Held, type Relation, type Way, wayTo } from './relation.ts';
import { type Reference, referenceOf, referencesIn, usesIn } from './terms.ts';

/** The values of signals, functions of time and plain values, by name. */
export type ValuesOf<V> = { readonly [K in keyof V]: ValueOf<V[K]> };

type ValueOf<S> = S extends Signal<infer T> ? T : S extends (t: number) => infer T ? T : S;

/** One direction in which a constraint can be solved. */
export interface ConstraintMethod<V> {
  /** The variables that it changes. */
  readonly outputs: readonly (keyof V & string)[];
  /** Gives the outputs by name. Among its values, the outputs are what they were when it took over. */
  solve(values: ValuesOf<V>): Partial<ValuesOf<V>>;
}

/** The options of `constraint`. */
export interface ConstraintOptions<V> {
  /** What messages call it. */
  readonly name?: string;
  /** What it relates. Only variables can be changed; other signals and values are just read. */
  readonly variables: V;
  /** It uses the first unless there is a reason for another. */
  readonly methods: readonly ConstraintMethod<V>[];
}

type Values = Readonly<Record<string, unknown>>;

function checkMethod(method: ConstraintMethod<Values>, names: readonly string[]): ConstraintMethod<Values> {
  const { outputs, solve } = checkOptions('constraint: a method', method, ['outputs', 'solve']);
  if (!Array.isArray(outputs) || outputs.length === 0 || new Set(outputs).size < outputs.length) {
    throw mustBe("constraint: a method's outputs", `a list of different names, such as ['${names[0]}']`, outputs);
  }
  const unknown = outputs.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new KinoraError(`constraint: the output "${unknown}" is not among its variables.`, {
      remedy: suggest(String(unknown), names),
    });
  }
  return { outputs, solve: checkFunction("constraint: a method's solve", solve) };
}

/** The outputs of a method as signals, from the signals of all the variables. */
function outputsOf(method: ConstraintMethod<Values>, inputs: ReadonlyMap<string, Term>, site: Site): Term[] {
  const names = [...inputs.keys()];
  const solve = (...values: unknown[]): Values => {
    const result = method.solve(Object.fromEntries(names.map((name, i) => [name, values[i]])));
    const missing = method.outputs.find((name) => result?.[name] === undefined);
    if (missing === undefined) return result;
    const { message } = mustBe("A method's result", `{ ${method.outputs.join(', ')} }`, result);
    throw asKinoraError(message, site);
  };
  const all = new Lifted(solve, [...inputs.values()]);
  return method.outputs.map((name) => new Lifted((result: Values) => result[name], [all]));
}

export function relationOfMethods(options: ConstraintOptions<Values>, site: Site): Relation {
  const { name, variables, methods } = checkOptions('constraint', options, ['name', 'variables', 'methods']);
  const names = Object.keys(checkOptions('constraint: variables', variables, Object.keys(variables ?? { x: 0 })));
  if (!Array.isArray(methods) || methods.length === 0) {
    throw mustBe('constraint: methods', 'a list of { outputs, solve }', methods);
  }
  const terms = new Map(names.map((key) => [key, signal(variables[key])]));
  const references = [...terms.values()].flatMap((term) => referencesIn(usesIn([term])));
  const usesOf = ({ track, order }: Reference): number =>
    references.filter((other) => other.track === track && other.order >= order).length;

  const written = methods.flatMap((given) => {
    const method = checkMethod(given, names);
    const sides = method.outputs.map((key) => terms.get(key) as Term);
    const outputs = sides.flatMap((term) => referenceOf(term) ?? []);
    // It cannot change what is no variable, nor one that it also reads under another name.
    if (outputs.length < sides.length || outputs.some((output) => usesOf(output) > 1)) return [];
    const solve = (held: Held): Term[] => {
      const before = method.outputs.map((key, i) => [key, held(outputs[i])] as const);
      return outputsOf(method, new Map([...terms, ...before]), site);
    };
    return [{ outputs, solve, sides }];
  });
  const ways: readonly Way[] = written;
  return {
    name: name === undefined ? undefined : checkString('constraint: name', name),
    site,
    references,
    ways,
    subjects: ways[0]?.outputs.map(({ track }) => track) ?? [],
    size: undefined,
    sides(tracks, held): [Term, Term][] {
      const { sides, solve } = wayTo(ways, tracks) as (typeof written)[number];
      return solve(held).map((term, i) => [sides[i], term]);
    },
  };
}
