// The rectangle on screen around which a title, a legend and colour bars stand.
import * as box from '../../math/bounds.ts';
import { TAU } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Padding } from '../../scene/content.ts';
import type { Easel } from './easel.ts';

/** In pixels from the view's centre, with Y up. */
export interface Rect {
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly top: number;
}

const RIM_POINTS = 32;

function rectAround(easel: Easel, points: readonly Vec3[]): Rect {
  const onScreen = points.map((point) => easel.toScreen(point));
  const [xs, ys] = [0, 1].map((axis) => onScreen.map((point) => point[axis]));
  return { left: Math.min(...xs), bottom: Math.min(...ys), right: Math.max(...xs), top: Math.max(...ys) };
}

/** Points on the cylinder that the box sweeps as it turns. They go round with the camera, and so hold still on screen. */
function rimsOf(easel: Easel): Vec3[] {
  const [x, y, z] = easel.chart.box[1];
  const [right, radius] = [easel.cameraAxis(0), Math.hypot(x, y) / Math.cos(Math.PI / RIM_POINTS)];
  return Array.from({ length: 2 * RIM_POINTS }, (_, i) => {
    const angle = Math.atan2(right[1], right[0]) + (TAU * i) / RIM_POINTS;
    return [radius * Math.cos(angle), radius * Math.sin(angle), i < RIM_POINTS ? z : -z];
  });
}

/**
 * The chart's box on screen, or nothing if the camera is among its corners. That of a solid chart holds still as the
 * camera circles it, provided that this leaves `padding` in the picture.
 */
export function surroundOf(easel: Easel, padding: Padding): Rect | undefined {
  const { chart, limits } = easel;
  const corners = box.corners(chart.box);
  if (!corners.every((corner) => easel.isInFront(corner))) return undefined;
  const tight = rectAround(easel, corners);
  if (!chart.isSolid || easel.pen.isPinned) return tight;
  const rims = rimsOf(easel);
  if (!rims.every((point) => easel.isInFront(point))) return tight;
  const [swept, margin] = [rectAround(easel, rims), easel.style.em / 2];
  const right = Math.max(tight.right, Math.min(swept.right, limits[0] - padding[2] - margin));
  return {
    left: 2 * easel.toScreen(vec.ZERO)[0] - right,
    bottom: swept.bottom,
    right,
    top: Math.max(tight.top, Math.min(swept.top, limits[1] - padding[3] - margin)),
  };
}
