// How long an edge may be at each place.
import type { CameraSpaces } from '../run/spaces.ts';

/** Takes a point in the current space. */
export type Gauge = (x: number, y: number, z: number) => number;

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
  return (x, y, z) => {
    const edge = isFlat ? flatEdge : perDepth * Math.max(Math.abs(z), nearest);
    if (isEverywhere) return edge;
    const depth = isFlat ? 1 : z;
    const beside = (Math.abs(across * x + leanX * z) - wide * depth) / slantX;
    const above = (Math.abs(leanY * z - down * y) - high * depth) / slantY;
    return edge + GROWTH * Math.max(0, beside, above);
  };
}
