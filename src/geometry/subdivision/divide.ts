// One step of Catmull-Clark subdivision, with the semi-sharp creases of DeRose, Kass and Truong (1998).
// The new points are the old ones, then one for each edge, then one for each face; each corner becomes a quad.
import { mix } from '../../math/scalar.ts';
import { type Channel, type Edges, edgesOf, forEachCorner, type Level } from './cage.ts';

/** For each point, how many edges meet there, how many of them are sharp, and their summed sharpness. */
interface Stars {
  readonly valence: Uint32Array;
  readonly sharpCount: Uint32Array;
  readonly sharpSum: Float32Array;
}

function starsOf({ pointCount }: Level, { count, ends, sharpness }: Edges): Stars {
  const stars = {
    valence: new Uint32Array(pointCount),
    sharpCount: new Uint32Array(pointCount),
    sharpSum: new Float32Array(pointCount),
  };
  for (let end = 0; end < 2 * count; end++) {
    stars.valence[ends[end]]++;
    if (sharpness[end >> 1] > 0) stars.sharpCount[ends[end]]++;
    stars.sharpSum[ends[end]] += sharpness[end >> 1];
  }
  return stars;
}

/** One number of each point, and its sums over each point's surroundings. */
interface Sums {
  readonly ofFace: Float64Array;
  readonly facesOfEdge: Float64Array;
  readonly facesOfPoint: Float64Array;
  readonly neighbours: Float64Array;
  readonly sharpNeighbours: Float64Array;
}

function sumsOf(level: Level, edges: Edges, { values, width }: Channel, k: number): Sums {
  const { corners, starts, pointCount } = level;
  const [ofFace, facesOfEdge] = [new Float64Array(starts.length - 1), new Float64Array(edges.count)];
  const [facesOfPoint, neighbours, sharpNeighbours] = [0, 1, 2].map(() => new Float64Array(pointCount));
  for (let face = 0; face < ofFace.length; face++) {
    const first = starts[face];
    const end = starts[face + 1];
    let middle = 0;
    for (let corner = first; corner < end; corner++) middle += values[width * corners[corner] + k] / (end - first);
    ofFace[face] = middle;
    for (let corner = first; corner < end; corner++) {
      facesOfEdge[edges.ofCorner[corner]] += middle;
      facesOfPoint[corners[corner]] += middle;
    }
  }
  for (let end = 0; end < 2 * edges.count; end++) {
    const other = values[width * edges.ends[end ^ 1] + k];
    neighbours[edges.ends[end]] += other;
    if (edges.sharpness[end >> 1] > 0) sharpNeighbours[edges.ends[end]] += other;
  }
  return { ofFace, facesOfEdge, facesOfPoint, neighbours, sharpNeighbours };
}

interface PointRule {
  smooth(own: number, valence: number, neighbours: number, faces: number): number;
  crease(own: number, neighbours: number): number;
}

const NEXT_LEVEL: PointRule = {
  smooth: (own, n, neighbours, faces) => ((n - 2) * own + (neighbours + faces) / n) / n,
  crease: (own, neighbours) => (6 * own + neighbours) / 8,
};

/** Where endless division would take a point that only quads surround. */
const LIMIT: PointRule = {
  smooth: (own, n, neighbours, faces) => (n * (n - 1) * own + 2 * neighbours + 4 * faces) / (n * (n + 5)),
  crease: (own, neighbours) => (4 * own + neighbours) / 6,
};

function movedPoint(rule: PointRule, level: Level, stars: Stars, sums: Sums, point: number, own: number): number {
  const [valence, sharpCount] = [stars.valence[point], stars.sharpCount[point]];
  if (valence === 0) return own;
  const smooth = rule.smooth(own, valence, sums.neighbours[point], sums.facesOfPoint[point]);
  const sharp = sharpCount === 2 ? rule.crease(own, sums.sharpNeighbours[point]) : own;
  const creased = sharpCount < 2 ? smooth : mix(smooth, sharp, Math.min(1, stars.sharpSum[point] / sharpCount));
  return mix(creased, own, Math.min(1, level.pointSharpness[point]));
}

