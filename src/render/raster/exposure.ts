// Motion blur is the mean of pictures drawn through the shutter's time. This judges how many it takes.
import { localBounds, matrixOfInstance } from '../../geometry/extent.ts';
import type { Geometry } from '../../geometry/geometry.ts';
import * as box from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Frame, Item, Size, View } from '../../scene/frame.ts';
import { Projection, pixelRect } from '../../scene/projection.ts';
import { isSame } from '../../time/reuse.ts';

/** Frames to be averaged, each made only when it is drawn. */
export interface Exposure {
  readonly count: number;
  frame(index: number): Frame;
}

/** In pixels from one picture to the next. With its soft edges, a thing then leaves an even streak. */
const LONGEST_STEP = 1.5;
const MOST_PICTURES = { draft: 8, standard: 48 };
/** For a change whose size on screen is not known, such as that of a shadow. */
const USUAL_PIXELS = 12;
/** Shares of the shutter's time. They are uneven, so that what goes round in step with it is not taken to be still. */
const PROBES = [0, 0.382, 1 - 1e-4];
/** About this many vertices, and this many copies, of each item are followed. */
const FOLLOWED = 48;

function* someOf(count: number): Generator<number> {
  const step = Math.ceil(count / FOLLOWED) | 1;
  for (let index = count - 1; index >= 0; index -= step) yield index;
}

const vertexCountOf = (geometry: Geometry): number => ('positions' in geometry ? geometry.positions.length / 3 : 0);

function landmarksOf({ geometry, instances }: Item, byVertex: boolean): Vec3[] {
  const own =
    byVertex && 'positions' in geometry && !instances
      ? [...someOf(vertexCountOf(geometry))].map((index) => vec.read(geometry.positions, index))
      : box.corners(localBounds(geometry));
  if (!instances) return own;
  return [...someOf(instances.count)].flatMap((index) => {
    const matrix = matrixOfInstance(instances, index);
    return [own[0], own[3], own[5]].map((point) => mat.transformPoint(matrix, point));
  });
}

/** How far apart two places on screen are, as far as that can be seen. */
function pixelsBetween(a: Vec3, b: Vec3, { size: [width, height], camera }: Projection): number {
  if (camera.projection === 'perspective' && !(a[2] > 0 && b[2] > 0)) return 0;
  const isOff = (axis: number, side: number): boolean =>
    Math.max(a[axis], b[axis]) < -side / 4 || Math.min(a[axis], b[axis]) > 1.25 * side;
  return isOff(0, width) || isOff(1, height) ? 0 : Math.hypot(a[0] - b[0], a[1] - b[1]) || 0;
}

function pixelsMovedIn(views: readonly [View, View], frame: Frame, size: Size): number {
  const [before, after] = views.map(({ camera, rect }) => {
    const [, , width, height] = pixelRect(rect, frame.size);
    return new Projection(camera, [width, height]);
  });
  const isSteady = isSame(before.camera, after.camera);
  const moved = (from: Vec3, to: Vec3): number => pixelsBetween(before.project(from), after.project(to), before);
  // What fills the picture, as a floor or a panorama does, has no corners in it.
  const { distance, size: height } = before.camera.screen;
  const window = box.corners(box.around([0, 0, -distance], [height / 2, height / 2, distance / 2]));
  let most = Math.max(
    ...window.map((corner) => mat.transformPoint(before.camera.matrix, corner)).map((at) => moved(at, at)),
  );
  let isUnknown = !isSame(views[0].rect, views[1].rect);
  const later = new Map(views[1].items.map((item) => [item.id, item]));
  for (const item of views[0].items) {
    const next = later.get(item.id);
    if (!next || (isSteady && isSame(item, next))) continue;
    const byVertex = vertexCountOf(item.geometry) === vertexCountOf(next.geometry);
    const [from, to] = [landmarksOf(item, byVertex), landmarksOf(next, byVertex)];
    const [first, last] = [before.worldMatrixOf(item), after.worldMatrixOf(next)];
    const count = from.length === to.length ? from.length : 0;
    const paths = from
      .slice(0, count)
      .map((point, i) => moved(mat.transformPoint(first, point), mat.transformPoint(last, to[i])));
    most = Math.max(most, ...paths);
    isUnknown ||= !byVertex || (!paths.some(Boolean) && !isSame(first, last)) || count === 0;
  }
  const shadows = views.map(({ lights }) =>
    lights.filter((light) => (light.kind === 'ambient' ? light.environment : light.shadows)),
  );
  isUnknown ||= !isSame(shadows[0], shadows[1]);
  return Math.max((most * size[1]) / frame.size[1], isUnknown ? USUAL_PIXELS / 2 : 0);
}

function pixelsMoved(before: Frame, after: Frame, size: Size): number {
  const moves = before.views.map((view) => {
    const next = after.views.find(({ id }) => id === view.id);
    return next ? pixelsMovedIn([view, next], before, size) : 0;
  });
  return Math.max(0, ...moves);
}

/**
 * What a shutter sees from `time` through the next `seconds`; or just the first Frame, if nothing changes meanwhile.
 * What is pinned stays as it was when the shutter opened.
 */
export function exposureOf(
  frameAt: (t: number) => Frame,
  [time, seconds]: readonly [number, number],
  { size, quality = 'standard' }: { size?: Size; quality?: keyof typeof MOST_PICTURES },
): Frame | Exposure {
  const [first, middle, last] = PROBES.map((share) => frameAt(time + share * seconds));
  if (isSame(first.views, middle.views) && isSame(first.views, last.views)) return first;
  const pixels = pixelsMoved(first, middle, size ?? first.size) + pixelsMoved(middle, last, size ?? first.size);
  const count = clamp(Math.ceil(pixels / LONGEST_STEP), 1, MOST_PICTURES[quality]);
  const pinned = new Map(first.views.map(({ id, overlay }) => [id, overlay]));
  const frame = (index: number): Frame => {
    const { views } = frameAt(time + (seconds * (index + 0.5)) / count);
    return { ...first, views: views.map((view) => ({ ...view, overlay: pinned.get(view.id) ?? view.overlay })) };
  };
  return count > 1 ? { count, frame } : frame(0);
}
