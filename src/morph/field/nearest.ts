/** Finds the point of a triangle that is nearest to another, by the regions of Ericson's Real-Time Collision Detection. */
export class Nearest {
  /** The weights of the second and third corners in the point last found, and the way from it to the other. */
  u = 0;
  v = 0;
  x = 0;
  y = 0;
  z = 0;
  /** For each triangle, its first corner, its two edges from there, and their three dot products. */
  readonly #triangles: Float32Array;

  constructor(points: ArrayLike<number>, indices: Uint32Array) {
    const all = new Float32Array(4 * indices.length);
    for (let corner = 0, at = 0; corner < indices.length; corner += 3, at += 12) {
      for (let k = 0; k < 3; k++) {
        const first = points[3 * indices[corner] + k];
        const [b, c] = [points[3 * indices[corner + 1] + k] - first, points[3 * indices[corner + 2] + k] - first];
        all[at + k] = first;
        all[at + 3 + k] = b;
        all[at + 6 + k] = c;
        all[at + 9] += b * b;
        all[at + 10] += b * c;
        all[at + 11] += c * c;
      }
    }
    this.#triangles = all;
  }

  /** The squared distance. */
  to(triangle: number, x: number, y: number, z: number): number {
    const all = this.#triangles;
    const at = 12 * triangle;
    const px = x - all[at];
    const py = y - all[at + 1];
    const pz = z - all[at + 2];
    const bb = all[at + 9];
    const bc = all[at + 10];
    const cc = all[at + 11];
    const b = all[at + 3] * px + all[at + 4] * py + all[at + 5] * pz;
    const c = all[at + 6] * px + all[at + 7] * py + all[at + 8] * pz;
    const area = bb * cc - bc * bc;
    let u = cc * b - bc * c;
    let v = bb * c - bc * b;
    if (u > 0 && v > 0 && u + v < area) {
      u /= area;
      v /= area;
    } else if (v <= 0 && b > 0 && (b < bb || c - bc <= b - bb)) {
      u = b < bb ? b / bb : 1;
      v = 0;
    } else if (u <= 0 && (c < cc || b - bc <= c - cc) && (c > 0 || b <= 0)) {
      u = 0;
      v = c <= 0 ? 0 : c < cc ? c / cc : 1;
    } else if (b <= 0 && c <= 0) {
      u = v = 0;
    } else {
      const along = (c - b - bc + bb) / (bb - 2 * bc + cc);
      v = along > 0 ? Math.min(along, 1) : 0;
      u = 1 - v;
    }
    const dx = px - u * all[at + 3] - v * all[at + 6];
    const dy = py - u * all[at + 4] - v * all[at + 7];
    const dz = pz - u * all[at + 5] - v * all[at + 8];
    this.u = u;
    this.v = v;
    this.x = dx;
    this.y = dy;
    this.z = dz;
    return dx * dx + dy * dy + dz * dz;
  }
}
