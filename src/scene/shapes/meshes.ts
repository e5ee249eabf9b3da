import { withoutGaps } from '../../geometry/gaps.ts';
import type { Mesh } from '../../geometry/geometry.ts';
import { smoothNormals, unitVectors } from '../../geometry/normals.ts';
import { type Polygon, type Triangulation, triangulateAll } from '../../geometry/polygons.ts';
import { trianglesOf, uniqueSides } from '../../geometry/wire.ts';
import { checkRange, mustBe } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Varying } from '../../time/signal.ts';
import { type Node, nodeOf } from '../node.ts';
import { REQUIRED, readSettings, type SettingRules } from '../settings.ts';
import {
  type Colors,
  checkPointList,
  indexPainter,
  type PointList,
  pointPainter,
  warnOfGaps,
  withCommonColor,
} from './elements.ts';

/** The options of `polyhedron`. */
export interface PolyhedronOptions {
  readonly points: Varying<PointList>;
  /** For each face, the indices of the points round it, counting from 0; or packed triangles. Faces may be concave. */
  readonly faces: Varying<readonly (readonly number[])[] | Uint32Array | Uint16Array>;
  /** Colours at the points, blended across the faces. */
  readonly color?: Colors<Vec3>;
  /** In place of `color`, one colour for each face. */
  readonly faceColor?: Colors<number>;
  /** For each point, its place in a texture, from [0, 0] at the bottom left to [1, 1]. */
  readonly uvs?: Varying<readonly Vec2[]>;
}

/** The options of `mesh`. */
export interface MeshOptions extends PolyhedronOptions {
  /** One for each point. Unless given, they are averaged from the faces. */
  readonly normals?: Varying<PointList>;
}

interface MeshValues {
  readonly points: Float64Array;
  readonly faces: readonly Polygon[];
  readonly uvs?: Float32Array;
  readonly normals?: Float64Array;
}

export function checkFaces(what: string, value: unknown): readonly Polygon[] {
  const isPacked = (value instanceof Uint32Array || value instanceof Uint16Array) && value.length % 3 === 0;
  const faces = isPacked ? Array.from(trianglesOf(Uint32Array.from(value)), (triangle) => [...triangle]) : value;
  if (!Array.isArray(faces)) throw mustBe(what, 'a list of faces, such as [[0, 1, 2], [0, 2, 3]]', value);
  const bad = faces.findIndex((face) => !Array.isArray(face) || face.length < 3 || !face.every(Number.isInteger));
  if (bad >= 0) throw mustBe(`${what}: face ${bad}`, 'a list of three or more indices of points', faces[bad]);
  return faces;
}

function checkUvs(what: string, value: unknown): Float32Array {
  if (!Array.isArray(value)) throw mustBe(what, 'a list of pairs, [u, v]', value);
  return Float32Array.from(value.flatMap((pair) => checkRange(`${what}: each one`, pair)));
}

export function checkCounts(kind: string, { points, faces, uvs, normals }: MeshValues): void {
  const count = points.length / 3;
  const bad = faces.findIndex((face) => face.some((index) => index < 0 || index >= count));
  if (bad >= 0) {
    throw new KinoraError(`${kind}: face ${bad}, [${faces[bad].join(', ')}], refers to a point that is not there.`, {
      remedy: `There are ${count} points, numbered from 0 to ${count - 1}.`,
    });
  }
  if (uvs && uvs.length !== 2 * count)
    throw mustBe(`${kind}: the number of uvs`, `${count}, as of points`, uvs.length / 2);
  if (normals && normals.length !== 3 * count)
    throw mustBe(`${kind}: the number of normals`, `${count}, as of points`, normals.length / 3);
}

function polygonal(kind: 'mesh' | 'polyhedron', options: MeshOptions): Node {
  const common = { points: [checkPointList, REQUIRED], faces: [checkFaces, REQUIRED], uvs: [checkUvs] };
  const rules = (kind === 'mesh'
    ? { ...common, normals: [checkPointList] }
    : common) as unknown as SettingRules<MeshValues>;
  const settings = readSettings<MeshValues>(kind, options, rules, ['color', 'faceColor']);
  if (options.color !== undefined && options.faceColor !== undefined) {
    throw new KinoraError(`${kind}: color and faceColor cannot both be given.`, { remedy: 'Keep one of them.' });
  }
  const paintPoints = pointPainter(`${kind}: color`, options.color);
  const paintFaces = indexPainter(`${kind}: faceColor`, options.faceColor);
  const sidesOf = reuseLast(uniqueSides);
  const shapeOf = reuseLast((values: MeshValues): Triangulation & { mesh: Mesh } => {
    checkCounts(kind, values);
    const { points: positions, faces, uvs } = values;
    const { indices, owners } = triangulateAll(faces, positions);
    const normals =
      kind === 'polyhedron'
        ? undefined
        : values.normals
          ? unitVectors(values.normals)
          : smoothNormals(positions, indices);
    const edges = withoutGaps(sidesOf(faces, positions.length / 3), 2, positions);
    return { indices, owners, mesh: { kind: 'mesh', positions, indices, normals, uvs, edges } };
  });
  const painted = reuseLast((mesh: Mesh, owners: Uint32Array, colors?: Float32Array, byFace?: Float32Array): Mesh => {
    if (!byFace) return { ...mesh, colors };
    const faceColors = new Float32Array(3 * owners.length);
    for (const [triangle, face] of owners.entries()) vec.write(faceColors, triangle, vec.read(byFace, face));
    return { ...mesh, faceColors };
  });
  const node = nodeOf({
    kind,
    settings,
    draw(pen, values, t) {
      const { mesh, owners } = shapeOf(values);
      warnOfGaps(pen, mesh.positions);
      pen.draw(painted(mesh, owners, paintPoints(t, mesh.positions), paintFaces(t, values.faces.length)));
    },
  });
  return withCommonColor(withCommonColor(node, options.color), options.faceColor);
}

/** Flat faces between points. */
export function polyhedron(options: PolyhedronOptions): Node {
  return polygonal('polyhedron', options);
}

/** Faces between points, shaded as one smooth surface. */
export function mesh(options: MeshOptions): Node {
  return polygonal('mesh', options);
}
