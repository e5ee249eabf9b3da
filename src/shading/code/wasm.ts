// WebAssembly's binary format, as far as shaders need it.

export const I32 = 0x7f;
export const V128 = 0x7b;

export const Op = {
  block: 0x02,
  loop: 0x03,
  if: 0x04,
  else: 0x05,
  end: 0x0b,
  br: 0x0c,
  brIf: 0x0d,
  call: 0x10,
  get: 0x20,
  set: 0x21,
  tee: 0x22,
  load: 0x28,
  const: 0x41,
  eqz: 0x45,
  eq: 0x46,
  lt: 0x48,
  ge: 0x4e,
  add: 0x6a,
  mul: 0x6c,
  simd: 0xfd,
} as const;

/** The type of a block that takes and leaves nothing. */
export const EMPTY = 0x40;

/** What follows `Op.simd`. Those that start with `i` work on integers. */
export const Simd = {
  load: 0x00,
  loadAll: 0x09,
  store: 0x0b,
  const: 0x0c,
  shuffle: 0x0d,
  eq: 0x41,
  ne: 0x42,
  lt: 0x43,
  gt: 0x44,
  le: 0x45,
  ge: 0x46,
  not: 0x4d,
  and: 0x4e,
  andNot: 0x4f,
  or: 0x50,
  xor: 0x51,
  select: 0x52,
  any: 0x53,
  ceil: 0x67,
  floor: 0x68,
  nearest: 0x6a,
  iShiftLeft: 0xab,
  iShiftSigned: 0xac,
  iShiftRight: 0xad,
  iAdd: 0xae,
  iSub: 0xb1,
  iMul: 0xb5,
  abs: 0xe0,
  neg: 0xe1,
  sqrt: 0xe3,
  add: 0xe4,
  sub: 0xe5,
  mul: 0xe6,
  div: 0xe7,
  min: 0xea,
  max: 0xeb,
  toFloat: 0xfa,
} as const;

export function unsigned(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)];
}

export function signed(value: number): number[] {
  return value >= -64 && value < 64 ? [value & 127] : [(value & 127) | 128, ...signed(value >> 7)];
}

export interface WasmFunction {
  readonly parameters: readonly number[];
  readonly results: readonly number[];
  readonly locals: readonly number[];
  readonly code: readonly number[];
}

const sized = (bytes: readonly number[]): number[] => unsigned(bytes.length).concat(bytes);
const listOf = (items: readonly (readonly number[])[]): number[] => unsigned(items.length).concat(...items);
const section = (id: number, items: readonly (readonly number[])[]): number[] => [id].concat(sized(listOf(items)));
const nameOf = (text: string): number[] => sized([...text].map((letter) => letter.charCodeAt(0)));

/**
 * A module that imports `env.memory` and `env.ask(i32, i32, i32)`, which is function 0, and exports the last of its own
 * functions as `run`. Those two imports are all that a shader can reach.
 */
export function moduleOf(functions: readonly WasmFunction[]): Uint8Array<ArrayBuffer> {
  const types = [{ parameters: [I32, I32, I32], results: [] }, ...functions];
  const bodies = functions.map(({ locals, code }) => sized(listOf(locals.map((it) => [1, it])).concat(code, Op.end)));
  return Uint8Array.from(
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0].concat(
      section(
        1,
        types.map(({ parameters, results }) => [0x60, ...sized(parameters), ...sized(results)]),
      ),
      section(2, [
        [...nameOf('env'), ...nameOf('ask'), 0, 0],
        [...nameOf('env'), ...nameOf('memory'), 2, 0, 1],
      ]),
      section(
        3,
        functions.map((_, index) => unsigned(index + 1)),
      ),
      section(7, [[...nameOf('run'), 0, ...unsigned(functions.length)]]),
      section(10, bodies),
    ),
  );
}
