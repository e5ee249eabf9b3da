// Runs a displacement shader at each vertex of a diced mesh.
import type { Mesh } from '../../geometry/geometry.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Item } from '../../scene/frame.ts';
import { BATCH, type Batch, type BoundShader, PointPlane } from '../../scene/shaders.ts';
import { GlobalPlane, planeAt } from '../layout.ts';
import { codeOf } from '../program.ts';
import type { Job } from '../run/job.ts';
import { throughLanes } from '../run/lanes.ts';
import { displacedName } from '../run/messages.ts';
import { inverseOf } from '../run/spaces.ts';
import type { Shading } from '../run/view-shading.ts';
import { type Diced, VERTEX_FLOATS } from './dice.ts';
import { slidesOf } from './mitres.ts';

const [P, N] = [planeAt(GlobalPlane.P) / 4, planeAt(GlobalPlane.N) / 4];
/** How far apart vertices are, as a share of the longest that an edge may be. */
const SPACING = 0.55;
const UNSHADOWED = new Float32Array(BATCH).fill(1);

/** What the coarse mesh's vertices have, at the fine ones. */
function blended<T extends Float32Array | Float64Array>(coarse: Mesh, diced: Diced, values: T): T {
  const { vertexCount, vertices, sources } = diced;
  const { indices } = coarse;
  const width = (3 * values.length) / coarse.positions.length;
  const made = new (values.constructor as new (length: number) => T)(width * vertexCount);
  made.set(values);
  for (let vertex = values.length / width; vertex < vertexCount; vertex++) {
    const s = vertices[VERTEX_FLOATS * vertex + 4];
    const t = vertices[VERTEX_FLOATS * vertex + 5];
    const a = width * indices[3 * sources[vertex]];
    const b = width * indices[3 * sources[vertex] + 1];
    const c = width * indices[3 * sources[vertex] + 2];
    for (let k = 0; k < width; k++)
      made[width * vertex + k] = (1 - s - t) * values[a + k] + s * values[b + k] + t * values[c + k];
  }
  return made;
}

/** The diced mesh before it is moved. */
export function restingMeshOf(coarse: Mesh, diced: Diced): Mesh {
  const fine = <T extends Float32Array | Float64Array>(values: T): T => blended(coarse, diced, values);
  const { positions, normals, uvs, colors, variables = {} } = coarse;
  return {
    kind: 'mesh',
    positions: fine(positions),
    indices: diced.indices,
    normals: normals && fine(normals),
    uvs: uvs && fine(uvs),
    colors: colors && fine(colors),
    variables: Object.fromEntries(Object.entries(variables).map(([name, values]) => [name, fine(values)])),
  };
}

/** Vertices that were in one place stay joined, at the mean of where they go. */
function closeSeams({ vertexCount, twins }: Diced, positions: Mesh['positions']): void {
  const counts = new Uint16Array(vertexCount);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const twin = twins[vertex];
    if (twin < 0 || twin === vertex) continue;
    const share = 1 / (++counts[twin] + 1);
    for (let k = 0; k < 3; k++)
      positions[3 * twin + k] += share * (positions[3 * vertex + k] - positions[3 * twin + k]);
  }
  for (let vertex = 0; vertex < vertexCount; vertex++)
    if (twins[vertex] >= 0) positions.copyWithin(3 * vertex, 3 * twins[vertex], 3 * twins[vertex] + 3);
}

/** Describes some vertices as a renderer would, in the current space. */
function describe(
  points: Float32Array,
  diced: Diced,
  resting: Mesh,
  item: Item,
  m: Mat4,
  isFlat: boolean,
  chosen: readonly number[],
): void {
  const { vertices, sources } = diced;
  const normals = resting.normals as Float32Array;
  for (let i = 0; i < chosen.length; i++) {
    const vertex = chosen[i];
    const at = VERTEX_FLOATS * vertex;
    for (let k = 0; k < 3; k++) {
      const normal =
        m[k] * normals[3 * vertex] + m[4 + k] * normals[3 * vertex + 1] + m[8 + k] * normals[3 * vertex + 2];
      points[(PointPlane.position + k) * BATCH + i] = vertices[at + k];
      points[(PointPlane.incident + k) * BATCH + i] = isFlat && k < 2 ? 0 : vertices[at + k];
      points[(PointPlane.normal + k) * BATCH + i] = normal;
      points[(PointPlane.facet + k) * BATCH + i] = normal;
      points[(PointPlane.color + k) * BATCH + i] = item.material.color[k] * (resting.colors?.[3 * vertex + k] ?? 1);
    }
    points[PointPlane.width * BATCH + i] = SPACING * vertices[at + 3];
    points[PointPlane.triangle * BATCH + i] = sources[vertex];
    points[PointPlane.weights * BATCH + i] = vertices[at + 4];
    points[(PointPlane.weights + 1) * BATCH + i] = vertices[at + 5];
  }
}

