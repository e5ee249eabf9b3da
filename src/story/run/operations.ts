// Operators and functions: their types, their values, and the signals that the engine can differentiate and solve.
import { mustBe } from '../../math/check.ts';
import { axisAngle, checkQuat, type Quat } from '../../math/quat.ts';
import { random } from '../../math/random.ts';
import { clamp, degrees } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import * as signals from '../../time/index.ts';
import { zeroRate } from '../../time/values.ts';
import type { Shape } from '../check/shapes.ts';

export interface Operation {
  /** As it is written. */
  readonly name: string;
  readonly form: 'infix' | 'prefix' | 'call' | 'member' | 'constant';
  /** Each is the shapes of the operands, then that of the result. */
  readonly signatures: readonly (readonly Shape[])[];
  readonly help: string;
  readonly value: (...operands: never[]) => unknown;
  /** For reals and vectors. */
  readonly signal?: (...operands: never[]) => unknown;
}

type Numbers = number | readonly number[];
type Row = [name: string, signatures: string, help: string, value: Operation['value'], signal?: Operation['value']];

export const quatNumbers = ({ x, y, z, w }: Quat): number[] => [x, y, z, w];
const quatOf = (numbers: readonly number[]): Quat => checkQuat('A quaternion', numbers);
const spelt = (value: unknown): string =>
  typeof value === 'number' ? String(Number(value.toPrecision(6))) : String(value);
const isEqual = (a: unknown, b: unknown): boolean =>
  Array.isArray(a) ? a.every((item, i) => item === (b as unknown[])[i]) : a === b;

function plus(a: Numbers | string, b: Numbers | string): unknown {
  if (typeof a === 'number' && typeof b === 'number') return a + b;
  return typeof a === 'object' ? vec.add(a as Vec3, b as Vec3) : spelt(a) + spelt(b);
}

function times(a: Numbers, b: Numbers): unknown {
  if (typeof a === 'number') return typeof b === 'number' ? a * b : vec.scale(b as Vec3, a);
  if (typeof b === 'number') return vec.scale(a as Vec3, b);
  return b.length === 3 ? quatOf(a).rotate(b as Vec3) : quatNumbers(quatOf(a).times(quatOf(b)));
}

function format(value: number, digits: number): string {
  if (!(digits >= 0 && digits <= 20)) throw mustBe("FORMAT's number of digits", 'from 0 to 20', digits);
  return value.toFixed(digits).replace(/^-(?=[0.]*$)/, '');
}

function turn(axis: Vec3, angle: number): number[] {
  if (vec.length(axis) === 0) throw mustBe("TURN's axis", 'a direction', axis);
  return quatNumbers(axisAngle(axis, degrees(angle)));
}

const hex = (share: number): string =>
  Math.round(255 * clamp(share, 0, 1))
    .toString(16)
    .padStart(2, '0');
const hashOf = (seed: number): number =>
  new Uint32Array(Float64Array.of(seed).buffer).reduce((a, b) => (31 * a + b) >>> 0);

const [UNARY, BINARY, ORDER] = ['real real', 'real real real', 'real real boolean'];
const SUM = `${BINARY}, vector vector vector`;
const LOGIC = 'boolean boolean boolean';
const SAME = ['real', 'boolean', 'string', 'vector', 'quaternion']
  .map((shape) => `${shape} ${shape} boolean`)
  .join(', ');
const PRODUCT = `${BINARY}, real vector vector, vector real vector, quaternion quaternion quaternion, quaternion vector vector`;

const INFIX: Row[] = [
  [
    '+',
    `${SUM}, string string string, string real string, real string string`,
    'Adds, or joins text.',
    plus,
    signals.add,
  ],
  [
    '-',
    SUM,
    'Subtracts.',
    (a: Numbers, b: Numbers) => (typeof a === 'number' ? a - (b as number) : vec.sub(a as Vec3, b as Vec3)),
    signals.sub,
  ],
  ['*', PRODUCT, 'Multiplies. A quaternion turns what follows it.', times, signals.mul],
  [
    '/',
    `${BINARY}, vector real vector`,
    'Divides.',
    (a: Numbers, b: number) => (typeof a === 'number' ? a / b : a.map((x) => x / b)),
    signals.div,
  ],
  ['MOD', BINARY, 'The remainder, with the sign of the divisor.', (a: number, b: number) => a - b * Math.floor(a / b)],
  ['^', BINARY, 'The power.', (a: number, b: number) => a ** b, signals.pow],
  ['=', SAME, 'Is equal to.', isEqual],
  ['<>', SAME, 'Differs from.', (a: unknown, b: unknown) => !isEqual(a, b)],
  ['<', ORDER, 'Is less than.', (a: number, b: number) => a < b],
  ['<=', ORDER, 'Is at most.', (a: number, b: number) => a <= b],
  ['>', ORDER, 'Is more than.', (a: number, b: number) => a > b],
  ['>=', ORDER, 'Is at least.', (a: number, b: number) => a >= b],
  ['AND', LOGIC, 'Both hold.', (a: boolean, b: boolean) => a && b],
  ['OR', LOGIC, 'One or both hold.', (a: boolean, b: boolean) => a || b],
];

