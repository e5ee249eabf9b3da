// Lines go to lines by their length along, and dots to dots.
import type { Lines, Points } from '../../geometry/geometry.ts';
import * as vec from '../../math/vec3.ts';
import { isSame } from '../../time/reuse.ts';
import { meanItem } from '../blend/material.ts';
import { rootOf, sumInto } from '../blend/weights.ts';
import { type Blend, firstFault, type Method } from '../method.ts';
import { matchCrowds } from '../strokes/order.ts';
import { matchStrands, type Place, valuesAt } from '../strokes/strands.ts';

export const LINES: Method = {
  name: 'lines',
  prepare(given): Blend | string {
    const [{ kind }] = given;
    const fault = firstFault(
      given,
      (it) =>
        (it.kind !== kind || (kind !== 'lines' && kind !== 'points')) &&
        `is not made of ${kind === 'points' ? kind : 'lines'}`,
    );
    if (fault) return fault;
    const shapes = given.map(({ items }) => items[0].geometry as (Lines | Points) & Pick<Points, 'sizes'>);
    const isOneShape = shapes.every((shape) => isSame(shape, shapes[0]));
    const all = shapes.map(({ positions }) => positions);
    const places =
      kind === 'lines' ? matchStrands(all) : matchCrowds(all).map((order) => order.map((i): Place => [i, i, 0]));
    const spread = (name: 'positions' | 'colors' | 'opacities' | 'sizes', width: number): Float64Array[] | undefined =>
      shapes.some((shape) => shape[name])
        ? shapes.map((shape, side) => valuesAt(shape[name], width, places[side]))
        : undefined;
    const [positions = [], opacities, sizes] = [spread('positions', 3), spread('opacities', 1), spread('sizes', 1)];
    const roots = spread('colors', 3)?.map((colors) => colors.map((value) => Math.sqrt(value) || 0));
    return (parts, weights) => {
      const items = parts.map((part) => part.items[0]);
      const mean = meanItem(items, weights);
      if (isOneShape) return [mean];
      const single = (sides: Float64Array[] | undefined): Float32Array | undefined =>
        sides && sumInto(new Float32Array(sides[0].length), sides, weights).map((value) => value || 0);
      const tints = items.map(({ material }) => rootOf(material.color));
      const colors = single(roots?.map((own, side) => own.map((root, at) => root * tints[side][at % 3])))?.map(
        (root) => root * root,
      );
      const geometry = {
        kind,
        positions: sumInto(new Float64Array(positions[0].length), positions, weights),
        colors,
        opacities: single(opacities),
        ...(sizes && { sizes: single(sizes) }),
      } as Lines | Points;
      return [{ ...mean, geometry, material: colors ? { ...mean.material, color: vec.ONE } : mean.material }];
    };
  },
};
