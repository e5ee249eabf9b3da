import { mustBe } from '../math/check.ts';
import type { KinoraError } from '../math/error.ts';
import { type ExactType, typeOf } from './value-types.ts';
import { advance, type Fields, isCompound, scaled, tagged, zeroRate } from './values.ts';

/** How all values of one shape lie in an array of numbers, starting at the index `at`. */
export interface Layout<T = unknown> {
  readonly size: number;
  write(value: T, out: Float64Array, at: number): void;
  read(numbers: Float64Array, at: number): T;
  /** Writes how fast the numbers change when the value that they hold changes at `rate`. */
  writeRate(rate: unknown, numbers: Float64Array, out: Float64Array, at: number): void;
  /** The way from the value to one of its numbers, such as `.position[1]`. */
  nameOf(index: number): string;
}

type Refusal = (expected: string, value: unknown, isRate: boolean) => KinoraError;

function numberLayout(refuse: Refusal): Layout {
  const write = (value: unknown, out: Float64Array, at: number, isRate = false): void => {
    if (typeof value !== 'number') throw refuse('a number', value, isRate);
    out[at] = value;
  };
  return {
    size: 1,
    write,
    read: (numbers, at) => numbers[at],
    writeRate: (rate, _, out, at) => write(rate, out, at, true),
    nameOf: () => '',
  };
}

/** The commonest state of all, so it has a path of its own. */
function listLayout(size: number, refuse: Refusal): Layout {
  const write = (value: unknown, out: Float64Array, at: number, isRate = false): void => {
    const list = value as ArrayLike<unknown> | undefined;
    let i = 0;
    if (list?.length === size) for (; i < size && typeof list[i] === 'number'; i++) out[at + i] = list[i] as number;
    if (i < size) throw refuse(`an array of ${size} numbers`, value, isRate);
  };
  return {
    size,
    write,
    read(numbers, at): unknown {
      const list: number[] = [];
      for (let i = 0; i < size; i++) list.push(numbers[at + i]);
      return list;
    },
    writeRate: (rate, _, out, at) => write(rate, out, at, true),
    nameOf: (index) => `[${index}]`,
  };
}

function compoundLayout(like: Fields, what: string, path: string, refuse: Refusal): Layout {
  const isList = Array.isArray(like);
  let size = 0;
  const parts = Object.keys(like).map((name) => {
    const step = isList ? `[${name}]` : `.${name}`;
    const layout = layoutOf(what, like[name], path + step);
    size += layout.size;
    return { key: isList ? Number(name) : name, step, layout, offset: size - layout.size };
  });
  const check = (value: unknown, isRate: boolean): Fields => {
    const count = isList ? (value as unknown[] | undefined)?.length : isCompound(value) && Object.keys(value).length;
    if (count === parts.length) return value as Fields;
    throw refuse(isList ? `an array of ${parts.length}` : `{ ${Object.keys(like).join(', ')} }`, value, isRate);
  };
  return {
    size,
    write(value, out, at): void {
      const fields = check(value, false);
      for (const { key, layout, offset } of parts) layout.write(fields[key], out, at + offset);
    },
    read(numbers, at): unknown {
      const fields = (isList ? [] : {}) as Fields;
      for (const { key, layout, offset } of parts) fields[key] = layout.read(numbers, at + offset);
      return fields;
    },
    writeRate(rate, numbers, out, at): void {
      const fields = check(rate, true);
      for (const { key, layout, offset } of parts) layout.writeRate(fields[key], numbers, out, at + offset);
    },
    nameOf(index): string {
      const part = parts.findLast(({ offset }) => offset <= index) ?? parts[0];
      return part.step + part.layout.nameOf(index - part.offset);
    },
  };
}

/** For a user's type, by a fourth-order difference along the rate. */
function numericFlow(type: ExactType, numbers: number[], rate: unknown, speed: number): number[] {
  if (speed === 0) return numbers.map(() => 0);
  const value = type.fromNumbers(numbers);
  const h = 1e-3 / speed;
  const [a, b, c, d] = [-2, -1, 1, 2].map((k) => type.toNumbers(advance(value, scaled(rate, k * h))));
  return numbers.map((_, i) => (a[i] - d[i] + 8 * (c[i] - b[i])) / (12 * h));
}

function taggedLayout(like: object, type: ExactType, what: string, path: string, refuse: Refusal): Layout {
  const size = type.toNumbers(like).length;
  const list = listLayout(size, refuse);
  const rateLayout = type.difference && layoutOf(`${what}, in a rate`, zeroRate(like), path);
  const rateNumbers = new Float64Array(rateLayout?.size ?? 0);
  const numbersOf = (value: unknown, isRate: boolean): unknown => {
    if (typeOf(value) === type) return type.toNumbers(value);
    if (like instanceof Float64Array) return value;
    throw refuse(`a ${like.constructor.name}`, value, isRate);
  };
  return {
    size,
    write: (value, out, at) => list.write(numbersOf(tagged(value), false), out, at),
    read: (numbers, at) => type.fromNumbers(list.read(numbers, at) as number[]),
    writeRate(rate, numbers, out, at): void {
      if (!rateLayout) {
        list.writeRate(numbersOf(rate, true), numbers, out, at);
        return;
      }
      rateLayout.write(rate, rateNumbers, 0);
      const own = list.read(numbers, at) as number[];
      out.set(type.flow?.(own, rate) ?? numericFlow(type, own, rate, Math.hypot(...rateNumbers)), at);
    },
    nameOf: (index) => (like instanceof Float64Array ? `[${index}]` : ''),
  };
}

/** The layout of values shaped as `like` is. `what` names them in messages. */
export function layoutOf<T>(what: string, like: T, path = ''): Layout<T> {
  const refuse: Refusal = (expected, value, isRate) =>
    mustBe(`${what}: the ${isRate ? 'rate' : 'value'}${path && ` of ${path.replace(/^\./, '')}`}`, expected, value);
  const value: unknown = tagged(like);
  if (typeof value === 'number') return numberLayout(refuse) as Layout<T>;
  if (Array.isArray(value) && value.every((item) => typeof item === 'number')) {
    return listLayout(value.length, refuse) as Layout<T>;
  }
  if (isCompound(value)) return compoundLayout(value, what, path, refuse) as Layout<T>;
  const type = typeOf(value);
  if (type) return taggedLayout(value as object, type, what, path, refuse) as Layout<T>;
  throw refuse('a number, a vector, a colour, a rotation, a transform, or an array or record of those', like, false);
}

/** The numbers of a value, in an array of their own. */
export function flatten<T>(layout: Layout<T>, value: T): Float64Array {
  const numbers = new Float64Array(layout.size);
  layout.write(value, numbers, 0);
  return numbers;
}
