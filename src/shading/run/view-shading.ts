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
import { GlobalPlane } from '../layout.ts';
import type { Binding } from './binding.ts';
import { runImager } from './imager.ts';
import { Job } from './job.ts';
import { throughLanes } from './lanes.ts';
import { withMachine } from './machine.ts';
import type { Ray } from './rays.ts';
import { CameraSpaces, inverseOf } from './spaces.ts';
import { runSurface } from './surface.ts';

/** Shaders that stand for what a Frame says in other ways. */
export interface StandIns {
  /** Takes P and I through one matrix, and the normals through another. */
  admission(points: Mat4, normals: Mat4): BoundShader;
  light(light: Light, unit: number): BoundShader;
}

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
    const [{ shades, responses }, { strength = 1 }] = [batch, programs.surface];
    const plain = {
      shades: new Float32Array(ShadePlane.count * BATCH),
      responses: responses && { ...responses, planes: new Float32Array(responses.planes.length) },
    };
    this.#shadeBy({ ...batch, ...plain }, { ...programs, surface: programs.beneath });
    const blend = (above: Float32Array, below: Float32Array): void => {
      for (let at = 0; at < below.length; at++) above[at] = below[at] + strength * (above[at] - below[at]);
    };
    blend(shades, plain.shades);
    if (responses && plain.responses) blend(responses.planes, plain.responses.planes);
  }

  #shadeBy(batch: Batch, programs: Programs): void {
    this.withJob((job) => {
      job.begin(batch, programs);
      job.toWorld = batch.item.matrix;
      const surface = job.bind(programs.surface as BoundShader);
      const volume = batch.isShadow ? undefined : job.bind(programs.atmosphere);
      const isLit = surface.code.needs.has('lights') || !!volume?.code.needs.has('lights');
      const others: Binding[] = isLit ? this.lights.map(({ shader }) => job.bind(shader)) : [];
      if (volume) others.push(volume);
      throughLanes(job, batch, surface, others, () => runSurface(job, batch, surface, volume, isLit));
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
