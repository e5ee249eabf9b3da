// Runs a view's shaders for a renderer, and for displacement.
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Light, View } from '../../scene/frame.ts';
import {
  BATCH,
  type Batch,
  type BoundShader,
  type Programs,
  ShadePlane,
  type ShadingSetup,
  type ViewShading,
} from '../../scene/shaders.ts';
import { GlobalPlane, planeAt } from '../layout.ts';
import type { Binding } from './binding.ts';
import { runImager } from './imager.ts';
import { Job } from './job.ts';
import { throughLanes } from './lanes.ts';
import { withMachine } from './machine.ts';
import type { Ray } from './rays.ts';
import { CameraSpaces, inverseOf } from './spaces.ts';

/** Shaders that stand for what a Frame says in other ways. */
export interface StandIns {
  /** Takes P and I through one matrix, and the normals through another. */
  admission(points: Mat4, normals: Mat4): BoundShader;
  light(light: Light, unit: number): BoundShader;
}

/** Each further round is for rays that depend on what others saw. */
const MOST_ROUNDS = 16;
const CI = planeAt(GlobalPlane.Ci) / 4;

export class Shading implements ViewShading {
  readonly camera: CameraSpaces;
  readonly setup: ShadingSetup;
  readonly lights: readonly { readonly light: Light; readonly shader: BoundShader }[];
  readonly admission: BoundShader;
  /** From the current space, and the length in that of one of the renderer's units. */
  readonly toRenderer: Mat4;
  readonly scale: number;
  readonly #imager: BoundShader | undefined;

  constructor(
    { camera, lights, imager }: Pick<View, 'camera' | 'lights' | 'imager'>,
    setup: ShadingSetup,
    standIns: StandIns,
  ) {
    this.camera = new CameraSpaces(camera, setup.size);
    this.setup = setup;
    this.lights = lights.map((light) => ({ light, shader: light.shader ?? standIns.light(light, this.camera.unit) }));
    const toCurrent = mat.multiply(this.camera.fromWorld, setup.toWorld);
    this.scale = vec.length(mat.column(toCurrent, 0));
    const turning = toCurrent.map((it, i) => (i < 12 ? it / this.scale : Number(i === 15)));
    this.admission = standIns.admission(toCurrent, turning);
    this.toRenderer = inverseOf(toCurrent);
    this.#imager = imager;
  }

  withJob<T>(work: (job: Job) => T): T {
    return withMachine((machine) => work(machine.keep(this, () => new Job(this, machine))));
  }

  shade(batch: Batch): void {
    const { programs = {} } = batch.item.material;
    if (batch.count === 0 || !programs.surface) return;
    this.#shadeBy(batch, programs);
    if (!programs.beneath) return;
    const [{ shades }, { strength = 1 }] = [batch, programs.surface];
    const plain = new Float32Array(ShadePlane.count * BATCH);
    this.#shadeBy({ ...batch, shades: plain }, { ...programs, surface: programs.beneath });
    for (let at = 0; at < plain.length; at++) shades[at] = plain[at] + strength * (shades[at] - plain[at]);
  }

  #shadeBy(batch: Batch, programs: Programs): void {
    this.withJob((job) => {
      job.begin(batch, programs);
      job.toWorld = batch.item.matrix;
      const surface = job.bind(programs.surface as BoundShader);
      const volume = job.bind(programs.atmosphere);
      const isLit = surface.code.needs.has('lights') || !!volume?.code.needs.has('lights');
      const others: Binding[] = isLit ? this.lights.map(({ shader }) => job.bind(shader)) : [];
      if (volume) others.push(volume);
      throughLanes(job, batch, surface, others, () => {
        job.rays.forget();
        for (let round = 0; round === 0 || (round < MOST_ROUNDS && job.rays.trace()); round++) {
          if (isLit) job.light();
          job.run(surface);
          if (volume) job.run(job.bind(volume.shader));
        }
        deliver(job, batch);
      });
    });
  }

  /** Puts what some rays saw through the volume that they crossed. */
  attenuate(shader: BoundShader, sender: Job, all: readonly Ray[]): void {
    const rays = all.filter(({ distance }) => distance < Infinity);
    this.withJob((job) => {
      job.begin(undefined, sender.programs);
      Object.assign(job, { toWorld: sender.toWorld, stride: 1 });
      const volume = job.bind(shader);
      for (let first = 0; first < rays.length; first += BATCH) {
        const some = rays.slice(first, first + BATCH);
        job.laneCount = (some.length + 3) & ~3;
        for (let lane = 0; lane < job.laneCount; lane++) {
          const { origin, direction, distance, color } = some[Math.min(lane, some.length - 1)];
          job.setTriple(GlobalPlane.P, lane, vec.addScaled(origin, direction, distance));
          job.setTriple(GlobalPlane.I, lane, vec.scale(direction, distance));
          job.setTriple(GlobalPlane.Ci, lane, color);
          job.setTriple(GlobalPlane.Oi, lane, vec.ONE);
        }
        if (volume.code.needs.has('lights')) job.light();
        job.run(volume);
        for (const [lane, ray] of some.entries()) ray.color = job.triple(GlobalPlane.Ci, lane);
      }
    });
  }

  image(pixels: Float32Array, left: number, top: number, width: number, height: number): void {
    const imager = this.#imager;
    if (imager) this.withJob((job) => runImager(job, imager, pixels, [left, top, width, height]));
  }
}

function deliver({ machine: { floats }, points, liveLanes, stride }: Job, { shades, count, item }: Batch): void {
  if (stride === 1 && !item.instances) {
    shades.set(floats.subarray(CI, CI + (ShadePlane.count - 1) * BATCH + count));
    return;
  }
  for (let lane = 0; lane < liveLanes; lane += stride)
    for (let at = 0; at < ShadePlane.count * BATCH; at += BATCH) shades[at + points[lane]] = floats[CI + at + lane];
}
