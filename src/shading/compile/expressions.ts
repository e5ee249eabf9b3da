import { nearest } from '../../math/suggest.ts';
import { COLOR_SPACES } from '../builtins/prelude.ts';
import { numberOfString } from '../strings.ts';
import type { Expression } from '../syntax/tree.ts';
import { callOf, callWith } from './calls.ts';
import type { Context } from './context.ts';
import { elementOf } from './elements.ts';
import { changeSpace, product, spaceMatrix } from './matrices.ts';
import { combine, truthOf } from './operators.ts';
import { type Hint, isTriple, spell, type Value, valueFrom, widestOf } from './values.ts';

type Of<Kind> = Expression & { readonly kind: Kind };

function named(c: Context, { name, at }: Of<'name'>): Value {
  const place = c.scope.find(name);
  if (place) return place.read();
  const meant = nearest(
    name,
    c.scope.chain.flatMap(({ places }) => [...places.keys()]),
  );
  const remedy = meant ? `Did you mean "${meant}"?` : `Declare it first, as in: float ${name} = 0;`;
  throw c.error(at, `There is no variable "${name}" in this ${c.kind} shader.`, remedy);
}

function tuple(c: Context, { items, at }: Of<'tuple' | 'list'>, hint: Hint): Value {
  if (items.length !== 3 && items.length !== 16)
    throw c.error(at, `There are ${items.length} values here, but a colour or a point has 3, and a matrix 16.`);
  const values = items.map((item) => c.valueAs(item, 'float', 'Each value here'));
  const type = items.length === 16 ? 'matrix' : isTriple(hint) ? hint : hint === 'tint' ? 'color' : 'point';
  return valueFrom(
    type,
    values.map(({ parts }) => parts[0]),
    ...values,
  );
}

function cast(c: Context, { type, space, value: inner, at }: Of<'cast'>): Value {
  const value = c.valueAs(inner, type, `What follows "${type}"`);
  if (space?.kind !== 'string') return value;
  const name = c.value(space);
  if (type === 'matrix') return valueFrom(type, product(c.e, spaceMatrix(c, name, 'to', at), value.parts), value);
  if (!isTriple(type)) throw c.error(space.at, `A ${type} has no space.`);
  if (type !== 'color') return changeSpace(c, value, name, 'from', at);
  if (!COLOR_SPACES.includes(space.value.toLowerCase()))
    throw c.error(space.at, `There is no colour space "${space.value}".`, `Use one of ${COLOR_SPACES.join(', ')}.`);
  return callWith(c, 'ctransform', [name, valueFrom('string', [numberOfString('rgb')]), value], at);
}

/** Whether an expression can be seen to be a colour or a point without compiling it. */
function looksTriple(c: Context, expression: Expression): boolean {
  switch (expression.kind) {
    case 'name':
      return isTriple(c.scope.find(expression.name)?.type);
    case 'cast':
      return isTriple(expression.type);
    case 'unary':
      return looksTriple(c, expression.value);
    case 'call':
      return /^(normalize|faceforward|diffuse|specular|ambient|[vnc]?transform)$/.test(expression.name);
    case 'binary':
      return expression.operator !== '.' && (looksTriple(c, expression.right) || looksTriple(c, expression.left));
    default:
      return expression.kind === 'tuple';
  }
}

/** In `N * noise(P)` the noise is a float, though the whole is a vector. */
const factorHint = (hint: Hint): Hint => (hint === 'color' || hint === 'tint' ? 'tint' : undefined);

function logic(c: Context, { operator, left, right }: Of<'binary' | 'assign'>): Value {
  const { e } = c;
  const first = c.value(left);
  const a = truthOf(c, first, left.at);
  const goesOn = e.copy(c.narrowed(operator === '&&' ? a : e.op('not', a)));
  const second = c.under(goesOn, () => c.value(right));
  return valueFrom(
    'relation',
    [e.op(operator === '&&' ? 'and' : 'or', a, truthOf(c, second, right.at))],
    first,
    second,
  );
}

function binary(c: Context, expression: Of<'binary' | 'assign'>, hint: Hint): Value {
  const { operator, left, right, at } = expression;
  if (operator === '&&' || operator === '||') return logic(c, expression);
  const isSum = operator === '+' || operator === '-';
  const isScaling = operator === '*' || operator === '/';
  const outer = isSum || isScaling ? hint : operator === '.' || operator === '^' ? 'vector' : undefined;
  const a = c.value(left, isScaling && isTriple(outer) && looksTriple(c, right) ? factorHint(outer) : outer);
  const own = isTriple(a.type) ? (isScaling ? factorHint(a.type) : a.type) : outer;
  return combine(c, operator, a, c.value(right, own), at);
}

function assign(c: Context, { operator, left, right, at }: Of<'binary' | 'assign'>): Value {
  const { place } = c.value(left);
  if (!place) throw c.error(at, 'Only a variable can be assigned to.', 'To compare, write "==".');
  const given = c.value(right, operator === '*=' || operator === '/=' ? factorHint(place.type) : place.type);
  const value = operator === '=' ? given : combine(c, operator[0], place.read(), given, at);
  const converted = c.convert(value, place, `The value for "${place.name}"`, right.at);
  place.write(converted.parts, converted.isVarying, at);
  return { ...place.read(), place: undefined };
}

function choice(c: Context, { test, yes, no, at }: Of<'choice'>, hint: Hint): Value {
  const { e } = c;
  const condition = c.value(test);
  const truth = truthOf(c, condition, test.at);
  const a = c.under(e.copy(c.narrowed(truth)), () => c.value(yes, hint));
  const b = c.under(e.copy(c.narrowed(e.op('not', truth))), () => c.value(no, hint));
  const type = widestOf([a, b]);
  const [first, second] = [a, b].map((it) => c.convert(it, { type }, 'Each side of ":"', at).parts);
  const parts = first.map((part, i) => e.select(truth, part, second[i]));
  return valueFrom(type, parts, condition, a, b);
}

function unary(c: Context, { operator, value: inner, at }: Of<'unary'>, hint: Hint): Value {
  const value = c.value(inner, hint);
  if (operator === '!') return valueFrom('relation', [c.e.op('not', truthOf(c, value, at))], value);
  const type = widestOf([value]);
  if (type === 'string' || type === 'void') throw c.error(at, `"-" cannot be used on ${spell(value)}.`);
  const parts = c.convert(value, { type }, 'What follows "-"', at).parts.map((part) => c.e.op('neg', part));
  return valueFrom(type, parts, value);
}

/** Writes the code for an expression. */
export function evaluate(c: Context, expression: Expression, hint?: Hint): Value {
  switch (expression.kind) {
    case 'number':
      return valueFrom('float', [Math.fround(expression.value)]);
    case 'string':
      if (!c.isInBuiltIn) c.strings.add(expression.value);
      return valueFrom('string', [numberOfString(expression.value)]);
    case 'name':
      return named(c, expression);
    case 'index':
      return elementOf(c, c.value(expression.array), c.value(expression.index), expression.at);
    case 'list':
      throw c.error(expression.at, 'A list in braces can only be the first value of an array.');
    case 'tuple':
      return tuple(c, expression, hint);
    case 'cast':
      return cast(c, expression);
    case 'unary':
      return unary(c, expression, hint);
    case 'binary':
      return binary(c, expression, hint);
    case 'assign':
      return assign(c, expression);
    case 'choice':
      return choice(c, expression, hint);
    case 'call':
      return callOf(c, expression, hint);
  }
}
