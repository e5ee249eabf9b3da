// What the built-in functions that are written in TypeScript share.
import type { SourceLocation } from '../../math/site.ts';
import type { Operand } from '../code/emitter.ts';
import type { Context } from '../compile/context.ts';
import { type Hint, isTriple, spell, type Value, widestOf } from '../compile/values.ts';
import type { Type } from '../syntax/tree.ts';

export interface Invocation {
  readonly c: Context;
  readonly name: string;
  readonly args: readonly Value[];
  readonly at: SourceLocation;
  readonly hint: Hint;
}

export type Intrinsic = (call: Invocation) => Value;
export type Intrinsics = Readonly<Record<string, Intrinsic>>;

export function refuse({ c, name, args, at }: Invocation, takes: string): never {
  throw c.error(at, `${name}() cannot take ${args.map(spell).join(', ') || 'no arguments'}.`, `It takes ${takes}.`);
}

/** The parts of each argument, which must have these types. */
export function argumentsOf(call: Invocation, ...types: Type[]): (readonly Operand[])[] {
  const { c, name, args, at } = call;
  if (args.length !== types.length) refuse(call, `(${types.join(', ')})`);
  return args.map((arg, i) => c.convert(arg, { type: types[i] }, `Argument ${i + 1} of ${name}()`, at).parts);
}

/** The type, a float or a triple, that suits all of some values. */
export function numericTypeOf(call: Invocation, values: readonly Value[]): Type {
  const type = values.length > 0 ? widestOf(values) : 'void';
  return type === 'float' || isTriple(type) ? type : refuse(call, 'floats, colours or points');
}

/** What a function gives that has a form for each type. */
export const wantedType = ({ hint }: Invocation): Type => (isTriple(hint) ? hint : 'float');

/** Writes to an argument that is an output. */
export function assignTo(
  call: Invocation,
  index: number,
  parts: readonly (Operand | undefined)[],
  mask?: Operand,
): void {
  const { c, name, args, at } = call;
  const { place } = args[index];
  if (!place) throw c.error(at, `Argument ${index + 1} of ${name}() is an output, and must be a variable.`);
  place.write(parts, false, at, mask);
}
