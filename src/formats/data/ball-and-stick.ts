// Atoms and bonds as copies of one ball and one rod.
import { INSTANCE_STRIDE, type Instances } from '../../geometry/geometry.ts';
import * as vec from '../../math/vec3.ts';

export interface Atoms {
  readonly positions: Float64Array;
  readonly radii: Float64Array;
  /** Linear red, green and blue for each. */
  readonly colors: Float32Array;
}

export function ballsOf({ positions, radii, colors }: Atoms): Instances {
  const matrices = new Float64Array(INSTANCE_STRIDE * radii.length);
  for (let i = 0, at = 0; i < radii.length; i++, at += INSTANCE_STRIDE) {
    for (let axis = 0; axis < 3; axis++) {
      matrices[at + 4 * axis] = radii[i];
      matrices[at + 9 + axis] = positions[3 * i + axis];
    }
  }
  return { count: radii.length, matrices, colors };
}

/** Two rods for each bond, in the colours of its atoms. They meet midway between the two balls' surfaces. */
export function sticksOf(atoms: Atoms, bonds: Uint32Array, radius: number): Instances {
  const [matrices, colors] = [new Float64Array(INSTANCE_STRIDE * bonds.length), new Float32Array(3 * bonds.length)];
  for (let rod = 0; rod < bonds.length; rod++) {
    const [own, other] = [bonds[rod], bonds[rod ^ 1]];
    const from = vec.read(atoms.positions, own);
    const span = vec.sub(vec.read(atoms.positions, other), from);
    const length = vec.length(span);
    if (length === 0) continue;
    const direction = vec.scale(span, 1 / length);
    const along = vec.scale(direction, Math.max(0, length + atoms.radii[own] - atoms.radii[other]) / 2);
    // Both rods of a bond have their facets in line.
    const across = vec.scale(vec.perpendicular(rod % 2 ? vec.scale(direction, -1) : direction), radius);
    vec.write(matrices, 4 * rod, across);
    vec.write(matrices, 4 * rod + 1, along);
    vec.write(matrices, 4 * rod + 2, vec.cross(across, direction));
    vec.write(matrices, 4 * rod + 3, vec.addScaled(from, along, 0.5));
    vec.write(colors, rod, vec.read(atoms.colors, own));
  }
  return { count: bonds.length, matrices, colors };
}
