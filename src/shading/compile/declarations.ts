import { SHADER_LIMITS } from '../limits.ts';
import type { Declaration } from '../syntax/tree.ts';
import type { Context } from './context.ts';
import { type Shape, sizeOf, type Value, valueFrom } from './values.ts';

export function shapeOf(c: Context, { name, type, length, initial, at }: Declaration): Shape {
  if (length === undefined) return { type };
  const listed = initial?.kind === 'list' ? initial.items.length : undefined;
  const count = length === 'open' ? listed : c.valueAs(length, 'float', 'A length').parts[0];
  const most = SHADER_LIMITS.arrayLength;
  if (typeof count === 'number' && Number.isInteger(count) && count >= 1 && count <= most)
    return { type, length: count };
  throw c.error(at, `The length of the array "${name}" must be a constant from 1 to ${most}.`);
}

/** What a variable starts as: 0, where nothing is given. One value serves for a whole array. */
export function initialOf(c: Context, { name, initial }: Declaration, shape: Shape): Value {
  const { type, length } = shape;
  const what = `The value for "${name}"`;
  const padded = (values: readonly Value[]): Value => {
    const given = values.flatMap(({ parts }) => parts);
    const parts = Array.from({ length: sizeOf(shape) }, (_, i) => given[i] ?? 0);
    return { ...valueFrom(type, parts, ...values), length };
  };
  if (!initial) return padded([]);
  if (length !== undefined && initial.kind === 'list') {
    if (initial.items.length > length)
      throw c.error(initial.at, `"${name}" holds ${length} values, not ${initial.items.length}.`);
    return padded(initial.items.map((item) => c.valueAs(item, type, what)));
  }
  const value = c.value(initial, type);
  if (length === undefined || value.length !== undefined) return c.convert(value, shape, what, initial.at);
  return padded(Array(length).fill(c.convert(value, { type }, what, initial.at)));
}

export function declare(c: Context, declaration: Declaration): void {
  const { name, isExtern, storage, at } = declaration;
  if (isExtern) {
    if (c.scope.find(name)) return;
    throw c.error(at, `There is no variable "${name}" outside this function for "extern" to mean.`);
  }
  const shape = shapeOf(c, declaration);
  const place = c.variable(name, shape, c.roomFor(shape), storage === 'uniform');
  const { mark } = c.e;
  const { parts, isVarying } = initialOf(c, declaration, shape);
  place.write(parts, isVarying, at);
  c.e.mark = mark;
  c.scope.places.set(name, place);
}
