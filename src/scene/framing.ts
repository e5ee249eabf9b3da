// Where a camera must stand to see all that a survey found.
import * as box from '../math/bounds.ts';
import * as mat from '../math/mat4.ts';
import { clamp, degrees, mix, TAU } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import type { Padding } from './content.ts';
import type { Size } from './frame.ts';
import type { Survey } from './measure.ts';

/** The share of the picture's width or height that the scene may fill. */
const FILL = 0.86;
/** However long a label is, the scene keeps this share. */
const LEAST_FILL = 0.3;
const ORBIT_CHECKS = 24;
const BISECTIONS = 40;
const NO_PADDING: Padding = [0, 0, 0, 0];

export interface Lens {
  /** The tangent of half the vertical field of view. */
  readonly slope: number;
  readonly size: Size;
  readonly up: Vec3;
}

export interface Framing {
  readonly target: Vec3;
  readonly distance: number;
}

/** The unit vector at an azimuth, from the front towards +X, and an elevation. The front is +Z, or -Y with Z up. */
export function directionFrom(up: Vec3, azimuth: number, elevation: number): Vec3 {
  const level = vec.add(vec.scale(vec.cross(vec.X, up), Math.cos(azimuth)), vec.scale(vec.X, Math.sin(azimuth)));
  return vec.add(vec.scale(level, Math.cos(elevation)), vec.scale(up, Math.sin(elevation)));
}

export const AZIMUTH: number = degrees(28);

function boundsOf({ bounds }: Survey): box.Bounds {
  if (box.isEmpty(bounds)) return box.around(vec.ZERO, vec.ONE);
  return box.diagonal(bounds) > 0 ? bounds : box.around(bounds[0], vec.ONE);
}

/** The lower a scene lies, the more it is seen from above. */
export function elevationFor(survey: Survey, up: Vec3): number {
  const bounds = boundsOf(survey);
  const tallness = vec.dot(box.size(bounds), up) / box.diagonal(bounds);
  return degrees(36 - 16 * Math.min(1, tallness / 0.5));
}

/** A figure in the XY plane is seen square on, and anything else from a little above and to the right. */
export function directionFor(survey: Survey, up: Vec3): Vec3 {
  const bounds = boundsOf(survey);
  const isFigure = box.size(bounds)[2] <= 1e-3 * box.diagonal(bounds);
  return isFigure ? vec.Z : directionFrom(up, AZIMUTH, elevationFor(survey, up));
}

/** A point in the camera's axes, and how steeply it may lie to the left of, below, right of and above the axis. */
interface Mark {
  readonly point: Vec3;
  readonly slopes: readonly number[];
}

function axesAt(centre: Vec3, direction: Vec3, { up }: Lens): mat.Mat4 {
  return mat.withOrigin(mat.lookAt(direction, vec.ZERO, up), centre);
}

function marksOf(survey: Survey, { slope, size }: Lens, axes: mat.Mat4): Mark[] {
  const toCamera = mat.invert(axes) ?? mat.IDENTITY;
  const rooms = box.diagonal(survey.bounds) > 0 ? survey.rooms : [{ bounds: boundsOf(survey) }];
  const marks = rooms.flatMap(({ bounds, padding = NO_PADDING }) => {
    const slopes = padding.map((pixels, side) => {
      const half = size[side % 2] / 2;
      // Padding may use most of the margin.
      const fill = clamp(0.96 - pixels / half, LEAST_FILL, FILL);
      return (slope * fill * half) / (size[1] / 2);
    });
    const corners = box.diagonal(bounds) > 0 ? box.corners(bounds) : [bounds[0]];
    return corners.map((corner) => ({ point: mat.transformPoint(toCamera, corner), slopes }));
  });
  return outermost(marks);
}

/** The marks that can decide a view: the nearest, and for each side and each slope, the first to cross that side. */
function outermost(marks: readonly Mark[]): Mark[] {
  const nearest = marks.reduce((best, mark) => (mark.point[2] > best.point[2] ? mark : best));
  const bySide = NO_PADDING.flatMap((_, side) => {
    const reach = ({ point, slopes }: Mark): number => (side < 2 ? -1 : 1) * point[side % 2] + slopes[side] * point[2];
    const best = new Map<number, Mark>();
    for (const mark of marks) {
      const rival = best.get(mark.slopes[side]);
      if (!rival || reach(mark) > reach(rival)) best.set(mark.slopes[side], mark);
    }
    return [...best.values()];
  });
  return [...new Set([nearest, ...bySide])];
}

