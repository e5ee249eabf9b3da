import { KinoraError } from '../../math/error.ts';
import { inTrial } from '../../time/evaluation.ts';
import type { Stepper } from '../../time/simulation.ts';
import { hasReached } from '../../time/timeline.ts';
import { Engine } from '../rigid/engine.ts';
import { rungeKuttaStep, symplecticStep } from './integrators.ts';
import { Layout } from './layout.ts';
import { GLANCE, type Schedule } from './schedule.ts';
import { Segment } from './segment.ts';
import { Header, type State } from './state.ts';
import type { World } from './world.ts';

/** In seconds of film. Whatever is slow enough to be seen is accurate at these steps; stiffness shortens them. */
const LONGEST_STEP = { points: 1 / 240, rigid: 1 / 120 };
/** Steps for each second of film that a world may keep needing, and how many more it may take in a burst. */
const MOST_STEP_RATE = 200_000;
const MOST_STEP_DEBT = 5_000;
/** Metres, or metres a second: more than the universe holds. */
const RUNAWAY = 1e30;

/** Steps a world: its points by forces, then its rigid bodies through Rapier, then the contacts between the two. */
export class Dynamics implements Stepper {
  /** Whether it is laying out or stepping, so that seeking would start a step within a step. */
  isBusy = false;
  readonly #world: World;
  #layout: Layout | undefined;
  #schedule: Schedule | undefined;
  #rapier: Engine | undefined;
  #segment: Segment | undefined;

  constructor(world: World) {
    this.#world = world;
  }

  /** Where the first rigid body comes of input, the steps before it are as they were without it. */
  get #engine(): Engine | undefined {
    const [engine, layout] = [this.#rapier, this.#layout];
    if (!engine || !layout || engine.since === -Infinity) return engine;
    return hasReached(layout.schedule.starts[layout.state.header[Header.segment]], engine.since) ? engine : undefined;
  }

  get foresight(): number {
    return this.#plan.schedule.foresight;
  }

  get hasEngine(): boolean {
    return this.#engine !== undefined;
  }

  /** A snapshot of Rapier's world costs about as much as one of its steps. */
  get stepsPerCheckpoint(): number {
    return this.#engine ? 20 : 8;
  }

  get state(): State | undefined {
    return this.#layout?.state;
  }

