import { byIdentity } from '../../geometry/memo.ts';
import * as mat from '../../math/mat4.ts';
import type { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Surface } from '../bodies/body.ts';
import type { Solid } from '../bodies/solid.ts';
import { type Distance, distanceToSolid } from './distances.ts';
import { distanceToMesh } from './mesh-distance.ts';
import type { Piece } from './pieces.ts';

/** Where a solid is and how it moves. */
export interface Bearing {
  /** Its centre of mass in the world, and in its own axes. */
  readonly centre: Vec3;
  readonly ownCentre: Vec3;
  readonly turn: Quat;
  readonly velocity: Vec3;
  readonly spin: Vec3;
}

/** A point that may have run into something. Its numbers are reused from one point to the next. */
export class Probe {
  readonly x: Float64Array = new Float64Array(3);
  readonly v: Float64Array = new Float64Array(3);
  readonly a: Float64Array = new Float64Array(3);
  /** What a contact asks of its position and its velocity. */
  readonly dx: Float64Array = new Float64Array(3);
  readonly dv: Float64Array = new Float64Array(3);
}

const distancesOf = byIdentity((_: Piece) => new Map<number, Distance>());

/** One piece of a solid, as it stops points of one radius. */
export class Barrier {
  readonly solid: Solid;
  readonly centre: Float64Array = new Float64Array(3);
  readonly velocity: Float64Array = new Float64Array(3);
  readonly #spin = new Float64Array(3);
  readonly #piece: Piece;
  readonly #radius: number;
  readonly #surface: Surface;
  readonly #distance: Distance;
  /** No point further than this from the piece's origin touches it. */
  readonly #reach: number;
  readonly #matrix = new Float64Array(16);
  readonly #ownNormal = new Float64Array(3);
  readonly #normal = new Float64Array(3);

  constructor(solid: Solid, piece: Piece, { radius, friction, bounce }: Surface & { readonly radius: number }) {
    const known = distancesOf(piece);
    this.solid = solid;
    this.#piece = piece;
    this.#radius = radius;
    this.#surface = {
      friction: Math.min(friction, solid.surface.friction),
      bounce: Math.max(bounce, solid.surface.bounce),
    };
    this.#distance = known.get(radius) ?? (piece.mesh ? distanceToMesh(piece, radius) : distanceToSolid(piece));
    known.set(radius, this.#distance);
    this.#reach = piece.shape === 'ground' ? Infinity : vec.length(piece.half) + radius;
    if (piece.shape === 'torus') this.#reach += piece.half[1];
  }

  place({ centre, ownCentre, turn, velocity, spin }: Bearing): void {
    const origin = vec.add(centre, turn.rotate(vec.sub(this.#piece.position, ownCentre)));
    this.#matrix.set(mat.withOrigin(mat.rotation(turn.times(this.#piece.rotation)), origin));
    this.centre.set(centre);
    this.velocity.set(velocity);
    this.#spin.set(spin);
  }

  /** The index in `x` of the next point from `at` that is not wholly above it, or `end`. */
  nextNear(x: Float32Array, at: number, end: number): number {
    const m = this.#matrix;
    const upX = m[4];
    const upY = m[5];
    const upZ = m[6];
    const top = upX * m[12] + upY * m[13] + upZ * m[14] + this.#piece.half[1] + this.#radius;
    let k = at;
    while (k < end && upX * x[k] + upY * x[k + 1] + upZ * x[k + 2] > top) k += 3;
    return k;
  }

  /** How far a point reaches into it; nothing above 0 if they do not touch. */
  depthOf(x: number, y: number, z: number): number {
    const m = this.#matrix;
    const dx = x - m[12];
    const dy = y - m[13];
    const dz = z - m[14];
    const ownY = m[4] * dx + m[5] * dy + m[6] * dz;
    if (ownY > this.#piece.half[1] + this.#radius || dx * dx + dy * dy + dz * dz > this.#reach * this.#reach) return 0;
    const ownX = m[0] * dx + m[1] * dy + m[2] * dz;
    const ownZ = m[8] * dx + m[9] * dy + m[10] * dz;
    return this.#radius - this.#distance(ownX, ownY, ownZ, this.#ownNormal);
  }

  /** Works out the probe's `dx` and `dv`, just after `depthOf` found it `depth` deep at the end of a step of `h`. */
  repel({ x, v, a, dx, dv }: Probe, depth: number, h: number): void {
    const m = this.#matrix;
    const own = this.#ownNormal;
    const normal = this.#normal;
    const spin = this.#spin;
    let approach = 0;
    let pull = 0;
    let sliding = 0;
    for (let k = 0; k < 3; k++) {
      const i = (k + 1) % 3;
      const j = (k + 2) % 3;
      normal[k] = m[k] * own[0] + m[4 + k] * own[1] + m[8 + k] * own[2];
      dv[k] = v[k] - this.velocity[k] - spin[i] * (x[j] - this.centre[j]) + spin[j] * (x[i] - this.centre[i]);
      approach -= dv[k] * normal[k];
      pull -= a[k] * normal[k];
    }
    for (let k = 0; k < 3; k++) {
      dv[k] += approach * normal[k];
      sliding += dv[k] * dv[k];
    }
    // It rebounds from the speed that it had at the surface, so that no bounce gains energy and rest is rest.
    const atSurface = Math.sqrt(Math.max(0, approach * approach - 2 * Math.max(0, pull) * depth));
    const push = approach > 0 ? approach + this.#surface.bounce * atSurface : 0;
    const grip = sliding > 0 ? Math.min(1, (this.#surface.friction * push) / Math.sqrt(sliding)) : 0;
    for (let k = 0; k < 3; k++) {
      dx[k] = depth * normal[k] - (grip * dv[k] * h) / 2;
      dv[k] = push * normal[k] - grip * dv[k];
    }
  }
}
