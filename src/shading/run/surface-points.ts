// What a shader may know of a surface beyond what renderers give: its parameters and their derivatives, the neighbours
// of each point, and the variables of its vertices. It is written without vectors, as it runs for every point.
import type { Mesh } from '../../geometry/geometry.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { BATCH, type Batch, PointPlane } from '../../scene/shaders.ts';
import { GlobalPlane, planeAt } from '../layout.ts';
import type { Job } from './job.ts';
import { parametersOf, tangentsOf } from './tangents.ts';

const indexOf = (name: keyof typeof GlobalPlane): number => planeAt(GlobalPlane[name]) / 4;
const [P, I, N, NG, DPDU, DPDV] = (['P', 'I', 'N', 'Ng', 'dPdu', 'dPdv'] as const).map(indexOf);
const [S, T, U, V, DU, DV] = (['s', 't', 'u', 'v', 'du', 'dv'] as const).map(indexOf);

/** Seen edge on, a pixel covers ever more of a surface. This bounds how far apart neighbours are. */
const LEAST_FORESHORTENING = 0.15;

/** Notes each lane's triangle, and where it is in that. */
export function locateLanes({ points, corners, weights, laneCount }: Job, batch: Batch): void {
  for (let lane = 0; lane < laneCount; lane++) {
    corners[lane] = 3 * batch.points[PointPlane.triangle * BATCH + points[lane]];
    weights[2 * lane] = batch.points[PointPlane.weights * BATCH + points[lane]];
    weights[2 * lane + 1] = batch.points[(PointPlane.weights + 1) * BATCH + points[lane]];
  }
}

/** One of the `width` numbers that each vertex has, at a lane. */
export function blendAt(
  { batch, corners, weights }: Job,
  values: ArrayLike<number>,
  width: number,
  k: number,
  lane: number,
): number {
  const { indices } = (batch as Batch).mesh;
  const first = values[width * indices[corners[lane]] + k];
  const toSecond = values[width * indices[corners[lane] + 1] + k] - first;
  const toThird = values[width * indices[corners[lane] + 2] + k] - first;
  return first + weights[2 * lane] * toSecond + weights[2 * lane + 1] * toThird;
}

/** Small vectors, three floats each, at these offsets. */
const w = new Float64Array(30);
const [NORMAL, ALONG_U, ALONG_V, SIDE_1, SIDE_2, SIGHT, TURN_1, TURN_2, BASE] = [0, 3, 6, 9, 12, 15, 18, 21, 24];

const dot = (a: number, b: number): number => w[a] * w[b] + w[a + 1] * w[b + 1] + w[a + 2] * w[b + 2];

function turn(to: number, m: Mat4, x: number, y: number, z: number): void {
  w[to] = m[0] * x + m[4] * y + m[8] * z;
  w[to + 1] = m[1] * x + m[5] * y + m[9] * z;
  w[to + 2] = m[2] * x + m[6] * y + m[10] * z;
}

function turnSide(to: number, m: Mat4, values: ArrayLike<number>, from: number, end: number): void {
  turn(
    to,
    m,
    values[3 * end] - values[3 * from],
    values[3 * end + 1] - values[3 * from + 1],
    values[3 * end + 2] - values[3 * from + 2],
  );
}

function readUnit(to: number, floats: Float32Array, at: number): void {
  for (let k = 0; k < 3; k++) w[to + k] = floats[at + k * BATCH];
  const scale = 1 / (Math.sqrt(dot(to, to)) || 1);
  for (let k = 0; k < 3; k++) w[to + k] *= scale;
}

/** Sets the two tangents, square to the smooth normal. Tells whether they are those of the texture coordinates. */
function findTangents(job: Job, tangents: Float32Array | undefined, matrix: Mat4, lane: number): boolean {
  for (let axis = 0; tangents && axis < 2; axis++) {
    const to = ALONG_U + 3 * axis;
    const k = 3 * axis;
    turn(
      to,
      matrix,
      blendAt(job, tangents, 6, k, lane),
      blendAt(job, tangents, 6, k + 1, lane),
      blendAt(job, tangents, 6, k + 2, lane),
    );
    const rise = dot(to, NORMAL);
    for (let i = 0; i < 3; i++) w[to + i] -= rise * w[NORMAL + i];
  }
  const uu = dot(ALONG_U, ALONG_U);
  const vv = dot(ALONG_V, ALONG_V);
  if (tangents && dot(ALONG_U, ALONG_V) ** 2 < 0.999 * uu * vv && Math.min(uu, vv) > 1e-10 * Math.max(uu, vv))
    return true;
  // Any two will do. These follow the object's own X where they can.
  const column =
    (w[0] * matrix[0] + w[1] * matrix[1] + w[2] * matrix[2]) ** 2 <
    0.9 * (matrix[0] ** 2 + matrix[1] ** 2 + matrix[2] ** 2)
      ? 0
      : 4;
  const rise = w[0] * matrix[column] + w[1] * matrix[column + 1] + w[2] * matrix[column + 2];
  for (let k = 0; k < 3; k++) w[ALONG_U + k] = matrix[column + k] - rise * w[k];
  for (let k = 0; k < 3; k++)
    w[ALONG_V + k] = w[(k + 1) % 3] * w[ALONG_U + ((k + 2) % 3)] - w[(k + 2) % 3] * w[ALONG_U + ((k + 1) % 3)];
  return false;
}

