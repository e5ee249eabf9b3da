// A view's work in one machine: its bindings, and the lanes that are being shaded.
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Light } from '../../scene/frame.ts';
import { BATCH, type Batch, type BoundShader, type Programs, type ShadingSetup } from '../../scene/shaders.ts';
import { BlockField, GlobalPlane, LIGHT_COUNT, LightPlane, planeAt, RECORD } from '../layout.ts';
import type { Question } from '../program.ts';
import { stringOfNumber } from '../strings.ts';
import { Asking } from './asking.ts';
import { Binding } from './binding.ts';
import type { Machine } from './machine.ts';
import { Rays } from './rays.ts';
import { SERVICES } from './services.ts';
import type { CameraSpaces } from './spaces.ts';
import type { Shading } from './view-shading.ts';

/** The last answer to a question of fact, with the numbers of the names that were asked for. */
interface Told {
  readonly binding: Binding;
  readonly first: number;
  readonly last: number;
  readonly reply: readonly number[];
}

export class Job {
  readonly view: Shading;
  readonly machine: Machine;
  readonly rays: Rays = new Rays(this);
  readonly told = new Map<Question, Told>();
  batch: Batch | undefined;
  programs: Programs = {};
  /** From the item, or its copy, to the world. */
  toWorld: Mat4 = mat.IDENTITY;
  /** A multiple of four. */
  laneCount = 0;
  /** Those that are not there only to make that up. */
  liveLanes = 0;
  /** 4 if each point has three neighbours in the lanes after it, or else 1. */
  stride = 1;
  hasDerivatives = false;
  /** Each live lane holds the point of the same number. */
  isInOrder = false;
  /** For each lane: its point in the batch, where its triangle starts among the indices, and two weights in that. */
  readonly points = new Int32Array(BATCH);
  readonly corners = new Int32Array(BATCH);
  readonly weights = new Float64Array(2 * BATCH);

  readonly #bindings = new Map<BoundShader, Binding>();
  /** The lights' records for P, and those for any other position. */
  readonly #bank: number;
  readonly #otherBank: number;
  /** The lights that have records, in their order. */
  readonly #lit: Binding[] = [];
  readonly #visibilities = new Map<Light, Float32Array>();
  #running: Binding | undefined;

  constructor(view: Shading, machine: Machine) {
    this.view = view;
    this.machine = machine;
    const bytes = (view.lights.length + 1) * RECORD;
    this.#bank = machine.allocate(2 * bytes);
    this.#otherBank = this.#bank + bytes;
  }

  get camera(): CameraSpaces {
    return this.view.camera;
  }

  get setup(): ShadingSetup {
    return this.view.setup;
  }

  begin(batch: Batch | undefined, programs: Programs): void {
    const isAlike =
      programs === this.programs && batch?.item === this.batch?.item && !batch?.trace === !this.batch?.trace;
    if (!isAlike && this.told.size > 0) this.told.clear();
    this.batch = batch;
    this.programs = programs;
    this.machine.answerer = this.#answer;
    if (this.#visibilities.size > 0) this.#visibilities.clear();
  }

  readonly #answer = (index: number, group: number, record: number): void => {
    const binding = this.#running as Binding;
    const question = binding.code.questions[index];
    SERVICES[question.service](new Asking(this, binding, question, group, record));
  };

  bind<T extends BoundShader | undefined>(shader: T): T extends BoundShader ? Binding : undefined;
  bind(shader: BoundShader | undefined): Binding | undefined {
    if (!shader) return undefined;
    let binding = this.#bindings.get(shader);
    if (!binding) {
      binding = new Binding(this.machine, shader, this.camera);
      this.machine.integers[(binding.block + BlockField.otherBank) / 4] = this.#otherBank;
      this.#bindings.set(shader, binding);
    }
    binding.place(this.toWorld);
    return binding;
  }

  run(
    binding: Binding,
    records: number = this.#bank,
    from = 0,
    to: number = this.laneCount,
    plane: number = GlobalPlane.P,
  ): void {
    const outer = this.#running;
    this.#running = binding;
    binding.run(binding.block, 4 * from, 4 * to, records, planeAt(plane));
    this.#running = outer;
  }

  triple(plane: number, lane: number, base: number = planeAt(0)): Vec3 {
    const { floats } = this.machine;
    const at = base / 4 + plane * BATCH + lane;
    return [floats[at], floats[at + BATCH], floats[at + 2 * BATCH]];
  }

