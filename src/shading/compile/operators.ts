import type { SourceLocation } from '../../math/site.ts';
import type { Operand } from '../code/emitter.ts';
import type { Type } from '../syntax/tree.ts';
import type { Context } from './context.ts';
import { cross, inverse, product } from './matrices.ts';
import { isSpatial, isTriple, spell, type Value, valueFrom, widestOf } from './values.ts';

const ARITHMETIC = { '+': 'add', '-': 'sub', '*': 'mul', '/': 'div' } as const;
const ORDERS = { '<': 'lt', '>': 'gt', '<=': 'le', '>=': 'ge' } as const;

/** The lanes in which a comparison holds, or a float is not 0. */
export function truthOf(c: Context, value: Value, at: SourceLocation): Operand {
  c.noteDetail(value);
  if (value.type === 'relation') return value.parts[0];
  return c.e.op('ne', c.convert(value, { type: 'float' }, 'A condition', at).parts[0], 0);
}

function typeOfSum(operator: string, a: Value, b: Value): Type {
  if (!isSpatial(a.type) || !isSpatial(b.type)) return b.type === 'color' ? 'color' : widestOf([a, b]);
  if (operator === '-' && a.type === 'point' && b.type === 'point') return 'vector';
  return b.type === 'point' ? 'point' : a.type;
}

/** All the binary operators but && and ||, which decide whether their right side runs. */
export function combine(c: Context, operator: string, left: Value, right: Value, at: SourceLocation): Value {
  const { e } = c;
  const isEquality = operator === '==' || operator === '!=';
  const isProduct = operator === '.' || operator === '^';
  const type = isProduct ? 'vector' : typeOfSum(operator, left, right);
  const fits = ({ type: own, length }: Value): boolean =>
    length === undefined &&
    own !== 'void' &&
    (own === 'string') === (type === 'string') &&
    (own !== 'string' || isEquality) &&
    (own === 'matrix' ? !isProduct : type !== 'matrix' || !isTriple(own));
  if (!fits(left) || !fits(right) || (operator in ORDERS && type !== 'float')) {
    const remedy = [left.type, right.type].includes('matrix') ? 'A matrix moves a point with transform().' : undefined;
    throw c.error(at, `"${operator}" cannot be used between ${spell(left)} and ${spell(right)}.`, remedy);
  }
  const [a, b] = [left, right].map((it) => c.convert(it, { type }, 'It', at).parts);
  const result = (own: Type, parts: readonly Operand[]): Value => valueFrom(own, parts, left, right);
  if (isProduct) {
    c.noteDetail(left, right);
    return operator === '.' ? result('float', [e.dot(a, b)]) : result('vector', cross(e, a, b));
  }
  if (operator in ORDERS) {
    c.noteDetail(left, right);
    return result('relation', [e.op(ORDERS[operator as keyof typeof ORDERS], a[0], b[0])]);
  }
  if (isEquality) {
    c.noteDetail(left, right);
    const isSame = a.map((part, i) => e.op('eq', part, b[i])).reduce((all, one) => e.op('and', all, one));
    return result('relation', [operator === '==' ? isSame : e.op('not', isSame)]);
  }
  if (operator === '/') c.noteDetail(right);
  if (type === 'matrix' && (operator === '*' || operator === '/'))
    return result(type, product(e, a, operator === '*' ? b : inverse(e, b)));
  const operation = ARITHMETIC[operator as keyof typeof ARITHMETIC];
  return result(
    type,
    a.map((part, i) => e.op(operation, part, b[i])),
  );
}
