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
  ShadePlane,
  type ShadingEngine,
  type ShadingSetup,
} from '../../scene/shaders.ts';
import type { Body, Moment } from './bodies.ts';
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

/** A shader's questions about the scene. When it is run a second time, it gets the same answers at no cost. */
class Questions {
  readonly #kernel: TraceKernel;
  readonly #parked: Parked;
  readonly #lamps: readonly Light[];
  readonly #shares = new Map<Light, Float32Array>();
  readonly #sights: Float32Array[] = [];
  #asked = 0;

  constructor(kernel: TraceKernel, parked: Parked, lamps: readonly Light[]) {
    this.#kernel = kernel;
    this.#parked = parked;
    this.#lamps = lamps;
  }

  startAgain(): void {
    this.#asked = 0;
  }

  readonly visibility = (light: Light): Float32Array => {
    let shares = this.#shares.get(light);
    if (!shares) {
      const [lamp, block] = [this.#lamps.indexOf(light), this.#kernel.block('visibility', 4 * BATCH)];
      if (lamp < 0) return new Float32Array(BATCH).fill(1);
      this.#kernel.exports.visibilityOfLamp(this.#parked.paths, this.#parked.count, lamp, block);
      shares = this.#kernel.floatsAt(block, BATCH).slice();
      this.#shares.set(light, shares);
    }
    return shares;
  };

  readonly trace = (rays: Float32Array, count: number): Float32Array => {
    const index = this.#asked++;
    if (this.#sights[index]?.length !== 4 * count) this.#sights[index] = this.#follow(rays, count);
    return this.#sights[index];
  };

  #follow(rays: Float32Array, count: number): Float32Array {
    const kernel = this.#kernel;
    const results = kernel.allocate(4 * 11 * count);
    kernel.floatsAt(results, 11 * count).set(rays.subarray(0, 7 * count), 4 * count);
    kernel.exports.traceForShader(this.#parked.paths, results + 16 * count, count, results);
    const sights = kernel.floatsAt(results, 4 * count).slice();
    kernel.exports.release(results);
    return sights;
  }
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
}

/**
 * Where the tracer gathers ambient light, each batch is shaded without any and then with some. The difference is what
 * the shader makes of it, textures and all, which is the albedo that indirect light and the denoiser need.
 */
export function shaderRunner(
  kernel: TraceKernel,
  { moment, bodies, background, gathers }: Shaded,
): (parked: Parked) => void {
  const { view } = moment;
  const [engine, setup] = [view.shading as ShadingEngine, setupOf(moment, background)];
  const others = view.lights.filter((light) => !isPlainAmbient(light));
  const total = view.lights.reduce(
    (sum, light) => sum + (isPlainAmbient(light) ? vec.dot(light.radiance, vec.ONE) : 0),
    0,
  );
  const level = Math.max(LEAST_AMBIENT, total / 3 / Math.PI);
  const ambient: Light = { kind: 'ambient', radiance: vec.scale(vec.ONE, Math.PI * level) };
  const plain = engine.begin(gathers ? { ...view, lights: others } : view, setup);
  const brightened = gathers ? engine.begin({ ...view, lights: [...others, ambient] }, setup) : undefined;
  const lamps = directLights(view.lights);
  // A shader that traces is still at work when the next one starts, so each depth has arrays of its own.
  const spares: Pick<Batch, 'points' | 'shades'>[] = [];
  const fresh = (planes: number): Float32Array => new Float32Array(planes * BATCH);

  return (parked) => {
    const { count, draw } = parked;
    const arrays = spares.pop() ?? { points: fresh(PointPlane.count), shades: fresh(ShadePlane.count) };
    const { points, shades } = arrays;
    const questions = new Questions(kernel, parked, lamps);
    const { visibility, trace } = questions;
    const batch = {
      item: bodies[draw].item,
      mesh: bodies[draw].mesh as Mesh,
      count,
      points,
      shades,
      visibility,
      trace,
    };
    points.set(kernel.floatsAt(parked.points, points.length));
    plain.shade(batch);
    kernel.floatsAt(parked.answers, shades.length).set(shades);
    questions.startAgain();
    brightened?.shade(batch);
    const answers = kernel.floatsAt(parked.answers, shades.length + 3 * BATCH);
    for (let plane = 0; plane < 3 * BATCH; plane += BATCH) {
      for (let i = plane; i < plane + count; i++)
        answers[shades.length + i] = Math.max(0, shades[i] - answers[i]) / level;
    }
    spares.push(arrays);
  };
}
