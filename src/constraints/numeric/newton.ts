// Newton's method, with steps short enough to follow its own path, so that it finds the root on the guess's branch.
import { randomAt } from '../../math/random.ts';
import { along, dot, leastSquaresStep, norm, outside, shortestStep, type Vector } from './linear.ts';

export interface Equations {
  /** By how much each that must hold fails to. */
  errors(unknowns: Vector): Vector;
  /** The same for those that are to hold as nearly as the others allow. */
  wishes?(unknowns: Vector): Vector;
  /** How large each unknown is, for tolerances. None is 0. */
  scales(unknowns: Vector): Vector;
}

const PROBE = 2 ** -17;
const EXACT = 4 * Number.EPSILON;
const CLOSE_ENOUGH = 1e-8;
/** A step towards the wishes, as a share of the scales, that is lost in the error of the slopes. */
const NO_MOVE = 1e-10;
const MOST_STEPS = 200;
const SHORTEST_SHARE = 2 ** -40;
const NUDGES = [1e-3, 1e-1, 1, 1];

interface Slopes {
  /** For each equation, its change as each unknown grows by its scale. */
  readonly rows: number[][];
  /** For each equation, what counts as a large error. */
  readonly sizes: number[];
}

function slopesOf(f: (unknowns: Vector) => Vector, at: Vector, here: Vector, scales: Vector): Slopes {
  const rows = here.map((): number[] => []);
  const sizes = here.map(() => Number.MIN_VALUE);
  const probed = [...at];
  for (let j = 0; j < at.length; j++) {
    probed[j] = at[j] + PROBE * scales[j];
    const ahead = f(probed);
    probed[j] = at[j] - PROBE * scales[j];
    const behind = f(probed);
    probed[j] = at[j];
    for (let i = 0; i < rows.length; i++) {
      let up = (ahead[i] - here[i]) / PROBE;
      let down = (here[i] - behind[i]) / PROBE;
      // At the edge of a function's domain, one side has to do.
      if (!Number.isFinite(up + down)) up = down = up || down || 0;
      rows[i].push((up + down) / 2);
      sizes[i] += (Math.abs(up) + Math.abs(down)) / 2;
    }
  }
  return { rows, sizes };
}

function moved(from: Vector, step: Vector, scales: Vector, share: number): Vector {
  return from.map((value, i) => value + share * step[i] * scales[i]);
}

function root(equations: Equations, guess: Vector): Vector | undefined {
  let at = guess;
  let errors = equations.errors(at);
  for (let count = 0; count < MOST_STEPS && errors.every(Number.isFinite); count++) {
    if (errors.every((error) => error === 0)) return at;
    const scales = equations.scales(at);
    const { rows, sizes } = slopesOf(equations.errors, at, errors, scales);
    // An equation that no unknown affects is judged as it stands.
    const sizeOf = (list: Vector): number => norm(list.map((e, i) => (sizes[i] > Number.MIN_VALUE ? e / sizes[i] : e)));
    const miss = sizeOf(errors);
    if (miss <= EXACT) return at;
    const { step } = shortestStep(rows, errors, at.length);
    const change = rows.map((row) => dot(row, step));
    const gain = sizeOf(change);
    let share = 1;
    let next = equations.errors(moved(at, step, scales, share));
    while (!(sizeOf(along(along(next, errors, -1), change, -share)) < (share * gain) / 2)) {
      // Rounding is all that is left, or there is no way down from here.
      if (miss <= CLOSE_ENOUGH) return at;
      share /= 2;
      if (share < SHORTEST_SHARE) return undefined;
      next = equations.errors(moved(at, step, scales, share));
    }
    [at, errors] = [moved(at, step, scales, share), next];
    if (sizeOf(errors) <= EXACT) return at;
  }
  return undefined;
}

/** One Gauss-Newton step towards the wishes, among the roots. It gives nothing once no step does better. */
function nearerToWishes(equations: Equations, wishes: (unknowns: Vector) => Vector, at: Vector): Vector | undefined {
  const [scales, errors, misses] = [equations.scales(at), equations.errors(at), wishes(at)];
  const { basis } = shortestStep(slopesOf(equations.errors, at, errors, scales).rows, errors, at.length);
  if (basis.length === at.length) return undefined;
  const rows = slopesOf(wishes, at, misses, scales).rows.map((row) => outside(row, basis));
  const step = leastSquaresStep(rows, misses, at.length);
  const cost = dot(misses, misses);
  const slope = 2 * rows.reduce((sum, row, i) => sum + misses[i] * dot(row, step), 0);
  const attempt = (share: number): { place: Vector | undefined; cost: number } => {
    const place = root(equations, moved(at, step, scales, share));
    return { place, cost: place ? norm(wishes(place)) ** 2 : Infinity };
  };
  for (let share = Math.min(1, 0.5 / norm(step)); share * norm(step) > NO_MOVE; share /= 4) {
    const first = attempt(share);
    if (first.cost < cost / 100) return first.place;
    // The roots curve away from the step, so its best length is found from a parabola.
    const lowest = (-slope * share * share) / (2 * (first.cost - cost - slope * share));
    const second = lowest > 0 && lowest < 4 * share ? attempt(lowest) : first;
    const best = second.cost < first.cost ? second : first;
    if (best.cost < cost) return best.place;
  }
  return undefined;
}

/** The root nearest the guess, or nothing if Newton's path from there leads to none. */
export function solveNear(equations: Equations, guess: Vector): Vector | undefined {
  const { wishes } = equations;
  let at = root(equations, guess);
  for (let count = 0; at && wishes && count < MOST_STEPS; count++) {
    const nearer = nearerToWishes(equations, wishes, at);
    if (!nearer) break;
    at = nearer;
  }
  return at;
}

/** The same, but a guess from which no way leads, such as 0 for x² = 4, is nudged off that point. */
export function solveFrom(equations: Equations, guess: Vector): Vector | undefined {
  let found = solveNear(equations, guess);
  const scales = equations.scales(guess);
  for (let i = 0; !found && i < NUDGES.length; i++) {
    const nudge = guess.map((_, j) => (i === NUDGES.length - 1 ? -1 : 1) * (0.5 + randomAt(i, j)));
    found = solveNear(equations, moved(guess, nudge, scales, NUDGES[i]));
  }
  return found;
}