  setTriple(plane: number, lane: number, value: Vec3): void {
    for (let k = 0; k < 3; k++) this.machine.floats[planeAt(plane + k) / 4 + lane] = value[k];
  }

  /** A ray tracer keeps its answers. A rasteriser is asked once for each batch, and may then use its array again. */
  visibilityOf(light: Light): Float32Array | undefined {
    if (!this.batch || light.kind === 'ambient' || !light.shadows) return undefined;
    if (this.batch.trace || (this.stride === 1 && !this.batch.item.instances)) return this.batch.visibility(light);
    if (!this.#visibilities.has(light)) this.#visibilities.set(light, this.batch.visibility(light).slice());
    return this.#visibilities.get(light);
  }

  /** Runs the lights that reach the item, and leaves their records in a bank. */
  light(
    bank: number = this.#bank,
    from = 0,
    to: number = this.laneCount,
    plane: number = GlobalPlane.P,
    isInAir = false,
  ): void {
    const { machine } = this;
    const unlitBy = this.batch?.item.material.unlitBy ?? 0;
    let count = 0;
    machine.floats.fill(0, bank / 4 + LightPlane.Cl * BATCH, bank / 4 + (LightPlane.Cl + 3) * BATCH);
    for (const { light, shader } of this.view.lights) {
      if ((light.channel ?? 0) & unlitBy) continue;
      const binding = this.bind(shader);
      const { isAmbient } = binding;
      if (!isAmbient) this.#lit[count++] = binding;
      const record = isAmbient ? bank : bank + count * RECORD;
      const visibility = isInAir ? undefined : this.visibilityOf(light);
      const at = record / 4 + LightPlane.visibility * BATCH;
      this.#shadow(visibility, at, from, to);
      if (isInAir) this.#shadowInAir(light, at, from, to);
      this.run(binding, record, from, to, plane);
    }
    machine.integers[LIGHT_COUNT / 4] = count;
  }

  /** Writes to three planes the share of a light that gets to the points of some lanes. */
  #shadow(visibility: Float32Array | undefined, planes: number, from: number, to: number): void {
    const { floats } = this.machine;
    const { points } = this;
    for (let plane = 0; plane < 3 * BATCH; plane += BATCH) {
      const at = planes + plane;
      if (!visibility) floats.fill(1, at + from, at + to);
      else if (this.isInOrder && visibility.length === BATCH) floats.set(visibility, at);
      else
        for (let lane = from, first = plane % visibility.length; lane < to; lane++)
          floats[at + lane] = visibility[first + points[lane]];
    }
  }

  /** Writes to three planes the share of a light that gets to where some lanes have asked for it, if the renderer knows. */
  #shadowInAir(light: Light, planes: number, from: number, to: number): void {
    const { batch, stride } = this;
    if (!batch?.visibilityAt || light.kind === 'ambient' || !light.shadows) return;
    for (let lane = from; lane < to; lane += stride) {
      const place = mat.transformPoint(this.view.toRenderer, this.triple(GlobalPlane.elsewhere, lane));
      const share = batch.visibilityAt(light, this.points[lane], place);
      for (let at = planes + lane; at < planes + 3 * BATCH; at += BATCH)
        this.machine.floats.fill(share, at, at + stride);
    }
  }

  /** The lights for a position other than P. Near a surface, they keep its shadows. */
  relight(asking: Asking): void {
    const { firstLane, binding } = asking;
    for (let lane = 0; lane < 4; lane++)
      this.setTriple(GlobalPlane.elsewhere, firstLane + lane, asking.triple(0, lane));
    this.light(this.#otherBank, firstLane, firstLane + 4, GlobalPlane.elsewhere, binding.code.kind === 'volume');
  }

  lightAt(address: number): Binding | undefined {
    const offset = address - (address < this.#otherBank ? this.#bank : this.#otherBank);
    return this.#lit[Math.floor(offset / RECORD) - 1];
  }

  /** Where the record of the first light that is not ambient starts, or with 0, that of the ambient ones. */
  recordAt(index: number): number {
    return this.#bank + index * RECORD;
  }

  categoriesOf(list: number): string[] {
    return stringOfNumber(list).split(/\s*,\s*/);
  }
}
