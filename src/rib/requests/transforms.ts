import { describe } from '../../math/error.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { axisAngle } from '../../math/quat.ts';
import { degrees } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import { inverseOf, matrixAt, ORIGIN, type Placement, within } from '../placement.ts';
import type { CoordinateSystem } from '../scene.ts';
import type { Handler, Handlers, State } from '../state.ts';
import type { Arguments } from '../syntax/arguments.ts';
import type { RibRequest } from '../syntax/request.ts';

/** RenderMan's rows are a Mat4's columns, so the sixteen numbers stand in the same order. */
function readMatrix(args: Arguments): Mat4 {
  const m = args.array('the matrix', 16);
  const axis = (i: number): vec.Vec3 => vec.scale([m[4 * i], m[4 * i + 1], m[4 * i + 2]], 1 / (m[15] || 1));
  return mat.fromAxes(axis(0), axis(1), axis(2), axis(3));
}

/** Slides points along the second vector, so that the first turns towards it by an angle. */
function readSkew(args: Arguments): Mat4 {
  const angle = degrees(args.number('the angle'));
  const [turning, along] = [args.vector('the first vector'), vec.normalize(args.vector('the second vector'))];
  const across = vec.normalize(vec.reject(turning, along));
  const before = Math.atan2(vec.dot(turning, along), vec.dot(turning, across));
  if (Math.abs(before + angle) >= Math.PI / 2)
    throw args.error('the angle must be less than that between its two vectors.');
  const slope = Math.tan(before + angle) - Math.tan(before);
  const [x, y, z] = [vec.X, vec.Y, vec.Z].map((axis) => vec.addScaled(axis, along, slope * vec.dot(axis, across)));
  return mat.fromAxes(x, y, z);
}

/** The requests that give a matrix, and so can be in a motion block. */
export const MATRICES: Readonly<Record<string, (args: Arguments) => Mat4>> = {
  Translate: (args) => mat.translation(args.vector('the offset')),
  Scale: (args) => mat.scaling(args.vector('the factors')),
  Rotate(args): Mat4 {
    const [angle, axis] = [args.number('the angle'), args.vector('the axis')];
    return vec.length(axis) > 0 ? mat.rotation(axisAngle(axis, degrees(angle))) : mat.IDENTITY;
  },
  Skew: readSkew,
  ConcatTransform: readMatrix,
  Transform: readMatrix,
};

function isProjective({ values: [matrix] }: RibRequest): boolean {
  return matrix instanceof Float64Array && matrix.length === 16 && Math.hypot(matrix[3], matrix[7], matrix[11]) > 1e-5;
}

export function applyMatrix(state: State, name: string, matrix: Mat4 | ((time: number) => Mat4)): void {
  state.placement = within(name === 'Transform' ? state.base : state.placement, matrix);
}

/** A placement that leads to the camera, as one that leads to the world. */
export function fromCamera(toCamera: Placement, placement: Placement): Placement {
  const matrix = (time: number): Mat4 => mat.multiply(inverseOf(matrixAt(toCamera, time)), matrixAt(placement, time));
  return within(ORIGIN, toCamera.motions.length + placement.motions.length > 0 ? matrix : matrix(0));
}

function systemNamed(state: State, name: string): CoordinateSystem | undefined {
  if (name === 'world') return { placement: ORIGIN, isBeforeWorld: false };
  if (name === 'camera' || name === 'current') return { placement: ORIGIN, isBeforeWorld: true };
  return name === 'object' ? { placement: state.placement, isBeforeWorld: false } : state.systems.get(name);
}

const nameSystem: Handler = (state, args) => {
  state.systems.set(args.string('the name'), { placement: state.placement, isBeforeWorld: !state.world });
};

export const TRANSFORMS: Handlers = {
  ...Object.fromEntries(
    Object.entries(MATRICES).map(([name, read]): [string, Handler] => [
      name,
      (state, args) => {
        applyMatrix(state, name, read(args));
        if (isProjective(args.request))
          state.warn(args.request, 'A matrix holds a perspective, which is left out.', 'Use Projection "perspective".');
      },
    ]),
  ),
  Identity(state): void {
    state.placement = state.base;
  },
  TransformBegin: (state, args) => state.begin('Transform', args),
  TransformEnd(state, args): void {
    state.placement = state.end('Transform', args).placement;
  },
  CoordinateSystem: nameSystem,
  ScopedCoordinateSystem: nameSystem,
  CoordSysTransform(state, args): void {
    const name = args.string('the name');
    const system = systemNamed(state, name);
    const toCamera = state.world?.toCamera;
    if (!system) state.warn(args.request, `There is no coordinate system ${describe(name)}; the current one stays.`);
    else state.placement = system.isBeforeWorld && toCamera ? fromCamera(toCamera, system.placement) : system.placement;
  },
};
