// Takes a closed mesh without handles down to a tetrahedron, one vertex at a time, in a way that can be undone.
import { squaredDistance } from '../surfaces/topology.ts';

/** `vertex` was merged into `into`, when it had this ring. */
export interface Collapse {
  readonly vertex: number;
  readonly into: number;
  /** Its neighbours anticlockwise, from `into`. */
  readonly ring: number[];
}

/** For each vertex, its neighbours in anticlockwise order. */
export function ringsOf(corners: Uint32Array, vertexCount: number): number[][] {
  const fans = Array.from({ length: vertexCount }, (): number[] => []);
  for (let at = 0; at < corners.length; at += 3) {
    for (let k = 0; k < 3; k++) fans[corners[at + k]].push(corners[at + ((k + 1) % 3)], corners[at + ((k + 2) % 3)]);
  }
  const after = new Uint32Array(vertexCount);
  return fans.map((fan) => {
    for (let i = 0; i < fan.length; i += 2) after[fan[i]] = fan[i + 1];
    const ring: number[] = [];
    for (let at = fan[0]; ring.length < fan.length / 2; at = after[at]) ring.push(at);
    return ring;
  });
}

function replace(ring: number[], old: number, ...others: number[]): void {
  ring.splice(ring.indexOf(old), 1, ...others);
}

function apply(rings: number[][], { vertex, into, ring }: Collapse): void {
  const between = ring.slice(2, -1);
  replace(rings[into], vertex, ...between);
  for (const side of [ring[1], ring[ring.length - 1]]) replace(rings[side], vertex);
  for (const other of between) replace(rings[other], vertex, into);
  rings[vertex] = [];
}

export function undo(rings: number[][], { vertex, into, ring }: Collapse): void {
  const [left, right, between] = [ring[1], ring[ring.length - 1], ring.slice(2, -1)];
  rings[into] = rings[into].filter((other) => !between.includes(other));
  rings[into].splice(rings[into].indexOf(left) + 1, 0, vertex);
  rings[left].splice(rings[left].indexOf(into), 0, vertex);
  rings[right].splice(rings[right].indexOf(into) + 1, 0, vertex);
  for (const other of between) replace(rings[other], into, vertex);
  rings[vertex] = ring;
}

/** The share of the vertices, those with the shortest edges, that each round tries to remove. */
const ROUND_SHARE = 0.6;
/** Makes an edge count as longer for each neighbour that its end would have, which keeps rings small. */
const CROWDING = 0.15;

/** Rounds of collapses, of which no two in a round are neighbours. `rings` ends as the tetrahedron's. */
export function collapseAll(rings: number[][], positions: Float64Array): Collapse[][] {
  const rounds: Collapse[][] = [];
  let alive = [...rings.keys()].filter((vertex) => rings[vertex].length > 0);
  const costOf = (vertex: number, into: number): number =>
    squaredDistance(positions, vertex, into) * (1 + CROWDING * (rings[vertex].length + rings[into].length)) ** 2;
  // Only the two that share a triangle with the edge may be neighbours of both its ends.
  const keepsShape = (vertex: number, into: number): boolean =>
    rings[vertex].filter((it) => rings[into].includes(it)).length === 2;
  const costs = new Float64Array(rings.length);
  while (alive.length > 4) {
    for (const vertex of alive)
      costs[vertex] = rings[vertex].reduce((least, into) => Math.min(least, costOf(vertex, into)), Infinity);
    alive.sort((a, b) => costs[a] - costs[b]);
    const [round, touched] = [[] as Collapse[], new Set<number>()];
    for (const [rank, vertex] of alive.entries()) {
      if (alive.length - round.length === 4 || (rank > ROUND_SHARE * alive.length && round.length > 0)) break;
      if (touched.has(vertex)) continue;
      const own = rings[vertex];
      const into = own.toSorted((a, b) => costOf(vertex, a) - costOf(vertex, b)).find((it) => keepsShape(vertex, it));
      if (into === undefined) continue;
      const ring = [...own.slice(own.indexOf(into)), ...own.slice(0, own.indexOf(into))];
      round.push({ vertex, into, ring });
      apply(rings, { vertex, into, ring });
      for (const other of ring) touched.add(other);
    }
    if (round.length === 0) break;
    rounds.push(round);
    alive = alive.filter((vertex) => rings[vertex].length > 0);
  }
  return rounds;
}
