// Builds a hierarchy of boxes in which each node has four children, so that one ray tests them all at once.
import { allocate, elementOf, release } from '../../core/memory';
import { all4, first } from '../../core/simd';
import { second, third } from '../core/vector';
import { areaOf, BOX_BYTES, type Range, split } from './split';

/** A node is six vectors, the least and the greatest X of its children, then Y, then Z; and then their links. */
export const NODE_BYTES: usize = 128;
export const LINKS: usize = 96;
/** A link is the address of a node, or with this bit, of a leaf. */
export const LEAF: usize = 1;

/** Below this level ranges are halved, so that no input can make a tree deeper than `MOST_LEVELS`. */
const MOST_FREE_LEVELS: i32 = 32;
export const MOST_LEVELS: i32 = 64;

/** The start of the block that holds a hierarchy. */
@unmanaged
export class Tree {
  low: v128;
  high: v128;
  root: usize;
  /** Squared radii about the origin: all of a mesh is within the first, and a closed one encloses the second. */
  outer: f32;
  inner: f32;
  nodes: usize;
  /** Where the nodes end, and any leaves start. */
  leaves: usize;
  bytes: usize;
  /** Its triangles change over the scene's time. */
  deforms: bool;
}

const ranges = memory.data(80 * (4 * MOST_LEVELS + 1), 16);

// The tree that is being grown. Its links are offsets; a leaf's is that of its first box, plus twice their count.
let boxes: usize = 0;
let nodes: usize = 0;
let used: usize = 0;
let leafSize = 0;
let leafCount: usize = 0;

/** @inline */
export function firstBoxOf(link: usize): usize {
  return boxes + (link & ~(BOX_BYTES - 1));
}

/** @inline */
export function boxCountOf(link: usize): i32 {
  return i32((link & (BOX_BYTES - 1)) >> 1);
}

/** @inline */
function storeChild(slot: usize, low: v128, high: v128, link: usize): void {
  store<f32>(slot, first(low));
  store<f32>(slot, first(high), 16);
  store<f32>(slot, second(low), 32);
  store<f32>(slot, second(high), 48);
  store<f32>(slot, third(low), 64);
  store<f32>(slot, third(high), 80);
  store<usize>(slot, link, LINKS);
}

/** @inline */
function leafOf(start: usize, count: i32): usize {
  leafCount++;
  return (start - boxes) | (count << 1) | LEAF;
}

/** Splits the widest of a level's ranges until there are four, and gives how many there are. */
function divide(parts: usize, level: i32): i32 {
  let count = 1;
  for (; count < 4; count++) {
    let widest = -1;
    let most: f32 = -1;
    for (let index = 0; index < count; index++) {
      const part = elementOf<Range>(parts, index);
      if (part.count <= leafSize || areaOf(part.low, part.high) <= most) continue;
      most = areaOf(part.low, part.high);
      widest = index;
    }
    if (widest < 0) break;
    split(elementOf<Range>(parts, widest), elementOf<Range>(parts, count), level > MOST_FREE_LEVELS);
  }
  return count;
}

function grow(range: Range, level: i32): usize {
  const link = used;
  const node = nodes + link;
  used += NODE_BYTES;
  let count = range.count;
  if (leafSize === 1 && count <= 4) {
    for (let index = 0, at = range.start; index < count; index++, at += BOX_BYTES)
      storeChild(node + (index << 2), v128.load(at), v128.load(at, 16), leafOf(at, 1));
  } else if (count > 0) {
    const parts = changetype<usize>(elementOf<Range>(ranges, 4 * level + 1));
    for (let at: usize = 0; at < 80; at += 16) v128.store(parts + at, v128.load(changetype<usize>(range) + at));
    count = divide(parts, level);
    for (let index = 0; index < count; index++) {
      const part = elementOf<Range>(parts, index);
      const child = part.count <= leafSize ? leafOf(part.start, part.count) : grow(part, level + 1);
      storeChild(node + (index << 2), part.low, part.high, child);
    }
  }
  for (; count < 4; count++) storeChild(node + (count << 2), all4(Infinity), all4(-Infinity), 0);
  return link;
}

/**
 * A tree over some boxes, which it reorders, in a block with room for its leaves. The caller replaces the links to
 * leaves, with `firstBoxOf` and `boxCountOf`.
 */
export function buildTree(start: usize, count: i32, boxesInLeaf: i32, leafBytes: usize): Tree {
  boxes = start;
  leafSize = boxesInLeaf;
  leafCount = 0;
  used = 0;
  nodes = allocate(usize(count / (leafSize === 1 ? 2 : 3) + 1) * NODE_BYTES);
  const whole = changetype<Range>(ranges);
  whole.cover(start, start + usize(count) * BOX_BYTES);
  grow(whole, 0);

  const bytes = 2 * NODE_BYTES + used + leafCount * leafBytes;
  const tree = changetype<Tree>(allocate(bytes));
  tree.low = whole.low;
  tree.high = whole.high;
  tree.bytes = bytes;
  tree.deforms = false;
  tree.nodes = (changetype<usize>(tree) + 2 * NODE_BYTES) & ~(NODE_BYTES - 1);
  tree.root = tree.nodes;
  tree.leaves = tree.nodes + used;
  memory.copy(tree.nodes, nodes, used);
  release(nodes);
  for (let at = tree.nodes + LINKS; at < tree.leaves; at = nextLink(at)) {
    if (!(load<usize>(at) & LEAF)) store<usize>(at, tree.nodes + load<usize>(at));
  }
  return tree;
}

/** Steps through all the links of a tree's nodes. @inline */
export function nextLink(at: usize): usize {
  return (at & 15) === 12 ? at + NODE_BYTES - 12 : at + 4;
}

export function bytesOfTree(tree: Tree): usize {
  return tree.bytes;
}
