// Fits shadow maps. A texel's size follows the size of a pixel where it is seen, in steps, and the grid of texels is
// fixed to the world: so shadows are as sharp for a huge floor as for a small one, and do not shimmer as things move.
// The casters decide only how much of that grid is kept.
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Casters, DirectLight } from './casters.ts';
import { CASCADE_RATIO, MIDDLE_CASCADE } from './kernel.generated.ts';
import { CONSTANT_ROW, type Row, type Rows, type ViewSpace } from './view-space.ts';

const MOST_TEXELS = 16384;
/** Texels kept around the window, for the filter and the bias. */
const MARGIN = 6;
/** Windows start and end on multiples of this, so that they seldom change, which has all that reads them drawn again. */
const ALIGNMENT = 128;
/** A cascade serves from this much of its middle distance to this much, with room for its fade and for rounding. */
const NEAREST = CASCADE_RATIO ** -0.72;
const FARTHEST = CASCADE_RATIO ** 0.58;
const FACE_DIRECTIONS: readonly Vec3[] = [vec.X, vec.Y, vec.Z].flatMap((axis) => [axis, vec.scale(axis, -1)]);

export interface SheetPlan {
  readonly projection: Rows;
  readonly width: number;
  readonly height: number;
  /** In view space. */
  readonly right: Vec3;
  readonly down: Vec3;
  /** A length in view space for a sun, and an angle for a lamp. */
  readonly texel: number;
}

export interface Shadowing {
  readonly space: ViewSpace;
  readonly casters: Pick<Casters, 'bounds' | 'receivers'>;
  /** How many pixels wide a texel should look. */
  readonly texelPixels: number;
}

/** The nearest power of the square root of 2. */
const stepped = (size: number): number => 2 ** (Math.round(2 * Math.log2(size)) / 2);

/** The distances behind an orthographic camera's window between which it can see something in a box. */
function distancesWithin(space: ViewSpace, bounds: Bounds): [number, number] {
  const [centre, half] = [space.point(box.centre(bounds)), vec.scale(box.size(bounds), 0.5 / space.unit)];
  let [near, far] = [-Infinity, Infinity];
  for (const [index, world] of [vec.X, vec.Y, vec.Z].entries()) {
    const axis = space.direction(world);
    const rate = vec.dot(axis, [...space.lean, -1]);
    const window =
      (Math.abs(axis[0]) * space.rect[2]) / (2 * space.focalAcross) +
      (Math.abs(axis[1]) * space.rect[3]) / (2 * space.focal);
    const [middle, reach] = [vec.dot(axis, centre) / rate, (half[index] + window) / Math.abs(rate)];
    if (Math.abs(rate) > 1e-9) [near, far] = [Math.max(near, middle - reach), Math.min(far, middle + reach)];
  }
  return [near, far];
}

/** The corners of the part of the view that a cascade serves. */
function sliceOf({ space, casters }: Shadowing, middle: number): Vec3[] {
  const [left, top, width, height] = space.rect;
  const distances = space.perspective
    ? [middle * NEAREST, middle * FARTHEST]
    : distancesWithin(space, casters.receivers);
  return distances.flatMap((distance) =>
    [0, 1, 2, 3].map((corner) => space.unproject(left + (corner & 1) * width, top + (corner >> 1) * height, distance)),
  );
}

/** Whole texels around what some boxes have in common, made coarser if there would be too many. */
function windowOf(
  boxes: readonly Bounds[],
  finest: number,
): { texel: number; start: number[]; size: number[] } | undefined {
  const least = [0, 1].map((axis) => Math.max(...boxes.map(([min]) => min[axis])));
  const most = [0, 1].map((axis) => Math.min(...boxes.map(([, max]) => max[axis])));
  const span = Math.max(most[0] - least[0], most[1] - least[1], finest);
  const texel = finest * 2 ** Math.max(0, Math.ceil(Math.log2(span / finest / (MOST_TEXELS - 3 * ALIGNMENT))));
  const start = least.map((value) => ALIGNMENT * Math.floor((value / texel - MARGIN) / ALIGNMENT));
  const size = most.map((value, axis) => ALIGNMENT * Math.ceil((value / texel + MARGIN) / ALIGNMENT) - start[axis]);
  const isOpen = size.every((texels, axis) => most[axis] - least[axis] > -MARGIN * texel && texels <= MOST_TEXELS);
  return isOpen ? { texel, start, size } : undefined;
}

