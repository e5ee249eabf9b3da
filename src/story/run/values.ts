// What expressions give. Whatever does not depend on time is worked out at once; the rest stays as a Term.
import { KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import type { Handle } from '../../scene/handle.ts';
import type { Signal } from '../../time/signal.ts';
import { listShape, type Shape } from '../check/shapes.ts';
import { grouped, STORY_LIMITS } from '../limits.ts';
import type { ObjectType } from '../types/row.ts';
import { Movement } from './movement.ts';
import { type Operation, resultOf } from './operations.ts';
import type { Performance } from './performance.ts';

export type Value = number | boolean | string | readonly Value[] | Thing | Movement | Term;

/** A declared object, in one run of its script. */
export class Thing {
  readonly name: string;
  readonly type: ObjectType;
  readonly owner: Performance;
  readonly at: SourceLocation;
  /** Where a TypeScript film passed it in. */
  handle: Handle | undefined;

  constructor(name: string, type: ObjectType, owner: Performance, at: SourceLocation) {
    this.name = name;
    this.type = type;
    this.owner = owner;
    this.at = at;
  }
}

export type Source =
  | { readonly kind: 'time'; readonly of: Performance }
  /** One of the names that a formula is in. */
  | { readonly kind: 'parameter'; readonly name: string; readonly index: number }
  | { readonly kind: 'reading'; readonly thing: Thing; readonly label: string }
  /** From the TypeScript film that runs the master script. */
  | { readonly kind: 'signal'; readonly signal: Signal<unknown> }
  | { readonly kind: 'list' }
  | { readonly kind: 'operation'; readonly operation: Operation };

export class Term {
  readonly source: Source;
  readonly shape: Shape;
  readonly operands: readonly Value[];
  readonly size: number = 1;
  readonly depth: number = 1;
  /** Whether it changes by itself, and not only with other objects. */
  readonly isTimed: boolean;
  readonly isFormula: boolean;

  constructor(source: Source, shape: Shape, operands: readonly Value[] = []) {
    this.source = source;
    this.shape = shape;
    this.operands = operands;
    this.isTimed = source.kind === 'time' || source.kind === 'signal';
    this.isFormula = source.kind === 'parameter';
    for (const operand of operands) {
      if (!(operand instanceof Term)) continue;
      this.size += operand.size;
      this.depth = Math.max(this.depth, operand.depth + 1);
      this.isTimed ||= operand.isTimed;
      this.isFormula ||= operand.isFormula;
    }
    if (this.size > STORY_LIMITS.parts || this.depth > STORY_LIMITS.depth) {
      const limits = `${grouped(STORY_LIMITS.parts)} parts, ${grouped(STORY_LIMITS.depth)} deep`;
      throw new KinoraError(`An anireal may have ${limits} at most.`, { remedy: 'Look for a loop that never ends.' });
    }
  }
}

export function shapeOf(value: Value): Shape {
  if (typeof value !== 'object') return typeof value === 'number' ? 'real' : (typeof value as 'boolean' | 'string');
  if (value instanceof Term) return value.shape;
  if (value instanceof Thing) return 'object';
  return value instanceof Movement ? 'movement' : (listShape(value.map(shapeOf)) as Shape);
}

const isTerm = (value: Value): value is Term => value instanceof Term;

export function listOf(items: readonly Value[]): Value {
  return items.some(isTerm) ? new Term({ kind: 'list' }, shapeOf(items), items) : items;
}

export function operate(operation: Operation, operands: readonly Value[]): Value {
  if (operands.some(isTerm)) {
    return new Term({ kind: 'operation', operation }, resultOf(operation, operands.map(shapeOf)) as Shape, operands);
  }
  const result = operation.value(...(operands as never[])) as Value;
  if (typeof result === 'string' && result.length > STORY_LIMITS.string) {
    throw new KinoraError(`A string may hold ${grouped(STORY_LIMITS.string)} characters at most.`);
  }
  if (typeof result === 'number' ? Number.isFinite(result) : !Array.isArray(result) || result.every(Number.isFinite)) {
    return result;
  }
  const { name, form } = operation;
  const shown = operands.map((operand) => JSON.stringify(operand));
  const sum = form === 'infix' ? shown.join(` ${name} `) : `${name}(${shown.join(', ')})`;
  throw new KinoraError(`${sum} gives no finite number.`, { remedy: 'Test for this case with IF.' });
}

/** The objects that a value names. */
export function thingsIn(value: Value, found = new Set<Thing>()): Set<Thing> {
  if (value instanceof Thing) found.add(value);
  else if (Array.isArray(value)) for (const item of value) thingsIn(item, found);
  else if (value instanceof Term) {
    if (value.source.kind === 'reading') found.add(value.source.thing);
    thingsIn(value.operands, found);
  }
  return found;
}
