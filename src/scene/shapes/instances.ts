import { matrixOfInstance, writeInstance } from '../../geometry/extent.ts';
import { INSTANCE_STRIDE, type Instances } from '../../geometry/geometry.ts';
import { checkInteger, checkVec3, mustBe } from '../../math/check.ts';
import { asKinoraError, KinoraError } from '../../math/error.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { checkQuat, type QuatLike } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { perElement, reuseLast } from '../../time/reuse.ts';
import { type Check, Signal, type Varying } from '../../time/signal.ts';
import type { Pen } from '../content.ts';
import type { Item } from '../frame.ts';
import { LIMITS } from '../limits.ts';
import { checkNode, checkScale, loadTree, type Node, nodeOf } from '../node.ts';
import { transformItem } from '../pen.ts';
import { REQUIRED, readSettings } from '../settings.ts';
import { type Colors, indexPainter, withCommonColor } from './elements.ts';

/** One value for all copies, a list with one for each, or a function of the copy's index and the time. */
export type ForEach<T> = T | readonly T[] | Signal<T> | Signal<readonly T[]> | ((index: number, t: number) => T);

/** The options of `instances`. */
export interface InstancesOptions {
  /** Unless given, the length of the `position` list. */
  readonly count?: Varying<number>;
  readonly position?: ForEach<Vec3>;
  readonly rotation?: ForEach<QuatLike>;
  readonly scale?: ForEach<number | Vec3>;
  readonly color?: Colors<number>;
}

/** Reads one of the options, and packs it as `width` numbers for each copy. */
function packer(
  name: 'position' | 'rotation' | 'scale',
  given: unknown,
  width: number,
  check: Check<ArrayLike<number>>,
): (t: number, count: number) => Float64Array | undefined {
  if (given === undefined) return () => undefined;
  const what = `instances: ${name}`;
  return perElement(given, 1, (t, count: number) => {
    const source = given instanceof Signal ? given.at(t) : given;
    // Three numbers are one scale for all, unless there are just three copies.
    const isList =
      Array.isArray(source) && (typeof source[0] !== 'number' || (name === 'scale' && source.length === count));
    if (isList && source.length < count)
      throw mustBe(`${what}: the length of the list`, `${count}, as count is`, source.length);
    const packed = new Float64Array(width * count);
    for (let i = 0; i < count; i++) {
      const value = typeof source === 'function' ? source(i, t) : isList ? source[i] : source;
      const numbers = checkCopy(what, i, value, check);
      for (let k = 0; k < width; k++) packed[width * i + k] = numbers[k];
    }
    return packed;
  });
}

function checkCopy<T>(what: string, index: number, value: unknown, check: Check<T>): T {
  try {
    return check(what, value);
  } catch (thrown) {
    const { message, remedy } = asKinoraError(thrown);
    throw new KinoraError(message.replace(what, `${what} of copy ${index}`), { remedy });
  }
}

const checkTurn: Check<Mat4> = (what, value) => mat.rotation(checkQuat(what, value));

function packMatrices(
  count: number,
  positions?: Float64Array,
  turns?: Float64Array,
  scales?: Float64Array,
): Float64Array {
  const matrices = new Float64Array(INSTANCE_STRIDE * count);
  for (let i = 0, at = 0; i < count; i++, at += INSTANCE_STRIDE) {
    for (let axis = 0; axis < 3; axis++) {
      const scale = scales ? scales[3 * i + axis] : 1;
      if (!turns) matrices[at + 4 * axis] = scale;
      else for (let row = 0; row < 3; row++) matrices[at + 3 * axis + row] = scale * turns[16 * i + 4 * axis + row];
      if (positions) matrices[at + 9 + axis] = positions[3 * i + axis];
    }
  }
  return matrices;
}

/** Each packed matrix, times `inner`. */
function timesEach(matrices: Float64Array, inner: Mat4): Float64Array {
  const products = new Float64Array(matrices.length);
  for (let at = 0; at < matrices.length; at += INSTANCE_STRIDE) {
    for (let row = 0; row < 3; row++) {
      const x = matrices[at + row];
      const y = matrices[at + 3 + row];
      const z = matrices[at + 6 + row];
      for (let k = 0; k < 4; k++)
        products[at + 3 * k + row] = x * inner[4 * k] + y * inner[4 * k + 1] + z * inner[4 * k + 2];
      products[at + 9 + row] += matrices[at + 9 + row];
    }
  }
  return products;
}

