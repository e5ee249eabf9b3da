// A matrix is sixteen floats, row by row, and a point is a row on its left.
import type { SourceLocation } from '../../math/site.ts';
import type { Emitter, Operand } from '../code/emitter.ts';
import { numberOfString, stringOfNumber } from '../strings.ts';
import type { Type } from '../syntax/tree.ts';
import type { Context } from './context.ts';
import { type Value, valueFrom } from './values.ts';

type Parts = readonly Operand[];

const FOUR = [0, 1, 2, 3];
const columnOf = (m: Parts, column: number): Operand[] => FOUR.map((row) => m[4 * row + column]);
const sixteen = (at: (row: number, column: number) => Operand): Operand[] =>
  FOUR.flatMap((row) => FOUR.map((column) => at(row, column)));

/** `a` applies first. */
export function product(e: Emitter, a: Parts, b: Parts): Operand[] {
  return sixteen((row, column) => e.dot(a.slice(4 * row, 4 * row + 4), columnOf(b, column)));
}

export function cross(e: Emitter, a: Parts, b: Parts): Operand[] {
  return [1, 2, 0].map((i) => e.op('sub', e.op('mul', a[i], b[(i + 1) % 3]), e.op('mul', a[(i + 1) % 3], b[i])));
}

function cofactor(e: Emitter, m: Parts, row: number, column: number): Operand {
  const others = (skipped: number): number[] => FOUR.filter((it) => it !== skipped);
  const [a, b, c] = others(row).map((r) => others(column).map((k) => m[4 * r + k]));
  const minor = e.dot(a, cross(e, b, c));
  return (row + column) % 2 ? e.op('neg', minor) : minor;
}

export function determinant(e: Emitter, m: Parts): Operand {
  const cofactors = FOUR.map((column) => cofactor(e, m, 0, column));
  return e.dot(cofactors, m);
}

export function inverse(e: Emitter, m: Parts): Operand[] {
  const adjugate = sixteen((row, column) => cofactor(e, m, column, row));
  const scale = e.op('div', 1, e.dot(columnOf(adjugate, 0), m));
  return adjugate.map((it) => e.op('mul', it, scale));
}

/** A normal needs the inverse of the matrix that moves its surface. */
export function apply(e: Emitter, type: Type, m: Parts, v: Parts, isAffine = false): Operand[] {
  if (type === 'normal') return [0, 4, 8].map((row) => e.dot(v, m.slice(row)));
  if (type === 'vector') return [0, 1, 2].map((column) => e.dot(v, columnOf(m, column)));
  const moved = (column: number): Operand => e.dot([...v, 1], columnOf(m, column));
  const scale = isAffine ? 1 : e.op('div', 1, moved(3));
  return [0, 1, 2].map((column) => e.op('mul', moved(column), scale));
}

/** The matrix to or from a named space. The engine is asked only when the name is not the one that it last had. */
export function spaceMatrix(c: Context, name: Value, way: 'to' | 'from', at: SourceLocation): Operand[] {
  const { e, block } = c;
  const slot = c.allot(4 * 17);
  c.needs.add('spaces');
  const written = typeof name.parts[0] === 'number' && stringOfNumber(name.parts[0]);
  if (written && !c.spaces.has(written)) c.spaces.set(written, c.located(at));
  const key = e.shuffle(name.parts[0], [0, 0, 0, 0]);
  e.ifAny(e.op('ne', e.load([block, slot], 'loadAll'), key), () => c.ask(`${way} space`, at, [name], 0, slot));
  return sixteen((row, column) => e.load([block, slot + 4 + 16 * row + 4 * column], 'loadAll'));
}

const isNamed = ({ parts: [part] }: Value, ...names: string[]): boolean =>
  names.some((it) => numberOfString(it) === part);

/** Takes a point, a vector or a normal to a named space from the current one, or back. */
export function changeSpace(c: Context, value: Value, name: Value, way: 'to' | 'from', at: SourceLocation): Value {
  if (isNamed(name, 'current', 'camera')) return value;
  const opposite = way === 'to' ? 'from' : 'to';
  const matrix = spaceMatrix(c, name, value.type === 'normal' ? opposite : way, at);
  const isAffine = isNamed(name, 'shader', 'object', 'world');
  return valueFrom(value.type, apply(c.e, value.type, matrix, value.parts, isAffine), value);
}
