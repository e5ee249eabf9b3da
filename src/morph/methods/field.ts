// Any surfaces at all, of any topology: their distance fields are blended, and the surface is found again each time.
import type { Mesh } from '../../geometry/geometry.ts';
import { clamp } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Material } from '../../scene/frame.ts';
import { meanMaterial, meanMaterialUnder } from '../blend/material.ts';
import { heaviest, rootOf, type Weights } from '../blend/weights.ts';
import { extract } from '../field/extract.ts';
import { Lattice } from '../field/lattice.ts';
import { Mixture } from '../field/mixture.ts';
import { sideOf } from '../field/side.ts';
import { type Blend, firstFault, type Method } from '../method.ts';
import { cubed } from '../surfaces/frames.ts';
import { whyNoSurface } from '../surfaces/health.ts';
import { materialOfPart } from '../surfaces/skin.ts';

/** Samples across the lattice, for a small part and for a whole side. */
const ACROSS = [36, 88] as const;
/** The lattice reaches beyond the cube, since a blend may swell. */
const REACH = 1.3;
/** The share of the way, at each end, over which a side's own mesh is shown. */
const HANDOVER = 0.05;

function colorsOf(
  { positions }: Mesh,
  lattice: Lattice,
  paints: readonly (Uint8Array | undefined)[],
  materials: readonly Material[],
  weights: Weights,
): Float32Array {
  const roots = new Float32Array(positions.length);
  for (const [side, paint] of paints.entries()) {
    const tint = vec.scale(rootOf(materials[side].color), weights[side] / 255);
    for (let at = 0; at < roots.length && weights[side] > 0; at += 3) {
      for (let k = 0; k < 3; k++)
        roots[at + k] +=
          tint[k] * (paint ? lattice.sample(paint, positions[at], positions[at + 1], positions[at + 2], 3, k) : 255);
    }
  }
  for (let at = 0; at < roots.length; at++) roots[at] *= roots[at];
  return roots;
}

export const FIELD: Method = {
  name: 'field',
  prepare(given, wishes): Blend | string {
    const fault = firstFault(given, whyNoSurface);
    if (fault) return fault;
    const { frames, surfaces } = cubed(given, wishes);
    const lattice = new Lattice(clamp(Math.round(ACROSS[1] * wishes.share ** 0.7), ...ACROSS), REACH);
    const sides = surfaces.map((surface, side) => sideOf(given[side], surface, frames.toCube[side], lattice));
    const mixture = new Mixture(
      lattice,
      sides.map(({ values }) => values),
    );
    const paints = sides.map(({ paint }) => paint);
    return (parts, all) => {
      const lead = heaviest(all);
      const done = Math.max(...all.toSpliced(lead, 1)) / HANDOVER;
      if (done < 1) return frames.placed(parts, all, sides[lead].handover().at(parts[lead], done * done * (2 - done)));
      const kept = all.map((weight) => Math.max(0, weight - HANDOVER));
      const total = kept.reduce((sum, weight) => sum + weight, 0);
      const weights = total > 0 ? kept.map((weight) => weight / total) : all;
      const materials = parts.map((part) => materialOfPart(part));
      const geometry = extract(mixture.at(weights), lattice);
      const colors = paints.some(Boolean) ? colorsOf(geometry, lattice, paints, materials, weights) : undefined;
      const mean = colors ? meanMaterialUnder(colors, materials, weights) : meanMaterial(materials, weights);
      const material = { ...mean, texture: undefined, oneSided: undefined };
      return frames.placed(parts, all, [{ geometry: { ...geometry, colors }, material }]);
    };
  },
};