/** Copies of an item that itself consists of copies. */
function nested(outer: Instances, matrix: Mat4, inner: Instances): Instances {
  const count = checkInteger('instances: the copies of copies', outer.count * inner.count, 0, LIMITS.instances);
  const matrices = new Float64Array(INSTANCE_STRIDE * count);
  const colors = (outer.colors ?? inner.colors) && new Float32Array(3 * count);
  for (let i = 0, copy = 0; i < outer.count; i++) {
    const place = mat.multiply(matrixOfInstance(outer, i), matrix);
    for (let j = 0; j < inner.count; j++, copy++) {
      writeInstance(matrices, copy, mat.multiply(place, matrixOfInstance(inner, j)));
      if (colors) vec.write(colors, copy, outer.colors ? vec.read(outer.colors, i) : vec.read(inner.colors ?? [], j));
    }
  }
  return { count, matrices, colors };
}

function copiesOf(outer: Instances, matrix: Mat4, inner?: Instances): Instances {
  return inner ? nested(outer, matrix, inner) : { ...outer, matrices: timesEach(outer.matrices, matrix) };
}

/** Gives a function that draws copies of a node, for content that keeps its own packed `Instances`. */
export function copier(shape: Node): (pen: Pen, copies: Instances) => void {
  const combiners = new Map<string, typeof copiesOf>();
  const drawBillboards = (pen: Pen, item: Item, copies: Instances): void => {
    for (let i = 0; i < copies.count; i++) {
      const material = copies.colors ? { ...item.material, color: vec.read(copies.colors, i) } : item.material;
      pen.item({ ...transformItem(item, matrixOfInstance(copies, i)), id: `${item.id}.${i}`, material });
    }
  };
  return (pen, copies) => {
    for (const item of pen.collect(shape, 'copy')) {
      if (item.billboard) {
        drawBillboards(pen, item, copies);
        continue;
      }
      const combine = combiners.get(item.id) ?? reuseLast(copiesOf);
      combiners.set(item.id, combine);
      const material = copies.colors ? { ...item.material, color: vec.ONE } : item.material;
      pen.item({ ...item, matrix: mat.IDENTITY, material, instances: combine(copies, item.matrix, item.instances) });
    }
  };
}

/** Many copies of one node, far cheaper than as many nodes. Each is scaled, then turned, then moved. */
export function instances(shape: Node, options: InstancesOptions): Node {
  checkNode('instances: its first argument', shape);
  const checkCount: Check<number> = (what, value) =>
    checkInteger(what, Number.isFinite(value) ? Math.round(value as number) : value, 0, LIMITS.instances);
  const listed =
    Array.isArray(options?.position) && typeof options.position[0] !== 'number' ? options.position.length : REQUIRED;
  const settings = readSettings<{ count: number }>('instances', options, { count: [checkCount, listed] }, [
    'position',
    'rotation',
    'scale',
    'color',
  ]);
  const positions = packer('position', options.position, 3, checkVec3);
  const turns = packer('rotation', options.rotation, 16, checkTurn);
  const scales = packer('scale', options.scale, 3, checkScale);
  const [paint, pack, draw] = [
    indexPainter('instances: color', options.color),
    reuseLast(packMatrices),
    copier(withCommonColor(shape, options.color)),
  ];
  const matricesAt = (t: number, count: number): Float64Array =>
    pack(count, positions(t, count), turns(t, count), scales(t, count));
  return nodeOf({
    kind: 'instances',
    draws: shape.spec.content.draws,
    settings,
    load: (host) => loadTree(shape, host),
    instance: (index, { count }, t) =>
      matrixOfInstance(
        { count, matrices: matricesAt(t, count) },
        checkInteger('instance: the index', index, 0, count - 1),
      ),
    draw: (pen, { count }, t) => draw(pen, { count, matrices: matricesAt(t, count), colors: paint(t, count) }),
  });
}