function dividePoints(level: Level, edges: Edges, stars: Stars, channel: Channel): Float64Array {
  const { values, width } = channel;
  const { pointCount } = level;
  const divided = new Float64Array(width * (pointCount + edges.count + level.starts.length - 1));
  for (let k = 0; k < width; k++) {
    const valueAt = (point: number): number => values[width * point + k];
    const sums = sumsOf(level, edges, channel, k);
    for (let point = 0; point < pointCount; point++) {
      divided[width * point + k] = movedPoint(NEXT_LEVEL, level, stars, sums, point, valueAt(point));
    }
    for (let edge = 0; edge < edges.count; edge++) {
      const ends = valueAt(edges.ends[2 * edge]) + valueAt(edges.ends[2 * edge + 1]);
      divided[width * (pointCount + edge) + k] = mix(
        (ends + sums.facesOfEdge[edge]) / 4,
        ends / 2,
        Math.min(1, edges.sharpness[edge]),
      );
    }
    for (let face = 0; face < sums.ofFace.length; face++)
      divided[width * (pointCount + edges.count + face) + k] = sums.ofFace[face];
  }
  return divided;
}

function divideCorners(level: Level, { values, width }: Channel): Float64Array {
  const { starts } = level;
  const divided = new Float64Array(4 * values.length);
  forEachCorner(level, (corner, next, face) => {
    for (let k = 0; k < width; k++) {
      let middle = 0;
      for (let other = starts[face]; other < starts[face + 1]; other++)
        middle += values[width * other + k] / (starts[face + 1] - starts[face]);
      const halfway = (values[width * corner + k] + values[width * next + k]) / 2;
      divided[width * 4 * corner + k] = values[width * corner + k];
      divided[width * (4 * corner + 1) + k] = divided[width * (4 * next + 3) + k] = halfway;
      divided[width * (4 * corner + 2) + k] = middle;
    }
  });
  return divided;
}

export function divide(level: Level): Level {
  const edges = edgesOf(level);
  const stars = starsOf(level, edges);
  const quadCount = level.corners.length;
  const firstFacePoint = level.pointCount + edges.count;
  const pointCount = firstFacePoint + level.starts.length - 1;
  const [corners, sideSharpness, isHole] = [
    new Uint32Array(4 * quadCount),
    new Float32Array(4 * quadCount),
    new Uint8Array(quadCount),
  ];
  forEachCorner(level, (corner, next, face) => {
    const edge = edges.ofCorner[corner];
    corners[4 * corner] = level.corners[corner];
    corners[4 * corner + 1] = corners[4 * next + 3] = level.pointCount + edge;
    corners[4 * corner + 2] = firstFacePoint + face;
    sideSharpness[4 * corner] = sideSharpness[4 * next + 3] = Math.max(0, edges.sharpness[edge] - 1);
    isHole[corner] = level.isHole[face];
  });
  const pointSharpness = new Float32Array(pointCount);
  pointSharpness.set(level.pointSharpness.map((sharpness) => Math.max(0, sharpness - 1)));
  const channels = level.channels.map((channel) => ({
    ...channel,
    values: channel.at === 'points' ? dividePoints(level, edges, stars, channel) : divideCorners(level, channel),
  }));
  const starts = new Uint32Array(quadCount + 1).map((_, quad) => 4 * quad);
  return { pointCount, corners, starts, sideSharpness, pointSharpness, isHole, channels };
}

/** The points of a divided cage, moved on to the surface itself. */
export function limitPositions(level: Level, edges: Edges): Float64Array {
  const stars = starsOf(level, edges);
  const { values } = level.channels[0];
  const positions = new Float64Array(values.length);
  for (let k = 0; k < 3; k++) {
    const sums = sumsOf(level, edges, level.channels[0], k);
    for (let point = 0; point < level.pointCount; point++) {
      positions[3 * point + k] = movedPoint(LIMIT, level, stars, sums, point, values[3 * point + k]);
    }
  }
  return positions;
}
