// Two methods of fourth order. Both start from the accelerations in `now`, and leave those at the end there.
import type { Instant } from './state.ts';

/** Sets the accelerations in `now` for its positions and velocities, at a fraction of the step. */
export type Accelerate = (fraction: number) => void;

// Omelyan, Mryglod and Folk's extended Forest-Ruth scheme in velocity form, whose coefficients minimise the error.
const XI = 0.164498651557576;
const LAMBDA = -0.02094333910398989;
const CHI = 1.235692651138917;
const KICKS = [XI, CHI, 1 - 2 * (CHI + XI), CHI];
const DRIFTS = [0.5 - LAMBDA, LAMBDA, LAMBDA, 0.5 - LAMBDA];
const REACHED = [0.5 - LAMBDA, 0.5, 0.5 + LAMBDA, 1];

/** For forces that do not depend on velocity. It is symplectic, so energy does not drift however long the film. */
export function symplecticStep({ x, v, a }: Instant, h: number, accelerate: Accelerate): void {
  for (let stage = 0; stage < 4; stage++) {
    const kick = KICKS[stage] * h;
    const drift = DRIFTS[stage] * h;
    for (let k = 0; k < x.length; k++) {
      v[k] += kick * a[k];
      x[k] += drift * v[k];
    }
    accelerate(REACHED[stage]);
  }
  for (let k = 0; k < x.length; k++) v[k] += XI * h * a[k];
}

const WEIGHTS = [1, 2, 2];
const FRACTIONS = [0.5, 0.5, 1];

/** The classical Runge-Kutta method, for any forces. `sums` is room to work in. */
export function rungeKuttaStep(before: Instant, now: Instant, sums: Instant, h: number, accelerate: Accelerate): void {
  const { x, v, a } = now;
  const { x: x0, v: v0 } = before;
  const { x: dx, v: dv } = sums;
  dx.fill(0);
  dv.fill(0);
  for (let stage = 0; stage < 3; stage++) {
    const weight = WEIGHTS[stage];
    const reach = FRACTIONS[stage] * h;
    for (let k = 0; k < x.length; k++) {
      dx[k] += weight * v[k];
      dv[k] += weight * a[k];
      x[k] = x0[k] + reach * v[k];
      v[k] = v0[k] + reach * a[k];
    }
    accelerate(FRACTIONS[stage]);
  }
  for (let k = 0; k < x.length; k++) {
    x[k] = x0[k] + (h / 6) * (dx[k] + v[k]);
    v[k] = v0[k] + (h / 6) * (dv[k] + a[k]);
  }
}
