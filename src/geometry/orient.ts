import * as vec from '../math/vec3.ts';
import { nextCorner, properTriangles } from './corners.ts';

/** For each corner, the corner at which the one other triangle along its side starts that side. */
function partnersOf(corners: Uint32Array, welded: Uint32Array): Int32Array | undefined {
  const partners = new Int32Array(corners.length);
  const waiting = new Map<number, number>();
  for (let at = 0; at < corners.length; at++) {
    const [a, b] = [welded[corners[at]], welded[corners[nextCorner(at)]]];
    const key = Math.min(a, b) * welded.length + Math.max(a, b);
    const other = waiting.get(key);
    if (other === undefined) waiting.set(key, at);
    else [partners[at], partners[other]] = [other, at];
    if (other !== undefined) waiting.delete(key);
  }
  return waiting.size === 0 ? partners : undefined;
}

/**
 * Triangles turned so that each connected shell faces one way, and the whole encloses a positive volume; nothing if
 * they have a border. A shell keeps the way that most of it faces, so that a hollow stays a hollow.
 */
export function orientOutward(
  given: Uint32Array,
  welded: Uint32Array,
  positions: ArrayLike<number>,
): Uint32Array | undefined {
  const corners = properTriangles(given, welded);
  const partners = partnersOf(corners, welded);
  if (!partners || corners.length === 0) return undefined;
  /** 1 for a triangle to keep, -1 for one to turn, 0 until it is reached. */
  const signs = new Int8Array(corners.length / 3);
  for (let seed = 0; seed < signs.length; seed++) {
    if (signs[seed] !== 0) continue;
    signs[seed] = 1;
    const shell = [seed];
    for (const triangle of shell) {
      for (let at = 3 * triangle; at < 3 * triangle + 3; at++) {
        const neighbour = Math.floor(partners[at] / 3);
        if (signs[neighbour] !== 0) continue;
        signs[neighbour] = welded[corners[at]] === welded[corners[partners[at]]] ? -signs[triangle] : signs[triangle];
        shell.push(neighbour);
      }
    }
    if (shell.reduce((sum, triangle) => sum + signs[triangle], 0) < 0)
      for (const triangle of shell) signs[triangle] *= -1;
  }
  const volume = signs.reduce((sum, sign, triangle) => {
    const [a, b, c] = [0, 1, 2].map((corner) => vec.read(positions, corners[3 * triangle + corner]));
    return sum + sign * vec.dot(a, vec.cross(b, c));
  }, 0);
  for (const [triangle, sign] of signs.entries())
    if (sign * volume < 0) corners.subarray(3 * triangle, 3 * triangle + 3).reverse();
  return corners;
}
