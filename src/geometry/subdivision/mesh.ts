import { clamp } from '../../math/scalar.ts';
import type { Mesh } from '../geometry.ts';
import { Groups } from '../groups.ts';
import { byIdentity } from '../memo.ts';
import { summedNormals, unitVectors } from '../normals.ts';
import { type Cage, type Channel, type Edges, edgesOf, firstLevel, forEachCorner, type Level } from './cage.ts';
import { divide, limitPositions } from './divide.ts';

const MOST_QUADS = 1_500_000;
export const MOST_DIVISIONS = 7;
/** The corners of a quad's two triangles. */
const HALVES = [0, 1, 2, 0, 2, 3];

/** For each corner, a number that it shares with the corners that it is smoothly joined to round its point. */
function smoothFans(level: Level, edges: Edges): Uint32Array {
  const fans = new Groups(level.corners.length);
  const firstAtEnd = new Int32Array(2 * edges.count).fill(-1);
  forEachCorner(level, (corner, next) => {
    const edge = edges.ofCorner[corner];
    if (edges.sharpness[edge] > 0) return;
    for (let side = 0; side < 2; side++) {
      const it = side === 0 ? corner : next;
      const end = 2 * edge + Number(level.corners[it] !== edges.ends[2 * edge]);
      if (firstAtEnd[end] < 0) firstAtEnd[end] = it;
      else fans.join(it, firstAtEnd[end]);
    }
  });
  return level.corners.map((_, corner) => fans.of(corner));
}

function trianglesOf({ isHole }: Level, vertexOfCorner: Uint32Array): Uint32Array {
  const indices = new Uint32Array(6 * isHole.length);
  let length = 0;
  for (let quad = 0; quad < isHole.length; quad++) {
    for (let i = 0; i < 6 && !isHole[quad]; i++) indices[length++] = vertexOfCorner[4 * quad + HALVES[i]];
  }
  return length === indices.length ? indices : indices.slice(0, length);
}

/** Numbers the groups that drawn corners fall into, and gives one corner of each. */
function numberGroups(
  level: Level,
  groupOf: (corner: number) => number,
): { vertexOfCorner: Uint32Array; cornerOfVertex: number[] } {
  const vertexOfGroup = new Int32Array(level.corners.length).fill(-1);
  const cornerOfVertex: number[] = [];
  const vertexOfCorner = level.corners.map((_, corner) => {
    if (level.isHole[corner >> 2]) return 0;
    if (vertexOfGroup[groupOf(corner)] < 0) vertexOfGroup[groupOf(corner)] = cornerOfVertex.push(corner) - 1;
    return vertexOfGroup[groupOf(corner)];
  });
  return { vertexOfCorner, cornerOfVertex };
}

function gather(level: Level, { at, values, width }: Channel, corners: readonly number[]): Float64Array {
  const gathered = new Float64Array(width * corners.length);
  for (let vertex = 0; vertex < corners.length; vertex++) {
    const corner = corners[vertex];
    for (let k = 0; k < width; k++)
      gathered[width * vertex + k] = values[width * (at === 'points' ? level.corners[corner] : corner) + k];
  }
  return gathered;
}

/** The surface of a cage after one or more divisions, with its normals split along what is still sharp. */
export function meshOfCage(cage: Cage, divisions: number): Mesh {
  let level = firstLevel(cage);
  for (let i = 0; i < divisions; i++) level = divide(level);
  const edges = edgesOf(level);
  const limit: Channel = { at: 'points', values: limitPositions(level, edges), width: 3 };
  const fans = smoothFans(level, edges);
  const smooth = numberGroups(level, (corner) => fans[corner]);
  const fanNormals = unitVectors(
    summedNormals(gather(level, limit, smooth.cornerOfVertex), trianglesOf(level, smooth.vertexOfCorner)),
  );

  // Values at corners can differ from face to face, and then no vertex is shared.
  const { vertexOfCorner, cornerOfVertex } = level.channels.some(({ at }) => at === 'corners')
    ? numberGroups(level, (corner) => corner)
    : smooth;
  const normals = new Float32Array(3 * cornerOfVertex.length);
  for (let at = 0; at < normals.length; at++)
    normals[at] = fanNormals[3 * smooth.vertexOfCorner[cornerOfVertex[Math.floor(at / 3)]] + (at % 3)];
  const [first, second] = level.channels
    .slice(1)
    .map((channel) => new Float32Array(gather(level, channel, cornerOfVertex)));
  const sides: number[] = [];
  const isListed = new Uint8Array(edges.count);
  forEachCorner(level, (corner, next, face) => {
    if (!level.isHole[face] && !isListed[edges.ofCorner[corner]]++)
      sides.push(vertexOfCorner[corner], vertexOfCorner[next]);
  });
  return {
    kind: 'mesh',
    positions: gather(level, limit, cornerOfVertex),
    indices: trianglesOf(level, vertexOfCorner),
    normals,
    colors: cage.colors && first,
    uvs: cage.colors ? second : first,
    edges: new Uint32Array(sides),
  };
}

/** How far a cage's points still have to go after one division. Each further one leaves a quarter. */
const strayOf = byIdentity((cage: Cage): number => {
  // A crease that wears off is judged as no crease, since it will round off in the end.
  const isLasting = ({ sharpness }: { sharpness: number }): boolean => sharpness > MOST_DIVISIONS;
  const lasting = { creases: cage.creases?.filter(isLasting), corners: cage.corners?.filter(isLasting) };
  const level = divide(firstLevel({ ...cage, ...lasting, colors: undefined, uvs: undefined }));
  const [limit, { values }] = [limitPositions(level, edgesOf(level)), level.channels[0]];
  return limit.reduce((most, value, i) => Math.max(most, Math.abs(value - values[i])), 0);
});

/** The divisions that bring a cage within `tolerance` of its surface, as far as memory allows. */
export function divisionsFor(cage: Cage, tolerance: number): number {
  const cornerCount = cage.faces.reduce((sum, face) => sum + face.length, 0);
  const affordable = 1 + Math.floor(Math.log2(MOST_QUADS / cornerCount) / 2);
  const needed = 1 + Math.ceil(Math.log2(strayOf(cage) / tolerance) / 2);
  return clamp(Math.min(needed || 1, affordable), 1, MOST_DIVISIONS);
}
