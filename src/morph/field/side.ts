// One side of a blend of fields, as a lattice holds it.
import type { Geometry } from '../../geometry/geometry.ts';
import type { Mat4 } from '../../math/mat4.ts';
import { isSame } from '../../time/reuse.ts';
import type { Part } from '../method.ts';
import { shapeOf } from '../parts.ts';
import type { Surface } from '../surfaces/surface.ts';
import { DistanceField, diced, THICKNESS } from './distance.ts';
import { Handover, type Sampled } from './handover.ts';
import type { Lattice } from './lattice.ts';
import { paintOf } from './paint.ts';

export interface Side extends Sampled {
  /** Made when it is first needed. */
  handover(): Handover;
}

function sample(part: Part, surface: Surface, lattice: Lattice): Side {
  const mesh = diced(surface, lattice);
  const field = new DistanceField(mesh, lattice, !surface.isClosed || !surface.isManifold || surface.pieces > 1);
  const paint = paintOf(part, mesh, field, lattice);
  const { values } = field;
  for (let at = 0; at < values.length; at++) values[at] -= THICKNESS * lattice.cell;
  let handover: Handover | undefined;
  return {
    lattice,
    values,
    paint,
    handover(): Handover {
      handover ??= new Handover(part, surface, mesh, { lattice, values, paint });
      return handover;
    },
  };
}

const lastSampled = new WeakMap<Geometry, { readonly key: unknown; readonly side: Side }>();

/** `surface` is the part in its cube. A side that keeps its shape is sampled once, however often its partner changes. */
export function sideOf(part: Part, surface: Surface, toCube: Mat4, lattice: Lattice): Side {
  const [{ geometry }] = part.items;
  const backs = part.items.map(({ material }) => material.opacity === 1 && !material.oneSided);
  const key = [shapeOf(part), backs, toCube, lattice.across];
  let last = lastSampled.get(geometry);
  if (!last || !isSame(last.key, key)) last = { key, side: sample(part, surface, lattice) };
  lastSampled.set(geometry, last);
  return last.side;
}
