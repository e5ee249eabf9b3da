// Where a ray meets one item.
import { windingOf } from '../../geometry/contour.ts';
import { localBounds, matrixOfInstance } from '../../geometry/extent.ts';
import type { Geometry, Lines, Mesh, Outline, Points } from '../../geometry/geometry.ts';
import { flattenOutline } from '../../geometry/outline.ts';
import { meshOfSolid } from '../../geometry/solid.ts';
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Item } from '../frame.ts';
import type { Projection } from '../projection.ts';
import type { Hit } from './input.ts';

export interface Ray {
  readonly origin: Vec3;
  readonly direction: Vec3;
}

export interface Meeting extends Omit<Hit, 'node' | 'name'> {
  /** Along the ray. */
  readonly distance: number;
}

interface Probe {
  readonly ray: Ray;
  readonly projection: Projection;
  /** In pixels. */
  readonly slack: number;
}

type Found = Omit<Meeting, 'point'> & { readonly point?: Vec3 };

/** Solids other than spheres are met as triangles, for this many pixels to their radius. */
const FINENESS = 200;

function crosses({ origin, direction }: Ray, [min, max]: Bounds): boolean {
  let [near, far] = [-Infinity, Infinity];
  for (let k = 0; k < 3; k++) {
    const [a, b] = [(min[k] - origin[k]) / direction[k], (max[k] - origin[k]) / direction[k]];
    if (Number.isNaN(a) || Number.isNaN(b)) continue;
    [near, far] = [Math.max(near, Math.min(a, b)), Math.min(far, Math.max(a, b))];
  }
  return near <= far + 1e-9 * Math.abs(far);
}

/** Möller and Trumbore's test, on each triangle. */
function meetMesh(
  { positions: p, indices }: Mesh,
  { origin, direction: [dx, dy, dz] }: Ray,
  least: number,
): Found | undefined {
  let [distance, face] = [Infinity, -1];
  for (let i = 0; i < indices.length; i += 3) {
    const a = 3 * indices[i];
    const b = 3 * indices[i + 1];
    const c = 3 * indices[i + 2];
    const [ux, uy, uz] = [p[b] - p[a], p[b + 1] - p[a + 1], p[b + 2] - p[a + 2]];
    const [vx, vy, vz] = [p[c] - p[a], p[c + 1] - p[a + 1], p[c + 2] - p[a + 2]];
    const [ox, oy, oz] = [origin[0] - p[a], origin[1] - p[a + 1], origin[2] - p[a + 2]];
    const [hx, hy, hz] = [dy * vz - dz * vy, dz * vx - dx * vz, dx * vy - dy * vx];
    const scale = 1 / (ux * hx + uy * hy + uz * hz);
    const u = (ox * hx + oy * hy + oz * hz) * scale;
    if (!(u >= -1e-9 && u <= 1 + 1e-9)) continue;
    const [qx, qy, qz] = [oy * uz - oz * uy, oz * ux - ox * uz, ox * uy - oy * ux];
    const v = (dx * qx + dy * qy + dz * qz) * scale;
    const along = (vx * qx + vy * qy + vz * qz) * scale;
    if (v >= -1e-9 && u + v <= 1 + 1e-9 && along > least && along < distance) [distance, face] = [along, i / 3];
  }
  return face < 0 ? undefined : { distance, face };
}

function meetSphere({ origin, direction }: Ray, least: number): Found | undefined {
  const square = vec.dot(direction, direction);
  const middle = -vec.dot(origin, direction) / square;
  const nearest = vec.addScaled(origin, direction, middle);
  const half = Math.sqrt((1 - vec.dot(nearest, nearest)) / square);
  const distance = [middle - half, middle + half].find((along) => along > least);
  return distance === undefined ? undefined : { distance };
}

/** Words are met anywhere in their box, at the nearest character. Other regions are met only where they are filled. */
function meetOutline(outline: Outline, { origin, direction }: Ray, least: number): Found | undefined {
  const distance = -origin[2] / direction[2];
  if (!(distance > least && distance < Infinity)) return undefined;
  const point = vec.addScaled(origin, direction, distance);
  const { characters, points } = outline;
  if (!characters) {
    const contours = flattenOutline(outline, 1e-3 * box.diagonal(localBounds(outline)));
    const turns = contours.reduce((sum, contour) => sum + windingOf(contour, point[0], point[1]), 0);
    return turns === 0 ? undefined : { distance };
  }
  let [best, character] = [Infinity, 0];
  for (let i = 0, at = 0; i < characters.length; i += 2) {
    let [left, right, low, high] = [Infinity, -Infinity, Infinity, -Infinity];
    for (; at < characters[i + 1]; at += 2) {
      [left, right] = [Math.min(left, points[at]), Math.max(right, points[at])];
      [low, high] = [Math.min(low, points[at + 1]), Math.max(high, points[at + 1])];
    }
    const gap = Math.hypot(point[0] - clamp(point[0], left, right), point[1] - clamp(point[1], low, high));
    if (left <= right && gap < best) [best, character] = [gap, characters[i]];
  }
  return { distance, character };
}

