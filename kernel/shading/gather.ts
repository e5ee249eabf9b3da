// The first stage: from requests to the normal, depth and colour at each point.

import { add4, all4, allW, allX, allY, div4, loadAll4, mad4, max4, min4, mul4, transposeFrom } from '../core/simd';
import { fullAlpha } from './encode';
import type { Interpolants } from './interpolants';
import { batchLanes, LANES_BYTES, type Lanes, REQUEST_BYTES, type Request } from './lanes';

/** One lane of an attribute, at four points. @inline */
function attribute(at: usize, s: v128, t: v128): v128 {
  return mad4(loadAll4(at + 32), t, mad4(loadAll4(at + 16), s, loadAll4(at)));
}

/** Each request is four points of one triangle, `step` pixels apart, so each number of the triangle's serves four. */
export function gatherQuads(requests: usize, groups: i32, step: f32): void {
  const offsets = mul4(f32x4(0, 1, 2, 3), all4(step));
  for (let group = 0; group < groups; group++) {
    const request = changetype<Request>(requests + usize(group) * REQUEST_BYTES);
    const lanes = changetype<Lanes>(batchLanes + usize(group) * LANES_BYTES);
    const plane = request.facet.interpolants;
    const x = add4(all4(request.x), offsets);
    const y = all4(request.y);
    lanes.facets = i32x4.splat(changetype<i32>(request.facet));
    lanes.x = x;
    lanes.y = y;
    lanes.alpha = fullAlpha();
    const w = div4(all4(1), attribute(plane + 12, x, y));
    const s = mul4(attribute(plane, x, y), w);
    const t = mul4(attribute(plane + 4, x, y), w);
    lanes.depth = attribute(plane + 8, x, y);
    const normal = plane + offsetof<Interpolants>('normal');
    lanes.normalX = attribute(normal, s, t);
    lanes.normalY = attribute(normal + 4, s, t);
    lanes.normalZ = attribute(normal + 8, s, t);
    const color = plane + offsetof<Interpolants>('color');
    lanes.red = attribute(color, s, t);
    lanes.green = attribute(color + 4, s, t);
    lanes.blue = attribute(color + 8, s, t);
    lanes.curvature = loadAll4(color + 12);
  }
}

const normals = memory.data(64, 16);
const colors = memory.data(64, 16);

/** @inline */
function gatherOne(request: Request, slot: usize): void {
  const from = changetype<Interpolants>(request.facet.interpolants);
  const plane = mad4(from.planeY, all4(request.y), mad4(from.planeX, all4(request.x), from.plane));
  // A facet may stand for a pixel whose centre it misses, so a sliver's attributes must not be followed far.
  const weights = min4(all4(1.5), max4(all4(-0.5), div4(plane, allW(plane))));
  const s = allX(weights);
  const t = allY(weights);
  const normal = mad4(from.normalT, t, mad4(from.normalS, s, from.normal));
  v128.store(normals + slot, f32x4.replace_lane(normal, 3, f32x4.extract_lane(plane, 2)));
  v128.store(colors + slot, mad4(from.colorT, t, mad4(from.colorS, s, from.color)));
}

/** Each request is one point, of any triangle. */
export function gatherSingles(requests: usize, groups: i32): void {
  for (let group = 0; group < groups; group++) {
    const four = requests + usize(group) * 4 * REQUEST_BYTES;
    const lanes = batchLanes + usize(group) * LANES_BYTES;
    gatherOne(changetype<Request>(four), 0);
    gatherOne(changetype<Request>(four + REQUEST_BYTES), 16);
    gatherOne(changetype<Request>(four + 2 * REQUEST_BYTES), 32);
    gatherOne(changetype<Request>(four + 3 * REQUEST_BYTES), 48);
    transposeFrom(lanes, four);
    transposeFrom(lanes + offsetof<Lanes>('normalX'), normals);
    transposeFrom(lanes + offsetof<Lanes>('red'), colors);
    changetype<Lanes>(lanes).alpha = fullAlpha();
    changetype<Lanes>(lanes).vetoed = i32x4.splat(0);
  }
}