/** Right and down, in the world, for a sheet seen from the direction `back`, mirrored if the camera is. */
function axesOf(back: Vec3, { handedness }: ViewSpace): [Vec3, Vec3] {
  const right = vec.normalize(vec.cross(Math.abs(back[1]) < 0.9999 ? vec.Y : vec.Z, back));
  return [vec.scale(right, handedness), vec.cross(right, back)];
}

function rowOf(weights: Vec3, constant: number): Row {
  return [...weights, constant];
}

function sunSheet(shadowing: Shadowing, toSun: Vec3, middle: number): SheetPlan | undefined {
  const { space, casters, texelPixels } = shadowing;
  const finest = stepped((texelPixels * middle * space.unit) / space.focal) / space.unit;
  const worldAxes = axesOf(toSun, space);
  const [right, down] = worldAxes.map((axis) => space.direction(axis));
  // Where the view's origin falls on the world's grid.
  const offsets = worldAxes.map((axis) => vec.dot(axis, space.origin) / space.unit);
  const flatten = (points: Vec3[]): Bounds =>
    box.ofPoints(points.flatMap((point) => [vec.dot(point, right) + offsets[0], vec.dot(point, down) + offsets[1], 0]));
  const casterCorners = box.corners(casters.bounds).map((corner) => space.point(corner));
  const window = windowOf([flatten(sliceOf(shadowing, middle)), flatten(casterCorners)], finest);
  if (!window) return undefined;
  const { texel, start, size } = window;
  const [x, y] = [right, down].map((axis, i) => rowOf(vec.scale(axis, 1 / texel), offsets[i] / texel - start[i]));
  const depth = rowOf(vec.scale(space.direction(toSun), 1 / texel), 0);
  return { projection: [x, y, depth, CONSTANT_ROW], width: size[0], height: size[1], right, down, texel };
}

function lampSheet(shadowing: Shadowing, position: Vec3, middle: number, face: number): SheetPlan | undefined {
  const { space, casters, texelPixels } = shadowing;
  const lamp = space.point(position);
  const [left, top, width, height] = space.rect;
  const focus = space.unproject(left + width / 2, top + height / 2, space.perspective ? middle : 0);
  const seenHeight = (middle * height) / space.focal;
  const finest = stepped((texelPixels * middle) / space.focal / Math.max(vec.distance(lamp, focus), 0.7 * seenHeight));
  const ahead = space.direction(FACE_DIRECTIONS[face]);
  const [right, down] = axesOf(vec.scale(FACE_DIRECTIONS[face], -1), space).map((axis) => space.direction(axis));
  const wholeFace = box.around(vec.ZERO, vec.ONE);
  const flatten = (points: Vec3[]): Bounds => {
    const rays = points.map((point) => vec.sub(point, lamp));
    const inFront = rays.filter((ray) => vec.dot(ray, ahead) > 0);
    if (inFront.length > 0 && inFront.length < rays.length) return wholeFace;
    return box.ofPoints(
      inFront.flatMap((ray) => vec.scale([vec.dot(ray, right), vec.dot(ray, down), 0], 1 / vec.dot(ray, ahead))),
    );
  };
  const casterCorners = box.corners(casters.bounds).map((corner) => space.point(corner));
  const window = windowOf([wholeFace, flatten(sliceOf(shadowing, middle)), flatten(casterCorners)], finest);
  if (!window) return undefined;
  const { texel, start, size } = window;
  const fromLamp = (weights: Vec3): Row => rowOf(weights, -vec.dot(weights, lamp));
  const [x, y] = [right, down].map((axis, i) => fromLamp(vec.addScaled(vec.scale(axis, 1 / texel), ahead, -start[i])));
  return { projection: [x, y, CONSTANT_ROW, fromLamp(ahead)], width: size[0], height: size[1], right, down, texel };
}

/** The sheet for one cascade of a light, and one face if it is a lamp. Nothing, if no shadow can fall there. */
export function planSheet(
  shadowing: Shadowing,
  light: DirectLight,
  cascade: number,
  face: number,
): SheetPlan | undefined {
  if (box.isEmpty(shadowing.casters.bounds)) return undefined;
  const middle = CASCADE_RATIO ** (cascade - MIDDLE_CASCADE);
  return light.kind === 'sun'
    ? sunSheet(shadowing, light.direction, middle)
    : lampSheet(shadowing, light.position, middle, face);
}
