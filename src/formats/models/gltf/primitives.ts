// glTF's seven kinds of primitive as surfaces.
import type { Accessor, Primitive, PrimitiveTarget } from '@gltf-transform/core';
import { unitVectors } from '../../../geometry/normals.ts';
import type { Influences, Surface } from '../data.ts';
import { floatsOf, gathered, inTurn } from './accessors.ts';
import { damaged } from './container.ts';
import { mapped, transformOf } from './mapping.ts';
import type { Coating } from './materials.ts';

const [POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP] = [0, 1, 2, 3, 4, 5];

/** Where a primitive is, for messages. */
export interface Whereabouts {
  readonly name: string;
  readonly file: string;
}

function trianglesOf(order: Uint32Array, mode: number): Uint32Array {
  if (mode === TRIANGLES) return order.subarray(0, order.length - (order.length % 3));
  const indices = new Uint32Array(3 * Math.max(0, order.length - 2));
  for (let i = 0; i + 2 < order.length; i++) {
    const odd = i % 2;
    indices.set(
      mode === TRIANGLE_STRIP
        ? [order[i], order[i + 1 + odd], order[i + 2 - odd]]
        : [order[i + 1], order[i + 2], order[0]],
      3 * i,
    );
  }
  return indices;
}

/** The vertices of points or lines in turn, with -1 for a gap. */
function pathOf(order: Uint32Array, mode: number): ArrayLike<number> {
  if (mode === LINE_LOOP) return Int32Array.from({ length: order.length + 1 }, (_, i) => order[i % order.length]);
  if (mode !== LINES) return order;
  return Int32Array.from({ length: 3 * (order.length >> 1) }, (_, i) =>
    i % 3 === 2 ? -1 : order[i - Math.floor(i / 3)],
  );
}

/** Reads the attributes of a primitive and of its targets, for the vertices of `path` or else for all. */
class Attributes {
  readonly count: number;
  path: ArrayLike<number> | undefined;
  readonly #primitive: Primitive;
  readonly #where: Whereabouts;

  constructor(primitive: Primitive, where: Whereabouts) {
    this.count = primitive.getAttribute('POSITION')?.getCount() ?? 0;
    this.#primitive = primitive;
    this.#where = where;
  }

  fail(message: string): never {
    throw damaged(`${this.#where.name}: ${message}`, this.#where.file);
  }

  /** The first `size` components of each element. */
  read(semantic: string, size: number, owner: Primitive | PrimitiveTarget = this.#primitive): Float32Array | undefined {
    const accessor: Accessor | null = owner.getAttribute(semantic);
    if (!accessor) return undefined;
    const [floats, stored] = [floatsOf(accessor), accessor.getElementSize()];
    if (stored < size || floats.length !== stored * this.count) {
      this.fail(`${semantic} has ${accessor.getCount()} ${accessor.getType()} values for ${this.count} vertices.`);
    }
    const bad = semantic === 'NORMAL' ? -1 : floats.findIndex((value) => !Number.isFinite(value));
    if (bad >= 0 && semantic === 'POSITION')
      this.fail(`the POSITION of vertex ${Math.floor(bad / stored)} is not a number.`);
    const numbers = bad < 0 ? floats : floats.map((value) => (Number.isFinite(value) ? value : 0));
    if (!this.path && stored === size) return numbers;
    return gathered(numbers, stored, this.path ?? inTurn(this.count), [...inTurn(size)]);
  }

  order(): Uint32Array {
    const array = this.#primitive.getIndices()?.getArray();
    if (!array) return inTurn(this.count);
    const order = array instanceof Uint32Array ? array : new Uint32Array(array);
    const bad = order.findIndex((index) => index >= this.count);
    if (bad >= 0) this.fail(`index ${bad} is ${order[bad]}, but there are ${this.count} vertices.`);
    return order;
  }

  influences(): Influences | undefined {
    const sets: [joints: Float32Array, weights: Float32Array][] = [];
    for (;;) {
      const [joints, weights] = [this.read(`JOINTS_${sets.length}`, 4), this.read(`WEIGHTS_${sets.length}`, 4)];
      if (!joints || !weights) break;
      sets.push([joints, weights]);
    }
    if (sets.length === 0) return undefined;
    const count = 4 * sets.length;
    const [joints, weights] = [0, 1].map((which) =>
      new Float32Array(sets.length * sets[0][0].length).map(
        (_, i) => sets[(i % count) >> 2][which][4 * Math.floor(i / count) + (i % 4)] || 0,
      ),
    );
    return { count, joints: new Uint16Array(joints), weights };
  }
}

export function surfaceOf(primitive: Primitive, { paint, info }: Coating, where: Whereabouts): Surface | undefined {
  const attributes = new Attributes(primitive, where);
  const [mode, order] = [primitive.getMode(), attributes.order()];
  if (attributes.count === 0 || order.length === 0) return undefined;
  if (mode <= LINE_STRIP) attributes.path = pathOf(order, mode);
  const common = { positions: attributes.read('POSITION', 3) as Float32Array, colors: attributes.read('COLOR_0', 3) };
  const targets = primitive.listTargets().map((target) => ({
    positions: attributes.read('POSITION', 3, target),
    normals: attributes.read('NORMAL', 3, target),
  }));
  const deformation = { influences: attributes.influences(), targets: targets.length > 0 ? targets : undefined };
  if (mode <= LINE_STRIP) {
    return {
      geometry: { kind: mode === POINTS ? 'points' : 'lines', ...common },
      paint: { ...paint, texture: undefined },
      ...deformation,
    };
  }
  const set = info ? (transformOf(info)?.getTexCoord() ?? info.getTexCoord()) : 0;
  const [coordinates, normals] = [attributes.read(`TEXCOORD_${set}`, 2), attributes.read('NORMAL', 3)];
  const { uvs, texture } = coordinates
    ? mapped(coordinates, info, paint.texture)
    : { uvs: undefined, texture: undefined };
  const indices = trianglesOf(order, mode);
  return {
    geometry: { kind: 'mesh', ...common, indices, normals: normals && unitVectors(normals), uvs },
    paint: { ...paint, texture },
    ...deformation,
  };
}
