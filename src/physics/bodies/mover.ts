import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp, countWhile } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Placed } from '../../scene/placed.ts';
import { hasReached } from '../../time/timeline.ts';
import type { Touches } from '../contacts/contacts.ts';
import type { Guide } from '../world/guides.ts';
import type { Layout, Opening } from '../world/layout.ts';
import type { State } from '../world/state.ts';
import type { World } from '../world/world.ts';
import { Body, type Span, type Surface } from './body.ts';
import { type Glide, hasJoined, ordersOfHandle, type Phase, phasesOf } from './orders.ts';

export interface MoverValues {
  readonly velocity?: Vec3;
  readonly spin?: Vec3;
  readonly radius?: number;
}

export interface MoverTraits extends Surface {
  /** Whether the script has it from the start. */
  readonly scripted: boolean;
  /** Whether its first velocity was given. If not, it is the script's. */
  readonly hasVelocity: boolean;
}

/** The rate at 0 of something that is `at(seconds)`, to second order, looking only ahead. */
export function rateAhead(at: (seconds: number) => Vec3, glance: number): Vec3 {
  const [start, middle, end] = [at(0), at(glance / 2), at(glance)];
  return vec.scale(vec.sub(vec.scale(vec.sub(middle, start), 4), vec.sub(end, start)), 1 / glance);
}

/** How much of the first gap, and of the first difference in rate, is left at `t`. */
export function remainderOf({ start, end, ease }: Glide, joins: boolean, t: number): [gap: number, rate: number] {
  const s = end > start ? clamp((t - start) / (end - start), 0, 1) : 1;
  return [joins ? 1 - ease(s) : 1, (end - start) * s * (1 - s) * (1 - s)];
}

/** A body that is one point: a mass point, or the centre of mass of a rigid body. */
export class Mover extends Body<MoverValues> {
  protected readonly traits: MoverTraits;
  #phases: readonly Phase[] = [];
  #revision = -1;
  /** Where its glide's gap, and the difference in velocity, are noted. */
  #gap = 0;

  constructor(placed: Placed, world: World, traits: MoverTraits) {
    super(placed, world, traits);
    this.traits = traits;
    placed.mover = (t) => this.#matrixAt(t);
  }

  override get isBeaded(): boolean {
    return !this.hasRotation;
  }

  protected get hasRotation(): boolean {
    return false;
  }

