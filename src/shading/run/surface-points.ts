// What a shader may know of a surface beyond what renderers give: its parameters and their derivatives, and the
// neighbours of each point. It runs for every point, so it is written in plain numbers: with small vectors, or with
// helpers that share them, it took four times as long.
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { BATCH, type Batch, PointPlane } from '../../scene/shaders.ts';
import { GlobalPlane, planeAt } from '../layout.ts';
import type { Job } from './job.ts';
import { parametersOf, tangentsOf } from './tangents.ts';
import { blendAt } from './vertex-values.ts';

const indexOf = (name: keyof typeof GlobalPlane): number => planeAt(GlobalPlane[name]) / 4;
const INDICES = Int32Array.from(
  (['P', 'I', 'N', 'Ng', 'dPdu', 'dPdv', 's', 't', 'u', 'v', 'du', 'dv'] as const).map(indexOf),
);

/** Seen edge on, a pixel covers ever more of a surface. This bounds how far apart neighbours are. */
const LEAST_FORESHORTENING = 0.15;

/** For each point's lane: whether its tangents are those of the mesh's parameters. */
const isMapped = new Uint8Array(BATCH);

/** Sets dPdu and dPdv, square to the smooth normal, and du and dv. It leaves N a unit vector. */
function findTangents(job: Job, { mesh, points }: Batch, m: Float64Array, isSeen: boolean): void {
  const [, I, N, NG, DPDU, DPDV, , , , , DU, DV] = INDICES;
  const { stride, laneCount, corners, weights, machine, view } = job;
  const [f, Y, Z, { indices }] = [machine.floats, BATCH, 2 * BATCH, mesh];
  const tangents = mesh.uvs && tangentsOf(mesh);
  const widths = PointPlane.width * BATCH;
  for (let lane = 0; lane < laneCount; lane += stride) {
    const from = f[N + lane] !== 0 || f[N + Y + lane] !== 0 || f[N + Z + lane] !== 0 ? N + lane : NG + lane;
    const shorten = 1 / (Math.sqrt(f[from] * f[from] + f[from + Y] * f[from + Y] + f[from + Z] * f[from + Z]) || 1);
    const nx = f[from] * shorten;
    const ny = f[from + Y] * shorten;
    const nz = f[from + Z] * shorten;
    f[N + lane] = nx;
    f[N + Y + lane] = ny;
    f[N + Z + lane] = nz;
    let ux = 0;
    let uy = 0;
    let uz = 0;
    let vx = 0;
    let vy = 0;
    let vz = 0;
    for (let corner = 0; tangents && corner < 3; corner++) {
      const at = 6 * indices[corners[lane] + corner];
      const share = corner === 0 ? 1 - weights[2 * lane] - weights[2 * lane + 1] : weights[2 * lane + corner - 1];
      ux += share * tangents[at];
      uy += share * tangents[at + 1];
      uz += share * tangents[at + 2];
      vx += share * tangents[at + 3];
      vy += share * tangents[at + 4];
      vz += share * tangents[at + 5];
    }
    // What the object's axes become, less their parts along the normal.
    const riseX = nx * m[0] + ny * m[1] + nz * m[2];
    const riseY = nx * m[4] + ny * m[5] + nz * m[6];
    const riseZ = nx * m[8] + ny * m[9] + nz * m[10];
    const riseU = riseX * ux + riseY * uy + riseZ * uz;
    const riseV = riseX * vx + riseY * vy + riseZ * vz;
    let ax = m[0] * ux + m[4] * uy + m[8] * uz - riseU * nx;
    let ay = m[1] * ux + m[5] * uy + m[9] * uz - riseU * ny;
    let az = m[2] * ux + m[6] * uy + m[10] * uz - riseU * nz;
    let bx = m[0] * vx + m[4] * vy + m[8] * vz - riseV * nx;
    let by = m[1] * vx + m[5] * vy + m[9] * vz - riseV * ny;
    let bz = m[2] * vx + m[6] * vy + m[10] * vz - riseV * nz;
    let aa = ax * ax + ay * ay + az * az;
    let bb = bx * bx + by * by + bz * bz;
    const ab = ax * bx + ay * by + az * bz;
    isMapped[lane] = ab * ab < 0.999 * aa * bb && aa > 1e-10 * bb && bb > 1e-10 * aa ? 1 : 0;
    if (!isMapped[lane]) {
      // Any two will do. These follow the object's own X where they can.
      const axis = riseX * riseX < 0.9 * (m[0] * m[0] + m[1] * m[1] + m[2] * m[2]) ? 0 : 4;
      const rise = axis === 0 ? riseX : riseY;
      ax = m[axis] - rise * nx;
      ay = m[axis + 1] - rise * ny;
      az = m[axis + 2] - rise * nz;
      bx = ny * az - nz * ay;
      by = nz * ax - nx * az;
      bz = nx * ay - ny * ax;
      aa = ax * ax + ay * ay + az * az;
      bb = aa;
    }
    // A step along each covers a pixel's width across the line of sight.
    const ix = f[I + lane];
    const iy = f[I + Y + lane];
    const iz = f[I + Z + lane];
    const perSight = isSeen ? 1 / (ix * ix + iy * iy + iz * iz || 1) : 0;
    const hiddenU = (ax * ix + ay * iy + az * iz) ** 2 * perSight;
    const hiddenV = (bx * ix + by * iy + bz * iz) ** 2 * perSight;
    const width = view.scale * points[widths + job.points[lane]];
    const least = LEAST_FORESHORTENING * LEAST_FORESHORTENING;
    const du = width / Math.sqrt(Math.max(aa - hiddenU, aa * least)) || 0;
    const dv = width / Math.sqrt(Math.max(bb - hiddenV, bb * least)) || 0;
    for (let at = lane; at < lane + stride; at++) {
      f[DPDU + at] = ax;
      f[DPDU + Y + at] = ay;
      f[DPDU + Z + at] = az;
      f[DPDV + at] = bx;
      f[DPDV + Y + at] = by;
      f[DPDV + Z + at] = bz;
      f[DU + at] = du;
      f[DV + at] = dv;
    }
  }
}

