// The upper level: a tree over every placing of every mesh. It is all that a new frame of rigid things needs.
import { allocate, elementOf, frameArena, release } from '../../core/memory';
import { add4, all4, div4, mad4, max4, min4, mul4, storeTransposed, sub4 } from '../../core/simd';
import type { Surface } from '../../layout';
import {
  blend,
  combine,
  cross,
  dot,
  dotAll,
  fourth,
  isFinite3,
  largest,
  loadTriple,
  times,
  withFourth,
} from '../core/vector';
import { BLOCKS, BY_BOUNCES, BY_CAMERA, BY_MIRRORS, type Draw, FILTERS, type Scene } from '../layout';
import { addBalls } from './balls';
import { BOX_BYTES, indexOfBox, storeBox } from './split';
import { buildTree, firstBoxOf, LEAF, LINKS, nextLink, type Tree } from './tree';

/** An affine map: the images of the axes, and a point that is taken away first or added last. */
@unmanaged
export class Affine {
  x: v128;
  y: v128;
  z: v128;
  origin: v128;

  /** @inline */
  turn(direction: v128): v128 {
    return combine(this.x, this.y, this.z, direction);
  }

  /** Takes the inverse of three axes, and tells whether there is one. They may be of any size. */
  invert(x: v128, y: v128, z: v128): bool {
    const scale = all4(1 / largest(max4(max4(f32x4.abs(x), f32x4.abs(y)), f32x4.abs(z))));
    const a = mul4(x, scale);
    const b = mul4(y, scale);
    const c = mul4(z, scale);
    const rate = div4(scale, dotAll(a, cross(b, c)));
    const origin = this.origin;
    storeTransposed(
      changetype<usize>(this),
      mul4(cross(b, c), rate),
      mul4(cross(c, a), rate),
      mul4(cross(a, b), rate),
      all4(0),
    );
    this.origin = origin;
    return isFinite3(add4(add4(this.x, this.y), add4(this.z, origin)));
  }
}

/** Its map leads from view space to its mesh. */
@unmanaged
export class Instance extends Affine {
  /** Nothing for a sphere. */
  tree: usize;
  /** Which rays can meet it. */
  mask: i32;
  /** If it moves, two Affines that lead to view space: at the start of the scene's time, and at its end. */
  motion: usize;
  draw: Draw;
  color: v128;
  /** How far it reaches from its origin. */
  size: f32;
  index: i32;
  /** How far it reaches from the middle of its box. */
  radius: f32;
}

const spare = changetype<Affine>(memory.data(64, 16));
const placings = memory.data(128, 16);

/** The map from view space to an instance's mesh at a time. It may be valid only until the next call. @inline */
export function mapAt(instance: Instance, time: f32): Affine {
  return instance.motion ? movingMapAt(instance, time) : instance;
}

function movingMapAt(instance: Instance, time: f32): Affine {
  const from = elementOf<Affine>(instance.motion, 0);
  const to = elementOf<Affine>(instance.motion, 1);
  spare.origin = blend(from.origin, to.origin, time);
  return spare.invert(blend(from.x, to.x, time), blend(from.y, to.y, time), blend(from.z, to.z, time))
    ? spare
    : instance;
}

/** One row of a matrix of twelve doubles, times a point or a direction. @inline */
function row(at: usize, x: f64, y: f64, z: f64, w: f64): f64 {
  return load<f64>(at) * x + load<f64>(at, 24) * y + load<f64>(at, 48) * z + load<f64>(at, 72) * w;
}

function mapped(outer: usize, inner: usize, x: f64, y: f64, z: f64, w: f64): v128 {
  const a = inner ? row(inner, x, y, z, w) : x;
  const b = inner ? row(inner + 8, x, y, z, w) : y;
  const c = inner ? row(inner + 16, x, y, z, w) : z;
  return f32x4(f32(row(outer, a, b, c, w)), f32(row(outer + 8, a, b, c, w)), f32(row(outer + 16, a, b, c, w)), 0);
}

/** From a draw's stored positions to view space, worked out in double precision. */
function place(to: Affine, draw: Draw, matrix: usize, copies: usize, index: i32): void {
  const own = copies ? copies + usize(index) * 96 : 0;
  to.x = mapped(matrix, own, draw.scale, 0, 0, 0);
  to.y = mapped(matrix, own, 0, draw.scale, 0, 0);
  to.z = mapped(matrix, own, 0, 0, draw.scale, 0);
  to.origin = mapped(matrix, own, draw.centreX, draw.centreY, draw.centreZ, 1);
}

/** Widens a box by a placing: by the box around the mesh's box, where that around its ball is no tighter. */
function widen(box: usize, draw: Draw, map: Affine): void {
  const tree = changetype<Tree>(draw.tree);
  const low = draw.tree ? withFourth(tree.low, 0) : all4(-1);
  const high = draw.tree ? tree.high : all4(1);
  const middle = map.turn(times(add4(low, high), 0.5));
  const half = combine(f32x4.abs(map.x), f32x4.abs(map.y), f32x4.abs(map.z), times(sub4(high, low), 0.5));
  const ball = times(f32x4.sqrt(mad4(map.x, map.x, mad4(map.y, map.y, mul4(map.z, map.z)))), draw.radius);
  const margin = times(add4(all4(largest(half)), f32x4.abs(map.origin)), 1e-6);
  const least = sub4(max4(sub4(middle, half), f32x4.neg(ball)), margin);
  const most = add4(min4(add4(middle, half), ball), margin);
  v128.store(box, min4(v128.load(box), add4(map.origin, least)));
  v128.store(box, max4(v128.load(box, 16), add4(map.origin, most)), 16);
}

