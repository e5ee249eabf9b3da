// Cuts geometry into pieces short enough to bend. Only an edge's own length decides whether it is halved, so the
// triangles on its two sides agree, even where they share no vertices.
import { nextCorner } from '../../geometry/corners.ts';
import type { Lines, Mesh } from '../../geometry/geometry.ts';
import { smoothNormals } from '../../geometry/normals.ts';
import { wireOf } from '../../geometry/wire.ts';
import { squaredDistance } from '../surfaces/topology.ts';

/** Past this many new triangles, the pieces are made longer. */
const MOST_TRIANGLES = 400_000;
const MOST_PIECES = 256;
/** A triangle is a sliver if the square of its shortest side goes this many times into that of the next. */
const SLIVER = 4;

const VERTEX_DATA = [
  ['positions', 3],
  ['normals', 3],
  ['uvs', 2],
  ['colors', 3],
] as const;

function picked<T extends Float32Array | Float64Array>(values: T, width: number, rows: ArrayLike<number>): T {
  const result = new (values.constructor as new (length: number) => T)(rows.length * width);
  for (let i = 0; i < result.length; i++) result[i] = values[rows[Math.floor(i / width)] * width + (i % width)];
  return result;
}

/** A flat face curves when it is bent, so it needs normals, and vertices of its own to hold them. */
function withFaceNormals(mesh: Mesh): Mesh {
  const { indices, positions, uvs, colors } = mesh;
  const places = picked(positions, 3, indices);
  const own = Uint32Array.from(indices.keys());
  const renamed = new Uint32Array(positions.length / 3);
  for (const [corner, vertex] of indices.entries()) renamed[vertex] = corner;
  return {
    ...mesh,
    positions: places,
    indices: own,
    normals: smoothNormals(places, own),
    uvs: uvs && picked(uvs, 2, indices),
    colors: colors && picked(colors, 3, indices),
    edges: wireOf(mesh).map((vertex) => renamed[vertex]),
  };
}

function halved(mesh: Mesh, longest: number): Mesh | undefined {
  const data = VERTEX_DATA.flatMap(([name, width]) => (mesh[name] ? { name, width, values: [...mesh[name]] } : []));
  const [positions, limit] = [data[0].values, longest * longest];
  const middles = new Map<number, number>();
  const middleOf = (a: number, b: number): number => {
    const key = Math.min(a, b) * 2 ** 26 + Math.max(a, b);
    if (!middles.has(key)) {
      middles.set(key, positions.length / 3);
      for (const { width, values } of data)
        for (let i = 0; i < width; i++) values.push((values[a * width + i] + values[b * width + i]) / 2);
    }
    return middles.get(key) as number;
  };

  const [indices, parents, edges]: number[][] = [[], [], []];
  const addTriangle = (a: number, b: number, c: number, parent: number): void => {
    if (parents.length > mesh.indices.length / 3 + MOST_TRIANGLES) return;
    const [ab, bc, ca] = [
      squaredDistance(positions, a, b),
      squaredDistance(positions, b, c),
      squaredDistance(positions, c, a),
    ];
    if (!(Math.max(ab, bc, ca) > limit)) {
      indices.push(a, b, c);
      parents.push(parent);
    } else if (ab < bc || ab < ca) addTriangle(b, c, a, parent);
    else if (ca > limit && SLIVER * bc < ca) addSliver(a, b, c, parent);
    else if (bc > limit && SLIVER * ca < bc) addSliver(b, c, a, parent);
    else {
      const middle = middleOf(a, b);
      addTriangle(a, middle, c, parent);
      addTriangle(middle, b, c, parent);
    }
  };
  // Halving one side at a time would cut a sliver, such as a cylinder's, lengthwise too, into the square of the pieces.
  const addSliver = (tip: number, b: number, c: number, parent: number): void => {
    addTriangle(tip, middleOf(tip, b), middleOf(tip, c), parent);
    addStrip([middleOf(tip, b), b, c, middleOf(tip, c)], parent);
  };
  const addStrip = ([a, b, c, d]: readonly number[], parent: number): void => {
    if (parents.length > mesh.indices.length / 3 + MOST_TRIANGLES) return;
    const length = Math.min(squaredDistance(positions, a, b), squaredDistance(positions, c, d));
    if (length > limit && length > squaredDistance(positions, b, c)) {
      addStrip([a, middleOf(a, b), middleOf(c, d), d], parent);
      addStrip([middleOf(a, b), b, c, middleOf(c, d)], parent);
    } else {
      const [p, q, r, s] =
        squaredDistance(positions, a, c) < squaredDistance(positions, b, d) ? [a, b, c, d] : [b, c, d, a];
      addTriangle(p, q, r, parent);
      addTriangle(p, r, s, parent);
    }
  };
  const addEdge = (a: number, b: number): void => {
    if (!(squaredDistance(positions, a, b) > limit)) return void edges.push(a, b);
    addEdge(a, middleOf(a, b));
    addEdge(middleOf(a, b), b);
  };
  const given = mesh.indices;
  for (let at = 0; at < given.length; at += 3) addTriangle(given[at], given[at + 1], given[at + 2], at / 3);
  if (parents.length > given.length / 3 + MOST_TRIANGLES) return undefined;
  const wire = wireOf(mesh);
  for (let at = 0; at < wire.length; at += 2) addEdge(wire[at], wire[at + 1]);
  return {
    ...mesh,
    ...Object.fromEntries(data.slice(1).map(({ name, values }) => [name, Float32Array.from(values)])),
    positions: Float64Array.from(positions),
    indices: Uint32Array.from(indices),
    edges: Uint32Array.from(edges),
    faceColors: mesh.faceColors && picked(mesh.faceColors, 3, parents),
  };
}

/** The same surface, with no edge longer than `longest` if that takes a bearable number of triangles. */
export function dividedMesh(mesh: Mesh, longest: number): Mesh {
  const { positions, indices } = mesh;
  const isLong = (vertex: number, corner: number): boolean =>
    squaredDistance(positions, vertex, indices[nextCorner(corner)]) > longest * longest;
  if (!indices.some(isLong)) return mesh;
  return halved(mesh.normals ? mesh : withFaceNormals(mesh), longest) ?? dividedMesh(mesh, 2 * longest);
}

export function dividedLines(lines: Lines, longest: number): Lines {
  const { positions, colors, opacities } = lines;
  const stops: number[] = positions.length > 0 ? [0] : [];
  for (let point = 1; point < positions.length / 3; point++) {
    const pieces = Math.min(MOST_PIECES, Math.ceil(Math.sqrt(squaredDistance(positions, point - 1, point)) / longest));
    for (let piece = 1; piece < pieces; piece++) stops.push(point - 1 + piece / pieces);
    stops.push(point);
  }
  const along = (values: ArrayLike<number>, width: number): number[] =>
    stops.flatMap((stop) => {
      const [first, share] = [Math.floor(stop) * width, stop % 1];
      const at = (i: number): number =>
        values[first + i] + (share && share * (values[first + width + i] - values[first + i]));
      return Array.from({ length: width }, (_, i) => at(i));
    });
  return {
    kind: 'lines',
    positions: Float64Array.from(along(positions, 3)),
    colors: colors && Float32Array.from(along(colors, 3)),
    opacities: opacities && Float32Array.from(along(opacities, 1)),
  };
}
