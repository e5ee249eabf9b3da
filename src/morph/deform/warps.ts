// Maps of space: Barr's bend, twist and taper, and Sederberg and Parry's lattice.
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';

export type Warp = (point: Vec3) => Vec3;

/** The stretch of a line along which a shape is deformed. Beyond its end, the shape is carried along rigidly. */
export interface Spine {
  /** Its fixed end. */
  readonly base: Vec3;
  /** A unit vector. */
  readonly axis: Vec3;
  readonly length: number;
  /** Nothing lies beyond it, so the map may go on smoothly there, and give the rim its true normals. */
  readonly isWhole: boolean;
}

/** A map that treats each slice across a spine by its share of the way along, and how far beyond the stretch it is. */
function bySlices(
  { base, axis, length, isWhole }: Spine,
  map: (across: Vec3, share: number, beyond: number) => Vec3,
): Warp {
  return (point) => {
    const offset = vec.sub(point, base);
    const along = vec.dot(offset, axis);
    const unbounded = length > 0 ? along / length : 0;
    const share = isWhole ? unbounded : clamp(unbounded, 0, 1);
    return vec.add(base, map(vec.addScaled(offset, axis, -along), share, along - share * length));
  };
}

export function twisting(spine: Spine, angle: number): Warp {
  const { axis, length } = spine;
  return bySlices(spine, (across, share, beyond) => {
    const turn = angle * share;
    const turned = vec.addScaled(vec.scale(across, Math.cos(turn)), vec.cross(axis, across), Math.sin(turn));
    return vec.addScaled(turned, axis, share * length + beyond);
  });
}

export function tapering(spine: Spine, scale: number): Warp {
  return bySlices(spine, (across, share, beyond) =>
    vec.addScaled(vec.scale(across, 1 + (scale - 1) * share), spine.axis, share * spine.length + beyond),
  );
}

/** The spine becomes an arc of the same length. `toward` is a unit vector at right angles to it. */
export function bending(spine: Spine, angle: number, toward: Vec3): Warp {
  const { axis, length } = spine;
  return bySlices(spine, (across, share, beyond) => {
    const [turn, aside] = [angle * share, vec.dot(across, toward)];
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    // Written by the chord, so that a straight spine needs no infinite radius.
    const chord = share * length * (turn === 0 ? 1 : Math.sin(turn / 2) / (turn / 2));
    const out = chord * Math.sin(turn / 2) + aside * (cos - 1) + beyond * sin;
    return vec.addScaled(
      vec.addScaled(across, toward, out),
      axis,
      chord * Math.cos(turn / 2) - aside * sin + beyond * cos,
    );
  });
}

/** Where a lattice's points lie at rest, X changing fastest. */
export function restPoints(bounds: Bounds, [columns, rows, layers]: Vec3): Vec3[] {
  const [[x, y, z], [width, height, depth]] = [bounds[0], box.size(bounds)];
  return Array.from({ length: columns * rows * layers }, (_, i) => [
    x + (width * (i % columns)) / (columns - 1),
    y + (height * (Math.floor(i / columns) % rows)) / (rows - 1),
    z + (depth * Math.floor(i / columns / rows)) / (layers - 1),
  ]);
}

/** Fills `values` with the Bernstein polynomials of its length, at `s`. */
function bernstein(values: Float64Array, s: number): void {
  values[0] = 1;
  for (let degree = 1; degree < values.length; degree++) {
    values[degree] = 0;
    for (let i = degree; i > 0; i--) values[i] = (1 - s) * values[i] + s * values[i - 1];
    values[0] *= 1 - s;
  }
}

/** `offsets` says how far each of the `restPoints` has moved. */
export function latticeWarp(bounds: Bounds, counts: Vec3, offsets: readonly Vec3[]): Warp {
  const size = box.size(bounds);
  const bases = counts.map((count) => new Float64Array(count));
  const moved = offsets.flatMap((offset, i) => {
    const [column, row, layer] = [
      i % counts[0],
      Math.floor(i / counts[0]) % counts[1],
      Math.floor(i / counts[0] / counts[1]),
    ];
    return vec.length(offset) > 0 ? { column, row, layer, offset } : [];
  });
  return (point) => {
    for (let axis = 0; axis < 3; axis++)
      bernstein(bases[axis], size[axis] > 0 ? (point[axis] - bounds[0][axis]) / size[axis] : 0.5);
    let [x, y, z] = point;
    for (const { column, row, layer, offset } of moved) {
      const weight = bases[0][column] * bases[1][row] * bases[2][layer];
      x += weight * offset[0];
      y += weight * offset[1];
      z += weight * offset[2];
    }
    return [x, y, z];
  };
}
