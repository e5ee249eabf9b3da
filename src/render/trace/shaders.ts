// Runs surface shaders on the paths that the tracer has parked at them.
import type { Mesh } from '../../geometry/geometry.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Light } from '../../scene/frame.ts';
import {
  BATCH,
  type Batch,
  PointPlane,
  RAY_FLOATS,
  ShadePlane,
  type ShadingEngine,
  type ShadingSetup,
} from '../../scene/shaders.ts';
import type { Body, Moment } from './bodies.ts';
import { ANSWER_PLANES, POINT_PLANES } from './kernel.generated.ts';
import type { Parked, TraceKernel } from './kernel.ts';
import { directLights } from './lamps.ts';

/** How a moment's shaders see the tracer's axes. */
export function setupOf({ view, space }: Moment, background: Vec3): ShadingSetup {
  const axis = (index: number): Vec3 => vec.scale(mat.column(view.camera.matrix, index), space.unit);
  return {
    toWorld: mat.fromAxes(axis(0), axis(1), axis(2), space.origin),
    size: [space.rect[2], space.rect[3]],
    background,
  };
}

/** The arrays for one batch, which are used again for others. */
class Arrays {
  readonly points = new Float32Array(POINT_PLANES * BATCH);
  readonly levels = this.points.subarray(PointPlane.count * BATCH);
  readonly answers = new Float32Array(ANSWER_PLANES * BATCH);
  readonly responses = this.answers.subarray(ShadePlane.count * BATCH);
  /** For each lamp. */
  readonly shares: Float32Array[] = [];
  sights = new Float32Array(0);
}

/** So few points are quicker to copy one by one than with their whole planes. */
const FEW = 8;

function copyPlanes(to: Float32Array, from: Float32Array, count: number): void {
  if (count > FEW) to.set(from);
  else for (let at = 0; at < to.length; at += BATCH) for (let i = at; i < at + count; i++) to[i] = from[i];
}

/** What a batch's shaders may ask of the scene. */
function questionsOf(
  kernel: TraceKernel,
  { paths, count }: Parked,
  lamps: readonly Light[],
  arrays: Arrays,
): Pick<Batch, 'visibility' | 'visibilityAt' | 'trace'> {
  // The kernel notes what each shadow takes, so it is asked only once.
  const isAsked: boolean[] = [];
  return {
    visibility(light): Float32Array {
      const [lamp, block] = [lamps.indexOf(light), kernel.block('visibility', 12 * BATCH)];
      if (lamp < 0) return new Float32Array(BATCH).fill(1);
      arrays.shares[lamp] ??= new Float32Array(3 * BATCH);
      if (!isAsked[lamp]) {
        kernel.exports.visibilityOfLamp(paths, count, lamp, !light.shader, block);
        arrays.shares[lamp].set(kernel.floatsAt(block, 3 * BATCH));
        isAsked[lamp] = true;
      }
      return arrays.shares[lamp];
    },
    visibilityAt: (light, point, place) => kernel.exports.visibilityInAir(paths, point, lamps.indexOf(light), ...place),
    trace(rays, total): Float32Array {
      const floats = (4 + RAY_FLOATS) * total;
      const results = kernel.allocate(4 * floats);
      kernel.floatsAt(results, floats).set(rays.subarray(0, RAY_FLOATS * total), 4 * total);
      kernel.exports.traceForShader(paths, results + 16 * total, total, results);
      if (arrays.sights.length < 4 * total) arrays.sights = new Float32Array(8 * total);
      arrays.sights.set(kernel.floatsAt(results, 4 * total));
      kernel.exports.release(results);
      return arrays.sights;
    },
  };
}

const isPlainAmbient = (light: Light): boolean => light.kind === 'ambient' && !light.shader;
/** The least ambient light by which a shader's answer to it is measured. */
const LEAST_AMBIENT = 0.05;

/** What a scene's shaders need. */
export interface Shaded {
  readonly moment: Moment;
  readonly bodies: readonly Body[];
  readonly background: Vec3;
  /** The tracer supplies ambient light, with the indirect light that goes with it. */
  readonly gathers: boolean;
  readonly hasBounces: boolean;
}

/**
 * Where the tracer gathers light, shaders are given no ambient light, and are asked what they would make of some,
 * textures and all. That is the albedo which indirect light and the denoiser need.
 */
export function shaderRunner(
  kernel: TraceKernel,
  { moment, bodies, background, gathers, hasBounces }: Shaded,
): (parked: Parked) => void {
  const { view } = moment;
  const [engine, setup] = [view.shading as ShadingEngine, setupOf(moment, background)];
  const total = view.lights.filter(isPlainAmbient).reduce((sum, { radiance }) => sum + vec.dot(radiance, vec.ONE), 0);
  const ambient = total > 0 ? Math.max(LEAST_AMBIENT, total / 3 / Math.PI) : 0;
  const lit = engine.begin({ ...view, lights: view.lights.filter((it) => !gathers || !isPlainAmbient(it)) }, setup);
  const unlit = engine.begin({ ...view, lights: [] }, setup);
  const lamps = directLights(view.lights);
  // A shader that traces is still at work when the next one starts, so each depth has arrays of its own.
  const spares: Arrays[] = [];

  return (parked) => {
    const { count, draw, paths } = parked;
    const arrays = spares.pop() ?? new Arrays();
    const { points, levels, answers: shades, responses: planes } = arrays;
    const [item, mesh] = [bodies[draw].item, bodies[draw].mesh as Mesh];
    copyPlanes(points, kernel.floatsAt(parked.points, points.length), count);
    if (paths === 0)
      unlit.shade({ item, mesh, count, points, levels, shades, isShadow: true, visibility: () => levels });
    else {
      const responses = gathers ? { planes: planes.fill(0), ambient, hasBounces } : undefined;
      lit.shade({
        item,
        mesh,
        count,
        points,
        levels,
        shades,
        responses,
        ...questionsOf(kernel, parked, lamps, arrays),
      });
    }
    copyPlanes(kernel.floatsAt(parked.answers, shades.length), shades, count);
    spares.push(arrays);
  };
}
