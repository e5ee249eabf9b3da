import { Quat } from '../math/quat.ts';
import { TAU } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import { hasGaps, withoutGaps } from './gaps.ts';
import type { Mesh } from './geometry.ts';
import type { Grid } from './grid.ts';

export interface TubeShape {
  /** Packed points along its middle. If it is closed, the last is the first again. */
  readonly path: Float64Array;
  readonly radius: number;
  readonly closed: boolean;
  /** Linear colours for the points of the path. */
  readonly colors?: Float32Array;
}

function tangentsOf({ path, closed }: TubeShape): Vec3[] {
  const last = path.length / 3 - 1;
  const chord = (from: number): Vec3 => {
    const start = closed ? (from + last) % last : from;
    return start < 0 || start >= last
      ? vec.ZERO
      : vec.normalize(vec.sub(vec.read(path, start + 1), vec.read(path, start)));
  };
  const tangents = Array.from({ length: last + 1 }, (_, i) => vec.normalize(vec.add(chord(i - 1), chord(i))));
  // Where the path stands still, it keeps the direction that it had.
  let latest = tangents.find((tangent) => vec.length(tangent) > 0) ?? vec.Y;
  return tangents.map((tangent) => {
    if (vec.length(tangent) > 0) latest = tangent;
    return latest;
  });
}

/** A direction across the path at each point, carried along without twisting; a closed path shares out the mismatch. */
function sidewaysOf(tangents: readonly Vec3[], closed: boolean): Vec3[] {
  const sideways = [vec.perpendicular(tangents[0])];
  for (let i = 1; i < tangents.length; i++) {
    const carried = Quat.between(tangents[i - 1], tangents[i]).rotate(sideways[i - 1]);
    sideways.push(vec.normalize(vec.reject(carried, tangents[i])));
  }
  if (!closed) return sideways;
  const last = tangents.length - 1;
  const twist = Math.atan2(
    vec.dot(vec.cross(sideways[last], sideways[0]), tangents[0]),
    vec.dot(sideways[last], sideways[0]),
  );
  return sideways.map((side, i) =>
    i === last ? sideways[0] : Quat.fromRotationVector(vec.scale(tangents[i], (twist * i) / last)).rotate(side),
  );
}

/** Fans that close the two ends, over rings of vertices that follow those of the grid. */
function capIndices({ across, along }: Grid): number[] {
  const [start, end] = [(along + 1) * (across + 1), (along + 2) * (across + 1)];
  return Array.from({ length: across - 2 }, (_, i) => [
    start,
    start + i + 2,
    start + i + 1,
    end,
    end + i + 1,
    end + i + 2,
  ]).flat();
}

/** A round tube, with flat ends unless it is closed. The grid goes across its girth, and along its path. */
export function tubeMesh(grid: Grid, shape: TubeShape): Mesh {
  const { path, radius, closed } = shape;
  const { across, along } = grid;
  const tangents = tangentsOf(shape);
  const sideways = sidewaysOf(tangents, closed);
  const rings = along + (closed ? 1 : 3);
  const positions = new Float64Array(3 * rings * (across + 1));
  const normals = new Float32Array(positions.length);
  const colors = shape.colors && new Float32Array(positions.length);
  const angles = Array.from({ length: across + 1 }, (_, i) => (TAU * (i % across)) / across);
  const [cosines, sines] = [angles.map(Math.cos), angles.map(Math.sin)];
  for (let ring = 0, at = 0; ring < rings; ring++) {
    const isCap = ring > along;
    const point = isCap ? (ring - along - 1) * along : ring;
    const [tangent, side] = [tangents[point], sideways[point]];
    const other = vec.cross(tangent, side);
    for (let i = 0; i <= across; i++) {
      for (let axis = 0; axis < 3; axis++, at++) {
        const outward = cosines[i] * side[axis] + sines[i] * other[axis];
        positions[at] = path[3 * point + axis] + radius * outward;
        normals[at] = isCap ? (point === 0 ? -1 : 1) * tangent[axis] : outward;
        if (colors && shape.colors) colors[at] = shape.colors[3 * point + axis];
      }
    }
  }
  let { indices, uvs, edges } = grid;
  if (!closed) {
    const caps = capIndices(grid);
    indices = new Uint32Array(grid.indices.length + caps.length);
    indices.set(grid.indices);
    indices.set(caps, grid.indices.length);
    uvs = new Float32Array((2 * positions.length) / 3);
    uvs.set(grid.uvs);
  }
  const isWhole = !hasGaps(path);
  if (!isWhole) [indices, edges] = [withoutGaps(indices, 3, positions), withoutGaps(edges, 2, positions)];
  return { kind: 'mesh', positions, normals, colors, uvs, indices, edges, closed: isWhole };
}
