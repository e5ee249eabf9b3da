// From loose segments to the long paths that a pen draws.

import { weld } from '../../geometry/weld.ts';
import { clamp } from '../../math/scalar.ts';
import type { Polyline } from './drawing.ts';

/** Ends this many pixels apart are one point. */
const JOIN = 0.04;
/** A point that lies this near to the line between its neighbours adds nothing. */
const STRAIGHT = 0.02;

/** For each end of a segment, the end that a path goes on by, or -1. Where several meet, the straightest pair off. */
function pairEnds(points: readonly number[], nodes: Uint32Array): Int32Array {
  const partners = new Int32Array(nodes.length).fill(-1);
  const heads = new Int32Array(nodes.length).fill(-1);
  const next = new Int32Array(nodes.length);
  for (let end = 0; end < nodes.length; end++) {
    if (nodes[end] === nodes[end ^ 1]) continue;
    next[end] = heads[nodes[end]];
    heads[nodes[end]] = end;
  }
  const heading = (end: number): number =>
    Math.atan2(points[3 * (end ^ 1) + 1] - points[3 * end + 1], points[3 * (end ^ 1)] - points[3 * end]);
  const pair = (a: number, b: number): void => {
    if (partners[a] >= 0 || partners[b] >= 0) return;
    partners[a] = b;
    partners[b] = a;
  };
  for (let node = 0; node < nodes.length; node++) {
    const first = heads[node];
    if (first < 0 || next[first] < 0) continue;
    if (next[next[first]] < 0) {
      pair(first, next[first]);
      continue;
    }
    const ends: number[] = [];
    for (let end = first; end >= 0; end = next[end]) ends.push(end);
    // In a crowded hub, only ends about halfway round from each other are worth comparing.
    ends.sort((a, b) => heading(a) - heading(b));
    const offsets = ends.length > 12 ? [ends.length >> 1] : ends.map((_, i) => i).slice(1);
    const choices = ends.flatMap((a, i) =>
      offsets.filter((offset) => i + offset < ends.length).map((offset) => [a, ends[i + offset]]),
    );
    const turn = ([a, b]: number[]): number => Math.cos(heading(a) - heading(b));
    for (const [a, b] of choices.sort((p, q) => turn(p) - turn(q))) pair(a, b);
  }
  return partners;
}

/** From a point to the segment whose ends are at two offsets in a packed array. */
export function distanceToSegment(x: number, y: number, path: ArrayLike<number>, a: number, b: number): number {
  const dx = path[b] - path[a];
  const dy = path[b + 1] - path[a + 1];
  const px = x - path[a];
  const py = y - path[a + 1];
  const t = clamp((px * dx + py * dy) / (dx * dx + dy * dy) || 0, 0, 1);
  return Math.sqrt((px - t * dx) ** 2 + (py - t * dy) ** 2);
}

/** Douglas and Peucker's simplification. */
export function simplify(path: Polyline): Polyline {
  const kept = [path[0], path[1]];
  const ahead = [path.length - 2];
  for (let from = 0; ahead.length > 0; ) {
    const to = ahead[ahead.length - 1];
    let furthest = -1;
    let most = STRAIGHT;
    for (let at = from + 2; at < to; at += 2) {
      const distance = distanceToSegment(path[at], path[at + 1], path, from, to);
      if (distance <= most) continue;
      furthest = at;
      most = distance;
    }
    if (furthest >= 0) {
      ahead.push(furthest);
    } else {
      kept.push(path[to], path[to + 1]);
      from = to;
      ahead.pop();
    }
  }
  return kept;
}

/** Joins segments end to end. Each end takes three numbers, x, y and 0. A path runs as its first segment does. */
export function joinSegments(points: readonly number[]): Polyline[] {
  const nodes = weld(new Float64Array(points), [JOIN, JOIN, 1]);
  const partners = pairEnds(points, nodes);
  const isDrawn = new Uint8Array(nodes.length / 2);
  /** The nodes that are reached by leaving a segment at one of its ends. */
  const follow = (start: number): number[] => {
    const reached = [nodes[start]];
    for (let end = partners[start]; end >= 0 && !isDrawn[end >> 1]; end = partners[end ^ 1]) {
      isDrawn[end >> 1] = 1;
      reached.push(nodes[end ^ 1]);
    }
    return reached;
  };
  const paths: Polyline[] = [];
  for (let end = 0; end < nodes.length; end += 2) {
    if (isDrawn[end >> 1] || nodes[end] === nodes[end + 1]) continue;
    isDrawn[end >> 1] = 1;
    const onward = follow(end + 1);
    const path: number[] = [];
    for (const node of follow(end).reverse().concat(onward)) path.push(points[3 * node], points[3 * node + 1]);
    paths.push(simplify(path));
  }
  return paths;
}

export function lengthOf(path: Polyline): number {
  let length = 0;
  for (let at = 2; at < path.length; at += 2)
    length += Math.hypot(path[at] - path[at - 2], path[at + 1] - path[at - 1]);
  return length;
}

export function isClosed(path: Polyline): boolean {
  return path.length > 4 && path[0] === path[path.length - 2] && path[1] === path[path.length - 1];
}
