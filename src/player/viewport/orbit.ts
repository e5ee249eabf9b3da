// The viewer's own camera. It is kept as a change to the film's, so that a film's camera still moves beneath it.
import * as mat from '../../math/mat4.ts';
import { axisAngle } from '../../math/quat.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Camera, Light, View } from '../../scene/frame.ts';
import { automaticLights } from '../../scene/frame-defaults.ts';

/** How far a camera has been carried round the point that it looks at. */
export interface Orbit {
  /** About the film's up, in radians. */
  readonly yaw: number;
  /** About the camera's right, in radians. */
  readonly pitch: number;
  /** Multiplies the distance. */
  readonly zoom: number;
  /** Moves the point that is looked at, in heights of the film's own picture along the world's axes. */
  readonly pan: Vec3;
}

export const NO_ORBIT: Orbit = { yaw: 0, pitch: 0, zoom: 1, pan: vec.ZERO };

const STEEPEST = Math.PI / 2 - 0.01;
const ZOOMS = [1e-3, 1e3] as const;

const turn = (axis: Vec3, angle: number): mat.Mat4 => mat.rotation(axisAngle(axis, angle));

/** A camera that is rolled right over, or whose world names no up, turns about its own. */
function uprightOf({ matrix }: Camera, up: Vec3): Vec3 {
  const isLevel = Math.abs(vec.dot(mat.column(matrix, 0), up)) < 0.7 && vec.dot(mat.column(matrix, 1), up) > -0.01;
  return isLevel ? up : mat.column(matrix, 1);
}

/** A film's camera, as the viewer has moved it. */
export function orbited(camera: Camera, { yaw, pitch, zoom, pan }: Orbit, up: Vec3): Camera {
  const { matrix, screen, shift } = camera;
  const handedness = Math.sign(mat.determinant(matrix));
  const focus = vec.addScaled(mat.transformPoint(matrix, [0, 0, -screen.distance]), pan, screen.size);
  const axes = mat.multiply(mat.multiply(turn(uprightOf(camera, up), handedness * yaw), matrix), turn(vec.X, -pitch));
  const distance = screen.distance * zoom;
  return {
    ...camera,
    matrix: mat.withOrigin(axes, vec.addScaled(focus, mat.column(axes, 2), distance)),
    screen: { distance, size: screen.size * zoom },
    shift: [shift[0] * zoom, shift[1] * zoom],
    eyes: camera.eyes && camera.eyes * zoom,
    clip: undefined,
  };
}

/** The orbit after a drag, which is in heights of the picture, rightward and down. */
export function turned(orbit: Orbit, [across, down]: Vec2, camera: Camera, up: Vec3): Orbit {
  const elevation = Math.asin(clamp(vec.dot(mat.column(camera.matrix, 2), uprightOf(camera, up)), -1, 1));
  const pitch = clamp(orbit.pitch + Math.PI * down, -STEEPEST - elevation, STEEPEST - elevation);
  return { ...orbit, yaw: orbit.yaw - Math.PI * across, pitch };
}

/** The orbit in which the scene has followed a drag. */
export function panned(orbit: Orbit, [across, down]: Vec2, camera: Camera, up: Vec3): Orbit {
  const step = mat.transformDirection(orbited(camera, orbit, up).matrix, [-across, down, 0]);
  return { ...orbit, pan: vec.addScaled(orbit.pan, step, orbit.zoom) };
}

/** The orbit with its distance multiplied. */
export function zoomed(orbit: Orbit, factor: number): Orbit {
  return { ...orbit, zoom: clamp(orbit.zoom * factor, ...ZOOMS) };
}

const bearingOf = (light: Light): Vec3 =>
  (light.kind === 'ambient' ? light.sky : 'direction' in light && light.direction) || vec.ZERO;

/** A view through another camera. Automatic lights go with it, and the film's own stay where they are. */
export function seenThrough(view: View, camera: Camera): View {
  const before = automaticLights(view.camera.matrix);
  const isAutomatic =
    view.lights.length === before.length &&
    view.lights.every((light, i) => vec.distance(bearingOf(light), bearingOf(before[i])) < 1e-9);
  if (!isAutomatic) return { ...view, camera };
  const carried = (light: Light, i: number): Light =>
    light.kind === 'sun' ? { ...light, shadows: 'shadows' in view.lights[i] && view.lights[i].shadows } : light;
  return { ...view, camera, lights: automaticLights(camera.matrix).map(carried) };
}
