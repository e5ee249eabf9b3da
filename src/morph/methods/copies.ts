// Crowds of instances: the shape that they share morphs once, and each copy travels to a partner.
import { matrixOfInstance, writeInstance } from '../../geometry/extent.ts';
import { INSTANCE_STRIDE, type Instances } from '../../geometry/geometry.ts';
import * as mat from '../../math/mat4.ts';
import { Transform } from '../../math/transform.ts';
import * as vec from '../../math/vec3.ts';
import type { Item } from '../../scene/frame.ts';
import { folded, meanColor, meanMatrix, meanOf } from '../blend/weights.ts';
import { type Blend, firstFault, type Method, type Part } from '../method.ts';
import { partsOf } from '../parts.ts';
import { matchCrowds } from '../strokes/order.ts';

/** A lone shape counts as a crowd of one. */
function crowdOf({ instances }: Item): Instances {
  const matrices = new Float64Array(INSTANCE_STRIDE);
  writeInstance(matrices, 0, mat.IDENTITY);
  return instances ?? { count: 1, matrices };
}

/** The shape that is copied. Each copy is given its own colour. */
function modelOf({ items: [item] }: Part): Part[] {
  return partsOf([
    { ...item, id: '', matrix: mat.IDENTITY, instances: undefined, material: { ...item.material, color: vec.ONE } },
  ]);
}

export const COPIES: Method = {
  name: 'copies',
  prepare(given, wishes): Blend | string {
    const fault = firstFault(given, ({ items }) => (items.length > 1 || !!items[0].billboard) && 'is not one shape');
    if (fault || !given.some(({ items }) => items[0].instances)) return fault ?? 'none is a crowd of instances';
    const crowds = given.map(({ items }) => crowdOf(items[0]));
    const plan = wishes.planOf(given.map(modelOf));
    const origins = crowds.map((it) =>
      Array.from({ length: it.count }, (_, i) => mat.origin(matrixOfInstance(it, i))).flat(),
    );
    const orders = matchCrowds(origins);
    const poses = orders[0].map((_, i) =>
      crowds.map((it, side) => new Transform(matrixOfInstance(it, orders[side][i]))),
    );
    return (parts, weights) => {
      const items = parts.map((part) => part.items[0]);
      const count = poses.length;
      const [colors, opacities] = [new Float32Array(3 * count), new Float32Array(count)];
      const matrices = poses.map((own) => folded(own, weights, (a, b, amount) => a.mix(b, amount)).matrix);
      for (let i = 0; i < count; i++) {
        const own = crowds.map((it, side) =>
          it.colors ? vec.read(it.colors, orders[side][i]) : items[side].material.color,
        );
        vec.write(colors, i, meanColor(own, weights));
        opacities[i] = meanOf(
          crowds.map((it, side) => it.opacities?.[orders[side][i]] ?? 1),
          weights,
        );
      }
      const matrix = meanMatrix(
        items.map((it) => it.matrix),
        weights,
      );
      return plan.itemsAt(parts.map(modelOf), weights).map((model) => {
        const instances = { count, matrices: new Float64Array(INSTANCE_STRIDE * count), colors };
        for (const [i, own] of matrices.entries())
          writeInstance(instances.matrices, i, mat.multiply(own, model.matrix));
        return {
          ...model,
          matrix,
          instances: crowds.some((it) => it.opacities) ? { ...instances, opacities } : instances,
        };
      });
    };
  },
};
