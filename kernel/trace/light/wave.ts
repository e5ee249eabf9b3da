// Follows many paths together, so that those which stop at one shader can be given to it as a batch.
import { elementOf, tileArena } from '../../core/memory';
import { add4, all4, clamp, first, greater, max4, sub4 } from '../../core/simd';
import { TRIANGLES } from '../bvh/meshes';
import { runShader } from '../core/host';
import { hash } from '../core/sampler';
import { brightness, dot, largest, loadTriple, second, third, times, withFourth } from '../core/vector';
import { ANSWER_PLANES, BASE, BATCH, type Lamp, POINT_PLANES, type Shot } from '../layout';
import { sight, visibility } from './direct';
import { begin, follow, pixelWidth } from './follow';
import { PATH_BYTES, type Path, Reach, shot } from './path';

const PLANE: usize = BATCH * 4;
/** A shader's rays are followed through this many more shaders that trace, and fewer where each sends many. */
const MOST_NESTING: i32 = 6;
const MOST_COST: i32 = 48;

/** @inline */
export function pathAt(paths: usize, index: i32): Path {
  return changetype<Path>(paths + usize(index) * PATH_BYTES);
}

/** @inline */
function storePlanes(at: usize, triple: v128): void {
  store<f32>(at, first(triple));
  store<f32>(at, second(triple), PLANE);
  store<f32>(at, third(triple), 2 * PLANE);
}

/** @inline */
function loadPlanes(at: usize): v128 {
  return f32x4(load<f32>(at), load<f32>(at, PLANE), load<f32>(at, 2 * PLANE), 0);
}

/** As `PointPlane` says. */
function describe(path: Path, at: usize): void {
  const point = path.point;
  const side: f32 = point.isFront ? 1 : -1;
  storePlanes(at, point.position);
  const fromEye = path.leg.reach === Reach.Camera && !path.scene.perspective;
  const length = fromEye ? greater(1e-6, path.scene.eyeZ - third(point.position)) : path.far;
  storePlanes(at + 3 * PLANE, times(path.direction, length));
  storePlanes(at + 6 * PLANE, times(point.normal, side));
  storePlanes(at + 9 * PLANE, times(point.facet, side));
  storePlanes(at + 12 * PLANE, point.color);
  storePlanes(at + 15 * PLANE, f32x4(pixelWidth(path), f32(load<i32>(path.lane, TRIANGLES)), second(path.weights), 0));
  store<f32>(at, third(path.weights), 18 * PLANE);
  store<f32>(at, f32(path.instance.index), 19 * PLANE);
}

/** A glow that is brighter than its opacity allows hides as much as it must, to be blended like any other colour. */
function readAnswer(path: Path, at: usize): void {
  const color = loadPlanes(at);
  const opacity = clamp(greater(brightness(loadPlanes(at + 3 * PLANE)), largest(color)), 0, 1);
  const rate: f32 = opacity > 0 ? 1 / opacity : 0;
  path.shade = withFourth(times(color, rate), opacity);
  path.response = times(loadPlanes(at + 6 * PLANE), rate);
}

/** Shades a batch of the parked paths that are at the same draw as the first, and takes them off the list. */
function shadeBatch(parked: usize, total: i32, batch: usize): i32 {
  const leader = load<Path>(parked);
  const points = batch + PLANE;
  const answers = points + POINT_PLANES * PLANE;
  let count = 0;
  let left = 0;
  for (let index = 0; index < total; index++) {
    const path = load<Path>(parked + (index << 2));
    if (path.point.draw === leader.point.draw && count < BATCH) {
      describe(path, points + (count << 2));
      store<Path>(batch + (count++ << 2), path);
    } else store<Path>(parked + (left++ << 2), path);
  }
  runShader(changetype<usize>(leader.scene), leader.point.draw.index, batch, count, points, answers);
  for (let index = 0; index < count; index++) readAnswer(load<Path>(batch + (index << 2)), answers + (index << 2));
  return left;
}

/** Follows paths to their ends. A shader may call for more meanwhile. */
export function followAll(paths: usize, count: i32): void {
  const mark = tileArena.reserve(16);
  const going = tileArena.take(count << 2);
  const parked = tileArena.take(count << 2);
  const batch = tileArena.take((1 + POINT_PLANES + ANSWER_PLANES) * PLANE);
  for (let index = 0; index < count; index++) store<Path>(going + (index << 2), pathAt(paths, index));
  for (let total = count; total > 0; ) {
    let left = 0;
    for (let index = 0; index < total; index++) {
      const path = load<Path>(going + (index << 2));
      if (!follow(path)) store<Path>(going + (left++ << 2), path);
    }
    total = left;
    memory.copy(parked, going, total << 2);
    while (left > 0) left = shadeBatch(parked, left, batch);
  }
  tileArena.rewind(mark);
}

/** For a shader: the share of a lamp that reaches each path of its batch. */
export function visibilityOfLamp(batch: usize, count: i32, lamp: i32, shares: usize): void {
  for (let index = 0; index < count; index++) {
    const path = load<Path>(batch + (index << 2));
    sight(elementOf<Lamp>(path.scene.lamps, lamp), path.point.position);
    store<f32>(shares + (index << 2), path.point.surface.receivesShadows ? brightness(visibility(path)) : 1);
  }
}

/** For a shader: what some rays from the paths of its batch see. See `Batch.trace` in scene/shaders.ts. */
export function traceForShader(batch: usize, rays: usize, count: i32, results: usize): void {
  const mark = tileArena.reserve(16);
  const paths = tileArena.take(usize(count) * PATH_BYTES);
  let sent = 0;
  for (let index = 0, at = rays; index < count; index++, at += 28) {
    const parent = load<Path>(batch + (i32(load<f32>(at)) << 2));
    const direction = loadTriple(at + 16);
    v128.store(
      results + (index << 4),
      withFourth(loadTriple(changetype<usize>(shot) + offsetof<Shot>('behindRed')), Infinity),
    );
    if (parent.nesting >= MOST_NESTING || parent.cost > MOST_COST || !(abs(dot(direction, direction) - 1) < 0.01))
      continue;
    const path = pathAt(paths, sent++);
    path.scene = parent.scene;
    path.time = parent.time;
    path.seed = hash(parent.seed + ++parent.sent);
    path.index = parent.index;
    path.target = results + (index << 4);
    const shift = sub4(loadTriple(at + 4), parent.point.position);
    begin(path, add4(parent.point.departure(direction), shift), direction, 0, Reach.Clear, 0);
    path.leg.length = parent.leg.length + parent.far;
    path.cost = parent.cost * parent.sent;
    path.nesting = parent.nesting + 1;
    path.open(BASE, 1, 0);
  }
  followAll(paths, sent);
  for (let index = 0; index < sent; index++) {
    const path = pathAt(paths, index);
    const layer = path.layerAt(BASE);
    v128.store(
      path.target,
      withFourth(max4(all4(0), add4(sub4(layer.clean, layer.lost), layer.bounced)), path.firstDistance),
    );
  }
  tileArena.rewind(mark);
}
