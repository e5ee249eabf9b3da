// Dense linear algebra for Newton's method, whose systems may have too few equations, or some that repeat others.

export type Vector = readonly number[];

/** A row that keeps less than this share of its length, beside the rows before it, says nothing new. */
const DEPENDENT = 1e-8;

export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function norm(a: Vector): number {
  return Math.sqrt(dot(a, a));
}

/** `a + b * factor`. */
export function along(a: Vector, b: Vector, factor: number): number[] {
  return a.map((value, i) => value + b[i] * factor);
}

/** The part of `vector` at right angles to all of an orthonormal basis. */
export function outside(vector: Vector, basis: readonly Vector[]): number[] {
  const rest = [...vector];
  // Once is not enough where most of the vector cancels.
  for (let pass = 0; pass < 2; pass++) {
    for (const axis of basis) {
      const share = dot(rest, axis);
      if (share !== 0) for (let i = 0; i < rest.length; i++) rest[i] -= share * axis[i];
    }
  }
  return rest;
}

/** The shortest step that changes each row's equation by minus its error, and an orthonormal basis of the rows. */
export function shortestStep(rows: readonly Vector[], errors: Vector, size: number): { step: Vector; basis: Vector[] } {
  const basis: Vector[] = [];
  let step: Vector = new Array<number>(size).fill(0);
  for (const [i, row] of rows.entries()) {
    const rest = outside(row, basis);
    const length = norm(rest);
    if (!(length > DEPENDENT * norm(row))) continue;
    const axis = rest.map((value) => value / length);
    basis.push(axis);
    step = along(step, axis, -(errors[i] + dot(row, step)) / length);
  }
  return { step, basis };
}

/** The shortest step that leaves the least sum of squared errors, by conjugate gradients. */
export function leastSquaresStep(rows: readonly Vector[], errors: Vector, size: number): Vector {
  const zero: Vector = new Array<number>(size).fill(0);
  const downhill = (left: Vector): Vector => rows.reduce((sum, row, i) => along(sum, row, -left[i]), zero);
  let [step, left, slope] = [zero, errors, downhill(errors)];
  let direction = slope;
  const flat = DEPENDENT ** 2 * dot(slope, slope);
  for (let i = 0; i < size && dot(slope, slope) > flat; i++) {
    const change = rows.map((row) => dot(row, direction));
    const distance = dot(slope, slope) / dot(change, change);
    step = along(step, direction, distance);
    left = along(left, change, distance);
    const next = downhill(left);
    direction = along(next, direction, dot(next, next) / dot(slope, slope));
    slope = next;
  }
  return step;
}
