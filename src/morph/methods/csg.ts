// Solids that are combined in the same way: each operand morphs, and they are combined again, so cuts stay sharp.
import { combineSolids } from '../../geometry/csg.ts';
import * as box from '../../math/bounds.ts';
import type { Item } from '../../scene/frame.ts';
import { type Combination, combinationOf, placedMesh, type Shape } from '../../scene/shapes/booleans.ts';
import { meanMatrix, type Weights } from '../blend/weights.ts';
import { type Blend, firstFault, type Method, type Part } from '../method.ts';
import { boundsOfParts, partsOf } from '../parts.ts';
import { surfaceOf } from '../surfaces/surface.ts';
import { volumeOf } from '../surfaces/topology.ts';
import { isMirrored } from './vertices.ts';

/** Of the first operand's size. */
const TOLERANCE = 1 / 4000;
/** A cut that moves may take much for a while, but not so much that less than this share is left. */
const LEAST_LEFT = 0.3;

function recipeOf({ items }: Part): Combination | undefined {
  const [first, ...others] = items.map(({ geometry }) =>
    geometry.kind === 'mesh' ? combinationOf(geometry) : undefined,
  );
  return others.every((other) => other?.operands === first?.operands) ? first : undefined;
}

export const CSG: Method = {
  name: 'csg',
  prepare(given, wishes): Blend | string {
    const fault = firstFault(given, (part) => !recipeOf(part) && 'is not a union, an intersection or a difference');
    if (fault) return fault;
    const recipes = given.map(recipeOf) as Combination[];
    const [{ operation }] = recipes;
    if (recipes.some((it) => it.operation !== operation)) return 'they are combined by different operations';
    if (new Set(given.map(({ items }) => isMirrored(items[0]))).size > 1) return 'one is mirrored';
    // What is added, or taken away, may be any number of solids, which are matched as any parts are.
    const slotsOf = ({ operands }: Combination): Part[][] =>
      (operation === 'union'
        ? [operands.flat()]
        : operation === 'difference'
          ? [operands[0], operands.slice(1).flat()]
          : operands
      ).map(partsOf);
    const slots = recipes.map(slotsOf);
    if (slots.some((own) => own.length !== slots[0].length || own.some(({ length }) => length === 0)))
      return 'they have different numbers of operands';
    const plans = slots[0].map((_, slot) => wishes.planOf(slots.map((own) => own[slot])));
    const combined = (now: readonly Part[][][], weights: Weights): { items: Item[]; isWhole: boolean } => {
      const operands = plans.map((plan, slot) =>
        plan.itemsAt(
          now.map((own) => own[slot]),
          weights,
        ),
      );
      const tolerance = TOLERANCE * box.diagonal(boundsOfParts(partsOf(operands[0])));
      const { meshes, open } = combineSolids(
        operation,
        operands.map((items) => items.map((it) => placedMesh(it as Shape, tolerance))),
      );
      return {
        items: operands.flat().map((item, i) => ({ ...item, geometry: meshes[i] })),
        isWhole: open.length === 0,
      };
    };
    const halfWay = combined(
      slots,
      given.map(() => 1 / given.length),
    );
    if (!halfWay.isWhole) return 'an operand would not stay closed';
    const sizeOf = ({ positions, indices }: { positions: ArrayLike<number>; indices: Uint32Array }): number =>
      volumeOf(positions, indices);
    const left = halfWay.items.reduce(
      (sum, { geometry }) => sum + (geometry.kind === 'mesh' ? sizeOf(geometry) : 0),
      0,
    );
    if (wishes.method !== 'csg' && left < LEAST_LEFT * Math.min(...given.map((part) => sizeOf(surfaceOf(part)))))
      return 'little would be left half way';
    return (parts, weights) => {
      const matrix = meanMatrix(
        parts.map(({ items }) => items[0].matrix),
        weights,
      );
      const now = parts.map((part) => slotsOf(recipeOf(part) as Combination));
      return combined(now, weights).items.map((item) => ({ ...item, matrix }));
    };
  },
};
