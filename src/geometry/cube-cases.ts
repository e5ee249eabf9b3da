// The triangles of marching cubes, derived from one rule instead of copied from a table. A face is cut according to
// its own four corners alone, so two cubes always agree about the face that they share, and no crack can open.
//
// Corner c is at (c & 1, c >> 1 & 1, c >> 2). An edge is named 3 * its lower corner + its axis.

/** The corners of each face, anticlockwise seen from outside. */
const FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
] as const;

function edgeBetween(a: number, b: number): number {
  return 3 * Math.min(a, b) + Math.log2(a ^ b);
}

function sidesOf(face: readonly number[]): number[] {
  return face.map((corner, i) => edgeBetween(corner, face[(i + 1) % 4]));
}

/** The closed paths in which the surface meets the faces. Inside corners that are diagonal on a face stay apart. */
function loopsOf(inside: number): number[][] {
  const next = new Map<number, number>();
  for (const face of FACES) {
    const isInside = (i: number): boolean => ((inside >> face[i % 4]) & 1) === 1;
    const sides = sidesOf(face);
    for (let entry = 0; entry < 4; entry++) {
      if (isInside(entry) || !isInside(entry + 1)) continue;
      let exit = entry + 1;
      while (isInside(exit + 1)) exit++;
      next.set(sides[entry], sides[exit % 4]);
    }
  }
  const loops: number[][] = [];
  for (const first of next.keys()) {
    const loop = [first];
    for (let edge = next.get(first) as number; edge !== first; edge = next.get(edge) as number) loop.push(edge);
    for (const edge of loop) next.delete(edge);
    loops.push(loop);
  }
  return loops;
}

function shareFace(a: number, b: number): boolean {
  return FACES.map(sidesOf).some((sides) => sides.includes(a) && sides.includes(b));
}

/** A fan with no diagonal in a face, where the next cube could lay one too and so join four triangles at an edge. */
function fanOf(loop: readonly number[]): number[] {
  const turns = loop.map((_, start) => [...loop.slice(start), ...loop.slice(0, start)]);
  const [apex, ...rim] = turns.find((turn) => !turn.slice(2, -1).some((edge) => shareFace(turn[0], edge))) ?? loop;
  return rim.slice(1).flatMap((edge, i) => [apex, rim[i], edge]);
}

const cases: Uint8Array[] = [];

/** Three edges for each triangle, anticlockwise from outside, in a cube whose inside corners are the bits given. */
export function trianglesOfCube(inside: number): Uint8Array {
  cases[inside] ??= Uint8Array.from(loopsOf(inside).flatMap(fanOf));
  return cases[inside];
}
