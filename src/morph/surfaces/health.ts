// What a surface is fit for.
import { byIdentity } from '../../geometry/memo.ts';
import { firstFault, type Part } from '../method.ts';
import { fused } from '../parts.ts';
import { Bins, boxesOf } from './bins.ts';
import { type Surface, surfaceOf } from './surface.ts';

/** Of the sizes concerned: nearer than this to a triangle's border or plane is touching, and not crossing. */
const GRAZE = 1e-4;

/** Whether the segment from vertex `p` to `q` passes through the inside of a triangle. */
function pierces(points: Float64Array, p: number, q: number, a: number, b: number, c: number): boolean {
  const [ox, oy, oz] = [points[3 * p], points[3 * p + 1], points[3 * p + 2]];
  const [dx, dy, dz] = [points[3 * q] - ox, points[3 * q + 1] - oy, points[3 * q + 2] - oz];
  const [ax, ay, az] = [points[3 * a], points[3 * a + 1], points[3 * a + 2]];
  const [ux, uy, uz] = [points[3 * b] - ax, points[3 * b + 1] - ay, points[3 * b + 2] - az];
  const [vx, vy, vz] = [points[3 * c] - ax, points[3 * c + 1] - ay, points[3 * c + 2] - az];
  const [hx, hy, hz] = [dy * vz - dz * vy, dz * vx - dx * vz, dx * vy - dy * vx];
  const scale = ux * hx + uy * hy + uz * hz;
  if (scale * scale <= GRAZE * (ux * ux + uy * uy + uz * uz) * (hx * hx + hy * hy + hz * hz)) return false;
  const [sx, sy, sz] = [ox - ax, oy - ay, oz - az];
  const u = (sx * hx + sy * hy + sz * hz) / scale;
  if (u < GRAZE || u > 1) return false;
  const [kx, ky, kz] = [sy * uz - sz * uy, sz * ux - sx * uz, sx * uy - sy * ux];
  const [v, along] = [(dx * kx + dy * ky + dz * kz) / scale, (vx * kx + vy * ky + vz * kz) / scale];
  return v > GRAZE && u + v < 1 - GRAZE && along > GRAZE && along < 1 - GRAZE;
}

const crossesItself = byIdentity(({ positions, indices, welded }: Surface): boolean => {
  const [corners, boxes] = [indices.map((vertex) => welded[vertex]), boxesOf(positions, indices)];
  const bins = new Bins(boxes);
  let isCrossed = false;
  for (let at = 0; at < corners.length && !isCrossed; at += 3) {
    const [a, b, c] = [corners[at], corners[at + 1], corners[at + 2]];
    bins.meeting(boxes, at / 3, (other) => {
      for (let k = 0; k < 3; k++) {
        const p = corners[3 * other + k];
        const q = corners[3 * other + ((k + 1) % 3)];
        if (p === a || p === b || p === c || q === a || q === b || q === c) continue;
        isCrossed ||= pierces(positions, p, q, a, b, c);
      }
    });
  }
  return isCrossed;
});

/** Why a part has no triangles to work on, if it has none. */
export function whyNoSurface({ kind, items }: Part): string | undefined {
  if (kind === 'lines' || kind === 'points') return `is made of ${kind}, and has no surface`;
  if (items.some(({ billboard }) => billboard)) return 'turns to face the camera';
  return kind === 'copies' ? 'is a crowd of instances' : undefined;
}

function whyUnsound(surface: Surface): string | undefined {
  if (!surface.isClosed) return 'is open';
  if (!surface.isManifold) return 'is not a manifold';
  return surface.pieces === 1 && crossesItself(surface) ? 'intersects itself' : undefined;
}

/** Why a part could not be blown up into a ball, if it could not. */
export function whyNoBall(part: Part): string | undefined {
  if (whyNoSurface(part)) return whyNoSurface(part);
  const surface = surfaceOf(part);
  const { pieces, handles, isClosed, isManifold } = surface;
  if (isClosed && isManifold && pieces > 1) return `is in ${pieces} pieces`;
  if (isClosed && isManifold && handles !== 0) return handles === 1 ? 'has a handle' : `has ${handles} handles`;
  return whyUnsound(surface);
}

/** A note for the user, if a mesh has a defect that leaves only distance fields. Patches and text are open by design. */
export function flawOf(parts: readonly Part[]): string | undefined {
  const isMesh = ({ items }: Part): boolean =>
    items.some(({ geometry }) => geometry.kind === 'mesh' && !geometry.patches);
  const flaw = firstFault(parts, (part) => {
    const why = isMesh(part) && whyUnsound(surfaceOf(part));
    return why && `("${part.name}") ${why}`;
  });
  return flaw && `${flaw}, so it goes through distance fields, which round off fine detail on the way.`;
}

/** Each part that splits off is a whole surface to draw. */
const MOST_SPLIT = 12;

/** Why the parts of one side should go as one surface, if they should: only together are they closed, they are too many, or some are no balls. */
export function isBetterFused(parts: readonly Part[]): 'closed' | 'many' | 'rough' | undefined {
  if (parts.length > 1 && parts.some((part) => !surfaceOf(part).isClosed) && surfaceOf(fused(parts)).isClosed)
    return 'closed';
  if (parts.length > MOST_SPLIT) return 'many';
  return parts.some(whyNoBall) ? 'rough' : undefined;
}
