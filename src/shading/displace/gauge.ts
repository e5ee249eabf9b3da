// How long an edge may be at each place.
import type { CameraSpaces } from '../run/spaces.ts';

/** It works in the current space. */
export interface Gauge {
  longestAt(x: number, y: number, z: number): number;
  /** Of the edge between the points at two offsets. It is exactly the same for the edge the other way round. */
  squaredLength(points: Float64Array, a: number, b: number): number;
}

/** Length along the line of sight counts for this share, as little of it shows. */
const FORESHORTENING = 0.25;

function squaredLengthFor(isFlat: boolean, share: number): Gauge['squaredLength'] {
  const hidden = 1 - share * share;
  return (p, a, b) => {
    const dx = p[a] - p[b];
    const dy = p[a + 1] - p[b + 1];
    const dz = p[a + 2] - p[b + 2];
    const x = isFlat ? 0 : p[a] + p[b];
    const y = isFlat ? 0 : p[a + 1] + p[b + 1];
    const z = isFlat ? 1 : p[a + 2] + p[b + 2];
    const along = dx * x + dy * y + dz * z;
    return dx * dx + dy * dy + dz * dz - (hidden * along * along) / (x * x + y * y + z * z + 1e-300);
  };
}

/** Leaves every triangle whole. */
export const NO_GAUGE: Gauge = { longestAt: () => 1e18, squaredLength: () => 0 };

/** Triangles whose longest side is this many pixels cover about one each. */
const EDGE_PIXELS = 2.5;
/** What lies this far outside the picture, as a share of its height, may be displaced into it. */
const MARGIN = 0.15;
/** Edges grow by this share of their distance outside that. It must be small for halving to come to an end. */
const GROWTH = 0.1;
/** What is nearer than this share of the distance that the camera looks at is diced no finer for it. */
const NEAREST = 0.02;

/** For triangles of `area` pixels each. Unless `isEverywhere`, what is out of sight is diced coarsely, for its shadow. */
export function gaugeFor({ camera, size, unit, toNdc }: CameraSpaces, area: number, isEverywhere: boolean): Gauge {
  const isFlat = camera.projection === 'orthographic';
  const [across, down] = [toNdc[0], -toNdc[5]];
  const [leanX, leanY] = isFlat ? [toNdc[8], toNdc[9]] : [toNdc[8] - 0.5, toNdc[9] - 0.5];
  const perDepth = Math.min(GROWTH, (EDGE_PIXELS * Math.sqrt(area)) / (down * size[1]));
  const flatEdge = (EDGE_PIXELS * Math.sqrt(area)) / (down * size[1]);
  const nearest = (NEAREST * camera.screen.distance) / unit;
  const [wide, high] = [0.5 + (MARGIN * size[1]) / size[0], 0.5 + MARGIN];
  const [slantX, slantY] = [Math.hypot(across, isFlat ? 0 : wide), Math.hypot(down, isFlat ? 0 : high)];
  const longestAt: Gauge['longestAt'] = (x, y, z) => {
    const edge = isFlat ? flatEdge : perDepth * Math.max(Math.abs(z), nearest);
    if (isEverywhere) return edge;
    const depth = isFlat ? 1 : z;
    const beside = (Math.abs(across * x + leanX * z) - wide * depth) / slantX;
    const above = (Math.abs(leanY * z - down * y) - high * depth) / slantY;
    return edge + GROWTH * Math.max(0, beside, above);
  };
  return { longestAt, squaredLength: squaredLengthFor(isFlat, isEverywhere ? 1 : FORESHORTENING) };
}
