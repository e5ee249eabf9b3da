import type { Triangles, Vertices } from './surface.ts';

/** Decides where a mesh needs more vertices. It must say the same of an edge whichever triangle asks. */
export interface Judge {
  isTooLong(a: number, b: number): boolean;
  /** Told of each new vertex, in order, by the ends of its edge. */
  added(a: number, b: number): void;
}

/** Some values of `width` numbers each, followed by the means of the pairs that `parents` lists. */
export function extended<T extends Float32Array | Float64Array>(
  values: T,
  width: number,
  parents: readonly number[],
): T {
  const all = new (values.constructor as new (length: number) => T)(values.length + (width * parents.length) / 2);
  all.set(values);
  for (let i = 0, at = values.length; i < parents.length; i += 2) {
    for (let k = 0; k < width; k++) all[at++] = (all[width * parents[i] + k] + all[width * parents[i + 1] + k]) / 2;
  }
  return all;
}

/** Adds the middle of two packed points to their list. */
export function pushMiddle(points: number[], a: number, b: number): void {
  for (let k = 0; k < 3; k++) points.push((points[3 * a + k] + points[3 * b + k]) / 2);
}

const MOST_ROUNDS = 9;

/**
 * The same surface with edges halved, round after round, until the judge is content or there are `most` triangles.
 * Both triangles at an edge are cut, so no crack opens.
 */
export function refined(mesh: Triangles, judge: Judge, most: number): Triangles & { readonly parents: number[] } {
  const parents: number[] = [];
  const middles = new Map<number, number>();
  const middleOf = (a: number, b: number): number => {
    const key = Math.min(a, b) * 2 ** 26 + Math.max(a, b);
    let middle = middles.get(key);
    if (middle !== undefined) return middle;
    middle = judge.isTooLong(a, b) ? mesh.positions.length / 3 + parents.length / 2 : -1;
    middles.set(key, middle);
    if (middle >= 0) {
      parents.push(a, b);
      judge.added(a, b);
    }
    return middle;
  };
  // Four numbers a triangle: its corners and its owner.
  const done: number[] = [];
  let open = Array.from({ length: 4 * mesh.owners.length }, (_, at) =>
    at % 4 === 3 ? mesh.owners[at >> 2] : mesh.indices[at - (at >> 2)],
  );
  for (let round = 0; round < MOST_ROUNDS && open.length > 0 && done.length + open.length < 4 * most; round++) {
    const next: number[] = [];
    for (let at = 0; at < open.length; at += 4) {
      const owner = open[at + 3];
      const cuts = [0, 1, 2].map((k) => middleOf(open[at + k], open[at + ((k + 1) % 3)]));
      const count = cuts.filter((cut) => cut >= 0).length;
      // Turned so that the first edge is cut, and if any is not, the last is not.
      const turn = Math.max(
        0,
        [0, 1, 2].findIndex((k) => cuts[k] >= 0 && cuts[(k + 2) % 3] < 0),
      );
      const [a, b, c] = [0, 1, 2].map((k) => open[at + ((turn + k) % 3)]);
      const [ab, bc, ca] = [0, 1, 2].map((k) => cuts[(turn + k) % 3]);
      if (count === 0) done.push(a, b, c, owner);
      else if (count === 1) next.push(a, ab, c, owner, ab, b, c, owner);
      else if (count === 2) next.push(ab, b, bc, owner, a, ab, bc, owner, a, bc, c, owner);
      else next.push(a, ab, ca, owner, ab, b, bc, owner, ca, bc, c, owner, ab, bc, ca, owner);
    }
    open = next;
  }
  const all = done.concat(open);
  return {
    positions: extended(mesh.positions, 3, parents),
    normals: extended(mesh.normals, 3, parents),
    colors: mesh.colors && extended(mesh.colors, 3, parents),
    uvs: mesh.uvs && extended(mesh.uvs, 2, parents),
    indices: new Uint32Array((3 * all.length) / 4).map((_, at) => all[at + Math.floor(at / 3)]),
    owners: new Uint32Array(all.length / 4).map((_, triangle) => all[4 * triangle + 3]),
    parents,
  };
}

/** Places on a mesh: for each, a triangle, and the weights of its three corners. */
export interface Spots {
  readonly triangles: number[];
  readonly weights: number[];
}

/** What a mesh has at some places on it. */
export function verticesAt(mesh: Triangles, { triangles, weights }: Spots): Vertices {
  const sample = <T extends Float32Array | Float64Array>(values: T, width: number): T => {
    const found = new (values.constructor as new (length: number) => T)(width * triangles.length);
    for (let spot = 0; spot < triangles.length; spot++) {
      for (let corner = 0; corner < 3; corner++) {
        const from = width * mesh.indices[3 * triangles[spot] + corner];
        for (let k = 0; k < width; k++) found[width * spot + k] += weights[3 * spot + corner] * values[from + k];
      }
    }
    return found;
  };
  return {
    positions: sample(mesh.positions, 3),
    normals: sample(mesh.normals, 3),
    colors: mesh.colors && sample(mesh.colors, 3),
    uvs: mesh.uvs && sample(mesh.uvs, 2),
  };
}