  get #plan(): Layout {
    return this.#layout as Layout;
  }

  /** The forces and masses that hold during the last step. */
  get segment(): Segment {
    const index = this.#plan.state.header[Header.segment];
    if (this.#segment?.index !== index) this.#segment = new Segment(this.#world, this.#plan, index);
    return this.#segment;
  }

  init(): number {
    this.#rapier?.free();
    this.#layout = this.#rapier = this.#segment = undefined;
    this.#busy(() => {
      this.#layout = new Layout(this.#world, this.#schedule);
      this.#schedule = this.#layout.schedule;
      this.#layout.state.header[Header.segment] = -1;
      this.#rapier = Engine.isNeededBy(this.#world) ? new Engine(this.#world, this.#layout) : undefined;
    });
    return 0;
  }

  amend(): boolean {
    if (this.#layout?.enrolments === this.#world.enrolments) {
      if (this.#layout.schedule.update()) this.#segment = undefined;
      return false;
    }
    this.init();
    return true;
  }

  step(t: number): number {
    return this.#busy(() => {
      const { state, schedule } = this.#plan;
      state.provisionalTime = t;
      const index = schedule.segmentAt(t);
      if (index !== state.header[Header.segment]) this.#begin(index, t);
      return this.#advance(t);
    });
  }

  save(): Uint8Array {
    const own = new Uint8Array(this.#plan.state.data.buffer);
    const snapshot = this.#engine?.save() ?? new Uint8Array();
    const bytes = new Uint8Array(own.length + snapshot.length);
    bytes.set(own);
    bytes.set(snapshot, own.length);
    return bytes;
  }

  restore(bytes: Uint8Array): void {
    const length = this.#plan.state.load(bytes);
    this.#rapier?.restore(bytes.subarray(length));
  }

  #busy<T>(work: () => T): T {
    this.isBusy = true;
    try {
      return inTrial(work);
    } finally {
      this.isBusy = false;
      if (this.#layout) this.#layout.state.provisionalTime = undefined;
    }
  }

  /** Carries out what the cues at the start of a segment say. */
  #begin(index: number, t: number): void {
    const { state, schedule, anchors } = this.#plan;
    const { bodies, links, clock } = this.#world;
    const opening = {
      state,
      t,
      begins: (moment: number) => schedule.begins(index, moment),
      glance: schedule.within(index, t + GLANCE) - t,
    };
    state.header[Header.segment] = index;
    state.header[Header.hasAccelerations] = 0;
    state.before.data.set(state.now.data);
    this.#engine?.admit(opening);
    // Bodies are asked again in another context, since the script of one may follow another that has just come on.
    for (const body of bodies) inTrial(() => body.open(opening));
    this.#engine?.open(opening);
    for (const anchor of anchors) anchor.open(opening);
    for (const link of links) link.open(opening);
    const { guides, rods, inverseMass } = this.segment;
    this.segment.weigh(t);
    guides.fit(t, t + opening.glance, opening.glance * clock.speed);
    guides.place(state.now, 0);
    this.segment.carry(0);
    rods?.tighten(state.now, inverseMass, t);
  }

  #advance(t: number): number {
    const { state, schedule, scratch } = this.#plan;
    const { before, now, header } = state;
    const { segment } = this;
    if (!header[Header.hasAccelerations]) segment.accelerate(t);
    const end = schedule.endOfStep(segment.index, t, this.#longestStep(t));
    const last = schedule.within(segment.index, end);
    const h = (end - t) * this.#world.clock.speed;
    header[Header.from] = t;
    header[Header.to] = end;
    segment.guides.fit(t, last, (last - t) * this.#world.clock.speed);
    state.jolted.fill(0);
    before.data.set(now.data);
    const accelerate = (fraction: number): void => {
      state.provisionalTime = t + fraction * (last - t);
      segment.guides.place(now, fraction);
      segment.carry(fraction * h);
      segment.accelerate(state.provisionalTime, fraction);
    };
    if (segment.isConservative) symplecticStep(now, h, accelerate);
    else rungeKuttaStep(before, now, scratch, h, accelerate);
    segment.guides.place(now, 1);
    segment.rods?.tighten(now, segment.inverseMass, last);
    this.#refuseRunaway(end);
    segment.script(t, last, h);
    this.#engine?.step(segment, { from: t, to: last, h });
    segment.carry(0);
    segment.contacts?.resolve(h, this.#engine);
    header[Header.hasAccelerations] = Number(segment.endsWithAccelerations);
    return end;
  }

  /** In seconds of film. */
  #longestStep(t: number): number {
    const { speed, step } = this.#world.clock;
    const { header } = this.#plan.state;
    const pace = step === undefined ? this.segment.pace(t) : undefined;
    const longest = pace
      ? Math.min(pace.longest / speed, this.#engine ? LONGEST_STEP.rigid : LONGEST_STEP.points)
      : (step as number) / speed;
    header[Header.debt] = Math.max(0, header[Header.debt] + 1 - longest * MOST_STEP_RATE);
    if (header[Header.debt] <= MOST_STEP_DEBT && t + longest > t) return longest;
    const message = `the simulation blew up: the forces on it need steps shorter than ${1 / MOST_STEP_RATE} s of film.`;
    const remedy =
      'Use softer springs or greater masses, give attraction() a softening if bodies meet, or slow it with clock({ speed }).';
    throw this.#plan.blame(pace?.culprit ?? 0, new KinoraError(message, { remedy }), t);
  }

  #refuseRunaway(t: number): void {
    const { x, v } = this.#plan.state.now;
    for (let k = 0; k < x.length; k++) {
      if (Math.abs(x[k]) + Math.abs(v[k]) < RUNAWAY) continue;
      const remedy =
        this.#world.clock.step === undefined
          ? 'Look for a force that grows as it gives way to it, or that divides by zero.'
          : 'Shorten the step given to clock(), or leave it out.';
      const error = new KinoraError('the simulation blew up: its position or velocity grew without bound.', { remedy });
      throw this.#plan.blame(Math.floor(k / 3), error, t);
    }
  }
}
