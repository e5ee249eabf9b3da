// The children of an upper node may each have a ball about the middle of its box. Round things fill only half of their
// boxes, and where many overlap, it is their balls that tell which of them a ray comes to first.
import { add4, all4, allX, allY, allZ, dot4, first, greatest4, mad4, max4, min4, mul4, sub4 } from '../../core/simd';
import type { Instance } from './instances';
import { LEAF, LINKS, NODE_BYTES, type Tree } from './tree';

/** Where in a node the radii are. They are negative where the boxes do as well. */
export const RADII: usize = LINKS + 16;
/** A ball is worth testing if its square is less than this share of that of the ball around its box. */
const WORTHWHILE: f32 = 0.5;

/** Rounding leaves a ray within this share of its length from where it should be. */
export const LEAST_SPREAD: f32 = 3e-5;

/** Along one axis, the middles of four boxes. @inline */
export function middlesAt(sides: usize): v128 {
  return mul4(add4(v128.load(sides), v128.load(sides, 16)), all4(0.5));
}

/** Sets the lanes that are in use. @inline */
function childrenOf(node: usize): v128 {
  return f32x4.le(v128.load(node), v128.load(node, 16));
}

/** @inline */
function halvesAt(sides: usize): v128 {
  return mul4(sub4(v128.load(sides, 16), v128.load(sides)), all4(0.5));
}

/**
 * Puts off the distances at which a ray enters four things until it is in their balls, or makes them NaN if it never
 * is. It may stray from its line by `spread` for each unit of its length.
 * @inline
 */
export function enterBalls(
  ballX: v128,
  ballY: v128,
  ballZ: v128,
  ballRadii: v128,
  origin: v128,
  direction: v128,
  spread: f32,
  enter: v128,
): v128 {
  const x = sub4(ballX, allX(origin));
  const y = sub4(ballY, allY(origin));
  const z = sub4(ballZ, allZ(origin));
  const dx = allX(direction);
  const dy = allY(direction);
  const dz = allZ(direction);
  const middle = dot4(x, y, z, dx, dy, dz);
  const asideX = sub4(x, mul4(dx, middle));
  const asideY = sub4(y, mul4(dy, middle));
  const asideZ = sub4(z, mul4(dz, middle));
  const radii = mad4(add4(f32x4.abs(middle), ballRadii), all4(spread), ballRadii);
  const half = f32x4.sqrt(sub4(mul4(radii, radii), dot4(asideX, asideY, asideZ, asideX, asideY, asideZ)));
  const isAhead = f32x4.ge(add4(middle, half), enter);
  return v128.or(max4(enter, sub4(middle, half)), v128.not(isAhead));
}

/** How far from a place anything in a node may be. */
function reachOfNode(node: usize, x: f32, y: f32, z: f32): f32 {
  const dx = sub4(middlesAt(node), all4(x));
  const dy = sub4(middlesAt(node + 32), all4(y));
  const dz = sub4(middlesAt(node + 64), all4(z));
  const reaches = add4(f32x4.sqrt(dot4(dx, dy, dz, dx, dy, dz)), f32x4.abs(v128.load(node, RADII)));
  return first(greatest4(v128.and(min4(all4(Infinity), reaches), childrenOf(node))));
}

function fitBalls(node: usize): void {
  for (let slot = node; slot < node + 16; slot += 4) {
    const link = load<usize>(slot, LINKS);
    const x = (load<f32>(slot) + load<f32>(slot, 16)) * 0.5;
    const y = (load<f32>(slot, 32) + load<f32>(slot, 48)) * 0.5;
    const z = (load<f32>(slot, 64) + load<f32>(slot, 80)) * 0.5;
    let radius: f32 = Infinity;
    if (link & LEAF) radius = changetype<Instance>(link - LEAF).radius;
    else if (link > node) radius = reachOfNode(link, x, y, z);
    store<f32>(slot, radius, RADII);
  }
  const x = halvesAt(node);
  const y = halvesAt(node + 32);
  const z = halvesAt(node + 64);
  const corners = dot4(x, y, z, x, y, z);
  const sizes = add4(add4(f32x4.abs(v128.load(node)), f32x4.abs(v128.load(node, 32))), f32x4.abs(v128.load(node, 64)));
  const tight = min4(f32x4.sqrt(corners), v128.load(node, RADII));
  // Rounding has moved the middles, and the squares of tiny lengths are lost.
  const radii = add4(add4(mul4(tight, all4(1.00001)), mul4(sizes, all4(5e-7))), all4(1e-18));
  const isTighter = v128.any_true(f32x4.lt(mul4(radii, radii), mul4(corners, all4(WORTHWHILE))));
  const isVast = v128.any_true(v128.and(f32x4.gt(radii, all4(1e15)), childrenOf(node)));
  v128.store(node, isTighter && !isVast ? radii : f32x4.neg(radii), RADII);
}

/** For a tree whose leaves are instances. A node's children come after it. */
export function addBalls(tree: Tree): void {
  for (let node = tree.leaves - NODE_BYTES; node >= tree.nodes; node -= NODE_BYTES) fitBalls(node);
}
