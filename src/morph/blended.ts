// CSG with rounded joins: the operands' distance fields are combined by a smooth minimum.
import { exactBounds } from '../geometry/extent.ts';
import type { Mesh } from '../geometry/geometry.ts';
import { marchingCubes } from '../geometry/marching-cubes.ts';
import * as box from '../math/bounds.ts';
import { checkNonNegative } from '../math/check.ts';
import { KinoraError } from '../math/error.ts';
import * as mat from '../math/mat4.ts';
import * as vec from '../math/vec3.ts';
import type { Item } from '../scene/frame.ts';
import { PLAIN_MATERIAL } from '../scene/frame-defaults.ts';
import { checkNode, loadTree, type Node, nodeOf } from '../scene/node.ts';
import { readSettings } from '../scene/settings.ts';
import { type Combination, combinationOf } from '../scene/shapes/booleans.ts';
import { reuseLast } from '../time/reuse.ts';
import type { Varying } from '../time/signal.ts';
import { DistanceField, diced } from './field/distance.ts';
import { Lattice } from './field/lattice.ts';
import type { Part } from './method.ts';
import { surfaceOf, transformed } from './surfaces/surface.ts';

/** The options of `blended`. */
export interface BlendedOptions {
  /** How far from each join the rounding reaches: a tenth of the solid's size unless given. */
  readonly radius?: Varying<number>;
}

const LATTICE = new Lattice(112, 1.12);

interface Fields {
  /** From the lattice's cube to the solid's coordinates. */
  readonly matrix: mat.Mat4;
  readonly values: readonly Float32Array[];
}

function fieldsOf(operands: readonly (readonly Pick<Item, 'geometry' | 'matrix'>[])[]): Fields {
  const bounds = operands.flat().reduce((all, it) => box.union(all, exactBounds(it.geometry, it.matrix)), box.EMPTY);
  const half = Math.max(...box.size(bounds)) / 2 || 1;
  const matrix = mat.withOrigin(mat.scaling([half, half, half]), box.centre(bounds));
  const values = operands.map((shapes) => {
    const part: Part = {
      id: '',
      name: '',
      path: [],
      kind: 'surface',
      items: shapes.map((it) => ({ ...it, id: '', material: PLAIN_MATERIAL })),
    };
    const surface = transformed(surfaceOf(part), mat.multiply(mat.invert(matrix) as mat.Mat4, shapes[0].matrix));
    return new DistanceField(diced(surface, LATTICE), LATTICE, shapes.length > 1).values;
  });
  return { matrix, values };
}

/** The lesser of two distances, less by up to a quarter of `reach` where they are within that of each other. */
function smoothMinimum(a: number, b: number, reach: number): number {
  const overlap = Math.max(0, reach - Math.abs(a - b));
  return Math.min(a, b) - (overlap > 0 ? (overlap * overlap) / (4 * reach) : 0);
}

/** Each operand's colour shows where the surface is its own, and they mix across a join. */
function colorsOf({ positions }: Mesh, { values }: Fields, colors: readonly vec.Vec3[], reach: number): Float32Array {
  const mixed = new Float32Array(positions.length);
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const distances = values.map((it) => Math.abs(LATTICE.sample(it, ...vec.read(positions, vertex))));
    const weights = distances.map(
      (it) => Math.max(0, Math.max(reach, LATTICE.cell) + Math.min(...distances) - it) ** 2,
    );
    const total = weights.reduce((sum, weight) => sum + weight);
    vec.write(
      mixed,
      vertex,
      colors.reduce((sum, color, i) => vec.addScaled(sum, color, weights[i] / total), vec.ZERO),
    );
  }
  return mixed;
}

function meshOf(operation: Combination['operation'], fields: Fields, colors: readonly vec.Vec3[], reach: number): Mesh {
  // An intersection is what lies outside the union of the outsides.
  const sign = operation === 'union' ? 1 : -1;
  const sum = fields.values[0].map((value) => sign * value);
  for (const values of fields.values.slice(1)) {
    const own = operation === 'intersection' ? -1 : 1;
    for (let at = 0; at < sum.length; at++) sum[at] = smoothMinimum(sum[at], own * values[at], reach);
  }
  const mesh = marchingCubes(LATTICE.volumeOf(sum.map((value) => sign * value)));
  return { ...mesh, colors: colorsOf(mesh, fields, colors, reach) };
}

/**
 * A `union`, an `intersection` or a `difference` whose solids flow into each other, with a fillet along each join.
 *
 * ```ts
 * stage.add(blended(union(sphere(), cylinder({ height: 4 })), { radius: 0.5 }));
 * ```
 */
export function blended(solid: Node, options: BlendedOptions = {}): Node {
  checkNode('blended: the solid', solid);
  const [fieldsFor, meshFor] = [reuseLast(fieldsOf), reuseLast(meshOf)];
  return nodeOf({
    kind: 'blended',
    settings: readSettings<{ radius?: number }>('blended', options, { radius: [checkNonNegative] }),
    load: (host) => loadTree(solid, host),
    draw(pen, { radius }, t) {
      const [first] = pen.collect(solid, 'solid');
      const recipe = first?.geometry.kind === 'mesh' ? combinationOf(first.geometry) : undefined;
      if (!recipe)
        throw new KinoraError('it was given no union, intersection or difference.', {
          remedy: 'Write blended(union(a, b)).',
        });
      const operands = recipe.operands.filter(({ length }) => length > 0);
      const shapes = operands.map((items) => items.map(({ geometry, matrix }) => ({ geometry, matrix })));
      const fields = fieldsFor(shapes);
      const matrix = mat.multiply(first.matrix, fields.matrix);
      const reach = radius === undefined ? 0.2 : radius / mat.largestScale(matrix);
      const colors = operands.map(([{ material }]) => material.color);
      const material = { ...first.material, color: vec.ONE, texture: undefined };
      pen.draw(meshFor(recipe.operation, fields, colors, reach), {
        matrix,
        material: pen.placed.hasOwnColor(t) ? {} : material,
      });
    },
  });
}
