// Values as the compiler holds them, and the conversions between their types.
import type { SourceLocation } from '../../math/site.ts';
import type { Emitter, Operand } from '../code/emitter.ts';
import { errorAt } from '../syntax/tokens.ts';
import type { Type } from '../syntax/tree.ts';

export interface Shape {
  readonly type: Type;
  /** For an array. */
  readonly length?: number;
}

export interface Value extends Shape {
  /** One for each float. */
  readonly parts: readonly Operand[];
  /** It is known to differ from point to point. */
  readonly isVarying: boolean;
  /** Where it came from, if it can be assigned to. */
  readonly place?: Place;
}

export interface Place extends Shape {
  readonly name: string;
  read(): Value;
  /** In the lanes that are running, and of those only the ones in `mask`. Parts that are absent stay as they are. */
  write(parts: readonly (Operand | undefined)[], isVarying: boolean, at: SourceLocation, mask?: Operand): void;
}

/** What the place of an expression wants, which decides what `noise` and `texture` give. A tint is a colour's factor. */
export type Hint = Type | 'tint' | undefined;

const WIDTHS: Partial<Record<Type, number>> = { float: 1, string: 1, relation: 1, matrix: 16, void: 0 };

export const widthOf = (type: Type): number => WIDTHS[type] ?? 3;
export const sizeOf = ({ type, length = 1 }: Shape): number => widthOf(type) * length;
export const isTriple = (type: Hint): type is Type => type !== undefined && type !== 'tint' && widthOf(type) === 3;
export const isSpatial = (type: Type): boolean => isTriple(type) && type !== 'color';

export const NOTHING: Value = { type: 'void', parts: [], isVarying: false };

/** A value that was worked out from others. */
export function valueFrom(type: Type, parts: readonly Operand[], ...from: readonly Value[]): Value {
  return { type, parts, isVarying: from.some(({ isVarying }) => isVarying) };
}

export function varyingOf(type: Type, parts: readonly Operand[]): Value {
  return { type, parts, isVarying: true };
}

export function spell({ type, length }: Shape): string {
  if (length !== undefined) return `an array of ${length} ${type}s`;
  return type === 'void' ? 'nothing' : type === 'relation' ? 'a comparison' : `a ${type}`;
}

/** How far a conversion is from being none at all. Infinity if there is no such conversion. */
export function distanceOf(from: Type, to: Type): number {
  if (from === to) return 0;
  if (isSpatial(from) && isSpatial(to)) return 1;
  if (from === 'relation') return 1 + distanceOf('float', to);
  if (from === 'float' && widthOf(to) > 1) return to === 'matrix' ? 6 : 4;
  return isTriple(from) && isTriple(to) ? 8 : Infinity;
}

/** `what` is what needs the type, as the start of a sentence. */
export function convert(e: Emitter, value: Value, to: Shape, what: string, at: SourceLocation): Value {
  const { type } = to;
  if (value.length !== to.length || distanceOf(value.type, type) === Infinity) {
    const remedy =
      isTriple(value.type) && type === 'float' ? 'Take one part of it with comp(), or its length().' : undefined;
    throw errorAt(at, `${what} must be ${spell(to)}, not ${spell(value)}.`, remedy);
  }
  const parts = value.type === 'relation' && type !== 'relation' ? [e.op('and', value.parts[0], 1)] : value.parts;
  const spread = (part: Operand): Operand[] =>
    Array.from({ length: widthOf(type) }, (_, i) => (type === 'matrix' && i % 5 ? 0 : part));
  return { ...valueFrom(type, widthOf(value.type) === 1 ? parts.flatMap(spread) : parts, value), length: to.length };
}

/** The type that several values can all be converted to. */
export function widestOf(values: readonly Value[]): Type {
  const widest = values.reduce((most, it) => (widthOf(it.type) > widthOf(most.type) ? it : most)).type;
  return widest === 'relation' ? 'float' : widest;
}
