// The four polygon requests.
import earcut from 'earcut';
import type { Mesh } from '../../geometry/geometry.ts';
import { unitVectors } from '../../geometry/normals.ts';
import { spelled } from '../limits.ts';
import { type Arguments, numbersIn, type Parameters } from '../syntax/arguments.ts';
import { type Context, type Shape, type ShapeReader, sumOf } from './shape.ts';
import { gather, pointCountOf, type Variable, Variables } from './variables.ts';

export interface Faces {
  /** For each face, its outline and its holes. Without them, no face has holes. */
  readonly loopCounts?: Float64Array;
  readonly loopSizes: Float64Array;
  /** The point at each corner of each loop. */
  readonly corners: ArrayLike<number>;
}

export function readFaces(args: Arguments, loopCounts?: Float64Array): Faces {
  const loopSizes = args.integers('nvertices', 1, loopCounts && sumOf(loopCounts));
  return { loopCounts, loopSizes, corners: args.integers('the vertices', 0, sumOf(loopSizes)) };
}

export function variablesOfFaces(args: Arguments, context: Context, faces: Faces, parameters: Parameters): Variables {
  const { loopCounts, loopSizes, corners } = faces;
  const count = pointCountOf(args, parameters);
  for (let i = 0; i < corners.length; i++) {
    if (corners[i] < count) continue;
    const message = `the vertex index ${corners[i]} is out of range: there are ${spelled(count)} points.`;
    throw args.error(message, 'Indices count from 0.');
  }
  const counts = { uniform: (loopCounts ?? loopSizes).length, varying: count, vertex: count };
  return new Variables(args, context, { ...counts, facevarying: corners.length }, parameters);
}

/** A variable's value at each corner of each face. */
export function atCorners(variable: Variable, { loopCounts, loopSizes, corners }: Faces): Float64Array {
  if (variable.storage === 'facevarying') return variable.values.slice();
  if (variable.storage !== 'uniform')
    return gather(variable, corners.length, variable.storage === 'constant' ? () => 0 : (i) => corners[i]);
  const owners = new Uint32Array(corners.length);
  for (let face = 0, loop = 0, corner = 0; loop < loopSizes.length; face++) {
    for (const last = loop + (loopCounts?.[face] ?? 1); loop < last; corner += loopSizes[loop++])
      owners.fill(face, corner, corner + loopSizes[loop]);
  }
  return gather(variable, corners.length, (i) => owners[i]);
}

export const isAtPoints = ({ storage }: Variable): boolean => storage === 'varying' || storage === 'vertex';

/** Twice the area of the triangle of three packed points of a plane, which is positive if they go anticlockwise. */
function turnOf(flat: readonly number[], a: number, b: number, c: number): number {
  const [x, y] = [flat[2 * a], flat[2 * a + 1]];
  return (flat[2 * b] - x) * (flat[2 * c + 1] - y) - (flat[2 * b + 1] - y) * (flat[2 * c] - x);
}

/** A face's corners in the plane of two axes, in which its outline goes anticlockwise. */
function flatten(
  positions: Float64Array,
  corners: ArrayLike<number>,
  first: number,
  size: number,
  total: number,
): number[] {
  const normal = [0, 0, 0];
  for (let i = 0; i < size; i++) {
    const a = 3 * corners[first + i];
    const b = 3 * corners[first + ((i + 1) % size)];
    for (let k = 0; k < 3; k++) {
      const x = (k + 1) % 3;
      const y = (k + 2) % 3;
      normal[k] += (positions[a + x] - positions[b + x]) * (positions[a + y] + positions[b + y]);
    }
  }
  let facing = 0;
  for (let k = 1; k < 3; k++) if (Math.abs(normal[k]) > Math.abs(normal[facing])) facing = k;
  const side = normal[facing] < 0 ? -1 : 1;
  const flat: number[] = [];
  for (let i = first; i < first + total; i++)
    flat.push(side * positions[3 * corners[i] + ((facing + 1) % 3)], positions[3 * corners[i] + ((facing + 2) % 3)]);
  return flat;
}

const [TRIANGLE, QUAD] = [
  [0, 1, 2],
  [0, 1, 2, 0, 2, 3],
];

/** Anticlockwise triangles that cover a flattened face. `holes` says where each of those starts. */
function cover(flat: number[], holes: number[]): readonly number[] {
  if (flat.length === 8 && holes.length === 0 && turnOf(flat, 0, 1, 2) >= 0 && turnOf(flat, 0, 2, 3) >= 0) return QUAD;
  const triangles = earcut(flat, holes);
  for (let at = 0; at < triangles.length; at += 3) {
    if (turnOf(flat, triangles[at], triangles[at + 1], triangles[at + 2]) < 0)
      [triangles[at], triangles[at + 1]] = [triangles[at + 1], triangles[at]];
  }
  return triangles;
}