const PREFIX: Row[] = [
  ['-', `${UNARY}, vector vector`, 'The opposite.', (a: Numbers) => times(-1, a), signals.neg],
  ['+', `${UNARY}, vector vector`, 'The same.', (a: Numbers) => a],
  ['NOT', 'boolean boolean', 'Does not hold.', (a: boolean) => !a],
];

const CHOICES = ['real', 'vector', 'quaternion', 'string']
  .map((shape) => `boolean ${shape} ${shape} ${shape}`)
  .join(', ');

const CALLS: Row[] = [
  ['SIN', UNARY, 'The sine of an angle in radians.', Math.sin, signals.sin],
  ['COS', UNARY, 'The cosine of an angle in radians.', Math.cos, signals.cos],
  ['TAN', UNARY, 'The tangent of an angle in radians.', Math.tan, signals.tan],
  ['ASIN', UNARY, 'The angle, in radians, with this sine.', Math.asin, signals.asin],
  ['ACOS', UNARY, 'The angle, in radians, with this cosine.', Math.acos, signals.acos],
  ['ATAN', UNARY, 'The angle, in radians, with this tangent.', Math.atan, signals.atan],
  ['ATAN2', BINARY, 'The angle, in radians, of the point with this y and x.', Math.atan2, signals.atan2],
  ['SQRT', UNARY, 'The square root.', Math.sqrt, signals.sqrt],
  ['EXP', UNARY, 'e to this power.', Math.exp, signals.exp],
  ['LN', UNARY, 'The natural logarithm.', Math.log, signals.log],
  ['LOG10', UNARY, 'The logarithm to base 10.', Math.log10],
  ['ABS', UNARY, 'The number without its sign.', Math.abs, signals.abs],
  ['SIGN', UNARY, '-1, 0 or 1.', Math.sign, signals.sign],
  ['FLOOR', UNARY, 'Rounded down.', Math.floor],
  ['CEIL', UNARY, 'Rounded up.', Math.ceil],
  ['ROUND', UNARY, 'The nearest whole number.', Math.round],
  ['MIN', BINARY, 'The lesser.', Math.min, signals.min],
  ['MAX', BINARY, 'The greater.', Math.max, signals.max],
  [
    'RANDOM',
    UNARY,
    'A number from 0 to 1 that depends only on the one given.',
    (seed: number) => random(hashOf(seed))(),
  ],
  [
    'CHOOSE',
    CHOICES,
    'The second value if the first holds, or else the third.',
    (is: boolean, a: unknown, b: unknown) => (is ? a : b),
  ],
  ['LENGTH', 'vector real', "A vector's length.", vec.length, signals.length],
  ['DISTANCE', 'vector vector real', 'The distance between two points.', vec.distance, signals.distance],
  ['RATE', `${UNARY}, vector vector`, 'How fast it changes, in a second.', zeroRate, signals.derivative],
  ['DOT', 'vector vector real', 'The dot product.', vec.dot, signals.dot],
  ['CROSS', 'vector vector vector', 'The cross product.', vec.cross, signals.cross],
  ['UNIT', 'vector vector', 'The vector of length 1 in this direction.', vec.normalize, signals.normalize],
  ['TURN', 'vector real quaternion', 'The rotation about an axis by an angle in degrees.', turn],
  ['FORMAT', 'real real string', 'A number as text, with this many decimals.', format],
  [
    'RGB',
    'real real real string',
    'The colour with this much red, green and blue, each from 0 to 1.',
    (...rgb: number[]) => `#${rgb.map(hex).join('')}`,
  ],
  [
    'HUE',
    'real string',
    'A bright colour from the wheel: 0 and 1 are red.',
    (hue: number) => `hsl(${(360 * (hue - Math.floor(hue))).toFixed(2)} 75% 58%)`,
  ],
];

const MEMBERS = [...'xyzw'].map((name, i): Row => {
  const signatures = i < 3 ? 'vector real, quaternion real' : 'quaternion real';
  return [name, signatures, 'One coordinate.', (list: number[]) => list[i], (list: Vec3) => signals.component(list, i)];
});

const CONSTANTS: Row[] = [
  ['PI', 'real', 'Half a turn in radians.', () => Math.PI],
  ['NEWLINE', 'string', 'Starts a new line in a text.', () => '\n'],
];

function indexed(form: Operation['form'], rows: Row[]): ReadonlyMap<string, Operation> {
  return new Map(
    rows.map(([name, spelling, help, value, signal]) => {
      const signatures = spelling.split(', ').map((signature) => signature.split(' ') as Shape[]);
      return [name.toUpperCase(), { name, form, signatures, help, value, signal }];
    }),
  );
}

/** By their form, then by their name in capitals. */
export const OPERATIONS: Readonly<Record<Operation['form'], ReadonlyMap<string, Operation>>> = {
  infix: indexed('infix', INFIX),
  prefix: indexed('prefix', PREFIX),
  call: indexed('call', CALLS),
  member: indexed('member', MEMBERS),
  constant: indexed('constant', CONSTANTS),
};

/** The shape of its result, if it takes operands of these shapes. */
export function resultOf({ signatures }: Operation, operands: readonly string[]): Shape | undefined {
  const fits = (signature: readonly Shape[]): boolean =>
    signature.length === operands.length + 1 && operands.every((shape, i) => shape === signature[i]);
  return signatures.find(fits)?.at(-1);
}
