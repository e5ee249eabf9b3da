// From a script's values to the engine's signals and functions.

import { Quat } from '../../math/quat.ts';
import { degrees } from '../../math/scalar.ts';
import { vector } from '../../time/operators/vectors.ts';
import { Constant, Lifted, Signal, time } from '../../time/signal.ts';
import type { Timeline } from '../../time/timeline.ts';
import { quatNumbers } from '../run/operations.ts';
import type { Performance } from '../run/performance.ts';
import { shapeOf, Term, type Thing, type Value } from '../run/values.ts';
import { lookUp } from '../types/row.ts';

/** Where the leaves of a term come from. */
export interface Sources {
  /** The time that the result is read in. */
  readonly timeline: Timeline;
  /** With no run, that of the master script. */
  timelineOf(performance?: Performance): Timeline;
  /** In the engine's units and in `timeline`. */
  reading(thing: Thing, label: string): Signal<unknown>;
}

/** A script's quaternions are lists, and the engine's are not. */
const numbersOf = (value: unknown): unknown => (value instanceof Quat ? quatNumbers(value) : value);

/** Applies `f` to each number in a value, or in the values of a signal. */
export function eachNumber(value: unknown, f: (number: number) => number): unknown {
  if (value instanceof Signal) return value.map((now) => eachNumber(now, f));
  if (typeof value === 'number') return f(value);
  return Array.isArray(value) ? value.map((item) => eachNumber(item, f)) : value;
}

export function signalOf(value: Value, sources: Sources): Signal<unknown> {
  if (!(value instanceof Term)) return new Constant(value);
  const { source, shape } = value;
  const operands = value.operands.map((operand) => signalOf(operand, sources));
  switch (source.kind) {
    case 'time':
      return time.retimed(sources.timelineOf(source.of), sources.timeline);
    case 'signal':
      return source.signal.retimed(sources.timelineOf(), sources.timeline);
    case 'reading': {
      const read = sources.reading(source.thing, source.label);
      if (shape === 'quaternion') return read;
      const isAngle = lookUp(source.thing.type.labels, source.label)?.degrees;
      return isAngle ? (eachNumber(read, (angle) => angle / degrees(1)) as Signal<unknown>) : read;
    }
    case 'operation': {
      const { signal, value: compute } = source.operation;
      const isNumeric = value.operands.every((operand) => ['real', 'vector'].includes(shapeOf(operand)));
      return signal && isNumeric
        ? (signal(...(operands as never[])) as Signal<unknown>)
        : new Lifted(
            compute,
            operands.map((operand, i) =>
              shapeOf(value.operands[i]) === 'quaternion' ? operand.map(numbersOf) : operand,
            ),
          );
    }
    default:
      return shape === 'vector' ? vector(...(operands as Signal<number>[])) : new Lifted((...items) => items, operands);
  }
}

/** `given` holds the formula's parameters, then the time. */
type Compiled = (given: readonly number[]) => unknown;

function compile(value: Value, count: number, sources: Sources): Compiled {
  if (!(value instanceof Term)) return () => value;
  const { source } = value;
  if (!value.isFormula) {
    const signal = signalOf(value, sources);
    return (given) => numbersOf(signal.at(given[count]));
  }
  if (source.kind === 'parameter') {
    const { index } = source;
    return (given) => given[index];
  }
  const parts = value.operands.map((operand) => compile(operand, count, sources));
  const [a, b, c] = parts;
  if (source.kind !== 'operation') {
    return parts.length === 3 ? (given) => [a(given), b(given), c(given)] : (given) => parts.map((part) => part(given));
  }
  const f = source.operation.value as (...operands: unknown[]) => unknown;
  if (parts.length === 1) return (given) => f(a(given));
  return parts.length === 2 ? (given) => f(a(given), b(given)) : (given) => f(a(given), b(given), c(given));
}

function dependsOnTime(value: Value): boolean {
  return value instanceof Term && (!value.isFormula || value.operands.some(dependsOnTime));
}

/** A formula in `count` names. It declares a time after them only if it needs one, so that the engine can reuse it. */
export function functionOf(value: Value, count: number, sources: Sources): (...given: number[]) => unknown {
  const f = compile(value, count, sources);
  if (count > 3 || dependsOnTime(value)) return (...given) => f(given);
  return [
    (a: number) => f([a]),
    (a: number, b: number) => f([a, b]),
    (a: number, b: number, c: number) => f([a, b, c]),
  ][count - 1];
}
