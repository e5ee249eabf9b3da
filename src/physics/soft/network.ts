import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Pen } from '../../scene/content.ts';
import type { Placed } from '../../scene/placed.ts';
import { hasReached } from '../../time/timeline.ts';
import { Body, bodyAt, type Surface } from '../bodies/body.ts';
import { rateAhead } from '../bodies/mover.ts';
import type { Touches } from '../contacts/contacts.ts';
import { Springs } from '../forces/springs.ts';
import type { Guide } from '../world/guides.ts';
import type { Law } from '../world/law.ts';
import type { Layout, Opening } from '../world/layout.ts';
import type { State } from '../world/state.ts';
import { World } from '../world/world.ts';

export interface NetworkValues {
  readonly stiffness?: number;
  readonly damping?: number;
  readonly length?: number;
  readonly radius?: number;
  readonly wind?: Vec3;
}

/** A network at rest, in its node's own coordinates. */
export interface Blueprint {
  readonly points: Float64Array;
  /** In the world. */
  readonly velocities?: Float64Array;
  /** Each point's share of the mass. */
  readonly shares: Float64Array;
  readonly pinned: readonly number[];
  /** Two points for each spring, and what multiplies its stiffness and damping. */
  readonly ends: Int32Array;
  readonly weights?: Float64Array;
  readonly isCoarse: boolean;
  /** The stiffness and damping of a spring of weight 1. `scale` is the node's, and `mass` is as it came on stage. */
  tune(values: NetworkValues, setting: { mass: number; scale: number }): { stiffness: number; damping: number };
  touches(values: NetworkValues, scale: number): Touches;
  /** Any force within it besides its springs. */
  law?(network: Network): Law;
}

/** Each of `count` points touches by itself. */
export function touchesAtPoints(count: number, radius: number): Touches {
  const points = Int32Array.from({ length: count }, (_, i) => i);
  return { width: 1, points, weights: new Float64Array(count).fill(1), radius };
}

/** Many points joined by springs: a cloth, a soft volume or a net. Its pins follow its script. */
export class Network<B extends Blueprint = Blueprint> extends Body<NetworkValues> {
  readonly #design: (placed: Placed) => B;
  #blueprint: B | undefined;
  /** To the world, as it came on stage. */
  #start: Mat4 = mat.IDENTITY;

  constructor(placed: Placed, surface: Surface, design: (placed: Placed) => B) {
    super(placed, World.of(placed), surface);
    this.#design = design;
    placed.mover = (t) => {
      const positions = hasReached(t, this.since) ? this.positionsAt(t) : undefined;
      return positions && mat.withOrigin(this.scriptedMatrix(t), this.#centreOf(positions));
    };
  }

  get blueprint(): B {
    this.#blueprint ??= this.#design(this.placed);
    return this.#blueprint;
  }

  override get isBeaded(): boolean {
    return !this.blueprint.isCoarse;
  }

  layOut(layout: Layout): void {
    this.count = this.blueprint.shares.length;
    this.first = layout.reserve('points', this.count);
    this.#start = this.scriptedMatrix(this.since);
  }

  override shareOf(point: number): number {
    return this.blueprint.shares[point - this.first];
  }

  override pointNearest(offset: Vec3): number {
    const away = (i: number): number => vec.distance(vec.read(this.blueprint.points, i), offset);
    let nearest = 0;
    for (let i = 1; i < this.count; i++) if (away(i) < away(nearest)) nearest = i;
    return this.first + nearest;
  }

  override moments(): number[] {
    return [...super.moments(), ...this.orders.map((order) => order().start)];
  }

  #pinsAt(t: number): readonly number[] {
    return this.orders.some((order) => hasReached(t, order().start)) ? [] : this.blueprint.pinned;
  }