/** Moves the three lanes after each point's to its neighbours: along u, along v, and along both. */
function findNeighbours(job: Job, { mesh }: Batch, m: Float64Array, n: Float64Array): void {
  const [P, I, N, , DPDU, DPDV, , , , , DU, DV] = INDICES;
  const { laneCount, corners, weights, machine } = job;
  const [f, Y, Z, { indices, positions, normals }] = [machine.floats, BATCH, 2 * BATCH, mesh];
  for (let lane = 0; lane < laneCount; lane += 4) {
    const a = 3 * indices[corners[lane]];
    const b = 3 * indices[corners[lane] + 1];
    const c = 3 * indices[corners[lane] + 2];
    // The products of the triangle's two sides with each other, and with the two steps.
    let ee = 0;
    let eg = 0;
    let gg = 0;
    let eu = 0;
    let gu = 0;
    let ev = 0;
    let gv = 0;
    let facing = 0;
    let squared = 0;
    for (let k = 0, at = lane; k < 3; k++, at += Y) {
      const e =
        m[k] * (positions[b] - positions[a]) +
        m[4 + k] * (positions[b + 1] - positions[a + 1]) +
        m[8 + k] * (positions[b + 2] - positions[a + 2]);
      const g =
        m[k] * (positions[c] - positions[a]) +
        m[4 + k] * (positions[c + 1] - positions[a + 1]) +
        m[8 + k] * (positions[c + 2] - positions[a + 2]);
      const alongU = f[DPDU + at] * f[DU + lane];
      const alongV = f[DPDV + at] * f[DV + lane];
      ee += e * e;
      eg += e * g;
      gg += g * g;
      eu += e * alongU;
      gu += g * alongU;
      ev += e * alongV;
      gv += g * alongV;
      f[P + at + 1] += alongU;
      f[P + at + 2] += alongV;
      f[P + at + 3] += alongU + alongV;
      f[I + at + 1] += alongU;
      f[I + at + 2] += alongV;
      f[I + at + 3] += alongU + alongV;
      const normal = normals ? n[k] * normals[a] + n[4 + k] * normals[a + 1] + n[8 + k] * normals[a + 2] : 0;
      facing += normal * f[N + at];
      squared += normal * normal;
    }
    const scale = ee * gg - eg * eg > 1e-10 * ee * gg ? 1 / (ee * gg - eg * eg) : 0;
    const bu = (gg * eu - eg * gu) * scale;
    const cu = (ee * gu - eg * eu) * scale;
    const bv = (gg * ev - eg * gv) * scale;
    const cv = (ee * gv - eg * ev) * scale;
    weights[2 * lane + 2] += bu;
    weights[2 * lane + 3] += cu;
    weights[2 * lane + 4] += bv;
    weights[2 * lane + 5] += cv;
    weights[2 * lane + 6] += bu + bv;
    weights[2 * lane + 7] += cu + cv;
    const toUnit = squared > 0 ? (facing < 0 ? -1 : 1) / Math.sqrt(squared) : 0;
    for (let k = 0, at = N + lane; at <= N + lane + Z; k++, at += Y) {
      let toB = 0;
      let toC = 0;
      for (let j = 0; normals && j < 3; j++) {
        toB += n[4 * j + k] * (normals[b + j] - normals[a + j]) * toUnit;
        toC += n[4 * j + k] * (normals[c + j] - normals[a + j]) * toUnit;
      }
      f[at + 1] = f[at] + toB * bu + toC * cu;
      f[at + 2] = f[at] + toB * bv + toC * cv;
      f[at + 3] = f[at] + toB * (bu + bv) + toC * (cu + cv);
    }
  }
}