/** The least and the most that the camera may be moved along one of its axes, at a distance, to see every mark. */
function slack(marks: readonly Mark[], axis: 0 | 1, distance: number): [number, number] {
  let [least, most] = [-Infinity, Infinity];
  for (const { point, slopes } of marks) {
    least = Math.max(least, point[axis] - slopes[axis + 2] * (distance - point[2]));
    most = Math.min(most, point[axis] + slopes[axis] * (distance - point[2]));
  }
  return [least, most];
}

/** The nearest view from a direction. Unless `target` is given, the camera also moves sideways to centre the scene. */
export function frameFrom(survey: Survey, lens: Lens, direction: Vec3, target?: Vec3): Framing {
  const bounds = boundsOf(survey);
  const centre = target ?? box.centre(bounds);
  const axes = axesAt(centre, direction, lens);
  const marks = marksOf(survey, lens, axes);
  if (!target) {
    let [near, far] = [leastDistance(marks, bounds), centredDistance(marks, bounds)];
    for (let i = 0; i < BISECTIONS; i++) {
      const middle = (near + far) / 2;
      const fits = ([0, 1] as const).map((axis) => slack(marks, axis, middle)).every(([least, most]) => least <= most);
      [near, far] = fits ? [near, middle] : [middle, far];
    }
    const [x, y] = ([0, 1] as const).map((axis) => slack(marks, axis, far)).map(([least, most]) => (least + most) / 2);
    return { target: mat.transformPoint(axes, [x, y, 0]), distance: far };
  }
  return { target, distance: centredDistance(marks, bounds) };
}

function leastDistance(marks: readonly Mark[], bounds: box.Bounds): number {
  return marks.reduce((most, { point }) => Math.max(most, point[2]), 0) + box.diagonal(bounds) / 10;
}

/** The distance from which all marks are seen, when they are moved by `shift` and the camera stays on its axis. */
function centredDistance(marks: readonly Mark[], bounds: box.Bounds, shift: Vec3 = vec.ZERO): number {
  let distance = leastDistance(marks, bounds) + shift[2];
  for (const { point, slopes } of marks) {
    const [x, y] = [point[0] + shift[0], point[1] + shift[1]];
    distance = Math.max(
      distance,
      point[2] + shift[2] + Math.max(-x / slopes[0], -y / slopes[1], x / slopes[2], y / slopes[3]),
    );
  }
  return distance;
}

/** The nearest view that holds from every side. It looks at the height at which the scene sits best in the picture. */
export function frameAllRound(survey: Survey, lens: Lens, elevation: number): Framing {
  const bounds = boundsOf(survey);
  const centre = box.centre(bounds);
  const marks = Array.from({ length: ORBIT_CHECKS }, (_, i) =>
    marksOf(survey, lens, axesAt(centre, directionFrom(lens.up, (TAU * i) / ORBIT_CHECKS, elevation), lens)),
  ).flat();
  // From every side, raising the target by one moves the scene this way in the camera's axes.
  const sinking: Vec3 = [0, -Math.cos(elevation), -Math.sin(elevation)];
  const distanceAt = (rise: number, of = marks): number => centredDistance(of, bounds, vec.scale(sinking, rise));
  // Where the width is what limits the picture, it says nothing of the height at which to look.
  const upright = marks.map(({ point, slopes }) => ({ point, slopes: [Infinity, slopes[1], Infinity, slopes[3]] }));
  let [low, high] = [-box.diagonal(bounds) / 2, box.diagonal(bounds) / 2];
  for (let i = 0; i < BISECTIONS; i++) {
    const [lower, upper] = [mix(low, high, 1 / 3), mix(low, high, 2 / 3)];
    [low, high] = distanceAt(lower, upright) < distanceAt(upper, upright) ? [low, upper] : [lower, high];
  }
  return { target: vec.addScaled(centre, lens.up, low), distance: distanceAt(low) };
}