/** The piece of a line, or the dot, that passes nearest the ray on screen, if it is within `width`. */
function meetMarks(
  marks: Lines | Points,
  matrix: Mat4,
  width: number,
  { ray, projection, slack }: Probe,
): Found | undefined {
  const isLine = marks.kind === 'lines';
  const placeOf = (i: number): Vec3 => vec.sub(mat.transformPoint(matrix, vec.read(marks.positions, i)), ray.origin);
  let [found, least]: [Found | undefined, number] = [undefined, Infinity];
  for (let i = 0; i < marks.positions.length / 3 - Number(isLine); i++) {
    const [from, to] = [placeOf(i), placeOf(isLine ? i + 1 : i)];
    const [aside, way] = [vec.reject(from, ray.direction), vec.reject(vec.sub(to, from), ray.direction)];
    const share = clamp(-vec.dot(aside, way) / vec.dot(way, way) || 0, 0, 1);
    const offset = vec.mix(from, to, share);
    const point = vec.add(offset, ray.origin);
    const pixels = vec.length(vec.addScaled(aside, way, share)) * projection.pixelsPerUnit(projection.depthOf(point));
    const radius = (width * (isLine ? 1 : (marks.sizes?.[i] ?? 1))) / 2;
    if (!(pixels >= 0 && pixels <= radius + slack && pixels < least)) continue;
    [found, least] = [{ distance: vec.dot(offset, ray.direction), segment: i, point }, pixels];
  }
  return found;
}

function meetCopy(geometry: Geometry, matrix: Mat4, width: number, probe: Probe): Found | undefined {
  if (geometry.kind === 'lines' || geometry.kind === 'points') return meetMarks(geometry, matrix, width, probe);
  // A flat shape may have been given no thickness at all.
  const normal = vec.cross(mat.column(matrix, 0), mat.column(matrix, 1));
  const [x, y, , origin] = [0, 1, 2, 3].map((i) => mat.column(matrix, i));
  const inverse = mat.invert(matrix) ?? mat.invert(mat.fromAxes(x, y, vec.scale(normal, 1e-6), origin));
  if (!inverse) return undefined;
  const { ray, projection } = probe;
  const own = {
    origin: mat.transformPoint(inverse, ray.origin),
    direction: mat.transformDirection(inverse, ray.direction),
  };
  if (!crosses(own, localBounds(geometry))) return undefined;
  const least = projection.camera.projection === 'perspective' ? 0 : -Infinity;
  if (geometry.kind === 'outline') return meetOutline(geometry, own, least);
  if (geometry.kind === 'mesh') return meetMesh(geometry, own, least);
  if (geometry.shape === 'sphere' && !geometry.steps) return meetSphere(own, least);
  const found = meetMesh(meshOfSolid(geometry, FINENESS), own, least);
  return found && { distance: found.distance };
}

export function meet(item: Item, probe: Probe): Meeting | undefined {
  const { geometry, instances, material, id } = item;
  const matrix = probe.projection.worldMatrixOf(item);
  let best = instances ? undefined : meetCopy(geometry, matrix, material.width, probe);
  for (let instance = 0; instances && instance < instances.count; instance++) {
    if (instances.opacities?.[instance] === 0) continue;
    const found = meetCopy(
      geometry,
      mat.multiply(matrix, matrixOfInstance(instances, instance)),
      material.width,
      probe,
    );
    if (found && !(best && best.distance <= found.distance)) best = { ...found, instance };
  }
  if (!best) return undefined;
  // Solid words are drawn glyph by glyph, each under a key that ends with its character.
  const character = /:glyph \d+ (\d+)$/.exec(id)?.[1];
  const point = best.point ?? vec.addScaled(probe.ray.origin, probe.ray.direction, best.distance);
  return { ...best, point, ...(character && { character: Number(character) }) };
}
