// The walls and axes of a chart in space. Grids go on the far walls and axes on the near edges, wherever the camera is.
import * as box from '../../math/bounds.ts';
import { clamp, degrees, mix } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Padding } from '../../scene/content.ts';
import { AXES, perAxis } from '../chart.ts';
import { LAYERS } from '../mark.ts';
import type { Tick } from '../ticks.ts';
import type { Easel } from './easel.ts';
import { type FrameRule, GRID_OPACITY } from './flat-frame.ts';
import { depthOf, drawRuler, type Ruler, ticksFor } from './ruler.ts';
import { ramp, type Style } from './style.ts';

const UNITS = [vec.X, vec.Y, vec.Z];
/**
 * Axes change edges this far from the square-on views, at which cameras often rest. An axis of the floor has left the
 * side before the upright one slides along it.
 */
const [UPRIGHT_BIAS, FLOOR_BIAS] = [degrees(3.5), degrees(7.5)];
/** Half the angle over which each does so. */
const CHANGEOVER = degrees(2);
/** Ticks are chosen for an axis that is this much foreshortened, and thinned when it is more. */
const FORESHORTENING = 0.8;
/** A grid line nearer than this share of the wall to its edge would only double that edge. */
const CLEAR_OF_EDGE = 0.05;

export function solidPadding({ graduations: [x, y, z] }: FrameRule, style: Style): Padding {
  const [side, below] = [false, true].map((isLevel) =>
    Math.max(depthOf(x, style, isLevel), depthOf(y, style, isLevel)),
  );
  return [Math.max(0.7 * side, depthOf(z, style, false)), 1.1 * below, 0.7 * side, style.em / 2];
}

function drawWall(easel: Easel, axis: number, ticks: readonly Tick[][]): void {
  const { chart, style } = easel;
  const facing = easel.toCamera[axis];
  // A wall fades as it turns edge on, before it changes sides.
  const opacity = ramp(0.01, axis === 2 ? 0.06 : 0.16, Math.abs(facing));
  const [u, v] = AXES.filter((other) => other !== axis);
  const pointAt = (a: number, b: number): Vec3 =>
    perAxis((k) => mix(chart.box[0][k], chart.box[1][k], k === u ? a : k === v ? b : Number(facing < 0)));
  const corners = [pointAt(0, 0), pointAt(1, 0), pointAt(1, 1), pointAt(0, 1)];
  const inner = (along: readonly Tick[]): number[] =>
    along
      .filter(({ text, fraction }) => text && Math.abs(fraction - 0.5) < 0.5 - CLEAR_OF_EDGE)
      .map(({ fraction }) => fraction);
  const grid = [
    [...corners, corners[0]],
    ...inner(ticks[u]).map((a) => [pointAt(a, 0), pointAt(a, 1)]),
    ...inner(ticks[v]).map((b) => [pointAt(0, b), pointAt(1, b)]),
  ];
  const look = { width: Math.max(1, 0.7 * style.lineWidth) };
  easel.lines(grid, {
    key: `grid ${axis}`,
    color: style.ink,
    opacity: 1.4 * GRID_OPACITY * opacity,
    layer: LAYERS.grid,
    look,
  });
}

/** The side of the box that is near the camera along X and along Y: -1 or 1, and in between while it changes. */
function nearSides(easel: Easel, bias: number): Vec2 {
  const toCamera = easel.toCamera;
  // From straight above, the foot of the picture counts as near.
  const [x, y] = vec.addScaled(toCamera, easel.cameraAxis(1), -0.5 * toCamera[2]);
  const azimuth = Math.atan2(y, x) + bias;
  return [clamp(Math.cos(azimuth) / CHANGEOVER, -1, 1), clamp(Math.sin(azimuth) / CHANGEOVER, -1, 1)];
}

export function drawSolidFrame(easel: Easel, { graduations, hasGrid }: FrameRule): void {
  const { chart, style } = easel;
  const half = vec.scale(box.size(chart.box), 0.5);
  const ticks = AXES.map((axis) => {
    const pixels = 2 * half[axis] * easel.pixelsPerUnit(vec.ZERO, UNITS[axis]);
    return ticksFor(graduations[axis], style, FORESHORTENING * pixels, axis < 2);
  });
  if (hasGrid) for (const axis of AXES) drawWall(easel, axis, ticks);
  const [sides, isFromBelow] = [nearSides(easel, FLOOR_BIAS), easel.toCamera[2] < -0.02];
  // From high above, the floor's edges are hidden within those of the top, to which the axes rise.
  const level = isFromBelow ? half[2] : mix(-half[2], half[2], ramp(0.92, 0.95, easel.toCamera[2]));
  const edge = (axis: number, middle: Vec3): Pick<Ruler, 'from' | 'to' | 'ticks' | 'label' | 'inside'> => ({
    from: vec.addScaled(middle, UNITS[axis], -half[axis]),
    to: vec.addScaled(middle, UNITS[axis], half[axis]),
    ticks: ticks[axis],
    label: graduations[axis].label,
    inside: axis === 2 ? vec.ZERO : [0, 0, middle[2] * 0.9],
  });
  // An axis that is seen end on has no room for its numbers.
  const breadth = (axis: number): number => ramp(0.08, 0.14, vec.length(vec.cross(easel.toCamera, UNITS[axis])));
  for (const axis of [0, 1]) {
    for (const side of [-1, 1]) {
      const outward = vec.scale(UNITS[1 - axis], side);
      const middle = vec.addScaled([0, 0, level], outward, half[1 - axis]);
      const opacity = (breadth(axis) * (1 + side * sides[1 - axis])) / 2;
      drawRuler(easel, {
        ...edge(axis, middle),
        key: `axis ${axis} ${side}`,
        outward,
        opacity,
        isFlipped: isFromBelow,
        rank: axis,
      });
    }
  }
  // The upright axis is at the left corner, and slides along the left wall to the next.
  const [nearX, nearY] = nearSides(easel, UPRIGHT_BIAS);
  const corner: Vec3 = [nearY * half[0], -nearX * half[1], 0];
  const outward = vec.normalize(vec.reject(vec.scale(easel.cameraAxis(0), -1), vec.Z));
  drawRuler(easel, { ...edge(2, corner), key: 'axis 2', outward, opacity: breadth(2), isFlipped: true, rank: 2 });
}
