import type { BlobElement, BlobField } from '../../geometry/blobs.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import { RIB_LIMITS, spelled } from '../limits.ts';
import type { Arguments } from '../syntax/arguments.ts';
import type { Context, Shape } from './shape.ts';
import { Variables } from './variables.ts';

const OPERATORS = ['add', 'multiply', 'max', 'min', 'subtract', 'divide', 'negate', 'add'] as const;
const [CONSTANT, ELLIPSOID, SEGMENT, GROUND, PLUGIN] = [1000, 1001, 1002, 1003, 1004];

function elementOf(opcode: number, floats: Float64Array): BlobElement {
  const m = floats.subarray(-16);
  const axis = (i: number): vec.Vec3 => [m[4 * i], m[4 * i + 1], m[4 * i + 2]];
  const segment = { from: vec.read(floats, 0), to: vec.read(floats, 1), radius: floats[6] };
  const matrix = mat.fromAxes(axis(0), axis(1), axis(2), axis(3));
  return { kind: 'element', matrix, segment: opcode === SEGMENT ? segment : undefined };
}

export function readBlobby(args: Arguments, context: Context): Shape {
  const leafCount = args.integer('nleaf', 0);
  const [code, floats] = [args.integers('the code', 0), args.array('the floats')];
  if (typeof args.upcoming === 'object') args.strings('the strings');
  const variables = new Variables(args, context, { uniform: 1, varying: leafCount, vertex: leafCount });
  const { colors } = variables;
  /** Each result so far, with how many operations it takes and how deep they go. */
  const results: { field: BlobField; size: number; depth: number }[] = [];
  let [at, leaves] = [0, 0];

  const next = (): number => {
    if (at < code.length) return code[at++];
    throw args.error('its code ends in the middle of an instruction.');
  };
  const nextFloats = (count: number): Float64Array => {
    const first = next();
    if (first + count <= floats.length) return floats.subarray(first, first + count);
    throw args.error(`the index ${first} is out of range: ${count} floats from there pass the ${floats.length} given.`);
  };
  const leaf = (opcode: number): BlobField => {
    if (++leaves > leafCount) throw args.error(`its code has more than the ${leafCount} leaves that nleaf gives.`);
    const color = colors && vec.read(colors.values, colors.values.length > 3 ? leaves - 1 : 0);
    if (opcode === CONSTANT) return { kind: 'constant', value: nextFloats(1)[0] };
    if (opcode <= SEGMENT) return { ...elementOf(opcode, nextFloats(opcode === ELLIPSOID ? 16 : 23)), color };
    if (opcode > PLUGIN) throw args.error(`${opcode} is not an opcode.`);
    context.warn("A Blobby's repelling ground planes and plug-ins are left out.");
    at += opcode === GROUND ? 2 : 5;
    return { kind: 'constant', value: 0 };
  };
  const operation = (opcode: number): (typeof results)[number] => {
    if (opcode >= OPERATORS.length) throw args.error(`${opcode} is not an opcode.`);
    const count = opcode < 4 ? next() : opcode < 6 ? 2 : 1;
    const operands: BlobField[] = [];
    let [size, depth] = [1, 1];
    while (operands.length < count) {
      const index = next();
      if (index >= results.length) throw args.error(`the operand ${index} is out of range: it is not yet worked out.`);
      operands.push(results[index].field);
      [size, depth] = [size + results[index].size, Math.max(depth, results[index].depth + 1)];
    }
    if (size > RIB_LIMITS.blobOperations || depth > RIB_LIMITS.nesting) {
      const limit = `${spelled(RIB_LIMITS.blobOperations)} operations, ${RIB_LIMITS.nesting} deep`;
      throw args.error(`its field may take ${limit}, at most.`, 'Add many operands in one instruction.');
    }
    return { field: { kind: OPERATORS[opcode], operands }, size, depth };
  };

  while (at < code.length) {
    const opcode = next();
    results.push(opcode >= CONSTANT ? { field: leaf(opcode), size: 1, depth: 0 } : operation(opcode));
  }
  return {
    kind: 'blobs',
    field: results.at(-1)?.field ?? { kind: 'constant', value: 0 },
    hasColors: !!colors,
    opacity: variables.meanOpacity,
  };
}
