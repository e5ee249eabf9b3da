// What the steppers ask of a force.

/** Points on which forces act. Vectors are packed. */
export interface Crowd {
  readonly x: Float64Array;
  readonly v: Float64Array;
  readonly mass: Float64Array;
  /** How much of a force on its whole body each point takes. */
  readonly share: Float64Array;
}

/** Forces, for the stretch of film between two cues. `t` is the film's time. */
export interface Law {
  /** Whether the forces depend on velocities. */
  readonly usesVelocity: boolean;
  /** Whether `pace` always says the same. */
  readonly hasSteadyPace: boolean;
  /** The points that it acts on. */
  readonly points: Int32Array;
  /** Adds its forces to `force`. */
  push(crowd: Crowd, force: Float64Array, t: number): void;
  /** Says how short a step it needs. */
  pace?(crowd: Crowd, pace: Pace, t: number): void;
  potential?(crowd: Crowd, t: number): number;
}

/** Gathers what limits the step, and finds the point that limits it most. */
export class Pace {
  /** For each point, a bound on the force for each metre that it and its neighbours move. */
  readonly stiffness: Float64Array;
  /** The same for each metre a second. */
  readonly damping: Float64Array;
  /** In simulated seconds. */
  longest = Infinity;
  culprit = 0;

  constructor(points: number) {
    this.stiffness = new Float64Array(points);
    this.damping = new Float64Array(points);
  }

  clear(): void {
    this.stiffness.fill(0);
    this.damping.fill(0);
    this.longest = Infinity;
  }

  limit(seconds: number, point: number): void {
    if (!(seconds < this.longest)) return;
    this.longest = seconds;
    this.culprit = point;
  }

  /** Limits the step to `radians` of the fastest vibration, and to the shortest time of decay. */
  settle(inverseMass: Float64Array, radians: number): void {
    const { stiffness, damping } = this;
    for (let i = 0; i < stiffness.length; i++) {
      const rate = Math.max(Math.sqrt(stiffness[i] * inverseMass[i]) / radians, damping[i] * inverseMass[i]);
      if (rate > 0) this.limit(1 / rate, i);
    }
  }
}