/** The step in a parameter that covers a width on screen. */
function stepAlong(tangent: number, width: number, isSeen: boolean): number {
  const squared = dot(tangent, tangent);
  const across = isSeen ? squared - dot(tangent, SIGHT) ** 2 : squared;
  return width / Math.sqrt(Math.max(across, squared * LEAST_FORESHORTENING ** 2)) || 0;
}

/** Sets the triangle's sides, and how the unit normal turns along each. */
function findSides(
  { corners }: Job,
  { positions, normals, indices }: Mesh,
  matrix: Mat4,
  forNormals: Mat4,
  lane: number,
): void {
  const first = indices[corners[lane]];
  for (let side = 0; side < 2; side++) {
    turnSide(SIDE_1 + 3 * side, matrix, positions, first, indices[corners[lane] + 1 + side]);
    if (normals) turnSide(TURN_1 + 3 * side, forNormals, normals, first, indices[corners[lane] + 1 + side]);
  }
  if (normals) turn(BASE, forNormals, normals[3 * first], normals[3 * first + 1], normals[3 * first + 2]);
  const scale = normals ? Math.sign(dot(BASE, NORMAL)) / Math.sqrt(dot(BASE, BASE)) || 0 : 0;
  for (let k = 0; k < 6; k++) w[TURN_1 + k] = scale ? w[TURN_1 + k] * scale : 0;
}

/** Makes a lane the neighbour of another, a step along a tangent from it. */
function stepAside(
  { machine: { floats }, weights }: Job,
  to: number,
  from: number,
  tangent: number,
  step: number,
): void {
  const aa = dot(SIDE_1, SIDE_1);
  const ab = dot(SIDE_1, SIDE_2);
  const bb = dot(SIDE_2, SIDE_2);
  const scale = aa * bb - ab * ab > 1e-10 * aa * bb ? step / (aa * bb - ab * ab) : 0;
  const first = (bb * dot(tangent, SIDE_1) - ab * dot(tangent, SIDE_2)) * scale;
  const second = (aa * dot(tangent, SIDE_2) - ab * dot(tangent, SIDE_1)) * scale;
  weights[2 * to] = weights[2 * from] + first;
  weights[2 * to + 1] = weights[2 * from + 1] + second;
  for (let k = 0, plane = 0; k < 3; k++, plane += BATCH) {
    floats[P + plane + to] = floats[P + plane + from] + w[tangent + k] * step;
    floats[I + plane + to] = floats[I + plane + from] + w[tangent + k] * step;
    floats[N + plane + to] = floats[N + plane + from] + w[TURN_1 + k] * first + w[TURN_2 + k] * second;
  }
}

/** Fills in the parametric globals. `matrix` leads from the mesh to the current space. */
export function describeSurface(job: Job, batch: Batch, matrix: Mat4, isUpright: boolean, isSeen: boolean): void {
  const { mesh } = batch;
  const { floats } = job.machine;
  const { stride, laneCount } = job;
  const tangents = mesh.uvs && tangentsOf(mesh);
  const forNormals = mat.forNormals(matrix);
  const { scale } = job.view;
  // As on RenderMan's polygons, x and y serve where there are no texture coordinates.
  const source = parametersOf(mesh) ?? mesh.positions;
  const count = mesh.uvs ? 2 : 3;
  const st = source === mesh.uvs ? undefined : mesh.uvs;
  for (let lane = 0; lane < laneCount; lane += stride) {
    readUnit(NORMAL, floats, N + lane);
    if (dot(NORMAL, NORMAL) === 0) readUnit(NORMAL, floats, NG + lane);
    readUnit(SIGHT, floats, I + lane);
    const isMapped = findTangents(job, tangents, matrix, lane);
    const width = scale * batch.points[PointPlane.width * BATCH + job.points[lane]];
    const du = stepAlong(ALONG_U, width, isSeen);
    const dv = stepAlong(ALONG_V, width, isSeen);
    if (stride > 1) {
      for (let k = 0; k < 3; k++) floats[N + k * BATCH + lane] = w[NORMAL + k];
      findSides(job, mesh, matrix, forNormals, lane);
      stepAside(job, lane + 1, lane, ALONG_U, du);
      stepAside(job, lane + 2, lane, ALONG_V, dv);
      stepAside(job, lane + 3, lane + 1, ALONG_V, dv);
    }
    let u = blendAt(job, source, count, 0, lane);
    let v = blendAt(job, source, count, 1, lane);
    for (let at = lane; at < lane + stride; at++) {
      if (!isMapped) u = blendAt(job, source, count, 0, at);
      if (!isMapped) v = blendAt(job, source, count, 1, at);
      floats[U + at] = isMapped && (at - lane) & 1 ? u + du : u;
      floats[V + at] = isMapped && (at - lane) & 2 ? v + dv : v;
      floats[S + at] = st ? blendAt(job, st, 2, 0, at) : floats[U + at];
      floats[T + at] = st ? blendAt(job, st, 2, 1, at) : floats[V + at];
      if (isUpright) floats[T + at] = 1 - floats[T + at];
      floats[DU + at] = du;
      floats[DV + at] = dv;
      for (let k = 0; k < 3; k++) {
        floats[DPDU + k * BATCH + at] = w[ALONG_U + k];
        floats[DPDV + k * BATCH + at] = w[ALONG_V + k];
      }
    }
  }
}