/** How far a placing reaches from the middle of a box. No length is stretched by more than Gershgorin's bound. */
function reachFrom(box: usize, draw: Draw, map: Affine): f32 {
  const squares = f32x4(dot(map.x, map.x), dot(map.y, map.y), dot(map.z, map.z), 0);
  const skew = abs(dot(map.x, map.y)) + abs(dot(map.y, map.z)) + abs(dot(map.z, map.x));
  const offset = sub4(times(add4(v128.load(box), v128.load(box, 16)), 0.5), map.origin);
  return sqrt<f32>(largest(squares) + skew + 1e-37) * draw.radius + sqrt<f32>(dot(offset, offset));
}

/** A flat thing may have been scaled to nothing along its normal, and is still to be seen. */
function thicken(map: Affine): void {
  if (!v128.any_true(f32x4.abs(map.x))) map.x = times(cross(map.y, map.z), 1e-6 / largest(f32x4.abs(map.y)));
  if (!v128.any_true(f32x4.abs(map.y))) map.y = times(cross(map.z, map.x), 1e-6 / largest(f32x4.abs(map.z)));
  if (!v128.any_true(f32x4.abs(map.z))) map.z = times(cross(map.x, map.y), 1e-6 / largest(f32x4.abs(map.x)));
}

function maskOf(draw: Draw, opacity: f32): i32 {
  const surface = changetype<Surface>(draw.surface);
  if (surface.shadowOnly) return BY_CAMERA;
  const isClear =
    opacity * draw.shadowOpacity < 1 || surface.seeThrough || draw.transmission > 0 || draw.shaderSetsOpacity;
  return BY_CAMERA | BY_MIRRORS | (draw.bounces ? BY_BOUNCES : 0) | (draw.casts ? (isClear ? FILTERS : BLOCKS) : 0);
}

/** Fills in one copy of a draw, and its box. Tells whether there is anything to see. */
function instantiate(instance: Instance, box: usize, draw: Draw, index: i32): bool {
  let color = v128.load(changetype<usize>(draw), offsetof<Draw>('red'));
  if (draw.instanceColors) color = mul4(color, withFourth(loadTriple(draw.instanceColors + usize(index) * 12), 1));
  if (draw.instanceOpacities)
    color = withFourth(color, fourth(color) * load<f32>(draw.instanceOpacities + (index << 2)));
  const start = elementOf<Affine>(placings, 0);
  place(start, draw, draw.matrix, draw.instanceMatrices, index);
  thicken(start);
  instance.origin = start.origin;
  if (!(fourth(color) > 0) || !instance.invert(start.x, start.y, start.z)) return false;
  storeBox(box, all4(Infinity), all4(-Infinity), 0);
  widen(box, draw, start);
  instance.size = largest(sub4(v128.load(box, 16), v128.load(box)));
  instance.motion = 0;
  if (draw.endMatrix) {
    const end = elementOf<Affine>(placings, 1);
    place(end, draw, draw.endMatrix, draw.endInstanceMatrices, index);
    thicken(end);
    if (isFinite3(add4(add4(end.x, end.y), add4(end.z, end.origin))) && memory.compare(placings, placings + 64, 64)) {
      instance.motion = frameArena.take(128);
      memory.copy(instance.motion, placings, 128);
      widen(box, draw, end);
    }
  }
  instance.radius = reachFrom(box, draw, start);
  if (instance.motion) instance.radius = max(instance.radius, reachFrom(box, draw, elementOf<Affine>(placings, 1)));
  instance.tree = draw.tree;
  instance.mask = maskOf(draw, fourth(color));
  instance.draw = draw;
  instance.color = color;
  instance.index = index;
  return isFinite3(sub4(v128.load(box, 16), v128.load(box)));
}

/** Gives a scene its tree, which is one block that lasts until it is released. The instances last for the frame. */
export function buildScene(scene: Scene): Tree {
  let total: usize = 0;
  for (let index = 0; index < scene.drawCount; index++) total += elementOf<Draw>(scene.draws, index).instanceCount;
  const boxes = allocate(total * BOX_BYTES);
  const instances = frameArena.take(changetype<usize>(elementOf<Instance>(0, i32(total))));
  let count = 0;
  for (let index = 0; index < scene.drawCount; index++) {
    const draw = elementOf<Draw>(scene.draws, index);
    for (let copy = 0; copy < draw.instanceCount; copy++) {
      const box = boxes + usize(count) * BOX_BYTES;
      if (!instantiate(elementOf<Instance>(instances, count), box, draw, copy)) continue;
      scene.masks |= elementOf<Instance>(instances, count).mask;
      storeBox(box, v128.load(box), v128.load(box, 16), count++);
    }
  }
  const tree = buildTree(boxes, count, 1, 0);
  for (let at = tree.nodes + LINKS; at < tree.leaves; at = nextLink(at)) {
    const link = load<usize>(at);
    if (link & LEAF)
      store<usize>(at, changetype<usize>(elementOf<Instance>(instances, indexOfBox(firstBoxOf(link)))) | LEAF);
  }
  addBalls(tree);
  if (count === 1) tree.root = instances | LEAF;
  release(boxes);
  scene.tree = changetype<usize>(tree);
  return tree;
}
