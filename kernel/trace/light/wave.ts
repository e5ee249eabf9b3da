// Follows many paths together, so that those which stop at one shader can be given to it as a batch.
import { elementOf, tileArena } from '../../core/memory';
import { add4, all4, clamp, greater, max4, mul4, sub4 } from '../../core/simd';
import { runShader } from '../core/host';
import { hash } from '../core/sampler';
import {
  along,
  brightness,
  dot,
  isFinite3,
  largest,
  loadTriple,
  OVER_PI,
  third,
  times,
  withFourth,
} from '../core/vector';
import { ANSWER_PLANES, BASE, BATCH, type Lamp, POINT_PLANES, type Shot } from '../layout';
import { sight, sighting, visibility } from './direct';
import { begin, follow, pixelWidth } from './follow';
import { PATH_BYTES, type Path, Reach, shot } from './path';
import { describe, loadPlanes, PLANE, storePlanes } from './planes';
import { transmittanceAt } from './shadows';

/** A shader's rays are followed through this many more shaders that trace, and fewer where each sends many. */
const MOST_NESTING: i32 = 6;
const MOST_COST: i32 = 48;
/** A ray that counts for less than this sees black, unless the camera sees the point that sent it. */
const FAINTEST: f32 = 0.006;
/** What is seen by way of paint or a rough mirror is lost in the blur, and counts for this much less. */
const BLURRED: f32 = 0.1;

/** @inline */
export function pathAt(paths: usize, index: i32): Path {
  return changetype<Path>(paths + usize(index) * PATH_BYTES);
}

function describePath(path: Path, at: usize): void {
  const fromEye = path.leg.reach === Reach.Camera && !path.scene.perspective;
  const length = fromEye ? greater(1e-6, path.scene.eyeZ - third(path.point.position)) : path.far;
  describe(at, path, path.point, length, pixelWidth(path), path.nesting + i32(path.leg.depth));
}

/** A glow that is brighter than its opacity allows hides as much as it must, to be blended like any other colour. */
function readAnswer(path: Path, at: usize): void {
  const color = loadPlanes(at);
  const opacity = clamp(greater(brightness(loadPlanes(at + 3 * PLANE)), largest(color)), 0, 1);
  const rate: f32 = opacity > 0 ? 1 / opacity : 0;
  path.shade = withFourth(times(color, rate), opacity);
  path.ambientResponse = times(loadPlanes(at + 6 * PLANE), rate);
  path.bouncedResponse = times(loadPlanes(at + 9 * PLANE), rate);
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
      describePath(path, points + (count << 2));
      path.shadowed = all4(0);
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

/** For a shader: the share of a lamp that reaches each path of its batch. Unless it `isPlain`, a shader gives its light. */
export function visibilityOfLamp(batch: usize, count: i32, which: i32, isPlain: bool, shares: usize): void {
  for (let index = 0; index < count; index++) {
    const path = load<Path>(batch + (index << 2));
    const lamp = elementOf<Lamp>(path.scene.lamps, which);
    sight(lamp, path.point.position);
    const share = path.point.surface.receivesShadows ? visibility(path) : all4(1);
    storePlanes(shares + (index << 2), share);
    if (!isPlain || sighting.spread === 0) continue;
    const falling = greater(0, dot(sighting.direction, path.point.normal)) * sighting.falloff * OVER_PI;
    const light = loadTriple(changetype<usize>(lamp) + offsetof<Lamp>('red'));
    path.shadowed = along(path.shadowed, mul4(light, sub4(all4(1), share)), falling);
  }
}

/** For a volume shader: the share of a lamp that reaches a place, at the time of one path of its batch. */
export function visibilityInAir(batch: usize, index: i32, lamp: i32, x: f32, y: f32, z: f32): f32 {
  const path = load<Path>(batch + (index << 2));
  const place = f32x4(x, y, z, 0);
  if (!isFinite3(place)) return 1;
  sight(elementOf<Lamp>(path.scene.lamps, lamp), place);
  return brightness(transmittanceAt(path, place, 0, sighting.direction, sighting.distance, true));
}

/** For a shader: what some rays from the paths of its batch see. See `Batch.trace` in scene/shaders.ts. */
export function traceForShader(batch: usize, rays: usize, count: i32, results: usize): void {
  const mark = tileArena.reserve(16);
  const paths = tileArena.take(usize(count) * PATH_BYTES);
  let sent = 0;
  for (let index = 0, at = rays; index < count; index++, at += 32) {
    const parent = load<Path>(batch + (i32(load<f32>(at)) << 2));
    const direction = loadTriple(at + 16);
    const leg = parent.leg;
    const share = parent.importance * largest(leg.weight) * (leg.reach > Reach.Clear ? BLURRED : 1);
    const importance = share * load<f32>(at, 28);
    const isFaint = importance < FAINTEST && leg.reach !== Reach.Camera;
    const unseen = isFaint ? all4(0) : loadTriple(changetype<usize>(shot) + offsetof<Shot>('behindRed'));
    v128.store(results + (index << 4), withFourth(unseen, Infinity));
    if (isFaint || parent.nesting >= MOST_NESTING || parent.cost > MOST_COST) continue;
    if (!(abs(dot(direction, direction) - 1) < 0.01)) continue;
    const path = pathAt(paths, sent++);
    path.scene = parent.scene;
    path.time = parent.time;
    path.seed = hash(parent.seed + ++parent.sent);
    path.index = parent.index;
    path.target = results + (index << 4);
    const shift = sub4(loadTriple(at + 4), parent.point.position);
    begin(path, add4(parent.point.departure(direction), shift), direction, 0, Reach.Clear, 0);
    path.leg.length = leg.length + parent.far;
    path.cost = parent.cost * parent.sent;
    path.nesting = parent.nesting + 1;
    path.importance = importance;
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