/** As on RenderMan's polygons, x and y serve where there are no texture coordinates. */
function findCoordinates(job: Job, { mesh }: Batch, isUpright: boolean): void {
  const [, , , , , , S, T, U, V, DU, DV] = INDICES;
  const { stride, laneCount, machine } = job;
  const f = machine.floats;
  const source = parametersOf(mesh) ?? mesh.positions;
  const count = mesh.uvs ? 2 : 3;
  const st = source === mesh.uvs ? undefined : mesh.uvs;
  for (let at = 0; at < laneCount; at++) {
    const lane = at & -stride;
    const isStep = at > lane && isMapped[lane] === 1;
    f[U + at] = isStep ? f[U + lane] + (at & 1) * f[DU + at] : blendAt(job, source, count, 0, at);
    f[V + at] = isStep ? f[V + lane] + ((at >> 1) & 1) * f[DV + at] : blendAt(job, source, count, 1, at);
    f[S + at] = st ? blendAt(job, st, 2, 0, at) : f[U + at];
    const t = st ? blendAt(job, st, 2, 1, at) : f[V + at];
    f[T + at] = isUpright ? 1 - t : t;
  }
}

const [forPoints, forNormals] = [new Float64Array(16), new Float64Array(16)];

/** Fills in the parametric globals, s, t, u and v only if they are wanted. `matrix` leads from the mesh to the current space. */
export function describeSurface(
  job: Job,
  batch: Batch,
  matrix: Mat4,
  how: { isUpright: boolean; isSeen: boolean; hasCoordinates: boolean },
): void {
  forPoints.set(matrix);
  forNormals.set(mat.forNormals(matrix));
  findTangents(job, batch, forPoints, how.isSeen);
  if (job.stride > 1) findNeighbours(job, batch, forPoints, forNormals);
  if (how.hasCoordinates) findCoordinates(job, batch, how.isUpright);
}
