import type { Polygon } from '../polygons.ts';

/** Numbers that vary over a cage, such as colours. */
export interface CageValues {
  /** One set for each point, smoothed as the points are; or for each corner of each face, blended straight. */
  readonly at: 'points' | 'corners';
  readonly values: ArrayLike<number>;
}

/** The control mesh of a Catmull-Clark surface. A sharpness is the number of divisions for which a feature stays sharp. */
export interface Cage {
  readonly positions: Float64Array;
  readonly faces: readonly Polygon[];
  /** Chains of neighbouring points. */
  readonly creases?: readonly { readonly through: readonly number[]; readonly sharpness: number }[];
  readonly corners?: readonly { readonly point: number; readonly sharpness: number }[];
  /** Faces that shape the surface but are not drawn. */
  readonly holes?: readonly number[];
  /**
   * `'corners'`, the default, takes the surface out to the border and through its corners; `'edges'` rounds those
   * corners; with `'none'`, faces that touch the border only shape their neighbours.
   */
  readonly border?: 'corners' | 'edges' | 'none';
  /** Linear red, green and blue. */
  readonly colors?: CageValues;
  readonly uvs?: CageValues;
}

export interface Channel extends CageValues {
  readonly width: number;
}

/** A cage after some divisions, in packed form. */
export interface Level {
  readonly pointCount: number;
  /** The points round each face in turn; a face's start is in `starts`, which ends with the total. */
  readonly corners: Uint32Array;
  readonly starts: Uint32Array;
  /** For each corner, the sharpness of the side from it to the next. */
  readonly sideSharpness: Float32Array;
  readonly pointSharpness: Float32Array;
  readonly isHole: Uint8Array;
  /** The first holds the positions. */
  readonly channels: readonly Channel[];
}

export interface Edges {
  readonly count: number;
  /** For each corner, the edge from it to the next. */
  readonly ofCorner: Uint32Array;
  /** Two points for each edge. */
  readonly ends: Uint32Array;
  readonly faceCounts: Uint32Array;
  /** Infinite on a border, and where more than two faces meet. */
  readonly sharpness: Float32Array;
}

/** Calls `visit` with each corner, the next one round its face, and the face. */
export function forEachCorner(
  { starts }: Pick<Level, 'starts'>,
  visit: (corner: number, next: number, face: number) => void,
): void {
  for (let face = 0; face < starts.length - 1; face++) {
    const end = starts[face + 1];
    for (let corner = starts[face]; corner < end; corner++)
      visit(corner, corner + 1 < end ? corner + 1 : starts[face], face);
  }
}

export function edgesOf(level: Level): Edges {
  const { corners, pointCount, sideSharpness } = level;
  const ofCorner = new Uint32Array(corners.length);
  const ends = new Uint32Array(2 * corners.length);
  const faceCounts = new Uint32Array(corners.length);
  const sharpness = new Float32Array(corners.length);
  // The edges that start at each point, their lower end, form a linked list.
  const [latest, earlier] = [new Int32Array(pointCount).fill(-1), new Int32Array(corners.length)];
  let count = 0;
  forEachCorner(level, (corner, next) => {
    const low = Math.min(corners[corner], corners[next]);
    const high = Math.max(corners[corner], corners[next]);
    let edge = latest[low];
    while (edge >= 0 && ends[2 * edge + 1] !== high) edge = earlier[edge];
    if (edge < 0) {
      edge = count++;
      ends[2 * edge] = low;
      ends[2 * edge + 1] = high;
      earlier[edge] = latest[low];
      latest[low] = edge;
    }
    ofCorner[corner] = edge;
    faceCounts[edge]++;
    sharpness[edge] = Math.max(sharpness[edge], sideSharpness[corner]);
  });
  for (let edge = 0; edge < count; edge++) if (faceCounts[edge] !== 2) sharpness[edge] = Infinity;
  return { count, ofCorner, ends, faceCounts, sharpness };
}

function settleBorder(level: Level, border: Cage['border']): void {
  const { count, ends, faceCounts } = edgesOf(level);
  const onBorder = new Uint8Array(level.pointCount);
  for (let edge = 0; edge < count; edge++)
    if (faceCounts[edge] === 1) onBorder[ends[2 * edge]] = onBorder[ends[2 * edge + 1]] = 1;
  const faceCountAt = new Uint32Array(level.pointCount);
  for (const point of level.corners) faceCountAt[point]++;
  forEachCorner(level, (corner, _, face) => {
    const point = level.corners[corner];
    if (border === 'none' && onBorder[point]) level.isHole[face] = 1;
    if (border === 'corners' && faceCountAt[point] === 1) level.pointSharpness[point] = Infinity;
  });
}

export function firstLevel({
  positions,
  faces,
  creases = [],
  corners: tips = [],
  holes = [],
  border = 'corners',
  colors,
  uvs,
}: Cage): Level {
  const pointCount = positions.length / 3;
  const corners = Uint32Array.from(faces.flat());
  const starts = new Uint32Array(faces.length + 1);
  for (const [face, { length }] of faces.entries()) starts[face + 1] = starts[face] + length;
  const keyOf = (a: number, b: number): number => Math.min(a, b) * pointCount + Math.max(a, b);
  const creased = new Map(
    creases.flatMap(({ through, sharpness }) =>
      through.slice(1).map((point, i) => [keyOf(through[i], point), sharpness]),
    ),
  );
  const level: Level = {
    pointCount,
    corners,
    starts,
    sideSharpness: new Float32Array(corners.length),
    pointSharpness: new Float32Array(pointCount),
    isHole: new Uint8Array(faces.length),
    channels: [
      { at: 'points', values: positions, width: 3 },
      ...(colors ? [{ ...colors, width: 3 }] : []),
      ...(uvs ? [{ ...uvs, width: 2 }] : []),
    ],
  };
  forEachCorner(level, (corner, next) => {
    level.sideSharpness[corner] = creased.get(keyOf(corners[corner], corners[next])) ?? 0;
  });
  for (const { point, sharpness } of tips) level.pointSharpness[point] = sharpness;
  for (const face of holes) level.isHole[face] = 1;
  settleBorder(level, border);
  return level;
}
