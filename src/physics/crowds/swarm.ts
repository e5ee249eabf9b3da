import { KinoraError } from '../../math/error.ts';
import { TAU } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Placed } from '../../scene/placed.ts';
import { inTrial } from '../../time/evaluation.ts';
import { Simulation, type Stepper } from '../../time/simulation.ts';
import { INSTANT } from '../../time/timeline.ts';
import { Member } from '../world/member.ts';
import { Schedule } from '../world/schedule.ts';
import type { World } from '../world/world.ts';

/** In seconds of film. */
export const LONGEST_STEP = 1 / 60;

/**
 * Many small things that feel the world but do not act on it, and so are simulated apart from it. The state is that
 * at the start of the last step, from which any time within the step is reached by a shorter one.
 */
export abstract class Swarm<V> extends Member<V> implements Stepper {
  readonly stepsPerCheckpoint = 8;
  /** The ends of the last step, then what a subclass counts. */
  protected readonly header: Float64Array = new Float64Array(5);
  readonly #simulation = new Simulation(this.world.timeline, this);
  #schedule: Schedule | undefined;

  constructor(placed: Placed, world: World) {
    super(placed, world);
    world.timeline.score.beforeInput.push(() => this.#simulation.refresh());
  }

  get foresight(): number {
    return (this.#schedule as Schedule).foresight;
  }

  /** The others whose cues concern it. */
  protected abstract concerns(): readonly Member[];
  protected abstract reset(): void;
  /** Takes the state to the end of the last step. */
  protected abstract finish(from: number, to: number): void;
  /** Readies a step from `t`. `endFor` gives its end, for the longest that it may be. */
  protected abstract prepare(t: number, endFor: (longest: number) => number): void;
  /** Its state, in single precision, so that twice as many checkpoints fit. */
  protected abstract arrays(): readonly Float32Array[];

  init(): number {
    this.#schedule = Schedule.of(this.world.timeline, [this, ...this.concerns()], this.#schedule);
    this.header.fill(0).fill(this.since, 0, 2);
    this.reset();
    return this.since;
  }

  amend(): boolean {
    this.#schedule?.update();
    return false;
  }

  step(t: number): number {
    const { header } = this;
    const schedule = this.#schedule as Schedule;
    inTrial(() => {
      if (t > header[0]) this.finish(header[0], t);
      header[0] = t;
      this.prepare(t, (longest) => {
        header[1] = schedule.endOfStep(schedule.segmentAt(t), t, longest);
        return header[1];
      });
    });
    return header[1];
  }

  save(): Uint8Array {
    const arrays = this.arrays();
    const { byteLength } = this.header;
    const bytes = new Uint8Array(arrays.reduce((sum, { length }) => sum + 4 * length, byteLength));
    bytes.set(new Uint8Array(this.header.buffer));
    let at = byteLength;
    for (const array of arrays) {
      new Float32Array(bytes.buffer, at, array.length).set(array);
      at += 4 * array.length;
    }
    return bytes;
  }

  restore(given: Uint8Array): void {
    const bytes = given.byteOffset % 4 === 0 ? given : new Uint8Array(given);
    let at = this.header.byteLength;
    new Uint8Array(this.header.buffer).set(bytes.subarray(0, at));
    for (const array of this.arrays()) {
      array.set(new Float32Array(bytes.buffer, bytes.byteOffset + at, array.length));
      at += 4 * array.length;
    }
  }

  /** Brings the state to the step that covers `t`, and gives that step's start. */
  protected seek(t: number): number {
    return this.#simulation.seek(t + INSTANT).from;
  }

  /** `sum` is that of all their coordinates. */
  protected refuseRunaway(sum: number, t: number): void {
    if (Math.abs(sum) < 1e30) return;
    const remedy = 'Look for a force that is too strong for their mass, or that grows as they give way to it.';
    throw this.explain(new KinoraError('the simulation blew up: they fly apart without bound.', { remedy }), t);
  }
}

/** A point of the unit ball, evenly spread if three numbers from 0 to 1 are. */
export function inUnitBall(a: number, b: number, c: number): Vec3 {
  const [radius, height] = [Math.cbrt(a), 2 * b - 1];
  const across = radius * Math.sqrt(1 - height * height);
  return [across * Math.cos(TAU * c), radius * height, across * Math.sin(TAU * c)];
}
