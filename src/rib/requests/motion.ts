// Motion blocks. What lies between two keys is what the request gives with its numbers blended.
import type { Mat4 } from '../../math/mat4.ts';
import { mix } from '../../math/scalar.ts';
import { Transform } from '../../math/transform.ts';
import { RIB_LIMITS } from '../limits.ts';
import { keyAt } from '../placement.ts';
import type { Shape } from '../primitives/shape.ts';
import type { Handlers, State } from '../state.ts';
import { Arguments } from '../syntax/arguments.ts';
import type { RibRequest, RibValue } from '../syntax/request.ts';
import { addSurface, contextOf, PRIMITIVES, shapeOf } from './geometry.ts';
import { applyMatrix, MATRICES } from './transforms.ts';

function blendValues(a: RibValue, b: RibValue, amount: number): RibValue {
  if (typeof a === 'number') return mix(a, b as number, amount);
  if (!(a instanceof Float64Array)) return a;
  return a.map((value, i) => value + ((b as Float64Array)[i] - value) * amount);
}

function argumentsAt(times: Float64Array, keys: readonly RibRequest[], time: number): Arguments {
  const [index, amount] = keyAt(times, time);
  const values = keys[index].values.map((value, i) => blendValues(value, keys[index + 1].values[i], amount));
  return new Arguments({ ...keys[index], values });
}

/** The first array or two of most primitives say how its points are joined, which cannot change. */
function formOf({ name, values }: RibRequest): string {
  const joins = /Polygons?$|Mesh$|^Curves$|^Blobby$/.test(name) && name !== 'Polygon';
  const firstParameter = name === 'Blobby' ? 2 : /Subdivision/.test(name) ? 3 : values.indexOf('P');
  const spell = (value: RibValue, i: number): string => {
    if (joins && i < firstParameter) return String(value);
    return value instanceof Float64Array ? `[${value.length}]` : typeof value;
  };
  return [name, ...values.map(spell)].join(' ');
}

function matrixMotion(times: Float64Array, keys: readonly RibRequest[]): (time: number) => Mat4 {
  const read = MATRICES[keys[0].name];
  const poses = keys.map((key) => new Transform(read(new Arguments(key))));
  if (!keys[0].name.endsWith('Transform')) return (time) => read(argumentsAt(times, keys, time));
  return (time) => {
    const [index, amount] = keyAt(times, time);
    return poses[index].mix(poses[index + 1], amount).matrix;
  };
}

function finishMotion(state: State, args: Arguments, times: Float64Array, keys: RibRequest[]): Promise<void> | void {
  if (keys.length !== times.length)
    throw args.error(`it has ${times.length} times, but ${keys.length} requests.`, 'Give one request for each time.');
  const [first] = keys;
  const { name } = first;
  if (keys.length === 1 || !(Object.hasOwn(MATRICES, name) || Object.hasOwn(PRIMITIVES, name)))
    return state.perform([first]);
  const odd = keys.slice(1).find((key) => formOf(key) !== formOf(first));
  if (odd)
    throw new Arguments(odd).error(
      `in a motion block, it must be like the ${name} that comes first.`,
      'Only positions and sizes may differ.',
    );
  if (Object.hasOwn(MATRICES, name)) {
    if (state.placement.motions.length >= RIB_LIMITS.nesting)
      throw args.error(`one transformation may hold ${RIB_LIMITS.nesting} motion blocks at most.`);
    return applyMatrix(state, name, matrixMotion(times, keys));
  }
  const shapes = keys.map((key) => shapeOf(state, name, new Arguments(key)));
  const context = { ...contextOf(state, args), warn: () => undefined };
  return addSurface(state, args, {
    shape: shapes[0],
    deform(time): Shape {
      const [index, amount] = keyAt(times, time);
      return shapes[index + amount] ?? PRIMITIVES[name](argumentsAt(times, keys, time), context);
    },
  });
}

export const MOTION: Handlers = {
  MotionBegin(state, args): void {
    const times = args.array('the times').slice();
    if (times.length === 0 || times.some((time, i) => time < times[i - 1]))
      throw args.error('it needs one or more times, from the earliest to the latest.');
    const keys: RibRequest[] = [];
    state.begin('Motion', args);
    state.recording = { into: keys, depth: 0, finish: () => finishMotion(state, args, times, keys) };
  },
};