  get #allPhases(): readonly Phase[] {
    const { cueRevision: revision } = this.world.timeline.score;
    if (this.#revision !== revision) {
      const orders = [...ordersOfHandle(this.placed, this.hasRotation), ...this.orders.map((order) => order())];
      this.#phases = phasesOf(orders, { since: this.since, scripted: this.traits.scripted });
      this.#revision = revision;
    }
    return this.#phases;
  }

  phaseAt(t: number): Phase {
    const phases = this.#allPhases;
    return phases[Math.max(0, countWhile(phases.length, (i) => hasReached(t, phases[i].start)) - 1)];
  }

  override moments(): number[] {
    return [...super.moments(), ...this.#allPhases.map(({ start }) => start)];
  }

  layOut(layout: Layout): void {
    this.first = layout.reserve('points', 1);
    this.#gap = layout.reserve('notes', 6);
  }

  markFree(freedom: Uint8Array, t: number): void {
    freedom[this.first] = Number(!this.phaseAt(t).isScripted);
  }

  touches(t: number): Touches | undefined {
    return { width: 1, points: Int32Array.of(0), weights: Float64Array.of(1), radius: this.values(t).radius ?? 0 };
  }

  /** Where its point would be if the script had it alone. */
  protected scriptedPoint(_state: State, t: number): Vec3 {
    return mat.origin(this.scriptedMatrix(t));
  }

  #guidedPoint(state: State, glide: Glide | undefined, t: number): Vec3 {
    const point = this.scriptedPoint(state, t);
    if (!glide) return point;
    const [gap, rate] = remainderOf(glide, glide.moves, t);
    const notes = state.notes.subarray(this.#gap);
    return vec.addScaled(vec.addScaled(point, vec.read(notes, 0), gap), vec.read(notes, 1), rate);
  }

  guide(state: State, t: number): Guide | undefined {
    const { isScripted, glide } = this.phaseAt(t);
    if (!isScripted) return undefined;
    return {
      points: [this.first],
      isSteady: this.isAtRest(t),
      positions: (time) => [this.#guidedPoint(state, glide, time)],
    };
  }

  isAtRest(t: number): boolean {
    const { glide } = this.phaseAt(t);
    return this.hasSteadyScript(t) && (!glide || hasReached(t, glide.end));
  }

  open(opening: Opening): void {
    const { state, t, begins } = opening;
    const { x, v, a } = state.now;
    if (begins(this.since)) this.enter(opening);
    const phase = this.phaseAt(t);
    if (!this.isPresent(t)) {
      for (const rates of [v, a]) vec.write(rates, this.first, vec.ZERO);
      return;
    }
    vec.write(a, this.first, vec.ZERO);
    if (phase.glide && begins(phase.glide.start)) this.startGlide(opening, phase.glide);
    if (phase.isScripted) {
      vec.write(x, this.first, this.#guidedPoint(state, phase.glide, t));
      vec.write(v, this.first, vec.ZERO);
      return;
    }
    if (begins(phase.start) && phase.jumps?.moves) vec.write(x, this.first, this.scriptedPoint(state, t));
    this.steer('velocity', v.subarray(3 * this.first), opening);
    this.takeImpulses(opening, [this.first]);
  }

  protected enter({ state, t, glance }: Opening): void {
    const ahead = (seconds: number): Vec3 => this.scriptedPoint(state, t + seconds);
    const { speed } = this.world.clock;
    const followsScript = !this.traits.hasVelocity && !this.hasSteadyScript(t);
    const velocity = followsScript
      ? vec.scale(rateAhead(ahead, glance), 1 / speed)
      : (this.values(t).velocity ?? vec.ZERO);
    vec.write(state.now.x, this.first, ahead(0));
    vec.write(state.now.v, this.first, velocity);
  }

  /** Notes the gap between it and its script, so that neither its position nor its velocity jumps. */
  protected startGlide({ state, t, glance }: Opening, glide: Glide): void {
    const notes = state.notes.subarray(this.#gap);
    vec.write(notes, 0, vec.sub(vec.read(state.now.x, this.first), this.scriptedPoint(state, t)));
    vec.write(notes, 1, vec.ZERO);
    const rate = rateAhead((seconds) => this.#guidedPoint(state, glide, t + seconds), glance);
    vec.write(notes, 1, vec.sub(vec.scale(vec.read(state.now.v, this.first), this.world.clock.speed), rate));
  }

  override needsScript(t: number): boolean {
    return !this.phaseAt(t).isScripted && this.isSteered('velocity', t);
  }

  override follow(state: State, span: Span): void {
    if (!this.phaseAt(span.from).isScripted) this.steer('velocity', state.now.v.subarray(3 * this.first), span);
  }

  #matrixAt(t: number): Mat4 | undefined {
    const { isScripted, glide } = this.phaseAt(t);
    if (!hasReached(t, this.since) || (isScripted && (!glide || hasJoined(glide, t)))) return undefined;
    const state = this.world.stateAt(t);
    return state && this.matrixIn(state, t);
  }

  protected matrixIn(state: State, t: number): Mat4 | undefined {
    return mat.withOrigin(this.scriptedMatrix(t), state.position(this.first, t));
  }

  protected isSteered(name: 'velocity' | 'spin', t: number): boolean {
    const drive = this.placed.drives(`setting ${name}`).findLast(({ start }) => hasReached(t, start));
    return drive !== undefined && !(hasReached(t, drive.end) && drive.move.target.isConstant);
  }

  /**
   * Carries out a handle's animation of a rate, at a cue or over a step. It closes the gap to the target by the share
   * that the easing asks for, so that it starts from whatever the simulation had.
   */
  protected steer(name: 'velocity' | 'spin', rate: Float64Array, when: Opening | Span): void {
    const [from, to] = 'h' in when ? [when.from, when.to] : [when.t, when.t];
    const drive = this.placed.drives(`setting ${name}`).findLast(({ start }) => hasReached(from, start));
    if (!drive || !('h' in when ? this.isSteered(name, from) : when.begins(drive.end))) return;
    const { start, end, move, cue } = drive;
    const left = (t: number): number => (hasReached(t, end) ? 0 : 1 - move.ease((t - start) / (end - start)));
    const target = move.target.at(this.world.timeline.convert(to, cue.timeline)) as Vec3;
    vec.write(rate, 0, vec.mix(target, vec.read(rate, 0), left(from) > 0 ? left(to) / left(from) : 0));
  }
}
