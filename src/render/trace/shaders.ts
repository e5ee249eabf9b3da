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

/** What a batch's shaders may ask of the scene. */
function questionsOf(
  kernel: TraceKernel,
  { paths, count }: Parked,
  lamps: readonly Light[],
): Pick<Batch, 'visibility' | 'visibilityAt' | 'trace'> {
  // The kernel notes what each shadow takes, so it is asked only once.
  const shares: Float32Array[] = [];
  return {
    visibility(light): Float32Array {
      const [lamp, block] = [lamps.indexOf(light), kernel.block('visibility', 12 * BATCH)];
      if (lamp < 0) return new Float32Array(BATCH).fill(1);
      if (!shares[lamp]) {
        kernel.exports.visibilityOfLamp(paths, count, lamp, !light.shader, block);
        shares[lamp] = kernel.floatsAt(block, 3 * BATCH).slice();
      }
      return shares[lamp];
    },
    visibilityAt: (light, point, place) => kernel.exports.visibilityInAir(paths, point, lamps.indexOf(light), ...place),
    trace(rays, total): Float32Array {
      const floats = (4 + RAY_FLOATS) * total;
      const results = kernel.allocate(4 * floats);
      kernel.floatsAt(results, floats).set(rays.subarray(0, RAY_FLOATS * total), 4 * total);
      kernel.exports.traceForShader(paths, results + 16 * total, total, results);
      const sights = kernel.floatsAt(results, 4 * total).slice();
      kernel.exports.release(results);
      return sights;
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

/** What the kernel writes and reads, and the parts of those that a batch names. */
function freshArrays(): Record<'points' | 'levels' | 'answers' | 'responses', Float32Array> {
  const [points, answers] = [new Float32Array(POINT_PLANES * BATCH), new Float32Array(ANSWER_PLANES * BATCH)];
  const [levels, responses] = [points.subarray(PointPlane.count * BATCH), answers.subarray(ShadePlane.count * BATCH)];
  return { points, levels, answers, responses };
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
  const spares: ReturnType<typeof freshArrays>[] = [];

  return (parked) => {
    const { count, draw, paths } = parked;
    const arrays = spares.pop() ?? freshArrays();
    const { points, levels, answers: shades, responses: planes } = arrays;
    const [item, mesh] = [bodies[draw].item, bodies[draw].mesh as Mesh];
    points.set(kernel.floatsAt(parked.points, points.length));
    if (paths === 0)
      unlit.shade({ item, mesh, count, points, levels, shades, isShadow: true, visibility: () => levels });
    else {
      const responses = gathers ? { planes: planes.fill(0), ambient, hasBounces } : undefined;
      lit.shade({ item, mesh, count, points, levels, shades, responses, ...questionsOf(kernel, parked, lamps) });
    }
    kernel.floatsAt(parked.answers, shades.length).set(shades);
    spares.push(arrays);
  };
}