  #placeOf(i: number, matrix: Mat4): Vec3 {
    return mat.transformPoint(matrix, vec.read(this.blueprint.points, i));
  }

  open(opening: Opening): void {
    const { state, t, begins } = opening;
    const { x, v, a } = state.now;
    const { first, count } = this;
    a.fill(0, 3 * first, 3 * (first + count));
    if (!this.isPresent(t)) {
      v.fill(0, 3 * first, 3 * (first + count));
      return;
    }
    if (begins(this.since)) this.#enter(opening);
    const matrix = this.scriptedMatrix(t);
    const pins = new Set(this.#pinsAt(t));
    for (const i of pins) {
      vec.write(x, first + i, this.#placeOf(i, matrix));
      vec.write(v, first + i, vec.ZERO);
    }
    const free = Array.from({ length: count }, (_, i) => first + i).filter((point) => !pins.has(point - first));
    this.takeImpulses(opening, free);
  }

  #enter({ state: { now }, t, glance }: Opening): void {
    const { velocities } = this.blueprint;
    const matrices = new Map([0, glance / 2, glance].map((ahead) => [ahead, this.scriptedMatrix(t + ahead)]));
    for (let i = 0; i < this.count; i++) {
      const place = (ahead: number): Vec3 => this.#placeOf(i, matrices.get(ahead) as Mat4);
      const scripted = (): Vec3 => vec.scale(rateAhead(place, glance), 1 / this.world.clock.speed);
      vec.write(now.x, this.first + i, place(0));
      vec.write(now.v, this.first + i, velocities ? vec.read(velocities, i) : scripted());
    }
  }

  markFree(freedom: Uint8Array, t: number): void {
    freedom.fill(1, this.first, this.first + this.count);
    for (const i of this.#pinsAt(t)) freedom[this.first + i] = 0;
  }

  guide(_: State, t: number): Guide {
    const pins = this.#pinsAt(t);
    const positions = (time: number): Vec3[] => {
      const matrix = this.scriptedMatrix(time);
      return pins.map((i) => this.#placeOf(i, matrix));
    };
    return { points: pins.map((i) => this.first + i), isSteady: this.hasSteadyScript(t), positions };
  }

  touches(t: number): Touches {
    return this.blueprint.touches(this.values(t), mat.largestScale(this.#start));
  }

  override laws(t: number): Law[] {
    const { blueprint } = this;
    const { ends, weights, isCoarse } = blueprint;
    const setting = { mass: this.massAt(this.since), scale: mat.largestScale(this.#start) };
    const rest = Float64Array.from({ length: ends.length / 2 }, (_, i) =>
      vec.distance(this.#placeOf(ends[2 * i], this.#start), this.#placeOf(ends[2 * i + 1], this.#start)),
    );
    const tune = (time: number): void => {
      const values = this.values(time);
      const { stiffness, damping } = blueprint.tune(values, setting);
      for (let i = 0; i < rest.length; i++) {
        springs.length[i] = values.length ?? rest[i];
        springs.stiffness[i] = stiffness * (weights ? weights[i] : 1);
        springs.damping[i] = damping * (weights ? weights[i] : 1);
      }
    };
    const isSteady = ['stiffness', 'damping', 'length'].every((name) => this.isSteady(name, t));
    const springs = new Springs(
      ends.map((i) => this.first + i),
      {
        usesVelocity: !this.isSteady('damping', t) || (this.values(t).damping ?? 0) > 0,
        isCoarse,
        refresh: isSteady ? undefined : tune,
      },
    );
    tune(t);
    return blueprint.law ? [springs, blueprint.law(this)] : [springs];
  }

  /** Its points in the world. */
  positionsAt(t: number): Float64Array | undefined {
    const state = this.world.stateAt(t);
    if (!state) return undefined;
    const positions = new Float64Array(3 * this.count);
    state.interpolate(t, 0, this.first, this.count, positions);
    return positions;
  }

  #centreOf(positions: Float64Array): Vec3 {
    const { shares } = this.blueprint;
    const centre: [number, number, number] = [0, 0, 0];
    for (let i = 0; i < shares.length; i++) for (let k = 0; k < 3; k++) centre[k] += shares[i] * positions[3 * i + k];
    return centre;
  }
}

export interface NetworkPicture<B extends Blueprint> {
  readonly network: Network<B>;
  readonly positions: Float64Array;
  /** From the world, where `positions` are, to the node's own coordinates. */
  readonly matrix: Mat4;
}

/** What content needs to draw its network. There is none for a node that was never put on a stage itself. */
export function pictureOf<B extends Blueprint>(pen: Pen, t: number): NetworkPicture<B> | undefined {
  const network = bodyAt(pen.placed) as Network<B> | undefined;
  const positions = network?.positionsAt(t);
  return network && positions && { network, positions, matrix: mat.invert(pen.matrix) ?? mat.IDENTITY };
}
