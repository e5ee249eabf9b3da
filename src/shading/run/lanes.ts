// Takes a batch's points into a machine's lanes, as many at a time as fit and as belong to one copy of the item.
import { matrixOfInstance } from '../../geometry/extent.ts';
import * as mat from '../../math/mat4.ts';
import { BATCH, type Batch, PointPlane } from '../../scene/shaders.ts';
import { isSpatial } from '../compile/values.ts';
import { Given, OPACITY, planeAt } from '../layout.ts';
import type { Need } from '../program.ts';
import { type Binding, moved } from './binding.ts';
import type { Job } from './job.ts';
import { describeSurface } from './surface-points.ts';
import { blendAt, locateLanes } from './vertex-values.ts';

/** The planes that go from a renderer to the machine as they are. */
const COPIED = PointPlane.width;
const FIRST = planeAt(0) / 4;
/** So few points are quicker to copy one by one than with their whole planes. */
const FEW = 8;
const IN_ORDER = Int32Array.from({ length: BATCH }, (_, i) => i);

/** Lanes past the last point repeat it, so that they do nothing that it does not. */
function copyPoints(job: Job, { points }: Batch, chosen: Int32Array, count: number): void {
  const { floats } = job.machine;
  const { stride } = job;
  const isWhole = chosen === IN_ORDER && stride === 1 && count > FEW;
  job.isInOrder = isWhole;
  job.liveLanes = count * stride;
  job.laneCount = (job.liveLanes + 3) & ~3;
  if (isWhole) {
    floats.set(points.subarray(0, COPIED * BATCH), FIRST);
    job.points.set(IN_ORDER);
  }
  const { points: order, laneCount } = job;
  const first = isWhole ? count : 0;
  for (let lane = first; lane < laneCount; lane++)
    order[lane] = chosen[Math.min(stride === 1 ? lane : lane >> 2, count - 1)];
  for (let from = 0, to = FIRST, plane = BATCH, end = COPIED * plane; from < end; from += plane, to += plane) {
    for (let lane = first; lane < laneCount; lane += stride) {
      const value = points[from + order[lane]];
      floats[to + lane] = value;
      if (stride > 1) floats[to + lane + 1] = floats[to + lane + 2] = floats[to + lane + 3] = value;
    }
  }
}

/** A mesh's variables take the place of the varying parameters of the same names. */
function bindVariables(job: Job, { mesh }: Batch, binding: Binding): void {
  for (const parameter of binding.varying) {
    const { name, type, size, planes = 0, offset } = parameter;
    const values = mesh.variables && Object.hasOwn(mesh.variables, name) ? mesh.variables[name] : undefined;
    if (values?.length !== (size * mesh.positions.length) / 3) {
      if (job.machine.integers[(binding.block + offset) / 4] === Given.varying) binding.reset(parameter);
      continue;
    }
    const { floats, integers } = job.machine;
    const first = (binding.block + planes) / 4;
    const matrix = isSpatial(type) && size === 3 ? mat.multiply(job.camera.fromWorld, job.toWorld) : undefined;
    integers[(binding.block + offset) / 4] = Given.varying;
    for (let lane = 0; lane < job.laneCount; lane++) {
      for (let k = 0; k < size; k++) floats[first + k * BATCH + lane] = blendAt(job, values, size, k, lane);
      const current = matrix && moved(type, matrix, job.triple(0, lane, 4 * first));
      for (let k = 0; current && k < 3; k++) floats[first + k * BATCH + lane] = current[k];
    }
  }
}

/** The batch's points, by the copy that they are on. */
function byCopy({ points, count }: Batch): Map<number, number[]> {
  const copies = new Map<number, number[]>();
  for (let point = 0; point < count; point++) {
    const copy = points[PointPlane.instance * BATCH + point];
    if (!copies.get(copy)?.push(point)) copies.set(copy, [point]);
  }
  return copies;
}

/** Calls `work` each time that the lanes hold some of the batch, ready for `main` and the others to run. */
export function throughLanes(
  job: Job,
  batch: Batch,
  main: Binding,
  others: readonly Binding[],
  work: () => void,
): void {
  const { item, mesh } = batch;
  const needs = (need: Need): boolean => main.code.needs.has(need) || others.some(({ code }) => code.needs.has(need));
  const isDescribed = needs('parameters');
  job.stride = needs('neighbours') ? 4 : 1;
  job.hasDerivatives = needs('derivatives');
  for (let k = 0; k < 3; k++) job.machine.floats[OPACITY / 4 + k] = job.programs.opacity?.[k] ?? 1;
  const how = {
    isUpright: !!main.shader.isSrgb,
    isSeen: main.code.kind !== 'displacement',
    hasCoordinates: needs('coordinates'),
  };
  const admit = job.bind(job.view.admission);
  const fill = (chosen: Int32Array, count: number): void => {
    copyPoints(job, batch, chosen, count);
    job.run(admit);
    if (isDescribed || mesh.variables) locateLanes(job, batch);
    if (isDescribed) describeSurface(job, batch, mat.multiply(job.camera.fromWorld, job.toWorld), how);
    bindVariables(job, batch, job.bind(main.shader));
    work();
  };
  const inTurns = (points: Int32Array, count: number): void => {
    const most = BATCH / job.stride;
    if (count <= most) fill(points, count);
    else for (let first = 0; first < count; first += most) fill(points.subarray(first), Math.min(most, count - first));
  };
  job.toWorld = item.matrix;
  const isPlaced =
    isDescribed || mesh.variables || main.isPlaced || others.some((it) => it.code.kind !== 'light' && it.isPlaced);
  if (!item.instances || !isPlaced) {
    inTurns(IN_ORDER, batch.count);
    return;
  }
  for (const [copy, points] of byCopy(batch)) {
    job.toWorld = mat.multiply(item.matrix, matrixOfInstance(item.instances, copy));
    inTurns(Int32Array.from(points), points.length);
  }
}
