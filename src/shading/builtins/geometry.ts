// The parts of points and matrices, changes of space, and derivatives.
import type { Operand } from '../code/emitter.ts';
import { elementOf } from '../compile/elements.ts';
import { apply, changeSpace, determinant, inverse } from '../compile/matrices.ts';
import { isTriple, NOTHING, type Value, valueFrom, varyingOf } from '../compile/values.ts';
import type { Type } from '../syntax/tree.ts';
import {
  argumentsOf,
  assignTo,
  type Intrinsic,
  type Intrinsics,
  type Invocation,
  numericTypeOf,
  refuse,
} from './invocation.ts';

/** `([from,] to, v)`, `([from,] matrix, v)`. */
const transforming =
  (type: Type): Intrinsic =>
  (call) => {
    const { c, args, at } = call;
    if (!/^(string )?(string|matrix) (point|vector|normal|color|float)$/.test(args.map((it) => it.type).join(' ')))
      refuse(call, `a space, two spaces, a matrix, or a space and a matrix, and then a ${type}`);
    const [given, to, from] = [...args].reverse();
    const value = c.convert(given, { type }, 'What is transformed', at);
    const current = from ? changeSpace(c, value, from, 'from', at) : value;
    if (to.type === 'string') return changeSpace(c, current, to, 'to', at);
    return valueFrom(
      type,
      apply(c.e, type, type === 'normal' ? inverse(c.e, to.parts) : to.parts, current.parts),
      ...args,
    );
  };

/** The float that the arguments before `end` pick from a colour, a point or a matrix. */
function componentOf(call: Invocation, end: number): Value {
  const { c, args, at } = call;
  const [whole, ...indices] = args.slice(0, end);
  const isMatrix = whole?.type === 'matrix';
  if (!(isMatrix || isTriple(whole?.type)) || whole.length || indices.length !== (isMatrix ? 2 : 1))
    refuse(
      call,
      `a colour or a point and an index, or a matrix, a row and a column${end < args.length ? ', and a float' : ''}`,
    );
  const [row, column] = indices.map((it) => c.e.op('floor', c.convert(it, { type: 'float' }, 'An index', at).parts[0]));
  return elementOf(c, whole, valueFrom('float', [isMatrix ? c.e.mad(row, 4, column) : row], ...indices), at);
}

/**
 * Where a shader takes derivatives, the four lanes are one point and its neighbours along u, along v and along both.
 * This is how much a value changes from one to the next.
 */
const change =
  (after: readonly number[], before: readonly number[]): Intrinsic =>
  (call) => {
    const { c, args } = call;
    const type = numericTypeOf(call, args);
    for (const need of ['parameters', 'neighbours', 'derivatives'] as const) c.needs.add(need);
    const difference = (part: Operand): Operand => c.e.op('sub', c.e.shuffle(part, after), c.e.shuffle(part, before));
    return varyingOf(type, argumentsOf(call, type)[0].map(difference));
  };

const AXES = ['x', 'y', 'z'].flatMap((axis, i): [string, Intrinsic][] => [
  [`${axis}comp`, (call) => valueFrom('float', [argumentsOf(call, 'point')[0][i]], ...call.args)],
  [
    `set${axis}comp`,
    (call) => {
      const [, value] = argumentsOf(call, 'point', 'float');
      if (!isTriple(call.args[0].type)) refuse(call, '(point, float)');
      assignTo(call, 0, [...Array(i), ...value]);
      return NOTHING;
    },
  ],
]);

export const GEOMETRY: Intrinsics = {
  ...Object.fromEntries(AXES),
  comp: (call) => ({ ...componentOf(call, call.args.length), place: undefined }),
  setcomp(call): Value {
    const { c, args, at } = call;
    const component = componentOf(call, args.length - 1);
    assignTo({ ...call, args: [component] }, 0, c.convert(args[args.length - 1], component, 'The value', at).parts);
    return NOTHING;
  },
  arraylength: (call) => valueFrom('float', [call.args[0]?.length ?? refuse(call, 'an array')]),
  transform: transforming('point'),
  vtransform: transforming('vector'),
  ntransform: transforming('normal'),
  determinant: (call) => valueFrom('float', [determinant(call.c.e, argumentsOf(call, 'matrix')[0])], ...call.args),
  __alongu: change([1, 1, 3, 3], [0, 0, 2, 2]),
  __alongv: change([2, 3, 2, 3], [0, 1, 0, 1]),
};