/** How far a move goes along a point's normal. */
function riseOf(points: Float32Array, point: number, x: number, y: number, z: number): number {
  const at = PointPlane.normal * BATCH + point;
  const a = points[at];
  const b = points[at + BATCH];
  const c = points[at + 2 * BATCH];
  return (a * x + b * y + c * z) / Math.sqrt(a * a + b * b + c * c) || 0;
}

function weaken(moved: Mesh['positions'], resting: Mesh['positions'], strength: number): void {
  for (let at = 0; at < moved.length; at++) moved[at] = resting[at] + strength * (moved[at] - resting[at]);
}

/** `item` has no instances. A vertex that the shader sends to NaN or to infinity stays where it was. */
export function moveVertices(shading: Shading, item: Item, coarse: Mesh, diced: Diced, resting: Mesh): Mesh {
  const { programs = {} } = item.material;
  const shader = programs.displacement as BoundShader;
  const toCurrent = mat.multiply(shading.camera.fromWorld, item.matrix);
  const back = inverseOf(toCurrent);
  const size = mat.largestScale(toCurrent);
  const forNormals = back.map((_, i) => size * back[4 * (i & 3) + (i >> 2)]);
  const coarseSlides = slidesOf(coarse, diced.twins, toCurrent);
  const slides = coarseSlides && blended(coarse, diced, coarseSlides);
  const positions = resting.positions.slice();
  const normals = (resting.normals as Float32Array).slice();
  const outputs = [...codeOf(shader).parameters.values()]
    .filter(({ isOutput }) => isOutput)
    .map((parameter) => ({ ...parameter, values: new Float32Array(parameter.size * diced.vertexCount) }));
  const points = new Float32Array(PointPlane.count * BATCH);
  const chosen: number[] = [];

  const collect = ({ machine: { floats }, liveLanes, stride, points: order }: Job, block: number): void => {
    for (let lane = 0; lane < liveLanes; lane += stride) {
      const vertex = chosen[order[lane]];
      let x = floats[P + lane] - points[order[lane]];
      let y = floats[P + BATCH + lane] - points[BATCH + order[lane]];
      let z = floats[P + 2 * BATCH + lane] - points[2 * BATCH + order[lane]];
      if (slides) {
        const rise = riseOf(points, order[lane], x, y, z);
        x += rise * slides[3 * vertex];
        y += rise * slides[3 * vertex + 1];
        z += rise * slides[3 * vertex + 2];
      }
      if (Math.abs(x + y + z) < 1e30)
        for (let k = 0; k < 3; k++)
          positions[3 * vertex + k] =
            resting.positions[3 * vertex + k] + back[k] * x + back[4 + k] * y + back[8 + k] * z;
      const nx = floats[N + lane];
      const ny = floats[N + BATCH + lane];
      const nz = floats[N + 2 * BATCH + lane];
      const a = toCurrent[0] * nx + toCurrent[1] * ny + toCurrent[2] * nz;
      const b = toCurrent[4] * nx + toCurrent[5] * ny + toCurrent[6] * nz;
      const c = toCurrent[8] * nx + toCurrent[9] * ny + toCurrent[10] * nz;
      const scale = 1 / Math.sqrt(a * a + b * b + c * c);
      if (scale > 0 && scale < Infinity) {
        normals[3 * vertex] = a * scale;
        normals[3 * vertex + 1] = b * scale;
        normals[3 * vertex + 2] = c * scale;
      }
      for (const { values, size: width, planes = 0 } of outputs)
        for (let k = 0; k < width; k++) values[width * vertex + k] = floats[(block + planes) / 4 + k * BATCH + lane];
    }
  };

  shading.withJob((job) => {
    for (let next = 0; next < diced.vertexCount; chosen.length = 0) {
      for (; next < diced.vertexCount && chosen.length < BATCH; next++) if (diced.sources[next] >= 0) chosen.push(next);
      if (chosen.length === 0) continue;
      describe(points, diced, resting, item, forNormals, shading.camera.camera.projection === 'orthographic', chosen);
      const batch: Batch = {
        item,
        mesh: coarse,
        count: chosen.length,
        points,
        shades: points,
        visibility: () => UNSHADOWED,
      };
      job.begin(batch, programs);
      const binding = job.bind(shader);
      throughLanes(job, batch, binding, [], () => {
        if (binding.code.needs.has('lights')) job.light();
        job.run(binding);
        collect(job, binding.block);
      });
    }
  });
  const { strength = 1 } = shader;
  if (strength < 1) {
    weaken(positions, resting.positions, strength);
    weaken(normals, resting.normals as Float32Array, strength);
  }
  closeSeams(diced, positions);
  const variables = {
    ...resting.variables,
    ...Object.fromEntries(outputs.map((it) => [displacedName(it.name), it.values])),
  };
  return { ...resting, positions, normals, variables: Object.keys(variables).length > 0 ? variables : undefined };
}
