/** Conjugate gradients stop when the residual has fallen to this share of its first size. */
const CONVERGED = 1e-10;
/** Keeps the system solvable where rods are redundant, as in a braced frame. */
const REGULARITY = 1e-9;

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Finds the pulls along rods that cancel a given lengthening of each, by conjugate gradients on J M⁻¹ Jᵀ. */
export class Tensions {
  readonly distance: Float64Array;
  /** The lengthening to cancel. It is used up as the residual. */
  readonly excess: Float64Array;
  readonly tension: Float64Array;
  readonly #points: Int32Array;
  readonly #direction: Float64Array;
  /** The inverse masses of each one's two ends. */
  readonly #readiness: Float64Array;
  readonly #search: Float64Array;
  readonly #scaled: Float64Array;
  readonly #motion: Float64Array;

  /** `points` has two for each rod. `coordinates` is the length of the arrays that it works on. */
  constructor(points: Int32Array, coordinates: number) {
    const count = points.length / 2;
    this.distance = new Float64Array(count);
    this.excess = new Float64Array(count);
    this.tension = new Float64Array(count);
    this.#points = points;
    this.#direction = new Float64Array(3 * count);
    this.#readiness = new Float64Array(2 * count);
    this.#search = new Float64Array(count);
    this.#scaled = new Float64Array(count);
    this.#motion = new Float64Array(coordinates);
  }

  /** Lays the rods between the points' positions. */
  aim(x: Float64Array, inverseMass: Float64Array): void {
    const direction = this.#direction;
    for (let i = 0, at = 0; i < this.distance.length; i++, at += 3) {
      const a = this.#points[2 * i];
      const b = this.#points[2 * i + 1];
      for (let k = 0; k < 3; k++) direction[at + k] = x[3 * b + k] - x[3 * a + k];
      const distance = Math.sqrt(direction[at] ** 2 + direction[at + 1] ** 2 + direction[at + 2] ** 2);
      for (let k = 0; k < 3; k++) direction[at + k] = distance > 0 ? direction[at + k] / distance : Number(k === 0);
      this.distance[i] = distance;
      this.#readiness[2 * i] = inverseMass[a];
      this.#readiness[2 * i + 1] = inverseMass[b];
    }
  }

  #inverseMassOf(i: number): number {
    return this.#readiness[2 * i] + this.#readiness[2 * i + 1];
  }

  canMove(i: number): boolean {
    return this.#inverseMassOf(i) > 0;
  }

  /** How much the points' displacements, velocities or accelerations lengthen one rod. */
  along(vectors: Float64Array, i: number): number {
    const a = 3 * this.#points[2 * i];
    const b = 3 * this.#points[2 * i + 1];
    let sum = 0;
    for (let k = 0; k < 3; k++) sum += (vectors[b + k] - vectors[a + k]) * this.#direction[3 * i + k];
    return sum;
  }

  #pull(tensions: Float64Array, vectors: Float64Array): void {
    for (let end = 0; end < this.#points.length; end++) {
      const i = end >> 1;
      const amount = (end & 1 ? -1 : 1) * tensions[i] * this.#readiness[end];
      for (let k = 0; k < 3; k++) vectors[3 * this.#points[end] + k] += amount * this.#direction[3 * i + k];
    }
  }

  /** Divides the residual by the diagonal, and gives their product. */
  #precondition(): number {
    for (let i = 0; i < this.excess.length; i++)
      this.#scaled[i] = this.canMove(i) ? this.excess[i] / this.#inverseMassOf(i) : 0;
    return dot(this.excess, this.#scaled);
  }

  /** Changes `vectors` so that they lengthen each rod by `excess` less. */
  remove(vectors: Float64Array): void {
    const { excess, tension } = this;
    const [search, scaled, motion] = [this.#search, this.#scaled, this.#motion];
    let size = this.#precondition();
    const enough = size * CONVERGED ** 2;
    tension.fill(0);
    search.set(scaled);
    for (let round = 0; round < 2 * excess.length + 8 && size > enough; round++) {
      for (const point of this.#points) motion[3 * point] = motion[3 * point + 1] = motion[3 * point + 2] = 0;
      this.#pull(search, motion);
      for (let i = 0; i < excess.length; i++)
        scaled[i] = REGULARITY * this.#inverseMassOf(i) * search[i] - this.along(motion, i);
      const stride = size / dot(search, scaled);
      for (let i = 0; i < excess.length; i++) {
        tension[i] += stride * search[i];
        excess[i] -= stride * scaled[i];
      }
      const next = this.#precondition();
      for (let i = 0; i < excess.length; i++) search[i] = scaled[i] + (next / size) * search[i];
      size = next;
    }
    this.#pull(tension, vectors);
  }
}