/** Triangles, as indices of corners. */
function triangulate({ loopCounts, loopSizes, corners }: Faces, positions: Float64Array): Uint32Array {
  const triangles = new Uint32Array(3 * (corners.length + 2 * loopSizes.length));
  let length = 0;
  for (let face = 0, loop = 0, first = 0; loop < loopSizes.length; face++) {
    const size = loopSizes[loop++];
    const holes: number[] = [];
    let total = size;
    for (let hole = 1; hole < (loopCounts?.[face] ?? 1); hole++, total += loopSizes[loop++]) holes.push(total);
    const own = total === 3 && size === 3 ? TRIANGLE : cover(flatten(positions, corners, first, size, total), holes);
    for (let i = 0; i < own.length; i++) triangles[length++] = first + own[i];
    first += total;
  }
  return triangles.slice(0, length);
}

/** The sides of all loops, as pairs of indices of corners. */
function sidesOf({ loopSizes, corners }: Faces): Uint32Array {
  const sides = new Uint32Array(2 * corners.length);
  for (let loop = 0, first = 0; loop < loopSizes.length; first += loopSizes[loop++]) {
    for (let i = 0; i < loopSizes[loop]; i++) {
      sides[2 * (first + i)] = first + i;
      sides[2 * (first + i) + 1] = first + ((i + 1) % loopSizes[loop]);
    }
  }
  return sides;
}

function polygonsOf(args: Arguments, context: Context, faces: Faces, parameters = args.parameters()): Shape {
  const variables = variablesOfFaces(args, context, faces, parameters);
  const { positions } = variables;
  // Without coordinates of its own, a polygon takes them from its x and y.
  const plainUvs = (): Variable => ({ storage: 'vertex', width: 2, values: positions.filter((_, i) => i % 3 < 2) });
  const uvSource = variables.textureCoordinates ?? (context.isTextured ? plainUvs() : undefined);
  const { others } = variables;
  const sources = [variables.normals, variables.colors, uvSource, ...others.map(([, it]) => it)];
  const sharesPoints = sources.every((variable) => !variable || isAtPoints(variable));
  const [normals, colors, uvs, ...rest] = sources.map((it) => it && (sharesPoints ? it.values : atCorners(it, faces)));
  const toVertices = (corners: Uint32Array): Uint32Array => {
    if (sharesPoints) for (let i = 0; i < corners.length; i++) corners[i] = faces.corners[corners[i]];
    return corners;
  };
  const wires = numbersIn(parameters, 'kinora_edges');
  const hasWires = wires && sharesPoints && wires.length % 2 === 0 && wires.every((i) => 3 * i in positions);
  const isTriangles = faces.corners.length === 3 * faces.loopSizes.length && faces.loopSizes.length > 1;
  const geometry: Mesh = {
    kind: 'mesh',
    positions: sharesPoints ? positions : atCorners({ storage: 'vertex', width: 3, values: positions }, faces),
    indices: toVertices(triangulate(faces, positions)),
    edges: hasWires ? Uint32Array.from(wires) : isTriangles ? undefined : toVertices(sidesOf(faces)),
    normals: normals && unitVectors(normals),
    colors: colors && new Float32Array(colors),
    uvs: uvs && new Float32Array(uvs),
    ...(rest.length > 0 && {
      variables: Object.fromEntries(others.map(([name], i) => [name, new Float32Array(rest[i] ?? [])])),
    }),
  };
  return { kind: 'ready', geometry, opacity: variables.opacity };
}

/** A face that uses each of its points once, in order. */
function singleFace(args: Arguments, context: Context, given?: Float64Array): Shape {
  const parameters = args.parameters();
  const count = pointCountOf(args, parameters);
  const loopSizes = given ?? Float64Array.of(count);
  if (sumOf(loopSizes) !== count)
    throw args.error(`its loops have ${spelled(sumOf(loopSizes))} vertices, but there are ${spelled(count)} points.`);
  const corners = new Uint32Array(count).map((_, i) => i);
  return polygonsOf(
    args,
    context,
    { loopCounts: given && Float64Array.of(given.length), loopSizes, corners },
    parameters,
  );
}

export const POLYGONS: Readonly<Record<string, ShapeReader>> = {
  Polygon: (args, context) => singleFace(args, context),
  GeneralPolygon: (args, context) => singleFace(args, context, args.integers('nvertices', 1)),
  PointsPolygons: (args, context) => polygonsOf(args, context, readFaces(args)),
  PointsGeneralPolygons: (args, context) => polygonsOf(args, context, readFaces(args, args.integers('nloops', 1))),
};
