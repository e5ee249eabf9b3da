// The user's own camera, as the fields of the Camera panel state it.
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import * as mat from '../../math/mat4.ts';
import { axisAngle } from '../../math/quat.ts';
import { clamp, degrees, inDegrees } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Camera } from '../../scene/frame.ts';

export interface Lens {
  readonly from: Vec3;
  readonly to: Vec3;
  readonly up: Vec3;
  /** In degrees. */
  readonly roll: number;
  readonly fov: number;
  /** Whether it leaves out perspective. What it shows at `to` is the same either way. */
  readonly isFlat?: boolean;
  /** As RenderMan's cameras are. */
  readonly isMirrored?: boolean;
}

const STEEPEST = Math.PI / 2 - 0.01;

/** How much it shows at `to`, from bottom to top. */
export const heightOf = ({ from, to, fov }: Lens): number => 2 * vec.distance(from, to) * Math.tan(degrees(fov) / 2);

export function cameraOf(lens: Lens): Camera {
  const { from, to, up, roll, isFlat, isMirrored } = lens;
  const turned = mat.multiply(mat.lookAt(from, to, up), mat.rotation(axisAngle(vec.Z, degrees(roll))));
  return {
    matrix: isMirrored ? mat.multiply(turned, mat.scaling([-1, 1, 1])) : turned,
    projection: isFlat ? 'orthographic' : 'perspective',
    screen: { distance: vec.distance(from, to), size: heightOf(lens) },
    shift: [0, 0],
  };
}

/** `up` is the film's. A model that is shown with its own axis upright has another, which a level camera betrays. */
export function lensOf({ matrix, screen, projection }: Camera, filmsUp: Vec3): Lens {
  const [right, above] = [mat.column(matrix, 0), mat.column(matrix, 1)];
  const isLevel = (axis: Vec3): boolean => Math.abs(vec.dot(right, axis)) < 1e-6 && vec.dot(above, axis) > 0;
  const up = [filmsUp, vec.Z, vec.Y].find(isLevel) ?? filmsUp;
  const [from, to] = [mat.origin(matrix), mat.transformPoint(matrix, [0, 0, -screen.distance])];
  const level = mat.lookAt(from, to, up);
  const roll = Math.atan2(-vec.dot(above, mat.column(level, 0)), vec.dot(above, mat.column(level, 1)));
  const fov = 2 * Math.atan(screen.size / 2 / screen.distance);
  const kind = { isFlat: projection === 'orthographic', isMirrored: mat.determinant(matrix) < 0 };
  return { from, to, up, roll: Number(inDegrees(roll).toFixed(6)) + 0, fov: inDegrees(fov), ...kind };
}

/** After a drag, which is in heights of the picture, rightward and down. */
export function orbited(lens: Lens, [across, down]: Vec2): Lens {
  const { from, to, up, isMirrored } = lens;
  const arm = vec.sub(from, to);
  const elevation = Math.asin(clamp(vec.dot(vec.normalize(arm), up), -1, 1));
  const pitch = clamp(elevation + Math.PI * down, -STEEPEST, STEEPEST) - elevation;
  const raised = axisAngle(mat.column(mat.lookAt(from, to, up), 0), -pitch).rotate(arm);
  return { ...lens, from: vec.add(to, axisAngle(up, (isMirrored ? 1 : -1) * Math.PI * across).rotate(raised)) };
}

export function panned(lens: Lens, [across, down]: Vec2): Lens {
  const step = vec.scale(mat.transformDirection(cameraOf(lens).matrix, [-across, down, 0]), heightOf(lens));
  return { ...lens, from: vec.add(lens.from, step), to: vec.add(lens.to, step) };
}

export const zoomed = (lens: Lens, factor: number): Lens => ({ ...lens, from: vec.mix(lens.to, lens.from, factor) });

/** Looking the same way, with a box in the middle of the picture. */
export function framing(lens: Lens, bounds: Bounds): Lens {
  const to = box.centre(bounds);
  const factor = (1.6 * box.diagonal(bounds)) / heightOf(lens) || 1;
  return { ...lens, to, from: vec.addScaled(to, vec.sub(lens.from, lens.to), factor) };
}

/** Flat, from a side, at what another lens looks at. It stands far back, so that nothing is behind it. */
export function fromSide(lens: Lens, side: 'top' | 'front' | 'side'): Lens {
  const front: Vec3 = lens.up[2] === 1 ? [0, -1, 0] : vec.Z;
  const fov = 1;
  const distance = (1.2 * heightOf(lens)) / (2 * Math.tan(degrees(fov) / 2));
  const from = vec.addScaled(lens.to, { top: lens.up, front, side: vec.X }[side], distance);
  return { ...lens, from, up: side === 'top' ? vec.scale(front, -1) : lens.up, roll: 0, fov, isFlat: true };
}

/** Part of the way between two, as a script's camera goes. */
export function between(a: Lens, b: Lens, share: number): Lens {
  const mix = (first: number, last: number): number => first + (last - first) * share;
  return {
    ...a,
    from: vec.mix(a.from, b.from, share),
    to: vec.mix(a.to, b.to, share),
    roll: mix(a.roll, b.roll),
    fov: mix(a.fov, b.fov),
  };
}
